#include "language/visit.h"

#include "base/parallel.h"

enum { EXPRESSIONS_PER_ITEM = 512 };

typedef struct {
    const source *input;
    visitor *visit;
    void *context;
} tour;

static bool visit_some(void *context, int64_t item, int thread, we_error *error) {
    (void)thread;
    const tour *all = context;
    int64_t end = smaller((item + 1) * EXPRESSIONS_PER_ITEM, all->input->expressions.count);
    tree parsed = {0};
    bool ok = true;
    for (int64_t index = item * EXPRESSIONS_PER_ITEM; ok && index < end; index++) {
        bool valid = parse_expression(all->input, index, &parsed, error);
        /* A NULL text is a fault of that expression alone. */
        ok = (valid || (error->status != WE_ERROR_MEMORY && error->status != WE_ERROR_AMBIGUOUS)) &&
             (!all->visit ||
              all->visit(all->context, index, valid ? &parsed : NULL,
                         valid ? WE_OK : error->status) ||
              OUT_OF_MEMORY(error));
    }
    free(parsed.nodes.items);
    return ok;
}

bool visit_all(const source *input, visitor *visit, void *context, we_error *error) {
    int64_t items = divide_up(input->expressions.count, EXPRESSIONS_PER_ITEM);
    parallel_loop loop = {.count = items, .threads = items > 1 ? default_threads() : 1};
    return try_in_parallel(loop, visit_some, &(tour){input, visit, context}, error);
}
