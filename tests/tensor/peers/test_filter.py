"""The filters against OpenCV."""

from __future__ import annotations

import unittest
from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from common import cases, code_of, run, upload

Array = np.typing.NDArray[Any]
Choice = TypeVar("Choice")

PIXEL_TYPES = ("u1", "u2", "i2", "f4", "f8")
DEPTHS = {"u1": cv2.CV_8U, "u2": cv2.CV_16U, "i2": cv2.CV_16S, "f4": cv2.CV_32F, "f8": cv2.CV_64F}
# The results that OpenCV's linear filters give for each type of image.
RESULT_TYPES = {
    "u1": ("u1", "u1", "i2", "f4", "f8"),
    "u2": ("u2", "f4", "f8"),
    "i2": ("i2", "f4", "f8"),
    "f4": ("f4",),
    "f8": ("f8",),
}
BORDERS = (cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101)

# Intel's replacements give other pixels than OpenCV's own code, for some sizes.
cv2.ipp.setUseIPP(False)


def pick(rng: np.random.Generator, choices: Sequence[Choice]) -> Choice:
    return choices[int(rng.integers(len(choices)))]


def random_image(
    rng: np.random.Generator, kind: str, channels: Sequence[int] = (0, 0, 1, 2, 3, 4)
) -> Array:
    """0 channels stands for an image with two axes."""
    shape = [pick(rng, (1, 2, 5, 16, 33, 70)) for _ in range(2)] + [pick(rng, channels)]
    shape = shape if shape[2] else shape[:2]
    if kind[0] == "f":
        return rng.uniform(-100, 255, shape).astype(kind)
    return rng.integers(np.iinfo(kind).min, np.iinfo(kind).max, shape, kind, endpoint=True)


def random_window(rng: np.random.Generator, sides: Sequence[int]) -> tuple[Any, Any]:
    """A size and an anchor, each with x first."""
    size = (pick(rng, sides), pick(rng, sides))
    return size, (-1, -1) if rng.random() < 0.5 else tuple(int(rng.integers(n)) for n in size)


def filter_options(anchor: Sequence[int], border: int, kind: str, delta: float) -> object:
    x, y = anchor
    return {"anchor_x": x, "anchor_y": y, "border": border, "dtype": code_of(kind), "delta": delta}


def filtered(name: str, image: Array, *arguments: object) -> Array:
    return np.asarray(run(f"tensor_{name}", upload(image), *arguments))


