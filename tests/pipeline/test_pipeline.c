/* Streaming images through a detector or an extractor. */
#include <stdatomic.h>

#include "core/error.h"
#include "face/detecting.h"
#include "sift/extracting.h"

TestSuite(pipeline, .timeout = 300);

enum {
    COUNT = 24,
    THREADS = 3,
};

static const char *portrait(void)
{
    return test_source_path("data/samples/astronaut.jpg");
}

static clml_face_options large_faces(void)
{
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.min_width = options.min_height = 80;
    options.max_width = options.max_height = 120;
    return options;
}

static clml_pipeline_item *take(clml_pipeline *pipeline)
{
    clml_pipeline_item *item;
    ASSERT_OK(clml_pipeline_take(pipeline, &item, &test_error));
    return item;
}

Test(pipeline, paths_and_images_give_their_faces_in_order_around_bad_ones)
{
    clml_context *context = test_context(test_two_devices(), "split=even");
    const clml_face_options options = large_faces();
    clml_picture *picture;
    ASSERT_OK(clml_picture_load(portrait(), NULL, &picture, &test_error));
    clml_faces *expected = face_test_detect(context, NULL, &picture->image, &options);
    cr_assert_gt(expected->count, 0);
    clml_face_detector *detector;
    clml_pipeline *pipeline;
    ASSERT_OK(clml_face_detector_create(context, NULL, &detector, &test_error));
    ASSERT_OK(clml_pipeline_create(NULL, &pipeline, &test_error));
    ASSERT_OK(clml_face_start_pipeline(detector, &options, pipeline, &test_error));
    const clml_image broken = {picture->pixels, 100, 100, 1, CLML_PIXEL_GRAY8};
    for (size_t i = 0; i < COUNT; i += 4) {
        ASSERT_OK(clml_pipeline_submit_path(pipeline, portrait(), NULL, &test_error));
        ASSERT_OK(clml_pipeline_submit_path(pipeline, "gone.png", NULL, &test_error));
        ASSERT_OK(clml_pipeline_submit_image(pipeline, &broken, NULL, &test_error));
        ASSERT_OK(clml_pipeline_submit_image(pipeline, &picture->image, picture, &test_error));
    }
    for (size_t i = 0; i < COUNT; i += 4) {
        clml_pipeline_item *item = take(pipeline);
        cr_assert(item->index == i && item->picture && g_str_equal(item->path, portrait()));
        face_assert_equal(item->output, expected, "a path");
        ASSERT_FAILS(clml_pipeline_take(pipeline, &item, &test_error), CLML_ERROR_IO, "gone.png");
        cr_assert(item->index == i + 1 && !item->output);
        ASSERT_FAILS(clml_pipeline_take(pipeline, &item, &test_error), CLML_ERROR_ARGUMENT,
                     "stride");
        item = take(pipeline);
        cr_assert(item->user == picture && !item->path && !item->picture);
        face_assert_equal(item->output, expected, "an image");
    }
    cr_assert_null(take(pipeline));
    clml_pipeline_destroy(pipeline);
    clml_face_detector_destroy(detector);
    clml_faces_free(expected);
    clml_picture_free(picture);
    clml_context_destroy(context);
}

Test(pipeline, an_extractor_gives_what_its_single_calls_do)
{
    clml_context *context = test_context(test_device(), NULL);
    const clml_image image = sift_test_image(160, 120);
    uint8_t *left = g_malloc0((size_t)160 * 120);
    for (size_t i = 0; i < (size_t)160 * 120; i++) {
        left[i] = i % 160 < 80;
    }
    const clml_image mask = {left, 160, 120, 0, CLML_PIXEL_GRAY8};
    clml_sift *sift;
    clml_features *expected[2];
    ASSERT_OK(clml_sift_create(context, NULL, &sift, &test_error));
    ASSERT_OK(clml_sift_extract(sift, &image, &mask, &expected[0], &test_error));
    cr_assert_gt(expected[0]->count, 5);
    ASSERT_OK(
        clml_sift_describe(sift, &image, expected[0]->keypoints, 5, &expected[1], &test_error));
    for (size_t is_given = 0; is_given < 2; is_given++) {
        clml_pipeline *pipeline;
        ASSERT_OK(clml_pipeline_create(NULL, &pipeline, &test_error));
        for (size_t i = 0; i < COUNT; i++) {
            ASSERT_OK(clml_pipeline_submit_image(pipeline, &image, NULL, &test_error));
        }
        ASSERT_OK(clml_sift_start_pipeline(sift, &mask, is_given ? expected[1] : NULL, pipeline,
                                           &test_error));
        for (size_t i = 0; i + 3 < COUNT; i++) { /* The rest are dropped. */
            sift_assert_close(take(pipeline)->output, expected[is_given], 1, "from the pipeline");
        }
        clml_pipeline_destroy(pipeline);
    }
    clml_features_free(expected[0]);
    clml_features_free(expected[1]);
    clml_sift_destroy(sift);
    g_free(left);
    g_free((void *)image.data);
    clml_context_destroy(context);
}

