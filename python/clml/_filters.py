"""Image filters and block matching.

A NumPy image gives a NumPy result. A `clml.array` gives one that stays on its device. A size or an
anchor is (x, y), or one number for both, and an anchor of -1 is the centre.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import choose, numbered
from ._devices import Device
from ._errors import InputError
from .array._core import Array, Operand, Sides, apply, asarray, beside, code_of, device_of, upload
from .array._layers import pair

Image = TypeVar("Image", NDArray[Any], Array)
Border: TypeAlias = Literal["constant", "replicate", "reflect", "wrap", "reflect_101"]

BORDERS = numbered("constant", "replicate", "reflect", "wrap", "reflect_101")
ELEMENTS = numbered("rectangle", "cross", "ellipse")
METHODS = numbered("sqdiff", "sqdiff_normed", "ccorr", "ccorr_normed", "ccoeff", "ccoeff_normed")


def _place(device: Device, *images: Operand) -> list[Array]:
    if device is None:
        context = device_of(*images)
        return [beside(image, context) for image in images]
    return [asarray(image, device=device) for image in images]


def _like(image: Image, result: Array) -> Image:
    if isinstance(image, Array):
        return result
    return result.__array__()


def _run(
    function: Callable[..., _native.Tensor],
    image: Image,
    device: Device,
    *arguments: object,
    dtype: DTypeLike | None = None,
) -> Image:
    """Runs a filter, whose result has the image's shape, and by default its type."""
    if not isinstance(image, np.ndarray):
        return _like(image, apply(function, asarray(image, device=device), *arguments))
    # A small image would feel the cost of an Array, and of asking for the result's shape.
    tensor = function(upload(image, device), *arguments)
    result = np.empty(image.shape, image.dtype.char if dtype is None else np.dtype(dtype).char)
    _native.tensor_read(tensor, result, result.nbytes)
    return result


def _weights(given: ArrayLike, dtype: DTypeLike, axes: int) -> NDArray[Any]:
    weights = np.asarray(given, dtype)
    if weights.ndim != axes:
        raise InputError(f"the window must have {axes} axes, not the shape {weights.shape}")
    return np.ascontiguousarray(weights)


def _vector(given: ArrayLike) -> NDArray[Any]:
    weights = np.asarray(given, float)
    return _weights(weights.ravel() if weights.size == 1 else weights.squeeze(), float, 1)


def _options(
    anchor: Sides, border: Border, dtype: DTypeLike | None, delta: float
) -> _native.FilterOptionsFields:
    x, y = pair(anchor, "anchor")
    number, code = choose("border", border, BORDERS), code_of(dtype)
    return {"anchor_x": x, "anchor_y": y, "border": number, "dtype": code, "delta": delta}


def gaussian_blur(
    image: Image,
    sigma: float | tuple[float, float] = 0,
    *,
    size: Sides = 0,
    border: Border = "reflect_101",
    device: Device = None,
) -> Image:
    """A Gaussian blur. A `sigma` or a `size` of 0 follows from the other."""
    x, y = sigma if isinstance(sigma, (tuple, Iterable)) else (sigma, sigma)
    arguments = *pair(size, "size"), x, y, choose("border", border, BORDERS)
    return _run(_native.tensor_gaussian_blur, image, device, *arguments)


def box_filter(
    image: Image,
    size: Sides,
    *,
    normalize: bool = True,
    anchor: Sides = -1,
    border: Border = "reflect_101",
    dtype: DTypeLike | None = None,
    device: Device = None,
) -> Image:
    """The mean of each window, or its sum."""
    options = _options(anchor, border, dtype, 0)
    return _run(
        _native.tensor_box_filter,
        image,
        device,
        *pair(size, "size"),
        normalize,
        options,
        dtype=dtype,
    )


def filter_2d(
    image: Image,
    weights: ArrayLike,
    *,
    anchor: Sides = -1,
    delta: float = 0,
    border: Border = "reflect_101",
    dtype: DTypeLike | None = None,
    device: Device = None,
) -> Image:
    """The weighted sum of each window, plus `delta`. The weights are not flipped."""
    cells, options = _weights(weights, float, 2), _options(anchor, border, dtype, delta)
    return _run(
        _native.tensor_filter_2d, image, device, cells, *cells.shape[::-1], options, dtype=dtype
    )


def separable_filter(
    image: Image,
    x_weights: ArrayLike,
    y_weights: ArrayLike,
    *,
    anchor: Sides = -1,
    delta: float = 0,
    border: Border = "reflect_101",
    dtype: DTypeLike | None = None,
    device: Device = None,
) -> Image:
    """`filter_2d` with the outer product of two vectors."""
    x, y = _vector(x_weights), _vector(y_weights)
    options = _options(anchor, border, dtype, delta)
    return _run(
        _native.tensor_separable_filter, image, device, x, x.size, y, y.size, options, dtype=dtype
    )


