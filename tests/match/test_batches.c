/* clml_match_pairs on devices: every pair of a batch gets the matches that it gets alone. */
#include <math.h>
#include <string.h>

#include "match/backend.h"
#include "match/matching.h"

TestSuite(match_batches, .timeout = 300);
TestSuite(kernels_match_batches, .timeout = 900);

enum {
    MAX_IMAGES = 16,
    BYTES = CLML_SIFT_DESCRIPTOR_BYTES,
};

static const size_t SKIPPED = SIZE_MAX;

typedef struct collection {
    size_t count;
    uint8_t *descriptors;
    clml_keypoint *keypoints;
    clml_features features[MAX_IMAGES];
    const clml_features *present[MAX_IMAGES];
    const char *names[MAX_IMAGES];
} collection;

/* The images overlap in one pool of descriptors, so they have matches that pass any ratio. */
static collection *make_collection(const size_t *sizes, size_t count)
{
    enum {
        SHIFT = 7
    };
    size_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = sizes[i] == SKIPPED ? largest : MAX(largest, sizes[i]);
    }
    collection *images = g_new0(collection, 1);
    images->count = count;
    images->descriptors = test_hard_descriptors(test_random(), largest + count * SHIFT);
    images->keypoints = g_new0(clml_keypoint, largest);
    for (size_t i = 0; i < count; i++) {
        images->features[i] =
            (clml_features){.count = sizes[i],
                            .keypoints = images->keypoints,
                            .descriptors = images->descriptors + i * SHIFT * BYTES};
        images->present[i] = sizes[i] == SKIPPED ? NULL : &images->features[i];
        images->names[i] = test_format("%zu", i);
    }
    return images;
}

static void free_collection(collection *images)
{
    g_free(images->descriptors);
    g_free(images->keypoints);
    g_free(images);
}

static clml_status write_raw(const clml_matched_pair *pair, clml_output *text,
                             G_GNUC_UNUSED void *user, clml_error *error)
{
    clml_output_printf(text, "%zu %zu %zu\n", pair->a, pair->b, pair->matches->count);
    return clml_output_write(text, pair->matches->matches,
                             pair->matches->count * sizeof(clml_match), error);
}

static clml_bytes *take_text(clml_output *output)
{
    clml_bytes *bytes;
    ASSERT_OK(clml_output_take_bytes(output, &bytes, &test_error));
    clml_output_destroy(output);
    return bytes;
}

static clml_bytes *match_one_by_one(const collection *images, const clml_pair_list *list,
                                    const clml_match_options *options)
{
    const test_matcher reference = test_matcher_open("ref", NULL);
    clml_output *output;
    ASSERT_OK(clml_output_create_memory(0, &output, &test_error));
    image_pair pair = {0};
    for (size_t i = 0; i < list->count; i++) {
        pair = pair_list_next(list, i, pair);
        const clml_features *a = images->present[pair.a];
        const clml_features *b = images->present[pair.b];
        if (a && b) {
            clml_matches *found =
                test_match(reference, a->descriptors, a->count, b->descriptors, b->count, options);
            const clml_matched_pair result = {.a = pair.a, .b = pair.b, .matches = found};
            ASSERT_OK(write_raw(&result, output, NULL, &test_error));
            clml_matches_free(found);
        }
    }
    test_matcher_close(reference);
    return take_text(output);
}

static void expect_list(test_matcher rig, const collection *images, const clml_pair_list *list,
                        double ratio, bool cross_check)
{
    clml_match_options matching = CLML_MATCH_OPTIONS_INIT;
    matching.ratio = ratio;
    matching.cross_check = cross_check;
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.matching = &matching;
    options.on_pair = write_raw;
    clml_output *output;
    ASSERT_OK(clml_output_create_memory(0, &output, &test_error));
    ASSERT_OK(clml_match_pairs(rig.matcher, list, images->present, &options, output, &test_error));
    clml_bytes *got = take_text(output);
    clml_bytes *expected = match_one_by_one(images, list, &matching);
    cr_expect(got->size == expected->size && memcmp(got->data, expected->data, got->size) == 0,
              "ratio %g, cross-check %d, schedule \"%s\"", ratio, cross_check, rig.schedule);
    clml_bytes_free(got);
    clml_bytes_free(expected);
}

static void expect_window(test_matcher rig, const collection *images, size_t window, double ratio,
                          bool cross_check)
{
    clml_pair_list *list;
    ASSERT_OK(clml_pair_list_create((clml_names){images->names, images->count}, window, &list,
                                    &test_error));
    expect_list(rig, images, list, ratio, cross_check);
    clml_pair_list_destroy(list);
}

/* With few threads, even a short list has several pairs in a batch. */
static test_matcher open_rig(const char *device, const char *schedule, uint64_t memory_limit,
                             size_t threads)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = device;
    options.schedule = schedule;
    options.memory_limit = memory_limit;
    options.threads = threads;
    options.flags = CLML_CONTEXT_PROFILE;
    test_matcher rig = {.schedule = schedule};
    ASSERT_OK(clml_context_create(&options, &rig.context, &test_error));
    ASSERT_OK(clml_matcher_create(rig.context, &rig.matcher, &test_error));
    return rig;
}

Test(kernels_match_batches, pairs_share_a_launch)
{
    const size_t sizes[] = {9, 0, 20, 5};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    for (size_t s = 0; s < 2; s++) {
        const char *schedule = test_format("watchdog=off,%s", TEST_SCHEDULES[s]);
        const test_matcher rig = open_rig(test_device(), schedule, 0, 1);
        expect_window(rig, images, 0, 0.9, true);
        cr_expect_eq(test_stage_calls(rig.context, "match.select"), 2);
        test_matcher_close(rig);
    }
    free_collection(images);
}

