"""Finds faces on a Dask cluster, and prints a line of JSON for each image.

Usage: python dask_faces.py SCHEDULER IMAGE...
Each worker uses the device that its own $CLML_DEVICE names, and must see the images at these paths.
"""

import json
import os
import sys

from distributed import Client

import clml

IMAGES_PER_TASK = 64


def find_faces(paths: list[str], detector: clml.FaceDetector) -> list[dict[str, object]]:
    """Runs on a worker, which opens its device once and keeps it for later tasks."""
    rows: list[dict[str, object]] = []
    for path, faces in detector.stream(paths, on_error=lambda e: rows.append({"error": str(e)})):
        rows.append({"path": path, "boxes": faces.boxes.tolist()})
    return rows


def main(scheduler: str, *images: str) -> int:
    paths = [os.path.abspath(image) for image in images]
    batches = [paths[i : i + IMAGES_PER_TASK] for i in range(0, len(paths), IMAGES_PER_TASK)]
    status = 0
    with Client(scheduler) as client:
        for task in client.map(find_faces, batches, detector=clml.CascadeDetector()):
            for row in task.result():
                print(json.dumps(row))
                status |= "error" in row
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
