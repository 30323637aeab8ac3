#include <float.h>
#include <math.h>

#include "match/geometry/epipolar.h"
#include "match/geometry/fundamental.h"
#include "match/geometry/verifier.h"
#include "match/matching.h"
#include "match/scenes.h"

TestSuite(fundamental, .timeout = 120);

enum {
    REPEATS = 5
};

/* Checks what every result promises. */
static void check_result(const clml_fundamental *result, const clml_point_pair *pairs,
                         double threshold)
{
    const bool is_found = result->outcome == CLML_FUNDAMENTAL_FOUND;
    size_t inliers = 0;
    for (size_t i = 0; i < result->pair_count; i++) {
        const double distance = scene_distance(result->matrix, pairs[i]);
        cr_assert(result->inliers[i] == (distance <= threshold) ||
                  fabs(distance - threshold) < 1e-9);
        inliers += result->inliers[i];
    }
    cr_assert_eq(inliers, result->inlier_count);
    matrix3 f;
    memcpy(f.m, result->matrix, sizeof f.m);
    cr_assert_float_eq(matrix3_dot(f, f), is_found, 1e-12);
    const matrix3 cofactors = matrix3_cofactors(f);
    cr_assert_leq(fabs(matrix3_dot(f, cofactors)), 1e-9 * sqrt(matrix3_dot(cofactors, cofactors)));
    cr_assert(is_found || !result->is_planar);
}

static clml_fundamental *find(const clml_point_pair *pairs, size_t count, double threshold,
                              bool is_checked)
{
    clml_fundamental_options options = CLML_FUNDAMENTAL_OPTIONS_INIT;
    options.threshold = threshold;
    options.check_plausibility = is_checked;
    clml_fundamental *result;
    ASSERT_OK(clml_fundamental_find(pairs, count, &options, &result, &test_error));
    cr_assert_eq(result->pair_count, count);
    check_result(result, pairs, threshold);
    return result;
}

static clml_fundamental_outcome outcome_of(const clml_point_pair *pairs, size_t count,
                                           bool is_checked)
{
    clml_fundamental *result = find(pairs, count, 3, is_checked);
    const clml_fundamental_outcome outcome = result->outcome;
    clml_fundamental_free(result);
    return outcome;
}

/* The root mean square distance of the exact pairs from `first` to `end`. */
static double error_of(const clml_fundamental *result, const scene *s, size_t first, size_t end)
{
    double sum = 0;
    for (size_t i = first; i < end; i++) {
        sum += pow(scene_distance(result->matrix, s->exact[i]), 2);
    }
    return sqrt(sum / (double)(end - first));
}

static size_t inliers_among(const clml_fundamental *result, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        count += result->inliers[i];
    }
    return count;
}

Test(fundamental, seven_exact_pairs_give_the_cameras_matrix)
{
    size_t missed = 0;
    for (int i = 0; i < 400; i++) {
        const scene s = scene_make((scene_shape){i % SCENE_ROTATION, 20, 20, 0, 0});
        matrix3 solutions[EPIPOLAR_MAX_SOLUTIONS];
        const size_t count = epipolar_through(s.exact, solutions);
        double least = INFINITY;
        for (size_t k = 0; k < count; k++) {
            const matrix3 *f = &solutions[k];
            double worst = 0;
            for (size_t n = 0; n < s.shape.count; n++) {
                worst = fmax(worst, scene_distance(f->m, s.exact[n]));
                cr_assert(n >= EPIPOLAR_SAMPLE || worst < 1e-6);
            }
            least = fmin(least, worst);
        }
        missed += !(least < 0.1);
        scene_free(s);
    }
    cr_expect_leq(missed, 8); /* Rounding to floats spoils a sample that is nearly degenerate. */
}

