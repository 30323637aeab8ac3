"""Runs examples/dask_faces.py on two workers of this machine, each with a device of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import clml

distributed = pytest.importorskip("distributed")

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "dask_faces.py"


@pytest.mark.slow
def test_workers_find_the_same_faces_on_their_own_devices(samples, tmp_path):
    broken = tmp_path / "broken.jpg"
    broken.write_text("no picture")
    astronaut = clml.read_image(samples / "astronaut.jpg")
    pictures = [tmp_path / "face.png", tmp_path / "corner.png"] * 70
    clml.write_image(pictures[0], astronaut[40:190:3, 150:300:3])
    clml.write_image(pictures[1], astronaut[:40, :40])
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
    )
    with cluster, distributed.Client(cluster) as client:
        names = ["ref", os.environ.get("CLML_DEVICE", "auto")]
        devices = dict(zip(client.nthreads(), names, strict=True))
        for worker, name in devices.items():
            client.run(lambda name: os.environ.update(CLML_DEVICE=name), name, workers=[worker])
        command = [sys.executable, EXAMPLE, cluster.scheduler_address, *pictures, broken]
        run = subprocess.run(command, stdout=subprocess.PIPE, timeout=300)
        opened = client.run(lambda: list(clml._devices._shared_contexts))

    *rows, failure = map(json.loads, run.stdout.splitlines())
    boxes = {
        path: faces.boxes.tolist()
        for path, faces in clml.CascadeDetector(device="ref").stream(pictures[:2])
    }
    assert [len(found) for found in boxes.values()] == [1, 0]
    assert rows == [{"path": str(path), "boxes": boxes[path]} for path in pictures]
    assert "broken.jpg" in failure["error"]
    assert run.returncode == 1
    assert opened == {worker: [name] for worker, name in devices.items()}
