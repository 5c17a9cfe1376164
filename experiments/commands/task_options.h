/* The options that `eval` and `fit` share, as argp children. `show` takes the language's alone. */
#ifndef COMMANDS_TASK_OPTIONS_H
#define COMMANDS_TASK_OPTIONS_H

#include "inputs/problem.h"

#include <argp.h>

typedef struct {
    problem_request request;
    GStrv columns, definitions; /* storage behind the request's */
    bool evaluator_stated;
    we_evaluator evaluator;
    we_precision precision;
    const char *out;
} task_options;

void task_options_clear(task_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(task_options, task_options_clear)

/* The input of each is a task_options. */
extern const struct argp language_parser; /* what it takes to read one expression */
extern const struct argp task_parser; /* that, the arguments EXPRS DATA, and the other options */

#endif
