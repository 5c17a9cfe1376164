/* Each thread takes a part of the batch and lowers every tree as soon as it is parsed, so trees
 * never leave the cache. */
#include "program/programs.h"

#include "base/parallel.h"

#include <inttypes.h>
#include <math.h>

enum { MIN_PART = 32, PARTS_PER_THREAD = 16, TIMED_EVERY = 16 };

/* This share of a part is lowered before room is made for the rest. */
enum { TRIAL_SHARE = 16 };

enum { MAX_STOCKED_WORDS = 4 << 20 };

/* One thread's share of one set of programs. */
typedef struct {
    programs *out;
    lowerer work;
    program_part part; /* a copy while it is written, as neighbouring parts share a cache line */
    int slots;
    int64_t hoisted;
} program_writer;

typedef struct {
    const source *input;
    bool skip_invalid;
    interruption *interrupt;
    program_writer writers[2]; /* of the ordinary programs and, if asked for, those of slopes */
    int writer_count;
    tree expression;
    double parse_seconds, lower_seconds; /* of a sample: the clock costs as much as a few nodes */
    we_error error;
} worker;

static bool allocate_programs(programs *out, const lowering_options *options, int64_t count,
                              int threads, we_error *error) {
    *out = (programs){.count = count};
    out->part_size = larger(MIN_PART, divide_up(count, PARTS_PER_THREAD * threads));
    /* The entries are not cleared, so that the threads are the first to touch them. */
    out->entries = malloc(((size_t)count + 1) * sizeof *out->entries);
    out->nodes = calloc((size_t)count + 1, sizeof *out->nodes);
    out->statuses = calloc((size_t)count + 1, sizeof *out->statuses);
    out->parts = calloc((size_t)(count / out->part_size) + 1, sizeof *out->parts);
    if (options->rules)
        out->shapes = malloc(((size_t)count + 1) * sizeof *out->shapes);
    if (!out->entries || !out->nodes || !out->statuses || !out->parts ||
        (options->rules && !out->shapes))
        return OUT_OF_MEMORY(error);
    out->part_count = divide_up(count, out->part_size);
    return true;
}

static void draw_from_stock(programs *out, word_stock *stock) {
    out->stock = stock;
    for (int64_t part = 0; stock && stock->count > 0 && part < out->part_count; part++) {
        out->parts[part].words = stock->arrays[--stock->count];
        stock->words -= out->parts[part].words.capacity;
    }
}

static void return_to_stock(word_stock *stock, word_array words) {
    if (!stock || stock->count == COUNT_OF(stock->arrays) ||
        stock->words + words.capacity > MAX_STOCKED_WORDS) {
        free(words.items);
        return;
    }
    words.count = 0;
    stock->arrays[stock->count++] = words;
    stock->words += words.capacity;
}

void free_stock(word_stock *stock) {
    while (stock->count > 0)
        free(stock->arrays[--stock->count].items);
    stock->words = 0;
}

static bool write_program(program_writer *self, const node *nodes, int64_t count, entry *program) {
    int32_t root = build_graph(&self->work, nodes, count);
    return root != NO_VALUE &&
           schedule(&self->work, root, &self->part.words, program, &self->slots);
}

static bool write_slopes(program_writer *self, const node *nodes, int64_t count, entry *program,
                         slope_shape *shape) {
    bool ok = build_slopes(&self->work, nodes, count, shape) &&
              schedule_outputs(&self->work, &self->part.words, program, &shape->slots);
    self->slots = (int)larger(self->slots, shape->slots);
    return ok;
}

/* The entry counts from the start of the part, until place_entries. False if memory ran out. */
static bool lower_tree(program_writer *self, const tree *expression, int64_t index) {
    entry *program = &self->out->entries[index];
    slope_shape *shapes = self->out->shapes;
    const node *nodes = expression->nodes.items;
    if (shapes)
        shapes[index] = (slope_shape){.parameters = (int32_t)expression->parameters};
    if (!(shapes ? write_slopes(self, nodes, expression->nodes.count, program, &shapes[index])
                 : write_program(self, nodes, expression->nodes.count, program)))
        return false;
    program->parameters = self->part.parameters;
    self->hoisted += program->hoisted;
    return true;
}

static bool can_be_derived(worker *self, int64_t index) {
    if (self->expression.parameters <= WE_MAX_FIT_PARAMETERS)
        return true;
    set_error(&self->error, WE_ERROR_LIMIT,
              "it has %" PRId64 " parameters, and derivatives and fits allow %d",
              self->expression.parameters, WE_MAX_FIT_PARAMETERS);
    self->error.expression = index;
    return false;
}

