/* Launches that do not depend on each other, given to the card in one call as a CUDA graph. */
#ifndef GPU_DRIVER_GRAPH_H
#define GPU_DRIVER_GRAPH_H

#include "gpu/driver/card.h"

typedef struct {
    const kernel *code;
    launch_shape shape;
    traversal_arguments arguments;
    CUgraphNode node;
} graph_launch;

typedef struct {
    graph_launch *launches; /* the owner fills in all but their nodes */
    int64_t count;
    CUgraph graph;
    CUgraphExec executable; /* NULL until the launches have been recorded */
} launch_graph;

/* Call whenever the launches have changed; their kernels must not. A failure leaves no graph. */
bool record_graph(card *gpu, launch_graph *all, we_error *error);
bool run_graph(card *gpu, const launch_graph *all, CUstream stream, we_error *error);

/* Leaves the array of launches. */
void destroy_graph(card *gpu, launch_graph *all);

#endif
