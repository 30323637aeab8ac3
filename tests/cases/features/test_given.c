/* Descriptors of given keypoints, against those of OpenCV's compute. */
#include <stdlib.h>

#include "apps/shell.h"
#include "support/device.h"

TestSuite(case_given, .timeout = 300);

static const char *case_path(const char *name)
{
    return test_source_path(test_format("tests/cases/features/%s", name));
}

static clml_features *load(const char *path)
{
    clml_features *features;
    ASSERT_OK(clml_features_load(path, NULL, &features, &test_error));
    return features;
}

/* The sums round differently, which can tip an element by 1. */
static void assert_descriptors(const clml_features *got, const clml_features *expected)
{
    cr_assert_eq(got->count, expected->count);
    cr_assert_gt(got->count, 0);
    for (size_t i = 0; i < got->count * CLML_SIFT_DESCRIPTOR_BYTES; i++) {
        if (abs(got->descriptors[i] - expected->descriptors[i]) > 1) {
            cr_assert_fail("keypoint %zu", i / CLML_SIFT_DESCRIPTOR_BYTES);
        }
    }
}

static void assert_tool(const char *keypoints, const char *expected_path)
{
    shell_expect(test_format("sift extract '%s' --keypoints '%s' -o got.tsv", case_path("grey.png"),
                             keypoints),
                 0, "", NULL);
    clml_features *got = load(test_temp_path("got.tsv"));
    clml_features *expected = load(expected_path);
    assert_descriptors(got, expected);
    clml_features_free(got);
    clml_features_free(expected);
}

Test(case_given, the_tool_gives_opencvs_descriptors)
{
    assert_tool(case_path("corners.csv"), case_path("corners-opencv.tsv"));
    assert_tool(case_path("detectors-opencv.tsv"), case_path("detectors-opencv.tsv"));
}

Test(case_given, frames_with_a_scale_are_described_where_they_were_found)
{
    shell_expect(test_format("sift extract '%s' -o a.npz && sift convert a.npz -o a.key && "
                             "sift convert a.npz -o a.sift",
                             case_path("grey.png")),
                 0, "", NULL);
    assert_tool("a.key", test_temp_path("a.npz"));
    assert_tool("a.sift", test_temp_path("a.npz"));
}

/* The list mixes ORB's octaves, FAST's lack of an angle, and SIFT's packed octaves. */
Test(case_given, every_device_gives_opencvs_descriptors)
{
    clml_picture *grey;
    ASSERT_OK(clml_picture_load(case_path("grey.png"), NULL, &grey, &test_error));
    clml_features *expected = load(case_path("detectors-opencv.tsv"));
    g_autofree clml_keypoint *given =
        g_memdup2(expected->keypoints, expected->count * sizeof *given);
    for (size_t i = 0; i < expected->count; i++) {
        given[i].angle = given[i].angle == 359 ? -1 : given[i].angle;
    }
    const char *const devices[] = {"ref", test_device()};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        clml_context *context = test_context(devices[i], NULL);
        clml_sift *sift;
        clml_features *got;
        ASSERT_OK(clml_sift_create(context, NULL, &sift, &test_error));
        ASSERT_OK(
            clml_sift_describe(sift, &grey->image, given, expected->count, &got, &test_error));
        assert_descriptors(got, expected);
        cr_assert_eq(got->image_width, grey->image.width);
        clml_features_free(got);
        /* The extractor goes back to its doubled image. */
        ASSERT_OK(clml_sift_extract(sift, &grey->image, NULL, &got, &test_error));
        cr_assert_leq(labs((long)got->count - 331), 1);
        clml_features_free(got);
        clml_sift_destroy(sift);
        clml_context_destroy(context);
    }
    clml_features_free(expected);
    clml_picture_free(grey);
}
