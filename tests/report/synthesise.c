/* Writes a results file for a config without measuring anything, so that reports on GPU results
 * can be tested without a GPU. Times follow a rough cost model with noise.
 *
 *     synthesise CONFIG OUT.h5 GPU_NAME SLOWNESS spoil|keep [ENTRANT LIKE SLOWNESS ACCURACY]...
 *
 * With `spoil`, some cells are wrong, failed or skipped. They keep their samples, which a report
 * must not show. Each entrant has the cells of the built-in evaluator that it is like. */
#include "store/results.h"
#include "suite/sweep.h"
#include "support/hdf5_id.h"
#include "support/names.h"

#include <math.h>

enum { STEADY_SAMPLES = 5 };

typedef struct {
    GRand *random;
    double slowness;
} model;

static double noise(const model *machine, double spread) {
    return exp(g_rand_double_range(machine->random, -spread, spread));
}

static void describe_machine(run_record *run, const char *suite, const char *gpu) {
    run->name = suite;
    run->gpu_name = g_intern_string(gpu);
    run->cpu_name = g_intern_string("Imaginary CPU");
    run->cpu_threads = 16;
    run->cpu_memory_bytes = run->gpu_memory_bytes = INT64_C(64) << 30;
    run->gpu_multiprocessors = 100;
    run->toolkit_version = 13000;
    run->seed = 1;
    run->cpu_ceilings = (we_ceilings){1e11, NAN, 4e11, 8e11};
    run->gpu_ceilings = (we_ceilings){3e12, 5e10, 1.6e13, 3.2e13};
}

static double kernel_seconds(const cell_record *cell) {
    static const double nodes_a_second[] = {8e10, 2e12, 3.5e12};
    const cell_axes *axes = &cell->axes;
    double rate = nodes_a_second[axes->evaluator] * (axes->precision == WE_FLOAT32 ? 2 : 1);
    rate /= (axes->mapping > 0 ? 25 : 1) * (1 + 0.1 * (double)MAX(axes->optimise, 0));
    rate /= axes->rows_per_thread > 0 ? 1 + 1.5 / (double)axes->rows_per_thread : 1;
    rate /= axes->block_size > 0 ? 1 + 0.1 * fabs(log2((double)axes->block_size / 256)) : 1;
    rate /= axes->evaluator == WE_CPU && axes->threads > 0 ? 16 / (double)axes->threads : 1;
    rate /= axes->output == OUTPUT_FIT ? 4.0 * (double)cell->settings.iterations : 1;
    double launches = axes->launch > 0 ? (double)axes->expressions : 1;
    return 1e-5 * launches + (double)cell->workload.nodes * (double)axes->rows / rate;
}

static void add_sample(const model *machine, round_record *round, sample_kind kind,
                       const double *phases, double drift) {
    sample_record *sample = round_add_sample(round, kind);
    double factor = drift * noise(machine, 0.05);
    sample->wall = sample->other = 2e-6 * factor;
    for (int phase = 0; phase < WE_PHASE_COUNT; phase++)
        sample->wall += sample->busy[phase] = sample->phase[phase] = phases[phase] * factor;
}

/* Returns the wall time of compiling. */
static double add_modules(const model *machine, const cell_record *cell, round_record *round) {
    const cell_axes *axes = &cell->axes;
    int64_t size = axes->expressions_per_module > 0 ? axes->expressions_per_module : 32;
    double total = 0;
    for (int64_t first = 0; first < axes->expressions; first += size) {
        module_record *module = modules_add(round->modules);
        double scale = noise(machine, 0.3);
        module->call = 0;
        module->jit = axes->jit;
        module->expressions = size;
        module->ptx_bytes = llround((2e4 + 3e3 * (double)size) * scale);
        module->compile_seconds = (0.02 + (axes->jit ? 5e-3 : 4e-3) * (double)size) * scale;
        module->load_seconds = 1e-4;
        module->cold = 1;
        total += module->compile_seconds;
    }
    return total / (axes->jit == WE_JIT_DRIVER ? 1 : MIN(round->modules->len, 16));
}

static void add_round(const model *machine, cell_record *cell) {
    const cell_axes *axes = &cell->axes;
    round_record *round = cell_add_round(cell);
    round->number = cell->rounds->len - 1;
    double drift = machine->slowness * noise(machine, 0.04), phases[WE_PHASE_COUNT] = {0};
    phases[WE_PHASE_KERNEL] = kernel_seconds(cell);
    if (axes->evaluator != WE_CPU) {
        phases[WE_PHASE_UPLOAD] = 5e-6;
        if (axes->output == WE_OUTPUT_HOST)
            phases[WE_PHASE_DOWNLOAD] = (double)axes_result_bytes(axes) / 4e10;
    }
    double steady = phases[WE_PHASE_KERNEL] + phases[WE_PHASE_DOWNLOAD];
    for (int i = 0; i < STEADY_SAMPLES; i++)
        add_sample(machine, round, SAMPLE_STEADY, phases, drift);
    phases[WE_PHASE_PARSE] = phases[WE_PHASE_LOWER] = 1e-8 * (double)cell->workload.nodes;
    phases[WE_PHASE_UPLOAD] = 1e-4 + 4e-9 * (double)axes->rows;
    if (axes->evaluator == WE_TRANSPILER)
        phases[WE_PHASE_COMPILE] = add_modules(machine, cell, round);
    add_sample(machine, round, SAMPLE_FIRST, phases, drift);
    phases[WE_PHASE_KERNEL] += steady * (double)(axes->steps - 1);
    add_sample(machine, round, SAMPLE_JOB, phases, drift);
}

