#ifndef TESTS_ENGINE_SEAMS_H
#define TESTS_ENGINE_SEAMS_H

/* The first number of a table entry, within one octave around 1. Any index is allowed. */
double logarithm_seam_64(int index);
double logarithm_seam_32(int index);

#endif
