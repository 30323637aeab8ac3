#include <math.h>
#include <string.h>

#include "match/backend.h"
#include "match/matching.h"

TestSuite(matcher, .timeout = 300);
TestSuite(kernels_match, .timeout = 900);
TestSuite(slow_matcher, .timeout = 600);

static const size_t BYTES = CLML_SIFT_DESCRIPTOR_BYTES;

static clml_match_options options_of(double ratio, bool cross_check)
{
    clml_match_options options = CLML_MATCH_OPTIONS_INIT;
    options.ratio = ratio;
    options.cross_check = cross_check;
    return options;
}

static void expect_as_reference(test_matcher rig, size_t a_count, size_t b_count, bool cross_check)
{
    GRand *random = test_random();
    g_autofree uint8_t *a = test_hard_descriptors(random, a_count + b_count);
    const uint8_t *b = a + a_count * BYTES;
    const clml_match_options options = options_of(1, cross_check);
    const test_matcher reference = test_matcher_open("ref", NULL);
    clml_matches *expected = test_match(reference, a, a_count, b, b_count, &options);
    clml_matches *got = test_match(rig, a, a_count, b, b_count, &options);
    cr_assert(cross_check ? expected->count > 0 : expected->count == a_count);
    cr_assert_eq(got->count, expected->count);
    cr_assert_arr_eq(got->matches, expected->matches, got->count * sizeof(clml_match),
                     "%zu against %zu, schedule \"%s\"", a_count, b_count, rig.schedule);
    clml_matches_free(expected);
    clml_matches_free(got);
    test_matcher_close(reference);
}

Test(kernels_match, every_schedule_gives_the_reference_matches)
{
    for (size_t s = 0; s < TEST_SCHEDULE_COUNT; s++) {
        const test_matcher rig = test_matcher_open(test_device(), TEST_SCHEDULES[s]);
        expect_as_reference(rig, 19, 29, s % 2);
        test_matcher_close(rig);
    }
}

Test(matcher, partial_tiles_count_on_every_schedule)
{
    static const size_t counts[] = {1, 2, 63, 255, 256, 257, 1031};
    /* On NVIDIA the first three take dp4a or plain floats in place of the tensor cores. */
    static const char *const more[] = {"local=1", "group=16", "vendor=off", TEST_TENSOR_SCHEDULE};
    for (size_t s = 0; s < TEST_SCHEDULE_COUNT + COUNT_OF(more); s++) {
        const test_matcher rig = test_matcher_open(
            test_device(),
            s < TEST_SCHEDULE_COUNT ? TEST_SCHEDULES[s] : more[s - TEST_SCHEDULE_COUNT]);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            expect_as_reference(rig, counts[i], counts[COUNT_OF(counts) - 1 - i], false);
            expect_as_reference(rig, counts[i], counts[i], true);
        }
        test_matcher_close(rig);
    }
}

static void on_both(void (*check)(test_matcher))
{
    const char *const devices[] = {"ref", test_device()};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        const test_matcher rig = test_matcher_open(devices[i], NULL);
        check(rig);
        test_matcher_close(rig);
    }
}

static void check_short_launches(test_matcher rig)
{
    rig.matcher->range_distances = (size_t)2 * MATCH_BLOCK * MATCH_BLOCK;
    expect_as_reference(rig, 700, 1300, false);
    expect_as_reference(rig, 700, 1300, true);
}

static test_matcher open_limited(const char *schedule, uint64_t limit)
{
    test_matcher rig = {test_limited_context(test_device(), schedule, limit), NULL, schedule};
    ASSERT_OK(clml_matcher_create(rig.context, &rig.matcher, &test_error));
    return rig;
}

Test(matcher, sets_larger_than_the_memory_limit_give_the_same_matches)
{
    /* Both sets on the host, twice; then only the larger. */
    const uint64_t limits[] = {256 << 10, 400 << 10, (16 << 20) + (512 << 10)};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const test_matcher rig = open_limited(TEST_SCHEDULES[i % 2], limits[i]);
        expect_as_reference(rig, 1100, 3333, true);
        expect_as_reference(rig, 3333, 1, false);
        const clml_stats stats = test_stats(rig.context);
        cr_assert(stats.moved_bytes > 0 && stats.peak_device_bytes <= limits[i]);
        test_matcher_close(rig);
    }
}

Test(matcher, the_reference_does_not_depend_on_its_threads)
{
    for (size_t threads = 1; threads <= 7; threads += 6) {
        test_matcher rig = {.context = test_reference_context(threads), .schedule = ""};
        ASSERT_OK(clml_matcher_create(rig.context, &rig.matcher, &test_error));
        expect_as_reference(rig, 1500, 400, true);
        test_matcher_close(rig);
    }
}

Test(matcher, short_launches_give_the_same_matches)
{
    on_both(check_short_launches);
}

