/* A suite's config, checked but not yet acted on: no file that it names has been opened.
 * docs/configs.md describes the keys. Texts are interned. */
#ifndef SUITE_CONFIG_H
#define SUITE_CONFIG_H

#include "inputs/reading_options.h"
#include "suite/axes.h"
#include "suite/data_recipe.h"
#include "suite/generator.h"
#include "suite/sampling.h"

typedef struct {
    int64_t count, min_nodes, max_nodes, variables, seed;
    const char *mix;
} generate_config;

/* The first expression's mean, or its loss, is within tolerance + 5 deviation / sqrt(rows). */
typedef struct {
    double value; /* NaN if nothing is expected */
    double tolerance, deviation;
} expectation;

typedef struct {
    const char *name;
    int line;
    /* The expressions come from one of these three. */
    const char *file;
    GPtrArray *texts;
    bool generated;
    generate_config generate;
    const char *params;
    GPtrArray *definitions; /* ends with NULL */
    reading_options reading;
    int64_t lines, min_parameters, max_parameters; /* choose among the file's; 0 is no bound */
    const char *best;                              /* a file with a known loss for each line */
    int64_t count;
    int64_t optional;      /* 1: the set is left out if one of its files is missing */
    const char *data_file; /* NULL means `data` makes it */
    const char *target;
    GPtrArray *columns; /* ends with NULL */
    data_recipe data;
    expectation expect;
} set_config;

typedef struct {
    const char *name;
    int line;
    int64_t evaluator;
    /* It is one of these two. */
    const char *library; /* an absolute path */
    GPtrArray *command;  /* ends with NULL */
    const char *folder;  /* the config's, where the command runs */
    const char *options;
    double accuracy;
    int64_t optional;
    int64_t device; /* ABSENT until the planner has asked the entrant */
} entrant_config;

/* One cross product. Each step of an ablation is one of its own. */
typedef struct {
    const char *name;              /* or NULL */
    int64_t step;                  /* in its ablation, or ABSENT */
    GPtrArray *values[AXIS_COUNT]; /* texts for axis_parse; NULL leaves the default */
    int lines[AXIS_COUNT];
    sampling_rule sampling;
} sweep_config;

typedef struct {
    const char *path, *text;
    const char *name;
    int64_t seed;
    double perturbation;
    int64_t ceilings;
    GArray *mixes;    /* operator_mix */
    GArray *sets;     /* set_config */
    GArray *entrants; /* entrant_config */
    GArray *sweeps;   /* sweep_config */
    GPtrArray *metrics;
    int metrics_line;
} suite_config;

#define ENTRANT_AT(config, index) (&g_array_index((config)->entrants, entrant_config, index))

/* The config's text, interned. */
const char *config_load_text(const char *path, GError **error);

/* Paths in the text are relative to the folder of `path`. */
suite_config *config_parse(const char *path, const char *text, GError **error);
void config_free(suite_config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(suite_config, config_free)

/* By interned name; NULL if there is none. */
const set_config *config_find_set(const suite_config *config, const char *name);
const operator_mix *config_find_mix(const suite_config *config, const char *name);

/* NULL for a built-in evaluator. */
entrant_config *config_find_entrant(const suite_config *config, int64_t evaluator);

#endif
