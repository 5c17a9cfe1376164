#include "inputs/byte_stream.h"

#include <errno.h>

bool stream_open(byte_stream *stream, const char *path, GError **error) {
    *stream = (byte_stream){.path = path, .file = gzopen(path, "rbe")};
    return stream->file || FAIL(error, "cannot read %s: %s", path, g_strerror(errno));
}

void stream_close(byte_stream *stream) {
    if (stream->file)
        gzclose(g_steal_pointer(&stream->file));
}

bool stream_read(byte_stream *stream, buffer *into, GError **error) {
    void *chunk = buffer_extend(into, CHUNK_BYTES);
    if (!chunk)
        return OUT_OF_MEMORY(error, stream->path);
    int count = gzread(stream->file, chunk, CHUNK_BYTES), status;
    gzerror(stream->file, &status);
    if (status == Z_MEM_ERROR)
        return OUT_OF_MEMORY(error, stream->path);
    if (status != Z_OK)
        return FAIL(error, "cannot read %s: %s", stream->path,
                    status == Z_ERRNO ? g_strerror(errno)
                                      : "the gzip data is damaged or cut short");
    into->size -= CHUNK_BYTES - count;
    stream->ended = count < CHUNK_BYTES;
    return true;
}
