/* Dividing a long accumulation. Its segments become one more parallel axis, whose outputs are the
 * strategy's state. A second operation merges those. */
#ifndef TENSOR_RANGED_SEGMENTS_H
#define TENSOR_RANGED_SEGMENTS_H

#include "tensor/ranged/operation.h"

/* Runs an arranged operation, in segments if it merges and gains from them. They depend on its
 * shape and on the first device, and not on the memory that is free. */
clml_status ranged_run_in_segments(clml_tensor_engine *engine, ranged_operation *operation,
                                   clml_error *error);

#endif
