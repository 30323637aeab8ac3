"""A topic model's classifier, against the tool `lda`."""

import csv
import json
import pickle

import numpy as np
import pytest

import clml

LABELS = ["fruit", "metal"] * 10
TEXTS = [f"the {('apple plum', 'iron zinc')[d % 2]} word{'abcde'[d % 5]}" for d in range(20)]


@pytest.fixture(scope="module")
def topics():
    return clml.TopicTrainer(clml.Corpus(TEXTS), 2, device="ref").run(20)


def test_it_gives_the_results_of_the_tool(tool, tmp_path):
    path, stored = tmp_path / "c.csv", tmp_path / "tool"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("kind", "text"), *zip(LABELS, TEXTS, strict=True)])
    tool("lda", "train", path, "-k", 2, "--iterations", 20, "--label", "kind", "-o", stored)
    tool("lda", "classify", stored, path, "--json", "--explain", "-o", tmp_path / "rows")
    rows = [json.loads(line) for line in (tmp_path / "rows").read_text().splitlines()]
    topics = clml.TopicTrainer(clml.Corpus(path), 2, device="ref").run(20)
    model = topics.with_classifier(path, "kind")
    model.save(tmp_path / "python")
    assert (tmp_path / "python").read_bytes() == stored.read_bytes()
    got = model.classify(path, explain=5)
    assert got.predictions == LABELS
    assert np.allclose(got.probabilities, [list(row["probabilities"].values()) for row in rows])
    assert next(iter(got.words[0])) == rows[0]["words"][0]["word"]
    assert next(iter(got.topics[0])) == rows[0]["topics"][0]["id"]
    assert got.scores.accuracy == 1
    assert got.scores.majority_share == 0.5


def test_labels_may_have_gaps_and_the_first_model_stays(topics):
    model = topics.with_classifier(TEXTS, [None, np.nan, *LABELS[2:]])
    model = pickle.loads(pickle.dumps(model))
    assert model.classes == ("fruit", "metal")
    assert model.held_out.documents.tolist() == [9, 9]
    got = model.classify(["some zinc", "a plum"])
    assert (got.predictions, got.words, got.scores) == (["metal", "fruit"], [{}, {}], None)
    assert (topics.classes, topics.held_out) == ((), None)


def test_mistakes_are_named(topics):
    with pytest.raises(clml.Error, match="no classifier"):
        topics.classify(TEXTS)
    with pytest.raises(clml.InputError, match="list of 20"):
        topics.with_classifier(TEXTS, LABELS[1:])
    with pytest.raises(clml.Error, match="give labels"):
        topics.with_classifier(TEXTS)
    with pytest.raises(clml.Error, match="keep_removed_words"):
        topics.with_classifier(clml.Corpus(TEXTS), LABELS)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (np.array([10, 2] * 10), [10, 2]),
        (np.array([10, 2] * 9 + [np.nan] * 2), [10, 2]),
        (np.array([True, False] * 10), [True, False]),
        (np.array(LABELS, "S"), LABELS[:2]),
        (["01", "2"] * 10, ["01", "2"]),
    ],
)
def test_predictions_equal_the_labels(topics, labels, expected):
    model = topics.with_classifier(TEXTS, labels)
    assert model.classify(TEXTS[:2]).predictions == expected
    assert set(model.classes) == set(expected)


def test_a_row_of_labels_is_no_class(topics):
    with pytest.raises(clml.InputError, match="one label"):
        topics.with_classifier(TEXTS, np.array(LABELS)[:, None])


def test_a_list_of_texts_may_have_gaps(topics):
    assert clml.Corpus([None, "apple", np.nan], model=topics).lengths.tolist() == [0, 1, 0]
    with pytest.raises(clml.InputError, match="no texts"):
        topics.infer([])
    with pytest.raises(clml.FileError, match="put it in a list"):
        topics.infer("an apple a day")


def test_rows_chosen_from_a_frame_keep_their_numbers():
    frame = pytest.importorskip("pandas").DataFrame({"body": TEXTS})
    pytest.importorskip("pyarrow")
    for rows in (
        frame[5:],
        frame.body[5:],
        frame.iloc[[*range(5, 19), 2]],
        frame.body.rename()[5:],
    ):
        assert clml.Corpus(rows).ids == tuple(map(str, rows.index))
    model = clml.TopicTrainer(clml.Corpus(frame[5:]), 2, device="ref").run(20)
    for rows in (frame[5:], frame):
        assert [int(found) % 2 for found in model.similar(rows, to=19, count=3)] == [1, 1, 1]
    assert clml.Corpus(frame.assign(ID=frame.index + 100)[5:]).ids[0] == "105"


def test_a_model_that_was_loaded_before_a_fork_works_after_it(topics, python, tmp_path):
    topics.with_classifier(TEXTS, LABELS).save(tmp_path / "m")
    script = f"""
import os, clml
model = clml.TopicModel.load({str(tmp_path / "m")!r}, device="ref")
if os.fork() == 0:
    print(*model.classify(["zinc"]).predictions)
else:
    print(os.wait()[1])
"""
    assert python(script).split() == ["metal", "0"]
