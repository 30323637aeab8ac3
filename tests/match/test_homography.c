#include <math.h>
#include <string.h>

#include "match/matching.h"

TestSuite(homography, .timeout = 120);

enum {
    COUNT = 400,
    SIDE = 800,
};

static const double TILT[9] = {0.9, 0.3, -40, -0.2, 0.95, 150, 2e-4, -1e-4, 1};

static float anywhere(GRand *random)
{
    return (float)g_rand_double_range(random, 0, SIDE);
}

/* The first `right` pairs follow the matrix, to within `noise` on each axis. The rest are random.
 */
static clml_point_pair *make_pairs(const double *matrix, size_t right, size_t count, float noise)
{
    GRand *random = test_random();
    clml_point_pair *pairs = g_new(clml_point_pair, count);
    for (size_t i = 0; i < count; i++) {
        const float x = anywhere(random);
        pairs[i] = test_transfer(matrix, x, anywhere(random));
        const float u = anywhere(random);
        const float v = anywhere(random);
        pairs[i].xb = i < right ? pairs[i].xb + noise * (2 * u / SIDE - 1) : u;
        pairs[i].yb = i < right ? pairs[i].yb + noise * (2 * v / SIDE - 1) : v;
    }
    return pairs;
}

static clml_homography *find(const clml_point_pair *pairs, size_t count, bool is_checked)
{
    clml_homography_options options = CLML_HOMOGRAPHY_OPTIONS_INIT;
    options.check_plausibility = is_checked;
    clml_homography *result;
    ASSERT_OK(clml_homography_find(pairs, count, &options, &result, &test_error));
    cr_assert_eq(result->pair_count, count);
    return result;
}

/* Also checks that the flags agree with the matrix, and that a failure invents nothing. */
static clml_homography_outcome outcome_of(const clml_point_pair *pairs, size_t count,
                                          bool is_checked)
{
    clml_homography *result = find(pairs, count, is_checked);
    const clml_homography_outcome outcome = result->outcome;
    const double *matrix = (const double *)result->matrix;
    size_t inliers = 0;
    for (size_t i = 0; i < count; i++) {
        cr_assert_eq(result->inliers[i], test_transfer_error(matrix, pairs[i]) <= 3);
        inliers += result->inliers[i];
    }
    cr_assert_eq(inliers, result->inlier_count);
    for (size_t i = 0; i < 9 && outcome != CLML_HOMOGRAPHY_FOUND; i++) {
        cr_assert_eq(matrix[i], 0);
    }
    clml_homography_free(result);
    return outcome;
}

static double worst_corner_error(const clml_homography *result)
{
    double worst = 0;
    for (int i = 0; i < 4; i++) {
        const clml_point_pair corner = test_transfer(TILT, i & 1 ? SIDE : 0, i & 2 ? SIDE : 0);
        worst = fmax(worst, test_transfer_error((const double *)result->matrix, corner));
    }
    return worst;
}

Test(homography, finds_a_noisy_map_among_outliers_and_repeats)
{
    g_autofree clml_point_pair *pairs = make_pairs(TILT, COUNT / 4, COUNT, 1);
    clml_homography *result = find(pairs, COUNT, true);
    cr_assert_eq(outcome_of(pairs, COUNT, true), CLML_HOMOGRAPHY_FOUND);
    cr_expect(result->inlier_count >= COUNT / 4 && result->inlier_count <= COUNT / 4 + 2);
    cr_expect_lt(worst_corner_error(result), 1.5);
    cr_expect_eq(result->matrix[2][2], 1);
    clml_homography *again = find(pairs, COUNT, true);
    cr_expect_arr_eq(again->matrix, result->matrix, sizeof result->matrix);
    clml_homography_free(result);
    clml_homography_free(again);
}

Test(homography, a_few_exact_pairs_need_the_test_off)
{
    for (size_t count = 4; count < 10; count++) {
        g_autofree clml_point_pair *pairs = make_pairs(TILT, count, count, 0);
        cr_expect_eq(outcome_of(pairs, count, true), CLML_HOMOGRAPHY_IMPLAUSIBLE);
        clml_homography *result = find(pairs, count, false);
        cr_assert_eq(result->inlier_count, count);
        cr_expect_lt(worst_corner_error(result), 0.05);
        clml_homography_free(result);
    }
}

Test(homography, a_zero_has_no_sign)
{
    for (int side = 1; side <= 64; side++) {
        const float s = (float)side;
        const clml_point_pair corners[] = {
            {0, 0, 0, 0}, {s, 0, -s, 0}, {0, s, 0, -s}, {s, s, -s, -s}};
        clml_homography *result = find(corners, G_N_ELEMENTS(corners), false);
        cr_assert_eq(result->outcome, CLML_HOMOGRAPHY_FOUND);
        for (int i = 0; i < 9; i++) {
            const double entry = result->matrix[i / 3][i % 3];
            cr_assert_not(entry == 0 && signbit(entry), "entry %d for a side of %d", i, side);
        }
        clml_homography_free(result);
    }
}

