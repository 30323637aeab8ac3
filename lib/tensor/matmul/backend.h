/* Batched matrix products, after their arguments are checked. */
#ifndef TENSOR_MATMUL_BACKEND_H
#define TENSOR_MATMUL_BACKEND_H

#include "tensor/tensor.h"

/* `a` is (..., M, K), `b` is (..., K, N) and the result is (..., M, N), with the same batch. Both
 * are evaluated, and no side is 0. */
typedef struct matmul_job {
    clml_tensor *a;
    clml_tensor *b;
    clml_shape shape;
    clml_dtype dtype;
    bool allows_tf32;
} matmul_job;

/* A result may have gaps between its rows. */
typedef clml_status matmul_backend(const matmul_job *job, clml_tensor **out, clml_error *error);

matmul_backend matmul_on_host;
matmul_backend matmul_on_device;
/* The kernels of sched/matmul.h. If they do not suit the job, it gives CLML_OK and no result. */
matmul_backend matmul_try_tuned;

/* Counts axes from the end: 1 is the columns, and 2 the rows. */
static inline size_t side_from_end(const clml_shape *shape, size_t axis)
{
    return shape->sides[shape->rank - axis];
}

static inline int64_t stride_from_end(const clml_tensor *tensor, size_t axis)
{
    return tensor->layout.strides[tensor->info.shape.rank - axis];
}

static inline size_t matmul_batch_count(const matmul_job *job)
{
    size_t count = 1;
    for (size_t i = 0; i + 2 < job->shape.rank; i++) {
        count = size_mul(count, job->shape.sides[i]);
    }
    return count;
}

#endif
