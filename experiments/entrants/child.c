#include "entrants/child.h"

#include "support/affinity.h"
#include "support/installation.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 200, EXIT_MILLISECONDS = 5000, MAX_LINE_BYTES = 1 << 20 };

struct entrant_child {
    GPid process; /* 0 once it has been waited for */
    int ending;   /* then, its wait status */
    int channel, memory;
    GString *unread;
    char *shared;
    int64_t shared_bytes;
};

/* Runs between fork and exec. */
static void tie_to_parent(void *parent) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != *(pid_t *)parent)
        _exit(EXIT_BAD_INPUT);
}

/* Lets a Python program import warpeval_entrant. */
static GStrv child_environment(void) {
    g_autofree char *own = installed_file("experiments/entrants/python", NULL);
    const char *given = g_getenv("PYTHONPATH");
    g_autofree char *path = g_strjoin(":", own, given && *given ? given : NULL, NULL);
    return own ? g_environ_setenv(g_get_environ(), "PYTHONPATH", path, true) : g_get_environ();
}

/* Starts it from a thread that may use every processor, and then binds the thread as it was. */
static bool spawn(entrant_child *child, const char *const *command, const char *folder,
                  int its_channel, GError **error) {
    g_auto(GStrv) environment = child_environment();
    pid_t parent = getpid();
    cpu_set_t processors;
    bool is_known = sched_getaffinity(0, sizeof processors, &processors) == 0;
    unbind_thread();
    bool started = g_spawn_async_with_pipes_and_fds(
        folder, command, (const char *const *)environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, tie_to_parent, &parent, -1, -1, -1,
        (int[]){its_channel, child->memory}, (int[]){CHILD_CHANNEL, CHILD_MEMORY}, 2,
        &child->process, NULL, NULL, NULL, error);
    if (is_known)
        sched_setaffinity(0, sizeof processors, &processors);
    return started;
}

entrant_child *child_start(const char *const *command, const char *folder, GError **error) {
    int sockets[2] = {-1, -1};
    bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0;
    entrant_child *child = g_new(entrant_child, 1);
    *child = (entrant_child){.channel = sockets[0],
                             .memory = connected ? memfd_create("entrant", MFD_CLOEXEC) : -1,
                             .unread = g_string_new(NULL)};
    bool started = (child->memory >= 0 || FAIL(error, "%s", g_strerror(errno))) &&
                   spawn(child, command, folder, sockets[1], error);
    if (connected)
        close(sockets[1]);
    if (!started)
        g_clear_pointer(&child, child_stop);
    return child;
}

static bool has_ended(entrant_child *child) {
    if (child->process && waitpid(child->process, &child->ending, WNOHANG) != 0)
        child->process = 0;
    return !child->process;
}

static void end_within(entrant_child *child, int milliseconds) {
    for (int waited = 0; !has_ended(child) && waited < milliseconds; waited++)
        g_usleep(1000);
    if (has_ended(child))
        return;
    kill(child->process, SIGKILL);
    waitpid(child->process, &child->ending, 0);
    child->process = 0;
}

static void unmap_shared(entrant_child *child) {
    if (child->shared)
        munmap(child->shared, child->shared_bytes);
    child->shared = NULL;
}

void child_stop(entrant_child *child) {
    if (child->channel >= 0)
        close(child->channel);
    end_within(child, EXIT_MILLISECONDS);
    unmap_shared(child);
    if (child->memory >= 0)
        close(child->memory);
    g_string_free(child->unread, true);
    g_free(child);
}

char *child_share(entrant_child *child, int64_t bytes, GError **error) {
    unmap_shared(child);
    char *shared =
        ftruncate(child->memory, 0) == 0 && ftruncate(child->memory, bytes) == 0
            ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, child->memory, 0)
            : MAP_FAILED;
    if (shared == MAP_FAILED) {
        g_set_error(error, g_quark_from_static_string("entrant"), ENTRANT_SKIPS,
                    "no memory to share with the entrant: %s", g_strerror(errno));
        return NULL;
    }
    child->shared_bytes = bytes;
    return child->shared = shared;
}

void child_send(entrant_child *child, const char *line) {
    g_autofree char *text = g_strconcat(line, "\n", NULL);
    for (const char *rest = text; *rest;) {
        ssize_t sent = send(child->channel, rest, strlen(rest), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return;
        rest += MAX(sent, 0);
    }
}

static bool explain_end(entrant_child *child, GError **error) {
    end_within(child, EXIT_MILLISECONDS);
    return WIFSIGNALED(child->ending)
               ? FAIL(error, "the entrant died: %s", g_strsignal(WTERMSIG(child->ending)))
               : FAIL(error, "the entrant exited with code %d", WEXITSTATUS(child->ending));
}

/* The child's own children may keep the channel open, so its end is looked for apart from that. */
static bool read_line(entrant_child *child, double timeout_seconds, GError **error) {
    gint64 start = g_get_monotonic_time();
    while (!memchr(child->unread->str, '\n', child->unread->len)) {
        char bytes[4096];
        bool ready = poll(&(struct pollfd){child->channel, POLLIN, 0}, 1, POLL_MILLISECONDS) > 0;
        ssize_t count = ready ? read(child->channel, bytes, sizeof bytes) : 0;
        if (ready ? count <= 0 : has_ended(child))
            return explain_end(child, error);
        g_string_append_len(child->unread, bytes, count);
        if (child->unread->len > MAX_LINE_BYTES)
            return FAIL(error, "the entrant sent a line of over %d bytes", MAX_LINE_BYTES);
        if (!ready && (double)(g_get_monotonic_time() - start) > timeout_seconds * G_USEC_PER_SEC) {
            end_within(child, 0);
            return FAIL(error, "the entrant took more than timeout_seconds, which is %g",
                        timeout_seconds);
        }
    }
    return true;
}

GStrv child_receive(entrant_child *child, double timeout_seconds, GError **error) {
    if (!read_line(child, timeout_seconds, error))
        return NULL;
    GString *unread = child->unread;
    gssize length = (char *)memchr(unread->str, '\n', unread->len) - unread->str;
    g_autofree char *text = g_utf8_make_valid(unread->str, length);
    g_string_erase(unread, 0, length + 1);
    g_auto(GStrv) line = g_strsplit(*text ? text : " ", "\t", 0);
    bool skips = strcmp(line[0], "skip") == 0;
    if (!skips && strcmp(line[0], "error") != 0)
        return g_steal_pointer(&line);
    const char *reason = line_field(line, "reason");
    g_set_error_literal(error, g_quark_from_static_string("entrant"), skips ? ENTRANT_SKIPS : 0,
                        reason && *reason ? reason : "the entrant gave no reason");
    return NULL;
}

void line_add(GString *line, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(line, "\t%s=%s", key, g_strdelimit(value, "\t\n\r", ' '));
}

const char *line_field(char *const *line, const char *key) {
    size_t length = strlen(key);
    for (char *const *field = line + 1; *field; field++)
        if (strncmp(*field, key, length) == 0 && (*field)[length] == '=')
            return *field + length + 1;
    return NULL;
}
