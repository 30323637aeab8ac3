#include "match/geometry/epipolar_fit.h"

#include <math.h>
#include <string.h>

enum {
    ENTRIES = 9,
    FREEDOM = 7, /* The entries, less the scale and the determinant. */
    RANK_STEPS = 4,
    NOISE_BINS = 128,
};

/* Where the product of two coordinates is, in an epipolar_products. */
static const int PRODUCT_OF[3][3] = {{0, 1, 3}, {1, 2, 4}, {3, 4, 5}};

static const double LEAST_DAMPING = 1e-9;
static const double DAMPING_FACTOR = 100;
static const double PENALTY = 1e3;
/* Refinement ends when a step would lower the loss by less. Fitting the noise alone lowers it by
 * about 1. */
static const double MIN_GAIN = 0.01;
static const double MAX_LEVERAGE = 3; /* Times the mean. */
/* The median distance, for normal noise with a standard deviation of 1. */
static const double NORMAL_MEDIAN = 0.6745;

ransac_fit epipolar_assess(const clml_point_pair *pairs, size_t count, matrix3 f, double threshold,
                           bool *inliers)
{
    const double limit = threshold * threshold;
    ransac_fit fit = {.matrix = f};
    for (size_t i = 0; i < count; i++) {
        const double error = epipolar_error(&f, pairs[i]);
        fit.cost += error < limit ? error : limit;
        fit.inlier_count += error <= limit;
        if (inliers) {
            inliers[i] = error <= limit;
        }
    }
    return fit;
}

double epipolar_loss(const epipolar_problem *given, const matrix3 *f, double cutoff)
{
    const double unit = 1 / (cutoff * cutoff);
    double loss = 0;
    for (size_t i = 0; i < given->count; i++) {
        const double room = 1 - epipolar_error(f, given->pairs[i]) * unit;
        loss += room > 0 ? 1 - room * room * room : 1;
    }
    return loss;
}

double epipolar_noise(const epipolar_problem *given, const matrix3 *f, double cutoff)
{
    size_t bins[NOISE_BINS] = {0};
    size_t total = 0;
    for (size_t i = 0; i < given->count; i++) {
        const double place = sqrt(epipolar_error(f, given->pairs[i])) * (NOISE_BINS / cutoff);
        if (place < NOISE_BINS) {
            bins[(int)place]++;
            total++;
        }
    }
    /* A fit can bring as many distances to 0 as it has degrees of freedom. */
    if (total <= FREEDOM) {
        return cutoff;
    }
    double left = (double)(total + FREEDOM) / 2;
    int bin = 0;
    for (; left > (double)bins[bin]; bin++) {
        left -= (double)bins[bin];
    }
    return (bin + left / (double)bins[bin]) * (cutoff / NOISE_BINS) / NORMAL_MEDIAN;
}

/* ---- Solving the normal equations ---- */

/* J' J as an upper triangle, after Gaussian elimination. It is positive definite, so it needs no
 * pivoting. */
typedef struct triangle {
    double m[ENTRIES][ENTRIES];
} triangle;

/* A heavy penalty keeps a step from changing the norm or the determinant of `f`. */
static triangle factorise(const epipolar_products *products, matrix3 f, double damping)
{
    const double size = products->m[EPIPOLAR_PRODUCTS - 1][EPIPOLAR_PRODUCTS - 1];
    const matrix3 normal = epipolar_normalise(matrix3_cofactors(f));
    triangle t;
    for (int i = 0; i < ENTRIES; i++) {
        for (int j = i; j < ENTRIES; j++) {
            const double fixed = f.m[i / 3][i % 3] * f.m[j / 3][j % 3] +
                                 normal.m[i / 3][i % 3] * normal.m[j / 3][j % 3];
            t.m[i][j] = products->m[PRODUCT_OF[i / 3][j / 3]][PRODUCT_OF[i % 3][j % 3]] +
                        size * (PENALTY * fixed + (i == j ? damping : 0));
        }
    }
    for (int i = 0; i < ENTRIES; i++) {
        for (int k = i + 1; k < ENTRIES; k++) {
            const double factor = t.m[i][k] / t.m[i][i];
            for (int j = k; j < ENTRIES; j++) {
                t.m[k][j] -= factor * t.m[i][j];
            }
        }
    }
    return t;
}

