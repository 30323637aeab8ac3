"""Checks the whole jobs' answers against what was planted, NumPy, OpenCV or the reference."""

from __future__ import annotations

import json
import mmap
import subprocess
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import cv2
import harness
import job_inputs
import numpy as np

SAMPLE_PICTURES = 2
SAMPLE_LINES = 200
SEQUENCE_WINDOW = 10
COUNT_TOLERANCE = 0.005
THRESHOLD_PIXELS = 3
LEAST_INLIER_AGREEMENT = 0.99
TOP_WORDS = 10
LEAST_TOPICS_FOUND = 0.75
MOST_FACES_LEFT = 0.02
LEAST_UNCOVERED = 0.1
LEAST_ACCURACY = 0.9
PROBABILITY_TOLERANCE = 1e-5


@dataclass
class Workspace:
    """A folder with the jobs' inputs and outputs."""

    tools: Path
    folder: Path

    def run(self, command: str, stdin: str = "") -> str:
        tool, *arguments = command.split()
        done = subprocess.run(
            [self.tools / tool, *arguments],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            check=True,
        )
        return done.stdout

    def names(self, folder: str) -> list[str]:
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def tail(self, name: str) -> tuple[int, list[str]]:
        """The number of a file's lines, and the last few."""
        with (self.folder / name).open() as lines:
            last = deque(enumerate(lines, 1), SAMPLE_LINES)
        return last[-1][0], [line for _, line in last]


def require(holds: object, claim: str) -> None:
    if not holds:
        raise harness.WrongAnswerError(f"it is not true that {claim}")


def check_faces(space: Workspace, printed: str) -> None:
    names, lines = space.names("crowds"), printed.splitlines()
    require(len(lines) == len(names), "every picture has a line")
    sample = " ".join(f"crowds/{name}" for name in names[-SAMPLE_PICTURES:])
    expected = space.run(f"facedetect --device ref --json {sample}").splitlines()
    require(lines[-SAMPLE_PICTURES:] == expected, "the boxes are the reference's")


def require_faces_gone(space: Workspace, original: str, blurred: str) -> None:
    """The judge is the cascade, which has no part in blurring."""
    before, after = (
        len(space.run(f"facedetect --device ref --min-neighbors 8 {path}").splitlines())
        for path in (original, blurred)
    )
    require(after < MOST_FACES_LEFT * before, f"the faces are gone: {after} of {before} are left")


def check_blurred(space: Workspace, _printed: str) -> None:
    names = space.names("phone")
    require(space.names("blurred") == names, "every picture has a file")
    require_faces_gone(space, f"phone/{names[-1]}", f"blurred/{names[-1]}")


