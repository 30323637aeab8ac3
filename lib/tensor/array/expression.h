/* Element-wise results that are not computed yet. Such a tensor holds its operands until it is
 * evaluated, and is meanwhile in the engine's `pending`, the newest first. */
#ifndef TENSOR_ARRAY_EXPRESSION_H
#define TENSOR_ARRAY_EXPRESSION_H

#include "tensor/array/chain.h"

typedef struct expression_recipe {
    int op;
    clml_dtype dtype;
    clml_tensor *operands[STEP_MAX_OPERANDS]; /* Those past the last are NULL. */
    array_number constant;
} expression_recipe;

/* A tensor that is computed when it is needed. The caller has checked the operands' types, and that
 * their shapes broadcast to `shape`. */
clml_status expression_create(clml_tensor_engine *engine, const expression_recipe *recipe,
                              const clml_shape *shape, clml_tensor **out, clml_error *error);
/* The tensor itself if it has that type, and otherwise a cast. */
clml_status expression_as(clml_tensor *tensor, clml_dtype dtype, clml_tensor **out,
                          clml_error *error);
/* Ends the tensor's expression, if it has one, without computing it. */
void expression_discard(clml_tensor *tensor);

/* The steps that give a tensor's elements, for a kernel that consumes them. It is valid until the
 * next call here. Parts that do not fit, or that an earlier kernel computed, are evaluated. */
clml_status expression_chain(clml_tensor *tensor, array_chain *chain, clml_error *error);
/* Evaluates the expressions that read the storage, so that it may be changed. */
clml_status expression_evaluate_readers(const tensor_storage *storage, clml_error *error);

#endif
