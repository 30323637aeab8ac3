/* imfilter: that its options reach the library, and what becomes of its files. */
#include <math.h>
#include <string.h>

#include "apps/shell.h"

TestSuite(app_imfilter, .timeout = 120);

enum {
    SIDE = 64,
    SHIFT = 3,
};

static const clml_tensor_file *load(const char *name)
{
    static clml_tensor_file *file;
    clml_tensor_file_free(file);
    clml_tensor_file_options options = CLML_TENSOR_FILE_OPTIONS_INIT;
    options.flags = CLML_TENSOR_FILE_PICTURES;
    ASSERT_OK(clml_tensor_file_load(test_temp_path(name), &options, &file, &test_error));
    return file;
}

/* Such as "uint8 1x2: 3 4", with at most 12 elements. */
static const char *describe(const char *name)
{
    const clml_tensor_file *file = load(name);
    const clml_host_tensor *tensor = &file->tensor;
    g_autoptr(GString) text = g_string_new(clml_dtype_name(tensor->dtype));
    for (size_t i = 0; i < tensor->shape.rank; i++) {
        g_string_append_printf(text, "%c%zu", i ? 'x' : ' ', tensor->shape.sides[i]);
    }
    const size_t count = file->bytes / clml_dtype_bytes(tensor->dtype);
    for (size_t i = 0; count <= 12 && i < count; i++) {
        g_string_append_printf(text, "%s %g", i ? "" : ":", clml_host_tensor_get(tensor, i));
    }
    return test_format("%s", text->str);
}

static void save(const char *name, clml_host_tensor tensor)
{
    clml_output *output;
    clml_bytes *png = NULL;
    ASSERT_OK(clml_output_create(test_temp_path(name), 0, &output, &test_error));
    if (g_str_has_suffix(name, ".png")) {
        ASSERT_OK(clml_host_tensor_encode_picture(&tensor, NULL, &png, &test_error));
    }
    ASSERT_OK(clml_output_finish(output,
                                 png ? clml_output_write(output, png->data, png->size, &test_error)
                                     : clml_host_tensor_write(&tensor, output, &test_error),
                                 &test_error));
    clml_bytes_free(png);
}

static void make_row(void)
{
    save("row.npy", (clml_host_tensor){CLML_DTYPE_UINT8, {2, {1, 5}}, (uint8_t[]){8, 0, 40, 0, 0}});
}

/* `arguments` end with the output's name. */
static void expect(const char *arguments, const char *result)
{
    shell_expect(test_format("imfilter %s", arguments), 0, "", NULL);
    const char *got = describe(strrchr(arguments, ' ') + 1);
    cr_expect_str_eq(got, result, "%s gives %s", arguments, got);
}

Test(app_imfilter, each_filter_gives_its_values)
{
    static const char *const CASES[][2] = {
        {"gaussian --size 3", "uint8 1x5: 4 12 20 10 0"},
        {"gaussian --size 3x1 --border constant", "uint8 1x5: 4 12 20 10 0"},
        {"gaussian --sigma 0.1", "uint8 1x5: 8 0 40 0 0"},
        {"box", "uint8 1x5: 3 16 13 13 0"},
        {"box --size 5x1 --border wrap --type float32", "float32 1x5: 9.6 9.6 9.6 9.6 9.6"},
        {"median", "uint8 1x5: 8 8 0 0 0"},
        {"bilateral --sigma-color 0.5", "uint8 1x5: 8 0 40 0 0"},
        {"bilateral --size 3 --sigma 1e6 --sigma-color 1e6", "uint8 1x5: 5 10 24 8 0"},
        {"erode --size 2x1", "uint8 1x5: 8 0 0 0 0"},
        {"erode --size 2x1 --border constant", "uint8 1x5: 0 0 0 0 0"},
        {"dilate --shape cross", "uint8 1x5: 8 40 40 40 0"},
        {"dilate --iterations 2", "uint8 1x5: 40 40 40 40 40"},
        {"dilate --kernel gap.txt", "uint8 1x5: 0 40 0 40 0"},
        {"convolve --kernel gap.txt --type int16", "int16 1x5: 0 32 0 -40 0"},
        {"convolve --kernel gap.txt --flip --delta 100", "uint8 1x5: 100 68 100 140 100"},
        {"convolve --kernel row.npy --normalize --border constant", "uint8 1x5: 7 0 35 0 7"},
    };
    make_row();
    test_temp_file("gap.txt", "-1 0 1\n", 7);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        expect(test_format("%s row.npy -o out.npy", CASES[i][0]), CASES[i][1]);
    }
}

