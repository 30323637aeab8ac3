/* What runs a ranged inner product: the reference, or the engine's devices. */
#ifndef TENSOR_RANGED_BACKEND_H
#define TENSOR_RANGED_BACKEND_H

#include "tensor/ranged/operation.h"

typedef struct ranged_backend {
    /* There is an output at least. It may change the operation. */
    clml_status (*run)(clml_tensor_engine *engine, ranged_operation *operation, clml_error *error);
} ranged_backend;

extern const ranged_backend RANGED_REFERENCE;
extern const ranged_backend RANGED_DEVICE;

#endif
