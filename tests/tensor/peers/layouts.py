"""Tensors whose elements do not lie in C order."""

from __future__ import annotations

from typing import Any

import numpy as np
from common import upload

import clml.array as xp


def upload_scattered(rng: np.random.Generator, array: Any) -> xp.Array:
    """Half the time a view, with its axes in another order and one of them stepped or reversed."""
    if array.ndim == 0 or rng.random() < 0.5:
        return upload(array)
    axis, step = int(rng.integers(array.ndim)), int(rng.choice([-1, 1, 2]))
    stored = np.flip(array, axis) if step < 0 else np.repeat(array, step, axis)
    order = rng.permutation(array.ndim)
    view = xp.permute_dims(upload(stored.transpose(order)), np.argsort(order).tolist())
    return view[(slice(None),) * axis + (slice(None, None, step),)]
