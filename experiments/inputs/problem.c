/* Reads the three files, has the engine inspect every expression against the data's variables, and
 * keeps the valid ones. Only then is it known which columns must hold numbers. */
#include "inputs/problem.h"

#include "inputs/parameters.h"
#include "inputs/text_file.h"
#include "inputs/variables.h"
#include "support/names.h"

#include <inttypes.h>
#include <string.h>

enum { EXPLAINED_NAMES = 10000000 };

typedef struct {
    const problem_request *request;
    const we_dialect *dialect;
    expression_file file;
    table data;
    variable_map map;
    bool *used; /* [WE_MAX_VARIABLES] */
    problem *result;
} reading;

static void reading_clear(reading *self) {
    expression_file_clear(&self->file);
    table_clear(&self->data);
    variable_map_clear(&self->map);
    g_free(self->used);
    problem_free(self->result);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, reading_clear)

const we_dialect *find_dialect(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (int i = 0; we_dialect_at(i); i++)
        g_ptr_array_add(names, (char *)we_dialect_at(i)->name);
    int index = 0;
    if (name && !parse_name((const char *const *)names->pdata, "dialect", name, &index, error))
        return NULL;
    return we_dialect_at(index);
}

bool count_needed_variables(const we_expressions *expressions, int64_t *variables, GError **error) {
    g_autofree we_expression_info *infos = g_try_new(we_expression_info, expressions->count);
    g_autofree bool *used = g_try_new0(bool, WE_MAX_VARIABLES);
    if (!infos || !used)
        return OUT_OF_MEMORY(error, "expressions");
    we_error failure;
    if (we_inspect(expressions, WE_MAX_VARIABLES, infos, used, &failure) != WE_OK)
        return FAIL(error, "%s", failure.message);
    for (*variables = WE_MAX_VARIABLES; *variables > 1 && !used[*variables - 1];)
        --*variables;
    return true;
}

static bool read_files(reading *self, GError **error) {
    const problem_request *request = self->request;
    g_autofree char *text = read_text_file(request->expressions, error);
    if (!text || !expressions_from_text(request->expressions, text, !request->parameters,
                                        &self->file, error))
        return false;
    if (request->parameters && !random_seed_of(request->parameters) &&
        !read_parameter_file(request->parameters, &self->file, error))
        return false;
    if (!request->data)
        return (!request->target && !request->columns) ||
               FAIL(error, "%s: a target or columns need a data file", request->expressions);
    return table_read(request->data, &self->data, error) &&
           choose_variables(request, &self->data, &self->map, error);
}

static bool list_expressions(reading *self, GError **error) {
    problem *result = self->result;
    int64_t count = self->file.count;
    const char **texts = g_try_new(const char *, count);
    int64_t *parameter_counts = g_try_new(int64_t, count);
    result->expressions = (we_expressions){.count = count,
                                           .texts = texts,
                                           .parameter_counts = parameter_counts,
                                           .dialect = self->dialect->name};
    result->lines = g_try_new(int64_t, count);
    result->infos = g_try_new(we_expression_info, count);
    result->text = g_steal_pointer(&self->file.texts.data);
    self->used = g_try_new0(bool, WE_MAX_VARIABLES);
    if (!texts || !parameter_counts || !result->lines || !result->infos || !self->used)
        return OUT_OF_MEMORY(error, self->request->expressions);
    for (int64_t index = 0; index < count; index++) {
        const expression_entry *entry = entry_at(&self->file, index);
        texts[index] = entry->fault ? "" : result->text + entry->text;
        parameter_counts[index] = entry->parameter_count;
    }
    return true;
}

/* The expressions as the engine must see them to judge them. */
static we_expressions as_written(const reading *self) {
    we_expressions expressions = self->result->expressions;
    expressions.variable_names = self->map.names;
    if (random_seed_of(self->request->parameters))
        expressions.parameter_counts = NULL;
    return expressions;
}

static bool inspect(reading *self, int64_t variables, const char **names, GError **error) {
    we_expressions expressions = as_written(self);
    expressions.variable_names = names;
    we_error failure;
    return we_inspect(&expressions, variables, self->result->infos, self->used, &failure) ==
               WE_OK ||
           FAIL(error, "%s: %s", self->request->expressions, failure.message);
}

/* If the target is headed x1, `x1` names no variable and would quietly mean the first one left. */
static bool check_left_out_names(reading *self, GError **error) {
    const variable_map *map = &self->map;
    bool at_risk = false;
    for (int64_t i = map->count; i < map->count + map->left_out; i++)
        at_risk |= map->names[i][0] == self->dialect->variable &&
                   !map->names[i][1 + strspn(map->names[i] + 1, "0123456789")];
    if (!at_risk || self->dialect != we_dialect_at(0))
        return true;
    /* Blank variables in between keep an index past the end from landing on these names. */
    int64_t first = WE_MAX_VARIABLES - map->left_out;
    g_autofree const char **names = g_try_new0(const char *, WE_MAX_VARIABLES);
    if (!names || first < map->count)
        return OUT_OF_MEMORY(error, self->request->data);
    memcpy(names, map->names, map->count * sizeof *names);
    memcpy(names + first, map->names + map->count, map->left_out * sizeof *names);
    if (!inspect(self, WE_MAX_VARIABLES, names, error))
        return false;
    for (int64_t i = first; i < WE_MAX_VARIABLES; i++)
        if (self->used[i])
            return FAIL(error,
                        "%s uses %s, but the column of that name in %s is not a variable: list it "
                        "among the columns, or rename it",
                        self->request->expressions, names[i], self->request->data);
    return true;
}

