#!/usr/bin/env python3
"""Time ONNX Runtime on the face network, without decoding. Needs onnxruntime and OpenCV."""

from __future__ import annotations

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import peers

MODEL = Path(__file__).resolve().parent.parent / "data/yunet/yunet_n_dynamic.onnx"
PICTURE = "faces/crowd_1920x1080.png"
CELL_COUNT = 478  # That have a score of 0.6 or more.


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    import cv2
    import numpy as np
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = args.threads
    providers = [
        provider
        for provider in ("CUDAExecutionProvider", "CPUExecutionProvider")
        if provider in onnxruntime.get_available_providers()
    ]
    session = onnxruntime.InferenceSession(str(MODEL), options, providers=providers)
    program = f"ONNX Runtime {onnxruntime.__version__}, {session.get_providers()[0]}"
    result = peers.identify(name, program, args.threads)
    image = cv2.imread(str(args.data / PICTURE), cv2.IMREAD_GRAYSCALE)
    if image is None:
        return result | {"error": f"cannot load {args.data / PICTURE}"}
    planes = np.zeros((1, 3, 1088, 1920), np.float32)
    planes[:, :, :1080] = image
    names = [output.name for output in session.get_outputs()]
    times_ms = []
    for _ in range(1 + args.runs):
        start = time.perf_counter()
        outputs = dict(zip(names, session.run(names, {"input": planes}), strict=True))
        times_ms.append((time.perf_counter() - start) * 1e3)
        count = sum((outputs[f"cls_{s}"] * outputs[f"obj_{s}"] >= 0.36).sum() for s in (8, 16, 32))
        if abs(count - CELL_COUNT) > 2:
            return result | {"error": f"wrong answer: {count} cells, not {CELL_COUNT}"}
    return result | peers.summarize(times_ms[1:])


if __name__ == "__main__":
    try:
        sys.exit(peers.main(__doc__, ["face-network-1080p"], measure))
    except ImportError as error:
        sys.exit(f"peer_onnxruntime.py: {error}: install onnxruntime and opencv-python-headless")
