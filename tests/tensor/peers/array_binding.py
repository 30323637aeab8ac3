"""The calls of <clml/array.h>, with NumPy's arguments."""

from __future__ import annotations

import ctypes
import itertools
from collections.abc import Sequence
from typing import Any

from binding import Tensor, library

OPEN_END = 2**63 - 1
# In the order of clml_reduction, from 1.
REDUCTIONS = ("sum", "prod", "min", "max", "any", "all", "argmin", "argmax", "mean", "var", "std")

library.clml_operator_name.restype = ctypes.c_char_p
NAMES = itertools.takewhile(bool, map(library.clml_operator_name, itertools.count(1)))
OPERATORS = [name.decode() for name in NAMES]
UNARY = OPERATORS[: OPERATORS.index("add")]
BINARY = OPERATORS[len(UNARY) :]


class Value(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_int),
        ("tensor", ctypes.c_void_p),
        ("integer", ctypes.c_int64),
        ("real", ctypes.c_double),
    )


class ReduceOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("axes", ctypes.POINTER(ctypes.c_int)),
        ("axis_count", ctypes.c_size_t),
        ("ddof", ctypes.c_double),
        ("flags", ctypes.c_uint64),
    )


def value(operand: Tensor | float) -> Value:
    if isinstance(operand, Tensor):
        return Value(0, operand._as_parameter_)
    if isinstance(operand, int):
        return Value(1 if isinstance(operand, bool) else 2 + (operand >= 2**63), None, operand)
    return Value(4, None, 0, operand)


def apply(name: str, *operands: Any) -> Tensor:
    if name == "where":
        return Tensor("tensor_where", operands[0], *map(value, operands[1:]))
    if len(operands) == 1:
        return Tensor("tensor_unary", OPERATORS.index(name) + 1, *operands)
    return Tensor("tensor_binary", OPERATORS.index(name) + 1, *map(value, operands))


def cut(tensor: Tensor, axis: int, part: slice) -> Tensor:
    step = part.step or 1
    end = OPEN_END if step > 0 else -OPEN_END
    start = -end if part.start is None else part.start
    stop = end if part.stop is None else part.stop
    return Tensor("tensor_slice", tensor, axis, *map(ctypes.c_int64, (start, stop, step)))


def permute(tensor: Tensor, axes: Sequence[int]) -> Tensor:
    listed = (ctypes.c_int * len(axes))(*axes)
    return Tensor("tensor_permute", tensor, listed, ctypes.c_size_t(len(axes)))


def reduce(
    name: str, tensor: Tensor, axes: Sequence[int] | None, keepdims: bool = False, ddof: float = 0
) -> Tensor:
    options = ReduceOptions(ctypes.sizeof(ReduceOptions), None, 0, ddof, keepdims)
    if axes is not None:
        options.axes = (ctypes.c_int * len(axes))(*axes)
        options.axis_count = len(axes)
    return Tensor("tensor_reduce", REDUCTIONS.index(name) + 1, tensor, ctypes.byref(options))
