"""clml_tensor_matmul against numpy.matmul."""

from __future__ import annotations

import unittest
from typing import Any

import numpy as np
from common import DTYPES, cases, upload
from layouts import upload_scattered

import clml
import clml.array as xp


def draw(rng: np.random.Generator, shape: list[int], dtype: Any) -> Any:
    if dtype.kind == "f":
        return rng.uniform(-1, 1, shape).astype(dtype)
    if dtype.kind == "b":
        return np.asarray(rng.random(shape) < 0.3)
    return rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def draw_shapes(rng: np.random.Generator, sides: list[int], batches: list[int]) -> list[list[int]]:
    m, k, n = (int(side) for side in rng.choice(sides, 3))
    batch = [int(side) for side in rng.choice(batches, rng.integers(3))]
    shapes = []
    for matrix in ([m, k], [k, n]):
        own = [side if rng.random() < 0.7 else 1 for side in batch][rng.integers(2) :]
        shapes.append([k] if rng.random() < 0.15 else own + matrix)
    return shapes


class Matmul(unittest.TestCase):
    def compare(self, rng: np.random.Generator, a: Any, b: Any) -> None:
        with self.subTest(a=(a.dtype, a.shape), b=(b.dtype, b.shape)):
            factors = upload_scattered(rng, a), upload_scattered(rng, b)
            got = np.asarray(xp.matmul(*factors))
            dtype = np.result_type(a, b)
            a, b = (x.astype(np.float64 if dtype.kind == "f" else dtype) for x in (a, b))
            expected = np.asarray(a @ b)
            self.assertEqual((got.dtype, got.shape), (dtype, expected.shape))
            if dtype.kind != "f":
                np.testing.assert_array_equal(got, expected)
                return
            # A sum is as accurate as its terms' sizes allow, and is then rounded once.
            summed = np.finfo(np.promote_types(dtype, np.float32))
            bound = 8 * summed.eps * (abs(a) @ abs(b)) + np.finfo(dtype).eps * abs(expected)
            self.assertTrue(np.all(abs(got - expected) <= bound + np.finfo(dtype).tiny))

    def test_shapes_and_types(self) -> None:
        for rng in cases("matmul"):
            shapes = draw_shapes(rng, [0, 1, 1, 2, 3, 5, 8, 17, 40], [0, 1, 2, 2, 3, 3])
            first, second = (DTYPES[i] for i in rng.integers(len(DTYPES), size=2))
            second = first if rng.random() < 0.5 else second
            self.compare(rng, draw(rng, shapes[0], first), draw(rng, shapes[1], second))

    def test_large_floats(self) -> None:
        for rng in cases("large matmul"):
            shapes = draw_shapes(rng, [33, 128, 129, 144, 150], [1, 2, 3])
            dtype = np.dtype(rng.choice(["f2", "f4", "f4"]))
            self.compare(rng, *(draw(rng, shape, dtype) for shape in shapes))

    def test_refuses_what_numpy_refuses(self) -> None:
        for rng in cases("matmul errors"):
            a, b = (np.ones(rng.integers(1, 4, rng.integers(5)), np.float32) for _ in "ab")
            try:
                np.matmul(a, b)
            except ValueError:
                with self.assertRaisesRegex(clml.Error, "no matrix product"):
                    xp.matmul(upload(a), upload(b))
            else:
                self.compare(rng, a, b)
