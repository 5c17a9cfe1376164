/* The C column of benchmark.py, which says what the folder holds and what is printed.
 *
 *     calls FOLDER EVALUATOR SECONDS */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <warpeval.h>

enum { VARIABLES = 5, ITERATIONS = 10 };
enum { EVALUATE, LOSS, FIT, CALL_COUNT };

typedef struct {
    we_batch *batch;
    we_data *data;
    double *parameters, *fitted, *values, *losses;
} workload;

static we_error error;

static void require(bool holds, const char *cause) {
    if (!holds) {
        fprintf(stderr, "calls: %s\n", cause);
        exit(2);
    }
}

static void *zeros(int64_t count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    require(memory, "out of memory");
    return memory;
}

static void *read_file(const char *folder, const char *name, int64_t *size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0 && (*size = ftell(file)) >= 0, path);
    rewind(file);
    void *bytes = zeros(*size, 1);
    require(fread(bytes, 1, (size_t)*size, file) == (size_t)*size, path);
    fclose(file);
    return bytes;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static we_status run(const workload *w, int call) {
    if (call == FIT)
        return we_fit(w->batch, w->data, w->parameters, &(we_fit_options){.iterations = ITERATIONS},
                      &(we_fit_result){.parameters = w->fitted, .losses = w->losses}, &error);
    return we_evaluate(w->batch, w->data, w->parameters,
                       call == LOSS ? WE_OUTPUT_LOSS : WE_OUTPUT_HOST,
                       call == LOSS ? w->losses : w->values, &error);
}

static double quickest(const workload *w, int call, double seconds) {
    double best = INFINITY, end = now() + seconds;
    for (int done = 0; done < 2 || now() < end; done++) {
        double start = now();
        we_status status = run(w, call);
        best = fmin(best, now() - start);
        require(status == WE_OK, error.message);
    }
    return best;
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: calls FOLDER EVALUATOR SECONDS");
    int64_t size, count = 0;
    char *text = read_file(argv[1], "expressions.txt", &size);
    const char **lines = zeros(size, sizeof *lines);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        lines[count++] = line;
    double *columns = read_file(argv[1], "columns.bin", &size);
    int64_t rows = size / (int64_t)sizeof(double) / (VARIABLES + 1);
    workload w = {.parameters = read_file(argv[1], "parameters.bin", &size),
                  .values = zeros(rows * count, sizeof(double)),
                  .losses = zeros(count, sizeof(double))};
    w.fitted = zeros(size, 1);

    we_engine *engine;
    we_engine_options options = {.evaluator = (we_evaluator)strtol(argv[2], NULL, 10)};
    we_matrix x = {columns, rows, VARIABLES, WE_COLUMN_MAJOR, WE_FLOAT64};
    require(
        !we_engine_create(&options, &engine, &error) &&
            !we_data_create(engine, &x, columns + VARIABLES * rows, WE_FLOAT64, &w.data, &error),
        error.message);
    for (int call = 0; call < CALL_COUNT; call++) {
        require(!we_batch_create(w.data, &(we_expressions){.count = count, .texts = lines},
                                 &(we_batch_options){.derivatives = call == FIT}, &w.batch, &error),
                error.message);
        double seconds = quickest(&w, call, strtod(argv[3], NULL));
        printf("%.17g %.17g\n", seconds, call == EVALUATE ? w.values[0] : w.losses[0]);
        we_batch_destroy(w.batch);
    }
    we_data_destroy(w.data);
    we_engine_destroy(engine);
    void *owned[] = {text, (void *)lines, columns, w.parameters, w.fitted, w.values, w.losses};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free(owned[i]);
    return 0;
}
