/* A message is a header, then a GVariant. */
#include "store/message.h"

#include "store/columns.h"

#include <errno.h>
#include <unistd.h>

/* verb, text, and for each column: table, name, field_type, width, values */
#define COLUMN_TYPE "(ssyuay)"
#define MESSAGE_TYPE "(ayaya" COLUMN_TYPE ")"

typedef struct {
    uint64_t bytes;
    uint8_t digest[16];
} message_header;

static message_header header_for(const void *body, size_t bytes) {
    message_header header = {.bytes = bytes};
    gsize digest_bytes = sizeof header.digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, body, bytes);
    g_checksum_get_digest(checksum, header.digest, &digest_bytes);
    return header;
}

static bool transfer(int descriptor, void *buffer, size_t bytes, bool writing) {
    for (size_t done = 0; done < bytes;) {
        char *rest = (char *)buffer + done;
        ssize_t count =
            writing ? write(descriptor, rest, bytes - done) : read(descriptor, rest, bytes - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += MAX(count, 0);
    }
    return true;
}

bool message_write(int descriptor, const char *verb, const char *text, const result_set *results) {
    g_autoptr(GArray) columns = results ? results_to_columns(results, false) : columns_new();
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a" COLUMN_TYPE));
    for (guint i = 0; i < columns->len; i++) {
        const stored_column *column = &g_array_index(columns, stored_column, i);
        g_variant_builder_add(
            &builder, "(ssyu@ay)", column->table, column->name, column->type,
            (guint32)column->width,
            g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, column->values, true));
    }
    g_autoptr(GVariant) body =
        g_variant_ref_sink(g_variant_new("(^ay^aya" COLUMN_TYPE ")", verb, text, &builder));
    void *bytes = (void *)g_variant_get_data(body);
    message_header header = header_for(bytes, g_variant_get_size(body));
    return transfer(descriptor, &header, sizeof header, true) &&
           transfer(descriptor, bytes, header.bytes, true);
}

static result_set *decode_results(GVariantIter *entries) {
    g_autoptr(GArray) columns = columns_new();
    const char *table, *name;
    guchar type;
    guint32 width;
    GVariant *values;
    while (g_variant_iter_loop(entries, "(&s&syu@ay)", &table, &name, &type, &width, &values)) {
        stored_column column = {g_intern_string(table),
                                g_intern_string(name),
                                NULL,
                                type,
                                MAX(width, 1),
                                g_variant_get_data_as_bytes(values)};
        g_array_append_val(columns, column);
    }
    return results_from_columns(columns, NULL);
}

bool message_read(int descriptor, stored_message *message) {
    message_clear(message);
    message_header header;
    if (!transfer(descriptor, &header, sizeof header, false))
        return false;
    g_autofree void *bytes = g_try_malloc(MIN(header.bytes, G_MAXUINT));
    if (!bytes || header.bytes > G_MAXUINT || !transfer(descriptor, bytes, header.bytes, false))
        return false;
    message_header actual = header_for(bytes, header.bytes);
    if (memcmp(actual.digest, header.digest, sizeof header.digest) != 0)
        return false;
    g_autoptr(GVariant) body = g_variant_ref_sink(g_variant_new_from_data(
        G_VARIANT_TYPE(MESSAGE_TYPE), bytes, header.bytes, false, NULL, NULL));
    g_autoptr(GVariantIter) entries = NULL;
    g_variant_get(body, "(^ay^aya" COLUMN_TYPE ")", &message->verb, &message->text, &entries);
    message->results = decode_results(entries);
    return message->results;
}

bool message_follows(int descriptor, const char *verb, off_t start, off_t end) {
    size_t size = MAX(end - start, 0), verb_size = strlen(verb) + 1;
    g_autofree char *bytes = g_try_malloc(size);
    if (!bytes || pread(descriptor, bytes, size, start) != (ssize_t)size)
        return false;
    /* A body starts with its verb. */
    for (size_t body = sizeof(message_header) + 1; body + verb_size <= size; body++) {
        if (memcmp(bytes + body, verb, verb_size) != 0)
            continue;
        message_header stored;
        memcpy(&stored, bytes + body - sizeof stored, sizeof stored);
        if (stored.bytes > size - body)
            continue;
        message_header actual = header_for(bytes + body, stored.bytes);
        if (memcmp(actual.digest, stored.digest, sizeof stored.digest) == 0)
            return true;
    }
    return false;
}

void message_clear(stored_message *message) {
    g_free(message->verb);
    g_free(message->text);
    results_free(message->results);
    *message = (stored_message){0};
}
