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
    buffer entries;     /* expression_entry [count] */
    buffer definitions; /* expression_entry [], for the lines that define a function */
    buffer texts;       /* each ended by NUL */
    buffer parameters;  /* double [] */
    /* What the form of a table tells of the tool that wrote it. */
    const char *dialect; /* or NULL */
    bool any_base;       /* tools that count variables from 0 and from 1 both write this form */
} expression_file;

static inline expression_entry *entry_at(const expression_file *file, int64_t index) {
    return (expression_entry *)file->entries.data + index;
}

/* `column` states where a table has its expressions, or is NULL. `own_parameters` reads the values
 * that stand beside the expressions, if any do. */
bool expressions_from_text(const char *path, const char *text, const char *column,
                           bool own_parameters, expression_file *file, GError **error);
void expression_file_clear(expression_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(expression_file, expression_file_clear)

#endif
