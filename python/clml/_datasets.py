"""The rows that networks are trained on and applied to: from files, data frames and arrays."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, Literal, Protocol, Self, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import PathLike, choice, choose, names, numbered
from ._errors import InputError, keyword_for, logger


class Table(Protocol):
    """A table of pandas, Polars, PyArrow or any other program that has Arrow's C stream."""

    def __arrow_c_stream__(self) -> object: ...


Columns: TypeAlias = str | int | Iterable[str | int] | None
DateOrder: TypeAlias = Literal["auto", "dmy", "mdy", "ymd"]
Task: TypeAlias = Literal["classify", "regress"]

_TASKS = numbered(None, "classify", "regress")
_FORMATS = numbered(None, "csv", "fann", "libsvm", "idx", "arff", "jsonl")
DATE_ORDERS = numbered(*map(_native.date_order_name, range(_native.DATE_YMD + 1)))
_TABLE_OPTIONS = {"decimal_comma", "date_order", "missing", "keep_case", "threads"}
_LABEL_UNSEEN = 2**32 - 2
_MOST_EVIDENT_CLASSES = 20


class Reading(TypedDict, total=False):
    """How a file is read, as by the options of `mlp`. A data frame takes the last five."""

    format: Literal["csv", "fann", "libsvm", "idx", "arff", "jsonl"]
    labels: PathLike
    encoding: str
    delimiter: str
    header: bool
    max_bytes: int
    decimal_comma: bool
    date_order: DateOrder
    missing: str | int | Iterable[str | int]
    keep_case: bool
    threads: int


def is_file_or_table(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "__arrow_c_stream__")


def _in_arrow_types(column: Any) -> Any:  # noqa: ANN401
    """Periods become dates. Bins become text, as does a mixture of text and other cells."""
    from pandas.api.types import infer_dtype

    values = getattr(column.dtype, "categories", column)
    kind = infer_dtype(values)
    if kind == "period":
        return column.astype(values.dtype).dt.start_time
    is_mixed = kind.startswith("mixed") and any(isinstance(value, str) for value in values)
    if is_mixed or kind == "interval":
        return column.astype(object).map(str, na_action="ignore")
    return column


def arrow_stream(table: Any) -> object:  # noqa: ANN401
    """pandas converts every column for this, and would fail even on one that is not read."""
    if hasattr(table, "isetitem"):
        table = table.copy(deep=False)
        for index in [i for i, dtype in enumerate(table.dtypes) if dtype.kind == "O"]:
            table.isetitem(index, _in_arrow_types(table.iloc[:, index]))
    elif hasattr(table, "iloc"):
        table = _in_arrow_types(table)
    return table.__arrow_c_stream__()


def _log_notes(rows: _native.Dataset, name: str, use: int) -> None:
    def note(text: str, option: str | None, is_warning: bool) -> None:
        hint = f" ({keyword_for(option)})" if option else ""
        logger.log(logging.WARNING if is_warning else logging.INFO, "%s%s", text, hint)

    _native.dataset_explain(rows, name, use, note)


def _check_numbering(table: Table, model: _native.MlpModel | None) -> None:
    """pandas numbers unnamed columns from 0 and libclml from 1, so they would match one off."""
    if model is None or not isinstance(next(iter(getattr(table, "columns", ())), None), Integral):
        return
    trained = _native.new("dataset_options", {})
    _native.mlp_model_get_dataset_options(model, trained)
    if trained.header != _native.CHOICE_YES:
        raise InputError("neither the model's columns nor these have names: give an array")


def read(
    source: PathLike | Table, options: _native.DatasetOptionsFields, reading: Reading, use: int
) -> _native.Dataset:
    is_file = isinstance(source, str | os.PathLike)
    if unknown := reading.keys() - (Reading.__optional_keys__ if is_file else _TABLE_OPTIONS):
        raise TypeError(f"a {'file' if is_file else 'data frame'} has no option {min(unknown)!r}")
    delimiter = reading.get("delimiter", "\0")
    if len(delimiter) != 1 or not delimiter.isascii():
        raise InputError(f"the delimiter is one ASCII character, not {delimiter!r}")
    keeps_case = _native.DATASET_KEEP_CASE if reading.get("keep_case") else 0
    missing = names(reading.get("missing"))
    options = options | {
        "format": choose("format", reading.get("format"), _FORMATS),
        "labels_path": reading.get("labels"),
        "encoding": reading.get("encoding"),
        "delimiter": ord(delimiter),
        "header": choice(reading.get("header")),
        "decimal_comma": choice(reading.get("decimal_comma")),
        "date_order": choose("date_order", reading.get("date_order") or "auto", DATE_ORDERS),
        "max_bytes": reading.get("max_bytes", 0),
        "missing_cells": names("") if "missing" in reading and not missing["count"] else missing,
        "flags": options.get("flags", 0) | keeps_case,
        "threads": reading.get("threads", 0),
    }
    if isinstance(source, str | os.PathLike):
        rows, name = _native.dataset_load(source, options), os.fspath(source)
    else:
        if getattr(source, "ndim", 2) == 1:
            raise TypeError("give a data frame, not a series; for one row, use frame.iloc[[i]]")
        _check_numbering(source, options.get("model"))
        rows, name = _native.dataset_read_arrow(arrow_stream(source), options), "a data frame"
    _log_notes(rows, name, use)
    return rows


