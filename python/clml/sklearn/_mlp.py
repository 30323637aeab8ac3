"""scikit-learn's multilayer perceptrons, trained by RPROP."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn import base, neural_network
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils._param_validation import StrOptions
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from .. import _native
from .._arrays import view
from .._datasets import Dataset, Task
from .._devices import Device
from .._errors import InputError, UnsupportedError
from .._networks import NetworkTrainer
from .._progress import Reporting

_RandomState: TypeAlias = int | np.random.RandomState | None

_FLOATS = [np.float64, np.float32]
_DENSE_VALUES_AT_ONCE = 1 << 24
# scikit-learn divides alpha by the rows of a batch, which by default are at most this many.
_BATCH_ROWS = 200
_OTHER_SOLVERS = (
    *("solver", "batch_size", "learning_rate", "learning_rate_init", "power_t", "shuffle"),
    *("momentum", "nesterovs_momentum", "beta_1", "beta_2", "epsilon", "max_fun", "loss"),
)
_KEPT_BY_WARM_START = ("hidden_layer_sizes", "activation", "alpha", "early_stopping")


def _constraints(peer: type[base.BaseEstimator]) -> dict[str, Any]:
    rules = peer._parameter_constraints
    return {**rules, "alpha": [*rules["alpha"], StrOptions({"auto"})]}


class _Perceptron(base.BaseEstimator):  # type: ignore[misc]
    """What the classifier and the regressor share."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _store(self, arguments: dict[str, Any]) -> None:
        for name in self._get_param_names():
            setattr(self, name, arguments[name])

    def _check_parameters(self) -> None:
        self._validate_params()
        for name, parameter in inspect.signature(type(self)).parameters.items():
            if name in _OTHER_SOLVERS and getattr(self, name) != parameter.default:
                raise UnsupportedError(
                    f"{name}={getattr(self, name)!r} is not supported: training is by RPROP, on "
                    f"all rows at once. Leave it at {parameter.default!r}."
                )

    def _make_trainer(self, X: ArrayLike, y: NDArray[Any], task: Task) -> NetworkTrainer:
        if np.prod(np.shape(X), dtype=float) > _native.DATASET_MAX_VALUES:
            raise InputError(
                f"X of shape {np.shape(X)} is past the limit of {_native.DATASET_MAX_VALUES} "
                "values, zeros included; reduce its columns first, as with TruncatedSVD"
            )
        settings = {name: np.ravel(getattr(self, name)).tolist() for name in _KEPT_BY_WARM_START}
        is_resumed = self.warm_start and hasattr(self, "network_")
        if not is_resumed:
            self._seed = int(check_random_state(self.random_state).randint(2**31))
            self._settings = settings
        elif settings != self._settings:
            raise UnsupportedError(f"warm_start cannot change {', '.join(_KEPT_BY_WARM_START)}")
        is_auto = self.alpha == "auto"
        # None asks for the defaults of a small table.
        unwatched = None if is_auto and len(y) < _native.DATASET_LARGE_ROWS else 0
        dataset = Dataset.from_arrays(
            sparse.csr_array(X).toarray() if sparse.issparse(X) else X,
            y,
            task=task,
            validation=self.validation_fraction if self.early_stopping else unwatched,
            seed=self._seed,
        )
        if self.early_stopping and not dataset.validation_rows:
            raise InputError("early_stopping needs more rows, or a larger validation_fraction")
        if is_resumed:
            return NetworkTrainer.resume(self.network_, dataset, device=self.device)
        batch_rows = min(len(dataset) - dataset.validation_rows, _BATCH_ROWS)
        return NetworkTrainer(
            dataset,
            hidden=self.hidden_layer_sizes,
            activation="linear" if self.activation == "identity" else self.activation,
            patience=0,
            weight_decay=None if is_auto else self.alpha / batch_rows,
            device=self.device,
        )

    def _run(self, trainer: _native.MlpTrainer) -> bool:
        """Applies scikit-learn's rule for stopping, and says whether it was met."""
        watched = "validation_loss" if self.early_stopping else "training_loss"
        done, stalled, best = 0, 0, np.inf
        with Reporting(bool(self.verbose), "Training") as report:
            while done < self.max_iter and stalled <= self.n_iter_no_change:
                # The rule cannot be met sooner than this.
                epochs = int(min(self.max_iter - done, self.n_iter_no_change + 1 - stalled))
                _native.mlp_trainer_run(trainer, epochs)
                info = _native.mlp_trainer_get_info(trainer)
                for loss in view(info.records, info.epochs)[watched][-epochs:].tolist():
                    stalled = stalled + 1 if loss > best - self.tol else 0
                    best = min(best, loss)
                done += epochs
                if report:
                    report(done, self.max_iter)
        self.n_iter_ = done
        return bool(stalled > self.n_iter_no_change)

    def _fit(self, X: ArrayLike, y: NDArray[Any], task: Task) -> None:
        trainer = self._make_trainer(X, y, task)
        running = trainer._start(self.max_iter)
        has_converged = self._run(running)
        network = self.network_ = trainer._keep(running)
        self.coefs_, self.intercepts_ = map(list, zip(*network.weights(), strict=True))
        self.n_layers_ = len(network.widths)
        self.n_outputs_ = network.widths[-1]
        self.t_ = network.epochs * (len(y) - trainer._dataset.validation_rows)
        self.loss_curve_ = network.losses["training_loss"].tolist()
        self.loss_ = self.loss_curve_[-1]
        self.best_loss_ = None if self.early_stopping else min(self.loss_curve_)
        self.best_validation_score_ = None
        if self.early_stopping:
            scores = trainer.validation_scores()
            self.best_validation_score_ = (
                scores.accuracy if task == "classify" else scores.r_squared
            )
        if not has_converged:
            message = f"The loss was still falling after max_iter={self.max_iter} epochs."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def _dense_batches(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        check_is_fitted(self, "network_")
        rows = validate_data(self, X, accept_sparse="csr", dtype=_FLOATS, reset=False)
        if not sparse.issparse(rows):
            return iter([rows])
        step = max(_DENSE_VALUES_AT_ONCE // rows.shape[1], 1)
        return (rows[first : first + step].toarray() for first in range(0, rows.shape[0], step))


class MLPClassifier(base.ClassifierMixin, _Perceptron):  # type: ignore[misc]
    """scikit-learn's MLPClassifier, trained by RPROP on `device`. `network_` is the clml.Network.

    The parameters of Adam, SGD and L-BFGS must stay at their defaults. Each row has one class.
    """

    _parameter_constraints = _constraints(neural_network.MLPClassifier)

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (100,),
        activation: str = "relu",
        *,
        solver: str = "adam",
        alpha: float | str = "auto",
        batch_size: int | str = "auto",
        learning_rate: str = "constant",
        learning_rate_init: float = 1e-3,
        power_t: float = 0.5,
        max_iter: int = 200,
        shuffle: bool = True,
        random_state: _RandomState = None,
        tol: float = 1e-4,
        verbose: bool = False,
        warm_start: bool = False,
        momentum: float = 0.9,
        nesterovs_momentum: bool = True,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float = 1e-8,
        n_iter_no_change: int = 10,
        max_fun: int = 15000,
        device: Device = None,
    ) -> None:
        self._store(locals())

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Trains on X, which may be sparse, to predict the classes y."""
        self._check_parameters()
        X, labels = validate_data(self, X, y, accept_sparse="csr", dtype=_FLOATS, multi_output=True)
        if labels.ndim == 2 and labels.shape[1] > 1:
            raise UnsupportedError(
                "multi-label y is not supported; wrap the classifier in OneVsRestClassifier"
            )
        labels = column_or_1d(labels, warn=True)
        check_classification_targets(labels)
        classes, indices = np.unique(labels, return_inverse=True)
        self._fit(X, indices, "classify")
        self.classes_ = classes
        self.out_activation_ = "softmax"
        if len(classes) == 2:  # A softmax of two is the logistic function of their difference.
            self.coefs_[-1] = np.diff(self.coefs_[-1])
            self.intercepts_[-1] = np.diff(self.intercepts_[-1])
            self.n_outputs_, self.out_activation_ = 1, "logistic"
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Each row's likeliest class."""
        indices = np.concatenate([self.network_.predict(rows) for rows in self._dense_batches(X)])
        return np.take(self.classes_, indices)

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """Probabilities of shape (rows, classes), in the order of `classes_`."""
        return np.concatenate([self.network_.predict_proba(x) for x in self._dense_batches(X)])

    def predict_log_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """The logarithms of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))


class MLPRegressor(base.RegressorMixin, _Perceptron):  # type: ignore[misc]
    """scikit-learn's MLPRegressor, trained by RPROP on `device`. `network_` is the clml.Network.

    `loss` and the parameters of Adam, SGD and L-BFGS must stay at their defaults. The loss, and so
    `tol`, is in standardised targets.
    """

    _parameter_constraints = _constraints(neural_network.MLPRegressor)

    def __init__(
        self,
        loss: str = "squared_error",
        hidden_layer_sizes: int | Sequence[int] = (100,),
        activation: str = "relu",
        *,
        solver: str = "adam",
        alpha: float | str = "auto",
        batch_size: int | str = "auto",
        learning_rate: str = "constant",
        learning_rate_init: float = 1e-3,
        power_t: float = 0.5,
        max_iter: int = 200,
        shuffle: bool = True,
        random_state: _RandomState = None,
        tol: float = 1e-4,
        verbose: bool = False,
        warm_start: bool = False,
        momentum: float = 0.9,
        nesterovs_momentum: bool = True,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float = 1e-8,
        n_iter_no_change: int = 10,
        max_fun: int = 15000,
        device: Device = None,
    ) -> None:
        self._store(locals())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Trains on X, which may be sparse, to predict one column y or several."""
        self._check_parameters()
        X, targets = validate_data(
            self, X, y, accept_sparse="csr", dtype=_FLOATS, multi_output=True, y_numeric=True
        )
        self._fit(X, targets, "regress")
        self.out_activation_ = "identity"
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.float64]:
        """A value for each row, or the shape (rows, targets) for several."""
        return np.concatenate([self.network_.predict(rows) for rows in self._dense_batches(X)])
