"""Files, against NumPy's .npy and OpenCV's pictures."""

from __future__ import annotations

import tempfile
import unittest
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from common import DTYPES, cases, code_of, engine, run, upload
from numpy.typing import NDArray

from clml import _native
from clml._arrays import to_bytes
from clml.array._core import shape_of

Array = NDArray[Any]


def load(path: Path) -> Array:
    return np.asarray(run("tensor_load", engine, path, {"flags": _native.TENSOR_FILE_PICTURES}))


def encode_png(pixels: Array) -> Array:
    tensor: _native.HostTensorFields = {
        "dtype": code_of(pixels.dtype),
        "shape": shape_of(pixels.shape),
        "data": pixels,
    }
    return np.frombuffer(to_bytes(_native.host_tensor_encode_picture(tensor, None)), np.uint8)


def random_array(rng: np.random.Generator) -> Array:
    shape = rng.choice([0, 1, 2, 3, 5], rng.integers(9), p=[0.04, 0.3, 0.3, 0.26, 0.1])
    return np.array(rng.uniform(0, 127, shape)).astype(DTYPES[rng.integers(len(DTYPES))])


def swap_red_and_blue(pixels: Array) -> Array:
    return pixels if pixels.ndim == 2 else pixels[..., [2, 1, 0, 3][: pixels.shape[2]]]


class Files(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_reads_what_numpy_writes(self) -> None:
        path = self.folder / "a.npy"
        for rng in cases("read npy"):
            array = random_array(rng)
            dtype = array.dtype.newbyteorder(">" if rng.integers(2) else "<")
            stored = np.array(array, dtype, order="F" if rng.integers(2) else "C")
            with path.open("wb") as file:
                np.lib.format.write_array(file, stored, version=(int(rng.integers(1, 4)), 0))
            np.testing.assert_array_equal(load(path), array, strict=True)

    def test_numpy_reads_what_is_written(self) -> None:
        path = self.folder / "a.npy"
        for rng in cases("write npy"):
            array = random_array(rng)
            _native.tensor_save(upload(array)._tensor, path)
            np.testing.assert_array_equal(np.load(path), array, strict=True)

    def test_pictures_keep_their_channels_and_depth(self) -> None:
        for rng in cases("pictures"):
            dtype = np.dtype(rng.choice(["u1", "u2"]))
            channels = [(), (3,), (4,)][rng.integers(3)]
            shape = (*rng.integers(1, 20, 2), *channels)
            pixels = rng.integers(np.iinfo(dtype).max + 1, size=shape).astype(dtype)
            decoded = np.asarray(cv2.imdecode(encode_png(pixels), cv2.IMREAD_UNCHANGED))
            np.testing.assert_array_equal(swap_red_and_blue(decoded), pixels, strict=True)

            formats = ["png"] + ["pnm"] * (channels != (4,)) + ["jpg"] * (dtype == np.uint8)
            path = str(self.folder / f"a.{rng.choice(formats)}")
            cv2.imwrite(path, pixels)
            expected = swap_red_and_blue(np.asarray(cv2.imread(path, cv2.IMREAD_UNCHANGED)))
            np.testing.assert_array_equal(load(Path(path)), expected, strict=True)
