"""Metrics, folds and permutation importance, against scikit-learn and against plain training."""

import json
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

import clml
from clml import _native
from clml._arrays import names

pd = pytest.importorskip("pandas")
pytest.importorskip("pyarrow")
metrics = pytest.importorskip("sklearn.metrics")

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # scikit-learn's, of absent classes.

CLASS_METRICS = ["accuracy", "balanced_accuracy", "f1", "roc_auc", "log_loss"]
NUMBER_METRICS = ["rmse", "mae", "r_squared"]


def visits(rows=150, classes="abc"):
    """With gaps, tied times, and a category that only one row has."""
    rng = np.random.default_rng(3)
    x = rng.normal(size=rows).round(2)
    colour = rng.choice(["red", "green", "blue"], rows).astype(object)
    amount = (3 * x + 4 * (colour == "red") + rng.normal(size=rows)).round(2)
    colour[rows // 2] = "pink"
    kinds = pd.qcut(amount, len(classes), labels=False)
    return pd.DataFrame(
        {
            "id": range(rows),
            "x": np.where(rng.random(rows) < 0.1, np.nan, x),
            "noise": rng.normal(size=rows).round(2),
            "colour": colour,
            "patient": [f"p{n}" for n in rng.integers(0, 20, rows)],
            "week": rng.integers(0, 30, rows),
            "amount": amount,
            "kind": np.array(list(classes))[kinds],
        }
    )


def dataset(table, target="kind", features=("x", "noise", "colour"), **options):
    return clml.Dataset(table, target=target, features=features, **options)


def train(data, **options):
    return clml.NetworkTrainer(data, hidden=4, device="ref", **options).run(25)


def fold_ids(table, **options):
    """Each fold's training rows and test rows."""
    fields = {"target_columns": names("kind"), "keep_columns": names("id"), **options}
    data = _native.dataset_read_arrow(table.__arrow_c_stream__(), fields)

    def ids(part):
        count = _native.dataset_get_info(part).row_count
        return sorted(int(_native.dataset_cell(part, r, 0)) for r in range(count))

    return [
        (ids(_native.dataset_fold_training(data, f)), ids(_native.dataset_fold_test(data, f)))
        for f in range(options["folds"])
    ]


def class_metrics(actual, probabilities, classes):
    """Classes that the model lacks have a probability of 0."""
    unseen = sorted(set(actual) - set(classes))
    table = pd.DataFrame(probabilities, columns=classes).assign(**dict.fromkeys(unseen, 0.0))
    predicted = table.idxmax(axis=1)
    curves = table.columns[1:] if len(table.columns) == 2 else sorted(set(actual))
    return [
        metrics.accuracy_score(actual, predicted),
        metrics.balanced_accuracy_score(actual, predicted),
        metrics.f1_score(actual, predicted, average="macro"),
        np.mean([metrics.roc_auc_score(actual == c, table[c]) for c in curves]),
        metrics.log_loss(actual, table[sorted(table)].to_numpy(), labels=sorted(table)),
    ]


def number_metrics(actual, predicted):
    return [
        np.sqrt(metrics.mean_squared_error(actual, predicted)),
        metrics.mean_absolute_error(actual, predicted),
        metrics.r2_score(actual, predicted),
    ]


@pytest.mark.parametrize("classes", ["ab", "abcd"])
@pytest.mark.parametrize("case", ["plain", "ties", "absent", "unseen", "missing"])
def test_the_metrics_of_classes_are_scikit_learns(classes, case):
    table = visits(classes=classes)
    network = train(dataset(table, features=["colour"] if case == "ties" else ["x", "colour"]))
    if case == "absent":
        table = table[table.kind != "b"]
    elif case != "plain" and case != "ties":
        table.loc[:9, "kind"] = "z" if case == "unseen" else None
    scores = network.score(table)
    table = table.dropna(subset="kind")
    expected = class_metrics(table.kind.to_numpy(), network.predict_proba(table), list(classes))
    found = [getattr(scores, name) for name in CLASS_METRICS]
    assert np.array(found, float) == pytest.approx(expected, rel=1e-12, nan_ok=True)
    shares = table.kind.value_counts(normalize=True).sort_index()
    shares = shares.reindex(sorted({*classes, *shares.index}), fill_value=0)
    constant = np.tile(shares, (len(table), 1))
    expected = class_metrics(table.kind.to_numpy(), constant, list(shares.index))
    found = [scores.baseline.get(name, np.nan) for name in CLASS_METRICS]
    assert found == pytest.approx(expected, rel=1e-12, nan_ok=True)


@pytest.mark.slow
def test_roc_auc_is_right_for_more_probabilities_than_one_batch_holds():
    rng = np.random.default_rng(0)
    labels = rng.integers(0, 300, 15_000)
    inputs = (labels + rng.normal(0, 20, len(labels)))[:, None]
    network = train(clml.Dataset.from_arrays(inputs[:3000], labels[:3000], task="classify"))
    expected = metrics.roc_auc_score(labels, network.predict_proba(inputs), multi_class="ovr")
    assert network.score(inputs, labels).roc_auc == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("targets", [["amount"], ["amount", "week"]])
def test_the_metrics_of_numbers_are_scikit_learns(targets):
    table = visits()
    network = train(dataset(table, targets))
    table.loc[:9, "amount"] = None
    scores = network.score(table)
    table = table.dropna(subset="amount")
    expected = number_metrics(table[targets], network.predict(table))
    assert [getattr(scores, name) for name in NUMBER_METRICS] == pytest.approx(expected)
    expected = number_metrics(table[targets], np.tile(table[targets].mean(), (len(table), 1)))
    assert [scores.baseline[name] for name in NUMBER_METRICS] == pytest.approx(expected)
    assert network.score(table.assign(amount=0.1, week=3)).r_squared == 0


@pytest.mark.parametrize(
    ("options", "fields", "weights"),
    [
        ({}, {}, None),
        ({"group": "patient"}, {"group_column": "patient"}, "balanced"),
        ({"time": "week"}, {"time_column": "week"}, {"c": 5}),
        ({"in_order": True}, {"flags": _native.DATASET_IN_ORDER}, None),
    ],
)
def test_a_fold_is_plain_training_on_a_table_without_its_test_rows(options, fields, weights):
    table = visits()
    table.loc[table.week.idxmax(), "kind"] = "_rare"
    table.loc[5, "kind"] = None
    data = dataset(table, folds=4, **options)
    trainer = clml.NetworkTrainer(data, hidden=4, device="ref", class_weights=weights)
    results = trainer.cross_validate(25)
    baselines = []
    for fold, (training, test) in enumerate(fold_ids(table, folds=4, **fields)):
        network = train(dataset(table.loc[training]), class_weights=weights)
        scores = network.score(table.loc[test])
        for name in CLASS_METRICS:
            assert results[name].samples[fold] == getattr(scores, name)
        shares = table.kind[training].value_counts(normalize=True).sort_index()
        constant = np.tile(shares, (len(test), 1))
        baselines.append(class_metrics(table.kind[test].to_numpy(), constant, list(shares.index)))
    for name, baseline in zip(CLASS_METRICS, np.mean(baselines, axis=0), strict=True):
        found = results[name]
        expected = np.mean(found.samples), np.std(found.samples), baseline
        assert (found.mean, found.deviation, found.baseline) == pytest.approx(expected)
    assert train(data).__getstate__() == train(dataset(table)).__getstate__()


def test_the_folds_of_a_regression_in_order_are_those_of_time_series_split():
    from sklearn.model_selection import TimeSeriesSplit

    table = visits(151)
    data = dataset(table, "amount", folds=3, in_order=True)
    results = clml.NetworkTrainer(data, hidden=4, device="ref").cross_validate(25)
    misses = []
    for fold, (training, test) in enumerate(TimeSeriesSplit(3).split(table)):
        scores = train(dataset(table.loc[training], "amount")).score(table.loc[test])
        for name in NUMBER_METRICS:
            assert results[name].samples[fold] == getattr(scores, name)
        misses.append((table.amount[test] - table.amount[training].mean()).abs().mean())
    assert results["mae"].baseline == pytest.approx(np.mean(misses))


def test_dates_order_the_folds_and_are_learnt_from_the_training_rows():
    table = visits()
    days = pd.Timestamp("2023-11-20") + pd.to_timedelta(table.week * 23, "D")
    table["day"] = days.dt.strftime("%d/%m/%Y")
    folds = fold_ids(table, folds=3, time_column="week")
    assert fold_ids(table, folds=3, time_column="day") == folds
    assert fold_ids(table, folds=3, time_column="day", ignore_columns=names("day")) == folds
    options = {"target": "kind", "features": ["x"], "dates": ["day"]}
    data = clml.Dataset(table, folds=3, time="day", **options)
    results = clml.NetworkTrainer(data, hidden=4, device="ref").cross_validate(25)
    for loss, (training, test) in zip(results["log_loss"].samples, folds, strict=True):
        network = train(clml.Dataset(table.loc[training], **options))
        assert loss == network.score(table.loc[test]).log_loss


def test_folds_are_even_in_each_class_and_follow_the_seed():
    table = visits(103)
    folds = fold_ids(table, folds=5)
    assert all(sorted(training + test) == list(table.id) for training, test in folds)
    assert sorted(row for _, test in folds for row in test) == list(table.id)
    counts = np.array([table.kind[test].value_counts().sort_index() for _, test in folds])
    assert np.ptp(counts, axis=0).max() <= 1
    assert folds == fold_ids(table, folds=5) != fold_ids(table, folds=5, seed=2)


def test_no_group_and_no_time_is_on_both_sides():
    table = visits()
    for training, test in fold_ids(table, folds=5, group_column="patient"):
        assert not set(table.patient[training]) & set(table.patient[test])
        assert 20 <= len(test) <= 40
    for weeks in table.week, np.minimum(table.week, 4), np.maximum(table.week, 25):
        for training, test in fold_ids(table.assign(week=weeks), folds=4, time_column="week"):
            assert weeks[training].max() < weeks[test].min()
    assert clml.Dataset(table, target="kind", folds=2, group="week").columns["week"] == "ignored"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "2 to 100 folds"),
        ({"group": "patient"}, "with the number of folds"),
        ({"folds": 2, "group": "patient", "time": "week"}, "at most one"),
        ({"folds": 21, "group": "patient"}, "21 folds need 21 groups, but there are 20"),
        ({"folds": 30, "time": "week"}, "need 31 different times"),
        ({"folds": 2, "time": "colour"}, "'colour'"),
        ({"folds": 2, "group": "x"}, "column 'x': the folds need a group"),
        ({"folds": 2, "time": "amount"}, "fold 1: the target 'kind' has fewer than two classes"),
    ],
)
def test_folds_that_cannot_be_cut_are_refused(options, message):
    with pytest.raises(clml.Error, match=message):
        dataset(visits(), **options)


