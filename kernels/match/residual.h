/* What a match costs a RANSAC hypothesis. The reference and the kernel share it. Compiles as C and
 * as OpenCL C.
 *
 * Every device gives the same integer. Floats are only added and multiplied, which OpenCL rounds
 * correctly, and the one quotient is a fixed number of Newton steps. The host keeps the inputs
 * within the bounds below. So nothing overflows, and a subnormal number, which a device may flush
 * to zero, is too small to change the result. */
#ifndef MATCH_RESIDUAL_H
#define MATCH_RESIDUAL_H

#include "sched/layout.h"

#ifdef __OPENCL_VERSION__
#include "common/vector.cl"
#define VERIFY_INLINE SCHED_INLINE
#else
/* One lane of common/vector.cl. */
#define VERIFY_INLINE static inline __attribute__((always_inline))
typedef float vfloat;
typedef int32_t vint;
typedef union verify_word {
    float real;
    int32_t bits;
} verify_word;
#define V_AS_INT(x) ((verify_word){.real = (x)}.bits)
#define V_AS_FLOAT(x) ((verify_word){.bits = (x)}.real)
#define V_TO_INT(x) ((int32_t)(x))
#endif

/* Coordinates and a matrix's entries are 0, or at least this large. Entries are at most 1. */
#define VERIFY_LEAST_VALUE 0x1p-30F
#define VERIFY_MOST_COORDINATE 0x1p20F
/* Floats do not resolve a smaller threshold. */
#define VERIFY_LEAST_THRESHOLD 0x1p-16F
#define VERIFY_MOST_THRESHOLD 0x1p10F
/* A match with a smaller denominator is on the horizon, or on both epipoles. It is an outlier. */
#define VERIFY_LEAST_DENOMINATOR 0x1p-60F

enum {
    VERIFY_MOST_OUTLIER_COST = 1 << 16,
    VERIFY_STRIP_MATCHES = 256,
    VERIFY_MATCH_OPERATIONS = 40,
    /* Less a float's bits, it gives those of the reciprocal, to within an eighth. */
    VERIFY_RECIPROCAL_BITS = 0x7EF311C7,
};

typedef enum verify_residual {
    VERIFY_TRANSFER, /* The distance in B from where the matrix maps A's point. */
    VERIFY_SAMPSON,  /* To first order, the distance in both images from b' M a = 0. */
} verify_residual;

typedef struct verify_matrix {
    float m[3][3];
} verify_matrix;

/* Some matches of one pair of images. Those past the pair's last are padding. */
typedef struct verify_strip {
    float xa[VERIFY_STRIP_MATCHES];
    float ya[VERIFY_STRIP_MATCHES];
    float xb[VERIFY_STRIP_MATCHES];
    float yb[VERIFY_STRIP_MATCHES];
} verify_strip;

typedef struct verify_scale {
    float limit_a; /* The threshold's square, in each image's units. */
    float limit_b;
    float outlier_cost; /* A whole number. */
} verify_scale;

/* Scoring a pair's hypotheses against the strip that has the task's number. */
typedef struct verify_task {
    verify_scale scale;
    uint32_t matches;
    uint32_t first_hypothesis;
    uint32_t hypotheses;
} verify_task;

/* outlier_cost * min(numerator / denominator, 1), rounded down. Neither is negative, so their bits
 * compare as they do, and one form serves scalars and vectors. */
VERIFY_INLINE vint verify_capped_cost(vfloat numerator, vfloat denominator, float outlier_cost)
{
    const vint bits = V_AS_INT(denominator);
    const vint is_inlier =
        ((V_AS_INT(numerator) - bits) & (V_AS_INT((vfloat)VERIFY_LEAST_DENOMINATOR) - bits)) >> 31;
    vfloat reciprocal = V_AS_FLOAT((int32_t)VERIFY_RECIPROCAL_BITS - bits);
    reciprocal = reciprocal * (2.0F - denominator * reciprocal);
    reciprocal = reciprocal * (2.0F - denominator * reciprocal);
    const vint cost = V_AS_INT(numerator * reciprocal * outlier_cost);
    return V_TO_INT(V_AS_FLOAT((cost & is_inlier) | (V_AS_INT((vfloat)outlier_cost) & ~is_inlier)));
}

/* The squared residual over the threshold's square, capped at 1, in units of 1 / outlier_cost. */
VERIFY_INLINE vint verify_cost(verify_residual residual, const verify_matrix *matrix,
                               verify_scale scale, vfloat xa, vfloat ya, vfloat xb, vfloat yb)
{
    const vfloat x = matrix->m[0][0] * xa + matrix->m[0][1] * ya + matrix->m[0][2];
    const vfloat y = matrix->m[1][0] * xa + matrix->m[1][1] * ya + matrix->m[1][2];
    const vfloat w = matrix->m[2][0] * xa + matrix->m[2][1] * ya + matrix->m[2][2];
    if (residual == VERIFY_TRANSFER) {
        const vfloat dx = x - xb * w;
        const vfloat dy = y - yb * w;
        return verify_capped_cost(dx * dx + dy * dy, w * w * scale.limit_b, scale.outlier_cost);
    }
    const vfloat u = matrix->m[0][0] * xb + matrix->m[1][0] * yb + matrix->m[2][0];
    const vfloat v = matrix->m[0][1] * xb + matrix->m[1][1] * yb + matrix->m[2][1];
    const vfloat product = x * xb + y * yb + w;
    const vfloat gradient = (u * u + v * v) * scale.limit_a + (x * x + y * y) * scale.limit_b;
    return verify_capped_cost(product * product, gradient, scale.outlier_cost);
}

/* All ones if the match is one of the strip's, and 0 if it is padding. */
VERIFY_INLINE vint verify_is_present(vint match, int32_t matches)
{
    return (match - matches) >> 31;
}

#endif
