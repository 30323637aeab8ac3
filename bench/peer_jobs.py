"""The whole jobs as a Python user would do them. jobs.py runs this in its folder, and times it.

Usage: peer_jobs.py JOB SECONDS. It prints the programs' names, a tab, and the seconds left undone.
"""

from __future__ import annotations

import itertools
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from numpy import ndarray
    from pyarrow import DictionaryArray
    from torch import Tensor
    from torch.nn import Module

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0))
CASCADE = "/usr/share/opencv4/haarcascades/haarcascade_frontalface_alt2.xml"
RATIO = 0.8


class Limit:
    """Stops a loop of equal steps after some seconds, and estimates the time of the other steps."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.left = 0.0

    def steps(self, items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
        yield items[:size]  # It may start threads or a device, and so gives no rate.
        start = time.perf_counter()
        for done in range(size, len(items), size):
            if done > size and (spent := time.perf_counter() - start) > self.seconds:
                self.left += spent / (done - size) * (len(items) - done)
                return
            yield items[done : done + size]

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        with ThreadPoolExecutor(CORES) as pool:
            for step in self.steps(items, CORES):
                yield from pool.map(work, step)


def faces_folder(limit: Limit) -> str:
    import cv2

    cv2.setNumThreads(1)  # The cores work on different files.
    if not hasattr(cv2, "CascadeClassifier"):
        raise ImportError("this OpenCV has no cascades")

    def detect(path: Path) -> ndarray:
        picture = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
        boxes: ndarray = cv2.CascadeClassifier(CASCADE).detectMultiScale(picture)
        return boxes

    found = limit.map(detect, sorted(Path("crowds").iterdir()))
    Path("peer-faces.txt").write_text("\n".join(map(str, found)))
    return f"OpenCV {cv2.__version__}"


def sift_folder(limit: Limit) -> str:
    import cv2
    import numpy as np

    cv2.setNumThreads(1)  # The cores work on different files.
    Path("peer-features").mkdir(exist_ok=True)

    def extract(path: Path) -> None:
        picture = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
        points, rows = cv2.SIFT_create().detectAndCompute(picture, None)
        np.savez(f"peer-features/{path.stem}", cv2.KeyPoint_convert(points), rows.astype(np.uint8))

    list(limit.map(extract, sorted(Path("lakes").iterdir())))
    return f"OpenCV {cv2.__version__}"


def match_files(limit: Limit, window: int | None) -> str:
    """Cross-checks all pairs; or, with a window, fits homographies. PyTorch does the search."""
    import cv2
    import numpy as np
    import torch

    cv2.setNumThreads(1)  # The cores work on different files.
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.matmul.allow_tf32 = True  # Bytes are exact in it.
    paths = sorted(Path("features").iterdir())
    points = [np.load(path)["keypoints"] for path in paths]
    rows = [torch.from_numpy(np.load(path)["descriptors"]).to(device).float() for path in paths]
    norms = [(row * row).sum(1) for row in rows]

    def search(a: int, b: int) -> ndarray:
        distances = torch.addmm(norms[b], rows[a], rows[b].T, alpha=-2).add_(norms[a][:, None])
        two, nearest = distances.topk(2, largest=False)
        own, best = torch.arange(len(two), device=device), nearest[:, 0]
        kept = two[:, 0] < RATIO**2 * two[:, 1]
        if not window:
            kept &= distances.argmin(0)[best] == own
        matches: ndarray = torch.stack([own, best], 1)[kept].cpu().numpy()
        return matches

    def verify(a: int, b: int, matches: ndarray) -> str:
        if window:
            ends = points[a][matches[:, 0]], points[b][matches[:, 1]]
            matches = matches[cv2.findHomography(*ends, cv2.USAC_FAST, 3)[1].ravel() > 0]
        lines = "%d %d\n" * len(matches) % tuple(matches.ravel().tolist())
        return f"{paths[a].name} {paths[b].name}\n{lines}\n"

    every = itertools.combinations(range(len(paths)), 2)
    pairs = [(a, b) for a, b in every if not window or b - a <= window]
    with ThreadPoolExecutor(CORES) as pool, open("peer-matches.txt", "w") as out:
        steps = limit.steps(pairs, 1)
        texts = [pool.submit(verify, a, b, search(a, b)) for [(a, b)] in steps]
        out.writelines(text.result() for text in texts)
    return "PyTorch and OpenCV" if window else "PyTorch"


def read_documents() -> tuple[list[str], Callable[[str], list[str]]]:
    from sklearn.feature_extraction.text import CountVectorizer

    analyzer = CountVectorizer(stop_words="english").build_analyzer()
    return Path("text.txt").read_text().splitlines(), analyzer


def lda_text(limit: Limit) -> str:
    import tomotopy

    lines, analyzer = read_documents()
    model = tomotopy.LDAModel(k=200, min_df=2, alpha=0.025, eta=0.01, seed=1)
    for line in lines:
        model.add_doc(analyzer(line))
    model.train(0, workers=CORES)
    for step in limit.steps(range(200), 2):
        model.train(len(step), workers=CORES)
    model.save("peer.tomotopy", full=False)
    return "scikit-learn and tomotopy"


def lda_infer(limit: Limit) -> str:
    import numpy as np
    import tomotopy

    lines, analyzer = read_documents()
    model = tomotopy.LDAModel.load("peer.tomotopy")
    with open("peer-shares.csv", "w") as out:
        for step in limit.steps(lines, 64 * CORES):
            documents = [model.make_doc(analyzer(line)) for line in step]
            shares = model.infer(documents, 100, workers=CORES)[0]
            np.savetxt(out, shares, "%.9g", ",")
    return "scikit-learn and tomotopy"


def read_table() -> tuple[Tensor, DictionaryArray]:
    """The scaled inputs, on PyTorch's best device, and the labels as an Arrow dictionary."""
    import numpy as np
    import pyarrow.csv
    import torch

    *columns, labels = pyarrow.csv.read_csv("rows.csv").columns
    inputs = torch.from_numpy(np.array([column.to_numpy() for column in columns], np.float32))
    inputs = inputs.to("cuda" if torch.cuda.is_available() else "cpu").T.contiguous()
    return (inputs - inputs.mean(0)) / inputs.std(0), labels.combine_chunks().dictionary_encode()


