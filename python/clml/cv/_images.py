"""Reading, writing and converting pictures."""

from __future__ import annotations

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _arrays, _native
from .._arrays import ChannelOrder, PathLike
from .._errors import FileError, InputError, UnsupportedError, logger
from .._images import PIXEL_FORMATS, Mode, read_image, shape_of, write_image

IMREAD_GRAYSCALE = 0
IMREAD_COLOR = IMREAD_COLOR_BGR = 1
IMREAD_IGNORE_ORIENTATION = 128
IMREAD_COLOR_RGB = 256
IMWRITE_JPEG_QUALITY = 1
IMWRITE_WEBP_QUALITY = 64

COLOR_BGR2BGRA = COLOR_RGB2RGBA = 0
COLOR_BGRA2BGR = COLOR_RGBA2RGB = 1
COLOR_BGR2RGBA = COLOR_RGB2BGRA = 2
COLOR_RGBA2BGR = COLOR_BGRA2RGB = 3
COLOR_BGR2RGB = COLOR_RGB2BGR = 4
COLOR_BGRA2RGBA = COLOR_RGBA2BGRA = 5
COLOR_BGR2GRAY = 6
COLOR_RGB2GRAY = 7
COLOR_GRAY2BGR = COLOR_GRAY2RGB = 8
COLOR_GRAY2BGRA = COLOR_GRAY2RGBA = 9
COLOR_BGRA2GRAY = 10
COLOR_RGBA2GRAY = 11

__all__ = [
    "COLOR_BGR2BGRA",
    "COLOR_BGR2GRAY",
    "COLOR_BGR2RGB",
    "COLOR_BGR2RGBA",
    "COLOR_BGRA2BGR",
    "COLOR_BGRA2GRAY",
    "COLOR_BGRA2RGB",
    "COLOR_BGRA2RGBA",
    "COLOR_GRAY2BGR",
    "COLOR_GRAY2BGRA",
    "COLOR_GRAY2RGB",
    "COLOR_GRAY2RGBA",
    "COLOR_RGB2BGR",
    "COLOR_RGB2BGRA",
    "COLOR_RGB2GRAY",
    "COLOR_RGB2RGBA",
    "COLOR_RGBA2BGR",
    "COLOR_RGBA2BGRA",
    "COLOR_RGBA2GRAY",
    "COLOR_RGBA2RGB",
    "IMREAD_COLOR",
    "IMREAD_COLOR_BGR",
    "IMREAD_COLOR_RGB",
    "IMREAD_GRAYSCALE",
    "IMREAD_IGNORE_ORIENTATION",
    "IMWRITE_JPEG_QUALITY",
    "IMWRITE_WEBP_QUALITY",
    "cvtColor",
    "imread",
    "imwrite",
]

_READ_MODES: dict[int, Mode] = {
    IMREAD_GRAYSCALE: "gray",
    IMREAD_COLOR: "bgr",
    IMREAD_COLOR_RGB: "rgb",
}
_QUALITY_KEYS = {_native.CODEC_JPEG: IMWRITE_JPEG_QUALITY, _native.CODEC_WEBP: IMWRITE_WEBP_QUALITY}
_CONVERSIONS: dict[int, tuple[ChannelOrder, Mode]] = {
    COLOR_BGR2BGRA: ("bgr", "bgra"),
    COLOR_BGRA2BGR: ("bgr", "bgr"),
    COLOR_BGR2RGBA: ("bgr", "rgba"),
    COLOR_BGRA2RGB: ("bgr", "rgb"),
    COLOR_BGR2RGB: ("bgr", "rgb"),
    COLOR_BGRA2RGBA: ("bgr", "rgba"),
    COLOR_BGR2GRAY: ("bgr", "gray"),
    COLOR_RGB2GRAY: ("rgb", "gray"),
    COLOR_GRAY2BGR: ("bgr", "bgr"),
    COLOR_GRAY2BGRA: ("bgr", "bgra"),
    COLOR_BGRA2GRAY: ("bgr", "gray"),
    COLOR_RGBA2GRAY: ("rgb", "gray"),
}


def imread(filename: PathLike, flags: int = IMREAD_COLOR) -> NDArray[np.uint8] | None:
    """A picture's pixels. As in OpenCV, a missing or damaged file gives None and a warning."""
    mode = _READ_MODES.get(flags & ~IMREAD_IGNORE_ORIENTATION)
    if mode is None:
        raise UnsupportedError(f"imread with the flags {flags} needs real OpenCV")
    try:
        return read_image(
            os.fsdecode(filename), mode, ignore_orientation=bool(flags & IMREAD_IGNORE_ORIENTATION)
        )
    except UnsupportedError:
        raise
    except (FileError, InputError) as error:
        logger.warning("%s", error)
        return None


def imwrite(filename: PathLike, img: ArrayLike, params: Sequence[int] | None = None) -> bool:
    """Saves a picture. As in OpenCV, a file that cannot be written gives False and a warning."""
    codec = _native.image_codec_for_path(filename)
    quality = 100 if codec == _native.CODEC_WEBP else 95
    if params is not None and len(params):
        if len(params) != 2 or params[0] != _QUALITY_KEYS.get(codec):
            raise UnsupportedError("imwrite's params may only set the quality of a JPEG or a WebP")
        quality = min(max(params[1], 1), 100)
    try:
        write_image(filename, img, order="bgr", quality=quality)
    except FileError as error:
        logger.warning("%s", error)
        return False
    return True


def cvtColor(
    src: ArrayLike, code: int, dst: NDArray[np.uint8] | None = None, dstCn: int = 0
) -> NDArray[np.uint8]:
    """Converts a uint8 image between grey, BGR, RGB, BGRA and RGBA."""
    if code not in _CONVERSIONS or dstCn:
        raise UnsupportedError(f"cvtColor with the code {code} and dstCn {dstCn} needs real OpenCV")
    order, mode = _CONVERSIONS[code]
    image = _arrays.image(src, order)
    needs_gray = code in {COLOR_GRAY2BGR, COLOR_GRAY2BGRA}
    if needs_gray != (image["format"] == _native.PIXEL_GRAY8):
        raise InputError(f"the code {code} is for a {'grey' if needs_gray else 'colour'} image")
    result = np.empty(shape_of(image["height"], image["width"], mode), np.uint8)
    _native.image_convert(image, PIXEL_FORMATS[mode], result, 0)
    if dst is None or (dst.shape, dst.dtype) != (result.shape, result.dtype):
        return result
    dst[...] = result
    return dst
