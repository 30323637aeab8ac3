#include "match/geometry/epipolar.h"

#include <math.h>
#include <string.h>

#include "core/simd.h"

enum {
    ENTRIES = 9,
    PADDED_ENTRIES = 12, /* A whole number of vectors. */
    MAX_NEWTON_STEPS = 60,
};

/* In the frame's units, a smaller pivot means that the equations depend on each other. */
static const double MIN_PIVOT = 1e-10;

static epipolar_frame frame_of(const clml_point_pair *pairs, size_t count)
{
    double xa = 0, ya = 0, xb = 0, yb = 0;
    for (size_t i = 0; i < count; i++) {
        xa += pairs[i].xa;
        ya += pairs[i].ya;
        xb += pairs[i].xb;
        yb += pairs[i].yb;
    }
    const double share = 1 / (double)count;
    epipolar_frame frame = {xa * share, ya * share, xb * share, yb * share, 1};
    double spread = 0;
    for (size_t i = 0; i < count; i++) {
        spread += (fabs(pairs[i].xa - frame.xa) + fabs(pairs[i].ya - frame.ya)) +
                  (fabs(pairs[i].xb - frame.xb) + fabs(pairs[i].yb - frame.yb));
    }
    frame.scale = spread > 0 ? 4 * (double)count / spread : 1;
    return frame;
}

/* B' F A, where A and B each scale a point and then shift it. */
static matrix3 substitute(matrix3 f, epipolar_frame by)
{
    const matrix3 a = {{{by.scale, 0, by.xa}, {0, by.scale, by.ya}, {0, 0, 1}}};
    const matrix3 b = {{{by.scale, 0, 0}, {0, by.scale, 0}, {by.xb, by.yb, 1}}};
    return matrix3_multiply(b, matrix3_multiply(f, a));
}

matrix3 epipolar_to_frame(const epipolar_frame *frame, matrix3 f)
{
    return substitute(
        f, (epipolar_frame){frame->xa, frame->ya, frame->xb, frame->yb, 1 / frame->scale});
}

matrix3 epipolar_to_pixels(const epipolar_frame *frame, matrix3 f)
{
    const double s = frame->scale;
    return substitute(
        f, (epipolar_frame){-s * frame->xa, -s * frame->ya, -s * frame->xb, -s * frame->yb, s});
}

matrix3 epipolar_normalise(matrix3 f)
{
    double largest = 0;
    for (int i = 0; i < ENTRIES; i++) {
        const double entry = f.m[i / 3][i % 3];
        largest = fabs(entry) > fabs(largest) ? entry : largest;
    }
    const double norm = copysign(sqrt(matrix3_dot(f, f)), largest);
    for (int i = 0; i < ENTRIES; i++) {
        double *entry = &f.m[i / 3][i % 3];
        *entry = *entry == 0 ? 0 : *entry / norm; /* Avoids printing -0. */
    }
    return f;
}

/* ---- Seven pairs ---- */

/* b' F a = 0 for each pair, in F's entries. */
typedef struct equations {
    double rows[EPIPOLAR_SAMPLE][PADDED_ENTRIES];
    int pivots[EPIPOLAR_SAMPLE];
    int rank;
} equations;

/* Gauss-Jordan elimination. Each row's pivot is its largest entry, since any entry of F may be 0.
 */
ALWAYS_INLINE void eliminate_rows(equations *e)
{
    for (int i = 0; i < EPIPOLAR_SAMPLE; i++) {
        int pivot = 0;
        double largest = 0;
#pragma GCC unroll 9
        for (int j = 0; j < ENTRIES; j++) {
            const double size = fabs(e->rows[i][j]);
            pivot = size > largest ? j : pivot;
            largest = size > largest ? size : largest;
        }
        if (!(largest > MIN_PIVOT)) {
            return;
        }
        e->pivots[e->rank++] = pivot;
        const double inverse = 1 / e->rows[i][pivot];
        double unit[PADDED_ENTRIES];
#pragma GCC unroll 3
        for (int j = 0; j < PADDED_ENTRIES; j++) {
            unit[j] = e->rows[i][j] * inverse;
        }
#pragma GCC unroll 7
        for (int k = 0; k < EPIPOLAR_SAMPLE; k++) {
            const double factor = e->rows[k][pivot];
#pragma GCC unroll 3
            for (int j = 0; j < PADDED_ENTRIES; j++) {
                e->rows[k][j] -= factor * unit[j];
            }
        }
        memcpy(e->rows[i], unit, sizeof unit);
    }
}

SIMD_FUNCTION(eliminate, eliminate_rows, (equations * e), (e))

