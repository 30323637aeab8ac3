"""Beyond the standard: a network's layers with PyTorch's arguments, and sparse products."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from .. import _native
from .._devices import Device, engine_of, resolve
from .._errors import InputError
from ._core import Array, Operand, Sides, apply, beside, code_of, device_of, integers


def pair(sides: Sides, name: str) -> tuple[int, int]:
    """One number stands for both."""
    if type(sides) is tuple and len(sides) == 2:
        return operator.index(sides[0]), operator.index(sides[1])
    listed = integers(sides)
    if len(listed) not in (1, 2):
        raise InputError(f"{name} is one number or two, not {sides}")
    return listed[0], listed[-1]


def conv2d(
    input: Operand,
    weight: Operand,
    bias: Operand | None = None,
    stride: Sides = 1,
    padding: Sides | str = 0,
    dilation: Sides = 1,
    groups: int = 1,
) -> Array:
    """PyTorch's `conv2d`. `padding` may also be "same" or "valid"."""
    options: _native.ConvOptionsFields = {
        "stride": pair(stride, "stride"),
        "dilation": pair(dilation, "dilation"),
        "groups": groups,
    }
    if not isinstance(padding, str):
        options["padding_before"] = options["padding_after"] = pair(padding, "padding")
    elif padding == "same":
        options["flags"] = _native.CONV_SAME
    elif padding != "valid":
        raise InputError(f'padding is "same", "valid" or numbers, not {padding!r}')
    device = device_of(input, weight, bias)
    tensors = beside(weight, device)._tensor, None if bias is None else beside(bias, device)._tensor
    return apply(_native.tensor_conv2d, beside(input, device), *tensors, options)


def _pooling(
    window: Sides, stride: Sides | None, padding: Sides, is_ceil: bool
) -> _native.PoolOptionsFields:
    return {
        "window": pair(window, "kernel_size"),
        "stride": pair(window if stride is None else stride, "stride"),
        "padding": pair(padding, "padding"),
        "flags": _native.POOL_CEIL if is_ceil else 0,
    }


def max_pool2d(
    input: Operand,
    kernel_size: Sides,
    stride: Sides | None = None,
    padding: Sides = 0,
    dilation: Sides = 1,
    ceil_mode: bool = False,
) -> Array:
    """PyTorch's `max_pool2d`."""
    options = _pooling(kernel_size, stride, padding, ceil_mode)
    options["dilation"] = pair(dilation, "dilation")
    return apply(_native.tensor_max_pool2d, input, options)


def avg_pool2d(
    input: Operand,
    kernel_size: Sides,
    stride: Sides | None = None,
    padding: Sides = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Array:
    """PyTorch's `avg_pool2d`."""
    options = _pooling(kernel_size, stride, padding, ceil_mode)
    options["flags"] |= 0 if count_include_pad else _native.POOL_EXCLUDE_PADDING
    return apply(_native.tensor_avg_pool2d, input, options)


def softmax(x: Operand, /, axis: int = -1) -> Array:
    """exp(x) / sum(exp(x)) along an axis, without overflow."""
    return apply(_native.tensor_softmax, x, axis)


class CsrMatrix:
    """A copy of a SciPy sparse matrix of floats, for `matrix @ dense` with one or two axes."""

    def __init__(self, matrix: Any, *, device: Device = None) -> None:  # noqa: ANN401
        csr = matrix.tocsr()
        rows, columns = csr.shape
        index_type = np.result_type(csr.indptr, csr.indices)
        starts, indices = (np.ascontiguousarray(a, index_type) for a in (csr.indptr, csr.indices))
        values = np.ascontiguousarray(csr.data, csr.data.dtype.newbyteorder("="))
        if starts.size != rows + 1 or indices.size != values.size:
            raise InputError("the lengths of the matrix's arrays do not agree")
        self.shape: tuple[int, int] = rows, columns
        self.dtype = values.dtype
        self.device = resolve(device)
        fields: _native.CsrFields = {
            "rows": rows,
            "columns": columns,
            "entries": values.size,
            "row_starts": starts,
            "column_indices": indices,
            "values": values,
            "index_dtype": code_of(index_type),
            "dtype": code_of(values.dtype),
        }
        self._matrix = _native.sparse_create(engine_of(self.device), fields)

    def __matmul__(self, dense: Operand) -> Array:
        product = _native.sparse_multiply(self._matrix, beside(dense, self.device)._tensor)
        return Array(product, self.device)