typedef struct counts {
    atomic_size_t taken;
    atomic_size_t too_early; /* Items that were loaded while too many others were waiting. */
    atomic_size_t processed;
    atomic_size_t freed;
} counts;

static clml_status load_or_fail(clml_pipeline_item *item, void *user, clml_error *error)
{
    counts *seen = user;
    seen->too_early += item->index > seen->taken + THREADS;
    return item->index % 5 == 0 ? FAIL(error, CLML_ERROR_LIMIT, "a fifth") : CLML_OK;
}

static clml_status count_processed(G_GNUC_UNUSED clml_pipeline_item *item, void *user,
                                   G_GNUC_UNUSED clml_error *error)
{
    ((counts *)user)->processed++;
    return CLML_OK;
}

static void count_freed(void *user)
{
    ((counts *)user)->freed++;
}

Test(pipeline, callbacks_see_each_item_once_and_few_items_are_in_work)
{
    clml_context *context = test_reference_context(THREADS);
    counts seen = {0};
    const clml_pipeline_options options = {
        sizeof options, NULL, load_or_fail, count_processed, &seen, count_freed, 0};
    clml_pipeline *pipeline;
    clml_pipeline_item *item;
    ASSERT_OK(clml_pipeline_create(&options, &pipeline, &test_error));
    ASSERT_FAILS(clml_pipeline_take(pipeline, &item, &test_error), CLML_ERROR_ARGUMENT, "started");
    ASSERT_OK(clml_pipeline_start(pipeline, context, &test_error));
    ASSERT_FAILS(clml_pipeline_start(pipeline, NULL, &test_error), CLML_ERROR_ARGUMENT, "already");
    for (size_t i = 0; i < 1000; i++) {
        ASSERT_OK(clml_pipeline_submit_path(pipeline, "unread", &seen, &test_error));
    }
    for (size_t i = 0; i < 500; i++, seen.taken++) {
        cr_assert_eq(clml_pipeline_take(pipeline, &item, NULL), i % 5 ? CLML_OK : CLML_ERROR_LIMIT);
        cr_assert_eq(item->index, i);
    }
    clml_pipeline_destroy(pipeline);
    cr_assert(seen.processed >= 400 && seen.processed <= 400 + THREADS);
    cr_assert(seen.too_early == 0 && seen.freed == 1000);
    clml_context_destroy(context);
}

enum {
    AHEAD_SIDE = 2048,
    MOST_AHEAD = 4 * (THREADS - 1), /* Of that size. */
};

static clml_status load_large(clml_pipeline_item *item, void *user, G_GNUC_UNUSED clml_error *error)
{
    counts *seen = user;
    seen->too_early += item->index > seen->taken + MOST_AHEAD;
    seen->processed++;
    item->image = (clml_image){NULL, AHEAD_SIDE, AHEAD_SIDE, AHEAD_SIDE, CLML_PIXEL_GRAY8};
    return CLML_OK;
}

Test(pipeline, files_are_read_ahead_up_to_a_limit)
{
    counts seen = {0};
    const clml_pipeline_options options = {sizeof options, .load = load_large, .user = &seen,
                                           .preload_threads = THREADS};
    clml_pipeline *pipeline;
    ASSERT_OK(clml_pipeline_create(&options, &pipeline, &test_error));
    for (size_t i = 0; i < 200; i++) {
        ASSERT_OK(clml_pipeline_submit_path(pipeline, "unread", NULL, &test_error));
    }
    while (seen.processed < MOST_AHEAD) {
        g_thread_yield();
    }
    clml_context *context = test_reference_context(THREADS);
    ASSERT_OK(clml_pipeline_start(pipeline, context, &test_error));
    for (; seen.taken < 200; seen.taken++) {
        cr_assert_eq(take(pipeline)->index, seen.taken);
    }
    cr_assert(seen.too_early == 0 && seen.processed == 200);
    clml_pipeline_destroy(pipeline);
    clml_context_destroy(context);
}