Test(match_batches, uneven_images_match_as_alone_on_every_schedule)
{
    const size_t sizes[] = {300, 0, 1, 257, SKIPPED, 700, 256, 65, 2};
    const char *const more[] = {TEST_TENSOR_SCHEDULE, "group=16", "watchdog=on,gflops=1"};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    for (size_t s = 0; s < TEST_SCHEDULE_COUNT + COUNT_OF(more); s++) {
        const test_matcher rig = open_rig(
            test_device(),
            s < TEST_SCHEDULE_COUNT ? TEST_SCHEDULES[s] : more[s - TEST_SCHEDULE_COUNT], 0, 2);
        expect_window(rig, images, 0, 1, true);
        expect_window(rig, images, 3, 0.97, s % 2);
        test_matcher_close(rig);
    }
    free_collection(images);
}

Test(match_batches, an_image_is_uploaded_once_and_a_launch_has_many_pairs)
{
    const size_t sizes[] = {100, 300, 50, 200, 10, 400, 30, 90};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    const test_matcher rig = open_rig(test_device(), "", 0, 1);
    expect_window(rig, images, 0, 0.8, true);
    cr_expect_eq(test_stage_calls(rig.context, "match.keys"), COUNT_OF(sizes));
    cr_expect_eq(test_stage_calls(rig.context, "match.search"), 2);
    test_matcher_close(rig);
    free_collection(images);
}

Test(match_batches, a_listed_pair_may_repeat_or_have_one_image_twice)
{
    static const char text[] = "2 2\n1 0\n0 1\n1 0\n0 0\n2 1\n";
    const size_t sizes[] = {300, 40, 513};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    clml_pair_list *list;
    ASSERT_OK(clml_pair_list_load(test_temp_file("pairs", text, strlen(text)), NULL,
                                  (clml_names){images->names, images->count}, (clml_names){0},
                                  &list, &test_error));
    const test_matcher rig = open_rig(test_device(), "", 0, 1);
    expect_list(rig, images, list, 1, true);
    test_matcher_close(rig);
    clml_pair_list_destroy(list);
    free_collection(images);
}

static clml_status write_names(const clml_matched_pair *pair, clml_output *text,
                               G_GNUC_UNUSED void *user, G_GNUC_UNUSED clml_error *error)
{
    clml_output_printf(text, "%s%s ", pair->name_a, pair->name_b);
    return CLML_OK;
}

/* On one thread, the bad pair is the third in a batch of five. */
Test(match_batches, a_coordinate_that_is_not_finite_fails_after_the_earlier_pairs)
{
    const size_t sizes[] = {30, 30, 30, 1, 30};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    images->features[3].keypoints = &(clml_keypoint){.x = NAN};
    clml_pair_list *list;
    ASSERT_OK(
        clml_pair_list_create((clml_names){images->names, images->count}, 0, &list, &test_error));
    for (int i = 0; i < 4; i++) {
        clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
        const clml_homography_options homography = CLML_HOMOGRAPHY_OPTIONS_INIT;
        const clml_fundamental_options fundamental = CLML_FUNDAMENTAL_OPTIONS_INIT;
        options.homography = i % 2 ? &homography : NULL;
        options.fundamental = i % 2 ? NULL : &fundamental;
        options.on_pair = write_names;
        const test_matcher rig = open_rig(i < 2 ? "ref" : test_device(), "", 0, 1);
        clml_output *output;
        ASSERT_OK(clml_output_create_memory(0, &output, &test_error));
        ASSERT_FAILS(
            clml_match_pairs(rig.matcher, list, images->present, &options, output, &test_error),
            CLML_ERROR_ARGUMENT, "must be finite");
        clml_bytes *text = take_text(output);
        cr_expect_str_eq((const char *)text->data, "01 02 ");
        clml_bytes_free(text);
        test_matcher_close(rig);
    }
    clml_pair_list_destroy(list);
    free_collection(images);
}

Test(match_batches, little_memory_gives_the_same_matches)
{
    /* No image fits; a few do, but not the largest; and all do but for the size of a buffer. */
    const uint64_t limits[] = {256 << 10, 700 << 10, 0};
    const size_t sizes[] = {300, 500, 200, 3000, 256, 400, 600, 2600, 700, 900, 100};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const test_matcher rig = open_rig(test_device(), "buffer=1", limits[i], 4);
        expect_window(rig, images, 3, 1, true);
        cr_expect(limits[i] == 0 || test_stats(rig.context).peak_device_bytes <= limits[i]);
        cr_expect(i == 0 || test_stage_calls(rig.context, "match.select") > 0);
        test_matcher_close(rig);
    }
    free_collection(images);
}

Test(match_batches, several_devices_share_the_batches)
{
    const char *devices = test_two_devices();
    const size_t sizes[] = {300, 500, 0, 200, 256, 400, 600, 30, 1};
    collection *images = make_collection(sizes, COUNT_OF(sizes));
    const char *const schedules[] = {"split=even", "split=shifting"};
    for (size_t s = 0; s < COUNT_OF(schedules); s++) {
        const test_matcher rig = open_rig(devices, schedules[s], s * (700 << 10), 4);
        expect_window(rig, images, 0, 1, true);
        cr_expect_gt(test_stage_calls(rig.context, "match.keys"), COUNT_OF(sizes));
        test_matcher_close(rig);
    }
    free_collection(images);
}
