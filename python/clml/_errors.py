"""libclml's statuses as exceptions, and its log as `logging`'s."""

import logging
import re

from . import _native


class Error(Exception):
    """Anything that libclml refuses or fails to do."""


class InputError(Error, ValueError):
    """An argument is out of range, or the input is damaged or past a limit."""


class UnsupportedError(InputError):
    """The input or option is valid, but of a kind that is not handled."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class OutOfMemoryError(Error, MemoryError):
    """The memory of the host or the device ran out."""


class DeviceError(Error, RuntimeError):
    """The device does not exist, or its driver failed."""


class DivergedError(Error, ArithmeticError):
    """Training reached numbers that are not finite."""


_EXCEPTIONS: dict[int, type[Error]] = {
    _native.ERROR_ARGUMENT: InputError,
    _native.ERROR_MALFORMED: InputError,
    _native.ERROR_LIMIT: InputError,
    _native.ERROR_UNSUPPORTED: UnsupportedError,
    _native.ERROR_IO: FileError,
    _native.ERROR_MEMORY: OutOfMemoryError,
    _native.ERROR_NO_DEVICE: DeviceError,
    _native.ERROR_DEVICE: DeviceError,
    _native.ERROR_DIVERGED: DivergedError,
}
_LEVELS = {
    _native.LOG_WARNING: logging.WARNING,
    _native.LOG_NOTICE: logging.INFO,
    _native.LOG_INFO: logging.DEBUG,
}

logger = logging.getLogger("clml")

_KEYWORDS = {"text-column": "text_columns"}  # The others are named as the tools' options are.
_VALUES = {"": "", "yes": "True", "no": "False"}


def keyword_for(option: str, value: str = "") -> str:
    """An option of the tools as a keyword argument, such as `header=True`."""
    return f"{_KEYWORDS.get(option, option.replace('-', '_'))}={_VALUES.get(value, repr(value))}"


def _with_keywords(message: str) -> str:
    """libclml's advice names options in brackets, as in "(--header yes)"."""
    return re.sub(r"\(--([a-z-]+) ?(\w*)\)", lambda m: f"({keyword_for(m[1], m[2])})", message)


_native.set_hooks(
    lambda status, message: _EXCEPTIONS.get(status, Error)(_with_keywords(message)),
    lambda level, message: logger.log(_LEVELS[level], "%s", _with_keywords(message)),
)
