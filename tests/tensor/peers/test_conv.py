"""Convolution and pooling against a few lines of NumPy, and against PyTorch if it is there."""

from __future__ import annotations

import importlib.util
import unittest
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from common import cases, run
from layouts import upload_scattered

import clml
from clml import _native

needs_torch = unittest.skipUnless(importlib.util.find_spec("torch"), "PyTorch is not installed")

AUTO, DIRECT, WINOGRAD, SPARSE = range(4)
SAME = CEIL = 1
EXCLUDE_PADDING = 2
SLOPE = 0.2
ACTIVATIONS: list[Callable[[Any], Any]] = [
    lambda x: x,
    lambda x: np.maximum(x, 0),
    lambda x: np.where(x < 0, SLOPE * x, x),
    lambda x: 1 / (1 + np.exp(-x)),
    np.tanh,
]
# By the bytes of an element, for sums whose terms have sizes that add up to 1 at most.
TOLERANCES = {2: 1e-3, 4: 1e-5, 8: 1e-13}


def pair(rng: np.random.Generator, choices: list[int]) -> Any:
    return rng.choice(choices, 2).tolist()


def draw_shape(rng: np.random.Generator, channels: int, least: Any) -> list[int]:
    batch = [[], [0], [1], [1], [2], [3]][rng.integers(6)]
    return [
        *batch,
        channels,
        *(int(max(side, 1) + rng.choice([0, 1, 6, 19, 35])) for side in least),
    ]


def windows(x: Any, window: Any, options: Any, before: Any, after: Any, outside: float) -> Any:
    """(..., C, y, x, i, j): tap (i, j) of output (y, x)."""
    padding = [(0, 0)] * (x.ndim - 2) + list(zip(before, after, strict=True))
    padded = np.pad(x.astype(np.float64), padding, constant_values=outside)
    (sy, sx), (dy, dx) = options.stride, options.dilation
    span = (dy * (window[0] - 1) + 1, dx * (window[1] - 1) + 1)
    view = np.lib.stride_tricks.sliding_window_view(padded, span, (-2, -1))
    return view[..., ::sy, ::sx, ::dy, ::dx]


