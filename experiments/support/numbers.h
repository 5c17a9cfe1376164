/* Numbers as text. The program never leaves the C locale, so the decimal mark is a point. */
#ifndef SUPPORT_NUMBERS_H
#define SUPPORT_NUMBERS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_BYTES = 32 }; /* room for any formatted number and its NUL */

/* The value rounded to the fewest digits that read back to the same bits: 3, 0.1, 1.5e-05, -0.0,
 * NaN, Inf, -Inf. Returns its length. */
int format_double(char text[static NUMBER_BYTES], double value);
int format_float(char text[static NUMBER_BYTES], float value);
void append_number(GString *out, double value);

/* The whole text as a decimal number, NaN or Inf. One too large for a double is refused. */
bool parse_double(const char *text, double *value);

/* The whole text as a whole number from 0 to 2^53; 1e6 is one. */
bool parse_count(const char *text, int64_t *count);

#endif
