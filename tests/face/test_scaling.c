/* The same boxes on two devices, and in a quarter of the memory. */
#include "face/detecting.h"

enum {
    COUNT = 7
};

static const char *two_devices;
static clml_picture *portrait;
static clml_image images[COUNT]; /* The first is large. */

static void set_up(void)
{
    two_devices = test_two_devices();
    ASSERT_OK(clml_picture_load(test_source_path("data/samples/astronaut.jpg"), NULL, &portrait,
                                &test_error));
    const clml_image *source = &portrait->image;
    const size_t width = 1500;
    const size_t height = 1100;
    uint8_t *pixels = g_malloc(width * height);
    for (size_t i = 0; i < width * height; i++) {
        pixels[i] = portrait->pixels[i / width % source->height * source->stride_bytes +
                                     i % width % source->width];
    }
    for (size_t i = 0; i < COUNT; i++) {
        images[i] = (clml_image){pixels, i == 3 ? 5 : 300 + 20 * i, 200, width, CLML_PIXEL_GRAY8};
    }
    images[0] = (clml_image){pixels, width, height, width, CLML_PIXEL_GRAY8};
}

static void tear_down(void)
{
    g_free((void *)images[0].data);
    clml_picture_free(portrait);
}

TestSuite(face_scaling, .timeout = 300, .init = set_up, .fini = tear_down);

typedef struct problem {
    const clml_cascade *cascade;
    const clml_image *images;
    size_t count;
    clml_face_options options;
    clml_faces *expected[COUNT];
} problem;

/* Sets the expected faces one image at a time, and gives the memory that the first one took. */
static uint64_t solve(problem *p, const char *schedule)
{
    clml_context *context = test_context(test_device(), schedule);
    uint64_t peak = 0;
    for (size_t i = 0; i < p->count; i++) {
        p->expected[i] = face_test_detect(context, p->cascade, &p->images[i], &p->options);
        peak = i == 0 ? test_stats(context).peak_device_bytes : peak;
    }
    clml_context_destroy(context);
    cr_assert_gt(p->expected[0]->count, 0);
    return peak;
}

/* The first image alone, then all as a batch. Ends the context, and gives its peak. */
static uint64_t assert_solves(clml_context *context, const problem *p, const char *what)
{
    clml_face_detector *detector;
    clml_faces *got[COUNT];
    ASSERT_OK(clml_face_detector_create(context, p->cascade, &detector, &test_error));
    const size_t counts[] = {1, p->count > 1 ? p->count : 0};
    for (size_t call = 0; call < G_N_ELEMENTS(counts); call++) {
        ASSERT_OK(clml_face_detect_batch(detector, p->images, counts[call], &p->options, got,
                                         &test_error));
        for (size_t i = 0; i < counts[call]; i++) {
            face_assert_equal(got[i], p->expected[i], test_format("%s, image %zu", what, i));
            clml_faces_free(got[i]);
        }
    }
    clml_face_detector_destroy(detector);
    const uint64_t peak = test_stats(context).peak_device_bytes;
    clml_context_destroy(context);
    return peak;
}

static void forget(problem *p)
{
    for (size_t i = 0; i < p->count; i++) {
        clml_faces_free(p->expected[i]);
    }
}

Test(face_scaling, two_devices_and_a_quarter_of_the_memory_give_the_same_faces)
{
    problem p = {NULL, images, COUNT, CLML_FACE_OPTIONS_INIT, {0}};
    p.options.scale_factor = 1.3;
    p.options.min_width = p.options.min_height = 50;
    p.options.min_neighbors = 1;
    const uint64_t peak = solve(&p, NULL);
    cr_assert_leq(
        assert_solves(test_limited_context(test_device(), NULL, peak / 4), &p, "a quarter"),
        peak / 4);
    assert_solves(test_limited_context(two_devices, NULL, 0), &p, "by speed");
    cr_assert_gt(assert_solves(test_limited_context(two_devices, "split=even", 0), &p, "even"),
                 peak);
    assert_solves(test_limited_context(two_devices, "split=shifting", peak / 4), &p, "both");
    forget(&p);
}

/* Half of the windows are hits, so the queues outgrow their part of the memory too. */
Test(face_scaling, an_image_larger_than_the_memory_keeps_every_window)
{
    clml_cascade *cascade = face_test_cascade((cascade_shape){12, 9, 1, 2, true, false});
    const clml_image image = face_test_image(500, 1300);
    problem p = {cascade, &image, 1, face_test_raw_options(2.1), {0}};
    solve(&p, NULL);
    const uint64_t limit = 512 << 10;
    cr_assert_gt(p.expected[0]->count * sizeof(clml_face), limit);
    assert_solves(test_limited_context(test_device(), NULL, limit), &p, "its own schedule");
    assert_solves(test_limited_context(test_device(), TEST_SCHEDULES[1], limit), &p,
                  "a GPU's schedule");
    forget(&p);
    g_free((void *)image.data);
    clml_cascade_destroy(cascade);
}

Test(face_scaling, too_little_memory_is_named_and_leaves_the_detector_usable)
{
    clml_cascade *cascade = face_test_cascade((cascade_shape){12, 9, 4, 2, true, false});
    const clml_image batch[] = {images[1], face_test_image(70000, 10)};
    clml_context *context = test_limited_context(test_device(), NULL, 512 << 10);
    clml_face_detector *detector;
    clml_faces *got[2];
    ASSERT_OK(clml_face_detector_create(context, cascade, &detector, &test_error));
    ASSERT_FAILS(clml_face_detect_batch(detector, batch, 2, NULL, got, &test_error),
                 CLML_ERROR_MEMORY, "under the memory limit");
    cr_assert(g_str_has_prefix(test_error.message, "image 1: no room for") && !got[0]);
    ASSERT_OK(clml_face_detect(detector, batch, NULL, got, &test_error));
    clml_faces_free(got[0]);
    clml_face_detector_destroy(detector);
    clml_context_destroy(context);
    g_free((void *)batch[1].data);
    clml_cascade_destroy(cascade);
}
