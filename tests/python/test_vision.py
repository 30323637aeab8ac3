"""Pictures, faces, features and matches, against the tools."""

import json
import pickle

import numpy as np
import pytest

import clml

REF = {"device": "ref"}


@pytest.fixture(scope="module")
def photo(samples):
    return clml.read_image(samples / "astronaut.jpg")[:256, 100:356]


@pytest.fixture(scope="module")
def path(photo, tmp_path_factory):
    path = tmp_path_factory.mktemp("vision") / "photo.png"
    clml.write_image(path, photo)
    return path


@pytest.fixture(scope="module")
def views(photo):
    return clml.Sift(**REF).extract_batch([photo, photo[20:, 30:], np.zeros((40, 40), np.uint8)])


def test_a_picture_comes_back(photo, path):
    assert np.array_equal(clml.read_image(path), photo)
    assert np.array_equal(clml.read_image(path.read_bytes(), "bgr"), photo[..., ::-1])
    with pytest.raises(clml.InputError, match="pixels"):
        clml.read_image(path, max_pixels=100)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (lambda: clml.CascadeDetector(**REF), []),
        (lambda: clml.NetworkDetector(**REF), ["--detector", "network"]),
    ],
)
def test_every_way_to_detect_gives_the_tools_faces(make, options, photo, path, tool):
    printed = json.loads(tool("facedetect", "--device", "ref", "--json", *options, path))["faces"]
    expected = [[face[key] for key in ("x", "y", "width", "height")] for face in printed]
    detector = make()
    results = [
        pickle.loads(pickle.dumps(detector.detect(photo[..., ::-1], order="bgr"))),
        *pickle.loads(pickle.dumps(detector)).detect_batch([photo]),
        *(faces for _, faces in detector.stream([photo])),
    ]
    [(_, from_file)] = detector.stream([path])
    assert expected and from_file.boxes.tolist() == expected
    assert from_file.scores == pytest.approx([face["score"] for face in printed], abs=1e-3)
    for faces in results:
        assert faces.boxes.tolist() == results[0].boxes.tolist()
        assert faces.boxes == pytest.approx(np.array(expected), abs=2)  # Grey is rounded otherwise.


def test_landmarks_lie_in_their_box_and_no_face_gives_empty_arrays(photo):
    found, none = clml.NetworkDetector(**REF).detect_batch([photo, photo[:8, :8]])
    corner, size = found.boxes[0].reshape(2, 2)
    assert ((found.landmarks[0] > corner) & (found.landmarks[0] < corner + size)).all()
    assert (none.boxes.shape, none.landmarks.shape) == ((0, 4), (0, 5, 2))
    assert not found[found.scores > 1]


def test_a_pickled_detector_needs_no_file(photo, tmp_path):
    copy = tmp_path / "eye.xml"
    copy.write_bytes(clml.stock_cascade("eye").read_bytes())
    detector = clml.CascadeDetector(copy, max_size=40, **REF)
    copy.write_text("<a/>")
    expected = detector.detect(photo).boxes.tolist()
    assert (
        expected and pickle.loads(pickle.dumps(detector)).detect(photo).boxes.tolist() == expected
    )
    with pytest.raises(clml.InputError, match=r"eye\.xml"):
        clml.CascadeDetector(copy)


def test_a_stream_keeps_order_survives_bad_files_and_frees_its_detector(photo, path):
    def refilled():
        frame = np.empty_like(photo)
        for value in (photo, 0, photo):
            frame[...] = value
            yield frame
        yield from ("absent.png", path)

    detector, errors = clml.CascadeDetector(min_size=80, **REF), []
    counts = [len(faces) for _, faces in detector.stream(refilled(), on_error=errors.append)]
    assert counts == [1, 0, 1, 1]
    assert ["absent.png" in str(error) for error in errors] == [True]
    stream = detector.stream(refilled(), ahead=1)
    assert len(next(stream)[1]) == len(detector.detect(photo)) == 1
    with pytest.raises(OSError, match="absent"):
        list(stream)


