"""Finding, following and blurring faces."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _images, _native
from ._arrays import ChannelOrder, PathLike, dtype_of, view
from ._devices import Context, Device, LazyHandle, context_of, resolve
from ._errors import InputError, UnsupportedError, logger
from ._progress import Progress, Reporting

if TYPE_CHECKING:
    from ._cascades import Cascade

#: In pixels: a side, or (width, height). 0 sets no limit.
Size: TypeAlias = int | tuple[int, int]

CASCADE_FOLDER = Path(__file__).parent / "cascades"
_MAX_MODEL_BYTES = 64 << 20


def stock_cascade(name: str) -> Path:
    """The path of one of OpenCV's Haar cascades, such as "eye" or "profileface"."""
    paths = sorted(CASCADE_FOLDER.glob("*.xml"))
    return _arrays.choose("name", name, {p.stem.removeprefix("haarcascade_"): p for p in paths})


class Faces:
    """The faces in one image, as read-only arrays with a row for each.

    Index it to choose some, as in `faces[faces.scores > 0.8]`.
    """

    def __init__(self, records: NDArray[Any], poses: NDArray[Any] | None) -> None:
        if poses is not None and len(poses) != len(records):
            raise InputError("every face needs one pose")
        self._records = records
        self._poses = poses

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, key: int | slice | NDArray[Any] | list[int]) -> Faces:
        rows = np.atleast_1d(np.arange(len(self))[key])
        return Faces(self._records[rows], None if self._poses is None else self._poses[rows])

    def __repr__(self) -> str:
        return f"Faces({self.boxes.tolist()})"

    def _columns(self, dtype: type) -> NDArray[Any]:
        table: NDArray[Any] = self._records.view(dtype).reshape(len(self), 6)
        table.flags.writeable = False
        return table

    @property
    def boxes(self) -> NDArray[np.int32]:
        """x, y, width and height, inside the image."""
        return self._columns(np.int32)[:, :4]

    @property
    def neighbors(self) -> NDArray[np.int32]:
        """How many windows were merged into each box."""
        return self._columns(np.int32)[:, 4]

    @property
    def scores(self) -> NDArray[np.float32]:
        """From 0 to 1 for YuNet. A cascade's compare only with its own."""
        return self._columns(np.float32)[:, 5]

    @property
    def poses(self) -> NDArray[Any] | None:
        """YuNet's turned boxes: center_x, center_y, width, height, angle and tilt."""
        return self._poses

    @property
    def landmarks(self) -> NDArray[np.float32] | None:
        """YuNet's (N, 5, 2): right eye, left eye, nose, right and left corner of the mouth."""
        return None if self._poses is None else self._poses["landmarks"].reshape(len(self), 5, 2)


def _from_native(found: _native.Faces, has_poses: bool) -> Faces:
    return Faces(
        view(found.faces, found.count), view(found.poses, found.count) if has_poses else None
    )


