/* What the stand-in driver says of itself. Tests change its exported variable `stand_in`. */
#ifndef TESTS_ENGINE_DRIVER_STAND_IN_H
#define TESTS_ENGINE_DRIVER_STAND_IN_H

#include <stdbool.h>

typedef struct {
    int driver_version, architecture;
    bool is_instance; /* of MIG */
} stand_in_card;

#endif
