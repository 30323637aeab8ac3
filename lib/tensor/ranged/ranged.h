/* The ranged inner product, for the module's own operations. */
#ifndef TENSOR_RANGED_RANGED_H
#define TENSOR_RANGED_RANGED_H

#include <clml/inner_product.h>

#include "tensor/tensor.h"

enum {
    /* A GPU writes out this many steps of a strategy that has an array in its state. */
    RANGED_UNROLLED_STEPS = 81
};

/* clml_inner_product_run, with its time counted under the literal `stage`. */
clml_status ranged_run(clml_tensor_engine *engine, const clml_inner_product *product,
                       clml_tensor **out, const char *stage, clml_error *error);

/* The same into views that the caller made, with any strides. Each has its result's type and shape.
 * It may share elements with an input only if each output reads no element but its own. */
clml_status ranged_run_into(clml_tensor_engine *engine, const clml_inner_product *product,
                            clml_tensor *const *results, const char *stage, clml_error *error);

#endif
