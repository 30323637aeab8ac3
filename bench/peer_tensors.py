#!/usr/bin/env python3
"""Time the installed libraries on clml-bench's tensor workloads, and give the fastest.

Where PyTorch finds a GPU, they are PyTorch, torch.compile and CuPy on that, and OpenCV on the CPU.
Elsewhere they are NumPy, SciPy, PyTorch and OpenCV. NumPy must be installed.
"""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import peers
from peers import WorkloadError

Array: TypeAlias = Any  # Of whichever library.
Work: TypeAlias = Callable[..., Any]

LAKE = "sift/lake_1920x1080.jpg"
WARM_UP_SECONDS = 0.2
TIMED_SECONDS = 2
QUEUED_CALLS = 10
SPARSE_SIDE = 1 << 20
BLOCK = 16
REACH = 16
SHIFTS = 2 * REACH + 1

TALL = (16384, 4096)
# The shapes of each workload's random operands.
WORKLOADS: dict[str, list[tuple[int, ...]]] = {
    "array/add-broadcast": [TALL, (4096,)],
    "array/add-transposed": [(8192, 8192), (8192, 8192)],
    "array/fused-chain": [TALL, TALL, (4096,)],
    "array/permute": [(64, 256, 64, 64)],
    "array/sum-rows": [TALL],
    "array/sum-columns": [TALL],
    "array/sum-short": [(1 << 23, 8)],
    "array/softmax": [TALL],
    "array/add-small": [(1024,)],
    "gemm/4096": [(4096, 4096)],
    "gemm/4096-tf32": [(4096, 4096)],
    "gemm/4096-half": [(4096, 4096)],
    "conv/3x3": [(32, 64, 56, 56), (64, 64, 3, 3)],
    "conv/9x9": [(1, 32, 512, 512), (32, 32, 9, 9)],
    "conv/dilated": [(8, 64, 128, 128), (64, 64, 3, 3)],
    "conv/depthwise": [(32, 64, 112, 112), (64, 1, 3, 3)],
    "window/gauss-4k": [],
    "window/filter-4k": [],
    "window/median-4k": [],
    "window/erode-4k": [],
    "window/bilateral-4k": [],
    "window/template-1080p": [],
    "window/stereo-1080p": [],
    "window/motion-1080p": [],
    "sparse/spmv-even": [(SPARSE_SIDE,)],
    "sparse/spmv-skewed": [(SPARSE_SIDE,)],
    "sparse/spmm-even": [(SPARSE_SIDE, 64)],
    "sparse/spmm-skewed": [(SPARSE_SIDE, 64)],
}


@dataclass
class Entry:
    """One library's way to do a workload."""

    library: str
    version: str
    call: Callable[[], Any]
    wait: Callable[[], Any] | None = None  # Only on a GPU.


