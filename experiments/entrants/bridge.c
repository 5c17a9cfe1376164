/* Another program as an entrant. Each function of the interface is a line to the child and its
 * answer. The arrays lie in a file that both map, and the child times its own work, so neither
 * the lines nor the copies are measured. */
#include "entrants/entrant.h"

#include "entrants/greeting.h"
#include "support/names.h"
#include "support/numbers.h"

#include <math.h>

enum { PAGE_BYTES = 4096, READ_BYTES = 1 << 24, HONESTY_TRIES = 20 };

/* More than two processes need to exchange two lines, at the best of several tries. */
#define EXCHANGE_SECONDS 2e-3

typedef struct {
    entrant_child *child;
    char *parameters, *read_buffer; /* in the shared file */
    bool is_open, times_are_credible;
    double exchange_seconds; /* of the latest request, from asking to the answer */
} bridged_job;

static bool give_up(we_entrant_job *job, const GError *error) {
    return (error->code == ENTRANT_SKIPS ? we_entrant_skip : we_entrant_fail)(job, error->message);
}

static double real_field(char *const *line, const char *key, double otherwise) {
    const char *text = line_field(line, key);
    double value;
    return text && parse_double(text, &value) && isfinite(value) ? value : otherwise;
}

static void report_module(const we_entrant_job *job, char *const *line) {
    we_event event = {
        .kind = WE_EVENT_MODULE,
        .module = {.jit = (we_jit)ABSENT,
                   .first_expression = (int64_t)real_field(line, "first_expression", ABSENT),
                   .expressions = (int64_t)real_field(line, "expressions", ABSENT),
                   .nodes = (int64_t)real_field(line, "nodes", ABSENT),
                   .ptx_bytes = (int64_t)real_field(line, "ptx_bytes", ABSENT),
                   .cubin_bytes = (int64_t)real_field(line, "cubin_bytes", ABSENT),
                   .compile_seconds = real_field(line, "compile_seconds", NAN),
                   .load_seconds = real_field(line, "load_seconds", NAN),
                   .registers = (int)real_field(line, "registers", ABSENT),
                   .local_bytes = (int)real_field(line, "local_bytes", ABSENT),
                   .cold = real_field(line, "cold", 0) > 0}};
    we_entrant_report(job, &event);
}

/* The answer gives each phase's length, so their spans are laid end to end. */
static void report_phases(const we_entrant_job *job, char *const *line, double start) {
    for (we_phase phase = 0; phase < WE_PHASE_COUNT; phase++) {
        double end = start + real_field(line, phase_names[phase], 0);
        if (end <= start)
            continue;
        we_entrant_report(job, &(we_event){WE_EVENT_SPAN, phase, start, .end = end});
        start = end;
    }
}

/* Sends a request and takes the lines up to its `ok`. The call being timed began at `start`. */
static bool ask(we_entrant_job *job, const char *request, double start) {
    bridged_job *state = job->state;
    double asked = we_entrant_now();
    child_send(state->child, request);
    for (;;) {
        g_autoptr(GError) error = NULL;
        g_auto(GStrv) line = child_receive(state->child, INFINITY, &error);
        state->exchange_seconds = we_entrant_now() - asked;
        if (line && strcmp(line[0], "module") == 0) {
            report_module(job, line);
            continue;
        }
        if (line && strcmp(line[0], "ok") != 0)
            set_failure(&error, "the entrant answered '%.40s', not `ok`, `skip` or `error`",
                        line[0]);
        if (error)
            return give_up(job, error);
        job->seconds = real_field(line, "seconds", NAN);
        report_phases(job, line, start);
        return true;
    }
}

static bool ask_timed(we_entrant_job *job, const char *request, double start) {
    const bridged_job *state = job->state;
    if (!ask(job, request, start))
        return false;
    if (job->seconds >= 0 && job->seconds <= state->exchange_seconds + EXCHANGE_SECONDS)
        return true;
    g_autofree char *reason = g_strdup_printf(
        "the entrant's answer to `%s` gives %g as its `seconds`, and came after %.3g s", request,
        job->seconds, state->exchange_seconds);
    return we_entrant_fail(job, reason);
}

static int64_t parameter_bytes(const we_entrant_job *job) {
    return job->parameter_starts[job->expressions] * (int64_t)sizeof(double);
}

static char *join_texts(const we_entrant_job *job) {
    GString *lines = g_string_new(NULL);
    for (int64_t i = 0; i < job->expressions; i++)
        g_string_append_c(g_string_append(lines, job->texts[i]), '\n');
    return g_string_free(lines, false);
}

