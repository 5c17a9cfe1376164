/* The supervisor waits while a worker measures, and writes while the worker waits, so neither
 * disturbs the other. A worker that fails a cell is replaced, since a CUDA error can be sticky. */
#include "measurement/runner.h"

#include "measurement/plan.h"
#include "measurement/progress.h"
#include "measurement/worker.h"
#include "store/journal.h"
#include "store/tables.h"
#include "suite/random.h"

#include <math.h>
#include <stdio.h>

struct suite_runner {
    char *program;
    bool quiet;
    result_set *results;
    results_journal *journal; /* or NULL */
    worker_process *worker;   /* or NULL */
    progress_line progress;
};

typedef enum { PASS_TIME, PASS_PROFILE } pass_kind;

static result_set *ask_for_plan(const run_options *options, const result_set *request,
                                bool with_ceilings, GError **error) {
    g_autoptr(worker_process) worker = worker_start(options->program, false, error);
    return worker ? worker_ask(worker, "plan", with_ceilings ? "ceilings" : "", request, INFINITY,
                               error)
                  : NULL;
}

static bool resume(suite_runner *runner, const result_set *plan, const char *path, GError **error) {
    runner->results = journal_read(runner->journal, error);
    if (!runner->results)
        return false;
    if (plan_resume(plan, runner->results, error))
        return journal_continue(runner->journal, runner->results, error);
    g_prefix_error(error, "cannot resume %s: ", path);
    return false;
}

static bool start(suite_runner *runner, const run_options *options, GError **error) {
    g_autoptr(result_set) request = plan_request(options, error);
    if (!request || (options->out && !(runner->journal = journal_lock(options->out, error))))
        return false;
    if (runner->journal &&
        !journal_may_write(runner->journal, options->resume || options->overwrite, options->advice,
                           error))
        return false;
    if (options->config_text)
        RUN_AT(request, 0)->config_text = options->config_text;
    bool resumes = options->resume && runner->journal && journal_finds_results(runner->journal);
    bool with_ceilings = !resumes && !options->no_ceilings && options->mode != MODE_COUNTERS_ONLY;
    g_autoptr(result_set) plan = ask_for_plan(options, request, with_ceilings, error);
    if (!plan)
        return false;
    if (resumes)
        return resume(runner, plan, options->out, error);
    runner->results = g_steal_pointer(&plan);
    return !runner->journal || journal_start(runner->journal, runner->results, error);
}

suite_runner *runner_open(const run_options *options, GError **error) {
    interrupts_catch();
    g_autoptr(suite_runner) runner = g_new(suite_runner, 1);
    *runner = (suite_runner){.program = g_strdup(options->program), .quiet = options->quiet};
    return start(runner, options, error) ? g_steal_pointer(&runner) : NULL;
}

static bool start_worker(suite_runner *runner, bool jit_cache, GError **error) {
    g_autoptr(result_set) request = results_new();
    table_copy_list(TABLE_RUNS, request->runs, runner->results->runs);
    runner->worker = worker_start(runner->program, jit_cache, error);
    g_autoptr(result_set) reply =
        runner->worker ? worker_ask(runner->worker, "open", "", request, INFINITY, error) : NULL;
    return reply;
}

/* The cell's next state. A worker's death is such a state too: NULL means that the run must end. */
static result_set *ask_about_cell(suite_runner *runner, const cell_record *cell, pass_kind pass,
                                  GError **error) {
    if (!runner->worker && !start_worker(runner, cell->axes.jit_cache > 0, error))
        return NULL;
    g_autoptr(result_set) request = results_new();
    table_copy_fields(TABLE_CELLS, results_add_cell(request, &cell->axes), cell);
    g_autofree char *round = g_strdup_printf("%u", cell->rounds->len);
    g_autoptr(GError) failure = NULL;
    result_set *reply = worker_ask(runner->worker, pass == PASS_TIME ? "time" : "profile", round,
                                   request, cell->sampling.timeout_seconds, &failure);
    if (!reply && interrupted()) {
        set_failure(error, "interrupted");
        return NULL;
    }
    if (!reply) {
        reply = g_steal_pointer(&request);
        CELL_AT(reply, 0)->status = CELL_FAILED;
        CELL_AT(reply, 0)->reason = g_intern_string(failure->message);
    }
    if (CELL_AT(reply, 0)->status == CELL_FAILED)
        g_clear_pointer(&runner->worker, worker_stop);
    return reply;
}

/* Times stand even if the CUPTI pass cannot be made. */
static void keep_times(cell_record *update, const cell_record *cell) {
    if (!cell_has_times(cell) || (update->status != CELL_FAILED && update->status != CELL_SKIPPED))
        return;
    update->profile = update->reason;
    update->reason = NULL;
    update->status = cell->status;
}

