"""Matches between two views whose epipolar geometry is known: synthetic scenes and photographs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Array = Any  # A NumPy array. The checkers run without NumPy.

SIZE = np.array([1600.0, 1200.0])
NEAR_MISS_PIXELS = 60
# A match between photographs is right if it is this near to where the known disparity puts it.
RIGHT_WITHIN_PIXELS = 2
BOARD = (9, 6)
RIG_VIEWS = [*range(1, 10), *range(11, 15)]

FACTORS: dict[str, tuple[Any, ...]] = {
    "motion": ("sideways", "forward", "orbit", "short"),
    "matches": (100, 500, 2000),
    "outliers": (0.1, 0.3, 0.5, 0.7),
    "noise": (0.25, 0.5, 1.0),
    "plane": (0.0, 0.5, 0.8, 0.95),
}


@dataclass
class Views:
    """Each row of `matches` and of `exact` is xa, ya, xb, yb."""

    matches: Array
    is_right: Array | None = None  # For each match, where there is ground truth.
    exact: Array | None = None  # True correspondences, to measure a matrix's error on.


def homogeneous(points: Array) -> Array:
    return np.column_stack([points, np.ones(len(points))])


def project(points: Array) -> Array:
    return points[:, :2] / points[:, 2:]


def sampson_distances(matrix: Array, pairs: Array) -> Array:
    a, b = homogeneous(pairs[:, :2]), homogeneous(pairs[:, 2:])
    in_b, in_a = a @ matrix.T, b @ matrix
    slope = np.sqrt((in_a[:, :2] ** 2 + in_b[:, :2] ** 2).sum(axis=1))
    return np.abs((b * in_b).sum(axis=1)) / np.maximum(slope, 1e-300)


def random_camera(random: np.random.Generator) -> Array:
    focal = SIZE[0] * random.uniform(0.7, 1.3)
    return np.array([[focal, 0, SIZE[0] / 2], [0, focal, SIZE[1] / 2], [0, 0, 1]])


def random_pose(random: np.random.Generator, motion: str) -> tuple[Array, Array]:
    """Camera B's rotation and centre. Camera A is at the origin, and the scene about 7 ahead."""
    turn = random.normal(0, 0.06, 3)
    shake = random.normal(0, 0.1, 3)
    if motion == "orbit":
        angle = random.uniform(0.3, 0.7)
        turn[1] += angle
        centre = 7 * np.array([np.sin(angle), 0, 1 - np.cos(angle)]) + shake
    else:
        centre = {
            "sideways": np.array([1, 0, 0]) + shake,
            "forward": np.array([0, 0, 1.2]) + shake,
            "short": 0.2 * shake / np.linalg.norm(shake),
            "rotation": np.zeros(3),
        }[motion]
    return cv2.Rodrigues(turn)[0], centre


def exact_pairs(random: np.random.Generator, motion: str, count: int, on_plane: int) -> Array:
    """Points that both cameras see, of which the first lie on one plane."""
    camera_a, camera_b = random_camera(random), random_camera(random)
    rotation, centre = random_pose(random, motion)
    normal = np.array([*random.uniform(-0.6, 0.6, 2), 1])

    def visible(wanted: int, is_flat: bool) -> Array:
        a = random.uniform(0, SIZE, (20 * wanted + 100, 2))
        rays = homogeneous(a) @ np.linalg.inv(camera_a).T
        depths = 7 / (rays @ normal) if is_flat else random.uniform(4, 12, len(a))
        seen = (rays * depths[:, None] - centre) @ rotation.T @ camera_b.T
        b = project(seen)
        is_inside = (seen[:, 2] > 0) & (b >= 0).all(axis=1) & (b <= SIZE).all(axis=1)
        return np.column_stack([a, b])[is_inside][:wanted]

    return np.vstack([visible(on_plane, True), visible(count - on_plane, False)])


def synthetic(random: np.random.Generator, scene: dict[str, Any]) -> Views:
    """`scene` has a value for each of FACTORS. Half of the wrong matches land anywhere, and half
    near the right place."""
    count = scene["matches"]
    right = round(count * (1 - scene["outliers"]))
    exact = exact_pairs(random, scene["motion"], count, round(right * scene["plane"]))
    matches = exact + random.normal(0, scene["noise"], exact.shape)
    matches[right::2, 2:] = random.uniform(0, SIZE, matches[right::2, 2:].shape)
    near = matches[right + 1 :: 2, 2:]
    near += random.uniform(-NEAR_MISS_PIXELS, NEAR_MISS_PIXELS, near.shape)
    order = random.permutation(len(matches))
    return Views(matches[order].astype(np.float32), order < right, exact[:right])


