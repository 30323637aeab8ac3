"""Multilayer perceptrons: training them by RPROP, and predicting with them."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import PathLike, choose, names, numbered, to_bytes, typed_classes, view
from ._datasets import (
    Columns,
    Dataset,
    Reading,
    Table,
    is_file_or_table,
    read,
    rows_for_model,
)
from ._devices import Device, LazyHandle, context_for_job, context_of, is_short_job
from ._errors import Error, InputError
from ._progress import Progress, Reporting

Rows: TypeAlias = PathLike | Table | ArrayLike
ClassWeights: TypeAlias = Literal["balanced"] | Sequence[float] | Mapping[Any, float] | None

_ACTIVATIONS = numbered("tanh", "logistic", "relu", "linear")
_RULES = numbered("irprop-", "irprop+", "rprop-", "rprop+")
_PRECISIONS = numbered("float32", "tf32")
_EXPORTS = numbered("onnx", "fann", "c")
_EXPORT_SUFFIXES = numbered(".onnx", ".net", ".c")
_FIRST_STEP = 0.01


@dataclass(frozen=True)
class NetworkScores:
    """How well a network predicts. The fields of the other task are None."""

    rows: int  #: Those without a target do not count.
    accuracy: float | None = None
    #: (true class, predicted class): rows, for the pairs that occur.
    confusion: dict[tuple[Any, Any], int] | None = None
    rmse: float | None = None
    r_squared: float | None = None  #: The mean over the targets.
    mae: float | None = None
    balanced_accuracy: float | None = None
    f1: float | None = None  #: The mean over the classes.
    roc_auc: float | None = None  #: Also None if the rows are all of one class.
    log_loss: float | None = None
    #: Each metric of always predicting these rows' shares of the classes, or their mean.
    baseline: dict[str, float] | None = None


@dataclass(frozen=True)
class NetworkResult:
    """A metric over the folds, or a column's importance over the shuffles."""

    mean: float
    deviation: float
    samples: tuple[float, ...]  #: NaN where the metric is not defined.
    #: The metric of a constant prediction; or, for a column, the metric before any shuffle.
    baseline: float


def _by_name(results: _native.MlpResults) -> dict[str, NetworkResult]:
    items = (_native.mlp_results_get(results, i) for i in range(results.count))
    return {
        item.name: NetworkResult(
            item.mean,
            item.deviation,
            tuple(view(item.samples, results.sample_count).tolist()),
            item.baseline,
        )
        for item in items
    }