Test(app_imfilter, a_device_gives_the_references_file)
{
    shell_make_photos();
    shell_expect(test_format("imfilter gaussian face.png -o a.png && imfilter gaussian face.png "
                             "-o b.png -v --device %s && cmp a.png b.png",
                             test_device()),
                 0, "", " ms in ");
}

Test(app_imfilter, auto_opens_a_device_only_for_long_work)
{
    shell_make_photos();
    shell_expect("imfilter box face.png -o a.png --device auto -v", 0, "", "C reference");
    clml_job job = {0};
    ASSERT_OK(clml_tensor_estimate(&job, CLML_WORK_BILATERAL, 1 << 24, 15, 15, &test_error));
    cr_assert_gt(job.seconds, CLML_SHORT_JOB_SECONDS);
}

Test(app_imfilter, pictures_keep_their_depth_channels_and_profile)
{
    save("deep.png", (clml_host_tensor){
                         CLML_DTYPE_UINT16, {3, {1, 2, 2}}, (uint16_t[]){1001, 0, 60001, 65535}});
    expect("dilate deep.png -o a.png", "uint16 1x2x2: 60001 65535 60001 65535");
    expect("dilate deep.png --alpha keep -o a.png", "uint16 1x2x2: 60001 0 60001 65535");
    expect("box deep.png --alpha premultiply -o a.png", "uint16 1x2x2: 60001 43690 60001 21845");
    expect("bilateral deep.png --size 3 --sigma 1e6 --sigma-color 1e9 -o a.png",
           "uint16 1x2x2: 24601 0 36401 65535");
    test_temp_file("zero.txt", "0", 1);
    expect("convolve deep.png --kernel zero.txt -o a.png", "uint16 1x2x2: 0 0 0 65535");
    expect("median deep.png --levels auto -o a.png", "uint8 1x2: 0 255");
    shell_expect("imfilter median deep.png -o a.jpg", 0, "", "JPEG holds 8 bits");
    shell_expect("imfilter median deep.png -o a.jpg", 0, "", "JPEG has no alpha");
    cr_assert_eq(load("a.jpg")->tensor.shape.rank, 2);
    shell_expect("imfilter median deep.png --grey -o a.png", 0, "", "reduced to 8 bits");

    const char *profiled = test_source_path("tests/cases/features/srgb-profile.png");
    shell_expect(test_format("imfilter box '%s' -o a.jpg", profiled), 0, "", NULL);
    cr_assert_gt(load("a.jpg")->picture->icc_profile_bytes, 0);
}

Test(app_imfilter, other_types_need_levels_to_become_pictures)
{
    save("real.npy", (clml_host_tensor){CLML_DTYPE_FLOAT32, {2, {1, 3}}, (float[]){0, 0.2F, 2}});
    shell_expect("imfilter median real.npy -o a.png; ls", 0, "real.npy\n", "--levels");
    expect("median real.npy --levels 0,1 -o a.png", "uint8 1x3: 0 51 255");
    save("long.npy", (clml_host_tensor){CLML_DTYPE_INT64, {2, {1, 1}}, (int64_t[]){7}});
    shell_expect("imfilter box long.npy -o a.npy", 1, "", "no int64; convert it, as with --type");
    expect("box long.npy --type float32 -o a.npy", "float32 1x1: 7");
    expect("median real.npy --levels 0,1 -o - > piped", "uint8 1x3: 0 51 255");
    shell_expect("imfilter median real.npy --levels 0,1 -o out/", 0, "", "--format png");
}

