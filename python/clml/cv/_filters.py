"""OpenCV's filters, template matching and block stereo."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _filters
from .._errors import UnsupportedError

__all__ = [
    "ALGO_HINT_ACCURATE",
    "ALGO_HINT_APPROX",
    "ALGO_HINT_DEFAULT",
    "BORDER_CONSTANT",
    "BORDER_DEFAULT",
    "BORDER_ISOLATED",
    "BORDER_REFLECT",
    "BORDER_REFLECT101",
    "BORDER_REFLECT_101",
    "BORDER_REPLICATE",
    "BORDER_WRAP",
    "CV_8U",
    "CV_16S",
    "CV_16U",
    "CV_32F",
    "CV_64F",
    "MORPH_CROSS",
    "MORPH_ELLIPSE",
    "MORPH_RECT",
    "STEREO_BM_PREFILTER_XSOBEL",
    "STEREO_MATCHER_DISP_SCALE",
    "TM_CCOEFF",
    "TM_CCOEFF_NORMED",
    "TM_CCORR",
    "TM_CCORR_NORMED",
    "TM_SQDIFF",
    "TM_SQDIFF_NORMED",
    "GaussianBlur",
    "StereoBM",
    "StereoBM_PREFILTER_XSOBEL",
    "StereoBM_create",
    "StereoMatcher_DISP_SCALE",
    "bilateralFilter",
    "blur",
    "dilate",
    "erode",
    "filter2D",
    "getStructuringElement",
    "matchTemplate",
    "medianBlur",
    "sepFilter2D",
]

Mat: TypeAlias = NDArray[Any]
Pair: TypeAlias = Sequence[int]
_Item = TypeVar("_Item")

BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_REFLECT_101 = range(5)
BORDER_DEFAULT = BORDER_REFLECT101 = BORDER_REFLECT_101
BORDER_ISOLATED = 16
MORPH_RECT, MORPH_CROSS, MORPH_ELLIPSE = range(3)
TM_SQDIFF, TM_SQDIFF_NORMED, TM_CCORR, TM_CCORR_NORMED, TM_CCOEFF, TM_CCOEFF_NORMED = range(6)
CV_8U, CV_16U, CV_16S, CV_32F, CV_64F = 0, 2, 3, 5, 6
ALGO_HINT_DEFAULT, ALGO_HINT_ACCURATE, ALGO_HINT_APPROX = range(3)
STEREO_BM_PREFILTER_XSOBEL = StereoBM_PREFILTER_XSOBEL = 1
STEREO_MATCHER_DISP_SCALE = StereoMatcher_DISP_SCALE = 16

_DEPTHS = {-1: None, CV_8U: "u1", CV_16U: "u2", CV_16S: "i2", CV_32F: "f4", CV_64F: "f8"}
_HINTS = dict.fromkeys((ALGO_HINT_DEFAULT, ALGO_HINT_ACCURATE, ALGO_HINT_APPROX))
# libclml numbers these as OpenCV does.
_BORDERS: dict[int, _filters.Border] = dict(enumerate(_filters.BORDERS))
_ELEMENTS = dict(enumerate(_filters.ELEMENTS))
_METHODS = dict(enumerate(_filters.METHODS))
_SQUARE = np.ones((3, 3), bool)
_NO_VALUE = sys.float_info.max  # OpenCV's default borderValue.


def _look_up(table: dict[int, _Item], number: int, name: str) -> _Item:
    if number not in table:
        raise UnsupportedError(f"{name}={number!r} is not supported")
    return table[number]


def _border(number: int) -> _filters.Border:
    # OpenCV never looks past the edges of a NumPy array, so all are isolated.
    return _look_up(_BORDERS, number & ~BORDER_ISOLATED, "borderType")


def _window(kernel: ArrayLike) -> Mat:
    """As in OpenCV 5, a tuple of numbers is a column, and an array with one axis is a row."""
    cells = np.asarray(kernel)
    if cells.ndim != 1:
        return cells
    return cells[:, None] if isinstance(kernel, tuple) else cells[None]


def _deliver(result: Mat, dst: Mat | None) -> Mat:
    """As in OpenCV, one channel has no axis, and `dst` is used only if it fits."""
    if result.ndim == 3 and result.shape[2] == 1:
        result = result[..., 0]
    if dst is None or dst.dtype != result.dtype:
        return result
    if dst.shape not in (result.shape, (*result.shape, 1)):
        return result
    dst[...] = result.reshape(dst.shape)
    return dst


def GaussianBlur(
    src: Mat,
    ksize: Pair | None,
    sigmaX: float,
    dst: Mat | None = None,
    sigmaY: float = 0,
    borderType: int = BORDER_DEFAULT,
    hint: int = ALGO_HINT_DEFAULT,
) -> Mat:
    """A Gaussian blur. Every `hint` gives the accurate result."""
    _look_up(_HINTS, hint, "hint")
    size = 0 if ksize is None else tuple([max(side, 0) for side in ksize])
    border = _border(borderType)
    return _deliver(_filters.gaussian_blur(src, (sigmaX, sigmaY), size=size, border=border), dst)


def blur(
    src: Mat,
    ksize: Pair,
    dst: Mat | None = None,
    anchor: Pair = (-1, -1),
    borderType: int = BORDER_DEFAULT,
) -> Mat:
    """The mean of each window."""
    return _deliver(_filters.box_filter(src, ksize, anchor=anchor, border=_border(borderType)), dst)


def filter2D(
    src: Mat,
    ddepth: int,
    kernel: ArrayLike,
    dst: Mat | None = None,
    anchor: Pair = (-1, -1),
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Mat:
    """The weighted sum of each window."""
    weights, dtype = _window(kernel), _look_up(_DEPTHS, ddepth, "ddepth")
    result = _filters.filter_2d(
        src, weights, anchor=anchor, delta=delta, border=_border(borderType), dtype=dtype
    )
    return _deliver(result, dst)


def sepFilter2D(
    src: Mat,
    ddepth: int,
    kernelX: ArrayLike,
    kernelY: ArrayLike,
    dst: Mat | None = None,
    anchor: Pair = (-1, -1),
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Mat:
    """`filter2D` with the outer product of two vectors."""
    dtype = _look_up(_DEPTHS, ddepth, "ddepth")
    result = _filters.separable_filter(
        src, kernelX, kernelY, anchor=anchor, delta=delta, border=_border(borderType), dtype=dtype
    )
    return _deliver(result, dst)


def medianBlur(src: Mat, ksize: int, dst: Mat | None = None) -> Mat:
    """The median of each square."""
    return _deliver(_filters.median_blur(src, ksize), dst)


def bilateralFilter(
    src: Mat,
    d: int,
    sigmaColor: float,
    sigmaSpace: float,
    dst: Mat | None = None,
    borderType: int = BORDER_DEFAULT,
) -> Mat:
    """A blur that keeps edges."""
    result = _filters.bilateral_filter(
        src, sigmaColor, sigmaSpace, diameter=max(d, 0), border=_border(borderType)
    )
    return _deliver(result, dst)


def getStructuringElement(shape: int, ksize: Pair, anchor: Pair = (-1, -1)) -> Mat:
    """An element for `erode` and `dilate`."""
    name = _look_up(_ELEMENTS, shape, "shape")
    return _filters.structuring_element(name, ksize, anchor=anchor)


def _morphology(function: Callable[..., Mat]) -> Callable[..., Mat]:
    def apply(
        src: Mat,
        kernel: ArrayLike | None,
        dst: Mat | None = None,
        anchor: Pair = (-1, -1),
        iterations: int = 1,
        borderType: int = BORDER_CONSTANT,
        borderValue: float | Sequence[float] | None = None,
    ) -> Mat:
        element = _window(() if kernel is None else kernel)
        if not element.size:
            element, anchor = _SQUARE, (-1, -1)
        border = _border(borderType)
        given = [] if borderValue is None else np.ravel(borderValue).tolist()

        def run(image: Mat, value: float | None) -> Mat:
            return function(
                image,
                element,
                anchor=anchor,
                iterations=iterations,
                border=border,
                border_value=value,
            )

        if given.count(_NO_VALUE) == len(given) or border != "constant":
            return _deliver(run(src, None), dst)
        if np.ndim(src) == 2:
            return _deliver(run(src, given[0]), dst)
        # Channels that the value does not reach get 0.
        planes = np.moveaxis(np.atleast_3d(src), 2, 0)
        results = list(map(run, planes, [*given, *[0] * len(planes)]))
        return _deliver(np.dstack(results), dst)

    apply.__name__ = apply.__qualname__ = function.__name__
    apply.__doc__ = f"OpenCV's `{function.__name__}`. A kernel of None is a square of 3 x 3."
    return apply


erode = _morphology(_filters.erode)
dilate = _morphology(_filters.dilate)


def matchTemplate(
    image: Mat, templ: Mat, method: int, result: Mat | None = None, mask: None = None
) -> Mat:
    """The score of the window at each top left pixel."""
    if mask is not None:
        raise UnsupportedError("matchTemplate takes no mask")
    image, templ = np.asarray(image), np.asarray(templ)
    if image.ndim > 1 and image.shape[:2] < templ.shape[:2]:
        image, templ = templ, image  # OpenCV takes the smaller one as the template.
    name = _look_up(_METHODS, method, "method")
    return _deliver(_filters.match_template(image, templ, name), result)


_Accessors: TypeAlias = tuple[Callable[["StereoBM"], int], Callable[["StereoBM", int], None]]


def _setting(name: str) -> _Accessors:
    def write(self: StereoBM, value: int) -> None:
        self._settings[name] = value

    return lambda self: self._settings[name], write


def _step_left_out(name: str, is_off: Callable[[int], bool] = lambda _: True) -> _Accessors:
    """The setting of a step that we lack. It may have any value that leaves the step off."""

    def write(self: StereoBM, value: int) -> None:
        if not is_off(value):
            raise UnsupportedError(f"StereoBM does not support {name}={value}")
        self._idle[name] = value

    return lambda self: self._idle[name], write


class StereoBM:
    """Block stereo, without the speckle filter and the left-right check."""

    def __init__(self, numDisparities: int = 0, blockSize: int = 21) -> None:
        self._settings: dict[str, Any] = {
            "disparities": numDisparities if numDisparities > 0 else 64,
            "block_size": blockSize,
            "min_disparity": 0,
            "prefilter_cap": 31,
            "texture_threshold": 10,
            "uniqueness_ratio": 15,
        }
        self._idle = {
            "disp12MaxDiff": -1,
            "preFilterSize": 9,
            "preFilterType": STEREO_BM_PREFILTER_XSOBEL,
            "speckleRange": 0,
            "speckleWindowSize": 0,
        }

    @staticmethod
    def create(numDisparities: int = 0, blockSize: int = 21) -> StereoBM:
        return StereoBM(numDisparities, blockSize)

    def compute(self, left: Mat, right: Mat, disparity: Mat | None = None) -> Mat:
        """The disparities as int16, in sixteenths of a pixel."""
        result = _filters.block_stereo(left, right, **self._settings)
        return _deliver(result, disparity)

    getNumDisparities, setNumDisparities = _setting("disparities")
    getBlockSize, setBlockSize = _setting("block_size")
    getMinDisparity, setMinDisparity = _setting("min_disparity")
    getPreFilterCap, setPreFilterCap = _setting("prefilter_cap")
    getTextureThreshold, setTextureThreshold = _setting("texture_threshold")
    getUniquenessRatio, setUniquenessRatio = _setting("uniqueness_ratio")
    getDisp12MaxDiff, setDisp12MaxDiff = _step_left_out("disp12MaxDiff", lambda n: n < 0)
    getPreFilterSize, setPreFilterSize = _step_left_out("preFilterSize")
    getPreFilterType, setPreFilterType = _step_left_out("preFilterType", lambda n: n == 1)
    getSpeckleRange, setSpeckleRange = _step_left_out("speckleRange")
    getSpeckleWindowSize, setSpeckleWindowSize = _step_left_out(
        "speckleWindowSize", lambda n: n < 1
    )


StereoBM_create = StereoBM.create
