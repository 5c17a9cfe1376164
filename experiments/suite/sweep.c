#include "suite/sweep.h"

#include "support/numbers.h"

enum { MAX_COMBINATIONS = 1000000, MAX_CELLS = 200000 };

typedef struct {
    const suite_config *config;
    workload_cache *cache;
    GArray *cells;
    GHashTable *positions; /* axes_key -> 1 + index in `cells` */
} expansion;

static void clear_planned(void *cell) {
    g_array_unref(((planned_cell *)cell)->sweeps);
}

/* The engine knows which launch shapes it has. The error names the later of the two lines. */
static bool check_tuning(const suite_config *config, const sweep_config *sweep,
                         const cell_axes *axes, GError **error) {
    we_batch_options options = axes_batch_options(axes);
    we_error failure;
    if (!evaluator_is_built_in(axes->evaluator) ||
        we_check_options(axes->evaluator, axes->precision, &options, &failure) == WE_OK)
        return true;
    int line = MAX(sweep->lines[AXIS_ROWS_PER_THREAD], sweep->lines[AXIS_BLOCK_SIZE]);
    return FAIL(error, "%s:%d: %s", config->path, line, failure.message);
}

/* NULL unless the set is optional and its expression file is missing. Interned. */
static const char *find_absence(const set_config *set) {
    if (!set->optional || !set->file || g_file_test(set->file, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *absence = g_strdup_printf("the optional set's file %s is absent", set->file);
    return g_intern_string(absence);
}

static bool add_cell(expansion *state, const sweep_config *sweep, cell_axes axes, GError **error) {
    axes_drop_unused(&axes);
    const entrant_config *entry = config_find_entrant(state->config, axes.evaluator);
    if (entry && entry->device == DEVICE_CPU)
        axes_drop_gpu(&axes);
    const char *absence = find_absence(config_find_set(state->config, axes.set));
    if (absence) {
        axes.size = ABSENT;
        axes.mix = NULL;
    } else if (!workload_resolve(state->cache, &axes, error)) {
        return false;
    }
    if (!check_tuning(state->config, sweep, &axes, error))
        return false;
    const char *key = axes_key(&axes);
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(state->positions, key));
    if (position == 0) {
        planned_cell cell = {axes, state->cells->len, sweep->sampling,
                             g_array_new(false, false, sizeof(sweep_record)), absence};
        g_array_append_val(state->cells, cell);
        position = state->cells->len;
        g_hash_table_insert(state->positions, (void *)key, GUINT_TO_POINTER(position));
    }
    planned_cell *cell = PLANNED_AT(state->cells, position - 1);
    cell->sampling.counters |= sweep->sampling.counters;
    const sweep_record *last =
        cell->sweeps->len ? &g_array_index(cell->sweeps, sweep_record, cell->sweeps->len - 1)
                          : NULL;
    sweep_record record = {sweep->name, sweep->step};
    if (record.name && !(last && last->name == record.name && last->step == record.step))
        g_array_append_val(cell->sweeps, record);
    return position <= MAX_CELLS ||
           FAIL(error, "%s: a suite can have at most %d cells", state->config->path, MAX_CELLS);
}

static bool expand_from(expansion *state, const sweep_config *sweep, cell_axes axes, axis_id axis,
                        GError **error) {
    while (axis < AXIS_COUNT && !sweep->values[axis])
        axis++;
    if (axis == AXIS_COUNT)
        return add_cell(state, sweep, axes, error);
    for (guint i = 0; i < sweep->values[axis]->len; i++)
        if (!axis_parse(&axes, axis, sweep->values[axis]->pdata[i], error) ||
            !expand_from(state, sweep, axes, axis + 1, error))
            return false;
    return true;
}

static double count_combinations(const suite_config *config) {
    double total = 0;
    for (guint i = 0; i < config->sweeps->len; i++) {
        GPtrArray *const *values = g_array_index(config->sweeps, sweep_config, i).values;
        double product = 1;
        for (axis_id axis = 0; axis < AXIS_COUNT; axis++)
            product *= values[axis] ? values[axis]->len : 1;
        total += product;
    }
    return total;
}

static bool filter_cells(GArray *cells, const char *only, GError **error) {
    g_autoptr(GArray) filters = filters_parse(only, error);
    if (!filters)
        return false;
    guint kept = 0;
    for (guint i = 0; i < cells->len; i++) {
        planned_cell cell = *PLANNED_AT(cells, i);
        if (filters_match(filters, &cell.axes, cell.sweeps)) {
            *PLANNED_AT(cells, i) = *PLANNED_AT(cells, kept);
            *PLANNED_AT(cells, kept++) = cell;
        }
    }
    g_array_set_size(cells, kept);
    return kept > 0 || FAIL(error, "--only leaves no cell; --dry-run without it lists them");
}

GArray *expand_sweeps(const suite_config *config, const char *only, workload_cache *cache,
                      GError **error) {
    if (count_combinations(config) > MAX_COMBINATIONS) {
        set_failure(error, "%s: its sweeps have %.0f combinations, and the limit is %d",
                    config->path, count_combinations(config), MAX_COMBINATIONS);
        return NULL;
    }
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(planned_cell));
    g_array_set_clear_func(cells, clear_planned);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    expansion state = {config, cache, cells, positions};
    for (guint i = 0; i < config->sweeps->len; i++)
        if (!expand_from(&state, &g_array_index(config->sweeps, sweep_config, i),
                         (cell_axes){.steps = 1}, 0, error))
            return NULL;
    return !only || filter_cells(cells, only, error) ? g_steal_pointer(&cells) : NULL;
}

/* Numbers each cell by the job that it does, whatever evaluates it. Returns how many jobs. */
static guint number_jobs(const GArray *cells, guint *numbers) {
    g_autoptr(GHashTable) jobs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        const cell_axes *axes = &PLANNED_AT(cells, i)->axes;
        cell_axes job = {.set = axes->set,
                         .expressions = axes->expressions,
                         .size = axes->size,
                         .mix = axes->mix,
                         .rows = axes->rows,
                         .precision = axes->precision};
        void *key = (void *)axes_key(&job);
        if (!g_hash_table_contains(jobs, key))
            g_hash_table_insert(jobs, key, GUINT_TO_POINTER(g_hash_table_size(jobs)));
        numbers[i] = GPOINTER_TO_UINT(g_hash_table_lookup(jobs, key));
    }
    return g_hash_table_size(jobs);
}

/* Rivals on one job stay on one machine, unless that would leave a shard empty. Each deal starts
 * one shard further on, or a shard could get every largest N. */
bool *select_shard(const GArray *cells, const char *shard, GError **error) {
    g_auto(GStrv) parts = g_strsplit(shard, "/", 0);
    int64_t index, count;
    if (g_strv_length(parts) != 2 || !parse_count(parts[0], &index) ||
        !parse_count(parts[1], &count) || index < 1 || index > count) {
        set_failure(error, "--shard %s: expected I/N, with I from 1 to N", shard);
        return NULL;
    }
    g_autofree guint *numbers = g_new(guint, cells->len);
    bool by_job = number_jobs(cells, numbers) >= count;
    bool *selected = g_new(bool, cells->len);
    for (guint i = 0; i < cells->len; i++) {
        int64_t number = by_job ? numbers[i] : i;
        selected[i] = (number + number / count) % count == index - 1;
    }
    return selected;
}
