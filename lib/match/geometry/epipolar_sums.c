#include "match/geometry/epipolar_sums.h"

#include <float.h>
#include <math.h>

#include "core/simd.h"
#include "match/geometry/lanes.h"

enum {
    PRODUCTS = EPIPOLAR_PRODUCTS,
    COORDINATES = 3, /* Where x, y and 1 start among the products. */
};

/* Four pairs' parts in the equations. */
typedef struct terms {
    lanes of_a[PRODUCTS];
    lanes of_b[PRODUCTS];
    lanes residual; /* b' F a */
    lanes flatness; /* What turns its square into the squared distance. */
    lanes weight;
} terms;

/* Past the last pair it repeats that one, with a weight of 0. */
ALWAYS_INLINE void load_terms(const epipolar_problem *given, const matrix3 *f, size_t first,
                              terms *out)
{
    clml_point_pair p[LANES];
#pragma GCC unroll 4
    for (size_t i = 0; i < LANES; i++) {
        const bool is_present = first + i < given->count;
        p[i] = given->pairs[is_present ? first + i : given->count - 1];
        out->weight[i] = !is_present ? 0 : given->weights ? given->weights[first + i] : 1;
    }
    const epipolar_frame *frame = &given->frame;
    const double(*m)[3] = f->m;
    const lanes xa = frame->scale * (LANES_OF(p, xa) - frame->xa);
    const lanes ya = frame->scale * (LANES_OF(p, ya) - frame->ya);
    const lanes xb = frame->scale * (LANES_OF(p, xb) - frame->xb);
    const lanes yb = frame->scale * (LANES_OF(p, yb) - frame->yb);
    const lanes by_xa = m[0][0] * xb + m[1][0] * yb + m[2][0];
    const lanes by_ya = m[0][1] * xb + m[1][1] * yb + m[2][1];
    const lanes by_xb = m[0][0] * xa + m[0][1] * ya + m[0][2];
    const lanes by_yb = m[1][0] * xa + m[1][1] * ya + m[1][2];
    out->residual = by_xb * xb + by_yb * yb + (m[2][0] * xa + m[2][1] * ya + m[2][2]);
    /* The constant keeps a pair on both epipoles from spoiling the sums. */
    out->flatness =
        1 / ((by_xa * by_xa + by_ya * by_ya) + (by_xb * by_xb + by_yb * by_yb) + DBL_EPSILON);

    /* The distance's derivative is taken at the nearest pair that fits exactly. */
    const lanes shift = out->residual * out->flatness;
    const lanes near[2][2] = {{xa - shift * by_xa, ya - shift * by_ya},
                              {xb - shift * by_xb, yb - shift * by_yb}};
#pragma GCC unroll 2
    for (int image = 0; image < 2; image++) {
        lanes *products = image ? out->of_b : out->of_a;
        products[0] = near[image][0] * near[image][0];
        products[1] = near[image][0] * near[image][1];
        products[2] = near[image][1] * near[image][1];
        products[3] = near[image][0];
        products[4] = near[image][1];
        products[5] = (lanes){1, 1, 1, 1};
    }
}

ALWAYS_INLINE void add_all(const epipolar_problem *given, matrix3 f, double cutoff,
                           epipolar_sums *out)
{
    const double unit = 1 / (cutoff * given->frame.scale * cutoff * given->frame.scale);
    lanes products[PRODUCTS][PRODUCTS] = {0};
    lanes gradient[9] = {0};
    lanes support = {0};
    for (size_t first = 0; first < given->count; first += LANES) {
        terms t = {0};
        load_terms(given, &f, first, &t);
        const lanes signed_room = 1 - t.residual * t.residual * t.flatness * unit;
        const lanes room = WHERE(signed_room > 0, signed_room);
        const lanes weight = t.weight * room * room;
        support += weight * room;
#pragma GCC unroll 36
        for (int i = 0; i < PRODUCTS * PRODUCTS; i++) {
            products[i / PRODUCTS][i % PRODUCTS] +=
                weight * t.flatness * t.of_b[i / PRODUCTS] * t.of_a[i % PRODUCTS];
        }
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++) {
            gradient[i] += weight * t.flatness * t.of_b[COORDINATES + i / 3] * t.residual *
                           t.of_a[COORDINATES + i % 3];
        }
    }
    for (int i = 0; i < PRODUCTS * PRODUCTS; i++) {
        out->products.m[i / PRODUCTS][i % PRODUCTS] =
            LANES_SUM(products[i / PRODUCTS][i % PRODUCTS]);
    }
    for (int i = 0; i < 9; i++) {
        out->gradient.m[i / 3][i % 3] = LANES_SUM(gradient[i]);
    }
    out->support = LANES_SUM(support);
}

SIMD_FUNCTION(sum_pairs, add_all,
              (const epipolar_problem *given, matrix3 f, double cutoff, epipolar_sums *out),
              (given, f, cutoff, out))

epipolar_sums epipolar_sum(const epipolar_problem *given, matrix3 f, double cutoff)
{
    epipolar_sums sums;
    sum_pairs(given, f, cutoff, &sums);
    return sums;
}

ALWAYS_INLINE void measure_all(const epipolar_problem *given, matrix3 f,
                               const epipolar_products *inverse, float *out)
{
    for (size_t first = 0; first < given->count; first += LANES) {
        terms t = {0};
        load_terms(given, &f, first, &t);
        lanes sum = {0};
#pragma GCC unroll 6
        for (int j = 0; j < PRODUCTS; j++) {
            lanes row = {0};
#pragma GCC unroll 6
            for (int k = 0; k < PRODUCTS; k++) {
                row += inverse->m[j][k] * t.of_a[k];
            }
            sum += row * t.of_b[j];
        }
        sum *= t.flatness;
        for (size_t i = 0; i < LANES && first + i < given->count; i++) {
            out[first + i] = fabs(sum[i]) < FLT_MAX ? (float)sum[i] : FLT_MAX;
        }
    }
}

SIMD_FUNCTION(measure_pairs, measure_all,
              (const epipolar_problem *given, matrix3 f, const epipolar_products *inverse,
               float *out),
              (given, f, inverse, out))

void epipolar_leverages(const epipolar_problem *given, matrix3 f, const epipolar_products *inverse,
                        float *out)
{
    measure_pairs(given, f, inverse, out);
}
