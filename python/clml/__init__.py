"""Face detection, SIFT, topic models, small neural networks and arrays, on any OpenCL device.

`clml.cv`, `clml.sklearn` and `clml.array` have the names of OpenCV, scikit-learn and the Array API
standard. Importing any of them touches no driver.
"""

from . import _native
from ._cascades import Annotations as Annotations
from ._cascades import Cascade as Cascade
from ._cascades import CascadeScore as CascadeScore
from ._cascades import CascadeTrainer as CascadeTrainer
from ._classes import Classification as Classification
from ._classes import ClassScores as ClassScores
from ._corpora import Corpus as Corpus
from ._corpora import CorpusReading as CorpusReading
from ._datasets import Dataset as Dataset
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
from ._faces import CascadeDetector as CascadeDetector
from ._faces import FaceDetector as FaceDetector
from ._faces import Faces as Faces
from ._faces import FaceTracker as FaceTracker
from ._faces import NetworkDetector as NetworkDetector
from ._faces import blur_faces as blur_faces
from ._faces import stock_cascade as stock_cascade
from ._filters import bilateral_filter as bilateral_filter
from ._filters import block_motion as block_motion
from ._filters import block_stereo as block_stereo
from ._filters import box_filter as box_filter
from ._filters import dilate as dilate
from ._filters import erode as erode
from ._filters import filter_2d as filter_2d
from ._filters import gaussian_blur as gaussian_blur
from ._filters import match_template as match_template
from ._filters import median_blur as median_blur
from ._filters import separable_filter as separable_filter
from ._filters import structuring_element as structuring_element
from ._images import read_image as read_image
from ._images import write_image as write_image
from ._matching import Geometry as Geometry
from ._matching import MatchedPair as MatchedPair
from ._matching import Matcher as Matcher
from ._matching import find_fundamental as find_fundamental
from ._matching import find_homography as find_homography
from ._networks import Network as Network
from ._networks import NetworkResult as NetworkResult
from ._networks import NetworkScores as NetworkScores
from ._networks import NetworkTrainer as NetworkTrainer
from ._progress import Progress as Progress
from ._sift import Features as Features
from ._sift import SearchMatch as SearchMatch
from ._sift import Sift as Sift
from ._topics import Coherence as Coherence
from ._topics import Perplexity as Perplexity
from ._topics import TopicComparison as TopicComparison
from ._topics import TopicModel as TopicModel
from ._topics import TopicTrainer as TopicTrainer
from ._topics import compare_topics as compare_topics

__version__: str = _native.version()
