"""clml.array against NumPy. tests/tensor/peers has the values of the library's own operations."""

import copy
import operator
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import clml
import clml.array as xp

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
SHAPES = hnp.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=4)


@pytest.fixture(autouse=True, scope="module")
def default_device():
    """The reference is the default here. This gives the device under test."""
    before = xp.__array_namespace_info__().default_device()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLML_DEVICE", "ref")
        yield before


def numbered(shape, dtype="i4"):
    return np.arange(1, np.prod(shape, dtype=int) + 1).astype(dtype).reshape(shape)


def check(got, expected):
    if isinstance(expected, tuple | list):
        for pair in zip(got, expected, strict=True):
            check(*pair)
    else:
        assert isinstance(got, xp.Array)
        assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
        tolerance = 4 * np.finfo(got.dtype).eps if got.dtype.kind == "f" else 0
        np.testing.assert_allclose(np.asarray(got), expected, rtol=tolerance)


def check_alike(function, *hosts):
    """`function` takes a namespace and arrays. What NumPy refuses must be refused."""
    try:
        with np.errstate(all="ignore"):
            expected = function(np, *(host.copy() for host in hosts))
    except (ValueError, TypeError, IndexError, OverflowError) as error:
        with pytest.raises(IndexError if type(error) is IndexError else (ValueError, TypeError)):
            function(xp, *map(xp.asarray, hosts))
        return False
    check(function(xp, *map(xp.asarray, hosts)), expected)
    return True


CALLS = """
n.flip(x); n.flip(x, axis=i); n.roll(x, k); n.roll(x, (k, 1), axis=(i, j)); n.roll(x, k, axis=i)
n.stack([x, x + 1], axis=i); n.concat([x, x], axis=i); n.concat([x, x], axis=None)
n.unstack(x, axis=i); n.expand_dims(x, axis=(i, j)); n.squeeze(x[None], axis=i)
n.moveaxis(x, (i, j), (j, k)); n.reshape(x, (-1, 2)); n.tile(x, (abs(k), 2)); n.tile(x, ())
n.repeat(x, abs(k)); n.repeat(x, n.arange(x.size) % 3); x.T; x.mT
n.tril(x[None, None], k=k); n.triu(x[None, None] > 2, k=k); n.clip(x, k, 5); n.clip(x, max=2**40)
n.diff(x, axis=i, n=abs(k) + 1); n.diff(x > 2, axis=i); n.diff(x, axis=i, prepend=x, append=x)
n.tensordot(x, x.T, axes=([i], [-1 - i])); n.tensordot(x, x, axes=0); n.tensordot(x, x)
n.vecdot(x, x, axis=i); n.nonzero(x % 3); n.count_nonzero(x % 3, axis=(i,), keepdims=True)
n.sum(x, axis=(i, j)); n.sum(x, axis=()); n.sum(x, dtype=n.int8); n.prod(x % 3, dtype=n.int16)
n.max(x, axis=(i,)); n.min(x); n.argmax(x % 3, axis=None); n.any(x > 3); n.all(x > 1)
n.cumulative_sum(x, axis=i, include_initial=True); n.cumulative_sum(x, dtype=n.uint8)
n.take_along_axis(x[None], x[None] % 1 - 1, axis=-1); n.where(x > 2, x, 0.5)
n.searchsorted(n.reshape(x, (-1,)) // 2, x - 2); n.broadcast_to(x, (2, *x.shape))
n.meshgrid(n.arange(2), n.arange(abs(k)), n.arange(3)); n.meshgrid(n.arange(2), indexing="ij")
n.eye(abs(i), abs(j), k=k); n.linspace(i, j, abs(k) + 1); n.linspace(i, j, k, endpoint=False)
n.arange(i, j, 0.5); n.arange(k); n.zeros(x.shape); n.ones(k, dtype=n.bool); n.full(2, k)
n.moveaxis(x, i, j); n.repeat(x[None], 2, axis=i)
n.ones_like(x); n.full_like(x, 2.5, dtype=n.float32); n.astype(x, n.float16); n.zeros_like(x > 1)
"""


