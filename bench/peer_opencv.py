#!/usr/bin/python3
"""Time OpenCV 4 on clml-bench's workloads. Needs Debian's python3-opencv and opencv-data."""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peers
from peers import WorkloadError

FACE_PICTURE = "faces/crowd_1920x1080.png"
SIFT_PICTURE = "sift/lake_1920x1080.jpg"
SIFT_COUNT = 18804
SIFT_COUNT_TOLERANCE = 0.005
# Each workload's cascade, and how many boxes OpenCV 4.6 finds with it.
CASCADES = {
    "face-1080p/default": ("haarcascades/haarcascade_frontalface_default.xml", 61),
    "face-1080p/alt": ("haarcascades/haarcascade_frontalface_alt.xml", 59),
    "face-1080p/alt2": ("haarcascades/haarcascade_frontalface_alt2.xml", 60),
    "face-1080p/lbp": ("lbpcascades/lbpcascade_frontalface.xml", 61),
}


@dataclass
class Work:
    """What to time, and how many results it must give."""

    run: Callable[[], Any]
    expected_count: int
    tolerance: float = 0


def load_gray(path: Path) -> object:
    import cv2

    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if image is None:
        raise WorkloadError(f"cannot load {path}")
    return image


def prepare_faces(name: str, args: argparse.Namespace) -> Work:
    import cv2

    cascade_name, count = CASCADES[name]
    cascade = cv2.CascadeClassifier(str(args.cascades / cascade_name))
    if cascade.empty():
        raise WorkloadError(f"cannot load {args.cascades / cascade_name}")
    image = load_gray(args.data / FACE_PICTURE)
    return Work(lambda: cascade.detectMultiScale(image, scaleFactor=1.1, minNeighbors=3), count)


def prepare_extraction(_name: str, args: argparse.Namespace) -> Work:
    import cv2

    image = load_gray(args.data / SIFT_PICTURE)
    sift = cv2.SIFT_create()
    return Work(lambda: sift.detectAndCompute(image, None)[1], SIFT_COUNT, SIFT_COUNT_TOLERANCE)


def prepare_matching(name: str, args: argparse.Namespace) -> Work:
    import cv2

    a = prepare_extraction(name, args).run()
    b = a[::-1].copy()
    matcher = cv2.BFMatcher(cv2.NORM_L2)
    return Work(lambda: matcher.knnMatch(a, b, k=2), SIFT_COUNT, SIFT_COUNT_TOLERANCE)


WORKLOADS: dict[str, Callable[[str, argparse.Namespace], Work]] = {
    **dict.fromkeys(CASCADES, prepare_faces),
    "sift-1080p/lake": prepare_extraction,
    "match-19k/lake": prepare_matching,
}


def time_work(work: Work, runs: int) -> list[float]:
    """Return the milliseconds of each run after one to warm up."""
    times_ms = []
    for _ in range(1 + runs):
        start = time.perf_counter()
        count = len(work.run())
        times_ms.append((time.perf_counter() - start) * 1e3)
        if abs(count - work.expected_count) > work.tolerance * work.expected_count:
            raise WorkloadError(f"wrong answer: {count} results, not {work.expected_count}")
    return times_ms[1:]


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    import cv2

    cv2.ocl.setUseOpenCL(False)
    cv2.setNumThreads(args.threads)
    result = peers.identify(name, f"OpenCV {cv2.__version__}", cv2.getNumThreads())
    try:
        return result | peers.summarize(time_work(WORKLOADS[name](name, args), args.runs))
    except WorkloadError as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    try:
        sys.exit(peers.main(__doc__, list(WORKLOADS), measure))
    except ImportError as error:
        sys.exit(f"peer_opencv.py: {error}: install python3-opencv")
