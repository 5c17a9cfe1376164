#include "gpu/driver/graph.h"

/* Changing a node of the executable graph costs far less than making that again. */
static bool record_launch(card *gpu, launch_graph *all, graph_launch *each, we_error *error) {
    CUDA_KERNEL_NODE_PARAMS node = {.func = each->code->function,
                                    .gridDimX = (unsigned)each->shape.blocks,
                                    .gridDimY = 1,
                                    .gridDimZ = 1,
                                    .blockDimX = (unsigned)each->shape.block_size,
                                    .blockDimY = 1,
                                    .blockDimZ = 1,
                                    .sharedMemBytes = (unsigned)each->shape.shared_bytes,
                                    .kernelParams = (void *[]){&each->arguments}};
    return all->executable
               ? CUDA(&gpu->cuda, cuGraphExecKernelNodeSetParams, all->executable, each->node,
                      &node)
               : CUDA(&gpu->cuda, cuGraphAddKernelNode, &each->node, all->graph, NULL, 0, &node);
}

bool record_graph(card *gpu, launch_graph *all, we_error *error) {
    bool ok = all->graph || CUDA(&gpu->cuda, cuGraphCreate, &all->graph, 0);
    for (int64_t i = 0; ok && i < all->count; i++)
        ok = record_launch(gpu, all, &all->launches[i], error);
    ok = ok && (all->executable ||
                CUDA(&gpu->cuda, cuGraphInstantiateWithFlags, &all->executable, all->graph, 0));
    if (!ok)
        destroy_graph(gpu, all);
    return ok;
}

bool run_graph(card *gpu, const launch_graph *all, CUstream stream, we_error *error) {
    bool ok = true;
    for (int64_t i = 0; ok && i < all->count; i++)
        ok = announce_launch(gpu, all->launches[i].code, all->launches[i].shape, error);
    return ok && CUDA(&gpu->cuda, cuGraphLaunch, all->executable, stream);
}

void destroy_graph(card *gpu, launch_graph *all) {
    if (all->executable)
        gpu->cuda.cuGraphExecDestroy(all->executable);
    if (all->graph)
        gpu->cuda.cuGraphDestroy(all->graph);
    all->executable = NULL;
    all->graph = NULL;
}