Test(app_imfilter, a_result_that_would_mislead_is_not_silent)
{
    make_row();
    save("deep.png", (clml_host_tensor){CLML_DTYPE_UINT16, {2, {1, 2}}, (uint16_t[]){255, 256}});
    save("flat.png", (clml_host_tensor){CLML_DTYPE_UINT8, {2, {1, 2}}, (uint8_t[]){0, 0}});
    save("planes.npy", (clml_host_tensor){CLML_DTYPE_UINT8, {3, {3, 1, 5}}, (uint8_t[15]){0}});
    shell_expect("imfilter box deep.png --type uint8 -o a.png", 1, "", "hold the value 256");
    expect("median deep.png --type int16 -o a.npy", "int16 1x2: 255 256");
    shell_expect("imfilter box planes.npy -o a.npy", 0, "", "5 channels of 1x3 pixels");
    shell_expect("imfilter template row.npy flat.png", 0, "0 0 1\n", "--method sqdiff");
    shell_expect("imfilter template row.npy flat.png --method sqdiff", 0, "3 0 0\n", NULL);
    shell_expect("imfilter template deep.png flat.png", 1, "", "--grey");
}

Test(app_imfilter, a_folder_is_mirrored_and_a_bad_file_skipped)
{
    shell_make_photos();
    make_row();
    shell_expect(
        "mkdir -p in/sub && cp face.png none.jpg in && gzip <row.npy >in/sub/row.npy.gz && "
        "head -c 130 row.npy >in/cut.npy && echo P2 1 1 9 9 >in/dot.pgm && "
        "imfilter box in -o in/out; echo $?; find in/out -type f | sort",
        0, "1\nin/out/dot.png\nin/out/face.png\nin/out/none.jpg\nin/out/sub/row.npy\n",
        "in/cut.npy: the file is cut short");
    cr_assert_str_eq(describe("in/out/sub/row.npy"), "uint8 1x5: 3 16 13 13 0");
    cr_assert_eq(load("in/out/none.jpg")->picture->codec, CLML_CODEC_JPEG);
    shell_expect(
        "echo face.png | imfilter box --files-from - -o arrays --format npy --json", 0,
        "{\"file\": \"face.png\", \"output\": \"arrays/face.npy\", \"shape\": [208, 240, 3], "
        "\"dtype\": \"uint8\"}\n",
        NULL);
}

Test(app_imfilter, pipes_keep_the_format_and_inputs_are_spared)
{
    shell_make_photos();
    make_row();
    expect("dilate - -o - <row.npy | imfilter erode - -o - > closed", "uint8 1x5: 8 8 40 0 0");
    shell_expect("imfilter box - -o - <none.jpg >photo", 0, "", NULL);
    cr_assert_eq(load("photo")->picture->codec, CLML_CODEC_JPEG);
    shell_expect("imfilter box face.png -o face.png", 1, "", "will not overwrite");
    shell_expect("imfilter box face.png -o .", 1, "", "will not overwrite");
    shell_expect("imfilter convolve face.png --kernel row.npy -o row.npy", 1, "",
                 "will not overwrite");
    shell_expect("imfilter motion face.png none.jpg -o none.jpg", 1, "", "will not overwrite");
    shell_expect("imfilter box face.png -o - >/dev/full", 1, "", "standard output");
}

