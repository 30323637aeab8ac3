"""What the comparisons with NumPy, OpenCV and PyTorch share. They use the package clml.

CLML_TEST_DEVICE names the device. CLML_TEST_SEED and CLML_TEST_CASES choose the random cases, and
how many of them each test draws.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

import clml.array as xp
from clml import _native
from clml._devices import engine_of, resolve
from clml.array import _core

DTYPES = list(_core.DTYPES.values())
code_of = _core.code_of
device = os.environ.get("CLML_TEST_DEVICE", "0")
engine = engine_of(device)


def upload(array: Any) -> xp.Array:
    return xp.asarray(np.asarray(array), device=device)


def run(name: str, *arguments: Any) -> xp.Array:
    """The result of clml_NAME, with the options that only C has."""
    unwrapped = (x._tensor if isinstance(x, xp.Array) else x for x in arguments)
    return xp.Array(getattr(_native, name)(*unwrapped), resolve(device))


def cases(name: str) -> Iterator[np.random.Generator]:
    """A generator for each case of a test. A case is the same however many are drawn."""
    seed = int(os.environ.get("CLML_TEST_SEED", "1"))
    for number in range(int(os.environ.get("CLML_TEST_CASES", "100"))):
        yield np.random.default_rng([seed, zlib.crc32(name.encode()), number])
