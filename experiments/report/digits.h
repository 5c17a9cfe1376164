/* How a report rounds and spells numbers. */
#ifndef REPORT_DIGITS_H
#define REPORT_DIGITS_H

#include "statistics/estimate.h"

/* Returned by value, so that a call can stand among printf's arguments: `fixed(x, 2).text`. */
typedef struct {
    char text[48];
} numeral;

/* Plain decimal notation; negative `decimals` round to tens, hundreds and so on. NaN gives the
 * empty text and infinity "Inf". */
numeral fixed(double value, int decimals);
numeral significant(double value, int digits);

typedef struct {
    numeral value, low, high;
} rounded_estimate;

/* The last digit is the first of the interval's half-width, or its second if the first is 1 or 2.
 * The bounds are rounded outwards. Without an interval the value has three digits. */
rounded_estimate round_estimate(estimate exact);

/* For labels: 362, 250,000, 10⁶. */
numeral spell_count(double count);

/* For labels: 0.05, 1e-9. */
numeral spell_small(double value);

/* For labels: 2.5 ms. */
numeral spell_seconds(double seconds);

#endif
