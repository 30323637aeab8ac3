/* Numbers as wide as one work-item handles best: SCHED_VECTOR of them. That is a SIMD register on a
 * CPU, whose compilers rarely vectorise a loop with barriers or branches, and one number on a GPU.
 */
#ifndef COMMON_VECTOR_CL
#define COMMON_VECTOR_CL

#include "sched/group.cl"

#if SCHED_VECTOR == 8

typedef float8 vfloat;
typedef int8 vint;
#define V_LANES ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
#define V_LOAD(pointer) vload8(0, pointer)
#define V_STORE(value, pointer) vstore8(value, 0, pointer)
#define V_TO_FLOAT convert_float8
#define V_TO_INT convert_int8
#define V_AS_INT as_int8
#define V_AS_FLOAT as_float8
#define V_ANY any

#else

typedef float vfloat;
typedef int vint;
#define V_LANES 0
#define V_LOAD(pointer) (*(pointer))
#define V_STORE(value, pointer) (*(pointer) = (value))
#define V_TO_FLOAT convert_float
#define V_TO_INT convert_int
#define V_AS_INT as_int
#define V_AS_FLOAT as_float
#define V_ANY

#endif

/* A comparison gives a vint that is -1 for true in a vector and 1 in a scalar. Combine them with &
 * and |, and use them only in ?: and V_ANY, or as lanes that are zero or not. */

#endif
