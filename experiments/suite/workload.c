#include "suite/workload.h"

#include "inputs/language_options.h"
#include "suite/set_source.h"
#include "support/parallel.h"

#include <math.h>

#define CACHE_BYTES ((int64_t)1 << 30)
#define MAX_GENERATED_NODES 1e9

enum { GENERATED_AT_ONCE = 64 };

struct workload_cache {
    const suite_config *config;
    GHashTable *sources; /* by the set's name */
    GHashTable *lists, *blocks;
    int64_t bytes; /* roughly, of the lists and blocks */
    GString *notes;
};

/* An expression_list and the storage behind it. */
typedef struct {
    expression_list list;
    const char **texts;
    int64_t *parameter_counts;
    generated_expression **generated;
} owned_list;

static void free_list(owned_list *owned) {
    for (int64_t i = 0; owned->generated && i < owned->list.expressions.count; i++)
        g_free(owned->generated[i]);
    g_free(owned->generated);
    g_free(owned->texts);
    g_free(owned->parameter_counts);
    g_free(owned->list.parameters);
    g_free(owned->list.offsets);
    g_free(owned->list.best);
    g_free(owned);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_list, free_list)

static void free_block(data_block *block) {
    g_free((void *)block->x.values);
    g_free(block->target);
    g_free(block);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(data_block, free_block)

workload_cache *workload_cache_new(const suite_config *config) {
    workload_cache *cache = g_new(workload_cache, 1);
    *cache = (workload_cache){
        .config = config,
        .sources = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)set_source_free),
        .lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_list),
        .blocks =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_block),
        .notes = g_string_new(NULL)};
    return cache;
}

void workload_cache_free(workload_cache *cache) {
    if (!cache)
        return;
    g_hash_table_unref(cache->lists);
    g_hash_table_unref(cache->blocks);
    g_hash_table_unref(cache->sources);
    g_string_free(cache->notes, true);
    g_free(cache);
}

void workload_cache_trim(workload_cache *cache) {
    if (cache->bytes < CACHE_BYTES)
        return;
    g_hash_table_remove_all(cache->lists);
    g_hash_table_remove_all(cache->blocks);
    cache->bytes = 0;
}

const char *workload_notes(const workload_cache *cache) {
    return cache->notes->str;
}

static void blame_set(const workload_cache *cache, const set_config *set, GError **error) {
    g_prefix_error(error, "%s:%d: set '%s': ", cache->config->path, set->line, set->name);
}

static const set_source *find_source(workload_cache *cache, const char *name, GError **error) {
    set_source *source = g_hash_table_lookup(cache->sources, name);
    if (source)
        return source;
    const set_config *set = config_find_set(cache->config, name);
    source = set_source_read(set, error);
    if (!source) {
        blame_set(cache, set, error);
        return NULL;
    }
    if (source->files)
        g_string_append(cache->notes, source->files->notes->str);
    g_hash_table_insert(cache->sources, (void *)name, source);
    return source;
}

bool workload_resolve(workload_cache *cache, cell_axes *axes, GError **error) {
    const set_source *source = find_source(cache, axes->set, error);
    if (!source)
        return false;
    const set_config *set = source->set;
    if (axes->expressions == AUTOMATIC)
        axes->expressions = set->count;
    if (axes->expressions == AUTOMATIC)
        axes->expressions = set->generated ? set->generate.count : source->files->expressions.count;
    if (axes->rows == AUTOMATIC && set->data_file)
        axes->rows = source->files->x.rows;
    if (!set->generated)
        axes->size = ABSENT;
    axes->mix = !set->generated ? NULL : axes->mix ? axes->mix : set->generate.mix;
    if (axes->rows != AUTOMATIC)
        return true;
    set_failure(error, "its data is generated, so the config must give 'rows'");
    blame_set(cache, set, error);
    return false;
}

static bool out_of_memory(GError **error) {
    return FAIL(error, "out of memory for its expressions or data");
}

typedef struct {
    const expression_recipe *recipe;
    generated_expression **expressions;
    _Atomic bool failed;
} generation;

static void generate_some(void *context, int64_t first, int64_t end) {
    generation *work = context;
    for (int64_t i = first; i < end && !work->failed; i++) {
        work->expressions[i] = generate_expression(work->recipe, i);
        if (!work->expressions[i])
            work->failed = true;
    }
}