class Network(LazyHandle["_native.MlpPredictor"]):
    """A trained network, from `NetworkTrainer` or from a file of `mlp` or FANN.

    Rows are a file's name or a data frame, whose columns are matched by name, or an array of
    shape (rows, columns).
    """

    def __init__(self, model: _native.MlpModel, device: Device = None) -> None:
        if not isinstance(model, _native.Pointer):
            raise TypeError("a Network comes from Network.load or NetworkTrainer.run")
        self._model = model
        self._device = device

    @classmethod
    def load(cls, path: PathLike, *, device: Device = None) -> Self:
        """Reads a file that `save`, `mlp train` or FANN wrote."""
        return cls(_native.mlp_model_load(path), device)

    def save(self, path: PathLike, *, compact: bool = False) -> None:
        """Writes the file of `mlp train`. A compact one is smaller, but cannot be resumed."""
        _native.mlp_model_save(self._model, path, 0 if compact else self._save_flags)

    def export(
        self,
        path: PathLike,
        format: Literal["onnx", "fann", "c"] | None = None,
        name: str = "model",
    ) -> str:
        """Writes it for another program, by default as the ending .onnx, .net or .c says.

        Returns what goes into each input, and what each output means.
        """
        if format is None:
            kind = choose("the file's ending", Path(path).suffix.lower(), _EXPORT_SUFFIXES)
        else:
            kind = choose("format", format, _EXPORTS)
        exported = _native.mlp_model_export(self._model, kind, name)
        _native.output_save(path, exported.data, exported.size)
        return to_bytes(_native.mlp_model_describe_export(self._model, kind)).decode()

    def __getstate__(self) -> dict[str, Any]:
        stored = to_bytes(_native.mlp_model_encode(self._model, self._save_flags))
        return {"model": stored, "device": self._device}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._model = _native.mlp_model_decode(state["model"], len(state["model"]))
        self._device = state["device"]

    def _open(self) -> _native.MlpPredictor:
        return _native.mlp_predictor_create(context_of(self._device), self._model)

    @cached_property
    def _info(self) -> _native.MlpInfo:
        return _native.mlp_model_get_info(self._model)

    @property
    def _save_flags(self) -> int:
        return _native.MLP_SAVE_CHECKPOINT if self._info.is_checkpoint else 0

    @cached_property
    def _class_names(self) -> list[str]:
        count = self.widths[-1] if self._info.task == _native.TASK_CLASSIFY else 0
        return [_native.mlp_model_label(self._model, i) for i in range(count)]

    @cached_property
    def classes(self) -> NDArray[Any]:
        """In the order of the probabilities: integers or booleans if all are, or else text."""
        classes = typed_classes(self._class_names)
        classes.flags.writeable = False
        return classes

    @property
    def columns(self) -> dict[str, list[str] | None]:
        """The columns that it reads, in order, each with its categories or else None."""
        model, found = self._model, dict[str, list[str] | None]()
        for c in range(_native.mlp_model_column_count(model)):
            count = _native.mlp_model_category_count(model, c)
            categories = [_native.mlp_model_category(model, c, i) for i in range(count)]
            found[_native.mlp_model_column_name(model, c)] = categories or None
        return found

    @property
    def targets(self) -> list[str]:
        """The names of the columns that it predicts."""
        count = _native.mlp_model_target_count(self._model)
        return [_native.mlp_model_target_name(self._model, i) for i in range(count)]

    @cached_property
    def widths(self) -> tuple[int, ...]:
        """Of the inputs, the hidden layers and the outputs."""
        return tuple(view(self._info.widths, self._info.layer_count + 1).tolist())

    @property
    def activation(self) -> str | None:
        """Of the hidden layers. None for a FANN network, whose neurons each have their own."""
        if self._info.is_imported:
            return None
        return str(list(_ACTIVATIONS)[_native.mlp_model_activation(self._model)])

    @property
    def epochs(self) -> int:
        """How many were run."""
        return self._info.epochs

    @property
    def kept_epoch(self) -> int:
        """The weights are those after this many epochs."""
        return self._info.kept_epoch

    @property
    def losses(self) -> NDArray[Any]:
        """For each epoch, the fields `training_loss` and `validation_loss`."""
        return view(self._info.records, self.epochs)

    def weights(self) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
        """Each layer's matrix, of shape (inputs, outputs), and biases.

        They take unscaled numbers and one-hot categories, and give logits or unscaled targets.
        """
        sizes = [(inputs + 1) * outputs for inputs, outputs in pairwise(self.widths)]
        flat = np.empty(sum(sizes))
        _native.mlp_model_get_weights(self._model, flat, flat.size)
        parts = zip(np.split(flat, np.cumsum(sizes)[:-1]), self.widths[1:], strict=True)
        layers = [part.reshape(-1, outputs) for part, outputs in parts]
        return [(layer[:-1], layer[-1]) for layer in layers]

    def _is_short(self, rows: int) -> bool:
        job = _native.new("job", {})
        _native.mlp_predict_estimate(job, self._model, rows)
        return is_short_job(self._device, job)

    def _predict(
        self, source: Rows, reading: Reading, *, labels: bool
    ) -> NDArray[np.uint32] | NDArray[np.float64]:
        if is_file_or_table(source):
            use = _native.DATASET_FOR_PREDICTING
            rows = read(cast(Table, source), {"model": self._model}, reading, use)
        elif reading:
            raise TypeError(f"an array has no option {min(reading)!r}")
        else:
            rows = rows_for_model(self._model, (), cast(ArrayLike, source), None)
        count = _native.dataset_get_info(rows).row_count
        result = np.empty(count, np.uint32) if labels else np.empty((count, self.widths[-1]))
        outputs = (None, result) if labels else (result, None)
        if self._is_short(count):
            _native.mlp_model_predict_rows(self._model, rows, 0, count, *outputs)
        else:
            _native.mlp_predict(self._handle, rows, 0, count, *outputs)
        return result

    def predict(self, rows: Rows, **reading: Unpack[Reading]) -> NDArray[Any]:
        """Each row's class or target. Several targets give the shape (rows, targets)."""
        if self._class_names:
            return self.classes.take(cast(NDArray[Any], self._predict(rows, reading, labels=True)))
        values = self._predict(rows, reading, labels=False)
        return values[:, 0] if values.shape[1] == 1 else values

    def predict_proba(self, rows: Rows, **reading: Unpack[Reading]) -> NDArray[Any]:
        """Probabilities of shape (rows, classes)."""
        if not self._class_names:
            raise InputError("a regression has no probabilities")
        return self._predict(rows, reading, labels=False)

    def score(
        self, rows: Rows, target: Columns | ArrayLike = None, **reading: Unpack[Reading]
    ) -> NetworkScores:
        """Scores it, as `mlp eval` does.

        For an array, `target` holds the true values. For a file or a data frame, it names their
        columns if they were renamed.
        """
        found = self._read_with_targets(rows, target, reading)
        return self._score(found, 0, _native.dataset_get_info(found).row_count)

    def explain(
        self,
        rows: Rows,
        target: Columns | ArrayLike = None,
        *,
        metric: str | None = None,
        repeats: int = 10,
        seed: int = 1,
        chart: PathLike | None = None,
        progress: Progress = None,
        **reading: Unpack[Reading],
    ) -> dict[str, NetworkResult]:
        """Each column's permutation importance, the largest first, as `mlp explain` gives it.

        `rows` and `target` are as for `score`. `metric` names one of its results, by default
        "log_loss" or "r_squared". `chart` names an SVG file to draw.
        """
        found = self._read_with_targets(rows, target, reading)
        passes = max(repeats, 1) * _native.mlp_model_column_count(self._model)
        predictor = self._predictor(passes * _native.dataset_get_info(found).row_count)
        with Reporting(progress, "Shuffling") as report:
            results = _native.mlp_importance(
                predictor,
                found,
                {"metric": metric, "repeats": repeats, "seed": seed},
                progress=report,
            )
        if chart is not None:
            output = _native.output_create(chart, 0)
            _native.mlp_results_write_chart(results, output)
            _native.output_commit(output)
        return _by_name(results)

    def _read_with_targets(
        self, rows: Rows, target: Columns | ArrayLike, reading: Reading
    ) -> _native.Dataset:
        if is_file_or_table(rows):
            if not isinstance(target, str | int | list | tuple | None):
                raise TypeError("with a file or a data frame, `target` names columns of it")
            options: _native.DatasetOptionsFields = {
                "model": self._model,
                "target_columns": names(cast(Columns, target)),
            }
            return read(cast(Table, rows), options, reading, _native.DATASET_FOR_SCORING)
        if reading:
            raise TypeError(f"an array has no option {min(reading)!r}")
        arrays = cast(ArrayLike, rows), cast(ArrayLike, target)
        return rows_for_model(self._model, self._class_names, *arrays)

    def _predictor(self, rows: int) -> _native.MlpPredictor:
        if self._is_short(rows):
            return _native.mlp_predictor_create(context_of("ref"), self._model)
        return self._handle

    def _score(self, rows: _native.Dataset, first: int, count: int) -> NetworkScores:
        measured = _native.mlp_measure(self._predictor(count), rows, first, count, None)
        metrics = {name: m for name, m in _by_name(measured).items() if not math.isnan(m.mean)}
        fields: dict[str, Any] = {name: m.mean for name, m in metrics.items()}
        fields["baseline"] = {name: m.baseline for name, m in metrics.items()}
        if not self._class_names:
            return NetworkScores(measured.row_count, **fields)
        scores = measured.scores
        classes, cells = self.classes.tolist(), view(scores.cells, scores.cell_count).tolist()
        confusion = {(classes[actual], classes[predicted]): n for actual, predicted, n in cells}
        return NetworkScores(scores.row_count, confusion=confusion, **fields)

    def __repr__(self) -> str:
        return f"<Network {'-'.join(map(str, self.widths))} for {', '.join(self.targets)}>"


