#include <clml/matmul.h>

#include "tensor/array/axes.h"
#include "tensor/array/promotion.h"
#include "tensor/matmul/backend.h"

static clml_shape batch_of(const clml_shape *shape)
{
    clml_shape batch = *shape;
    batch.rank = size_max(shape->rank, 2) - 2;
    return batch;
}

/* Views an operand with the whole batch. A vector lies along `vector_axis` of the matrix. */
static clml_status view_as_matrices(clml_tensor *tensor, const clml_shape *batch,
                                    size_t vector_axis, clml_tensor **out, clml_error *error)
{
    TRY(clml_tensor_evaluate(tensor, error));
    const clml_shape *given = &tensor->info.shape;
    const clml_shape own_batch = batch_of(given);
    clml_shape shape = *batch;
    tensor_layout layout = {.offset = tensor->layout.offset};
    for (size_t i = 0; i < batch->rank; i++) {
        const int own = broadcast_axis(&own_batch, batch->rank, i);
        layout.strides[i] = own < 0 ? 0 : tensor->layout.strides[own];
    }
    shape.sides[shape.rank++] = 1;
    shape.sides[shape.rank++] = 1;
    for (size_t i = own_batch.rank; i < given->rank; i++) {
        const size_t axis = batch->rank + (given->rank == 1 ? vector_axis : i - own_batch.rank);
        shape.sides[axis] = given->sides[i];
        layout.strides[axis] = tensor->layout.strides[i];
    }
    return tensor_view(tensor, tensor->info.dtype, &shape, &layout, out, error);
}

static clml_status check_shapes(const clml_shape *a, const clml_shape *b, clml_shape *batch,
                                clml_error *error)
{
    const clml_shape other = batch_of(b);
    *batch = batch_of(a);
    const char *fault = NULL;
    if (a->rank == 0 || b->rank == 0) {
        fault = "each needs an axis";
    } else if (side_from_end(a, 1) != side_from_end(b, size_min(b->rank, 2))) {
        fault = "the columns of the first are not the rows of the second";
    } else if (shape_broadcast_with(batch, &other, NULL) != CLML_OK) {
        fault = "their batches do not broadcast";
    }
    return fault ? FAIL(error, CLML_ERROR_ARGUMENT, "%s and %s have no matrix product: %s",
                        shape_to_text(a).text, shape_to_text(b).text, fault)
                 : CLML_OK;
}

/* Leaves out the axis that each vector was given. */
static clml_status view_result(clml_tensor *product, bool has_rows, bool has_columns,
                               clml_tensor **out, clml_error *error)
{
    clml_shape shape = batch_of(&product->info.shape);
    tensor_layout layout = product->layout;
    for (size_t axis = 2; axis > 0; axis--) {
        if (axis == 2 ? has_rows : has_columns) {
            layout.strides[shape.rank] = stride_from_end(product, axis);
            shape.sides[shape.rank++] = side_from_end(&product->info.shape, axis);
        }
    }
    return tensor_view(product, product->info.dtype, &shape, &layout, out, error);
}

clml_status clml_tensor_matmul(clml_tensor *a, clml_tensor *b, clml_tensor **out, clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(a, out, error);
    clml_tensor_engine *engine = a->info.engine;
    TRY(tensor_check_engine(engine, b, "the second factor", error));
    clml_shape batch;
    TRY(check_shapes(&a->info.shape, &b->info.shape, &batch, error));
    g_autoptr(clml_tensor) left = NULL;
    g_autoptr(clml_tensor) right = NULL;
    TRY(view_as_matrices(a, &batch, 1, &left, error));
    TRY(view_as_matrices(b, &batch, 0, &right, error));

    matmul_job job = {left, right, left->info.shape,
                      .dtype =
                          dtype_in_engine(engine, dtype_promote(a->info.dtype, b->info.dtype))};
    job.shape.sides[job.shape.rank - 1] = side_from_end(&right->info.shape, 1);
    job.allows_tf32 = engine->allows_tf32;
    g_autoptr(clml_tensor) product = NULL;
    if (left->info.count == 0 || right->info.count == 0) {
        TRY(clml_tensor_create(engine, job.dtype, &job.shape, NULL, &product, error));
    } else {
        TRY((engine_is_reference(engine) ? matmul_on_host : matmul_on_device)(&job, &product,
                                                                              error));
    }
    return view_result(product, a->info.shape.rank > 1, b->info.shape.rank > 1, out, error);
}