/* The nearest in `b` but for `nearest`, by brute force. */
static uint32_t find_second(const uint8_t *row, const uint8_t *b, size_t count, size_t nearest)
{
    uint32_t second = UINT32_MAX;
    int least = INT_MAX;
    for (size_t column = 0; column < count; column++) {
        const int distance = match_squared_distance(row, b + column * BYTES);
        if (column != nearest && distance < least) {
            least = distance;
            second = column;
        }
    }
    return second;
}

static void expect_seconds(test_matcher rig, size_t a_count, size_t b_count, bool cross_check)
{
    GRand *random = test_random();
    g_autofree uint8_t *a = test_hard_descriptors(random, a_count + b_count);
    for (size_t i = 0; cross_check && i < (a_count + b_count) * BYTES; i++) {
        a[i] = i % BYTES < 3 ? a[i] % 16 : 0; /* Ties everywhere. */
    }
    const uint8_t *b = a + a_count * BYTES;
    const clml_match_options options = options_of(1, cross_check);
    clml_descriptors *sets[2];
    ASSERT_OK(clml_descriptors_create(rig.context, a, a_count, &sets[0], &test_error));
    ASSERT_OK(clml_descriptors_create(rig.context, b, b_count, &sets[1], &test_error));
    g_autofree uint32_t *seconds = g_new(uint32_t, a_count);
    clml_matches *got;
    ASSERT_OK(clml_match_two_nearest(rig.matcher, sets[0], sets[1], &options, seconds, &got,
                                     &test_error));
    clml_descriptors_destroy(sets[0]);
    clml_descriptors_destroy(sets[1]);
    clml_matches *expected = test_match(rig, a, a_count, b, b_count, &options);
    cr_assert(got->count == expected->count && got->count > 0);
    cr_assert_arr_eq(got->matches, expected->matches, got->count * sizeof(clml_match));
    for (size_t i = 0; i < got->count; i++) {
        const clml_match match = got->matches[i];
        cr_assert_eq(seconds[i], find_second(a + match.a * BYTES, b, b_count, match.b),
                     "row %u of %zu against %zu", match.a, a_count, b_count);
    }
    clml_matches_free(expected);
    clml_matches_free(got);
}

static void check_seconds(test_matcher rig)
{
    static const size_t counts[] = {1, 2, 257, 4500};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        expect_seconds(rig, 300, counts[i / 2], i % 2);
    }
    rig.matcher->range_distances = (size_t)MATCH_BLOCK * MATCH_BLOCK;
    expect_seconds(rig, 600, 900, true);
}

Test(matcher, the_second_nearest_is_the_first_of_its_equals)
{
    on_both(check_seconds);
    const test_matcher streaming = open_limited(TEST_SCHEDULES[0], 256 << 10);
    expect_seconds(streaming, 1100, 3333, false);
    test_matcher_close(streaming);
}

/* Matches descriptors that are zero but for their first byte, and lists "a>b" for each match. */
static const char *match_levels(test_matcher rig, const char *a, const char *b, double ratio,
                                bool cross_check)
{
    uint8_t data[2][8][CLML_SIFT_DESCRIPTOR_BYTES] = {0};
    for (size_t side = 0; side < 2; side++) {
        const char *digits = side ? b : a;
        for (size_t i = 0; digits[i]; i++) {
            data[side][i][0] = digits[i] - '0';
        }
    }
    const clml_match_options options = options_of(ratio, cross_check);
    clml_matches *found =
        test_match(rig, (uint8_t *)data[0], strlen(a), (uint8_t *)data[1], strlen(b), &options);
    const char *text = "";
    for (size_t i = 0; i < found->count; i++) {
        text = test_format("%s%u>%u ", text, found->matches[i].a, found->matches[i].b);
    }
    clml_matches_free(found);
    return text;
}

static void check_rules(test_matcher rig)
{
    cr_expect_str_eq(match_levels(rig, "0", "54", 0.8, false), "");
    cr_expect_str_eq(match_levels(rig, "0", "54", 0.800001, false), "0>1 ");
    cr_expect_str_eq(match_levels(rig, "0", "35", 0.6, false), "");
    cr_expect_str_eq(match_levels(rig, "5", "946", 0.999999, false), "");
    cr_expect_str_eq(match_levels(rig, "5", "946", 1, false), "0>1 ");
    cr_expect_str_eq(match_levels(rig, "0228", "39", 0.8, false), "0>0 1>0 2>0 3>1 ");
    cr_expect_str_eq(match_levels(rig, "0228", "39", 0.8, true), "1>0 3>1 ");
}

Test(matcher, the_ratio_is_exact_and_ties_go_to_the_lower_index)
{
    on_both(check_rules);
}

