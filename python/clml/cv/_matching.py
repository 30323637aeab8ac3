"""DMatch, BFMatcher, findHomography and findFundamentalMat."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._errors import InputError, UnsupportedError
from .._matching import Matcher, as_points, find_fundamental, find_homography
from .._sift import as_descriptors
from ._sift import KeyPoint

__all__ = [
    "FM_RANSAC",
    "NORM_L2",
    "RANSAC",
    "USAC_ACCURATE",
    "USAC_DEFAULT",
    "BFMatcher",
    "BFMatcher_create",
    "DMatch",
    "findFundamentalMat",
    "findHomography",
    "to_opencv",
]

NORM_L2 = 4
RANSAC = FM_RANSAC = 8
USAC_DEFAULT = 32
USAC_ACCURATE = 36

_ROBUST_METHODS = {RANSAC, USAC_DEFAULT, USAC_ACCURATE}
_FLOAT_MAX = float(np.finfo(np.float32).max)
_ANY_ERROR = 1e9  # A threshold in pixels that makes every pair an inlier.

_Fit: TypeAlias = tuple[NDArray[np.float64] | None, NDArray[np.uint8] | None]


class DMatch:
    """OpenCV's: DMatch(queryIdx, trainIdx, distance), or with imgIdx before the distance."""

    __slots__ = ("distance", "imgIdx", "queryIdx", "trainIdx")

    def __init__(
        self,
        _queryIdx: int = -1,
        _trainIdx: int = -1,
        _imgIdx: float = -1,
        _distance: float | None = None,
    ) -> None:
        if _distance is None:
            _imgIdx, _distance = -1, _FLOAT_MAX if _queryIdx == -1 else _imgIdx
        self.queryIdx = _queryIdx
        self.trainIdx = _trainIdx
        self.imgIdx = int(_imgIdx)
        self.distance = _distance

    def __repr__(self) -> str:
        return f"DMatch({self.queryIdx}, {self.trainIdx}, {self.imgIdx}, {self.distance})"


class BFMatcher:
    """OpenCV's, for SIFT descriptors and NORM_L2."""

    def __init__(self, normType: int = NORM_L2, crossCheck: bool = False) -> None:
        if normType != NORM_L2:
            raise UnsupportedError("a norm other than NORM_L2 needs real OpenCV")
        self._is_cross_checked = crossCheck
        self._matcher = Matcher(ratio=1, cross_check=crossCheck)

    @classmethod
    def create(cls, normType: int = NORM_L2, crossCheck: bool = False) -> BFMatcher:
        return cls(normType, crossCheck)

    def match(
        self,
        queryDescriptors: ArrayLike | None,
        trainDescriptors: ArrayLike | None,
        mask: None = None,
    ) -> tuple[DMatch, ...]:
        """Each query's nearest."""
        rows = self.knnMatch(queryDescriptors, trainDescriptors, 1, mask, compactResult=True)
        return tuple(row[0] for row in rows)

    def knnMatch(
        self,
        queryDescriptors: ArrayLike | None,
        trainDescriptors: ArrayLike | None,
        k: int,
        mask: None = None,
        compactResult: bool = False,
    ) -> tuple[tuple[DMatch, ...], ...]:
        """Each query's nearest one or two."""
        if mask is not None or k not in {1, 2}:
            raise UnsupportedError("a mask, or a k other than 1 or 2, needs real OpenCV")
        if k != 1 and self._is_cross_checked:
            raise InputError("crossCheck needs k=1")
        if queryDescriptors is None or trainDescriptors is None:  # From an image without keypoints.
            return ()
        query, train = as_descriptors(queryDescriptors), as_descriptors(trainDescriptors)
        rows: list[tuple[DMatch, ...]] = [()] * len(query)
        if k == 2 and len(train) > 1:
            found, seconds = self._matcher.match_two_nearest(query, train, progress=False)
            for (a, b, near, far), second in zip(found.tolist(), seconds.tolist(), strict=True):
                rows[a] = DMatch(a, b, 0, near), DMatch(a, second, 0, far)
        else:
            for a, b, near, _ in self._matcher.match(query, train, progress=False).tolist():
                rows[a] = (DMatch(a, b, 0, near),)
        return tuple(filter(None, rows) if compactResult else rows)


