/* Any matrix product, as a ranged inner product. */
#include <stdio.h>

#include "core/error.h"
#include "tensor/matmul/backend.h"
#include "tensor/ranged/ranged.h"

/* The lanes of a vector may share a sum from this length on, and else have one each. */
static const size_t LEAST_DIVIDED_SUM = 8;

/* Integers are summed without a sign, because only then is wrapping defined. */
static clml_dtype type_of_sum(clml_dtype dtype)
{
    if (dtype_is_float(dtype) || dtype == CLML_DTYPE_BOOL) {
        return dtype_computed(dtype);
    }
    return clml_dtype_bytes(dtype) == sizeof(uint64_t) ? CLML_DTYPE_UINT64 : CLML_DTYPE_UINT32;
}

static clml_operand factor(const char *name, clml_tensor *tensor, clml_dtype dtype, size_t row_axis,
                           size_t column_axis)
{
    const size_t batch_rank = tensor->info.shape.rank - 2;
    clml_operand operand = {.name = name, .tensor = tensor, .dtype = dtype};
    for (size_t i = 0; i < batch_rank; i++) {
        operand.index[i].strides[i] = tensor->layout.strides[i] != 0;
    }
    operand.index[batch_rank].strides[row_axis] = 1;
    operand.index[batch_rank + 1].strides[column_axis] = 1;
    return operand;
}

static clml_status multiply_in_general(const matmul_job *job, clml_tensor **out, clml_error *error)
{
    const size_t k = job->shape.rank;
    const clml_dtype summed = type_of_sum(job->dtype);
    const bool is_bool = job->dtype == CLML_DTYPE_BOOL;
    char post[32];
    snprintf(post, sizeof post, "out = to_%s(sum);", dtype_kernel_name(job->dtype));
    clml_inner_product product = {
        .parallel_axes = k,
        .accumulation_axes = 1,
        .inputs = {factor("a", job->a, summed, k - 2, k), factor("b", job->b, summed, k, k - 1)},
        .results = {{.name = "out", .dtype = job->dtype}},
        .strategy = {.state = {{"sum", summed, 0}},
                     .loop = is_bool ? "sum |= a & b;" : "sum = a * b + sum;",
                     .merge = is_bool ? "sum |= other_sum;" : "sum += other_sum;",
                     .post = post,
                     .flags = CLML_STRATEGY_VECTORS | CLML_STRATEGY_FUSED},
    };
    for (size_t i = 0; i < k; i++) {
        product.sizes[i] = job->shape.sides[i];
    }
    product.sizes[k] = side_from_end(&job->a->info.shape, 1);
    if (product.sizes[k] < LEAST_DIVIDED_SUM) {
        product.strategy.merge = NULL;
    }
    return ranged_run(job->a->info.engine, &product, out, "tensor.matmul", error);
}

clml_status matmul_on_device(const matmul_job *job, clml_tensor **out, clml_error *error)
{
    clml_error failure;
    const clml_status status = matmul_try_tuned(job, out, &failure);
    if (status != CLML_OK && status != CLML_ERROR_MEMORY) {
        return FAIL(error, status, "%s", failure.message);
    }
    return *out ? CLML_OK : multiply_in_general(job, out, error);
}
