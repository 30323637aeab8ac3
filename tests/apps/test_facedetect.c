/* What facedetect prints, and how it fails. */
#include <string.h>

#include "apps/shell.h"
#include "support/device.h"

TestSuite(app_facedetect, .init = shell_make_photos, .timeout = 300);
TestSuite(slow_app_facedetect, .timeout = 900);

Test(app_facedetect, prints_boxes_centres_and_names)
{
    shell_expect("facedetect face.png", 0, FACE_BOX "\n", NULL);
    shell_expect("facedetect none.jpg", 0, "", NULL);
    shell_expect("facedetect face.png none.jpg", 0, FACE_BOX " face.png\n", NULL);
    shell_expect("facedetect --center face.png", 0,
                 test_format("%d %d\n", FACE_X + FACE_SIDE / 2, FACE_Y + FACE_SIDE / 2), NULL);
}

Test(app_facedetect, two_devices_and_a_memory_limit_print_the_same)
{
    const char *files = "face.png none.jpg face.png face.png none.jpg face.png";
    const char *boxes = shell_run(test_format("facedetect %s", files)).out;
    const char *command =
        test_format("CLML_SCHEDULE=split=even facedetect --device %s", test_two_devices());
    shell_expect(test_format("%s %s", command, files), 0, boxes, "");
    shell_expect(test_format("%s --memory-limit 1500K %s", command, files), 0, boxes, "");
    shell_expect(test_format("%s face.png", command), 0, FACE_BOX "\n", "");
    shell_expect(test_format("%s --memory-limit 64K face.png", command), 1, "", "memory limit");
}

Test(app_facedetect, query_answers_by_status)
{
    shell_expect("facedetect -q face.png", 0, "", NULL);
    shell_expect("facedetect --query none.jpg", 2, "", NULL);
    shell_expect("facedetect -q none.jpg face.png", 0, "", NULL);
    shell_expect("facedetect -q gone.jpg", 1, "", "gone.jpg: No such file");
    shell_expect("facedetect --min-neigbors 2 -q face.png", 1, "", "--min-neigbors");
    shell_expect("facedetect -cq --min-size 3x face.png", 1, "", "not '3x'");
    shell_expect("facedetect --query --device fast face.png", 1, "", "fast");
    shell_expect("facedetect -q", 1, "", "no input");
    shell_expect("facedetect --nonsense -- -q", 2, "", "--nonsense");
}

Test(app_facedetect, json_has_a_line_for_each_image)
{
    json_auto_t *lines = shell_json_lines(shell_run("facedetect --json face.png none.jpg").out);
    json_t *face = json_array_get(json_object_get(json_array_get(lines, 0), "faces"), 0);
    cr_assert_float_eq(json_real_value(json_object_get(face, "score")), 56.0788, 1e-3);
    json_object_del(face, "score");
    json_auto_t *expected = json_pack(
        "[{ss si si si s[{si si si si si}]} {ss si si si s[]}]", "file", "face.png", "width",
        FACE_PICTURE_WIDTH, "height", FACE_PICTURE_HEIGHT, "orientation", 1, "faces", "x", FACE_X,
        "y", FACE_Y, "width", FACE_SIDE, "height", FACE_SIDE, "neighbors", 29, "file", "none.jpg",
        "width", 300, "height", 200, "orientation", 1, "faces");
    cr_assert(json_equal(lines, expected));
}

/* The boxes are OpenCV 4.6's. The square root of the picture's area is 223.4. */
Test(app_facedetect, search_options_give_opencvs_boxes)
{
    static const char *const cases[][2] = {
        {"--scale-factor 1.25", "42 45 101 101\n"},
        {"--min-neighbors 100", ""},
        {"--equalize", "47 46 94 94\n"},
        {"--min-size 100", "40 40 108 108\n"},
        {"--min-size 20x100", "40 40 108 108\n"},
        {"--min-size 44.8%", "40 40 108 108\n"},
        {"--max-size 95", "53 53 83 83\n"},
        {"--max-size 42.6%", "53 53 83 83\n"},
        {"--max-size 50", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("facedetect %s face.png", cases[i][0]), 0, cases[i][1], NULL);
    }
}

/* The face at its own size on the left, and twice as large, and so less sharp, on the right. */
static void make_pair(void)
{
    const size_t width = 3 * FACE_PICTURE_WIDTH;
    const size_t height = 2 * FACE_PICTURE_HEIGHT;
    clml_picture *face = shell_load("face.png", CLML_PIXEL_GRAY8);
    g_autofree uint8_t *pixels = g_malloc0(width * height);
    for (size_t y = 0; y < FACE_PICTURE_HEIGHT - 3; y++) {
        const uint8_t *row = face->pixels + y * FACE_PICTURE_WIDTH;
        memcpy(pixels + y * width, row, FACE_PICTURE_WIDTH);
        for (size_t x = 0; x < FACE_PICTURE_WIDTH - 3; x++) {
            int sum = 0;
            for (size_t i = 0; i < 16; i++) {
                sum += row[i / 4 * FACE_PICTURE_WIDTH + x + i % 4];
            }
            uint8_t *large = pixels + 2 * y * width + FACE_PICTURE_WIDTH + 2 * x;
            large[0] = large[1] = large[width] = large[width + 1] = sum / 16;
        }
    }
    const clml_image pair = {pixels, width, height, 0, CLML_PIXEL_GRAY8};
    ASSERT_OK(clml_image_save(&pair, test_temp_path("pair.png"), NULL, &test_error));
    clml_picture_free(face);
}

