/* The device against the reference, stage by stage, on inputs small enough for Oclgrind. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "face/detecting.h"
#include "face/device/unroll.h"
#include "face/layout.h"
#include "face/reference/reference.h"

TestSuite(kernels_face, .timeout = 600);

extern const unsigned char face_probe_cl[];

static void run_probe(test_rig *rig, const char *name, const sched_tile *tile, const rt_arg *args,
                      size_t arg_count)
{
    const sched_shape shape = sched_choose(&rig->scheduler, (sched_work){1, 256, true});
    sched_kernel kernel;
    ASSERT_OK(sched_build(&rig->scheduler, &(rt_program){"test", (const char *)face_probe_cl, ""},
                          name, shape, tile, &kernel, &test_error));
    const rt_launch launch = sched_launch(&kernel, "test", 1, 1, args, arg_count);
    ASSERT_OK(rt_enqueue(rig->stream, &launch, &test_error));
    ASSERT_OK(rt_finish(rig->stream, &test_error));
    rt_kernel_destroy(kernel.kernel);
}

/* A tilted plane is defined only up to what cancels, so compare rectangles. */
static void check_tilted(const face_integrals *expected, const uint32_t *float_bits)
{
    const size_t cells = (expected->width + 1) * (expected->height + 1);
    g_autofree uint32_t *plane = g_new(uint32_t, cells);
    for (size_t i = 0; i < cells; i++) {
        float value;
        memcpy(&value, &float_bits[i], sizeof value);
        plane[i] = (int32_t)value;
    }
    face_integrals got = *expected;
    got.tilted = plane;
    size_t wrong = 0;
    for (uint16_t width = 1; width < 20; width += 3) {
        for (uint16_t height = 1; height < 20; height += 2) {
            const cascade_rect rect = {height, 0, width, height, 1};
            for (size_t y = 0; y + width + height <= expected->height; y++) {
                for (size_t x = 0; x + width + height <= expected->width; x++) {
                    wrong += face_rect_sum(&got, x, y, rect, true) !=
                             face_rect_sum(expected, x, y, rect, true);
                }
            }
        }
    }
    cr_assert_eq(wrong, 0);
}

static void check_tile(test_rig *rig, const clml_image *image, uint32_t width, uint32_t height,
                       uint32_t step)
{
    const sched_tile_request request = {width + 1, height + 1, step, 9, 0, UINT32_MAX, 1, 0};
    const sched_tile tile = sched_plan_tile(&rig->scheduler, &request);
    const face_planes planes = {step, tile.pitch, tile.pitch * tile.height, 0};
    const size_t cells = (size_t)(width + 1) * (height + 1);
    g_autofree uint32_t *axes = g_new(uint32_t, width + height);
    g_autofree uint8_t *pixels = g_malloc((size_t)width * height);
    g_autofree uint32_t *out = g_new(uint32_t, 3 * cells);
    face_axis_fill(image->width, width, axes);
    face_axis_fill(image->height, height, axes + width);

    rt_buffer *scratch = NULL;
    rt_arg args[] = {
        RT_REPLICATED(test_rig_buffer(rig, image->data, (size_t)image->width * image->height)),
        RT_VALUE(image->width),
        RT_REPLICATED(test_rig_buffer(rig, axes, (width + height) * sizeof *axes)),
        RT_VALUE(width),
        RT_VALUE(height),
        RT_VALUE(planes),
        RT_PRIVATE(test_rig_buffer(rig, NULL, (size_t)width * height)),
        RT_PRIVATE(test_rig_buffer(rig, NULL, 3 * cells * sizeof *out)),
        {0},
    };
    ASSERT_OK(sched_tile_arg(&rig->scheduler, &tile, 1, &scratch, &args[8], &test_error));
    run_probe(rig, "probe_tile", &tile, args, G_N_ELEMENTS(args));
    test_rig_read(rig, args[6].buffer, pixels, (size_t)width * height);
    test_rig_read(rig, args[7].buffer, out, 3 * cells * sizeof *out);
    rt_buffer_release(scratch);

    g_auto(arena) memory = {0};
    face_integrals expected;
    ASSERT_OK(face_integrals_make(image, (face_strip){width, height, 0, height}, true, &memory,
                                  &expected, &test_error));
    cr_assert_arr_eq(pixels, expected.pixels, (size_t)width * height, "pixels of %ux%u", width,
                     height);
    cr_assert_arr_eq(out, expected.squares, cells * sizeof *out, "squares of %ux%u", width, height);
    g_autofree float *sums = g_new(float, cells);
    for (size_t i = 0; i < cells; i++) {
        sums[i] = (float)expected.sums[i];
    }
    cr_assert_arr_eq(out + cells, sums, cells * sizeof *out, "sums of %ux%u", width, height);
    check_tilted(&expected, out + 2 * cells);
}

