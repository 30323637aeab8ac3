"""The progress of long calls."""

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

Callback: TypeAlias = Callable[[int, int], object]

#: None shows a line on a terminal or in a notebook, once a call has taken a second. True shows it
#: anywhere, and False nowhere. A function gets (done, total), and may raise to stop the call.
Progress: TypeAlias = Callback | bool | None

_DELAY_SECONDS = 1.0
_INTERVAL_SECONDS = 0.2


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class Reporting:
    """`with Reporting(progress, "Training") as report` gives a native call's `progress`."""

    def __init__(self, progress: Progress, label: str) -> None:
        self._progress = progress
        self._label = label
        self._start = time.monotonic()
        self._due = self._start + (0 if progress is True else _DELAY_SECONDS)
        self._width = 0

    def __enter__(self) -> Callback | None:
        if callable(self._progress):
            return self._progress
        is_shown = _is_watched() if self._progress is None else self._progress
        return self._show if is_shown else None

    def __exit__(self, *exception: object) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)

    def _show(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + _INTERVAL_SECONDS
        line = f"{self._label}: {done:,}"
        if total and done:
            seconds_left = (now - self._start) * (total - done) / done
            line = f"{self._label}: {done / total:.0%}, {seconds_left:.0f} s left"
        print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)
        self._width = max(self._width, len(line))
