/* Scoring hypotheses, and verifying batches of pairs, on the device against the reference. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include "core/error.h"
#include "core/parallel.h"
#include "core/sizes.h"
#include "match/geometry/homography.h"
#include "match/geometry/score.h"
#include "match/geometry/verifier.h"
#include "match/matching.h"

TestSuite(verifier, .timeout = 300);
TestSuite(kernels_verify, .timeout = 300);

enum {
    SIDE = 800,
    HYPOTHESES = 45,
};

static const double THRESHOLD = 3;
static const matrix3 TILT = {{{0.9, 0.3, -40}, {-0.2, 0.95, 150}, {2e-4, -1e-4, 1}}};

static double within(double size)
{
    return g_rand_double_range(test_random(), -size, size);
}

/* The first `right` pairs follow TILT, with noise of about the threshold. The rest are random. */
static clml_point_pair *make_pairs(size_t right, size_t count)
{
    clml_point_pair *pairs = g_new(clml_point_pair, count + 1);
    for (size_t i = 0; i < count; i++) {
        const float x = (float)fabs(within(SIDE));
        pairs[i] = test_transfer((const double *)TILT.m, x, (float)fabs(within(SIDE)));
        pairs[i].xb += (float)within(i < right ? THRESHOLD : SIDE);
        pairs[i].yb += (float)within(i < right ? THRESHOLD : SIDE);
    }
    return pairs;
}

/* Near TILT or, for Sampson's residual, near a fundamental matrix that TILT agrees with. */
static matrix3 make_matrix(verify_residual residual)
{
    matrix3 map = TILT;
    for (int i = 0; i < 9; i++) {
        map.m[i / 3][i % 3] *= 1 + within(0.003);
    }
    const double x = within(3 * SIDE);
    const double y = within(3 * SIDE);
    const matrix3 epipole = {{{0, -1, y}, {1, 0, -x}, {-y, x, 0}}};
    return residual == VERIFY_TRANSFER ? map : matrix3_multiply(epipole, map);
}

typedef struct scoring {
    clml_point_pair *pairs;
    pair_frame frame;
    matrix3 in_pixels[HYPOTHESES];
    verify_matrix matrices[HYPOTHESES];
    int32_t costs[HYPOTHESES];
    score_request request;
} scoring;

/* 0, or of any size that a float has. */
static float make_extreme(void)
{
    const int exponent = g_rand_int_range(test_random(), -150, 128);
    return exponent % 4 == 0 ? 0 : (float)ldexp(within(1), exponent % 3 ? exponent / 4 : exponent);
}

static void scoring_init(scoring *s, verify_residual residual, size_t count, bool is_extreme)
{
    s->pairs = make_pairs(count - count / 4, count);
    for (size_t i = 0; i < count && is_extreme; i++) {
        s->pairs[i] =
            (clml_point_pair){make_extreme(), make_extreme(), make_extreme(), make_extreme()};
    }
    s->frame =
        frame_choose(s->pairs, count, is_extreme ? fabsf(make_extreme()) + 1e-40 : THRESHOLD);
    for (size_t h = 0; h < HYPOTHESES; h++) {
        s->in_pixels[h] = make_matrix(residual);
        for (int i = 0; i < 9 && is_extreme; i++) {
            s->in_pixels[h].m[i / 3][i % 3] = h == 0 ? 0 : h == 1 ? NAN : make_extreme();
        }
        s->matrices[h] = frame_matrix(&s->frame, residual, s->in_pixels[h]);
    }
    s->request = (score_request){s->pairs, count, &s->frame, s->matrices, HYPOTHESES, s->costs};
}

static int32_t reference_cost(verify_residual residual, const scoring *s, size_t hypothesis)
{
    int32_t cost;
    const score_request one = {s->pairs, s->request.count, &s->frame, &s->matrices[hypothesis], 1,
                               &cost};
    ASSERT_OK(score_in_reference(residual, &one, SCORE_EVERY_COST, &test_error));
    return cost;
}

