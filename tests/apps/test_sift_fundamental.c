#include <math.h>
#include <string.h>

#include "apps/sift_photos.h"
#include "match/scenes.h"

enum {
    WIDTH = 256,
    BAND = 48,
    BANDS = 4,
};

static const int DISPARITIES[BANDS] = {4, 40, 16, 28};

/* Also a stereo pair, left.png and right.png, of bands that lie at different depths. */
static void make_photos(void)
{
    sift_make_photos();
    clml_picture *photo = NULL;
    ASSERT_OK(clml_picture_load(test_source_path("data/samples/astronaut.jpg"), NULL, &photo,
                                &test_error));
    const size_t stride = photo->image.stride_bytes;
    const uint8_t *corner = photo->pixels + 280 * stride + 60;
    static uint8_t shifted[BANDS * BAND][WIDTH];
    for (size_t y = 0; y < G_N_ELEMENTS(shifted); y++) {
        memcpy(shifted[y], corner + y * stride + DISPARITIES[y / BAND], WIDTH);
    }
    const clml_image left = {corner, WIDTH, BANDS * BAND, stride, CLML_PIXEL_GRAY8};
    const clml_image right = {shifted, WIDTH, BANDS * BAND, 0, CLML_PIXEL_GRAY8};
    ASSERT_OK(clml_image_save(&left, test_temp_path("left.png"), NULL, &test_error));
    ASSERT_OK(clml_image_save(&right, test_temp_path("right.png"), NULL, &test_error));
    clml_picture_free(photo);
}

TestSuite(app_sift_fundamental, .init = make_photos, .timeout = 300);

static double distance_from(const json_t *rows, clml_point_pair pair)
{
    double f[3][3];
    for (size_t i = 0; i < 9; i++) {
        f[i / 3][i % 3] = json_number_value(json_array_get(json_array_get(rows, i / 3), i % 3));
    }
    return scene_distance((const double(*)[3])f, pair);
}

Test(app_sift_fundamental, keeps_the_matches_at_every_depth)
{
    json_t *line = sift_json("sift match left.png right.png --fundamental --threshold 1 --json");
    const json_t *rows = json_object_get(line, "fundamental");
    cr_assert(json_is_null(json_object_get(line, "homography")));
    cr_assert(json_is_false(json_object_get(line, "planar")));
    cr_assert_str_eq(json_string_value(json_object_get(line, "outcome")), "found");
    for (int y = 0; y < BANDS * BAND; y += 10) {
        cr_expect_lt(distance_from(rows, (clml_point_pair){y + 30, y, y + 10, y}), 0.2);
    }
    const json_t *matches = json_object_get(line, "matches");
    size_t inliers = 0;
    for (size_t i = 0; i < json_array_size(matches); i++) {
        const json_t *match = json_array_get(matches, i);
        const clml_point_pair pair = {json_number_at(match, "xa"), json_number_at(match, "ya"),
                                      json_number_at(match, "xb"), json_number_at(match, "yb")};
        const bool is_inlier = json_is_true(json_object_get(match, "inlier"));
        const double distance = distance_from(rows, pair);
        cr_expect(is_inlier == (distance <= 1) || fabs(distance - 1) < 0.001);
        inliers += is_inlier;
    }
    cr_assert_eq(json_number_at(line, "inliers"), inliers);
    json_t *flat = sift_json("sift match left.png right.png --homography --threshold 1 --json");
    cr_assert(json_is_null(json_object_get(flat, "fundamental")));
    cr_expect_gt(inliers, 1.5 * json_number_at(flat, "inliers"));
    json_decref(flat);
    json_decref(line);
}

Test(app_sift_fundamental, table_list_and_picture_show_the_same_inliers)
{
    shell_expect("m() { sift match left.png right.png --fundamental --ratio 0.95 \"$@\"; }; "
                 "m --draw m.png > table && test $(grep -c '^#' table) = 4 && "
                 "awk '$8 == 1 && !/^#/ { print $1, $2 }' table > want && "
                 "grep -q \"^# fundamental matrix.* $(wc -l < want) inliers of\" table && "
                 "m --format colmap | grep '^[0-9]' | cmp - want",
                 0, "", NULL);
    clml_picture *drawn = shell_load("m.png", CLML_PIXEL_RGB);
    size_t green = 0;
    size_t red = 0;
    for (size_t y = 0; y < drawn->image.height; y++) {
        const uint8_t *seam = drawn->pixels + y * drawn->image.stride_bytes + 3 * WIDTH;
        green += seam[1] > seam[0];
        red += seam[0] > seam[1];
    }
    cr_expect(green > red && red > 0);
    clml_picture_free(drawn);
}

Test(app_sift_fundamental, a_set_gives_the_same_lines_on_a_device)
{
    shell_expect("sift extract a.png b.png flat.png left.png right.png --device ref -o f/ && "
                 "m() { sift match f --fundamental --json --device $1; }; "
                 "m ref > want && m ${CLML_TEST_DEVICE:-0} 2> notes | cmp - want && "
                 "grep -c too_few_matches want",
                 0, "4\n", NULL);
}

Test(app_sift_fundamental, says_when_there_is_no_parallax_or_no_matrix)
{
    shell_expect("sift match a.png b.png --fundamental | grep -c 'no parallax'", 0, "1\n",
                 "no parallax");
    json_t *line = sift_json("sift match a.png b.png --fundamental --json");
    cr_expect(json_is_true(json_object_get(line, "planar")));
    const clml_point_pair shift = {100, 80, 100 - SHIFT_X, 80 - SHIFT_Y};
    cr_expect_lt(distance_from(json_object_get(line, "fundamental"), shift), 0.1);
    json_decref(line);

    shell_expect("sift match a.png flat.png --fundamental | tail -n 1", 0,
                 "# no fundamental matrix: too few matches\n", "no fundamental matrix");
    line = sift_json(test_format("sift match left.png '%s' --fundamental --ratio 1 --json",
                                 test_source_path("data/samples/coffee.jpg")));
    cr_expect(json_is_null(json_object_get(line, "fundamental")));
    cr_expect(json_is_null(json_object_get(line, "planar")));
    cr_expect_eq(json_number_at(line, "inliers"), 0);
    cr_expect_str_eq(json_string_value(json_object_get(line, "outcome")), "implausible");
    json_decref(line);
}
