/* Matrix products as they are defined, with sums in doubles or in integers that wrap. */
#include "core/error.h"
#include "core/parallel.h"
#include "tensor/matmul/backend.h"

enum {
    BLOCK = 32 /* A task has a square of the result with this side. */
};

typedef struct host_job {
    const matmul_job *job;
    void *a;
    void *b;
    void *result;
    size_t down; /* The tasks in one matrix. */
    size_t across;
} host_job;

typedef union line {
    double reals[BLOCK];
    uint64_t integers[BLOCK];
} line;

/* Where a matrix of the batch starts. */
static int64_t matrix_offset(const clml_tensor *tensor, size_t matrix)
{
    int64_t offset = 0;
    for (size_t i = tensor->info.shape.rank - 2; i-- > 0;) {
        offset += (int64_t)(matrix % tensor->info.shape.sides[i]) * tensor->layout.strides[i];
        matrix /= tensor->info.shape.sides[i];
    }
    return offset;
}

static void read_line(clml_dtype dtype, const void *elements, int64_t at, int64_t stride,
                      size_t count, bool is_real, line *out)
{
    for (size_t i = 0; i < count; i++, at += stride) {
        if (is_real) {
            out->reals[i] = dtype_get(dtype, elements, at);
        } else if (clml_dtype_bytes(dtype) == sizeof(uint64_t)) {
            out->integers[i] = ((const uint64_t *)elements)[at];
        } else {
            out->integers[i] = (int64_t)dtype_get(dtype, elements, at);
        }
    }
}

static void add_products(const line *column, size_t rows, const line *row, bool is_real, line *sums)
{
    for (size_t i = 0; i < rows && is_real; i++) {
        for (size_t j = 0; j < BLOCK; j++) {
            sums[i].reals[j] += column->reals[i] * row->reals[j];
        }
    }
    for (size_t i = 0; i < rows && !is_real; i++) {
        for (size_t j = 0; j < BLOCK; j++) {
            sums[i].integers[j] += column->integers[i] * row->integers[j];
        }
    }
}

static void multiply_block(size_t task, size_t thread, void *user)
{
    (void)thread;
    const host_job *h = user;
    const matmul_job *job = h->job;
    const bool is_real = dtype_is_float(job->dtype);
    const size_t height = side_from_end(&job->shape, 2);
    const size_t width = side_from_end(&job->shape, 1);
    const size_t matrix = task / h->across / h->down;
    const size_t m = task / h->across % h->down * BLOCK;
    const size_t n = task % h->across * BLOCK;
    const size_t rows = size_min(BLOCK, height - m);
    const size_t columns = size_min(BLOCK, width - n);
    int64_t a = matrix_offset(job->a, matrix) + (int64_t)m * stride_from_end(job->a, 2);
    int64_t b = matrix_offset(job->b, matrix) + (int64_t)n * stride_from_end(job->b, 1);
    line sums[BLOCK] = {{{0}}};
    line column = {{0}};
    line row = {{0}};
    for (size_t k = side_from_end(&job->a->info.shape, 1); k > 0; k--) {
        read_line(job->a->info.dtype, h->a, a, stride_from_end(job->a, 2), rows, is_real, &column);
        read_line(job->b->info.dtype, h->b, b, stride_from_end(job->b, 1), columns, is_real, &row);
        add_products(&column, rows, &row, is_real, sums);
        a += stride_from_end(job->a, 1);
        b += stride_from_end(job->b, 2);
    }
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            const ptrdiff_t at = (ptrdiff_t)((matrix * height + m + i) * width + n + j);
            if (is_real) {
                dtype_set(job->dtype, h->result, at, sums[i].reals[j]);
            } else {
                dtype_set_integer(job->dtype, h->result, at, (int64_t)sums[i].integers[j]);
            }
        }
    }
}

clml_status matmul_on_host(const matmul_job *job, clml_tensor **out, clml_error *error)
{
    clml_tensor_engine *engine = job->a->info.engine;
    host_job h = {.job = job,
                  .down = size_div_up(side_from_end(&job->shape, 2), BLOCK),
                  .across = size_div_up(side_from_end(&job->shape, 1), BLOCK)};
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(engine, job->dtype, &job->shape, &result, error));
    TRY(tensor_on_host(job->a, &h.a, error));
    TRY(tensor_on_host(job->b, &h.b, error));
    TRY(tensor_on_host(result, &h.result, error));
    parallel_for(matmul_batch_count(job) * h.down * h.across, engine->thread_limit, multiply_block,
                 &h);
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
