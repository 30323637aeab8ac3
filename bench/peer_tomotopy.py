#!/usr/bin/env python3
"""Time tomotopy on clml-bench's lda-ap, with each of its parallel schemes, and report the best."""

from __future__ import annotations

import argparse
import gzip
import math
import sys
import time
import warnings
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import peers
from peers import WorkloadError

if TYPE_CHECKING:
    from tomotopy import LDAModel, ParallelScheme

# The topics, and the LL/token to reach.
WORKLOADS = {"lda-ap/k50": (50, -8.488), "lda-ap/k500": (500, -9.08)}
CORPUS = "lda/ap.ldac.gz"
TOKENS = 435838
ALPHA = 0.1
BETA = 0.01
RECORD_SWEEPS = 10
MAX_SWEEPS = 1000
# tomotopy approximates the log-gamma function.
LIKELIHOOD_TOLERANCE = 0.002

Run = tuple[float, dict[str, float]]


class ShortfallError(WorkloadError):
    """The likelihood stayed below its target."""


def read_documents(path: Path) -> list[list[str]]:
    with gzip.open(path, "rt") as lines:
        bags = [[pair.split(":") for pair in line.split()[1:]] for line in lines]
    return [[word for word, count in bag for _ in range(int(count))] for bag in bags]


def log_marginal(rows: list[Counter[int]], width: int, prior: float) -> float:
    """Return the log-probability of rows of counts under a symmetric Dirichlet prior."""
    return sum(
        math.lgamma(width * prior)
        - math.lgamma(width * prior + row.total())
        + sum(math.lgamma(prior + count) - math.lgamma(prior) for count in row.values())
        for row in rows
    )


def likelihood_of_state(model: LDAModel) -> float:
    """Return LL/token as libclml and MALLET define it, from the tokens' topics alone."""
    by_topic: list[Counter[int]] = [Counter() for _ in range(model.k)]
    by_document = []
    for document in model.docs:
        topics = document.topics.tolist()
        by_document.append(Counter(topics))
        for word, topic in zip(document.words.tolist(), topics, strict=True):
            by_topic[topic][word] += 1
    of_topics = log_marginal(by_document, model.k, ALPHA)
    of_words = log_marginal(by_topic, len(model.used_vocabs), BETA)
    return (of_topics + of_words) / TOKENS


def train(model: LDAModel, target: float, threads: int, scheme: ParallelScheme) -> Run:
    """Return the milliseconds of sampling until the target, and where it stood then."""
    model.optim_interval = 0
    model.train(0, workers=threads, parallel=scheme)
    if model.num_words != TOKENS:
        raise WorkloadError(f"the corpus has {model.num_words} tokens, not {TOKENS}")
    start = time.perf_counter()
    while (reached := model.ll_per_word) < target:
        if model.global_step >= MAX_SWEEPS:
            raise ShortfallError(f"tomotopy ended at {reached:.4f}, short of {target}")
        model.train(RECORD_SWEEPS, workers=threads, parallel=scheme)
    time_ms = (time.perf_counter() - start) * 1e3
    exact = likelihood_of_state(model)
    if abs(exact - reached) > LIKELIHOOD_TOLERANCE:
        raise WorkloadError(f"tomotopy reports {reached:.4f} for a state of {exact:.4f}")
    return time_ms, {"sweeps": model.global_step, "log_likelihood_per_token": exact}


def measure_schemes(name: str, args: argparse.Namespace) -> dict[str, Any]:
    import tomotopy

    topics, target = WORKLOADS[name]
    documents = read_documents(args.data / CORPUS)

    def run(scheme: str, seed: int) -> Run:
        model = tomotopy.LDAModel(k=topics, alpha=ALPHA, eta=BETA, seed=seed)
        for document in documents:
            model.add_doc(document)
        return train(model, target, args.threads, tomotopy.ParallelScheme[scheme])

    schemes = ["PARTITION", "COPY_MERGE"] if args.threads > 1 else ["NONE"]
    first_runs: dict[str, Run] = {}
    for scheme in schemes:
        try:
            first_runs[scheme] = run(scheme, 1)
        except ShortfallError:
            # A scheme that samples from stale counts may never get there.
            if not first_runs and scheme == schemes[-1]:
                raise
    best = min(first_runs, key=lambda scheme: first_runs[scheme][0])
    runs = [first_runs[best], *(run(best, seed) for seed in range(2, args.runs + 1))]
    program = f"tomotopy {tomotopy.__version__} ({tomotopy.isa}, {best.lower()})"
    return {"program": program} | peers.summarize([time_ms for time_ms, _ in runs]) | runs[-1][1]


def measure(name: str, args: argparse.Namespace) -> dict[str, Any]:
    result = peers.identify(name, "tomotopy", args.threads)
    # It warns that threads make its results vary.
    warnings.simplefilter("ignore", RuntimeWarning)
    try:
        return result | measure_schemes(name, args)
    except (WorkloadError, OSError, ImportError) as error:
        return result | {"error": str(error)}


if __name__ == "__main__":
    sys.exit(peers.main(__doc__, list(WORKLOADS), measure))
