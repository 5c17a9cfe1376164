/* Reads the three files, has the engine inspect every expression against the data's variables, and
 * keeps the valid ones. Only then is it known which columns must hold numbers. */
#include "inputs/problem.h"

#include "inputs/language_options.h"
#include "inputs/parameters.h"
#include "inputs/problem_reading.h"
#include "inputs/text_file.h"

#include <math.h>
#include <string.h>

enum { WORD_CHUNK_BYTES = 4096 };

static void problem_reading_clear(problem_reading *self) {
    expression_file_clear(&self->file);
    table_clear(&self->data);
    variable_map_clear(&self->map);
    g_free(self->used);
    problem_free(self->result);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(problem_reading, problem_reading_clear)

static bool read_expressions(problem_reading *self, GError **error) {
    const problem_request *request = self->request;
    const reading_options *options = &request->options;
    const text_encoding encoding = {options->expression_encoding, "--expression-encoding"};
    g_autofree char *text = read_text_file(request->expressions, encoding, error);
    if (!text || !expressions_from_text(request->expressions, text, options->expression_column,
                                        !request->parameters, &self->file, error))
        return false;
    if (request->parameters && !random_seed_of(request->parameters) &&
        !read_parameter_file(request->parameters, options, &self->file,
                             &self->parameters_may_be_decimals, error))
        return false;
    while (request->last_line > 0 && self->file.count > 1 &&
           entry_at(&self->file, self->file.count - 1)->line > request->last_line)
        self->file.count--;
    return true;
}

static bool read_data(problem_reading *self, GError **error) {
    const problem_request *request = self->request;
    if (!request->data)
        return (!request->target && !request->columns) ||
               FAIL(error, "%s: a target or columns need a data file", request->expressions);
    return table_read(request->data, &request->options, &self->data, error) &&
           choose_variables(request, &self->data, &self->map, error) &&
           (take_names(&self->data, &self->map, self->result) ||
            OUT_OF_MEMORY(error, request->data));
}

/* What the user states wins over what the file's form tells. */
static bool choose_language(problem_reading *self, GError **error) {
    reading_options options = self->request->options;
    bool any_base = !options.dialect && self->file.any_base;
    options.dialect = options.dialect ? options.dialect : self->file.dialect;
    we_expressions *expressions = &self->result->expressions;
    if (!apply_language_options(&options, expressions, error))
        return false;
    if (any_base && expressions->naming == WE_NAMING_AUTO)
        expressions->naming = WE_NAMING_ANY_BASE;
    return true;
}

static void list_definitions(problem_reading *self) {
    problem *result = self->result;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(1, NULL, true);
    const expression_entry *own = self->file.definitions.data;
    for (size_t i = 0; i < self->file.definitions.size / sizeof *own; i++)
        g_ptr_array_add(texts, result->text + own[i].text);
    for (const char *const *text = self->request->definitions; text && *text; text++)
        g_ptr_array_add(texts, g_string_chunk_insert(result->words, *text));
    if (texts->len > 0)
        result->expressions.definitions = (const char *const *)g_ptr_array_steal(texts, NULL);
}

static bool list_expressions(problem_reading *self, GError **error) {
    problem *result = self->result;
    int64_t count = result->expressions.count = self->file.count;
    const char **texts = g_try_new(const char *, count);
    int64_t *parameter_counts = g_try_new(int64_t, count);
    result->expressions.texts = texts;
    result->expressions.parameter_counts = parameter_counts;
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
    list_definitions(self);
    self->written = result->expressions;
    self->written.free_literals = false;
    if (random_seed_of(self->request->parameters) || self->request->fitting)
        self->written.parameter_counts = NULL;
    return true;
}

/* The whole file gets one reading of its variables, which then also holds for any part of it. */
static bool resolve_variables(problem_reading *self, GError **error) {
    const problem_request *request = self->request;
    int64_t *variables = &self->result->x.variables;
    *variables = request->data ? self->map.count : request->variables;
    bool as_needed = !request->data && *variables == 0;
    we_naming naming;
    we_error failure;
    if (we_resolve_naming(&self->written, as_needed ? WE_MAX_VARIABLES : *variables, &naming,
                          &failure) != WE_OK)
        return refuse_file(self, &failure, error);
    self->written.naming = self->result->expressions.naming = naming;
    return !as_needed || count_needed_variables(&self->written, variables, error);
}

static void refuse_line(problem_reading *self, int64_t index, const char *fault) {
    if (self->result->infos[index].status != WE_OK)
        return;
    entry_at(&self->file, index)->fault = fault;
    self->result->infos[index].status = WE_ERROR_ARGUMENT;
}

/* Counts the literals of each valid expression among its parameters. */
static bool free_literals(problem_reading *self, GError **error) {
    we_expressions freed = self->written;
    freed.free_literals = true;
    freed.parameter_counts = NULL;
    g_autofree we_expression_info *infos = g_try_new(we_expression_info, freed.count);
    if (!infos)
        return OUT_OF_MEMORY(error, self->request->expressions);
    we_error failure;
    if (we_inspect(&freed, self->result->x.variables, infos, NULL, &failure) != WE_OK)
        return refuse_file(self, &failure, error);
    for (int64_t index = 0; index < freed.count; index++) {
        if (infos[index].status != WE_OK)
            refuse_line(self, index, "with its constants free, the expression is past a limit");
        else if (self->result->infos[index].status == WE_OK)
            self->result->infos[index] = infos[index];
    }
    return true;
}

static bool check_expressions(problem_reading *self, GError **error) {
    const problem_request *request = self->request;
    problem *result = self->result;
    we_error failure;
    if (we_inspect(&self->written, result->x.variables, result->infos, self->used, &failure) !=
        WE_OK)
        return refuse_file(self, &failure, error);
    const char *seed = random_seed_of(request->parameters);
    if ((self->parameters_may_be_decimals &&
         !check_commas(request->parameters, &self->file, result->infos, error)) ||
        (seed && !draw_parameters(seed, result->infos, &self->file, error)) ||
        (result->expressions.free_literals && !free_literals(self, error)))
        return false;
    /* The engine has not counted optional values. A line that has any needs all. */
    for (int64_t index = 0; request->fitting && index < self->file.count; index++) {
        const we_expression_info *info = &result->infos[index];
        int64_t given = entry_at(&self->file, index)->parameter_count;
        if (given > 0 && given < info->parameters - info->literals)
            refuse_line(self, index, "the expression has more parameters than it is given values");
        if (info->parameters > WE_MAX_FIT_PARAMETERS)
            refuse_line(self, index,
                        "a fit can have at most " G_STRINGIFY(WE_MAX_FIT_PARAMETERS) " parameters");
    }
    return judge_lines(self, error);
}

static bool is_wanted(const problem_request *request, const we_expression_info *info) {
    return info->status == WE_OK && info->parameters >= request->min_parameters &&
           (request->max_parameters == 0 || info->parameters <= request->max_parameters);
}

/* Closes the gaps that the expressions left out leave. */
static bool keep_wanted(problem_reading *self, GError **error) {
    problem *result = self->result;
    const char **texts = (const char **)result->expressions.texts;
    int64_t kept = 0;
    for (int64_t index = 0; index < self->file.count; index++) {
        if (!is_wanted(self->request, &result->infos[index]))
            continue;
        texts[kept] = texts[index];
        result->infos[kept] = result->infos[index];
        result->lines[kept] = entry_at(&self->file, index)->line;
        *entry_at(&self->file, kept++) = *entry_at(&self->file, index);
    }
    result->expressions.count = self->file.count = kept;
    return kept > 0 || FAIL(error, "%s has no expression with such a number of parameters",
                            self->request->expressions);
}

/* Spare values stay in a vector, unless it is to be fitted or has literals at its end. */
static bool gather_parameters(problem_reading *self, GError **error) {
    problem *result = self->result;
    bool freed = result->expressions.free_literals;
    int64_t *counts = (int64_t *)result->expressions.parameter_counts, total = 0;
    for (int64_t index = 0; index < self->file.count; index++)
        total += counts[index] = freed || self->request->fitting
                                     ? result->infos[index].parameters
                                     : entry_at(&self->file, index)->parameter_count;
    double *values = result->parameters = g_try_new(double, total + 1);
    if (!values)
        return OUT_OF_MEMORY(error, self->request->expressions);
    const double *given = self->file.parameters.data;
    for (int64_t index = 0; index < self->file.count; index++) {
        const expression_entry *entry = entry_at(&self->file, index);
        for (int64_t i = 0; i < counts[index]; i++)
            *values++ = i < entry->parameter_count ? given[entry->first_parameter + i] : NAN;
    }
    we_error failure;
    return !freed ||
           we_literal_values(&result->expressions, result->x.variables, result->parameters,
                             &failure) == WE_OK ||
           refuse_file(self, &failure, error);
}

static bool read_problem(problem_reading *self, GError **error) {
    problem *result = self->result;
    if (!read_expressions(self, error) || !choose_language(self, error) ||
        !read_data(self, error) || !list_expressions(self, error) ||
        !resolve_variables(self, error) || !check_expressions(self, error) ||
        !keep_wanted(self, error) || !gather_parameters(self, error))
        return false;
    if (!self->request->data)
        return true;
    describe_positions(&result->expressions,
                       find_dialect(result->expressions.dialect, NULL)->variable, &self->map,
                       self->used, result->notes);
    return take_values(self->request, &self->data, &self->map, self->used, result, error);
}

problem *problem_read(const problem_request *request, GError **error) {
    g_auto(problem_reading) self = {.request = request, .result = g_new0(problem, 1)};
    self.result->notes = g_string_new(NULL);
    self.result->words = g_string_chunk_new(WORD_CHUNK_BYTES);
    return read_problem(&self, error) ? g_steal_pointer(&self.result) : NULL;
}

void problem_free(problem *self) {
    if (!self)
        return;
    g_free((void *)self->expressions.variable_names);
    g_free((void *)self->expressions.other_names);
    g_free((void *)self->expressions.definitions);
    g_free((void *)self->expressions.texts);
    g_free((void *)self->expressions.parameter_counts);
    g_free((void *)self->x.values);
    g_free(self->lines);
    g_free(self->infos);
    g_free(self->parameters);
    g_free(self->target);
    g_free(self->weights);
    g_free(self->text);
    g_string_chunk_free(self->words);
    g_string_free(self->notes, true);
    g_free(self);
}
