"""The inputs of the whole jobs, made from fixed seeds, and what is known to be true of them."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import photos

VIEW_SIZE = (1920, 1080)
PHONE_SIZE = (4000, 3000)
VIDEO_HEADER = b"YUV4MPEG2 W%d H%d F30:1 Ip A1:1 C420jpeg\n" % VIEW_SIZE
FRAME_HEADER = b"FRAME\n"
PAN_PIXELS = 2
WORDS = 100_000
TOPICS = 200
TOPIC_WORDS = 3000
DOCUMENT_TOPICS = 4
DOCUMENT_TOKENS = 330
PLANTED_SHARE = 0.7
DOCUMENTS_AT_ONCE = 1000
COLUMNS = 32
CLASSES = 10


def view_map(index: int, size: tuple[int, int] = VIEW_SIZE) -> np.ndarray:
    """The 2x3 matrix that takes the photo to a view: turned, enlarged and shifted a little."""
    centre = (size[0] / 2, size[1] / 2)
    matrix: np.ndarray = cv2.getRotationMatrix2D(centre, index % 11 - 5, 1 + index % 7 / 50)
    matrix[:, 2] += (index * 13 % 200, index * 7 % 100)
    return matrix


def write_views(folder: Path, count: int, source: Path, size: tuple[int, int] = VIEW_SIZE) -> None:
    photo = cv2.imdecode(np.fromfile(source, np.uint8), cv2.IMREAD_COLOR)
    folder.mkdir()

    def write(index: int) -> None:
        view = cv2.warpAffine(photo, view_map(index, size), size, borderMode=cv2.BORDER_REFLECT)
        jpeg = cv2.imencode(".jpg", view, [cv2.IMWRITE_JPEG_QUALITY, photos.QUALITY])[1]
        (folder / f"{index:04}.jpg").write_bytes(jpeg)

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, range(count)))


def write_video(path: Path, frames: int, source: Path) -> None:
    """A pan over the photo, which wraps round."""
    photo = cv2.imdecode(np.fromfile(source, np.uint8), cv2.IMREAD_COLOR)
    with path.open("wb") as out:
        out.write(VIDEO_HEADER)
        for index in range(frames):
            planes = cv2.cvtColor(np.roll(photo, PAN_PIXELS * index, 1), cv2.COLOR_BGR2YUV_I420)
            out.write(FRAME_HEADER + planes.tobytes())


def read_lumas(path: Path) -> np.ndarray:
    """Of a video like write_video's, as (frames, rows, columns)."""
    width, height = VIEW_SIZE
    frames = np.memmap(path, np.uint8, "r", len(VIDEO_HEADER))
    planes = frames.reshape(-1, len(FRAME_HEADER) + width * height * 3 // 2)[:, len(FRAME_HEADER) :]
    return planes[:, : width * height].reshape(-1, height, width)


def write_negatives(folder: Path, count: int, source: Path) -> None:
    """Copies of the features of the photo's negative: as many, but they fit no view of it."""
    photo = 255 - cv2.imdecode(np.fromfile(source, np.uint8), cv2.IMREAD_GRAYSCALE)
    points, descriptors = cv2.SIFT_create().detectAndCompute(photo, None)
    rows = np.array([(*point.pt, point.size, point.angle) for point in points], np.float32)
    folder.mkdir()
    for index in range(count):
        np.savez(
            folder / f"{index:04}.npz",
            keypoints=rows[:, :2].copy(),
            sizes=rows[:, 2],
            angles=rows[:, 3],
            descriptors=descriptors.astype(np.uint8),
        )


def plant_topics(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The words, and each topic's indices into them, from the commonest down."""
    letters = (
        random.integers(ord("a"), ord("z") + 1, random.integers(4, 10)) for _ in range(WORDS)
    )
    words = np.array(["".join(map(chr, word)) for word in letters], object)
    return words, random.integers(0, WORDS, (TOPICS, TOPIC_WORDS))


def planted_top_words(count: int) -> list[set[str]]:
    words, topics = plant_topics(np.random.default_rng(1))
    return [set(words[topic[:count]]) for topic in topics]


def write_text(path: Path, documents: int) -> None:
    """A document a line. Its topics, and the background of all words, follow Zipf's law."""
    random = np.random.default_rng(1)
    words, topics = plant_topics(random)

    def zipf(count: int, shape: tuple[int, int]) -> np.ndarray:
        ranks: np.ndarray = (count ** random.random(shape)).astype(int) - 1
        return ranks

    with path.open("w") as out:
        for first in range(0, documents, DOCUMENTS_AT_ONCE):
            shape = (min(DOCUMENTS_AT_ONCE, documents - first), DOCUMENT_TOKENS)
            own = random.integers(0, TOPICS, (shape[0], DOCUMENT_TOPICS))
            topic = np.take_along_axis(own, random.integers(0, DOCUMENT_TOPICS, shape), 1)
            planted = topics[topic, zipf(TOPIC_WORDS, shape)]
            background = zipf(WORDS, shape)
            tokens = np.where(random.random(shape) < PLANTED_SHARE, planted, background)
            out.writelines(" ".join(line) + ".\n" for line in words[tokens].tolist())


def write_table(path: Path, rows: int) -> None:
    """Normal numbers, and the class that a small random network gives them."""
    random = np.random.default_rng(1)
    inputs = random.standard_normal((rows, COLUMNS))
    hidden = np.tanh(inputs @ random.standard_normal((COLUMNS, 16)) / 4)
    labels = (hidden @ random.standard_normal((16, CLASSES))).argmax(1)
    line = "%.5f," * COLUMNS + "c%d\n"
    with path.open("w") as out:
        out.write("".join(f"x{column}," for column in range(COLUMNS)) + "label\n")
        out.writelines(
            line % (*row.tolist(), label) for row, label in zip(inputs, labels, strict=True)
        )
