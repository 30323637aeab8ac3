"""libclml's tensors through ctypes, for the comparisons with NumPy, OpenCV and PyTorch.

CLML_TEST_LIBRARY names libclml.so, and CLML_TEST_DEVICE the device. CLML_TEST_SEED and
CLML_TEST_CASES choose the random cases, and how many of them each test draws.
"""

from __future__ import annotations

import ctypes
import os
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

MAX_AXES = 8
# In the order of clml_dtype, from 1.
DTYPES = [
    np.dtype(name)
    for name in ("?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8")
]

library = ctypes.CDLL(os.environ.get("CLML_TEST_LIBRARY", "build/lib/libclml.so"))


class LibraryError(Exception):
    pass


class Error(ctypes.Structure):
    _fields_ = (("status", ctypes.c_int), ("message", ctypes.c_char * 1020))


class Shape(ctypes.Structure):
    _fields_ = (("rank", ctypes.c_size_t), ("sides", ctypes.c_size_t * MAX_AXES))


class Info(ctypes.Structure):
    _fields_ = (("engine", ctypes.c_void_p), ("dtype", ctypes.c_int), ("shape", Shape))


class ContextOptions(ctypes.Structure):
    """The first fields. The others keep their defaults."""

    _fields_ = (("size", ctypes.c_size_t), ("device", ctypes.c_char_p))


def call(name: str, *arguments: Any) -> None:
    """Calls clml_NAME with an error last. A Python int is passed as a C int."""
    error = Error()
    if getattr(library, f"clml_{name}")(*arguments, ctypes.byref(error)):
        raise LibraryError(error.message.decode())


def create(name: str, *arguments: Any) -> ctypes.c_void_p:
    out = ctypes.c_void_p()
    call(name, *arguments, ctypes.byref(out))
    return out


def dtype_code(dtype: Any) -> int:
    return DTYPES.index(np.dtype(dtype)) + 1


def shape_pointer(sides: Sequence[int]) -> Any:
    return ctypes.byref(Shape(len(sides), (ctypes.c_size_t * MAX_AXES)(*sides)))


device = os.environ.get("CLML_TEST_DEVICE", "0")
context = create(
    "context_create", ctypes.byref(ContextOptions(ctypes.sizeof(ContextOptions), device.encode()))
)
engine = create("tensor_engine_create", context, None)
library.clml_tensor_get_info.restype = ctypes.POINTER(Info)


class Tensor:
    """Owns a clml_tensor, and can be passed to a call as one."""

    def __init__(self, name: str, *arguments: Any) -> None:
        """The result of clml_NAME, whose last arguments are `out` and `error`."""
        self._as_parameter_ = ctypes.c_void_p()
        self.destroy = library.clml_tensor_destroy
        call(name, *arguments, ctypes.byref(self._as_parameter_))

    def __del__(self) -> None:
        self.destroy(self)

    def numpy(self) -> Any:
        info = library.clml_tensor_get_info(self).contents
        array = np.empty(info.shape.sides[: info.shape.rank], DTYPES[info.dtype - 1])
        call("tensor_read", self, ctypes.c_void_p(array.ctypes.data), ctypes.c_size_t(array.nbytes))
        return array


def upload(array: Any) -> Tensor:
    packed = np.array(array, order="C")
    data = ctypes.c_void_p(packed.ctypes.data)
    return Tensor(
        "tensor_create", engine, dtype_code(packed.dtype), shape_pointer(packed.shape), data
    )


def cases(name: str) -> Iterator[np.random.Generator]:
    """A generator for each case of a test. A case is the same however many are drawn."""
    seed = int(os.environ.get("CLML_TEST_SEED", "1"))
    for number in range(int(os.environ.get("CLML_TEST_CASES", "100"))):
        yield np.random.default_rng([seed, zlib.crc32(name.encode()), number])
