#!/usr/bin/env python3
"""Print time and device memory at a tenth of, at once and at ten times each workload's size."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterable
from typing import Any

import harness

LABELS = ("A tenth", "As named", "Ten times")


def resize(name: str, known: set[str]) -> list[str]:
    """NAME-short, where there is one, runs for as many rounds as the other sizes do."""
    tenth, short, tenfold = (name.replace("/", f"-{s}/") for s in ("tenth", "short", "tenfold"))
    return [tenth, short if short in known else name, tenfold]


def format_cells(results: Iterable[dict[str, Any]], key: str, unit: float) -> list[str]:
    return [harness.format_figure(r[key] / unit) if key in r else "failed" for r in results]


def main() -> int:
    parser = harness.make_parser(__doc__)
    parser.add_argument("filters", nargs="*", metavar="WORKLOAD", help="default: all with sizes")
    parser.add_argument("--seconds", type=float, default=0.1, help="as for clml-bench")
    args = parser.parse_args()
    command = [*harness.bench_command(args), f"--seconds={args.seconds}"]
    known = set(harness.list_workloads(command[0], []))
    chosen = harness.list_workloads(command[0], args.filters)
    names = [name for name in chosen if known.issuperset(resize(name, known))]
    if not names:
        parser.error("none of these workloads comes in other sizes")
    harness.print_header(["Workload", *(f"{n}, {unit}" for unit in ("ms", "MB") for n in LABELS)])
    everything = [sized for name in names for sized in resize(name, known)]
    with subprocess.Popen([*command, *everything], stdout=subprocess.PIPE) as process:
        assert process.stdout
        for name in names:
            results = [json.loads(process.stdout.readline() or "{}") for _ in LABELS]
            times = format_cells(results, "median_ms", 1)
            memory = format_cells(results, "peak_device_bytes", 1e6)
            harness.print_row([f"`{name}`", *times, *memory])
    return int(process.returncode != 0)


if __name__ == "__main__":
    harness.run_main(main)
