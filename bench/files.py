#!/usr/bin/python3
"""Time facedetect and sift extract over a folder of JPEG files, as whole processes."""

from __future__ import annotations

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

import harness
import photos

CHECKED_FILES = 2
COUNT_TOLERANCE = 0.01


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("--tool", action="append", choices=photos.PATTERNS, help="default: both")
    parser.add_argument("--size", type=photos.parse_size, default="640x480", metavar="WxH")
    parser.add_argument("--count", type=harness.positive, default=1000, help="default: 1000")
    parser.add_argument("--runs", type=harness.positive, default=3, help="default: 3")
    parser.add_argument("--format", default="tsv", help="of the feature files (default: tsv)")
    return parser.parse_args()


def agrees(line: dict[str, Any], expected: dict[str, Any]) -> bool:
    if "faces" in expected:
        return line == expected
    return bool(abs(line["count"] - expected["count"]) <= 1 + COUNT_TOLERANCE * expected["count"])


def measure(args: argparse.Namespace, tool: str, folder: Path) -> None:
    paths = photos.make_jpegs(args.data, tool, args.size, args.count, folder / "in")
    out = folder / "out"
    command = [args.build.resolve() / "apps" / tool]
    command += ["extract", "--format", args.format, "-o", f"{out}/"] if tool == "sift" else []

    def run(device: str, inputs: list[Path]) -> tuple[float, list[dict[str, Any]]]:
        shutil.rmtree(out, ignore_errors=True)
        seconds, text = harness.time_process([*command, "--json", "--device", device, *inputs], {})
        return seconds, [json.loads(line) for line in text.splitlines()]

    sample = paths[-CHECKED_FILES:]
    expected = run("ref", sample)[1]
    run(args.device, sample)  # It compiles the kernels.
    times = []
    for _ in range(args.runs):
        seconds, lines = run(args.device, [folder / "in"])
        if len(lines) != len(paths) or not all(map(agrees, lines[-CHECKED_FILES:], expected)):
            raise harness.WrongAnswerError(f"the results of {tool} are not the C reference's")
        times.append(seconds)
    seconds = statistics.median(times)
    found = sum(len(line["faces"]) if "faces" in line else line["count"] for line in lines)
    written = sum(path.stat().st_size for path in out.glob("*"))
    figures = [f"{len(paths) / seconds:.1f}", f"{seconds:.2f}", f"{found / len(paths):.1f}"]
    harness.print_row([f"`{tool}`", *figures, f"{written / 1e6:.0f}"])


def main() -> int:
    args = parse_arguments()
    print(f"{args.count} JPEG files of {args.size[0]}x{args.size[1]}, {harness.CORES} cores\n")
    harness.print_header(["Tool", "Files a second", "Seconds", "Found in a file", "MB written"])
    for tool in args.tool or photos.PATTERNS:
        with tempfile.TemporaryDirectory() as folder:
            measure(args, tool, Path(folder))
    return 0


if __name__ == "__main__":
    harness.run_main(main)
