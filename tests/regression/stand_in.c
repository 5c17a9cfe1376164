/* The worker of a pretend revision. It does the real worker's job, and then rewrites the commit and
 * the times as the environment says, so that tests of whole commands do not depend on the clock.
 * The linker's --wrap sends the worker's calls here. */
#include "measurement/machine.h"
#include "measurement/plan.h"
#include "measurement/timing.h"
#include "measurement/worker.h"

void real_describe_build(run_record *run) __asm__("__real_describe_build");
void pretend_build(run_record *run) __asm__("__wrap_describe_build");
void real_time_cell(workbench *bench, cell_record *cell,
                    int64_t number) __asm__("__real_time_cell");
void pretend_times(workbench *bench, cell_record *cell, int64_t number) __asm__("__wrap_time_cell");

result_set *real_plan_suite(const run_record *request, bool with_ceilings,
                            GError **error) __asm__("__real_plan_suite");
result_set *pretend_age(const run_record *request, bool with_ceilings,
                        GError **error) __asm__("__wrap_plan_suite");

static double setting(const char *name) {
    return g_ascii_strtod(g_getenv(name), NULL);
}

void pretend_build(run_record *run) {
    real_describe_build(run);
    g_autofree char *commit = g_strndup(g_getenv("COMMIT"), strcspn(g_getenv("COMMIT"), "-"));
    run->commit = g_intern_string(commit);
    run->dirty = g_str_has_suffix(g_getenv("COMMIT"), "-dirty");
}

/* An old build refuses the first line of the config that holds the word UNKNOWN names. */
result_set *pretend_age(const run_record *request, bool with_ceilings, GError **error) {
    g_auto(GStrv) lines = g_strsplit(request->config_text, "\n", 0);
    for (int i = 0; g_getenv("UNKNOWN") && lines[i]; i++)
        if (strstr(lines[i], g_getenv("UNKNOWN"))) {
            set_failure(error, "%s:%d: unknown key", request->config_path, i + 1);
            return NULL;
        }
    return real_plan_suite(request, with_ceilings, error);
}

/* A sample is 1 ms of upload and 1 ms of kernel. In Float64 the kernel is KERNEL times as slow, and
 * every other round is slower by SWING. A negative KERNEL makes that cell wrong. A LOSS other than
 * 0 is the loss ratio of its fits. */
void pretend_times(workbench *bench, cell_record *cell, int64_t number) {
    real_time_cell(bench, cell, number);
    if (!cell_has_times(cell))
        return;
    bool affected = cell->axes.precision == WE_FLOAT64;
    double kernel =
        affected ? setting("KERNEL") * (1 + setting("SWING") * (double)(number % 2)) : 1;
    if (kernel < 0) {
        cell->status = CELL_WRONG;
        cell->reason = g_intern_static_string("pretended");
    }
    if (affected && setting("LOSS") > 0)
        cell->loss_ratio = setting("LOSS");
    const round_record *round = ROUND_AT(cell, cell->rounds->len - 1);
    for (guint i = 0; i < round->yardsticks->len; i++)
        g_array_index(round->yardsticks, yardstick_record, i).seconds = 1;
    GArray *samples = round->samples;
    for (guint i = 0; i < samples->len; i++) {
        sample_record *sample = &g_array_index(samples, sample_record, i);
        *sample = (sample_record){.kind = sample->kind};
        sample->phase[WE_PHASE_UPLOAD] = 1e-3 * (1 + 1e-3 * (double)(number % 3));
        sample->phase[WE_PHASE_KERNEL] = 1e-3 * kernel;
        sample->wall = sample->phase[WE_PHASE_UPLOAD] + sample->phase[WE_PHASE_KERNEL];
    }
}

int main(void) {
    return worker_serve();
}