Test(pipeline, a_preview_shows_the_first_images_up_to_its_limits)
{
    const clml_image sizes[] = {{"", 1, 1, 0, CLML_PIXEL_GRAY8},
                                {"", 2048, 2048, 0, CLML_PIXEL_GRAY8}};
    const size_t shown[] = {64, 3};
    for (size_t kind = 0; kind < 2; kind++) {
        clml_pipeline *pipeline;
        ASSERT_OK(clml_pipeline_create(NULL, &pipeline, &test_error));
        cr_assert_null(clml_pipeline_preview(pipeline, 0));
        ASSERT_OK(clml_pipeline_submit_path(pipeline, portrait(), NULL, &test_error));
        for (size_t i = 0; i < 100; i++) {
            ASSERT_OK(clml_pipeline_submit_image(pipeline, &sizes[kind], NULL, &test_error));
        }
        cr_assert_eq(clml_pipeline_preview(pipeline, 0)->image.width, 512);
        const size_t last = shown[kind] - 1;
        cr_assert_eq(clml_pipeline_preview(pipeline, last)->image.width, sizes[kind].width);
        cr_assert_null(clml_pipeline_preview(pipeline, last + 1));
        ASSERT_OK(clml_pipeline_start(pipeline, NULL, &test_error));
        cr_assert_eq(take(pipeline)->picture->image.width, 512);
        clml_pipeline_destroy(pipeline);
    }
}

/* Each load waits until THREADS of them are running, so loading one at a time would never end. */
static clml_status load_together(clml_pipeline_item *item, void *user,
                                 G_GNUC_UNUSED clml_error *error)
{
    atomic_size_t *started = user;
    for (++*started; *started < THREADS;) {
        g_usleep(1000);
    }
    item->image = (clml_image){"", 4096, 4096, 0, CLML_PIXEL_GRAY8};
    return CLML_OK;
}

Test(pipeline, large_images_are_loaded_side_by_side_before_the_start)
{
    atomic_size_t started = 0;
    clml_pipeline_options options = CLML_PIPELINE_OPTIONS_INIT;
    options.load = load_together;
    options.user = &started;
    options.preload_threads = THREADS;
    clml_pipeline *pipeline;
    ASSERT_OK(clml_pipeline_create(&options, &pipeline, &test_error));
    for (size_t i = 0; i < COUNT; i++) {
        ASSERT_OK(clml_pipeline_submit_path(pipeline, "unread", NULL, &test_error));
    }
    cr_assert_eq(clml_pipeline_preview(pipeline, 0)->image.width, 4096);
    cr_assert_null(clml_pipeline_preview(pipeline, 1), "past the limit, though it was loaded");
    clml_pipeline_destroy(pipeline);
    cr_assert_eq(started, THREADS);
}

Test(pipeline, several_cascades_give_the_union_of_their_faces)
{
    clml_context *context = test_context(test_device(), NULL);
    clml_cascade *other;
    ASSERT_OK(clml_cascade_load(test_cascade_path("haarcascade_frontalface_default.xml"), &other,
                                &test_error));
    const clml_cascade *cascades[] = {other, NULL, NULL};
    clml_picture *picture;
    ASSERT_OK(clml_picture_load(portrait(), NULL, &picture, &test_error));
    const clml_face_options in_pixels = large_faces();
    clml_face_options in_percent = CLML_FACE_OPTIONS_INIT;
    in_percent.min_percent = 100.0 * 80 / 512;
    in_percent.max_percent = 100.0 * 120 / 512;
    clml_faces *first = face_test_detect(context, other, &picture->image, &in_pixels);
    clml_faces *second = face_test_detect(context, NULL, &picture->image, &in_pixels);
    clml_face_detector *detector;
    clml_faces *all;
    ASSERT_OK(clml_face_detector_create_multi(context, cascades, 3, &detector, &test_error));
    ASSERT_OK(clml_face_detect(detector, &picture->image, &in_percent, &all, &test_error));
    cr_assert(first->count > 0 && second->count > 0);
    cr_assert_eq(all->count, first->count + second->count);
    for (size_t i = 1; i < all->count; i++) {
        cr_assert_leq(all->faces[i - 1].x, all->faces[i].x);
    }
    clml_faces_free(first);
    clml_faces_free(second);
    clml_faces_free(all);
    clml_face_detector_destroy(detector);
    clml_picture_free(picture);
    clml_cascade_destroy(other);
    clml_context_destroy(context);
}
