#include "match/geometry/frame.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/simd.h"
#include "core/sizes.h"

enum {
    PROBES = 15, /* The matches that the centre and the unit are taken from. */
};

/* Sorts the values. */
static double median(double *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const double value = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > value; place--) {
            values[place] = values[place - 1];
        }
        values[place] = value;
    }
    return values[count / 2];
}

/* It takes medians, so that a few points far away cost the others no precision. */
static image_frame choose_image(const clml_point_pair *pairs, size_t count, bool is_b,
                                double threshold)
{
    const size_t probes = size_min(count, PROBES);
    double x[PROBES] = {0};
    double y[PROBES] = {0};
    for (size_t i = 0; i < probes; i++) {
        const clml_point_pair pair = pairs[i * count / probes];
        x[i] = is_b ? pair.xb : pair.xa;
        y[i] = is_b ? pair.yb : pair.ya;
    }
    image_frame frame = {median(x, probes), median(y, probes), 1};
    for (size_t i = 0; i < probes; i++) {
        x[i] = fabs(x[i] - frame.x);
        y[i] = fabs(y[i] - frame.y);
    }
    const double spread = median(x, probes) + median(y, probes);
    frame.unit = ldexp(1, ilogb(spread > 0 ? spread : fmax(threshold, FLT_MIN)));
    return frame;
}

static float limit_in(image_frame frame, double threshold)
{
    const double scaled =
        fmin(fmax(threshold / frame.unit, VERIFY_LEAST_THRESHOLD), VERIFY_MOST_THRESHOLD);
    return (float)(scaled * scaled);
}

pair_frame frame_choose(const clml_point_pair *pairs, size_t count, double threshold)
{
    const image_frame a = choose_image(pairs, count, false, threshold);
    const image_frame b = choose_image(pairs, count, true, threshold);
    const size_t outlier_cost = size_min((INT32_MAX - 1) / count, VERIFY_MOST_OUTLIER_COST);
    return (pair_frame){
        a, b, {limit_in(a, threshold), limit_in(b, threshold), (float)outlier_cost}};
}

/* It compares bits, since compilers vectorise no comparison of floats that might trap. */
ALWAYS_INLINE float bound(float value)
{
    const int32_t size = V_AS_INT(value) & INT32_MAX;
    const int32_t capped = MIN(size, V_AS_INT(VERIFY_MOST_COORDINATE));
    const int32_t sign = V_AS_INT(value) ^ size;
    return V_AS_FLOAT(size < V_AS_INT(VERIFY_LEAST_VALUE) ? 0 : capped | sign);
}

ALWAYS_INLINE void convert_strip(const pair_frame *frame, const clml_point_pair *restrict pairs,
                                 verify_strip *restrict out)
{
    const image_frame a = frame->a;
    const image_frame b = frame->b;
    const double scale_a = 1 / a.unit;
    const double scale_b = 1 / b.unit;
    for (size_t i = 0; i < VERIFY_STRIP_MATCHES; i++) {
        out->xa[i] = bound((float)((pairs[i].xa - a.x) * scale_a));
        out->ya[i] = bound((float)((pairs[i].ya - a.y) * scale_a));
        out->xb[i] = bound((float)((pairs[i].xb - b.x) * scale_b));
        out->yb[i] = bound((float)((pairs[i].yb - b.y) * scale_b));
    }
}

SIMD_FUNCTION(fill_whole_strip, convert_strip,
              (const pair_frame *frame, const clml_point_pair *restrict pairs,
               verify_strip *restrict out),
              (frame, pairs, out))

void frame_fill_strip(const pair_frame *frame, const clml_point_pair *pairs, size_t count,
                      verify_strip *out)
{
    clml_point_pair padded[VERIFY_STRIP_MATCHES];
    if (count < VERIFY_STRIP_MATCHES) {
        memcpy(padded, pairs, count * sizeof *pairs);
        memset(padded + count, 0, (VERIFY_STRIP_MATCHES - count) * sizeof *pairs);
        pairs = padded;
    }
    fill_whole_strip(frame, pairs, out);
}

static matrix3 to_pixels(image_frame frame)
{
    return (matrix3){{{frame.unit, 0, frame.x}, {0, frame.unit, frame.y}, {0, 0, 1}}};
}

verify_matrix frame_matrix(const pair_frame *frame, verify_residual residual, matrix3 matrix)
{
    const matrix3 b = to_pixels(frame->b);
    const matrix3 left = residual == VERIFY_TRANSFER ? matrix3_adjugate(b) : matrix3_transpose(b);
    const matrix3 moved = matrix3_multiply(left, matrix3_multiply(matrix, to_pixels(frame->a)));
    double norm = 0;
    for (int i = 0; i < 9; i++) {
        norm += fabs(moved.m[i / 3][i % 3]);
    }
    verify_matrix scaled = {0};
    for (int i = 0; i < 9 && isnormal(norm); i++) {
        scaled.m[i / 3][i % 3] = bound((float)(moved.m[i / 3][i % 3] / norm));
    }
    return scaled;
}
