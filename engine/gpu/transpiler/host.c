/* The transpiler's host half: how large its modules and chunks are, and their launches.
 * The figures were found on an H100; docs/engine.md says what they trade. */
#include "gpu/interpreter/host.h"
#include "gpu/driver/graph.h"
#include "gpu/fitting/plan.h"
#include "gpu/footprint.h"
#include "gpu/launches.h"
#include "gpu/transpiler/convention.h"
#include "gpu/transpiler/jit.h"

#include <string.h>

enum {
    MIN_MODULE = 16, /* each module has a frame to compile, and takes a launch */
    MAX_MODULE = 64,
    /* Past these, compile time grows with the square. A call counts 2, and 1 for each row. */
    MODULE_BYTES = 160000,
    MODULE_CALL_COST = 900,
    /* Bytes of expressions, and of the operators that they call, that the instruction cache holds.
     */
    ROOM_FOR_GENERATED = 24000
};

/* The rows that a block stays on while it goes through a module. */
enum {
    BAND_ROWS_64 = 2048,
    BAND_ROWS_32 = 7680,
    CHUNKS_IN_BAND = 8,     /* at least; fewer put the warps on more expressions at once */
    CHUNKS_IN_LOSS_BAND = 5 /* as each chunk also ends in a sum across the warp */
};

typedef struct {
    int64_t count;
    compiled_module *modules;
} compiled_programs;

typedef struct {
    compiled_programs values, slopes;
    launch_graph all_modules; /* of the values, as they were last launched */
    int asked_module_size;    /* or 0 */
} compiled_batch;

/* Four in Float64 would run a twentieth faster, and take nearly twice as long to compile. */
static int preferred_rows_per_thread(we_precision precision) {
    return precision == WE_FLOAT64 ? 2 : 8;
}

static int most_rows_per_thread(const we_batch *batch) {
    return preferred_rows_per_thread(batch->precision);
}

/* What is generated for an average expression. Calls cost about a row more. */
static int64_t expression_bytes(const we_batch *batch, const programs *all, int rows_per_thread) {
    int64_t words = divide_up(all->entries[all->count].start, larger(all->count, 1));
    return larger(code_bytes(batch, rows_per_thread + 1, words) * 2 / 5, 1);
}

static int choose_module_size(const we_batch *batch, const programs *all, int rows_per_thread) {
    int64_t call_cost = count_calls(all) * (rows_per_thread + 2);
    int64_t most = clamp(smaller(MODULE_BYTES / expression_bytes(batch, all, rows_per_thread),
                                 MODULE_CALL_COST * all->count / larger(call_cost, 1)),
                         MIN_MODULE, MAX_MODULE);
    /* Whole rounds of the threads, so that none is left compiling alone. */
    int64_t modules = round_up(divide_up(larger(all->count, 1), most), batch->options.jit_threads);
    return (int)larger(divide_up(all->count, modules), MIN_MODULE);
}

/* Fills in the size of a module, unless the options give it. */
static bool compile(const we_batch *batch, const programs *all, we_batch_options *options,
                    compiled_programs *out, we_error *error) {
    card *gpu = card_of(batch->engine);
    if (options->expressions_per_module == 0)
        options->expressions_per_module = choose_module_size(batch, all, options->rows_per_thread);
    int64_t count = divide_up(all->count, options->expressions_per_module);
    if (count == 0)
        return true;
    if (!(out->modules = calloc((size_t)count, sizeof *out->modules)))
        return OUT_OF_MEMORY(error);
    out->count = count;
    ptx_options style = {batch->precision, options->rows_per_thread,
                         10 * gpu->info.major + gpu->info.minor, all->shapes != NULL};
    return compile_modules(gpu, all, options, &style, out->modules, error);
}

static bool load(we_batch *batch, we_error *error) {
    we_batch_options *options = &batch->options;
    if (options->jit == WE_JIT_DRIVER || options->jit_threads == 0)
        options->jit_threads = options->jit == WE_JIT_DRIVER ? 1 : batch->engine->options.threads;
    compiled_batch *compiled = ((gpu_batch *)batch->state)->own = calloc(1, sizeof *compiled);
    if (!compiled)
        return OUT_OF_MEMORY(error);
    compiled->asked_module_size = options->expressions_per_module;
    return (batch->common.count == 0 || load_interpreter(batch, error)) &&
           compile(batch, &batch->expressions, options, &compiled->values, error);
}

