/* A batch's programs, parsed and lowered on all threads. */
#ifndef PROGRAM_PROGRAMS_H
#define PROGRAM_PROGRAMS_H

#include "base/observer.h"
#include "program/lower.h"

/* The words stay where the threads wrote them: joining the parts would cost a pass over fresh
 * memory. Entries count words as if the parts were joined, which on the GPU they are. */
typedef struct {
    word_array words;
    int64_t start;           /* among the batch's words */
    int64_t parameters;      /* how many its expressions take */
    int64_t first_parameter; /* among the batch's parameters */
} program_part;

/* Freed parts' words, kept for the next batch: malloc would hand their pages back to the system,
 * and every generation of a search would fault them in again. */
typedef struct {
    word_array arrays[512];
    int count;
    int64_t words; /* their capacity */
} word_stock;

void free_stock(word_stock *stock);

typedef struct {
    int64_t count;
    entry *entries;      /* [count + 1]; the last holds the totals of words and parameters */
    int32_t *nodes;      /* [count], as written */
    uint8_t *statuses;   /* [count] */
    slope_shape *shapes; /* [count], or NULL unless these are programs of slopes */
    program_part *parts;
    word_stock *stock; /* where the parts' words come from and go back to, or NULL */
    int64_t part_count, part_size;
    int slots;                           /* the most that a program needs */
    int64_t operations[OPERATION_COUNT]; /* done on each row, by all the programs */
    int64_t hoisted;                     /* operations done once an evaluation, by all of them */
} programs;

/* These three leave `out` for free_programs, whether or not they succeed. */
bool lower_batch(const source *input, const lowering_options *options, bool skip_invalid,
                 int threads, const observer *watcher, programs *out, we_error *error);

typedef struct {
    lowering_options options;
    programs *out;
    word_stock *stock; /* or NULL; it must outlive `out` */
} wanted_programs;

/* Parses each expression once, for the ordinary programs and, if `wanted_count` is 2, those of
 * slopes. */
bool lower_together(const source *input, const wanted_programs *wanted, int wanted_count,
                    bool skip_invalid, int threads, const observer *watcher, we_error *error);

/* One program for each column of options->common. */
bool lower_common(const lowering_options *options, programs *out, we_error *error);

void free_programs(programs *all);

/* How often the programs apply an operator to a row. */
static inline int64_t operator_uses(const programs *all, operation op) {
    return all->operations[op] + (op == OP_POWER ? all->operations[OP_RAISE] : 0);
}

static inline word *words_of(const programs *all, int64_t expression) {
    const program_part *part = &all->parts[expression / all->part_size];
    return part->words.items + (all->entries[expression].start - part->start);
}

#endif
