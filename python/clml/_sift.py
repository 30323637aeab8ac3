"""SIFT features, and their files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _images, _native
from ._arrays import ChannelOrder, PathLike, choose, dtype_of, view
from ._devices import Device, LazyHandle, context_of
from ._errors import InputError
from ._progress import Progress, Reporting

Doubling: TypeAlias = Literal["opencv", "precise", "none"]
FeatureFormat: TypeAlias = Literal["auto", "tsv", "lowe", "colmap", "vlfeat", "npz"]

_LENGTH = _native.SIFT_DESCRIPTOR_BYTES
_DOUBLINGS: dict[Any, int] = {
    "opencv": _native.SIFT_DOUBLING_OPENCV,
    "precise": _native.SIFT_DOUBLING_PRECISE,
    "none": _native.SIFT_DOUBLING_NONE,
}
_DOUBLING_NAMES = {number: name for name, number in _DOUBLINGS.items()}
_FORMATS = {
    "auto": _native.FEATURES_AUTO,
    "tsv": _native.FEATURES_TSV,
    "lowe": _native.FEATURES_LOWE,
    "colmap": _native.FEATURES_COLMAP,
    "vlfeat": _native.FEATURES_VLFEAT,
    "npz": _native.FEATURES_NPZ,
}


def as_descriptors(descriptors: ArrayLike) -> NDArray[np.uint8]:
    given = np.asarray(descriptors)
    if given.shape[1:] != (_LENGTH,) or given.dtype.kind not in "iuf":
        raise InputError(
            f"SIFT descriptors are numbers of shape (N, {_LENGTH}), not {given.dtype} {given.shape}"
        )
    if given.dtype == np.uint8:
        return np.ascontiguousarray(given)
    with np.errstate(invalid="ignore"):
        packed = np.ascontiguousarray(given, np.uint8)
    if np.count_nonzero(packed != given):
        raise InputError("SIFT descriptors must be whole numbers from 0 to 255")
    return packed


def _as_keypoints(keypoints: ArrayLike) -> NDArray[Any]:
    given = np.asarray(keypoints)
    if given.dtype == dtype_of("keypoint") and given.ndim == 1:
        return np.ascontiguousarray(given)
    if given.shape[1:] not in {(3,), (4,)} or given.dtype.kind not in "iuf":
        raise InputError("keypoints are those of Features, or rows of x, y, size and maybe angle")
    records = np.zeros(len(given), dtype_of("keypoint"))
    for name, column in zip(("x", "y", "size", "angle"), given.T, strict=False):
        records[name] = column
    records["layer"] = _native.SIFT_LAYER_BY_SIZE
    return records


def _as_mask(mask: ArrayLike | None) -> _native.ImageFields | None:
    if mask is None:
        return None
    given = np.asarray(mask)
    return _arrays.image(given.view(np.uint8) if given.dtype == bool else given)


@dataclass(frozen=True, eq=False, repr=False)
class Features:
    """The keypoints and descriptors of one image. Index it to choose some."""

    keypoints: NDArray[Any]  #: Records of x, y, size, angle, response, octave and layer.
    descriptors: NDArray[np.uint8]  #: (N, 128)
    image_size: tuple[int, int] = (0, 0)  #: Width and height, if known.
    doubling: Doubling = "opencv"  #: With "opencv", positions are 0.25 too large, as in OpenCV.

    def __len__(self) -> int:
        return len(self.keypoints)

    def __getitem__(self, key: int | slice | NDArray[Any] | list[int]) -> Features:
        rows = np.atleast_1d(np.arange(len(self))[key])
        return replace(self, keypoints=self.keypoints[rows], descriptors=self.descriptors[rows])

    def __repr__(self) -> str:
        return f"<Features: {len(self)} keypoints>"

    @property
    def points(self) -> NDArray[np.float32]:
        """x and y, as (N, 2)."""
        return np.stack([self.keypoints["x"], self.keypoints["y"]], axis=1)

    def save(self, path: PathLike, format: FeatureFormat = "auto") -> None:
        """Writes a file as `sift extract` does: .npz, .key, .sift, or else a table."""
        _native.features_save(to_native(self), path, {"format": choose("format", format, _FORMATS)})

    @staticmethod
    def load(
        path: PathLike, format: FeatureFormat = "auto", *, doubling: Doubling = "opencv"
    ) -> Features:
        """Reads any file that `save` or `sift extract` writes."""
        options: _native.FeatureReadOptionsFields = {
            "format": choose("format", format, _FORMATS),
            "doubling": choose("doubling", doubling, _DOUBLINGS),
        }
        return _from_native(_native.features_load(path, options))


def _from_native(found: _native.Features) -> Features:
    return Features(
        view(found.keypoints, found.count, writeable=True),
        view(found.descriptors, found.count, _LENGTH, writeable=True),
        (found.image_width, found.image_height),
        _DOUBLING_NAMES[found.doubling],
    )


def to_native(features: Features) -> _native.FeaturesFields:
    keypoints, descriptors = _as_keypoints(features.keypoints), as_descriptors(features.descriptors)
    if len(keypoints) != len(descriptors):
        raise InputError(f"there are {len(keypoints)} keypoints but {len(descriptors)} descriptors")
    return {
        "count": len(keypoints),
        "keypoints": keypoints,
        "descriptors": descriptors,
        "image_width": features.image_size[0],
        "image_height": features.image_size[1],
        "doubling": choose("doubling", features.doubling, _DOUBLINGS),
    }


class SearchMatch(NamedTuple):
    """A picture that `Sift.search` found."""

    path: str
    inliers: int
    matrix: NDArray[np.float64]  #: From the query to the picture, (3, 3).
    is_planar: bool  #: The matrix is a homography; otherwise it is a fundamental matrix.


class Sift(LazyHandle["_native.Sift"]):
    """Finds the features of OpenCV's SIFT. The options are those of `sift extract`."""

    def __init__(
        self,
        *,
        max_keypoints: int = 0,
        layers: int = 3,
        contrast_threshold: float = 0.04,
        edge_threshold: float = 10,
        sigma: float = 1.6,
        doubling: Doubling = "opencv",
        max_image_size: int = 0,
        upright: bool = False,
        root: bool = False,
        device: Device = None,
    ) -> None:
        self._device = device
        self._options: _native.SiftOptionsFields = {
            "max_keypoints": max_keypoints,
            "layers": layers,
            "contrast_threshold": contrast_threshold,
            "edge_threshold": edge_threshold,
            "sigma": sigma,
            "doubling": choose("doubling", doubling, _DOUBLINGS),
            "max_image_size": max_image_size,
            "upright": upright,
            "root": root,
        }

    def _open(self) -> _native.Sift:
        return _native.sift_create(context_of(self._device), self._options)

    def extract(
        self, image: ArrayLike, mask: ArrayLike | None = None, *, order: ChannelOrder = "rgb"
    ) -> Features:
        """An image's features, sorted by x, but for those where the mask is 0."""
        pixels = _arrays.image(image, order)
        return _from_native(_native.sift_extract(self._handle, pixels, _as_mask(mask)))

    def describe(
        self, image: ArrayLike, keypoints: ArrayLike, *, order: ChannelOrder = "rgb"
    ) -> Features:
        """Describes the `keypoints` of some Features, or rows of x, y, size and maybe angle."""
        pixels, records = _arrays.image(image, order), _as_keypoints(keypoints)
        return _from_native(_native.sift_describe(self._handle, pixels, records, len(records)))

    def extract_batch(
        self,
        images: Iterable[ArrayLike],
        masks: Iterable[ArrayLike | None] | None = None,
        *,
        order: ChannelOrder = "rgb",
        progress: Progress = None,
    ) -> list[Features]:
        """As `extract` for many images, which keeps the devices busier."""
        batch = _images.batch(images, order)
        covers = None if masks is None else [_as_mask(mask) or {} for mask in masks]
        if covers is not None and len(covers) != len(batch):
            raise InputError(f"there are {len(batch)} images but {len(covers)} masks")
        with Reporting(progress, "Finding features") as report:
            results = _native.sift_extract_batch(
                self._handle, batch, covers, len(batch), progress=report
            )
        return [_from_native(found) for found in results]

    def search(
        self,
        query: Features | _images.Source,
        paths: PathLike | Iterable[PathLike],
        *,
        min_inliers: int = 10,
        order: ChannelOrder = "rgb",
        on_error: _images.OnError = None,
        progress: Progress = None,
    ) -> list[SearchMatch]:
        """The pictures in folders or files that show the same object or scene, best first.

        It reuses stored features, as `sift search` does. A bad file raises, unless `on_error`
        takes its error.
        """
        if isinstance(query, str | os.PathLike) and _native.file_is_features(query):
            query = Features.load(query)
        elif isinstance(query, str | os.PathLike):
            query = dict(self.stream([query]))[query]
        elif not isinstance(query, Features):
            query = self.extract(query, order=order)
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        with Reporting(progress, "Searching") as report:
            result = _native.search_pictures(
                context_of(self._device),
                to_native(query),
                _arrays.names(map(os.fsdecode, listed)),
                {"extraction": self._options, "min_inliers": min_inliers},
                progress=report,
            )
        for i in range(result.failures.count):
            error = InputError(result.failures.items[i])
            if on_error is None:
                raise error
            on_error(error)
        return [
            SearchMatch(m.path, m.inlier_count, np.reshape(m.matrix, (3, 3)), m.is_planar)
            for m in (result.matches[i] for i in range(result.count))
        ]

    def stream(
        self,
        sources: Iterable[_images.Source],
        *,
        order: ChannelOrder = "rgb",
        ahead: int = 32,
        on_error: _images.OnError = None,
    ) -> Iterator[tuple[_images.Source, Features]]:
        """Yields (source, features) for each path or image, as `FaceDetector.stream` does."""

        def start(pipeline: _native.Pipeline) -> object:
            sift = self._open()  # A pipeline needs one to itself.
            _native.sift_start_pipeline(sift, None, None, pipeline)
            return sift

        def copy(output: _native.Pointer[None]) -> Features:
            return _from_native(_native.cast(output, "features"))[:]

        return _images.stream(start, copy, sources, "gray", order, ahead, on_error)
