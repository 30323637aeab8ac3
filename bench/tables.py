#!/usr/bin/env python3
"""Print the time and memory of clml_dataset_load on tables of several sizes, beside PyArrow's."""

from __future__ import annotations

import argparse
import ctypes
import importlib.util
import multiprocessing
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import harness

DIFFERENT_ROWS = 2000  # The rest repeat them.
CLASSES = 10


class Shape(NamedTuple):
    rows: int
    numbers: int
    categories: int = 0  # The values of one more column.
    form: str = "%.5f"


SHAPES = {
    "base": Shape(1_000_000, 32),
    "rows": Shape(10_000_000, 32),
    "columns": Shape(1_000_000, 320),
    "categories-100": Shape(1_000_000, 32, 100),
    "categories-1000": Shape(1_000_000, 32, 1000),
    "digits-17": Shape(1_000_000, 32, form="%.17g"),
}


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


class Info(ctypes.Structure):
    """The start of clml_dataset_info."""

    _fields_ = (
        ("task", ctypes.c_int),
        ("row_count", ctypes.c_size_t),
        ("validation_rows", ctypes.c_size_t),
        ("input_count", ctypes.c_size_t),
        ("output_count", ctypes.c_size_t),
        ("inputs", ctypes.POINTER(ctypes.c_float)),
    )


def write_table(path: Path, shape: Shape) -> float:
    """Gives the last row's first number, standardised."""
    rng = random.Random(1)
    names = [f"x{c}" for c in range(shape.numbers)] + ["kind"] * bool(shape.categories)
    lines = []
    for r in range(DIFFERENT_ROWS):
        cells = [shape.form % rng.gauss(0, 1) for _ in range(shape.numbers)]
        cells += [f"k{r % shape.categories}"] if shape.categories else []
        lines.append(",".join([*cells, f"c{r % CLASSES}\n"]))
    part = "".join(lines).encode()
    with path.open("wb") as out:
        out.write(",".join([*names, "label\n"]).encode())
        for _ in range(shape.rows // DIFFERENT_ROWS):
            out.write(part)
    first = [float(line.split(",")[0]) for line in lines]
    return (first[-1] - statistics.fmean(first)) / statistics.pstdev(first)


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(read: Callable[[], object]) -> Cost:
    before = Cost(time.perf_counter(), time.process_time(), peak_megabytes())
    kept = read()  # noqa: F841 - freeing it is not timed
    after = Cost(time.perf_counter(), time.process_time(), peak_megabytes())
    return Cost(*(b - a for a, b in zip(before, after, strict=True)))


def load(library: Path, path: Path, shape: Shape, last_input: float) -> Cost:
    clml = ctypes.CDLL(str(library))
    clml.clml_dataset_get_info.restype = ctypes.POINTER(Info)
    dataset = ctypes.c_void_p()
    cost = measure(lambda: clml.clml_dataset_load(bytes(path), None, ctypes.byref(dataset), None))
    info = clml.clml_dataset_get_info(dataset).contents if dataset else Info()
    width = shape.numbers + shape.categories
    if (info.row_count, info.input_count, info.output_count) != (shape.rows, width, CLASSES) or (
        abs(info.inputs[(shape.rows - 1) * width] - last_input) > 1e-5
    ):
        raise harness.WrongAnswerError(f"{shape} was not read as it was written")
    return cost


def read_with_pyarrow(path: Path) -> Cost:
    from pyarrow import csv

    return measure(lambda: csv.read_csv(path))


def best_of(runs: int, function: Callable[..., Cost], *arguments: object) -> list[str]:
    """Each run is a fresh process."""
    costs = []
    for _ in range(runs):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            costs.append(pool.submit(function, *arguments).result())
    return [harness.format_figure(figure) for figure in min(costs)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="TABLE", help=f"of {', '.join(SHAPES)}")
    parser.add_argument("--build", type=Path, default=harness.BENCH_DIR.parent / "build")
    parser.add_argument("--scale", type=float, default=1, help="of the number of rows")
    parser.add_argument("--runs", type=harness.positive, default=3, help="the fastest counts")
    parser.add_argument("--no-peer", action="store_true", help="leave out PyArrow")
    args = parser.parse_args()
    if not SHAPES.keys() >= set(args.shapes):
        parser.error(f"the tables are {', '.join(SHAPES)}")
    has_peer = not args.no_peer and importlib.util.find_spec("pyarrow") is not None
    costs = ["s", "processor s", "peak MB"]
    harness.print_header(
        ["Table", "Text, MB", "Rows, MB", *costs, *(f"PyArrow, {c}" for c in costs if has_peer)]
    )
    library = args.build.resolve() / "lib" / "libclml.so"
    for name in args.shapes or SHAPES:
        repeats = max(round(SHAPES[name].rows * args.scale / DIFFERENT_ROWS), 2)
        shape = SHAPES[name]._replace(rows=repeats * DIFFERENT_ROWS)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rows.csv"
            last_input = write_table(path, shape)
            sizes = [path.stat().st_size, 4 * shape.rows * (shape.numbers + shape.categories + 1)]
            own = best_of(args.runs, load, library, path, shape, last_input)
            peer = best_of(args.runs, read_with_pyarrow, path) if has_peer else []
        harness.print_row([f"`{name}`", *(f"{size / 1e6:.0f}" for size in sizes), *own, *peer])
    return 0


if __name__ == "__main__":
    harness.run_main(main)
