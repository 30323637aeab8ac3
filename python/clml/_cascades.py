"""Training and scoring cascades."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._arrays import PathLike, view
from ._devices import Device, LazyHandle, context_of
from ._errors import InputError, logger
from ._faces import Size, _Model
from ._progress import Progress, Reporting

Features = Literal["auto", "lbp", "haar"]
_KINDS = {"auto": _native.CASCADE_AUTO, "lbp": _native.CASCADE_LBP, "haar": _native.CASCADE_HAAR}


def _sides(size: Size) -> tuple[int, int]:
    return (size, size) if isinstance(size, int | np.integer) else size


class Annotations(LazyHandle["_native.Annotations"]):
    """Pictures with boxes around objects, from anything that `cascade train` reads.

    `class_name` chooses among several classes, and `size` is that of a .vec file's samples.
    """

    def __init__(self, path: PathLike, class_name: str | None = None, *, size: Size = 0) -> None:
        self._path = os.fspath(path)
        self._options: _native.AnnotationsOptionsFields = {"class_name": class_name}
        self._options["width"], self._options["height"] = _sides(size)
        warnings = self._info.warnings
        for i in range(warnings.count):
            logger.warning("%s", warnings.items[i])

    def _open(self) -> _native.Annotations:
        return _native.annotations_load(self._path, self._options)

    @property
    def _info(self) -> _native.AnnotationsInfo:
        return _native.annotations_get_info(self._handle)

    def _picture(self, index: int) -> _native.AnnotatedPicture:
        return _native.annotations_get_picture(self._handle, range(len(self))[index])

    def __len__(self) -> int:
        return self._info.picture_count

    @property
    def object_count(self) -> int:
        """In all pictures, without the ignored boxes."""
        return self._info.object_count

    def name(self, index: int) -> str:
        """The path of a picture."""
        return self._picture(index).name

    def boxes(self, index: int) -> NDArray[np.float32]:
        """x, y, width and height of a picture's objects, without the ignored boxes."""
        picture = self._picture(index)
        rows = view(picture.boxes, picture.box_count)
        rows = rows[rows["is_ignored"] == 0]
        return np.stack([rows[field] for field in ("x", "y", "width", "height")], axis=1)

    def read(self, index: int) -> NDArray[np.uint8]:
        """A picture's pixels, upright and grey."""
        picture = _native.annotations_read_picture(self._handle, range(len(self))[index])
        return view(picture.pixels, picture.image.height, picture.image.width, writeable=True)


def _check(annotations: Annotations) -> Annotations:
    if not isinstance(annotations, Annotations):
        raise TypeError(f"give clml.Annotations, not {type(annotations).__name__}")
    return annotations


@dataclass(frozen=True)
class CascadeScore:
    """How a cascade does on annotated pictures."""

    pictures: int
    objects: int
    found: int
    false_boxes: int