def test_blurring_gives_the_tools_pixels_for_a_face_upside_down(photo, tool, tmp_path):
    turned = photo[200:40:-3, 50:210:3]
    before = turned.copy()
    clml.write_image(tmp_path / "in.png", turned)
    tool("facedetect", "--device", "ref", "--blur", "-o", tmp_path / "out.png", tmp_path / "in.png")
    blurred = clml.blur_faces(turned, **REF)
    assert np.array_equal(blurred, clml.read_image(tmp_path / "out.png"))
    assert np.array_equal(turned, before) and not np.array_equal(blurred, before)


@pytest.mark.parametrize("key", [np.s_[:], np.s_[::-1, ::2]])
def test_blurring_changes_an_array_only_when_asked(key):
    image = np.full((20, 40, 3), 9, np.uint8)[key]
    options = {"faces": [(2, 3, 4, 5)], "blocks": 0, "margin_percent": 0}
    expected = image.copy()
    expected[3:8, 2:6] = 0
    assert np.array_equal(clml.blur_faces(image, **options), expected) and image.all()
    assert clml.blur_faces(image, in_place=True, **options) is image
    assert np.array_equal(image, expected)


def test_the_tracker_fills_a_gap_but_not_across_a_cut():
    tracker = clml.FaceTracker(100, 100, hold_frames=2)
    for boxes in ([(40, 40, 10, 10)], [], [(40, 40, 10, 10)], []):
        tracker.add(boxes)
    tracker.cut(3)
    assert [bool(tracker.take()) for _ in range(4)] == [True, True, True, False]


def test_feature_files_are_shared_with_the_tool(path, tool, tmp_path):
    [(_, ours)] = clml.Sift(**REF).stream([path])
    tool("sift", "extract", "--device", "ref", path, "-o", tmp_path / "tool.tsv")
    ours.save(tmp_path / "ours.tsv")
    assert (tmp_path / "ours.tsv").read_bytes() == (tmp_path / "tool.tsv").read_bytes()
    ours[::2].save(tmp_path / "half.npz")
    half = clml.Features.load(tmp_path / "half.npz")
    assert len(half) > 50 and half.image_size == (256, 256)
    assert np.array_equal(half.keypoints, ours.keypoints[::2])
    assert np.array_equal(half.descriptors, ours.descriptors[::2])


def test_masks_and_given_keypoints(photo, views):
    sift, whole = pickle.loads(pickle.dumps(clml.Sift(**REF))), views[0]
    mask = np.zeros(photo.shape[:2], bool)
    mask[:, :100] = True
    left = whole[whole.keypoints["x"] < 99.5]
    masked, unmasked = sift.extract_batch([photo, photo], [mask, None])
    assert np.array_equal(masked.keypoints, left.keypoints) and len(unmasked) == len(whole)
    assert np.array_equal(sift.describe(photo, left.keypoints).descriptors, left.descriptors)
    rows = left.keypoints[["x", "y", "size", "angle"]].tolist()
    same = (sift.describe(photo, rows).descriptors == left.descriptors).all(axis=1)
    assert same.mean() > 0.9


@pytest.mark.parametrize("kind", ["homography", "fundamental"])
def test_many_pairs_give_what_one_does(kind, views):
    matcher, (a, b, _) = clml.Matcher(cross_check=True, **REF), views
    matches = matcher.match(a, b.descriptors.astype(np.float32))
    fit = getattr(clml, "find_" + kind)(a.points[matches["a"]], b.points[matches["b"]])
    pairs = matcher.match_pairs(views, geometry=kind)
    assert list(pairs) == [(0, 1), (0, 2), (1, 2)]
    assert np.array_equal(pairs[0, 1].matches, matches)
    assert np.array_equal(pairs[0, 1].geometry.matrix, fit.matrix)
    assert fit.inliers.mean() > 0.9
    assert not pairs[0, 2].geometry and pairs[0, 2].geometry.outcome == "too few matches"
    if kind == "homography":
        assert fit.matrix == pytest.approx(np.array([[1, 0, -30], [0, 1, -20], [0, 0, 1]]), abs=0.2)
    else:
        assert fit.is_planar


