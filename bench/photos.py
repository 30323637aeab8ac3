"""JPEG files for the tools, cut from the benchmark's photos. Needs OpenCV for Python."""

from __future__ import annotations

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

PATTERNS = {"facedetect": ["faces/*.png"], "sift": ["sift/*.jpg", "sift/*/*.png"]}
QUALITY = 90


def parse_size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    if min(width, height) < 1:
        raise ValueError(text)
    return width, height


def make_jpegs(
    data: Path, tool: str, size: tuple[int, int], count: int, folder: Path
) -> list[Path]:
    """Each is a seeded random crop of a photo, 70% to 100% of the largest that has the shape."""
    sources = sorted(path for pattern in PATTERNS[tool] for path in data.glob(pattern))
    if not sources:
        raise FileNotFoundError(f"{data} has no {PATTERNS[tool][0]}")
    sources.sort(key=lambda path: -path.stat().st_size)
    photos = [cv2.imread(str(path)) for path in sources[:count]]
    folder.mkdir(parents=True, exist_ok=True)

    def make(index: int) -> Path:
        chance = random.Random(index)
        photo = photos[index % len(photos)]
        rows, columns = photo.shape[:2]
        scale = min(columns / size[0], rows / size[1]) * chance.uniform(0.7, 1)
        width, height = (max(int(side * scale), 1) for side in size)
        left, top = chance.randint(0, columns - width), chance.randint(0, rows - height)
        method = cv2.INTER_AREA if scale > 1 else cv2.INTER_CUBIC
        crop = cv2.resize(photo[top : top + height, left : left + width], size, None, 0, 0, method)
        path = folder / f"{index:05}.jpg"
        path.write_bytes(cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1])
        return path

    with ThreadPoolExecutor() as pool:
        return list(pool.map(make, range(count)))
