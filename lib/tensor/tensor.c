#include "tensor/tensor.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "tensor/array/expression.h"
#include "tensor/ranged/ranged.h"
#include "tensor/strided_copy.h"

shape_text shape_to_text(const clml_shape *shape)
{
    shape_text out = {"("};
    size_t length = 1;
    for (size_t i = 0; i < size_min(shape->rank, CLML_MAX_AXES); i++) {
        length += snprintf(out.text + length, sizeof out.text - length, "%s%zu", i ? ", " : "",
                           shape->sides[i]);
    }
    g_strlcat(out.text, shape->rank == 1 ? ",)" : ")", sizeof out.text);
    return out;
}

bool shapes_equal(const clml_shape *a, const clml_shape *b)
{
    return a->rank == b->rank && memcmp(a->sides, b->sides, a->rank * sizeof *a->sides) == 0;
}

tensor_layout layout_in_c_order(const clml_shape *shape)
{
    tensor_layout layout = {0};
    int64_t stride = 1;
    for (size_t i = shape->rank; i-- > 0;) {
        layout.strides[i] = stride;
        stride *= (int64_t)size_max(shape->sides[i], 1);
    }
    return layout;
}

clml_status tensor_check_dtype(const clml_tensor_engine *engine, clml_dtype dtype,
                               clml_error *error)
{
    if (!clml_dtype_name(dtype)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not an element type", (int)dtype);
    }
    if (dtype == CLML_DTYPE_FLOAT64 && !engine->has_doubles) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "float64 needs doubles, which this tensor engine lacks; use float32");
    }
    return CLML_OK;
}

clml_status tensor_check_engine(const clml_tensor_engine *engine, const clml_tensor *tensor,
                                const char *role, clml_error *error)
{
    if (!tensor || tensor->info.engine != engine) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s %s", role,
                    tensor ? "belongs to another tensor engine" : "is NULL");
    }
    return CLML_OK;
}

clml_status shape_count_elements(const clml_shape *shape, size_t *count, clml_error *error)
{
    if (shape->rank > CLML_MAX_AXES) {
        return FAIL(error, CLML_ERROR_LIMIT, "a tensor has at most %d axes, not %zu", CLML_MAX_AXES,
                    shape->rank);
    }
    size_t without_zeros = 1;
    *count = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        without_zeros = size_mul(without_zeros, size_max(shape->sides[i], 1));
        *count = size_mul(*count, shape->sides[i]);
    }
    if (without_zeros > TENSOR_MAX_COUNT) {
        return FAIL(error, CLML_ERROR_LIMIT, "the shape %s is past the limit of 2^48 elements",
                    shape_to_text(shape).text);
    }
    return CLML_OK;
}

static clml_status describe(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                            clml_tensor **out, clml_error *error)
{
    *out = NULL;
    size_t count;
    TRY(tensor_check_dtype(engine, dtype, error));
    TRY(shape_count_elements(shape, &count, error));
    *out = g_new(clml_tensor, 1);
    **out = (clml_tensor){.info = {engine, dtype, {.rank = shape->rank}, count}, .references = 1};
    memcpy((*out)->info.shape.sides, shape->sides, shape->rank * sizeof *shape->sides);
    return CLML_OK;
}

clml_status tensor_new(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                       clml_tensor **out, clml_error *error)
{
    TRY(describe(engine, dtype, shape, out, error));
    (*out)->layout = layout_in_c_order(shape);
    (*out)->storage = storage_create(engine, (*out)->info.count * clml_dtype_bytes(dtype));
    return CLML_OK;
}

clml_status tensor_view(clml_tensor *base, clml_dtype dtype, const clml_shape *shape,
                        const tensor_layout *layout, clml_tensor **out, clml_error *error)
{
    *out = NULL;
    TRY(clml_tensor_evaluate(base, error));
    TRY(describe(base->info.engine, dtype, shape, out, error));
    (*out)->layout = *layout;
    (*out)->layout.offset = (*out)->info.count > 0 ? layout->offset : 0;
    (*out)->storage = storage_retain(base->storage);
    return CLML_OK;
}

clml_tensor *tensor_retain(clml_tensor *tensor)
{
    tensor->references++;
    return tensor;
}

void clml_tensor_destroy(clml_tensor *tensor)
{
    if (tensor && --tensor->references == 0) {
        expression_discard(tensor);
        storage_release(tensor->storage);
        g_free(tensor);
    }
}

const clml_tensor_info *clml_tensor_get_info(const clml_tensor *tensor)
{
    return tensor ? &tensor->info : NULL;
}

static clml_status fill_with_truths(tensor_storage *storage, const uint8_t *bytes,
                                    clml_error *error)
{
    TRY(storage_move_to_host(storage, error));
    uint8_t *truths = storage->host;
    for (size_t i = 0; i < storage->bytes; i++) {
        truths[i] = bytes[i] != 0;
    }
    return CLML_OK;
}

