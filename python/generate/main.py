"""Usage: main.py HEADER_FOLDER TABLES.c STUB.pyi DEPFILE

Describes libclml's public API to the extension clml._native, and to type checkers.
"""

import sys
from pathlib import Path

from headers import read_api
from stub import write_stub
from tables import write_tables

if __name__ == "__main__":
    folder, tables, stub, depfile = map(Path, sys.argv[1:])
    api = read_api(folder)
    tables.write_text(write_tables(api))
    stub.write_text(write_stub(api))
    sources = [*folder.glob("*.h"), *Path(__file__).parent.glob("*.py")]
    paths = [str(path).replace(" ", "\\ ") for path in sources]
    depfile.write_text(f"{tables}: {' '.join(paths)}\n")
