"""What the peers of face-network-1080p share: the model, the picture, and the checked runs."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import peers

if TYPE_CHECKING:
    import numpy as np

WORKLOADS = ["face-network-1080p"]
MODEL = Path(__file__).resolve().parent.parent / "data/yunet/yunet_n_dynamic.onnx"
PICTURE = "faces/crowd_1920x1080.png"
CELL_COUNT = 478  # That have a score of 0.6 or more.


def load_picture(args: argparse.Namespace) -> np.ndarray:
    """Grey bytes, padded to a multiple of 32 rows."""
    import cv2
    import numpy as np

    image = cv2.imread(str(args.data / PICTURE), cv2.IMREAD_GRAYSCALE)
    if image is None:
        raise peers.WorkloadError(f"cannot load {args.data / PICTURE}")
    return np.pad(image, ((0, -len(image) % 32), (0, 0)))


def time_runs(run: Callable[[], Mapping[str, Any]], runs: int) -> dict[str, Any]:
    """`run` gives the network's outputs by name."""
    times_ms = []
    for _ in range(1 + runs):
        start = time.perf_counter()
        outputs = run()
        times_ms.append((time.perf_counter() - start) * 1e3)
        count = sum((outputs[f"cls_{s}"] * outputs[f"obj_{s}"] >= 0.36).sum() for s in (8, 16, 32))
        if abs(count - CELL_COUNT) > 2:
            raise peers.WorkloadError(f"wrong answer: {count} cells, not {CELL_COUNT}")
    return peers.summarize(times_ms[1:])
