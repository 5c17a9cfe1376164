#include "measurement/plan.h"

#include "measurement/cupti/cupti_pass.h"
#include "measurement/machine.h"
#include "measurement/roster.h"
#include "store/tables.h"
#include "support/names.h"

#include <stdio.h>

/* Of the host's memory: the rest is for the system and the caches. */
#define USABLE_SHARE 0.85

static const char *const mode_names[] = {[MODE_FULL] = "full",
                                         [MODE_NO_CUPTI] = "no-cupti",
                                         [MODE_COUNTERS_ONLY] = "counters-only",
                                         NULL};

result_set *plan_request(const run_options *options, GError **error) {
    const char *text = config_load_text(options->config, error);
    g_autoptr(suite_config) config = text ? config_parse(options->config, text, error) : NULL;
    if (!config)
        return NULL;
    result_set *request = results_new();
    run_record *run = results_add_run(request);
    run->name = config->name;
    run->seed = config->seed;
    run->perturbation = config->perturbation;
    run->config_path = config->path;
    run->config_text = config->text;
    run->only = g_intern_string(options->only);
    run->shard = g_intern_string(options->shard);
    run->mode = g_intern_static_string(mode_names[options->mode]);
    return request;
}

static void estimate_memory(cell_record *cell) {
    const cell_axes *axes = &cell->axes;
    const workload_record *workload = &cell->workload;
    /* The data is held twice at most, and a node takes some tens of bytes as text and program. */
    double inputs = 2.0 * sizeof(double) * (double)axes->rows * (double)(workload->variables + 1) +
                    64.0 * (double)workload->nodes;
    cell->host_bytes =
        (int64_t)inputs + (axes->output == WE_OUTPUT_DEVICE ? 0 : axes_result_bytes(axes));
    we_job job = {.expressions = axes->expressions,
                  .nodes = workload->nodes,
                  .work = workload->work,
                  .rows = axes->rows,
                  .variables = workload->variables,
                  .steps = axes->steps,
                  .precision = axes->precision,
                  .output = axes_give_matrix(axes) ? axes->output : WE_OUTPUT_LOSS,
                  .parameters = workload->parameters,
                  .iterations = axes->output >= OUTPUT_GRADIENT ? MAX(1, axes->iterations) : 0};
    cell->device_bytes = cell_on_gpu(cell) ? we_device_bytes(&job) : 0;
}

static char *too_large(int64_t needed, int64_t present, const char *where) {
    g_autofree char *need = g_format_size(needed), *have = g_format_size(present);
    return g_strdup_printf("it needs %s (%" G_GINT64_FORMAT " bytes) on the %s, which offers %s",
                           need, needed, where, have);
}

/* NULL if the cell can run. */
static char *find_obstacle(const cell_record *cell, const run_record *run, const char *no_gpu,
                           int64_t host_bytes) {
    bool on_gpu = cell_on_gpu(cell);
    if (on_gpu && no_gpu)
        return g_strconcat("no GPU: ", no_gpu, NULL);
    if (on_gpu && cell->device_bytes > run->gpu_memory_bytes)
        return too_large(cell->device_bytes, run->gpu_memory_bytes, "card");
    if (cell->host_bytes > host_bytes)
        return too_large(cell->host_bytes, host_bytes, "host");
    if (cell->axes.simd > run->cpu_simd)
        return g_strconcat("this CPU lacks ", simd_names[cell->axes.simd], NULL);
    return NULL;
}

static bool add_cell(result_set *plan, const suite_config *config, workload_cache *cache,
                     const planned_cell *planned, GError **error) {
    cell_record *cell = results_add_cell(plan, &planned->axes);
    cell->position = planned->position;
    cell->sampling = planned->sampling;
    cell->expected = config_find_set(config, cell->axes.set)->expect.value;
    table_copy_list(TABLE_SWEEPS, cell->sweeps, planned->sweeps);
    cell->reason = planned->absence;
    if (cell->reason) {
        cell->status = CELL_SKIPPED;
        return true;
    }
    workload_cache_trim(cache);
    return workload_describe(cache, &cell->axes, &cell->workload, error);
}

static bool add_cells(result_set *plan, const suite_config *config, const entrant_roster *roster,
                      GError **error) {
    const run_record *run = RUN_AT(plan, 0);
    g_autoptr(workload_cache) cache = workload_cache_new(config);
    g_autoptr(GArray) cells = expand_sweeps(config, run->only, cache, error);
    g_autofree bool *selected =
        cells ? select_shard(cells, run->shard ? run->shard : "1/1", error) : NULL;
    if (!selected)
        return false;
    fputs(workload_notes(cache), stderr);
    int mode = find_name(mode_names, run->mode);
    for (guint i = 0; i < cells->len; i++) {
        planned_cell *cell = PLANNED_AT(cells, i);
        cell->sampling.counters &=
            roster_can_count(roster, cell->axes.evaluator) && mode != MODE_NO_CUPTI;
        if (mode == MODE_COUNTERS_ONLY)
            cell->sampling.rounds = 0;
        if (cell->sampling.rounds == 0 && !cell->sampling.counters)
            continue;
        if (!selected[i]) {
            g_array_append_val(plan->elsewhere, cell->axes);
            continue;
        }
        if (!add_cell(plan, config, cache, cell, error))
            return false;
        roster_describe_cell(roster, CELL_AT(plan, plan->cells->len - 1));
    }
    return true;
}