def is_installed(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


def load_pictures(name: str, data: Path) -> list[Array]:
    import cv2
    import numpy as np

    lake: Array = cv2.imread(str(data / LAKE), cv2.IMREAD_GRAYSCALE)
    if lake is None:
        raise WorkloadError(f"cannot load {data / LAKE}")
    grey = np.tile(lake, (2, 2))
    pictures: dict[str, list[Array]] = {
        "window/gauss-4k": [grey.astype(np.float32)],
        "window/filter-4k": [grey.astype(np.float32), np.full((7, 7), 1 / 49, np.float32)],
        "window/template-1080p": [lake, lake[500:532, 900:932].copy()],
        "window/stereo-1080p": [lake, np.roll(lake, -20, 1)],
        "window/motion-1080p": [lake[:1072], np.roll(lake[:1072], 3, 1)],
    }
    return pictures.get(name, [grey])


def make_inputs(name: str, data: Path) -> list[Array]:
    """NumPy arrays. A sparse matrix comes last, as its row starts, columns and values."""
    import numpy as np

    if name.startswith("window/"):
        return load_pictures(name, data)
    random = np.random.default_rng(1)
    inputs: list[Array] = [random.standard_normal(s, dtype=np.float32) for s in WORKLOADS[name]]
    if name.startswith("sparse/"):
        skewed = 1 + 2_000_000 // (random.permutation(SPARSE_SIDE) + 64)
        lengths = skewed if name.endswith("-skewed") else np.full(SPARSE_SIDE, 32)
        starts = np.pad(lengths.cumsum(), (1, 0)).astype(np.int32)
        columns = random.integers(SPARSE_SIDE, size=int(starts[-1]), dtype=np.int32)
        inputs += [starts, columns, random.standard_normal(len(columns), dtype=np.float32)]
    return inputs


def numpy_entries(name: str, inputs: list[Array]) -> Iterator[Entry]:
    import numpy as np

    def softmax(a: Array) -> Array:
        powers = a - a.max(1, keepdims=True)
        np.exp(powers, out=powers)
        powers /= powers.sum(1, keepdims=True)
        return powers

    def motion(before: Array, after: Array) -> Array:
        height, width = before.shape
        padded = np.pad(after, REACH, "edge")
        costs = []
        for y, x in np.ndindex(SHIFTS, SHIFTS):
            shifted = padded[y : y + height, x : x + width]
            distances = np.maximum(shifted, before) - np.minimum(shifted, before)
            rows = distances.reshape(-1, BLOCK, width).sum(1, dtype=np.uint16)
            costs.append(rows.reshape(len(rows), -1, BLOCK).sum(2, dtype=np.uint16))
        return np.argmin(costs, 0)

    table: dict[str, Work] = {
        "array/add-broadcast": lambda a, row: a + row,
        "array/add-transposed": lambda a, b: np.add(a, b.T, order="C"),
        "array/fused-chain": lambda a, b, row: np.tanh(a * b + row) * 0.5 + a,
        "array/permute": lambda x: x.transpose(0, 2, 3, 1).copy(),
        "array/sum-rows": lambda a: a.sum(1),
        "array/sum-columns": lambda a: a.sum(0),
        "array/sum-short": lambda a: a.sum(1),
        "array/softmax": softmax,
        "array/add-small": lambda a: a + a,
        "gemm/4096": lambda a: a @ a,
        "window/motion-1080p": motion,
    }
    if name in table:
        yield Entry("NumPy", np.__version__, partial(table[name], *inputs))


def opencv_entries(name: str, inputs: list[Array], threads: int) -> Iterator[Entry]:
    import cv2
    import numpy as np

    cv2.ocl.setUseOpenCL(False)
    cv2.setNumThreads(threads)
    table: dict[str, Work] = {
        "window/gauss-4k": lambda image: cv2.GaussianBlur(image, (17, 17), 2),
        "window/filter-4k": lambda image, weights: cv2.filter2D(image, -1, weights),
        "window/median-4k": lambda image: cv2.medianBlur(image, 5),
        "window/erode-4k": lambda image: cv2.erode(image, np.ones((15, 15), np.uint8)),
        "window/bilateral-4k": lambda image: cv2.bilateralFilter(image, 9, 30, 3),
        "window/template-1080p": lambda a, b: cv2.matchTemplate(a, b, cv2.TM_CCOEFF_NORMED),
        "window/stereo-1080p": cv2.StereoBM.create(128, 15).compute,
    }
    if name in table:
        yield Entry("OpenCV", cv2.__version__, partial(table[name], *inputs))


# Each filter's function in SciPy's or CuPy's ndimage, and what follows its arrays.
NDIMAGE = {
    "window/gauss-4k": ("gaussian_filter", [2]),
    "window/filter-4k": ("correlate", []),
    "window/median-4k": ("median_filter", [5]),
    "window/erode-4k": ("minimum_filter", [15]),
}


def scipy_entries(name: str, inputs: list[Array]) -> Iterator[Entry]:
    import scipy.ndimage
    import scipy.sparse

    if name in NDIMAGE:
        function, options = NDIMAGE[name]
        call = partial(getattr(scipy.ndimage, function), *inputs, *options)
        yield Entry("SciPy", scipy.__version__, call)
    elif name.startswith("sparse/"):
        dense, starts, columns, values = inputs
        matrix = scipy.sparse.csr_matrix((values, columns, starts), (SPARSE_SIDE, SPARSE_SIDE))
        yield Entry("SciPy", scipy.__version__, lambda: matrix @ dense)


def cupy_entries(name: str, inputs: list[Array]) -> Iterator[Entry]:
    import cupy
    import cupyx.scipy.ndimage

    function, options = NDIMAGE[name]
    call = partial(getattr(cupyx.scipy.ndimage, function), *map(cupy.asarray, inputs), *options)
    yield Entry("CuPy", cupy.__version__, call, cupy.cuda.Device().synchronize)


def torch_table(on_gpu: bool) -> dict[str, Work]:
    import torch
    from torch.nn.functional import conv2d, pad

    def motion(before: Array, after: Array) -> Array:
        height, width = before.shape
        shifted = pad(after, (REACH,) * 4).unfold(0, height, 1).unfold(1, width, 1)
        blocks = (SHIFTS, SHIFTS, height // BLOCK, BLOCK, width // BLOCK, BLOCK)
        return (shifted - before).abs().reshape(blocks).sum((3, 5)).flatten(0, 1).argmin(0)

    table: dict[str, Work] = {
        "array/add-broadcast": lambda a, row: a + row,
        "array/add-transposed": lambda a, b: (a + b.T).contiguous(),
        "array/fused-chain": lambda a, b, row: torch.tanh(a * b + row) * 0.5 + a,
        "array/permute": lambda x: x.permute(0, 2, 3, 1).contiguous(),
        "array/sum-rows": lambda a: a.sum(1),
        "array/sum-columns": lambda a: a.sum(0),
        "array/sum-short": lambda a: a.sum(1),
        "array/softmax": lambda a: a.softmax(1),
        "array/add-small": lambda a: a + a,
        "gemm/4096": lambda a: torch.mm(a, a),
        "conv/3x3": lambda x, w: conv2d(x, w, padding=1),
        "conv/9x9": lambda x, w: conv2d(x, w, padding=4),
        "conv/dilated": lambda x, w: conv2d(x, w, padding=2, dilation=2),
        "conv/depthwise": lambda x, w: conv2d(x, w, padding=1, groups=64),
        "sparse/spmv-even": torch.mv,
        "sparse/spmv-skewed": torch.mv,
        "sparse/spmm-even": torch.mm,
        "sparse/spmm-skewed": torch.mm,
    }
    if on_gpu:
        table["gemm/4096-tf32"] = table["gemm/4096-half"] = table["gemm/4096"]
        table["window/motion-1080p"] = motion  # Uncompiled, it takes 18 GB.
    return table


def torch_entries(name: str, inputs: list[Array], threads: int, on_gpu: bool) -> Iterator[Entry]:
    import torch

    work = torch_table(on_gpu).get(name)
    if work is None:
        return
    torch.set_num_threads(threads)
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = name.endswith("-tf32")
    tensors = [torch.tensor(array, device="cuda" if on_gpu else "cpu") for array in inputs]
    if name.startswith("sparse/"):
        dense, starts, columns, values = tensors
        shape = (SPARSE_SIDE, SPARSE_SIDE)
        tensors = [torch.sparse_csr_tensor(starts, columns, values, shape), dense]
    else:
        tensors = [t.half() if name.endswith("-half") else t.float() for t in tensors]
    wait = torch.cuda.synchronize if on_gpu else None
    yield Entry("PyTorch", torch.__version__, partial(work, *tensors), wait)
    if on_gpu and name.startswith(("array/", "window/")):
        compiled = torch.compile(work, dynamic=False)
        yield Entry("torch.compile", torch.__version__, partial(compiled, *tensors), wait)


def find_gpu() -> dict[str, Any]:
    """What a result says about it; empty if there is none."""
    if not is_installed("torch"):
        return {}
    import torch

    if not torch.cuda.is_available():
        return {}
    card = torch.cuda.get_device_properties(0)
    return {"device": card.name, "compute_units": card.multi_processor_count, "items": QUEUED_CALLS}


def find_entries(name: str, args: argparse.Namespace, on_gpu: bool) -> Iterator[Entry]:
    if name.startswith("window/") and not is_installed("cv2"):
        return  # It reads the picture.
    inputs = make_inputs(name, args.data)
    if not on_gpu:
        yield from numpy_entries(name, inputs)
    if not on_gpu and is_installed("scipy"):
        yield from scipy_entries(name, inputs)
    if is_installed("torch"):
        yield from torch_entries(name, inputs, args.threads, on_gpu)
    if name.startswith("window/"):
        yield from opencv_entries(name, inputs, args.threads)
    if on_gpu and name in NDIMAGE and is_installed("cupy"):
        yield from cupy_entries(name, inputs)


def time_runs(entry: Entry, runs: int, seconds: float) -> list[float]:
    """The milliseconds of a call, for each of one run or more."""
    calls = QUEUED_CALLS if entry.wait else 1
    times_ms: list[float] = []
    end = time.perf_counter() + seconds
    while not times_ms or (len(times_ms) < runs and time.perf_counter() < end):
        start = time.perf_counter()
        for _ in range(calls):
            entry.call()
        if entry.wait:
            entry.wait()
        times_ms.append((time.perf_counter() - start) * 1e3 / calls)
    return times_ms


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    """The fastest library's result, with every library's median under `libraries`."""
    os.environ["OMP_NUM_THREADS"] = str(args.threads)  # NumPy's BLAS reads it when it is loaded.
    gpu = find_gpu()
    results, libraries, failures = [], {}, []
    try:
        for entry in find_entries(name, args, bool(gpu)):
            try:
                entry.call()  # It may compile.
                time_runs(entry, sys.maxsize, WARM_UP_SECONDS)
                times = peers.summarize(time_runs(entry, args.runs, TIMED_SECONDS))
            except Exception as error:  # Each library has its own, and the others still count.
                failures.append(f"{entry.library}: {error!r:.300}")
                continue
            program = f"{entry.library} {entry.version}"
            result = peers.identify(name, program, args.threads) | times
            results.append(result | gpu if entry.wait else result)
            libraries[program] = times["median_ms"]
    except (WorkloadError, ImportError, RuntimeError) as error:
        failures.append(str(error))
    if not results:
        return peers.identify(name, "none", args.threads) | {
            "error": "; ".join(failures) or "no installed library does this here",
            "failures": failures,
        }
    best = min(results, key=lambda result: result["median_ms"])
    return best | {"libraries": libraries, "failures": failures}


if __name__ == "__main__":
    sys.exit(peers.main(__doc__, list(WORKLOADS), measure))
