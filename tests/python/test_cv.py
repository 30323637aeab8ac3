"""Each script runs under clml.cv and under real OpenCV, and the answers are compared."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import clml
import clml.cv as ours

GRAY, ROWS = np.zeros((30, 30), np.uint8), np.zeros((3, 128), np.float32)


@pytest.fixture(autouse=True)
def on_the_reference(monkeypatch):
    monkeypatch.setenv("CLML_DEVICE", "ref")


@pytest.fixture(scope="module")
def real():
    return pytest.importorskip("cv2")


@pytest.fixture(scope="module")
def photo(samples):
    return ours.imread(samples / "astronaut.jpg")[:256, 100:356]


def assert_same(got, expected, **tolerance):
    assert type(got) is type(expected)
    if isinstance(expected, tuple | list):
        assert len(got) == len(expected)
        for pair in zip(got, expected, strict=True):
            assert_same(*pair, **tolerance)
    elif isinstance(expected, np.ndarray):
        np.testing.assert_allclose(got, expected, **{"rtol": 0, **tolerance})
        assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
    else:
        assert got == expected


def compare(script, real, **tolerance):
    assert_same(script(ours), script(real), **tolerance)


def test_constants(real):
    names = [name for name in dir(ours) if name.isupper() and type(getattr(ours, name)) is int]
    names = [name for name in names if hasattr(real, name) or not name.startswith("CASCADE_")]
    compare(lambda cv2: [(name, getattr(cv2, name)) for name in names], real)


def test_pictures(real, samples, photo, tmp_path):
    def script(cv2):
        path, saved = str(samples / "coffee.jpg"), str(tmp_path / "a.png")
        by_source = {"GRAY": photo[..., 0], "BGR": photo, "RGB": photo}
        alpha = np.dstack([photo, photo[..., 1]])
        codes = [name for name in dir(ours) if name.startswith("COLOR_")]
        return [
            [cv2.imread(path), cv2.imread(path, 0), cv2.imread(path, flags=cv2.IMREAD_COLOR_RGB)],
            [cv2.imread("absent.png"), cv2.imwrite(str(tmp_path / "absent/a.png"), photo)],
            [cv2.imwrite(saved, photo), real.imread(saved)],
            [cv2.imwrite(saved + ".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 50])],
            [real.imread(saved + ".jpg")],
            [
                cv2.cvtColor(by_source.get(c[6:].split("2")[0], alpha), getattr(cv2, c))
                for c in codes
            ],
        ]

    compare(script, real)


def test_a_stock_cascade_gives_the_tools_boxes(photo, tool, tmp_path):
    path = ours.data.haarcascades + "haarcascade_eye.xml"
    gray = ours.cvtColor(photo, ours.COLOR_BGR2GRAY)
    ours.imwrite(tmp_path / "a.png", gray)
    options = ["--device", "ref", "--cascade", path, "--scale-factor", 1.2, "--min-neighbors", 1]
    printed = tool("facedetect", *options, tmp_path / "a.png")
    cascade = pickle.loads(pickle.dumps(ours.CascadeClassifier(path)))
    expected = np.array(printed.split(), np.int32).reshape(-1, 4)
    assert len(expected)
    assert_same(cascade.detectMultiScale(photo, 1.2, 1, ours.CASCADE_SCALE_IMAGE), expected)
    assert cascade.detectMultiScale3(gray[:9], outputRejectLevels=True) == ((), (), ())
    assert len(list(Path(ours.data.haarcascades).glob("*.xml"))) == 17


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", sorted(Path(ours.data.haarcascades).glob("*.xml")), ids=lambda p: p.stem
)
def test_cascades_of_opencv_4(path, real, photo):
    if not hasattr(real, "CascadeClassifier"):
        pytest.skip("needs opencv-python-headless 4")

    def by_box(boxes, *others):
        order = np.lexsort(boxes.T[::-1]) if len(boxes) else ()
        return [rows[order] if len(rows) else rows for rows in (boxes, *others)]

    def script(cv2):
        cascade = cv2.CascadeClassifier()
        return [
            [cascade.empty(), cascade.load(cv2.data.haarcascades + path.name), cascade.empty()],
            cascade.getOriginalWindowSize(),
            by_box(cascade.detectMultiScale(photo, minSize=(30, 30), maxSize=(150, 150))),
            by_box(*cascade.detectMultiScale2(photo, 1.3, 0)),
            by_box(*cascade.detectMultiScale2(photo, scaleFactor=1.3, minNeighbors=1)),
            by_box(*cascade.detectMultiScale3(photo, 1.3, 1, outputRejectLevels=True)),
        ]

    compare(script, real, rtol=1e-7)  # Weights are rounded to floats.


def table(keypoints):
    rows = [(*k.pt, k.size, k.angle, k.response, k.octave, k.class_id) for k in keypoints]
    return np.array(rows)


@pytest.mark.parametrize(
    "arguments", [(), (60,), (0, 4, 0.03, 8, 1.4, True), (0, 3, 0.04, 10, 1.6, 0, False)]
)
def test_sift(arguments, real, photo):
    mask = np.zeros(photo.shape[:2], np.uint8)
    mask[:, 70:] = 1
    (got, described), (expected, wanted) = (
        cv2.SIFT_create(*arguments).detectAndCompute(photo, mask) for cv2 in (ours, real)
    )
    assert (type(got), described.dtype) == (type(expected), wanted.dtype)
    gaps = np.abs(table(expected)[:, None, :4] - table(got)[:, :4]).max(axis=2)
    # Extrema on a threshold may differ: see "Agreement" in docs/sift.md.
    agrees, nearest = gaps.min(axis=1) < 0.05, gaps.argmin(axis=1)
    assert agrees.mean() >= 0.98 and len(got) == pytest.approx(len(expected), rel=0.02)
    assert np.abs(described[nearest].astype(int) - wanted)[agrees].max() <= 1
    octaves = (table(got)[nearest] - table(expected))[agrees, 5]
    assert set(octaves) <= {-65536, 0, 65536} and (octaves == 0).mean() > 0.9


def test_given_keypoints(real, photo):
    def script(cv2):
        sift = cv2.SIFT.create()
        grid = [cv2.KeyPoint(x=x, y=90.0, size=8) for x in (30.0, 80.5)]
        return [
            sift.compute(photo, real.SIFT_create().detect(photo, None))[1],
            [sift.compute(photo, grid)[1], table(grid), cv2.KeyPoint_convert(grid)],
            [sift.detect(GRAY), sift.descriptorSize(), sift.descriptorType()],
        ]

    compare(script, real, atol=1)


def test_no_keypoints_have_no_descriptors_as_in_opencv_4():
    sift = ours.SIFT_create()
    assert sift.detectAndCompute(GRAY, None) == sift.compute(GRAY, []) == ((), None)


def plain(matches):
    if isinstance(matches, tuple):
        return tuple(map(plain, matches))
    return matches.queryIdx, matches.trainIdx, matches.imgIdx, matches.distance


def test_matching(real):
    a, b = np.random.default_rng(1).integers(0, 256, (2, 60, 128)).astype(np.float32)
    b[40:] = b[:20]  # Ties.

    def script(cv2):
        matcher, checked = cv2.BFMatcher(), cv2.BFMatcher_create(cv2.NORM_L2, crossCheck=True)
        results = (
            matcher.match(a, b),
            matcher.knnMatch(a, b, k=2),
            matcher.knnMatch(a, b[:1], 2),
            matcher.knnMatch(a, b[:0], 2),
            matcher.knnMatch(None, b, 2),
            checked.match(a, b),
            checked.knnMatch(a, b, 1),
            checked.knnMatch(a, b, 1, compactResult=True),
            (cv2.DMatch(), cv2.DMatch(1, 2, 0.5), cv2.DMatch(1, 2, 3, 0.5)),
        )
        return plain(results)

    compare(script, real)
    pairs = ours.BFMatcher().knnMatch(a, b, 2)
    assert (
        plain(pickle.loads(pickle.dumps(pairs))) == plain(ours.to_opencv(pairs)) == script(real)[1]
    )


def test_real_opencv_draws_converted_keypoints(real, photo):
    keypoints = ours.SIFT_create(20).detect(photo)
    assert np.array_equal(table(ours.to_opencv(keypoints)), table(keypoints))
    assert (real.drawKeypoints(photo, ours.to_opencv(keypoints), None) != photo).any()


def two_views(depth, noise):
    random = np.random.default_rng(2)
    scene = random.uniform((-1, -1, 4), (1, 1, 4 + depth), (80, 3))
    moved = scene @ np.array([[1, 0.05, 0.1], [-0.05, 1, 0], [-0.1, 0, 1]]) + (0.5, 0.3, 0.2)
    a, b = (500 * points[:, :2] / points[:, 2:] + 250 for points in (scene, moved))
    b += random.normal(0, noise, b.shape)
    b[60:] += random.uniform((20, -110), (60, -70), (20, 2))
    return np.float32(a), np.float32(b)


def test_homography(real):
    a, b = two_views(depth=0, noise=0.3)

    def script(cv2):
        fits = [
            cv2.findHomography(a.reshape(-1, 1, 2), b.reshape(-1, 1, 2), cv2.RANSAC, 5.0),
            cv2.findHomography(a[:60], b[:60]),
            cv2.findHomography(a, b, 0, 30),
            cv2.findHomography(srcPoints=a[:4], dstPoints=b[:4]),
        ]
        mapped = [(real.perspectiveTransform(a[None], matrix), mask) for matrix, mask in fits]
        return [mapped, cv2.findHomography(a * 0, b, cv2.RANSAC)]

    compare(script, real, atol=0.01)


def test_fundamental_matrix(real):
    a, b = two_views(depth=4, noise=0)

    def script(cv2):
        return [
            cv2.findFundamentalMat(a, b, cv2.FM_RANSAC, 0.5),
            cv2.findFundamentalMat(a[:5], b[:5]),
        ]

    compare(script, real, atol=1e-4)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ours.imread("a.png", -1),
        lambda: ours.imwrite("unwritten.png", GRAY, [16, 9]),
        lambda: ours.cvtColor(GRAY, ours.COLOR_BGR2GRAY),
        lambda: ours.cvtColor(GRAY, 40),
        lambda: ours.CascadeClassifier("absent.xml"),
        lambda: ours.CascadeClassifier().detectMultiScale(GRAY),
        lambda: ours.CascadeClassifier(clml.stock_cascade("smile")).detectMultiScale(GRAY, flags=4),
        lambda: ours.SIFT_create().detectAndCompute(GRAY, None, useProvidedKeypoints=True),
        lambda: ours.BFMatcher(6),
        lambda: ours.BFMatcher().knnMatch(ROWS, ROWS, 3),
        lambda: ours.BFMatcher().match(ROWS, ROWS, GRAY),
        lambda: ours.findHomography(*two_views(0, 0), 4),
        lambda: ours.findFundamentalMat(*two_views(4, 0), 2),
    ],
)
def test_what_is_not_supported_raises(call):
    with pytest.raises(ours.error):
        call()


def test_a_missing_name_points_to_opencv():
    with pytest.raises(AttributeError, match=r"VideoCapture.*real OpenCV"):
        ours.VideoCapture(0)
