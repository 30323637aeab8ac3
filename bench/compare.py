#!/usr/bin/env python3
"""Time libclml and its peers in turn, with the same number of threads, and print them together."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from harness import BENCH_DIR, CORES, list_workloads, run_main

ROW = "{:<22} {:>12} {:>12} {:>9}  {}"


def measure(program: Path, name: str, own: list[str], args: argparse.Namespace) -> dict[str, Any]:
    options = [
        f"--{option}={getattr(args, option)}"
        for option in ("data", "cascades", "runs")
        if getattr(args, option) is not None
    ]
    # PoCL 4 renamed the variable.
    threads = dict.fromkeys(("POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"), str(args.threads))
    package = {"PYTHONPATH": str(args.build.resolve() / "python")}
    device = {"CLML_DEVICE": args.device} if args.device else {}
    done = subprocess.run(
        [program, name, "--json", *options, *own],
        stdout=subprocess.PIPE,
        env=package | dict(os.environ) | threads | device,
    )
    if not done.stdout:
        raise subprocess.CalledProcessError(done.returncode, program)
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def format_row(ours: dict[str, Any], peer: dict[str, Any]) -> str:
    times = ["failed" if "error" in r else f"{r['median_ms']:.3f}" for r in (ours, peer)]
    ratio = "" if "failed" in times else f"{peer['median_ms'] / ours['median_ms']:.2f}x"
    sides = [f"{r['program']} on {r['device']} x{r['compute_units']}" for r in (ours, peer)]
    return ROW.format(ours["workload"], *times, ratio, "; ".join(sides))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="WORKLOAD", help="as for clml-bench")
    parser.add_argument("--build", type=Path, default=BENCH_DIR.parent / "build")
    parser.add_argument("--threads", type=int, default=CORES)
    parser.add_argument("--runs", type=int, default=5)
    for option in ("--device", "--data", "--cascades"):
        parser.add_argument(option, help="as for clml-bench")
    parser.add_argument("--json", action="store_true", help="print both programs' lines of JSON")
    args = parser.parse_args()
    if args.threads < 1:
        parser.error("--threads must be at least 1")
    return args


def compare(args: argparse.Namespace) -> int:
    bench = args.build.resolve() / "bench" / "clml-bench"
    scripts = [path for path in sorted(BENCH_DIR.glob("peer_*.py")) if os.access(path, os.X_OK)]
    offers = {peer: list_workloads(peer, []) for peer in scripts}
    peers = {
        name: [peer for peer in offers if name in offers[peer]]
        for name in list_workloads(bench, args.filters)
    }
    names = [name for name in peers if peers[name]]
    if not names:
        sys.exit("compare: none of these workloads has a peer")
    if not args.json:
        print(ROW.format("workload", "libclml ms", "peer ms", "speed-up", "on"), flush=True)
    status = 0
    for name in names:
        ours = measure(bench, name, [f"--device={args.device}"] if args.device else [], args)
        if args.json:
            print(json.dumps(ours), flush=True)
        for program in peers[name]:
            peer = measure(program, name, [f"--threads={args.threads}"], args)
            print(json.dumps(peer) if args.json else format_row(ours, peer), flush=True)
            if "error" in ours or "error" in peer:
                status = 1
    return status


if __name__ == "__main__":
    run_main(lambda: compare(parse_arguments()))