static double squared_residual(verify_residual residual, matrix3 matrix, clml_point_pair p)
{
    double line[3];
    double back[3];
    for (int i = 0; i < 3; i++) {
        line[i] = matrix.m[i][0] * p.xa + matrix.m[i][1] * p.ya + matrix.m[i][2];
        back[i] = matrix.m[0][i] * p.xb + matrix.m[1][i] * p.yb + matrix.m[2][i];
    }
    if (residual == VERIFY_TRANSFER) {
        return pow(line[0] / line[2] - p.xb, 2) + pow(line[1] / line[2] - p.yb, 2);
    }
    return pow(line[0] * p.xb + line[1] * p.yb + line[2], 2) /
           (pow(line[0], 2) + pow(line[1], 2) + pow(back[0], 2) + pow(back[1], 2));
}

Test(verifier, a_score_is_the_sum_of_the_capped_squared_residuals)
{
    for (verify_residual residual = VERIFY_TRANSFER; residual <= VERIFY_SAMPSON; residual++) {
        scoring s;
        scoring_init(&s, residual, 301, false);
        /* Units that differ between the images must cancel. */
        s.frame.a.unit *= 4;
        s.frame.scale.limit_a /= 16;
        for (size_t h = 0; h < HYPOTHESES; h++) {
            s.matrices[h] = frame_matrix(&s.frame, residual, s.in_pixels[h]);
            double expected = 0;
            for (size_t i = 0; i < s.request.count; i++) {
                expected += fmin(
                    squared_residual(residual, s.in_pixels[h], s.pairs[i]) / pow(THRESHOLD, 2), 1);
            }
            cr_assert_lt(expected, 0.95 * s.request.count);
            cr_assert_float_eq(reference_cost(residual, &s, h) / s.frame.scale.outlier_cost,
                               expected, 3e-4 * expected);
        }
        g_free(s.pairs);
    }
}

#ifdef __x86_64__
Test(verifier, flushing_subnormal_numbers_changes_no_cost)
{
    const unsigned mode = _mm_getcsr();
    for (int round = 0; round < 200; round++) {
        const verify_residual residual = round % 2 ? VERIFY_SAMPSON : VERIFY_TRANSFER;
        scoring s;
        scoring_init(&s, residual, VERIFY_STRIP_MATCHES, true);
        static verify_strip strip;
        frame_fill_strip(&s.frame, s.pairs, VERIFY_STRIP_MATCHES, &strip);
        for (size_t k = 0; k < (size_t)HYPOTHESES * VERIFY_STRIP_MATCHES; k++) {
            const volatile verify_strip *at = &strip;
            const size_t i = k / HYPOTHESES;
            volatile int32_t costs[2];
            for (int flushes = 1; flushes >= 0; flushes--) {
                _mm_setcsr(flushes ? mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON : mode);
                costs[flushes] = verify_cost(residual, &s.matrices[k % HYPOTHESES], s.frame.scale,
                                             at->xa[i], at->ya[i], at->xb[i], at->yb[i]);
            }
            if (costs[0] != costs[1] || costs[0] < 0 || costs[0] > s.frame.scale.outlier_cost) {
                cr_assert_fail("%d, and %d when flushed", costs[0], costs[1]);
            }
        }
        g_free(s.pairs);
    }
}
#endif

static void expect_reference_scores(clml_context *context, verify_residual residual,
                                    const size_t *counts, size_t count)
{
    g_autofree scoring *all = g_new(scoring, count);
    g_autofree score_request *requests = g_new(score_request, count);
    for (size_t i = 0; i < count; i++) {
        scoring_init(&all[i], residual, counts[i], i % 3 == 2);
        requests[i] = all[i].request;
    }
    device_scorer *scorer;
    ASSERT_OK(device_scorer_create(context, residual, &scorer, &test_error));
    ASSERT_OK(device_scorer_run(scorer, requests, count, &test_error));
    device_scorer_destroy(scorer);
    for (size_t i = 0; i < count; i++) {
        for (size_t h = 0; h < HYPOTHESES; h++) {
            cr_assert_eq(all[i].costs[h], reference_cost(residual, &all[i], h),
                         "residual %d, %zu matches, hypothesis %zu", residual, counts[i], h);
        }
        g_free(all[i].pairs);
    }
}

Test(kernels_verify, every_schedule_gives_the_reference_scores)
{
    static const size_t counts[] = {5, 257, 19};
    for (size_t s = 0; s < TEST_SCHEDULE_COUNT; s++) {
        clml_context *context = test_context(test_device(), TEST_SCHEDULES[s]);
        expect_reference_scores(context, s % 2 ? VERIFY_SAMPSON : VERIFY_TRANSFER, counts,
                                COUNT_OF(counts));
        clml_context_destroy(context);
    }
}

