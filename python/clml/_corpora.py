"""The documents that topic models are trained on and applied to."""

from __future__ import annotations

import itertools
import json
import math
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import PathLike, choice, choose, names, numbered, view
from ._datasets import Columns, Table, arrow_stream
from ._errors import FileError, InputError
from ._progress import Progress, Reporting

if TYPE_CHECKING:
    from ._topics import TopicModel

#: The name of a file or a folder, a data frame or one of its columns, or a list of texts.
Source: TypeAlias = PathLike | Table | Iterable[str]


class _Splitting(TypedDict, total=False):
    language: str
    stem: bool
    phrases: bool
    split_on_whitespace: bool
    keep_case: bool
    drop_numbers: bool
    english_stop_words: bool
    stop_lists: PathLike | Iterable[PathLike]
    stop_words: str | Iterable[str]
    min_length: int
    min_documents: int
    max_document_share: float
    max_words: int


class _TextReading(_Splitting, total=False):
    keep_texts: bool
    keep_removed_words: bool
    threads: int


class _TableReading(_TextReading, total=False):
    text_columns: Columns
    id_column: str
    label_column: str
    keep: Columns


class CorpusReading(_TableReading, total=False):
    """How documents are read and filtered, as by the options of `lda train`."""

    format: Literal["lines", "folder", "csv", "jsonl", "mallet", "uci", "ldac", "gibbslda", "mm"]
    encoding: str
    vocabulary: PathLike
    delimiter: str
    header: bool
    documents_are_rows: bool
    max_bytes: int


_FORMATS = numbered(
    None, "lines", "folder", "csv", "jsonl", "mallet", "uci", "ldac", "gibbslda", "mm"
)
_FIELDS = {
    "documents_are_rows": "documents_rows",
    "keep": "keep_columns",
    "stop_lists": "stop_paths",
    "vocabulary": "vocabulary_path",
}
_REMOVED = ("numbers", "stop_words", "too_short", "too_rare", "too_common", "over_cap", "unseen")


def _convert(name: str, value: Any) -> object:  # noqa: ANN401
    if name == "format":
        return choose(name, value, _FORMATS)
    if name == "delimiter":
        if len(value) != 1 or not value.isascii():
            raise InputError(f"the delimiter is one ASCII character, not {value!r}")
        return ord(value)
    if name == "stop_words" and isinstance(value, str) and value == "english":
        raise InputError(  # scikit-learn's habit would drop only that word.
            'stop_words lists more words to drop; for a built-in list, give language="en"'
        )
    if name in ("text_columns", "keep", "stop_words", "stop_lists"):
        return names(os.fspath(value) if isinstance(value, os.PathLike) else value)
    if name in ("header", "documents_are_rows", "drop_numbers", "english_stop_words"):
        return choice(value)
    return value


def _strings(items: Iterable[object], what: str, count: int) -> list[str]:
    listed = [str(item) for item in items]
    if isinstance(items, str | Mapping) or len(listed) != count:
        raise InputError(f"give {what} as a list of {count}, in their order")
    return listed