BFMatcher_create = BFMatcher


def to_opencv(items: Iterable[Any]) -> tuple[Any, ...]:
    """Keypoints, matches or rows of matches as real OpenCV's, for calls such as drawMatches."""
    import cv2

    def convert(item: KeyPoint | DMatch | Iterable[Any]) -> object:
        if isinstance(item, KeyPoint):
            return cv2.KeyPoint(
                *item.pt, item.size, item.angle, item.response, item.octave, item.class_id
            )
        if isinstance(item, DMatch):
            return cv2.DMatch(item.queryIdx, item.trainIdx, item.imgIdx, item.distance)
        return tuple(map(convert, item))

    return tuple(map(convert, items))


def _column(inliers: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return inliers.astype(np.uint8).reshape(-1, 1)


def findHomography(
    srcPoints: ArrayLike,
    dstPoints: ArrayLike,
    method: int = 0,
    ransacReprojThreshold: float = 3,
    mask: None = None,
    maxIters: int = 2000,
    confidence: float = 0.995,
) -> _Fit:
    """The matrix or None, and a column that marks the inliers. Method 0 fits all the points."""
    if mask is not None or (method and method not in _ROBUST_METHODS):
        raise UnsupportedError("a mask, or a method but 0, RANSAC or USAC's two, needs real OpenCV")
    if len(as_points(srcPoints)) < 4:
        raise InputError("a homography needs at least 4 pairs of points")
    threshold = ransacReprojThreshold if ransacReprojThreshold > 0 else 3
    fit = find_homography(
        srcPoints,
        dstPoints,
        threshold=threshold if method else _ANY_ERROR,
        confidence=confidence,
        max_rounds=maxIters,
        check_plausibility=False,
    )
    if method or fit.matrix is None:
        return fit.matrix, _column(fit.inliers)
    if not fit.inliers.all():
        raise UnsupportedError("no view of a plane fits all these points; use the method RANSAC")
    mapped = as_points(srcPoints) @ fit.matrix[:, :2].T + fit.matrix[:, 2]
    errors = mapped[:, :2] / mapped[:, 2:] - as_points(dstPoints)
    return fit.matrix, _column(np.hypot(*errors.T) <= threshold)


def findFundamentalMat(
    points1: ArrayLike,
    points2: ArrayLike,
    method: int = FM_RANSAC,
    ransacReprojThreshold: float = 3,
    confidence: float = 0.99,
    maxIters: int = 1000,
    mask: None = None,
) -> _Fit:
    """The matrix and a column that marks the inliers, or (None, None)."""
    if mask is not None or method not in _ROBUST_METHODS:
        raise UnsupportedError("a mask, or a method but FM_RANSAC or USAC's two, needs real OpenCV")
    a, b = as_points(points1), as_points(points2)
    if len(a) == 7:
        raise UnsupportedError("the several matrices of exactly 7 pairs need real OpenCV")
    threshold = ransacReprojThreshold if ransacReprojThreshold > 0 else 3
    # FM_RANSAC limits each point's distance from its epipolar line: about √2 Sampson distances.
    fit = find_fundamental(
        a,
        b,
        threshold=threshold / math.sqrt(2) if method == FM_RANSAC else threshold,
        confidence=confidence,
        max_rounds=maxIters,
        check_plausibility=False,
    )
    if fit.matrix is None:
        return None, None
    if method != FM_RANSAC:
        return fit.matrix, _column(fit.inliers)
    matrix = fit.matrix
    lines_in_b, lines_in_a = a @ matrix[:, :2].T + matrix[:, 2], b @ matrix[:2] + matrix[2]
    residuals = np.abs((lines_in_b[:, :2] * b).sum(axis=1) + lines_in_b[:, 2])
    normals = np.minimum(np.hypot(*lines_in_a.T[:2]), np.hypot(*lines_in_b.T[:2]))
    scale = matrix[2, 2] if abs(matrix[2, 2]) > np.finfo(np.float32).eps else 1
    return matrix / scale, _column(residuals <= threshold * normals)
