#!/usr/bin/env python3
"""Time PyTorch's Rprop on clml-bench's random rows: as a CUDA graph, or on the CPU."""

from __future__ import annotations

import argparse
import itertools
import math
import sys
import time
from typing import Any

import peers
from peers import WorkloadError

# Rows, widths, and the epochs in a run.
NETWORKS = {
    "mlp-small": (3600, (21, 32, 3), 1000),
    "mlp-tall": (1000000, (32, 64, 64, 10), 20),
    "mlp-wide": (60000, (784, 512, 256, 10), 10),
}
TENTHS = {"": 10, "-tenth": 1, "-tenfold": 100}
WORKLOADS = {
    f"{name}{size}/epoch": (rows * tenths // 10, widths, epochs)
    for name, (rows, widths, epochs) in NETWORKS.items()
    for size, tenths in TENTHS.items()
} | {"mlp-wide/tf32": NETWORKS["mlp-wide"]}
ROWS_PER_RANDOM_LABEL = 10
WARM_UP_EPOCHS = 3
STEP_LIMITS = (1e-6, 1.0)


def train(name: str, args: argparse.Namespace) -> dict[str, Any]:
    import torch  # Here, so that --list works without it.

    rows, widths, epochs = WORKLOADS[name]
    on_gpu = torch.cuda.is_available()
    device = "cuda" if on_gpu else "cpu"
    torch.set_num_threads(args.threads)
    torch.backends.cuda.matmul.allow_tf32 = name.endswith("/tf32")
    torch.manual_seed(1)
    inputs = torch.empty(rows, widths[0], device=device).uniform_(-math.sqrt(3), math.sqrt(3))
    labels = inputs[:, : widths[-1]].argmax(dim=1)
    labels[::ROWS_PER_RANDOM_LABEL].random_(widths[-1])
    layers = torch.nn.ModuleList(torch.nn.Linear(*pair) for pair in itertools.pairwise(widths))
    layers.to(device)
    rprop = torch.optim.Rprop(layers.parameters(), step_sizes=STEP_LIMITS, capturable=on_gpu)
    latest = torch.zeros((), device=device)

    def epoch() -> None:
        rprop.zero_grad()
        values = inputs
        for layer in layers[:-1]:
            values = layer(values).tanh()
        # On a GPU, cross_entropy's own mean is slow over many rows.
        losses = torch.nn.functional.cross_entropy(layers[-1](values), labels, reduction="none")
        loss = losses.mean()
        loss.backward()
        rprop.step()
        latest.copy_(loss.detach())

    # A graph cannot be captured from the default stream, nor warmed up on it.
    if on_gpu:
        torch.cuda.synchronize()
        torch.cuda.set_stream(torch.cuda.Stream())
    epoch()
    first = latest.item()
    for _ in range(WARM_UP_EPOCHS):
        epoch()
    step = epoch
    found: dict[str, Any] = {"program": f"PyTorch {torch.__version__}", "items": epochs}
    if on_gpu:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            epoch()
        step = graph.replay
        card = torch.cuda.get_device_properties(0)
        found |= {"device": card.name, "compute_units": card.multi_processor_count}

    times_ms = []
    for _ in range(args.runs):
        start = time.perf_counter()
        for _ in range(epochs):
            step()
        last = latest.item()  # This waits for the device.
        times_ms.append((time.perf_counter() - start) * 1e3 / epochs)
        if not last < first:
            raise WorkloadError(f"wrong answer: the loss went from {first} to {last}")
    return peers.summarize(times_ms) | found


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    result = peers.identify(name, "PyTorch", args.threads)
    try:
        return result | train(name, args)
    except (WorkloadError, ImportError, RuntimeError) as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    sys.exit(peers.main(__doc__, list(WORKLOADS), measure))
