"""KeyPoint and SIFT."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import dtype_of
from .._errors import InputError, UnsupportedError
from .._sift import Features, Sift

__all__ = ["SIFT", "KeyPoint", "KeyPoint_convert", "SIFT_create"]

_DESCRIPTOR_TYPES = {0: np.uint8, 5: np.float32}  # By CV_8U and CV_32F.
_TIE_ROOM = 32  # Keypoints beyond `nfeatures`, among which those that tie with the last are sought.


@dataclass(slots=True, init=False, eq=False)
class KeyPoint:
    """OpenCV's. Real OpenCV takes it after `to_opencv`."""

    pt: tuple[float, float]
    size: float
    angle: float
    response: float
    octave: int
    class_id: int

    def __init__(
        self,
        x: float = 0.0,
        y: float = 0.0,
        size: float = 0.0,
        angle: float = -1.0,
        response: float = 0.0,
        octave: int = 0,
        class_id: int = -1,
    ) -> None:
        self.pt = (x, y)
        self.size = size
        self.angle = angle
        self.response = response
        self.octave = octave
        self.class_id = class_id

    @staticmethod
    def convert(keypoints: Sequence[KeyPoint]) -> NDArray[np.float32] | tuple[()]:
        """The positions, as (N, 2)."""
        return np.array([k.pt for k in keypoints], np.float32) if len(keypoints) else ()


_Described: TypeAlias = tuple[tuple[KeyPoint, ...], NDArray[Any] | None]


class SIFT:
    """OpenCV's. `more` is `enable_precise_upscale`, or `descriptorType` and then that."""

    def __init__(
        self,
        nfeatures: int = 0,
        nOctaveLayers: int = 3,
        contrastThreshold: float = 0.04,
        edgeThreshold: float = 10,
        sigma: float = 1.6,
        *more: int,
        descriptorType: int = 5,
        enable_precise_upscale: bool = False,
    ) -> None:
        if len(more) > 2:
            raise TypeError("SIFT takes at most 7 arguments")
        if more:
            enable_precise_upscale = bool(more[-1])
            descriptorType = more[0] if len(more) == 2 else descriptorType
        if descriptorType not in _DESCRIPTOR_TYPES:
            raise InputError(f"descriptorType must be CV_32F or CV_8U, not {descriptorType}")
        options: dict[str, Any] = {
            "layers": nOctaveLayers,
            "contrast_threshold": contrastThreshold,
            "edge_threshold": edgeThreshold,
            "sigma": sigma,
            "doubling": "precise" if enable_precise_upscale else "opencv",
        }
        self._limit, self._layers, self._sigma = nfeatures, nOctaveLayers, sigma
        self._type = descriptorType
        self._unlimited = Sift(**options)
        self._limited = Sift(max_keypoints=max(nfeatures, 0) + _TIE_ROOM, **options)

    @classmethod
    def create(cls, *arguments: float, **keywords: float) -> SIFT:
        return cls(*arguments, **keywords)  # type: ignore[arg-type]

    def descriptorSize(self) -> int:
        return 128

    def descriptorType(self) -> int:
        return self._type

    def _extract(self, image: ArrayLike, mask: ArrayLike | None) -> Features:
        if self._limit <= 0:
            return self._unlimited.extract(image, mask, order="bgr")
        # Unlike libclml, OpenCV keeps all that tie at the limit, and applies the mask after it.
        found = self._limited.extract(image, order="bgr")
        if len(found) > self._limit:
            responses = np.sort(found.keypoints["response"])
            least = responses[-self._limit]
            if len(found) == self._limit + _TIE_ROOM and responses[0] == least:
                found = self._unlimited.extract(image, order="bgr")
            found = found[found.keypoints["response"] >= least]
        if mask is None:
            return found
        allowed = np.asarray(mask)
        if allowed.dtype != np.uint8 or allowed.shape != found.image_size[::-1]:
            raise InputError("the mask must be uint8, and of the image's height and width")
        x, y = (found.points + 0.5).astype(int).T
        return found[allowed[y, x] != 0]

    def _keypoints(self, found: Features) -> tuple[KeyPoint, ...]:
        records = found.keypoints
        octave, layer = records["octave"], records["layer"]
        # The third byte of OpenCV's octave is the offset between layers, which the size holds too.
        blur = records["size"].astype(float) / (2 * self._sigma)
        offset = (np.log2(blur) - octave) * self._layers - layer
        packed = (octave & 255) | (layer << 8) | (np.rint((offset + 0.5) * 255).astype(int) << 16)
        columns = [records[name].tolist() for name in ("x", "y", "size", "angle", "response")]
        return tuple(map(KeyPoint, *columns, packed.tolist()))

    def _descriptors(self, found: Features) -> NDArray[Any] | None:
        return found.descriptors.astype(_DESCRIPTOR_TYPES[self._type]) if len(found) else None

    def detect(self, image: ArrayLike, mask: ArrayLike | None = None) -> tuple[KeyPoint, ...]:
        return self._keypoints(self._extract(image, mask))

    def compute(self, image: ArrayLike, keypoints: Sequence[KeyPoint]) -> _Described:
        """Describes keypoints, which may also be real OpenCV's."""
        rows = [(*k.pt, k.size, k.angle, k.response, k.octave, 0) for k in keypoints]
        sift = self._limited if self._limit > 0 else self._unlimited
        found = sift.describe(image, np.array(rows, dtype_of("keypoint")), order="bgr")
        return tuple(keypoints), self._descriptors(found)

    def detectAndCompute(
        self,
        image: ArrayLike,
        mask: ArrayLike | None,
        descriptors: None = None,
        useProvidedKeypoints: bool = False,
    ) -> _Described:
        """A tuple of keypoints and their descriptors, or ((), None)."""
        if descriptors is not None or useProvidedKeypoints:
            raise UnsupportedError("descriptors and useProvidedKeypoints need real OpenCV")
        found = self._extract(image, mask)
        return self._keypoints(found), self._descriptors(found)


SIFT_create = SIFT
KeyPoint_convert = KeyPoint.convert
