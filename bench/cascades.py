#!/usr/bin/python3
"""Time `cascade train` as a whole process, beside opencv_traincascade if that is on the PATH."""

from __future__ import annotations

import argparse
import json
import math
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import harness

FACES = "faces24.vec --size 24x24 --backgrounds bg.txt"
# The folder under train/, and the arguments.
WORKLOADS = {
    "lbp": ("faces", f"{FACES} --features lbp"),
    "haar": ("faces", f"{FACES} --features haar"),
    "cells": ("cells", ". --class WBC --size 24x24 --features haar"),
}
PEER = "opencv_traincascade"
LEAST_FACES = 91  # What the peer's cascade finds.
LEAST_HELD_OUT_RECALL = 0.8


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    parser.add_argument(
        "--runs", type=harness.positive, default=2, help="the fastest counts (default: 2)"
    )
    args = parser.parse_args()
    if not set(args.workloads) <= set(WORKLOADS):
        parser.error(f"the workloads are {', '.join(WORKLOADS)}")
    return args


def run(command: harness.Command, folder: Path) -> Run:
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=messages)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        messages.seek(0)
        if child.returncode != 0:
            raise harness.WrongAnswerError(f"{command[0]} failed:\n{messages.read()}")
        return Run(seconds, usage.ru_maxrss * 1024 / 1e6, output.read())


def holds_face(box: dict[str, float], points: list[float]) -> bool:
    """The points are x and y of both eyes, the nose, and the mouth's corner and centre."""
    return box["width"] <= 5 * math.dist(points[0:2], points[2:4]) and all(
        0 <= points[i] - box["x"] <= box["width"] and 0 <= points[i + 1] - box["y"] <= box["height"]
        for i in (0, 2, 8)
    )


def score_faces(args: argparse.Namespace, cascade: Path) -> tuple[int, int, int]:
    """The faces found in the test photos, those that there are, and the false boxes."""
    folder = args.data / "faces"
    faces = [line.split("\t") for line in (folder / "landmarks.tsv").read_text().splitlines()[1:]]
    photos = sorted({face[0] for face in faces})
    tool = args.build.resolve() / "apps" / "facedetect"
    lines = run([tool, "--json", "--device", args.device, "--cascade", cascade, *photos], folder)
    boxes = {one["file"]: one["faces"] for one in map(json.loads, lines.output.splitlines())}
    found = 0
    for photo, *fields in faces:
        points = [float(field) for field in fields[:10]]
        if box := next((box for box in boxes[photo] if holds_face(box, points)), None):
            boxes[photo].remove(box)
            found += 1
    return found, len(faces), sum(map(len, boxes.values()))


def print_result(name: str, cascade: Path, runs: list[Run], score: tuple[int, int, int]) -> None:
    stages = cascade.read_text().count("<stageThreshold>")
    seconds = harness.format_figure(min(one.seconds for one in runs))
    found = f"{score[0]} of {score[1]}"
    harness.print_row(
        [name, str(stages), seconds, f"{runs[-1].megabytes:.0f}", found, str(score[2])]
    )


def measure(args: argparse.Namespace, name: str, scratch: Path) -> None:
    data, arguments = WORKLOADS[name]
    command = [args.build.resolve() / "apps" / "cascade", "train", *arguments.split(), "--json"]
    outputs = [scratch / f"{name}-{turn}.xml" for turn in range(args.runs)]
    folder = args.data / "train" / data
    runs = [run([*command, "--device", args.device, "-o", path], folder) for path in outputs]
    if len({path.read_bytes() for path in outputs}) > 1:
        raise harness.WrongAnswerError(f"{name}: two runs gave different cascades")
    if data == "faces":
        score = score_faces(args, outputs[0])
        least = LEAST_FACES
    else:
        held_out = json.loads(runs[0].output)["held_out"]
        score = held_out["found"], held_out["objects"], held_out["false_boxes"]
        least = math.ceil(LEAST_HELD_OUT_RECALL * score[1])
    if score[0] < least:
        raise harness.WrongAnswerError(f"{name}: it finds only {score[0]} of {score[1]}")
    print_result(f"`{name}`", outputs[0], runs, score)


def measure_peer(args: argparse.Namespace, scratch: Path) -> None:
    arguments = ["-vec", "faces24.vec", "-bg", "bg.txt", "-featureType", "LBP"]
    done = run([PEER, "-data", scratch, *arguments], args.data / "train" / "faces")
    cascade = scratch / "cascade.xml"
    print_result(f"`lbp` by `{PEER}`", cascade, [done], score_faces(args, cascade))


def main() -> int:
    args = parse_arguments()
    harness.print_header(
        ["Workload", "Stages", "Seconds", "Host memory, MB", "Found", "False boxes"]
    )
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.workloads or WORKLOADS:
            measure(args, name, Path(scratch))
            if name == "lbp" and shutil.which(PEER):
                measure_peer(args, Path(scratch))
    return 0


if __name__ == "__main__":
    harness.run_main(main)
