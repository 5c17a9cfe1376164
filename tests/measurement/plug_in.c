/* A plug-in for the tests: a stack machine on the host. On data of FAULT_ROWS rows it misbehaves
 * in the way that its `options` name. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <warpeval_entrant.h>

enum { FAULT_ROWS = 77, STACK = 64 };
enum { ADD, SUBTRACT, MULTIPLY };
static const char *const operators[] = {"+", "-", "*", NULL};
static int evaluations;

static bool fault_is(const we_entrant_job *job, const char *name) {
    return job->rows == FAULT_ROWS && strcmp(job->options, name) == 0;
}

/* Under "fuse" it keeps more digits than the contract allows, as a fused multiply-add does. */
static double walk(const we_entrant_job *job, int64_t expression, int64_t row) {
    const double *x = (const double *)job->x + row * job->variables;
    const double *p = job->parameters + job->parameter_starts[expression];
    long double stack[STACK] = {0}, *top = stack;
    for (int64_t i = job->node_starts[expression]; i < job->node_starts[expression + 1]; i++) {
        const we_node *node = &job->nodes[i];
        top -= node->arguments;
        bool rounds = !fault_is(job, "fuse");
        switch (node->code) {
        case WE_NODE_VARIABLE: *top = x[node->index]; break;
        case WE_NODE_PARAMETER: *top = p[node->index]; break;
        case WE_NODE_NUMBER: *top = node->value; break;
        case ADD: *top = rounds ? (double)top[0] + (double)top[1] : top[0] + top[1]; break;
        case SUBTRACT: *top = rounds ? (double)top[0] - (double)top[1] : top[0] - top[1]; break;
        case MULTIPLY: *top = rounds ? (double)top[0] * (double)top[1] : top[0] * top[1]; break;
        default: abort();
        }
        top++;
    }
    return (double)stack[0];
}

static bool prepare(we_entrant_job *job) {
    evaluations = 0;
    if (fault_is(job, "skip"))
        return we_entrant_skip(job, "a planted excuse");
    we_event loaded = {.kind = WE_EVENT_MODULE,
                       .module = {.jit = (we_jit)-1,
                                  .expressions = job->expressions,
                                  .compile_seconds = 0.25,
                                  .load_seconds = -1}};
    we_entrant_report(job, &loaded);
    we_entrant_report(job, &(we_event){.kind = WE_EVENT_SPAN, .phase = (we_phase)99, .end = 1});
    return true;
}

static bool misbehave(we_entrant_job *job) {
    if (fault_is(job, "crash"))
        raise(SIGKILL);
    if (fault_is(job, "exit"))
        _exit(0);
    if (fault_is(job, "hang"))
        pause();
    if (fault_is(job, "print") && getchar() == EOF)
        puts("chatter");
    return !fault_is(job, "error") || we_entrant_fail(job, "a planted error");
}

static bool evaluate(we_entrant_job *job) {
    if (!misbehave(job))
        return false;
    if (fault_is(job, "tire") && ++evaluations > 2)
        return true;
    double start = we_entrant_now(), *results = job->losses ? job->losses : job->matrix;
    if (!results)
        return we_entrant_fail(job, "there is nowhere to write");
    for (int64_t expression = 0; expression < job->expressions; expression++) {
        double sum = 0;
        for (int64_t row = 0; row < job->rows; row++) {
            double value = walk(job, expression, row);
            sum += pow(value - job->target[row], 2);
            if (!job->losses)
                results[expression * job->rows + row] = value;
        }
        if (job->losses)
            results[expression] = sum / (double)job->rows;
    }
    if (fault_is(job, "wrong"))
        results[job->expressions * (job->losses ? 1 : job->rows) - 1] *= 1 + 1e-9;
    we_entrant_phase(job, WE_PHASE_KERNEL, start);
    return true;
}

__attribute__((constructor)) static void start(void) {
    if (getenv("PLUG_IN_CRASHES_AT_ONCE"))
        raise(SIGKILL);
}

const we_entrant warpeval_entrant = {.interface = WE_ENTRANT_INTERFACE,
                                     .version = "stack\tmachine",
                                     .precisions = 1 << WE_FLOAT64,
                                     .outputs = 1 << WE_ENTRANT_HOST | 1 << WE_ENTRANT_LOSS,
                                     .operators = operators,
                                     .prepare = prepare,
                                     .evaluate = evaluate};