/* Least squares on the right matches alone has an error of noise * sqrt(7 / right). */
Test(fundamental, is_nearly_as_exact_as_a_fit_to_the_right_matches)
{
    static const scene_shape shapes[] = {
        {.count = 200, .right = 160, .noise = 0.2},
        {.count = 1000, .right = 400, .noise = 0.3},
        {.count = 1000, .right = 600, .noise = 0.7},
        {.count = 5000, .right = 3500, .noise = 0.1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        scene_shape shape = shapes[i];
        const int runs = REPEATS * SCENE_ROTATION;
        double error = 0;
        for (int run = 0; run < runs; run++) {
            shape.motion = run % SCENE_ROTATION;
            const scene s = scene_make(shape);
            clml_fundamental *result = find(s.pairs, shape.count, 3, true);
            cr_assert_geq(inliers_among(result, 0, shape.right), shape.right - 2);
            cr_assert_leq(inliers_among(result, shape.right, shape.count),
                          (shape.count - shape.right) / 50 + 4);
            cr_assert_not(result->is_planar);
            error += error_of(result, &s, 0, shape.count) / runs;
            clml_fundamental_free(result);
            scene_free(s);
        }
        cr_expect_lt(error, 1.4 * shape.noise * sqrt(7.0 / (double)shape.right), "shape %zu", i);
    }
}

/* The true matrix has 68.3% of the right matches within one standard deviation. */
Test(fundamental, a_threshold_within_the_noise_keeps_as_many_as_the_true_matrix)
{
    size_t kept = 0;
    for (int run = 0; run < 20; run++) {
        const scene s = scene_make((scene_shape){run % SCENE_ROTATION, 600, 500, 0, 1});
        clml_fundamental *result = find(s.pairs, 600, 1, true);
        kept += inliers_among(result, 0, 500);
        cr_expect_lt(error_of(result, &s, 0, 600), 0.4);
        clml_fundamental_free(result);
        scene_free(s);
    }
    cr_expect_gt((double)kept, 0.675 * 20 * 500);
}

Test(fundamental, a_dominant_plane_does_not_hide_the_points_off_it)
{
    static const scene_shape shapes[] = {
        {.count = 500, .right = 300, .on_plane = 270, .noise = 0.3},
        {.count = 6000, .right = 5000, .on_plane = 4960, .noise = 0.3},
        {.count = 200, .right = 200, .on_plane = 185, .noise = 0},
    };
    for (size_t run = 0; run < G_N_ELEMENTS(shapes) * SCENE_ROTATION * 3; run++) {
        scene_shape shape = shapes[run % G_N_ELEMENTS(shapes)];
        shape.motion = run % SCENE_ROTATION;
        const scene s = scene_make(shape);
        clml_fundamental *result = find(s.pairs, shape.count, 3, true);
        cr_expect_eq(inliers_among(result, 0, shape.right), shape.right, "run %zu", run);
        cr_expect_lt(error_of(result, &s, shape.on_plane, shape.count), 0.6, "run %zu", run);
        cr_expect_not(result->is_planar, "run %zu", run);
        clml_fundamental_free(result);
        scene_free(s);
    }
}

/* A repeated pattern gives such matches in a stereo pair. They agree on a slightly wrong matrix. */
Test(fundamental, wrong_matches_far_along_their_lines_do_not_bend_the_matrix)
{
    const scene s = scene_make((scene_shape){SCENE_RECTIFIED, 2000, 2000, 0, 0.3});
    for (size_t i = 0; i < 10; i++) {
        s.pairs[i].xb += 900;
        s.pairs[i].yb += 1.5F;
    }
    clml_fundamental *result = find(s.pairs, 2000, 3, true);
    cr_expect_lt(error_of(result, &s, 0, 2000), 0.035);
    clml_fundamental_free(result);
    scene_free(s);
}

Test(fundamental, a_plane_or_a_rotation_keeps_its_matches_and_is_marked)
{
    size_t marked = 0;
    for (int run = 0; run < 30; run++) {
        const scene_motion motion = run % (SCENE_ROTATION + 1);
        const size_t on_plane = motion == SCENE_ROTATION ? 0 : 300;
        const scene s = scene_make((scene_shape){motion, 400, 300, on_plane, run % 3 * 0.25});
        clml_fundamental *result = find(s.pairs, 400, 3, true);
        cr_expect_eq(inliers_among(result, 0, 300), 300);
        cr_expect_leq(result->inlier_count, 310);
        marked += result->is_planar;
        clml_fundamental_free(result);
        scene_free(s);
    }
    cr_expect_geq(marked, 28); /* Wrong matches may agree on an epipole by chance. */
}

Test(fundamental, a_picture_matches_itself)
{
    const scene s = scene_make((scene_shape){SCENE_SIDEWAYS, 100, 100, 0, 0});
    for (size_t i = 0; i < 100; i++) {
        s.pairs[i].xb = s.pairs[i].xa;
        s.pairs[i].yb = s.pairs[i].ya;
    }
    clml_fundamental *result = find(s.pairs, 100, 3, true);
    cr_expect(result->inlier_count == 100 && result->is_planar);
    clml_fundamental_free(result);
    scene_free(s);
}

Test(fundamental, a_few_exact_pairs_need_the_test_off)
{
    const scene s = scene_make((scene_shape){SCENE_ORBIT, 30, 30, 0, 0});
    for (size_t count = 0; count < 7; count++) {
        cr_expect_eq(outcome_of(count ? s.pairs : NULL, count, false),
                     CLML_FUNDAMENTAL_TOO_FEW_MATCHES);
    }
    for (size_t count = 7; count < 15; count++) {
        cr_expect_eq(outcome_of(s.pairs, count, true), CLML_FUNDAMENTAL_IMPLAUSIBLE);
        clml_fundamental *result = find(s.pairs, count, 3, false);
        cr_expect_eq(result->inlier_count, count);
        cr_expect(count == 7 || error_of(result, &s, 0, 30) < 0.1, "%zu pairs", count);
        clml_fundamental_free(result);
    }
    cr_expect_eq(outcome_of(s.pairs, 16, true), CLML_FUNDAMENTAL_FOUND);
    scene_free(s);
}

Test(fundamental, points_on_a_line_give_none)
{
    clml_point_pair pairs[100] = {0};
    cr_expect_eq(outcome_of(pairs, 100, false), CLML_FUNDAMENTAL_DEGENERATE);
    for (int i = 0; i < 100; i++) {
        pairs[i] = (clml_point_pair){8 * i, 2 * i + 11, 7 * i, 300 - i};
    }
    cr_expect_eq(outcome_of(pairs, 100, false), CLML_FUNDAMENTAL_DEGENERATE);
    for (int i = 0; i < 100; i++) {
        pairs[i].ya += (float)(i % 3);
        pairs[i].yb += (float)(i % 2);
    }
    cr_expect_eq(outcome_of(pairs, 100, true), CLML_FUNDAMENTAL_IMPLAUSIBLE);
}

Test(fundamental, chance_and_repeated_matches_are_implausible)
{
    const scene s = scene_make((scene_shape){SCENE_SIDEWAYS, 5000, 0, 0, 0});
    for (size_t count = 20; count < 5000; count *= 2) {
        cr_expect_eq(outcome_of(s.pairs, count, true), CLML_FUNDAMENTAL_IMPLAUSIBLE);
    }
    /* Most points of both images lie in a thin strip, where chance gives hundreds of inliers. */
    for (size_t i = 100; i < 5000; i++) {
        s.pairs[i].ya /= 30;
        s.pairs[i].yb /= 30;
    }
    cr_expect_eq(outcome_of(s.pairs, 5000, true), CLML_FUNDAMENTAL_IMPLAUSIBLE);
    for (size_t i = 0; i < 400; i++) {
        s.pairs[i] = s.exact[i % 12];
    }
    cr_expect_eq(outcome_of(s.pairs, 400, true), CLML_FUNDAMENTAL_IMPLAUSIBLE);
    scene_free(s);
}

/* With an epipole on that point, all of them would be inliers. */
Test(fundamental, many_matches_to_one_point_do_not_hide_the_matrix)
{
    for (int run = 0; run < 2 * SCENE_ROTATION; run++) {
        const scene s = scene_make((scene_shape){run % SCENE_ROTATION, 400, 200, 0, 0.3});
        for (size_t i = 220; i < 400; i++) {
            s.pairs[i].xb = s.pairs[i].yb = 100;
        }
        clml_fundamental *result = find(s.pairs, 400, 3, true);
        cr_expect_lt(error_of(result, &s, 0, 400), 0.3, "run %d", run);
        clml_fundamental_free(result);
        scene_free(s);
    }
}

Test(fundamental, neither_units_nor_far_points_matter)
{
    static const float units[] = {1e-3F, 1, 100};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        const scene s = scene_make((scene_shape){SCENE_ORBIT, 300, 200, 0, 0.3});
        const float unit = units[i];
        for (clml_point_pair *p = s.pairs; p < s.pairs + 300; p++) {
            *p = (clml_point_pair){unit * (p->xa + 20000), unit * p->ya, unit * p->xb,
                                   unit * (p->yb - 9000)};
        }
        s.pairs[298] = (clml_point_pair){FLT_MAX, -FLT_MAX, 5, 1e20F};
        s.pairs[299] = (clml_point_pair){1e9F, 0, FLT_MIN, 0};
        clml_fundamental *result = find(s.pairs, 300, 3 * unit, true);
        cr_expect_eq(inliers_among(result, 0, 200), 200, "unit %g", unit);
        cr_expect_leq(result->inlier_count, 210);
        clml_fundamental_free(result);
        scene_free(s);
    }
}

