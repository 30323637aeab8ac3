#include <locale.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "support/commas.h"
#include "support/support.h"

TestSuite(feature_files, .timeout = 120);

enum {
    BYTES = CLML_SIFT_DESCRIPTOR_BYTES,
    COUNT = 2,
};

static const clml_keypoint KEYPOINTS[COUNT] = {{10.25F, 20.75F, 3, 90, 0.5F, -1, 2},
                                               {7.5F, 1.25F, 40.5F, 270, 0.125F, 3, 1}};

/* The descriptors count from 0 to 255. */
static clml_features sample(size_t count, clml_sift_doubling doubling)
{
    static uint8_t descriptors[COUNT * BYTES];
    for (size_t i = 0; i < sizeof descriptors; i++) {
        descriptors[i] = (uint8_t)i;
    }
    return (clml_features){count, KEYPOINTS, descriptors, 64, 48, doubling};
}

static clml_bytes *encode(const clml_features *features, clml_feature_format format)
{
    clml_feature_write_options options = CLML_FEATURE_WRITE_OPTIONS_INIT;
    options.format = format;
    clml_bytes *bytes = NULL;
    ASSERT_OK(clml_features_encode(features, &options, &bytes, &test_error));
    return bytes;
}

static const char *text_of(clml_features features, clml_feature_format format)
{
    clml_bytes *bytes = encode(&features, format);
    const char *text = test_format("%.*s", (int)bytes->size, (const char *)bytes->data);
    clml_bytes_free(bytes);
    return text;
}

static const char *sample_text(clml_feature_format format)
{
    return text_of(sample(COUNT, CLML_SIFT_DOUBLING_OPENCV), format);
}

static const char *replaced(const char *text, const char *from, const char *to)
{
    g_auto(GStrv) parts = g_strsplit(text, from, -1);
    g_autofree char *joined = g_strjoinv(to, parts);
    return test_format("%s", joined);
}

static void expect_sample(const void *data, size_t size, const clml_feature_read_options *options,
                          size_t count)
{
    clml_features *got = NULL;
    ASSERT_OK(clml_features_decode(data, size, options, &got, &test_error));
    cr_assert_eq(got->count, count);
    for (size_t i = 0; i < count; i++) {
        const clml_keypoint *point = &got->keypoints[i];
        cr_assert(point->x == KEYPOINTS[i].x && point->y == KEYPOINTS[i].y);
        cr_assert_eq(point->size, KEYPOINTS[i].size);
        cr_assert_float_eq(point->angle, KEYPOINTS[i].angle, 1e-4); /* Six decimals of a radian. */
    }
    cr_assert_eq(memcmp(got->descriptors, sample(count, 0).descriptors, count * BYTES), 0);
    clml_features_free(got);
}

static void expect_refusal(const char *text, clml_status status, const char *message)
{
    clml_features *got = NULL;
    ASSERT_FAILS(
        clml_features_load(test_temp_file("bad", text, strlen(text)), NULL, &got, &test_error),
        status, message);
    cr_assert_null(got);
}

Test(feature_files, each_format_has_its_own_conventions)
{
    static const char *const starts[] = {
        [CLML_FEATURES_TSV] = ("x\ty\tsize\tangle\tresponse\toctave\tlayer\tdescriptor_hex\n"
                               "10.2500\t20.7500\t3.0000\t90.000\t0.500000\t-1\t2\t000102"),
        [CLML_FEATURES_LOWE] = ("2 128\n20.5000 10.0000 1.50000 -1.570796\n"
                                " 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19\n 20 "),
        [CLML_FEATURES_COLMAP] = "2 128\n10.5000 21.0000 1.50000 1.570796 0 1 2 3 ",
        [CLML_FEATURES_VLFEAT] = "10.0000 20.5000 1.50000 1.570796 0 7 6 5 4 3 2 1 8 15 14 ",
    };
    const char *commas = test_comma_locale();
    cr_assert(setlocale(LC_NUMERIC, commas ? commas : "C"));
    for (int format = CLML_FEATURES_TSV; format <= CLML_FEATURES_VLFEAT; format++) {
        cr_assert(g_str_has_prefix(sample_text(format), starts[format]), "%s", sample_text(format));
    }
    cr_assert(strstr(sample_text(CLML_FEATURES_LOWE),
                     " 119\n 120 121 122 123 124 125 126 127\n1.0000 7.2500 20.25000 1.570796\n"));
    cr_assert(g_str_has_prefix(text_of(sample(1, CLML_SIFT_DOUBLING_PRECISE), CLML_FEATURES_COLMAP),
                               "1 128\n10.7500 21.2500 "));
}

