/* One stage of boosting, against the detector and between devices. */
#include <math.h>
#include <string.h>

#include "face/detecting.h"
#include "face/train/boost_backend.h"

TestSuite(face_boost, .timeout = 120);
TestSuite(kernels_boost, .timeout = 600);
TestSuite(slow_boost, .timeout = 600);

static const clml_cascade_kind KINDS[] = {CLML_CASCADE_LBP, CLML_CASCADE_HAAR};

/* For memory that lasts until the test ends. */
static void *keep(void *memory)
{
    static GSList *kept;
    kept = g_slist_prepend(kept, memory);
    return memory;
}

typedef struct windows {
    uint32_t width;
    uint32_t height;
    boost_samples samples;
} windows;

/* Noise of all contrasts, so that some windows are flat. A positive's top left is brighter. */
static windows make_windows(uint32_t width, uint32_t height, size_t positives, size_t negatives)
{
    GRand *random = test_random();
    uint8_t *pixel = keep(g_malloc((positives + negatives) * width * height));
    const windows made = {width, height, {pixel, positives, negatives}};
    for (size_t i = 0; i < positives + negatives; i++) {
        const int range = i % 50 == 7 ? 1 : g_rand_int_range(random, 36, 200);
        for (uint32_t at = 0; at < width * height; at++) {
            const bool is_bright = i < positives && at % width < 3 && at / width < 3;
            *pixel++ = g_rand_int_range(random, 0, range) + (is_bright ? range / 5 : 0);
        }
    }
    return made;
}

static boost_stage train(clml_context *context, clml_cascade_kind kind, const windows *w,
                         boost_goal goal)
{
    g_autoptr(booster) boost = NULL;
    boost_stage stage;
    ASSERT_OK(booster_create(context, kind, w->width, w->height, &boost, &test_error));
    ASSERT_OK(booster_train_stage(boost, &w->samples, &goal, NULL, NULL, &stage, &test_error));
    keep(stage.nodes.items);
    return stage;
}

/* How many of the positives and of the negatives the detector's reference finds. */
static void detect(clml_context *reference, clml_cascade_kind kind, const boost_stage *stage,
                   const windows *w, size_t found[2])
{
    const uint32_t count = stage->nodes.count;
    g_autofree cascade_node *nodes = g_memdup2(stage->nodes.items, count * sizeof *nodes);
    g_autofree uint32_t *roots = g_new0(uint32_t, count + 1);
    uint32_t trees = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (boost_ends_tree(stage, i)) {
            roots[++trees] = i + 1;
        }
    }
    cr_assert_eq(trees, stage->tree_count);
    cascade_stage only = {0, trees, stage->threshold - 0.00001f, 0};
    clml_cascade cascade = {
        {kind, w->width, w->height, 1, trees, count, false}, &only, roots, nodes, false};
    cascade_round_leaves(&cascade, &only);
    const clml_face_options options = face_test_raw_options(2);
    found[0] = found[1] = 0;
    for (size_t i = 0; i < w->samples.positive_count + w->samples.negative_count; i++) {
        const clml_image image = {.data = (void *)(w->samples.pixels + i * w->width * w->height),
                                  .width = w->width,
                                  .height = w->height,
                                  .stride_bytes = w->width,
                                  .format = CLML_PIXEL_GRAY8};
        clml_faces *faces = face_test_detect(reference, &cascade, &image, &options);
        found[i >= w->samples.positive_count] += faces->count;
        clml_faces_free(faces);
    }
}

static bool stages_are_equal(const boost_stage *a, const boost_stage *b)
{
    bool is_equal = a->nodes.count == b->nodes.count && a->threshold == b->threshold &&
                    a->hit_rate == b->hit_rate && a->false_alarm_rate == b->false_alarm_rate;
    for (size_t i = 0; is_equal && i < a->nodes.count; i++) {
        const cascade_node *x = (const cascade_node *)a->nodes.items + i;
        const cascade_node *y = (const cascade_node *)b->nodes.items + i;
        is_equal = x->threshold == y->threshold && x->value[0] == y->value[0] &&
                   x->value[1] == y->value[1] &&
                   memcmp(x->lbp_set, y->lbp_set, sizeof x->lbp_set) == 0;
        for (size_t r = 0; r < CASCADE_MAX_RECTS; r++) {
            const cascade_rect p = x->rects[r];
            const cascade_rect q = y->rects[r];
            is_equal &= p.x == q.x && p.y == q.y && p.width == q.width && p.height == q.height &&
                        p.weight == q.weight;
        }
    }
    return is_equal;
}

