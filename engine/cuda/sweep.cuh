/* The loop around an expression, the same for the interpreter and for generated code.
 *
 * A block owns a run of items, ordered by chunk and then by expression, and its warps take them
 * one by one. So all lanes of a warp run one expression, warps never wait for each other, and at
 * any time a block reads one or two chunks of X, which stay in its L1 cache.
 *
 * A pass covers 32 x ROWS rows. A lane's rows lie in 16-byte packs, one in each 512 bytes.
 *
 * The includer defines, after this file, evaluate_rows.
 */
#ifndef CUDA_SWEEP_CUH
#define CUDA_SWEEP_CUH

#include "cuda/arguments.h"
#include "maths/scalar_lanes.h"

#include "maths/rows.h"

enum {
    PACK_ROWS = ROWS == 1 ? 1 : PACK_BYTES / sizeof(scalar),
    PACKS = ROWS / PACK_ROWS,
    PASS_ROWS = WARP_SIZE * ROWS
};

typedef struct __align__(PACK_ROWS * sizeof(scalar)) {
    real row[PACK_ROWS];
}
pack;
typedef struct __align__(ROWS == 1 ? 8 : 16) {
    double row[PACK_ROWS];
}
target_pack;

/* `columns` is at this lane's first row. */
INLINE rows evaluate_rows(const sweep_arguments *job, uint32_t expression, const word *words,
                          const word *instructions, const char *columns);

/* How far the lane's row i is from its first. */
INLINE int row_offset(int i) {
    return i / PACK_ROWS * WARP_SIZE * PACK_ROWS + i % PACK_ROWS;
}

INLINE rows load_packs(const pack *first) {
    rows loaded;
    UNROLLED for (int i = 0; i < PACKS; i++) {
        pack each = first[i * WARP_SIZE];
        UNROLLED for (int j = 0; j < PACK_ROWS; j++) loaded.row[i * PACK_ROWS + j] = each.row[j];
    }
    return loaded;
}

INLINE pack pack_of(rows values, int i) {
    pack each;
    UNROLLED for (int j = 0; j < PACK_ROWS; j++) each.row[j] = values.row[i * PACK_ROWS + j];
    return each;
}

/* Streaming stores, which leave the caches to X. */
INLINE void stream_pack(scalar *to, pack each) {
#if ROWS == 1
    __stcs(to, each.row[0]);
#elif PRECISION == 64
    __stcs((double2 *)to, make_double2(each.row[0], each.row[1]));
#else
    __stcs((float4 *)to, make_float4(each.row[0], each.row[1], each.row[2], each.row[3]));
#endif
}

/* `left` counts the rows from this lane's first to the end. */
INLINE void store_results(scalar *to, rows values, int left) {
    if (USUALLY((uintptr_t)to % sizeof(pack) == 0 && left > row_offset(ROWS - 1))) {
        UNROLLED for (int i = 0; i < PACKS; i++)
            stream_pack(to + row_offset(i * PACK_ROWS), pack_of(values, i));
    } else {
        EACH_ROW (i)
            if (row_offset(i) < left)
                to[row_offset(i)] = values.row[i];
    }
}

INLINE double add_squared_errors(double sum, const double *target, rows values, int left) {
    double errors[ROWS];
    UNROLLED for (int i = 0; i < PACKS; i++) {
        target_pack each = *(const target_pack *)(target + row_offset(i * PACK_ROWS));
        UNROLLED for (int j = 0; j < PACK_ROWS; j++) errors[i * PACK_ROWS + j] =
            values.row[i * PACK_ROWS + j] - each.row[j];
    }
    if (!USUALLY(!any_lane(left <= row_offset(ROWS - 1)))) {
        asm volatile(""); /* keeps this a branch, rather than selects on every pass */
        EACH_ROW (i)
            errors[i] = row_offset(i) < left ? errors[i] : 0;
    }
    EACH_ROW (i)
        sum = fma(errors[i], errors[i], sum);
    return sum;
}

/* Holds the entry as it was read: any arithmetic on it would wait for the read. */
typedef struct {
    uint32_t number, chunk, expression;
    entry program;
    uint32_t end; /* of its words, modulo 2^32 */
} item;

/* Past the block's last item this still reads a valid entry. */
INLINE item take_item(const sweep_arguments *job, uint32_t *next) {
    item taken;
    taken.number = 0;
    if (lane_number() == 0)
        taken.number = atomicInc(next, UINT32_MAX - 1); /* a limit of all ones makes longer code */
    taken.number = __shfl_sync(ALL_LANES, taken.number, 0);
    taken.chunk = (uint32_t)(taken.number * job->inverse_expressions >> job->inverse_shift);
    taken.expression = taken.number - taken.chunk * job->expressions;
    taken.program = job->entries[taken.expression];
    taken.end = (uint32_t)job->entries[taken.expression + 1].start;
    return taken;
}

INLINE void run_item(const sweep_arguments *job, item work) {
    const word *words = job->words + work.program.start;
    if (lane_number() * 4 < work.end - (uint32_t)work.program.start + 3) /* a sector a lane */
        asm volatile("prefetch.global.L1 [%0];" ::"l"(words + lane_number() * 4));
    char *result = job->result + work.expression * job->result_bytes;
    uint32_t first = work.chunk * job->chunk_rows, end = min(first + job->chunk_rows, job->rows);
    double sum = 0;
#pragma unroll 1
    do {
        uint32_t row = first + lane_number() * PACK_ROWS;
        rows values =
            evaluate_rows(job, work.expression, words, words + FIRST_INSTRUCTION(work.program),
                          job->columns + (size_t)row * sizeof(scalar));
        if (job->target)
            sum = add_squared_errors(sum, job->target + row, values, (int)(job->rows - row));
        else
            store_results((scalar *)result + row, values, (int)(job->rows - row));
        first += PASS_ROWS;
    } while (first < end);
    if (job->target) {
        sum = warp_total(sum);
        if (lane_number() == 0)
            ((double *)result)[work.chunk] = sum;
    }
}

INLINE void sweep(const sweep_arguments *job) {
    __shared__ uint32_t next;
    uint32_t share = job->items / gridDim.x, spare = job->items % gridDim.x;
    uint32_t end = (blockIdx.x + 1) * share + min(blockIdx.x + 1, spare);
    if (threadIdx.x == 0)
        next = blockIdx.x * share + min(blockIdx.x, spare);
    load_tables();
    item work = take_item(job, &next);
#pragma unroll 1
    while (work.number < end) {
        /* One ahead hides the entry's latency, but the last few are left to whoever is free. */
        bool early = work.number + 2 * blockDim.x / WARP_SIZE < end;
        item following = work;
        if (early)
            following = take_item(job, &next);
        run_item(job, work);
        work = early ? following : take_item(job, &next);
    }
}

#endif
