#!/usr/bin/env python3
"""Cross-validates the defaults of `mlp train` and scikit-learn's MLP on the same folds.

Weka's and mlbench's tables come from the Debian packages weka and r-cran-mlbench, installed or
unpacked by `dpkg -x`. Scores are accuracy, or R², times 100, over all rows' predictions.
"""

import argparse
import io
import json
import re
import subprocess
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyreadr
from numpy.typing import NDArray
from scipy.io import arff
from sklearn import compose, datasets, impute, metrics, model_selection, neural_network
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

FOLDS = 5
# Each table's source, name and target. The defaults were chosen on the first group alone.
GROUPS = {
    "design": [
        ("weka", "ionosphere", "class"),
        ("weka", "diabetes", "class"),
        ("weka", "glass", "Type"),
        ("weka", "credit-g", "class"),
        ("mlbench", "Sonar", "Class"),
        ("mlbench", "Vehicle", "Class"),
        ("mlbench", "Vowel", "Class"),
        ("sklearn", "diabetes", "target"),
        ("weka", "cpu", "class"),
        ("mlbench", "Servo", "Class"),
    ],
    "held-out": [
        ("weka", "breast-cancer", "Class"),
        ("weka", "vote", "Class"),
        ("weka", "soybean", "class"),
        ("weka", "segment-challenge", "class"),
        ("weka", "iris", "class"),
        ("sklearn", "wine", "target"),
        ("sklearn", "breast_cancer", "target"),
        ("sklearn", "digits", "target"),
        ("mlbench", "BostonHousing", "medv"),
        ("mlbench", "Ozone", "V4"),
    ],
}


def load(roots: list[Path], source: str, name: str, target: str) -> pd.DataFrame:
    """The rows that have a target, which becomes the column `y`. Categories become text."""
    if source == "sklearn":
        bunch = getattr(datasets, f"load_{name}")(as_frame=True)
        table = bunch.frame.astype({target: "category"} if "target_names" in bunch else {})
    elif source == "weka":
        path = find(roots, f"usr/share/doc/weka/examples/{name}.arff")
        table = pd.DataFrame(arff.loadarff(read_arff(path))[0]).replace(b"?", None)
    else:
        table = pyreadr.read_r(find(roots, f"usr/lib/R/site-library/mlbench/data/{name}.rda"))[name]
    for column in table.select_dtypes(exclude="number"):
        codes = pd.factorize(table[column])[0]
        table[column] = pd.Series(
            [f"c{c}" if c >= 0 else np.nan for c in codes], table.index, object
        )
    return table.rename(columns={target: "y"}).dropna(subset="y").reset_index(drop=True)


def find(roots: list[Path], name: str) -> Path:
    for root in roots:
        if (root / name).exists():
            return root / name
    raise SystemExit(f"{name} is under no --root")


def read_arff(path: Path) -> io.StringIO:
    """SciPy takes a space after a comma for a part of the value."""
    return io.StringIO(re.sub(r", +", ",", path.read_text()))


def classifies(table: pd.DataFrame) -> bool:
    return bool(table.y.dtype == object)


def split(table: pd.DataFrame, seed: int) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    kind = model_selection.StratifiedKFold if classifies(table) else model_selection.KFold
    folds = kind(FOLDS, shuffle=True, random_state=seed).split(table, table.y)
    return [(table.iloc[training], table.iloc[test]) for training, test in folds]


def predict_sklearn(training: pd.DataFrame, test: pd.DataFrame, seed: int) -> NDArray[Any]:
    """Its defaults, with standardised numbers and targets, and one-hot categories."""
    inputs = training.drop(columns="y")
    numbers = list(inputs.select_dtypes("number"))
    encoder = compose.make_column_transformer(
        (make_pipeline(impute.SimpleImputer(), StandardScaler()), numbers),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    network = (
        neural_network.MLPClassifier(random_state=seed)
        if classifies(training)
        else compose.TransformedTargetRegressor(
            neural_network.MLPRegressor(random_state=seed), transformer=StandardScaler()
        )
    )
    model = make_pipeline(encoder, network).fit(inputs, training.y)
    return np.asarray(model.predict(test.drop(columns="y")))


def predict_mlp(
    training: pd.DataFrame, test: pd.DataFrame, tool: str, options: list[str]
) -> NDArray[Any]:
    task = "classify" if classifies(training) else "regress"
    with tempfile.TemporaryDirectory() as folder:
        rows, model, answers = (f"{folder}/{name}" for name in ("rows.csv", "m.mlp", "out.csv"))
        for table, command in (
            (training, ["train", rows, "--target", "y", "--task", task, "-o", model, *options]),
            (test, ["predict", model, rows, "-o", answers]),
        ):
            table.to_csv(rows, index=False)
            done = subprocess.run([tool, *command], check=False, capture_output=True, text=True)
            if done.returncode:
                raise SystemExit(done.stderr)
        return np.asarray(pd.read_csv(answers).prediction)


def score(table: pd.DataFrame, seed: int, predict: Callable[..., Any], *arguments: object) -> float:
    folds = split(table, seed)
    truth = np.concatenate([test.y for _, test in folds])
    answers = np.concatenate([predict(*fold, *arguments) for fold in folds])
    metric = metrics.accuracy_score if classifies(table) else metrics.r2_score
    return 100 * float(metric(truth, answers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mlp", default="build/apps/mlp", help="the tool")
    parser.add_argument("--root", type=Path, nargs="+", default=[Path("/")], help="of the packages")
    parser.add_argument("--group", choices=GROUPS, help="only these tables")
    parser.add_argument("--repeats", type=int, default=2, help="with other folds and seeds")
    parser.add_argument("--cache", type=Path, help="a JSON file that keeps scikit-learn's scores")
    parser.add_argument("options", nargs="*", help="for `mlp train`, after --")
    given = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    kept = json.loads(given.cache.read_text()) if given.cache and given.cache.exists() else {}
    print("| Table | Rows | Score | `mlp` | scikit-learn | Lead |\n|---|---|---|---|---|---|")
    for group in [given.group] if given.group else GROUPS:
        means = []
        for source, name, target in GROUPS[group]:
            table = load(given.root, source, name, target)
            scores = []
            for seed in range(1, given.repeats + 1):
                key = f"{source}/{name}/{seed}"
                if key not in kept:
                    kept[key] = score(table, seed, predict_sklearn, seed)
                    if given.cache:
                        given.cache.write_text(json.dumps(kept))
                options = ["--seed", str(seed), *given.options]
                scores.append((score(table, seed, predict_mlp, given.mlp, options), kept[key]))
            means.append(np.mean(scores, axis=0))
            metric = "Accuracy" if classifies(table) else "R²"
            print_row(f"{name} ({source}) | {len(table)} | {metric}", *means[-1])
        print_row(f"**Mean, {group}** | |", *np.mean(means, axis=0))


def print_row(label: str, ours: float, theirs: float) -> None:
    print(f"| {label} | {ours:.1f} | {theirs:.1f} | {ours - theirs:+.1f} |", flush=True)


if __name__ == "__main__":
    main()
