#!/usr/bin/env python3
"""Time libclml's own Python package on clml-bench's workloads, on the device $CLML_DEVICE."""

from __future__ import annotations

import argparse
import contextlib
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
# These two are as in clml-bench. An idle GPU's clock is low.
WARM_UP_SECONDS = 0.2
ROWS_PER_RANDOM_LABEL = 10
MOST_EPOCHS = 2**31


class HasEnoughRuns(Exception):
    """Ends the training."""


def time_warm(work: Work, runs: int) -> list[float]:
    work.run()  # It compiles the kernels.
    warm = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < warm:
        work.run()
    return time_work(work, runs)


def time_faces(name: str, args: argparse.Namespace) -> list[float]:
    import clml

    image = clml.read_image(args.data / FACE_PICTURE, "gray")
    detector: clml.FaceDetector
    if name in CASCADES:
        cascade, count = CASCADES[name]
        detector = clml.CascadeDetector(args.cascades / cascade)
    else:
        detector, count = clml.NetworkDetector(), NETWORK_FACE_COUNT
    return time_warm(Work(functools.partial(detector.detect, image), count), args.runs)


def time_sift(_name: str, args: argparse.Namespace) -> list[float]:
    import clml

    extract = functools.partial(
        clml.Sift().extract, clml.read_image(args.data / SIFT_PICTURE, "gray")
    )
    return time_warm(Work(extract, SIFT_COUNT, SIFT_COUNT_TOLERANCE), args.runs)


def time_epochs(name: str, args: argparse.Namespace) -> list[float]:
    """The times come from one run's progress, so that sending the rows is not among them."""
    import numpy as np

    import clml

    rows, widths, epochs = NETWORKS[name.removesuffix("/epoch")]
    random = np.random.default_rng(1)
    inputs = random.uniform(-(3**0.5), 3**0.5, (rows, widths[0])).astype("f4")
    labels = inputs[:, : widths[-1]].argmax(axis=1)
    noisy = labels[::ROWS_PER_RANDOM_LABEL]
    noisy[:] = random.integers(widths[-1], size=len(noisy))
    data = clml.Dataset.from_arrays(inputs, labels, task="classify", validation=0, scale=False)
    trainer = clml.NetworkTrainer(data, hidden=widths[1:-1], device=clml.Context())
    marks: list[tuple[int, float]] = []
    warm = 0.0

    def mark(done: int, _total: int) -> None:
        nonlocal warm
        now = time.perf_counter()
        warm = warm or now + WARM_UP_SECONDS
        if now >= warm and (not marks or done >= marks[-1][0] + epochs):
            marks.append((done, now))
        if len(marks) > args.runs:
            raise HasEnoughRuns

    with contextlib.suppress(HasEnoughRuns):
        trainer.run(MOST_EPOCHS, progress=mark)
    if not trainer.network:
        raise WorkloadError("wrong answer: training diverged")
    losses = trainer.network.losses["training_loss"]
    if not losses[-1] < losses[0]:
        raise WorkloadError(f"wrong answer: the loss went from {losses[0]} to {losses[-1]}")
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