def padding_of(x: Any, weights: Any, o: SimpleNamespace) -> tuple[Any, Any]:
    if not o.flags & SAME:
        return list(o.padding_before), list(o.padding_after)
    sides, span = np.array(x.shape[-2:]), (np.array(weights.shape[2:]) - 1) * list(o.dilation) + 1
    stride = np.array(o.stride, int)
    total = np.maximum((-(-sides // stride) - 1) * stride + span - sides, 0)
    return total // 2, total - total // 2


def numpy_conv(x: Any, weights: Any, bias: Any, o: SimpleNamespace) -> Any:
    taps = windows(x, weights.shape[2:], o, *padding_of(x, weights, o), 0)
    blocks = zip(np.split(taps, o.groups, -5), np.split(weights, o.groups), strict=True)
    sums = [np.einsum("...cyxij,ocij->...oyx", *block) for block in blocks]
    return np.concatenate(sums, -3) + (0 if bias is None else bias[:, None, None])


def torch_conv(x: Any, weights: Any, bias: Any, o: SimpleNamespace) -> Any:
    import torch

    (top, left), (bottom, right) = padding_of(x, weights, o)
    x, weights, bias = (a if a is None else torch.tensor(a).double() for a in (x, weights, bias))
    padding: Any = (int(top), int(left))
    if o.flags & SAME and list(o.stride) == [1, 1]:
        padding = "same"
    elif (top, left) != (bottom, right):
        x, padding = torch.nn.functional.pad(x, (left, right, top, bottom)), 0
    steps = list(o.stride), padding, list(o.dilation)
    return torch.nn.functional.conv2d(x, weights, bias, *steps, o.groups).numpy()


def draw_conv(rng: np.random.Generator) -> tuple[Any, Any, Any, SimpleNamespace]:
    o = SimpleNamespace(flags=0, padding_before=[0, 0], padding_after=[0, 0], negative_slope=SLOPE)
    o.method, o.activation = rng.integers(4), rng.integers(len(ACTIVATIONS))
    o.groups, o.dilation = int(rng.choice([1, 1, 2, 5])), pair(rng, [1, 1, 1, 2, 3])
    o.stride = pair(rng, [1] if o.method == WINOGRAD else [1, 1, 2, 3])
    if rng.random() < 0.3:
        o.flags = SAME
    else:
        o.padding_before = pair(rng, [0, 1, 2, 5])
        o.padding_after = o.padding_before if rng.random() < 0.5 else pair(rng, [0, 1, 2])
    window = np.array([3, 3]) if o.method == WINOGRAD else rng.choice([1, 2, 3, 3, 5], 2)
    dtype = rng.choice(["f2", "f4", "f4", "f4" if o.method == SPARSE else "f8"])
    inputs, outputs = rng.choice([1, 2, 3, 13]), o.groups * rng.choice([1, 2, 9])
    weights = rng.uniform(-1, 1, (outputs, inputs, *window))
    weights *= rng.random(weights.shape) < rng.choice([0.1, 1])
    weights /= abs(weights).sum((1, 2, 3)).max() or 1
    bias = rng.uniform(-0.5, 0.5, outputs).astype(dtype) if rng.random() < 0.7 else None
    least = (window - 1) * list(o.dilation) + 1 - list(o.padding_before) - list(o.padding_after)
    x = rng.uniform(-1, 1, draw_shape(rng, inputs * o.groups, least))
    return x.astype(dtype), weights.astype(dtype), bias, o


class Convolution(unittest.TestCase):
    def compare(self, peer: Callable[..., Any]) -> None:
        for number, rng in enumerate(cases("conv2d")):
            *arrays, o = draw_conv(rng)
            x, weights, bias = (a if a is None else upload_scattered(rng, a) for a in arrays)
            with self.subTest(number, x=arrays[0].shape, weights=arrays[1].shape, method=o.method):
                if rng.random() < 0.5:
                    got = np.asarray(run("tensor_conv2d", x, weights, bias, vars(o)))
                else:
                    tensors = [a if a is None else a._tensor for a in (weights, bias)]
                    layer = _native.conv_create(tensors[0], tensors[1], cast(Any, vars(o)))
                    got = np.asarray(run("conv_run", layer, x))
                expected = ACTIVATIONS[o.activation](peer(*arrays, o))
                self.assertEqual((got.dtype, got.shape), (arrays[0].dtype, expected.shape))
                np.testing.assert_allclose(got, expected, 0, TOLERANCES[got.itemsize])

    def test_numpy(self) -> None:
        self.compare(numpy_conv)

    @needs_torch
    def test_torch(self) -> None:
        self.compare(torch_conv)


def numpy_pool(x: Any, is_mean: bool, o: SimpleNamespace) -> Any:
    """Raises ValueError if no window fits."""
    sides, padding = np.array(x.shape[-2:]), np.array(o.padding, int)
    span = (np.array(o.window, int) - 1) * list(o.dilation) + 1
    room = (sides + 2 * padding - span) / list(o.stride)
    last = (np.ceil(room) if o.flags & CEIL else np.floor(room)).astype(int)
    last -= last * list(o.stride) >= sides + padding
    if min(last) < 0:
        raise ValueError

    def taps(array: Any, before: Any, outside: float) -> Any:
        all_windows = windows(array, o.window, o, before, span + list(o.stride), outside)
        return all_windows[..., : last[0] + 1, : last[1] + 1, :, :]

    if not is_mean:
        lowest = -np.inf if x.dtype.kind == "f" else np.iinfo(x.dtype).min
        return taps(x, padding, lowest).max((-2, -1))
    counted = 0 * padding if o.flags & EXCLUDE_PADDING else padding
    counts = taps(np.ones(sides + 2 * counted), padding - counted, 0).sum((-2, -1))
    return taps(x, padding, 0).sum((-2, -1)) / counts


def torch_pool(x: Any, is_mean: bool, o: SimpleNamespace) -> Any:
    import torch

    common = torch.tensor(x.astype(np.float64)), list(o.window), list(o.stride), list(o.padding)
    ceil, includes_padding = bool(o.flags & CEIL), not o.flags & EXCLUDE_PADDING
    if is_mean:
        return torch.nn.functional.avg_pool2d(*common, ceil, includes_padding).numpy()
    result = torch.nn.functional.max_pool2d(*common, list(o.dilation), ceil).numpy()
    return result if x.dtype.kind == "f" else np.maximum(result, np.iinfo(x.dtype).min)


def draw_pool(rng: np.random.Generator) -> tuple[Any, bool, SimpleNamespace]:
    is_mean = bool(rng.random() < 0.5)
    o = SimpleNamespace(flags=int(rng.integers(4)), window=pair(rng, [1, 2, 2, 3, 4, 7]))
    o.stride, o.dilation = pair(rng, [1, 2, 2, 3]), pair(rng, [1] if is_mean else [1, 1, 2, 3])
    o.padding = [int(rng.integers(side // 2 + 1)) for side in o.window]
    dtype = np.dtype(rng.choice(["f2", "f4", "f4", "f8", *([] if is_mean else "BbhIi")]))
    shape = draw_shape(rng, int(rng.choice([1, 3])), np.array(o.window, int) - 1)
    if dtype.kind != "f":
        return rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype), is_mean, o
    x = np.where(rng.random(shape) < 0.01, np.nan, rng.uniform(-1, 1, shape))
    return x.astype(dtype), is_mean, o


class Pooling(unittest.TestCase):
    def compare(self, peer: Callable[..., Any]) -> None:
        for number, rng in enumerate(cases("pool2d")):
            x, is_mean, o = draw_pool(rng)
            name = "tensor_avg_pool2d" if is_mean else "tensor_max_pool2d"
            arguments = name, upload_scattered(rng, x), vars(o)
            with self.subTest(number, name=name, x=x.shape, dtype=x.dtype):
                try:
                    expected = peer(x, is_mean, o)
                except (ValueError, RuntimeError):
                    self.assertRaisesRegex(clml.Error, "the window spans", run, *arguments)
                    continue
                got = np.asarray(run(*arguments))
                self.assertEqual((got.dtype, got.shape), (x.dtype, expected.shape))
                tolerance = TOLERANCES[got.itemsize] if is_mean else 0
                np.testing.assert_allclose(got, expected, 0, tolerance)

    def test_numpy(self) -> None:
        self.compare(numpy_pool)

    @needs_torch
    def test_torch(self) -> None:
        self.compare(torch_pool)
