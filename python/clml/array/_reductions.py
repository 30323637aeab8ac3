"""Sums and their like, along axes."""

from __future__ import annotations

import math
from collections.abc import Sequence

from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple
from numpy.typing import DTypeLike

from .. import _native
from .._errors import InputError
from ._core import Array, Sides, apply, asarray, integers, matmul
from ._creation import zeros
from ._shapes import concat, cut, moveaxis, reshape

_Axes = Sides | None
_Type = DTypeLike | None


def _reduce(kind: int, x: Array, axis: _Axes, keepdims: bool, ddof: float = 0) -> Array:
    x = asarray(x)
    flags = _native.REDUCE_KEEPDIMS if keepdims else 0
    options: _native.ReduceOptionsFields = {"flags": flags, "ddof": ddof}
    if axis is not None:
        options["axes"] = axes = integers(axis)
        options["axis_count"] = len(axes)
    return Array(_native.tensor_reduce(kind, x._tensor, options), x.device)


def sum(x: Array, /, *, axis: _Axes = None, dtype: _Type = None, keepdims: bool = False) -> Array:
    """The sum. That of integers has 64 bits by default."""
    total = _reduce(_native.REDUCE_SUM, asarray(x, dtype=dtype), axis, keepdims)
    return asarray(total, dtype=dtype)


def prod(x: Array, /, *, axis: _Axes = None, dtype: _Type = None, keepdims: bool = False) -> Array:
    """The product. That of integers has 64 bits by default."""
    total = _reduce(_native.REDUCE_PROD, asarray(x, dtype=dtype), axis, keepdims)
    return asarray(total, dtype=dtype)


def min(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """The least element, or NaN if there is one."""
    return _reduce(_native.REDUCE_MIN, x, axis, keepdims)


def max(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """The greatest element, or NaN if there is one."""
    return _reduce(_native.REDUCE_MAX, x, axis, keepdims)


def any(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """Whether any element is not 0."""
    return _reduce(_native.REDUCE_ANY, x, axis, keepdims)


def all(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """Whether no element is 0."""
    return _reduce(_native.REDUCE_ALL, x, axis, keepdims)


def argmin(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """The position of the first least element."""
    return _reduce(_native.REDUCE_ARGMIN, x, axis, keepdims)


def argmax(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """The position of the first greatest element."""
    return _reduce(_native.REDUCE_ARGMAX, x, axis, keepdims)


def mean(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """The arithmetic mean."""
    return _reduce(_native.REDUCE_MEAN, x, axis, keepdims)


def var(x: Array, /, *, axis: _Axes = None, correction: float = 0, keepdims: bool = False) -> Array:
    """The variance. `correction` is NumPy's `ddof`."""
    return _reduce(_native.REDUCE_VAR, x, axis, keepdims, correction)


def std(x: Array, /, *, axis: _Axes = None, correction: float = 0, keepdims: bool = False) -> Array:
    """The standard deviation. `correction` is NumPy's `ddof`."""
    return _reduce(_native.REDUCE_STD, x, axis, keepdims, correction)


def count_nonzero(x: Array, /, *, axis: _Axes = None, keepdims: bool = False) -> Array:
    """How many elements are not 0."""
    return sum(x != 0, axis=axis, keepdims=keepdims)


def cumulative_sum(
    x: Array, /, *, axis: int | None = None, dtype: _Type = None, include_initial: bool = False
) -> Array:
    """Running sums."""
    if axis is None and x.ndim > 1:
        raise InputError("an array with several axes needs `axis`")
    x = asarray(x if x.ndim else reshape(x, 1), dtype=dtype)
    axis = normalize_axis_index(axis or 0, x.ndim)
    if include_initial:
        shape = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
        x = concat([zeros(shape, dtype=x.dtype, device=x.device), x], axis=axis)
    return asarray(apply(_native.tensor_cumulative_sum, x, axis), dtype=dtype)


def diff(
    x: Array,
    /,
    *,
    axis: int = -1,
    n: int = 1,
    prepend: Array | None = None,
    append: Array | None = None,
) -> Array:
    """The differences of neighbours, taken `n` times."""
    if n < 0:
        raise InputError(f"n cannot be negative: {n}")
    if prepend is not None or append is not None:
        x = concat([part for part in (prepend, x, append) if part is not None], axis=axis)
    for _ in range(n):
        later, earlier = cut(x, axis, 1, None), cut(x, axis, None, -1)
        x = later != earlier if x.dtype.kind == "b" else later - earlier
    return x


def tensordot(x1: Array, x2: Array, /, *, axes: int | Sequence[Sides] = 2) -> Array:
    """Sums products over pairs of axes: by default the last two of `x1` and the first of `x2`."""
    if isinstance(axes, int):
        if axes < 0:
            raise InputError(f"the number of axes cannot be negative: {axes}")
        axes = range(-axes, 0), range(axes)
    first, second = (
        normalize_axis_tuple(integers(given), x.ndim)
        for given, x in zip(axes, (x1, x2), strict=True)
    )
    count = len(first)
    a, b = moveaxis(x1, first, range(count)), moveaxis(x2, second, range(count))
    if a.shape[:count] != b.shape[:count]:
        raise InputError(f"the summed sides differ: {a.shape[:count]} and {b.shape[:count]}")
    left, right = (
        reshape(x, (math.prod(x.shape[:count]), math.prod(x.shape[count:]))) for x in (a, b)
    )
    return reshape(matmul(left.mT, right), a.shape[count:] + b.shape[count:])


def vecdot(x1: Array, x2: Array, /, *, axis: int = -1) -> Array:
    """The dot products of the vectors along an axis."""
    a, b = moveaxis(x1, axis, -1), moveaxis(x2, axis, -1)
    if a.shape[-1] != b.shape[-1]:
        raise InputError(f"the vectors' lengths differ: {a.shape[-1]} and {b.shape[-1]}")
    return matmul(a[..., None, :], b[..., None])[..., 0, 0]