Test(feature_files, every_format_reads_back_by_content_even_when_empty)
{
    for (int format = CLML_FEATURES_TSV; format <= CLML_FEATURES_NPZ; format++) {
        for (int doubling = 0; doubling <= CLML_SIFT_DOUBLING_NONE; doubling++) {
            for (size_t count = 0; count <= COUNT; count++) {
                const clml_features features = sample(count, doubling);
                clml_bytes *bytes = encode(&features, format);
                clml_feature_read_options options = CLML_FEATURE_READ_OPTIONS_INIT;
                options.doubling = doubling;
                options.format = bytes->size > 0 ? CLML_FEATURES_AUTO : CLML_FEATURES_VLFEAT;
                expect_sample(bytes->data, bytes->size, &options, count);
                clml_bytes_free(bytes);
            }
        }
    }
}

Test(feature_files, lowe_on_one_line_is_told_by_option_or_name)
{
    const char *text = replaced(sample_text(CLML_FEATURES_LOWE), "\n ", " ");
    clml_feature_read_options options = CLML_FEATURE_READ_OPTIONS_INIT;
    options.format = CLML_FEATURES_LOWE;
    expect_sample(text, strlen(text), &options, COUNT);
    clml_features *got = NULL;
    ASSERT_OK(
        clml_features_load(test_temp_file("a.KEY", text, strlen(text)), NULL, &got, &test_error));
    cr_assert_eq(got->keypoints[0].x, KEYPOINTS[0].x);
    clml_features_free(got);
}

Test(feature_files, reads_text_as_windows_and_spreadsheets_save_it)
{
    for (int format = CLML_FEATURES_TSV; format <= CLML_FEATURES_VLFEAT; format++) {
        const char *text =
            test_format("\xEF\xBB\xBF%s\r\n", replaced(sample_text(format), "\n", "\r\n"));
        expect_sample(text, strlen(text), NULL, COUNT);
        gsize size = 0;
        g_autofree char *wide = g_convert(text, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
        expect_sample(wide, size, NULL, COUNT);
        clml_features *got = NULL;
        ASSERT_FAILS(clml_features_decode(wide + 2, size - 2, NULL, &got, &test_error),
                     CLML_ERROR_MALFORMED, "line 1: not UTF-8 text");
        clml_feature_read_options options = CLML_FEATURE_READ_OPTIONS_INIT;
        options.encoding = "utf-16le";
        expect_sample(wide + 2, size - 2, &options, COUNT);
    }
    static const char *const changes[][2] = {
        {"\t", ";"},          {"\t", ","},          {"\t", "  "},          {"\n", "\r"},
        {"\n", "\t\n\t\t\n"}, {"size", "\"Size\""}, {"\t", "\t\"a\tb\"\t"}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        const char *text = replaced(sample_text(CLML_FEATURES_TSV), changes[i][0], changes[i][1]);
        expect_sample(text, strlen(text), NULL, COUNT);
    }
}

Test(feature_files, unpacks_gzip_up_to_the_limit)
{
    const char *text = sample_text(CLML_FEATURES_LOWE);
    const char *path = test_temp_path("a.key.gz");
    gzFile file = gzopen(path, "wb");
    gzputs(file, text);
    gzclose(file);
    g_autofree char *packed = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(path, &packed, &size, NULL));
    expect_sample(packed, size, NULL, COUNT);

    clml_features *got = NULL;
    ASSERT_FAILS(clml_features_decode(packed, size - 1, NULL, &got, &test_error),
                 CLML_ERROR_MALFORMED, "cut short");
    clml_feature_read_options options = CLML_FEATURE_READ_OPTIONS_INIT;
    options.max_bytes = strlen(text) - 1;
    ASSERT_FAILS(clml_features_load(path, &options, &got, &test_error), CLML_ERROR_LIMIT,
                 "a.key.gz: it unpacks past the limit");
}

