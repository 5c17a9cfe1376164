#include "inputs/parameters.h"

#include "inputs/csv_layout.h"
#include "support/numbers.h"

#include <gsl/gsl_rng.h>
#include <inttypes.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

static void begin_values(const expression_file *file, expression_entry *entry) {
    entry->first_parameter = (int64_t)(file->parameters.size / sizeof(double));
    entry->parameter_count = 0;
}

static bool add_value(expression_file *file, expression_entry *entry, double value) {
    entry->parameter_count++;
    return buffer_append(&file->parameters, &value, sizeof value);
}

/* Commas part the values, unless semicolons or tabs do: then a comma is a decimal mark. */
static const char *separator_of(const char *text) {
    return strchr(text, ';') ? ";" : strchr(text, '\t') && !strstr(text, ",\t") ? "\t" : ",";
}

static bool append_list(char *list, const char *separator, expression_file *file,
                        expression_entry *entry, const char **bad) {
    begin_values(file, entry);
    *bad = NULL;
    /* A spreadsheet pads short rows with separators. */
    size_t length = strlen(list);
    while (length > 0 && (list[length - 1] == *separator || g_ascii_isspace(list[length - 1])))
        list[--length] = '\0';
    for (char *rest = length > 0 ? list : NULL; rest && !*bad;) {
        char *piece = g_strstrip(g_strdelimit(strsep(&rest, separator), "\"", ' '));
        double value;
        if (read_cell(piece, &value) < CELL_PLAIN)
            *bad = piece;
        else if (!add_value(file, entry, value))
            return false;
    }
    return true;
}

bool append_parameters(char *list, expression_file *file, expression_entry *entry,
                       const char **bad) {
    return append_list(list, separator_of(list), file, entry, bad);
}

bool read_parameter_file(const char *path, expression_file *file, GError **error) {
    g_autofree char *text = read_text_file(path, error);
    if (!text)
        return false;
    const char *separator = separator_of(text);
    text_line line = {.next = text};
    while (next_line(&line)) {
        if (line.number > file->count)
            continue;
        char *list = text + (line.start - text);
        list[line.length] = '\0';
        expression_entry *entry = entry_at(file, line.number - 1);
        const char *bad;
        if (!append_list(list, separator, file, entry, &bad))
            return OUT_OF_MEMORY(error, path);
        if (bad)
            return FAIL(error, "%s:%" PRId64 ": value %" PRId64 ", '%.40s', is not a number", path,
                        line.number, entry->parameter_count + 1, bad);
    }
    return line.number == file->count ||
           FAIL(error,
                "%s has %" PRId64 " lines for %" PRId64 " expressions: each needs one line, "
                "blank if it has no parameters",
                path, line.number, file->count);
}

const char *random_seed_of(const char *source) {
    return source && g_str_has_prefix(source, "random:") ? source + strlen("random:") : NULL;
}

bool draw_parameters(const char *seed, const we_expression_info *infos, expression_file *file,
                     GError **error) {
    int64_t number;
    if (!parse_count(seed, &number) || number >= UINT32_MAX)
        return FAIL(error, "random:%s: the seed must be a whole number below %u", seed, UINT32_MAX);
    g_autoptr(gsl_rng) generator = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(generator, number + 1); /* GSL takes 0 for its default seed */
    for (int64_t index = 0; index < file->count; index++) {
        expression_entry *entry = entry_at(file, index);
        begin_values(file, entry);
        while (infos[index].status == WE_OK && entry->parameter_count < infos[index].parameters)
            if (!add_value(file, entry, 0.5 + 2 * gsl_rng_uniform(generator)))
                return OUT_OF_MEMORY(error, "random parameters");
    }
    return true;
}