def _to_native(faces: Faces | ArrayLike) -> _native.FacesFields:
    if isinstance(faces, Faces):
        return {"count": len(faces), "faces": faces._records, "poses": faces._poses}
    boxes = np.asarray(faces)
    if boxes.size and (boxes.shape[1:] != (4,) or boxes.dtype.kind not in "iu"):
        raise InputError(f"boxes are integers of shape (N, 4), not {boxes.dtype} {boxes.shape}")
    if ((boxes < 0) | (boxes >= 2**31)).any():
        raise InputError("every box must lie inside the image")
    table = np.zeros((boxes.size // 4, 6), np.uint32)
    table[:, :4] = boxes.reshape(-1, 4)
    return {"count": len(table), "faces": table.view(dtype_of("face"))}


def size_limits(min_size: Size, max_size: Size) -> _native.FaceOptionsFields:
    least, most = ((s, s) if isinstance(s, int | np.integer) else s for s in (min_size, max_size))
    (min_width, min_height), (max_width, max_height) = least, most
    return {
        "min_width": min_width,
        "min_height": min_height,
        "max_width": max_width,
        "max_height": max_height,
    }


class _Model(LazyHandle[Any]):
    """A cascade or a network, which pickles as its file's bytes."""

    def __init__(self, path: PathLike, is_network: bool) -> None:
        self._data = _arrays.to_bytes(_native.input_read(path, None, _MAX_MODEL_BYTES))
        self._is_network = is_network
        try:
            _ = self._handle
        except InputError as error:
            raise type(error)(f"{os.fspath(path)}: {error}") from None

    def _open(self) -> object:
        decode = _native.face_network_decode if self._is_network else _native.cascade_decode
        return decode(self._data, len(self._data))


class FaceDetector(LazyHandle["_native.FaceDetector"]):
    """What CascadeDetector and NetworkDetector share. Images are uint8: grey, RGB or RGBA."""

    _device: Device
    _options: _native.FaceOptionsFields
    _mode: _images.Mode  # How files are decoded.
    _has_poses: bool

    def detect(self, image: ArrayLike, *, order: ChannelOrder = "rgb") -> Faces:
        """The faces in one image, sorted by x."""
        return self._detect(_arrays.image(image, order), self._options)

    def _detect(self, image: _native.ImageFields, options: _native.FaceOptionsFields) -> Faces:
        return _from_native(_native.face_detect(self._handle, image, options), self._has_poses)

    def detect_batch(
        self, images: Iterable[ArrayLike], *, order: ChannelOrder = "rgb", progress: Progress = None
    ) -> list[Faces]:
        """The same for many images, which keeps the devices busier."""
        batch = _images.batch(images, order)
        with Reporting(progress, "Finding faces") as report:
            results = _native.face_detect_batch(
                self._handle, batch, len(batch), self._options, progress=report
            )
        return [_from_native(found, self._has_poses) for found in results]

    def stream(
        self,
        sources: Iterable[_images.Source],
        *,
        order: ChannelOrder = "rgb",
        ahead: int = 32,
        on_error: _images.OnError = None,
    ) -> Iterator[tuple[_images.Source, Faces]]:
        """Yields (source, faces) for each path or image, in order, while it works on `ahead` more.

        A file that fails raises, unless `on_error` is there to take the exception.
        """

        def start(pipeline: _native.Pipeline) -> object:
            detector = self._open()  # A pipeline needs one to itself.
            _native.face_start_pipeline(detector, self._options, pipeline)
            return detector

        def copy(output: _native.Pointer[None]) -> Faces:
            return _from_native(_native.cast(output, "faces"), self._has_poses)[:]

        return _images.stream(start, copy, sources, self._mode, order, ahead, on_error)


class CascadeDetector(FaceDetector):
    """Viola-Jones detection, with the boxes of OpenCV's `detectMultiScale`.

    It gives the faces of all the `cascades`, which are paths or trained ones. The default finds
    frontal faces.
    """

    _mode = "gray"
    _has_poses = False

    def __init__(
        self,
        *cascades: PathLike | Cascade,
        scale_factor: float = 1.1,
        min_neighbors: int = 3,
        min_size: Size = 0,
        max_size: Size = 0,
        equalize: bool = False,
        device: Device = None,
    ) -> None:
        self._models = [c if isinstance(c, _Model) else _Model(c, False) for c in cascades]
        self._device = device
        self._options = {
            "scale_factor": scale_factor,
            "min_neighbors": min_neighbors,
            "equalize": equalize,
            **size_limits(min_size, max_size),
        }

    def _open(self) -> _native.FaceDetector:
        context, cascades = context_of(self._device), [model._handle for model in self._models]
        if not cascades:
            return _native.face_detector_create(context, None)
        return _native.face_detector_create_multi(context, cascades, len(cascades))


class NetworkDetector(FaceDetector):
    """YuNet, which misses far fewer faces than a cascade, and gives their landmarks.

    `model` is the path of another YuNet's ONNX file. `everywhere` searches at every angle and size,
    which takes over ten times as long.
    """

    _has_poses = True

    def __init__(
        self,
        model: PathLike | None = None,
        *,
        min_score: float = 0.6,
        everywhere: bool = False,
        min_size: Size = 0,
        max_size: Size = 0,
        device: Device = None,
    ) -> None:
        self._model = None if model is None else _Model(model, is_network=True)
        self._device = device
        self._mode = "rgba" if everywhere else "rgb"
        self._options = {
            "min_score": min_score,
            "flags": _native.FACE_EVERYWHERE if everywhere else 0,
            **size_limits(min_size, max_size),
        }

    def _open(self) -> _native.FaceDetector:
        network = None if self._model is None else self._model._handle
        return _native.face_detector_create_network(context_of(self._device), network)


@functools.lru_cache(maxsize=1)
def _blur_detector(context: Context) -> NetworkDetector:
    return NetworkDetector(everywhere=True, device=context)


def blur_faces(
    image: ArrayLike,
    faces: Faces | ArrayLike | None = None,
    *,
    margin_percent: float = 25,
    blocks: int = 3,
    order: ChannelOrder = "rgb",
    in_place: bool = False,
    device: Device = None,
) -> NDArray[np.uint8]:
    """A copy of the image with a mosaic of `blocks` a side over each face; 0 is solid black.

    `faces` may be rows of x, y, width and height. Without them, YuNet searches everywhere.
    """
    if in_place and not (isinstance(image, np.ndarray) and image.flags.writeable):
        raise UnsupportedError("in_place needs a writeable NumPy array")
    given = np.asarray(image)
    blurred = given if in_place and given.flags.c_contiguous else given.copy()
    if faces is None:
        faces = _blur_detector(resolve(device)).detect(blurred, order=order)
        if not faces:
            logger.warning("no face was found, so nothing is blurred")
    margin: _native.ExtentFields = {
        "width": margin_percent,
        "height": margin_percent,
        "is_percentage": True,
    }
    _native.face_blur(
        _arrays.image(blurred, order), _to_native(faces), {"margin": margin, "blocks": blocks}
    )
    if in_place and blurred is not given:
        given[...] = blurred
    return given if in_place else blurred


class FaceTracker:
    """Predicts boxes to blur in the frames of a video where the detector misses a face.

    A face is predicted for `hold_frames` after it is lost and before it is found. So take a frame
    once twice as many later ones have been added, or the video has ended.
    """

    def __init__(self, width: int, height: int, hold_frames: int = 25) -> None:
        self._handle = _native.face_tracker_create(width, height, hold_frames)

    def add(self, faces: Faces | ArrayLike) -> None:
        """Adds the next frame, by the faces or boxes found in it."""
        _native.face_tracker_add(self._handle, _to_native(faces))

    def cut(self, frame: int) -> None:
        """Says that a new scene starts with this frame, counted from 0."""
        _native.face_tracker_cut(self._handle, frame)

    def take(self) -> Faces:
        """The found and the predicted faces of the oldest frame not yet taken."""
        found = _native.face_tracker_take(self._handle)
        return _from_native(found, bool(found.poses))
