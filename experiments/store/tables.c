#include "store/tables.h"

#include "support/names.h"

const char *const cell_status_names[] = {[CELL_PENDING] = "pending", [CELL_PARTIAL] = "partial",
                                         [CELL_OK] = "ok",           [CELL_COUNTED] = "counted",
                                         [CELL_SKIPPED] = "skipped", [CELL_WRONG] = "wrong",
                                         [CELL_FAILED] = "failed",   NULL};
const char *const sample_kind_names[] = {
    [SAMPLE_FIRST] = "first", [SAMPLE_JOB] = "job", [SAMPLE_STEADY] = "steady", NULL};
static const char *const stop_names[] = {
    [STOP_TIGHT] = "tight", [STOP_TIME] = "time", [STOP_SAMPLES] = "samples", NULL};

/* Each takes its struct from the macro RECORD. */
#define INTEGER(member, unit) INTEGER_FIELD(RECORD, member, unit)
#define REAL(member, unit) REAL_FIELD(RECORD, member, unit)
#define TEXT(member) TEXT_FIELD(RECORD, member)
#define CHOICE(member, names) CHOICE_FIELD(RECORD, member, names)

#define RECORD run_record
static const field_info run_fields[] = {
    TEXT(name),
    TEXT(config_path),
    TEXT(config_text),
    TEXT(only),
    TEXT(shard),
    TEXT(mode),
    TEXT(started),
    INTEGER(seed, NULL),
    REAL(perturbation, NULL),
    TEXT(version),
    TEXT(commit),
    INTEGER(dirty, NULL),
    TEXT(compiler),
    TEXT(build_flags),
    TEXT(build_hash),
    INTEGER(toolkit_version, NULL),
    TEXT(host),
    TEXT(system),
    TEXT(cpu_name),
    INTEGER(cpu_threads, NULL),
    CHOICE(cpu_simd, simd_names),
    INTEGER(cpu_memory_bytes, "B"),
    TEXT(gpu_name),
    TEXT(gpu_uuid),
    TEXT(gpu_capability),
    TEXT(driver),
    INTEGER(driver_version, NULL),
    INTEGER(gpu_multiprocessors, NULL),
    INTEGER(gpu_clock_khz, "kHz"),
    INTEGER(gpu_memory_clock_khz, "kHz"),
    INTEGER(gpu_memory_bus_bits, "bit"),
    INTEGER(gpu_l2_bytes, "B"),
    INTEGER(gpu_memory_bytes, "B"),
};
#undef RECORD

#define RECORD we_ceilings
static const field_info ceiling_fields[] = {
    REAL(write_bytes_per_second, "B/s"),
    REAL(link_bytes_per_second, "B/s"),
    REAL(fp64_per_second, "1/s"),
    REAL(fp32_per_second, "1/s"),
};
#undef RECORD

#define RECORD cell_record
static const field_info outcome_fields[] = {
    CHOICE(status, cell_status_names),
    TEXT(reason),
    INTEGER(position, NULL),
    INTEGER(run, NULL),
    INTEGER(host_bytes, "B"),
    INTEGER(device_bytes, "B"),
    INTEGER(checked, NULL),
    REAL(nonfinite, NULL),
    REAL(value, NULL),
    REAL(expected, NULL),
    REAL(theoretical_occupancy, "%"),
    INTEGER(registers, NULL),
    INTEGER(local_bytes, "B"),
    TEXT(profile),
    CHOICE(device, device_names),
    REAL(accuracy, NULL),
    TEXT(entrant_version),
    TEXT(entrant_hash),
    REAL(reached, NULL),
    REAL(loss_ratio, NULL),
    REAL(mean_iterations, NULL),
};
#undef RECORD

