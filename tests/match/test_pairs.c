/* clml/match_pairs.h, on images whose features are made up. */
#include <string.h>

#include "match/matching.h"

TestSuite(match_pairs, .timeout = 120);

enum {
    IMAGES = 5,
    POINTS = 4,
    SIDE = 40,
};

static const char *const NAME_ITEMS[IMAGES] = {"p", "q", "r", "s", "t"};
static const clml_names NAMES = {NAME_ITEMS, IMAGES};

/* Every image has the same four keypoints, rotated in order by the image's number. */
static const clml_features **make_features(void)
{
    static clml_keypoint keypoints[IMAGES][POINTS];
    static uint8_t descriptors[IMAGES][POINTS][CLML_SIFT_DESCRIPTOR_BYTES];
    static clml_features features[IMAGES];
    static const clml_features *all[IMAGES];
    for (size_t image = 0; image < IMAGES; image++) {
        for (size_t point = 0; point < POINTS; point++) {
            const size_t place = (point + image) % POINTS;
            keypoints[image][place] =
                (clml_keypoint){.x = point % 2 ? 30 : 10, .y = point > 1 ? 30 : 10, .size = 8};
            descriptors[image][place][point] = 200;
        }
        features[image] = (clml_features){POINTS, keypoints[image], descriptors[image][0], 0, 0, 0};
        all[image] = &features[image];
    }
    return all;
}

/* Destroys the list, and returns what was written. */
static const char *run(clml_pair_list *list, const clml_features **features,
                       const clml_match_pairs_options *options, clml_status expected)
{
    const test_matcher rig = test_matcher_open("ref", NULL);
    clml_output *output;
    clml_bytes *bytes;
    ASSERT_OK(clml_output_create_memory(0, &output, &test_error));
    cr_assert_eq(clml_match_pairs(rig.matcher, list, features, options, output, &test_error),
                 expected, "%s", test_error.message);
    ASSERT_OK(clml_output_take_bytes(output, &bytes, NULL));
    const char *text = test_format("%s", (const char *)bytes->data);
    clml_bytes_free(bytes);
    clml_output_destroy(output);
    clml_pair_list_destroy(list);
    test_matcher_close(rig);
    return text;
}

static clml_pair_list *within(size_t images, size_t window)
{
    clml_pair_list *list;
    ASSERT_OK(clml_pair_list_create((clml_names){NAME_ITEMS, images}, window, &list, &test_error));
    return list;
}

/* Delays the first pair, and fails at the pair that `user` names. */
static clml_status write_names(const clml_matched_pair *pair, clml_output *text, void *user,
                               clml_error *error)
{
    const char names[] = {pair->name_a[0], pair->name_b[0], ' ', '\0'};
    g_usleep(pair->b == 1 ? 20000 : 0);
    if (g_strcmp0(names, user) == 0) {
        g_strlcpy(error->message, "refused", sizeof error->message);
        return CLML_ERROR_IO;
    }
    clml_output_put(text, names);
    return CLML_OK;
}

Test(match_pairs, results_keep_their_order_and_end_at_the_first_failure)
{
    const clml_features **features = make_features();
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.on_pair = write_names;
    cr_expect_str_eq(run(within(4, 0), features, &options, CLML_OK), "pq pr ps qr qs rs ");
    cr_expect_str_eq(run(within(5, 2), features, &options, CLML_OK), "pq pr qr qs rs rt st ");
    cr_expect_str_eq(run(within(1, 0), features, &options, CLML_OK), "");
    options.on_pair_user = "pr ";
    cr_expect_str_eq(run(within(5, 0), features, &options, CLML_ERROR_IO), "pq ");
    cr_expect_str_eq(test_error.message, "refused");
    features[2] = NULL;
    cr_expect_str_eq(run(within(4, 0), features, &options, CLML_OK), "pq ps qs ");
}

static bool count_pairs(const clml_progress *progress, void *done)
{
    cr_expect_eq(progress->done, ++*(uint64_t *)done);
    return true;
}

Test(match_pairs, a_list_longer_than_the_queue_is_written_and_counted_in_full)
{
    enum {
        MANY = 40
    };
    const char *names[MANY];
    const clml_features *features[MANY];
    for (size_t i = 0; i < MANY; i++) {
        names[i] = test_format("%c", (int)('A' + i));
        features[i] = make_features()[i % IMAGES];
    }
    g_autoptr(GString) expected = g_string_new(NULL);
    for (size_t a = 0; a < MANY; a++) {
        for (size_t b = a + 1; b < MANY; b++) {
            g_string_append_printf(expected, "%s%s ", names[a], names[b]);
        }
    }
    uint64_t done = 0;
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.on_pair = write_names;
    options.progress = count_pairs;
    options.progress_user = &done;
    clml_pair_list *list;
    ASSERT_OK(clml_pair_list_create((clml_names){names, MANY}, 0, &list, &test_error));
    cr_expect_str_eq(run(list, features, &options, CLML_OK), expected->str);
    cr_expect_eq(done, MANY * (MANY - 1) / 2);
}