static void add_counters(const model *machine, cell_record *cell) {
    cell->theoretical_occupancy = cell->axes.evaluator == WE_INTERPRETER ? 50 : 75;
    cell->registers = 64;
    if (!cell->sampling.counters)
        return;
    for (int counter = 0; counter < COUNTER_COUNT; counter++)
        cell->counters[counter] = 60 * noise(machine, 0.3);
    cell->counters[COUNTER_OCCUPANCY] =
        cell->theoretical_occupancy * (1 - 20 / sqrt((double)cell->axes.rows + 500));
    cell->counters[COUNTER_THREADS_PER_INSTRUCTION] = cell->axes.mapping > 0 ? 6.5 : 31.9;
}

static void spoil(cell_record *cell) {
    const cell_axes *axes = &cell->axes;
    if (axes->evaluator == WE_INTERPRETER && axes->rows == 10000)
        cell->status = CELL_WRONG;
    else if (axes->evaluator == WE_TRANSPILER && axes->rows == 1000)
        cell->status = CELL_FAILED;
    else if (axes->evaluator != WE_CPU && axes->rows == 1000000 && axes->output == WE_OUTPUT_HOST)
        cell->status = CELL_SKIPPED;
    if (cell->status != CELL_OK)
        cell->reason = g_intern_string("planted: x_1 ^ 2 & 100%");
}

static cell_record *add_cell(const model *machine, result_set *results, const planned_cell *planned,
                             const workload_record *workload) {
    cell_record *cell = results_add_cell(results, &planned->axes);
    const cell_axes *axes = &cell->axes;
    cell->workload = *workload;
    g_array_append_vals(cell->sweeps, planned->sweeps->data, planned->sweeps->len);
    cell->settings = *axes;
    cell->settings.threads = axes->threads ? axes->threads : 16;
    cell->settings.rows_per_thread = axes->rows_per_thread ? axes->rows_per_thread : 8;
    cell->settings.block_size = axes->block_size ? axes->block_size : 896;
    cell->settings.iterations = axes->iterations ? axes->iterations : 100;
    if (axes->expressions_per_module == AUTOMATIC)
        cell->settings.expressions_per_module = 32;
    cell->sampling = planned->sampling;
    cell->run = 0;
    cell->status = CELL_OK;
    cell->nonfinite = 0;
    for (int64_t round = 0; round < cell->sampling.rounds; round++)
        add_round(machine, cell);
    if (cell_on_gpu(cell))
        add_counters(machine, cell);
    if (axes->output == OUTPUT_FIT) {
        cell->mean_iterations = sqrt((double)cell->settings.iterations);
        cell->loss_ratio = 0.1 / cell->mean_iterations * noise(machine, 0.1);
        /* A set whose name starts so has no best losses. */
        if (!g_str_has_prefix(axes->set, "unsolved"))
            cell->reached = (1 - 1 / cell->mean_iterations) * noise(machine, 0.1);
    }
    return cell;
}

/* `entrant` is its four arguments. */
static bool add_entrant(model machine, result_set *results, const planned_cell *planned,
                        const workload_record *workload, char **entrant, GError **error) {
    if (!g_str_equal(entrant[1], axis_text(&planned->axes, AXIS_EVALUATOR)))
        return true;
    if (!evaluator_admit(entrant[0], error))
        return false;
    machine.slowness *= g_ascii_strtod(entrant[2], NULL);
    cell_record *cell = add_cell(&machine, results, planned, workload);
    cell->device = built_in_device(cell->axes.evaluator);
    cell->axes.evaluator = find_name(known_evaluators, entrant[0]);
    cell->accuracy = g_ascii_strtod(entrant[3], NULL);
    cell->entrant_version = g_intern_string("version 1.0");
    return true;
}

static bool synthesise(char **argv, GError **error) {
    const char *text = config_load_text(argv[1], error);
    g_autoptr(suite_config) config = text ? config_parse(argv[1], text, error) : NULL;
    if (!config)
        return false;
    g_autoptr(workload_cache) cache = workload_cache_new(config);
    g_autoptr(GArray) plan = expand_sweeps(config, NULL, cache, error);
    g_autoptr(result_set) results = results_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    model machine = {random, g_ascii_strtod(argv[4], NULL)};
    describe_machine(results_add_run(results), config->name, argv[3]);
    for (guint i = 0; plan && i < plan->len; i++) {
        const planned_cell *planned = PLANNED_AT(plan, i);
        workload_record workload;
        if (!workload_describe(cache, &planned->axes, &workload, error))
            return false;
        cell_record *cell = add_cell(&machine, results, planned, &workload);
        if (g_str_equal(argv[5], "spoil"))
            spoil(cell);
        for (char **entrant = argv + 6; *entrant; entrant += 4)
            if (!add_entrant(machine, results, planned, &workload, entrant, error))
                return false;
    }
    return plan && results_write(results, argv[2], error);
}

int main(int argc, char **argv) {
    g_assert(argc >= 6 && (argc - 6) % 4 == 0);
    hdf5_start();
    g_autoptr(GError) error = NULL;
    return synthesise(argv, &error) ? EXIT_FINE : report_failure(error);
}