Test(face_boost, a_stage_meets_its_goal_with_the_rates_that_the_detector_gives)
{
    clml_context *reference = test_reference_context(1);
    const windows w = make_windows(9, 7, 500, 700);
    const windows unseen = make_windows(9, 7, 500, 500);
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        for (uint32_t most = 1; most <= 125; most *= 5) {
            const boost_stage stage =
                train(reference, KINDS[k], &w, (boost_goal){0.9, 0.1, 1, most, 1});
            size_t found[2];
            detect(reference, KINDS[k], &stage, &w, found);
            cr_assert_eq(stage.hit_rate, (double)found[0] / 500);
            cr_assert_eq(stage.false_alarm_rate, (double)found[1] / 700);
            cr_assert_geq(stage.hit_rate, 0.9);
            cr_assert_leq(stage.tree_count, most);
            cr_assert(stage.tree_count == most || stage.false_alarm_rate <= 0.1);
            if (most == 125) {
                cr_assert_leq(stage.false_alarm_rate, 0.1);
                detect(reference, KINDS[k], &stage, &unseen, found);
                cr_assert_gt(found[0], found[1] + 100, "%zu and %zu", found[0], found[1]);
            }
        }
    }
    clml_context_destroy(reference);
}

Test(slow_boost, the_largest_window_has_the_detectors_rates_too)
{
    clml_context *reference = test_reference_context(1);
    const windows w = make_windows(256, 100, 60, 60);
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        const boost_stage stage = train(reference, KINDS[k], &w, (boost_goal){0.9, 0, 8, 8, 1});
        size_t found[2];
        detect(reference, KINDS[k], &stage, &w, found);
        cr_assert_eq(stage.hit_rate, (double)found[0] / 60);
        cr_assert_eq(stage.false_alarm_rate, (double)found[1] / 60);
        cr_assert(found[0] >= 54 && found[1] < 30, "%zu and %zu", found[0], found[1]);
    }
    clml_context_destroy(reference);
}

Test(face_boost, the_threshold_lies_between_classes_that_one_stump_separates)
{
    uint8_t pixels[2][4 * 4] = {{[5] = 200}, {[10] = 200}};
    const windows w = {4, 4, {pixels[0], 1, 1}};
    clml_context *reference = test_reference_context(1);
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        const boost_stage stage = train(reference, KINDS[k], &w, (boost_goal){1, 0, 1, 9, 1});
        const float *leaves = ((const cascade_node *)stage.nodes.items)->value;
        cr_assert_eq(stage.tree_count, 1);
        cr_assert(stage.hit_rate == 1 && stage.false_alarm_rate == 0);
        cr_assert(fabsf(leaves[0]) > 0.9f && leaves[0] == -leaves[1]);
        cr_assert_lt(fabsf(stage.threshold), 0.001f);
        cr_assert_eq(train(reference, KINDS[k], &w, (boost_goal){1, 0, 3, 9, 1}).tree_count, 3);
    }
    clml_context_destroy(reference);
}

Test(face_boost, one_haar_tree_tells_a_middle_value_from_both_extremes)
{
    uint8_t pixels[3][4 * 4];
    static const uint8_t BASES[] = {100, 20, 180};
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i / 16][i % 16] = BASES[i / 16] + 60 * (i % 2);
    }
    const windows w = {4, 4, {pixels[0], 1, 2}};
    clml_context *reference = test_reference_context(1);
    const boost_stage stage = train(reference, CLML_CASCADE_HAAR, &w, (boost_goal){1, 0, 1, 1, 1});
    size_t found[2];
    detect(reference, CLML_CASCADE_HAAR, &stage, &w, found);
    cr_assert(stage.nodes.count == 2 && found[0] == 1 && found[1] == 0);
    clml_context_destroy(reference);
}

Test(face_boost, equal_classes_end_the_stage_at_once)
{
    uint8_t pixels[2][4 * 4] = {{[5] = 200}, {[5] = 200}};
    const windows w = {4, 4, {pixels[0], 1, 1}};
    clml_context *reference = test_reference_context(1);
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        const boost_stage stage = train(reference, KINDS[k], &w, (boost_goal){1, 0.5, 1, 99, 1});
        cr_assert(stage.tree_count == 1 && stage.hit_rate == 1 && stage.false_alarm_rate == 1);
    }
    clml_context_destroy(reference);
}

static bool stop_at_two(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    return progress->done < 2;
}

