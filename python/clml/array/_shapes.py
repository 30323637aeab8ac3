"""The same elements in other places."""

from __future__ import annotations

import operator
from collections.abc import Sequence

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from .. import _native
from .._errors import InputError, UnsupportedError
from ._core import Array, Sides, apply, beside, device_of, integers, permute_dims, shape_of

_INFERRED = int(np.iinfo(np.uintp).max)


def cut(x: Array, axis: int, start: int | None, stop: int | None, step: int | None = None) -> Array:
    """start:stop:step along one axis."""
    side = x.shape[normalize_axis_index(axis, x.ndim)]
    span = range(side)[start:stop:step]
    if len(span) <= 1:
        first = span[0] if span else 0
        return apply(_native.tensor_slice, x, axis, first, first + len(span), 1)
    end = span[-1] + 1 if span.step > 0 else span[-1] - side - 1
    return apply(_native.tensor_slice, x, axis, span.start, end, span.step)


def reshape(x: Array, /, shape: Sides, *, copy: bool | None = None) -> Array:
    """The elements in C order: a view where NumPy gives one. One side may be -1."""
    if copy is False:
        raise UnsupportedError("reshape cannot promise a view")
    sides = [_INFERRED if side == -1 else side for side in integers(shape)]
    result = apply(_native.tensor_reshape, x, shape_of(sides))
    return apply(_native.tensor_copy, result) if copy else result


def broadcast_shapes(*shapes: Sequence[int]) -> tuple[int, ...]:
    """The shape that all of these broadcast to."""
    return np.broadcast_shapes(*shapes)


def broadcast_to(x: Array, /, shape: Sides) -> Array:
    """A view that repeats the elements."""
    return apply(_native.tensor_broadcast, x, shape_of(shape))


def broadcast_arrays(*arrays: Array) -> tuple[Array, ...]:
    """Views of one shape."""
    shape = broadcast_shapes(*(x.shape for x in arrays))
    return tuple(broadcast_to(x, shape) for x in arrays)


def concat(arrays: Sequence[Array], /, *, axis: int | None = 0) -> Array:
    """Joins arrays along an axis. None flattens them first."""
    device = device_of(*arrays)
    parts = [beside(x, device) for x in arrays]
    tensors = [(reshape(x, -1) if axis is None else x)._tensor for x in parts]
    return Array(_native.tensor_concatenate(tensors, len(tensors), axis or 0), device)


def expand_dims(x: Array, /, axis: Sides = 0) -> Array:
    """A view with sides of 1 at these axes."""
    axes, sides = integers(axis), list(x.shape)
    for position in sorted(normalize_axis_tuple(axes, x.ndim + len(axes))):
        sides.insert(position, 1)
    return reshape(x, sides)


def squeeze(x: Array, /, axis: Sides) -> Array:
    """A view without these axes, whose sides are 1."""
    axes = normalize_axis_tuple(integers(axis), x.ndim)
    if any(x.shape[i] != 1 for i in axes):
        raise InputError(f"only sides of 1 can be removed, not axis {axis} of {x.shape}")
    return reshape(x, [side for i, side in enumerate(x.shape) if i not in axes])


def stack(arrays: Sequence[Array], /, *, axis: int = 0) -> Array:
    """Joins arrays of one shape along a new axis."""
    device = device_of(*arrays)
    return concat([expand_dims(beside(x, device), axis) for x in arrays], axis=axis)


def unstack(x: Array, /, *, axis: int = 0) -> tuple[Array, ...]:
    """A view of each position along the axis."""
    return tuple(moveaxis(x, axis, 0))


def moveaxis(x: Array, source: Sides, destination: Sides, /) -> Array:
    """A view with some axes in new places."""
    moved, places = (normalize_axis_tuple(integers(axes), x.ndim) for axes in (source, destination))
    order = [axis for axis in range(x.ndim) if axis not in moved]
    for place, axis in sorted(zip(places, moved, strict=True)):
        order.insert(place, axis)
    return permute_dims(x, order)


def matrix_transpose(x: Array, /) -> Array:
    """A view with the last two axes swapped."""
    return x.mT


def flip(x: Array, /, *, axis: Sides | None = None) -> Array:
    """A view that reverses these axes, or all."""
    for i in range(x.ndim) if axis is None else normalize_axis_tuple(integers(axis), x.ndim):
        x = cut(x, i, None, None, -1)
    return x


def roll(x: Array, /, shift: Sides, *, axis: Sides | None = None) -> Array:
    """Moves the elements along axes. Those that leave come back at the other end."""
    if axis is None:
        return reshape(roll(reshape(x, -1), shift, axis=0), x.shape)
    result = x
    for steps, given in np.broadcast(integers(shift), integers(axis)):
        i = normalize_axis_index(given, x.ndim)
        split = -int(steps) % max(x.shape[i], 1)
        result = concat([cut(result, i, split, None), cut(result, i, 0, split)], axis=i)
    return apply(_native.tensor_copy, x) if result is x else result


def stretch(x: Array, axis: int, count: int, *, is_tiled: bool) -> Array:
    """Repeats each position along the axis, or all of it, in a new array."""
    shape = list(x.shape)
    wide = [*shape]
    wide.insert(axis + (not is_tiled), count)
    shape[axis] *= operator.index(count)
    view = broadcast_to(expand_dims(x, axis + (not is_tiled)), wide)
    return reshape(apply(_native.tensor_copy, view), shape)


def tile(x: Array, repetitions: Sequence[int], /) -> Array:
    """Repeats the whole array along each axis."""
    counts = integers(repetitions)
    x = reshape(x, (1,) * (len(counts) - x.ndim) + x.shape, copy=set(counts) <= {1} or None)
    for axis, count in enumerate(counts, x.ndim - len(counts)):
        x = x if count == 1 else stretch(x, axis, count, is_tiled=True)
    return x
