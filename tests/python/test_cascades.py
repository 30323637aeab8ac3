import json
import pickle

import numpy as np
import pytest

import clml


def make_rings(folder, count, seed):
    """A YOLO folder with a ring among blobs in each picture."""
    random = np.random.default_rng(seed)
    ys, xs = np.mgrid[:64, :64] + 0.5
    folder.mkdir()
    (folder / "classes.txt").write_text("ring\n")
    for i in range(count):
        pixels = np.full((64, 64), 128, np.uint8)
        for x, y, size, grey in random.integers(0, 64, (40, 4)):
            pixels[np.hypot(xs - x, ys - y) < 2 + size / 10] = grey * 4
        x, y = random.integers(10, 54, 2)
        pixels[np.hypot(xs - x, ys - y) < 8] = 20
        pixels[np.hypot(xs - x, ys - y) < 4] = 235
        clml.write_image(folder / f"{i:02}.png", pixels)
        (folder / f"{i:02}.txt").write_text(f"0 {x / 64} {y / 64} 0.25 0.25\n")
    return folder


@pytest.fixture(scope="module")
def rings(tmp_path_factory):
    return make_rings(tmp_path_factory.mktemp("cascades") / "rings", 30, 1)


def test_annotations_give_boxes_and_pixels(rings):
    objects = pickle.loads(pickle.dumps(clml.Annotations(rings, "ring")))
    assert len(objects) == objects.object_count == 30
    assert objects.name(-1) == str(rings / "29.png")
    x, y, width, height = objects.boxes(3)[0].astype(int)
    assert (width, height) == (16, 16)
    assert objects.read(3)[y + 8, [x + 1, x + 8]].tolist() == [20, 235]
    with pytest.raises(IndexError):
        objects.boxes(30)
    with pytest.raises(clml.InputError, match='the classes are "ring"'):
        clml.Annotations(rings, "disc")
    with pytest.raises(TypeError, match="Annotations"):
        clml.CascadeTrainer(rings)


def test_a_bad_box_is_logged_and_a_picture_may_have_none(rings, tmp_path, caplog):
    (tmp_path / "info").write_text(f"{rings}/00.png 1 5 5 0 9\n{rings}/01.png 1 1 2 3 4\n")
    objects = clml.Annotations(tmp_path / "info")
    assert "has no width" in caplog.text
    assert objects.boxes(0).shape == (0, 4)


def test_training_in_parts_gives_the_tools_cascade(rings, tmp_path, tool):
    objects = clml.Annotations(rings)
    first = clml.CascadeTrainer(objects, size=10, device="ref").run(1)
    assert (first.stages, first.size) == (1, (10, 10))
    trainer = clml.CascadeTrainer.resume(pickle.loads(pickle.dumps(first)), objects, device="ref")
    steps = []
    cascade = trainer.run(progress=lambda done, total: steps.append((done, total)))
    assert trainer.end_reason
    assert steps[-1] == (cascade.stages, cascade.stages)
    assert len(trainer.held_out) == cascade.stages - 1
    cascade.save(tmp_path / "a.xml")
    tool("cascade", "train", rings, "--size", 10, "--device", "ref", "-o", tmp_path / "b.xml")
    assert (tmp_path / "a.xml").read_bytes() == (tmp_path / "b.xml").read_bytes()

    score = clml.Cascade(tmp_path / "a.xml").evaluate(objects, device="ref")
    assert vars(score) == json.loads(tool("cascade", "eval", tmp_path / "a.xml", rings, "--json"))
    assert score.found >= 27
    assert len(clml.CascadeDetector(cascade, device="ref").detect(objects.read(0))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("features", ["lbp", "haar"])
def test_opencv_4_gives_our_boxes(features, rings, tmp_path):
    cv2 = pytest.importorskip("cv2")
    if not hasattr(cv2, "CascadeClassifier"):
        pytest.skip("OpenCV 5 has no cascades")
    objects = clml.Annotations(rings)
    cascade = clml.CascadeTrainer(objects, features=features, size=(14, 12)).run()
    cascade.save(tmp_path / "a.xml")
    theirs = cv2.CascadeClassifier(str(tmp_path / "a.xml"))
    image = np.hstack([objects.read(i) for i in range(len(objects))])
    for neighbors in (0, 3):
        ours = clml.CascadeDetector(cascade, min_neighbors=neighbors).detect(image).boxes.tolist()
        assert len(ours) >= 25
        assert sorted(theirs.detectMultiScale(image, 1.1, neighbors).tolist()) == ours
