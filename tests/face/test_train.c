/* Training on small drawn pictures, in which the object is a bright ring. */
#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "face/model/cascade.h"
#include "face/train/mining.h"
#include "face/train/positives.h"
#include "support/device.h"

TestSuite(cascade_train, .timeout = 300);

enum {
    SIDE = 48,
    RING = 14,
    WINDOW = 10,
};

static const char *save_gray(const char *name, const uint8_t *pixels, uint32_t width,
                             uint32_t height)
{
    g_autoptr(GString) file = g_string_new(test_format("P5\n%u %u\n255\n", width, height));
    g_string_append_len(file, (const char *)pixels, (gssize)width * height);
    return test_temp_file(name, file->str, file->len);
}

static uint8_t *noise(size_t count)
{
    uint8_t *pixels = g_malloc(count);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = g_rand_int_range(test_random(), 0, 160);
    }
    return pixels;
}

static void draw_ring(uint8_t *pixels, size_t stride)
{
    for (int y = 0; y < RING; y++) {
        for (int x = 0; x < RING; x++) {
            const double radius = hypot(x + 0.5 - RING / 2.0, y + 0.5 - RING / 2.0);
            pixels[y * stride + x] += radius > 3.5 && radius < 6.5 ? 90 : 0;
        }
    }
}

static clml_annotations *load(const char *path)
{
    clml_annotations *annotations;
    ASSERT_OK(clml_annotations_load(path, NULL, &annotations, &test_error));
    return annotations;
}

static clml_annotations *load_dlib(const char *images)
{
    const char *xml = test_format("<dataset><images>%s</images></dataset>", images);
    return load(test_temp_file("boxes.xml", xml, strlen(xml)));
}

/* Each picture has a ring, and also the box `more`. */
static clml_annotations *make_scenes(int count, const char *more)
{
    g_autoptr(GString) images = g_string_new("");
    for (int i = 0; i < count; i++) {
        g_autofree uint8_t *pixels = noise((size_t)SIDE * SIDE);
        const size_t x = g_rand_int_range(test_random(), 2, SIDE - RING - 2);
        const size_t y = g_rand_int_range(test_random(), 2, SIDE - RING - 2);
        draw_ring(pixels + y * SIDE + x, SIDE);
        save_gray(test_format("%d.pgm", i), pixels, SIDE, SIDE);
        g_string_append_printf(images,
                               "<image file='%d.pgm'><box left='%zu' top='%zu' width='%d' "
                               "height='%d'/>%s</image>",
                               i, x, y, RING, RING, more);
    }
    return load_dlib(images->str);
}

static clml_annotations *make_crops(int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree uint8_t *pixels = noise((size_t)RING * RING);
        draw_ring(pixels, RING);
        save_gray(test_format("crops/%d.pgm", i), pixels, RING, RING);
    }
    return load(test_temp_path("crops"));
}

static clml_annotations *make_background(uint32_t width, uint32_t height, bool is_blank)
{
    g_autofree uint8_t *pixels = noise((size_t)width * height);
    memset(pixels, 128, is_blank ? (size_t)width * height : 0);
    clml_annotations *backgrounds;
    ASSERT_OK(clml_annotations_load_backgrounds(save_gray("background.pgm", pixels, width, height),
                                                &backgrounds, &test_error));
    return backgrounds;
}

static clml_cascade_train_options small(clml_cascade_kind kind)
{
    clml_cascade_train_options options = CLML_CASCADE_TRAIN_OPTIONS_INIT;
    options.kind = kind;
    options.width = options.height = WINDOW;
    return options;
}

static clml_cascade_trainer *start(clml_context *context, const clml_annotations *objects,
                                   const clml_annotations *backgrounds,
                                   clml_cascade_train_options options)
{
    clml_cascade_trainer *trainer;
    ASSERT_OK(clml_cascade_trainer_create(context, objects, backgrounds, &options, &trainer,
                                          &test_error));
    return trainer;
}

static const clml_cascade_trainer_info *run(clml_cascade_trainer *trainer, uint32_t stages)
{
    const clml_cascade_trainer_info *info = clml_cascade_trainer_get_info(trainer);
    while (!info->end_reason && info->stage_count < stages) {
        ASSERT_OK(clml_cascade_trainer_run_stage(trainer, NULL, NULL, &test_error));
    }
    return info;
}

