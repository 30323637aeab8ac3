"""The command line and the output that every peer_*.py script shares with clml-bench."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


class WorkloadError(Exception):
    """The workload could not run, or gave a wrong answer."""


def identify(name: str, program: str, threads: int) -> dict[str, Any]:
    return {
        "workload": name,
        "program": program,
        "device": "CPU",
        "compute_units": threads,
        "schedule": "",
    }


def summarize(times_ms: list[float]) -> dict[str, Any]:
    return {
        "runs": len(times_ms),
        "items": 1,
        "median_ms": round(statistics.median(times_ms), 6),
        "min_ms": round(min(times_ms), 6),
        "max_ms": round(max(times_ms), 6),
        "peak_device_bytes": 0,
        "stages": [],
    }


def parse_arguments(description: str, workloads: list[str]) -> argparse.Namespace:
    cascades = os.environ.get("CLML_TEST_CASCADES") or "/usr/share/opencv4"
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", default=workloads)
    parser.add_argument("--data", type=Path, default=os.environ.get("CLML_TEST_DATA") or None)
    parser.add_argument("--cascades", type=Path, default=cascades)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
    parser.add_argument("--list", action="store_true", help="only name the workloads")
    args = parser.parse_args()
    if unknown := [name for name in args.workloads if name not in workloads]:
        parser.error(f"no workload is named {unknown[0]}; --list names them")
    if args.runs < 1 or args.threads < 1:
        parser.error("--runs and --threads must be at least 1")
    if args.data is None and not args.list:
        parser.error("name the folder of inputs with --data or CLML_TEST_DATA")
    return args


def main(
    description: str,
    workloads: list[str],
    measure: Callable[[str, argparse.Namespace], dict[str, Any]],
) -> int:
    args = parse_arguments(description, workloads)
    if args.list:
        print(*args.workloads, sep="\n")
        return 0
    status = 0
    for name in args.workloads:
        result = measure(name, args)
        if "error" in result:
            print(f"{Path(sys.argv[0]).name}: {name}: {result['error']}", file=sys.stderr)
            status = 1
        if args.json:
            print(json.dumps(result), flush=True)
        elif "error" not in result:
            print(
                "{workload} with {program}, threads: {compute_units}\n"
                "  median {median_ms} ms, min {min_ms}, max {max_ms}; runs: {runs}".format(**result)
            )
    return status