def _numbers(values: ArrayLike, what: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf" or np.ma.is_masked(values):
        raise InputError(f"{what} must all be numbers; for text or gaps, give a data frame")
    return np.require(array, np.float32 if array.dtype == np.float32 else np.float64, ["C", "A"])


def _input_fields(inputs: ArrayLike) -> _native.DatasetArraysFields:
    rows = _numbers(inputs, "the inputs")
    if rows.ndim != 2 or rows.size == 0:
        raise InputError(f"the inputs have the shape (rows, columns), not {rows.shape}")
    fields: _native.DatasetArraysFields = {"row_count": len(rows), "input_count": rows.shape[1]}
    fields["inputs" if rows.dtype == np.float32 else "double_inputs"] = rows
    return fields


def _target_fields(targets: ArrayLike, row_count: int) -> _native.DatasetArraysFields:
    values = _numbers(targets, "the targets").astype(np.float64, copy=False)
    if values.ndim not in (1, 2) or len(values) != row_count:
        raise InputError(f"{row_count} rows cannot have targets of shape {values.shape}")
    return {"double_targets": values, "output_count": values.size // row_count}


def _find_classes(labels: ArrayLike, row_count: int) -> tuple[list[str], NDArray[np.uint32]]:
    """The names of the classes, and each row's index among them."""
    values = np.asarray(labels)
    if values.shape not in ((row_count,), (row_count, 1)):
        raise InputError(f"{row_count} rows need one class each, not the shape {values.shape}")
    values = values.ravel().astype(str) if values.dtype.kind == "S" else values.ravel()
    if values.dtype == object and not all(isinstance(item, str | int) for item in values):
        raise InputError("every row needs a class, which is text or a whole number")
    if values.dtype.kind == "f":
        if not np.all((abs(values) < 2**53) & (values == np.round(values))):
            raise InputError("every row needs a class, which is text or a whole number")
        values = values.astype(np.int64)
    classes, indices = np.unique(values, return_inverse=True)
    spelled = [str(c).lower() if isinstance(c, bool) else str(c) for c in classes.tolist()]
    return spelled, indices.astype(np.uint32)


def _infer_task(targets: NDArray[Any]) -> Task:
    if targets.dtype.kind == "f" or targets.shape[1:] not in ((), (1,)):
        return "regress"
    if targets.dtype.kind in "iu" and len(np.unique(targets)) > _MOST_EVIDENT_CLASSES:
        raise InputError('the targets are many whole numbers: give task="classify" or "regress"')
    return "classify"


def _hold_back(strata: NDArray[Any], fraction: float, seed: int) -> NDArray[np.bool_]:
    """Marks that fraction of each stratum's rows, at random, but never all of them."""
    order = np.random.default_rng(seed).permutation(len(strata))
    order = order[np.argsort(strata[order], kind="stable")]
    sizes = np.bincount(strata)
    wanted = np.minimum(np.round(sizes * fraction), sizes - 1)
    is_held = np.empty(len(strata), bool)
    is_held[order] = np.arange(len(strata)) < np.repeat(np.cumsum(sizes) - sizes + wanted, sizes)
    return is_held


def rows_for_model(
    model: _native.MlpModel, classes: Sequence[str], inputs: ArrayLike, targets: ArrayLike | None
) -> _native.Dataset:
    fields = _input_fields(inputs)
    fields |= {"model": model, "output_count": _native.mlp_model_output_count(model)}
    if targets is not None and classes:
        found, indices = _find_classes(targets, fields["row_count"])
        known = {name: index for index, name in enumerate(classes)}
        fields["labels"] = np.array([known.get(c, _LABEL_UNSEEN) for c in found], "u4")[indices]
    elif targets is not None:
        fields |= _target_fields(targets, fields["row_count"])
    return _native.dataset_create(fields)


class Dataset:
    """Rows to train a network on, encoded and scaled, from a file or a data frame.

    The options and their defaults are those of `mlp train`. `validation` is the fraction of rows
    to hold back: by default 0.15, but none of a small table, under 2000 rows, which trains with
    other defaults. `folds` prepares for `NetworkTrainer.cross_validate`. How the data was read goes
    to the logger `clml`.
    """

    def __init__(
        self,
        source: PathLike | Table,
        *,
        target: Columns = None,
        task: Task | None = None,
        features: Columns = None,
        ignore: Columns = None,
        numeric: Columns = None,
        categorical: Columns = None,
        dates: Columns = None,
        validation: float | None = None,
        scale: bool = True,
        seed: int = 1,
        folds: int = 0,
        group: str | None = None,
        time: str | None = None,
        in_order: bool = False,
        **reading: Unpack[Reading],
    ) -> None:
        if not is_file_or_table(source):
            raise TypeError("give a file's name or a data frame, or use Dataset.from_arrays")
        options: _native.DatasetOptionsFields = {
            "target_columns": names(target),
            "task": choose("task", task, _TASKS),
            "feature_columns": names(features),
            "ignore_columns": names(ignore),
            "numeric_columns": names(numeric),
            "categorical_columns": names(categorical),
            "date_columns": names(dates),
            "validation_fraction": -1 if validation is None else validation,
            "flags": (0 if scale else _native.DATASET_UNSCALED)
            | (_native.DATASET_IN_ORDER if in_order else 0),
            "seed": seed,
            "folds": folds,
            "group_column": group,
            "time_column": time,
        }
        self._rows = read(source, options, reading, _native.DATASET_FOR_TRAINING)
        self._seed = seed

    @classmethod
    def from_arrays(
        cls,
        inputs: ArrayLike,
        targets: ArrayLike,
        *,
        task: Task | None = None,
        validation: float | None = None,
        scale: bool = True,
        seed: int = 1,
    ) -> Self:
        """From numbers of shape (rows, columns), with a class, a number or several for each row.

        Without `task`, floats make a regression. Text, booleans and up to 20 integers are classes.
        """
        if is_file_or_table(inputs):  # Its columns would lose the names that predicting goes by.
            raise TypeError("for a file or a data frame, use Dataset(source, target=NAME)")
        fields = _input_fields(inputs)
        count = fields["row_count"]
        choose("task", task, _TASKS)
        if (task or _infer_task(np.asarray(targets))) == "classify":
            classes, strata = _find_classes(targets, count)
            fields |= {
                "labels": strata,
                "output_count": len(classes),
                "class_names": names(classes),
            }
        else:
            strata = np.zeros(count, np.uint32)
            fields |= _target_fields(targets, count)
        is_small = validation is None and count < _native.DATASET_LARGE_ROWS
        if validation is None:
            validation = 0 if is_small else _native.DATASET_VALIDATION
        if not 0 <= validation < 1:
            raise InputError(f"validation is from 0 to below 1, not {validation}")
        if validation:
            is_held = _hold_back(strata, validation, seed)
            order = np.argsort(is_held, kind="stable")
            for key in ("inputs", "double_inputs", "labels", "double_targets"):
                if key in fields:
                    fields[key] = np.asarray(fields[key])[order]
            fields["validation_rows"] = int(is_held.sum())
        fields["flags"] = 0 if scale else _native.DATASET_UNSCALED
        fields["flags"] |= _native.DATASET_SMALL if is_small else 0
        dataset = cls.__new__(cls)
        dataset._rows, dataset._seed = _native.dataset_create(fields), seed
        return dataset

    def __len__(self) -> int:
        return _native.dataset_get_info(self._rows).row_count

    @property
    def validation_rows(self) -> int:
        """How many of the rows are held back."""
        return _native.dataset_get_info(self._rows).validation_rows

    @property
    def task(self) -> str:
        """Either "classify" or "regress"."""
        return str(list(_TASKS)[_native.dataset_get_info(self._rows).task])

    @property
    def columns(self) -> dict[str, str]:
        """Each column's role, such as "number", "date input" or "target", or why it is left out."""
        count = _native.dataset_get_info(self._rows).column_count
        found = (_native.dataset_get_column(self._rows, i) for i in range(count))
        return {column.name: _native.column_role_name(column.role) for column in found}

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} rows to {self.task}, {self.validation_rows} held back>"
