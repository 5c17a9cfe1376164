#include "suite/set_source.h"

#include "inputs/text_file.h"
#include "support/numbers.h"

#include <errno.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HASHED_ROWS = 4 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(set_source, set_source_free)

const char *finish_hash(GChecksum *checksum) {
    return g_intern_string(g_checksum_get_string(checksum));
}

/* Expressions in the config take the same path as those in a file. For a generated set, a sum of
 * its variables stands in, so that the data is checked for each of them. */
static char *inline_expressions(const set_config *set) {
    if (!set->generated)
        return g_strjoinv("\n", (char **)set->texts->pdata);
    GString *sum = g_string_new("x1");
    for (int64_t variable = 2; variable <= set->generate.variables; variable++)
        g_string_append_printf(sum, "+x%" G_GINT64_FORMAT, variable);
    return g_string_free(sum, false);
}

static problem *read_inline(const set_config *set, problem_request request, GError **error) {
    g_autofree char *text = inline_expressions(set);
    int descriptor = memfd_create("texts", MFD_CLOEXEC);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    request.expressions = path;
    g_autoptr(GError) failure = NULL;
    problem *files = NULL;
    if (descriptor >= 0 && write(descriptor, text, strlen(text)) == (ssize_t)strlen(text))
        files = problem_read(&request, &failure);
    else
        set_failure(&failure, "cannot hold its expressions: %s", g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    g_autoptr(GString) message = g_string_new(files ? NULL : failure->message);
    g_string_replace(files ? files->notes : message, path, set->generated ? "generate" : "texts",
                     0);
    if (!files)
        set_failure(error, "%s", message->str);
    return files;
}

static problem *read_files(const set_config *set, GError **error) {
    problem_request request = {
        .expressions = set->file,
        .parameters = set->params,
        .data = set->data_file,
        .variables = set->data.variables,
        .target = set->target,
        .columns = set->columns->len ? (const char *const *)set->columns->pdata : NULL,
        .definitions = (const char *const *)set->definitions->pdata,
        .options = set->reading,
        .last_line = set->lines,
        .min_parameters = set->min_parameters,
        .max_parameters = set->max_parameters};
    if (set->generated)
        request.options.naming = we_naming_name(WE_NAMING_FROM_1);
    g_autoptr(GError) failure = NULL;
    problem *files =
        set->file ? problem_read(&request, &failure) : read_inline(set, request, &failure);
    if (!files)
        set_failure(
            error, "%s%s", failure->message,
            strstr(failure->message, "--")
                ? "\nin a config, an option such as --skip-invalid is the set's key skip_invalid"
                : "");
    return files;
}

/* Line i of the file is the loss for line i of the expressions, or blank. */
static bool read_best(set_source *source, GError **error) {
    const char *path = source->set->best;
    const text_encoding encoding = {source->set->reading.expression_encoding,
                                    "expression_encoding"};
    g_autofree char *text = read_text_file(path, encoding, error);
    if (!text)
        return false;
    const problem *files = source->files;
    source->best = g_new(double, files->expressions.count);
    text_line line = {.next = text};
    for (int64_t index = 0; index < files->expressions.count; index++) {
        while (line.number < files->lines[index] && next_line(&line))
            ;
        source->best[index] = NAN;
        if (line.number < files->lines[index] || line_is_blank(&line))
            continue;
        g_autofree char *loss = g_strstrip(g_strndup(line.start, line.length));
        if (!parse_double(loss, &source->best[index]))
            return FAIL(error, "%s:%" G_GINT64_FORMAT ": '%.40s' is not a number", path,
                        line.number, loss);
    }
    return true;
}

static bool find_ranges(set_source *source, GError **error) {
    const set_config *set = source->set;
    source->ranges = g_new(value_range, set->generate.variables);
    for (int64_t variable = 0; variable < set->generate.variables; variable++) {
        value_range *range = &source->ranges[variable];
        *range =
            set->data_file ? (value_range){INFINITY, -INFINITY} : data_recipe_range(&set->data);
        for (int64_t row = 0; set->data_file && row < source->files->x.rows; row++) {
            const we_matrix *x = &source->files->x;
            double value = ((const double *)x->values)[row * x->variables + variable];
            if (!isfinite(value))
                return FAIL(error,
                            "%s: expressions cannot be generated for x%" G_GINT64_FORMAT
                            ", which is not finite",
                            set->data_file, variable + 1);
            *range = (value_range){MIN(range->low, value), MAX(range->high, value)};
        }
    }
    return true;
}

static const char *hash_data(const set_source *source) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    const problem *files = source->set->data_file ? source->files : NULL;
    g_checksum_update(checksum, (const void *)&source->data, sizeof source->data);
    if (files) {
        g_checksum_update(checksum, files->x.values,
                          files->x.rows * files->x.variables * sizeof(double));
        if (files->target)
            g_checksum_update(checksum, (const void *)files->target,
                              files->x.rows * sizeof(double));
    } else {
        g_autofree double *values = g_new(double, HASHED_ROWS * source->data.variables);
        generate_variables(&source->data, HASHED_ROWS, values);
        g_checksum_update(checksum, (const void *)values,
                          HASHED_ROWS * source->data.variables * sizeof(double));
    }
    return finish_hash(checksum);
}

set_source *set_source_read(const set_config *set, GError **error) {
    g_autoptr(set_source) source = g_new(set_source, 1);
    *source = (set_source){.set = set, .data = set->data};
    if (!set->generated || set->data_file) {
        source->files = read_files(set, error);
        if (!source->files)
            return NULL;
        source->data.variables =
            set->data_file ? source->files->x.variables : MAX(1, source->files->x.variables);
    } else {
        source->data.variables = MAX(set->data.variables, set->generate.variables);
    }
    if (set->data_file && source->files->x.rows == 0) {
        set_failure(error, "%s has no rows", set->data_file);
        return NULL;
    }
    if (set->generated && !find_ranges(source, error))
        return NULL;
    if (source->files && set->best && !read_best(source, error))
        return NULL;
    source->data_hash = hash_data(source);
    return g_steal_pointer(&source);
}

void set_source_free(set_source *source) {
    if (!source)
        return;
    problem_free(source->files);
    g_free(source->ranges);
    g_free(source->best);
    g_free(source);
}
