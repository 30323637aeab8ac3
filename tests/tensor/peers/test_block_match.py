"""Template matching and block stereo against OpenCV, and block motion against NumPy."""

from __future__ import annotations

import unittest
from typing import Any

import cv2
import numpy as np
from common import cases, run, upload
from numpy.typing import NDArray

import clml
from clml import _native


def picture(rng: np.random.Generator, *shape: int) -> NDArray[Any]:
    """Noise of a drawn contrast, with a flat corner."""
    pixels = rng.integers(0, rng.choice([2, 16, 256, 256]), shape, dtype="u1")
    pixels[: shape[0] // 2, : shape[1] // 2] = rng.choice([0, 200])
    return pixels


def numpy_motion(
    before: NDArray[Any], after: NDArray[Any], block: int, reach: int
) -> tuple[Any, Any]:
    height, width = before.shape
    steps = range(-reach, reach + 1)
    order = np.array(sorted((dx * dx + dy * dy, dy, dx) for dy in steps for dx in steps))
    padded = np.pad(after, reach, "edge").astype("i2")
    costs = []
    for dy, dx in order[:, 1:] + reach:
        differences = abs(padded[dy : dy + height, dx : dx + width] - before)
        rows = np.add.reduceat(differences, np.arange(0, height, block), 0, "i4")
        costs.append(np.add.reduceat(rows, np.arange(0, width, block), 1, "i4"))
    return order[np.argmin(costs, 0)][..., [2, 1]], np.min(costs, 0)


class BlockMatchTest(unittest.TestCase):
    def test_template(self) -> None:
        for number, rng in enumerate(cases("template")):
            height, width = (int(side) for side in rng.choice([1, 2, 19, 40, 70], 2))
            channels = [(), (), (1,), (2,), (3,), (4,)][rng.integers(6)]
            image = picture(rng, height, width, *channels).astype(rng.choice(["u1", "f4"]))
            h, w = (min(side, rng.choice([1, 5, 18])) for side in (height, width))
            y, x = rng.integers([height - h + 1, width - w + 1])
            pattern = image[y : y + h, x : x + w].copy()
            method = int(rng.integers(6))
            with self.subTest(number=number, image=image.shape, size=(h, w), method=method):
                scores = run("tensor_match_template", upload(image), upload(pattern), method)
                got = np.asarray(scores)
                expected = cv2.matchTemplate(image, pattern, method)
                # OpenCV's Fourier transform errs in proportion to the largest products.
                error = 2e-6 * pattern.size * float(image.max()) ** 2
                np.testing.assert_allclose(got, expected, 0, 5e-3 if method % 2 else error)
                place = _native.new("template_place", {})
                _native.tensor_best_place(scores._tensor, method, place)
                best = got.argmin() if method < 2 else got.argmax()
                self.assertEqual((place.y, place.x), np.unravel_index(best, got.shape))
                self.assertEqual(place.score, got.flat[best])

    def test_stereo(self) -> None:
        for number, rng in enumerate(cases("stereo")):
            block = int(rng.choice([5, 7, 15, 21, 35]))
            height, width = block + rng.integers(1, [90, 250])
            left = picture(rng, height, width)
            right = np.roll(left, -rng.integers(20), 1) ^ rng.integers(0, 4, left.shape, "u1")
            count = 16 * int(rng.integers(1, 6))
            least = int(rng.choice([0, 0, -100, -20, -3, 5]))
            cap, texture, ratio = (
                int(rng.choice(values)) for values in ([1, 31, 63], [0, 10, 900], [0, 5, 15, 70])
            )
            chosen = count, least, block, cap, texture, ratio
            with self.subTest(number=number, shape=left.shape, options=chosen):
                peer = cv2.StereoBM.create(count, block)
                peer.setMinDisparity(least)
                peer.setPreFilterCap(cap)
                peer.setTextureThreshold(texture)
                peer.setUniquenessRatio(ratio)
                got = clml.block_stereo(
                    upload(left),
                    right,
                    disparities=count,
                    min_disparity=least,
                    block_size=block,
                    prefilter_cap=cap,
                    texture_threshold=texture,
                    uniqueness_ratio=ratio,
                )
                expected = peer.compute(left, right)
                # OpenCV writes nothing if no column is left, and with a positive least disparity
                # it writes past the end of its last row, into the margin.
                if width < count + least + block - 1:
                    expected[:] = 16 * (least - 1)
                expected[height - block // 2, : max(least, 0)] = 16 * (least - 1)
                np.testing.assert_array_equal(np.asarray(got), expected)

    def test_motion(self) -> None:
        for number, rng in enumerate(cases("motion")):
            before = picture(rng, *rng.choice([1, 16, 37, 64], 2))
            after = np.roll(before, tuple(rng.integers(-3, 4, 2)), (0, 1))
            block, reach = int(rng.choice([1, 5, 16, 20])), int(rng.choice([0, 2, 5]))
            with self.subTest(number=number, shape=before.shape, block=block, reach=reach):
                got = clml.block_motion(upload(before), after, block_size=block, range=reach)
                for ours, theirs in zip(
                    got, numpy_motion(before, after, block, reach), strict=True
                ):
                    np.testing.assert_array_equal(np.asarray(ours), theirs)
