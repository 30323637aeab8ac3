"""Face detection, SIFT, topic models, small neural networks and arrays, on any OpenCL device.

`clml.cv`, `clml.sklearn` and `clml.array` have the names of OpenCV, scikit-learn and the Array API
standard. Importing any of them touches no driver.
"""

from . import _native
from ._devices import Context as Context
from ._devices import Device as Device
from ._devices import DeviceInfo as DeviceInfo
from ._devices import devices as devices
from ._errors import DeviceError as DeviceError
from ._errors import DivergedError as DivergedError
from ._errors import Error as Error
from ._errors import FileError as FileError
from ._errors import InputError as InputError
from ._errors import OutOfMemoryError as OutOfMemoryError
from ._errors import UnsupportedError as UnsupportedError
from ._progress import Progress as Progress

__version__: str = _native.version()