static bool generate_list(owned_list *owned, const suite_config *config, const set_source *source,
                          const cell_axes *axes, GError **error) {
    const generate_config *generate = &source->set->generate;
    expression_recipe recipe = {.seed = generate->seed,
                                .min_nodes = axes->size ? axes->size : generate->min_nodes,
                                .max_nodes = axes->size ? axes->size : generate->max_nodes,
                                .mix = config_find_mix(config, axes->mix),
                                .variables = generate->variables,
                                .ranges = source->ranges,
                                .perturbation = config->perturbation};
    if ((double)axes->expressions * (double)(recipe.min_nodes + recipe.max_nodes) / 2 >
        MAX_GENERATED_NODES)
        return FAIL(error, "a generated batch can have at most %g nodes", MAX_GENERATED_NODES);
    owned->generated = g_try_new0(generated_expression *, axes->expressions);
    if (!owned->generated)
        return out_of_memory(error);
    generation work = {.recipe = &recipe, .expressions = owned->generated};
    parallel_for(axes->expressions, GENERATED_AT_ONCE, generate_some, &work);
    return !work.failed ||
           FAIL(error,
                "the mix '%s' finds no expressions of this size that stay finite on the data; "
                "add operators such as + and abs, or narrow the data",
                axes->mix);
}

/* Lays the texts and parameters out for the engine, cycling a file's. */
static bool gather_list(owned_list *owned, const problem *files) {
    expression_list *list = &owned->list;
    int64_t count = list->expressions.count;
    for (int64_t i = 0; i < count; i++) {
        int64_t line = files ? i % files->expressions.count : 0;
        owned->texts[i] = files ? files->expressions.texts[line] : owned->generated[i]->text;
        owned->parameter_counts[i] = files ? files->expressions.parameter_counts[line]
                                           : owned->generated[i]->parameter_count;
        list->offsets[i + 1] = list->offsets[i] + owned->parameter_counts[i];
    }
    list->parameters = g_try_new(double, list->offsets[count] + 1);
    for (int64_t i = 0; list->parameters && i < count; i++)
        if (owned->parameter_counts[i] > 0)
            memcpy(list->parameters + list->offsets[i],
                   files ? files->parameters + list->offsets[i % files->expressions.count]
                         : owned->generated[i]->parameters,
                   owned->parameter_counts[i] * sizeof(double));
    return list->parameters;
}

static void hash_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const void *)text, (gssize)strlen(text) + 1);
}

/* Results files match cells by their hashes, so the hash of an ordinary set must never change.
 * What else decides the values is added only where the texts and values leave it open. */
static void hash_unusual_reading(GChecksum *checksum, const set_config *set,
                                 const we_expressions *expressions,
                                 const we_expression_info *infos) {
    bool as_needed = true, all_alike = true;
    const int64_t *counts = expressions->parameter_counts;
    for (int64_t i = 0; i < expressions->count; i++) {
        as_needed &= counts[i] == infos[i].parameters;
        all_alike &= counts[i] == counts[0];
    }
    if (!as_needed && !all_alike)
        g_checksum_update(checksum, (const void *)counts, expressions->count * sizeof *counts);
    bool from_0 = find_dialect(expressions->dialect, NULL)->first_index == 0;
    if (set->reading.naming &&
        expressions->naming != (from_0 ? WE_NAMING_FROM_0 : WE_NAMING_FROM_1))
        hash_text(checksum, we_naming_name(expressions->naming));
    for (const char *const *text = expressions->definitions; text && *text; text++)
        hash_text(checksum, *text);
    if (expressions->free_literals)
        hash_text(checksum, "free");
}

