/* The device code that the build embeds. */
#ifndef GPU_DRIVER_IMAGES_H
#define GPU_DRIVER_IMAGES_H

#include "gpu/variants.h"

#include <stddef.h>

typedef enum {
    IMAGE_INTERPRETER,
    IMAGE_DIVERGENT, /* the interpreter with a thread per expression */
    IMAGE_SUPPORT,
    IMAGE_SLOPES,
    IMAGE_FAR_SLOPES, /* for programs whose slots do not fit in shared memory */
    IMAGE_STEPS,
    IMAGE_FRAME,        /* PTX text, where the others are fat binaries */
    IMAGE_OPERATORS,    /* relocatable */
    IMAGE_SLOPES_FRAME, /* the same two for programs of slopes */
    IMAGE_SLOPES_LIBRARY
} image_kind;

typedef struct {
    const char *bytes; /* followed by a zero; NULL if the build has no such variant */
    size_t size;
} image;

image find_image(image_kind kind, we_precision precision, int rows_per_thread);

#endif
