"""MLPClassifier and MLPRegressor, as scikit-learn's users and its own checks call them."""

import numpy as np
import pytest

pytest.importorskip("sklearn")

from scipy import sparse, special
from sklearn import datasets, neural_network
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import clml
from clml.sklearn import MLPClassifier, MLPRegressor

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

X, Y = datasets.load_iris(return_X_y=True)
ACTIVATIONS = {
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "logistic": special.expit,
    "identity": lambda x: x,
}


@pytest.fixture(autouse=True)
def on_the_reference(monkeypatch):
    monkeypatch.setenv("CLML_DEVICE", "ref")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("kind", [MLPClassifier, MLPRegressor])
@pytest.mark.parametrize(
    "options", [{"hidden_layer_sizes": 8, "max_iter": 40}, pytest.param({}, marks=pytest.mark.slow)]
)
def test_scikit_learns_checks_pass_with_none_excused(kind, options):
    check_estimator(kind(**options))


@pytest.mark.parametrize("kind", [MLPClassifier, MLPRegressor])
def test_the_parameters_are_scikit_learns(kind):
    theirs = getattr(neural_network, kind.__name__)().get_params()
    assert kind().get_params() == theirs | {"device": None, "alpha": "auto"}
    for name, value in {"solver": "sgd", "learning_rate_init": 0.1, "batch_size": 32}.items():
        with pytest.raises(clml.UnsupportedError, match=name):
            kind(**{name: value}).fit(X, Y)
    with pytest.raises(TypeError, match="sample_weight"):
        kind().fit(X, Y, sample_weight=np.ones(len(Y)))


def test_the_default_does_not_overfit_a_small_noisy_table():
    """scikit-learn's MLPRegressor scores 0.44 with standardised inputs and targets."""
    rows, targets = datasets.load_diabetes(return_X_y=True)
    search = GridSearchCV(MLPRegressor(random_state=0), {"alpha": ["auto", 1e-4]}, refit=False)
    automatic, weak = search.fit(rows, targets).cv_results_["mean_test_score"]
    assert automatic > 0.42 > weak


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_weights_applied_by_hand_give_the_predictions(activation):
    def forward(model):
        values = X
        for weights, biases in zip(model.coefs_[:-1], model.intercepts_, strict=False):
            values = ACTIVATIONS[activation](values @ weights + biases)
        return values @ model.coefs_[-1] + model.intercepts_[-1]

    options = {"hidden_layer_sizes": (6, 5), "activation": activation, "max_iter": 20}
    options["random_state"] = 0
    many = MLPClassifier(**options).fit(X, Y)
    np.testing.assert_allclose(special.softmax(forward(many), 1), many.predict_proba(X), atol=1e-5)
    two = MLPClassifier(**options).fit(X, Y == 1)
    assert (two.n_outputs_, two.out_activation_) == (1, "logistic")
    np.testing.assert_allclose(special.expit(forward(two)), two.predict_proba(X)[:, 1:], atol=1e-5)
    fit = MLPRegressor(**options).fit(X, X[:, :2] * 10 + 100)
    np.testing.assert_allclose(forward(fit), fit.predict(X), rtol=1e-6)


def test_a_pipeline_is_searched_in_two_processes():
    pipeline = make_pipeline(StandardScaler(), MLPClassifier(8, random_state=0, device="ref"))
    grid = {"mlpclassifier__alpha": [1e-4, 1e4]}
    search = GridSearchCV(pipeline, grid, cv=3, n_jobs=2, error_score="raise").fit(X, Y)
    assert search.best_params_ == {"mlpclassifier__alpha": 1e-4} and search.best_score_ > 0.9


def test_sparse_rows_give_the_dense_result_up_to_a_limit():
    dense = MLPClassifier(8, random_state=0).fit(X, Y).predict_proba(X)
    model = MLPClassifier(8, random_state=0).fit(sparse.csc_matrix(X), Y)
    assert np.array_equal(model.predict_proba(sparse.coo_array(X)), dense)
    with pytest.raises(clml.InputError, match="past the limit"):
        model.fit(sparse.csr_array((10**5, 10**5)), np.arange(10**5) % 2)


def test_training_stops_by_scikit_learns_rule():
    assert MLPClassifier(8, tol=100, n_iter_no_change=3).fit(X, Y).n_iter_ == 5
    with pytest.warns(ConvergenceWarning):
        assert len(MLPClassifier(8, max_iter=7).fit(X, Y).loss_curve_) == 7
    early = MLPClassifier(8, early_stopping=True, random_state=0).fit(X, Y)
    assert early.n_iter_ < 200 and early.best_validation_score_ > 0.8


def test_a_warm_start_carries_on():
    whole = MLPRegressor(hidden_layer_sizes=8, max_iter=10, random_state=0).fit(X, Y)
    parts = MLPRegressor(hidden_layer_sizes=8, max_iter=5, random_state=0, warm_start=True)
    assert parts.fit(X, Y).fit(X, Y).loss_curve_ == whole.loss_curve_
    with pytest.raises(clml.InputError, match="not the ones"):
        parts.fit(X[1:], Y[1:])
    with pytest.raises(clml.UnsupportedError, match="alpha"):
        parts.set_params(alpha=1).fit(X, Y)


def test_multi_label_targets_are_refused_with_a_way_that_works():
    labels = np.column_stack([Y == 0, Y < 2])
    with pytest.raises(clml.UnsupportedError, match="OneVsRestClassifier"):
        MLPClassifier().fit(X, labels)
    assert (
        OneVsRestClassifier(MLPClassifier(8, random_state=0)).fit(X, labels).score(X, labels) > 0.9
    )


def test_without_scikit_learn_the_import_names_the_extra(python):
    script = """
import sys
sys.modules["sklearn"] = None
try:
    import clml.sklearn
except ImportError as error:
    print(error)
"""
    assert "clml[sklearn]" in python(script)
