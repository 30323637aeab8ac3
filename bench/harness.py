"""What the scripts that drive clml-bench and the tools share."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

BENCH_DIR = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))

Command = Sequence[str | Path]


class WrongAnswerError(Exception):
    """A tool's output is not the right one."""


def make_parser(description: str | None) -> argparse.ArgumentParser:
    data = os.environ.get("CLML_TEST_DATA")
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=BENCH_DIR.parent / "build")
    parser.add_argument("--data", type=Path, default=data, required=not data, help="the inputs")
    parser.add_argument("--device", default="0", help="gpu, cpu or an index (default: 0)")
    return parser


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def bench_command(args: argparse.Namespace) -> list[str]:
    program = args.build.resolve() / "bench" / "clml-bench"
    return [str(program), f"--data={args.data}", f"--device={args.device}", "--json"]


def list_workloads(program: str | Path, filters: Sequence[str]) -> list[str]:
    done = subprocess.run([program, "--list", *filters], stdout=subprocess.PIPE, check=True)
    return done.stdout.decode().split()


def time_process(
    command: Command, variables: Mapping[str, str], folder: Path | None = None
) -> tuple[float, str]:
    """The seconds from start to exit, and standard output. Messages show only on failure."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, cwd=folder, env={**os.environ, **variables})
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.stderr.buffer.write(done.stderr)
        raise subprocess.CalledProcessError(done.returncode, command[0])
    return seconds, done.stdout.decode()


def format_figure(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:.0f}"


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(cells: Sequence[str]) -> None:
    """Starts a Markdown table."""
    print_row(cells)
    print("|---" * len(cells) + "|")


def run_main(main: Callable[[], int]) -> None:
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError, WrongAnswerError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