#define COUNTER(id, name, unit) [id] = {name, FIELD_REAL, (id) * sizeof(double), unit, NULL}
static const field_info counter_fields[COUNTER_COUNT] = {
    COUNTER(COUNTER_OCCUPANCY, "achieved_occupancy", "%"),
    COUNTER(COUNTER_THREADS_PER_INSTRUCTION, "threads_per_instruction", NULL),
    COUNTER(COUNTER_BRANCH_UNIFORMITY, "branch_uniformity", "%"),
    COUNTER(COUNTER_DIVERGENT_BRANCHES, "divergent_branches", NULL),
    COUNTER(COUNTER_FP64_UTILISATION, "fp64_utilisation", "%"),
    COUNTER(COUNTER_ISSUE_UTILISATION, "issue_utilisation", "%"),
    COUNTER(COUNTER_DRAM_READ_BYTES, "dram_read_bytes", "B"),
    COUNTER(COUNTER_DRAM_WRITE_BYTES, "dram_write_bytes", "B"),
    COUNTER(COUNTER_L1_HIT_RATE, "l1_hit_rate", "%"),
    COUNTER(COUNTER_L2_HIT_RATE, "l2_hit_rate", "%"),
    COUNTER(COUNTER_INSTRUCTIONS, "instructions", NULL),
};

#define RECORD workload_record
static const field_info workload_fields[] = {
    TEXT(hash),
    INTEGER(nodes, NULL),
    REAL(work, NULL),
    INTEGER(parameters, NULL),
    INTEGER(variables, NULL),
    INTEGER(source_expressions, NULL),
    INTEGER(source_rows, NULL),
    INTEGER(expression_seed, NULL),
    INTEGER(data_seed, NULL),
};
#undef RECORD

#define RECORD sweep_record
static const field_info sweep_fields[] = {TEXT(name), INTEGER(step, NULL)};
#undef RECORD

#define RECORD launch_record
static const field_info launch_fields[] = {
    TEXT(kernel),
    INTEGER(evaluates, NULL),
    INTEGER(count, NULL),
    INTEGER(blocks, NULL),
    INTEGER(block_size, NULL),
    INTEGER(registers, NULL),
    INTEGER(local_bytes, "B"),
    INTEGER(shared_bytes, "B"),
    REAL(occupancy, "%"),
};
#undef RECORD

#define RECORD metric_record
static const field_info metric_fields[] = {TEXT(name), REAL(value, NULL)};
#undef RECORD

#define RECORD kernel_record
static const field_info kernel_fields[] = {
    TEXT(kernel), REAL(queued, "s"), REAL(submitted, "s"), REAL(start, "s"), REAL(end, "s"),
};
#undef RECORD

#define RECORD module_record
static const field_info module_fields[] = {
    INTEGER(call, NULL),        CHOICE(jit, jit_names),     INTEGER(first_expression, NULL),
    INTEGER(expressions, NULL), INTEGER(nodes, NULL),       INTEGER(ptx_bytes, "B"),
    INTEGER(cubin_bytes, "B"),  REAL(compile_seconds, "s"), REAL(load_seconds, "s"),
    INTEGER(registers, NULL),   INTEGER(local_bytes, "B"),  INTEGER(cold, NULL),
    REAL(cupti_seconds, "s"),
};
#undef RECORD

#define RECORD yardstick_record
static const field_info yardstick_fields[] = {TEXT(part), REAL(seconds, "s")};
#undef RECORD

#define RECORD round_record
static const field_info round_fields[] = {
    INTEGER(number, NULL),
    INTEGER(process, NULL),
    REAL(started, "s"),
    INTEGER(warmups, NULL),
    CHOICE(first_stop, stop_names),
    CHOICE(steady_stop, stop_names),
    REAL(sm_clock_mhz, "MHz"),
    REAL(memory_clock_mhz, "MHz"),
    REAL(temperature, "degC"),
    REAL(power_watts, "W"),
    TEXT(throttle),
};
#undef RECORD

#define RECORD sample_record
static const field_info sample_fields[] = {
    CHOICE(kind, sample_kind_names),
    REAL(wall, "s"),
    REAL(other, "s"),
};
#undef RECORD

