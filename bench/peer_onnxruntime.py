#!/usr/bin/env python3
"""Time ONNX Runtime on the face network, without decoding. Needs onnxruntime and OpenCV."""

from __future__ import annotations

import argparse
import sys
from typing import Any

import face_network
import peers


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    import numpy as np
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = args.threads
    providers = [
        provider
        for provider in ("CUDAExecutionProvider", "CPUExecutionProvider")
        if provider in onnxruntime.get_available_providers()
    ]
    session = onnxruntime.InferenceSession(str(face_network.MODEL), options, providers=providers)
    program = f"ONNX Runtime {onnxruntime.__version__}, {session.get_providers()[0]}"
    result = peers.identify(name, program, args.threads)
    names = [output.name for output in session.get_outputs()]
    try:
        planes = np.tile(face_network.load_picture(args), (1, 3, 1, 1)).astype(np.float32)
        return result | face_network.time_runs(
            lambda: dict(zip(names, session.run(names, {"input": planes}), strict=True)), args.runs
        )
    except peers.WorkloadError as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    try:
        sys.exit(peers.main(__doc__, face_network.WORKLOADS, measure))
    except ImportError as error:
        sys.exit(f"peer_onnxruntime.py: {error}: install onnxruntime and opencv-python-headless")
