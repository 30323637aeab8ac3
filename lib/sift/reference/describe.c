/* The reference's orientations and descriptors (Lowe, sections 5 and 6). */
#include <float.h>
#include <math.h>

#include "sift/reference/reference.h"

/* A keypoint in the pixels of its own plane, and the square around it that has gradients. */
typedef struct patch {
    const sift_ref_plane *plane;
    int64_t x;
    int64_t y;
    float scale;
    int64_t left, top, right, bottom; /* Inclusive. */
} patch;

static patch patch_of(const sift_ref_pyramid *pyramid, const clml_keypoint *keypoint,
                      float radius_in_scales)
{
    patch s = {
        .plane = &pyramid->planes[keypoint->octave - pyramid->scales->setup.first_octave]
                                 [keypoint->layer],
        .x = lrintf(ldexpf(keypoint->x, -keypoint->octave)),
        .y = lrintf(ldexpf(keypoint->y, -keypoint->octave)),
        .scale = ldexpf(keypoint->size, -keypoint->octave - 1),
    };
    const double radius = rintf(radius_in_scales * s.scale);
    s.left = (int64_t)fmax((double)s.x - radius, 1);
    s.top = (int64_t)fmax((double)s.y - radius, 1);
    s.right = (int64_t)fmin((double)s.x + radius, s.plane->width - 2);
    s.bottom = (int64_t)fmin((double)s.y + radius, s.plane->height - 2);
    return s;
}

static float multiply_add(float a, float b, float c)
{
    return a * b + c;
}

/* The gradient's magnitude, and its direction anticlockwise on screen, from 0 to 360. */
static float gradient_at(const sift_ref_plane *plane, int64_t x, int64_t y, float *degrees)
{
    const float *pixel = plane->pixels + y * plane->width + x;
    const float gx = pixel[1] - pixel[-1];
    const float gy = pixel[-plane->width] - pixel[plane->width];
    const bool is_steep = fabsf(gy) > fabsf(gx);
    const float t = fabsf(is_steep ? gx : gy) / (fabsf(is_steep ? gy : gx) + (float)DBL_EPSILON);
    float angle = SIFT_ARCTANGENT(multiply_add, t);
    angle = is_steep ? 90 - angle : angle;
    angle = gx < 0 ? 180 - angle : angle;
    *degrees = gy < 0 ? 360 - angle : angle;
    return sqrtf(gx * gx + gy * gy);
}

static double circular(const double *bins, int index)
{
    return bins[(index + SIFT_DIRECTIONS) % SIFT_DIRECTIONS];
}

size_t sift_ref_orient(const sift_ref_pyramid *pyramid, const clml_keypoint *keypoint,
                       float *angles)
{
    const patch s = patch_of(pyramid, keypoint, SIFT_ORIENT_RADIUS);
    const float sigma = SIFT_ORIENT_SIGMA * s.scale;
    double raw[SIFT_DIRECTIONS] = {0};
    for (int64_t y = s.top; y <= s.bottom; y++) {
        for (int64_t x = s.left; x <= s.right; x++) {
            float degrees;
            const float magnitude = gradient_at(s.plane, x, y, &degrees);
            const float squared_distance = (float)((x - s.x) * (x - s.x) + (y - s.y) * (y - s.y));
            raw[lrintf(degrees * (SIFT_DIRECTIONS / 360.0F)) % SIFT_DIRECTIONS] +=
                magnitude * expf(-squared_distance / (2 * sigma * sigma));
        }
    }
    double smooth[SIFT_DIRECTIONS];
    double highest = 0;
    for (int i = 0; i < SIFT_DIRECTIONS; i++) {
        smooth[i] = circular(raw, i - 2) + circular(raw, i + 2) +
                    4 * (circular(raw, i - 1) + circular(raw, i + 1)) + 6 * raw[i];
        highest = fmax(highest, smooth[i]);
    }
    size_t count = 0;
    for (int i = 0; i < SIFT_DIRECTIONS; i++) {
        const double before = circular(smooth, i - 1);
        const double after = circular(smooth, i + 1);
        if (smooth[i] > before && smooth[i] > after && smooth[i] >= SIFT_PEAK_RATIO * highest) {
            const double bin = i + 0.5 * (before - after) / (before - 2 * smooth[i] + after);
            const float clockwise = (float)fmod(360 - bin * 360 / SIFT_DIRECTIONS, 360);
            angles[count++] = clockwise < 360 ? clockwise : 0;
        }
    }
    return count;
}

