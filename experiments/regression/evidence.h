/* What a comparison shows beside the times, to explain them. */
#ifndef REGRESSION_EVIDENCE_H
#define REGRESSION_EVIDENCE_H

#include "regression/comparison.h"

/* Counts that the machine's noise does not touch. */
typedef enum {
    EVIDENCE_INSTRUCTIONS,
    EVIDENCE_REGISTERS,
    EVIDENCE_LOCAL_BYTES,
    EVIDENCE_PTX_BYTES,
    EVIDENCE_COUNT
} evidence_id;

extern const char *const evidence_names[EVIDENCE_COUNT];

/* NaN if it was not measured, or the cell is NULL. */
double cell_evidence(const cell_record *cell, evidence_id evidence);

/* Sentences on a missing yardstick, on the skipped cells, and on whatever besides the source
 * differs between the sides. */
GStrv comparison_notes(const comparison *compared);

#endif
