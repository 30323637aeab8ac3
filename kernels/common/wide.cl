/* `wide`: adjacent floats of a matrix row, as many as fill two SIMD registers of a CPU, or one load
 * of a GPU. */
#ifndef COMMON_WIDE_CL
#define COMMON_WIDE_CL

#include "common/vector.cl"

#if SCHED_VECTOR > 1
#define WIDE 16
typedef float16 wide;
#define WIDE_LANES ((float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define WIDE_LOAD(space, pointer) vload16(0, pointer)
#define WIDE_STORE(space, value, pointer) vstore16(value, 0, pointer)
#define WIDE_APPLY(f, x) ((float16)(f((x).lo), f((x).hi)))
#else
#define WIDE 4
typedef float4 wide;
#define WIDE_LANES ((float4)(0, 1, 2, 3))
#define WIDE_LOAD(space, pointer) (*(space const float4 *)(pointer))
#define WIDE_STORE(space, value, pointer) (*(space float4 *)(pointer) = (value))
#define WIDE_APPLY(f, v) ((float4)(f((v).x), f((v).y), f((v).z), f((v).w)))
#endif

#endif
