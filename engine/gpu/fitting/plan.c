#include "gpu/fitting/plan.h"

#include "gpu/driver/blocks.h"
#include "gpu/driver/transfer.h"

#include <string.h>

enum { MIN_NEAR_WARPS = 2, FAR_WARPS = 16 };

/* Generated code has its other slots in registers. */
static int slots_in_region(const we_batch *batch, slope_shape shape) {
    return batch->engine->backend->compiles ? shape.parameters + 1 : shape.slots;
}

void shape_group(const we_batch *batch, const fit_plan *plan, int rows_per_thread,
                 fit_group *group) {
    int64_t slot = WARP_SIZE * rows_per_thread * (int64_t)size_of(batch->precision);
    group->region_bytes = 1;
    for (int64_t i = group->fits.first; i < group->fits.first + group->fits.count; i++) {
        slope_shape shape = batch->slopes.shapes[plan->order[i]];
        group->region_bytes =
            larger(group->region_bytes,
                   REGION_BYTES(slots_in_region(batch, shape), shape.parameters, slot));
    }
    int block = find_slopes_variant(batch->precision, rows_per_thread)
                    .largest_block[batch->engine->options.evaluator];
    int64_t room =
        shared_room(batch) * 6 / 7; /* the rest serves as L1 cache, for X and the programs */
    group->warps = (int)smaller(block / WARP_SIZE, room / group->region_bytes);
    group->far = group->warps < MIN_NEAR_WARPS;
    if (group->far)
        group->warps = (int)clamp(FAR_SLOT_BYTES / group->region_bytes, 1, FAR_WARPS);
}

bool add_group(const we_batch *batch, fit_plan *plan, const fit_group *group, we_error *error) {
    if (!RESERVE(plan->groups, plan->groups.count + 1))
        return OUT_OF_MEMORY(error);
    plan->groups.items[plan->groups.count++] = *group;
    return CUDA(&card_of(batch->engine)->cuda, cuFuncSetAttribute, group->code.function,
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)shared_room(batch));
}

/* Each 32 fits have their workspaces interleaved, in as much room as the largest needs. */
static void describe_fits(const we_batch *batch, fit_plan *plan, fit_entry *fits) {
    const programs *all = &batch->slopes;
    fit_group *group = plan->groups.items;
    for (int64_t first = 0; first < all->count; first += WARP_SIZE) {
        int64_t most = 0;
        for (int64_t i = first; i < smaller(first + WARP_SIZE, all->count); i++) {
            uint32_t expression = plan->order[i];
            const entry *program = &all->entries[expression];
            slope_shape shape = all->shapes[expression];
            fits[i] = (fit_entry){program->start,
                                  plan->workspace_doubles + i - first,
                                  plan->sums,
                                  expression,
                                  FIRST_INSTRUCTION(*program),
                                  program[1].start - program->start,
                                  shape.parameters,
                                  slots_in_region(batch, shape)};
            plan->sums += SUM_COUNT(shape.parameters);
            most = larger(most, shape.parameters);
            group += i == group->fits.first + group->fits.count;
            group->work_a_row += fits[i].words + 0.25 * SUM_COUNT((double)shape.parameters);
        }
        plan->workspace_doubles += WARP_SIZE * WORKSPACE_DOUBLES(most);
    }
}

static bool upload_plan(const we_batch *batch, fit_plan *plan, we_error *error) {
    card *gpu = card_of(batch->engine);
    int64_t count = batch->slopes.count, entry_bytes = count * (int64_t)sizeof(fit_entry);
    int64_t shape_bytes = count * (int64_t)sizeof(slope_shape);
    fit_entry *fits = malloc((size_t)entry_bytes);
    if (!fits)
        return OUT_OF_MEMORY(error);
    describe_fits(batch, plan, fits);
    void *memory;
    bool ok = take_block(gpu, entry_bytes + shape_bytes, &memory, error);
    if (ok) {
        plan->fits = memory;
        plan->shapes = (slope_shape *)(plan->fits + count);
    }
    ok = ok && upload_bytes(gpu, plan->fits, fits, entry_bytes, error) &&
         upload_bytes(gpu, plan->shapes, batch->slopes.shapes, shape_bytes, error) &&
         place_programs(gpu, &batch->slopes, &plan->code, error);
    free(fits);
    return ok;
}

bool plan_fits(we_batch *batch, int64_t rows, we_error *error) {
    card *gpu = card_of(batch->engine);
    if (batch->slopes.count == 0)
        return true;
    fit_plan *plan = ((gpu_batch *)batch->state)->fits = calloc(1, sizeof *plan);
    if (!plan || !(plan->order = malloc((size_t)batch->slopes.count * sizeof *plan->order)))
        return OUT_OF_MEMORY(error);
    if (!evaluator_of(batch)->group_fits(batch, rows, plan, error))
        return false;
    double began = enter_phase(gpu->watcher, WE_PHASE_LOAD);
    bool ok =
        embedded_kernel(gpu, IMAGE_STEPS, batch->precision, 1, "step_fits", &plan->step, error) &&
        embedded_kernel(gpu, IMAGE_STEPS, batch->precision, 1, "add_chunks", &plan->add_chunks,
                        error);
    leave_phase(gpu->watcher, WE_PHASE_LOAD, began);
    began = enter_phase(gpu->watcher, WE_PHASE_UPLOAD);
    ok = ok && upload_plan(batch, plan, error);
    leave_phase(gpu->watcher, WE_PHASE_UPLOAD, began);
    free(plan->order);
    plan->order = NULL;
    return ok;
}

void discard_fits(fit_plan *plan, card *gpu) {
    if (!plan)
        return;
    if (gpu) {
        free_on_card(gpu, plan->fits);
        free_on_card(gpu, plan->code.entries);
        free_on_card(gpu, plan->memory.memory);
    }
    free(plan->order);
    free(plan->groups.items);
    free(plan);
}
