/* A file of expressions, in whichever form a tool wrote it, with the parameters of each. */
#ifndef INPUTS_EXPRESSION_FILE_H
#define INPUTS_EXPRESSION_FILE_H

#include "inputs/buffer.h"

#include <stdint.h>

typedef struct {
    int64_t line;
    size_t text; /* offset in `texts` */
    int64_t first_parameter, parameter_count;
    const char *fault; /* why the line is bad whatever its expression says, or NULL */
} expression_entry;

typedef struct {
    int64_t count;
    buffer entries;    /* expression_entry [count] */
    buffer texts;      /* each ended by NUL */
    buffer parameters; /* double [] */
} expression_file;

static inline expression_entry *entry_at(const expression_file *file, int64_t index) {
    return (expression_entry *)file->entries.data + index;
}

/* `own_parameters` reads the values that stand beside the expressions, if any do. */
bool expressions_from_text(const char *path, const char *text, bool own_parameters,
                           expression_file *file, GError **error);
void expression_file_clear(expression_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(expression_file, expression_file_clear)

#endif
