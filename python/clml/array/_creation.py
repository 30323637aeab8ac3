"""New arrays."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _native
from .._devices import Device, engine_of, resolve
from .._errors import InputError
from ._core import Array, Operand, Sides, asarray, code_of, default_float, shape_of, value_of
from ._elementwise import where
from ._shapes import broadcast_arrays, reshape

_Type = DTypeLike | None


def full(shape: Sides, fill_value: Operand, *, dtype: _Type = None, device: Device = None) -> Array:
    """One value everywhere."""
    context = resolve(device)
    value = value_of(fill_value, context)
    tensor = _native.tensor_full(engine_of(context), code_of(dtype), shape_of(shape), value)
    return Array(tensor, context)


def full_like(
    x: Array, /, fill_value: Operand, *, dtype: _Type = None, device: Device = None
) -> Array:
    """`full` with the shape, type and device of `x`."""
    dtype = x.dtype if dtype is None else dtype
    return full(x.shape, fill_value, dtype=dtype, device=x.device if device is None else device)


def zeros(shape: Sides, *, dtype: _Type = None, device: Device = None) -> Array:
    """0 everywhere."""
    return full(shape, 0.0, dtype=dtype, device=device)


def ones(shape: Sides, *, dtype: _Type = None, device: Device = None) -> Array:
    """1 everywhere."""
    return full(shape, 1.0, dtype=dtype, device=device)


def zeros_like(x: Array, /, *, dtype: _Type = None, device: Device = None) -> Array:
    """`zeros` with the shape, type and device of `x`."""
    return full_like(x, 0, dtype=dtype, device=device)


def ones_like(x: Array, /, *, dtype: _Type = None, device: Device = None) -> Array:
    """`ones` with the shape, type and device of `x`."""
    return full_like(x, 1, dtype=dtype, device=device)


empty = zeros
empty_like = zeros_like


def arange(
    start: float,
    /,
    stop: float | None = None,
    step: float = 1,
    *,
    dtype: _Type = None,
    device: Device = None,
) -> Array:
    """start, start + step and so on, without `stop`."""
    context = resolve(device)
    numbers = (0, start, step) if stop is None else (start, stop, step)
    a, b, c = (value_of(np.asarray(number).item(), context) for number in numbers)
    return Array(_native.tensor_arange(engine_of(context), code_of(dtype), a, b, c), context)


def linspace(
    start: float,
    stop: float,
    /,
    num: int,
    *,
    dtype: _Type = None,
    device: Device = None,
    endpoint: bool = True,
) -> Array:
    """`num` evenly spaced numbers."""
    if operator.index(num) < 0:
        raise InputError(f"num cannot be negative: {num}")
    start, stop = float(start), float(stop)
    step = (stop - start) / max(num - endpoint, 1)
    result = arange(num, dtype=default_float(device), device=device) * step + start
    if endpoint and num > 1:
        result[-1] = stop
    if dtype is not None and np.dtype(dtype).kind in "iu":
        result //= 1
    return asarray(result, dtype=dtype)


def _diagonals(rows: int, columns: int, device: Device) -> Array:
    if min(operator.index(rows), operator.index(columns)) < 0:
        raise InputError(f"a side cannot be negative: {rows} x {columns}")
    return arange(columns, device=device) - arange(rows, device=device)[:, None]


def eye(
    n_rows: int,
    n_cols: int | None = None,
    /,
    *,
    k: int = 0,
    dtype: _Type = None,
    device: Device = None,
) -> Array:
    """Ones on diagonal `k`."""
    is_one = _diagonals(n_rows, n_rows if n_cols is None else n_cols, device) == k
    return asarray(is_one, dtype=default_float(device) if dtype is None else dtype)


def tril(x: Array, /, *, k: int = 0) -> Array:
    """The matrices with zeros above diagonal `k`."""
    return where(_diagonals(x.shape[-2], x.shape[-1], x.device) <= k, x, False)


def triu(x: Array, /, *, k: int = 0) -> Array:
    """The matrices with zeros below diagonal `k`."""
    return where(_diagonals(x.shape[-2], x.shape[-1], x.device) >= k, x, False)


def meshgrid(*arrays: Array, indexing: str = "xy") -> tuple[Array, ...]:
    """Views that repeat each vector along the axes of the others."""
    if indexing not in ("xy", "ij"):
        raise InputError(f'indexing is "xy" or "ij", not {indexing!r}')
    axes = list(range(len(arrays)))
    if indexing == "xy":
        axes[:2] = axes[:2][::-1]
    shapes = ([-1 if i == axis else 1 for i in range(len(axes))] for axis in axes)
    return broadcast_arrays(*map(reshape, arrays, shapes))


def from_dlpack(x: Any, /, *, device: Device = None, copy: bool | None = None) -> Array:  # noqa: ANN401
    """A copy of another library's array in host memory."""
    return asarray(x if isinstance(x, Array) else np.from_dlpack(x), device=device, copy=copy)
