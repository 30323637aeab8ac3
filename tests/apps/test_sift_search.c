#include <clml/search.h>

#include "apps/sift_photos.h"

/* The folder p has a.png, its shifted copy b.png, and two pictures of other things. */
static void make_photos(void)
{
    sift_make_photos();
    shell_make_photos();
    shell_expect("mkdir p && cp a.png b.png flat.png none.jpg p", 0, "", NULL);
}

TestSuite(app_sift_search, .init = make_photos, .timeout = 300);

#define NAMES " | cut -d ' ' -f 2"

Test(app_sift_search, lists_the_same_scene_best_first_and_nothing_else)
{
    shell_expect("sift search a.png p" NAMES, 0, "p/a.png\np/b.png\n", NULL);
    shell_expect("sift search - p < b.png" NAMES, 0, "p/b.png\np/a.png\n", NULL);
    shell_expect("sift search face.png p", 0, "", NULL);
    shell_expect("sift search flat.png p", 0, "", "only 0 keypoints");
    shell_expect("n=$(sift search a.png p/b.png | cut -d ' ' -f 1) && "
                 "sift search a.png p --min-inliers $((n + 1))" NAMES,
                 0, "p/a.png\n", NULL);
    const json_t *line = shell_json("sift search a.png p/b.png --json");
    const json_t *map = json_object_get(line, "homography");
    cr_expect_float_eq(json_number_value(json_array_get(json_array_get(map, 0), 2)), -SHIFT_X, 0.5);
    cr_expect_float_eq(json_number_value(json_array_get(json_array_get(map, 1), 2)), -SHIFT_Y, 0.5);
    cr_expect(json_is_null(json_object_get(line, "fundamental")));
}

/* Each file is larger or smaller than the last, so the device's buffer both grows and is reused. */
Test(app_sift_search, a_device_gives_the_reference_s_answer)
{
    shell_expect(
        test_format("cp '%s' p/c.jpg && cp b.png p/d.png && cp b.png e.png && "
                    "sift extract p -o f/ && sift extract e.png --root -o f/e.tsv && "
                    "cp f/a.tsv f/z.tsv && s() { sift search f/a.tsv f --json --device $1; }; "
                    "s ref > want && s ${CLML_TEST_DEVICE:-0} 2> notes | cmp - want && "
                    "grep -c . want",
                    test_source_path("data/samples/astronaut.jpg")),
        0, "6\n", NULL);
}

Test(app_sift_search, stored_features_give_the_pictures_answer)
{
    shell_expect("rm p/flat.png && sift search a.png p > want && sift extract p -o p && "
                 "sift search a.png p -v | cmp - want",
                 0, "", "3 from stored features and 0 from pictures");
    shell_expect("for o in --root --upright '--max-keypoints 12' '--max-image-size 60' "
                 "'--doubling none' '--contrast-threshold 0.2'; do sift extract p -o p $o && "
                 "sift search a.png p | cmp - want || exit; done",
                 0, "", "extracted 3 pictures again");
    shell_expect("sift extract p -o p --max-keypoints 40 --max-image-size 150 && "
                 "sift search a.png p --max-keypoints 40 --max-image-size 150 -v > out",
                 0, "", "3 from stored features");
    shell_expect("sift extract p -o p --root && sift search a.png p --root -v" NAMES, 0,
                 "p/a.png\np/b.png\n", "3 from stored features");
}

Test(app_sift_search, features_of_a_changed_or_deleted_picture_are_not_used)
{
    /* The new picture keeps a time of modification from before the features. */
    shell_expect("sift extract p -o p && sleep 0.05 && mv face.png p/b.png && "
                 "sift search a.png p" NAMES,
                 0, "p/a.png\n", "out of date");
    shell_expect("rm p/a.png && sift search a.png p", 0, "", "no picture beside it");
    shell_expect("cp a.png p/b.jpg && sift extract p/b.jpg -o p/b.tsv && "
                 "sift search a.png p 2> notes" NAMES,
                 0, "p/b.jpg\n", NULL);
}

Test(app_sift_search, a_folder_of_features_may_hold_any_form)
{
    shell_expect("sift extract p --root --format lowe -o f/ && sift search a.png f" NAMES, 0,
                 "f/a.key\nf/b.key\n", NULL);
    shell_expect("sift search f/a.key p" NAMES, 0, "p/a.png\np/b.png\n", NULL);
    shell_expect("sift extract b.png --upright -o f/up.tsv && sift search a.png f > out", 1, "",
                 "f/up.tsv: its features are upright");
}

Test(app_sift_search, a_damaged_file_is_named_and_the_rest_are_searched)
{
    shell_expect("head -c 99 a.png > p/0.png; sift search a.png p > out", 1, "", "p/0.png");
    shell_expect("cat out" NAMES, 0, "p/a.png\np/b.png\n", NULL);
    shell_expect("rm p/0.png; echo x > p/b.tsv; sift search a.png p" NAMES, 0, "p/a.png\np/b.png\n",
                 "p/b.tsv");
    shell_expect("mkdir empty; sift search a.png empty", 1, "", "no pictures or feature files");
    shell_expect("sift search a.png missing", 1, "", "missing");
    shell_expect("sift search p a.png", 2, "", "and then the folder");
}

enum {
    GROUPS = 12,
    GROUP_POINTS = 20,
    POINTS = GROUPS * GROUP_POINTS,
};

/* Searches for groups of points, each of which has moved by its own shift. */
static clml_search_result *search_shifted(float most_x, float most_y)
{
    static clml_keypoint points[2][POINTS];
    static uint8_t descriptors[POINTS][CLML_SIFT_DESCRIPTOR_BYTES];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    float shift[2] = {0};
    for (size_t i = 0; i < POINTS; i++) {
        if (i % GROUP_POINTS == 0) {
            shift[0] = most_x * (float)g_rand_double(random);
            shift[1] = most_y * (float)g_rand_double(random);
        }
        const size_t row = i / GROUP_POINTS;
        const float x = (float)g_rand_double_range(random, 0, 300);
        const float y = 80 * (float)((double)row + g_rand_double(random));
        points[0][i] = (clml_keypoint){x, y, .size = 4, .angle = 10};
        points[1][i] = (clml_keypoint){x + shift[0], y + shift[1], .size = 4, .angle = 10};
        for (size_t k = 0; k < CLML_SIFT_DESCRIPTOR_BYTES; k++) {
            descriptors[i][k] = g_rand_int_range(random, 0, 80);
        }
    }
    const char *path = test_temp_path("moved.tsv");
    ASSERT_OK(clml_features_save(&(clml_features){POINTS, points[1], .descriptors = *descriptors},
                                 path, NULL, &test_error));
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *context = NULL;
    clml_search_result *result = NULL;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    ASSERT_OK(clml_search_pictures(context,
                                   &(clml_features){POINTS, points[0], .descriptors = *descriptors},
                                   (clml_names){&path, 1}, NULL, &result, &test_error));
    clml_context_destroy(context);
    cr_assert_eq(result->reused_count, 1);
    return result;
}

Test(app_sift_search, parts_at_several_depths_are_a_scene_but_scattered_words_are_not)
{
    clml_search_result *stereo = search_shifted(200, 0);
    cr_assert_eq(stereo->count, 1);
    cr_expect(!stereo->matches[0].is_planar);
    cr_expect_eq(stereo->matches[0].inlier_count, POINTS);
    clml_search_result_free(stereo);
    clml_search_result *words = search_shifted(900, 900);
    cr_expect_eq(words->count, 0);
    clml_search_result_free(words);
}
