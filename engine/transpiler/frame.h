#ifndef TRANSPILER_FRAME_H
#define TRANSPILER_FRAME_H

#include "base/text.h"

/* Writes the frame's PTX with `cases` at its mark, less the functions that nothing calls. */
void write_framed(text *out, const char *frame, const char *cases);

#endif