static matrix3 solve(const triangle *t, matrix3 right)
{
    double x[ENTRIES];
    memcpy(x, right.m, sizeof x);
    for (int i = 0; i < ENTRIES; i++) {
        x[i] /= t->m[i][i];
        for (int k = i + 1; k < ENTRIES; k++) {
            x[k] -= t->m[i][k] * x[i];
        }
    }
    for (int i = ENTRIES - 1; i > 0; i--) {
        for (int k = 0; k < i; k++) {
            x[k] -= t->m[k][i] / t->m[k][k] * x[i];
        }
    }
    memcpy(right.m, x, sizeof x);
    return right;
}

/* ---- Refinement ---- */

/* Newton's method on the determinant, which leads to a matrix of rank 2 close to `f`. */
static matrix3 make_singular(matrix3 f)
{
    for (int step = 0; step < RANK_STEPS; step++) {
        const matrix3 normal = matrix3_cofactors(f);
        f = matrix3_add_scaled(f, -matrix3_dot(f, normal) / (3 * matrix3_dot(normal, normal)),
                               normal);
    }
    return epipolar_normalise(f);
}

matrix3 epipolar_refine(const epipolar_problem *given, matrix3 f, double cutoff, int steps)
{
    const double unit = cutoff * given->frame.scale;
    f = epipolar_normalise(epipolar_to_frame(&given->frame, f));
    epipolar_sums sums = epipolar_sum(given, f, cutoff);
    double damping = LEAST_DAMPING;
    for (int i = 0; i < steps; i++) {
        const triangle t = factorise(&sums.products, f, damping);
        const matrix3 step = solve(&t, sums.gradient);
        const double expected_gain = 3 * matrix3_dot(step, sums.gradient) / (unit * unit);
        if (!(expected_gain > MIN_GAIN)) {
            break;
        }
        const matrix3 tried = make_singular(matrix3_add_scaled(f, -1, step));
        const epipolar_sums next = epipolar_sum(given, tried, cutoff);
        if (next.support > sums.support) {
            f = tried;
            sums = next;
        } else {
            damping *= DAMPING_FACTOR;
        }
    }
    return epipolar_to_pixels(&given->frame, f);
}

/* The inverse of J' J, with the entries added up that multiply the same products. */
static epipolar_products invert(const epipolar_products *products, matrix3 f)
{
    const triangle t = factorise(products, f, LEAST_DAMPING);
    epipolar_products inverse = {0};
    for (int i = 0; i < ENTRIES; i++) {
        matrix3 axis = {0};
        axis.m[i / 3][i % 3] = 1;
        const matrix3 column = solve(&t, axis);
        for (int j = 0; j < ENTRIES; j++) {
            inverse.m[PRODUCT_OF[i / 3][j / 3]][PRODUCT_OF[i % 3][j % 3]] += column.m[j / 3][j % 3];
        }
    }
    return inverse;
}

void epipolar_limit_leverage(const epipolar_problem *given, matrix3 f, double cutoff,
                             float *weights)
{
    f = epipolar_normalise(epipolar_to_frame(&given->frame, f));
    const epipolar_sums sums = epipolar_sum(given, f, cutoff);
    const epipolar_products inverse = invert(&sums.products, f);
    const double mean = FREEDOM / sums.support;
    epipolar_leverages(given, f, &inverse, weights);
    for (size_t i = 0; i < given->count; i++) {
        weights[i] =
            weights[i] > MAX_LEVERAGE * mean ? (float)(MAX_LEVERAGE * mean / weights[i]) : 1;
    }
}
