/* The reference's extrema and their refinement (Lowe, sections 3.1 and 4). */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel_append.h"
#include "sift/reference/reference.h"

enum {
    X,
    Y,
    LAYER,
    AXES
};

/* A pixel of the difference of Gaussians in one octave. */
typedef struct position {
    const sift_ref_plane *planes;
    int32_t at[AXES];
} position;

/* A second-order fit around a position, for intensities from 0 to 1. */
typedef struct quadratic {
    double value;
    double gradient[AXES];
    double hessian[AXES][AXES];
    double step[AXES]; /* To its extremum. */
} quadratic;

static float difference(const position *p, int32_t dx, int32_t dy, int32_t dl)
{
    const sift_ref_plane *plane = p->planes + p->at[LAYER] + dl;
    const size_t pixel = (size_t)(p->at[Y] + dy) * plane->width + p->at[X] + dx;
    return plane[1].pixels[pixel] - plane[0].pixels[pixel];
}

static bool is_extremum(const position *p, float threshold)
{
    const float value = difference(p, 0, 0, 0);
    if (!(fabsf(value) > threshold)) {
        return false;
    }
    for (int32_t i = 0; i < 27; i++) {
        const float neighbour = difference(p, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
        if (value > 0 ? neighbour > value : neighbour < value) {
            return false;
        }
    }
    return true;
}

/* The difference at `a` steps along axis i plus `b` steps along axis j. */
static double sample(const position *p, int i, int32_t a, int j, int32_t b)
{
    int32_t offset[AXES] = {0};
    offset[i] += a;
    offset[j] += b;
    return difference(p, offset[X], offset[Y], offset[LAYER]) / 255.0;
}

static double cofactor(const quadratic *q, int row, int column)
{
    const double *a = q->hessian[(row + 1) % AXES];
    const double *b = q->hessian[(row + 2) % AXES];
    return a[(column + 1) % AXES] * b[(column + 2) % AXES] -
           a[(column + 2) % AXES] * b[(column + 1) % AXES];
}

static quadratic fit(const position *p)
{
    quadratic q = {.value = sample(p, X, 0, X, 0)};
    for (int i = 0; i < AXES; i++) {
        q.gradient[i] = (sample(p, i, 1, i, 0) - sample(p, i, -1, i, 0)) / 2;
        for (int j = 0; j < AXES; j++) {
            q.hessian[i][j] = i == j ? sample(p, i, 1, i, 0) + sample(p, i, -1, i, 0) - 2 * q.value
                                     : (sample(p, i, 1, j, 1) - sample(p, i, 1, j, -1) -
                                        sample(p, i, -1, j, 1) + sample(p, i, -1, j, -1)) /
                                           4;
        }
    }
    double determinant = 0;
    for (int j = 0; j < AXES; j++) {
        determinant += q.hessian[0][j] * cofactor(&q, 0, j);
    }
    for (int i = 0; determinant != 0 && i < AXES; i++) {
        for (int j = 0; j < AXES; j++) {
            q.step[i] -= cofactor(&q, i, j) * q.gradient[j] / determinant;
        }
    }
    return q;
}

/* Moves to the pixel nearest the extremum. False if that leaves the search or does not converge. */
static bool converge(position *p, int32_t layers, quadratic *q)
{
    const double low[AXES] = {SIFT_BORDER, SIFT_BORDER, 1};
    const double high[AXES] = {p->planes->width - SIFT_BORDER - 1,
                               p->planes->height - SIFT_BORDER - 1, layers};
    for (int solve = 0; solve < SIFT_MAX_SOLVES; solve++) {
        *q = fit(p);
        if (fabs(q->step[X]) < 0.5 && fabs(q->step[Y]) < 0.5 && fabs(q->step[LAYER]) < 0.5) {
            return true;
        }
        for (int i = 0; i < AXES; i++) {
            const double moved = p->at[i] + rint(q->step[i]);
            if (!(moved >= low[i] && moved <= high[i])) {
                return false;
            }
            p->at[i] = (int32_t)moved;
        }
    }
    return false;
}

static bool refine(const sift_setup *setup, position p, int32_t octave, clml_keypoint *out)
{
    quadratic q;
    if (!converge(&p, setup->layers, &q)) {
        return false;
    }
    double peak = q.value;
    for (int i = 0; i < AXES; i++) {
        peak += q.gradient[i] * q.step[i] / 2;
    }
    const double trace = q.hessian[X][X] + q.hessian[Y][Y];
    const double determinant = cofactor(&q, LAYER, LAYER);
    const double edge = setup->edge;
    *out = (clml_keypoint){
        .x = (float)ldexp(p.at[X] + q.step[X], octave),
        .y = (float)ldexp(p.at[Y] + q.step[Y], octave),
        .size = (float)ldexp(setup->sigma * exp2((p.at[LAYER] + q.step[LAYER]) / setup->layers),
                             octave + 1),
        .response = (float)fabs(peak),
        .octave = octave,
        .layer = p.at[LAYER],
    };
    return fabs(peak) * setup->layers >= setup->contrast && determinant > 0 &&
           trace * trace * edge < (edge + 1) * (edge + 1) * determinant;
}

static clml_status add_oriented(const sift_ref_pyramid *pyramid, clml_keypoint point,
                                array *keypoints, clml_error *error)
{
    float angles[SIFT_DIRECTIONS] = {0};
    const size_t count =
        pyramid->scales->setup.upright ? 1 : sift_ref_orient(pyramid, &point, angles);
    clml_keypoint *added = array_append(keypoints, count, sizeof *added);
    if (!added) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    for (size_t i = 0; i < count; i++) {
        added[i] = point;
        added[i].angle = angles[i];
    }
    return CLML_OK;
}

static clml_status search_layer(const sift_ref_pyramid *pyramid, uint32_t octave, int32_t layer,
                                sift_ref_strip strip, array *keypoints, clml_error *error)
{
    const sift_setup *setup = &pyramid->scales->setup;
    const sift_ref_plane *planes = pyramid->planes[octave];
    const int32_t bottom = MIN(strip.bottom, planes->height - SIFT_BORDER);
    for (int32_t y = MAX(strip.top, SIFT_BORDER); y < bottom; y++) {
        for (int32_t x = SIFT_BORDER; x < planes->width - SIFT_BORDER; x++) {
            const position p = {planes, {x, y, layer}};
            clml_keypoint point;
            if (is_extremum(&p, setup->threshold) &&
                refine(setup, p, (int32_t)octave + setup->first_octave, &point)) {
                TRY(add_oriented(pyramid, point, keypoints, error));
            }
        }
    }
    return CLML_OK;
}

/* The strips of all octaves are numbered in one sequence. */
static clml_status search_strip(size_t index, void *user, array *keypoints, clml_error *error)
{
    const sift_ref_pyramid *pyramid = user;
    uint32_t octave = 0;
    for (; index >= sift_ref_strip_count(pyramid->planes[octave]); octave++) {
        index -= sift_ref_strip_count(pyramid->planes[octave]);
    }
    const sift_ref_strip strip = sift_ref_strip_at(pyramid->planes[octave], index);
    for (int32_t layer = 1; layer <= pyramid->scales->setup.layers; layer++) {
        TRY(search_layer(pyramid, octave, layer, strip, keypoints, error));
    }
    return CLML_OK;
}

static int compare_keypoints(const void *first, const void *second)
{
    sift_keypoint a;
    sift_keypoint b;
    memcpy(&a, first, sizeof a);
    memcpy(&b, second, sizeof b);
    return sift_compare_keypoints(a, b);
}

/* Different candidates can converge on the same pixel. */
static void sort_distinct(array *keypoints)
{
    clml_keypoint *all = keypoints->items;
    qsort(all, keypoints->count, sizeof *all, compare_keypoints);
    size_t kept = 1;
    for (size_t i = 1; i < keypoints->count; i++) {
        if (compare_keypoints(&all[kept - 1], &all[i]) != 0) {
            all[kept++] = all[i];
        }
    }
    keypoints->count = kept;
}

clml_status sift_ref_detect(const sift_ref_pyramid *pyramid, array *keypoints, clml_error *error)
{
    size_t strips = 0;
    for (uint32_t octave = 0; octave < pyramid->octaves; octave++) {
        strips += sift_ref_strip_count(pyramid->planes[octave]);
    }
    TRY(parallel_append(strips, pyramid->thread_limit, search_strip, (void *)pyramid,
                        sizeof(clml_keypoint), keypoints, error));
    if (keypoints->count > 0) {
        sort_distinct(keypoints);
    }
    return CLML_OK;
}