/* Trains up to `stages`, destroys the trainer, and gives the XML. */
static const char *finish(clml_cascade_trainer *trainer, uint32_t stages)
{
    run(trainer, stages);
    g_autoptr(clml_cascade) cascade = NULL;
    ASSERT_OK(clml_cascade_trainer_get_cascade(trainer, &cascade, &test_error));
    clml_cascade_trainer_destroy(trainer);
    ASSERT_OK(clml_cascade_save(cascade, test_temp_path("cascade.xml"), &test_error));
    g_autofree char *xml = NULL;
    cr_assert(g_file_get_contents(test_temp_path("cascade.xml"), &xml, NULL, NULL));
    return test_format("%s", xml);
}

static void expect_same_on_the_device(clml_cascade_kind kind, const char *schedule)
{
    clml_annotations *objects = make_scenes(24, "");
    clml_context *reference = test_reference_context(1);
    clml_context *device = test_context(test_device(), schedule);
    const char *expected = finish(start(reference, objects, NULL, small(kind)), 3);
    cr_assert_str_eq(finish(start(device, objects, NULL, small(kind)), 3), expected);
    clml_cascade_train_options other = small(kind);
    other.seed++;
    cr_assert_str_neq(finish(start(reference, objects, NULL, other), 3), expected);
    clml_context_destroy(device);
    clml_context_destroy(reference);
    clml_annotations_destroy(objects);
}

Test(cascade_train, a_seed_gives_one_lbp_cascade_on_every_device)
{
    expect_same_on_the_device(CLML_CASCADE_LBP, NULL);
}

Test(cascade_train, a_seed_gives_one_haar_cascade_on_every_device)
{
    expect_same_on_the_device(CLML_CASCADE_HAAR, NULL);
}

/* The second cascade is long enough for a detector to write its stages as code. */
Test(cascade_train, mining_builds_no_kernel_for_a_stage)
{
    clml_annotations *objects = make_scenes(24, "");
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.schedule = TEST_SCHEDULES[1];
    options.flags = CLML_CONTEXT_PROFILE;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    clml_cascade_trainer *trainer = start(context, objects, NULL, small(CLML_CASCADE_HAAR));
    const uint64_t programs = 4; /* Boosting, scanning, finishing and, on a GPU, grouping. */
    cr_assert_eq(run(trainer, 3)->stage_count, 3);
    const uint64_t built = test_stage_calls(context, "load kernels");
    cr_assert(built == programs || built == programs - 1, "%zu", (size_t)built);
    clml_cascade_trainer_destroy(trainer);
    g_autoptr(clml_cascade) faces = NULL;
    ASSERT_OK(clml_cascade_load_default(&faces, &test_error));
    ASSERT_OK(
        clml_cascade_trainer_resume(context, objects, NULL, faces, NULL, &trainer, &test_error));
    run(trainer, faces->info.stage_count + 1);
    cr_assert_leq(test_stage_calls(context, "load kernels"), 2 * built);
    clml_cascade_trainer_destroy(trainer);
    clml_context_destroy(context);
    clml_annotations_destroy(objects);
}

static bool cancel_at_times(G_GNUC_UNUSED const clml_progress *progress, void *user)
{
    const int calls = ++*(int *)user;
    return calls != 1 && calls != 4 && calls != 12;
}

Test(cascade_train, resuming_and_cancelling_change_nothing)
{
    clml_annotations *objects = make_scenes(24, "");
    clml_context *context = test_context("ref", NULL);
    for (clml_cascade_kind kind = CLML_CASCADE_HAAR; kind <= CLML_CASCADE_LBP; kind++) {
        const char *expected = finish(start(context, objects, NULL, small(kind)), UINT32_MAX);
        const char *first = finish(start(context, objects, NULL, small(kind)), 1);
        cr_assert_str_neq(first, expected);
        g_autoptr(clml_cascade) cascade = NULL;
        ASSERT_OK(clml_cascade_decode(first, strlen(first), &cascade, &test_error));
        clml_cascade_trainer *trainer;
        ASSERT_OK(clml_cascade_trainer_resume(context, objects, NULL, cascade, NULL, &trainer,
                                              &test_error));
        int calls = 0;
        int cancelled = 0;
        while (!clml_cascade_trainer_get_info(trainer)->end_reason) {
            const clml_status status =
                clml_cascade_trainer_run_stage(trainer, cancel_at_times, &calls, NULL);
            cr_assert(status == CLML_OK || status == CLML_CANCELLED);
            cancelled += status == CLML_CANCELLED;
        }
        cr_assert_geq(cancelled, 2);
        cr_assert_str_eq(finish(trainer, 0), expected);
    }
    clml_context_destroy(context);
    clml_annotations_destroy(objects);
}