/* Two matrices whose combinations are all that fit the pairs, in the frame. */
static bool find_pencil(const epipolar_frame *frame, const clml_point_pair *pairs, matrix3 out[2])
{
    equations e = {0};
    for (int i = 0; i < EPIPOLAR_SAMPLE; i++) {
        const double s = frame->scale;
        const double a[] = {s * (pairs[i].xa - frame->xa), s * (pairs[i].ya - frame->ya), 1};
        const double b[] = {s * (pairs[i].xb - frame->xb), s * (pairs[i].yb - frame->yb), 1};
#pragma GCC unroll 9
        for (int j = 0; j < ENTRIES; j++) {
            e.rows[i][j] = b[j / 3] * a[j % 3];
        }
    }
    eliminate(&e);
    if (e.rank < EPIPOLAR_SAMPLE) {
        return false;
    }
    bool is_pivot[ENTRIES] = {false};
    for (int i = 0; i < EPIPOLAR_SAMPLE; i++) {
        is_pivot[e.pivots[i]] = true;
    }
    for (int j = 0, found = 0; j < ENTRIES && found < 2; j++) {
        if (!is_pivot[j]) {
            matrix3 *f = &out[found++];
            *f = (matrix3){0};
            f->m[j / 3][j % 3] = -1;
            for (int i = 0; i < EPIPOLAR_SAMPLE; i++) {
                f->m[e.pivots[i] / 3][e.pivots[i] % 3] = e.rows[i][j];
            }
        }
    }
    return true;
}

/* The real roots of x^3 + b x^2 + c x + d. Newton's method finds the one farthest from the point of
 * inflection; unlike libm's cube root and cosine, it gives the same bits everywhere. */
static size_t solve_cubic(double b, double c, double d, double roots[3])
{
    /* With x = t - shift, it is t^3 + p t + q. Changing the sign of t makes q at most 0. */
    const double shift = b / 3;
    const double p = c - b * shift;
    const double q = d - shift * (c - 2 * shift * shift);
    if (!isfinite(p + q)) {
        return 0;
    }
    int exponent;
    frexp(q, &exponent);
    double t = sqrt(p < 0 ? -p : 0) + ldexp(1, exponent / 3 + 1); /* Beyond the root. */
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        const double next = (2 * t * t * t + fabs(q)) / (3 * t * t + p);
        if (!(next < t)) {
            break;
        }
        t = next;
    }
    t = q > 0 ? -t : t;
    roots[0] = t - shift;
    const double discriminant = -3 * t * t - 4 * p;
    if (!(discriminant > 0)) {
        return 1;
    }
    roots[1] = (-t + sqrt(discriminant)) / 2 - shift;
    roots[2] = (-t - sqrt(discriminant)) / 2 - shift;
    return 3;
}

/* The oriented epipolar constraint: for points in front of both cameras, the lines F a and e x b,
 * where e is B's epipole, differ by factors of one sign. */
static bool is_oriented(const matrix3 *f, const clml_point_pair *pairs)
{
    const matrix3 adjugate = matrix3_adjugate(*f); /* Each row is a multiple of e. */
    const double *e = adjugate.m[0];
    for (int i = 1; i < 3; i++) {
        const double *row = adjugate.m[i];
        e = fabs(row[0]) + fabs(row[1]) > fabs(e[0]) + fabs(e[1]) ? row : e;
    }
    int positive = 0;
    for (const clml_point_pair *p = pairs; p < pairs + EPIPOLAR_SAMPLE; p++) {
        const epipolar_residual r = epipolar_residual_at(f, p->xa, p->ya, p->xb, p->yb);
        positive += r.xb * (e[1] - e[2] * p->yb) + r.yb * (e[2] * p->xb - e[0]) > 0;
    }
    return positive == 0 || positive == EPIPOLAR_SAMPLE;
}

size_t epipolar_through(const clml_point_pair pairs[EPIPOLAR_SAMPLE],
                        matrix3 out[EPIPOLAR_MAX_SOLUTIONS])
{
    const epipolar_frame frame = frame_of(pairs, EPIPOLAR_SAMPLE);
    matrix3 pencil[2];
    if (!find_pencil(&frame, pairs, pencil)) {
        return 0;
    }
    /* det(x P + Q) = 0, where P is the one with the larger determinant. */
    const matrix3 cofactors[] = {matrix3_cofactors(pencil[0]), matrix3_cofactors(pencil[1])};
    const double determinants[] = {matrix3_dot(cofactors[0], pencil[0]) / 3,
                                   matrix3_dot(cofactors[1], pencil[1]) / 3};
    const int p = fabs(determinants[1]) > fabs(determinants[0]);
    const int q = !p;
    double roots[EPIPOLAR_MAX_SOLUTIONS];
    const size_t root_count = solve_cubic(matrix3_dot(cofactors[p], pencil[q]) / determinants[p],
                                          matrix3_dot(cofactors[q], pencil[p]) / determinants[p],
                                          determinants[q] / determinants[p], roots);
    size_t count = 0;
    for (size_t i = 0; i < root_count; i++) {
        out[count] = epipolar_to_pixels(&frame, matrix3_add_scaled(pencil[q], roots[i], pencil[p]));
        count += is_oriented(&out[count], pairs);
    }
    return count;
}