static bool measure_cell(suite_runner *runner, guint index, pass_kind pass, GError **error) {
    cell_record *cell = CELL_AT(runner->results, index);
    bool worker_was_used = runner->worker;
    g_autoptr(result_set) reply = ask_about_cell(runner, cell, pass, error);
    /* An earlier cell may have broken the worker, so the verdict needs a fresh one. */
    if (reply && CELL_AT(reply, 0)->status == CELL_FAILED && worker_was_used) {
        results_free(reply);
        reply = ask_about_cell(runner, cell, pass, error);
    }
    if (!reply)
        return false;
    cell_record *update = CELL_AT(reply, 0);
    if (pass == PASS_PROFILE)
        keep_times(update, cell);
    cell_update(cell, update);
    if (cell->status == CELL_WRONG || cell->status == CELL_FAILED) {
        progress_erase(&runner->progress);
        fprintf(stderr, "%s: %s: %s\n", cell_status_names[cell->status], axes_key(&cell->axes),
                cell->reason);
    }
    return !runner->journal || journal_append(runner->journal, index, reply, error);
}

/* Each group of cells gets a worker of its own. Groups start in the shuffled order too. */
static bool run_pass(suite_runner *runner, GArray *order, pass_kind pass, guint round,
                     GError **error) {
    g_autoptr(gsl_rng) random =
        random_stream(RUN_AT(runner->results, 0)->seed, STREAM_ORDER, round);
    if (order->len > 1)
        gsl_ran_shuffle(random, order->data, order->len, sizeof(guint));
    g_autofree char *stage =
        pass == PASS_TIME ? g_strdup_printf("round %u", round + 1) : g_strdup("counters");
    bool going = true;
    bool started[MAX_EVALUATORS] = {false};
    for (guint first = 0; going && first < order->len; first++) {
        int64_t group =
            cell_worker_group(CELL_AT(runner->results, g_array_index(order, guint, first)));
        if (started[group])
            continue;
        started[group] = true;
        for (guint i = first; going && i < order->len; i++) {
            guint index = g_array_index(order, guint, i);
            if (cell_worker_group(CELL_AT(runner->results, index)) != group)
                continue;
            going = measure_cell(runner, index, pass, error);
            if (going)
                progress_advance(&runner->progress, stage);
        }
        g_clear_pointer(&runner->worker, worker_stop);
    }
    progress_erase(&runner->progress);
    return going;
}

static bool can_be_measured(const cell_record *cell) {
    return cell->status == CELL_PENDING || cell_has_times(cell);
}

bool runner_round(suite_runner *runner, const bool *wanted, GError **error) {
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(guint));
    guint round = 0;
    for (guint i = 0; i < runner->results->cells->len; i++) {
        const cell_record *cell = CELL_AT(runner->results, i);
        if ((wanted && !wanted[i]) || !can_be_measured(cell))
            continue;
        g_array_append_val(order, i);
        round = MAX(round, cell->rounds->len);
    }
    return run_pass(runner, order, PASS_TIME, round, error);
}

static int64_t rounds_left(const cell_record *cell) {
    return can_be_measured(cell) ? MAX(0, cell->sampling.rounds - cell->rounds->len) : 0;
}

static bool awaits_profile(const cell_record *cell) {
    return can_be_measured(cell) && cell->sampling.counters > 0 && !cell->profile;
}

bool runner_complete(suite_runner *runner, GError **error) {
    const result_set *results = runner->results;
    int64_t total = 0, most_rounds = 0;
    for (guint i = 0; i < results->cells->len; i++) {
        total += rounds_left(CELL_AT(results, i)) + awaits_profile(CELL_AT(results, i));
        most_rounds = MAX(most_rounds, CELL_AT(results, i)->sampling.rounds);
    }
    progress_start(&runner->progress, runner->quiet ? 0 : total);
    for (guint round = 0; round <= most_rounds; round++) {
        pass_kind pass = round < most_rounds ? PASS_TIME : PASS_PROFILE;
        g_autoptr(GArray) order = g_array_new(false, false, sizeof(guint));
        for (guint i = 0; i < results->cells->len; i++) {
            const cell_record *cell = CELL_AT(results, i);
            if (pass == PASS_PROFILE ? awaits_profile(cell)
                                     : rounds_left(cell) > 0 && cell->rounds->len == round)
                g_array_append_val(order, i);
        }
        if (!run_pass(runner, order, pass, round, error))
            return false;
    }
    return true;
}

const result_set *runner_results(const suite_runner *runner) {
    return runner->results;
}

bool runner_save(suite_runner *runner, GError **error) {
    g_autoptr(results_journal) journal = g_steal_pointer(&runner->journal);
    return !journal || journal_finish_run(journal, runner->results, error);
}

bool runner_is_replacing(const suite_runner *runner) {
    return runner->journal && journal_is_replacing(runner->journal);
}

void runner_free(suite_runner *runner) {
    if (!runner)
        return;
    worker_stop(runner->worker);
    journal_free(runner->journal);
    results_free(runner->results);
    g_free(runner->program);
    g_free(runner);
    interrupts_release();
}