Test(cascade_train, finds_held_out_objects_and_says_when_the_backgrounds_are_used_up)
{
    clml_annotations *objects = make_scenes(50, "");
    clml_context *context = test_context("ref", NULL);
    clml_cascade_trainer *trainer = start(context, objects, NULL, small(CLML_CASCADE_LBP));
    clml_cascade *none;
    ASSERT_FAILS(clml_cascade_trainer_get_cascade(trainer, &none, &test_error), CLML_ERROR_ARGUMENT,
                 "no stage");
    const clml_cascade_trainer_info *info = run(trainer, 1);
    cr_assert_eq(info->held_out_pictures, 5);
    cr_assert_gt(info->expected_stages, 1);
    run(trainer, UINT32_MAX);
    cr_assert_not_null(strstr(info->end_reason, "backgrounds are used up"), "%s", info->end_reason);
    cr_assert_eq(info->expected_stages, info->stage_count);
    cr_assert_eq(info->held_out_objects, 5);
    cr_assert_eq(info->held_out_found, 5, "%zu", info->held_out_found);
    cr_assert_leq(info->held_out_false_boxes, 1, "%zu", info->held_out_false_boxes);
    clml_cascade_trainer_destroy(trainer);
    clml_context_destroy(context);
    clml_annotations_destroy(objects);
}

Test(cascade_train, one_crop_is_enough_and_no_count_is_asked_for)
{
    clml_annotations *objects = make_crops(1);
    clml_annotations *backgrounds = make_background(80, 80, false);
    clml_context *context = test_context("ref", NULL);
    clml_cascade_trainer *trainer = start(
        context, objects, backgrounds, (clml_cascade_train_options)CLML_CASCADE_TRAIN_OPTIONS_INIT);
    const clml_cascade_trainer_info *info = run(trainer, UINT32_MAX);
    cr_assert_gt(info->positive_count, 1);
    cr_assert_eq(info->window_width, RING);
    cr_assert_eq(info->held_out_pictures, 0);
    clml_cascade_trainer_destroy(trainer);
    clml_context_destroy(context);
    clml_annotations_destroy(backgrounds);
    clml_annotations_destroy(objects);
}

/* Takes the annotations. */
static void expect_refusal(clml_annotations *objects, clml_annotations *backgrounds, uint32_t side,
                           const char *text)
{
    clml_context *context = test_context("ref", NULL);
    clml_cascade_train_options options = CLML_CASCADE_TRAIN_OPTIONS_INIT;
    options.width = options.height = side;
    clml_cascade_trainer *trainer;
    const clml_status status =
        clml_cascade_trainer_create(context, objects, backgrounds, &options, &trainer, &test_error);
    ASSERT_FAILS(trainer ? clml_cascade_trainer_run_stage(trainer, NULL, NULL, &test_error)
                         : status,
                 CLML_ERROR_ARGUMENT, text);
    clml_cascade_trainer_destroy(trainer);
    clml_context_destroy(context);
    clml_annotations_destroy(backgrounds);
    clml_annotations_destroy(objects);
}

Test(cascade_train, too_little_background_is_an_error_that_says_so)
{
    expect_refusal(make_crops(3), NULL, 0, "crops have no background");
    expect_refusal(make_crops(3), make_background(66, 28, false), 24, "about 430 windows of 24x24");
    expect_refusal(make_crops(3), make_background(60, 60, true), 0, "too few windows that differ");
    expect_refusal(make_scenes(2, "<box left='0' top='0' width='48' height='48' ignore='1'/>"),
                   NULL, WINDOW, "outside the boxes");
}

