#!/usr/bin/python3
"""Time OpenCV 4 on clml-bench's workloads. Needs Debian's python3-opencv and opencv-data."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import sys
import time
from pathlib import Path
from typing import Any

PICTURE = "faces/crowd_1920x1080.png"
# Each workload's cascade, and how many boxes OpenCV 4.6 finds with it.
WORKLOADS = {
    "face-1080p/default": ("haarcascades/haarcascade_frontalface_default.xml", 61),
    "face-1080p/alt": ("haarcascades/haarcascade_frontalface_alt.xml", 59),
    "face-1080p/alt2": ("haarcascades/haarcascade_frontalface_alt2.xml", 60),
    "face-1080p/lbp": ("lbpcascades/lbpcascade_frontalface.xml", 61),
}


class WorkloadError(Exception):
    """The workload could not run, or gave a wrong answer."""


def time_runs(name: str, args: argparse.Namespace) -> list[float]:
    """Return the milliseconds of each run after one to warm up."""
    import cv2

    cascade_name, expected_count = WORKLOADS[name]
    cascade = cv2.CascadeClassifier(str(args.cascades / cascade_name))
    if cascade.empty():
        raise WorkloadError(f"cannot load {args.cascades / cascade_name}")
    image = cv2.imread(str(args.data / PICTURE), cv2.IMREAD_GRAYSCALE)
    if image is None:
        raise WorkloadError(f"cannot load {args.data / PICTURE}")
    times_ms = []
    for _ in range(1 + args.runs):
        start = time.perf_counter()
        boxes = cascade.detectMultiScale(image, scaleFactor=1.1, minNeighbors=3)
        times_ms.append((time.perf_counter() - start) * 1e3)
        if len(boxes) != expected_count:
            raise WorkloadError(f"wrong answer: {len(boxes)} boxes, not {expected_count}")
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