Test(app_facedetect, best_is_the_sharp_face_and_biggest_the_large_one)
{
    make_pair();
    g_auto(GStrv) both = g_strsplit(shell_run("facedetect --min-size 80 pair.png").out, "\n", -1);
    cr_assert_eq(g_strv_length(both), 3);
    shell_expect("facedetect --min-size 80 --best pair.png", 0, test_format("%s\n", both[0]), NULL);
    shell_expect("facedetect --min-size 80 --biggest pair.png", 0, test_format("%s\n", both[1]),
                 NULL);
    shell_expect("facedetect --min-size 80 -q --blur --detector cascade --best pair.png -o - | "
                 "facedetect -q "
                 "--min-size 80 -",
                 2, "", NULL);
}

Test(app_facedetect, wrong_usage_names_the_cause)
{
    static const char *const cases[][2] = {
        {"--nonsense", "--nonsense"},
        {"--scale-factor 1", "must be above 1"},
        {"--scale-factor 1,2", "not '1,2'"},
        {"--scale-factor nan", "not 'nan'"},
        {"--min-neighbors -1", "not '-1'"},
        {"--min-size 3x", "not '3x'"},
        {"--max-size %", "not '%'"},
        {"--min-size 50 --max-size 40", "larger than"},
        {"--best --biggest", "either"},
        {"--blur", "needs -o"},
        {"--hold 2 -o a.png", "needs --blur"},
        {"-o a.bmp", "must end in .png"},
        {"-o a.png none.jpg", "takes a folder"},
        {"--crop -o -", "needs --best"},
        {"--device fast", "fast"},
        {"- -", "only once"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("facedetect face.png %s", cases[i][0]), 2, "", cases[i][1]);
    }
    shell_expect("facedetect", 2, "", "no input");
}

Test(app_facedetect, bad_input_gives_a_message)
{
    shell_expect(
        "echo '<opencv_storage><cascade>' > bad.xml; facedetect --cascade bad.xml face.png", 1, "",
        "error: bad.xml");
    shell_expect("head -c 9000 face.png > cut.png; facedetect face.png cut.png ./face.png", 1,
                 FACE_BOX " face.png\n" FACE_BOX " ./face.png\n", "error: cut.png");
    shell_expect("facedetect --max-pixels 49919 face.png", 1, "", "49919");
    shell_expect("facedetect --max-pixels 49920 face.png", 0, FACE_BOX "\n", NULL);
    shell_expect("printf 'P5 20000 20000 255 ' | facedetect -", 1, "", "268435456");
    shell_expect("facedetect - < /dev/zero", 1, "", "standard input: not a PNG");
    shell_expect("facedetect face.png > /dev/full", 1, "", "cannot write to standard output");
}

Test(app_facedetect, without_a_driver_auto_falls_back_and_gpu_fails)
{
    const char *command = "unset OCL_ICD_FILENAMES; mkdir -p empty; OCL_ICD_VENDORS=$PWD/empty "
                          "facedetect face.png --device";
    shell_expect(test_format("%s auto", command), 0, FACE_BOX "\n", "");
    shell_expect(test_format("%s gpu", command), 1, "", "driver");
}

Test(app_facedetect, works_on_a_device_whatever_the_cache_holds)
{
    const char *command = test_format("facedetect face.png --device %s", test_device());
    const char *notice = "(first run only)"; /* Of compiling, or of checking an untested driver. */
    shell_expect(test_format("CLML_CACHE_DIR=cache %s", command), 0, FACE_BOX "\n", notice);
    shell_expect(test_format("CLML_CACHE_DIR=cache %s", command), 0, FACE_BOX "\n", NULL);
    shell_expect(test_format("CLML_CACHE_DIR=cache %s -v", command), 0, FACE_BOX "\n", " ms in ");
    shell_expect(
        test_format("find cache -type f -exec truncate -s 100 {} +; CLML_CACHE_DIR=cache %s",
                    command),
        0, FACE_BOX "\n", notice);
    shell_expect(test_format("CLML_CACHE_DIR=face.png/cache %s", command), 0, FACE_BOX "\n",
                 "warning: ");
}

Test(slow_app_facedetect, every_image_format_gives_opencvs_face)
{
    const char *folder = test_data_path("images");
    const char *cascade = test_cascade_path("haarcascade_frontalface_default.xml");
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(test_format("%s/expected.tsv", folder), &table, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
    g_autoptr(GString) names = g_string_new("");
    g_autoptr(GString) boxes = g_string_new("");
    int bad_count = 0;
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", -1); /* file, result, ..., face */
        g_string_append_printf(names, "%s/%s\n", folder, cells[0]);
        if (strcmp(cells[1], "ok") != 0) {
            bad_count++;
        } else if (strcmp(cells[5], "-") != 0) {
            g_string_append_printf(boxes, "%s %s/%s\n", g_strdelimit(cells[5], ",", ' '), folder,
                                   cells[0]);
        }
    }
    cr_assert_gt(boxes->len, 0);
    test_temp_file("list", names->str, names->len);
    shell_expect(test_format("facedetect --device %s --cascade '%s' --files-from list 2> log",
                             test_device(), cascade),
                 1, boxes->str, NULL);
    shell_expect("grep -c ': error: ' log", 0, test_format("%d\n", bad_count), NULL);
}