static bool fit_to_machine(result_set *plan, const suite_config *config, GError **error) {
    run_record *run = RUN_AT(plan, 0);
    bool wants_gpu = false, wants_counters = false;
    for (guint i = 0; i < plan->cells->len; i++) {
        const cell_record *cell = CELL_AT(plan, i);
        wants_gpu |= cell->status == CELL_PENDING && cell_on_gpu(cell);
        wants_counters |= cell->status == CELL_PENDING && cell->sampling.counters > 0;
    }
    const char *no_gpu = describe_machine(run, wants_gpu);
    int64_t host_bytes = (int64_t)(USABLE_SHARE * (double)allowed_host_bytes(run));
    for (guint i = 0; i < plan->cells->len; i++) {
        cell_record *cell = CELL_AT(plan, i);
        if (cell->workload.hash)
            estimate_memory(cell);
        if (cell->status != CELL_PENDING)
            continue;
        g_autofree char *obstacle = find_obstacle(cell, run, no_gpu, host_bytes);
        cell->reason = g_intern_string(obstacle);
        cell->status = obstacle ? CELL_SKIPPED : CELL_PENDING;
    }
    const char *unknown = !no_gpu && wants_counters ? find_unknown_metric(config->metrics) : NULL;
    return !unknown || FAIL(error,
                            "%s:%d: CUPTI has no metric '%s' on this card; `ncu "
                            "--query-metrics-mode all` lists them",
                            config->path, config->metrics_line, unknown);
}

result_set *plan_suite(const run_record *request, bool with_ceilings, GError **error) {
    g_autoptr(suite_config) config =
        config_parse(request->config_path, request->config_text, error);
    g_autoptr(result_set) plan = results_new();
    run_record *run = results_add_run(plan);
    *run = *request;
    g_autoptr(entrant_roster) roster = config ? roster_new(config, run->only, error) : NULL;
    if (!roster || !add_cells(plan, config, roster, error) || !fit_to_machine(plan, config, error))
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%FT%TZ");
    run->started = g_intern_string(started);
    describe_build(run);
    g_autoptr(GError) failure = NULL;
    if (with_ceilings && config->ceilings && !measure_ceilings(run, &failure))
        fprintf(stderr, "warpeval: the machine's ceilings are left out: %s\n", failure->message);
    return g_steal_pointer(&plan);
}

static const char *find_change(const result_set *plan, const result_set *earlier) {
    const run_record *now = RUN_AT(plan, 0), *then = RUN_AT(earlier, 0);
    if (earlier->runs->len > 1)
        return "it was merged from several runs";
    if (now->config_text != then->config_text)
        return "the config has changed";
    if (now->only != then->only || now->shard != then->shard || now->mode != then->mode)
        return "it was started with another choice of --only, --shard, --no-cupti or "
               "--counters-only";
    if (now->build_hash != then->build_hash)
        return "the build has changed";
    if (now->host != then->host || now->cpu_name != then->cpu_name ||
        now->cpu_threads != then->cpu_threads || now->gpu_uuid != then->gpu_uuid ||
        now->driver != then->driver)
        return "the machine has changed (its host name, CPU, threads, GPU or driver)";
    bool same = plan->cells->len == earlier->cells->len;
    for (guint i = 0; same && i < plan->cells->len; i++)
        same = CELL_AT(plan, i)->workload.hash == CELL_AT(earlier, i)->workload.hash &&
               (CELL_AT(earlier, i)->rounds->len == 0 ||
                CELL_AT(plan, i)->entrant_hash == CELL_AT(earlier, i)->entrant_hash);
    return same ? NULL : "a file that the config names has changed";
}

bool plan_resume(const result_set *plan, result_set *earlier, GError **error) {
    const char *change = find_change(plan, earlier);
    if (change)
        return FAIL(error, "%s", change);
    for (guint i = 0; i < plan->cells->len; i++) {
        cell_record *cell = CELL_AT(earlier, i);
        /* An entrant without times may have been installed or mended since. */
        if (cell->rounds->len == 0 && !evaluator_is_built_in(cell->axes.evaluator) &&
            cell->status != CELL_COUNTED)
            table_copy_fields(TABLE_CELLS, cell, CELL_AT(plan, i));
        if ((cell->status == CELL_SKIPPED || cell->status == CELL_FAILED) &&
            CELL_AT(plan, i)->status == CELL_PENDING) {
            cell->status = cell->rounds->len > 0 ? CELL_PARTIAL : CELL_PENDING;
            cell->reason = NULL;
        }
    }
    return true;
}