static void check_tiny_sets(test_matcher rig)
{
    cr_expect_str_eq(match_levels(rig, "", "", 0.8, true), "");
    cr_expect_str_eq(match_levels(rig, "12", "", 0.8, false), "");
    cr_expect_str_eq(match_levels(rig, "", "12", 0.8, false), "");
    cr_expect_str_eq(match_levels(rig, "19", "7", 0.1, true), "1>0 ");
    uint8_t extremes[2][CLML_SIFT_DESCRIPTOR_BYTES] = {0};
    memset(extremes[1], UINT8_MAX, BYTES);
    for (size_t i = 0; i < 2; i++) {
        clml_matches *found = test_match(rig, extremes[i], 1, extremes[1 - i], 1, NULL);
        cr_assert_eq(found->count, 1);
        cr_expect_eq(found->matches[0].distance, sqrtf(128 * 255 * 255));
        cr_expect(isinf(found->matches[0].second_distance));
        clml_matches_free(found);
    }
}

Test(matcher, sets_of_none_or_one_have_an_answer)
{
    on_both(check_tiny_sets);
}

static bool stop_at(const clml_progress *progress, void *user)
{
    cr_assert_eq(progress->total, 600 * 600);
    return progress->done < *(const uint64_t *)user;
}

static void check_refusals(test_matcher rig)
{
    GRand *random = test_random();
    g_autofree uint8_t *data = test_random_descriptors(random, 600);
    clml_descriptors *set;
    clml_matches *found;
    ASSERT_FAILS(clml_descriptors_create(rig.context, data, (1 << 24) + 1, &set, &test_error),
                 CLML_ERROR_LIMIT, "16777217 descriptors");
    ASSERT_OK(clml_descriptors_create(rig.context, data, 600, &set, &test_error));
    const double bad_ratios[] = {0, -1, 1.5, NAN};
    for (size_t i = 0; i < COUNT_OF(bad_ratios); i++) {
        const clml_match_options bad = options_of(bad_ratios[i], false);
        ASSERT_FAILS(clml_match_descriptors(rig.matcher, set, set, &bad, &found, &test_error),
                     CLML_ERROR_ARGUMENT, "the ratio is");
    }
    const test_matcher other = test_matcher_open("ref", NULL);
    ASSERT_FAILS(clml_match_descriptors(other.matcher, set, set, NULL, &found, &test_error),
                 CLML_ERROR_ARGUMENT, "another context");
    test_matcher_close(other);

    rig.matcher->range_distances = 1;
    clml_match_options options = options_of(0.8, true);
    options.progress = stop_at;
    uint64_t stop = 1;
    options.progress_user = &stop;
    ASSERT_FAILS(clml_match_descriptors(rig.matcher, set, set, &options, &found, &test_error),
                 CLML_CANCELLED, "cancelled");
    cr_assert_null(found);
    stop = 600 * 600 + 1;
    ASSERT_OK(clml_match_descriptors(rig.matcher, set, set, &options, &found, &test_error));
    cr_assert_eq(found->count, 600);
    clml_matches_free(found);
    clml_descriptors_destroy(set);
}

Test(matcher, works_on_after_bad_arguments_and_cancelling)
{
    on_both(check_refusals);
}

/* B is A in reverse, with one bit changed in each. */
static void check_planted(test_matcher rig, size_t count)
{
    GRand *random = test_random();
    g_autofree uint8_t *a = test_random_descriptors(random, count);
    g_autofree uint8_t *b = g_malloc_n(count, BYTES);
    for (size_t i = 0; i < count; i++) {
        memcpy(b + i * BYTES, a + (count - 1 - i) * BYTES, BYTES);
        b[i * BYTES + i % BYTES] ^= 1;
    }
    const clml_match_options options = options_of(0.8, true);
    clml_matches *found = test_match(rig, a, count, b, count, &options);
    cr_assert_eq(found->count, count);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const clml_match match = found->matches[i];
        wrong += match.a != i || match.b != count - 1 - i || match.distance != 1;
    }
    cr_expect_eq(wrong, 0);
    clml_matches_free(found);

    /* Twice the inputs, and what it takes to keep each compute unit busy. */
    const size_t units = clml_context_device(rig.context, 0)->compute_units;
    clml_stats *stats;
    ASSERT_OK(clml_context_get_stats(rig.context, &stats, &test_error));
    cr_expect_leq(stats->peak_device_bytes, 4 * count * BYTES + (units << 19));
    clml_stats_free(stats);
}

Test(matcher, matches_tens_of_thousands_in_linear_memory)
{
    const test_matcher rig = test_matcher_open(test_device(), "");
    check_planted(rig, 20000);
    test_matcher_close(rig);
}

Test(slow_matcher, matches_200000_against_200000_on_a_gpu)
{
    const test_matcher rig = test_matcher_open(test_device(), NULL);
    const bool is_gpu = clml_context_device(rig.context, 0)->type == CLML_DEVICE_GPU;
    if (is_gpu) {
        check_planted(rig, 200000);
    }
    test_matcher_close(rig);
    if (!is_gpu) {
        cr_skip_test("the device under test is not a GPU");
    }
}
