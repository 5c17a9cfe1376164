/* The loop around an expression, the same for the interpreter and for generated code.
 *
 * Blocks take tiles in turn, and a block's warps take its items one by one, by chunk and then by
 * expression. So all lanes of a warp run one expression and warps never wait for each other, while
 * a block stays on few chunks of X and one group's code, which is what its caches hold.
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
RARE void store_each(scalar *to, rows values, int left) {
    __builtin_assume(__isGlobal(to));
    EACH_ROW (i)
        if (row_offset(i) < left)
            to[row_offset(i)] = values.row[i];
}

INLINE void store_results(scalar *to, rows values, int left) {
    if (USUALLY((uintptr_t)to % sizeof(pack) == 0 && left > row_offset(ROWS - 1)))
        UNROLLED for (int i = 0; i < PACKS; i++)
            stream_pack(to + row_offset(i * PACK_ROWS), pack_of(values, i));
    else
        store_each(to, values, left);
}

INLINE double add_squared_errors(double sum, const double *target, rows values, int left) {
    UNROLLED for (int i = 0; i < PACKS; i++) {
        target_pack each = *(const target_pack *)(target + row_offset(i * PACK_ROWS));
        UNROLLED for (int j = 0; j < PACK_ROWS; j++) {
            double error = values.row[i * PACK_ROWS + j] - each.row[j];
            if (row_offset(i * PACK_ROWS + j) < left)
                sum = fma(error, error, sum);
        }
    }
    return sum;
}

OUT_OF_LINE double last_squared_errors(const double *target, rows values, int left) {
    return add_squared_errors(0, target, values, left);
}

INLINE void run_item(const sweep_arguments *job, uint32_t expression, uint32_t chunk) {
    entry program = job->entries[expression];
    const word *words = job->words + program.start;
    uint32_t length = (uint32_t)(job->entries[expression + 1].start - program.start);
    if (lane_number() * 4 < length + 3) /* a 32-byte sector for each lane */
        asm volatile("prefetch.global.L1 [%0];" ::"l"(words + lane_number() * 4));
    uint32_t first = chunk * job->chunk_rows, end = min(first + job->chunk_rows, job->rows);
    double sum = 0;
#pragma unroll 1
    do {
        uint32_t row = first + lane_number() * PACK_ROWS;
        rows values = evaluate_rows(job, expression, words, words + FIRST_INSTRUCTION(program),
                                    job->columns + (size_t)row * sizeof(scalar));
        int left = (int)(job->rows - row);
        if (!job->target)
            store_results((scalar *)(job->result + expression * job->result_bytes) + row, values,
                          left);
        else if (USUALLY(first + PASS_ROWS <= job->rows))
            sum = add_squared_errors(sum, job->target + row, values, INT32_MAX);
        else
            sum += last_squared_errors(job->target + row, values, left);
        first += PASS_ROWS;
    } while (first < end);
    if (job->target) {
        sum = warp_total(sum);
        if (lane_number() == 0)
            ((double *)(job->result + expression * job->result_bytes))[chunk] = sum;
    }
}

INLINE uint32_t quotient(uint32_t a, divisor b) {
    return (uint32_t)((uint64_t)a * b.inverse >> b.shift);
}

INLINE void sweep(const sweep_arguments *job) {
    __shared__ uint32_t next;
    if (threadIdx.x == 0)
        next = 0;
    load_tables();
#pragma unroll 1
    for (;;) {
        uint32_t item = 0;
        if (lane_number() == 0)
            item = atomicInc(&next, UINT32_MAX - 1); /* a limit of all ones makes longer code */
        item = __shfl_sync(ALL_LANES, item, 0);
        uint32_t turn = quotient(item, job->tile_items), tile = turn * gridDim.x + blockIdx.x;
        if (tile >= job->tiles)
            return;
        uint32_t place = item - turn * job->tile_items.value;
        uint32_t span = quotient(tile, job->groups), group = tile - span * job->groups.value;
        uint32_t chunk = quotient(place, job->group_size);
        uint32_t expression =
            group * job->group_size.value + (place - chunk * job->group_size.value);
        chunk += span * job->span_chunks;
        if (expression < job->expressions && chunk < job->chunks) /* tiles overhang the edges */
            run_item(job, expression, chunk);
    }
}

#endif
