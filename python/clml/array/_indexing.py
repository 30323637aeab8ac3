"""NumPy's indexing, and the functions that look up positions."""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from .. import _native
from .._errors import InputError, UnsupportedError
from ._core import Array, Operand, apply, asarray, beside, value_of
from ._creation import arange, zeros
from ._elementwise import isnan, minimum, where
from ._reductions import any as any_of
from ._reductions import cumulative_sum
from ._shapes import broadcast_to, cut, expand_dims, moveaxis, reshape, stretch


def take(x: Array, indices: Operand, /, *, axis: int | None = None) -> Array:
    """The elements at these positions along an axis. None flattens the array first."""
    source = reshape(x, -1) if axis is None else x
    return apply(_native.tensor_take, source, beside(indices, x.device)._tensor, axis or 0)


def take_along_axis(x: Array, indices: Array, /, *, axis: int = -1) -> Array:
    """Like `take`, with other positions for each row."""
    if indices.ndim != x.ndim or indices.dtype.kind not in "iu":
        raise InputError(f"the indices must be integers with {x.ndim} axes")
    key = [
        reshape(arange(side, device=x.device), (side,) + (1,) * (x.ndim - 1 - i))
        for i, side in enumerate(x.shape)
    ]
    key[normalize_axis_index(axis, x.ndim)] = indices
    return x[tuple(key)]


def searchsorted(
    x1: Array, x2: Operand, /, *, side: str = "left", sorter: Array | None = None
) -> Array:
    """Where each of `x2` would go in the sorted vector `x1`."""
    if x1.ndim != 1 or side not in ("left", "right"):
        raise InputError('searchsorted takes a vector, and the side "left" or "right"')
    values = beside(x2, x1.device)
    ordered = x1 if sorter is None else take(x1, sorter)
    passed = zeros(values.shape, dtype="int64", device=x1.device)
    for bit in reversed(range(ordered.size.bit_length())):
        trial = minimum(passed + (1 << bit), ordered.size)
        found = take(ordered, trial - 1)
        is_before = found < values if side == "left" else found <= values
        if values.dtype.kind == "f":  # NaN sorts last.
            is_before = is_before | (isnan(values) & (~isnan(found) | (side == "right")))
        passed[...] = where(is_before, trial, passed)
    return passed


def _repeat_positions(counts: Array) -> Array:
    """Each position of a vector, as often as its count says."""
    ends = cumulative_sum(counts, dtype=None if counts.dtype.kind == "b" else "int64")
    total = int(ends[-1]) if ends.size else 0
    return searchsorted(ends, arange(total, device=counts.device), side="right")


