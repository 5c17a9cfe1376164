/* Sorts a batch's fits into the interpreter's launches. A program's slots are in shared memory, so
 * those with few are launched apart from those with many, and with more warps. */
#include "gpu/interpreter/host.h"

#include "gpu/fitting/plan.h"

enum { MIN_WARPS = 4 };
enum { SIZE_CLASSES = 16, SORTED_PARAMETERS = 32, SORTED_LINEAR = 8 };
enum { KEYS_IN_CLASS = SORTED_PARAMETERS * SORTED_LINEAR, KEYS = SIZE_CLASSES * KEYS_IN_CLASS };

/* The largest come first, so that the last launch ends evenly. Within a class, fits with as many
 * parameters, and as many linear ones, take the same path through a step. */
static int key_of(slope_shape shape) {
    static const int most_slots[SIZE_CLASSES - 1] = {4,  6,  8,  10, 12, 15,  18, 22,
                                                     28, 36, 48, 64, 96, 128, 176};
    int slots = shape.slots + TRIANGLE(TILES_ACROSS(shape.parameters)) / 2, size = 0;
    while (size < SIZE_CLASSES - 1 && slots > most_slots[size])
        size++;
    return KEYS - 1 - size * KEYS_IN_CLASS -
           (int)smaller(shape.parameters, SORTED_PARAMETERS - 1) * SORTED_LINEAR -
           (int)smaller(SET_SIZE(shape.linear), SORTED_LINEAR - 1);
}

/* A counting sort, which leaves in ends[key] where the fits of the next key start. */
static void sort_fits(const programs *all, uint32_t *order, uint32_t *ends) {
    for (int64_t i = 0; i < all->count; i++)
        ends[key_of(all->shapes[i])]++;
    for (uint32_t key = 0, before = 0; key < KEYS; key++) {
        uint32_t count = ends[key];
        ends[key] = before;
        before += count;
    }
    for (int64_t i = 0; i < all->count; i++)
        order[ends[key_of(all->shapes[i])]++] = (uint32_t)i;
}

/* More rows a thread spread the dispatch, as long as enough warps remain to hide its latency.
 * Returns their number. */
static int choose_rows(const we_batch *batch, const fit_plan *plan, int64_t rows,
                       fit_group *group) {
    int usual = usual_rows_per_thread(batch->precision), fewer = usual / 2;
    shape_group(batch, plan, usual, group);
    if (!group->far && group->warps >= MIN_WARPS && rows > WARP_SIZE * fewer)
        return usual;
    shape_group(batch, plan, fewer, group);
    return fewer;
}

static bool close_group(we_batch *batch, fit_plan *plan, int rows_per_thread, fit_group *group,
                        we_error *error) {
    card *gpu = card_of(batch->engine);
    double began = enter_phase(gpu->watcher, WE_PHASE_LOAD);
    bool ok = embedded_kernel(gpu, group->far ? IMAGE_FAR_SLOPES : IMAGE_SLOPES, batch->precision,
                              rows_per_thread, "interpret_slopes", &group->code, error);
    leave_phase(gpu->watcher, WE_PHASE_LOAD, began);
    return ok && add_group(batch, plan, group, error);
}

bool group_interpreted_fits(we_batch *batch, int64_t rows, fit_plan *plan, we_error *error) {
    uint32_t *ends = calloc(KEYS, sizeof *ends);
    if (!ends)
        return OUT_OF_MEMORY(error);
    sort_fits(&batch->slopes, plan->order, ends);
    int64_t multiprocessors = card_of(batch->engine)->info.multiprocessors;
    fit_group open = {0};
    int open_rows = 0;
    bool ok = true;
    for (int key = KEYS_IN_CLASS - 1; ok && key < KEYS; key += KEYS_IN_CLASS) {
        int64_t first = open.fits.first + open.fits.count;
        fit_group next = {.fits = {first, ends[key] - first}};
        if (next.fits.count == 0)
            continue;
        int next_rows = choose_rows(batch, plan, rows, &next);
        /* A launch of its own is worth it only for more warps, and enough work to keep them busy.
         */
        int64_t items = (batch->slopes.count - first) * divide_up(rows, MIN_FIT_CHUNK_ROWS);
        bool gains = next_rows != open_rows || next.warps > open.warps;
        if (open.fits.count > 0 && open.far == next.far &&
            (!gains || items < 2 * multiprocessors * open.warps)) {
            open.fits.count += next.fits.count;
            shape_group(batch, plan, open_rows, &open);
            continue;
        }
        ok = open.fits.count == 0 || close_group(batch, plan, open_rows, &open, error);
        open = next;
        open_rows = next_rows;
    }
    free(ends);
    return ok && close_group(batch, plan, open_rows, &open, error);
}