clml_status clml_tensor_create(clml_tensor_engine *engine, clml_dtype dtype,
                               const clml_shape *shape, const void *data, clml_tensor **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(engine, error);
    REQUIRE(shape, error);
    g_autoptr(clml_tensor) tensor = NULL;
    TRY(tensor_new(engine, dtype, shape, &tensor, error));
    TRY(dtype == CLML_DTYPE_BOOL && data ? fill_with_truths(tensor->storage, data, error)
                                         : storage_fill(tensor->storage, data, error));
    *out = g_steal_pointer(&tensor);
    return CLML_OK;
}

bool tensor_is_contiguous(const clml_tensor *tensor)
{
    const clml_shape *shape = &tensor->info.shape;
    const tensor_layout packed = layout_in_c_order(shape);
    for (size_t i = 0; i < shape->rank && tensor->info.count > 0; i++) {
        if (shape->sides[i] > 1 && tensor->layout.strides[i] != packed.strides[i]) {
            return false;
        }
    }
    return true;
}

static clml_status copy_on_host(clml_tensor *tensor, void *to, clml_error *error)
{
    void *from;
    TRY(tensor_on_host(tensor, &from, error));
    const clml_shape *shape = &tensor->info.shape;
    const tensor_layout packed = layout_in_c_order(shape);
    strided_copy copy = {to, from, clml_dtype_bytes(tensor->info.dtype), shape->rank, {{0}}};
    for (size_t i = 0; i < shape->rank; i++) {
        copy.axes[i] =
            (strided_axis){(int64_t)shape->sides[i], packed.strides[i], tensor->layout.strides[i]};
    }
    strided_copy_run(&copy, tensor->info.engine->thread_limit);
    return CLML_OK;
}

static clml_status copy_on_device(clml_tensor *tensor, clml_tensor *to, clml_error *error)
{
    const clml_shape *shape = &tensor->info.shape;
    clml_inner_product copy = {
        .parallel_axes = shape->rank,
        .inputs = {{.name = "from", .tensor = tensor}},
        .results = {{.name = "to", .dtype = tensor->info.dtype}},
        .strategy = {.post = "to = from;", .flags = CLML_STRATEGY_VECTORS},
    };
    for (size_t i = 0; i < shape->rank; i++) {
        copy.sizes[i] = shape->sides[i];
        copy.inputs[0].index[i].strides[i] = 1;
    }
    return ranged_run_into(tensor->info.engine, &copy, &to, "tensor.copy", error);
}

clml_status tensor_copy(clml_tensor *tensor, clml_tensor **out, clml_error *error)
{
    *out = NULL;
    g_autoptr(clml_tensor) copy = NULL;
    TRY(tensor_new(tensor->info.engine, tensor->info.dtype, &tensor->info.shape, &copy, error));
    if (engine_is_reference(tensor->info.engine)) {
        void *to;
        TRY(tensor_on_host(copy, &to, error));
        TRY(copy_on_host(tensor, to, error));
    } else {
        TRY(copy_on_device(tensor, copy, error));
    }
    *out = g_steal_pointer(&copy);
    return CLML_OK;
}

clml_status tensor_contiguous(clml_tensor *tensor, clml_tensor **out, clml_error *error)
{
    *out = NULL;
    TRY(clml_tensor_evaluate(tensor, error));
    if (!tensor_is_contiguous(tensor)) {
        return tensor_copy(tensor, out, error);
    }
    *out = tensor_retain(tensor);
    return CLML_OK;
}

clml_status clml_tensor_read(clml_tensor *tensor, void *data, size_t bytes, clml_error *error)
{
    REQUIRE(tensor, error);
    const size_t element_bytes = clml_dtype_bytes(tensor->info.dtype);
    if (bytes != tensor->info.count * element_bytes) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a %s tensor of shape %s has %zu bytes, not %zu",
                    clml_dtype_name(tensor->info.dtype), shape_to_text(&tensor->info.shape).text,
                    tensor->info.count * element_bytes, bytes);
    }
    if (bytes == 0) {
        return CLML_OK;
    }
    REQUIRE(data, error);
    TRY(clml_tensor_evaluate(tensor, error));
    if (!tensor->storage->buffer) {
        return copy_on_host(tensor, data, error);
    }
    g_autoptr(clml_tensor) packed = NULL;
    TRY(tensor_contiguous(tensor, &packed, error));
    return storage_read(packed->storage, packed->layout.offset * element_bytes, data, bytes, error);
}

clml_status tensor_on_host(clml_tensor *tensor, void **first, clml_error *error)
{
    TRY(clml_tensor_evaluate(tensor, error));
    TRY(storage_move_to_host(tensor->storage, error));
    *first = (char *)tensor->storage->host +
             tensor->layout.offset * (int64_t)clml_dtype_bytes(tensor->info.dtype);
    return CLML_OK;
}

clml_status tensor_hold_on_device(clml_tensor_engine *engine, clml_tensor *const *tensors,
                                  size_t count, clml_error *error)
{
    g_autofree tensor_storage **storages = g_new0(tensor_storage *, count);
    for (size_t i = 0; i < count; i++) {
        if (tensors[i]) {
            TRY(clml_tensor_evaluate(tensors[i], error));
            storages[i] = tensors[i]->storage;
        }
    }
    return storage_hold_on_device(engine, storages, count, error);
}
