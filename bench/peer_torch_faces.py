#!/usr/bin/env python3
"""Time PyTorch on the face network, without decoding: as a CUDA graph, or on the CPU.

Needs torch, onnx and OpenCV. On a GPU it may use TF32, and only the scores come back.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import face_network
import peers

if TYPE_CHECKING:
    from torch import Tensor

WARM_UPS = 3


def load_network(device: str) -> Callable[[Tensor], dict[str, Tensor]]:
    """An interpreter of the ONNX graph. The outputs stay as (1, channels, rows, columns)."""
    import onnx
    import torch
    from torch.nn import functional

    def convolve(x: Tensor, weights: Tensor, biases: Tensor) -> Tensor:
        stride = 2 if x.shape[1] == 3 else 1
        groups = x.shape[1] // weights.shape[1]
        return functional.conv2d(x, weights, biases, stride, weights.shape[2] // 2, groups=groups)

    operators: dict[str, Callable[..., Tensor]] = {
        "Conv": convolve,
        "Relu": torch.relu_,
        "Sigmoid": torch.sigmoid,
        "Add": torch.add,
        "MaxPool": lambda x: functional.max_pool2d(x, 2),
        "Resize": lambda x, *_: functional.interpolate(x, scale_factor=2),
    }
    graph = onnx.load(str(face_network.MODEL)).graph
    constants = {
        stored.name: torch.tensor(onnx.numpy_helper.to_array(stored), device=device)
        for stored in graph.initializer
    }

    def forward(planes: Tensor) -> dict[str, Tensor]:
        values = constants | {"input": planes}
        for node in graph.node:
            inputs = [values[name] for name in node.input]
            operator = operators.get(node.op_type)  # The others only serve to reshape.
            values[node.output[0]] = operator(*inputs) if operator else inputs[0]
        return {output.name: values[output.name] for output in graph.output}

    return forward


def time_network(args: argparse.Namespace) -> dict[str, Any]:
    import torch  # Here, so that --list works without it.

    on_gpu = torch.cuda.is_available()
    device = "cuda" if on_gpu else "cpu"
    torch.set_num_threads(args.threads)
    torch.backends.cudnn.benchmark = True
    forward = load_network(device)
    picture = torch.from_numpy(face_network.load_picture(args))
    pixels = picture.to(device)
    outputs: dict[str, Tensor] = {}

    def search() -> None:
        planes = pixels[None, :, :, None].expand(-1, -1, -1, 3).contiguous().float()
        outputs.update(forward(planes.permute(0, 3, 1, 2)))  # Channels last.

    step = search
    found: dict[str, Any] = {"program": f"PyTorch {torch.__version__}"}
    if on_gpu:
        torch.cuda.synchronize()
        torch.cuda.set_stream(torch.cuda.Stream())  # The default one cannot be captured.
        for _ in range(WARM_UPS):
            search()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            search()
        step = graph.replay
        card = torch.cuda.get_device_properties(0)
        found |= {"device": card.name, "compute_units": card.multi_processor_count}

    def run() -> dict[str, Tensor]:
        pixels.copy_(picture)
        step()
        return {name: x.cpu() for name, x in outputs.items() if name.startswith(("cls", "obj"))}

    return face_network.time_runs(run, args.runs) | found


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    result = peers.identify(name, "PyTorch", args.threads)
    try:
        return result | time_network(args)
    except (peers.WorkloadError, ImportError, RuntimeError) as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    sys.exit(peers.main(__doc__, face_network.WORKLOADS, measure))
