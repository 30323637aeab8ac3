#include "match/scenes.h"

#include <math.h>

#include "match/matching.h"

enum {
    SIDE = 1200,
    FOCAL = 1000,
    DEPTH = 7,
};

/* Camera B's centre, and its turns about y and then z. Camera A is at the origin. */
typedef struct pose {
    double x, y, z;
    double pan, roll;
} pose;

static const pose POSES[] = {
    [SCENE_SIDEWAYS] = {1, 0.2, 0.1, 0.08, 0.1}, [SCENE_FORWARD] = {0.1, -0.1, 1.2, -0.04, 0.05},
    [SCENE_ORBIT] = {3.4, 0.3, 0.9, 0.5, -0.2},  [SCENE_RECTIFIED] = {0.5, 0, 0, 0, 0},
    [SCENE_ROTATION] = {0, 0, 0, 0.2, 0.3},
};

static double uniform(double least, double most)
{
    return g_rand_double_range(test_random(), least, most);
}

static float normal(double deviation)
{
    const double radius = sqrt(-2 * log(1 - uniform(0, 1)));
    return (float)(deviation * radius * cos(uniform(0, 2 * M_PI)));
}

static clml_point_pair see_point(pose b, bool is_on_plane)
{
    for (;;) {
        const double u = uniform(-0.5, 0.5) * SIDE / FOCAL;
        const double v = uniform(-0.5, 0.5) * SIDE / FOCAL;
        const double depth = is_on_plane ? DEPTH / (1 + 0.3 * u - 0.2 * v) : uniform(4, 12);
        const double x = cos(b.pan) * (u * depth - b.x) + sin(b.pan) * (depth - b.z);
        const double y = v * depth - b.y;
        const double z = cos(b.pan) * (depth - b.z) - sin(b.pan) * (u * depth - b.x);
        const double xb = FOCAL * (cos(b.roll) * x - sin(b.roll) * y) / z + SIDE / 2.0;
        const double yb = FOCAL * (sin(b.roll) * x + cos(b.roll) * y) / z + SIDE / 2.0;
        if (xb >= 0 && xb <= SIDE && yb >= 0 && yb <= SIDE) {
            return (clml_point_pair){FOCAL * u + SIDE / 2.0, FOCAL * v + SIDE / 2.0, xb, yb};
        }
    }
}

scene scene_make(scene_shape shape)
{
    const scene s = {shape, g_new(clml_point_pair, shape.count),
                     g_new(clml_point_pair, shape.count)};
    for (size_t i = 0; i < shape.count; i++) {
        clml_point_pair *p = &s.pairs[i];
        *p = s.exact[i] = see_point(POSES[shape.motion], i < shape.on_plane);
        p->xa += normal(shape.noise);
        p->ya += normal(shape.noise);
        p->xb = i < shape.right ? p->xb + normal(shape.noise) : uniform(0, SIDE);
        p->yb = i < shape.right ? p->yb + normal(shape.noise) : uniform(0, SIDE);
    }
    return s;
}

void scene_free(scene s)
{
    g_free(s.pairs);
    g_free(s.exact);
}

double scene_distance(const double matrix[3][3], clml_point_pair pair)
{
    const double a[] = {pair.xa, pair.ya, 1};
    const double b[] = {pair.xb, pair.yb, 1};
    double line_in_a[3] = {0};
    double line_in_b[3] = {0};
    for (int i = 0; i < 9; i++) {
        line_in_a[i % 3] += matrix[i / 3][i % 3] * b[i / 3];
        line_in_b[i / 3] += matrix[i / 3][i % 3] * a[i % 3];
    }
    return fabs(b[0] * line_in_b[0] + b[1] * line_in_b[1] + line_in_b[2]) /
           hypot(hypot(line_in_a[0], line_in_a[1]), hypot(line_in_b[0], line_in_b[1]));
}