/* The fits stay in the batch's order, and each module is a group. */
static bool group_fits(we_batch *batch, int64_t rows, fit_plan *plan, we_error *error) {
    (void)rows;
    const programs *all = &batch->slopes;
    compiled_batch *compiled = ((gpu_batch *)batch->state)->own;
    we_batch_options options = batch->options;
    options.rows_per_thread = PACK_BYTES / (int)size_of(batch->precision);
    options.expressions_per_module = compiled->asked_module_size;
    for (int64_t i = 0; i < all->count; i++)
        plan->order[i] = (uint32_t)i;
    bool ok = compile(batch, all, &options, &compiled->slopes, error);
    for (int64_t i = 0; ok && i < compiled->slopes.count; i++) {
        int64_t first = i * options.expressions_per_module;
        fit_group group = {{first, smaller(options.expressions_per_module, all->count - first)},
                           compiled->slopes.modules[i].code,
                           all->entries[first].start,
                           .one_expression = true};
        shape_group(batch, plan, options.rows_per_thread, &group);
        ok = add_group(batch, plan, &group, error);
    }
    return ok;
}

static void unload_modules(compiled_programs *compiled, card *gpu) {
    for (int64_t i = 0; gpu && i < compiled->count; i++)
        if (compiled->modules[i].module)
            gpu->cuda.cuModuleUnload(compiled->modules[i].module);
    free(compiled->modules);
}

static void unload(gpu_batch *state, card *gpu) {
    compiled_batch *compiled = state->own;
    if (compiled) {
        if (gpu)
            destroy_graph(gpu, &compiled->all_modules);
        free(compiled->all_modules.launches);
        unload_modules(&compiled->values, gpu);
        unload_modules(&compiled->slopes, gpu);
    }
    free(compiled);
}

/* Chunks are sized as if two modules ran at a time, which suits a graph best as well. */
static int64_t expressions_at_once(const we_batch *batch, int64_t expressions) {
    return smaller(expressions, 2 * (int64_t)batch->options.expressions_per_module);
}

/* As many as stay in the L1 cache, which is a little larger than the most shared memory. */
static int64_t band_rows(const we_batch *batch, bool loss) {
    int64_t room = card_of(batch->engine)->limits.shared_bytes_per_block * 15 / 16;
    int64_t row_bytes =
        batch->variables * (int64_t)size_of(batch->precision) + (loss ? (int)sizeof(double) : 0);
    int64_t least = CHUNKS_IN_BAND * WARP_SIZE * batch->options.rows_per_thread;
    int64_t most = batch->precision == WE_FLOAT64 ? BAND_ROWS_64 : BAND_ROWS_32;
    return larger(smaller(room / larger(row_bytes, 1), most), least);
}

/* Longer chunks spread an item's cost, but the code of all the expressions in hand has to fit. A
 * call's own instructions count as two more rows. */
static int64_t longest_chunk(const we_batch *batch, bool loss) {
    int64_t room = ROOM_FOR_GENERATED - operator_bytes(batch, batch->options.rows_per_thread + 2);
    int64_t in_hand = larger(
                room / expression_bytes(batch, &batch->expressions, batch->options.rows_per_thread),
                2),
            band = band_rows(batch, loss);
    return smaller(band * in_hand / warps_per_block(batch),
                   band / (loss ? CHUNKS_IN_LOSS_BAND : CHUNKS_IN_BAND));
}

/* The module's share of the plan, on at most this many blocks. */
static bool plan_launch(const we_batch *batch, const traversal_plan *plan, int64_t module,
                        int64_t blocks, graph_launch *out, we_error *error) {
    const compiled_batch *compiled = ((const gpu_batch *)batch->state)->own;
    int64_t size = batch->options.expressions_per_module;
    int64_t first = larger(module * size, plan->expressions.first);
    int64_t end = smaller((module + 1) * size, plan->expressions.first + plan->expressions.count);
    traversal_plan part = part_of(plan, (range){first, end - first}, plan->rows);
    out->code = &compiled->values.modules[module].code;
    out->shape = (launch_shape){blocks, batch->options.block_size, 0, true};
    out->arguments = arguments_for(&part);
    out->arguments.words += batch->expressions.entries[module * size].start;
    out->arguments.first_case = (uint32_t)(first % size);
    band_shape band = {divide_up(band_rows(batch, plan->output == LOSSES), plan->chunk_rows),
                       .together = true};
    return choose_blocks(batch, out->code, &out->shape, band, &out->arguments, error);
}

