"""OpenCV's names, signatures and answers for what libclml has: `import clml.cv as cv2`.

An argument that is not supported raises `error`. The device is $CLML_DEVICE, or the best there is.
"""

from typing import TYPE_CHECKING

from .._errors import Error
from . import data as data
from ._cascade import *  # noqa: F403
from ._filters import *  # noqa: F403
from ._images import *  # noqa: F403
from ._matching import *  # noqa: F403
from ._sift import *  # noqa: F403

error = Error

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        raise AttributeError(f"clml.cv has no {name!r}; that needs real OpenCV (import cv2)")
