"""Views, element-wise operations and reductions against NumPy."""

from __future__ import annotations

import itertools
import math
import unittest
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from common import DTYPES, cases, device, run, upload

import clml
import clml.array as xp
from clml import _native

Generator = np.random.Generator

OPERATORS = list(itertools.takewhile(bool, map(_native.operator_name, itertools.count(1))))
UNARY = OPERATORS[: OPERATORS.index("add")]
BINARY = OPERATORS[len(UNARY) :]
REDUCTIONS = ("sum", "prod", "min", "max", "any", "all", "argmin", "argmax", "mean", "var", "std")

# The operators whose results are not unique. OpenCL allows pow an error of 16 units in the last
# place, and float32 division and square roots one of 3.
INEXACT = {*UNARY[UNARY.index("sqrt") : UNARY.index("isfinite")]}
INEXACT |= {"reciprocal", "divide", "floor_divide", "pow", "atan2", "hypot", "logaddexp"}
TRUTHS = BINARY[BINARY.index("equal") : BINARY.index("bitwise_and")]
SPECIAL = [0.0, -0.0, 1, -1, 0.5, 2.5, -3.5, 1e-7, 6e-8, 1e-40, 88.5, -100, 65504, 65520, 3e38]
NUMBERS = [True, 0, 1, 2, 3, -1, -7, 300, 2**31, 2**63, -(2**63), 0.1, 2.0, -1.5, math.inf]


def apply(name: str, *operands: Any, **options: Any) -> Any:
    return getattr(xp, name)(*operands, **options)


def cut(tensor: xp.Array, axis: int, part: slice) -> xp.Array:
    return tensor[(slice(None),) * (axis % tensor.ndim) + (part,)]


def pick(rng: Generator, items: Sequence[Any]) -> Any:
    return items[int(rng.integers(len(items)))]


def draw_shape(rng: Generator, least_rank: int = 0) -> list[int]:
    shape = [pick(rng, [1, 2, 3, 4, 5, 8]) for _ in range(rng.integers(least_rank, 5))]
    if shape and rng.random() < 0.6:
        shape[rng.integers(len(shape))] = pick(rng, [0, 16, 33, 64, 67, 130, 1031])
    return shape


def draw_values(rng: Generator, dtype: Any, shape: Sequence[int], extreme: bool = True) -> Any:
    if dtype.kind == "f":
        usual = (rng.standard_normal(shape) * np.ones(shape) * 3).astype(dtype)
        rare = np.array([*SPECIAL, np.inf, -np.inf, np.nan]).astype(dtype)
    elif dtype.kind == "b":
        return rng.integers(2, size=shape).astype(dtype)
    else:
        least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
        usual = rng.integers(max(least, -9), 10, shape).astype(dtype)
        edges = np.array([least, least + 1, most - 1, most, 31, 32, 33, 63, 64], dtype)
        rare = np.append(edges, rng.integers(least, most, 9, dtype))
    return np.where(rng.random(shape) < 0.3 * extreme, rng.choice(rare, shape), usual)


def as_view(rng: Generator, array: Any) -> xp.Array:
    """The array as a tensor whose axes may be permuted, reversed and spread out."""
    if rng.random() < 0.4 or array.ndim == 0:
        return upload(array)
    order = rng.permutation(array.ndim)
    steps = [pick(rng, [1, 1, 2, -1, -2]) for _ in order]
    stored = array.transpose(order)
    spread = np.ones(
        [n * abs(step) for n, step in zip(stored.shape, steps, strict=True)], array.dtype
    )
    spread[tuple(slice(None, None, step) for step in steps)] = stored
    tensor = upload(spread)
    for axis, step in enumerate(steps):
        tensor = cut(tensor, axis, slice(None, None, step))
    return xp.permute_dims(tensor, np.argsort(order).tolist())


def narrowed(rng: Generator, shape: Sequence[int]) -> list[int]:
    """A shape that broadcasts to this one."""
    start = int(rng.integers(len(shape) + 1)) if rng.random() < 0.3 else 0
    return [1 if rng.random() < 0.2 else side for side in shape[start:]]


def draw_slice(rng: Generator, side: int) -> slice:
    ends = [pick(rng, [None, int(rng.integers(-side - 2, side + 3))]) for _ in range(2)]
    return slice(ends[0], ends[1], pick(rng, [1, 1, 2, 3, -1, -2]))


def cast(array: Any, dtype: Any) -> Any:
    """astype, with libclml's rule where NumPy has none."""
    if array.dtype.kind != "f" or dtype.kind not in "iu":
        return array.astype(dtype)
    limits = np.iinfo(dtype)
    within = [
        0 if x != x else int(min(max(x, limits.min), limits.max)) for x in array.ravel().tolist()
    ]
    return np.array(within, dtype).reshape(array.shape)