def check_video(space: Workspace, _printed: str) -> None:
    paths = [space.folder / name for name in ("crowd.y4m", "blurred.y4m")]
    require(paths[0].stat().st_size == paths[1].stat().st_size, "every frame is written")
    original, blurred = map(job_inputs.read_lumas, paths)
    for index in (0, len(original) // 2, -1):
        uncovered = (original[index] == blurred[index]).mean()
        require(uncovered >= LEAST_UNCOVERED, f"the rest is kept: {uncovered:.0%} of a frame is")
        for name, frames in (("original.pgm", original), ("blurred.pgm", blurred)):
            (space.folder / name).write_bytes(cv2.imencode(".pgm", frames[index])[1])
        require_faces_gone(space, "original.pgm", "blurred.pgm")


def check_features(space: Workspace, _: str) -> None:
    pictures, files = space.names("lakes"), space.names("features")
    require(len(files) == len(pictures), "every picture has a file")
    picture = cv2.imread(str(space.folder / "lakes" / pictures[-1]), cv2.IMREAD_GRAYSCALE)
    expected = len(cv2.SIFT_create().detect(picture))
    found = len(np.load(space.folder / "features" / files[-1])["descriptors"])
    require(abs(found - expected) <= COUNT_TOLERANCE * expected, "OpenCV finds as many keypoints")


def read_last_pair(path: Path) -> tuple[int, list[str], np.ndarray]:
    """The number of pairs in a COLMAP match list, and the last one's names and matches."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        starts = [0]
        while (end := text.find(b"\n\n", starts[-1])) >= 0:
            starts.append(end + 2)
        words = text[starts[-2] :].decode().split()
    return len(starts) - 1, words[:2], np.array(words[2:], int).reshape(-1, 2)


def nearest(queries: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each query's nearest descriptor, and whether that passes the ratio test at 0.8."""
    others = others.astype(np.float32)
    norms = (others**2).sum(1)
    indices, passes = [], []
    for block in np.array_split(queries.astype(np.float32), len(queries) // 1000 + 1):
        # These are whole numbers below 2^24, so floats hold them exactly.
        distances = norms - 2 * block @ others.T + (block**2).sum(1, keepdims=True)
        rows, best = np.arange(len(block)), distances.argmin(1)
        least = distances[rows, best].astype(np.int64)
        distances[rows, best] = np.inf
        indices.append(best)
        passes.append(25 * least < 16 * distances.min(1).astype(np.int64))
    return np.concatenate(indices), np.concatenate(passes)


def check_pairs(space: Workspace, _: str) -> None:
    files = len(space.names("features"))
    count, names, found = read_last_pair(space.folder / "pairs.txt")
    require(count == files * (files - 1) // 2, "every pair is listed")
    a, b = (np.load(space.folder / "features" / name)["descriptors"] for name in names)
    forward, passes = nearest(a, b)
    kept = np.flatnonzero(passes & (nearest(b, a)[0][forward] == np.arange(len(a))))
    require(np.array_equal(found, np.stack([kept, forward[kept]], 1)), "the matches are NumPy's")


def check_verified(space: Workspace, _: str) -> None:
    files = len(space.names("features"))
    count, names, found = read_last_pair(space.folder / "verified.txt")
    require(count == sum(min(i, SEQUENCE_WINDOW) for i in range(files)), "every pair is listed")
    a, b = (np.load(space.folder / "features" / name) for name in names)
    forward, passes = nearest(a["descriptors"], b["descriptors"])
    map_a, map_b = (job_inputs.view_map(int(Path(name).stem)) for name in names)
    in_photo = cv2.transform(a["keypoints"][None], cv2.invertAffineTransform(map_a))
    errors = np.linalg.norm(cv2.transform(in_photo, map_b)[0] - b["keypoints"][forward], axis=1)
    true = {(i, forward[i]) for i in np.flatnonzero(passes & (errors <= THRESHOLD_PIXELS))}
    inliers = {(i, j) for i, j in found}
    agreement = len(true & inliers) / len(true | inliers)
    require(agreement >= LEAST_INLIER_AGREEMENT, "the inliers are those of the true map")


def check_search(space: Workspace, printed: str) -> None:
    found = [line.split()[1] for line in printed.splitlines()]
    views = [f"features/{name}" for name in space.names("features")]
    require(sorted(found) == views, "the views are found, and nothing else")
    require(found[0] == views[0], "the query's own features come first")


def top_words(space: Workspace) -> list[list[str]]:
    return [
        topic["words"] for topic in json.loads(space.run("lda topics text.lda --json"))["topics"]
    ]


def check_topics(space: Workspace, _: str) -> None:
    learnt = top_words(space)
    planted = job_inputs.planted_top_words(TOP_WORDS)
    found = sum(
        any(len(topic.intersection(words)) >= TOP_WORDS / 2 for words in learnt)
        for topic in planted
    )
    require(found >= LEAST_TOPICS_FOUND * len(planted), f"the topics are found; {found} are")


def check_shares(space: Workspace, _: str) -> None:
    documents, sample = space.tail("text.txt")
    lines, rows = space.tail("shares.csv")
    require(lines == documents + 1, "every document has a row")
    expected = space.run("lda infer --device ref text.lda -", "".join(sample)).splitlines(True)[1:]
    found, wanted = ([row.partition(",")[2] for row in part] for part in (rows, expected))
    require(found == wanted, "the shares are the reference's")


def check_report(space: Workspace, _: str) -> None:
    page = (space.folder / "report.html").read_text()
    sections = page.split('<section class="topic" id="topic-')[1:]
    learnt = top_words(space)
    require(len(sections) == len(learnt), "every topic has a section")
    for section in sections:
        words = learnt[int(section.partition('"')[0])]
        require(all(word in section for word in words), "each section has its topic's words")


def predict_sample(space: Workspace) -> tuple[list[str], list[list[str]]]:
    """The true labels of the table's last rows, and the reference's predictions for them."""
    sample = space.tail("rows.csv")[1]
    with (space.folder / "rows.csv").open() as table:
        printed = space.run("mlp predict --device ref rows.mlp -", "".join([next(table), *sample]))
    labels = [line.strip().split(",")[-1] for line in sample]
    return labels, [line.split(",") for line in printed.splitlines()[1:]]


def check_network(space: Workspace, _: str) -> None:
    labels, rows = predict_sample(space)
    right = sum(row[0] == label for row, label in zip(rows, labels, strict=True)) / len(rows)
    require(right >= LEAST_ACCURACY, f"the network has learnt the classes; {right:.0%} are right")


def check_predictions(space: Workspace, _: str) -> None:
    lines, sample = space.tail("predictions.csv")
    require(lines == space.tail("rows.csv")[0], "every row has a prediction")
    found = np.array([line.strip().split(",") for line in sample])
    expected = np.array(predict_sample(space)[1])
    errors = np.abs(found[:, 1:].astype(float) - expected[:, 1:].astype(float))
    require((found[:, 0] == expected[:, 0]).all(), "the classes are the reference's")
    require(errors.max() <= PROBABILITY_TOLERANCE, "the probabilities are the reference's")