#define TABLE(name, row, record, parent, owner)                                                    \
    { #name, row, sizeof(record), parent, offsetof(owner, name), NULL }

static table_info tables[TABLE_COUNT] = {
    [TABLE_RUNS] = TABLE(runs, NULL, run_record, TABLE_ROOT, result_set),
    [TABLE_ELSEWHERE] = TABLE(elsewhere, NULL, cell_axes, TABLE_ROOT, result_set),
    [TABLE_CELLS] = TABLE(cells, "cell", cell_record, TABLE_ROOT, result_set),
    [TABLE_SWEEPS] = TABLE(sweeps, NULL, sweep_record, TABLE_CELLS, cell_record),
    [TABLE_LAUNCHES] = TABLE(launches, NULL, launch_record, TABLE_CELLS, cell_record),
    [TABLE_METRICS] = TABLE(metrics, NULL, metric_record, TABLE_CELLS, cell_record),
    [TABLE_KERNELS] = TABLE(kernels, NULL, kernel_record, TABLE_CELLS, cell_record),
    [TABLE_TRACED_MODULES] = TABLE(traced_modules, NULL, module_record, TABLE_CELLS, cell_record),
    [TABLE_ROUNDS] = TABLE(rounds, "round", round_record, TABLE_CELLS, cell_record),
    [TABLE_SAMPLES] = TABLE(samples, NULL, sample_record, TABLE_ROUNDS, round_record),
    [TABLE_MODULES] = TABLE(modules, NULL, module_record, TABLE_ROUNDS, round_record),
    [TABLE_YARDSTICKS] = TABLE(yardsticks, NULL, yardstick_record, TABLE_ROUNDS, round_record),
};

/* Adds the fields of a struct that lies at `offset` in the table's own. */
static void add_fields(table_id table, const char *prefix, size_t offset, const field_info *fields,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        field_info field = fields[i];
        g_autofree char *name = g_strconcat(prefix, field.name, NULL);
        field.name = g_intern_string(name);
        field.offset += offset;
        g_array_append_val(tables[table].fields, field);
    }
}

#define ADD_FIELDS(table, prefix, offset, fields)                                                  \
    add_fields(table, prefix, offset, fields, G_N_ELEMENTS(fields))

static void add_phases(const char *prefix, size_t offset) {
    for (int phase = 0; phase < WE_PHASE_COUNT; phase++) {
        field_info field = {phase_names[phase], FIELD_REAL, phase * sizeof(double), "s", NULL};
        add_fields(TABLE_SAMPLES, prefix, offset, &field, 1);
    }
}

static void *describe_tables(void *unused) {
    for (table_id table = 0; table < TABLE_COUNT; table++)
        tables[table].fields = g_array_new(false, false, sizeof(field_info));
    ADD_FIELDS(TABLE_RUNS, "", 0, run_fields);
    ADD_FIELDS(TABLE_RUNS, "cpu_", offsetof(run_record, cpu_ceilings), ceiling_fields);
    ADD_FIELDS(TABLE_RUNS, "gpu_", offsetof(run_record, gpu_ceilings), ceiling_fields);
    ADD_FIELDS(TABLE_ELSEWHERE, "", 0, axis_fields);
    ADD_FIELDS(TABLE_CELLS, "", offsetof(cell_record, axes), axis_fields);
    ADD_FIELDS(TABLE_CELLS, "", 0, outcome_fields);
    ADD_FIELDS(TABLE_CELLS, "", offsetof(cell_record, counters), counter_fields);
    ADD_FIELDS(TABLE_CELLS, "", offsetof(cell_record, workload), workload_fields);
    add_fields(TABLE_CELLS, "used_", offsetof(cell_record, settings),
               axis_fields + AXIS_FIRST_TUNING, AXIS_COUNT - AXIS_FIRST_TUNING);
    ADD_FIELDS(TABLE_CELLS, "sampling_", offsetof(cell_record, sampling), sampling_fields);
    ADD_FIELDS(TABLE_SWEEPS, "", 0, sweep_fields);
    ADD_FIELDS(TABLE_LAUNCHES, "", 0, launch_fields);
    ADD_FIELDS(TABLE_METRICS, "", 0, metric_fields);
    ADD_FIELDS(TABLE_KERNELS, "", 0, kernel_fields);
    ADD_FIELDS(TABLE_TRACED_MODULES, "", 0, module_fields);
    ADD_FIELDS(TABLE_ROUNDS, "", 0, round_fields);
    ADD_FIELDS(TABLE_SAMPLES, "", 0, sample_fields);
    add_phases("", offsetof(sample_record, phase));
    add_phases("busy_", offsetof(sample_record, busy));
    ADD_FIELDS(TABLE_MODULES, "", 0, module_fields);
    ADD_FIELDS(TABLE_YARDSTICKS, "", 0, yardstick_fields);
    return unused;
}

const table_info *table_at(table_id table) {
    static GOnce once = G_ONCE_INIT;
    (void)g_once(&once, describe_tables, NULL);
    return &tables[table];
}
