#!/usr/bin/python3
"""Compare `lda classify` with scikit-learn's linear SVM on TF-IDF, on the same test documents."""

from __future__ import annotations

import argparse
import ast
import csv
import gzip
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import harness
import numpy as np
import sklearn
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

Documents = list[tuple[str, str]]  # Each one's label and text.
COLUMNS = ["Corpus", "Classes", "Training / test", "Commonest", "Held out", "Accuracy", "Mean F1"]
FORTUNES = ["art", "computers", "drugs", "education", "food", "law", "love", "medicine"]
FORTUNES += ["politics", "science", "sports", "startrek", "work"]
BINS = 10


def split(documents: Documents) -> tuple[Documents, Documents]:
    """Drops repeated texts, and tests on a random three tenths."""
    distinct = list({text: (label, text) for label, text in documents}.values())
    is_test = np.random.default_rng(0).random(len(distinct)) < 0.3
    return (
        [one for one, tested in zip(distinct, is_test, strict=True) if not tested],
        [one for one, tested in zip(distinct, is_test, strict=True) if tested],
    )


def read_arff(path: Path) -> Documents:
    rows = [line.rpartition(",") for line in path.read_text().splitlines() if line[:1] == "'"]
    return [(label, ast.literal_eval(text)) for text, _, label in rows]


def corpora(args: argparse.Namespace) -> Iterator[tuple[str, Documents, Documents]]:
    if args.bbc:
        with gzip.open(args.bbc, "rt", newline="") as file:
            yield "BBC", *split([(row["category"], row["text"]) for row in csv.DictReader(file)])
    for name in ["ReutersCorn", "ReutersGrain"] if args.weka else []:
        training, test = (read_arff(args.weka / f"{name}-{end}.arff") for end in ["train", "test"])
        yield name, training, test
    if args.fortunes:
        files = {name: (args.fortunes / name).read_text().split("\n%\n") for name in FORTUNES}
        yield "Fortunes", *split([(name, text) for name in files for text in files[name] if text])


def run_lda(lda: Path, *arguments: str, documents: Documents) -> str:
    lines = "".join(json.dumps({"label": label, "text": text}) + "\n" for label, text in documents)
    command = [str(lda), *arguments, "--json", "--format", "jsonl"]
    return subprocess.run(command, input=lines, capture_output=True, check=True, text=True).stdout


def compare(lda: Path, training: Documents, test: Documents) -> list[str]:
    """A cell for each of COLUMNS but the first, and the calibration error."""
    with tempfile.TemporaryDirectory() as folder:
        model = f"{folder}/model.lda"
        options = ["-k", "20", "--label", "label", "-o", model]
        report = json.loads(run_lda(lda, "train", "-", *options, documents=training))["held_out"]
        lines = run_lda(lda, "classify", model, "-", documents=test).splitlines()
    rows = [json.loads(line) for line in lines]
    ours = np.array([row["prediction"] for row in rows])
    peer = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=0))
    peer.fit([text for _, text in training], [label for label, _ in training])
    both = ours, peer.predict([text for _, text in test])
    truth = np.array([label for label, _ in test])
    classes, sizes = np.unique(truth, return_counts=True)
    scored = [classes[sizes.argmin()]] if len(classes) == 2 else classes
    confidence = np.array([max(row["probabilities"].values()) for row in rows])
    gaps = np.bincount(
        (confidence * BINS).astype(int).clip(0, BINS - 1), confidence - (ours == truth)
    )
    return [
        str(len(classes)),
        f"{len(training)} / {len(test)}",
        f"{100 * sizes.max() / len(test):.1f}",
        f"{100 * report['accuracy']:.1f}",
        " / ".join(f"{100 * accuracy_score(truth, one):.1f}" for one in both),
        " / ".join(f"{f1_score(truth, one, labels=scored, average='macro'):.3f}" for one in both),
        f"{100 * np.abs(gaps).sum() / len(test):.1f}",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=harness.BENCH_DIR.parent / "build")
    parser.add_argument("--bbc", type=Path, help="a gzipped CSV with the columns category and text")
    parser.add_argument("--weka", type=Path, help="the folder of Weka's examples")
    parser.add_argument("--fortunes", type=Path, help="the folder of Debian's package fortunes")
    args = parser.parse_args()
    print(f"Pairs are libclml / scikit-learn {sklearn.__version__}.")
    print("With two classes, F1 is the rarer one's.\n")
    harness.print_header([*COLUMNS, "Calibration error"])
    for name, training, test in corpora(args):
        harness.print_row([name, *compare(args.build / "apps" / "lda", training, test)])
    return 0


if __name__ == "__main__":
    harness.run_main(main)