static void list_bad_lines(const reading *self, GString *out) {
    we_expressions expressions = as_written(self);
    /* Each explanation looks through all the names, which on wide data must not go on for ever. */
    int64_t explanations = EXPLAINED_NAMES / (self->map.count + 1);
    bool lacks_parameters = false, has_unknown_name = false;
    for (int64_t index = 0; index < expressions.count; index++) {
        if (self->result->infos[index].status == WE_OK)
            continue;
        const expression_entry *entry = entry_at(&self->file, index);
        we_error reason = {.message = "invalid; mend the lines above to see why"};
        if (!entry->fault && explanations-- > 0)
            we_explain(&expressions, self->result->x.variables, index, &reason);
        g_string_append_printf(out, "%s:%" PRId64 ": %s\n", self->request->expressions, entry->line,
                               entry->fault ? entry->fault : reason.message);
        has_unknown_name |= g_str_has_prefix(reason.message, "unknown name");
        lacks_parameters |=
            reason.status == WE_ERROR_MISSING_INPUT && strstr(reason.message, "parameter");
    }
    g_autoptr(GString) names = g_string_new(NULL);
    list_column_names(&self->data, names);
    if (has_unknown_name && names->len > 0)
        g_string_append_printf(out, "the columns of %s are named %s\n", self->request->data,
                               names->str);
    if (lacks_parameters && !self->request->parameters)
        g_string_append(
            out, "parameters come from --params (in a config, params): a file, or random:SEED\n");
}

static bool judge_lines(reading *self, GError **error) {
    problem *result = self->result;
    for (int64_t index = 0; index < self->file.count; index++)
        result->skipped += result->infos[index].status != WE_OK;
    if (result->skipped == 0)
        return true;
    list_bad_lines(self, result->notes);
    const char *path = self->request->expressions;
    if (result->skipped == self->file.count)
        return FAIL(error, "%s%s has no valid expression", result->notes->str, path);
    g_string_append_printf(result->notes, "%s: %" PRId64 " of %" PRId64 " expressions ", path,
                           result->skipped, self->file.count);
    if (!self->request->skip_invalid)
        return FAIL(error,
                    "%scannot be evaluated; --skip-invalid (in a config, skip_invalid) goes on "
                    "without them",
                    result->notes->str);
    g_string_append(result->notes, "skipped\n");
    return true;
}

/* Closes the gaps that invalid expressions leave. Values only move towards the front. */
static bool keep_valid(reading *self, GError **error) {
    problem *result = self->result;
    if (!buffer_extend(&self->file.parameters, sizeof(double)))
        return OUT_OF_MEMORY(error, self->request->expressions);
    double *values = result->parameters = g_steal_pointer(&self->file.parameters.data);
    const char **texts = (const char **)result->expressions.texts;
    int64_t *parameter_counts = (int64_t *)result->expressions.parameter_counts, kept = 0;
    for (int64_t index = 0; index < self->file.count; index++) {
        if (result->infos[index].status != WE_OK)
            continue;
        const expression_entry *entry = entry_at(&self->file, index);
        texts[kept] = texts[index];
        result->infos[kept] = result->infos[index];
        result->lines[kept] = entry->line;
        parameter_counts[kept++] = entry->parameter_count;
        memmove(values, result->parameters + entry->first_parameter,
                entry->parameter_count * sizeof *values);
        values += entry->parameter_count;
    }
    result->expressions.count = kept;
    return true;
}

static bool keep_data(reading *self, GError **error) {
    problem *result = self->result;
    if (self->dialect != we_dialect_at(0))
        describe_variables(&self->map, self->dialect, self->used, result->notes);
    char **names = g_try_new0(char *, self->map.count + 1);
    if (!names)
        return OUT_OF_MEMORY(error, self->request->data);
    result->expressions.variable_names = (const char *const *)names;
    for (int64_t variable = 0; variable < self->map.count; variable++)
        names[variable] = g_strdup(self->map.names[variable]);
    return take_values(self->request->data, &self->data, &self->map, self->used, result, error);
}

static bool read_problem(reading *self, GError **error) {
    const problem_request *request = self->request;
    if (!read_files(self, error) || !list_expressions(self, error) ||
        !check_left_out_names(self, error))
        return false;
    int64_t *variables = &self->result->x.variables;
    *variables = request->data ? self->map.count : request->variables;
    we_expressions written = as_written(self);
    if (!request->data && *variables == 0 && !count_needed_variables(&written, variables, error))
        return false;
    if (!inspect(self, *variables, self->map.names, error) || !judge_lines(self, error))
        return false;
    const char *seed = random_seed_of(request->parameters);
    if (seed && !draw_parameters(seed, self->result->infos, &self->file, error))
        return false;
    return keep_valid(self, error) && (!request->data || keep_data(self, error));
}

problem *problem_read(const problem_request *request, GError **error) {
    g_auto(reading) self = {.request = request,
                            .dialect = find_dialect(request->dialect, error),
                            .result = g_new0(problem, 1)};
    self.result->notes = g_string_new(NULL);
    return self.dialect && read_problem(&self, error) ? g_steal_pointer(&self.result) : NULL;
}

void problem_free(problem *self) {
    if (!self)
        return;
    for (int64_t i = 0; self->expressions.variable_names && i < self->x.variables; i++)
        g_free((void *)self->expressions.variable_names[i]);
    g_free((void *)self->expressions.variable_names);
    g_free((void *)self->expressions.texts);
    g_free((void *)self->expressions.parameter_counts);
    g_free((void *)self->x.values);
    g_free(self->lines);
    g_free(self->infos);
    g_free(self->parameters);
    g_free(self->target);
    g_free(self->text);
    g_string_free(self->notes, true);
    g_free(self);
}