Test(feature_files, errors_name_the_file_and_the_line)
{
    const char *lowe = sample_text(CLML_FEATURES_LOWE);
    const char *colmap = sample_text(CLML_FEATURES_COLMAP);
    const char *table = sample_text(CLML_FEATURES_TSV);
    const char *const cases[][2] = {
        {replaced(lowe, "2 128", "2000000000 128"),
         "promises 2000000000 keypoints, but the file holds 2"},
        {replaced(colmap, "2 128\n", "1 128\n"), "promises 1 keypoints, but the file holds 2"},
        {replaced(lowe, " 255", ""), "bad: line 17: the file ends in the middle"},
        {replaced(lowe, " 21 ", " 256 "), "bad: line 4: a descriptor's value is 256"},
        {replaced(colmap, " 21 ", " 0.25 "), "bad: line 2: a descriptor's value is 0.25"},
        {replaced(colmap, " 200 ", " "), "bad: line 3: 131 values"},
        {replaced(table, "7.5000", "1,007.5"), "bad: line 3: x is '1,007.5'"},
        {replaced(table, "7.5000", "nan"), "bad: line 3: x is 'nan'"},
        {replaced(table, "40.5", "-40.5"), "bad: line 3: the keypoint has a negative size"},
        {replaced(table, "feff", "fe"), "bad: line 3: descriptor_hex must be 256"},
        {"x y size\n1 2 3\n", "names no column descriptor_hex"},
        {"1 2 3 4\n", "bad: line 1: 4 values"},
        {"x\n\xFF", "bad: line 2: not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_refusal(cases[i][0], CLML_ERROR_MALFORMED, cases[i][1]);
    }
    expect_refusal("0 64\n", CLML_ERROR_UNSUPPORTED, "have 64 values");
    clml_features *got = NULL;
    ASSERT_FAILS(clml_features_load(test_temp_file("a.tsv", "", 0), NULL, &got, &test_error),
                 CLML_ERROR_MALFORMED, "a.tsv: it is empty");
}

Test(feature_files, reads_keypoints_alone_if_allowed)
{
    static const char *const texts[] = {"Size,Y,X\n3,2.25,1.25\n", "1 2 1.5 0\n"};
    clml_feature_read_options options = CLML_FEATURE_READ_OPTIONS_INIT;
    options.allow_no_descriptors = true;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        clml_features *got = NULL;
        ASSERT_OK(clml_features_decode(texts[i], strlen(texts[i]), &options, &got, &test_error));
        const clml_keypoint *point = got->keypoints;
        cr_assert(got->count == 1 && point->x == 1.25F && point->y == 2.25F && point->size == 3);
        cr_assert(point->angle == 0 && point->layer == 0 && got->descriptors[BYTES - 1] == 0);
        clml_features_free(got);
    }
}

Test(feature_files, refuses_to_write_what_it_could_not_read)
{
    clml_features features = sample(1, CLML_SIFT_DOUBLING_OPENCV);
    features.keypoints = &(clml_keypoint){.x = NAN};
    const char *path = test_temp_path("a.tsv");
    ASSERT_FAILS(clml_features_save(&features, path, NULL, &test_error), CLML_ERROR_ARGUMENT,
                 "keypoint 0");
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
}

Test(feature_files, writes_the_reference_table_byte_for_byte)
{
    const char *path = test_data_path("sift/graf/img1.features.tsv");
    clml_features *got = NULL;
    ASSERT_OK(clml_features_load(path, NULL, &got, &test_error));
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    cr_assert_eq(got->count, 2674);
    cr_assert(strcmp(text_of(*got, CLML_FEATURES_TSV), text) == 0);
    clml_features_free(got);
}

Test(feature_files, names_tell_feature_files)
{
    cr_expect_str_eq(clml_feature_format_extension(CLML_FEATURES_COLMAP), ".txt");
    cr_expect_str_eq(clml_feature_format_extension((clml_feature_format)99), "");
    cr_expect(clml_file_is_features("a.NPZ") && clml_file_is_features("a.key.gz") &&
              clml_file_is_features("a.png.txt"));
    cr_expect(!clml_file_is_features("a.txt") && !clml_file_is_features("a.gz") &&
              !clml_file_is_features("a.key/b") && !clml_file_is_features(NULL));
}

Test(feature_files, a_table_can_name_its_image)
{
    static const uint8_t descriptor[CLML_SIFT_DESCRIPTOR_BYTES];
    const clml_features one = {1, &(clml_keypoint){.size = 1}, descriptor, 0, 0, 0};
    clml_feature_write_options options = CLML_FEATURE_WRITE_OPTIONS_INIT;
    options.image_path = "=\"a\"";
    clml_bytes *bytes;
    ASSERT_OK(clml_features_encode(&one, &options, &bytes, &test_error));
    const char *text = test_format("%.*s", (int)bytes->size, (const char *)bytes->data);
    cr_expect(strstr(text, "\tdescriptor_hex\tfile\n") &&
                  g_str_has_suffix(text, "00\t\"./=\"\"a\"\"\"\n"),
              "%s", text);
    clml_bytes_free(bytes);
}