def _class_weights(dataset: Dataset, given: ClassWeights) -> NDArray[np.float32] | None:
    if given is None:
        return None
    if dataset.task != "classify":
        raise InputError("class_weights do not apply to a regression")
    weights = np.ones(_native.dataset_get_info(dataset._rows).output_count, np.float32)
    if isinstance(given, str):
        choose("class_weights by name", given, numbered("balanced"))
        _native.mlp_balance_classes(dataset._rows, None, weights, len(weights))
    elif isinstance(given, Mapping):
        classes = typed_classes(
            [_native.dataset_label(dataset._rows, i) for i in range(len(weights))]
        )
        for name, weight in given.items():
            weights[choose("a class", name, numbered(*classes.tolist()))] = weight
    elif len(given) != len(weights):
        raise InputError(f"class_weights has {len(given)} weights for {len(weights)} classes")
    else:
        weights[:] = given
    return weights


class NetworkTrainer:
    """Trains a network on a dataset, with the options, defaults and result of `mlp train`.

    `hidden` has the hidden layers' widths; None sizes one layer from the data. `seed` defaults to
    the dataset's. `network` is the latest result, also after Ctrl-C.
    """

    def __init__(
        self,
        dataset: Dataset,
        *,
        hidden: int | Iterable[int] | None = None,
        activation: Literal["tanh", "logistic", "relu", "linear"] | None = None,
        patience: int = 100,
        class_weights: ClassWeights = None,
        weight_decay: float | None = None,
        rule: Literal["irprop-", "irprop+", "rprop-", "rprop+"] = "irprop-",
        first_step: float | None = None,
        min_step: float = 1e-6,
        max_step: float = 1.0,
        precision: Literal["float32", "tf32"] = "float32",
        seed: int | None = None,
        device: Device = None,
    ) -> None:
        if not isinstance(dataset, Dataset):
            raise TypeError(f"give a clml.Dataset, not {type(dataset).__name__}")
        if first_step is None:
            first_step = min(max(_FIRST_STEP, min_step), max_step)
        self._dataset = dataset
        self._device = device
        self._is_resumed = False
        self._balances = isinstance(class_weights, str)
        self.network: Network | None = None
        self._options: _native.MlpOptionsFields = {
            "patience": patience,
            "class_weights": _class_weights(dataset, class_weights),
            "rule": choose("rule", rule, _RULES),
            "first_step": first_step,
            "min_step": min_step,
            "max_step": max_step,
            "precision": choose("precision", precision, _PRECISIONS),
            "seed": dataset._seed if seed is None else seed,
        }
        if activation is not None:
            self._options["activation"] = choose("activation", activation, _ACTIVATIONS)
        if weight_decay is not None:
            self._options["weight_decay"] = weight_decay
        if hidden is not None:
            widths = list(hidden) if isinstance(hidden, Iterable) else [hidden]
            if any(width < 1 for width in widths):
                raise InputError(f"hidden layers are at least 1 wide, not {widths}")
            # No layers must still be a pointer.
            self._options |= {"hidden": widths or [0], "hidden_count": len(widths)}

    @classmethod
    def resume(cls, network: Network, dataset: Dataset, *, device: Device = None) -> Self:
        """Carries on with the network's own options. Make the dataset as it was made before."""
        trainer = cls(dataset, device=device)
        trainer.network, trainer._is_resumed = network, True
        return trainer

    def cross_validate(
        self, epochs: int | None = None, *, progress: Progress = None
    ) -> dict[str, NetworkResult]:
        """Each metric over the folds of a `Dataset(..., folds=N)`, as `mlp train --folds` does."""
        rows, job = self._dataset._rows, _native.new("job", {})
        folds = _native.dataset_get_info(rows).fold_count
        if not folds or self._is_resumed:
            raise InputError("this needs a Dataset with folds, and a trainer that is not resumed")
        if epochs is None:
            epochs = _native.mlp_default_epochs(rows)
        for fold in range(folds):
            training = _native.dataset_fold_training(rows, fold)
            _native.mlp_estimate(job, training, self._options, epochs)
        context = context_for_job(self._device, job)
        flags = _native.MLP_BALANCE_FOLDS if self._balances else 0
        with Reporting(progress, "Cross-validating") as report:
            results = _native.mlp_cross_validate(
                context, rows, self._options, epochs, flags, progress=report
            )
        return _by_name(results)

    def _start(self, epochs: int) -> _native.MlpTrainer:
        rows, model = self._dataset._rows, self.network._model if self.network else None
        options, job = self._options, _native.new("job", {})
        if model:
            options = _native.new("mlp_options", {})
            _native.mlp_model_get_options(model, options)
        _native.mlp_estimate(job, rows, options, epochs)
        context = context_for_job(self._device, job)
        if model:
            return _native.mlp_trainer_resume(context, rows, model)
        return _native.mlp_trainer_create(context, rows, options)

    def _keep(self, trainer: _native.MlpTrainer) -> Network:
        self.network = Network(_native.mlp_trainer_get_model(trainer), self._device)
        return self.network

    def run(self, epochs: int | None = None, *, progress: Progress = None) -> Network:
        """Trains until the network has had `epochs` in all, or until patience runs out.

        The default is 1000, or 300 for a small table.
        """
        if epochs is None:
            epochs = _native.mlp_default_epochs(self._dataset._rows)
        done = self.network.epochs if self.network else 0
        if epochs < max(done, 1):
            raise InputError(f"epochs counts earlier runs too, and is at least {max(done, 1)}")
        trainer = self._start(epochs)
        try:
            with Reporting(progress, "Training") as report:
                _native.mlp_trainer_run(trainer, epochs - done, progress=report)
        except BaseException:
            with contextlib.suppress(Error):  # A run that diverged has nothing to keep.
                self._keep(trainer)
            raise
        return self._keep(trainer)

    def validation_scores(self) -> NetworkScores:
        """The latest network's scores on the rows that were held back."""
        held = self._dataset.validation_rows
        if not self.network or not held:
            raise InputError(
                "only a run with validation rows has these scores; see Dataset's validation"
            )
        return self.network._score(self._dataset._rows, len(self._dataset) - held, held)
