/* Messages for what the engine refuses, with the file, the line and the option that may help. */
#include "inputs/language_options.h"
#include "inputs/problem_reading.h"

#include <inttypes.h>
#include <string.h>

static void describe_form(const problem_reading *self, GString *out) {
    if (self->file.dialect && !self->request->options.dialect)
        g_string_append_printf(out, "a table of this form is read as --dialect %s\n",
                               self->file.dialect);
}

bool refuse_file(const problem_reading *self, const we_error *failure, GError **error) {
    const char *path = self->request->expressions;
    int64_t index = failure->expression;
    if (index < 0)
        return FAIL(error, "%s: %s", path, failure->message);
    bool definition = failure->status == WE_ERROR_DEFINITION;
    const buffer *entries = definition ? &self->file.definitions : &self->file.entries;
    /* The file's definitions come first, and then the request's. */
    if ((size_t)index >= entries->size / sizeof(expression_entry))
        return FAIL(error, "--define: %s", failure->message);
    g_autoptr(GString) hints = g_string_new(NULL);
    if (failure->status == WE_ERROR_AMBIGUOUS) {
        g_string_append_c(hints, '\n');
        describe_form(self, hints);
        g_string_append(hints, NAMING_HINT);
    }
    return FAIL(error, "%s:%" PRId64 ": %s%s", path,
                ((const expression_entry *)entries->data)[index].line, failure->message,
                hints->str);
}

typedef struct {
    bool lacks_parameters, has_unknown_name, looks_like_table;
} likely_causes;

static void explain_line(const problem_reading *self, int64_t index, likely_causes *causes,
                         GString *out) {
    const expression_entry *entry = entry_at(&self->file, index);
    we_error reason = {0};
    if (!entry->fault)
        we_explain(&self->written, self->result->x.variables, index, &reason);
    g_string_append_printf(out, "%s:%" PRId64 ": %s\n", self->request->expressions, entry->line,
                           entry->fault ? entry->fault : reason.message);
    const char *text = self->written.texts[index];
    causes->has_unknown_name |= g_str_has_prefix(reason.message, "unknown name");
    causes->lacks_parameters |=
        reason.status == WE_ERROR_MISSING_INPUT && strstr(reason.message, "parameter");
    causes->looks_like_table |= index == 0 && strpbrk(text, ",;\t|") && !strchr(text, '(');
}

static void give_hints(const problem_reading *self, const likely_causes *causes, GString *out) {
    g_autoptr(GString) names = g_string_new(NULL);
    list_column_names(&self->data, names);
    if (causes->has_unknown_name && names->len > 0)
        g_string_append_printf(out, "the columns of %s are named %s\n", self->request->data,
                               names->str);
    if (causes->has_unknown_name)
        describe_form(self, out);
    if (causes->lacks_parameters && !self->request->parameters)
        g_string_append(out, "parameters come from --params: a file, or random:SEED\n");
    if (causes->looks_like_table)
        g_string_append(out,
                        "if the file is a table, --expression-column names the column to read\n");
}

bool judge_lines(const problem_reading *self, GError **error) {
    const char *path = self->request->expressions;
    GString *notes = self->result->notes;
    likely_causes causes = {0};
    int64_t bad = 0;
    for (int64_t index = 0; index < self->file.count; index++)
        if (self->result->infos[index].status != WE_OK && bad++ < LISTED_FAULTS)
            explain_line(self, index, &causes, notes);
    if (bad == 0)
        return true;
    if (bad > LISTED_FAULTS)
        g_string_append_printf(notes, "and %" PRId64 " more lines\n", bad - LISTED_FAULTS);
    give_hints(self, &causes, notes);
    if (bad == self->file.count)
        return FAIL(error, "%s%s has no valid expression", notes->str, path);
    g_string_append_printf(notes, "%s: %" PRId64 " of %" PRId64 " expressions ", path, bad,
                           self->file.count);
    if (!self->request->options.skip_invalid)
        return FAIL(error, "%scannot be evaluated; --skip-invalid goes on without them",
                    notes->str);
    g_string_append(notes, "skipped\n");
    return true;
}
