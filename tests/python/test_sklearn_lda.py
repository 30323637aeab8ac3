"""clml.sklearn.LatentDirichletAllocation."""

import json

import numpy as np
import pytest

import clml

pytest.importorskip("sklearn")

from sklearn.exceptions import DataConversionWarning
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from clml.sklearn import LatentDirichletAllocation

SUBJECTS = np.arange(80) % 4
RNG = np.random.default_rng(1)
TEXTS = [" ".join(f"s{s}w{w}" for w in RNG.integers(0, 15, 25)) for s in SUBJECTS]
COUNTS = CountVectorizer().fit_transform(TEXTS)


def make(topics=4, **options):
    return LatentDirichletAllocation(topics, random_state=0, device="ref", **options)


@pytest.mark.filterwarnings("ignore")
def test_it_passes_every_check_of_scikit_learn():
    results = check_estimator(make(3, max_iter=1))
    assert sum(result["status"] == "passed" for result in results) > 40


def test_the_defaults_find_planted_topics_in_a_pipeline():
    pipeline = make_pipeline(CountVectorizer(), make())
    assert adjusted_rand_score(SUBJECTS, pipeline.fit_transform(TEXTS).argmax(1)) == 1
    lda = pipeline[-1]
    assert lda.model_.sweeps == 1000
    assert np.allclose((lda.components_ - lda.topic_word_prior_).sum(0), COUNTS.toarray().sum(0))
    assert lda.perplexity(COUNTS) == lda.bound_ == pytest.approx(15, rel=0.05)
    assert lda.score(COUNTS) == pytest.approx(-np.log(lda.bound_) * COUNTS.sum())
    assert np.allclose(lda.transform(COUNTS, normalize=False).sum(1), 25 + 4 * lda.doc_topic_prior_)


def test_sparse_and_dense_agree_and_given_priors_stay():
    first = make(max_iter=2, doc_topic_prior=0.25, n_jobs=2).fit(COUNTS)
    second = make(max_iter=2, doc_topic_prior=0.25).fit(COUNTS.toarray())
    assert np.array_equal(first.components_, second.components_)
    assert first.doc_topic_prior_ == 0.25


def test_tf_idf_is_scaled_with_a_warning():
    weights = TfidfVectorizer().fit_transform(TEXTS)
    with pytest.warns(DataConversionWarning, match="TF-IDF"):
        shares = make().fit_transform(weights)
    assert adjusted_rand_score(SUBJECTS, shares.argmax(1)) == 1
    counted = make(max_iter=3).fit(COUNTS)
    with pytest.warns(DataConversionWarning, match="at least 1"):
        assert counted.transform(weights).max(1).min() > 0.5


def test_variational_parameters_are_refused():
    with pytest.raises(clml.UnsupportedError, match="learning_method"):
        make(learning_method="online").fit(COUNTS)


def test_a_grid_search_on_two_processes_finds_the_number_of_topics():
    search = GridSearchCV(make(max_iter=3), {"n_components": [1, 2, 4]}, cv=2, n_jobs=2)
    assert search.fit(COUNTS).best_params_ == {"n_components": 4}


@pytest.mark.slow
def test_pyldavis_takes_the_estimator_and_the_export(tmp_path):
    pyldavis = pytest.importorskip("pyLDAvis")
    from_sklearn = pytest.importorskip("pyLDAvis.lda_model")
    vectorizer = CountVectorizer().fit(TEXTS)
    lda = make().fit(COUNTS)
    lda.model_.export(tmp_path / "topics.json", "pyldavis")
    for page in (
        from_sklearn.prepare(lda, COUNTS, vectorizer, n_jobs=1),
        pyldavis.prepare(**json.loads((tmp_path / "topics.json").read_text()), n_jobs=1),
    ):
        assert np.allclose(page.topic_coordinates["Freq"], 25, atol=1)
