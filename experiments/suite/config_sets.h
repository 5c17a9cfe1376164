/* The parts of a config that say what is evaluated. */
#ifndef SUITE_CONFIG_SETS_H
#define SUITE_CONFIG_SETS_H

#include "suite/config.h"
#include "suite/yaml_file.h"

/* Makes config->mixes and config->sets from the root's `mixes` and `sets`. */
bool read_mixes_and_sets(yaml_file *file, yaml_node_t *root, suite_config *config);

/* The error lists the config's mixes. */
bool check_mix_name(yaml_file *file, const yaml_node_t *node, const suite_config *config,
                    const char *name);

#endif
