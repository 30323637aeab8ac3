#include "sift/extracting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_blob(float *field, int width, int height)
{
    GRand *random = test_random();
    const double x0 = g_rand_double_range(random, 0, width);
    const double y0 = g_rand_double_range(random, 0, height);
    const double sigma = 1 / g_rand_double_range(random, 0.1, 1);
    const double stretch = g_rand_double_range(random, 0.6, 1.6);
    const double height_of_blob = g_rand_double_range(random, -90, 90);
    for (int y = MAX(0, (int)(y0 - 6 * sigma)); y < MIN(height, y0 + 6 * sigma); y++) {
        for (int x = MAX(0, (int)(x0 - 6 * sigma)); x < MIN(width, x0 + 6 * sigma); x++) {
            const double squared = (x - x0) * (x - x0) * stretch + (y - y0) * (y - y0) / stretch;
            field[(size_t)y * width + x] +=
                (float)(height_of_blob * exp(-squared / (2 * sigma * sigma)));
        }
    }
}

clml_image sift_test_image(uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height;
    float *field = g_new0(float, count);
    for (size_t i = 0; i < count / 40; i++) {
        add_blob(field, (int)width, (int)height);
    }
    uint8_t *pixels = g_malloc(count);
    for (size_t i = 0; i < count; i++) {
        const double value = 110 + 30.0 * (double)(i % width) / width + field[i] +
                             g_rand_int_range(test_random(), 0, 4);
        pixels[i] = (uint8_t)CLAMP(value, 0, 255);
    }
    g_free(field);
    return (clml_image){pixels, width, height, 0, CLML_PIXEL_GRAY8};
}

clml_features *sift_test_extract(clml_context *context, const clml_sift_options *options,
                                 const clml_image *image, const clml_image *mask)
{
    clml_sift *sift;
    clml_features *features;
    ASSERT_OK(clml_sift_create(context, options, &sift, &test_error));
    ASSERT_OK(clml_sift_extract(sift, image, mask, &features, &test_error));
    clml_sift_destroy(sift);
    for (size_t i = 1; i < features->count; i++) {
        const clml_keypoint a = features->keypoints[i - 1];
        const clml_keypoint b = features->keypoints[i];
        if (a.x > b.x || (a.x == b.x && a.y == b.y && a.size == b.size && a.angle >= b.angle)) {
            cr_assert_fail("keypoint %zu is out of order, or a duplicate", i);
        }
    }
    return features;
}

static bool is_tight(const clml_features *got, size_t i, const clml_features *expected, size_t j,
                     int tolerance)
{
    const clml_keypoint a = got->keypoints[i];
    const clml_keypoint b = expected->keypoints[j];
    bool is_close = hypotf(a.x - b.x, a.y - b.y) <= 0.01F &&
                    fabsf(remainderf(a.angle - b.angle, 360)) <= 0.1F &&
                    fabsf(a.size - b.size) <= 0.001F * b.size &&
                    fabsf(a.response - b.response) < 1e-5F && a.octave == b.octave &&
                    a.layer == b.layer;
    for (size_t k = 0; is_close && k < CLML_SIFT_DESCRIPTOR_BYTES; k++) {
        is_close = abs(got->descriptors[i * CLML_SIFT_DESCRIPTOR_BYTES + k] -
                       expected->descriptors[j * CLML_SIFT_DESCRIPTOR_BYTES + k]) <= tolerance;
    }
    return is_close;
}

size_t sift_count_tight(const clml_features *got, const clml_features *expected, int tolerance)
{
    size_t count = 0;
    for (size_t j = 0, first = 0; j < expected->count; j++) {
        const float x = expected->keypoints[j].x;
        while (first < got->count && got->keypoints[first].x < x - 0.02F) {
            first++;
        }
        bool is_found = false;
        for (size_t i = first; i < got->count && got->keypoints[i].x <= x + 0.02F; i++) {
            is_found |= is_tight(got, i, expected, j, tolerance);
        }
        count += is_found;
    }
    return count;
}

void sift_assert_close(const clml_features *got, const clml_features *expected, int tolerance,
                       const char *what)
{
    const size_t tight = sift_count_tight(got, expected, tolerance);
    const size_t gap = MAX(got->count, expected->count) - MIN(got->count, expected->count);
    cr_assert(gap <= 1 + expected->count / 200 &&
                  expected->count - tight <= 1 + expected->count / 100,
              "%s: %zu features for %zu, and %zu tight", what, got->count, expected->count, tight);
}

void sift_assert_identical(const clml_features *a, const clml_features *b)
{
    cr_assert_eq(a->count, b->count);
    cr_assert_arr_eq(a->keypoints, b->keypoints, a->count * sizeof(clml_keypoint));
    cr_assert_arr_eq(a->descriptors, b->descriptors, a->count * CLML_SIFT_DESCRIPTOR_BYTES);
}

size_t sift_assert_agreement(clml_context *context, const clml_sift_options *options,
                             const clml_image *image, const char *what)
{
    clml_context *reference = test_context("ref", NULL);
    clml_features *expected = sift_test_extract(reference, options, image, NULL);
    clml_features *got = sift_test_extract(context, options, image, NULL);
    /* The root turns a difference of 1 in a zero element into one of about 10. */
    sift_assert_close(got, expected, options && options->root ? 16 : 1, what);
    const size_t count = got->count;
    clml_features_free(got);
    clml_features_free(expected);
    clml_context_destroy(reference);
    return count;
}
