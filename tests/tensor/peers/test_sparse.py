"""Sparse products against SciPy."""

from __future__ import annotations

import unittest

import numpy as np
import scipy.sparse
from common import cases, device

import clml.array as xp


class SparseTest(unittest.TestCase):
    def test_products(self) -> None:
        for number, rng in enumerate(cases("sparse")):
            rows, columns = (int(side) for side in rng.choice([0, 1, 2, 33, 300, 300, 700], 2))
            lengths = np.minimum(rng.pareto(0.7, rows), 6000 if columns else 0).astype(int)
            index_type = rng.choice(["i4", "i8"])
            dtype = np.dtype(rng.choice(["f4", "f8"]))
            starts = np.concatenate([[0], lengths.cumsum()]).astype(index_type)
            indices = rng.integers(max(columns, 1), size=starts[-1]).astype(index_type)
            values = rng.normal(size=starts[-1]).astype(dtype)
            width = [(), (), (0,), (1,), (3,), (20,), (64,), (131,)][rng.integers(8)]
            dense = rng.normal(size=(columns, *width)).astype(dtype)
            with self.subTest(number=number, rows=rows, dense=dense.shape, dtype=dtype):
                csr = scipy.sparse.csr_array((values, indices, starts), (rows, columns))
                csr.indices, csr.indptr = indices, starts  # SciPy may have narrowed them.
                got = np.asarray(xp.CsrMatrix(csr, device=device) @ dense)
                exact, sizes = (
                    scipy.sparse.csr_array((entries, indices, starts), (rows, columns), "f8") @ by
                    for entries, by in ((values, dense), (abs(values), abs(dense)))
                )
                self.assertEqual((got.dtype, got.shape), (dtype, exact.shape))
                # Rounding errors grow with the sizes of the terms, and not with that of their sum.
                self.assertTrue((abs(got - exact) <= 16 * np.finfo(dtype).eps * sizes).all())
