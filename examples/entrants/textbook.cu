// An entrant in CUDA: the textbook interpreter. A launch evaluates one expression, and each thread
// takes it through one row on a stack of its own.
//
//     nvcc -O3 -arch=native -shared -Xcompiler -fPIC textbook.cu -o textbook.so
#include <warpeval_entrant.h>

enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, NEGATE, ABS, SQRT, EXP, LOG };
static const char *const operators[] = {"+",   "-",    "*",   "/",   "^", "neg",
                                        "abs", "sqrt", "exp", "log", NULL};
enum { STACK = 64, BLOCK = 256 };

static we_node *nodes; // on the card, like the other two
static double *x, *parameters;

__global__ void interpret(const we_node *node, int64_t count, const double *x, int64_t rows,
                          int64_t variables, const double *p, double *column) {
    int64_t row = blockIdx.x * (int64_t)BLOCK + threadIdx.x;
    if (row >= rows)
        return;
    double stack[STACK], *top = stack;
    for (const we_node *end = node + count; node < end; node++, top++) {
        top -= node->arguments;
        switch (node->code) {
        case WE_NODE_VARIABLE: top[0] = x[row * variables + node->index]; break;
        case WE_NODE_PARAMETER: top[0] = p[node->index]; break;
        case WE_NODE_NUMBER: top[0] = node->value; break;
        case ADD: top[0] += top[1]; break;
        case SUBTRACT: top[0] -= top[1]; break;
        case MULTIPLY: top[0] *= top[1]; break;
        case DIVIDE: top[0] /= top[1]; break;
        case POWER: top[0] = pow(top[0], top[1]); break;
        case NEGATE: top[0] = -top[0]; break;
        case ABS: top[0] = fabs(top[0]); break;
        case SQRT: top[0] = sqrt(top[0]); break;
        case EXP: top[0] = exp(top[0]); break;
        case LOG: top[0] = log(top[0]); break;
        }
    }
    column[row] = stack[0];
}

static bool check(we_entrant_job *job, cudaError_t result) {
    return result == cudaSuccess || we_entrant_fail(job, cudaGetErrorString(result));
}

static bool upload(we_entrant_job *job, void *to, const void *from, size_t bytes) {
    return check(job, cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
}

static bool prepare(we_entrant_job *job) {
    int64_t count = job->node_starts[job->expressions];
    for (int64_t e = 0; e < job->expressions; e++)
        for (int64_t i = job->node_starts[e], depth = 0; i < job->node_starts[e + 1]; i++)
            if ((depth += 1 - job->nodes[i].arguments) > STACK)
                return we_entrant_skip(job, "an expression is too deep for the stack");
    size_t x_bytes = job->rows * job->variables * sizeof *x;
    size_t parameter_bytes = job->parameter_starts[job->expressions] * sizeof *parameters;
    double start = we_entrant_now();
    bool done = check(job, cudaMalloc(&nodes, count * sizeof *nodes)) &&
                check(job, cudaMalloc(&x, x_bytes)) &&
                check(job, cudaMalloc(&parameters, parameter_bytes)) &&
                upload(job, nodes, job->nodes, count * sizeof *nodes) &&
                upload(job, x, job->x, x_bytes);
    we_entrant_phase(job, WE_PHASE_UPLOAD, start);
    return done;
}

static bool evaluate(we_entrant_job *job) {
    const int64_t *starts = job->node_starts, *vectors = job->parameter_starts;
    double start = we_entrant_now();
    if (!upload(job, parameters, job->parameters, vectors[job->expressions] * sizeof *parameters))
        return false;
    start = we_entrant_phase(job, WE_PHASE_UPLOAD, start);
    for (int64_t e = 0; e < job->expressions; e++)
        interpret<<<(job->rows + BLOCK - 1) / BLOCK, BLOCK>>>(
            nodes + starts[e], starts[e + 1] - starts[e], x, job->rows, job->variables,
            parameters + vectors[e], (double *)job->matrix + e * job->rows);
    bool done = check(job, cudaGetLastError()) && check(job, cudaDeviceSynchronize());
    we_entrant_phase(job, WE_PHASE_KERNEL, start);
    return done;
}

static void release(we_entrant_job *) {
    cudaFree(nodes), cudaFree(x), cudaFree(parameters);
    nodes = NULL, x = parameters = NULL;
}

const we_entrant warpeval_entrant = {.interface = WE_ENTRANT_INTERFACE,
                                     .version = "textbook 1",
                                     .on_gpu = true,
                                     .precisions = 1 << WE_FLOAT64,
                                     .outputs = 1 << WE_ENTRANT_DEVICE,
                                     .operators = operators,
                                     .prepare = prepare,
                                     .evaluate = evaluate,
                                     .release = release};
