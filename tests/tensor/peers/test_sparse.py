"""Sparse products against SciPy."""

from __future__ import annotations

import ctypes
import unittest
from typing import Any

import numpy as np
import scipy.sparse
from binding import Tensor, call, cases, dtype_code, engine, library, upload
from numpy.typing import NDArray


class Csr(ctypes.Structure):
    _fields_ = (
        ("rows", ctypes.c_size_t),
        ("columns", ctypes.c_size_t),
        ("entries", ctypes.c_size_t),
        ("row_starts", ctypes.c_void_p),
        ("column_indices", ctypes.c_void_p),
        ("values", ctypes.c_void_p),
        ("index_dtype", ctypes.c_int),
        ("dtype", ctypes.c_int),
    )


class Sparse:
    def __init__(
        self, columns: int, starts: NDArray[Any], indices: NDArray[Any], values: NDArray[Any]
    ) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.destroy = library.clml_sparse_destroy
        pointers = [array.ctypes.data for array in (starts, indices, values)]
        types = dtype_code(starts.dtype), dtype_code(values.dtype)
        csr = Csr(len(starts) - 1, columns, len(values), *pointers, *types)
        call("sparse_create", engine, ctypes.byref(csr), ctypes.byref(self._as_parameter_))

    def __del__(self) -> None:
        self.destroy(self)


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
                matrix = Sparse(columns, starts, indices, values)
                got = Tensor("sparse_multiply", matrix, upload(dense)).numpy()
                exact, sizes = (
                    scipy.sparse.csr_array((entries, indices, starts), (rows, columns), "f8") @ by
                    for entries, by in ((values, dense), (abs(values), abs(dense)))
                )
                self.assertEqual((got.dtype, got.shape), (dtype, exact.shape))
                # Rounding errors grow with the sizes of the terms, and not with that of their sum.
                self.assertTrue((abs(got - exact) <= 16 * np.finfo(dtype).eps * sizes).all())