def make_network(inputs: Tensor, labels: DictionaryArray) -> Module:
    from torch.nn import Linear, Sequential, Tanh

    first, last = Linear(inputs.shape[1], 64), Linear(64, len(labels.dictionary))
    return Sequential(first, Tanh(), Linear(64, 64), Tanh(), last).to(inputs.device)


def mlp_csv(limit: Limit) -> str:
    import torch

    inputs, labels = read_table()
    classes = torch.tensor(labels.indices.to_numpy(), dtype=torch.long, device=inputs.device)
    network = make_network(inputs, labels)
    rprop = torch.optim.Rprop(network.parameters())
    split = len(inputs) * 85 // 100

    def loss(rows: slice) -> Tensor:
        # On a GPU, cross_entropy's own mean is slow over many rows.
        outputs = network(inputs[rows])
        return torch.nn.functional.cross_entropy(outputs, classes[rows], reduction="none").mean()

    for _ in limit.steps(range(300), 1):
        rprop.zero_grad()
        loss(slice(split)).backward()
        rprop.step()
        with torch.no_grad():
            loss(slice(split, None)).item()
    torch.save(network.state_dict(), "peer.torch")
    return "PyArrow and PyTorch"


def mlp_predict(_: Limit) -> str:
    import pyarrow.csv
    import torch

    inputs, labels = read_table()
    network = make_network(inputs, labels)
    network.load_state_dict(torch.load("peer.torch"))
    with torch.no_grad():
        probabilities = network(inputs).softmax(1).T.contiguous().cpu().numpy()
    columns = [labels.dictionary.take(probabilities.argmax(0)), *probabilities]
    names = ["prediction", *labels.dictionary.to_pylist()]
    pyarrow.csv.write_csv(pyarrow.table(columns, names), "peer-predictions.csv")
    return "PyArrow and PyTorch"


PEERS: dict[str, Callable[[Limit], str]] = {
    "faces-folder": faces_folder,
    "sift-folder": sift_folder,
    "sift-pairs": lambda limit: match_files(limit, None),
    "sift-verified": lambda limit: match_files(limit, 10),
    "lda-text": lda_text,
    "lda-infer": lda_infer,
    "mlp-csv": mlp_csv,
    "mlp-predict": mlp_predict,
}


def main(name: str, seconds: str) -> None:
    limit = Limit(float(seconds))
    try:
        print(f"{PEERS[name](limit)}\t{limit.left}" if name in PEERS else "None")
    except ImportError as error:
        print(f"Not run: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
