#!/usr/bin/env python3
"""Time the tensor workloads beside their peers, and print speed-ups with their geometric means."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from typing import Any

import harness
import peer_tensors
from harness import format_figure

FAMILIES = ["array", "gemm", "conv", "window", "sparse"]
BEST = "The best on each"

Times = dict[str, float]  # Milliseconds, by library.


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("filters", nargs="*", metavar="WORKLOAD", default=FAMILIES)
    parser.add_argument(
        "--python", action="append", help="an interpreter with peers (default: this); repeatable"
    )
    parser.add_argument("--timeout", type=harness.positive, default=600, help="seconds a process")
    return parser.parse_args()


def read_results(command: list[str], args: argparse.Namespace) -> list[dict[str, Any]]:
    """The results that a program gives before it ends, or is ended."""
    hidden = {"CUDA_VISIBLE_DEVICES": ""} if args.device in ("cpu", "ref") else {}
    output: bytes | None
    try:
        output = subprocess.run(
            command, stdout=subprocess.PIPE, timeout=args.timeout, env=os.environ | hidden
        ).stdout
    except subprocess.TimeoutExpired as late:
        print(f"tensors: {command[0]} timed out", file=sys.stderr)
        output = late.stdout
    return [json.loads(line) for line in (output or b"").splitlines() if line.startswith(b"{")]


def time_peers(names: list[str], args: argparse.Namespace) -> tuple[dict[str, Times], bool]:
    """Each workload's times, and whether any peer failed."""
    times: dict[str, Times] = defaultdict(dict)
    names = [name for name in names if name in peer_tensors.WORKLOADS]
    has_failed = False
    for python in (args.python or [sys.executable]) if names else []:
        command = [python, peer_tensors.__file__, f"--data={args.data}", "--json", *names]
        results = read_results(command, args)
        has_failed |= len(results) < len(names) or any(result["failures"] for result in results)
        for result in results:
            known = times[result["workload"]]
            for program, ms in result.get("libraries", {}).items():
                known[program] = min(ms, known.get(program, ms))
    return times, has_failed


def format_peers(ours_ms: float, peers: Times) -> list[str]:
    if not peers:
        return [""] * 4
    best, *others = sorted(peers, key=peers.__getitem__)
    rest = (f"{p} {format_figure(peers[p])} ({format_figure(peers[p] / ours_ms)})" for p in others)
    return [best, format_figure(peers[best]), format_figure(peers[best] / ours_ms), "; ".join(rest)]


def main() -> int:
    args = parse_arguments()
    command = [*harness.bench_command(args), f"--seconds={peer_tensors.TIMED_SECONDS}"]
    names = harness.list_workloads(command[0], args.filters)
    times, has_failed = time_peers(names, args)
    speed_ups: dict[tuple[str, str], list[float]] = defaultdict(list)
    harness.print_header(
        ["Workload", "libclml, ms", "Best peer", "Its ms", "Speed-up", "Others, ms (speed-up)"]
    )
    for name in names:
        ours = next(iter(read_results([*command, name], args)), {}).get("median_ms")
        peers = times[name]
        if ours is None:
            harness.print_row([f"`{name}`", "failed", *[""] * 4])
            has_failed = True
            continue
        harness.print_row([f"`{name}`", format_figure(ours), *format_peers(ours, peers)])
        for peer, ms in ({BEST: min(peers.values())} | peers).items() if peers else []:
            speed_ups[name.split("/")[0], peer].append(ms / ours)
    print()
    harness.print_header(["Family", "Against", "Workloads", "Geometric mean of the speed-ups"])
    for (family, peer), ratios in speed_ups.items():
        mean = format_figure(statistics.geometric_mean(ratios))
        harness.print_row([f"`{family}`", peer, str(len(ratios)), mean])
    return int(has_failed)


if __name__ == "__main__":
    harness.run_main(main)