Test(app_imfilter, wrong_usage_is_refused_before_any_work)
{
    static const char *const CASES[][2] = {
        {"box a.png", "-o"},
        {"box a.png -o b.gif", ".png or"},
        {"box a.png b.png -o c.png", "folder"},
        {"box a.png -o b.png --size 3x", "--size"},
        {"box a.png -o b.png --size 0", "--size"},
        {"box a.png -o b.png --sigma 2", "'imfilter gaussian'"},
        {"box a.png -o - --json", "-o -"},
        {"box a.png -o b.png --levels 1", "--levels"},
        {"box a.png -o b.npy --levels auto", "for pictures"},
        {"erode a.png -o b.png --iterations 4096", "to 4095"},
        {"template a.png b.png --type int16", "uint8 or float32"},
        {"gaussian a.png -o b.png --size 3x4", "odd"},
        {"gaussian a.png -o b.png --sigma 0", "above 0"},
        {"median a.png -o b.png --size 3x5", "one number"},
        {"convolve a.png -o b.png", "--kernel"},
        {"convolve - -o b.png --kernel -", "only once"},
        {"template a.png", "usage"},
        {"stereo a.png b.png -o c.png --disparities 20", "multiple of 16"},
        {"motion a.png b.png -o c.txt", ".npy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        shell_expect(test_format("imfilter %s", CASES[i][0]), 2, "", CASES[i][1]);
    }
    make_row();
    shell_expect("echo 1 -1 | imfilter convolve row.npy --kernel - --normalize -o a.npy", 1, "",
                 "add up to 0");
}

/* Noise, and the same moved to the left. */
static void make_pair(void)
{
    static uint8_t noise[SIDE * SIDE + SHIFT];
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)g_rand_int(test_random());
    }
    save("a.png", (clml_host_tensor){CLML_DTYPE_UINT8, {2, {SIDE, SIDE}}, noise});
    save("b.png", (clml_host_tensor){CLML_DTYPE_UINT8, {2, {SIDE, SIDE}}, noise + SHIFT});
}

static double element(const char *name, size_t index)
{
    return clml_host_tensor_get(&load(name)->tensor, index);
}

Test(app_imfilter, template_finds_a_part_of_a_photo)
{
    shell_make_photos();
    shell_expect("facedetect face.png --crop --best --margin 0 -o part.png >/dev/null && "
                 "imfilter template face.png part.png --method sqdiff",
                 0, "47 47 0\n", NULL);
    shell_expect("imfilter median part.png --size 1 --grey -o grey.png", 0, "", NULL);
    const json_t *line = shell_json("imfilter template - grey.png -o scores.png --json <face.png");
    cr_assert(shell_number(line, "x") == FACE_X && shell_number(line, "y") == FACE_Y);
    cr_assert(shell_number(line, "width") == FACE_SIDE && shell_number(line, "score") > 0.999);
    cr_assert_str_eq(describe("scores.png"), "uint8 115x147");
    cr_assert_eq(element("scores.png", FACE_Y * 147 + FACE_X), 255);
    shell_expect("imfilter template part.png face.png", 1, "", "part.png and face.png: ");
}

Test(app_imfilter, stereo_writes_sixteenths_pixels_or_a_picture)
{
    make_pair();
    const char *stereo = "stereo a.png b.png --disparities 16 --size 9";
    const size_t middle = SIDE * SIDE / 2 + SIDE / 2;
    expect(test_format("%s -o d.npy", stereo), "int16 64x64");
    cr_assert(element("d.npy", 0) == -16 && fabs(element("d.npy", middle) - 16 * SHIFT) <= 2);
    expect(test_format("%s --float -o f.npy", stereo), "float32 64x64");
    cr_assert(isnan(element("f.npy", 0)) &&
              16 * element("f.npy", middle) == element("d.npy", middle));
    expect(test_format("%s -o d.png", stereo), "uint8 64x64");
    cr_assert(element("d.png", 0) == 0 && fabs(element("d.png", middle) - (SHIFT + 1) * 16) <= 3);
    shell_expect("imfilter stereo a.png b.png -o d.png", 0, "", "less than the width, 64");
}

Test(app_imfilter, motion_writes_shifts_or_colours)
{
    make_pair();
    expect("motion b.png a.png --size 32 --range 4 -o m.npy", "int32 2x2x2: 3 0 3 0 3 0 3 0");
    expect("motion b.png a.png --size 32 --range 4 -o m.png", "uint8 64x64x3");
    cr_assert(element("m.png", 0) == 255 && element("m.png", 1) == 0);
    make_row();
    shell_expect("imfilter motion a.png row.npy -o m.npy", 1, "", "(1, 5)");
}
