/* Each thread takes a part of the batch and lowers every tree as soon as it is parsed, so trees
 * never leave the cache. */
#include "program/programs.h"

#include "base/parallel.h"

#include <math.h>

enum { MIN_PART = 128, PARTS_PER_THREAD = 4, TIMED_EVERY = 16 };

/* This share of a part is lowered before room is made for the rest. */
enum { TRIAL_SHARE = 16 };

typedef struct {
    const source *input;
    bool skip_invalid;
    programs *out;
    interruption *interrupt;
    lowerer work;
    tree expression;
    program_part part; /* a copy while it is written, as neighbouring parts share a cache line */
    int slots;
    int64_t hoisted;
    double parse_seconds, lower_seconds; /* of a sample: the clock costs as much as a few nodes */
    we_error error;
} worker;

static bool allocate_programs(programs *out, int64_t count, int threads, we_error *error) {
    *out = (programs){.count = count};
    out->part_size = larger(MIN_PART, divide_up(count, PARTS_PER_THREAD * threads));
    /* The entries are not cleared, so that the threads are the first to touch them. */
    out->entries = malloc(((size_t)count + 1) * sizeof *out->entries);
    out->nodes = calloc((size_t)count + 1, sizeof *out->nodes);
    out->statuses = calloc((size_t)count + 1, sizeof *out->statuses);
    out->parts = calloc((size_t)(count / out->part_size) + 1, sizeof *out->parts);
    if (!out->entries || !out->nodes || !out->statuses || !out->parts)
        return OUT_OF_MEMORY(error);
    out->part_count = divide_up(count, out->part_size);
    return true;
}

/* The entry counts from the start of the part, until place_entries. */
static bool lower_nodes(worker *self, const node *nodes, int64_t count, int64_t index) {
    entry *program = &self->out->entries[index];
    int32_t root = build_graph(&self->work, nodes, count);
    if (root == NO_VALUE || !schedule(&self->work, root, &self->part.words, program, &self->slots))
        return OUT_OF_MEMORY(&self->error);
    program->parameters = self->part.parameters;
    self->hoisted += program->steps;
    return true;
}

static bool lower_expression(worker *self, int64_t index) {
    programs *out = self->out;
    const tree *parsed = &self->expression;
    bool timed = index % TIMED_EVERY == 0;
    double start = timed ? seconds_now() : 0;
    bool valid = parse_expression(self->input, index, &self->expression, &self->error);
    if (!valid && !(self->skip_invalid && is_invalid(self->error.status)))
        return false;
    double middle = timed ? seconds_now() : 0;

    const int64_t *counts = self->input->expressions.parameter_counts;
    if (counts && (counts[index] < 0 || counts[index] > INT32_MAX))
        return FAIL(&self->error, WE_ERROR_ARGUMENT, "a parameter count is out of range");
    out->statuses[index] = valid ? WE_OK : self->error.status;
    out->nodes[index] = valid ? (int32_t)parsed->nodes.count : 0;
    bool lowered = valid ? lower_nodes(self, parsed->nodes.items, parsed->nodes.count, index)
                         : lower_nodes(self, &(node){.op = OP_LITERAL, .value = NAN}, 1, index);
    self->part.parameters += counts ? counts[index] : valid ? parsed->parameters : 0;
    if (timed) {
        self->parse_seconds += middle - start;
        self->lower_seconds += seconds_now() - middle;
    }
    return lowered;
}

static int64_t end_of_part(const programs *all, int64_t part) {
    return smaller((part + 1) * all->part_size, all->count);
}

/* Growing by doubling would copy the words and touch twice the memory, so the first expressions
 * give an estimate for all, with a quarter to spare. */
