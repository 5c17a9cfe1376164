#include "gpu/footprint.h"

int64_t code_bytes(const we_batch *batch, int rows_per_thread, int64_t work) {
    return work * rows_per_thread * (batch->precision == WE_FLOAT64 ? 32 : 24);
}

/* How often the programs use the operator, or 0 if it is a cheap one. */
static int64_t costly_uses(const programs *all, int op) {
    return operator_table[op].work > 1 ? operator_uses(all, op) : 0;
}

int64_t count_calls(const programs *all) {
    int64_t calls = 0;
    for (int op = 0; op < OPERATOR_COUNT; op++)
        calls += costly_uses(all, op);
    return calls;
}

/* The work of one of each costly operator, from `first` on, that is common enough to stay in the
 * cache. */
static int operator_work(const programs *all, operation first) {
    int work = 0;
    for (int op = first; op < OPERATOR_COUNT; op++)
        if (costly_uses(all, op) * 16 > all->count)
            work += operator_table[op].work;
    return work;
}

/* A library function takes a row at a time, so its code does not grow with the rows. */
int64_t operator_bytes(const we_batch *batch, int rows_per_thread) {
    int library = operator_work(&batch->expressions, FIRST_LIBRARY_OPERATOR);
    return code_bytes(batch, rows_per_thread, operator_work(&batch->expressions, 0) - library) +
           code_bytes(batch, 2, library);
}

bool uses_library_functions(const we_batch *batch) {
    return operator_work(&batch->expressions, FIRST_LIBRARY_OPERATOR) > 0;
}
