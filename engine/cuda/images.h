/* The device code that the build embeds. */
#ifndef CUDA_IMAGES_H
#define CUDA_IMAGES_H

#include "warpeval.h"

typedef enum {
    IMAGE_INTERPRETER,
    IMAGE_DIVERGENT, /* the interpreter with a thread per expression */
    IMAGE_SUPPORT,
    IMAGE_FRAME /* PTX text, where the others are fat binaries */
} image_kind;

/* NULL if the build has no such variant. */
const char *find_image(image_kind kind, we_precision precision, int rows_per_thread);

#endif
