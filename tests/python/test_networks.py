"""Datasets, training and networks, against the tool `mlp`."""

import csv
import io
import logging
import pickle

import numpy as np
import pytest

import clml

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


@pytest.fixture(scope="module")
def penguins(samples):
    return samples / "penguins.csv"


@pytest.fixture(scope="module")
def network(penguins):
    return train(clml.Dataset(penguins, target="species", validation=0.15))


def train(dataset, epochs=40, **options):
    return clml.NetworkTrainer(dataset, device="ref", **options).run(epochs)


def stored(network):
    return network.__getstate__()["model"]


def blobs(rows=120):
    inputs = np.random.default_rng(0).normal(size=(rows, 3))
    inputs[:, 0] += np.arange(rows) % 2 * 10
    return inputs, np.arange(rows) % 2


@pytest.mark.parametrize(
    ("arguments", "reading", "training"),
    [
        ("--target species", {"target": "species"}, {}),
        (
            "--target body_mass_g --ignore island --hidden 5,4 --activation relu --rule rprop+ "
            "--validation 0.3 --patience 5 --seed 7 --weight-decay 0.01 --max-step 0.005",
            {"target": "body_mass_g", "ignore": ["island"], "validation": 0.3, "seed": 7},
            {"hidden": (5, 4), "activation": "relu", "rule": "rprop+", "patience": 5}
            | {"weight_decay": 0.01, "max_step": 0.005},
        ),
        (
            "--target species --categorical year --no-scaling --hidden none --keep-case "
            "--class-weights Gentoo=3",
            {"target": "species", "categorical": "year", "scale": False, "keep_case": True},
            {"hidden": (), "class_weights": {"Gentoo": 3}},
        ),
        (
            "--target island --class-weights balanced --hidden 3",
            {"target": "island"},
            {"class_weights": "balanced", "hidden": 3},
        ),
    ],
)
def test_training_gives_the_tools_file(tool, penguins, tmp_path, arguments, reading, training):
    tool("mlp", "train", penguins, "-o", tmp_path / "a.mlp", "--device", "ref", *arguments.split())
    trainer = clml.NetworkTrainer(clml.Dataset(penguins, **reading), device="ref", **training)
    trainer.run().save(tmp_path / "b.mlp")
    assert (tmp_path / "a.mlp").read_bytes() == (tmp_path / "b.mlp").read_bytes()


def test_predictions_and_exports_are_the_tools(tool, penguins, network, tmp_path):
    path = tmp_path / "a.mlp"
    network.save(path, compact=True)
    rows = list(csv.DictReader(io.StringIO(tool("mlp", "predict", path, penguins))))
    loaded = clml.Network.load(path, device="ref")
    assert loaded.predict(penguins).tolist() == [row["prediction"] for row in rows]
    expected = [[float(row["p_" + name]) for name in loaded.classes] for row in rows]
    np.testing.assert_allclose(loaded.predict_proba(penguins), expected, atol=1e-5)
    assert network.export(tmp_path / "a.c") == tool("mlp", "export", path, "-o", tmp_path / "b.c")
    assert (tmp_path / "a.c").read_text() == (tmp_path / "b.c").read_text()


def test_a_network_describes_itself_and_pickles(penguins, network):
    copy = pickle.loads(pickle.dumps(network))
    assert np.array_equal(copy.predict_proba(penguins), network.predict_proba(penguins))
    assert (copy.classes.tolist(), copy.targets, copy.epochs) == (SPECIES, ["species"], 40)
    assert copy.columns["island"] == ["Biscoe", "Dream", "Torgersen"]
    assert copy.columns["bill_length_mm"] is None
    assert copy.losses["validation_loss"].argmin() == copy.kept_epoch
    scores = copy.score(penguins)
    right = sum(scores.confusion[name, name] for name in SPECIES)
    assert scores.rows == 344 and scores.accuracy == right / 344 > 0.97


