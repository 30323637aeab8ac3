#!/usr/bin/python3
"""Compare clml_fundamental_find with OpenCV's USAC_ACCURATE, on the same matches."""

from __future__ import annotations

import argparse
import ctypes
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import harness
import numpy as np
import two_views
from two_views import Array, Views

# libclml's defaults, which OpenCV is given too.
CONFIDENCE = 0.995
MAX_ROUNDS = 10000
COLUMNS = ["Inliers", "Right inliers", "Precision, %", "Error, px", "Failures", "ms"]
FAILURE_PIXELS = 2

# From matches and a threshold to the matrix, or None, and a flag for each match.
Estimator = Callable[[Array, float], tuple[Array | None, Array]]


class Options(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("threshold", ctypes.c_double),
        ("confidence", ctypes.c_double),
        ("max_rounds", ctypes.c_uint32),
        ("check_plausibility", ctypes.c_bool),
        ("seed", ctypes.c_uint64),
    )


class Fundamental(ctypes.Structure):
    _fields_ = (
        ("outcome", ctypes.c_int),
        ("matrix", ctypes.c_double * 9),
        ("pair_count", ctypes.c_size_t),
        ("inlier_count", ctypes.c_size_t),
        ("inliers", ctypes.POINTER(ctypes.c_bool)),
    )


@dataclass
class Score:
    inliers: int
    right: int | None
    error: float | None  # The root mean square Sampson distance of the true correspondences.
    seconds: float


def load_libclml(build: Path) -> Estimator:
    library = ctypes.CDLL(str(build / "lib" / "libclml.so"))

    def estimate(matches: Array, threshold: float) -> tuple[Array | None, Array]:
        options = Options(ctypes.sizeof(Options), threshold, CONFIDENCE, MAX_ROUNDS, True, 1)
        result = ctypes.POINTER(Fundamental)()
        pairs, count = ctypes.c_void_p(matches.ctypes.data), ctypes.c_size_t(len(matches))
        if library.clml_fundamental_find(
            pairs, count, ctypes.byref(options), ctypes.byref(result), None
        ):
            raise harness.WrongAnswerError("clml_fundamental_find failed")
        found = result.contents
        matrix = np.array(found.matrix).reshape(3, 3) if found.outcome == 0 else None
        flags = np.ctypeslib.as_array(found.inliers, (len(matches),)).copy()
        library.clml_fundamental_free(result)
        return matrix, flags

    return estimate


def usac_accurate(matches: Array, threshold: float) -> tuple[Array | None, Array]:
    a, b = matches[:, :2].copy(), matches[:, 2:].copy()
    try:
        matrix, flags = cv2.findFundamentalMat(
            a, b, cv2.USAC_ACCURATE, threshold, CONFIDENCE, MAX_ROUNDS
        )
    except cv2.error:  # An assertion, on some planar scenes.
        matrix = None
    return (None, np.zeros(len(a), bool)) if matrix is None else (matrix, flags.ravel() != 0)


def score(estimate: Estimator, views: Views, threshold: float) -> Score:
    start = time.thread_time()
    matrix, flags = estimate(views.matches, threshold)
    seconds = time.thread_time() - start
    if views.is_right is None:
        return Score(int(flags.sum()), None, None, seconds)
    error = np.inf
    if matrix is not None:
        error = np.sqrt(np.mean(two_views.sampson_distances(matrix, views.exact) ** 2))
    return Score(int(flags.sum()), int((flags & views.is_right).sum()), float(error), seconds)


def summarize(scores: Sequence[Score]) -> list[str]:
    """A cell for each of COLUMNS."""
    inliers = statistics.mean(one.inliers for one in scores)
    errors = [one.error for one in scores if one.error is not None]
    judged = ["-"] * 4
    if errors:
        right = statistics.mean(one.right or 0 for one in scores)
        judged = [
            f"{right:.1f}",
            f"{100 * right / inliers:.2f}" if inliers else "-",
            f"{statistics.median(errors):.3f}",
            str(sum(error > FAILURE_PIXELS for error in errors)),
        ]
    milliseconds = 1e3 * statistics.mean(one.seconds for one in scores)
    return [f"{inliers:.1f}", *judged, f"{milliseconds:.1f}"]


class Comparison:
    def __init__(self, build: Path, threshold: float) -> None:
        self.estimators = load_libclml(build), usac_accurate
        self.threshold = threshold

    def run(self, views: Views) -> list[Score]:
        return [score(estimate, views, self.threshold) for estimate in self.estimators]


def print_scores(name: str, runs: Sequence[Sequence[Score]]) -> None:
    ours, theirs = (summarize(scores) for scores in zip(*runs, strict=True))
    cells = (f"{a} / {b}" for a, b in zip(ours, theirs, strict=True))
    harness.print_row([name, str(len(runs)), *cells])


def compare_synthetic(comparison: Comparison, seeds: range) -> None:
    def run(seed: int, fixed: dict[str, Any]) -> tuple[dict[str, Any], list[Score]]:
        random = np.random.default_rng(seed)
        scene = {name: row[random.integers(len(row))] for name, row in two_views.FACTORS.items()}
        return scene, comparison.run(two_views.synthetic(random, scene | fixed))

    runs = [run(seed, {}) for seed in seeds]
    print_scores("synthetic", [scores for _, scores in runs])
    for name, values in two_views.FACTORS.items():
        for value in values:
            if chosen := [scores for scene, scores in runs if scene[name] == value]:
                print_scores(f"{name} {value}", chosen)
    extremes: list[dict[str, Any]] = [
        {"plane": 1.0},
        {"motion": "rotation"},
        {"matches": 10000, "outliers": 0.3},
    ]
    for fixed in extremes:
        name = ", ".join(f"{name} {value}" for name, value in fixed.items())
        print_scores(name, [run(seed, fixed)[1] for seed in seeds[::20]])


def shuffled(views: Views, seed: int) -> Views:
    """OpenCV's call takes no seed, so the order of the matches stands in for one."""
    order = np.random.default_rng(seed).permutation(len(views.matches))
    is_right = None if views.is_right is None else views.is_right[order]
    return Views(views.matches[order], is_right, views.exact)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=harness.BENCH_DIR.parent / "build")
    parser.add_argument("--samples", type=Path, help="OpenCV's sample data, for the photographs")
    parser.add_argument("--thresholds", type=float, nargs="+", default=[1, 3], metavar="PIXELS")
    parser.add_argument("--scenes", type=harness.positive, default=1000, help="(default: 1000)")
    parser.add_argument("--orders", type=harness.positive, default=20, help="(default: 20)")
    parser.add_argument("--seed", type=int, default=0, help="the first (default: 0)")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    cv2.setNumThreads(1)
    photographs = list(two_views.photographs(args.samples)) if args.samples else []
    for threshold in args.thresholds:
        comparison = Comparison(args.build, threshold)
        print(f"\nThreshold {threshold:g}. Each cell is libclml / OpenCV {cv2.__version__}.\n")
        harness.print_header(["Scenes", "Runs", *COLUMNS])
        compare_synthetic(comparison, range(args.seed, args.seed + args.scenes))
        orders = range(args.seed, args.seed + args.orders)
        for name, pairs in photographs:
            runs = [comparison.run(shuffled(views, seed)) for views in pairs for seed in orders]
            print_scores(name, runs)
    return 0


if __name__ == "__main__":
    harness.run_main(main)
