/* NumPy's rules for axes and shapes. */
#ifndef TENSOR_ARRAY_AXES_H
#define TENSOR_ARRAY_AXES_H

#include "core/error.h"
#include "tensor/tensor.h"

/* How a public call on one tensor starts. */
#define REQUIRE_TENSOR_AND_OUT(tensor, out, error) \
    do {                                           \
        REQUIRE(out, error);                       \
        *(out) = NULL;                             \
        REQUIRE(tensor, error);                    \
    } while (0)

/* Counts a negative axis from the end, and refuses one that the shape lacks. */
clml_status axis_resolve(const clml_shape *shape, int axis, size_t *out, clml_error *error);
/* The same for a list without repeats. Bit i of `mask` says that it has axis i. */
clml_status axes_resolve(const clml_shape *shape, const int *axes, size_t count, uint32_t *mask,
                         clml_error *error);
/* The product of the sides whose bits are in `mask`. */
size_t axes_count(const clml_shape *shape, uint32_t mask);
/* The axes whose bits are not in `mask`, in order, and then the others. It returns how many the
 * first are. */
size_t axes_order(size_t rank, uint32_t mask, int order[CLML_MAX_AXES]);
/* Three sides: the elements before the axis, along it, and after it. */
clml_shape shape_around_axis(const clml_shape *shape, size_t axis);

/* Widens `shape` so that `other` broadcasts to it too. */
clml_status shape_broadcast_with(clml_shape *shape, const clml_shape *other, clml_error *error);
clml_status shape_check_broadcast(const clml_shape *from, const clml_shape *to, clml_error *error);

/* The axis of `from` that moves along `axis` of a shape of `rank` axes to which it is broadcast;
 * -1 if there is none. */
static inline int broadcast_axis(const clml_shape *from, size_t rank, size_t axis)
{
    const int own = (int)(axis + from->rank) - (int)rank;
    return own >= 0 && from->sides[own] != 1 ? own : -1;
}

#endif
