/* Full-size runs against OpenCV's recorded boxes and the stock cascades. */
#include <string.h>

#include "face/detecting.h"
#include "face/model/cascade.h"

TestSuite(slow_face, .timeout = 1800);

static const char *const PHOTOS[] = {
    "addams-family.png",          "audrybt1.png",     "bttf301.png",
    "churchill-downs.png",        "class57.png",      "er.png",
    "karen-and-rob.png",          "larroquette.png",  "mona-lisa.png",
    "rehg-thanksgiving-1994.png", "waynesworld2.png",
};
static const char *const CASCADES[] = {
    "haarcascade_frontalface_default.xml", "haarcascade_frontalface_alt.xml",
    "haarcascade_frontalface_alt2.xml",    "haarcascade_eye_tree_eyeglasses.xml",
    "haarcascade_upperbody.xml",           "lbpcascade_frontalface.xml",
    "oldformat_frontalface_alt2.xml",
};
static const struct {
    double scale_factor;
    uint32_t min_neighbors;
    uint32_t min_size;
} SETTINGS[] = {{1.1, 0, 0}, {1.1, 3, 0}, {1.25, 2, 40}};

/* The sample is every tenth run, which still has every cascade and every setting. */
static bool is_chosen(size_t run)
{
    return !g_getenv("CLML_TEST_SAMPLE") || run % 10 == 0;
}

static clml_picture *load_photo(const char *name)
{
    clml_picture *picture;
    ASSERT_OK(clml_picture_load(test_data_path(test_format("faces/%s", name)), NULL, &picture,
                                &test_error));
    return picture;
}

/* The file lists each run's boxes together, in the order in which the detector gives them. */
static void check_run(char **lines, const char *key, const clml_faces *faces)
{
    g_autoptr(GString) expected = g_string_new("");
    g_autoptr(GString) got = g_string_new("");
    for (; *lines; lines++) {
        if (g_str_has_prefix(*lines, key)) {
            g_string_append_printf(expected, "%s\n", *lines + strlen(key));
        }
    }
    for (size_t i = 0; i < faces->count; i++) {
        const clml_face *f = &faces->faces[i];
        g_string_append_printf(got, "%u\t%u\t%u\t%u\n", f->x, f->y, f->width, f->height);
    }
    cr_expect(g_string_equal(got, expected), "%s: our %zu boxes are not OpenCV's", key,
              faces->count);
}

static void check_expected_boxes(const char *device)
{
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(test_data_path("faces/expected.tsv"), &table, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit_set(table, "\n", -1);
    clml_context *context = test_context(device, NULL);
    size_t run = 0;
    size_t checked = 0;
    for (size_t c = 0; c < G_N_ELEMENTS(CASCADES); c++) {
        const char *path = g_str_has_prefix(CASCADES[c], "old")
                               ? test_data_path(test_format("faces/%s", CASCADES[c]))
                               : test_cascade_path(CASCADES[c]);
        clml_cascade *cascade;
        clml_face_detector *detector;
        ASSERT_OK(clml_cascade_load(path, &cascade, &test_error));
        ASSERT_OK(clml_face_detector_create(context, cascade, &detector, &test_error));
        for (size_t i = 0; i < G_N_ELEMENTS(PHOTOS) * G_N_ELEMENTS(SETTINGS); i++) {
            if (!is_chosen(run++)) {
                continue;
            }
            const char *name = PHOTOS[i / G_N_ELEMENTS(SETTINGS)];
            clml_face_options options =
                face_test_raw_options(SETTINGS[i % G_N_ELEMENTS(SETTINGS)].scale_factor);
            options.min_neighbors = SETTINGS[i % G_N_ELEMENTS(SETTINGS)].min_neighbors;
            options.min_width = options.min_height = SETTINGS[i % G_N_ELEMENTS(SETTINGS)].min_size;
            clml_picture *photo = load_photo(name);
            clml_faces *faces;
            ASSERT_OK(clml_face_detect(detector, &photo->image, &options, &faces, &test_error));
            check_run(lines,
                      test_format("%s\t%s\t%g\t%u\t%u\t", name, CASCADES[c], options.scale_factor,
                                  options.min_neighbors, options.min_width),
                      faces);
            checked++;
            clml_faces_free(faces);
            clml_picture_free(photo);
        }
        clml_face_detector_destroy(detector);
        clml_cascade_destroy(cascade);
    }
    cr_log_info("%zu of %zu runs checked on %s", checked, run,
                clml_context_device(context, 0)->name);
    clml_context_destroy(context);
}

Test(slow_face, the_reference_gives_opencvs_boxes)
{
    check_expected_boxes("ref");
}

Test(slow_face, the_device_gives_opencvs_boxes)
{
    check_expected_boxes(test_device());
}

Test(slow_face, every_stock_cascade_agrees_with_the_reference)
{
    clml_picture *photo = load_photo("larroquette.png");
    clml_context *context = test_context(test_device(), NULL);
    const clml_face_options options = face_test_raw_options(1.1);
    const char *examples[] = {"haarcascade_eye.xml", "lbpcascade_frontalface.xml"};
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_path_get_dirname(test_cascade_path(examples[i]));
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *name; (name = g_dir_read_name(folder)); count++) {
            clml_cascade *cascade;
            ASSERT_OK(clml_cascade_load(test_cascade_path(name), &cascade, &test_error));
            face_assert_agreement(context, cascade, &photo->image, &options, name);
            /* The photo has no cats or number plates, but half of a cascade finds something. */
            cascade->info.stage_count /= 2;
            cr_assert_gt(face_assert_agreement(context, cascade, &photo->image, &options, name), 0,
                         "%s", name);
            clml_cascade_destroy(cascade);
        }
    }
    cr_assert_geq(count, 22);
    clml_context_destroy(context);
    clml_picture_free(photo);
}

/* Lower thresholds leave tiles with more windows than a group has work-items. */
Test(slow_face, a_lenient_cascade_agrees_with_the_reference)
{
    clml_picture *photo = load_photo("karen-and-rob.png");
    clml_cascade *cascade;
    ASSERT_OK(clml_cascade_load_default(&cascade, &test_error));
    cascade->info.stage_count /= 2;
    for (uint32_t i = 2; i + 1 < cascade->info.stage_count; i++) {
        cascade->stages[i].threshold -= 1.5F;
    }
    clml_face_options options = face_test_raw_options(1.4);
    options.min_neighbors = 1;
    for (size_t i = 0; i < 2; i++) {
        clml_context *context = test_context(test_device(), TEST_SCHEDULES[i]);
        cr_assert_gt(
            face_assert_agreement(context, cascade, &photo->image, &options, TEST_SCHEDULES[i]), 0);
        clml_context_destroy(context);
    }
    clml_cascade_destroy(cascade);
    clml_picture_free(photo);
}

Test(slow_face, a_pyramid_of_several_passes_agrees_with_the_reference)
{
    clml_cascade *cascade = face_test_cascade((cascade_shape){8, 8, 6, 1, false, false});
    clml_image image = face_test_image(2400, 1600);
    clml_face_options options = face_test_raw_options(1.02);
    options.min_neighbors = 1;
    clml_context *context = test_context(test_device(), "buffer=1024");
    cr_assert_gt(face_assert_agreement(context, cascade, &image, &options, "42 million windows"),
                 0);
    clml_context_destroy(context);
    g_free((void *)image.data);
    clml_cascade_destroy(cascade);
}