@pytest.mark.parametrize("call", re.split("; |\n", CALLS.strip()))
def test_function(call):
    rng, answers = np.random.default_rng(1), 0
    for _ in range(60):
        shape = rng.choice([0, 1, 1, 2, 2, 3, 3, 4], rng.integers(4))
        numbers = dict(zip("ijk", rng.integers(-3, 4, 3).tolist(), strict=True))
        function = eval(f"lambda n, x: {call}", numbers)
        answers += check_alike(function, numbered(shape))
    assert answers


def test_floats():
    a = np.array([-np.inf, 1, 1, 2, np.nan, np.nan])
    for side in ("left", "right"):
        check_alike(lambda n, x, side=side: n.searchsorted(x, n.flip(x), side=side), a)
    check_alike(lambda n, x: (n.mean(x), n.var(x, correction=1), n.std(x)), a[1:4])
    check(xp.softmax(xp.asarray([[0.0, 0.0]])), np.full((1, 2), 0.5))


NAMES = "add sub mul truediv floordiv mod pow and or xor lshift rshift matmul eq ne lt le gt ge"


@pytest.mark.parametrize("name", NAMES.split())
def test_operator(name):
    plain, in_place = (getattr(operator, f"__{i}{name}__", None) for i in ("", "i"))
    for dtype in ("u1", "i4", "f4"):
        a = numbered((2, 2), dtype)
        for other in (2, 1.5, True, np.float64(2), np.int64(2), a.T, [1, 2]):
            check_alike(lambda n, x, y=other: plain(x, y), a)
            check_alike(lambda n, x, y=other: plain(y, x), a)
            if in_place and (name != "matmul" or np.ndim(other) == 2):
                check_alike(lambda n, x, y=other: (in_place(x[::-1], y), x), a)


@st.composite
def keys(draw):
    shape = draw(SHAPES)
    key = draw(hnp.basic_indices(shape, allow_newaxis=True))
    return shape, key


@st.composite
def mixed_keys(draw):
    """Some of these are wrong."""
    shape, key, axis = draw(hnp.array_shapes(max_dims=4, min_side=2, max_side=3)), [], 0
    for kind in draw(st.lists(st.sampled_from("iisaaamn.b"), max_size=len(shape) + 1)):
        sides = shape[axis : axis + draw(st.integers(1, 2))]
        positions = hnp.arrays(
            "i2", st.sampled_from([(), (2,), (3, 1)]), elements=st.integers(-2, 1)
        )
        choices = {
            "i": st.integers(-2, 2),
            "s": st.slices(3),
            "a": positions,
            "m": hnp.arrays(bool, sides),
            "n": st.none(),
            ".": st.just(...),
            "b": st.booleans(),
        }
        key.append(draw(choices[kind]))
        axis += len(sides) if kind == "m" else kind in "isa"
    return shape, tuple(key)


@settings(seeded, max_examples=400)
@given(keys() | mixed_keys())
def test_indexing(case):
    shape, key = case
    check_alike(lambda n, x: x[key], numbered(shape))


@settings(seeded, max_examples=300)
@given(keys() | mixed_keys(), st.integers(0, 4))
def test_assignment(case, axes):
    shape, key = case
    host = numbered(shape)
    x = xp.asarray(host)
    try:
        values = -numbered(host[key].shape[axes:])
    except IndexError:
        return
    arrays = [np.asarray(k) for k in np.index_exp[key] if isinstance(k, np.ndarray | bool)]
    if len(arrays) > 1 or any(a.dtype != bool for a in arrays):
        with pytest.raises(clml.UnsupportedError):
            x[key] = values
    else:
        x[key] = host[key] = values
        check(x, host)