/* Adds an amount to the eight elements around a point, except those outside the cells. */
static void add_trilinear(double *elements, float row, float column, float bin, float amount)
{
    const int first[] = {(int)floorf(row), (int)floorf(column), (int)floorf(bin)};
    const float past[] = {row - (float)first[0], column - (float)first[1], bin - (float)first[2]};
    for (int i = 0; i < 4; i++) {
        const int r = first[0] + i / 2;
        const int c = first[1] + i % 2;
        if (r >= 0 && r < SIFT_CELLS && c >= 0 && c < SIFT_CELLS) {
            const float part =
                amount * (i / 2 ? past[0] : 1 - past[0]) * (i % 2 ? past[1] : 1 - past[1]);
            double *cell = elements + (size_t)(r * SIFT_CELLS + c) * SIFT_BINS;
            cell[first[2] % SIFT_BINS] += part * (1 - past[2]);
            cell[(first[2] + 1) % SIFT_BINS] += part * past[2];
        }
    }
}

static double capped_norm(const double *elements, double cap)
{
    double sum = 0;
    for (size_t i = 0; i < SIFT_ELEMENTS; i++) {
        sum += fmin(elements[i], cap) * fmin(elements[i], cap);
    }
    return sqrt(sum);
}

static uint8_t to_byte(double unit_length_element)
{
    return (uint8_t)fmin(rint(SIFT_DESCRIPTOR_NORM * unit_length_element), UINT8_MAX);
}

static void normalise(const double *elements, bool root, uint8_t *descriptor)
{
    const double cap = SIFT_ELEMENT_CAP * capped_norm(elements, INFINITY);
    const double norm = fmax(capped_norm(elements, cap), FLT_EPSILON);
    double sum = 0;
    for (size_t i = 0; i < SIFT_ELEMENTS; i++) {
        descriptor[i] = to_byte(fmin(elements[i], cap) / norm);
        sum += descriptor[i];
    }
    for (size_t i = 0; root && sum > 0 && i < SIFT_ELEMENTS; i++) {
        descriptor[i] = to_byte(sqrt(descriptor[i] / sum));
    }
}

void sift_ref_describe(const sift_ref_pyramid *pyramid, const clml_keypoint *keypoint,
                       uint8_t *descriptor)
{
    const float reach = 0.5F * SIFT_CELLS + 0.5F;
    const patch s = patch_of(pyramid, keypoint, reach * SIFT_CELL_WIDTH * (float)M_SQRT2);
    const float along = (float)cos(keypoint->angle * M_PI / 180) / (SIFT_CELL_WIDTH * s.scale);
    const float across = (float)sin(keypoint->angle * M_PI / 180) / (SIFT_CELL_WIDTH * s.scale);
    double elements[SIFT_ELEMENTS] = {0};
    for (int64_t y = s.top; y <= s.bottom; y++) {
        for (int64_t x = s.left; x <= s.right; x++) {
            /* In cells, along the keypoint's direction and clockwise from it. */
            const float u = (float)(x - s.x) * along + (float)(y - s.y) * across;
            const float v = (float)(y - s.y) * along - (float)(x - s.x) * across;
            if (fabsf(u) < reach && fabsf(v) < reach) {
                float degrees;
                const float magnitude = gradient_at(s.plane, x, y, &degrees);
                add_trilinear(elements, v + reach - 1, u + reach - 1,
                              (degrees + keypoint->angle) * (SIFT_BINS / 360.0F),
                              magnitude * expf(-2 * (u * u + v * v) / (SIFT_CELLS * SIFT_CELLS)));
            }
        }
    }
    normalise(elements, pyramid->scales->setup.root, descriptor);
}
