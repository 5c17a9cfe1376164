/* The bytes of a file or a pipe. zlib unpacks gzip, and passes anything else through. */
#ifndef INPUTS_BYTE_STREAM_H
#define INPUTS_BYTE_STREAM_H

#include "inputs/buffer.h"

#include <zlib.h>

enum { CHUNK_BYTES = 1 << 16 };

typedef struct {
    const char *path;
    gzFile file;
    bool ended;
} byte_stream;

bool stream_open(byte_stream *stream, const char *path, GError **error);
void stream_close(byte_stream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(byte_stream, stream_close)

/* Appends up to CHUNK_BYTES. */
bool stream_read(byte_stream *stream, buffer *into, GError **error);

#endif