Test(kernels_face, resized_pixels_and_integral_images)
{
    const uint32_t sizes[][2] = {{1, 1}, {2, 7}, {31, 33}, {32, 9}, {47, 41}};
    clml_image image = face_test_image(47, 41);
    for (size_t schedule = 0; schedule < 2; schedule++) {
        test_rig rig = test_rig_open(TEST_SCHEDULES[schedule]);
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
            check_tile(&rig, &image, sizes[i / 2][0], sizes[i / 2][1], 1 + i % 2);
        }
        test_rig_close(&rig);
    }
    g_free((void *)image.data);
}

Test(kernels_face, norms_equal_those_from_doubles_even_next_to_a_rounding_boundary)
{
    enum {
        COUNT = 3000
    };
    uint64_t d[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const double any = exp2(g_rand_double_range(test_random(), 0, 46));
        const float norm = face_norm((uint64_t)any);
        const double boundary = ((double)norm + nextafterf(norm, 0)) / 2;
        d[i] = i < 46       ? 1ULL << i
               : i % 3 == 0 ? (uint64_t)any
                            : (uint64_t)llround(1 / (boundary * boundary));
    }
    test_rig rig = test_rig_open(NULL);
    const uint32_t count = COUNT;
    float norms[COUNT][2];
    const rt_arg args[] = {RT_REPLICATED(test_rig_buffer(&rig, d, sizeof d)), RT_VALUE(count),
                           RT_PRIVATE(test_rig_buffer(&rig, NULL, sizeof norms))};
    run_probe(&rig, "probe_norms", NULL, args, G_N_ELEMENTS(args));
    test_rig_read(&rig, args[2].buffer, norms, sizeof norms);
    for (size_t i = 0; i < COUNT; i++) {
        cr_assert(norms[i][0] == face_norm(d[i]) && norms[i][1] == face_norm(d[i]),
                  "d = %llu: %a and %a for %a", (unsigned long long)d[i], norms[i][0], norms[i][1],
                  face_norm(d[i]));
    }
    test_rig_close(&rig);
}

/* A cascade cut off after each stage shows which windows are alive there, and their sums. */
static void check_each_stage(const char *schedule, cascade_shape shape, uint32_t first_cut)
{
    clml_context *context = test_context(test_device(), schedule);
    clml_cascade *cascade = face_test_cascade(shape);
    clml_image image = face_test_image(45, 29);
    const clml_face_options options = face_test_raw_options(1.5);
    for (uint32_t stages = first_cut; stages <= shape.stages; stages++) {
        cascade->info.stage_count = stages;
        const size_t alive =
            face_assert_agreement(context, cascade, &image, &options,
                                  test_format("%u stages under \"%s\"", stages, schedule));
        cr_assert(stages > 1 || alive > 0);
    }
    g_free((void *)image.data);
    clml_cascade_destroy(cascade);
    clml_context_destroy(context);
}

Test(kernels_face, haar_stumps)
{
    check_each_stage("", (cascade_shape){8, 8, 4, 1, false, false}, 1);
}

Test(kernels_face, lbp_stumps_and_trees)
{
    check_each_stage("", (cascade_shape){9, 6, 3, 1, false, true}, 1);
    check_each_stage(TEST_SCHEDULES[1], (cascade_shape){7, 9, 3, 2, false, true}, 2);
}

Test(kernels_face, tilted_haar_trees_under_every_schedule)
{
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        check_each_stage(TEST_SCHEDULES[i], (cascade_shape){9, 8, 3, 3, true, false},
                         i == 0 ? 1 : 3);
    }
}

static int compare_scores(const void *a, const void *b)
{
    const float difference = ((const clml_face *)a)->score - ((const clml_face *)b)->score;
    return (difference > 0) - (difference < 0);
}

/* Makes each stage pass five in six of the windows that reach it, with one right at its threshold.
 */
static void fit_thresholds(clml_cascade *cascade, const clml_image *image,
                           const clml_face_options *options)
{
    clml_context *reference = test_context("ref", NULL);
    for (uint32_t count = cascade->info.stage_count, i = 0; i < count; i++) {
        cascade->info.stage_count = i + 1;
        cascade->stages[i].threshold = -CASCADE_MAX_VALUE;
        clml_faces *faces = face_test_detect(reference, cascade, image, options);
        cr_assert_gt(faces->count, 0);
        qsort((void *)faces->faces, faces->count, sizeof *faces->faces, compare_scores);
        cascade->stages[i].threshold = faces->faces[faces->count / 6].score;
        clml_faces_free(faces);
    }
    clml_context_destroy(reference);
}