def numpy_apply(name: str, *operands: Any) -> Any:
    """NumPy's result, but for the departures that <clml/array.h> states."""
    first, last = operands[0], operands[-1]
    if name == "round" and first.dtype.kind == "b":
        return first
    if name == "pow" and np.result_type(*operands).kind == "i" and isinstance(last, np.ndarray):
        return np.where(
            (last < 0) & (abs(np.float64(first)) != 1),
            0,
            first ** np.where(last < 0, last & True, last),
        )
    result = np.asarray(getattr(np, name)(*operands))
    if name == "reciprocal" and result.dtype.kind != "f":
        return np.where(first == 0, 0, result)
    return result


class ArrayTest(unittest.TestCase):
    def setUp(self) -> None:
        warnings.simplefilter("ignore", RuntimeWarning)

    def expect(self, tensor: xp.Array, wanted: Any, ulps: float = 0, scale: Any = 0) -> None:
        """Floats may be off by `ulps` times epsilon, relative to their size plus `scale`."""
        got, wanted = np.asarray(tensor), np.asarray(wanted)
        self.assertEqual((got.dtype, got.shape), (wanted.dtype, wanted.shape))
        if ulps and wanted.dtype.kind == "f":
            facts = np.finfo(wanted.dtype)
            margin = ulps * (float(facts.eps) * (abs(wanted.astype("f8")) + scale))
            error = abs(got.astype("f8") - wanted)
            is_close = np.isfinite(error) & (error <= margin + ulps * facts.smallest_subnormal)
            got = np.where(is_close, wanted, got)
        np.testing.assert_array_equal(got, wanted)

    def check_operator(self, rng: Generator, name: str, *operands: Any) -> None:
        ours = [as_view(rng, x) if isinstance(x, np.ndarray) else x for x in operands]
        with self.subTest(name=name, operands=[getattr(x, "dtype", x) for x in operands]):
            try:
                wanted = numpy_apply(name, *operands)
            except (TypeError, OverflowError, ValueError):
                if name not in TRUTHS:  # NumPy's refuse 2**63 beside booleans; ours need not.
                    self.assertRaises(clml.Error, apply, name, *ours)
                return
            if wanted.size == 0 and name == "pow":  # Nor does it see a negative power here.
                return
            ulps = (1 if wanted.dtype == "f2" else 16 if name == "pow" else 5) * (name in INEXACT)
            result = apply(name, *ours)
            self.expect(result, wanted, ulps, scale=name == "logaddexp")
            if wanted.dtype.kind == "f" and name not in ("maximum", "minimum", "nextafter"):
                zeros = (wanted == 0) & (np.asarray(result) == 0)
                signs = np.signbit(np.asarray(result)), np.signbit(wanted)
                np.testing.assert_array_equal(signs[0][zeros], signs[1][zeros])

    def test_operators(self) -> None:
        """A device compiles a kernel for each, so it gets fewer."""
        for rng in cases("operators"):
            for _ in range(20 if device == "ref" else 3):
                name, shape = pick(rng, UNARY + BINARY * 2), draw_shape(rng)
                operands = [draw_values(rng, pick(rng, DTYPES), shape)]
                if name in BINARY:
                    dtype = pick(rng, [operands[0].dtype, pick(rng, DTYPES)])
                    other = draw_values(rng, dtype, narrowed(rng, shape))
                    operands.insert(rng.integers(2), pick(rng, [other, other, pick(rng, NUMBERS)]))
                self.check_operator(rng, name, *operands)

    def test_floats_of_all_sizes_side_by_side(self) -> None:
        """A driver's vector functions can go wrong only for certain neighbours."""
        rng = next(cases("sizes"))
        for dtype, most in (("f4", 38), ("f8", 308)):
            spread = rng.choice([1, 12, most], (2, 4096))
            sizes = 10 ** (rng.uniform(-1, 1, spread.shape) * spread)
            values = (sizes * rng.choice([1, 1, -1], sizes.shape)).astype(dtype)
            values[rng.random(values.shape) < 0.03] = rng.choice([0, np.inf, -np.inf])
            for name in ("sin", "cos", "tan", "exp", "tanh", "pow", "remainder"):
                self.check_operator(rng, name, *values[: 1 + (name in BINARY)])

    def test_casts_and_where(self) -> None:
        for rng in cases("casts"):
            shape, dtype = draw_shape(rng), pick(rng, DTYPES)
            a = draw_values(rng, pick(rng, DTYPES), shape)
            self.expect(xp.astype(as_view(rng, a), dtype), cast(a, dtype))
            condition = draw_values(rng, pick(rng, DTYPES), narrowed(rng, shape))
            b = pick(rng, [draw_values(rng, dtype, narrowed(rng, shape)), 3, 0.1, True])
            self.check_operator(rng, "where", condition, *pick(rng, [(a, b), (b, a)]))

    def test_chains(self) -> None:
        """Exact operators on earlier results, some of which are read or changed on the way."""
        names = ["add", "subtract", "multiply", "maximum", "minimum", "abs", "negative", "square"]
        for rng in cases("chains"):
            shape, dtype = draw_shape(rng), pick(rng, DTYPES[1:])
            arrays = [draw_values(rng, dtype, narrowed(rng, shape), False) for _ in range(12)]
            tensors = [as_view(rng, array) for array in arrays]
            for _ in range(rng.integers(1, 50)):
                name, other = pick(rng, names), rng.integers(len(arrays))
                chosen = [-1] if name in UNARY else pick(rng, [[-1, other], [other]])
                number = [int(rng.integers(5))] * (len(chosen) == 1 and name in BINARY)
                arrays.append(numpy_apply(name, *(arrays[i] for i in chosen), *number))
                tensors.append(apply(name, *(tensors[i] for i in chosen), *number))
                if rng.random() < 0.03:
                    arrays[other][...] = 1
                    tensors[other][...] = 1
            for i in (-1, rng.integers(len(arrays))):
                self.expect(tensors[i], arrays[i])

    def test_views(self) -> None:
        """Writing through the last view shows whether reshape made a copy."""
        for rng in cases("views"):
            shape = draw_shape(rng, 1)
            base = array = np.arange(math.prod(shape), dtype="i4").reshape(shape)
            whole = tensor = upload(base)
            for _ in range(rng.integers(1, 5)):
                axis, kind = int(rng.integers(-array.ndim, array.ndim)), rng.integers(4)
                side = array.shape[axis]
                if kind == 0:
                    part = draw_slice(rng, side)
                    array = array[(slice(None),) * (axis % array.ndim) + (part,)]
                    tensor = cut(tensor, axis, part)
                elif kind == 1 and side > 0 and array.ndim > 1:
                    index = int(rng.integers(-side, side))
                    array = np.moveaxis(array, axis, 0)[index]
                    tensor = run("tensor_index", tensor, axis, index)
                elif kind == 2:
                    order = rng.permutation(array.ndim).tolist()
                    array, tensor = array.transpose(order), xp.permute_dims(tensor, order)
                else:
                    sides = [-1]
                    for factor in rng.choice([1, 2, 3, 4, 5, side or 1], 4).tolist():
                        if array.size % (-math.prod(sides) * factor) == 0:
                            sides.insert(rng.integers(len(sides) + 1), factor)
                    array = array.reshape(sides)
                    tensor = xp.reshape(tensor, sides)
            self.expect(tensor, array)
            array[...] = -1
            tensor[...] = -1
            self.expect(whole, base)

    def test_assign(self) -> None:
        for rng in cases("assign"):
            shape, dtype = draw_shape(rng, 1), pick(rng, DTYPES)
            array = draw_values(rng, dtype, shape)
            tensor = as_view(rng, array)
            source = draw_values(rng, pick(rng, DTYPES), narrowed(rng, shape))
            tensor[...] = as_view(rng, source[None])
            array[...] = cast(source, dtype)
            to, origin = pick(rng, [np.s_[1:, :-1], np.s_[:-1, 1:], np.s_[::-1, :]])
            tensor[to] = held = tensor[origin]
            array[to] = array[origin].copy()
            self.expect(tensor, array)
            self.expect(held, array[origin])

    def test_arange(self) -> None:
        for rng in cases("arange"):
            start, stop = (pick(rng, [0, 1, 5, 90, 0.3, 17.25]) for _ in range(2))
            step = pick(rng, [1, 3, 0.1, 1.5]) * pick(rng, [1, 1, -1])
            dtype = pick(rng, [None, *map(np.dtype, ("i2", "i8", "f2", "f4", "f8"))])
            result = xp.arange(start, stop, step, dtype=dtype, device=device)
            self.expect(result, np.arange(start, stop, step, dtype=dtype))

    def test_reductions(self) -> None:
        for rng in cases("reductions"):
            for _ in range(5 if device == "ref" else 2):
                name, shape = pick(rng, REDUCTIONS), draw_shape(rng)
                if rng.random() < 0.1:
                    shape = pick(rng, [[70001, 3], [2, 150001], [300, 1100]])
                axes = rng.permutation(len(shape))[: rng.integers(len(shape) + 1)].tolist()
                dtype = pick(rng, DTYPES)
                is_exact = name in REDUCTIONS[2:8] or (name in REDUCTIONS[:2] and dtype.kind != "f")
                array = draw_values(rng, dtype, shape, is_exact and rng.random() < 0.5)
                if name == "prod" and not is_exact:
                    array = np.asarray(np.sign(array) + array / (10 * array.size or 1), dtype)
                with self.subTest(name=name, dtype=dtype, shape=shape, axes=axes):
                    self.check_reduction(rng, name, array, pick(rng, [axes, axes, None]))

    def check_reduction(self, rng: Generator, name: str, array: Any, axes: Any) -> None:
        """Floats are compared with NumPy's float64, since its own sums can be less accurate."""
        axes = (axes[:1] or None) if axes is not None and name.startswith("arg") else axes
        axis = None if axes is None else axes[0] if name.startswith("arg") else tuple(axes)
        keepdims, ddof = rng.random() < 0.5, pick(rng, [0, 1, 2.5])
        options = {"axis": axis, "keepdims": keepdims}
        if name in ("var", "std"):
            options["correction"] = ddof
        tensor = as_view(rng, array)
        try:
            wanted = getattr(np, name)(array, **options)
        except ValueError:
            self.assertRaises(clml.Error, apply, name, tensor, axis=axis)
            return
        ulps, scale = 0.0, 0
        if wanted.dtype.kind == "f" and name not in ("min", "max"):
            wide = array.astype("f8")
            wanted = getattr(np, name)(wide, **options).astype(wanted.dtype)
            steps = array.size / max(wanted.size, 1)
            ulps = 2 if wanted.dtype == "f2" else 4 + (steps if name == "prod" else steps**0.5)
            if wanted.dtype == "f8":  # Both add in order, and equal terms are rounded alike.
                ulps += steps / 4
            if name in ("sum", "mean"):
                scale = getattr(np, name)(abs(wide), **options) / (1 + steps) ** 0.5
        self.expect(apply(name, tensor, **options), wanted, ulps, scale)

    def test_softmax_and_cumulative_sum(self) -> None:
        for rng in cases("rows"):
            shape = draw_shape(rng, 1)
            if rng.random() < 0.15:
                shape = pick(rng, [[8192], [3, 9001], [2, 8300, 3]])
            axis = pick(rng, [int(np.argmax(shape)), int(rng.integers(-len(shape), 0))])
            array = draw_values(rng, pick(rng, DTYPES), shape, False)
            sums = np.cumsum(array, axis)
            ulps = 2 if array.dtype == "f2" else 4 + shape[axis] ** 0.5
            if array.dtype.kind == "f":
                sums = np.cumsum(array, axis, "f8").astype(array.dtype)
            result = xp.cumulative_sum(as_view(rng, array), axis=axis)
            self.expect(result, sums, ulps, 3 * shape[axis] ** 0.5)

            if array.dtype.kind == "f":
                array[rng.random(shape) < 0.2] = -np.inf
                array[rng.random(shape) < 0.1 / max(shape[axis], 1)] = pick(rng, [np.inf, np.nan])
            wide = array.astype("f8")
            powers = np.exp(wide - wide.max(axis, keepdims=True, initial=-np.inf))
            shares = (powers / powers.sum(axis, keepdims=True)).astype(np.exp(array).dtype)
            result = xp.softmax(as_view(rng, array), axis)
            self.expect(result, shares, 1 if shares.dtype == "f2" else 32 + shape[axis] / 16)

    def test_concatenate_and_take(self) -> None:
        for rng in cases("joins"):
            shape = draw_shape(rng, 1)
            axis = int(rng.integers(-len(shape), len(shape)))
            arrays = []
            for _ in range(rng.integers(1, 4)):
                shape[axis] = pick(rng, [0, 1, 3, 20])
                arrays.append(draw_values(rng, pick(rng, DTYPES), shape))
            tensors = [as_view(rng, array) for array in arrays]
            self.expect(xp.concat(tensors, axis=axis), np.concatenate(arrays, axis))

            dtype, side = pick(rng, DTYPES[1:8]), shape[axis]
            if side > 0:
                sides = pick(rng, [[], [0], [9], [2, 17]])
                indices = rng.integers(-side * (dtype.kind == "i"), side, sides).astype(dtype)
                taken = xp.take(tensors[-1], as_view(rng, indices), axis=axis)
                self.expect(taken, np.take(arrays[-1], indices, axis))