def load_gray(path: Path) -> Array:
    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if image is None:
        raise OSError(f"cannot load {path}")
    return image


def match_images(a: Array, b: Array) -> Array:
    """OpenCV's SIFT, with the ratio test at 0.8."""
    sift = cv2.SIFT_create()
    (in_a, of_a), (in_b, of_b) = sift.detectAndCompute(a, None), sift.detectAndCompute(b, None)
    rows = [
        (*in_a[first.queryIdx].pt, *in_b[first.trainIdx].pt)
        for first, second in cv2.BFMatcher(cv2.NORM_L2).knnMatch(of_a, of_b, k=2)
        if first.distance < 0.8 * second.distance
    ]
    return np.array(rows, np.float32)


def rectified(left: Path, right: Path, disparity: Array) -> Views:
    """A stereo pair with a disparity map, which is not finite or 0 where it is unknown. Matches
    at such places are right if they stay on their row."""
    is_known = np.isfinite(disparity) & (disparity > 0)
    matches = match_images(load_gray(left), load_gray(right))
    x, y = np.rint(matches[:, :2]).astype(int).T
    along = np.where(is_known[y, x], matches[:, 0] - matches[:, 2] - disparity[y, x], 0)
    is_right = np.hypot(along, matches[:, 1] - matches[:, 3]) <= RIGHT_WITHIN_PIXELS
    y, x = (axis[::97] for axis in np.nonzero(is_known))
    return Views(matches, is_right, np.column_stack([x, y, x - disparity[y, x], y]))


def board_corners(image: Array) -> Array:
    corners = cv2.findChessboardCorners(image, BOARD)[1]
    return cv2.cornerSubPix(image, corners, (5, 5), (-1, -1), (cv2.TERM_CRITERIA_COUNT, 30, 0))


def rig(samples: Path) -> list[Views]:
    """OpenCV's views from a stereo rig, less their lens distortion. The chessboard's corners in
    all views calibrate it. A match is right if it agrees with that calibration."""
    board = np.array([(x, y, 0) for y in range(BOARD[1]) for x in range(BOARD[0])], np.float32)
    images, corners = [], []
    for side in ("left", "right"):
        taken = [load_gray(samples / f"{side}{view:02}.jpg") for view in RIG_VIEWS]
        found = [board_corners(image) for image in taken]
        camera, lens = cv2.calibrateCamera(
            [board] * len(found), found, taken[0].shape[::-1], None, None
        )[1:3]
        images.append([cv2.undistort(image, camera, lens) for image in taken])
        corners.append(cv2.undistortPoints(np.vstack(found), camera, lens, P=camera).reshape(-1, 2))
    truth = cv2.findFundamentalMat(*corners, cv2.FM_8POINT)[0]
    return [
        Views(matches, sampson_distances(truth, matches) <= RIGHT_WITHIN_PIXELS, np.hstack(corners))
        for matches in map(match_images, *images)
    ]


def photographs(samples: Path) -> Iterator[tuple[str, list[Views]]]:
    """`samples` is the folder of OpenCV's sample data."""
    import skimage.data

    aloe = load_gray(samples / "aloeGT.png").astype(float)
    yield "aloe", [rectified(samples / "aloeL.jpg", samples / "aloeR.jpg", aloe)]
    folder = Path(skimage.data.__file__).parent
    pair = folder / "motorcycle_left.png", folder / "motorcycle_right.png"
    yield "motorcycle", [rectified(*pair, skimage.data.stereo_motorcycle()[2])]
    yield "rig", rig(samples)
    for name, a, b in [
        ("leuven", "leuvenA.jpg", "leuvenB.jpg"),
        ("books", "left.jpg", "right.jpg"),
        ("Suzanne", "Blender_Suzanne1.jpg", "Blender_Suzanne2.jpg"),
    ]:
        yield name, [Views(match_images(load_gray(samples / a), load_gray(samples / b)))]
