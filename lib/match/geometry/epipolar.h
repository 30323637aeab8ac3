/* Fundamental matrices, with b' F a = 0: a pair's error, and the exact matrices of seven pairs. */
#ifndef MATCH_GEOMETRY_EPIPOLAR_H
#define MATCH_GEOMETRY_EPIPOLAR_H

#include <clml/match.h>

#include "match/geometry/matrix3.h"

enum {
    EPIPOLAR_SAMPLE = 7,
    EPIPOLAR_MAX_SOLUTIONS = 3,
};

/* b' F a, and its gradient with respect to the pair's coordinates. */
typedef struct epipolar_residual {
    double value;
    double xa, ya, xb, yb;
    double slope; /* The gradient's squared length. */
} epipolar_residual;

static inline epipolar_residual epipolar_residual_at(const matrix3 *f, double xa, double ya,
                                                     double xb, double yb)
{
    const double(*m)[3] = f->m;
    epipolar_residual r = {
        .xa = m[0][0] * xb + m[1][0] * yb + m[2][0],
        .ya = m[0][1] * xb + m[1][1] * yb + m[2][1],
        .xb = m[0][0] * xa + m[0][1] * ya + m[0][2],
        .yb = m[1][0] * xa + m[1][1] * ya + m[1][2],
    };
    r.value = r.xb * xb + r.yb * yb + (m[2][0] * xa + m[2][1] * ya + m[2][2]);
    r.slope = (r.xa * r.xa + r.ya * r.ya) + (r.xb * r.xb + r.yb * r.yb);
    return r;
}

/* The squared Sampson distance. At both epipoles it is not a number. */
static inline double epipolar_error(const matrix3 *f, clml_point_pair pair)
{
    const epipolar_residual r = epipolar_residual_at(f, pair.xa, pair.ya, pair.xb, pair.yb);
    return r.value * r.value / r.slope;
}

/* Coordinates that keep the equations well conditioned: each image's points are centred, and both
 * have one scale, so that Sampson distances keep their proportions. */
typedef struct epipolar_frame {
    double xa, ya, xb, yb; /* The centres. */
    double scale;
} epipolar_frame;

matrix3 epipolar_to_frame(const epipolar_frame *frame, matrix3 f);
matrix3 epipolar_to_pixels(const epipolar_frame *frame, matrix3 f);

/* The matrix scaled to a Frobenius norm of 1, with its largest entry positive. */
matrix3 epipolar_normalise(matrix3 f);

/* The seven-point algorithm. It leaves out matrices that put a point behind a camera, and gives the
 * number of the others: 0 if the pairs do not determine any. */
size_t epipolar_through(const clml_point_pair pairs[EPIPOLAR_SAMPLE],
                        matrix3 out[EPIPOLAR_MAX_SOLUTIONS]);

#endif
