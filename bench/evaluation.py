#!/usr/bin/env python3
"""Print cross-validated scores and permutation importances beside scikit-learn's, on its tables."""

from __future__ import annotations

import tempfile
import warnings
from pathlib import Path

import harness
import numpy as np
from sklearn import datasets, inspection, metrics, model_selection, neural_network
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import clml

FOLDS = 5
REPEATS = 200


def compare(name: str, path: Path) -> list[str]:
    inputs, truth = getattr(datasets, f"load_{name}")(return_X_y=True)
    has_classes = name != "diabetes"
    header = ",".join([*(f"x{c}" for c in range(inputs.shape[1])), "y"])
    np.savetxt(path, np.column_stack([inputs, truth]), "%.10g", ",", header=header, comments="")
    metric, scoring = ("f1", "f1_macro") if has_classes else ("r_squared", "r2")
    ours = clml.NetworkTrainer(clml.Dataset(path, target="y", folds=FOLDS)).cross_validate()[metric]
    if has_classes:
        peer = neural_network.MLPClassifier(max_iter=1000, random_state=0)
        folds = model_selection.StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    else:
        regressor = neural_network.MLPRegressor(max_iter=1000, early_stopping=True, random_state=0)
        peer = TransformedTargetRegressor(regressor, transformer=StandardScaler())
        folds = model_selection.KFold(FOLDS, shuffle=True, random_state=0)
    theirs = model_selection.cross_val_score(
        make_pipeline(StandardScaler(), peer), inputs, truth, cv=folds, scoring=scoring
    )

    # Both explain one network, trained on the even rows, on the odd rows.
    network = clml.NetworkTrainer(clml.Dataset.from_arrays(inputs[::2], truth[::2])).run()
    rows, answers = inputs[1::2], truth[1::2]
    found = network.explain(rows, answers, repeats=REPEATS)
    means = np.array([found[column].mean for column in network.columns])
    peer_means = inspection.permutation_importance(
        peer,  # Unused: the scorer asks the network.
        rows,
        answers,
        scoring=lambda _, x, y: (
            -metrics.log_loss(y, network.predict_proba(x))
            if has_classes
            else metrics.r2_score(y, network.predict(x))
        ),
        n_repeats=REPEATS,
        random_state=0,
    ).importances_mean
    return [
        f"{name}, {'F1' if has_classes else 'R²'}",
        f"{ours.mean:.3f} ± {ours.deviation:.3f}",
        f"{theirs.mean():.3f} ± {theirs.std():.3f}",
        f"{means.max():.3f}",
        f"{peer_means.max():.3f}",
        f"{abs(means - peer_means).max():.3f}",
    ]


def main() -> int:
    warnings.simplefilter("ignore")
    harness.print_header(
        ["Table", "`--folds 5`", "scikit-learn", "Top importance", "scikit-learn", "Largest gap"]
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in ("wine", "breast_cancer", "diabetes"):
            harness.print_row(compare(name, Path(folder) / "rows.csv"))
    return 0


if __name__ == "__main__":
    harness.run_main(main)
