"""Matching SIFT descriptors, and the geometry that matched points agree on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._arrays import dtype_of, view
from ._devices import Device, LazyHandle, context_of
from ._errors import InputError
from ._progress import Progress, Reporting
from ._sift import Features, as_descriptors, to_native


@dataclass(frozen=True, eq=False)
class Geometry:
    """A homography or a fundamental matrix. It is false if none was found."""

    matrix: NDArray[np.float64] | None  #: (3, 3)
    inliers: NDArray[np.bool_]  #: For each pair of points.
    outcome: str  #: Says why there is none, such as "too few matches".
    is_planar: bool = False  #: The views have no parallax, so many fundamental matrices fit.

    def __bool__(self) -> bool:
        return self.matrix is not None


class MatchedPair(NamedTuple):
    """The result of `Matcher.match_pairs` for two images."""

    matches: NDArray[Any]
    geometry: Geometry | None


def _geometry(found: _native.Homography | _native.Fundamental) -> Geometry:
    matrix = found.matrix
    fundamental: Any = found if _native.type_name(found) == "fundamental" else None
    describe = (
        _native.fundamental_outcome_string if fundamental else _native.homography_outcome_string
    )
    return Geometry(
        np.array(matrix).reshape(3, 3) if any(matrix) else None,
        view(found.inliers, found.pair_count).copy(),
        describe(found.outcome),
        bool(fundamental and fundamental.is_planar),
    )


def as_points(points: ArrayLike) -> NDArray[np.float32]:
    given = np.asarray(points, np.float32)
    if given.size and given.shape[1:] not in {(2,), (1, 2)}:
        raise InputError(f"points have the shape (N, 2) or (N, 1, 2), not {given.shape}")
    return given.reshape(-1, 2)


def _as_pairs(a: ArrayLike, b: ArrayLike) -> NDArray[Any]:
    first, second = as_points(a), as_points(b)
    if len(first) != len(second):
        raise InputError(
            f"there are {len(first)} points in one image but {len(second)} in the other"
        )
    return np.ascontiguousarray(np.concatenate([first, second], axis=1)).view(
        dtype_of("point_pair")
    )


def find_homography(
    a: ArrayLike,
    b: ArrayLike,
    *,
    threshold: float = 3,
    confidence: float = 0.995,
    max_rounds: int = 10000,
    check_plausibility: bool = True,
    seed: int = 1,
) -> Geometry:
    """The map that takes most of the points `a` to within `threshold` pixels of the points `b`.

    Turn `check_plausibility` off for pairs that are known to be right, such as four corners.
    """
    pairs = _as_pairs(a, b)
    options: _native.HomographyOptionsFields = {
        "threshold": threshold,
        "confidence": confidence,
        "max_rounds": max_rounds,
        "check_plausibility": check_plausibility,
        "seed": seed,
    }
    return _geometry(_native.homography_find(pairs, len(pairs), options))


def find_fundamental(
    a: ArrayLike,
    b: ArrayLike,
    *,
    threshold: float = 3,
    confidence: float = 0.995,
    max_rounds: int = 10000,
    check_plausibility: bool = True,
    seed: int = 1,
) -> Geometry:
    """The F with (xb, yb, 1) F (xa, ya, 1)' = 0. `threshold` is a Sampson distance in pixels."""
    pairs = _as_pairs(a, b)
    options: _native.FundamentalOptionsFields = {
        "threshold": threshold,
        "confidence": confidence,
        "max_rounds": max_rounds,
        "check_plausibility": check_plausibility,
        "seed": seed,
    }
    return _geometry(_native.fundamental_find(pairs, len(pairs), options))


class Matcher(LazyHandle["tuple[_native.Context, _native.Matcher]"]):
    """Finds each descriptor's nearest in another image, exactly.

    It keeps a match that is nearer than `ratio` times the second nearest; 1 keeps all. With
    `cross_check`, each of the two must be the other's nearest.
    """

    def __init__(
        self, *, ratio: float = 0.8, cross_check: bool = False, device: Device = None
    ) -> None:
        self._device = device
        self._options: _native.MatchOptionsFields = {"ratio": ratio, "cross_check": cross_check}

    def _open(self) -> tuple[_native.Context, _native.Matcher]:
        context = context_of(self._device)
        return context, _native.matcher_create(context)

    def _prepare(
        self, a: Features | ArrayLike, b: Features | ArrayLike
    ) -> tuple[_native.Matcher, _native.Descriptors, _native.Descriptors]:
        context, matcher = self._handle
        first = as_descriptors(a.descriptors if isinstance(a, Features) else a)
        second = as_descriptors(b.descriptors if isinstance(b, Features) else b)
        return (
            matcher,
            _native.descriptors_create(context, first, len(first)),
            _native.descriptors_create(context, second, len(second)),
        )

    def match(
        self, a: Features | ArrayLike, b: Features | ArrayLike, *, progress: Progress = None
    ) -> NDArray[Any]:
        """Records of the indices a and b, distance and second_distance, sorted by a."""
        with Reporting(progress, "Matching") as report:
            found = _native.match_descriptors(*self._prepare(a, b), self._options, progress=report)
        return view(found.matches, found.count, writeable=True)

    def match_two_nearest(
        self, a: Features | ArrayLike, b: Features | ArrayLike, *, progress: Progress = None
    ) -> tuple[NDArray[Any], NDArray[np.int32]]:
        """The records of `match`, and the index in `b` of each one's second nearest, or -1."""
        matcher, first, second = self._prepare(a, b)
        seconds = np.empty(_native.descriptors_count(first), np.uint32)
        with Reporting(progress, "Matching") as report:
            found = _native.match_two_nearest(
                matcher, first, second, self._options, seconds, progress=report
            )
        records = view(found.matches, found.count, writeable=True)
        return records, seconds[: found.count].view(np.int32)

    def match_pairs(
        self,
        features: Sequence[Features],
        *,
        window: int = 0,
        geometry: Literal["homography", "fundamental"] | None = None,
        threshold: float = 3,
        progress: Progress = None,
    ) -> dict[tuple[int, int], MatchedPair]:
        """Matches each image with all later ones, or with the next `window`, by their indices.

        `geometry` also fits that matrix to each pair, within `threshold` pixels.
        """
        results: dict[tuple[int, int], MatchedPair] = {}

        def collect(pair: _native.MatchedPair, _text: object) -> None:
            fit = pair.homography or pair.fundamental
            matches = view(pair.matches.matches, pair.matches.count).copy()
            results[pair.a, pair.b] = MatchedPair(matches, _geometry(fit) if fit else None)

        options: _native.MatchPairsOptionsFields = {"matching": self._options, "on_pair": collect}
        if geometry == "homography":
            options["homography"] = {"threshold": threshold}
        elif geometry == "fundamental":
            options["fundamental"] = {"threshold": threshold}
        elif geometry is not None:
            raise InputError(f'geometry is "homography" or "fundamental", not {geometry!r}')
        sets = [to_native(item) for item in features]
        pairs = _native.pair_list_create(_arrays.names(map(str, range(len(sets)))), window)
        with Reporting(progress, "Matching") as report:
            _native.match_pairs(self._handle[1], pairs, sets, options, None, progress=report)
        return dict(sorted(results.items()))
