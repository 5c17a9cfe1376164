/* What a warp does with the columns that a pass leaves in its region: add up their products, or
 * store them as part of a Jacobian. A slot's rows lie in order.
 *
 * The interpreter includes this. Generated code calls the same functions, compiled beforehand. */
#ifndef GPU_DEVICE_PRODUCTS_CUH
#define GPU_DEVICE_PRODUCTS_CUH

#include "gpu/device/region.cuh"

enum { QUAD = 4, PACKS_IN_SLOT = PASS_ROWS / PACK_ROWS };

/* Up to four columns fill half a tile. Then its other half takes the second half of the rows. */
INLINE bool is_folded(uint32_t parameters) {
    return parameters < TILE / 2;
}

/* Past the last column this repeats it, and the products are not used. */
INLINE const pack *column_in_tile(region at, uint32_t tile, uint32_t place, uint32_t parameters) {
    bool second_half = is_folded(parameters) && place >= TILE / 2;
    uint32_t column = min(tile * TILE + place - second_half * TILE / 2, parameters);
    return slot_in(at, column) + second_half * (PACKS_IN_SLOT / 2);
}

/* Lane 4 i + j holds the products of column i with columns 2 j and 2 j + 1. */
#if __CUDA_ARCH__ >= 800
INLINE void multiply_add(double2 *sums, double left, double right) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(sums->x), "+d"(sums->y)
        : "d"(left), "d"(right));
}

/* The matrix unit takes four rows of eight columns as either operand in the same layout, a number
 * to a lane, and adds across the warp by itself. */
INLINE double2 add_rows(double2 sums, const pack *left, const pack *right, int halves) {
    enum { TOGETHER = PACKS_IN_SLOT / 2 / QUAD };
    double2 other = {0, 0};
    ROLLED for (; halves > 0; halves--, left += TOGETHER * QUAD, right += TOGETHER * QUAD)
        UNROLLED for (int i = 0; i < TOGETHER; i++) {
        pack a = left[i * QUAD], b = right[i * QUAD];
        UNROLLED for (int j = 0; j < PACK_ROWS; j++)
            multiply_add(j % 2 ? &other : &sums, a.row[j], b.row[j]);
    }
    return make_double2(sums.x + other.x, sums.y + other.y);
}

/* A tile on the diagonal has code of its own, which loads each number once. */
INLINE double2 add_tile(double2 sums, region at, uint32_t down, uint32_t across,
                        uint32_t parameters) {
    uint32_t place = lane_number() / QUAD, first = lane_number() % QUAD;
    const pack *left = column_in_tile(at, down, place, parameters) + first;
    return down == across ? add_rows(sums, left, left, 2 - is_folded(parameters))
                          : add_rows(sums, left, slot_in(at, across * TILE + place) + first, 2);
}
#else
INLINE double2 add_tile(double2 sums, region at, uint32_t down, uint32_t across,
                        uint32_t parameters) {
    const pack *left = column_in_tile(at, down, lane_number() / QUAD, parameters);
    const pack *even = column_in_tile(at, across, lane_number() % QUAD * 2, parameters);
    const pack *odd = column_in_tile(at, across, lane_number() % QUAD * 2 + 1, parameters);
    for (int i = 0; i < PACKS_IN_SLOT >> is_folded(parameters); i++)
        UNROLLED for (int j = 0; j < PACK_ROWS; j++) {
            sums.x = fma((double)left[i].row[j], (double)even[i].row[j], sums.x);
            sums.y = fma((double)left[i].row[j], (double)odd[i].row[j], sums.y);
        }
    return sums;
}
#endif

/* Makes the slopes and residuals count by their weights, and those of missing rows zero. */
RARE_PASS_FUNCTION void weigh_columns(region at, uint32_t parameters, const double *weights,
                                      int left) {
    scalar roots[ROWS];
    UNROLLED for (int i = 0; i < ROWS; i += PAIR) {
        double2 pair = load_pair(weights, i);
        roots[i] = row_offset(i) < left ? (scalar)sqrt(pair.x) : 0;
        roots[i + 1] = row_offset(i + 1) < left ? (scalar)sqrt(pair.y) : 0;
    }
    ROLLED for (uint32_t column = 0; column <= parameters; column++) {
        rows values = load_packs(slot_in(at, column) + lane_number());
        EACH_ROW (i)
            values.row[i] = roots[i] > 0 ? values.row[i] * roots[i] : 0;
        store_packs(slot_in(at, column) + lane_number(), values);
    }
}

/* Adds the products of the pass's first `count` rows, or if `fresh`, starts with them. */
PASS_FUNCTION void add_products(region at, region tiles, uint32_t parameters, bool only_gradient,
                                int count, bool fresh) {
    if (count < PASS_ROWS) {
        __syncwarp();
        ROLLED for (int row = count + (int)lane_number(); row < PASS_ROWS;
                    row += WARP_SIZE) for (uint32_t column = 0; column <= parameters;
                                           column++)((scalar *)slot_in(at, column))[row] = 0;
    }
    __syncwarp();
    uint32_t last = parameters / TILE;
    ROLLED for (uint32_t down = only_gradient ? last : 0; down <= last; down++)
        ROLLED for (uint32_t across = 0; across <= down && across * TILE < parameters; across++) {
        double2 *own = (double2 *)tile_in(tiles, down, across) + lane_number();
        *own = add_tile(fresh ? make_double2(0, 0) : *own, at, down, across, parameters);
    }
    __syncwarp();
}

/* Copies the tiles out as a triangle, whose numbers are `stride` apart. The sum of squares was
 * added up apart from them, in Float64 throughout. */
PASS_FUNCTION void write_sums(region tiles, uint32_t parameters, bool only_gradient, double squares,
                              double *out, uint32_t stride) {
    uint32_t last = parameters / TILE, place = lane_number() / QUAD;
    ROLLED for (uint32_t down = only_gradient ? last : 0; down <= last; down++)
        ROLLED for (uint32_t across = 0; across <= down; across++)
            UNROLLED for (uint32_t side = 0; side < 2; side++) {
        uint32_t i = down * TILE + place, j = across * TILE + lane_number() % QUAD * 2 + side;
        if (i > parameters || j > i)
            continue;
        const double *sum = tile_in(tiles, down, across) + 2 * lane_number() + side;
        out[(TRIANGLE(i) + j) * stride] =
            j == parameters ? squares
                            : *sum + (is_folded(parameters) ? sum[TILE / 2 * (TILE + 1)] : 0);
    }
    __syncwarp();
}

/* `to` is at the pass's first row of the first of `columns` columns. Spare parameters get zeros. */
RARE_PASS_FUNCTION void store_slopes(region at, const slope_shape *shape, uint32_t columns,
                                     scalar *to, int64_t rows_in_all, int count) {
    __syncwarp();
    ROLLED for (int i = 0; i < (int)columns; i++, to += rows_in_all) {
        bool used = i < shape->parameters;
        const scalar *from = (const scalar *)slot_in(at, used ? COLUMN_OF(shape->linear, i) : 0);
        for (int row = (int)lane_number(); row < count; row += WARP_SIZE)
            __stcs(to + row, used ? from[row] : 0);
    }
    __syncwarp();
}

#endif
