/* What the reference and the devices each do for sparse matrices. All arguments are checked. */
#ifndef TENSOR_SPARSE_BACKEND_H
#define TENSOR_SPARSE_BACKEND_H

#include <clml/sparse.h>

#include "tensor/tensor.h"

struct clml_sparse {
    clml_sparse_info info;
    void *state; /* The backend's. */
};

typedef struct sparse_backend {
    /* Sets the state, even if it fails. */
    clml_status (*create)(clml_sparse *matrix, const clml_csr *csr, clml_error *error);
    void (*destroy)(clml_sparse *matrix);
    /* Both tensors are in C order, with `width` columns. The result is not empty. */
    clml_status (*multiply)(clml_sparse *matrix, clml_tensor *dense, size_t width,
                            clml_tensor *result, clml_error *error);
} sparse_backend;

extern const sparse_backend SPARSE_REFERENCE;
extern const sparse_backend SPARSE_DEVICE;

/* An element of the matrix's row starts or column indices. */
static inline int64_t csr_index(const clml_csr *csr, const void *indices, size_t i)
{
    return csr->index_dtype == CLML_DTYPE_INT32 ? ((const int32_t *)indices)[i]
                                                : ((const int64_t *)indices)[i];
}

#endif
