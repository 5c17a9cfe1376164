/* Runs one expression over a range of rows, eight vectors at a time. The accumulator stays in
 * registers, and repeating one program lets the processor predict its dispatch. */
#define ROWS 8
#include "cpu/lanes.h"

#include "cpu/kernels.h"
#include "kernel/rows.h"

#include <string.h>

enum { BLOCK_ROWS = ROWS * LANES };
_Static_assert(MAX_BLOCK_ROWS % BLOCK_ROWS == 0 && sizeof(rows) <= MAX_SLOT_BYTES, "a block fits");

typedef struct {
    const word *words;
    const scalar *columns; /* at the block's first row */
    int64_t stride;
    rows *slots;
} memory;

INLINE instruction load_instruction(const word *address) {
    return address->code;
}
INLINE instruction opaque(instruction code) {
    return code;
}
INLINE real load_constant(const memory *at, uint32_t index) {
    return splat(at->words[index].BY_PRECISION(float64, float32));
}
INLINE rows load_rows(const real *from) {
    rows loaded;
    EACH_ROW (i)
        loaded.row[i] = from[i];
    return loaded;
}
INLINE rows load_column(const memory *at, uint32_t index) {
    return load_rows((const real *)(at->columns + index * at->stride));
}
INLINE rows load_slot(const memory *at, uint32_t index) {
    return load_rows(at->slots[index].row);
}
INLINE void store_slot(const memory *at, uint32_t index, rows values) {
    EACH_ROW (i)
        at->slots[index].row[i] = values.row[i];
}
#define load_far_slot load_slot /* every slot is near */
#define store_far_slot store_slot

#include "kernel/machine.h"

/* As many Float64s as fill a register, and the results that widen to them. */
enum { SUMS = LANES > 1 ? LANES *PRECISION / 64 : 1 };
typedef double sums __attribute__((vector_size(SUMS * sizeof(double)), aligned(sizeof(double))));
typedef scalar narrow __attribute__((vector_size(SUMS * sizeof(scalar)), aligned(sizeof(scalar))));

INLINE sums squared_errors(const scalar *results, const double *target) {
    sums total[2] = {{0}, {0}};
    UNROLLED for (int i = 0; i < BLOCK_ROWS / SUMS; i++) {
        sums error =
            __builtin_convertvector(((const narrow *)results)[i], sums) - ((const sums *)target)[i];
        total[i % 2] += error * error;
    }
    return total[0] + total[1];
}

/* A streaming store saves reading the memory first. It needs only the 16 bytes that malloc aligns
 * to. */
INLINE void store_block(scalar *to, rows block, __attribute__((unused)) bool streams) {
#ifdef __AVX2__
    if (streams && (uintptr_t)to % sizeof(__m128i) == 0) {
        __m128i pieces[sizeof(rows) / sizeof(__m128i)];
        EACH_ROW (i)
            memcpy((char *)pieces + i * sizeof(real), &block.row[i], sizeof(real));
        for (size_t i = 0; i < sizeof(rows) / sizeof(__m128i); i++)
            _mm_stream_si128((__m128i *)to + i, pieces[i]);
        return;
    }
#endif
    EACH_ROW (i)
        memcpy(to + i * LANES, &block.row[i], sizeof(real));
}

static double evaluate(const cpu_task *task) {
    memory at = {task->words, task->columns, task->stride, task->slots};
    scalar *result = task->result;
    sums total = {0};
    for (int64_t row = task->first_row; row < task->end_row; row += BLOCK_ROWS) {
        at.columns = (const scalar *)task->columns + row;
        rows block = run_instructions(&at, task->instructions);
        int64_t left = task->end_row - row;
        if (result && left >= BLOCK_ROWS) {
            store_block(result + row, block, task->streams);
            continue;
        }
        scalar values[BLOCK_ROWS];
        EACH_ROW (i)
            memcpy(values + i * LANES, &block.row[i], sizeof(real));
        if (result)
            memcpy(result + row, values, (size_t)left * sizeof(scalar));
        else if (left >= BLOCK_ROWS)
            total += squared_errors(values, task->target + row);
        else
            for (int i = 0; i < left; i++)
                total[0] +=
                    (values[i] - task->target[row + i]) * (values[i] - task->target[row + i]);
    }
#ifdef __AVX2__
    _mm_sfence(); /* streaming stores are not ordered with others */
#endif
    double sum = 0;
    for (int i = 0; i < SUMS; i++)
        sum += total[i];
    return sum;
}

static double saturate(int64_t repeats, double *sink) {
    enum { CHAINS = 12 }; /* latency times ports, on every processor so far */
    real chains[CHAINS], factor = splat((scalar)*sink);
    UNROLLED for (int i = 0; i < CHAINS; i++) chains[i] = splat((scalar)i);
    for (int64_t repeat = 0; repeat < repeats; repeat++)
        UNROLLED for (int i = 0; i < CHAINS; i++) chains[i] = fused(chains[i], factor, factor);
    UNROLLED for (int i = 1; i < CHAINS; i++) chains[0] += chains[i];
    *sink = first_lane(chains[0]);
    return (double)repeats * CHAINS * LANES;
}

static void fill(void *to, int64_t bytes) {
    for (int64_t row = 0; row < bytes / (int64_t)sizeof(scalar); row += BLOCK_ROWS)
        store_block((scalar *)to + row, on_every_row(splat((scalar)row)), true);
}

const cpu_kernels JOIN(kernels_, VARIANT) = {JOIN(hoist_, VARIANT), evaluate, saturate, fill};
