#include "measurement/worker.h"

#include "measurement/machine.h"
#include "measurement/plan.h"
#include "measurement/profile.h"
#include "measurement/timing.h"
#include "store/message.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

static bool open_bench(workbench **bench, const run_record *run, GError **error) {
    if (run->build_hash != build_hash())
        return FAIL(error, "the build has changed since the run began");
    *bench = workbench_new(run, error);
    return *bench;
}

/* The reply's results replace the request's. */
static bool answer(workbench **bench, stored_message *request, GError **error) {
    result_set *results = request->results;
    const run_record *run = results->runs->len ? RUN_AT(results, 0) : NULL;
    cell_record *cell = *bench && results->cells->len ? CELL_AT(results, 0) : NULL;
    if (run && strcmp(request->verb, "plan") == 0) {
        request->results = plan_suite(run, *request->text, error);
        results_free(results);
        return request->results;
    }
    if (run && !*bench && strcmp(request->verb, "open") == 0)
        return open_bench(bench, run, error);
    if (cell && strcmp(request->verb, "time") == 0)
        time_cell(*bench, cell, g_ascii_strtoll(request->text, NULL, 10));
    else if (cell && strcmp(request->verb, "profile") == 0)
        profile_cell(*bench, cell);
    else
        return FAIL(error, "this worker cannot '%s'", request->verb);
    return true;
}

int worker_serve(void) {
    prctl(PR_SET_NAME, "warpeval");
    /* A plug-in that reads its standard input must not take the supervisor's messages. */
    int channel = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (channel < 0 || !freopen("/dev/null", "r", stdin))
        return EXIT_BAD_INPUT;
    g_autoptr(workbench) bench = NULL;
    g_auto(stored_message) request = {0};
    while (message_read(channel, &request)) {
        g_autoptr(GError) error = NULL;
        bool sent = answer(&bench, &request, &error)
                        ? message_write(channel, "ok", "", request.results)
                        : message_write(channel, "error", error->message, NULL);
        if (!sent)
            return EXIT_BAD_INPUT;
    }
    return EXIT_FINE;
}
