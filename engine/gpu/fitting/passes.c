#include "gpu/fitting/passes.h"

#include "gpu/driver/timeline.h"
#include "gpu/interpreter/host.h"
#include "gpu/launches.h"
#include "gpu/pacing.h"

#include <math.h>

enum { ITEMS_PER_WARP = 16, MAX_ITEMS = 1 << 28, MAX_CHUNK_ROWS = 1 << 30 };

/* Unless memory for the sums is short. The interpreter's warps share a chunk in the L1 cache. */
enum { INTERPRETED_CHUNK_ROWS = 768, COMPILED_CHUNK_ROWS = 1536 };

static const fit_plan *plan_of(const we_batch *batch) {
    return ((const gpu_batch *)batch->state)->fits;
}

/* Short chunks share the rows out among the warps, but each has sums to write and to add up. */
static int64_t choose_fit_chunk(const we_batch *batch, int64_t rows) {
    int64_t unit = panel_rows(batch->precision) / 2; /* whole passes, for every variant */
    int64_t wanted =
        divide_up(rows, divide_up(ITEMS_PER_WARP * resident_warps(batch), batch->slopes.count));
    int64_t most_chunks =
        batch->engine->options.piece_bytes / (plan_of(batch)->sums * (int64_t)sizeof(double));
    int64_t chunk =
        clamp(wanted, MIN_FIT_CHUNK_ROWS,
              batch->engine->backend->compiles ? COMPILED_CHUNK_ROWS : INTERPRETED_CHUNK_ROWS);
    return round_up(smaller(larger(chunk, divide_up(rows, larger(most_chunks, 1))), MAX_CHUNK_ROWS),
                    unit);
}

pass_arguments describe_pass(const we_batch *batch, const we_data *data) {
    const fit_plan *plan = plan_of(batch);
    int64_t chunk_rows = choose_fit_chunk(batch, data->rows);
    return (pass_arguments){.items = {.words = plan->code.words,
                                      .entries = plan->code.entries,
                                      .columns = data->values,
                                      .chunk_rows = (uint32_t)chunk_rows},
                            .fits = plan->fits,
                            .weight_distance = weight_distance(data),
                            .panel_bytes = data->columns * STRIP_BYTES,
                            .rows = data->rows,
                            .all_chunks = (uint32_t)divide_up(data->rows, chunk_rows),
                            .shapes = plan->shapes};
}

static int64_t far_blocks(const we_batch *batch, const fit_group *group) {
    return clamp(FAR_SLOT_BYTES / (group->warps * group->region_bytes), 1,
                 card_of(batch->engine)->info.multiprocessors);
}

bool begin_passes(const we_batch *batch, const we_data *data, we_error *error) {
    card *gpu = card_of(batch->engine);
    const fit_plan *plan = plan_of(batch);
    bool ok = reserve_far_slots(batch, &gpu->queues[0], error);
    for (const fit_group *each = plan->groups.items;
         ok && each < plan->groups.items + plan->groups.count; each++)
        ok = !each->far ||
             reserve_on_card(gpu, &gpu->queues[0].far_slots,
                             far_blocks(batch, each) * each->warps * each->region_bytes, error);
    return ok && start_timeline(gpu, error) && launch_common(batch, data, data->stride / 2, error);
}

static bool launch_part(const we_batch *batch, const fit_group *group, pass_arguments job,
                        range fits, range chunks, CUstream stream, we_error *error) {
    job.items.words += group->first_word;
    job.items.first_case = (uint32_t)(fits.first - group->fits.first);
    job.items.expressions.value = (uint32_t)fits.count;
    job.items.chunks = (uint32_t)chunks.count;
    job.first_chunk = (uint32_t)chunks.first;
    job.fits += fits.first;
    job.finished = job.finished ? job.finished + fits.first : NULL;
    job.region_bytes = (uint32_t)group->region_bytes;
    job.far_regions = group->far ? card_of(batch->engine)->queues[0].far_slots.memory : NULL;
    launch_shape shape = {group->far ? far_blocks(batch, group) : INT32_MAX,
                          group->warps * WARP_SIZE,
                          group->far ? 0 : group->warps * (int)group->region_bytes, true};
    band_shape band = {group->one_expression ? group->warps : 1,
                       .one_at_a_time = group->one_expression};
    return launch_blocks(batch, &group->code, shape, band, stream, &job.items, error);
}

/* Cuts by chunks, and then by fits, if the group is too much for one launch. */
static bool launch_group(const we_batch *batch, const fit_group *group, const pass_arguments *pass,
                         CUstream stream, we_error *error) {
    int64_t count = group->fits.count, chunks = pass->all_chunks;
    double work = group->work_a_row * (double)pass->rows;
    double parts = fmax(work / launch_allowance(batch), (double)count * (double)chunks / MAX_ITEMS);
    int64_t launches = (int64_t)fmin(parts, (double)(count * chunks)) + 1;
    int64_t some_chunks = divide_up(chunks, launches),
            some_fits = divide_up(count, divide_up(launches, chunks));
    bool ok = true;
    for (int64_t chunk = 0; ok && chunk < chunks; chunk += some_chunks)
        for (int64_t fit = 0; ok && fit < count; fit += some_fits)
            ok = launch_part(batch, group, *pass,
                             (range){group->fits.first + fit, smaller(some_fits, count - fit)},
                             (range){chunk, smaller(some_chunks, chunks - chunk)}, stream, error) &&
                 pace(batch, work / (double)launches, stream, error);
    return ok;
}

/* Groups take turns on two streams, so that each fills the multiprocessors that the one before
 * leaves idle as it ends. Far groups share their memory, and so stay on the first. */
bool launch_pass(const we_batch *batch, const pass_arguments *pass, we_error *error) {
    card *gpu = card_of(batch->engine);
    const queue *on = &gpu->queues[0];
    const fit_plan *plan = plan_of(batch);
    bool several = plan->groups.count > 1;
    bool ok = !several || follow(gpu, on->side, on->stream, error);
    for (int64_t i = 0; ok && i < plan->groups.count; i++) {
        const fit_group *group = &plan->groups.items[i];
        ok = launch_group(batch, group, pass, i % 2 && !group->far ? on->side : on->stream, error);
    }
    return ok && (!several || follow(gpu, on->stream, on->side, error));
}
