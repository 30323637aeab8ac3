/* Matrix products of tensors. */
#ifndef CLML_MATMUL_H
#define CLML_MATMUL_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

/* numpy.matmul. The last two axes are (M, K) in `a` and (K, N) in `b`, and those before them are
 * broadcast. An `a` with one axis is a row and such a `b` is a column, and the result lacks that
 * axis. Rank 0 is an error, and K = 0 gives zeros.
 *
 * The types are promoted as in NumPy. Integers wrap, BOOL is the OR of ANDs, and FLOAT16 is summed
 * in FLOAT32. The order of a floating-point sum depends on the shapes and the device. With
 * CLML_TENSOR_TF32, a large FLOAT32 product may round its factors to 11 significant bits. */
CLML_API clml_status clml_tensor_matmul(clml_tensor *a, clml_tensor *b, clml_tensor **out,
                                        clml_error *error);

CLML_END_DECLS

#endif