Test(face_boost, it_can_be_cancelled_and_refuses_what_it_cannot_train)
{
    clml_context *reference = test_reference_context(1);
    booster *boost;
    ASSERT_FAILS(booster_create(reference, CLML_CASCADE_HAAR, 2, 9, &boost, &test_error),
                 CLML_ERROR_ARGUMENT, "the window is 2x9");
    ASSERT_OK(booster_create(reference, CLML_CASCADE_HAAR, 6, 6, &boost, &test_error));
    const boost_goal goal = {0.99, 0, 5, 5, 1};
    const windows w = make_windows(6, 6, 20, 20);
    boost_stage stage;
    ASSERT_FAILS(
        booster_train_stage(boost, &w.samples, &goal, stop_at_two, NULL, &stage, &test_error),
        CLML_CANCELLED, "cancelled");
    const uint8_t black[2 * 6 * 6] = {0};
    const boost_samples refused[] = {{black, 1, 1}, {black, 2, 0}, {black, 1, 1 << 20}};
    const char *const reasons[] = {"too little contrast", "0 negatives", "at most 262144"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ASSERT_FAILS(
            booster_train_stage(boost, &refused[i], &goal, NULL, NULL, &stage, &test_error),
            CLML_ERROR_ARGUMENT, reasons[i]);
    }
    booster_destroy(boost);
    clml_context_destroy(reference);
}

Test(face_boost, the_seed_draws_the_features_and_a_small_device_takes_them_in_pieces)
{
    const windows w = make_windows(20, 22, 70, 80); /* It has more features than a stage tries. */
    const boost_goal goal = {0.95, 0, 4, 4, 1};
    clml_context *reference = test_reference_context(2);
    clml_context *small = test_limited_context(test_device(), NULL, 12 << 20);
    const boost_stage expected = train(reference, CLML_CASCADE_HAAR, &w, goal);
    const boost_stage got = train(small, CLML_CASCADE_HAAR, &w, goal);
    const boost_stage other =
        train(reference, CLML_CASCADE_HAAR, &w, (boost_goal){0.95, 0, 4, 4, 2});
    cr_assert(stages_are_equal(&got, &expected));
    cr_assert_not(stages_are_equal(&other, &expected));
    clml_context_destroy(small);
    clml_context_destroy(reference);
}

/* Compares every feature's score, for two problems in a row. */
static void assert_equal_scores(const char *schedule, clml_cascade_kind kind, uint32_t width)
{
    clml_context *contexts[] = {test_reference_context(1), test_context(test_device(), schedule)};
    const boost_backend *backends[] = {&BOOST_REFERENCE, &BOOST_DEVICE};
    void *states[2];
    for (size_t i = 0; i < 2; i++) {
        ASSERT_OK(backends[i]->create(contexts[i], kind, &states[i], &test_error));
    }
    for (uint32_t negatives = 3; negatives < 200; negatives += 100) {
        const windows w = make_windows(width, 4, 41, negatives);
        const clml_cascade_info info = {.kind = kind, .window_width = width, .window_height = 4};
        g_auto(arena) memory = {0};
        boost_problem problem;
        ASSERT_OK(boost_problem_make(&info, &w.samples, 1, 1, &memory, &problem, &test_error));
        boost_list list = {arena_alloc(&memory, problem.sample_count, sizeof(boost_entry)), 0, 0};
        for (uint32_t i = 0; i < problem.sample_count; i += 1 + (i % 7 == 0)) {
            list.entries[list.count++] = (boost_entry){i, g_rand_int(test_random()) >> 10};
            list.positive_count += i < problem.positive_count;
        }
        float *scores[2];
        for (size_t i = 0; i < 2; i++) {
            scores[i] = arena_alloc(&memory, problem.feature_count, sizeof(float));
            ASSERT_OK(backends[i]->load(states[i], &problem, &test_error));
            ASSERT_OK(backends[i]->search(states[i], &list, scores[i], &test_error));
        }
        for (size_t i = 0; i < problem.feature_count; i++) {
            cr_assert(scores[1][i] == scores[0][i] && scores[0][i] > 0,
                      "'%s': feature %zu has %a, not %a", schedule, i, scores[1][i], scores[0][i]);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        backends[i]->destroy(states[i]);
        clml_context_destroy(contexts[i]);
    }
}

Test(kernels_boost, scores_equal_the_references)
{
    for (size_t i = 0; i < 2; i++) {
        assert_equal_scores(TEST_SCHEDULES[i], CLML_CASCADE_LBP, 8);
        assert_equal_scores(TEST_SCHEDULES[i], CLML_CASCADE_HAAR, 3);
    }
}

Test(slow_boost, scores_equal_the_references_on_every_schedule)
{
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT * COUNT_OF(KINDS); i++) {
        assert_equal_scores(TEST_SCHEDULES[i / 2], KINDS[i % 2], 30);
    }
}
