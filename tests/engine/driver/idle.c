/* Whatever the engine asks of the driver and counting.c does not define just succeeds. */
#include "gpu/driver/driver.h"

#define SYMBOL(function) #function
#define IDLE(function)                                                                             \
    __attribute__((weak)) CUresult idle_##function(void) __asm__(SYMBOL(function));                \
    CUresult idle_##function(void) {                                                               \
        return CUDA_SUCCESS;                                                                       \
    }

DRIVER_FUNCTIONS(IDLE)
