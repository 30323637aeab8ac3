"""The results of a topic model's classifier."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import typed_classes, view
from ._errors import InputError


@dataclass(frozen=True, eq=False)
class ClassScores:
    """The arrays are in the order of the model's classes. A ratio of nothing is NaN."""

    accuracy: float
    majority_share: float  #: The accuracy of always answering the commonest class.
    unknown: int  #: Labels that are none of the classes. They count as errors.
    documents: NDArray[np.uint64]
    precision: NDArray[np.float64]
    recall: NDArray[np.float64]
    f1: NDArray[np.float64]

    @classmethod
    def _of(cls, scores: _native.LdaScores) -> Self:
        rows = view(scores.classes, scores.class_count)
        columns = (rows[name] for name in ("documents", "precision", "recall", "f1"))
        return cls(scores.accuracy, scores.majority_share, scores.unknown, *columns)


@dataclass(frozen=True, eq=False)
class Classification:
    """What `lda classify` writes, with an item or a row for each document."""

    predictions: list[Any]  #: Among the model's classes.
    probabilities: NDArray[np.float64]  #: A column for each of the model's classes.
    topics: list[dict[int, float]]  #: With their evidence, the strongest first.
    words: list[dict[str, float]]
    scores: ClassScores | None  #: If the documents have the label column.

    @classmethod
    def _of(
        cls, model: _native.LdaModel, corpus: _native.Corpus, got: _native.LdaPredictions
    ) -> Self:
        count, names = got.document_count, classes_of(model)
        classes = view(got.classes, count)
        topics, words = (
            view(reasons, count * got.reason_count).reshape(count, got.reason_count).tolist()
            for reasons in (got.topics, got.words)
        )
        scores = None
        if count and _native.corpus_get_info(corpus).label_column is not None:
            scores = ClassScores._of(_native.lda_score_classes(model, corpus, None, classes))
        return cls(
            [names[c] for c in classes],
            view(got.probabilities, count * len(names)).reshape(count, len(names)),
            [{k: evidence for k, evidence in row if evidence} for row in topics],
            [{_native.lda_model_class_word(model, w): e for w, e in row if e} for row in words],
            scores,
        )


def classes_of(model: _native.LdaModel) -> tuple[Any, ...]:
    names = (_native.lda_model_class(model, c) for c in itertools.count())
    return tuple(typed_classes(list(itertools.takewhile(lambda n: n is not None, names))).tolist())


def _spell(label: object) -> str:
    """As a table's cell. The library takes the text of NaN, and of pandas's NA, for no label."""
    if isinstance(label, bytes):
        return label.decode()
    if isinstance(label, Iterable) and not isinstance(label, str):
        raise InputError(f"a document has one label, not {label!r}")
    if isinstance(label, float | np.floating) and label.is_integer():
        return str(int(label))
    return "" if label is None else str(label)


def labels_of(labels: Iterable[object] | None, count: int) -> list[str] | None:
    if labels is None:
        return None
    listed = [_spell(label) for label in labels]
    if isinstance(labels, str | Mapping) or len(listed) != count:
        raise InputError(f"give the labels as a list of {count}, in the documents' order")
    return listed
