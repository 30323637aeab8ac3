#!/usr/bin/env python3
"""Turn a file into C source that defines SYMBOL, a NUL-terminated array, and SYMBOL_bytes."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

INCLUDE = re.compile(rb'\s*#\s*include\s*"([^"]+)"')
BYTES_PER_ROW = 32


class Inliner:
    """Replaces #include "..." lines by the files they name, each file once.

    It does not evaluate #if: a file lands where it is first named.
    """

    def __init__(self, include_dirs: list[Path]) -> None:
        self.include_dirs = [folder.resolve() for folder in include_dirs]
        self.seen: set[Path] = set()

    def line_directive(self, path: Path, number: int) -> bytes:
        """Paths are relative, so that the output does not depend on where the source lies."""
        names = (path.relative_to(d).as_posix() for d in self.include_dirs if d in path.parents)
        return f'#line {number} "{next(names, path.name)}"'.encode()

    def find(self, name: str, parent: Path, number: int) -> Path:
        for folder in [parent.parent, *self.include_dirs]:
            if (folder / name).is_file():
                return (folder / name).resolve()
        raise FileNotFoundError(f'{parent}:{number}: cannot find "{name}"')

    def expand(self, path: Path) -> list[bytes]:
        if path in self.seen:
            return []
        self.seen.add(path)
        lines = [self.line_directive(path, 1)]
        for number, line in enumerate(path.read_bytes().splitlines(), start=1):
            if match := INCLUDE.match(line):
                lines += self.expand(self.find(match[1].decode(), path, number))
                lines.append(self.line_directive(path, number + 1))
            else:
                lines.append(line)
        return lines


def c_source(symbol: str, content: bytes) -> str:
    terminated = content + b"\0"
    rows = (
        ",".join(map(str, terminated[start : start + BYTES_PER_ROW]))
        for start in range(0, len(terminated), BYTES_PER_ROW)
    )
    body = ",\n".join(rows)
    return (
        "/* Written by embed.py. */\n"
        "#include <stddef.h>\n"
        f"const unsigned char {symbol}[] = {{\n{body}\n}};\n"
        f"const size_t {symbol}_bytes = {len(content)};\n"
    )


def make_rule(target: Path, sources: set[Path]) -> str:
    def escape(path: Path) -> str:
        return re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$")

    return f"{escape(target)}: {' '.join(map(escape, sorted(sources)))}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("symbol")
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument(
        "--include-dir",
        type=Path,
        action="append",
        help='inline #include "..." lines, looking beside the including file and then here',
    )
    parser.add_argument("--depfile", type=Path, help="list the files read, as a make rule")
    args = parser.parse_args()

    source = args.input.resolve()
    try:
        if args.include_dir:
            inliner = Inliner(args.include_dir)
            content, sources = b"\n".join([*inliner.expand(source), b""]), inliner.seen
        else:
            content, sources = source.read_bytes(), {source}
        args.output.write_text(c_source(args.symbol, content), encoding="utf-8")
        if args.depfile:
            args.depfile.write_text(make_rule(args.output, sources), encoding="utf-8")
    except OSError as error:
        sys.exit(f"embed.py: {error}")


if __name__ == "__main__":
    main()
