/* WebP, TIFF, HEIC and AVIF. Pillow, pillow-heif and tifffile wrote the files from upright.png.
 * turned.* lie on their side, with a profile and the artist PRIVATE; two-* have a second picture.
 * OpenCV 5.1 gave turned-tif-grey.png. */
#include <string.h>

#include "apps/shell.h"
#include "image/fixtures.h"

enum {
    WIDTH = 24,
    HEIGHT = 16,
    PROFILE_BYTES = 588,
    LOSS = 12, /* What halved chroma and a high quality may cost a channel. */
};

static const struct format {
    const char *extension, *name;
    clml_image_codec codec;
    int read_loss, written_loss;
} FORMATS[] = {
    {"webp", "WebP", CLML_CODEC_WEBP, 0, LOSS},
    {"tif", "TIFF", CLML_CODEC_TIFF, 0, 0},
    {"heic", "HEIC", CLML_CODEC_HEIC, LOSS, LOSS},
    {"avif", "AVIF", CLML_CODEC_AVIF, LOSS, LOSS},
};
static const struct format *const FORMATS_END = FORMATS + G_N_ELEMENTS(FORMATS);

static const char *case_path(const char *name)
{
    return test_source_path(test_format("tests/cases/pictures/%s", name));
}

static GByteArray *read_case(const char *stem, const char *extension)
{
    const char *path = case_path(test_format("%s.%s", stem, extension));
    char *data = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(path, &data, &size, NULL), "%s", path);
    return g_byte_array_new_take((uint8_t *)data, size);
}

static clml_picture *load(const char *stem, const char *extension, clml_pixel_format format)
{
    g_autoptr(GByteArray) file = read_case(stem, extension);
    return fixture_decode(file, format);
}

static void require_features(void)
{
    for (const struct format *format = FORMATS; format < FORMATS_END; format++) {
        clml_picture *picture = NULL;
        const char *path = case_path(test_format("two.%s", format->extension));
        if (clml_picture_load(path, NULL, &picture, &test_error) != CLML_OK &&
            strstr(test_error.message, "built without")) {
            cr_skip_test("%s", test_error.message);
        }
        clml_picture_free(picture);
    }
}

TestSuite(cases_pictures, .timeout = 120);

Test(cases_pictures, files_are_upright_with_their_profile_and_say_if_there_is_more)
{
    require_features();
    g_autoptr(clml_picture) upright = load("upright", "png", CLML_PIXEL_RGB);
    for (const struct format *format = FORMATS; format < FORMATS_END; format++) {
        g_autoptr(clml_picture) turned = load("turned", format->extension, CLML_PIXEL_BGRA);
        cr_assert(turned->codec == format->codec && !turned->has_more_pictures, "%s", format->name);
        cr_assert(turned->image.width == WIDTH && turned->image.height == HEIGHT);
        cr_assert_leq(fixture_difference(&turned->image, &upright->image), format->read_loss);
        cr_assert_eq(turned->icc_profile_bytes, PROFILE_BYTES);
        g_autoptr(clml_picture) two = load("two", format->extension, CLML_PIXEL_RGB);
        cr_assert(two->has_more_pictures, "%s", format->name);
        cr_assert_leq(fixture_difference(&two->image, &upright->image), format->read_loss);
    }
}

Test(cases_pictures, tiff_has_opencvs_grey_and_reads_a_palette)
{
    require_features();
    g_autoptr(clml_picture) grey = load("turned", "tif", CLML_PIXEL_GRAY8);
    g_autoptr(clml_picture) opencv = load("turned-tif-grey", "png", CLML_PIXEL_GRAY8);
    cr_assert(fixture_difference(&grey->image, &opencv->image) == 0 && !grey->icc_profile);
    g_autoptr(clml_picture) palette = load("palette", "tif", CLML_PIXEL_RGB);
    g_autoptr(clml_picture) pillow = load("palette", "png", CLML_PIXEL_RGB);
    cr_assert_eq(fixture_difference(&palette->image, &pillow->image), 0);
}

Test(cases_pictures, what_is_written_reads_back)
{
    require_features();
    static const clml_pixel_format PIXELS[] = {CLML_PIXEL_GRAY8, CLML_PIXEL_BGR, CLML_PIXEL_RGBA};
    for (const struct format *format = FORMATS; format < FORMATS_END; format++) {
        for (size_t i = 0; i < G_N_ELEMENTS(PIXELS); i++) {
            const clml_image image = fixture_image(PIXELS[i]);
            g_autoptr(GByteArray) file = fixture_encode(&image, format->codec);
            g_autoptr(clml_picture) again = fixture_decode(file, PIXELS[i]);
            cr_assert(again->codec == format->codec && !again->color_primaries &&
                      !again->color_transfer);
            cr_assert_eq(again->has_alpha, PIXELS[i] == CLML_PIXEL_RGBA);
            cr_assert_leq(fixture_difference(&again->image, &image), format->written_loss, "%s",
                          format->name);
        }
    }
}

