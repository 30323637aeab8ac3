/* Random ranged inner products, whose results are exact and whose hooks also exist in C. */
#ifndef TESTS_TENSOR_PRODUCTS_H
#define TESTS_TENSOR_PRODUCTS_H

#include <clml/inner_product.h>

#include "tensor/tensors.h"

typedef enum product_kind {
    PRODUCT_ORDERED, /* Its result depends on the order of the steps. */
    PRODUCT_MERGED,  /* A sum and a maximum, with a merge hook. */
    PRODUCT_SCAN,
    PRODUCT_SECOND_PASS,
    PRODUCT_BLOCK,
    PRODUCT_KINDS,
} product_kind;

/* Gives a description the names, state, hooks and results of a kind. Its inputs are: 0 and 1, any
 * tensors; 2, which must not move along an accumulation axis; and 3, an index. Values must be whole
 * numbers below 256 in size. */
void product_set_strategy(clml_inner_product *product, product_kind kind, bool has_vectors);

/* A square window over a picture, with PRODUCT_ORDERED; and a matrix's rows, with PRODUCT_MERGED.
 */
clml_inner_product product_window(clml_tensor_engine *engine, size_t height, size_t width,
                                  size_t window, clml_border border);
clml_inner_product product_rows(clml_tensor_engine *engine, size_t rows, size_t columns);

/* A description with about `points` points at most, on tensors of `engine`. */
clml_inner_product product_draw(clml_tensor_engine *engine, GRand *random, product_kind kind,
                                size_t points);

/* Runs a description whose tensors are the reference's, there and in `engine`, and compares. */
void product_assert_agrees(clml_tensor_engine *engine, const clml_inner_product *product,
                           const char *what);

#endif
