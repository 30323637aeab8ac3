#include "tensor/array/axes.h"

clml_status axis_resolve(const clml_shape *shape, int axis, size_t *out, clml_error *error)
{
    const int rank = (int)shape->rank;
    if (axis < -rank || axis >= rank) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the shape %s has no axis %d",
                    shape_to_text(shape).text, axis);
    }
    *out = axis < 0 ? axis + rank : axis;
    return CLML_OK;
}

clml_status axes_resolve(const clml_shape *shape, const int *axes, size_t count, uint32_t *mask,
                         clml_error *error)
{
    *mask = 0;
    for (size_t i = 0; i < count; i++) {
        size_t axis;
        TRY(axis_resolve(shape, axes[i], &axis, error));
        if (*mask >> axis & 1) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "axis %zu is named twice", axis);
        }
        *mask |= 1U << axis;
    }
    return CLML_OK;
}

size_t axes_count(const clml_shape *shape, uint32_t mask)
{
    size_t count = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        count *= mask >> i & 1 ? shape->sides[i] : 1;
    }
    return count;
}

size_t axes_order(size_t rank, uint32_t mask, int order[CLML_MAX_AXES])
{
    const size_t kept = rank - __builtin_popcount(mask);
    size_t next[] = {0, kept};
    for (size_t i = 0; i < rank; i++) {
        order[next[mask >> i & 1]++] = (int)i;
    }
    return kept;
}

clml_shape shape_around_axis(const clml_shape *shape, size_t axis)
{
    return (clml_shape){
        3,
        {axes_count(shape, (1U << axis) - 1), shape->sides[axis], axes_count(shape, ~1U << axis)}};
}

clml_status shape_broadcast_with(clml_shape *shape, const clml_shape *other, clml_error *error)
{
    const bool is_longer = other->rank > shape->rank;
    const clml_shape *shorter = is_longer ? shape : other;
    clml_shape both = is_longer ? *other : *shape;
    for (size_t i = 0; i < shorter->rank; i++) {
        size_t *side = &both.sides[both.rank - shorter->rank + i];
        if (*side == 1) {
            *side = shorter->sides[i];
        } else if (shorter->sides[i] != 1 && shorter->sides[i] != *side) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "the shapes %s and %s do not broadcast",
                        shape_to_text(shape).text, shape_to_text(other).text);
        }
    }
    *shape = both;
    return CLML_OK;
}

clml_status shape_check_broadcast(const clml_shape *from, const clml_shape *to, clml_error *error)
{
    if (to->rank > CLML_MAX_AXES) {
        return FAIL(error, CLML_ERROR_LIMIT, "a tensor has at most %d axes, not %zu", CLML_MAX_AXES,
                    to->rank);
    }
    clml_shape both = *to;
    if (shape_broadcast_with(&both, from, NULL) != CLML_OK || !shapes_equal(&both, to)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the shape %s does not broadcast to %s",
                    shape_to_text(from).text, shape_to_text(to).text);
    }
    return CLML_OK;
}
