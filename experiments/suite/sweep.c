#include "suite/sweep.h"

#include "support/names.h"
#include "support/numbers.h"

enum { MAX_COMBINATIONS = 1000000, MAX_CELLS = 200000 };

#define PLANNED_AT(cells, index) (&g_array_index(cells, planned_cell, index))

typedef struct {
    const suite_config *config;
    workload_cache *cache;
    GArray *cells;
    GHashTable *positions; /* axes_key -> 1 + index in `cells` */
} expansion;

static void clear_planned(void *cell) {
    g_ptr_array_unref(((planned_cell *)cell)->sweeps);
}

static bool check_rows_per_thread(const cell_axes *axes, GError **error) {
    static const char *const allowed[][6] = {[WE_FLOAT64] = {"1", "2", "4", "6", "8", NULL},
                                             [WE_FLOAT32] = {"1", "4", "8", "12", "16", NULL}};
    static const char *const what[] = {[WE_FLOAT64] = "f64 rows_per_thread", [WE_FLOAT32] = "f32 rows_per_thread"};
    int index;
    return axes->rows_per_thread <= 0 ||
           parse_name(allowed[axes->precision], what[axes->precision], axis_text(axes, AXIS_ROWS_PER_THREAD), &index, error);
}

static bool add_cell(expansion *state, const sweep_config *sweep, cell_axes axes, GError **error) {
    axes_drop_unused(&axes);
    if (!workload_resolve(state->cache, &axes, error))
        return false;
    if (!check_rows_per_thread(&axes, error)) {
        g_prefix_error(error, "%s:%d: ", state->config->path, sweep->lines[AXIS_ROWS_PER_THREAD]);
        return false;
    }
    const char *key = axes_key(&axes);
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(state->positions, key));
    if (position == 0) {
        planned_cell cell = {axes, sweep->sampling, g_ptr_array_new()};
        g_array_append_val(state->cells, cell);
        position = state->cells->len;
        g_hash_table_insert(state->positions, (void *)key, GUINT_TO_POINTER(position));
    }
    planned_cell *cell = PLANNED_AT(state->cells, position - 1);
    cell->sampling.counters |= sweep->sampling.counters;
    if (sweep->name && !g_ptr_array_find(cell->sweeps, sweep->name, NULL))
        g_ptr_array_add(cell->sweeps, (void *)sweep->name);
    return position <= MAX_CELLS || FAIL(error, "%s: a suite can have at most %d cells", state->config->path, MAX_CELLS);
}

static bool expand_from(expansion *state, const sweep_config *sweep, cell_axes axes, axis_id axis, GError **error) {
    while (axis < AXIS_COUNT && !sweep->values[axis])
        axis++;
    if (axis == AXIS_COUNT)
        return add_cell(state, sweep, axes, error);
    for (guint i = 0; i < sweep->values[axis]->len; i++)
        if (!axis_parse(&axes, axis, sweep->values[axis]->pdata[i], error) || !expand_from(state, sweep, axes, axis + 1, error))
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

GArray *expand_sweeps(const suite_config *config, workload_cache *cache, GError **error) {
    if (count_combinations(config) > MAX_COMBINATIONS) {
        set_failure(error, "%s: its sweeps have %.0f combinations, and the limit is %d", config->path,
                    count_combinations(config), MAX_COMBINATIONS);
        return NULL;
    }
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(planned_cell));
    g_array_set_clear_func(cells, clear_planned);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    expansion state = {config, cache, cells, positions};
    for (guint i = 0; i < config->sweeps->len; i++)
        if (!expand_from(&state, &g_array_index(config->sweeps, sweep_config, i), (cell_axes){.steps = 1}, 0, error))
            return NULL;
    return g_steal_pointer(&cells);
}

enum { FILTER_SWEEP = AXIS_COUNT };

typedef struct {
    int key;           /* an axis, or FILTER_SWEEP */
    const char *value; /* interned, as axis_text spells it */
} cell_filter;

static bool parse_filter(const char *text, cell_filter *filter, GError **error) {
    const char *keys[FILTER_SWEEP + 2] = {[FILTER_SWEEP] = "sweep"};
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (!parts[0] || !parts[1])
        return FAIL(error, "expected KEY=VALUE");
    const char *key = parts[0];
    for (axis_id axis = 0; axis < AXIS_COUNT; axis++) {
        keys[axis] = axis_fields[axis].name;
        if (strcmp(key, axis_config_key(axis)) == 0)
            key = keys[axis];
    }
    cell_axes axes;
    if (!parse_name(keys, "key", key, &filter->key, error) ||
        (filter->key != FILTER_SWEEP && !axis_parse(&axes, filter->key, parts[1], error)))
        return false;
    filter->value = filter->key == FILTER_SWEEP ? g_intern_string(parts[1]) : axis_text(&axes, filter->key);
    return true;
}

static bool passes(const planned_cell *cell, const cell_filter *filters, guint count) {
    uint64_t asked = 0, matched = 0;
    for (const cell_filter *filter = filters; filter < filters + count; filter++) {
        asked |= 1ULL << filter->key;
        if (filter->key == FILTER_SWEEP ? g_ptr_array_find(cell->sweeps, filter->value, NULL)
                                        : axis_text(&cell->axes, filter->key) == filter->value)
            matched |= 1ULL << filter->key;
    }
    return asked == matched;
}

bool filter_cells(GArray *cells, const char *filters, GError **error) {
    g_auto(GStrv) lines = g_strsplit(filters, "\n", 0);
    guint count = g_strv_length(lines), kept = 0;
    g_autofree cell_filter *parsed = g_new(cell_filter, count + 1);
    for (guint i = 0; i < count; i++)
        if (!parse_filter(lines[i], &parsed[i], error)) {
            g_prefix_error(error, "--only %s: ", lines[i]);
            return false;
        }
    for (guint i = 0; i < cells->len; i++)
        if (passes(PLANNED_AT(cells, i), parsed, count)) {
            planned_cell passed = *PLANNED_AT(cells, i);
            *PLANNED_AT(cells, i) = *PLANNED_AT(cells, kept);
            *PLANNED_AT(cells, kept++) = passed;
        }
    g_array_set_size(cells, kept);
    return kept > 0 || FAIL(error, "--only leaves no cell; --dry-run without it lists them");
}

/* Numbers each cell by the job that it does, whatever evaluates it. Returns how many jobs. */
static guint number_jobs(const GArray *cells, guint *numbers) {
    g_autoptr(GHashTable) jobs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        const cell_axes *axes = &PLANNED_AT(cells, i)->axes;
        cell_axes job = {.set = axes->set, .expressions = axes->expressions, .size = axes->size,
                         .mix = axes->mix, .rows = axes->rows, .precision = axes->precision};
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
    if (g_strv_length(parts) != 2 || !parse_count(parts[0], &index) || !parse_count(parts[1], &count) || index < 1 || index > count) {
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