static bool summarise_list(expression_list *list, int64_t distinct, const set_source *source,
                           GError **error) {
    int64_t variables = source->data.variables;
    we_expressions unique = list->expressions;
    unique.count = distinct;
    g_autofree we_expression_info *infos = g_try_new(we_expression_info, distinct);
    we_error failure;
    if (!infos)
        return out_of_memory(error);
    if (we_inspect(&unique, variables, infos, NULL, &failure) != WE_OK)
        return FAIL(error, "%s", failure.message);
    for (int64_t i = 0; i < list->expressions.count; i++) {
        if (infos[i % distinct].status != WE_OK &&
            we_explain(&unique, variables, i, &failure) != WE_OK)
            return FAIL(error, "%s", failure.message);
        list->nodes += infos[i % distinct].nodes;
        list->work += infos[i % distinct].work;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (int64_t i = 0; i < distinct; i++)
        hash_text(checksum, unique.texts[i]);
    for (int64_t i = 0; unique.variable_names && i < variables; i++)
        g_checksum_update(checksum,
                          (const void *)(unique.variable_names[i] ? unique.variable_names[i] : ","),
                          -1);
    g_checksum_update(checksum, (const void *)(unique.dialect ? unique.dialect : ""), -1);
    g_checksum_update(checksum, (const void *)list->parameters,
                      list->offsets[distinct] * sizeof(double));
    hash_unusual_reading(checksum, source->set, &unique, infos);
    list->hash = finish_hash(checksum);
    return true;
}

static void cycle_values(double *values, int64_t count, const double *source, int64_t available) {
    for (int64_t first = 0; first < count; first += available)
        memcpy(values + first, source, MIN(available, count - first) * sizeof *values);
}

static bool fill_list(owned_list *owned, const suite_config *config, const set_source *source,
                      const cell_axes *axes, GError **error) {
    const problem *files = source->set->generated ? NULL : source->files;
    int64_t count = axes->expressions;
    expression_list *list = &owned->list;
    if (files)
        list->expressions = files->expressions;
    list->expressions.count = count;
    list->expressions.texts = owned->texts = g_try_new(const char *, count);
    list->expressions.parameter_counts = owned->parameter_counts = g_try_new(int64_t, count);
    list->offsets = g_try_new0(int64_t, count + 1);
    if (!files && !generate_list(owned, config, source, axes, error))
        return false;
    if (!owned->texts || !owned->parameter_counts || !list->offsets || !gather_list(owned, files))
        return out_of_memory(error);
    if (files && source->best) {
        list->best = g_try_new(double, count);
        if (!list->best)
            return out_of_memory(error);
        cycle_values(list->best, count, source->best, files->expressions.count);
    }
    return summarise_list(list, files ? MIN(count, files->expressions.count) : count, source,
                          error);
}

const expression_list *workload_expressions(workload_cache *cache, const cell_axes *axes,
                                            GError **error) {
    g_autofree char *key = g_strdup_printf("%p %p %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                                           axes->set, axes->mix, axes->expressions, axes->size);
    const owned_list *known = g_hash_table_lookup(cache->lists, key);
    if (known)
        return &known->list;
    const set_source *source = find_source(cache, axes->set, error);
    if (!source)
        return NULL;
    g_autoptr(owned_list) owned = g_new0(owned_list, 1);
    if (!fill_list(owned, cache->config, source, axes, error)) {
        blame_set(cache, source->set, error);
        return NULL;
    }
    const expression_list *list = &owned->list;
    cache->bytes += 64 * axes->expressions + 8 * list->nodes;
    g_hash_table_insert(cache->lists, g_steal_pointer(&key), g_steal_pointer(&owned));
    return list;
}

static bool fill_block(data_block *block, const set_source *source, const cell_axes *axes) {
    int64_t rows = axes->rows, count = rows * source->data.variables;
    double *values = g_try_new(double, count + 1);
    block->x = (we_matrix){values, rows, source->data.variables, WE_ROW_MAJOR, WE_FLOAT64};
    block->target = g_try_new(double, rows);
    if (!values || !block->target)
        return false;
    const problem *files = source->set->data_file ? source->files : NULL;
    if (files)
        cycle_values(values, count, files->x.values, files->x.rows * files->x.variables);
    else
        generate_variables(&source->data, rows, values);
    if (files && files->target)
        cycle_values(block->target, rows, files->target, files->x.rows);
    else
        generate_target(&source->data, rows, block->target);
    if (axes->precision == WE_FLOAT64)
        return true;
    float *rounded = g_try_new(float, count + 1);
    for (int64_t i = 0; rounded && i < count; i++)
        rounded[i] = (float)values[i];
    g_free(values);
    block->x.values = rounded;
    block->x.type = WE_FLOAT32;
    return rounded;
}

const data_block *workload_data(workload_cache *cache, const cell_axes *axes, GError **error) {
    const set_source *source = find_source(cache, axes->set, error);
    if (!source)
        return NULL;
    g_autofree char *key = g_strdup_printf("%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                                           source->data_hash, axes->rows, axes->precision);
    const data_block *known = g_hash_table_lookup(cache->blocks, key);
    if (known)
        return known;
    g_autoptr(data_block) block = g_new0(data_block, 1);
    if (!fill_block(block, source, axes)) {
        out_of_memory(error);
        return NULL;
    }
    cache->bytes += axes->rows * (block->x.variables + 1) * (int64_t)sizeof(double);
    g_hash_table_insert(cache->blocks, g_steal_pointer(&key), block);
    return g_steal_pointer(&block);
}

bool workload_describe(workload_cache *cache, const cell_axes *axes, workload_record *record,
                       GError **error) {
    const expression_list *list = workload_expressions(cache, axes, error);
    const set_source *source = list ? find_source(cache, axes->set, error) : NULL;
    if (!source)
        return false;
    const set_config *set = source->set;
    g_autofree char *parts =
        g_strdup_printf("%s %" G_GINT64_FORMAT " %s %" G_GINT64_FORMAT, list->hash,
                        axes->expressions, source->data_hash, axes->rows);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, parts, -1);
    *record = (workload_record){.hash = g_intern_string(hash),
                                .nodes = list->nodes,
                                .work = list->work,
                                .parameters = list->offsets[axes->expressions],
                                .variables = source->data.variables,
                                .source_expressions =
                                    set->generated ? ABSENT : source->files->expressions.count,
                                .source_rows = set->data_file ? source->files->x.rows : ABSENT,
                                .expression_seed = set->generated ? set->generate.seed : ABSENT,
                                .data_seed = set->target ? ABSENT : set->data.seed};
    return true;
}
