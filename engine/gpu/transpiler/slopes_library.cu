/* What a generated module of slopes is linked with: the operators, and the work after each pass. */
#include "gpu/transpiler/operators.cu" /* NOLINT(bugprone-suspicious-include) */

#define LINKED_PASS_FUNCTIONS
#include "gpu/device/products.cuh"