Test(fundamental, extreme_coordinates_give_a_finite_matrix_or_none)
{
    for (int exponent = -140; exponent < 120; exponent += 2) {
        const float unit = ldexpf(1, exponent);
        float values[4 * 60];
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            values[i] = unit * (float)g_rand_int_range(test_random(), 0, 12);
        }
        clml_point_pair pairs[60];
        memcpy(pairs, values, sizeof pairs);
        clml_fundamental *result = find(pairs, G_N_ELEMENTS(pairs), 3.0 * unit, false);
        cr_expect(result->outcome != CLML_FUNDAMENTAL_FOUND || result->inlier_count >= 7);
        clml_fundamental_free(result);
    }
}

Test(fundamental, a_device_gives_the_result_of_the_host)
{
    scene scenes[12];
    verify_job jobs[G_N_ELEMENTS(scenes)];
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        const size_t count = i * i * 15;
        const size_t right = count * (i % 4) / 3;
        scenes[i] = scene_make((scene_shape){i % 5, count, right, right * (i % 3) / 2, 0.4});
        jobs[i] = (verify_job){scenes[i].pairs, count, NULL};
    }
    clml_context *context = test_context(test_device(), NULL);
    ransac_settings settings;
    verifier *on_device;
    ASSERT_OK(fundamental_settings(NULL, &settings, &test_error));
    ASSERT_OK(verifier_create(context, &settings, &on_device, &test_error));
    ASSERT_OK(verifier_run(on_device, jobs, G_N_ELEMENTS(jobs), &test_error));
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        clml_fundamental *got = jobs[i].result;
        clml_fundamental *expected = find(jobs[i].pairs, jobs[i].count, 3, true);
        cr_expect(got->outcome == expected->outcome && got->is_planar == expected->is_planar);
        cr_expect_arr_eq(got->matrix, expected->matrix, sizeof got->matrix);
        cr_expect_eq(memcmp(got->inliers, expected->inliers, jobs[i].count), 0);
        clml_fundamental_free(got);
        clml_fundamental_free(expected);
        scene_free(scenes[i]);
    }
    verifier_destroy(on_device);
    clml_context_destroy(context);
}

Test(fundamental, refuses_bad_input)
{
    clml_fundamental *result;
    const clml_point_pair pairs[] = {{0, 0, 0, 0}, {1, NAN, 2, 3}};
    ASSERT_FAILS(clml_fundamental_find(pairs, 2, NULL, &result, &test_error), CLML_ERROR_ARGUMENT,
                 "pair 1");
    ASSERT_FAILS(clml_fundamental_find(NULL, 2, NULL, &result, &test_error), CLML_ERROR_ARGUMENT,
                 "pairs is NULL");
    clml_fundamental_options options = CLML_FUNDAMENTAL_OPTIONS_INIT;
    options.threshold = 0;
    ASSERT_FAILS(clml_fundamental_find(pairs, 1, &options, &result, &test_error),
                 CLML_ERROR_ARGUMENT, "threshold");
}