static bool lower_expression(worker *self, int64_t index) {
    const tree *parsed = &self->expression;
    bool timed = index % TIMED_EVERY == 0;
    double start = timed ? seconds_now() : 0;
    bool read = parse_expression(self->input, index, &self->expression, &self->error);
    bool valid = read && (self->writer_count == 1 || can_be_derived(self, index));
    if (!valid && !(self->skip_invalid && is_invalid(self->error.status)))
        return false;
    double middle = timed ? seconds_now() : 0;

    const int64_t *counts = self->input->expressions.parameter_counts;
    if (counts && (counts[index] < 0 || counts[index] > INT32_MAX))
        return FAIL(&self->error, WE_ERROR_ARGUMENT, "a parameter count is out of range");
    tree nothing = {.nodes = {&(node){.op = OP_LITERAL, .value = NAN}, 1, 0}};
    for (program_writer *each = self->writers; each < self->writers + self->writer_count; each++) {
        each->out->statuses[index] = valid ? WE_OK : self->error.status;
        each->out->nodes[index] = valid ? (int32_t)parsed->nodes.count : 0;
        if (!lower_tree(each, valid ? parsed : &nothing, index))
            return OUT_OF_MEMORY(&self->error);
        each->part.parameters += counts ? counts[index] : read ? parsed->parameters : 0;
    }
    if (timed) {
        self->parse_seconds += middle - start;
        self->lower_seconds += seconds_now() - middle;
    }
    return true;
}

static int64_t end_of_part(const programs *all, int64_t part) {
    return smaller((part + 1) * all->part_size, all->count);
}

/* Growing by doubling would copy the words and touch twice the memory, so the first expressions
 * give an estimate for all, with a quarter to spare. */
static bool make_room(worker *self) {
    bool ok = true;
    for (int i = 0; ok && i < self->writer_count; i++) {
        word_array *words = &self->writers[i].part.words;
        ok = RESERVE(*words, words->count * TRIAL_SHARE * 5 / 4) || OUT_OF_MEMORY(&self->error);
    }
    return ok;
}

static bool lower_part(void *workers, int64_t part, int thread, we_error *error) {
    worker *self = (worker *)workers + thread;
    const programs *all = self->writers[0].out;
    int64_t first = part * all->part_size, end = end_of_part(all, part);
    int64_t trial = (end - first) / TRIAL_SHARE;
    for (program_writer *each = self->writers; each < self->writers + self->writer_count; each++)
        each->part = each->out->parts[part];
    bool ok = true;
    for (int64_t index = first; ok && index < end; index++) {
        if (index % TIMED_EVERY == 0 && is_interrupted(self->interrupt, thread))
            break;
        ok = (index != first + trial || make_room(self)) && lower_expression(self, index);
    }
    for (program_writer *each = self->writers; each < self->writers + self->writer_count; each++)
        each->out->parts[part] = each->part;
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
static void retire(program_writer *self) {
    programs *out = self->out;
    out->slots = (int)larger(out->slots, self->slots);
    out->hoisted += self->hoisted;
    for (int op = 0; op < OPERATION_COUNT; op++)
        out->operations[op] += self->work.operations[op];
    free_lowerer(&self->work);
}

bool lower_together(const source *input, const wanted_programs *wanted, int wanted_count,
                    bool skip_invalid, int threads, const observer *watcher, we_error *error) {
    worker model = {input, skip_invalid, watcher->interrupt, .writer_count = wanted_count};
    for (int i = 0; i < wanted_count; i++) {
        model.writers[i] = (program_writer){wanted[i].out, .work.options = wanted[i].options};
        if (!allocate_programs(wanted[i].out, &wanted[i].options, input->expressions.count, threads,
                               error))
            return false;
        draw_from_stock(wanted[i].out, wanted[i].stock);
    }
    int64_t parts = wanted->out->part_count, worker_count = clamp(parts, 1, threads);
    worker *workers = malloc((size_t)worker_count * sizeof *workers);
    if (!workers)
        return OUT_OF_MEMORY(error);
    double start = enter_phase(watcher, WE_PHASE_PARSE), parsing = 0, lowering = 0;
    for (worker *each = workers; each < workers + worker_count; each++)
        *each = model;
    bool ok = try_in_parallel((parallel_loop){parts, threads, watcher->interrupt}, lower_part,
                              workers, error);
    for (worker *each = workers; each < workers + worker_count; each++) {
        parsing += each->parse_seconds;
        lowering += each->lower_seconds;
        for (int i = 0; i < wanted_count; i++)
            retire(&each->writers[i]);
        free(each->expression.nodes.items);
    }
    free(workers);
    for (int i = 0; ok && i < wanted_count; i++) {
        place_parts(wanted[i].out);
        run_in_parallel(parts, threads, place_entries, wanted[i].out);
    }
    leave_phase_pair(watcher, WE_PHASE_PARSE, start, parsing, lowering);
    return ok;
}

bool lower_batch(const source *input, const lowering_options *options, bool skip_invalid,
                 int threads, const observer *watcher, programs *out, we_error *error) {
    return lower_together(input, &(wanted_programs){*options, out, NULL}, 1, skip_invalid, threads,
                          watcher, error);
}

bool lower_common(const lowering_options *options, programs *out, we_error *error) {
    const common_subtrees *common = options->common;
    if (!allocate_programs(out, options, common->columns, 1, error))
        return false;
    program_writer self = {out, .work.options = *options};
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
            ok = lower_tree(&self, &(tree){.nodes = {nodes, each->count + each->is_base, 0}},
                            column++);
        }
    }
    out->parts[0] = self.part;
    place_parts(out);
    retire(&self);
    return ok || OUT_OF_MEMORY(error);
}

void free_programs(programs *all) {
    for (int64_t part = all->part_count - 1; part >= 0; part--)
        return_to_stock(all->stock, all->parts[part].words);
    free(all->parts);
    free(all->entries);
    free(all->nodes);
    free(all->shapes);
    free(all->statuses);
    *all = (programs){0};
}
