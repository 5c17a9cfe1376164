/* Choosing one reading for all the variables of a source: names, positions from 0, or positions
 * from 1. Each name in the texts may rule out a reading, or show that two of them differ. */
#ifndef LANGUAGE_NAMING_H
#define LANGUAGE_NAMING_H

#include "language/lexer.h"

/* In the order of we_naming. */
typedef enum { BY_NAME, FROM_0, FROM_1, READINGS } reading;

static inline we_naming naming_for(reading way) {
    return (we_naming)(WE_NAMING_NAMES + way);
}

static inline reading reading_for(we_naming stated) {
    return (reading)(stated - WE_NAMING_NAMES);
}

typedef enum {
    RULES_OUT,                          /* plus a reading */
    TELLS_APART = RULES_OUT + READINGS, /* plus the reading that is neither of the two */
    MISPLACED = TELLS_APART + READINGS, /* a column's name, and another thing as a position */
    LEFT_OUT,                           /* the name of a column that is no variable */
    COLUMN_OR_PARAMETER,
    NEEDS_READING, /* any will do, but it decides what the name is, or how it is printed */
    FINDINGS
} finding;

typedef struct {
    identifier name;
    int64_t expression;
} witness;

typedef struct evidence {
    unsigned findings;           /* a bit for each */
    witness witnesses[FINDINGS]; /* the first to show each; unset without the bit */
} evidence;

static inline bool shows(const evidence *found, int what) {
    return found->findings >> what & 1;
}

static inline void record(evidence *found, int what, witness by) {
    if (!shows(found, what))
        found->witnesses[what] = by;
    found->findings |= 1U << what;
}

void merge_evidence(evidence *all, const evidence *more);

/* Positions as the dialect counts them. */
reading own_base(const source *input);

bool leaves_one_reading(const evidence *found);

/* Whether the evidence allows a reading that other expressions have shown to be the only one. */
bool allows(const evidence *found, we_naming inferred);

/* Gives the reading that the evidence proves, or else WE_ERROR_AMBIGUOUS. */
bool weigh_evidence(const source *input, const evidence *found, we_naming *inferred,
                    we_error *error);

#endif
