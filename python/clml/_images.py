"""Picture files, and sequences of images on their way through a detector or an extractor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arrays import ChannelOrder, PathLike, choose
from ._errors import Error, InputError

_Result = TypeVar("_Result")

Mode: TypeAlias = Literal["gray", "rgb", "bgr", "rgba", "bgra"]
Source: TypeAlias = PathLike | NDArray[np.uint8]
OnError: TypeAlias = Callable[[Error], object] | None

PIXEL_FORMATS = {
    "gray": _native.PIXEL_GRAY8,
    "rgb": _native.PIXEL_RGB,
    "bgr": _native.PIXEL_BGR,
    "rgba": _native.PIXEL_RGBA,
    "bgra": _native.PIXEL_BGRA,
}


def shape_of(height: int, width: int, mode: Mode) -> tuple[int, ...]:
    return (height, width) if mode == "gray" else (height, width, len(mode))


def read_image(
    file: PathLike | bytes,
    mode: Mode = "rgb",
    *,
    ignore_orientation: bool = False,
    max_pixels: int = _native.DEFAULT_MAX_PIXELS,
) -> NDArray[np.uint8]:
    """The upright pixels of a picture, given its path or its bytes."""
    options: _native.PictureOptionsFields = {
        "format": choose("mode", mode, PIXEL_FORMATS),
        "ignore_orientation": ignore_orientation,
        "max_pixels": max_pixels,
    }
    if isinstance(file, bytes):
        picture = _native.picture_decode(file, len(file), options)
    else:
        picture = _native.picture_load(file, options)
    shape = shape_of(picture.image.height, picture.image.width, mode)
    return _arrays.view(picture.pixels, *shape, writeable=True)


def write_image(
    path: PathLike, image: ArrayLike, *, order: ChannelOrder = "rgb", quality: int = 95
) -> None:
    """Saves a picture in the format of its extension. `quality` is for the lossy formats."""
    _native.image_save(_arrays.image(image, order), path, {"jpeg_quality": quality})


def check_many(sources: object) -> None:
    """The rows of one colour image would pass for narrow grey images."""
    is_image = isinstance(sources, np.ndarray) and sources.ndim == 3 and sources.shape[2] <= 4
    if is_image or isinstance(sources, str | os.PathLike):
        raise InputError("this takes many images, so put a single one in a list")


def batch(images: Iterable[ArrayLike], order: ChannelOrder) -> list[_native.ImageFields]:
    check_many(images)
    # An iterator may fill the same array again.
    must_copy = not isinstance(images, Sequence | np.ndarray)
    return [_arrays.image(np.array(image) if must_copy else image, order) for image in images]


def stream(
    start: Callable[[_native.Pipeline], object],
    copy_output: Callable[[_native.Pointer[None]], _Result],
    sources: Iterable[Source],
    mode: Mode,
    order: ChannelOrder,
    ahead: int,
    on_error: OnError,
) -> Iterator[tuple[Source, _Result]]:
    """Runs a pipeline. `start` attaches a module, and returns its handle."""
    check_many(sources)
    if ahead < 0:
        raise InputError(f"ahead must not be negative, but is {ahead}")
    # An iterator may fill the same array again while the device still reads it.
    must_copy = not isinstance(sources, Sequence | np.ndarray)
    waiting: deque[tuple[Source, Any]] = deque()  # Each with the pixels that the pipeline borrows.
    pipeline = _native.pipeline_create({"picture": {"format": PIXEL_FORMATS[mode]}})

    def submit(source: Source) -> None:
        if isinstance(source, str | os.PathLike):
            waiting.append((source, None))
            _native.pipeline_submit_path(pipeline, source)
        else:
            source = np.array(source) if must_copy else source
            waiting.append((source, _arrays.image(source, order)))
            _native.pipeline_submit_image(pipeline, waiting[-1][1])

    def take_all_but(count: int) -> Iterator[tuple[Source, _Result]]:
        while len(waiting) > count:
            try:
                item = _native.pipeline_take(pipeline)
            except Error as error:
                waiting.popleft()
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield waiting.popleft()[0], copy_output(item.output)

    try:
        _native.keep(pipeline, (start(pipeline), waiting))
        for source in sources:
            submit(source)
            yield from take_all_but(ahead)
        yield from take_all_but(0)
    finally:
        _native.close(pipeline)
