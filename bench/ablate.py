#!/usr/bin/env python3
"""Time workloads with each of the scheduler's mechanisms off, and each granularity forced."""

from __future__ import annotations

import argparse
import json
import select
import subprocess
from concurrent.futures import ThreadPoolExecutor

import harness

WORKLOADS = [
    "face-1080p/default",
    "face-1080p/alt2",
    "sift-1080p",
    "match-19k",
    "lda-ap/k50",
    "mlp-small",
    "mlp-tall",
    "mlp-wide",
]
SCHEDULES = [
    "cache=off",
    "queue=off",
    "fuse=off",
    "sync=launch",
    "vendor=off",
    "granularity=item",
    "granularity=team",
    "granularity=group",
]
MIN_CORES_TO_COMPILE = 4  # With fewer, preparing twice costs more than compiling in turn.
FAILED = "failed"
TIMED_OUT = "timed out"


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("filters", nargs="*", metavar="WORKLOAD", default=WORKLOADS)
    parser.add_argument("--schedule", action="append", help="a column, in place of the usual ones")
    parser.add_argument("--seconds", type=float, default=0.1, help="as for clml-bench")
    parser.add_argument("--timeout", type=harness.positive, default=300, help="seconds a figure")
    return parser.parse_args()


def compile_kernels(command: list[str], names: list[str], schedules: list[str]) -> None:
    """What fails here fails again when it is timed, and is reported then."""

    def prepare(name: str, schedule: str) -> None:
        subprocess.run([*command, "--prepare", name, f"--schedule={schedule}"], capture_output=True)

    with ThreadPoolExecutor(harness.CORES) as pool:
        for name in names:
            for schedule in schedules:
                pool.submit(prepare, name, schedule)


def measure(command: list[str], schedules: list[str], timeout: int) -> list[float | str]:
    """One process takes all schedules, unless one of them ends it. Then another takes the rest."""
    results: list[float | str] = []
    options = [f"--schedule={schedule}" for schedule in schedules]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout
        for _ in schedules:
            is_ready = select.select([process.stdout], [], [], timeout)[0]
            line = process.stdout.readline() if is_ready else None
            if not line:
                process.kill()
                results.append(FAILED if is_ready else TIMED_OUT)
                break
            results.append(json.loads(line).get("median_ms", FAILED))
    rest = schedules[len(results) :]
    return results + (measure(command, rest, timeout) if rest else [])


def format_ratio(result: float | str, default: float | str) -> str:
    if isinstance(result, str):
        return result
    return "" if isinstance(default, str) else f"{result / default:.2f}"


def main() -> int:
    args = parse_arguments()
    command = [*harness.bench_command(args), f"--seconds={args.seconds}"]
    names = harness.list_workloads(command[0], args.filters)
    schedules = ["", *(args.schedule or SCHEDULES)]
    if harness.CORES >= MIN_CORES_TO_COMPILE:
        compile_kernels(command, names, schedules)
    harness.print_header(["Workload", "Default, ms", *(f"`{text}`" for text in schedules[1:])])
    status = 0
    for name in names:
        default, *others = measure([*command, name], schedules, args.timeout)
        first = default if isinstance(default, str) else harness.format_figure(default)
        harness.print_row([f"`{name}`", first, *(format_ratio(ms, default) for ms in others)])
        status |= FAILED in (default, *others)
    return status


if __name__ == "__main__":
    harness.run_main(main)
