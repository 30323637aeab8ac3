#!/usr/bin/env python3
"""Writes the README's C example to a file: readme_example.py README.md OUTPUT.c"""

import re
import sys
from pathlib import Path


def main() -> None:
    readme, output = (Path(argument) for argument in sys.argv[1:])
    (example,) = re.findall(r"^```c\n(.*?)^```", readme.read_text("utf-8"), re.M | re.S)
    output.write_text(example, "utf-8")


if __name__ == "__main__":
    main()