GRAY = np.zeros((30, 30), np.uint8)


@pytest.mark.parametrize(
    "call",
    [
        lambda: clml.CascadeDetector(**REF).detect(GRAY.astype(float)),
        lambda: clml.CascadeDetector(**REF).detect(GRAY[:0]),
        lambda: clml.CascadeDetector(**REF).detect_batch(np.dstack([GRAY] * 3)),
        lambda: list(clml.Sift(**REF).stream("one.png")),
        lambda: clml.stock_cascade("nose"),
        lambda: clml.blur_faces(GRAY, [(25, 25, 10, 10)]),
        lambda: clml.blur_faces(GRAY, [(-1, 0, 10, 10)]),
        lambda: clml.blur_faces(GRAY, [(1, 2, 3)]),
        lambda: clml.blur_faces(np.broadcast_to(GRAY, GRAY.shape), [], in_place=True),
        lambda: clml.FaceTracker(10, 10).take(),
        lambda: clml.Sift(**REF).extract(GRAY, GRAY[1:]),
        lambda: clml.Sift(**REF).extract_batch([GRAY, GRAY], [GRAY]),
        lambda: clml.Sift(**REF).describe(GRAY, [(1, 2)]),
        lambda: clml.Features(np.ones((3, 4)), np.zeros((2, 128))).save("unwritten.npz"),
        lambda: clml.Matcher(**REF).match(np.zeros((2, 64)), np.zeros((2, 64))),
        lambda: clml.Matcher(**REF).match(np.full((2, 128), 0.5), np.zeros((2, 128))),
        lambda: clml.find_homography(np.zeros((5, 2)), np.zeros((4, 2))),
        lambda: clml.find_fundamental(np.full((9, 2), np.nan), np.zeros((9, 2))),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(clml.InputError):
        call()


def test_search_finds_the_views_and_reports_a_bad_file(photo, views, path, tmp_path):
    for name, features in zip("abc", views, strict=True):
        features.save(tmp_path / f"{name}.tsv")
    sift = clml.Sift(**REF)
    for query in (photo, path, views[0], tmp_path / "a.tsv"):
        same, shifted = sift.search(query, tmp_path)
        assert (same.path, shifted.path) == (str(tmp_path / "a.tsv"), str(tmp_path / "b.tsv"))
    assert shifted.is_planar
    np.testing.assert_allclose(shifted.matrix[:2, 2], [-30, -20], atol=0.5)
    assert len(sift.search(photo, [tmp_path, path], min_inliers=shifted.inliers + 1)) == 2
    (tmp_path / "bad.tsv").write_text("x")
    with pytest.raises(clml.InputError, match=r"bad\.tsv"):
        sift.search(photo, tmp_path)
    errors = []
    assert len(sift.search(photo, tmp_path, on_error=errors.append)) == 2
    assert len(errors) == 1


def test_the_device_gives_the_references_faces_and_matches(samples):
    photo = clml.read_image(samples / "astronaut.jpg", "gray")[:256:2, 96:352:2]
    boxes = clml.CascadeDetector().detect(photo).boxes
    assert len(boxes) and np.array_equal(boxes, clml.CascadeDetector(**REF).detect(photo).boxes)
    a, b = (clml.Sift().extract(image) for image in (photo, photo[::-1]))
    assert not a.descriptors.flags.owndata  # It is libclml's result, and no copy.
    matches, seconds = clml.Matcher(ratio=1).match_two_nearest(a, b)
    assert np.array_equal(matches, clml.Matcher(ratio=1, **REF).match(a, b))
    squares = ((a.descriptors[:, None].astype(int) - b.descriptors) ** 2).sum(axis=2)
    assert np.array_equal(seconds, np.argsort(squares, kind="stable")[:, 1])
    assert clml.Matcher().match_two_nearest(a[:2], b[:1])[1].tolist() == [-1, -1]
