#!/usr/bin/python3
"""Score mlp on a table with its date and without, and scikit-learn's MLP with cyclic features."""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

import harness
import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

TEST_SHARE = 0.2


def score_mlp(tool: Path, train: pd.DataFrame, test: pd.DataFrame, target: str, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        train.to_csv(f"{folder}/train.csv", index=False)
        test.to_csv(f"{folder}/test.csv", index=False)
        for words in (
            ["train", "train.csv", "--target", target, "--seed", str(seed), "-o", "m.mlp"],
            ["eval", "m.mlp", "test.csv", "--json"],
        ):
            command = [str(tool), *words, "--device", "ref", "--threads", "1"]
            printed = subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout
    return float(json.loads(printed)["r_squared"])


def with_cycles(table: pd.DataFrame) -> pd.DataFrame:
    """A trend, and a sine and a cosine of the hour, the weekday and the day of the year."""
    when = pd.to_datetime(table["date"])
    inputs = pd.get_dummies(table.drop(columns="date"), dtype=float)
    inputs["trend"] = (when - when.min()).dt.total_seconds()
    turns = when.dt.hour / 24, when.dt.day_of_week / 7, when.dt.day_of_year / 365.25
    for i, turn in enumerate(turns):
        inputs[f"sin{i}"], inputs[f"cos{i}"] = np.sin(2 * np.pi * turn), np.cos(2 * np.pi * turn)
    return inputs


def score_peer(train: pd.DataFrame, test: pd.DataFrame, target: str, seed: int) -> float:
    network = make_pipeline(StandardScaler(), MLPRegressor(random_state=seed))
    model = TransformedTargetRegressor(network, transformer=StandardScaler())
    model.fit(train.drop(columns=target), train[target])
    return float(model.score(test.drop(columns=target), test[target]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="a CSV file with a column 'date'")
    parser.add_argument("target", help="a column of numbers")
    parser.add_argument("--build", type=Path, default=harness.BENCH_DIR.parent / "build")
    parser.add_argument("--seeds", type=harness.positive, default=3, help="(default: 3)")
    args = parser.parse_args()
    tool = args.build.resolve() / "apps" / "mlp"
    table = pd.read_csv(args.table).sort_values("date", key=pd.to_datetime, kind="stable")
    cut = round(len(table) * (1 - TEST_SHARE))
    ways = [table, table.drop(columns="date"), with_cycles(table)]
    harness.print_header(["Test rows", "R² with the date", "Without", "scikit-learn"])
    for split in ("random", "latest"):
        runs = []
        for seed in range(1, args.seeds + 1):
            order = np.random.default_rng(seed).permutation(len(table))
            order = order if split == "random" else np.arange(len(table))
            dated, plain, cyclic = ((way.iloc[order[:cut]], way.iloc[order[cut:]]) for way in ways)
            has_inputs = len(table.columns) > 2
            runs.append(
                (
                    score_mlp(tool, *dated, args.target, seed),
                    score_mlp(tool, *plain, args.target, seed) if has_inputs else np.nan,
                    score_peer(*cyclic, args.target, seed),
                )
            )
        harness.print_row([split, *(f"{statistics.mean(r):.3f}" for r in zip(*runs, strict=True))])
    return 0


if __name__ == "__main__":
    harness.run_main(main)