static bool lower_part(void *workers, int64_t part, int thread, we_error *error) {
    worker *self = (worker *)workers + thread;
    programs *out = self->out;
    word_array *words = &self->part.words;
    int64_t first = part * out->part_size, end = end_of_part(out, part);
    int64_t trial = (end - first) / TRIAL_SHARE;
    self->part = (program_part){0};
    bool ok = true;
    for (int64_t index = first; ok && index < end; index++) {
        if (index % TIMED_EVERY == 0 && is_interrupted(self->interrupt, thread))
            break;
        if (index == first + trial)
            ok = RESERVE(*words, words->count * TRIAL_SHARE * 5 / 4) || OUT_OF_MEMORY(&self->error);
        ok = ok && lower_expression(self, index);
    }
    out->parts[part] = self->part;
    if (!ok)
        *error = self->error;
    return ok;
}

static void place_parts(programs *out) {
    entry totals = {0};
    for (program_part *part = out->parts; part < out->parts + out->part_count; part++) {
        part->start = totals.start;
        part->first_parameter = totals.parameters;
        totals.start += part->words.count;
        totals.parameters += part->parameters;
    }
    out->entries[out->count] = totals;
}

static void place_entries(void *context, int64_t part, int thread) {
    (void)thread;
    programs *out = context;
    program_part place = out->parts[part];
    int64_t end = end_of_part(out, part);
    for (int64_t index = part * out->part_size; index < end; index++) {
        out->entries[index].start += place.start;
        out->entries[index].parameters += place.first_parameter;
    }
}

/* Adds what it has counted to the batch's totals. */
static void retire(worker *self) {
    programs *out = self->out;
    out->slots = (int)larger(out->slots, self->slots);
    out->hoisted += self->hoisted;
    for (int op = 0; op < OPERATION_COUNT; op++)
        out->operations[op] += self->work.operations[op];
    free(self->expression.nodes.items);
    free_lowerer(&self->work);
}

bool lower_batch(const source *input, const lowering_options *options, bool skip_invalid,
                 int threads, const observer *watcher, programs *out, we_error *error) {
    if (!allocate_programs(out, input->expressions.count, threads, error))
        return false;
    int64_t worker_count = clamp(out->part_count, 1, threads);
    worker *workers = malloc((size_t)worker_count * sizeof *workers);
    if (!workers)
        return OUT_OF_MEMORY(error);
    double start = enter_phase(watcher, WE_PHASE_PARSE), parsing = 0, lowering = 0;
    for (worker *each = workers; each < workers + worker_count; each++)
        *each = (worker){input, skip_invalid, out, watcher->interrupt, .work.options = *options};
    bool ok = try_in_parallel((parallel_loop){out->part_count, threads, watcher->interrupt},
                              lower_part, workers, error);
    for (worker *each = workers; each < workers + worker_count; each++) {
        parsing += each->parse_seconds;
        lowering += each->lower_seconds;
        retire(each);
    }
    free(workers);
    place_parts(out);
    if (ok)
        run_in_parallel(out->part_count, threads, place_entries, out);
    leave_phase_pair(watcher, WE_PHASE_PARSE, start, parsing, lowering);
    return ok;
}

bool lower_common(const lowering_options *options, programs *out, we_error *error) {
    const common_subtrees *common = options->common;
    if (!allocate_programs(out, common->columns, 1, error))
        return false;
    worker self = {.out = out, .work.options = *options};
    self.work.options.common = NULL;
    self.work.options.fuse = true;
    bool ok = true;
    for (int i = 0, column = 0; i < common->count; i++) {
        const subtree *each = &common->subtrees[i];
        node nodes[MAX_COMMON_NODES + 1];
        for (int j = 0; j < each->count; j++)
            nodes[j] = each->nodes[j];
        for (int half = 0; ok && half <= each->is_base; half++) {
            nodes[each->count] = (node){.op = OP_LOG2_HIGH + half, .index = MAX_COMMON_NODES + 1};
            ok = lower_nodes(&self, nodes, each->count + each->is_base, column++);
        }
    }
    out->parts[0] = self.part;
    place_parts(out);
    retire(&self);
    return ok || OUT_OF_MEMORY(error);
}

void free_programs(programs *all) {
    for (int64_t part = 0; part < all->part_count; part++)
        free(all->parts[part].words.items);
    free(all->parts);
    free(all->entries);
    free(all->nodes);
    free(all->statuses);
    *all = (programs){0};
}