Test(cascade_train, refuses_a_window_beyond_the_limits)
{
    expect_refusal(make_scenes(2, ""), NULL, 5, "the window is 5x5");
    expect_refusal(make_scenes(2, ""), NULL, 161, "the window is 161x161");
}

Test(cascade_train, names_a_picture_that_has_gone)
{
    clml_annotations *objects = make_scenes(3, "");
    cr_assert_eq(g_remove(test_temp_path("1.pgm")), 0);
    clml_context *context = test_context("ref", NULL);
    clml_cascade_trainer *trainer;
    ASSERT_FAILS(clml_cascade_trainer_create(context, objects, NULL, NULL, &trainer, &test_error),
                 CLML_ERROR_IO, "1.pgm");
    clml_context_destroy(context);
    clml_annotations_destroy(objects);
}

Test(cascade_train, chooses_a_small_window_of_the_boxes_shape)
{
    g_autofree uint8_t *pixels = noise((size_t)500 * 200);
    save_gray("wide.pgm", pixels, 500, 200);
    clml_annotations *objects = load_dlib(
        "<image file='wide.pgm'><box left='9' top='9' width='400' height='100'/></image>");
    clml_cascade_info window = {0};
    ASSERT_OK(train_choose_window(objects, &window, &test_error));
    cr_assert_eq(window.window_width, 64);
    cr_assert_eq(window.window_height, 16);
    const region frame = region_inside(region_frame((region){10, 20, 20, 20}, &window),
                                       clml_annotations_get_picture(objects, 0));
    cr_assert(frame.x == frame.width / 2 && frame.y == 20);
    cr_assert_float_eq(frame.width, 4 * frame.height, 1e-9);
    cr_assert(frame.height > 10 && frame.height < 20);
    const region cut = region_cut_frame((region){300, 50, 80, 20}, &window, false, -1, 0.75);
    cr_assert_float_eq(cut.x - cut.width / 2, 280, 1e-9);
    cr_assert(cut.y == 50 && cut.width > 60 && cut.width < 100);
    clml_annotations_destroy(objects);
}

/* The left half is white and ignored, and nothing else is as bright. */
Test(cascade_train, negatives_are_distinct_and_never_touch_an_ignored_box)
{
    const size_t side = 100;
    g_autofree uint8_t *pixels = noise(side * side);
    for (size_t y = 0; y < side; y++) {
        memset(pixels + y * side, 255, 48);
    }
    save_gray("half.pgm", pixels, side, side);
    clml_annotations *objects =
        load_dlib("<image file='half.pgm'><box left='70' top='9' width='12' height='12'/>"
                  "<box left='0' top='0' width='50' height='100' ignore='1'/></image>");
    clml_context *context = test_context("ref", NULL);
    cascade_stage stage = {.tree_count = 1, .threshold = -1};
    cascade_node stump = {.rects = {{0, 0, 1, 1, 1}}, .next = {1, 1}};
    const clml_cascade open = {{CLML_CASCADE_LBP, WINDOW, WINDOW, 1, 1, 1, false},
                               &stage,
                               (uint32_t[]){0, 1},
                               &stump,
                               true};
    clml_face_detector *detector;
    ASSERT_OK(clml_face_detector_create(context, &open, &detector, &test_error));
    train_data data = {.window = open.info};
    ASSERT_OK(train_data_add(&data, objects, false, &test_error));
    miner mining;
    ASSERT_OK(miner_start(&mining, &data, &test_error));
    ASSERT_OK(miner_fill(&mining, detector, NULL, NULL, &test_error));
    cr_assert_eq(mining.negatives.count, mining.wanted);
    const uint8_t(*windows)[WINDOW * WINDOW] = mining.negatives.items;
    for (size_t i = 0; i < mining.negatives.count; i++) {
        cr_assert_null(memchr(windows[i], 255, sizeof *windows));
        size_t equal = 0;
        for (size_t j = 0; j < i; j++) {
            equal += memcmp(windows[i], windows[j], sizeof *windows) == 0;
        }
        cr_assert_eq(equal, 0);
    }
    miner_free(&mining);
    train_data_free(&data);
    clml_face_detector_destroy(detector);
    clml_context_destroy(context);
    clml_annotations_destroy(objects);
}