static bool launch_in_turn(const we_batch *batch, const traversal_plan *plan, const queue *on,
                           we_error *error) {
    card *gpu = card_of(batch->engine);
    int64_t size = batch->options.expressions_per_module, first = plan->expressions.first / size;
    int64_t last = (plan->expressions.first + plan->expressions.count - 1) / size;
    bool ok = last == first || follow(gpu, on->side, on->stream, error);
    for (int64_t module = first; ok && module <= last; module++) {
        graph_launch next;
        ok = plan_launch(batch, plan, module, INT32_MAX, &next, error) &&
             launch(gpu, next.code, next.shape, (module - first) % 2 ? on->side : on->stream,
                    &next.arguments, error);
    }
    return ok && (last == first || follow(gpu, on->stream, on->side, error));
}

/* With few rows, several modules run side by side. With many, each takes the whole card in turn:
 * side by side they were up to four times slower. */
static int64_t blocks_for_each(const we_batch *batch, const traversal_plan *plan, int64_t modules) {
    enum { WAVES = 4, ROWS_FOR_A_BLOCK = 256 };
    return larger(divide_up(card_of(batch->engine)->info.multiprocessors * WAVES, modules),
                  plan->rows.count / ROWS_FOR_A_BLOCK);
}

static bool launch_as_graph(const we_batch *batch, const traversal_plan *plan, const queue *on,
                            we_error *error) {
    card *gpu = card_of(batch->engine);
    compiled_batch *compiled = ((const gpu_batch *)batch->state)->own;
    launch_graph *all = &compiled->all_modules;
    all->count = compiled->values.count;
    if (!all->launches && !(all->launches = calloc((size_t)all->count, sizeof *all->launches)))
        return OUT_OF_MEMORY(error);
    int64_t blocks = blocks_for_each(batch, plan, all->count);
    graph_launch former = all->launches[0], *first = all->launches;
    bool ok = plan_launch(batch, plan, 0, blocks, first, error);
    /* The other launches follow from the same things as the first. */
    if (ok && all->executable && former.shape.blocks == first->shape.blocks &&
        memcmp((const char *)&former.arguments, (const char *)&first->arguments,
               sizeof former.arguments) == 0)
        return run_graph(gpu, all, on->stream, error);
    for (int64_t module = 1; ok && module < all->count; module++)
        ok = plan_launch(batch, plan, module, blocks, &all->launches[module], error);
    if (!ok)
        destroy_graph(gpu, all);
    return ok && record_graph(gpu, all, error) && run_graph(gpu, all, on->stream, error);
}

static bool launch_modules(const we_batch *batch, const traversal_plan *plan, const queue *on,
                           we_error *error) {
    const compiled_batch *compiled = ((const gpu_batch *)batch->state)->own;
    bool whole =
        plan->expressions.count == batch->expressions.count && plan->rows.count == plan->data->rows;
    return (whole && compiled->values.count > 2 ? launch_as_graph : launch_in_turn)(batch, plan, on,
                                                                                    error);
}

static void plan(we_batch *batch) {
    batch->options.mapping = WE_WARP_PER_EXPRESSION;
    plan_slots(batch);
}

static const gpu_evaluator transpiler = {
    most_rows_per_thread, expressions_at_once, longest_chunk, load, unload,
    launch_modules,       group_fits};

/* One evaluation never pays back the longer compile of more rows a thread. */
const backend transpiler_backend = {SHARED_GPU_BACKEND, .on_gpu = &transpiler, .plan = plan,
                                    .compiles = true, .one_shot_options = {.rows_per_thread = 1}};

bool show_ptx(const programs *one, we_precision precision, text *out, we_error *error) {
    ptx_options style = {precision, preferred_rows_per_thread(precision), CUSTOM_CALLS_FROM, false};
    return write_module(out, one, 0, one->count, &style, error);
}