class Cascade(_Model):
    """A cascade in OpenCV's XML. `CascadeDetector(cascade)` finds objects with it."""

    def __init__(self, path: PathLike) -> None:
        super().__init__(path, is_network=False)

    @classmethod
    def _of(cls, trainer: _native.CascadeTrainer) -> Self:
        cascade = cls.__new__(cls)
        xml = _native.cascade_encode(_native.cascade_trainer_get_cascade(trainer))
        cascade._data, cascade._is_network = _arrays.to_bytes(xml), False
        return cascade

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height: the smallest object that it can find."""
        info = _native.cascade_get_info(self._handle)
        return info.window_width, info.window_height

    @property
    def stages(self) -> int:
        """How many stages it has."""
        return _native.cascade_get_info(self._handle).stage_count

    def save(self, path: PathLike) -> None:
        """Writes the file whole or not at all."""
        _native.cascade_save(self._handle, path)

    def evaluate(
        self,
        annotations: Annotations,
        *,
        scale_factor: float = 1.1,
        min_neighbors: int = 3,
        device: Device = None,
        progress: Progress = None,
    ) -> CascadeScore:
        """Counts the objects found and the false boxes, as `cascade eval` does."""
        pictures, score = _check(annotations)._handle, _native.new("cascade_score", {})
        with Reporting(progress, "Scoring") as report:
            _native.cascade_evaluate(
                context_of(device),
                self._handle,
                pictures,
                {"scale_factor": scale_factor, "min_neighbors": min_neighbors},
                score,
                progress=report,
            )
        return CascadeScore(len(annotations), score.objects, score.found, score.false_boxes)


class CascadeTrainer(LazyHandle["_native.CascadeTrainer"]):
    """Trains a cascade, with the options, defaults and result of `cascade train`.

    `backgrounds` is a folder or a list file of pictures without the object. `size` is the window,
    and 0 chooses it from the boxes. `cascade` is the latest result, also after Ctrl-C.
    """

    def __init__(
        self,
        annotations: Annotations,
        *,
        backgrounds: PathLike | None = None,
        features: Features = "auto",
        size: Size = 0,
        seed: int = 1,
        device: Device = None,
    ) -> None:
        self._annotations = _check(annotations)
        self._backgrounds = None if backgrounds is None else os.fspath(backgrounds)
        self._device = device
        self._options: _native.CascadeTrainOptionsFields = {
            "kind": _arrays.choose("features", features, _KINDS),
            "seed": seed,
        }
        if not size and annotations._info.format == _native.ANNOTATIONS_VEC:
            size = annotations._options["width"], annotations._options["height"]
        self._options["width"], self._options["height"] = _sides(size)
        self.cascade: Cascade | None = None
        #: On pictures that it is not trained on, after each stage that this trainer added.
        self.held_out: list[CascadeScore] = []
        #: Why training has ended, or None.
        self.end_reason: str | None = None

    @classmethod
    def resume(
        cls,
        cascade: Cascade,
        annotations: Annotations,
        *,
        backgrounds: PathLike | None = None,
        seed: int = 1,
        device: Device = None,
    ) -> Self:
        """Goes on from a cascade's stages, with its window and kind of features."""
        if not isinstance(cascade, Cascade):
            raise TypeError(f"give a clml.Cascade, not {type(cascade).__name__}")
        trainer = cls(annotations, backgrounds=backgrounds, seed=seed, device=device)
        trainer.cascade = cascade
        return trainer

    def _open(self) -> _native.CascadeTrainer:
        context, objects, path = (
            context_of(self._device),
            self._annotations._handle,
            self._backgrounds,
        )
        backgrounds = None if path is None else _native.annotations_load_backgrounds(path)
        if self.cascade is None:
            return _native.cascade_trainer_create(context, objects, backgrounds, self._options)
        earlier = self.cascade._handle
        return _native.cascade_trainer_resume(context, objects, backgrounds, earlier, self._options)

    def run(self, stages: int | None = None, *, progress: Progress = None) -> Cascade:
        """Trains to the end, or until there are `stages` in all. Progress counts stages."""
        if stages is not None and stages < 1:
            raise InputError(f"stages is at least 1, not {stages}")
        trainer = self._handle
        info = _native.cascade_trainer_get_info(trainer)
        with Reporting(progress, "Training") as report:
            while not info.end_reason and (stages is None or info.stage_count < stages):
                before = info.stage_count
                try:
                    _native.cascade_trainer_run_stage(trainer)
                finally:
                    self._keep(trainer, info, before)
                if report:
                    expected = min(info.expected_stages, stages or info.expected_stages)
                    report(info.stage_count, info.stage_count if info.end_reason else expected)
        assert self.cascade is not None
        return self.cascade

    def _keep(
        self, trainer: _native.CascadeTrainer, info: _native.CascadeTrainerInfo, before: int
    ) -> None:
        self.end_reason = info.end_reason
        if info.stage_count > before:
            self.cascade = Cascade._of(trainer)
            self.held_out.append(
                CascadeScore(
                    info.held_out_pictures,
                    info.held_out_objects,
                    info.held_out_found,
                    info.held_out_false_boxes,
                )
            )