/* Where work-items run side by side, this one has unrolled stages and tree-parallel ones of one and
 * two chunks, and the device links its hits. */
Test(kernels_face, a_cascade_large_enough_to_be_compiled_in)
{
    clml_cascade *cascade = face_test_cascade((cascade_shape){9, 8, 10, 3, true, false});
    clml_image image = face_test_image(30, 24);
    clml_face_options options = face_test_raw_options(2);
    fit_thresholds(cascade, &image, &options);
    clml_context *context = test_context(test_device(), NULL);
    cr_assert_gt(face_assert_agreement(context, cascade, &image, &options, "windows"), 3);
    options.min_neighbors = 1;
    cascade->info.stage_count = 6;
    cr_assert_gt(face_assert_agreement(context, cascade, &image, &options, "clusters"), 0);
    g_free((void *)image.data);
    clml_cascade_destroy(cascade);
    clml_context_destroy(context);
}

/* The stage's trees give the same leaf whichever way they go. */
static const char *constant_stage(const char *threshold, const char *leaves)
{
    g_autoptr(GString) trees = g_string_new("");
    g_auto(GStrv) values = g_strsplit(leaves, " ", -1);
    for (char **value = values; *value; value++) {
        g_string_append_printf(
            trees, "<_><internalNodes>0 -1 0 0</internalNodes><leafValues>%s %s</leafValues></_>",
            *value, *value);
    }
    return test_format(
        "<_><stageThreshold>%s</stageThreshold><weakClassifiers>%s</weakClassifiers></_>",
        threshold, trees->str);
}

Test(kernels_face, ties_and_near_ties_are_settled_exactly)
{
    /* The loader takes 0.00001 off each threshold, which leaves 0 for "1e-5" and 4096 as it is. */
    const struct {
        const char *threshold;
        const char *leaves;
        bool passes;
    } cases[] = {
        {"1e-5", "0.25 -0.25", true},
        {"1e-5", "1 -1e-9 -1", false},     /* Floats lose the small leaf, and pass. */
        {"1e-5", "1 1e-9 -1 -1e-9", true}, /* Floats lose the first small leaf, and fail. */
        {"4096", "4096 -1e-4", false},
        {"4096", "4095.99951171875 1.220703125e-4 1.220703125e-4 1.220703125e-4 1.220703125e-4",
         true},
    };
    const char *feature = "<_><rects><_>0 0 2 2 -1</_><_>2 2 2 2 1</_></rects></_>";
    const char *open = constant_stage("0", "1");
    g_autoptr(GString) ones = g_string_new("1");
    for (size_t i = 1; i < FACE_MIN_UNROLLED_CASCADE_NODES; i++) {
        g_string_append(ones, " 1");
    }
    const char *large = constant_stage("0", ones->str);
    const clml_face_options options = face_test_raw_options(3);
    clml_image image = face_test_image(14, 10);
    for (size_t schedule = 0; schedule < 2; schedule++) {
        clml_context *context = test_context(test_device(), TEST_SCHEDULES[schedule]);
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            const char *tie = constant_stage(cases[i].threshold, cases[i].leaves);
            /* It is summed in floats first; only exactly; on a GPU unrolled; and tree-parallel. */
            const char *placings[] = {
                test_format("%s%s", tie, open),
                test_format("%s%s", open, tie),
                test_format("%s%s", tie, large),
                test_format("%s%s%s%s", open, large, tie, open),
            };
            /* The large cascades take long under Oclgrind, so they get only the tiny leaves. */
            const bool tries_all = schedule == 0 && strstr(cases[i].leaves, "1e-9");
            for (size_t j = 0; j < (tries_all ? G_N_ELEMENTS(placings) : 2); j++) {
                clml_cascade *cascade = face_test_cascade_of(
                    (cascade_shape){.width = 6, .height = 6}, placings[j], feature);
                const size_t hits =
                    face_assert_agreement(context, cascade, &image, &options, cases[i].leaves);
                cr_assert_eq(hits > 0, cases[i].passes, "%s", cases[i].leaves);
                clml_cascade_destroy(cascade);
            }
        }
        clml_context_destroy(context);
    }
    g_free((void *)image.data);
}
