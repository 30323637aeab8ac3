#!/usr/bin/env python3
"""Precision and recall of `sift search`, beside OpenCV's SIFT with a ratio test and RANSAC."""

from __future__ import annotations

import argparse
import functools
import json
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import cv2
import harness
import job_checks
import numpy as np

PEER_INLIERS = (10, 20, 50)
CROP_SIDE = 160
SAMPLE_SCENES = [
    *("Blender_Suzanne*", "aero?.jpg", "aloe?.jpg", "basketball*", "box*", "ela_*", "graf*"),
    *("imageText*", "[lr]*t.jpg", "[lr]*t[01][0-9].jpg", "leuven*", "opencv-logo*", "rubberwhale*"),
]
# These are drawn or cut from other samples, so neither answer would be wrong.
UNCLEAR_SAMPLES = {"aloeGT.png", "chessboard.png", "mask.png", "templ.png", "tmpl.png"}

Pair = tuple[Path, Path]


class Collection(NamedTuple):
    scenes: dict[Path, str]  # Of the pictures to search, and of the queries.
    pictures: list[Path]
    queries: list[Path]


def test_data(data: Path, work: Path) -> Collection:
    scenes = {path: path.parent.name for path in sorted(data.glob("sift/*/*.png"))}
    firsts = [path for path in scenes if path.stem == "img1"]
    faces = [path for path in sorted(data.glob("faces/*.png")) if "crowd" not in path.name]
    others = [*faces, *sorted(data.glob("train/**/*.jpg")), *data.glob("sift/*.jpg")]
    scenes |= {path: str(path) for path in others}
    pictures = list(scenes)
    for path in firsts:
        photo = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE)
        crop = work / f"crop-{scenes[path]}.png"
        centre = (photo.shape[1] / 2, photo.shape[0] / 2)
        cv2.imwrite(str(crop), cv2.getRectSubPix(photo, (CROP_SIDE, CROP_SIDE), centre))
        scenes[crop] = scenes[path]
    return Collection(scenes, pictures, [*firsts, *list(scenes)[len(pictures) :], *others[::10]])


def samples(folder: Path) -> Collection:
    found = [*folder.glob("*.jpg"), *folder.glob("*.png")]
    pictures = sorted(path for path in found if path.name not in UNCLEAR_SAMPLES)
    scenes = {path: next(filter(path.match, SAMPLE_SCENES), path.name) for path in pictures}
    firsts = {scene: path for path, scene in reversed(scenes.items())}
    return Collection(scenes, pictures, sorted(firsts.values()))


def search(args: argparse.Namespace, collection: Collection, work: Path) -> dict[Pair, int]:
    def run(*arguments: str | Path) -> str:
        tool = args.build.resolve() / "apps/sift"
        return harness.time_process([tool, *arguments, "--device", args.device], {})[1]

    work.mkdir()
    for index, path in enumerate(collection.pictures):
        (work / f"{index}{path.suffix}").symlink_to(path.resolve())
    run("extract", work, "--format", "npz", "-o", work / "features/")
    return {
        (query, collection.pictures[int(Path(line["file"]).stem)]): line["inliers"]
        for query in collection.queries
        for line in map(json.loads, run("search", query, work / "features", "--json").splitlines())
    }


@functools.cache
def peer_features(path: Path) -> tuple[np.ndarray, np.ndarray]:
    photo = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE)
    keypoints, descriptors = cv2.SIFT_create().detectAndCompute(photo, None)
    return np.array([point.pt for point in keypoints], np.float32), descriptors


def peer_inliers(query: Path, picture: Path) -> int:
    (points_a, a), (points_b, b) = peer_features(query), peer_features(picture)
    if min(len(points_a), len(points_b)) < min(PEER_INLIERS):
        return 0
    nearest, passes = job_checks.nearest(a, b)  # As BFMatcher does, but faster.
    if passes.sum() < min(PEER_INLIERS):
        return 0
    inliers = cv2.findHomography(points_a[passes], points_b[nearest[passes]], cv2.RANSAC, 3)[1]
    return 0 if inliers is None else int(inliers.sum())


def print_score(label: str, found: set[Pair], true: set[Pair]) -> None:
    right = len(found & true)
    shares = [f"{100 * right / max(len(whole), 1):.1f}" for whole in (found, true)]
    harness.print_row([label, f"{right} of {len(true)}", str(len(found - true)), *shares])


def pairs_of(collection: Collection) -> tuple[set[Pair], set[Pair]]:
    """All pairs of a query and another picture, and those of one scene."""
    scenes, pictures, queries = collection
    pairs = {(query, picture) for query in queries for picture in pictures if query != picture}
    return pairs, {pair for pair in pairs if scenes[pair[0]] == scenes[pair[1]]}


def score_peer(pairs: set[Pair], true: set[Pair]) -> None:
    """OpenCV is slow, so it gets only the queries that have an answer."""
    answered = {query for query, _ in true}
    inliers = {pair: peer_inliers(*pair) for pair in pairs if pair[0] in answered}
    for least in PEER_INLIERS:
        found = {pair for pair in inliers if inliers[pair] >= least}
        print_score(f"OpenCV, {least} inliers, {len(answered)} queries", found, true)


def report(args: argparse.Namespace, collection: Collection, work: Path) -> None:
    pairs, true = pairs_of(collection)
    inliers = search(args, collection, work)
    found = pairs & inliers.keys()
    print_score(f"`sift search`, {len(collection.queries)} queries", found, true)
    for pair in sorted(found ^ true):
        print("missed" if pair in true else f"{inliers[pair]} inliers", *pair, file=sys.stderr)
    if args.peers:
        score_peer(pairs, true)


def main() -> int:
    parser = harness.make_parser(__doc__)
    parser.add_argument("--samples", type=Path, help="search OpenCV's sample pictures instead")
    parser.add_argument("--peers", action="store_true", help="also run OpenCV")
    args = parser.parse_args()
    harness.print_header(["Method", "Found", "Wrong", "Precision, %", "Recall, %"])
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        collection = samples(args.samples) if args.samples else test_data(args.data, work)
        report(args, collection, work / "pictures")
    return 0


if __name__ == "__main__":
    harness.run_main(main)
