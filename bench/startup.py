#!/usr/bin/python3
"""Time the tools on small inputs as whole processes, with empty and with warm caches."""

from __future__ import annotations

import argparse
import statistics
import tempfile
from pathlib import Path

import harness
import photos

# libclml's, PoCL's and NVIDIA's.
CACHE_VARIABLES = ("CLML_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")
SAMPLES = harness.BENCH_DIR.parent / "data" / "samples"
FIRST_RUNS = (
    "facedetect astronaut.jpg",
    "sift extract astronaut.jpg",
    "sift match astronaut.jpg astronaut_turned.jpg --homography",
    "lda train foldoc.csv.gz -k 8 -o MODEL.lda",
    "lda infer MODEL.lda foldoc.csv.gz",
    "mlp train penguins.csv --target species -o MODEL.mlp",
    "mlp predict MODEL.mlp penguins.csv",
)


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("--size", type=photos.parse_size, default="640x480", metavar="WxH")
    parser.add_argument("--runs", type=harness.positive, default=5, help="of each (default: 5)")
    parser.add_argument(
        "--compiles", type=harness.positive, default=1, help="cold runs on the device (default: 1)"
    )
    return parser.parse_args()


def print_medians(state: str, times: dict[str, list[float]]) -> None:
    auto, *others = (statistics.median(seconds) for seconds in times.values())
    cells = (f"{seconds:.3f}" for seconds in (auto, *others))
    harness.print_row([state, *cells, f"{auto / min(others):.2f}"])


def measure(args: argparse.Namespace, folder: Path) -> None:
    photo = photos.make_jpegs(args.data, "facedetect", args.size, 1, folder)[0]
    command = [args.build.resolve() / "apps" / "facedetect", photo, "--device"]
    boxes = harness.time_process([*command, "ref"], {})[1]

    def run(device: str, caches: Path) -> float:
        variables = {name: str(caches / name) for name in CACHE_VARIABLES}
        seconds, found = harness.time_process([*command, device], variables)
        if found != boxes:
            raise harness.WrongAnswerError(f"the boxes of {device} are not the C reference's")
        return seconds

    devices = ("auto", "ref", args.device)
    cold: dict[str, list[float]] = {device: [] for device in devices}
    warm: dict[str, list[float]] = {device: [] for device in devices}
    for turn in range(args.runs):
        for device in devices[:2]:
            cold[device].append(run(device, folder / f"{device}-{turn}"))
    for turn in range(args.compiles):
        cold[args.device].append(run(args.device, folder / f"device-{turn}"))
    harness.print_header(["Caches", "`auto`, s", "`ref`", f"`{args.device}`", "`auto` / best"])
    print_medians("cold", cold)
    for _ in range(args.runs):
        for device in devices:
            warm[device].append(run(device, folder / "device-0"))
    print_medians("warm", warm)


def measure_first_runs(args: argparse.Namespace, folder: Path) -> None:
    harness.print_header([f"With `--device {args.device}`", "First run, s", "Second run"])
    for index, line in enumerate(FIRST_RUNS):
        tool, *arguments = (word.replace("MODEL", str(folder / "model")) for word in line.split())
        command = [args.build.resolve() / "apps" / tool, *arguments, "--device", args.device]
        variables = {name: str(folder / f"first-{index}" / name) for name in CACHE_VARIABLES}
        first, second = (harness.time_process(command, variables, SAMPLES) for _ in range(2))
        if first[1] != second[1]:
            raise harness.WrongAnswerError(f"two runs of {tool} differ")
        harness.print_row([f"`{line}`", f"{first[0]:.2f}", f"{second[0]:.2f}"])


def main() -> int:
    args = parse_arguments()
    with tempfile.TemporaryDirectory() as folder:
        measure(args, Path(folder))
        print()
        measure_first_runs(args, Path(folder))
    return 0


if __name__ == "__main__":
    harness.run_main(main)
