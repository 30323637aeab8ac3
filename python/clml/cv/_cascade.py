"""CascadeClassifier."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _arrays, _native
from .._arrays import PathLike
from .._errors import InputError, UnsupportedError
from .._faces import CascadeDetector, Faces, size_limits

__all__ = ["CASCADE_SCALE_IMAGE", "CascadeClassifier"]

CASCADE_SCALE_IMAGE = 2

_Rows: TypeAlias = NDArray[Any] | tuple[()]
_Size: TypeAlias = Sequence[int] | None


def _rows(values: NDArray[Any], dtype: type) -> _Rows:
    return values.astype(dtype) if len(values) else ()


def _pair(size: _Size) -> tuple[int, int]:
    width, height = (0, 0) if size is None else size
    return width, height


class CascadeClassifier:
    """OpenCV 4's. Boxes come sorted by x, and a file that cannot be loaded raises."""

    def __init__(self, filename: PathLike | None = None) -> None:
        self._loaded = None if filename is None else CascadeDetector(filename)

    def load(self, filename: PathLike) -> bool:
        self._loaded = CascadeDetector(filename)
        return True

    def empty(self) -> bool:
        return self._loaded is None

    @property
    def _detector(self) -> CascadeDetector:
        if self._loaded is None:
            raise InputError("no cascade is loaded")
        return self._loaded

    @property
    def _info(self) -> _native.CascadeInfo:
        return _native.cascade_get_info(self._detector._models[0]._handle)

    def getOriginalWindowSize(self) -> tuple[int, int]:
        return self._info.window_width, self._info.window_height

    def _detect(
        self, image: ArrayLike, factor: float, neighbors: int, flags: int, least: _Size, most: _Size
    ) -> Faces:
        if flags not in {0, CASCADE_SCALE_IMAGE}:
            raise UnsupportedError(f"flags must be 0 or CASCADE_SCALE_IMAGE, not {flags}")
        options = size_limits(_pair(least), _pair(most))
        options["scale_factor"] = factor
        options["min_neighbors"] = neighbors
        return self._detector._detect(_arrays.image(image, "bgr"), options)

    def detectMultiScale(
        self,
        image: ArrayLike,
        scaleFactor: float = 1.1,
        minNeighbors: int = 3,
        flags: int = 0,
        minSize: _Size = None,
        maxSize: _Size = None,
    ) -> _Rows:
        """Rows of x, y, width and height, or () for none."""
        faces = self._detect(image, scaleFactor, minNeighbors, flags, minSize, maxSize)
        return _rows(faces.boxes, np.int32)

    def detectMultiScale2(
        self,
        image: ArrayLike,
        scaleFactor: float = 1.1,
        minNeighbors: int = 3,
        flags: int = 0,
        minSize: _Size = None,
        maxSize: _Size = None,
    ) -> tuple[_Rows, _Rows]:
        """The boxes, and how many windows were merged into each."""
        faces = self._detect(image, scaleFactor, minNeighbors, flags, minSize, maxSize)
        return _rows(faces.boxes, np.int32), _rows(faces.neighbors, np.int32)

    def detectMultiScale3(
        self,
        image: ArrayLike,
        scaleFactor: float = 1.1,
        minNeighbors: int = 3,
        flags: int = 0,
        minSize: _Size = None,
        maxSize: _Size = None,
        outputRejectLevels: bool = False,
    ) -> tuple[_Rows, _Rows, _Rows]:
        """The boxes and, with `outputRejectLevels`, their stage counts and weights."""
        faces = self._detect(image, scaleFactor, minNeighbors, flags, minSize, maxSize)
        if not outputRejectLevels:
            return _rows(faces.boxes, np.int32), (), ()
        levels = np.full(len(faces), self._info.stage_count)
        return (
            _rows(faces.boxes, np.int32),
            _rows(levels, np.int32),
            _rows(faces.scores, np.float64),
        )
