/* Small tensors that an operation makes from its parameters, such as a filter's weights. The engine
 * keeps the last few, because an upload between two kernels leaves a GPU idle. */
#ifndef TENSOR_CONSTANTS_H
#define TENSOR_CONSTANTS_H

#include "tensor/tensor.h"

/* A tensor with one axis of `count` elements. Nothing may write to it. */
clml_status tensor_constant(clml_tensor_engine *engine, clml_dtype dtype, size_t count,
                            const void *data, clml_tensor **out, clml_error *error);
void tensor_release_constants(clml_tensor_engine *engine);

#endif
