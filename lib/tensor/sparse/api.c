#include <inttypes.h>

#include "core/error.h"
#include "tensor/sparse/backend.h"

/* The parts that long rows are cut into are then numbered in 31 bits. */
#define MAX_ENTRIES (UINT64_C(1) << 36)

static const sparse_backend *backend_of(const clml_sparse *matrix)
{
    return engine_is_reference(matrix->info.engine) ? &SPARSE_REFERENCE : &SPARSE_DEVICE;
}

static clml_status check_description(const clml_tensor_engine *engine, const clml_csr *csr,
                                     clml_error *error)
{
    TRY(tensor_check_dtype(engine, csr->dtype, error));
    if (csr->dtype != CLML_DTYPE_FLOAT32 && csr->dtype != CLML_DTYPE_FLOAT64) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a sparse matrix has values of float32 or float64, not %s",
                    clml_dtype_name(csr->dtype));
    }
    if (csr->index_dtype != CLML_DTYPE_INT32 && csr->index_dtype != CLML_DTYPE_INT64) {
        const char *name = clml_dtype_name(csr->index_dtype);
        return FAIL(error, CLML_ERROR_ARGUMENT, "index_dtype must be int32 or int64, not %s",
                    name ? name : "a value that is no type");
    }
    if (csr->rows > INT32_MAX || csr->columns > INT32_MAX || csr->entries > MAX_ENTRIES) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "a sparse matrix has sides below 2^31 and at most 2^36 entries, not (%zu, %zu) "
                    "with %zu",
                    csr->rows, csr->columns, csr->entries);
    }
    if (!csr->row_starts || (csr->entries > 0 && (!csr->column_indices || !csr->values))) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "row_starts, column_indices or values is NULL");
    }
    return CLML_OK;
}

static clml_status check_indices(const clml_csr *csr, clml_error *error)
{
    const int64_t first = csr_index(csr, csr->row_starts, 0);
    const int64_t last = csr_index(csr, csr->row_starts, csr->rows);
    if (first != 0 || last != (int64_t)csr->entries) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "row_starts must go from 0 to the %zu entries, not from %" PRId64
                    " to %" PRId64,
                    csr->entries, first, last);
    }
    for (size_t row = 0; row < csr->rows; row++) {
        const int64_t start = csr_index(csr, csr->row_starts, row);
        const int64_t end = csr_index(csr, csr->row_starts, row + 1);
        if (end < start || end > last) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "row_starts[%zu] is %" PRId64 ", and must be from %" PRId64 " to %" PRId64,
                        row + 1, end, start, last);
        }
        for (int64_t entry = start; entry < end; entry++) {
            const int64_t column = csr_index(csr, csr->column_indices, entry);
            if (column < 0 || column >= (int64_t)csr->columns) {
                return FAIL(error, CLML_ERROR_ARGUMENT,
                            "column_indices[%" PRId64 "], in row %zu, is %" PRId64
                            ", and the matrix has %zu columns",
                            entry, row, column, csr->columns);
            }
        }
    }
    return CLML_OK;
}

clml_status clml_sparse_create(clml_tensor_engine *engine, const clml_csr *csr, clml_sparse **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(engine, error);
    REQUIRE(csr, error);
    TRY(check_description(engine, csr, error));
    TRY(check_indices(csr, error));
    clml_sparse *matrix = g_new(clml_sparse, 1);
    *matrix = (clml_sparse){.info = {engine, csr->dtype, csr->rows, csr->columns, csr->entries}};
    const clml_status status = backend_of(matrix)->create(matrix, csr, error);
    if (status != CLML_OK) {
        clml_sparse_destroy(matrix);
        return status;
    }
    *out = matrix;
    return CLML_OK;
}

void clml_sparse_destroy(clml_sparse *matrix)
{
    if (matrix) {
        backend_of(matrix)->destroy(matrix);
        g_free(matrix);
    }
}

const clml_sparse_info *clml_sparse_get_info(const clml_sparse *matrix)
{
    return matrix ? &matrix->info : NULL;
}

clml_status clml_sparse_multiply(clml_sparse *matrix, clml_tensor *dense, clml_tensor **out,
                                 clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(matrix, error);
    const clml_sparse_info *info = &matrix->info;
    TRY(tensor_check_engine(info->engine, dense, "the dense factor", error));
    clml_shape shape = dense->info.shape;
    if (shape.rank < 1 || shape.rank > 2 || shape.sides[0] != info->columns ||
        dense->info.dtype != info->dtype) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a sparse matrix of shape (%zu, %zu) multiplies a %s tensor of shape (%zu,) or "
                    "(%zu, n), not %s of shape %s",
                    info->rows, info->columns, clml_dtype_name(info->dtype), info->columns,
                    info->columns, clml_dtype_name(dense->info.dtype), shape_to_text(&shape).text);
    }
    shape.sides[0] = info->rows;
    g_autoptr(clml_tensor) result = NULL;
    TRY(tensor_new(info->engine, info->dtype, &shape, &result, error));
    if (result->info.count > 0) {
        g_autoptr(clml_tensor) packed = NULL;
        TRY(tensor_contiguous(dense, &packed, error));
        TRY(backend_of(matrix)->multiply(matrix, packed, result->info.count / info->rows, result,
                                         error));
    }
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
