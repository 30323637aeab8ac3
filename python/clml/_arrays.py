"""NumPy arrays, names and paths, to and from the extension."""

from __future__ import annotations

import functools
import math
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError

_Item = TypeVar("_Item")

PathLike: TypeAlias = str | os.PathLike[str]
ChannelOrder: TypeAlias = Literal["rgb", "bgr"]

_FORMATS = {
    ("rgb", 1): _native.PIXEL_GRAY8,
    ("bgr", 1): _native.PIXEL_GRAY8,
    ("rgb", 3): _native.PIXEL_RGB,
    ("bgr", 3): _native.PIXEL_BGR,
    ("rgb", 4): _native.PIXEL_RGBA,
    ("bgr", 4): _native.PIXEL_BGRA,
}


def _make_dtype(layout: str | tuple[list[Any], int], length: int = 0) -> np.dtype[Any]:
    if isinstance(layout, str):
        element = np.dtype(layout)
    else:
        fields, size = layout
        element = np.dtype(
            {
                "names": [name for name, _, _, _ in fields],
                "formats": [_make_dtype(inner, count) for _, inner, _, count in fields],
                "offsets": [offset for _, _, offset, _ in fields],
                "itemsize": size,
            }
        )
    return np.dtype((element, (length,))) if length else element


@functools.cache
def dtype_of(type_name: str) -> np.dtype[Any]:
    """NumPy's type for a C type, such as "float" or "keypoint"."""
    return _make_dtype(_native.layout(type_name))


def view(pointer: _native.Pointer[Any], *shape: int, writeable: bool = False) -> NDArray[Any]:
    """The items at a pointer, without a copy. The array keeps their owner alive.

    Make it writeable only if libclml will not read them again.
    """
    memory = _native.view(pointer, math.prod(shape))
    return np.ndarray(
        shape, dtype_of(_native.type_name(pointer)), memory if writeable else memory.toreadonly()
    )


def to_bytes(block: _native.Bytes) -> bytes:
    return bytes(_native.view(block.data, block.size))


def names(items: Iterable[str | int] | str | int | None) -> _native.NamesFields:
    """A clml_names. A lone string is one name. Integers, such as pandas's names, are spelled."""
    given = [items] if isinstance(items, str | int) else () if items is None else items
    listed = [str(item) if isinstance(item, int | np.integer) else item for item in given]
    return {"items": listed or None, "count": len(listed)}


def typed_classes(spelled: list[str]) -> NDArray[Any]:
    """Models keep their classes as text, but callers compare them with their own columns."""
    if spelled and all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in spelled):
        return np.array([int(name) for name in spelled], np.int64)
    if sorted(name.lower() for name in spelled) == ["false", "true"]:
        return np.array([name.lower() == "true" for name in spelled])
    return np.array(spelled, object)


def numbered(*names: object) -> dict[Any, int]:
    """For `choose`, from the names of a C enum's values in their order."""
    return {name: number for number, name in enumerate(names)}


def choose(what: str, value: object, choices: Mapping[Any, _Item]) -> _Item:
    try:
        return choices[value]
    except (KeyError, TypeError):
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{what} is one of {listed}, not {value!r}") from None


def choice(value: bool | None) -> int:
    """A clml_choice."""
    if value is None:
        return _native.CHOICE_DEFAULT
    return _native.CHOICE_YES if value else _native.CHOICE_NO


def image(pixels: ArrayLike, order: ChannelOrder = "rgb") -> _native.ImageFields:
    """A clml_image. Only pixels that are not packed within their row are copied."""
    array = np.asarray(pixels)
    channels = 1 if array.ndim == 2 else array.shape[2] if array.ndim == 3 else 0
    if order not in ("rgb", "bgr"):
        raise InputError(f'the order of channels is "rgb" or "bgr", not {order!r}')
    if array.dtype != np.uint8 or (order, channels) not in _FORMATS:
        raise InputError(
            "an image is uint8 of shape (height, width) or (height, width, 1, 3 or 4), "
            f"not {array.dtype} of shape {array.shape}"
        )
    height, width = array.shape[:2]
    stride = 0
    if not array.flags.c_contiguous:
        if array[0].flags.c_contiguous and array.strides[0] >= width * channels:
            stride = array.strides[0]
            span = (height - 1) * stride + width * channels
            array = np.lib.stride_tricks.as_strided(array, (span,), (1,), writeable=False)
        else:
            array = np.ascontiguousarray(array)
    return {
        "data": array,
        "width": width,
        "height": height,
        "stride_bytes": stride,
        "format": _FORMATS[order, channels],
    }