Test(homography, too_few_matches_give_none)
{
    g_autofree clml_point_pair *pairs = make_pairs(TILT, 3, 3, 0);
    for (size_t count = 0; count < 4; count++) {
        cr_expect_eq(outcome_of(count ? pairs : NULL, count, false),
                     CLML_HOMOGRAPHY_TOO_FEW_MATCHES);
    }
}

Test(homography, points_on_a_line_give_none)
{
    clml_point_pair pairs[COUNT] = {0};
    cr_expect_eq(outcome_of(pairs, COUNT, false), CLML_HOMOGRAPHY_DEGENERATE);
    for (int i = 0; i < COUNT; i++) {
        pairs[i] = test_transfer(TILT, 1.7F * i, 0.3F * i + 11);
    }
    cr_expect_eq(outcome_of(pairs, COUNT, false), CLML_HOMOGRAPHY_DEGENERATE);
    for (int i = 0; i < COUNT; i++) {
        pairs[i] = test_transfer(TILT, 1.7F * i, 0.3F * i + (float)(i % 3));
    }
    cr_expect_eq(outcome_of(pairs, COUNT, true), CLML_HOMOGRAPHY_IMPLAUSIBLE);
}

Test(homography, maps_that_no_camera_gives_are_implausible)
{
    static const double maps[][9] = {
        {-1, 0, SIDE, 0, 1, 0, 0, 0, 1},   /* Mirrored. */
        {1, 0, 0, 0, 0.05, 0, 0, 0, 1},    /* Squashed. */
        {60, 0, 0, 0, 60, 0, 0, 0, 1},     /* Blown up. */
        {1, 0, 0, 0, 1, 0, -0.0025, 0, 1}, /* Folded. */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        g_autofree clml_point_pair *pairs = make_pairs(maps[i], COUNT, COUNT, 0);
        cr_expect_eq(outcome_of(pairs, COUNT, true), CLML_HOMOGRAPHY_IMPLAUSIBLE, "map %zu", i);
        cr_expect_eq(outcome_of(pairs, COUNT, false), CLML_HOMOGRAPHY_FOUND, "map %zu", i);
    }
}

Test(homography, chance_and_repeated_matches_are_implausible)
{
    g_autofree clml_point_pair *pairs = make_pairs(TILT, 0, 20000, 0);
    cr_expect_eq(outcome_of(pairs, 30, true), CLML_HOMOGRAPHY_IMPLAUSIBLE);
    /* So crowded that chance gives dozens of inliers. */
    for (size_t i = 0; i < 20000; i++) {
        pairs[i].xb /= 4;
        pairs[i].yb /= 4;
    }
    cr_expect_eq(outcome_of(pairs, 20000, true), CLML_HOMOGRAPHY_IMPLAUSIBLE);
    for (size_t i = 0; i < COUNT; i++) {
        pairs[i] = test_transfer(TILT, pairs[i % 6].xa, pairs[i % 6].ya);
    }
    cr_expect_eq(outcome_of(pairs, COUNT, true), CLML_HOMOGRAPHY_IMPLAUSIBLE);
}

Test(homography, many_matches_to_one_point_do_not_hide_the_map)
{
    g_autofree clml_point_pair *pairs = make_pairs(TILT, COUNT / 3, COUNT, 0.5F);
    for (size_t i = COUNT / 2; i < COUNT; i++) {
        pairs[i].xb = pairs[i].yb = 100;
    }
    clml_homography *result = find(pairs, COUNT, true);
    cr_assert_eq(result->outcome, CLML_HOMOGRAPHY_FOUND);
    cr_expect_lt(worst_corner_error(result), 1);
    clml_homography_free(result);
}

static double inlier_cost(const double *matrix, const clml_point_pair *pairs,
                          const clml_homography *found)
{
    double cost = 0;
    for (size_t i = 0; i < found->pair_count; i++) {
        const clml_point_pair p = pairs[i];
        const double w = matrix[6] * p.xa + matrix[7] * p.ya + matrix[8];
        const double dx = (matrix[0] * p.xa + matrix[1] * p.ya + matrix[2]) / w - p.xb;
        const double dy = (matrix[3] * p.xa + matrix[4] * p.ya + matrix[5]) / w - p.yb;
        cost += found->inliers[i] ? dx * dx + dy * dy : 0;
    }
    return cost;
}

