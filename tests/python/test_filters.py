"""The filters' arguments against OpenCV. tests/tensor/peers has many more pixels."""

import numpy as np
import pytest

import clml
import clml.array as xp
import clml.cv

RNG = np.random.default_rng(1)
COLOUR = RNG.integers(256, size=(30, 41, 3), dtype="u1")
GREY = RNG.integers(256, size=(40, 100), dtype="u1")
WEIGHTS = np.array([[1, -2, 0], [3, 0.5, 1]]) / 4
ELEMENT = np.array([[1, 0, 1], [0, 1, 1]], "u1")


@pytest.fixture
def cv2(monkeypatch):
    monkeypatch.setenv("CLML_DEVICE", "ref")
    module = pytest.importorskip("cv2")
    module.ipp.setUseIPP(False)
    return module


def stereo(cv):
    matcher = cv.StereoBM_create(numDisparities=16, blockSize=7)
    matcher.setMinDisparity(-2)
    matcher.setUniquenessRatio(5)
    matcher.setSpeckleWindowSize(0)
    return matcher.compute(GREY, np.roll(GREY, -4, 1))


CALLS = [
    lambda cv: cv.GaussianBlur(COLOUR, (5, 3), 0),
    lambda cv: cv.GaussianBlur(COLOUR[::2, :, ::-1], None, 1.5, sigmaY=0.7, borderType=17),
    lambda cv: cv.GaussianBlur(COLOUR[..., :1], ksize=(0, 0), sigmaX=2),
    lambda cv: cv.blur(COLOUR, (3, 5), anchor=(0, 3), borderType=cv.BORDER_CONSTANT),
    lambda cv: cv.filter2D(COLOUR, -1, WEIGHTS, None, (2, 0), 3, cv.BORDER_REFLECT),
    lambda cv: cv.filter2D(GREY, cv.CV_32F, np.array([[1, 0, -1]]).T),
    lambda cv: cv.sepFilter2D(GREY, cv.CV_64F, WEIGHTS[:1].T, WEIGHTS[:, 0].copy(), delta=1),
    lambda cv: cv.filter2D(GREY, -1, (0.25, 0.5, 1)),
    lambda cv: cv.dilate(GREY, (3, 3)),
    lambda cv: cv.GaussianBlur(GREY, (-1, -1), 2),
    lambda cv: cv.matchTemplate(GREY[:2, :2] // 64, GREY[:2, :3] // 64, cv.TM_CCORR).round(),
    lambda cv: cv.medianBlur(COLOUR, 5),
    lambda cv: cv.bilateralFilter(COLOUR, -1, 50, 2),
    lambda cv: cv.erode(COLOUR, None, iterations=2),
    lambda cv: cv.erode(GREY, np.ones((2, 4))),
    lambda cv: cv.erode(COLOUR, ELEMENT, borderValue=99),
    lambda cv: cv.dilate(COLOUR, ELEMENT, anchor=(0, 1), borderValue=(250, 9, 200)),
    lambda cv: cv.dilate(GREY, kernel=ELEMENT, iterations=3, borderType=cv.BORDER_REPLICATE),
    lambda cv: cv.getStructuringElement(cv.MORPH_RECT, (3, 2)),
    lambda cv: cv.getStructuringElement(cv.MORPH_CROSS, (5, 4), (1, 3)),
    lambda cv: cv.getStructuringElement(cv.MORPH_ELLIPSE, (12, 7)),
    stereo,
]


@pytest.mark.parametrize("call", CALLS)
def test_same_as_opencv(cv2, call):
    np.testing.assert_array_equal(call(clml.cv), call(cv2), strict=True)


@pytest.mark.parametrize("method", range(6))
def test_match_template(cv2, method):
    got, expected = (cv.matchTemplate(COLOUR, COLOUR[4:9, 7:15], method) for cv in (clml.cv, cv2))
    # OpenCV sums in float32, through a Fourier transform.
    np.testing.assert_allclose(got, expected, atol=1e-5 * expected.max(), strict=True)


def test_constants_and_defaults(cv2):
    for name, value in vars(clml.cv._filters).items():
        if isinstance(value, int):
            assert getattr(clml.cv, name) == getattr(cv2, name), name
    ours, theirs = clml.cv.StereoBM.create(), cv2.StereoBM.create()
    for name in filter(lambda name: name.startswith("get"), dir(ours)):
        assert getattr(ours, name)() == getattr(theirs, name)(), name


def test_dst_is_used_if_it_fits(cv2):
    image, small = GREY.copy(), np.zeros((2, 2), "u1")
    assert clml.cv.medianBlur(image, 3, image) is image
    np.testing.assert_array_equal(image, cv2.medianBlur(GREY, 3))
    np.testing.assert_array_equal(clml.cv.medianBlur(GREY, 3, dst=small), image)


@pytest.mark.parametrize(
    "call",
    [
        lambda cv: cv.GaussianBlur(GREY, (4, 4), 0),
        lambda cv: cv.blur(GREY, (3, 3), borderType=5),
        lambda cv: cv.blur(GREY.astype(int), (3, 3)),
        lambda cv: cv.blur(None, (3, 3)),
        lambda cv: cv.filter2D(GREY, 4, WEIGHTS),
        lambda cv: cv.filter2D(GREY, -1, 2),
        lambda cv: cv.sepFilter2D(GREY, -1, WEIGHTS, WEIGHTS),
        lambda cv: cv.getStructuringElement(0, (10**6, 10**6)),
        lambda cv: cv.matchTemplate(GREY, GREY, 0, mask=GREY),
        lambda cv: cv.StereoBM_create().setSpeckleWindowSize(100),
    ],
)
def test_refusal(call, monkeypatch):
    monkeypatch.setenv("CLML_DEVICE", "ref")
    with pytest.raises(clml.cv.error):
        call(clml.cv)


def test_an_array_stays_on_its_device():
    image = xp.asarray(GREY)
    blurred = clml.gaussian_blur(image, 1.5)
    assert blurred.device is image.device
    np.testing.assert_array_equal(blurred, clml.gaussian_blur(GREY, 1.5, device="ref"), strict=True)


def test_block_motion():
    moved = np.roll(GREY, (1, -2), (0, 1))
    shifts, costs = clml.block_motion(GREY, moved, block_size=8, range=3, device="ref")
    assert (shifts.shape, shifts[2, 2].tolist(), costs[2, 2]) == ((5, 13, 2), [-2, 1], 0)
