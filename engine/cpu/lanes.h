/* The lanes of the instruction set that this compilation targets. */
#ifdef __AVX2__
#include "cpu/vector_lanes.h"
#else
#include "cpu/plain_lanes.h"
#endif