/* Fills the shared file, and adds each array's offset to the request. */
static bool share_arrays(we_entrant_job *job, GString *request, GError **error) {
    bridged_job *state = job->state;
    g_autofree char *texts = join_texts(job);
    int64_t count = job->expressions, row_bytes = job->rows * precision_bytes(job->precision);
    int64_t starts_bytes = (count + 1) * (int64_t)sizeof(int64_t);
    bool has_losses = job->output >= WE_ENTRANT_LOSS;
    struct {
        const char *name;
        int64_t bytes;
        const void *input;
        void *pointer; /* is told where the array lies */
        int64_t offset;
    } arrays[] = {
        {"texts", (int64_t)strlen(texts), .input = texts},
        {"nodes", job->node_starts[count] * (int64_t)sizeof(we_node), .input = job->nodes},
        {"node_starts", starts_bytes, .input = job->node_starts},
        {"parameter_starts", starts_bytes, .input = job->parameter_starts},
        {"x", row_bytes * job->variables, .input = job->x},
        {"target", job->rows * (int64_t)sizeof(double), .input = job->target},
        {"parameters", parameter_bytes(job), job->parameters, .pointer = &state->parameters},
        {"matrix", job->output == WE_ENTRANT_HOST ? count * row_bytes : ABSENT,
         .pointer = &job->matrix},
        {"read_buffer", job->output == WE_ENTRANT_DEVICE ? READ_BYTES : ABSENT,
         .pointer = &state->read_buffer},
        {"losses", has_losses ? count * (int64_t)sizeof(double) : ABSENT, .pointer = &job->losses},
        {"vectors", job->output >= WE_ENTRANT_GRADIENT ? parameter_bytes(job) : ABSENT,
         .pointer = &job->vectors},
        {"taken", job->output == WE_ENTRANT_FIT ? count * (int64_t)sizeof(int32_t) : ABSENT,
         .pointer = &job->taken}};
    int64_t total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        arrays[i].offset = total;
        total += (arrays[i].bytes / PAGE_BYTES + 1) * PAGE_BYTES;
    }
    char *shared = child_share(state->child, total, error);
    for (size_t i = 0; shared && i < G_N_ELEMENTS(arrays); i++) {
        char *array = shared + arrays[i].offset;
        if (arrays[i].bytes == ABSENT)
            continue;
        line_add(request, arrays[i].name, "%" G_GINT64_FORMAT, arrays[i].offset);
        if (arrays[i].input)
            memcpy(array, arrays[i].input, arrays[i].bytes);
        if (arrays[i].pointer)
            memcpy(arrays[i].pointer, &array, sizeof array);
    }
    line_add(request, "text_bytes", "%zu", strlen(texts));
    return shared;
}

static bool open_job(we_entrant_job *job) {
    bridged_job *state = job->state = g_new0(bridged_job, 1);
    state->child = ((const job_context *)job->harness)->by->child;
    g_autoptr(GString) request = g_string_new("open");
    line_add(request, "expressions", "%" G_GINT64_FORMAT, job->expressions);
    line_add(request, "rows", "%" G_GINT64_FORMAT, job->rows);
    line_add(request, "variables", "%" G_GINT64_FORMAT, job->variables);
    line_add(request, "precision", "%s", precision_names[job->precision]);
    line_add(request, "output", "%s", cell_output_names[job->output]);
    line_add(request, "threads", "%d", job->threads);
    line_add(request, "iterations", "%d", job->iterations);
    line_add(request, "options", "%s", job->options);
    g_autoptr(GError) error = NULL;
    state->is_open = share_arrays(job, request, &error);
    return state->is_open ? ask(job, request->str, 0) : give_up(job, error);
}

static bool prepare(we_entrant_job *job) {
    return ask_timed(job, "prepare", we_entrant_now());
}

static bool hides_time(const we_entrant_job *job) {
    const bridged_job *state = job->state;
    return state->exchange_seconds > 2 * job->seconds + EXCHANGE_SECONDS;
}

/* A busy machine can delay any answer, so an entrant is disbelieved only if each of many answers
 * takes far longer than it says. The repeats report nothing. */
static bool confirm_times(we_entrant_job *job) {
    bridged_job *state = job->state;
    we_entrant_job repeat = *job;
    repeat.observer = NULL;
    for (int tries = 1; hides_time(&repeat) && tries < HONESTY_TRIES; tries++)
        if (!ask_timed(&repeat, "evaluate", 0))
            return we_entrant_fail(job, repeat.reason);
    state->times_are_credible = !hides_time(&repeat);
    if (state->times_are_credible)
        return true;
    g_autofree char *reason = g_strdup_printf(
        "the entrant says that an evaluation takes %.3g s, and answers after %.3g s",
        repeat.seconds, state->exchange_seconds);
    return we_entrant_fail(job, reason);
}

static bool evaluate(we_entrant_job *job) {
    const bridged_job *state = job->state;
    double start = we_entrant_now();
    memcpy(state->parameters, job->parameters, parameter_bytes(job));
    return ask_timed(job, "evaluate", start) && (state->times_are_credible || confirm_times(job));
}

static void release(we_entrant_job *job) {
    ask(job, "release", 0);
}

static void close_job(we_entrant_job *job) {
    bridged_job *state = job->state;
    if (state->is_open)
        ask(job, "close", 0);
    g_free(state);
}

static bool read_matrix(we_entrant_job *job, void *host, int64_t offset, int64_t bytes) {
    const bridged_job *state = job->state;
    for (int64_t done = 0; done < bytes; done += READ_BYTES) {
        int64_t piece = MIN(READ_BYTES, bytes - done);
        g_autoptr(GString) request = g_string_new("read");
        line_add(request, "offset", "%" G_GINT64_FORMAT, offset + done);
        line_add(request, "bytes", "%" G_GINT64_FORMAT, piece);
        if (!ask(job, request->str, 0))
            return false;
        memcpy((char *)host + done, state->read_buffer, piece);
    }
    return true;
}

static bool fill_matrix(we_entrant_job *job, uint8_t byte) {
    g_autoptr(GString) request = g_string_new("fill");
    line_add(request, "byte", "%d", byte);
    return ask(job, request->str, 0);
}

bool bridge_load(entrant *self, const char *const *command, const char *folder,
                 double timeout_seconds, GError **error) {
    self->interface = (we_entrant){.open = open_job,
                                   .prepare = prepare,
                                   .evaluate = evaluate,
                                   .release = release,
                                   .close = close_job,
                                   .read = read_matrix,
                                   .fill = fill_matrix};
    self->child = child_start(command, folder, error);
    g_auto(GStrv) line = self->child ? child_receive(self->child, timeout_seconds, error) : NULL;
    return line && greeting_read(line, &self->interface, error);
}
