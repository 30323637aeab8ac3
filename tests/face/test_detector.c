/* The detector through its public functions. */
#include <math.h>
#include <string.h>

#include "face/detecting.h"

static clml_context *context;
static clml_picture *portrait;

static void set_up(void)
{
    context = test_context(test_device(), NULL);
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = CLML_PIXEL_RGB;
    ASSERT_OK(clml_picture_load(test_source_path("data/samples/astronaut.jpg"), &options, &portrait,
                                &test_error));
}

static void tear_down(void)
{
    clml_picture_free(portrait);
    clml_context_destroy(context);
}

TestSuite(detector, .timeout = 300, .init = set_up, .fini = tear_down);

/* The part of the portrait around the face, as a view with a wide stride. */
static clml_image head(void)
{
    const clml_image *whole = &portrait->image;
    return (clml_image){portrait->pixels + 20 * whole->stride_bytes + 3 * 130, 240, 208,
                        whole->stride_bytes, CLML_PIXEL_RGB};
}

Test(detector, the_default_cascade_finds_the_face)
{
    const clml_image image = head();
    clml_faces *faces = face_test_detect(context, NULL, &image, NULL);
    cr_assert_eq(faces->count, 1);
    const clml_face face = faces->faces[0];
    cr_assert(abs((int)face.x - 45) <= 4 && abs((int)face.y - 45) <= 4 &&
              abs((int)face.width - 97) <= 6);
    cr_assert(face.neighbors > 3 && face.score > 0);
    clml_faces_free(faces);
}

Test(detector, the_references_threads_change_no_window)
{
    const clml_image image = head();
    const clml_face_options options = face_test_raw_options(1.1);
    clml_faces *found[2];
    for (size_t i = 0; i < 2; i++) {
        clml_context *reference = test_reference_context(i ? 7 : 1);
        found[i] = face_test_detect(reference, NULL, &image, &options);
        clml_context_destroy(reference);
    }
    cr_assert_gt(found[0]->count, 10);
    face_assert_equal(found[1], found[0], "seven threads");
    clml_faces_free(found[0]);
    clml_faces_free(found[1]);
}

Test(detector, a_photo_gives_the_references_windows_under_every_schedule)
{
    const clml_image image = head();
    const clml_face_options options = face_test_raw_options(1.1);
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        clml_context *scheduled = test_context(test_device(), TEST_SCHEDULES[i]);
        cr_assert_gt(face_assert_agreement(scheduled, NULL, &image, &options, TEST_SCHEDULES[i]),
                     3);
        clml_context_destroy(scheduled);
    }
}

Test(detector, every_pixel_format_gives_the_same_faces)
{
    const clml_image source = head();
    clml_faces *expected = face_test_detect(context, NULL, &source, NULL);
    for (clml_pixel_format format = CLML_PIXEL_GRAY8; format <= CLML_PIXEL_BGRA; format++) {
        const size_t stride = clml_pixel_bytes(format) * source.width + format;
        void *pixels;
        ASSERT_OK(clml_pinned_alloc(context, stride * source.height, &pixels, &test_error));
        ASSERT_OK(clml_image_convert(&source, format, pixels, stride, &test_error));
        const clml_image image = {pixels, source.width, source.height, stride, format};
        clml_faces *faces = face_test_detect(context, NULL, &image, NULL);
        face_assert_equal(faces, expected, test_format("format %d", format));
        clml_faces_free(faces);
        clml_pinned_free(context, pixels);
    }
    clml_faces_free(expected);
}

Test(detector, a_batch_of_mixed_sizes_equals_single_calls_to_the_reference)
{
    enum {
        COUNT = 60
    };
    clml_image images[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const bool repeats = i % 4 == 3;
        images[i] = face_test_image(
            repeats ? images[i - 2].width : (uint32_t)g_rand_int_range(test_random(), 1, 300),
            repeats ? images[i - 2].height : (uint32_t)g_rand_int_range(test_random(), 1, 200));
    }
    clml_cascade *cascade = face_test_cascade((cascade_shape){12, 9, 4, 2, true, false});
    const clml_face_options options = face_test_raw_options(1.3);
    clml_face_detector *detector;
    clml_faces *results[COUNT];
    ASSERT_OK(clml_face_detector_create(context, cascade, &detector, &test_error));
    ASSERT_OK(clml_face_detect_batch(detector, images, COUNT, &options, results, &test_error));

    clml_context *reference = test_context("ref", NULL);
    for (size_t i = 0; i < COUNT; i++) {
        clml_faces *expected = face_test_detect(reference, cascade, &images[i], &options);
        face_assert_equal(results[i], expected,
                          test_format("%ux%u", images[i].width, images[i].height));
        clml_faces_free(expected);
        clml_faces_free(results[i]);
        g_free((void *)images[i].data);
    }
    clml_context_destroy(reference);
    clml_face_detector_destroy(detector);
    clml_cascade_destroy(cascade);
}

/* Compares the device with the reference on a made-up image and cascade; gives the box count. */
static size_t agree_on(cascade_shape shape, uint32_t width, uint32_t height, double scale_factor)
{
    clml_cascade *cascade = face_test_cascade(shape);
    clml_image image = face_test_image(width, height);
    const clml_face_options options = face_test_raw_options(scale_factor);
    const size_t count = face_assert_agreement(context, cascade, &image, &options, "made-up input");
    g_free((void *)image.data);
    clml_cascade_destroy(cascade);
    return count;
}

