/* What the reference and the devices each do with a chain. Every tensor here is evaluated, and has
 * elements. `into` has the right shape, and shares no elements with an input. */
#ifndef TENSOR_ARRAY_BACKEND_H
#define TENSOR_ARRAY_BACKEND_H

#include "tensor/array/chain.h"

/* A reduction as an operator that combines the chain's values. */
typedef struct array_fold {
    clml_operator op;   /* ADD, MULTIPLY, MINIMUM or MAXIMUM. */
    array_number start; /* The operator's identity. */
    uint32_t axes;      /* Bit i says that axis i is reduced. */
    bool divides;       /* The result is divided by `divisor`. */
    double divisor;
} array_fold;

typedef struct array_backend {
    /* `into` may be any view. */
    clml_status (*map)(const array_chain *chain, clml_tensor *into, clml_error *error);
    /* `into` has the other axes in C order. It may be FLOAT16 if the chain is FLOAT32. */
    clml_status (*reduce)(const array_chain *chain, const array_fold *fold, clml_tensor *into,
                          clml_error *error);
    /* The position of the fold's minimum or maximum. */
    clml_status (*locate)(const array_chain *chain, const array_fold *fold, clml_tensor *into,
                          clml_error *error);
    /* Running sums along an axis, into any view. `starts` is NULL for zeros, or has the chain's
     * type and the other axes in C order. */
    clml_status (*scan)(const array_chain *chain, size_t axis, clml_tensor *starts,
                        clml_tensor *into, clml_error *error);
    /* NULL if the backend leaves it to the reductions. */
    clml_status (*softmax)(const array_chain *chain, size_t axis, clml_tensor *into,
                           clml_error *error);
    /* into[i, j, k] = table[i, indices[j], k]. All are in C order, and the indices are INT64 and in
     * range. Negative ones count from the end. */
    clml_status (*take)(clml_tensor *table, clml_tensor *indices, clml_tensor *into,
                        clml_error *error);
} array_backend;

extern const array_backend ARRAY_REFERENCE;
extern const array_backend ARRAY_DEVICE;

static inline const array_backend *array_backend_of(const clml_tensor_engine *engine)
{
    return engine_is_reference(engine) ? &ARRAY_REFERENCE : &ARRAY_DEVICE;
}

#endif
