/* The part of a config that names evaluators besides the built-in three. */
#ifndef SUITE_CONFIG_ENTRANTS_H
#define SUITE_CONFIG_ENTRANTS_H

#include "suite/config.h"
#include "suite/yaml_file.h"

/* Fills config->entrants from the root's `entrants`. */
bool read_entrants(yaml_file *file, yaml_node_t *root, suite_config *config);

/* The built-in evaluators, then the config's entrants; the array also ends with NULL. */
GPtrArray *config_evaluator_names(const suite_config *config);

#endif
