"""Element-wise functions. A chain of them runs as one kernel, when its result is needed."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .. import _native
from ._core import Array, Operand, apply, asarray, beside, binary, device_of, unary, value_of


def _name(function: Callable[..., Array], op: int) -> None:
    function.__name__ = function.__qualname__ = _native.operator_name(op)
    function.__doc__ = f"The standard's `{function.__name__}`, element by element."


def _unary(op: int) -> Callable[[Operand], Array]:
    def function(x: Operand, /) -> Array:
        return unary(op, x)

    _name(function, op)
    return function


def _binary(op: int) -> Callable[[Operand, Operand], Array]:
    def function(x1: Operand, x2: Operand, /) -> Array:
        return binary(op, x1, x2)

    _name(function, op)
    return function


abs = _unary(_native.OP_ABS)
negative = _unary(_native.OP_NEGATIVE)
positive = _unary(_native.OP_POSITIVE)
sign = _unary(_native.OP_SIGN)
square = _unary(_native.OP_SQUARE)
reciprocal = _unary(_native.OP_RECIPROCAL)
ceil = _unary(_native.OP_CEIL)
floor = _unary(_native.OP_FLOOR)
round = _unary(_native.OP_ROUND)
trunc = _unary(_native.OP_TRUNC)
sqrt = _unary(_native.OP_SQRT)
exp = _unary(_native.OP_EXP)
expm1 = _unary(_native.OP_EXPM1)
log = _unary(_native.OP_LOG)
log1p = _unary(_native.OP_LOG1P)
log2 = _unary(_native.OP_LOG2)
log10 = _unary(_native.OP_LOG10)
sin = _unary(_native.OP_SIN)
cos = _unary(_native.OP_COS)
tan = _unary(_native.OP_TAN)
asin = _unary(_native.OP_ASIN)
acos = _unary(_native.OP_ACOS)
atan = _unary(_native.OP_ATAN)
sinh = _unary(_native.OP_SINH)
cosh = _unary(_native.OP_COSH)
tanh = _unary(_native.OP_TANH)
asinh = _unary(_native.OP_ASINH)
acosh = _unary(_native.OP_ACOSH)
atanh = _unary(_native.OP_ATANH)
isfinite = _unary(_native.OP_ISFINITE)
isinf = _unary(_native.OP_ISINF)
isnan = _unary(_native.OP_ISNAN)
signbit = _unary(_native.OP_SIGNBIT)
logical_not = _unary(_native.OP_LOGICAL_NOT)
bitwise_invert = _unary(_native.OP_BITWISE_INVERT)
add = _binary(_native.OP_ADD)
subtract = _binary(_native.OP_SUBTRACT)
multiply = _binary(_native.OP_MULTIPLY)
divide = _binary(_native.OP_DIVIDE)
floor_divide = _binary(_native.OP_FLOOR_DIVIDE)
remainder = _binary(_native.OP_REMAINDER)
pow = _binary(_native.OP_POW)
maximum = _binary(_native.OP_MAXIMUM)
minimum = _binary(_native.OP_MINIMUM)
atan2 = _binary(_native.OP_ATAN2)
hypot = _binary(_native.OP_HYPOT)
copysign = _binary(_native.OP_COPYSIGN)
nextafter = _binary(_native.OP_NEXTAFTER)
logaddexp = _binary(_native.OP_LOGADDEXP)
equal = _binary(_native.OP_EQUAL)
not_equal = _binary(_native.OP_NOT_EQUAL)
less = _binary(_native.OP_LESS)
less_equal = _binary(_native.OP_LESS_EQUAL)
greater = _binary(_native.OP_GREATER)
greater_equal = _binary(_native.OP_GREATER_EQUAL)
logical_and = _binary(_native.OP_LOGICAL_AND)
logical_or = _binary(_native.OP_LOGICAL_OR)
logical_xor = _binary(_native.OP_LOGICAL_XOR)
bitwise_and = _binary(_native.OP_BITWISE_AND)
bitwise_or = _binary(_native.OP_BITWISE_OR)
bitwise_xor = _binary(_native.OP_BITWISE_XOR)
bitwise_left_shift = _binary(_native.OP_BITWISE_LEFT_SHIFT)
bitwise_right_shift = _binary(_native.OP_BITWISE_RIGHT_SHIFT)


def where(condition: Operand, x1: Operand, x2: Operand, /) -> Array:
    """`x1` where the condition holds, and `x2` elsewhere."""
    device = device_of(condition, x1, x2)
    values = value_of(x1, device), value_of(x2, device)
    return apply(_native.tensor_where, beside(condition, device), *values)


def clip(x: Array, /, min: Operand | None = None, max: Operand | None = None) -> Array:
    """The elements, kept between the bounds."""
    if x.dtype.kind in "iu":
        limits = np.iinfo(x.dtype)
        min = None if isinstance(min, int) and min <= limits.min else min
        max = None if isinstance(max, int) and max >= limits.max else max
    result = x if min is None else maximum(x, min)
    result = result if max is None else minimum(result, max)
    dtype = x.dtype if result.dtype.kind == x.dtype.kind else None
    return asarray(result, dtype=dtype, copy=result is x or None)
