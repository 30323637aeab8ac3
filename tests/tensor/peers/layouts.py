"""Tensors whose elements do not lie in C order."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np
from binding import Tensor, upload


def upload_scattered(rng: np.random.Generator, array: Any) -> Tensor:
    """Half the time a view, with its axes in another order and one of them stepped or reversed."""
    if array.ndim == 0 or rng.random() < 0.5:
        return upload(array)
    axis, step = int(rng.integers(array.ndim)), int(rng.choice([-1, 1, 2]))
    stored = np.flip(array, axis) if step < 0 else np.repeat(array, step, axis)
    order = rng.permutation(array.ndim)
    back = (ctypes.c_int * array.ndim)(*np.argsort(order))
    view = Tensor(
        "tensor_permute", upload(stored.transpose(order)), back, ctypes.c_size_t(array.ndim)
    )
    ends = (0, 2**62) if step > 0 else (2**62, -(2**62))
    return Tensor("tensor_slice", view, axis, *map(ctypes.c_int64, (*ends, step)))