Test(detector, more_hits_than_the_queues_first_hold_are_all_kept)
{
    cr_assert_gt(agree_on((cascade_shape){6, 6, 1, 1, false, false}, 900, 700, 1.2), 1 << 16);
}

Test(detector, the_largest_windows_and_thinnest_images_work)
{
    cr_assert_gt(agree_on((cascade_shape){160, 160, 1, 2, true, false}, 190, 175, 1.05), 0);
    cr_assert_gt(agree_on((cascade_shape){256, 100, 1, 2, true, false}, 270, 140, 1.05), 0);
    cr_assert_gt(agree_on((cascade_shape){8, 8, 2, 1, false, false}, 70000, 8, 1.1), 0);
    cr_assert_gt(agree_on((cascade_shape){8, 8, 2, 1, false, false}, 9, 70000, 1.1), 0);
}

Test(detector, size_limits_choose_levels_and_fall_back_to_the_nearest)
{
    const clml_image image = head();
    const uint32_t cases[][4] = {{90, 0, 92, 200}, {0, 90, 0, 84}, {100, 100, 101, 101}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        clml_face_options options = face_test_raw_options(1.1);
        options.min_width = options.min_height = cases[i][0];
        options.max_width = options.max_height = cases[i][1];
        clml_faces *faces = face_test_detect(context, NULL, &image, &options);
        cr_assert_gt(faces->count, 0);
        for (size_t j = 0; j < faces->count; j++) {
            cr_assert(faces->faces[j].width >= cases[i][2] && faces->faces[j].width <= cases[i][3]);
        }
        clml_faces_free(faces);
    }
}

Test(detector, bad_arguments_are_named_and_leave_the_detector_usable)
{
    clml_face_detector *detector;
    ASSERT_OK(clml_face_detector_create(context, NULL, &detector, &test_error));
    clml_image images[] = {head(), head(), head()};
    clml_faces *faces[3];
    const double factors[] = {1, 0.5, -2, NAN, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        const clml_face_options options = face_test_raw_options(factors[i]);
        ASSERT_FAILS(clml_face_detect(detector, images, &options, faces, &test_error),
                     CLML_ERROR_ARGUMENT, "above 1");
    }
    const clml_face_options endless = face_test_raw_options(1 + 1e-12);
    ASSERT_FAILS(clml_face_detect(detector, images, &endless, faces, &test_error), CLML_ERROR_LIMIT,
                 "10000 sizes");
    ASSERT_FAILS(clml_face_detect(detector, NULL, NULL, faces, &test_error), CLML_ERROR_ARGUMENT,
                 "NULL");
    images[2].stride_bytes = 1;
    ASSERT_FAILS(clml_face_detect_batch(detector, images, 3, NULL, faces, &test_error),
                 CLML_ERROR_ARGUMENT, "image 2: ");
    cr_assert(!faces[0] && !faces[1] && !faces[2]);

    ASSERT_OK(clml_face_detect(detector, images, NULL, faces, NULL));
    cr_assert_eq(faces[0]->count, 1);
    clml_faces_free(faces[0]);
    clml_face_detector_destroy(detector);
}

static bool stop_at_two(const clml_progress *progress, void *user)
{
    *(clml_progress *)user = *progress;
    return progress->done < 2;
}

Test(detector, progress_counts_images_and_can_cancel)
{
    const clml_image images[] = {head(), head(), head(), head()};
    clml_progress last = {0};
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.progress = stop_at_two;
    options.progress_user = &last;
    clml_face_detector *detector;
    clml_faces *faces[4];
    ASSERT_OK(clml_face_detector_create(context, NULL, &detector, &test_error));
    ASSERT_FAILS(clml_face_detect_batch(detector, images, 4, &options, faces, &test_error),
                 CLML_CANCELLED, "cancelled");
    cr_assert(last.done == 2 && last.total == 4 && !faces[0]);
    clml_face_detector_destroy(detector);
}

static gpointer detect_in_thread(gpointer cascade)
{
    const clml_image image = head();
    clml_face_detector *detector;
    clml_faces *faces = NULL;
    if (clml_face_detector_create(context, cascade, &detector, NULL) == CLML_OK) {
        clml_face_detect(detector, &image, NULL, &faces, NULL);
        clml_face_detector_destroy(detector);
    }
    return faces;
}

Test(detector, threads_share_a_cascade_and_a_context)
{
    clml_cascade *cascade;
    ASSERT_OK(clml_cascade_load_default(&cascade, &test_error));
    GThread *threads[6];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        threads[i] = g_thread_new("detector", detect_in_thread, cascade);
    }
    clml_faces *expected = detect_in_thread(cascade);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        clml_faces *faces = g_thread_join(threads[i]);
        cr_assert(faces && expected && faces->count == 1);
        face_assert_equal(faces, expected, "a thread");
        clml_faces_free(faces);
    }
    clml_faces_free(expected);
    clml_cascade_destroy(cascade);
}