Test(verifier, scores_are_exact_in_little_memory_and_in_short_launches)
{
    static const size_t counts[] = {1, 7, 2000, 8, 255, 3001, 256, 40000, 513};
    static const struct {
        const char *schedule;
        uint64_t limit;
    } cases[] = {{"", 0}, {"", 64 << 10}, {"", 1 << 20}, {"gflops=1", 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const uint64_t limit = cases[i / 2].limit;
        clml_context *context = test_limited_context(test_device(), cases[i / 2].schedule, limit);
        expect_reference_scores(context, i % 2 ? VERIFY_SAMPSON : VERIFY_TRANSFER, counts,
                                COUNT_OF(counts));
        cr_expect(limit == 0 || test_stats(context).peak_device_bytes <= limit);
        clml_context_destroy(context);
    }
}

/* ---- Batches ---- */

enum {
    JOBS = 70,
    BAD_JOB = 40,
};

typedef struct batches {
    verifier *shared;
    verify_job jobs[JOBS];
    size_t size;
} batches;

static clml_status run_one_batch(size_t task, G_GNUC_UNUSED size_t thread, void *user,
                                 clml_error *error)
{
    batches *all = user;
    const size_t first = task * all->size;
    return verifier_run(all->shared, all->jobs + first, MIN(all->size, JOBS - first), error);
}

static void expect_same(const clml_homography *got, const clml_homography *expected)
{
    cr_assert_eq(got->outcome, expected->outcome);
    cr_assert_eq(got->pair_count, expected->pair_count);
    cr_assert_eq(got->inlier_count, expected->inlier_count);
    cr_assert_arr_eq(got->matrix, expected->matrix, sizeof got->matrix);
    cr_assert_eq(memcmp(got->inliers, expected->inliers, got->pair_count), 0);
}

/* The pairs are empty, unrelated, hard or easy, so their searches end in different waves. */
static void expect_results_of_single_pairs(clml_context *context)
{
    batches all;
    clml_homography *expected[JOBS];
    size_t found = 0;
    for (size_t i = 0; i < JOBS; i++) {
        const size_t count =
            i < 6 ? i : (size_t)g_rand_int_range(test_random(), 20, i % 9 ? 400 : 3000);
        all.jobs[i] = (verify_job){make_pairs(count * (i % 5) / 4, count), count, NULL};
        ASSERT_OK(clml_homography_find(all.jobs[i].pairs, count, NULL, &expected[i], &test_error));
        found += expected[i]->outcome == CLML_HOMOGRAPHY_FOUND;
    }
    cr_assert(found > JOBS / 2 && found < JOBS * 4 / 5);
    ransac_settings settings;
    ASSERT_OK(homography_settings(NULL, &settings, &test_error));
    ASSERT_OK(verifier_create(context, &settings, &all.shared, &test_error));
    for (all.size = 3; all.size < 2 * JOBS; all.size *= 30) {
        ASSERT_OK(parallel_try(size_div_up(JOBS, all.size), 4, run_one_batch, &all, &test_error));
        for (size_t i = 0; i < JOBS; i++) {
            expect_same(all.jobs[i].result, expected[i]);
            clml_homography_free(all.jobs[i].result);
        }
    }
    for (size_t i = 0; i < JOBS; i++) {
        clml_homography_free(expected[i]);
        g_free((void *)all.jobs[i].pairs);
    }
    verifier_destroy(all.shared);
    clml_context_destroy(context);
}

Test(verifier, a_result_depends_on_neither_the_batch_nor_the_device)
{
    expect_results_of_single_pairs(test_context("ref", NULL));
    expect_results_of_single_pairs(test_context(test_device(), NULL));
}

Test(verifier, two_devices_give_the_same_results)
{
    expect_results_of_single_pairs(test_context(test_two_devices(), "split=even"));
}

Test(verifier, a_bad_pair_ends_the_run_after_the_earlier_ones)
{
    const char *const devices[] = {"ref", test_device()};
    g_autofree clml_point_pair *good = make_pairs(50, 50);
    const clml_point_pair bad = {1, 2, INFINITY, 4};
    ransac_settings settings;
    ASSERT_OK(homography_settings(NULL, &settings, &test_error));
    for (size_t d = 0; d < COUNT_OF(devices); d++) {
        verify_job jobs[JOBS];
        for (size_t i = 0; i < JOBS; i++) {
            jobs[i] = i == BAD_JOB ? (verify_job){&bad, 1, NULL} : (verify_job){good, 50, NULL};
        }
        clml_context *context = test_context(devices[d], NULL);
        verifier *shared;
        ASSERT_OK(verifier_create(context, &settings, &shared, &test_error));
        ASSERT_FAILS(verifier_run(shared, jobs, JOBS, &test_error), CLML_ERROR_ARGUMENT, "finite");
        for (size_t i = 0; i < JOBS; i++) {
            cr_assert_eq(jobs[i].result != NULL, i < BAD_JOB, "job %zu on %s", i, devices[d]);
            clml_homography_free(jobs[i].result);
        }
        verifier_destroy(shared);
        clml_context_destroy(context);
    }
}

/* ---- Through clml_match_pairs ---- */

static clml_status expect_as_alone(const clml_matched_pair *pair, G_GNUC_UNUSED clml_output *text,
                                   void *inliers, clml_error *error)
{
    clml_homography *alone;
    TRY(clml_homography_find(pair->points, pair->matches->count, NULL, &alone, error));
    const clml_homography *got = pair->homography;
    const bool is_same = got->outcome == alone->outcome && got->pair_count == alone->pair_count &&
                         memcmp(got->inliers, alone->inliers, got->pair_count) == 0;
    clml_homography_free(alone);
    g_atomic_int_add((int *)inliers, (int)got->inlier_count);
    return is_same ? CLML_OK
                   : FAIL(error, CLML_ERROR_DEVICE, "%zu and %zu differ", pair->a, pair->b);
}

/* Under the lower limit, the descriptors are streamed through all the memory that is left. */
Test(verifier, shares_little_memory_with_the_matcher)
{
    enum {
        FEATURES = 1200,
        IMAGES = 4
    };
    g_autofree clml_point_pair *pairs = make_pairs(FEATURES / 2, FEATURES);
    g_autofree uint8_t *descriptors = g_malloc((size_t)FEATURES * CLML_SIFT_DESCRIPTOR_BYTES);
    g_autofree clml_keypoint *keypoints = g_new0(clml_keypoint, (size_t)2 * FEATURES);
    for (size_t i = 0; i < (size_t)FEATURES * CLML_SIFT_DESCRIPTOR_BYTES; i++) {
        descriptors[i] = g_rand_int(test_random());
    }
    for (size_t i = 0; i < FEATURES; i++) {
        keypoints[i] = (clml_keypoint){.x = pairs[i].xa, .y = pairs[i].ya};
        keypoints[FEATURES + i] = (clml_keypoint){.x = pairs[i].xb, .y = pairs[i].yb};
    }
    const clml_features a = {.count = FEATURES, .keypoints = keypoints, .descriptors = descriptors};
    clml_features b = a;
    b.keypoints += FEATURES;
    const clml_features *const features[IMAGES] = {&a, &b, NULL, &a};
    clml_pair_list *list;
    ASSERT_OK(clml_pair_list_create((clml_names){(const char *[]){"p", "q", "r", "s"}, IMAGES}, 0,
                                    &list, &test_error));
    for (uint64_t limit = 256 << 10; limit <= 64 << 20; limit *= 256) {
        test_matcher rig = {test_limited_context(test_device(), NULL, limit), NULL, ""};
        ASSERT_OK(clml_matcher_create(rig.context, &rig.matcher, &test_error));
        int inliers = 0;
        clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
        options.homography = &(const clml_homography_options)CLML_HOMOGRAPHY_OPTIONS_INIT;
        options.on_pair = expect_as_alone;
        options.on_pair_user = &inliers;
        ASSERT_OK(clml_match_pairs(rig.matcher, list, features, &options, NULL, &test_error));
        cr_expect_gt(inliers, FEATURES * 3 / 2);
        cr_expect_leq(test_stats(rig.context).peak_device_bytes, limit);
        test_matcher_close(rig);
    }
    clml_pair_list_destroy(list);
}
