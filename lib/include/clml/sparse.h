/* Sparse matrices in compressed sparse row (CSR) form, times a dense vector or matrix. */
#ifndef CLML_SPARSE_H
#define CLML_SPARSE_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

/* A matrix as SciPy and PyTorch hold it. Row i has the entries from row_starts[i] up to
 * row_starts[i + 1]. Its columns may come in any order, and those that repeat are added. Fixed. */
typedef struct clml_csr {
    size_t rows; /* Rows and columns are each below 2^31. */
    size_t columns;
    size_t entries;
    const void *row_starts;     /* rows + 1 of them, which rise from 0 to `entries`. */
    const void *column_indices; /* One for each entry, */
    const void *values;         /* and so are these. */
    clml_dtype index_dtype;     /* Of the starts and the indices: INT32 or INT64. */
    clml_dtype dtype;           /* Of the values: FLOAT32 or FLOAT64. */
} clml_csr;

/* A matrix that is laid out for an engine's device. Like a tensor, it is for one thread at a time
 * and must not outlive the engine. */
typedef struct clml_sparse clml_sparse;

typedef struct clml_sparse_info {
    clml_tensor_engine *engine;
    clml_dtype dtype;
    size_t rows;
    size_t columns;
    size_t entries;
} clml_sparse_info;

/* Checks and copies the matrix. An error names the first row start or entry that is wrong. */
CLML_API clml_status clml_sparse_create(clml_tensor_engine *engine, const clml_csr *csr,
                                        clml_sparse **out, clml_error *error);
CLML_API void clml_sparse_destroy(clml_sparse *matrix);
CLML_API const clml_sparse_info *clml_sparse_get_info(const clml_sparse *matrix);

/* The product with a tensor of the matrix's type. A shape of (columns) gives (rows), and one of
 * (columns, n) gives (rows, n). On one device it repeats bit for bit; devices add in different
 * orders.
 *
 * The matrix may be larger than the device's memory. `dense` and the result must fit there, or the
 * call gives CLML_ERROR_MEMORY. */
CLML_API clml_status clml_sparse_multiply(clml_sparse *matrix, clml_tensor *dense,
                                          clml_tensor **out, clml_error *error);

CLML_END_DECLS

#endif