/* Crops of noise, with `top` added to the upper half and `bottom` to the lower. */
static clml_annotations *make_halves(const char *folder, int top, int bottom)
{
    const size_t area = (size_t)RING * RING;
    for (int i = 0; i < 20; i++) {
        g_autofree uint8_t *pixels = noise(area);
        for (size_t at = 0; at < area; at++) {
            pixels[at] += at < area / 2 ? top : bottom;
        }
        save_gray(test_format("%s/%d.pgm", folder, i), pixels, RING, RING);
    }
    return load(test_temp_path(folder));
}

Test(cascade_train, chooses_haar_for_objects_that_differ_only_in_brightness)
{
    clml_annotations *objects = make_halves("pale", 90, 90);
    clml_annotations *backgrounds = make_background(80, 80, false);
    clml_context *context = test_context("ref", NULL);
    cr_assert_str_eq(finish(start(context, objects, backgrounds, small(CLML_CASCADE_AUTO)), 1),
                     finish(start(context, objects, backgrounds, small(CLML_CASCADE_HAAR)), 1));
    clml_context_destroy(context);
    clml_annotations_destroy(backgrounds);
    clml_annotations_destroy(objects);
}

Test(cascade_train, copies_of_an_upright_object_stay_upright)
{
    clml_annotations *objects = make_halves("lit", 90, 0);
    train_data data = {.window = {.window_width = WINDOW, .window_height = WINDOW}};
    ASSERT_OK(train_data_add(&data, objects, false, &test_error));
    positives all = {0};
    ASSERT_OK(positives_make(&all, &data, &test_error));
    cr_assert_gt(all.copies, 1);
    const size_t half = WINDOW * WINDOW / 2;
    size_t upright = 0;
    for (size_t i = 0; i < all.object_count * all.copies; i++) {
        int difference = 0;
        for (size_t at = 0; at < half; at++) {
            difference += all.pixels[2 * i * half + at] - all.pixels[(2 * i + 1) * half + at];
        }
        upright += difference > 0;
    }
    cr_assert_eq(upright, all.object_count * all.copies);
    positives_free(&all);
    train_data_free(&data);
    clml_annotations_destroy(objects);
}

/* How the trainer sees the objects, and how many forms of them it makes. Takes the annotations. */
static void expect_forms(clml_annotations *objects, train_symmetry symmetry, size_t forms)
{
    train_data data = {.window = {.window_width = WINDOW, .window_height = WINDOW}};
    ASSERT_OK(train_data_add(&data, objects, false, &test_error));
    positives all = {0};
    ASSERT_OK(positives_make(&all, &data, &test_error));
    cr_expect_eq(data.symmetry, symmetry, "%d", data.symmetry);
    cr_expect_eq(all.object_count, forms * data.with_objects.count);
    positives_free(&all);
    train_data_free(&data);
    clml_annotations_destroy(objects);
}

/* A picture of a disc, or of a cross, whose box starts at `left`. It also has the box `more`. */
static clml_annotations *make_shape(bool is_disc, int left, const char *more)
{
    uint8_t pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const div_t at = div(i, SIDE);
        const double x = fabs(at.rem + 0.5 - left - 10);
        const double y = fabs(at.quot + 0.5 - 24);
        pixels[i] = (is_disc ? hypot(x, y) < 7 : fmin(x, y) < 2) ? 200 : 50;
    }
    save_gray("shape.pgm", pixels, SIDE, SIDE);
    return load_dlib(test_format(
        "<image file='shape.pgm'><box left='%d' top='14' width='20' height='20'/>%s</image>", left,
        more));
}

Test(cascade_train, only_round_objects_are_turned_and_only_those_at_edges_are_also_cut)
{
    expect_forms(make_shape(true, 14, ""), SYMMETRY_ANY_TURN, 1);
    expect_forms(make_shape(false, 14, ""), SYMMETRY_SIDEWAYS, 1);
    expect_forms(make_shape(false, 0, ""), SYMMETRY_SIDEWAYS, 2);
    const char *neighbor = "<box left='15' top='14' width='20' height='20' ignore='1'/>";
    expect_forms(make_shape(false, 0, neighbor), SYMMETRY_SIDEWAYS, 1);
}
