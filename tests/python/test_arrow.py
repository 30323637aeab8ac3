"""Data frames through Arrow's C stream, against the same tables as CSV."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import pytest

import clml
from clml import _native
from clml._arrays import names, view

pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")


def read(frame, **options):
    options = {k: names(v) if k.endswith("_columns") else v for k, v in options.items()}
    return _native.dataset_read_arrow(frame.__arrow_c_stream__(), options)


def inputs(dataset):
    info = _native.dataset_get_info(dataset)
    return view(info.inputs, info.row_count, info.input_count)


def roles(dataset):
    count = _native.dataset_get_info(dataset).column_count
    columns = [_native.dataset_get_column(dataset, c) for c in range(count)]
    return {column.name: _native.column_role_name(column.role) for column in columns}


@pytest.mark.parametrize("maker", ["pandas", "polars", "batches"])
def test_a_frame_and_its_csv_give_the_same_rows_to_either_model(samples, maker):
    path = samples / "penguins.csv"
    frame = pd.read_csv(path)
    if maker == "polars":
        frame = pytest.importorskip("polars").read_csv(path, null_values="NA")
    if maker == "batches":
        frame = pa.Table.from_batches(pa.table(frame).to_batches(7))
    from_frame = read(frame, target_columns="species", threads=3)
    from_file = _native.dataset_load(path, {"target_columns": names("species")})
    assert roles(from_frame) == roles(from_file)
    assert np.array_equal(inputs(from_frame), inputs(from_file))
    context = _native.context_create({"device": "ref"})
    for dataset in from_frame, from_file:
        model = _native.mlp_trainer_get_model(_native.mlp_trainer_create(context, dataset, None))
        expected = inputs(_native.dataset_load(path, {"model": model}))
        assert np.array_equal(inputs(read(frame, model=model)), expected)


CELLS = [
    (pa.null(), None, ""),
    (pa.bool_(), True, "True"),
    (pa.int8(), -128, "-128"),
    (pa.int64(), -(2**63), str(-(2**63))),
    (pa.uint16(), 65535, "65535"),
    (pa.uint64(), 2**64 - 1, str(2**64 - 1)),
    (pa.float16(), np.float16(-1.5), "-1.5"),
    (pa.float32(), 0.1, "0.1"),
    (pa.float64(), 0.1 + 0.2, "0.30000000000000004"),
    (pa.float64(), np.nan, ""),
    (pa.decimal128(30, 3), Decimal("-12345678901234567890123.450"), "-12345678901234567890123.450"),
    (pa.decimal256(50, 4), Decimal("0.0012"), "0.0012"),
    (pa.decimal128(5, -2), Decimal("12e2"), "1200"),
    (pa.date32(), date(1969, 12, 31), "1969-12-31"),
    (pa.date64(), date(2024, 2, 29), "2024-02-29"),
    (pa.timestamp("us"), datetime(1969, 1, 2, 3, 4, 5, 60), "1969-01-02 03:04:05.000060"),
    (pa.time32("s"), time(23, 5, 9), "23:05:09"),
    (pa.duration("ms"), timedelta(seconds=-1.5), "-1.5"),
    (pa.large_string(), 'é,"\n', 'é,"\n'),
    (pa.string_view(), "twelve bytes", "twelve bytes"),
    (pa.string_view(), "thirteen long", "thirteen long"),
    (pa.dictionary(pa.int8(), pa.string()), "007", "007"),
]


@pytest.mark.parametrize(("type", "value", "cell"), CELLS, ids=[str(c[0]) for c in CELLS])
def test_values_keep_all_their_digits(type, value, cell):
    column = pa.array([None] * 9 + [value, None, value], type)
    table = pa.table({"v": column, "x": range(12), "target": ["a", "b"] * 6}).slice(9)
    dataset = read(table, feature_columns="x", keep_columns="v")
    assert [_native.dataset_cell(dataset, row, 0) for row in range(3)] == [cell, "", cell]


def test_types_and_the_index_decide_roles():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "zip": rng.choice(["10115", "80331"], 60),
            "grade": pd.Categorical(rng.integers(1, 4, 60)),
            "country": rng.choice(["NA", "DE"], 60),
            "flag": rng.random(60) < 0.5,
            "seen": pd.to_datetime(rng.integers(0, 10**18, 60), utc=True),
            "grouped": rng.choice([654, 5.471], 60),
            "weight": rng.random(60),
            "target": rng.choice(["1", "2"], 60),
        },
        index=rng.integers(0, 5, 60),
    )
    expected = dict.fromkeys(["zip", "grade", "country", "flag"], "category")
    expected |= {"seen": "date input", "grouped": "number", "weight": "number", "target": "target"}
    dataset = read(frame, flags=_native.DATASET_UNSCALED)
    assert roles(dataset) == expected
    assert _native.dataset_get_info(dataset).filled_cells == 0
    assert np.array_equal(inputs(dataset)[:, -2:], frame[["grouped", "weight"]].astype("f4"))
    assert roles(read(frame.set_index("weight"))) == expected | {"weight": "identifier"}
    assert roles(read(frame, numeric_columns="zip")) == expected | {"zip": "number"}


def test_a_nested_column_is_refused_unless_it_is_left_out():
    table = pa.table({"tags": [[1], [2], []], "x": [0.5, 2, 1], "text": ["aa", "bb", "aa"]})
    for options in {}, {"feature_columns": "x", "keep_columns": "tags"}:
        with pytest.raises(clml.UnsupportedError, match="'tags'"):
            read(table, **options)
    assert roles(read(table, ignore_columns="tags")) == roles(read(table, feature_columns="x"))
    corpus = _native.corpus_read_arrow(table.__arrow_c_stream__(), None)
    assert _native.corpus_get_info(corpus).token_count == 3
    with pytest.raises(clml.UnsupportedError, match="'tags'"):
        _native.corpus_read_arrow(table.drop(["text"]).__arrow_c_stream__(), None)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        ([1, np.inf, 2], {}, "row 2, column 'x'"),
        (["a", "b\0", "c"], {}, "row 2, column 'x'"),
        ([1, 2, 3], {"delimiter": ord(";")}, "go with files"),
    ],
)
def test_bad_input_is_named(x, options, message):
    with pytest.raises(clml.InputError, match=message):
        read(pa.table({"x": x, "target": ["a", "b", "a"]}), **options)


def test_timestamps_and_written_dates_give_the_same_predictions():
    days = pd.date_range("2024-01-01", periods=70, tz="UTC")
    frame = pd.DataFrame({"day": days, "target": np.where(days.day_of_week > 4, "off", "on")})
    written = frame.assign(day=days.strftime("%d/%m/%Y"))[:9]
    network = clml.NetworkTrainer(clml.Dataset(frame), device="ref").run(epochs=100)
    assert list(network.predict(frame)) == list(frame.target)
    assert list(network.predict(written, date_order="dmy")) == list(frame.target[:9])
    with pytest.raises(clml.InputError, match=r"ambiguous.*\(date_order='dmy'\)"):
        network.predict(written)


def test_messages_speak_of_frames_and_keywords(caplog):
    frame = pd.DataFrame({"a": list("xyxy"), "b": list("uuvv"), "c": [0.5, 1, 2, 3]})
    with caplog.at_level("INFO", "clml"):
        clml.Dataset(frame, target="a")
    assert caplog.messages[0] == "read 4 rows of a data frame"
    with pytest.raises(clml.InputError, match=r"name the target \(target=\)"):
        clml.Dataset(frame)
    with pytest.raises(clml.InputError, match=r"and the text \(text_columns=\)"):
        clml.Corpus(frame, text_columns="a", label_column="a")


def test_pandas_columns_that_arrow_has_no_type_for_are_read():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "size": [38, "XL", None, 40] * 15,
            "band": pd.cut(rng.random(60), 3),
            "month": pd.period_range("2020-01", periods=60, freq="M"),
            "text": ["red owl", 1984, "grey crow"] * 20,
            "target": np.arange(60) + rng.random(60),
        }
    )
    before = frame.copy()
    dataset = clml.Dataset(frame)
    expected = dict.fromkeys(["size", "band", "text"], "category")
    assert dataset.columns == expected | {"month": "date input", "target": "target"}
    assert _native.dataset_get_info(dataset._rows).filled_cells == 15
    for source in frame, frame.text:
        assert clml.Corpus(source).vocabulary == ("crow", "grey", "owl", "red")
    assert frame.equals(before)


def test_numbers_with_a_stray_word_are_not_lost_in_silence():
    frame = pd.DataFrame({"x": [*np.arange(59) / 8, "tbd"], "target": ["a", "b"] * 30})
    with pytest.raises(clml.InputError, match="row 60, column 'x'"):
        clml.Dataset(frame)
    assert clml.Dataset(frame, missing="tbd").columns["x"] == "number"


@pytest.mark.parametrize("form", ["{:.2f}", "${:,.0f}", "{:.1f} €"])
def test_numbers_that_pandas_kept_as_text_are_read_as_in_its_file(form, tmp_path):
    rng = np.random.default_rng(1)
    charges = [" ", *map(form.format, rng.random(59) * 9000)]
    zips = rng.integers(10000, 99999, 60).astype(str)
    frame = pd.DataFrame({"charges": charges, "zip": zips, "target": ["a", "b"] * 30})
    frame.to_csv(path := tmp_path / "rows.csv", index=False)
    dataset = clml.Dataset(frame, decimal_comma=False)
    assert dataset.columns == {"charges": "number", "zip": "identifier", "target": "target"}
    in_file = clml.Dataset(path, ignore="zip", decimal_comma=False)
    assert np.array_equal(inputs(dataset._rows), inputs(in_file._rows))


def test_numbers_that_repeat_do_not_become_categories():
    ages = [*map(str, range(20, 39)), "#NV"] * 3
    shares = [f"{percent}%" for percent in range(20)] * 3
    frame = pd.DataFrame({"age": ages, "share": shares, "target": ["a", "b"] * 30})
    assert clml.Dataset(frame).columns == {"age": "number", "share": "number", "target": "target"}


def test_predicting_warns_of_categories_that_training_lacked(caplog):
    frame = pd.DataFrame({"country": ["DE", "FR"] * 2, "target": list("abab")})
    network = clml.NetworkTrainer(clml.Dataset(frame), device="ref").run(1)
    with caplog.at_level("WARNING", "clml"):
        network.predict(frame.assign(country="Germany"))
    assert caplog.messages == ["cells with a category not in training: 4, in 'country'"]


def test_columns_and_missing_cells_may_be_named_by_integers():
    frame = pd.DataFrame([[0.5, 1, 7], [-999, 2, 8], [1.5, 3, 7], [2.5, 5, 8]])
    dataset = clml.Dataset(frame, target=2, ignore=[frame.columns[1]], missing=-999)
    assert dataset.columns == {"0": "number", "1": "ignored", "2": "target"}
    assert _native.dataset_get_info(dataset._rows).filled_cells == 1


def test_habits_from_other_libraries_are_refused_with_advice():
    frame = pd.DataFrame({"x": [0.5, 1, 2, 3], "target": list("abab")})
    with pytest.raises(TypeError, match="iloc"):
        clml.NetworkTrainer(clml.Dataset(frame), device="ref").run(1).predict(frame.iloc[0])
    with pytest.raises(clml.InputError, match="language="):
        clml.Corpus(["English owls"], stop_words="english")