Test(homography, the_map_is_the_least_squares_fit_to_its_inliers)
{
    const size_t counts[] = {41, 402, 5003};
    for (size_t c = 0; c < G_N_ELEMENTS(counts); c++) {
        g_autofree clml_point_pair *pairs = make_pairs(TILT, counts[c] * 3 / 4, counts[c], 2.5F);
        clml_homography *result = find(pairs, counts[c], true);
        cr_assert_eq(result->outcome, CLML_HOMOGRAPHY_FOUND);
        const double least = inlier_cost((const double *)result->matrix, pairs, result);
        for (int i = 0; i < 16; i++) {
            double moved[9];
            memcpy(moved, result->matrix, sizeof moved);
            moved[i / 2] *= i % 2 ? 1 + 1e-4 : 1 - 1e-4;
            cr_expect_gt(inlier_cost(moved, pairs, result), least, "entry %d", i / 2);
        }
        clml_homography_free(result);
    }
}

/* Hypotheses are ranked in floats, which must not show. */
Test(homography, units_offsets_and_far_outliers_change_no_inlier)
{
    static const struct {
        float scale_a, scale_b, offset, far;
    } cases[] = {{1, 1, 0, 3e38F},     {1, 1, 2e6F, 1e12F},    {1e-20F, 1, 0, 1},
                 {1e20F, 1, 0, 1e30F}, {1e-12F, 1e-12F, 0, 1}, {1, 1e15F, 0, 1e30F}};
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autofree clml_point_pair *pairs = make_pairs(TILT, COUNT / 2, COUNT, 0.5F);
        const float a = cases[c].scale_a, b = cases[c].scale_b, offset = cases[c].offset;
        for (size_t i = 0; i < COUNT; i++) {
            const clml_point_pair p = pairs[i];
            const float away =
                i < COUNT / 2 ? 0 : 2 * SIDE; /* No outlier is an inlier by chance. */
            pairs[i] = (clml_point_pair){p.xa * a + offset, p.ya * a - offset,
                                         (p.xb + away) * b + offset, p.yb * b + offset};
        }
        pairs[0] = (clml_point_pair){cases[c].far, -cases[c].far, -cases[c].far, cases[c].far};
        clml_homography_options options = CLML_HOMOGRAPHY_OPTIONS_INIT;
        options.threshold *= b;
        options.check_plausibility = false;
        clml_homography *result;
        ASSERT_OK(clml_homography_find(pairs, COUNT, &options, &result, &test_error));
        for (size_t i = 0; i < COUNT; i++) {
            cr_assert_eq(result->inliers[i], i > 0 && i < COUNT / 2, "case %zu, pair %zu", c, i);
        }
        clml_homography_free(result);
    }
}

Test(homography, a_threshold_finer_than_floats_finds_exact_pairs)
{
    g_autofree clml_point_pair *pairs = make_pairs(TILT, 0, COUNT, 0);
    for (size_t i = 0; i < COUNT / 2; i++) {
        const float x = floorf(pairs[i].xa);
        const float y = floorf(pairs[i].ya);
        pairs[i] = (clml_point_pair){x, y, 3 * x + y + 7, 2 * y - x};
    }
    clml_homography_options options = CLML_HOMOGRAPHY_OPTIONS_INIT;
    options.threshold = 1e-7;
    clml_homography *result;
    ASSERT_OK(clml_homography_find(pairs, COUNT, &options, &result, &test_error));
    cr_expect_eq(result->inlier_count, COUNT / 2);
    clml_homography_free(result);
}

Test(homography, the_larger_of_two_planes_wins)
{
    for (size_t count = 500; count <= 5000; count *= 10) {
        g_autofree clml_point_pair *pairs = make_pairs(TILT, count, count, 1);
        for (size_t i = 0; i < count * 2 / 5; i++) {
            pairs[i].xb += SIDE;
        }
        clml_homography *result = find(pairs, count, true);
        cr_expect_eq(result->inlier_count, count * 3 / 5);
        clml_homography_free(result);
    }
}

Test(homography, refuses_bad_input)
{
    clml_homography *result;
    const clml_point_pair pairs[] = {{0, 0, 0, 0}, {1, NAN, 2, 3}};
    ASSERT_FAILS(clml_homography_find(pairs, 2, NULL, &result, &test_error), CLML_ERROR_ARGUMENT,
                 "pair 1");
    clml_homography_options bad[] = {CLML_HOMOGRAPHY_OPTIONS_INIT, CLML_HOMOGRAPHY_OPTIONS_INIT,
                                     CLML_HOMOGRAPHY_OPTIONS_INIT};
    const char *const names[] = {"threshold", "confidence", "max_rounds"};
    bad[0].threshold = 0;
    bad[1].confidence = 1.5;
    bad[2].max_rounds = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        ASSERT_FAILS(clml_homography_find(pairs, 1, &bad[i], &result, &test_error),
                     CLML_ERROR_ARGUMENT, names[i]);
    }
}
