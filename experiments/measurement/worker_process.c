#include "measurement/worker.h"

#include "measurement/timeline.h"
#include "store/message.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 200, EXIT_SECONDS = 60 };

struct worker_process {
    GPid process; /* 0 once it has been waited for */
    int socket;
};

static const int caught_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
static struct sigaction former_actions[G_N_ELEMENTS(caught_signals)];
static int catchers;
static volatile sig_atomic_t was_interrupted;

static void note_signal(int number) {
    if (number != SIGPIPE && number != SIGXFSZ)
        was_interrupted = true;
}

void interrupts_catch(void) {
    for (size_t i = 0; catchers == 0 && i < G_N_ELEMENTS(caught_signals); i++) {
        sigaction(caught_signals[i], NULL, &former_actions[i]);
        bool under_nohup = caught_signals[i] == SIGHUP && former_actions[i].sa_handler == SIG_IGN;
        if (!under_nohup)
            sigaction(caught_signals[i],
                      &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
    }
    catchers++;
}

void interrupts_release(void) {
    catchers--;
    for (size_t i = 0; catchers == 0 && i < G_N_ELEMENTS(caught_signals); i++)
        sigaction(caught_signals[i], &former_actions[i], NULL);
}

bool interrupted(void) {
    return was_interrupted;
}

/* Runs between fork and exec. The worker leads a group of its own, so that Ctrl-C reaches only the
 * supervisor, and whatever an entrant starts can be ended with the worker. */
static void tie_to_supervisor(void *supervisor) {
    dup2(STDERR_FILENO, STDOUT_FILENO); /* asked to do this, GLib would close standard error */
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != *(pid_t *)supervisor)
        _exit(EXIT_BAD_INPUT);
}

worker_process *worker_start(const char *program, bool jit_cache, GError **error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        set_failure(error, "cannot start a worker: %s", g_strerror(errno));
        return NULL;
    }
    const char *arguments[] = {program ? program : "/proc/self/exe", "warpeval", "worker", NULL};
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "CUDA_CACHE_DISABLE", jit_cache ? "0" : "1", true);
    pid_t supervisor = getpid();
    worker_process *worker = g_new(worker_process, 1);
    *worker = (worker_process){.socket = sockets[0]};
    bool started = g_spawn_async_with_fds(NULL, (char **)arguments, environment,
                                          G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_DO_NOT_REAP_CHILD,
                                          tie_to_supervisor, &supervisor, &worker->process,
                                          sockets[1], -1, -1, error);
    close(sockets[1]);
    if (!started)
        g_clear_pointer(&worker, worker_stop);
    return worker;
}

/* Whether the worker has spoken or hung up. */
static bool await(const worker_process *worker, double seconds) {
    struct pollfd wanted = {.fd = worker->socket, .events = POLLIN};
    for (double deadline = seconds_now() + seconds; !interrupted() && seconds_now() < deadline;)
        if (poll(&wanted, 1, POLL_MILLISECONDS) > 0)
            return true;
    return false;
}

/* Killing a process that is already exiting leaves its status as it was. */
static int reap(worker_process *worker) {
    int status = 0;
    kill(-worker->process, SIGKILL);
    waitpid(worker->process, &status, 0);
    worker->process = 0;
    return status;
}

result_set *worker_ask(worker_process *worker, const char *verb, const char *text,
                       const result_set *request, double timeout_seconds, GError **error) {
    g_auto(stored_message) reply = {0};
    bool heard =
        !message_write(worker->socket, verb, text, request) || await(worker, timeout_seconds);
    if (heard && message_read(worker->socket, &reply)) {
        if (strcmp(reply.verb, "ok") == 0)
            return g_steal_pointer(&reply.results);
        set_failure(error, "%s", reply.text);
        return NULL;
    }
    int status = reap(worker);
    if (interrupted())
        set_failure(error, "interrupted");
    else if (!heard)
        set_failure(error, "the worker took more than timeout_seconds, which is %g",
                    timeout_seconds);
    else if (WIFSIGNALED(status))
        set_failure(error, "the worker died: %s", g_strsignal(WTERMSIG(status)));
    else
        set_failure(error, "the worker exited with code %d", WEXITSTATUS(status));
    return NULL;
}

void worker_stop(worker_process *worker) {
    if (!worker)
        return;
    if (worker->process) {
        shutdown(worker->socket, SHUT_WR);
        await(worker, EXIT_SECONDS);
        reap(worker);
    }
    close(worker->socket);
    g_free(worker);
}
