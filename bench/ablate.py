#!/usr/bin/env python3
"""Time workloads with each of the scheduler's mechanisms off, and each granularity forced."""

from __future__ import annotations

import argparse
import json
import select
import subprocess
from contextlib import ExitStack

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
TENSOR_WORKLOADS = [
    "conv/3x3-direct",
    "conv/9x9",
    "conv/dilated-direct",
    "conv/depthwise",
    "window/filter-4k",
    "window/template-1080p",
    "array/add-transposed",
]
# No boxes in local memory, no register blocks, and no layout against bank conflicts.
TENSOR_SCHEDULES = ["cache=off", "bundle=1", "banks=off"]
MIN_PARALLEL_CORES = 8
FAILED = "failed"
TIMED_OUT = "timed out"
READY = "ready"

Result = float | str


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("filters", nargs="*", metavar="WORKLOAD")
    parser.add_argument("--tensors", action="store_true", help="ablate the tensor engine instead")
    parser.add_argument("--schedule", action="append", help="a column, in place of the usual ones")
    parser.add_argument("--seconds", type=float, default=0.1, help="as for clml-bench")
    parser.add_argument("--timeout", type=harness.positive, default=300, help="seconds a figure")
    parser.add_argument(
        "--parallel",
        action=argparse.BooleanOptionalAction,
        default=harness.CORES >= MIN_PARALLEL_CORES,
        help="set all schedules up at once, which takes as many times the memory "
        f"(default: with {MIN_PARALLEL_CORES} cores or more)",
    )
    return parser.parse_args()


def start(command: list[str], schedules: list[str]) -> subprocess.Popen[bytes]:
    options = [f"--schedule={schedule}" for schedule in schedules]
    return subprocess.Popen(
        [*command, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    )


def read_result(process: subprocess.Popen[bytes], timeout: int) -> Result:
    """Ends the process if it gives none."""
    assert process.stdout
    is_ready = select.select([process.stdout], [], [], timeout)[0]
    line = process.stdout.readline() if is_ready else b""
    if not line:
        process.kill()
        process.wait()
        return FAILED if is_ready else TIMED_OUT
    result: Result = json.loads(line).get("median_ms", FAILED) if line.strip() else READY
    return result


def measure_serially(command: list[str], schedules: list[str], timeout: int) -> list[Result]:
    """One process, so one run of the C reference, serves all schedules unless one ends it."""
    results: list[Result] = []
    while rest := schedules[len(results) :]:
        with start(command, rest) as process:
            while len(results) < len(schedules) and process.returncode is None:
                results.append(read_result(process, timeout))
    return results


def measure_in_turns(command: list[str], schedules: list[str], timeout: int) -> list[Result]:
    """A process for each schedule compiles and makes its inputs; then one at a time is timed."""
    with ExitStack() as stack:
        processes = [stack.enter_context(start([*command, "--turns"], [s])) for s in schedules]
        results = [read_result(process, timeout) for process in processes]
        for i, process in enumerate(processes):
            if results[i] == READY and process.stdin:
                process.stdin.write(b"\n")
                results[i] = read_result(process, timeout)
    return results


def format_ratio(result: Result, default: Result) -> str:
    if isinstance(result, str):
        return result
    return "" if isinstance(default, str) else f"{result / default:.2f}"


def main() -> int:
    args = parse_arguments()
    command = [*harness.bench_command(args), f"--seconds={args.seconds}"]
    workloads = TENSOR_WORKLOADS if args.tensors else WORKLOADS
    columns = TENSOR_SCHEDULES if args.tensors else SCHEDULES
    names = harness.list_workloads(command[0], args.filters or workloads)
    schedules = ["", *(args.schedule or columns)]
    measure = measure_in_turns if args.parallel else measure_serially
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
