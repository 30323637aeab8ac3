/* NumPy's operators where OpenCL's differ or are slow, for the hooks of lib/tensor/array. A macro
 * defines each family for several types. They follow lanes.cl in the program. */
#ifndef TENSOR_LANES_CL /* Only when this file is checked alone. The build does not embed <...>. \
                         */
#include <tensor/lanes.cl>
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses, misc-redundant-expression): the arguments are types, and
 * x != x finds NaN. */

/* T is the type, and U the unsigned one of its width. Dividing by 0 or -1 could trap, so those
 * divisors are replaced by 1, and the quotient is then a * b. */
#define INTEGER_OPERATORS(T, U)                                                                 \
    SCHED_INLINE v##T op_floor_divide_##T(v##T a, v##T b)                                       \
    {                                                                                           \
        const v##T zero = (T)0;                                                                 \
        const v##T divisor = b > zero || (b < zero && b != (v##T)(-1)) ? b : (v##T)1;           \
        const v##T quotient = a / divisor;                                                      \
        const v##T below = (a ^ b) < zero && quotient * divisor != a ? (v##T)1 : zero;          \
        return divisor == b ? quotient - below : to_##T(to_##U(a) * to_##U(b));                 \
    }                                                                                           \
    SCHED_INLINE v##T op_remainder_##T(v##T a, v##T b)                                          \
    {                                                                                           \
        const v##U multiple = to_##U(op_floor_divide_##T(a, b)) * to_##U(b);                    \
        return b == (v##T)0 ? b : to_##T(to_##U(a) - multiple);                                 \
    }                                                                                           \
    SCHED_INLINE v##T op_reciprocal_##T(v##T a)                                                 \
    {                                                                                           \
        return a == (v##T)1 || (a < (v##T)0 && a == (v##T)(-1)) ? a : (v##T)0;                  \
    }                                                                                           \
    SCHED_INLINE v##T op_pow_##T(v##T a, v##T b)                                                \
    {                                                                                           \
        v##U base = to_##U(b < (v##T)0 ? op_reciprocal_##T(a) : a);                             \
        v##U product = (U)1;                                                                    \
        for (v##U rest = to_##U(b); ANY_LANE(rest != (v##U)0); rest >>= 1) {                    \
            product *= (rest & (v##U)1) != (v##U)0 ? base : (v##U)1;                            \
            base *= base;                                                                       \
        }                                                                                       \
        return to_##T(product);                                                                 \
    }                                                                                           \
    SCHED_INLINE v##T op_left_shift_##T(v##T a, v##T b)                                         \
    {                                                                                           \
        return to_##U(b) < (v##U)(8 * sizeof(T)) ? to_##T(to_##U(a) << to_##U(b)) : (v##T)0;    \
    }                                                                                           \
    SCHED_INLINE v##T op_right_shift_##T(v##T a, v##T b)                                        \
    {                                                                                           \
        return to_##U(b) < (v##U)(8 * sizeof(T)) ? a >> b : a < (v##T)0 ? (v##T)(-1) : (v##T)0; \
    }

#if TENSOR_LANES == 1
#define ANY_LANE(truths) (truths)
#else
#define ANY_LANE(truths) any(truths)
#endif

INTEGER_OPERATORS(char, uchar)
INTEGER_OPERATORS(uchar, uchar)
INTEGER_OPERATORS(short, ushort)
INTEGER_OPERATORS(ushort, ushort)
INTEGER_OPERATORS(int, uint)
INTEGER_OPERATORS(uint, uint)
INTEGER_OPERATORS(long, ulong)
INTEGER_OPERATORS(ulong, ulong)

/* Gives n, and sets `rest` so that exp(x) = 2^n (1 + rest). |x| is at most 128. The logarithm of 2
 * comes in two parts, of which the first has an exact product with n. */
SCHED_INLINE vint op_split_exp(vfloat x, vfloat *rest)
{
    const vfloat shifted = multiply_add(x, M_LOG2E_F, 0x1.8p23F);
    const vfloat n = shifted - 0x1.8p23F;
    const vfloat r = multiply_add(n, -0x1.7f7d1cp-20F, multiply_add(n, -0x1.62e4p-1F, x));
    vfloat series = multiply_add(r, 1.0F / 5040, 1.0F / 720);
    series = multiply_add(r, multiply_add(r, series, 1.0F / 120), 1.0F / 24);
    series = multiply_add(r, multiply_add(r, series, 1.0F / 6), 0.5F);
    *rest = multiply_add(r * r, series, r);
    return bits_as(int, shifted) - as_int(0x1.8p23F);
}

SCHED_INLINE vfloat op_power_of_two(vint n)
{
    return bits_as(float, (n + 127) << 23);
}

/* NaN stays NaN. */
SCHED_INLINE vfloat op_within(vfloat x, float least, float most)
{
    x = x < least ? (vfloat)least : x;
    return x > most ? (vfloat)most : x;
}

/* Two factors reach both the subnormal numbers and infinity. */
SCHED_INLINE vfloat op_exp_float(vfloat x)
{
    vfloat rest;
    const vint n = op_split_exp(op_within(x, -104, 89), &rest);
    return (1 + rest) * op_power_of_two(n >> 1) * op_power_of_two(n - (n >> 1));
}

/* Half of the result is computed first, since 2^128 is no float. */
SCHED_INLINE vfloat op_expm1_float(vfloat x)
{
    vfloat rest;
    const vint n = op_split_exp(op_within(x, -20, 89), &rest);
    const vfloat power = op_power_of_two(n - 1);
    return fabs(x) < 0x1p-25F ? x : 2 * multiply_add(power, rest, power - 0.5F);
}

SCHED_INLINE vfloat op_tanh_float(vfloat x)
{
    const vint sign = bits_as(int, x) & INT_MIN;
    const vfloat size = bits_as(float, bits_as(int, x) ^ sign);
    vfloat rest;
    const vfloat power = op_power_of_two(op_split_exp(size > 10 ? (vfloat)20 : size + size, &rest));
    const vfloat grown = multiply_add(power, rest, power - 1);
    return bits_as(float, bits_as(int, grown / (grown + 2)) | sign);
}

SCHED_INLINE vfloat op_quick_exp_float(vfloat x)
{
    return fast_exp2(x * M_LOG2E_F);
}

/* PoCL 3.1 gets these wrong below 2^-7 when another lane is large. Two terms are enough there. */
#define op_sin_float(x) (fabs(x) < 0x1p-6F ? (x) * (1 - (x) * (x) * (1.0F / 6)) : sin(x))
#define op_cos_float(x) (fabs(x) < 0x1p-6F ? 1 - (x) * (x)*0.5F : cos(x))
#define op_tan_float(x) (fabs(x) < 0x1p-6F ? (x) * (1 + (x) * (x) * (1.0F / 3)) : tan(x))

#define op_fmod_float fmod
#define op_pow_float pow
#ifdef cl_khr_fp64
/* Long division in base 2, in which each step is exact. PoCL 3.1's fmod of doubles goes wrong on
 * vectors with extreme values. */
SCHED_INLINE vdouble op_fmod_double(vdouble a, vdouble b)
{
    const vlong is_defined = fabs(a) < (vdouble)INFINITY && fabs(b) > 0;
    const vdouble least = is_defined ? fabs(b) : (vdouble)1;
    vdouble rest = is_defined ? fabs(a) : (vdouble)0;
    vdouble multiple = least;
    while (ANY_LANE(2 * multiple <= rest)) {
        multiple = 2 * multiple <= rest ? 2 * multiple : multiple;
    }
    while (ANY_LANE(rest >= least)) {
        rest = rest >= multiple ? rest - multiple : rest;
        multiple = multiple > least ? multiple * 0.5 : multiple;
    }
    return is_defined ? copysign(rest, a) : (vdouble)NAN;
}

/* In PoCL 3.1's pow of doubles, extreme values in some lanes spoil the others. */
SCHED_INLINE vdouble op_pow_double(vdouble a, vdouble b)
{
    double bases[TENSOR_LANES];
    double exponents[TENSOR_LANES];
    store_lanes(a, bases);
    store_lanes(b, exponents);
    for (uint i = 0; i < TENSOR_LANES; i++) {
        bases[i] = pow(bases[i], exponents[i]);
    }
    return load_lanes(bases);
}
#endif

#define op_sin_double sin
#define op_cos_double cos
#define op_tan_double tan
#define op_exp_double exp
#define op_expm1_double expm1
#define op_tanh_double tanh
#define op_quick_exp_double exp

/* A truncating cast from F to T. S is the signed type of T's width. */
#define SATURATING_CAST(F, T, S, least, most)                                         \
    SCHED_INLINE v##T op_##F##_to_##T(v##F x)                                         \
    {                                                                                 \
        const v##F limit = 2 * (F)(((most) >> 1) + 1);                                \
        const v##F inside = x < (F)(least) ? (v##F)(least) : x < limit ? x : (v##F)0; \
        return to_##S(x >= limit) ? (v##T)(most) : to_##T(inside);                    \
    }

/* F is the type, and S the signed integer of its width. To round to a half, it adds and subtracts
 * a number whose last place is the half's: `half_scale` times the leading power of two. */
#define REAL_OPERATORS(F, S, half_scale)                                                        \
    SCHED_INLINE v##F op_round_half_##F(v##F x)                                                 \
    {                                                                                           \
        const v##F size = fabs(x);                                                              \
        const v##F leading = bits_as(F, bits_as(S, x) & as_##S((F)INFINITY));                   \
        const v##F rounder = (leading > (F)0x1p-14F ? leading : (v##F)0x1p-14F) * (half_scale); \
        return copysign(size >= 65520 ? (v##F)INFINITY : size + rounder - rounder, x);          \
    }                                                                                           \
    SCHED_INLINE v##F op_remainder_##F(v##F a, v##F b)                                          \
    {                                                                                           \
        const v##F rest = op_fmod_##F(a, b);                                                    \
        return rest == 0 ? copysign(rest, b) : (rest < 0) != (b < 0) ? rest + b : rest;         \
    }                                                                                           \
    SCHED_INLINE v##F op_floor_divide_##F(v##F a, v##F b)                                       \
    {                                                                                           \
        const v##F rest = op_fmod_##F(a, b);                                                    \
        const v##F below = rest != 0 && (rest < 0) != (b < 0) ? (v##F)1 : (v##F)0;              \
        const v##F near = (a - rest) / b - below;                                               \
        const v##F whole = near - floor(near) > (F)0.5F ? floor(near) + 1 : floor(near);        \
        return b == 0 ? a / b : near == 0 ? copysign(near, a / b) : whole;                      \
    }                                                                                           \
    SCHED_INLINE v##F op_logaddexp_##F(v##F a, v##F b)                                          \
    {                                                                                           \
        return (a > b ? a : b) + log1p(op_exp_##F(a == b ? (v##F)0 : -fabs(a - b)));            \
    }                                                                                           \
    /* Adds `weight` times exp(x) to a sum that is `total` times exp(`peak`). */                \
    SCHED_INLINE void op_add_power_##F(v##F *peak, v##F *total, v##F x, v##F weight)            \
    {                                                                                           \
        const v##S rises = x > *peak;                                                           \
        const v##F ratio = op_quick_exp_##F(rises ? *peak - x : x - *peak);                     \
        *total = rises ? *total * ratio + weight : *total + weight * ratio;                     \
        *peak = rises ? x : *peak;                                                              \
    }                                                                                           \
    SATURATING_CAST(F, char, char, CHAR_MIN, CHAR_MAX)                                          \
    SATURATING_CAST(F, uchar, char, 0, UCHAR_MAX)                                               \
    SATURATING_CAST(F, short, short, SHRT_MIN, SHRT_MAX)                                        \
    SATURATING_CAST(F, ushort, short, 0, USHRT_MAX)                                             \
    SATURATING_CAST(F, int, int, INT_MIN, INT_MAX)                                              \
    SATURATING_CAST(F, uint, int, 0, UINT_MAX)                                                  \
    SATURATING_CAST(F, long, long, LONG_MIN, LONG_MAX)                                          \
    SATURATING_CAST(F, ulong, long, 0, ULONG_MAX)

REAL_OPERATORS(float, int, 0x1p13F)
#ifdef cl_khr_fp64
REAL_OPERATORS(double, long, 0x1p42)
#endif

/* A step of just over half the spacing of halves, which the caller's rounding completes. */
SCHED_INLINE vfloat op_next_half(vfloat from, vfloat towards)
{
    const vfloat start = op_within(from, -65536, 65536);
    const vfloat distance = fmax(fabs(start) * 0x1.008p-11F, 0x1.8p-25F);
    return from < towards    ? start + distance
           : from > towards  ? start - distance
           : from == towards ? from
                             : from + towards;
}

/* NOLINTEND(bugprone-macro-parentheses, misc-redundant-expression) */
