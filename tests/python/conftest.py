"""The package is the installed one, or the one in build/python. $CLML_DEVICE is the device."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def samples():
    return ROOT / "data" / "samples"


@pytest.fixture(scope="session")
def tool():
    """Runs a command-line tool of $CLML_TEST_TOOLS or the build, and gives what it prints."""
    folder = Path(os.environ.get("CLML_TEST_TOOLS", ROOT / "build" / "apps"))

    def run(name, *arguments):
        command = [folder / name, *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


@pytest.fixture(scope="session")
def python():
    """Runs a script in a new interpreter, and gives what it prints."""

    def run(script, **variables):
        return subprocess.run(
            [sys.executable, "-c", script],
            check=True,
            stdout=subprocess.PIPE,
            text=True,
            timeout=120,
            env={**os.environ, **variables},
        ).stdout

    return run