static bool cancel(const clml_progress *progress, void *caller)
{
    cr_expect(g_thread_self() == caller && progress->total == 10);
    return false;
}

Test(match_pairs, progress_runs_on_the_calling_thread_and_can_cancel)
{
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.progress = cancel;
    options.progress_user = g_thread_self();
    cr_expect(
        g_str_has_prefix(run(within(5, 0), make_features(), &options, CLML_CANCELLED), "p q"));
}

Test(match_pairs, a_file_of_pairs_gives_colmaps_list)
{
    static const char *const aliases[] = {"1", "2", "3", "4", "5"};
    static const char text[] = "# comment\nq p\n2,4\n";
    const char *path = test_temp_file("pairs", text, strlen(text));
    clml_pair_list *list;
    ASSERT_FAILS(clml_pair_list_load(path, NULL, NAMES, (clml_names){0}, &list, &test_error),
                 CLML_ERROR_MALFORMED, "'2,4' does not name two");
    ASSERT_FAILS(
        clml_pair_list_load(path, NULL, NAMES, (clml_names){aliases, 2}, &list, &test_error),
        CLML_ERROR_ARGUMENT, "2 aliases");
    ASSERT_OK(
        clml_pair_list_load(path, NULL, NAMES, (clml_names){aliases, IMAGES}, &list, &test_error));
    cr_expect(clml_pair_list_count(list) == 2 && clml_pair_list_uses(list, 1) == 2 &&
              clml_pair_list_uses(list, 2) == 0);
    ASSERT_OK(clml_pair_list_check_colmap(list, &test_error));
    cr_expect_str_eq(run(list, make_features(), NULL, CLML_OK),
                     "q p\n0 3\n1 0\n2 1\n3 2\n\nq s\n0 2\n1 3\n2 0\n3 1\n\n");

    static const char *const twins[] = {"p", "p"};
    ASSERT_OK(clml_pair_list_create((clml_names){twins, 2}, 0, &list, &test_error));
    ASSERT_FAILS(clml_pair_list_check_colmap(list, &test_error), CLML_ERROR_ARGUMENT, "both be");
    clml_pair_list_destroy(list);
}

static const uint8_t BLACK[SIDE * SIDE];
static const clml_image IMAGE = {BLACK, SIDE, SIDE, 0, CLML_PIXEL_GRAY8};

static const uint8_t *pixel_at(const clml_picture *picture, size_t x, size_t y)
{
    return picture->pixels + y * picture->image.stride_bytes + 3 * x;
}

static clml_status export_all(const clml_matched_pair *pair, clml_output *text, void *picture,
                              clml_error *error)
{
    cr_expect_eq(clml_match_draw(pair, &IMAGE, &IMAGE, picture, error), CLML_OK);
    cr_expect_eq(clml_match_write_colmap(pair, text, error), CLML_OK);
    return clml_match_write_table(pair, text, error);
}

Test(match_pairs, a_homography_marks_the_table_and_the_picture)
{
    clml_homography_options fitting = CLML_HOMOGRAPHY_OPTIONS_INIT;
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    clml_picture *picture;
    options.homography = &fitting;
    options.on_pair = export_all;
    options.on_pair_user = &picture;
    for (size_t has_inliers = 0; has_inliers < 2; has_inliers++) {
        fitting.check_plausibility = !has_inliers; /* Four matches are too few to be plausible. */
        const char *text = run(within(2, 0), make_features(), &options, CLML_OK);
        cr_expect(g_str_has_prefix(text, has_inliers ? "p q\n0 1\n" : "p q\n\n"), "%s", text);
        cr_expect(
            strstr(text, test_format("\n0\t1\t10.0000\t10.0000\t10.0000\t10.0000\t0.000\t%zu\n",
                                     has_inliers)));
        cr_expect_eq(picture->image.width, 2 * SIDE);
        cr_expect_eq(pixel_at(picture, SIDE, 10)[has_inliers], 255); /* Red, or green. */
        clml_picture_free(picture);
    }
}

Test(match_pairs, takes_one_kind_of_geometry)
{
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.fundamental = &(const clml_fundamental_options)CLML_FUNDAMENTAL_OPTIONS_INIT;
    cr_expect_str_eq(run(within(2, 0), make_features(), &options, CLML_OK), "p q\n\n");
    options.homography = &(const clml_homography_options)CLML_HOMOGRAPHY_OPTIONS_INIT;
    cr_expect_str_eq(run(within(2, 0), make_features(), &options, CLML_ERROR_ARGUMENT), "");
}

Test(match_pairs, keypoints_are_drawn_as_circles_with_a_radius)
{
    clml_picture *picture;
    ASSERT_OK(clml_sift_draw(make_features()[0], &IMAGE, &picture, &test_error));
    cr_expect(pixel_at(picture, 6, 10)[0] > 0 && pixel_at(picture, 12, 10)[0] > 0);
    cr_expect_eq(pixel_at(picture, 8, 10)[0], 0);
    clml_picture_free(picture);
}