def median_blur(image: Image, size: int, *, device: Device = None) -> Image:
    """The median of each square. Its side is odd, and one above 5 needs uint8."""
    return _run(_native.tensor_median_blur, image, device, size)


def bilateral_filter(
    image: Image,
    sigma_color: float,
    sigma_space: float,
    *,
    diameter: int = 0,
    border: Border = "reflect_101",
    device: Device = None,
) -> Image:
    """A blur that keeps edges. A `diameter` of 0 follows from `sigma_space`."""
    arguments = diameter, sigma_color, sigma_space, choose("border", border, BORDERS)
    return _run(_native.tensor_bilateral_filter, image, device, *arguments)


def structuring_element(shape: str, size: Sides, *, anchor: Sides = -1) -> NDArray[np.uint8]:
    """A "rectangle", "cross" or "ellipse" of ones, for `erode` and `dilate`."""
    sides = pair(size, "size")
    # A side past the limits is refused before anything is written.
    mask = np.empty([min(max(side, 1), _native.MAX_FILTER_SIDE) for side in sides[::-1]], np.uint8)
    _native.structuring_element(
        choose("shape", shape, ELEMENTS), *sides, *pair(anchor, "anchor"), mask
    )
    return mask


def _morphology(
    element: ArrayLike, anchor: Sides, iterations: int, border: Border, value: float | None
) -> tuple[int, int, _native.MorphologyOptionsFields]:
    mask = _weights(element, bool, 2).view(np.uint8)
    x, y = pair(anchor, "anchor")
    options: _native.MorphologyOptionsFields = {
        "mask": mask,
        "iterations": iterations,
        "anchor_x": x,
        "anchor_y": y,
        "border": choose("border", border, BORDERS),
        "has_border_value": value is not None,
        "border_value": value or 0,
    }
    return mask.shape[1], mask.shape[0], options


def erode(
    image: Image,
    element: ArrayLike,
    *,
    anchor: Sides = -1,
    iterations: int = 1,
    border: Border = "constant",
    border_value: float | None = None,
    device: Device = None,
) -> Image:
    """The least pixel under the element. By default, what lies outside the image is left out."""
    arguments = _morphology(element, anchor, iterations, border, border_value)
    return _run(_native.tensor_erode, image, device, *arguments)


def dilate(
    image: Image,
    element: ArrayLike,
    *,
    anchor: Sides = -1,
    iterations: int = 1,
    border: Border = "constant",
    border_value: float | None = None,
    device: Device = None,
) -> Image:
    """The greatest pixel under the element; otherwise as `erode`."""
    arguments = _morphology(element, anchor, iterations, border, border_value)
    return _run(_native.tensor_dilate, image, device, *arguments)


def match_template(
    image: Image, template: Operand, method: str = "ccoeff_normed", *, device: Device = None
) -> Image:
    """The score of the window at each top left pixel.

    The method is "sqdiff", "ccorr" or "ccoeff", with or without "_normed".
    """
    a, b = _place(device, image, template)
    return _like(
        image, apply(_native.tensor_match_template, a, b._tensor, choose("method", method, METHODS))
    )


def block_stereo(
    left: Image,
    right: Operand,
    *,
    disparities: int = 64,
    min_disparity: int = 0,
    block_size: int = 21,
    prefilter_cap: int = 31,
    texture_threshold: int = 10,
    uniqueness_ratio: int = 15,
    device: Device = None,
) -> Image:
    """The disparities of a rectified grey pair, in sixteenths of a pixel.

    Rejected pixels are 16 * (min_disparity - 1).
    """
    options: _native.StereoOptionsFields = {
        "disparities": disparities,
        "min_disparity": min_disparity,
        "block_size": block_size,
        "prefilter_cap": prefilter_cap,
        "texture_threshold": texture_threshold,
        "uniqueness_ratio": uniqueness_ratio,
    }
    a, b = _place(device, left, right)
    return _like(left, apply(_native.tensor_block_stereo, a, b._tensor, options))


def block_motion(
    before: Image, after: Operand, *, block_size: int = 16, range: int = 16, device: Device = None
) -> tuple[Image, Image]:
    """The shift (dx, dy) of each block of a grey frame, and its sum of absolute differences."""
    a, b = _place(device, before, after)
    options: _native.MotionOptionsFields = {"block_size": block_size, "range": range}
    shifts, costs = _native.tensor_block_motion(a._tensor, b._tensor, options)
    return _like(before, Array(shifts, a.device)), _like(before, Array(costs, a.device))