def test_an_interrupted_run_resumes_to_the_same_bytes(penguins, network):
    def interrupt(done, total):
        if done >= 5:
            raise KeyboardInterrupt

    dataset = clml.Dataset(penguins, target="species", validation=0.15)
    trainer = clml.NetworkTrainer(dataset, device="ref")
    with pytest.raises(KeyboardInterrupt):
        trainer.run(40, progress=interrupt)
    assert 5 <= trainer.network.epochs < 40
    resumed = clml.NetworkTrainer.resume(trainer.network, dataset, device="ref")
    assert stored(resumed.run(40)) == stored(trainer.run(40)) == stored(network)
    assert trainer.validation_scores().rows == dataset.validation_rows > 0
    other = clml.Dataset(penguins, target="species", validation=0.15, seed=2)
    with pytest.raises(clml.InputError, match="not the ones"):
        clml.NetworkTrainer.resume(network, other, device="ref").run(50)


@pytest.mark.parametrize(("rows", "held", "activation"), [(1999, 0, "relu"), (2000, 300, "tanh")])
def test_short_arrays_are_a_small_table(rows, held, activation):
    dataset = clml.Dataset.from_arrays(*blobs(rows))
    assert dataset.validation_rows == held
    assert stored(train(dataset, 2)) == stored(train(dataset, 2, activation=activation))


def test_notes_go_to_logging(penguins, caplog):
    with caplog.at_level(logging.INFO, "clml"):
        dataset = clml.Dataset(penguins, target="species", ignore="year")
    assert "read 344 rows" in caplog.text
    assert dataset.columns["year"] == "ignored" and dataset.columns["island"] == "category"


def test_the_device_trains_and_predicts_as_the_reference_does(tmp_path):
    inputs, labels = blobs()
    device = clml.Context()
    network = clml.NetworkTrainer(clml.Dataset.from_arrays(inputs, labels), device=device).run(20)
    network.save(tmp_path / "a.mlp")
    expected = clml.Network.load(tmp_path / "a.mlp", device="ref").predict_proba(inputs)
    np.testing.assert_allclose(network.predict_proba(inputs), expected, atol=1e-5)
    assert network.score(inputs, labels).accuracy == 1


@pytest.mark.parametrize("classes", [[7, -2], ["b", "a"], [True, False], ["01", "1"]])
def test_classes_come_back_as_they_were_given(classes):
    inputs, indices = blobs()
    labels = np.array(classes)[indices]
    dataset = clml.Dataset.from_arrays(np.asfortranarray(inputs), labels, validation=0.15)
    network = pickle.loads(pickle.dumps(train(dataset)))
    assert dataset.validation_rows == 18
    assert network.predict(inputs.astype("f4")[::-1]).tolist() == labels[::-1].tolist()
    assert network.score(inputs[1::2], labels[1::2]).accuracy == 1
    assert network.score(inputs[:2], ["other", "other"]).accuracy == 0


def test_a_regression_keeps_doubles_and_its_weights_predict():
    times = 1.7e9 + np.linspace(0, 10, 50)[:, None]  # As floats, these are all equal.
    targets = np.hstack([times + 5, -2 * times])
    network = train(clml.Dataset.from_arrays(times, targets), 100, hidden=4)
    assert network.score(times, targets).r_squared > 0.99
    (first, first_biases), (last, last_biases) = network.weights()
    by_hand = np.maximum(times @ first + first_biases, 0) @ last + last_biases
    np.testing.assert_allclose(network.predict(times), by_hand, rtol=0, atol=1e-4)


