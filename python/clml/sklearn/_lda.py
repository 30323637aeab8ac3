"""scikit-learn's latent Dirichlet allocation, trained by Gibbs sampling."""

from __future__ import annotations

import inspect
import warnings
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs  # type: ignore[import-untyped]
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn import base, decomposition
from sklearn.exceptions import DataConversionWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from .._corpora import Corpus
from .._devices import Context, Device
from .._errors import InputError, UnsupportedError
from .._topics import Sampling, TopicTrainer

_SWEEPS_PER_ITERATION = 100
_MEAN_COUNT_OF_WEIGHTS = 2
_VARIATIONAL = (
    *("learning_method", "learning_decay", "learning_offset", "batch_size", "evaluate_every"),
    *("total_samples", "perp_tol", "mean_change_tol", "max_doc_update_iter"),
)


def _has_fractions(X: sparse.csr_array) -> bool:
    return bool(np.any(X.data % 1))


class LatentDirichletAllocation(
    base.ClassNamePrefixFeaturesOutMixin,  # type: ignore[misc]
    base.TransformerMixin,  # type: ignore[misc]
    base.BaseEstimator,  # type: ignore[misc]
):
    """Topics of a matrix of word counts. The fitted `clml.TopicModel` is `model_`.

    Each of `max_iter` iterations is 100 Gibbs sweeps. The priors are fitted too, unless one is
    given. Parameters of the variational method must stay at their defaults. Weights such as TF-IDF
    become counts, with a warning.
    """

    _parameter_constraints = decomposition.LatentDirichletAllocation._parameter_constraints

    def __init__(
        self,
        n_components: int = 10,
        *,
        doc_topic_prior: float | None = None,
        topic_word_prior: float | None = None,
        learning_method: str = "batch",
        learning_decay: float = 0.7,
        learning_offset: float = 10.0,
        max_iter: int = 10,
        batch_size: int = 128,
        evaluate_every: int = -1,
        total_samples: float = 1e6,
        perp_tol: float = 0.1,
        mean_change_tol: float = 1e-3,
        max_doc_update_iter: int = 100,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = None,
        device: Device = None,
    ) -> None:
        arguments = locals()
        self.__dict__.update({name: arguments[name] for name in self._own_parameters()})

    @staticmethod
    def _own_parameters() -> dict[str, Any]:
        parameters = inspect.signature(LatentDirichletAllocation).parameters
        return {name: parameter.default for name, parameter in parameters.items()}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags

    def _check_parameters(self) -> None:
        self._validate_params()
        for name, default in self._own_parameters().items():
            if name in _VARIATIONAL and getattr(self, name) != default:
                raise UnsupportedError(
                    f"{name}={getattr(self, name)!r} is not supported: training is by Gibbs "
                    f"sampling, on all documents at once. Leave it at {default!r}."
                )
        if 0 in (self.doc_topic_prior, self.topic_word_prior, self.max_iter):
            raise InputError("the priors and max_iter must be above 0")

    def _limited_device(self) -> Device:
        device: Device = self.device
        if self.n_jobs in (None, -1):
            return device
        if isinstance(device, Context):
            raise InputError("a Context has its own limit on threads, so leave out n_jobs")
        return Context(device, threads=effective_n_jobs(self.n_jobs))

    def _validate(self, X: ArrayLike, *, reset: bool) -> sparse.csr_array:
        X = validate_data(self, X, reset=reset, accept_sparse="csr", dtype=np.float64)
        check_non_negative(X, type(self).__name__)
        return sparse.csr_array(X)

    def _corpus(self, X: sparse.csr_array) -> Corpus:
        if _has_fractions(X) and self._scale == 1 and hasattr(self, "model_"):
            message = "X has fractions, which are rounded to counts of at least 1"
            warnings.warn(message, DataConversionWarning, stacklevel=3)
        counts = np.maximum(np.rint(X.data * self._scale), X.data > 0)
        words = getattr(self, "feature_names_in_", None)
        return Corpus.from_counts(sparse.csr_array((counts, X.indices, X.indptr), X.shape), words)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """X has a row for each document and a column for each word, and may be sparse."""
        self._check_parameters()
        self.__dict__.pop("model_", None)
        counts = self._validate(X, reset=True)
        self._scale = 1.0
        if _has_fractions(counts):
            self._scale = max(_MEAN_COUNT_OF_WEIGHTS / counts.data[counts.data > 0].mean(), 1)
            warnings.warn(
                f"X has fractions, which are multiplied by {self._scale:.3g} and rounded to counts "
                "of at least 1. LDA is a model of counts: prefer CountVectorizer to TF-IDF.",
                DataConversionWarning,
                stacklevel=2,
            )
        corpus = self._corpus(counts)
        self.random_state_ = check_random_state(self.random_state)
        sampling: Sampling = {"seed": int(self.random_state_.randint(2**31))}
        if self.doc_topic_prior is not None:
            sampling |= {"alpha": self.doc_topic_prior, "optimize_interval": 0}
        if self.topic_word_prior is not None:
            sampling |= {"beta": self.topic_word_prior, "optimize_interval": 0}
        trainer = TopicTrainer(corpus, self.n_components, device=self._limited_device(), **sampling)
        model = trainer.run(self.max_iter * _SWEEPS_PER_ITERATION, progress=bool(self.verbose))
        totals = model.topic_tokens + counts.shape[1] * model.beta
        self.components_ = model.topic_words() * totals[:, np.newaxis]
        self.doc_topic_prior_ = float(model.alpha.mean())
        self.topic_word_prior_ = model.beta
        self.n_iter_ = self.max_iter
        self._n_features_out = model.topics
        try:
            self.bound_ = model.perplexity(corpus, progress=False).perplexity
        except InputError:  # No document has two tokens.
            self.bound_ = np.nan
        self.model_ = model
        return self

    def _read(self, X: ArrayLike) -> Corpus:
        check_is_fitted(self, "model_")
        return self._corpus(self._validate(X, reset=False))

    def transform(self, X: ArrayLike, *, normalize: bool = True) -> NDArray[np.float64]:
        """Topic proportions; or without `normalize`, each topic's tokens plus its prior."""
        corpus = self._read(X)
        shares = self.model_.infer(corpus, progress=bool(self.verbose))
        if not normalize:
            shares *= (corpus.lengths + self.model_.alpha.sum())[:, np.newaxis]
        return shares

    def fit_transform(
        self, X: ArrayLike, y: object = None, *, normalize: bool = True
    ) -> NDArray[np.float64]:
        return self.fit(X, y).transform(X, normalize=normalize)

    def score(self, X: ArrayLike, y: object = None) -> float:
        """The log-likelihood of X, estimated by document completion. Higher is better."""
        corpus = self._read(X)
        scores = self.model_.perplexity(corpus, progress=False)
        return scores.log_likelihood * (scores.tokens_observed + scores.tokens_scored)

    def perplexity(self, X: ArrayLike) -> float:
        """By document completion, so it does not compare with scikit-learn's bound."""
        corpus = self._read(X)
        return self.model_.perplexity(corpus, progress=False).perplexity
