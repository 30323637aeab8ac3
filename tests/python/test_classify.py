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