def test_a_waiting_result_keeps_the_values_that_it_was_made_from():
    x = xp.arange(4)
    doubled, copies = x * 2, [copy.copy(x), xp.clip(x), xp.tile(x, (1,)), xp.asarray(x, copy=True)]
    x[:] = 0
    check(doubled, np.arange(4) * 2)
    check(copies, [np.arange(4)] * 4)


def test_conversions():
    host = numbered((2, 3), ">f4").T
    x = xp.asarray(host)
    for back in (x, pickle.loads(pickle.dumps(x)), xp.from_dlpack(np.from_dlpack(x))):
        check(back, host.astype("f4"))
    assert x.__array_namespace__() is xp
    assert xp.asarray(x) is x
    assert (float(x[1, 0]), int(x[2, 1]), f"{x[0, 0]:.1f}", len(x)) == (2, 6, "1.0", 3)
    assert (5 in x, 7 in x, x == "text") == (True, False, False)
    assert repr(xp.asarray([True])) == "Array([ True], dtype=bool, device='ref')"
    check(xp.asarray([1], dtype=xp.uint64) + (2**64 - 2), np.array([2**64 - 1], "u8"))


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda x: xp.asarray([1j]), clml.UnsupportedError),
        (lambda x: xp.asarray([1], copy=False), ValueError),
        (lambda x: np.asarray(x, copy=False), ValueError),
        (lambda x: x.__dlpack__(copy=False), BufferError),
        (lambda x: xp.zeros((1,) * 9), ValueError),
        (lambda x: xp.repeat(x, -1), ValueError),
        (lambda x: bool(x), ValueError),
        (lambda x: x[1.0], IndexError),
        (lambda x: x[[3]], IndexError),
        (lambda x: x + x.to_device(clml.Context("ref")), clml.InputError),
        (lambda x: xp.conv2d(x, x, padding="full"), clml.InputError),
    ],
)
def test_refusal(call, error):
    with pytest.raises(error):
        call(xp.arange(3))


def test_layers():
    x, w = numbered((2, 5, 6), "f8"), numbered((3, 2, 3, 3), "f8")
    windows = np.lib.stride_tricks.sliding_window_view(
        np.pad(x, [(0, 0), (1, 1), (1, 1)]), w.shape[1:]
    )
    same = np.einsum("yxcij,ocij->oyx", windows[0], w)
    check(xp.conv2d(xp.asarray(x), w, padding="same"), same)
    check(xp.conv2d(xp.asarray(x), w, np.ones(3), (1, 2), (0, 1)), same[:, 1:-1, ::2] + 1)
    check(xp.max_pool2d(xp.asarray(x), 2), x[:, 1::2, 1::2])
    check(xp.avg_pool2d(xp.asarray(x), (1, 3)), x[:, :, 1::3])


def test_sparse_product():
    sparse = pytest.importorskip("scipy.sparse")
    a, b = np.tril(numbered((4, 3), "f4")), numbered((3, 2), "f4")
    check(xp.CsrMatrix(sparse.coo_array(a)) @ b, a @ b)


def test_on_the_device(default_device):
    host = numbered((3, 4), "f4")
    x = xp.asarray(host, device=default_device)
    check(xp.sum(x * x + 1, axis=1).wait(), np.sum(host * host + 1, axis=1))
    x[x > 6] = host[host > 6] = 0
    assert x.device is default_device
    check(x[[2, 0]], host[[2, 0]])


def test_the_manual_lists_what_the_standard_has_and_we_lack():
    strict = pytest.importorskip("array_api_strict")
    assert strict.__array_api_version__ == xp.__array_api_version__
    standard = {n for n in strict.__all__ if not re.search("(?i)flags|^Device|^__version", n)}
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    listed = re.search(r"It lacks (.*?)\.\s", manual.split("## Arrays and filters")[1], re.S)[1]
    assert set(re.findall(r"`(\w+)`", listed)) == standard - set(dir(xp))
