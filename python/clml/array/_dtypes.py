"""Types, and what a device has of them. The types are NumPy's own."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _native
from .._devices import Context, Device, devices, resolve
from ._core import DTYPES, Array, DType, asarray, default_float

Kind = DType | str | tuple[DType | str, ...]


def _plain(item: Any) -> Any:  # noqa: ANN401
    return item.dtype if isinstance(item, Array) else item


def astype(x: Array, dtype: DTypeLike, /, *, copy: bool = True, device: Device = None) -> Array:
    """The elements in another type. A float that is too large for an integer saturates."""
    return asarray(asarray(x, dtype=dtype, copy=copy or None), device=device)


def can_cast(from_: DType | Array, to: DType, /) -> bool:
    """Whether promotion leads from one type to the other."""
    return np.can_cast(_plain(from_), to)


def finfo(type: DType | Array, /) -> np.finfo[Any]:
    """The limits of a floating-point type."""
    return np.finfo(_plain(type))


def iinfo(type: DType | Array, /) -> np.iinfo[Any]:
    """The limits of an integer type."""
    return np.iinfo(_plain(type))


def isdtype(dtype: DType, kind: Kind) -> bool:
    """Whether the type is of a kind such as "integral" or "real floating"."""
    return np.isdtype(dtype, kind)


def result_type(*arrays_and_dtypes: Array | DType | float) -> DType:
    """The type that promotion gives, on a device with doubles."""
    return np.result_type(*map(_plain, arrays_and_dtypes))


class __array_namespace_info__:
    """The standard's inspection of devices and types."""

    def capabilities(self) -> dict[str, bool | int]:
        return {
            "boolean indexing": True,
            "data-dependent shapes": False,  # That would promise the unique_ functions.
            "max dimensions": _native.MAX_AXES,
        }

    def default_device(self) -> Context:
        return resolve(None)

    def devices(self) -> tuple[Context, ...]:
        listed = [resolve(None), *(resolve(device.index) for device in devices()), resolve("ref")]
        return tuple(dict.fromkeys(listed))

    def default_dtypes(self, *, device: Device = None) -> dict[str, DType]:
        whole = np.dtype("int64")
        return {"real floating": default_float(device), "integral": whole, "indexing": whole}

    def dtypes(self, *, device: Device = None, kind: Kind | None = None) -> dict[str, DType]:
        floats = (np.dtype("float32"), default_float(device))  # The standard has no halves.
        return {
            dtype.name: dtype
            for dtype in DTYPES.values()
            if (dtype.kind != "f" or dtype in floats) and (kind is None or isdtype(dtype, kind))
        }