class Filters(unittest.TestCase):
    def check(self, got: Array, expected: Array, tolerance: float, *case: object) -> None:
        """An integer may be off by 1 more, unless the tolerance is 0."""
        self.assertEqual(got.dtype, expected.dtype, case)
        allowed = tolerance + (tolerance > 0 and got.dtype.kind != "f")
        difference = np.abs(got.astype(float) - expected.reshape(got.shape))
        self.assertLessEqual(difference.max(), allowed, (got.shape, got.dtype, *case))

    def check_sum(
        self, got: Array, expected: Array, image: Array, gain: float, *case: object
    ) -> None:
        """`gain` is the sum of the weights' sizes."""
        precision = 1e-13 if got.dtype == np.float64 else 1e-6
        largest = np.abs(image.astype(float)).max() * gain + 10
        self.check(got, expected, precision * largest, *case)

    def test_filter_2d(self) -> None:
        for rng in cases("filter_2d"):
            kind = pick(rng, PIXEL_TYPES)
            image, result = random_image(rng, kind), pick(rng, RESULT_TYPES[kind])
            size, anchor = random_window(rng, (1, 2, 3, 4, 7, 15))
            # OpenCV may round the weights to float32.
            weights = (rng.normal(1, 2, size[::-1]) / np.prod(size)).astype("f4").astype(float)
            # With few bits, the sums of 8-bit pixels are exact, and often ties.
            weights = np.round(weights * 64) / 64 if rng.random() < 0.5 else weights
            border, delta = pick(rng, BORDERS), pick(rng, (0, 7.5))
            options = filter_options(anchor, border, result, delta)
            got = filtered("filter_2d", image, weights, *size, options)
            expected = cv2.filter2D(image, DEPTHS[result], weights, None, anchor, delta, border)
            if weights.size < 50 and result == "u1":
                self.check(got, expected, 0, size, anchor, border)
            else:
                self.check_sum(got, expected, image, np.abs(weights).sum(), size, anchor, border)

    def test_separable_filter(self) -> None:
        for rng in cases("separable_filter"):
            kind = pick(rng, PIXEL_TYPES)
            image, result = random_image(rng, kind), pick(rng, RESULT_TYPES[kind])
            size, anchor = random_window(rng, (1, 2, 3, 8, 41))
            x, y = (rng.normal(1, 2, side) / side for side in size)
            border, delta = pick(rng, BORDERS), pick(rng, (0, -3.25))
            weights = (x, x.size, y, y.size)
            options = filter_options(anchor, border, result, delta)
            got = filtered("separable_filter", image, *weights, options)
            expected = cv2.sepFilter2D(image, DEPTHS[result], x, y, None, anchor, delta, border)
            gain = np.abs(x).sum() * np.abs(y).sum()
            self.check_sum(got, expected, image, gain, size, anchor, border)

    def test_box_filter(self) -> None:
        for rng in cases("box_filter"):
            kind = pick(rng, ("u1", *PIXEL_TYPES))
            image, result = random_image(rng, kind), pick(rng, RESULT_TYPES[kind])
            size, anchor = random_window(rng, (1, 2, 3, 5, 17, 36, 101))
            border, normalize = pick(rng, BORDERS), bool(rng.random() < 0.7)
            options = filter_options(anchor, border, result, 0)
            got = filtered("box_filter", image, *size, normalize, options)
            expected = cv2.boxFilter(image, DEPTHS[result], size, None, anchor, normalize, border)
            cells = size[0] * size[1]
            if result == "u1" and cells % 2:
                self.check(got, expected, 0, size, anchor, border)
            else:
                self.check_sum(
                    got, expected, image, 1 if normalize else cells, size, anchor, border
                )

    def test_gaussian_blur(self) -> None:
        for rng in cases("gaussian_blur"):
            kind = pick(rng, ("u1", "u1", *PIXEL_TYPES))
            image, border = random_image(rng, kind), pick(rng, BORDERS)
            size = tuple(pick(rng, (0, 1, 3, 5, 7, 9, 11, 61)) for _ in range(2))
            sigma_x = rng.uniform(0.2, 6) if 0 in size or rng.random() < 0.5 else 0
            sigmas = (sigma_x, pick(rng, (0, rng.uniform(0.2, 6))))
            got = filtered("gaussian_blur", image, *size, *sigmas, border)
            expected = cv2.GaussianBlur(image, size, sigmas[0], None, sigmas[1], border)
            if kind == "u1":
                self.check(got, expected, 0, size, sigmas, border)
            else:
                self.check_sum(got, expected, image, 1, size, sigmas, border)

    def test_median_blur(self) -> None:
        for rng in cases("median_blur"):
            kind = pick(rng, ("u1", "u1", "u1", "u2", "i2", "f4"))
            image = random_image(rng, kind, (0, 1, 3, 4))
            side = pick(rng, (1, 3, 5, 7, 9, 21, 101) if kind == "u1" else (3, 5))
            got = filtered("median_blur", image, side)
            self.check(got, cv2.medianBlur(image, side), 0, side)

    def test_bilateral_filter(self) -> None:
        pixels = differing = 0
        for rng in cases("bilateral_filter"):
            kind = pick(rng, ("u1", "f4"))
            image = random_image(rng, kind, (0, 1, 3))
            # OpenCV's table of weights for floats does not reach a constant border.
            border = pick(rng, BORDERS if kind == "u1" else BORDERS[1:])
            diameter = pick(rng, (0, 1, 4, 5, 9))
            sigmas = (pick(rng, (0, 20, 75, 300)), rng.uniform(0.3, 4))
            got = filtered("bilateral_filter", image, diameter, *sigmas, border)
            expected = cv2.bilateralFilter(image, diameter, *sigmas, None, border)
            # OpenCV interpolates the weights of floats.
            self.check(got, expected, 2e-3, diameter, sigmas, border)
            if kind == "u1":
                pixels += got.size
                differing += int(np.count_nonzero(got.ravel() != expected.ravel()))
        # OpenCV's vector code and its plain code differ this often.
        self.assertLessEqual(differing, 1 + pixels * 1e-5)

    def test_morphology(self) -> None:
        for rng in cases("morphology"):
            image = random_image(rng, pick(rng, ("u1", *PIXEL_TYPES)))
            size, anchor = random_window(rng, (1, 2, 3, 6, 15, 41))
            shape, iterations = int(rng.integers(3)), pick(rng, (0, 1, 1, 1, 2, 5))
            element, mask = cv2.getStructuringElement(shape, size, anchor), None
            if rng.random() < 0.3:
                element = (rng.random(size[::-1]) < pick(rng, (0.1, 0.5, 0.995))).astype("u1") * 3
                element.flat[rng.integers(element.size)] = 1
                mask = element
            border, value = pick(rng, BORDERS), pick(rng, (None, None, 99.6, -5))
            options = {
                "mask": mask,
                "shape": shape,
                "iterations": iterations,
                "anchor_x": anchor[0],
                "anchor_y": anchor[1],
                "border": border,
                "has_border_value": value is not None,
                "border_value": value or 0,
            }
            name = pick(rng, ("erode", "dilate"))
            got = filtered(name, image, *size, options)
            values = () if value is None else ((value,) * 4,)
            expected = getattr(cv2, name)(image, element, None, anchor, iterations, border, *values)
            self.check(got, expected, 0, name, size, options)