Test(cases_pictures, cut_and_oversized_files_are_refused)
{
    require_features();
    for (const struct format *format = FORMATS; format < FORMATS_END; format++) {
        g_autoptr(GByteArray) file = read_case("turned", format->extension);
        for (size_t size = sizeof "RIFF....WEBP"; size < file->len / 2; size += 7) {
            fixture_assert_refused(file->data, size, CLML_ERROR_MALFORMED, "damaged");
        }
        clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
        options.max_pixels = WIDTH * HEIGHT - 1;
        clml_picture *picture = NULL;
        ASSERT_FAILS(clml_picture_decode(file->data, file->len, &options, &picture, &test_error),
                     CLML_ERROR_LIMIT, "383 pixels");
    }
    g_autoptr(GByteArray) heic = read_case("turned", "heic");
    fixture_assert_refused(heic->data, heic->len - 1, CLML_ERROR_MALFORMED, "cut short");
    g_autoptr(GByteArray) raw = read_case("raw", "dng");
    fixture_assert_refused(raw->data, raw->len, CLML_ERROR_UNSUPPORTED, "raw file");
    static const char empty[] = "II*\0\x08\0\0\0\5\0"
                                "\0\1\3\0\1\0\0\0\0\x20\0\0" /* Width and height, 8192. */
                                "\1\1\3\0\1\0\0\0\0\x20\0\0"
                                "\3\1\3\0\1\0\0\0\x08\0\0\0"   /* Deflate. */
                                "\x11\1\3\0\1\0\0\0\x08\0\0\0" /* A strip, and its size. */
                                "\x17\1\3\0\1\0\0\0\x08\0\0\0\0\0\0";
    fixture_assert_refused(empty, sizeof empty, CLML_ERROR_MALFORMED, "cannot hold a 8192x8192");
}

Test(cases_pictures, a_folder_comes_back_in_its_formats_with_only_pixels_and_profile)
{
    require_features();
    shell_expect(
        test_format("mkdir in; cp '%s'turned.* '%s' in", case_path(""), case_path("raw.dng")), 0,
        "", NULL);
    shell_expect("facedetect in -o out; ls out", 0,
                 "turned.avif\nturned.heic\nturned.tif\nturned.webp\n", "skipped in/raw.dng");
    shell_expect("grep -l PRIVATE in/* | wc -l; grep -lE 'PRIVATE|Exif|EXIF|thmb' out/*", 1, "4\n",
                 NULL);
    for (const struct format *format = FORMATS; format < FORMATS_END; format++) {
        g_autoptr(clml_picture) given = load("turned", format->extension, CLML_PIXEL_RGB);
        g_autoptr(clml_picture) written =
            shell_load(test_format("out/turned.%s", format->extension), CLML_PIXEL_RGB);
        cr_assert(written->codec == format->codec && written->orientation == 1);
        /* The WebP is lossless, and stays so. */
        cr_assert_leq(fixture_difference(&written->image, &given->image), format->read_loss);
        cr_assert(written->icc_profile_bytes == PROFILE_BYTES &&
                  memcmp(written->icc_profile, given->icc_profile, PROFILE_BYTES) == 0);
    }
    shell_expect("for f in turned.avif turned.tif turned.webp; do "
                 "cat in/$f | facedetect - -o - 2> /dev/null | cmp - out/$f; done",
                 0, "", NULL);
}

Test(cases_pictures, every_tool_refuses_several_pages_or_frames)
{
    require_features();
    static const char *const COMMANDS[] = {"facedetect two-*", "facedetect --blur two-* -o out",
                                           "sift extract two-* -o out",
                                           "imfilter box two-* -o out"};
    shell_expect(
        test_format("for e in avif heic tif webp; do cp '%s'two.$e two-$e.$e; done", case_path("")),
        0, "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        shell_expect(test_format("%s 2> log; echo $?; grep -c 'several pages or frames' log; "
                                 "find . -path './out/*'",
                                 COMMANDS[i]),
                     0, "1\n4\n", NULL);
    }
}

Test(cases_pictures, imfilter_keeps_depth_and_colour_tags_or_says_so)
{
    require_features();
    shell_expect(test_format("cp '%s'planes.* '%s' .", case_path(""), case_path("hlg.heic")), 0, "",
                 NULL);
    shell_expect(
        "imfilter box planes.tif -o a.tif && imfilter box a.tif -o a.npy && "
        "imfilter box planes.png -o b.png && imfilter box b.png -o b.npy && cmp a.npy b.npy",
        0, "", NULL);
    shell_expect("imfilter box planes.tif -o a.webp", 0, "", "WebP holds 8 bits of the 16");
    shell_expect("imfilter box hlg.heic -o a.png", 0, "", "colour tags");
    shell_expect("imfilter box --size 1 hlg.heic -o a.avif", 0, "", "AVIF holds 12 bits of the 16");
    g_autoptr(clml_picture) written = shell_load("a.avif", CLML_PIXEL_RGB);
    g_autoptr(clml_picture) upright = load("upright", "png", CLML_PIXEL_RGB);
    cr_assert(written->is_deep && written->color_primaries == 9 && written->color_transfer == 18);
    cr_assert_leq(fixture_difference(&written->image, &upright->image), LOSS);
}
