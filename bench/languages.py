#!/usr/bin/env python3
"""Count the stop words among the top ten words of ten topics, on Debian's fortunes-de, -es and -it.

The judge is the list of the package stopwordsiso, which neither program uses.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from importlib import import_module
from pathlib import Path

TOPICS = WORDS = 10


def read_fortunes(folder: Path) -> list[str]:
    """Leaves out the folder `off`, whose letters are rotated."""
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink()]
    texts = [p.read_text("utf-8") for p in files if p.suffix != ".dat" and "off" not in p.parts]
    return [" ".join(entry.split()) for text in texts for entry in text.split("\n%\n")]


def ours(lda: str, texts: list[str], *options: str) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [lda, "train", "-", "--format", "lines", "-k", str(TOPICS), "-n", str(WORDS)]
        command += ["--iterations", "200", "--device", "ref", "-o", f"{scratch}/model", *options]
        lines = subprocess.check_output(command, input="\n".join(texts), encoding="utf-8")
    return [word for line in lines.splitlines() for word in line.split("\t")[2].split()]


def scikit_learn(texts: list[str]) -> list[str]:
    counter = import_module("sklearn.feature_extraction.text").CountVectorizer()
    model = import_module("sklearn.decomposition").LatentDirichletAllocation(TOPICS, random_state=1)
    topics = model.fit(counter.fit_transform(texts)).components_
    names = counter.get_feature_names_out()
    return [names[word] for topic in topics for word in topic.argsort()[-WORDS:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lda", help="the tool")
    parser.add_argument("code", help="the language, such as de")
    parser.add_argument("folder", type=Path, help="such as /usr/share/games/fortunes/de")
    args = parser.parse_args()
    texts = read_fortunes(args.folder)
    judge = import_module("stopwordsiso").stopwords(args.code)
    tops = {
        "default": ours(args.lda, texts),
        "--language en": ours(args.lda, texts, "--language", "en"),
        "scikit-learn": scikit_learn(texts),
    }
    counts = {name: sum(word in judge for word in words) for name, words in tops.items()}
    left = [word for word in tops["default"] if word in judge]
    print(json.dumps({"documents": len(texts), **counts, "left": left}, ensure_ascii=False))


if __name__ == "__main__":
    main()