def nonzero(x: Array, /) -> tuple[Array, ...]:
    """For each axis, the positions of the elements that are not 0."""
    if not x.ndim:
        raise InputError("nonzero needs an array with axes")
    flat = _repeat_positions(reshape(x != 0, -1))
    return tuple(flat // math.prod(x.shape[i + 1 :]) % side for i, side in enumerate(x.shape))


def repeat(x: Array, repeats: Operand, /, *, axis: int | None = None) -> Array:
    """Repeats each element. None flattens the array first."""
    x = reshape(x, -1) if axis is None else x
    axis = normalize_axis_index(axis or 0, x.ndim)
    if isinstance(repeats, int):
        return stretch(x, axis, repeats, is_tiled=False)
    counts = broadcast_to(beside(repeats, x.device), x.shape[axis])
    if counts.dtype.kind == "f" or any_of(counts < 0):
        raise InputError("repeats must be integers from 0 on")
    return take(x, _repeat_positions(counts), axis=axis)


def _parse_item(x: Array, item: Any) -> Any:  # noqa: ANN401
    """None, an ellipsis, a slice, an int or an array."""
    if item is None or item is ... or type(item) in (int, slice):
        return item
    if isinstance(item, np.integer):
        return operator.index(item)
    if not isinstance(item, Array):
        host = np.asarray(item)
        item = host if host.size or hasattr(item, "dtype") else host.astype(int)
    if item.dtype.kind not in "biu":
        raise IndexError(f"an index must be an integer, a slice or a mask, not {item.dtype}")
    return beside(item, x.device)


def _is_mask(item: object) -> bool:
    return isinstance(item, Array) and item.dtype.kind == "b"


def _view(x: Array, key: object) -> tuple[Array, list[tuple[int, Array]], bool]:
    """Applies all but the arrays of a key. Also gives those, each with its axis in the view, and
    whether their axes stay in place, as they do if only integers stand among them."""
    items = [_parse_item(x, item) for item in (key if isinstance(key, tuple) else (key,))]
    spare, ellipses = x.ndim, 0
    for item in items:
        if isinstance(item, Array):
            spare -= item.ndim if _is_mask(item) else 1
        elif item is ...:
            ellipses += 1
        elif item is not None:
            spare -= 1
    if spare < 0 or ellipses > 1:
        raise IndexError(f"too many indices or ellipses for the shape {x.shape}")
    axis, arrays, places = 0, [], []
    for place, item in enumerate(items):
        if item is ...:
            axis += spare
        elif item is None:
            x, axis = expand_dims(x, axis), axis + 1
        elif isinstance(item, slice):
            x, axis = cut(x, axis, item.start, item.stop, item.step), axis + 1
        elif isinstance(item, int):
            if not -x.shape[axis] <= item < x.shape[axis]:
                raise IndexError(f"index {item} is outside a side of {x.shape[axis]}")
            x = apply(_native.tensor_index, x, axis, item)
            places.append(place)
        else:
            array = item
            if _is_mask(array) and not array.ndim:
                x, array = expand_dims(x, axis), array[None]
            covered = array.ndim if _is_mask(array) else 1
            if _is_mask(array) and array.shape != x.shape[axis : axis + covered]:
                raise IndexError(f"a mask of shape {array.shape} does not fit {x.shape[axis:]}")
            arrays.append((axis, array))
            places.append(place)
            axis += covered
    return x, arrays, not places or places[-1] - places[0] < len(places)


def select(x: Array, key: object) -> Array:
    """x[key]"""
    view, arrays, stays = _view(x, key)
    if not arrays:
        return view
    indices: dict[int, Array] = {}
    for axis, array in arrays:
        indices.update(enumerate(nonzero(array) if _is_mask(array) else [array], axis))
    try:
        if len(indices) == 1 and stays:
            [(axis, array)] = indices.items()
            return take(view, array, axis=axis)
        flat = asarray(0, device=x.device)
        for axis, array in indices.items():
            # Taking from a range checks the indices, and turns negative ones.
            flat = flat * view.shape[axis] + take(arange(view.shape[axis], device=x.device), array)
    except InputError as error:
        raise IndexError(str(error)) from None
    front = moveaxis(view, list(indices), range(len(indices)))
    rows = reshape(front, (math.prod(front.shape[: len(indices)]), *front.shape[len(indices) :]))
    result, first = take(rows, flat, axis=0), min(indices) if stays else 0
    return moveaxis(result, range(flat.ndim), range(first, first + flat.ndim))


def assign(x: Array, key: object, value: Operand) -> None:
    """x[key] = value"""
    view, arrays, stays = _view(x, key)
    if arrays:
        axis, mask = arrays[0]
        if len(arrays) > 1 or not _is_mask(mask):
            raise UnsupportedError("an index for assignment may have one mask, but no other array")
        before, after = view.shape[:axis], view.shape[axis + mask.ndim :]
        source = asarray(value, dtype=x.dtype, device=x.device)
        if source.ndim > len(after):
            ends = cumulative_sum(reshape(mask, -1))
            count = int(ends[-1]) if ends.size else 0
            if stays:
                source = broadcast_to(source, (*before, count, *after))
            else:
                source = moveaxis(broadcast_to(source, (count, *before, *after)), 0, axis)
            if not count:
                return
            source = reshape(take(source, ends - 1, axis=axis), view.shape)
        else:
            source = broadcast_to(source, after)
        value = where(reshape(mask, mask.shape + (1,) * len(after)), source, view)
    _native.tensor_assign(view._tensor, value_of(value, x.device))