def _is_missing(value: object) -> bool:
    """None, NaN or pandas's NA."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"


def _with_index_as_ids(table: Any) -> Any:  # noqa: ANN401
    """Rows chosen from a pandas frame keep their numbers, which positions would be mistaken for."""
    index: Any = getattr(table, "index", None)
    is_numbered = getattr(index, "inferred_type", None) == "integer" and index.is_unique
    if not is_numbered or np.array_equal(index, np.arange(len(index))):
        return table
    frame = (table.to_frame() if table.ndim == 1 else table).rename(columns=str)
    if any(str(name).strip().lower() == "id" for name in (*frame.columns, index.name)):
        return table
    return frame.assign(id=index)


def _json_line(text: str) -> str:
    if _is_missing(text):
        text = ""
    if not isinstance(text, str):
        raise TypeError(
            f"a text is a str, not {type(text).__name__}; "
            "see also Corpus.from_tokens and Corpus.from_counts"
        )
    return f'{{"text":{json.dumps(text)}}}\n'


def _read(
    source: Source, model: TopicModel | None, progress: Progress, reading: CorpusReading
) -> _native.Corpus:
    is_file, is_table = isinstance(source, str | os.PathLike), hasattr(source, "__arrow_c_stream__")
    known = CorpusReading if is_file else _TableReading if is_table else _TextReading
    if unknown := reading.keys() - known.__optional_keys__:
        kind = "a file" if is_file else "a data frame" if is_table else "a list of texts"
        raise TypeError(f"{kind} has no option {min(unknown)!r}")
    if model and (fixed := reading.keys() & _Splitting.__optional_keys__):
        raise TypeError(f"a model splits and filters words as in training, without {min(fixed)!r}")
    if isinstance(source, str) and " " in source and not os.path.lexists(source):
        raise FileError(f"there is no file {source!r:.200}; if that is a text, put it in a list")
    fields = {_FIELDS.get(name, name): _convert(name, value) for name, value in reading.items()}
    options = cast("_native.CorpusOptionsFields", fields)
    options["model"] = model._model if model else None
    with Reporting(progress, "Reading") as report:
        if isinstance(source, str | os.PathLike):
            return _native.corpus_load(source, options, progress=report)
        if hasattr(source, "__arrow_c_stream__"):
            table = source if "id_column" in reading else _with_index_as_ids(source)
            return _native.corpus_read_arrow(arrow_stream(table), options, progress=report)
        if isinstance(source, Mapping):
            raise TypeError("give a list of texts or a data frame, not a dict")
        lines = "".join(map(_json_line, source)).encode()
        if not lines:
            raise InputError("the list has no texts")
        options["format"] = _native.CORPUS_JSONL
        return _native.corpus_decode(lines, len(lines), options, progress=report)


def _entries(matrix: Any) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], int]:  # noqa: ANN401
    """The rows' starts, the columns and the values of a matrix's entries, and its width."""
    if np.ndim(matrix) != 2:
        raise InputError(f"counts have the shape (documents, words), not {np.shape(matrix)}")
    if hasattr(matrix, "tocsr"):
        matrix = matrix.tocsr()
        matrix = matrix if matrix.has_sorted_indices else matrix.sorted_indices()
        return matrix.indptr, matrix.indices, matrix.data, matrix.shape[1]
    dense = np.asarray(matrix)
    rows, columns = np.nonzero(dense)
    return np.searchsorted(rows, range(len(dense) + 1)), columns, dense[rows, columns], len(dense.T)


class Corpus:
    """Documents as words, from a file, a folder, a data frame or a list of texts.

    Text is split and filtered as by `lda train`, or else as `model`'s training text was.
    """

    def __init__(
        self,
        source: Source,
        *,
        model: TopicModel | None = None,
        progress: Progress = None,
        **reading: Unpack[CorpusReading],
    ) -> None:
        self._corpus = _read(source, model, progress, reading)

    @classmethod
    def _of(cls, corpus: _native.Corpus) -> Self:
        made = cls.__new__(cls)
        made._corpus = corpus
        return made

    @classmethod
    def _create(
        cls,
        offsets: ArrayLike,
        words: NDArray[np.uint32],
        vocabulary: list[str],
        ids: Iterable[object] | None,
    ) -> Self:
        starts = np.ascontiguousarray(offsets, np.uint64)
        arrays: _native.CorpusArraysFields = {
            "document_count": len(starts) - 1,
            "word_count": len(vocabulary),
            "offsets": starts,
            "words": words,
            "vocabulary": vocabulary,
        }
        if ids is not None:
            arrays["ids"] = _strings(ids, "the ids", len(starts) - 1)
        return cls._of(_native.corpus_create(arrays))

    @classmethod
    def from_tokens(
        cls,
        documents: Iterable[Iterable[str]],
        *,
        ids: Iterable[object] | None = None,
        model: TopicModel | None = None,
    ) -> Self:
        """Takes words as they are, without filters. Those that `model` lacks are skipped."""
        listed = [[None] if isinstance(words, str) else list(words) for words in documents]
        found = set(itertools.chain.from_iterable(listed))
        if not all(isinstance(word, str) for word in found):
            raise TypeError("each document is a list of str; for whole texts, use Corpus(texts)")
        vocabulary = list(model.vocabulary) if model else sorted(cast("set[str]", found))
        numbers: dict[str | None, int] = {word: n for n, word in enumerate(vocabulary)}
        # Sorted, as a text's words are, so that a saved model does not give away their order.
        rows = [sorted([numbers[word] for word in words if word in numbers]) for words in listed]
        tokens = np.fromiter(itertools.chain.from_iterable(rows), np.uint32)
        return cls._create(np.cumsum([0, *map(len, rows)]), tokens, vocabulary, ids)

    @classmethod
    def from_counts(
        cls,
        counts: ArrayLike,
        vocabulary: Iterable[str] | None = None,
        *,
        ids: Iterable[object] | None = None,
    ) -> Self:
        """From a dense or SciPy sparse matrix of shape (documents, words).

        Without a vocabulary, words are named by their numbers. For a model, give it the model's.
        """
        starts, columns, values, width = _entries(counts)
        if values.dtype.kind not in "biuf" or not np.all(
            (values >= 0) & (np.floor(values) == values)
        ):
            raise InputError("counts are whole numbers from 0; weights such as TF-IDF are not")
        tokens = values.sum(dtype=float)
        if tokens > _native.CORPUS_MAX_TOKENS or width > _native.CORPUS_MAX_WORDS:
            raise InputError(
                f"{tokens:.0f} tokens of {width} words are past the limit of "
                f"{_native.CORPUS_MAX_TOKENS} tokens of {_native.CORPUS_MAX_WORDS} words"
            )
        repeats = values.astype(np.intp)
        return cls._create(
            np.concatenate([[0], np.cumsum(repeats)])[starts],
            np.repeat(columns.astype(np.uint32), repeats),
            _strings(range(width) if vocabulary is None else vocabulary, "the words", width),
            ids,
        )

    @cached_property
    def _info(self) -> _native.CorpusInfo:
        return _native.corpus_get_info(self._corpus)

    def __len__(self) -> int:
        return self._info.document_count

    def __getitem__(self, document: int) -> list[str]:
        """The document's words that passed the filters."""
        d, info = range(len(self))[document], self._info
        words = view(info.words, info.token_count)[info.offsets[d] : info.offsets[d + 1]]
        return [self.vocabulary[word] for word in words]

    def __repr__(self) -> str:
        words = self._info.word_count
        return f"<Corpus of {len(self)} documents, {words} words, {self.token_count} tokens>"

    @property
    def token_count(self) -> int:
        return self._info.token_count

    @property
    def lengths(self) -> NDArray[np.int64]:
        """Each document's number of tokens."""
        return np.diff(view(self._info.offsets, len(self) + 1)).astype(np.int64)

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        return tuple(_native.corpus_word(self._corpus, w) for w in range(self._info.word_count))

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(_native.corpus_id(self._corpus, d) for d in range(len(self)))

    @property
    def kept(self) -> dict[str, list[str]]:
        """The cells of the columns that `keep` named."""
        return {
            _native.corpus_column_name(self._corpus, c): [
                _native.corpus_cell(self._corpus, d, c) for d in range(len(self))
            ]
            for c in range(self._info.column_count)
        }

    @property
    def languages(self) -> list[str]:
        """The codes of the languages that a text was read in, with the main one first."""
        return self._info.languages.split(",") if self._info.languages else []

    @property
    def removed(self) -> dict[str, int]:
        """How many tokens each filter removed."""
        return {name: getattr(self._info.removed, name) for name in _REMOVED}

    def subset(self, documents: ArrayLike) -> Self:
        """The documents with these indexes, or of this mask, with the whole vocabulary."""
        chosen = np.arange(len(self), dtype=np.uintp)[np.asarray(documents)].ravel()
        return self._of(_native.corpus_subset(self._corpus, chosen, len(chosen)))

    def split(self, fraction: float = 0.1, *, seed: int = 1) -> tuple[Self, Self]:
        """The documents to train on, and a fraction that is held out. Copies stay together."""
        training, held_out = _native.corpus_split(self._corpus, fraction, seed)
        return self._of(training), self._of(held_out)
