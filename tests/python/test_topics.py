"""Corpora and topic models, against the tool `lda`."""

import csv
import gzip
import io
import json
import pickle

import numpy as np
import pytest

import clml


@pytest.fixture(scope="module")
def path(samples):
    return samples / "foldoc.csv.gz"


@pytest.fixture(scope="module")
def texts(path):
    with gzip.open(path, "rt", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


@pytest.fixture(scope="module")
def corpus(path):
    return clml.Corpus(path)


@pytest.fixture(scope="module")
def model(corpus):
    return clml.TopicTrainer(corpus, 5, device="ref").run(30)


def test_training_writes_the_file_of_the_tool(tool, path, tmp_path):
    options = ["-k", 4, "--iterations", 30, "--seed", 7, "--alpha", 0.3, "--burn-in", 10]
    filters = ["--stop-words", "used", "--min-documents", 3, "--drop-numbers", "no"]
    tool("lda", "train", path, *options, *filters, "--device", "ref", "-o", tmp_path / "tool")
    corpus = clml.Corpus(path, stop_words="used", min_documents=3, drop_numbers=False)
    clml.TopicTrainer(corpus, 4, seed=7, alpha=0.3, burn_in=10).run(30).save(tmp_path / "own")
    assert (tmp_path / "own").read_bytes() == (tmp_path / "tool").read_bytes()


def test_similar_documents_are_the_tools(tool, path, corpus, model, tmp_path):
    model.save(tmp_path / "m.lda")
    lines = tool("lda", "similar", tmp_path / "m.lda", path, "--to", model.ids[3], "--json")
    rows = [json.loads(line) for line in lines.splitlines()]
    found = model.similar(corpus, model.ids[3])
    assert list(found) == [row["id"] for row in rows]
    assert list(found.values()) == pytest.approx([row["distance"] for row in rows])


def test_languages_are_found_or_given_and_phrases_are_joined():
    texts = ["Der Rote Platz ist nicht in der Stadt"] * 5
    corpus = clml.Corpus(texts, phrases=True)
    assert (corpus.languages, list(corpus.vocabulary)) == (["de"], ["rote_platz", "stadt"])
    assert "der" in clml.Corpus(texts, language="en").vocabulary
    with pytest.raises(clml.InputError, match="'xx' is not one of"):
        clml.Corpus(texts, language="xx")


def test_training_goes_on_after_an_interruption_and_a_pickle(path, corpus, model):
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    trainer = clml.TopicTrainer(corpus, 5, device="ref")
    with pytest.raises(KeyboardInterrupt):
        trainer.run(30, progress=stop)
    assert 0 < trainer.model.sweeps < 30
    resumed = clml.TopicTrainer.resume(
        pickle.loads(pickle.dumps(trainer.model)), path, device="ref"
    )
    assert pickle.dumps(resumed.run(30)) == pickle.dumps(trainer.run(30)) == pickle.dumps(model)
    with pytest.raises(clml.InputError, match="at least 30"):
        trainer.run(10)


def test_texts_tokens_and_counts_give_the_topics_of_the_file(texts, corpus, model):
    sparse = pytest.importorskip("scipy.sparse")
    assert list(clml.Corpus(iter(texts))) == list(corpus)
    counts = np.zeros((len(corpus), len(corpus.vocabulary)))
    numbers = {word: n for n, word in enumerate(corpus.vocabulary)}
    for row, words in zip(counts, corpus, strict=True):
        np.add.at(row, [numbers[word] for word in words], 1)
    assert np.array_equal(corpus.lengths, counts.sum(1))
    for same in (
        clml.Corpus.from_tokens(corpus),
        clml.Corpus.from_counts(counts, corpus.vocabulary),
        clml.Corpus.from_counts(sparse.csc_matrix(counts.astype("u1")), corpus.vocabulary),
    ):
        again = clml.TopicTrainer(same, 5, device="ref").run(30)
        assert again.top_words() == model.top_words()
        assert np.array_equal(again.document_topics(), model.document_topics())


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_gives_the_corpus_of_its_file(library, path, corpus, model):
    pytest.importorskip("pyarrow")
    frame = pytest.importorskip(library).read_csv(path)
    read = clml.Corpus(frame, keep="subject", threads=3)
    assert list(read) == list(corpus) == list(clml.Corpus(frame["text"]))
    assert read.ids == corpus.ids == model.ids
    assert read.kept == {"subject": list(frame["subject"])}
    assert np.array_equal(model.infer(frame[:5]), model.infer(corpus.subset(range(5))))


def test_odd_texts_stay_one_document_each():
    corpus = clml.Corpus(["", 'naïve "quotes"\r\nline\u2028break', "😀", "the"], min_length=3)
    assert list(corpus) == [[], ["naïve", "quotes", "line", "break"], [], []]
    assert corpus.removed["stop_words"] == 1
    assert list(clml.Corpus.from_tokens([[]])) == [[]]


def test_matrices_agree_with_top_words(model):
    matrix = model.topic_words()
    assert np.allclose(matrix.sum(1), 1) and np.allclose(model.document_topics().sum(1), 1)
    for row, top in zip(matrix, model.top_words(3), strict=True):
        assert np.allclose(list(top.values()), np.sort(row)[:-4:-1])
        assert np.allclose([row[model.vocabulary.index(word)] for word in top], list(top.values()))
    assert model.history[-1].tolist() == (30, model.log_likelihood)


def test_inference_scores_and_exports_are_those_of_the_tool(tool, path, texts, model, tmp_path):
    saved = tmp_path / "model"
    model.save(saved, compact=True)
    loaded = clml.TopicModel.load(saved, device="ref")
    quick = ["--device", "ref", "--iterations", 30]
    rows = list(csv.reader(io.StringIO(tool("lda", "infer", saved, path, *quick))))[1:]
    printed = np.array([row[-5:] for row in rows], float)
    assert np.allclose(loaded.infer(texts, sweeps=30), printed, atol=1e-5)
    scores = json.loads(tool("lda", "eval", saved, path, "--json", *quick))
    assert loaded.perplexity(path, sweeps=30).perplexity == pytest.approx(scores["perplexity"])
    assert loaded.coherence(texts).npmi.mean() == pytest.approx(scores["npmi"], abs=1e-5)
    for format in "topic-keys", "doc-topics", "pyldavis", "topic-words", "documents":
        loaded.export(tmp_path / "out.gz", format)
        written = gzip.decompress((tmp_path / "out.gz").read_bytes()).decode()
        assert written == tool("lda", "export", saved, "--format", format)


def test_a_report_has_excerpts_and_a_failed_export_leaves_nothing(texts, model, tmp_path):
    with pytest.raises(clml.InputError) as failure:
        model.export(tmp_path / "state", "state")
    assert failure.traceback and not list(tmp_path.iterdir())
    model.report(tmp_path / "page.html", ["A <b> compiler for Lisp", *texts[:2]], title="R&D")
    page = (tmp_path / "page.html").read_text()
    assert "R&amp;D" in page and "&lt;b&gt; compiler" in page


def test_comparing_is_what_the_tool_does(tool, path, corpus):
    options = ["-k", "2,6", "--iterations", 10, "--seeds", 2, "--seed", 3, "--device", "ref"]
    printed = map(json.loads, tool("lda", "sweep", path, *options, "--json").splitlines())
    found = clml.compare_topics(corpus, [2, 6], sweeps=10, seeds=2, seed=3, device="ref")
    fields = "k", "perplexity", "spread", "npmi", "umass", "stability"
    for own, other in zip(found, printed, strict=True):
        assert list(vars(own).values()) == pytest.approx([other[name] for name in fields])


def test_held_out_documents_keep_the_vocabulary(corpus, model):
    training, held_out = corpus.split(0.2)
    assert sorted(training.ids + held_out.ids) == sorted(corpus.ids)
    tokens = clml.Corpus.from_tokens([[*words, "unheard-of"] for words in held_out], model=model)
    assert np.array_equal(model.infer(tokens), model.infer(held_out))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda m: clml.Corpus([["a", "b"]]), TypeError, "from_tokens"),
        (lambda m: clml.Corpus({"text": ["a"]}), TypeError, "dict"),
        (lambda m: clml.Corpus(["a"], encoding="utf-8"), TypeError, "encoding"),
        (lambda m: clml.Corpus(["a"], model=m, min_length=3), TypeError, "min_length"),
        (lambda m: clml.Corpus(["a"], stop_words=[None]), clml.InputError, "NULL"),
        (lambda m: clml.Corpus("no such file"), OSError, "no such file"),
        (lambda m: clml.Corpus.from_tokens(["a text"]), TypeError, "list of str"),
        (lambda m: clml.Corpus.from_tokens([["a"]], ids=[]), ValueError, "list of 1"),
        (lambda m: clml.Corpus.from_counts([[0.3]]), ValueError, "TF-IDF"),
        (lambda m: clml.Corpus.from_counts([[np.nan]]), ValueError, "whole"),
        (lambda m: clml.Corpus.from_counts([[-1]]), ValueError, "from 0"),
        (lambda m: clml.Corpus.from_counts([[1e12]]), ValueError, "limit"),
        (lambda m: clml.Corpus.from_counts([1, 2]), ValueError, "shape"),
        (lambda m: clml.Corpus.from_counts([[1]], {"a": 0}), ValueError, "in their order"),
        (lambda m: clml.TopicTrainer(["a"], 2), TypeError, "Corpus"),
        (lambda m: clml.TopicTrainer(clml.Corpus(["the"]), 2).run(), ValueError, "no words"),
        (lambda m: m.infer(clml.Corpus(["other words"])), ValueError, "vocabulary"),
        (lambda m: m.infer(["a"], size=1), TypeError, "size"),
    ],
)
def test_bad_input_is_named(model, call, error, message):
    with pytest.raises(error, match=message):
        call(model)
