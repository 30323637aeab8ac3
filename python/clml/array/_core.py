"""The array, and the few operations that its operators and indexing are made of."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .. import _native
from .._devices import Context, Device, engine_of, resolve
from .._errors import InputError, UnsupportedError

DType: TypeAlias = np.dtype[Any]
Sides: TypeAlias = int | Sequence[int]
#: An array, a Python number, or something that `asarray` takes.
Operand: TypeAlias = "Array | ArrayLike"

API_VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12", "2025.12")
DTYPES: dict[int, DType] = {
    code: np.dtype(_native.dtype_name(code))
    for code in range(_native.DTYPE_BOOL, _native.DTYPE_FLOAT64 + 1)
}
_CODES = {dtype: code for code, dtype in DTYPES.items()}
_DLPACK_HOST = (1, 0)


def code_of(dtype: DTypeLike | None) -> int:
    """A clml_dtype."""
    if dtype is None:
        return _native.DTYPE_DEFAULT
    given = np.dtype(dtype)
    code = _CODES.get(given if given.isnative else given.newbyteorder("="))
    if code is None:
        raise UnsupportedError(f"arrays cannot hold {np.dtype(dtype)}")
    return code


def integers(items: Any) -> tuple[int, ...]:  # noqa: ANN401
    """From one integer, or any sequence of them."""
    if type(items) is int:
        return (items,)
    if hasattr(items, "__index__") and not getattr(items, "ndim", 0):
        return (operator.index(items),)
    return tuple(map(operator.index, items))


def shape_of(shape: Sides) -> _native.ShapeFields:
    sides = integers(shape)
    return {"rank": len(sides), "sides": sides}


def value_of(operand: Operand, device: Context) -> _native.ValueFields:
    """A clml_value. As in NumPy, only Python's own numbers adapt to the other operand's type."""
    if isinstance(operand, Array):
        return {"tensor": operand._tensor}
    if type(operand) is float:
        return {"kind": _native.VALUE_REAL, "real": operand}
    if type(operand) is bool:
        return {"kind": _native.VALUE_BOOL, "integer": operand}
    if type(operand) is int:
        if 2**63 <= operand < 2**64:
            return {"kind": _native.VALUE_UNSIGNED, "integer": operand - 2**64}
        return {"kind": _native.VALUE_INTEGER, "integer": operand}
    return {"tensor": asarray(operand, device=device)._tensor}


def device_of(*operands: object) -> Context:
    """That of the first array, or else the default."""
    for operand in operands:
        if isinstance(operand, Array):
            return operand.device
    return resolve(None)


def beside(operand: Operand, device: Context) -> Array:
    """Uploads anything but an array, which never changes its device unasked."""
    return operand if isinstance(operand, Array) else asarray(operand, device=device)


def apply(function: Callable[..., _native.Tensor], x: Operand, *arguments: object) -> Array:
    array = x if isinstance(x, Array) else asarray(x)
    return Array(function(array._tensor, *arguments), array.device)


def unary(op: int, x: Operand) -> Array:
    array = x if isinstance(x, Array) else asarray(x)
    return Array(_native.tensor_unary(op, array._tensor), array.device)


def binary(op: int, a: Operand, b: Operand) -> Array:
    device = device_of(a, b)
    return Array(_native.tensor_binary(op, value_of(a, device), value_of(b, device)), device)


def default_float(device: Device) -> DType:
    has_doubles = _native.tensor_engine_has_doubles(engine_of(device))
    return np.dtype("float64" if has_doubles else "float32")


def upload(host: NDArray[Any], device: Device) -> _native.Tensor:
    code = _CODES.get(host.dtype) or code_of(host.dtype)
    shape: _native.ShapeFields = {"rank": host.ndim, "sides": host.shape}
    packed = np.ascontiguousarray(host, DTYPES[code])
    return _native.tensor_create(engine_of(device), code, shape, packed)


def asarray(
    obj: Operand,
    /,
    *,
    dtype: DTypeLike | None = None,
    device: Device = None,
    copy: bool | None = None,
) -> Array:
    """An array on the device. Anything on the host is copied there."""
    if isinstance(obj, Array) and (device is None or resolve(device) is obj.device):
        if not copy and (dtype is None or obj.dtype == dtype):
            return obj
        if copy is False:
            raise InputError("another type needs a copy")
        return apply(_native.tensor_cast, obj, code_of(obj.dtype if dtype is None else dtype))
    if copy is False:
        raise InputError("moving to a device needs a copy")
    context = resolve(device)
    host = np.asarray(obj, dtype)
    if dtype is None and host.dtype == np.float64 and not hasattr(obj, "dtype"):
        host = host.astype(default_float(context), copy=False)
    return Array(upload(host, context), context)


def matmul(x1: Operand, x2: Operand, /) -> Array:
    """Matrix products over the last two axes."""
    device = device_of(x1, x2)
    return apply(_native.tensor_matmul, beside(x1, device), beside(x2, device)._tensor)


def permute_dims(x: Array, /, axes: Sequence[int]) -> Array:
    """A view whose axis i is `axes[i]`."""
    listed = integers(axes)
    return apply(_native.tensor_permute, x, listed, len(listed))


def _unpickle(host: NDArray[Any], device: str | None) -> Array:
    return asarray(host, device=device)


_Method: TypeAlias = Callable[["Array", Operand], "Array"]
_OPERAND_TYPES = (int, float, complex, np.generic, np.ndarray, list, tuple)


def _forward(function: _Method) -> _Method:
    def method(self: Array, other: Operand) -> Array:
        if isinstance(other, (Array, _OPERAND_TYPES)):
            return function(self, other)
        return NotImplemented  # type: ignore[no-any-return]

    return method


def _three_ways(function: Callable[[Operand, Operand], Array]) -> tuple[_Method, _Method, _Method]:
    """An operator, its reflection, and its form in place."""

    def in_place(self: Array, other: Operand) -> Array:
        result = function(self, other)
        if result.shape != self.shape or not np.can_cast(result.dtype, self.dtype, "same_kind"):
            raise InputError(
                f"a result of {result.dtype} {result.shape} cannot be stored in place of "
                f"{self.dtype} {self.shape}"
            )
        _native.tensor_assign(self._tensor, {"tensor": result._tensor})
        return self

    return _forward(function), _forward(lambda a, b: function(b, a)), _forward(in_place)


def _arithmetic(op: int) -> tuple[_Method, _Method, _Method]:
    return _three_ways(lambda a, b: binary(op, a, b))


def _comparison(op: int) -> _Method:
    return _forward(lambda a, b: binary(op, a, b))


class Array:
    """Elements on a device. Make one with `asarray`; `numpy.asarray` copies it back."""

    __slots__ = ("__weakref__", "_described", "_tensor", "device")
    __array_priority__ = 100  # So that NumPy's operators leave the work to this class.

    def __init__(self, tensor: _native.Tensor, device: Context) -> None:
        self._tensor = tensor
        self._described: tuple[tuple[int, ...], DType] | None = None
        self.device = device

    def _describe(self) -> tuple[tuple[int, ...], DType]:
        info = _native.tensor_get_info(self._tensor)
        shape = info.shape
        self._described = tuple(shape.sides[: shape.rank]), DTYPES[info.dtype]
        return self._described

    @property
    def shape(self) -> tuple[int, ...]:
        return (self._described or self._describe())[0]

    @property
    def dtype(self) -> DType:
        return (self._described or self._describe())[1]

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def T(self) -> Array:
        """A view with the axes reversed."""
        return apply(_native.tensor_permute, self, None, 0)

    @property
    def mT(self) -> Array:
        """A view with the last two axes swapped."""
        return permute_dims(self, (*range(self.ndim - 2), -1, -2))

    def to_device(self, device: Device, /, *, stream: None = None) -> Array:
        if stream is not None:
            raise UnsupportedError("stream must be None")
        return asarray(self, device=resolve(device))

    def wait(self) -> Array:
        """Computes the elements now, and waits for the device. Only timing needs this."""
        _native.tensor_evaluate(self._tensor)
        _native.tensor_engine_finish(engine_of(self.device))
        return self

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("moving to the host needs a copy")
        host = np.empty(*(self._described or self._describe()))
        _native.tensor_read(self._tensor, host, host.nbytes)
        return host if dtype is None else np.asarray(host, dtype)

    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        from .. import array

        if api_version is not None and api_version not in API_VERSIONS:
            raise UnsupportedError(f"the versions of the standard are {', '.join(API_VERSIONS)}")
        return array

    def __dlpack__(
        self,
        /,
        *,
        stream: None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if copy is False or dl_device not in (None, _DLPACK_HOST):
            raise BufferError("an array can only be exported as a copy on the host")
        return self.__array__().__dlpack__(stream=stream, max_version=max_version)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_HOST

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.__array__(), self.device.device)

    def __copy__(self) -> Array:
        return apply(_native.tensor_copy, self)

    def __deepcopy__(self, memo: object) -> Array:
        return self.__copy__()

    def __repr__(self) -> str:
        elements = np.array2string(self.__array__(), separator=", ", prefix="Array(")
        return f"Array({elements}, dtype={self.dtype}, device={self.device.device!r})"

    def __format__(self, spec: str) -> str:
        return format(self.__array__(), spec) if spec else repr(self)

    def __bool__(self) -> bool:
        return bool(self.__array__())

    def __int__(self) -> int:
        return int(self.__array__())

    def __float__(self) -> float:
        return float(self.__array__())

    def __complex__(self) -> complex:
        return complex(self.__array__())

    def __index__(self) -> int:
        return operator.index(self.__array__())

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array without axes has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return (apply(_native.tensor_index, self, 0, i) for i in range(len(self)))

    def __contains__(self, item: Operand) -> bool:
        found = binary(_native.OP_EQUAL, self, item)._tensor
        return bool(Array(_native.tensor_reduce(_native.REDUCE_ANY, found, None), self.device))

    def __getitem__(self, key: object) -> Array:
        return _indexing.select(self, key)

    def __setitem__(self, key: object, value: Operand) -> None:
        _indexing.assign(self, key, value)

    def __abs__(self) -> Array:
        return unary(_native.OP_ABS, self)

    def __neg__(self) -> Array:
        return unary(_native.OP_NEGATIVE, self)

    def __pos__(self) -> Array:
        return unary(_native.OP_POSITIVE, self)

    def __invert__(self) -> Array:
        return unary(_native.OP_BITWISE_INVERT, self)

    __add__, __radd__, __iadd__ = _arithmetic(_native.OP_ADD)
    __sub__, __rsub__, __isub__ = _arithmetic(_native.OP_SUBTRACT)
    __mul__, __rmul__, __imul__ = _arithmetic(_native.OP_MULTIPLY)
    __truediv__, __rtruediv__, __itruediv__ = _arithmetic(_native.OP_DIVIDE)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _arithmetic(_native.OP_FLOOR_DIVIDE)
    __mod__, __rmod__, __imod__ = _arithmetic(_native.OP_REMAINDER)
    __pow__, __rpow__, __ipow__ = _arithmetic(_native.OP_POW)
    __and__, __rand__, __iand__ = _arithmetic(_native.OP_BITWISE_AND)
    __or__, __ror__, __ior__ = _arithmetic(_native.OP_BITWISE_OR)
    __xor__, __rxor__, __ixor__ = _arithmetic(_native.OP_BITWISE_XOR)
    __lshift__, __rlshift__, __ilshift__ = _arithmetic(_native.OP_BITWISE_LEFT_SHIFT)
    __rshift__, __rrshift__, __irshift__ = _arithmetic(_native.OP_BITWISE_RIGHT_SHIFT)
    __matmul__, __rmatmul__, __imatmul__ = _three_ways(matmul)
    __eq__ = _comparison(_native.OP_EQUAL)  # type: ignore[assignment]
    __ne__ = _comparison(_native.OP_NOT_EQUAL)  # type: ignore[assignment]
    __lt__ = _comparison(_native.OP_LESS)
    __le__ = _comparison(_native.OP_LESS_EQUAL)
    __gt__ = _comparison(_native.OP_GREATER)
    __ge__ = _comparison(_native.OP_GREATER_EQUAL)


from . import _indexing  # noqa: E402  It is made of the functions that need Array.
