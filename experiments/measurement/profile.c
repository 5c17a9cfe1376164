#include "measurement/profile.h"

#include "measurement/cupti/cupti_pass.h"
#include "measurement/trial.h"

void profile_cell(workbench *bench, cell_record *cell) {
    g_autoptr(GError) missing = NULL;
    bool tracing = activity_start(&missing);
    g_auto(cell_trial) trial = {0};
    if (!trial_open(&trial, bench, cell, cell->sampling.rounds))
        return;
    if (tracing)
        activity_watch_compiles();
    bench->timeline.modules = cell->traced_modules;
    bool prepared = trial_prepare(&trial);
    bench->timeline.modules = NULL;
    if (tracing)
        activity_take_compiles(cell->traced_modules);
    if (!prepared || !trial_inspect(&trial, 0))
        return;
    if (tracing) {
        activity_trace_kernels(&trial, &missing);
        count_evaluation(&trial, missing ? NULL : &missing);
    }
    cell->profile = g_intern_string(missing ? missing->message : PROFILE_OK);
    if (cell->status == CELL_PENDING)
        cell->status = CELL_COUNTED;
}

bool run_cell_once(workbench *bench, cell_record *cell) {
    g_auto(cell_trial) trial = {0};
    if (!trial_open(&trial, bench, cell, 0) || !trial_poison(&trial, 0))
        return false;
    range_enter(sample_kind_names[SAMPLE_FIRST]);
    bool done = trial_prepare(&trial) && trial_evaluate(&trial);
    range_leave();
    if (!done || !trial_check(&trial) || !trial_ready(&trial, 1))
        return false;
    range_enter(sample_kind_names[SAMPLE_STEADY]);
    done = trial_evaluate(&trial);
    range_leave();
    return done;
}
