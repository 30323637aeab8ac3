#!/usr/bin/env python3
"""Time whole jobs as users run them: one process, from files to files, with the answer checked."""

from __future__ import annotations

import argparse
import contextlib
import fnmatch
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import harness
import job_checks
import job_inputs
from job_checks import Workspace


class Job(NamedTuple):
    command: str
    check: Callable[[Workspace, str], None]
    needs: str = ""  # The job whose output this one reads.


JOBS = {
    "faces-folder": Job("facedetect --json crowds", job_checks.check_faces),
    "faces-blur": Job("facedetect --blur phone -o blurred/", job_checks.check_blurred),
    "faces-video": Job("facedetect --blur crowd.y4m -o blurred.y4m", job_checks.check_video),
    "sift-folder": Job("sift extract --format npz lakes -o features/", job_checks.check_features),
    "sift-pairs": Job(
        "sift match features --cross-check -o pairs.txt", job_checks.check_pairs, "sift-folder"
    ),
    "sift-verified": Job(
        "sift match features --sequential 10 --homography -o verified.txt",
        job_checks.check_verified,
        "sift-folder",
    ),
    "sift-search": Job(
        "sift search lakes/0000.jpg features negatives", job_checks.check_search, "sift-folder"
    ),
    "lda-text": Job(
        "lda train text.txt -k 200 --iterations 200 -o text.lda", job_checks.check_topics
    ),
    "lda-infer": Job(
        "lda infer text.lda text.txt -o shares.csv", job_checks.check_shares, "lda-text"
    ),
    "lda-report": Job(
        "lda report text.lda --corpus text.txt -o report.html", job_checks.check_report, "lda-text"
    ),
    "mlp-csv": Job(
        "mlp train rows.csv --target label --hidden 64,64 --epochs 300 --patience 0 -o rows.mlp",
        job_checks.check_network,
    ),
    "mlp-predict": Job(
        "mlp predict rows.mlp rows.csv -o predictions.csv", job_checks.check_predictions, "mlp-csv"
    ),
}


def parse_arguments() -> argparse.Namespace:
    parser = harness.make_parser(__doc__)
    parser.add_argument("patterns", nargs="*", metavar="JOB", default=["*"], help="such as 'lda-*'")
    parser.add_argument("--scale", type=float, default=1, help="of the inputs' counts (default: 1)")
    parser.add_argument("--runs", type=harness.positive, default=3, help="default: 3")
    parser.add_argument("--warm-ups", type=int, default=1, help="untimed runs first (default: 1)")
    parser.add_argument("--folder", type=Path, help="keep the files here, and reuse its inputs")
    parser.add_argument("--peers", action="store_true", help="also time peer_jobs.py")
    parser.add_argument(
        "--peer-seconds", default="inf", help="then estimate a peer's remaining time"
    )
    return parser.parse_args()


def make_inputs(args: argparse.Namespace, folder: Path, command: str) -> None:
    crowd, lake = args.data / "faces/crowd_1920x1080.png", args.data / "sift/lake_1920x1080.jpg"
    makers: dict[str, tuple[int, Callable[[Path, int], None]]] = {
        "crowds": (1000, lambda path, count: job_inputs.write_views(path, count, crowd)),
        "phone": (
            100,
            lambda path, count: job_inputs.write_views(path, count, crowd, job_inputs.PHONE_SIZE),
        ),
        "crowd.y4m": (300, lambda path, count: job_inputs.write_video(path, count, crowd)),
        "lakes": (100, lambda path, count: job_inputs.write_views(path, count, lake)),
        "negatives": (900, lambda path, count: job_inputs.write_negatives(path, count, lake)),
        "text.txt": (100_000, job_inputs.write_text),
        "rows.csv": (1_000_000, job_inputs.write_table),
    }
    for name in makers.keys() & command.split():
        count, make = makers[name]
        if not (folder / name).exists():
            make(folder / name, max(3, round(count * args.scale)))


def time_job(args: argparse.Namespace, space: Workspace, job: Job) -> list[float]:
    tool, *arguments = job.command.split()
    command = [str(space.tools / tool), *arguments, "--device", args.device]
    times = []
    for _ in range(args.warm_ups + args.runs):
        # Replacing the last run's output would add the time to delete it.
        if "-o" in arguments:
            shutil.rmtree(space.folder / arguments[-1], ignore_errors=True)
            (space.folder / arguments[-1]).unlink(missing_ok=True)
        seconds, printed = harness.time_process(command, {}, space.folder)
        times.append(seconds)
    job.check(space, printed)
    return times[args.warm_ups :]


def time_peer(args: argparse.Namespace, space: Workspace, name: str) -> str:
    command = [sys.executable, str(harness.BENCH_DIR / "peer_jobs.py"), name, args.peer_seconds]
    seconds, printed = harness.time_process(command, {}, space.folder)
    program, _, rest = printed.strip().partition("\t")
    if not rest:
        return program
    mark = "*" if float(rest) > 0 else ""
    return f"{program}: {harness.format_figure(seconds + float(rest))}{mark}"


def measure(args: argparse.Namespace, space: Workspace, name: str) -> bool:
    make_inputs(args, space.folder, JOBS[name].command)
    try:
        times = time_job(args, space, JOBS[name])
    except harness.WrongAnswerError as error:
        print(f"{name}: wrong answer: {error}", file=sys.stderr)
        return False
    figures = map(harness.format_figure, [statistics.median(times), min(times), max(times)])
    harness.print_row([f"`{name}`", *figures, time_peer(args, space, name) if args.peers else ""])
    return True


def main() -> int:
    args = parse_arguments()
    chosen = {name for pattern in args.patterns for name in fnmatch.filter(JOBS, pattern)}
    if not chosen:
        sys.exit(f"jobs: the jobs are {', '.join(JOBS)}")
    chosen |= {JOBS[name].needs for name in chosen}
    with contextlib.ExitStack() as stack:
        folder = args.folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(exist_ok=True)
        space = Workspace(args.build.resolve() / "apps", folder)
        print(f"{harness.CORES} cores, scale {args.scale:g}, --device {args.device}")
        print(space.run("clml devices"))
        harness.print_header(["Job", "Median, s", "Fastest", "Slowest", "Peer"])
        passed = [measure(args, space, name) for name in JOBS if name in chosen]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    harness.run_main(main)
