/* One launch of an operation whose operands are on a device. */
#ifndef TENSOR_RANGED_LAUNCH_H
#define TENSOR_RANGED_LAUNCH_H

#include "tensor/ranged/operation.h"

/* Plans and compiles it unless the cache has it. `buffers` has an entry for each operand. */
clml_status ranged_launch(const sched_worker *worker, kernel_cache *cache,
                          const ranged_operation *operation, rt_buffer *const *buffers,
                          clml_error *error);

#endif
