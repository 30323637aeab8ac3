#!/usr/bin/python3
"""Time OpenCV 4 on clml-bench's workloads. Needs Debian's python3-opencv and opencv-data."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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


class WorkloadError(Exception):
    """The workload could not run, or gave a wrong answer."""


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


def time_runs(name: str, args: argparse.Namespace) -> list[float]:
    """Return the milliseconds of each run after one to warm up."""
    work = WORKLOADS[name](name, args)
    times_ms = []
    for _ in range(1 + args.runs):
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
    result = {
        "workload": name,
        "program": f"OpenCV {cv2.__version__}",
        "device": "CPU",
        "compute_units": cv2.getNumThreads(),
        "schedule": "",
    }
    try:
        times_ms = time_runs(name, args)
    except WorkloadError as error:
        return result | {"error": str(error)}
    return result | {
        "runs": args.runs,
        "items": 1,
        "median_ms": round(statistics.median(times_ms), 3),
        "min_ms": round(min(times_ms), 3),
        "max_ms": round(max(times_ms), 3),
        "peak_device_bytes": 0,
        "stages": [],
    }


def parse_arguments() -> argparse.Namespace:
    cascades = os.environ.get("CLML_TEST_CASCADES") or "/usr/share/opencv4"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", default=list(WORKLOADS))
    parser.add_argument("--data", type=Path, default=os.environ.get("CLML_TEST_DATA") or None)
    parser.add_argument("--cascades", type=Path, default=cascades)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
    parser.add_argument("--list", action="store_true", help="only name the workloads")
    args = parser.parse_args()
    if unknown := [name for name in args.workloads if name not in WORKLOADS]:
        parser.error(f"no workload is named {unknown[0]}; --list names them")
    if args.runs < 1 or args.threads < 1:
        parser.error("--runs and --threads must be at least 1")
    if args.data is None and not args.list:
        parser.error("name the folder of inputs with --data or CLML_TEST_DATA")
    return args


def main() -> int:
    args = parse_arguments()
    if args.list:
        print(*args.workloads, sep="\n")
        return 0
    status = 0
    for name in args.workloads:
        try:
            result = measure(name, args)
        except ImportError as error:
            sys.exit(f"peer_opencv.py: {error}: install python3-opencv")
        if "error" in result:
            print(f"peer_opencv.py: {name}: {result['error']}", file=sys.stderr)
            status = 1
        if args.json:
            print(json.dumps(result), flush=True)
        elif "error" not in result:
            print(
                "{workload} with {program}, threads: {compute_units}\n"
                "  median {median_ms} ms, min {min_ms}, max {max_ms}; runs: {runs}".format(**result)
            )
    return status


if __name__ == "__main__":
    sys.exit(main())