@pytest.mark.parametrize(
    ("target", "metric"),
    [("kind", "log_loss"), ("kind", "accuracy"), ("amount", "r_squared"), ("amount", "mae")],
)
def test_importance_is_the_mean_harm_of_giving_a_row_another_rows_value(target, metric):
    """For a mean over rows, all pairs of rows give the expected value over all shuffles."""
    table = visits(60)
    table["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(table.id * 23, "D")
    columns = ["day", "colour", "x", "noise", target]
    network = train(clml.Dataset(table[columns], target=target, dates="day"))
    found = network.explain(table, metric=metric, repeats=300)
    before = getattr(network.score(table), metric)
    for column, result in found.items():
        pairs = table.drop(columns=column).merge(table[[column]], how="cross")
        change = getattr(network.score(pairs), metric) - before
        harm = change if metric in ("log_loss", "mae") else -change
        assert result.mean == pytest.approx(harm, abs=4 * result.deviation / np.sqrt(300))
        assert result.deviation == pytest.approx(np.std(result.samples))
        assert result.baseline == before
    assert len(found) == 4
    assert list(found)[:2] == ["x", "colour"]


def test_the_tool_gives_the_same_results(tool, tmp_path):
    path, model, chart = tmp_path / "t.csv", tmp_path / "m.mlp", tmp_path / "c.svg"
    name = "<größe> & " + "長" * 20
    visits().rename(columns={"x": name}).to_csv(path, index=False)
    command = "mlp", "train", path, "--target=kind", "--ignore=amount", "--epochs=25", "--json"
    command += "--folds=3", "--group=patient", "--class-weights=balanced", "--device=ref"
    report = json.loads(tool(*command, "-o", model))
    assert json.loads(tool(*command)) == {"cross_validation": report["cross_validation"]}
    data = clml.Dataset(path, target="kind", ignore="amount", folds=3, group="patient")
    trainer = clml.NetworkTrainer(data, class_weights="balanced", device="ref")
    for metric, result in trainer.cross_validate(25).items():
        assert report["cross_validation"][metric]["samples"] == pytest.approx(result.samples)
        assert report["cross_validation"]["baseline"][metric] == pytest.approx(result.baseline)
    network = trainer.run(25)
    scores = network.score(path)
    report = json.loads(tool("mlp", "eval", model, path, "--json", "--device=ref"))
    assert [report[m] for m in CLASS_METRICS] == pytest.approx(
        [getattr(scores, m) for m in CLASS_METRICS]
    )
    assert report["baseline"] == pytest.approx(scores.baseline)

    command = "mlp", "explain", model, path, "--device=ref"
    report = json.loads(tool(*command, "--json", "--chart", chart))
    found = network.explain(path, chart=tmp_path / "own.svg")
    assert [c["name"] for c in report["columns"]] == list(found)
    assert [c["mean"] for c in report["columns"]] == pytest.approx([r.mean for r in found.values()])
    assert chart.read_bytes() == (tmp_path / "own.svg").read_bytes()
    assert name[:21] + "…" in [element.text for element in ElementTree.parse(chart).iter()]
    first = found[name]
    assert tool(*command).splitlines()[2].split(maxsplit=2) == [
        f"{first.mean:.4f}",
        f"{first.deviation:.4f}",
        name,
    ]
    with pytest.raises(subprocess.CalledProcessError):
        tool(*command, "--metric=mae")
