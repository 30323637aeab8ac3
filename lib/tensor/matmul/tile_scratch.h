/* sched_tile_arg for a kernel on tensors. A tile that is not in local memory is in a tensor, so
 * that the engine makes room for it, and reuses it without waiting. */
#ifndef TENSOR_MATMUL_TILE_SCRATCH_H
#define TENSOR_MATMUL_TILE_SCRATCH_H

#include "tensor/tensor.h"

/* Hold it on the device with the kernel's other tensors. */
static inline clml_status tile_scratch_new(clml_tensor_engine *engine, const sched_tile *tile,
                                           size_t groups, clml_tensor **out, clml_error *error)
{
    const clml_shape shape = {2, {tile->is_cached ? 0 : groups, tile->bytes}};
    return tensor_new(engine, CLML_DTYPE_UINT8, &shape, out, error);
}

static inline rt_arg tile_scratch_arg(const sched_tile *tile, const clml_tensor *scratch)
{
    return tile->is_cached ? RT_LOCAL(tile->bytes) : RT_PRIVATE(scratch->storage->buffer);
}

#endif