def test_bad_arguments_are_refused(penguins, network):
    inputs, labels = blobs()
    dataset = clml.Dataset.from_arrays(inputs, labels)
    plain = train(dataset, 1)
    for call, message in [
        (lambda: clml.Dataset.from_arrays(inputs, labels[1:]), "one class each"),
        (lambda: clml.Dataset.from_arrays(inputs, inputs[1:]), "cannot have targets"),
        (lambda: clml.Dataset.from_arrays(inputs, np.arange(120)), "give task"),
        (lambda: clml.Dataset.from_arrays(inputs * np.nan, labels), "not finite"),
        (lambda: clml.Dataset.from_arrays(inputs * 1e300, labels), "too large"),
        (lambda: clml.Dataset.from_arrays(inputs[:2], ["a", None]), "needs a class"),
        (lambda: clml.Dataset(penguins, delimiter="ab"), "one ASCII"),
        (lambda: clml.Dataset(penguins, headers=True), "no option 'headers'"),
        (lambda: train(dataset, hidden=[4, 0]), "at least 1 wide"),
        (lambda: train(dataset, class_weights=[1]), "for 2 classes"),
        (lambda: train(dataset, activation="gelu"), "'tanh'"),
        (lambda: plain.predict(inputs[:, :2]), "the model has 3"),
        (lambda: plain.predict(inputs[0]), "shape"),
        (lambda: plain.predict(inputs, header=True), "no option"),
        (lambda: plain.score(inputs), "no labels"),
        (lambda: network.predict(inputs), "as a table"),
    ]:
        with pytest.raises((clml.InputError, TypeError), match=message):
            call()


def read_table(kind, path, folder):
    pyarrow = pytest.importorskip("pyarrow")
    frame = pytest.importorskip("pandas").read_csv(path)
    if kind == "polars":
        return pytest.importorskip("polars").read_csv(path, null_values="NA")
    if kind == "parquet":
        frame.to_parquet(folder / "a.parquet", row_group_size=100)
        return pytest.importorskip("pyarrow.parquet").read_table(folder / "a.parquet")
    if kind == "pyarrow":
        return pyarrow.table(frame)
    return frame.astype({"island": "category"}).set_axis(np.arange(len(frame)) ** 2 % 97)


@pytest.mark.parametrize("kind", ["pandas", "polars", "pyarrow", "parquet"])
def test_a_data_frame_gives_the_files_results(kind, penguins, network, tmp_path):
    table = read_table(kind, penguins, tmp_path)
    expected = network.predict_proba(penguins)
    assert np.array_equal(network.predict_proba(table), expected)
    assert network.score(table) == network.score(penguins)
    trained = train(clml.Dataset(table, target="species", validation=0.15))
    assert trained.columns == network.columns
    assert np.array_equal(trained.predict_proba(penguins), expected)


def test_a_data_frames_columns_go_by_name_and_its_classes_keep_their_type():
    inputs, labels = blobs()
    pytest.importorskip("pyarrow")
    frame = pytest.importorskip("pandas").DataFrame(inputs, columns=["a", "b", "c"])
    for target in (labels, labels == 1):
        network = train(clml.Dataset(frame.assign(y=target), target="y"))
        predicted = network.predict(frame[["c", "b", "a"]])
        assert predicted.dtype == target.dtype and np.array_equal(predicted, target)
        assert np.array_equal(network.predict(inputs), target)
    with pytest.raises(clml.InputError, match="b"):
        network.predict(frame[["a", "c"]])
    with pytest.raises(TypeError, match="target=NAME"):
        clml.Dataset.from_arrays(frame, labels)
    with pytest.raises(TypeError, match="delimiter"):
        network.predict(frame, delimiter=";")


def test_numbered_columns_are_never_matched_one_off():
    inputs, labels = blobs()
    pytest.importorskip("pyarrow")
    frame = pytest.importorskip("pandas").DataFrame(np.column_stack([inputs, labels]))
    with pytest.raises(clml.InputError, match="give an array"):
        train(clml.Dataset.from_arrays(inputs, labels), 1).predict(frame)
    assert np.array_equal(train(clml.Dataset(frame, target="3")).predict(frame), labels)


def test_classes_may_be_a_column_or_bytes():
    inputs, labels = blobs()
    assert clml.Dataset.from_arrays(inputs, labels[:, None]).task == "classify"
    dataset = clml.Dataset.from_arrays(inputs, np.array([b"a", b"b"])[labels])
    assert train(dataset, 1).classes.tolist() == ["a", "b"]
