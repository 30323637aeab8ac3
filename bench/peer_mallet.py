#!/usr/bin/env python3
"""Time MALLET on clml-bench's lda-ap. It is $MALLET, or else mallet on the PATH."""

from __future__ import annotations

import argparse
import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import peers
from peers import WorkloadError

WORKLOAD = "lda-ap/k50"
CORPUS = "lda/ap.ldac.gz"
TOKENS = 435838
TOPICS = 50
ALPHA = 0.1
BETA = 0.01
TARGET = -8.488
MAX_SWEEPS = 1000
# MALLET logs the total once it has given every token a random topic.
STARTED = re.compile(r"total tokens: (\d+)")
LIKELIHOOD = re.compile(r"<(\d+)> LL/token: (\S+)")


class Mallet:
    """MALLET's launcher, with the corpus imported into `folder`."""

    def __init__(self, corpus: Path, folder: Path) -> None:
        found = shutil.which(os.environ.get("MALLET") or "mallet")
        if found is None:
            raise WorkloadError("MALLET was not found: put it on the PATH, or set MALLET")
        self.program = Path(found).resolve()
        # Conda puts the Java that MALLET needs beside it.
        self.environment = os.environ | {
            "PATH": os.pathsep.join([str(self.program.parent), *os.get_exec_path()]),
            "LC_ALL": "C",
        }
        self.instances = folder / "corpus.mallet"
        text = folder / "corpus.txt"
        with gzip.open(corpus, "rt") as lines, text.open("w") as out:
            for number, line in enumerate(lines):
                pairs = (pair.split(":") for pair in line.split()[1:])
                print(number, "none", "".join(f"w{w} " * int(n) for w, n in pairs), file=out)
        options = ["--keep-sequence", "--token-regex", r"\S+"]
        command = self.command("import-file", input=text, output=self.instances) + options
        subprocess.run(command, env=self.environment, stdout=sys.stderr, check=True)

    def command(self, name: str, **options: object) -> list[str]:
        pairs = ((f"--{key.replace('_', '-')}", str(value)) for key, value in options.items())
        return [str(self.program), name, *(word for pair in pairs for word in pair)]

    def train(self, threads: int, seed: int) -> tuple[float, dict[str, float]]:
        """Return the milliseconds of sampling until the target, and where it stood then."""
        command = self.command(
            "train-topics",
            input=self.instances,
            num_topics=TOPICS,
            alpha=ALPHA * TOPICS,
            beta=BETA,
            num_iterations=MAX_SWEEPS,
            num_threads=threads,
            random_seed=seed,
            optimize_interval=0,
            show_topics_interval=0,
        )
        with subprocess.Popen(
            command, env=self.environment, stderr=subprocess.PIPE, text=True, start_new_session=True
        ) as process:
            try:
                return follow(process)
            finally:
                # The launcher is a shell, and Java its child.
                os.killpg(process.pid, signal.SIGKILL)


def follow(process: subprocess.Popen[str]) -> tuple[float, dict[str, float]]:
    start = None
    line = ""
    for line in process.stderr or ():
        if started := STARTED.search(line):
            start = time.perf_counter()
            if int(started[1]) != TOKENS:
                raise WorkloadError(f"the corpus has {started[1]} tokens, not {TOKENS}")
        elif start and (record := LIKELIHOOD.search(line)) and float(record[2]) >= TARGET:
            figures = {"sweeps": int(record[1]), "log_likelihood_per_token": float(record[2])}
            return (time.perf_counter() - start) * 1e3, figures
    raise WorkloadError(f"MALLET ended short of {TARGET}, saying: {line.strip()}")


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    result = peers.identify(name, "MALLET", args.threads)
    try:
        with tempfile.TemporaryDirectory() as folder:
            mallet = Mallet(args.data / CORPUS, Path(folder))
            runs = [mallet.train(args.threads, seed) for seed in range(1, args.runs + 1)]
    except (WorkloadError, OSError, subprocess.CalledProcessError) as error:
        return result | {"error": str(error)}
    return result | peers.summarize([time_ms for time_ms, _ in runs]) | runs[-1][1]


if __name__ == "__main__":
    sys.exit(peers.main(__doc__, [WORKLOAD], measure))
