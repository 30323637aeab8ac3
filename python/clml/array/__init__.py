"""The Array API standard's names, for arrays that stay on an OpenCL device.

Results are NumPy's. Element-wise work waits until it is needed, and a chain of it is one kernel.
"""

import math as _math

import numpy as _np

from ._core import API_VERSIONS as _API_VERSIONS
from ._core import Array as Array
from ._core import asarray as asarray
from ._core import matmul as matmul
from ._core import permute_dims as permute_dims
from ._creation import arange as arange
from ._creation import empty as empty
from ._creation import empty_like as empty_like
from ._creation import eye as eye
from ._creation import from_dlpack as from_dlpack
from ._creation import full as full
from ._creation import full_like as full_like
from ._creation import linspace as linspace
from ._creation import meshgrid as meshgrid
from ._creation import ones as ones
from ._creation import ones_like as ones_like
from ._creation import tril as tril
from ._creation import triu as triu
from ._creation import zeros as zeros
from ._creation import zeros_like as zeros_like
from ._dtypes import __array_namespace_info__ as __array_namespace_info__
from ._dtypes import astype as astype
from ._dtypes import can_cast as can_cast
from ._dtypes import finfo as finfo
from ._dtypes import iinfo as iinfo
from ._dtypes import isdtype as isdtype
from ._dtypes import result_type as result_type
from ._elementwise import abs as abs
from ._elementwise import acos as acos
from ._elementwise import acosh as acosh
from ._elementwise import add as add
from ._elementwise import asin as asin
from ._elementwise import asinh as asinh
from ._elementwise import atan as atan
from ._elementwise import atan2 as atan2
from ._elementwise import atanh as atanh
from ._elementwise import bitwise_and as bitwise_and
from ._elementwise import bitwise_invert as bitwise_invert
from ._elementwise import bitwise_left_shift as bitwise_left_shift
from ._elementwise import bitwise_or as bitwise_or
from ._elementwise import bitwise_right_shift as bitwise_right_shift
from ._elementwise import bitwise_xor as bitwise_xor
from ._elementwise import ceil as ceil
from ._elementwise import clip as clip
from ._elementwise import copysign as copysign
from ._elementwise import cos as cos
from ._elementwise import cosh as cosh
from ._elementwise import divide as divide
from ._elementwise import equal as equal
from ._elementwise import exp as exp
from ._elementwise import expm1 as expm1
from ._elementwise import floor as floor
from ._elementwise import floor_divide as floor_divide
from ._elementwise import greater as greater
from ._elementwise import greater_equal as greater_equal
from ._elementwise import hypot as hypot
from ._elementwise import isfinite as isfinite
from ._elementwise import isinf as isinf
from ._elementwise import isnan as isnan
from ._elementwise import less as less
from ._elementwise import less_equal as less_equal
from ._elementwise import log as log
from ._elementwise import log1p as log1p
from ._elementwise import log2 as log2
from ._elementwise import log10 as log10
from ._elementwise import logaddexp as logaddexp
from ._elementwise import logical_and as logical_and
from ._elementwise import logical_not as logical_not
from ._elementwise import logical_or as logical_or
from ._elementwise import logical_xor as logical_xor
from ._elementwise import maximum as maximum
from ._elementwise import minimum as minimum
from ._elementwise import multiply as multiply
from ._elementwise import negative as negative
from ._elementwise import nextafter as nextafter
from ._elementwise import not_equal as not_equal
from ._elementwise import positive as positive
from ._elementwise import pow as pow
from ._elementwise import reciprocal as reciprocal
from ._elementwise import remainder as remainder
from ._elementwise import round as round
from ._elementwise import sign as sign
from ._elementwise import signbit as signbit
from ._elementwise import sin as sin
from ._elementwise import sinh as sinh
from ._elementwise import sqrt as sqrt
from ._elementwise import square as square
from ._elementwise import subtract as subtract
from ._elementwise import tan as tan
from ._elementwise import tanh as tanh
from ._elementwise import trunc as trunc
from ._elementwise import where as where
from ._indexing import nonzero as nonzero
from ._indexing import repeat as repeat
from ._indexing import searchsorted as searchsorted
from ._indexing import take as take
from ._indexing import take_along_axis as take_along_axis
from ._layers import CsrMatrix as CsrMatrix
from ._layers import avg_pool2d as avg_pool2d
from ._layers import conv2d as conv2d
from ._layers import max_pool2d as max_pool2d
from ._layers import softmax as softmax
from ._reductions import all as all
from ._reductions import any as any
from ._reductions import argmax as argmax
from ._reductions import argmin as argmin
from ._reductions import count_nonzero as count_nonzero
from ._reductions import cumulative_sum as cumulative_sum
from ._reductions import diff as diff
from ._reductions import max as max
from ._reductions import mean as mean
from ._reductions import min as min
from ._reductions import prod as prod
from ._reductions import std as std
from ._reductions import sum as sum
from ._reductions import tensordot as tensordot
from ._reductions import var as var
from ._reductions import vecdot as vecdot
from ._shapes import broadcast_arrays as broadcast_arrays
from ._shapes import broadcast_shapes as broadcast_shapes
from ._shapes import broadcast_to as broadcast_to
from ._shapes import concat as concat
from ._shapes import expand_dims as expand_dims
from ._shapes import flip as flip
from ._shapes import matrix_transpose as matrix_transpose
from ._shapes import moveaxis as moveaxis
from ._shapes import reshape as reshape
from ._shapes import roll as roll
from ._shapes import squeeze as squeeze
from ._shapes import stack as stack
from ._shapes import tile as tile
from ._shapes import unstack as unstack

__array_api_version__ = _API_VERSIONS[-1]

e, inf, nan, pi = _math.e, _math.inf, _math.nan, _math.pi
newaxis = None

bool = _np.dtype("bool")
int8, int16, int32, int64 = map(_np.dtype, ("i1", "i2", "i4", "i8"))
uint8, uint16, uint32, uint64 = map(_np.dtype, ("u1", "u2", "u4", "u8"))
float16, float32, float64 = map(_np.dtype, ("f2", "f4", "f8"))
