/* Views: other shapes and strides for the same storage. */
#include <clml/array.h>
#include <inttypes.h>

#include "tensor/array/axes.h"

static int64_t clamp_position(int64_t position, int64_t side, int64_t step)
{
    const int64_t from_start = position < 0 ? position + side : position;
    return step > 0 ? CLAMP(from_start, 0, side) : CLAMP(from_start, -1, side - 1);
}

clml_status clml_tensor_slice(clml_tensor *tensor, int axis, int64_t start, int64_t stop,
                              int64_t step, clml_tensor **out, clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    clml_shape shape = tensor->info.shape;
    size_t along;
    TRY(axis_resolve(&shape, axis, &along, error));
    if (step == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the step of a slice is 0");
    }
    start = clamp_position(start, (int64_t)shape.sides[along], step);
    stop = clamp_position(stop, (int64_t)shape.sides[along], step);
    const int64_t span = step > 0 ? stop - start : start - stop;
    shape.sides[along] = span > 0 ? 1 + imaxabs((span - 1) / step) : 0;

    tensor_layout layout = tensor->layout;
    layout.offset += start * layout.strides[along];
    layout.strides[along] *= shape.sides[along] > 1 ? step : 1;
    return tensor_view(tensor, tensor->info.dtype, &shape, &layout, out, error);
}

clml_status clml_tensor_index(clml_tensor *tensor, int axis, int64_t index, clml_tensor **out,
                              clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    clml_shape shape = tensor->info.shape;
    size_t along;
    TRY(axis_resolve(&shape, axis, &along, error));
    const int64_t side = (int64_t)shape.sides[along];
    if (index < -side || index >= side) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "index %" PRId64 " is outside axis %zu of the shape %s", index, along,
                    shape_to_text(&shape).text);
    }
    tensor_layout layout = tensor->layout;
    layout.offset += (index < 0 ? index + side : index) * layout.strides[along];
    shape.rank--;
    for (size_t i = along; i < shape.rank; i++) {
        shape.sides[i] = shape.sides[i + 1];
        layout.strides[i] = layout.strides[i + 1];
    }
    return tensor_view(tensor, tensor->info.dtype, &shape, &layout, out, error);
}

clml_status clml_tensor_permute(clml_tensor *tensor, const int *axes, size_t count,
                                clml_tensor **out, clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    const clml_shape *before = &tensor->info.shape;
    if (axes && count != before->rank) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a permutation of the shape %s has %zu axes, not %zu",
                    shape_to_text(before).text, before->rank, count);
    }
    uint32_t named;
    TRY(axes_resolve(before, axes, axes ? count : 0, &named, error));
    clml_shape shape = *before;
    tensor_layout layout = tensor->layout;
    for (size_t i = 0; i < shape.rank; i++) {
        const size_t from = axes ? (axes[i] + shape.rank) % shape.rank : shape.rank - 1 - i;
        shape.sides[i] = before->sides[from];
        layout.strides[i] = tensor->layout.strides[from];
    }
    return tensor_view(tensor, tensor->info.dtype, &shape, &layout, out, error);
}

static clml_status infer_side(const clml_tensor *tensor, clml_shape *shape, clml_error *error)
{
    TRY(shape_check_broadcast(&(clml_shape){0}, shape, error)); /* It checks the rank. */
    size_t *inferred = NULL;
    size_t count = 1;
    for (size_t *side = shape->sides; side < shape->sides + shape->rank; side++) {
        if (*side != CLML_SIDE_INFERRED) {
            count = size_mul(count, *side);
        } else if (inferred) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "only one side of a shape can be inferred");
        } else {
            inferred = side;
        }
    }
    if (inferred && (count == 0 || tensor->info.count % count != 0)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "no side can be inferred for the shape %s if the others have %zu elements",
                    shape_to_text(&tensor->info.shape).text, count);
    }
    if (inferred) {
        *inferred = tensor->info.count / count;
    } else if (count != tensor->info.count) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the shape %s cannot be reshaped to %s",
                    shape_to_text(&tensor->info.shape).text, shape_to_text(shape).text);
    }
    return CLML_OK;
}

/* From the last axis on, it cuts each new side from a run of evenly spaced elements. A run that the
 * side does not divide must go on into the tensor's next axis. */
static bool find_strides(const clml_tensor *tensor, const clml_shape *shape, tensor_layout *layout)
{
    size_t next = tensor->info.shape.rank;
    size_t run = 1;
    int64_t stride = 1;
    *layout = (tensor_layout){.offset = tensor->layout.offset};
    for (size_t i = shape->rank; i-- > 0 && tensor->info.count > 0;) {
        while (run % shape->sides[i] != 0) {
            const size_t side = tensor->info.shape.sides[--next];
            if (run == 1) {
                stride = tensor->layout.strides[next];
            } else if (side > 1 && tensor->layout.strides[next] != stride * (int64_t)run) {
                return false;
            }
            run *= side;
        }
        layout->strides[i] = stride;
        stride *= (int64_t)shape->sides[i];
        run /= shape->sides[i];
    }
    return true;
}

clml_status clml_tensor_reshape(clml_tensor *tensor, const clml_shape *shape, clml_tensor **out,
                                clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    REQUIRE(shape, error);
    clml_shape after = *shape;
    TRY(infer_side(tensor, &after, error));
    tensor_layout layout;
    g_autoptr(clml_tensor) copy = NULL;
    if (!find_strides(tensor, &after, &layout)) {
        TRY(tensor_copy(tensor, &copy, error));
        layout = layout_in_c_order(&after);
    }
    return tensor_view(copy ? copy : tensor, tensor->info.dtype, &after, &layout, out, error);
}

clml_status clml_tensor_broadcast(clml_tensor *tensor, const clml_shape *shape, clml_tensor **out,
                                  clml_error *error)
{
    REQUIRE_TENSOR_AND_OUT(tensor, out, error);
    REQUIRE(shape, error);
    TRY(shape_check_broadcast(&tensor->info.shape, shape, error));
    tensor_layout layout = {.offset = tensor->layout.offset};
    for (size_t i = 0; i < shape->rank; i++) {
        const int own = broadcast_axis(&tensor->info.shape, shape->rank, i);
        layout.strides[i] = own < 0 ? 0 : tensor->layout.strides[own];
    }
    return tensor_view(tensor, tensor->info.dtype, shape, &layout, out, error);
}
