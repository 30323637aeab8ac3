/* The tensor engine: its devices, its memory and its kernels. */
#ifndef TENSOR_ENGINE_H
#define TENSOR_ENGINE_H

#include <clml/tensor.h>
#include <glib.h>

#include "sched/multi/partition.h"
#include "tensor/kernel_cache.h"

struct clml_tensor_engine {
    clml_context *context;
    size_t thread_limit;
    bool has_doubles;
    bool allows_tf32;

    sched_partition partition; /* It has no workers for the C reference. */
    kernel_cache kernels[CLML_MAX_DEVICES];
    /* Of the first worker, whose device holds the tensors; NULL for the C reference. */
    const sched *scheduler;
    rt_stream *stream;

    /* These belong to storage.c. */
    GQueue resident; /* Storages on the device, the most recently used first. */
    GQueue spares;   /* Storages that no tensor uses, kept for their buffers. */
    size_t spare_bytes;
    rt_host_block staging;
    size_t staged_bytes;
    uint64_t holds; /* Counts the calls of storage_hold_on_device. */

    GQueue pending;   /* The tensors that have an expression; see array/expression.h. */
    GQueue constants; /* See constants.h. The most recently used first. */
};

static inline bool engine_is_reference(const clml_tensor_engine *engine)
{
    return !engine->scheduler;
}

/* sched_build for the first device, through the engine's cache. The program's source must be
 * static. The kernel stays valid for the next KERNEL_CACHE_ENTRIES - 1 kernels asked for. */
clml_status engine_kernel(clml_tensor_engine *engine, const rt_program *program, const char *name,
                          sched_shape shape, const sched_tile *tile, sched_kernel *out,
                          clml_error *error);

#endif
