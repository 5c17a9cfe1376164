/* Inside the library `error` is never NULL, and a function that fails has filled it. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "warpeval.h"

__attribute__((format(printf, 3, 4))) void set_error(we_error *error, we_status status,
                                                     const char *format, ...);

/* Fills the error and is false: `return FAIL(error, status, ...)`. */
#define FAIL(error, status, ...) (set_error(error, status, __VA_ARGS__), false)
#define OUT_OF_MEMORY(error) FAIL(error, WE_ERROR_MEMORY, "out of memory")

static inline bool null_argument(we_error *error) {
    return FAIL(error, WE_ERROR_ARGUMENT, "an argument that is needed is NULL");
}

/* Ends a public function: hands the failure, if there was one, to the caller's optional error. */
we_status conclude(bool succeeded, const we_error *failure, we_error *error);

#endif
