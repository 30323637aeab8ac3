/* Checking a caller's description of a ranged inner product. */
#ifndef TENSOR_RANGED_CHECK_H
#define TENSOR_RANGED_CHECK_H

#include <clml/inner_product.h>

/* The entries of one of a description's lists, up to the first without a name. */
#define FOR_NAMED(entry, list)                    \
    for (__typeof__ (&(list)[0])(entry) = (list); \
         (entry) < (list) + G_N_ELEMENTS(list) && (entry)->name; (entry)++)

clml_status ranged_check(const clml_tensor_engine *engine, const clml_inner_product *product,
                         clml_error *error);

/* The shape of a result of a description that has passed. */
clml_shape ranged_result_shape(const clml_inner_product *product, const clml_result *result);

#endif
