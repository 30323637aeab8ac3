#!/usr/bin/env python3
"""Time libfann, which has one thread, on clml-bench's mlp-letter."""

from __future__ import annotations

import argparse
import ctypes
import gzip
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import peers
from peers import WorkloadError

WORKLOAD = "mlp-letter/epoch"
LETTER = "mlp/csv/letter-recognition.data.gz"
ROWS = 16000
WIDTHS = (16, 64, 26)
EPOCHS = 10
# From fann_data.h. RPROP is the default algorithm.
SIGMOID = 3
SIGMOID_SYMMETRIC = 5
ERRORFUNC_LINEAR = 0


def write_rows(source: Path, target: Path) -> None:
    """Standardise the inputs, as libclml does, and write them in FANN's format."""
    with gzip.open(source, "rt") as lines:
        letters, *texts = zip(*(s.split(",") for s in itertools.islice(lines, ROWS)), strict=True)
    columns = []
    for text in texts:
        values = [float(cell) for cell in text]
        mean, deviation = statistics.fmean(values), statistics.pstdev(values)
        columns.append([(value - mean) / deviation for value in values])
    with target.open("w") as out:
        print(ROWS, WIDTHS[0], WIDTHS[-1], file=out)
        for letter, *row in zip(letters, *columns, strict=True):
            print(*row, *(int(k == ord(letter) - ord("A")) for k in range(WIDTHS[-1])), file=out)


def train(rows: Path, runs: int) -> list[float]:
    """Return each run's milliseconds for an epoch."""
    fann = ctypes.CDLL("libfloatfann.so.2")
    fann.fann_read_train_from_file.restype = ctypes.c_void_p
    fann.fann_create_standard_array.restype = ctypes.c_void_p
    fann.fann_train_epoch.restype = ctypes.c_float
    data = ctypes.c_void_p(fann.fann_read_train_from_file(bytes(rows)))
    widths = (ctypes.c_uint * len(WIDTHS))(*WIDTHS)
    net = ctypes.c_void_p(fann.fann_create_standard_array(len(WIDTHS), widths))
    if not data or not net:
        raise WorkloadError("libfann could not read the rows or make the network")
    fann.fann_set_activation_function_hidden(net, SIGMOID_SYMMETRIC)
    fann.fann_set_activation_function_output(net, SIGMOID)
    fann.fann_set_train_error_function(net, ERRORFUNC_LINEAR)
    first = fann.fann_train_epoch(net, data)
    times_ms = []
    for _ in range(runs):
        start = time.perf_counter()
        losses = [fann.fann_train_epoch(net, data) for _ in range(EPOCHS)]
        times_ms.append((time.perf_counter() - start) * 1e3 / EPOCHS)
        if not losses[-1] < first:
            raise WorkloadError(f"wrong answer: the loss went from {first} to {losses[-1]}")
    fann.fann_destroy_train(data)
    fann.fann_destroy(net)
    return times_ms


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    result = peers.identify(name, "libfann", 1)
    try:
        with tempfile.TemporaryDirectory() as folder:
            rows = Path(folder) / "letter.train"
            write_rows(args.data / LETTER, rows)
            return result | peers.summarize(train(rows, args.runs)) | {"items": EPOCHS}
    except (WorkloadError, OSError) as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    sys.exit(peers.main(__doc__, [WORKLOAD], measure))
