"""Topic models: latent Dirichlet allocation by collapsed Gibbs sampling."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias, TypedDict, Unpack, get_args

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import PathLike, choose, dtype_of, numbered, to_bytes, view
from ._classes import Classification, ClassScores, classes_of, labels_of
from ._corpora import Corpus, CorpusReading, Source
from ._datasets import DATE_ORDERS, DateOrder
from ._devices import Device, context_for_job
from ._errors import Error, InputError
from ._progress import Progress, Reporting

#: A Corpus with the model's vocabulary, or what `Corpus` reads for the model.
Documents: TypeAlias = Corpus | Source
ExportFormat: TypeAlias = Literal[
    "topic-keys",
    "doc-topics",
    "word-topic-counts",
    "state",
    "pyldavis",
    "topic-words",
    "documents",
    "documents-jsonl",
]

_EXPORTS = numbered(*get_args(ExportFormat))
_SWEEPS_PER_BURN_IN_SWEEP = 5


class Sampling(TypedDict, total=False):
    """The options of `lda train`, with its defaults."""

    alpha: float  #: The first document-topic prior, for each topic: 5 / topics.
    beta: float  #: The first topic-word prior: 0.01.
    optimize_interval: int  #: The priors are fitted every 10 sweeps; 0 keeps them fixed.
    burn_in: int  #: But not in the first 100.
    seed: int  #: 1.


class Inference(TypedDict, total=False):
    """The options of `lda infer`, with its defaults."""

    sweeps: int  #: 100.
    burn_in: int  #: The first sweeps, which are left out of the mean: a fifth.
    seed: int  #: 1.


@dataclass(frozen=True)
class Perplexity:
    """Of one half of each document, given the other half."""

    perplexity: float  #: Lower is better.
    log_likelihood: float  #: For each token that was scored.
    tokens_observed: int
    tokens_scored: int


@dataclass(frozen=True, eq=False)
class Coherence:
    """For each topic. Higher is better, and a topic with fewer than two words has NaN."""

    npmi: NDArray[np.float64]
    umass: NDArray[np.float64]


@dataclass(frozen=True)
class TopicComparison:
    """The scores of one number of topics, as means over the seeds."""

    topics: int
    perplexity: float  #: Of the held-out documents.
    perplexity_range: float  #: The worst seed's minus the best seed's.
    npmi: float
    umass: float
    stability: float  #: The fraction of top words that another seed finds too.


def _known(options: Sampling | Inference, kind: type[Any]) -> Any:  # noqa: ANN401
    if unknown := options.keys() - kind.__optional_keys__:
        raise TypeError(f"there is no option {min(unknown)!r}")
    return options


def _handle_of(corpus: Corpus) -> _native.Corpus:
    if not isinstance(corpus, Corpus):
        raise TypeError(f"give a clml.Corpus, not {type(corpus).__name__}")
    return corpus._corpus


def _training_context(device: Device, corpus: Corpus, topics: int, sweeps: int) -> _native.Context:
    job = _native.new("job", {})
    _native.lda_estimate(job, _handle_of(corpus), topics, sweeps)
    return context_for_job(device, job)


class TopicModel:
    """Topics, from `TopicTrainer` or from a file of `lda train`. It never changes."""

    def __init__(self, model: _native.LdaModel, device: Device = None) -> None:
        if not isinstance(model, _native.Pointer):
            raise TypeError("a TopicModel comes from TopicModel.load or TopicTrainer.run")
        self._model = model
        self._device = device

    @classmethod
    def load(cls, path: PathLike, *, device: Device = None) -> Self:
        """Reads a file that `save` or `lda train` wrote."""
        return cls(_native.lda_model_load(path), device)

    def save(self, path: PathLike, *, compact: bool = False) -> None:
        """Writes the file of `lda train`. A compact one is smaller, but cannot be resumed."""
        _native.lda_model_save(self._model, path, 0 if compact else self._save_flags)

    def __getstate__(self) -> dict[str, Any]:
        stored = to_bytes(_native.lda_model_encode(self._model, self._save_flags))
        return {"model": stored, "device": self._device}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._model = _native.lda_model_decode(state["model"], len(state["model"]))
        self._device = state["device"]

    def __repr__(self) -> str:
        words = self._info.word_count
        return f"<TopicModel of {self.topics} topics, {words} words, {self.sweeps} sweeps>"

    @cached_property
    def _info(self) -> _native.LdaInfo:
        return _native.lda_model_get_info(self._model)

    @property
    def _save_flags(self) -> int:
        return _native.LDA_SAVE_ASSIGNMENTS if self._info.assignments else 0

    @property
    def topics(self) -> int:
        return self._info.topic_count

    @property
    def sweeps(self) -> int:
        return self._info.sweeps

    @property
    def alpha(self) -> NDArray[np.float64]:
        """The document-topic prior of each topic."""
        return view(self._info.alpha, self.topics)

    @property
    def beta(self) -> float:
        """The topic-word prior."""
        return self._info.beta

    @property
    def topic_tokens(self) -> NDArray[np.uint64]:
        """How many tokens of the training documents each topic has."""
        return view(self._info.topic_tokens, self.topics)

    @property
    def log_likelihood(self) -> float:
        """For each training token: MALLET's "LL/token"."""
        return self._info.log_likelihood

    @property
    def history(self) -> NDArray[np.void]:
        """The fields "sweep" and "log_likelihood", at the start and at every tenth sweep."""
        return view(self._info.records, self._info.record_count)

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        return tuple(_native.lda_model_word(self._model, w) for w in range(self._info.word_count))

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """Of the training documents."""
        return tuple(_native.lda_model_id(self._model, d) for d in range(self._info.document_count))

    def top_words(self, count: int = 10) -> list[dict[str, float]]:
        """For each topic, its likeliest words in order, with their probabilities."""
        top = _native.lda_model_top_words(self._model, count)
        return [
            {
                _native.lda_model_word(self._model, top.words[i].word): top.words[i].probability
                for i in range(top.offsets[topic], top.offsets[topic + 1])
            }
            for topic in range(self.topics)
        ]

    def topic_words(self) -> NDArray[np.float64]:
        """The probabilities of the words, of shape (topics, words). Rows sum to 1."""
        matrix = np.empty((self.topics, self._info.word_count))
        for topic, row in enumerate(matrix):
            _native.lda_model_topic_words(self._model, topic, row)
        return matrix

    def document_topics(self) -> NDArray[np.float64]:
        """The training documents' topic proportions, of shape (documents, topics)."""
        matrix = np.empty((self._info.document_count, self.topics))
        for document, row in enumerate(matrix):
            _native.lda_model_document_shares(self._model, document, row)
        return matrix

    def _read(self, documents: Documents, progress: Progress) -> Corpus:
        if isinstance(documents, Corpus):
            return documents
        return Corpus(documents, model=self, progress=False if callable(progress) else progress)

    def _inference(self, corpus: Corpus, given: Inference) -> _native.LdaInferOptionsFields:
        options: _native.LdaInferOptionsFields = _known(given, Inference)
        if "sweeps" in given:
            options.setdefault("burn_in", given["sweeps"] // _SWEEPS_PER_BURN_IN_SWEEP)
        job = _native.new("job", {})
        _native.lda_infer_estimate(job, self._model, corpus._corpus, options)
        return options | {"context": context_for_job(self._device, job)}

    def infer(
        self, documents: Documents, *, progress: Progress = None, **inference: Unpack[Inference]
    ) -> NDArray[np.float64]:
        """Topic proportions, of shape (documents, topics). No row depends on another."""
        corpus = self._read(documents, progress)
        options = self._inference(corpus, inference)
        shares = np.empty((len(corpus), self.topics))
        with Reporting(progress, "Inferring") as report:
            _native.lda_infer(
                self._model, corpus._corpus, 0, len(corpus), options, shares, progress=report
            )
        return shares

    def similar(
        self,
        documents: Documents,
        to: str | int,
        count: int = 10,
        *,
        progress: Progress = None,
        **inference: Unpack[Inference],
    ) -> dict[str, float]:
        """The ids of the documents nearest to the one whose id is `to`, with their distances."""
        corpus = self._read(documents, progress)
        options = self._inference(corpus, inference)
        with Reporting(progress, "Inferring") as report:
            found = _native.lda_find_similar(
                self._model, corpus._corpus, str(to), count, options, progress=report
            )
        nearest: dict[str, float] = {}
        for document, distance in view(found.neighbors, found.count).tolist():
            nearest.setdefault(_native.corpus_id(corpus._corpus, document), distance)
        return nearest

    def perplexity(
        self, documents: Documents, *, progress: Progress = None, **inference: Unpack[Inference]
    ) -> Perplexity:
        """How well it predicts documents that it was not trained on, by document completion."""
        corpus = self._read(documents, progress)
        options = self._inference(corpus, inference)
        with Reporting(progress, "Scoring") as report:
            got = _native.lda_measure_perplexity(
                self._model, corpus._corpus, options, progress=report
            )
        return Perplexity(
            got.perplexity, got.log_likelihood, got.tokens_observed, got.tokens_scored
        )

    def coherence(
        self, documents: Documents, *, top_words: int = 10, progress: Progress = None
    ) -> Coherence:
        """How often each topic's top words occur together in these documents."""
        corpus = self._read(documents, progress)
        scores = np.zeros(self.topics, dtype_of("lda_coherence"))
        with Reporting(progress, "Scoring") as report:
            _native.lda_measure_coherence(
                self._model, corpus._corpus, {"top_words": top_words}, scores, progress=report
            )
        return Coherence(scores["npmi"], scores["umass"])

    def with_classifier(
        self,
        documents: Documents,
        labels: str | Iterable[object] | None = None,
        *,
        progress: Progress = None,
    ) -> Self:
        """A copy that can `classify`, as after `lda train --label`.

        `labels` is a column's name, or a label for each document, with None or NaN for none. A
        Corpus that was read with `label_column` has its own.
        """
        if isinstance(documents, Corpus):
            corpus = documents
        elif isinstance(labels, str):
            corpus, labels = Corpus(documents, model=self, label_column=labels), None
        else:
            corpus = Corpus(documents, model=self, keep_removed_words=True)
        listed = labels_of(labels, len(corpus))
        options = self._inference(corpus, {})
        made = copy.copy(self)
        with Reporting(progress, "Training") as report:
            _native.lda_train_classifier(
                made._model, corpus._corpus, listed, options, progress=report
            )
        return made

    @property
    def classes(self) -> tuple[Any, ...]:
        """Of the classifier, if there is one: integers or booleans if all are, or else text."""
        return classes_of(self._model)

    @property
    def held_out(self) -> ClassScores | None:
        """The classifier's scores by cross-validation; None without one."""
        scores = _native.lda_model_held_out(self._model)
        return ClassScores._of(scores) if scores else None

    def classify(
        self,
        documents: Documents,
        *,
        explain: int = 0,
        progress: Progress = None,
        **inference: Unpack[Inference],
    ) -> Classification:
        """Predicts each document's class, and gives up to `explain` topics and words for it."""
        corpus = self._read(documents, progress)
        options = self._inference(corpus, inference)
        with Reporting(progress, "Classifying") as report:
            got = _native.lda_classify(
                self._model, corpus._corpus, 0, len(corpus), explain, options, progress=report
            )
        return Classification._of(self._model, corpus._corpus, got)

    def _write(
        self,
        path: PathLike,
        format: int,
        documents: Documents | None,
        options: _native.LdaExportOptionsFields,
        progress: Progress,
    ) -> None:
        if documents is not None:
            corpus = self._read(documents, progress)
            options = options | {"corpus": corpus._corpus}
            if not _native.lda_model_was_trained_on(self._model, corpus._corpus):
                options["inference"] = self._inference(corpus, {})
        output = _native.output_create(path, _native.OUTPUT_GZIP_BY_NAME)
        try:
            with Reporting(progress, "Writing") as report:
                _native.lda_export(self._model, format, options, output, progress=report)
            _native.output_commit(output)
        finally:
            del output  # A traceback must not keep an unfinished file.

    def export(
        self,
        path: PathLike,
        format: ExportFormat,
        documents: Documents | None = None,
        *,
        top_words: int = 20,
        progress: Progress = None,
    ) -> None:
        """Writes a format of `lda export`, about `documents` or else the training documents.

        "state" is MALLET's, and needs the training documents.
        """
        kind = choose("format", format, _EXPORTS)
        self._write(path, kind, documents, {"top_words": top_words}, progress)

    def report(
        self,
        path: PathLike,
        documents: Documents | None = None,
        *,
        by: str | None = None,
        date_order: DateOrder = "auto",
        title: str = "Topics",
        top_words: int = 10,
        top_documents: int = 3,
        progress: Progress = None,
    ) -> None:
        """Writes the HTML page of `lda report`.

        Documents add coherence and excerpts; a Corpus needs `keep_texts` for those. `by` names a
        column of classes or dates that groups the documents; for a Corpus, its first kept one does.
        """
        if documents is not None and not isinstance(documents, Corpus):
            reading: CorpusReading = {"keep": by} if by else {}
            reading["keep_texts"] = True
            documents = Corpus(documents, model=self, **reading)
        elif by is not None:
            raise InputError("`by` needs a file or a data frame to read the column from")
        options: _native.LdaExportOptionsFields = {
            "date_order": choose("date_order", date_order, DATE_ORDERS),
            "title": title,
            "top_words": top_words,
            "top_documents": top_documents,
        }
        self._write(path, _native.LDA_REPORT_HTML, documents, options, progress)


class TopicTrainer:
    """Finds topics, with the options, defaults and result of `lda train`, on any device.

    `model` is the latest result, also after Ctrl-C.
    """

    def __init__(
        self, corpus: Corpus, topics: int, *, device: Device = None, **sampling: Unpack[Sampling]
    ) -> None:
        _handle_of(corpus)
        self._corpus = corpus
        self._topics = topics
        self._device = device
        self._options: _native.LdaOptionsFields = _known(sampling, Sampling)
        self.model: TopicModel | None = None

    @classmethod
    def resume(cls, model: TopicModel, documents: Documents, *, device: Device = None) -> Self:
        """Carries on from a model on its training documents, as if there had been no break."""
        trainer = cls(model._read(documents, None), model.topics, device=device)
        trainer.model = model
        return trainer

    def _keep(self, trainer: _native.LdaTrainer) -> TopicModel:
        self.model = TopicModel(_native.lda_trainer_get_model(trainer), self._device)
        return self.model

    def run(self, sweeps: int = 1000, *, progress: Progress = None) -> TopicModel:
        """Trains until the model has had `sweeps` in all."""
        done = self.model.sweeps if self.model else 0
        if sweeps < max(done, 1):
            raise InputError(f"sweeps counts earlier runs too, and is at least {max(done, 1)}")
        context = _training_context(self._device, self._corpus, self._topics, sweeps - done)
        corpus = self._corpus._corpus
        if self.model:
            trainer = _native.lda_trainer_resume(context, corpus, self.model._model)
        else:
            trainer = _native.lda_trainer_create(context, corpus, self._topics, self._options)
        try:
            with Reporting(progress, "Training") as report:
                _native.lda_trainer_run(trainer, sweeps - done, progress=report)
        except BaseException:
            with contextlib.suppress(Error):  # A device that failed has nothing to keep.
                self._keep(trainer)
            raise
        return self._keep(trainer)


def compare_topics(
    corpus: Corpus,
    topics: Iterable[int],
    *,
    sweeps: int = 1000,
    seeds: int = 3,
    held_out: float = 0.1,
    top_words: int = 10,
    device: Device = None,
    progress: Progress = None,
    **sampling: Unpack[Sampling],
) -> list[TopicComparison]:
    """Trains with each number of topics and several seeds, and scores them, as `lda sweep` does."""
    counts = list(topics)
    if not counts:
        raise InputError("give at least one number of topics")
    context = _training_context(device, corpus, max(counts), sweeps * seeds * len(counts))
    options: _native.LdaCompareOptionsFields = {
        "training": _known(sampling, Sampling),
        "inference": {"seed": sampling.get("seed", 1)},
        "sweeps": sweeps,
        "seeds": seeds,
        "held_out_fraction": held_out,
        "top_words": top_words,
    }
    results = np.zeros(len(counts), dtype_of("lda_comparison"))
    with Reporting(progress, "Comparing") as report:
        _native.lda_compare(
            context, corpus._corpus, counts, len(counts), options, results, progress=report
        )
    return [
        TopicComparison(count, perplexity, spread, npmi, umass, stability)
        for count, _, perplexity, spread, (npmi, umass), stability in results.tolist()
    ]
