#include "face/detecting.h"

#include <string.h>

static int between(int low, int high)
{
    return g_rand_int_range(test_random(), low, high + 1);
}

clml_image face_test_image(uint32_t width, uint32_t height)
{
    static const int CONTRASTS[] = {0, 17, 60, 400};
    uint8_t *pixels = g_malloc((size_t)width * height);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const int contrast = CONTRASTS[(x / 19 + y / 23 * 3 + 3) % G_N_ELEMENTS(CONTRASTS)];
            const int value = 128 + between(-contrast, contrast);
            pixels[y * width + x] = CLAMP(value, 0, 255);
        }
    }
    return (clml_image){pixels, width, height, 0, CLML_PIXEL_GRAY8};
}

static clml_cascade *decode_and_free(char *xml)
{
    clml_cascade *cascade;
    ASSERT_OK(clml_cascade_decode(xml, strlen(xml), &cascade, &test_error));
    g_free(xml);
    return cascade;
}

clml_cascade *face_test_cascade(cascade_shape shape)
{
    return decode_and_free(generate_cascade(shape, test_random()));
}

clml_cascade *face_test_cascade_of(cascade_shape shape, const char *stages, const char *features)
{
    return decode_and_free(generate_cascade_around(shape, stages, features));
}

clml_face_options face_test_raw_options(double scale_factor)
{
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.scale_factor = scale_factor;
    options.min_neighbors = 0;
    return options;
}

clml_faces *face_test_detect(clml_context *context, const clml_cascade *cascade,
                             const clml_image *image, const clml_face_options *options)
{
    clml_face_detector *detector;
    clml_faces *faces;
    ASSERT_OK(clml_face_detector_create(context, cascade, &detector, &test_error));
    ASSERT_OK(clml_face_detect(detector, image, options, &faces, &test_error));
    clml_face_detector_destroy(detector);
    return faces;
}

static const char *describe(const clml_faces *faces, size_t i)
{
    if (i >= faces->count) {
        return "none";
    }
    const clml_face *f = &faces->faces[i];
    return test_format("%u,%u %ux%u n=%u score=%.9g", f->x, f->y, f->width, f->height, f->neighbors,
                       f->score);
}

static bool is_same(const clml_face *a, const clml_face *b)
{
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           a->neighbors == b->neighbors && a->score == b->score;
}

void face_assert_equal(const clml_faces *got, const clml_faces *expected, const char *what)
{
    size_t i = 0;
    while (i < got->count && i < expected->count && is_same(&got->faces[i], &expected->faces[i])) {
        i++;
    }
    cr_assert(i == got->count && i == expected->count,
              "%s: box %zu of %zu is %s, but of %zu expected it is %s", what, i, got->count,
              describe(got, i), expected->count, describe(expected, i));
}

size_t face_assert_agreement(clml_context *context, const clml_cascade *cascade,
                             const clml_image *image, const clml_face_options *options,
                             const char *what)
{
    clml_context *reference = test_context("ref", NULL);
    clml_faces *expected = face_test_detect(reference, cascade, image, options);
    clml_faces *got = face_test_detect(context, cascade, image, options);
    face_assert_equal(got, expected, what);
    const size_t count = got->count;
    clml_faces_free(got);
    clml_faces_free(expected);
    clml_context_destroy(reference);
    return count;
}
