"""Devices, contexts, and the objects that work on one."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeAlias, TypeVar

from . import _native

_Handle = TypeVar("_Handle")

_TYPES = {
    _native.DEVICE_REFERENCE: "ref",
    _native.DEVICE_CPU: "cpu",
    _native.DEVICE_GPU: "gpu",
}
_NOT_PICKLED = {"_opened", "_locks", "_engines"}


@dataclass(frozen=True)
class DeviceInfo:
    """An OpenCL device, or the C reference."""

    index: int  #: What `device=` takes for it; -1 for the reference.
    type: str  #: "gpu", "cpu", "other" or "ref".
    name: str
    platform: str
    driver_version: str
    compute_units: int
    memory_bytes: int
    is_tested: bool  #: On any other device, each module is checked when it is first used.


def _describe(info: _native.DeviceInfo) -> DeviceInfo:
    return DeviceInfo(
        info.index,
        _TYPES.get(info.type, "other"),
        info.name,
        info.platform,
        info.driver_version,
        info.compute_units,
        info.memory_bytes,
        bool(info.flags & _native.DEVICE_TESTED),
    )


def devices() -> list[DeviceInfo]:
    """The usable OpenCL devices, best first. Without any, work runs on the C reference."""
    found = _native.list_devices()
    return [_describe(found.devices[i]) for i in range(found.count)]


class LazyHandle(ABC, Generic[_Handle]):
    """Holds a native handle that is made on first use, and again after `close`, unpickling or a
    fork. Threads may share it: their calls take turns."""

    _opened: tuple[int, _Handle] | None = None  # With the process that it belongs to.

    @abstractmethod
    def _open(self) -> _Handle: ...

    @property
    def _handle(self) -> _Handle:
        opened, process = self._opened, os.getpid()
        if opened is None or opened[0] != process:
            # A lock from before a fork may be held for ever.
            with self.__dict__.setdefault("_locks", {}).setdefault(process, threading.Lock()):
                opened = self._opened
                if opened is None or opened[0] != process:
                    opened = self._opened = process, self._open()
        return opened[1]

    def close(self) -> None:
        """Frees its memory on the device, once no call or other object needs that."""
        self._opened = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {key: item for key, item in vars(self).items() if key not in _NOT_PICKLED}


class Context(LazyHandle["_native.Context"]):
    """Devices with their compiled kernels. Make one only to set a limit, and pass it as `device`.

    `device` is "auto", "gpu", "cpu", "ref", an index, "all" or a list such as "0,2". None takes
    $CLML_DEVICE, or else "auto". `memory_limit` is in bytes for each device, and `threads` is for
    work on the host; 0 sets no limit.
    """

    def __init__(
        self, device: str | int | None = None, *, memory_limit: int = 0, threads: int = 0
    ) -> None:
        self.device = None if device is None else str(device)
        self.memory_limit = memory_limit
        self.threads = threads

    def _open(self) -> _native.Context:
        return _native.context_create(
            {"device": self.device, "memory_limit": self.memory_limit, "threads": self.threads}
        )

    def close(self) -> None:
        """Frees its memory on the devices, once no call or other object needs that."""
        vars(self).pop("_engines", None)
        super().close()

    @property
    def devices(self) -> list[DeviceInfo]:
        """The devices that it uses. Asking opens them."""
        found: list[DeviceInfo] = []
        while info := _native.context_device(self._handle, len(found)):
            found.append(_describe(info))
        return found

    def __repr__(self) -> str:
        return f"Context({self.device!r}, memory_limit={self.memory_limit}, threads={self.threads})"


#: A Context, or what its `device` takes. Objects that name the same device share one context.
Device: TypeAlias = Context | str | int | None

_shared_contexts: dict[str, Context] = {}


def resolve(device: Device) -> Context:
    if isinstance(device, Context):
        return device
    if device is not None and not isinstance(device, (str, int)):
        raise TypeError(f"device must be a name, an index or a Context, not {device!r}")
    name = str(device) if device is not None else os.environ.get("CLML_DEVICE") or "auto"
    return _shared_contexts.get(name) or _shared_contexts.setdefault(name, Context(name))


def context_of(device: Device) -> _native.Context:
    return resolve(device)._handle


def engine_of(device: Device) -> _native.TensorEngine:
    """The one engine that all arrays of a context share."""
    context, process = resolve(device), os.getpid()
    engines: dict[int, _native.TensorEngine] = vars(context).setdefault("_engines", {})
    if process not in engines:
        engines.setdefault(process, _native.tensor_engine_create(context._handle, None))
    return engines[process]


def is_short_job(device: Device, job: _native.Job) -> bool:
    """Whether "auto" gives this job to the reference, as it does in the tools."""
    is_auto = not isinstance(device, Context) and resolve(device).device == "auto"
    return is_auto and job.seconds < _native.SHORT_JOB_SECONDS


def context_for_job(device: Device, job: _native.Job) -> _native.Context:
    return context_of("ref" if is_short_job(device, job) else device)
