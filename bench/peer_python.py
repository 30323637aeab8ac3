#!/usr/bin/env python3
"""Time libclml's own Python package on clml-bench's workloads, on the device $CLML_DEVICE."""

from __future__ import annotations

import argparse
import functools
import sys
import time
from typing import Any

import peers
from peer_opencv import (
    CASCADES,
    FACE_PICTURE,
    SIFT_COUNT,
    SIFT_COUNT_TOLERANCE,
    SIFT_PICTURE,
    Work,
    time_work,
)
from peer_torch import NETWORKS
from peers import WorkloadError

NETWORK_FACE_COUNT = 57


def time_faces(name: str, args: argparse.Namespace) -> list[float]:
    import clml

    image = clml.read_image(args.data / FACE_PICTURE, "gray")
    detector: clml.FaceDetector
    if name in CASCADES:
        cascade, count = CASCADES[name]
        detector = clml.CascadeDetector(args.cascades / cascade)
    else:
        detector, count = clml.NetworkDetector(), NETWORK_FACE_COUNT
    return time_work(Work(functools.partial(detector.detect, image), count), args.runs)


def time_sift(_name: str, args: argparse.Namespace) -> list[float]:
    import clml

    extract = functools.partial(
        clml.Sift().extract, clml.read_image(args.data / SIFT_PICTURE, "gray")
    )
    return time_work(Work(extract, SIFT_COUNT, SIFT_COUNT_TOLERANCE), args.runs)


def time_epochs(name: str, args: argparse.Namespace) -> list[float]:
    """The times come from one run's progress, so that sending the rows is not among them."""
    import numpy as np

    import clml

    rows, widths, epochs = NETWORKS[name.removesuffix("/epoch")]
    inputs = np.random.default_rng(1).uniform(-(3**0.5), 3**0.5, (rows, widths[0])).astype("f4")
    labels = inputs[:, : widths[-1]].argmax(axis=1)
    data = clml.Dataset.from_arrays(inputs, labels, task="classify", validation=0, scale=False)
    trainer = clml.NetworkTrainer(data, hidden=widths[1:-1], device=clml.Context())
    marks: list[tuple[int, float]] = []

    def mark(done: int, _total: int) -> None:
        if done >= (marks[-1][0] if marks else 0) + epochs:
            marks.append((done, time.perf_counter()))

    losses = trainer.run((args.runs + 2) * epochs, progress=mark).losses["training_loss"]
    if not losses[-1] < losses[0]:
        raise WorkloadError(f"wrong answer: the loss went from {losses[0]} to {losses[-1]}")
    if len(marks) < 2:
        raise WorkloadError("the run was too short to time: raise --runs")
    steps = np.diff(np.array(marks), axis=0)
    return [float(seconds * 1e3 / count) for count, seconds in steps]


WORKLOADS = {
    **dict.fromkeys([*CASCADES, "face-network-1080p"], time_faces),
    "sift-1080p/lake": time_sift,
    **{f"{name}/epoch": time_epochs for name in NETWORKS},
}


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    import clml

    device = clml.Context().devices[0]
    result = peers.identify(name, f"clml {clml.__version__} from Python", device.compute_units)
    result["device"] = device.name
    try:
        return result | peers.summarize(WORKLOADS[name](name, args))
    except (WorkloadError, clml.Error) as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    try:
        sys.exit(peers.main(__doc__, list(WORKLOADS), measure))
    except ImportError as error:
        sys.exit(f"peer_python.py: {error}: install this project with pip")
