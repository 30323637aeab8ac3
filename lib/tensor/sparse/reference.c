/* Sparse products in plain C. Each row is added up in order, in double precision. */
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/simd.h"
#include "tensor/sparse/backend.h"

enum {
    TASK_STEPS = 1 << 18, /* About so many multiply-adds make a task. */
    BLOCK_COLUMNS = 64,
};

typedef struct product {
    const clml_csr *csr;
    const void *dense;
    void *result;
    size_t width;
    size_t task_rows;
} product;

static clml_status create(clml_sparse *matrix, const clml_csr *csr, clml_error *error)
{
    const size_t index_bytes = clml_dtype_bytes(csr->index_dtype);
    clml_csr *copy = matrix->state = g_memdup2(csr, sizeof *csr);
    copy->row_starts = duplicate_bytes(csr->row_starts, (csr->rows + 1) * index_bytes);
    copy->column_indices = duplicate_bytes(csr->column_indices, csr->entries * index_bytes);
    copy->values = duplicate_bytes(csr->values, csr->entries * clml_dtype_bytes(csr->dtype));
    return copy->row_starts && copy->column_indices && copy->values
               ? CLML_OK
               : FAIL_MEMORY(error, "a sparse matrix");
}

static void destroy(clml_sparse *matrix)
{
    clml_csr *copy = matrix->state;
    free((void *)copy->row_starts);
    free((void *)copy->column_indices);
    free((void *)copy->values);
    g_free(copy);
}

ALWAYS_INLINE double real_at(const clml_csr *csr, const void *reals, size_t i)
{
    return csr->dtype == CLML_DTYPE_FLOAT32 ? ((const float *)reals)[i]
                                            : ((const double *)reals)[i];
}

ALWAYS_INLINE void multiply_row(const product *job, size_t row, size_t first_column, size_t count)
{
    const clml_csr *csr = job->csr;
    const size_t end = csr_index(csr, csr->row_starts, row + 1);
    double sums[BLOCK_COLUMNS];
    for (size_t j = 0; j < count; j++) {
        sums[j] = 0;
    }
    for (size_t entry = csr_index(csr, csr->row_starts, row); entry < end; entry++) {
        const double value = real_at(csr, csr->values, entry);
        const size_t from = csr_index(csr, csr->column_indices, entry) * job->width + first_column;
        for (size_t j = 0; j < count; j++) {
            sums[j] += value * real_at(csr, job->dense, from + j);
        }
    }
    for (size_t j = 0; j < count; j++) {
        dtype_set(csr->dtype, job->result, (ptrdiff_t)(row * job->width + first_column + j),
                  sums[j]);
    }
}

static void multiply_rows(size_t task, size_t thread, void *user)
{
    (void)thread;
    const product *job = user;
    const size_t end = size_min((task + 1) * job->task_rows, job->csr->rows);
    for (size_t row = task * job->task_rows; row < end; row++) {
        if (job->width == 1) { /* With a constant, the sum stays in a register. */
            multiply_row(job, row, 0, 1);
            continue;
        }
        for (size_t column = 0; column < job->width; column += BLOCK_COLUMNS) {
            multiply_row(job, row, column, size_min(job->width - column, BLOCK_COLUMNS));
        }
    }
}

static clml_status multiply(clml_sparse *matrix, clml_tensor *dense, size_t width,
                            clml_tensor *result, clml_error *error)
{
    const clml_csr *csr = matrix->state;
    const size_t row_steps = size_mul(csr->entries / csr->rows + 1, width);
    product job = {.csr = csr, .width = width, .task_rows = size_div_up(TASK_STEPS, row_steps)};
    TRY(tensor_on_host(dense, (void **)&job.dense, error));
    TRY(tensor_on_host(result, &job.result, error));
    parallel_for(size_div_up(csr->rows, job.task_rows), matrix->info.engine->thread_limit,
                 multiply_rows, &job);
    return CLML_OK;
}

const sparse_backend SPARSE_REFERENCE = {create, destroy, multiply};
