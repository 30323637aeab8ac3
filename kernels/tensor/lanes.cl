/* What hooks compute with: vectors of TENSOR_LANES numbers, which are scalars if that is 1.
 *
 * A comparison gives -1 for true in a vector and 1 in a scalar, in a signed type as wide as its
 * operands. Use it in ?: between values of that width, or convert it and take its lowest bit. */
#ifndef TENSOR_LANES_CL
#define TENSOR_LANES_CL

#include "common/exp2.cl"
#include "common/ptx.cl"
#include "sched/group.cl"

#ifndef TENSOR_LANES
#define TENSOR_LANES 4 /* 1, 2, 4, 8 or 16. */
#endif

#define TENSOR_PASTE(a, b) a##b
#define TENSOR_JOIN(a, b) TENSOR_PASTE(a, b)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#if TENSOR_LANES == 1
#define WITH_LANES(name) name
#define CONVERT_LANES(type, x) ((type)(x))
#define load_lanes(pointer) (*(pointer))
#define store_lanes(value, pointer) (*(pointer) = (value))
#define first_lane(x) (x)
#else
#define WITH_LANES(name) TENSOR_JOIN(name, TENSOR_LANES)
#ifdef POCL_DEVICE_ADDRESS_BITS /* Its own conversions go through halves of the vector. */
#define CONVERT_LANES(type, x) __builtin_convertvector(x, WITH_LANES(type))
#else
#define CONVERT_LANES(type, x) WITH_LANES(convert_##type)(x)
#endif
#define load_lanes(pointer) WITH_LANES(vload)(0, pointer)
#define store_lanes(value, pointer) WITH_LANES(vstore)(value, 0, pointer)
#define first_lane(x) ((x).s0)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

typedef WITH_LANES(char) vchar;
typedef WITH_LANES(uchar) vuchar;
typedef WITH_LANES(short) vshort;
typedef WITH_LANES(ushort) vushort;
typedef WITH_LANES(int) vint;
typedef WITH_LANES(uint) vuint;
typedef WITH_LANES(long) vlong;
typedef WITH_LANES(ulong) vulong;
typedef WITH_LANES(float) vfloat;
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef WITH_LANES(double) vdouble;
#endif

/* C's casts, lane by lane. */
#define to_char(x) CONVERT_LANES(char, x)
#define to_uchar(x) CONVERT_LANES(uchar, x)
#define to_short(x) CONVERT_LANES(short, x)
#define to_ushort(x) CONVERT_LANES(ushort, x)
#define to_int(x) CONVERT_LANES(int, x)
#define to_uint(x) CONVERT_LANES(uint, x)
#define to_long(x) CONVERT_LANES(long, x)
#define to_ulong(x) CONVERT_LANES(ulong, x)
#define to_float(x) CONVERT_LANES(float, x)
#define to_double(x) CONVERT_LANES(double, x)

/* 1 where x is not 0, and otherwise 0. */
#define to_bool(x) (~to_uchar(!(x)) & (uchar)1)

/* Vectors in memory of any address space. PoCL's vload and vstore go element by element. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and qualifiers. */
#define LOAD_ALIGNED(space, type, pointer) (*(space const WITH_LANES(type) *)(pointer))
#define STORE_ALIGNED(space, type, value, pointer) (*(space WITH_LANES(type) *)(pointer) = (value))
#ifdef POCL_DEVICE_ADDRESS_BITS
#define UNALIGNED(type)                         \
    struct __attribute__((packed, may_alias)) { \
        WITH_LANES(type) lanes;                 \
    }
#define LOAD_UNALIGNED(space, type, pointer) (((space const UNALIGNED(type) *)(pointer))->lanes)
#define STORE_UNALIGNED(space, type, value, pointer) \
    (((space UNALIGNED(type) *)(pointer))->lanes = (value))
#else
#define LOAD_UNALIGNED(space, type, pointer) load_lanes(pointer)
#define STORE_UNALIGNED(space, type, value, pointer) store_lanes(value, pointer)
#endif
#define LOAD_HALF(space, type, pointer) WITH_LANES(vload_half)(0, pointer)
#define STORE_HALF(space, type, value, pointer) WITH_LANES(vstore_half)(value, 0, pointer)
#define LOAD_EVERY_OTHER(space, type, pointer)                     \
    ((WITH_LANES(type))(LOAD_UNALIGNED(space, type, pointer).even, \
                        LOAD_UNALIGNED(space, type, (pointer) + TENSOR_LANES - 1).odd))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The same bits in another type, as in bits_as(int, x). */
#define bits_as(type, x) WITH_LANES(as_##type)(x)

/* The nearest integer from `least` to `most`, with ties to even; `least` for NaN. Both are below
 * 2^22 in size. This is how OpenCV makes a pixel. */
SCHED_INLINE vint round_within(vfloat x, float least, float most)
{
    x = x > least ? x : (vfloat)least;
    x = x < most ? x : (vfloat)most;
    return bits_as(int, x + 0x1.8p23F) - as_int(0x1.8p23F);
}

/* a * b + c, fused where the device has that instruction. On PoCL 3.1 mad() never is. */
SCHED_INLINE vfloat multiply_add(vfloat a, vfloat b, vfloat c)
{
#pragma OPENCL FP_CONTRACT ON
    return a * b + c;
}

/* 2^x, with a relative error under 3e-7. Results below 2^-126 may be 0, it may overflow from 127.5
 * on, and NaN stays NaN. Devices differ in the last bits. */
SCHED_INLINE vfloat fast_exp2(vfloat x)
{
#if SCHED_PTX
    float lanes[TENSOR_LANES];
    store_lanes(x, lanes);
#pragma unroll
    for (uint i = 0; i < TENSOR_LANES; i++) {
        PTX_EXP2(lanes[i]);
    }
    return load_lanes(lanes);
#else
    x = x < -127 ? (vfloat)-127 : x;
    x = x > 128 ? (vfloat)128 : x;
    const vfloat shifted = x + EXP2_ROUNDER;
    const vfloat f = x - (shifted - EXP2_ROUNDER);
    return EXP2_NEAR_ZERO(multiply_add, f) * bits_as(float, bits_as(int, shifted) << 23);
#endif
}

#endif
