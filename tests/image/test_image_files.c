/* What PNG and JPEG have in common: round trips, orientation, profiles, files and limits. */
#include <string.h>
#include <zlib.h>

#include "core/sizes.h"
#include "image/fixtures.h"

TestSuite(image_files, .timeout = 60);

enum {
    PNG_HEADER_OFFSET = 8,
    PNG_AFTER_HEADER = 33,
    PNG_END_BYTES = 12,
};

static const clml_image_codec codecs[] = {CLML_CODEC_PNG, CLML_CODEC_JPEG};

Test(image_files, every_format_survives_a_round_trip)
{
    for (clml_pixel_format from = CLML_PIXEL_GRAY8; from <= CLML_PIXEL_BGRA; from++) {
        const clml_image image = fixture_image(from);
        g_autoptr(GByteArray) png = fixture_encode(&image, CLML_CODEC_AUTO);
        g_autoptr(GByteArray) jpeg = fixture_encode(&image, CLML_CODEC_JPEG);
        for (clml_pixel_format to = CLML_PIXEL_GRAY8; to <= CLML_PIXEL_BGRA; to++) {
            g_autoptr(clml_picture) exact = fixture_decode(png, to);
            cr_assert(exact->codec == CLML_CODEC_PNG && exact->image.format == to);
            cr_assert_eq(exact->has_alpha, clml_pixel_bytes(from) == 4);
            const int rounding = to == CLML_PIXEL_GRAY8 && from != to; /* libpng truncates. */
            cr_assert_leq(fixture_difference(&exact->image, &image), rounding);
        }
        const clml_pixel_format opaque = from == CLML_PIXEL_GRAY8 ? from : CLML_PIXEL_RGB;
        g_autoptr(clml_picture) lossy = fixture_decode(jpeg, opaque);
        cr_assert(lossy->codec == CLML_CODEC_JPEG && !lossy->has_alpha);
        cr_assert_leq(fixture_difference(&lossy->image, &image), FIXTURE_JPEG_LOSS);
    }
}

/* Places 0 and 1 are before and after a PNG's pixels; place 2 is in a JPEG. */
static GByteArray *encode_oriented(int place, uint8_t orientation)
{
    uint8_t little[] = "II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0";
    uint8_t big[] = "MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0";
    little[18] = big[19] = orientation;
    const uint8_t *exif = orientation % 2 ? little : big;
    const clml_image image = fixture_image(CLML_PIXEL_RGB);
    GByteArray *file = fixture_encode(&image, place < 2 ? CLML_CODEC_PNG : CLML_CODEC_JPEG);
    if (place < 2) {
        const size_t offset = place == 0 ? PNG_AFTER_HEADER : file->len - PNG_END_BYTES;
        fixture_insert_png_chunk(file, offset, "eXIf", exif, sizeof big);
    } else {
        const uint8_t marker[] = {0xff, 0xe1, 0, 8 + sizeof big, 'E', 'x', 'i', 'f', 0, 0};
        const uint8_t xmp[] = {0xff, 0xe1, 0, 10, 'h', 't', 't', 'p', ':', '/', '/', 'n'};
        fixture_insert(file, 2, exif, sizeof big);
        fixture_insert(file, 2, marker, sizeof marker);
        fixture_insert(file, 2, xmp, sizeof xmp);
    }
    return file;
}

static void assert_turned(const clml_picture *stored, const clml_picture *upright)
{
    const size_t bytes = clml_pixel_bytes(stored->image.format);
    cr_assert_eq(upright->image.width, stored->orientation > 4 ? FIXTURE_HEIGHT : FIXTURE_WIDTH);
    size_t mismatches = 0;
    for (size_t i = 0; i < FIXTURE_WIDTH * FIXTURE_HEIGHT; i++) {
        const size_t x = i % FIXTURE_WIDTH, back_x = FIXTURE_WIDTH - 1 - x;
        const size_t y = i / FIXTURE_WIDTH, back_y = FIXTURE_HEIGHT - 1 - y;
        const size_t targets[][2] = {{x, y}, {back_x, y}, {back_x, back_y}, {x, back_y},
                                     {y, x}, {back_y, x}, {back_y, back_x}, {y, back_x}};
        const size_t *target = targets[stored->orientation - 1];
        const size_t offset = target[1] * upright->image.stride_bytes + target[0] * bytes;
        mismatches += memcmp(stored->pixels + i * bytes, upright->pixels + offset, bytes) != 0;
    }
    cr_assert_eq(mismatches, 0, "orientation %u", stored->orientation);
}

Test(image_files, orientation_is_reported_and_applied_unless_declined)
{
    for (int place = 0; place < 3; place++) {
        for (uint8_t tag = 0; tag <= 9; tag++) {
            g_autoptr(GByteArray) file = encode_oriented(place, tag);
            for (clml_pixel_format format = CLML_PIXEL_GRAY8; format <= CLML_PIXEL_BGRA; format++) {
                g_autoptr(clml_picture) upright = fixture_decode(file, format);
                clml_picture_options *options = fixture_options(format);
                options->ignore_orientation = true;
                g_autoptr(clml_picture) stored = NULL;
                ASSERT_OK(
                    clml_picture_decode(file->data, file->len, options, &stored, &test_error));
                cr_assert_eq(stored->orientation, tag >= 1 && tag <= 8 ? tag : 1);
                cr_assert_eq(upright->orientation, stored->orientation);
                assert_turned(stored, upright);
            }
        }
    }
}

Test(image_files, a_profile_goes_only_with_pixels_that_it_describes)
{
    /* A header without tags, padded to 0x11000 bytes so that JPEG needs two markers. */
    static uint8_t profile[0x11000] = "\0\1\x10\0\0\0\0\0\2\0\0\0mntrRGB XYZ ____________acsp";
    for (size_t i = 132; i < sizeof profile; i++) {
        profile[i] = g_rand_int(test_random());
    }
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.icc_profile = profile;
    options.icc_profile_bytes = sizeof profile;
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        const char *path = test_temp_path("picture");
        options.codec = codecs[i];
        clml_image image = fixture_image(CLML_PIXEL_BGR);
        ASSERT_OK(clml_image_save(&image, path, &options, &test_error));
        g_autoptr(clml_picture) colour = NULL;
        ASSERT_OK(clml_picture_load(path, fixture_options(CLML_PIXEL_RGB), &colour, &test_error));
        cr_assert_eq(colour->icc_profile_bytes, sizeof profile);
        cr_assert_arr_eq(colour->icc_profile, profile, sizeof profile);
        g_autoptr(clml_picture) grey = NULL;
        ASSERT_OK(clml_picture_load(path, NULL, &grey, &test_error));
        cr_assert(grey->icc_profile == NULL && grey->icc_profile_bytes == 0);
        ASSERT_FAILS(clml_image_save(&grey->image, path, &options, &test_error),
                     CLML_ERROR_ARGUMENT, "for grey pixels");
    }
}

Test(image_files, the_ending_chooses_the_codec)
{
    const clml_image image = fixture_image(CLML_PIXEL_RGB);
    const char *const names[] = {"a.png", "b.jpg", "c.PNG", "d.png.JPEG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ASSERT_OK(clml_image_save(&image, test_temp_path(names[i]), NULL, &test_error));
        g_autoptr(clml_picture) picture = NULL;
        ASSERT_OK(clml_picture_load(test_temp_path(names[i]), NULL, &picture, &test_error));
        cr_assert_eq(picture->codec, codecs[i % 2]);
    }
    ASSERT_FAILS(clml_image_save(&image, test_temp_path("e.gif"), NULL, &test_error),
                 CLML_ERROR_ARGUMENT, "must end in .png");
    ASSERT_FAILS(clml_image_save(&image, test_temp_path("no/f.png"), NULL, &test_error),
                 CLML_ERROR_IO, "no/f.png");
    clml_picture *missing;
    ASSERT_FAILS(clml_picture_load(test_temp_path("e.gif"), NULL, &missing, &test_error),
                 CLML_ERROR_IO, "e.gif");
}

Test(image_files, what_cannot_be_written_is_refused)
{
    static const uint8_t row[65501];
    const clml_image wide = {row, sizeof row, 1, 0, CLML_PIXEL_GRAY8};
    const char *path = test_temp_path("wide.jpg");
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    ASSERT_FAILS(clml_image_save(&wide, path, &options, &test_error), CLML_ERROR_LIMIT, "65500");
    options.jpeg_quality = 101;
    ASSERT_FAILS(clml_image_save(&wide, path, &options, &test_error), CLML_ERROR_ARGUMENT, "101");
    options.codec = CLML_CODEC_PNM;
    ASSERT_FAILS(clml_image_save(&wide, path, &options, &test_error), CLML_ERROR_UNSUPPORTED,
                 "PGM");
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
}

Test(image_files, max_pixels_is_inclusive)
{
    const clml_image image = fixture_image(CLML_PIXEL_RGB);
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        g_autoptr(GByteArray) file = fixture_encode(&image, codecs[i]);
        clml_picture_options *options = fixture_options(CLML_PIXEL_RGB);
        g_autoptr(clml_picture) picture = NULL;
        options->max_pixels = FIXTURE_WIDTH * FIXTURE_HEIGHT - 1;
        ASSERT_FAILS(clml_picture_decode(file->data, file->len, options, &picture, &test_error),
                     CLML_ERROR_LIMIT, "37x70, more than the limit of 2589");
        options->max_pixels++;
        ASSERT_OK(clml_picture_decode(file->data, file->len, options, &picture, &test_error));
    }
}

Test(image_files, a_blank_image_is_not_taken_for_a_short_file)
{
    enum {
        SIDE = 2000
    };
    g_autofree uint8_t *black = g_malloc0(SIDE * SIDE);
    const clml_image image = {black, SIDE, SIDE, 0, CLML_PIXEL_GRAY8};
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        g_autoptr(GByteArray) file = fixture_encode(&image, codecs[i]);
        g_autoptr(clml_picture) picture = fixture_decode(file, CLML_PIXEL_GRAY8);
        cr_assert_eq(fixture_difference(&picture->image, &image), 0);
    }
}

Test(image_files, a_png_that_is_cut_changed_or_oversized_is_refused)
{
    const clml_image image = fixture_image(CLML_PIXEL_RGB);
    g_autoptr(GByteArray) file = fixture_encode(&image, CLML_CODEC_PNG);
    for (size_t i = 0; i < file->len; i++) {
        fixture_assert_refused(file->data, i, CLML_ERROR_MALFORMED, "");
        file->data[i] ^= 1;
        fixture_assert_refused(file->data, file->len, CLML_ERROR_MALFORMED, "");
        file->data[i] ^= 1;
    }
    const uint8_t header[] = {0, 0, 0x40, 0, 0, 0, 0x40, 0, 8, 2, 0, 0, 0};
    g_byte_array_remove_range(file, PNG_HEADER_OFFSET, PNG_AFTER_HEADER - PNG_HEADER_OFFSET);
    fixture_insert_png_chunk(file, PNG_HEADER_OFFSET, "IHDR", header, sizeof header);
    fixture_assert_refused(file->data, file->len, CLML_ERROR_MALFORMED, "hold a 16384x16384");
}

/* Black, of one bit a pixel, 8192 pixels square, and with `rows` of them in the file. */
static GByteArray *make_large_png(size_t rows)
{
    static const uint8_t HEADER[] = {0, 0, 0x20, 0, 0, 0, 0x20, 0, 1, 0, 0, 0, 0};
    const size_t raw_bytes = rows * (1 + 8192 / 8);
    uint8_t *raw = g_malloc0(raw_bytes);
    uint8_t packed[1 << 16];
    uLongf packed_bytes = sizeof packed;
    const int code = compress2(packed, &packed_bytes, raw, raw_bytes, 1);
    g_free(raw);
    cr_assert_eq(code, Z_OK);
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const uint8_t *)"\x89PNG\r\n\x1A\n",
                                           PNG_HEADER_OFFSET);
    fixture_insert_png_chunk(file, file->len, "IHDR", HEADER, sizeof HEADER);
    fixture_insert_png_chunk(file, file->len, "IDAT", packed, packed_bytes);
    fixture_insert_png_chunk(file, file->len, "IEND", "", 0);
    return file;
}

Test(image_files, a_large_png_takes_its_memory_only_if_all_rows_are_there)
{
    const uint64_t before = test_peak_bytes();
    g_autoptr(GByteArray) lacking = make_large_png(8191);
    clml_picture *none = NULL;
    ASSERT_FAILS(clml_picture_decode(lacking->data, lacking->len, fixture_options(CLML_PIXEL_RGB),
                                     &none, &test_error),
                 CLML_ERROR_MALFORMED, "Not enough image data");
    cr_assert_lt(test_peak_bytes() - before, 50 << 20);

    g_autoptr(GByteArray) whole = make_large_png(8192);
    g_autoptr(clml_picture) picture = fixture_decode(whole, CLML_PIXEL_RGB);
    cr_assert(picture->image.height == 8192 &&
              picture->pixels[8191 * picture->image.stride_bytes] == 0);
}

Test(image_files, other_formats_are_named)
{
    const struct {
        char start[20];
        const char *text;
    } files[] = {
        {"GIF89a", "GIF"},
        {"BM6", "BMP"},
        {"P4\n1 1\n", "convert FILE out.png"},
        {"\0\0\0\30ftypisom", "MP4 video"},
        {"\0\0\0\30ftypqt  ", "QuickTime video"},
        {"\x1a\x45\xdf\xa3", "WebM video"},
        {"RIFF1234AVI LIST", "ffmpeg -i FILE"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fixture_assert_refused(files[i].start, sizeof files[i].start, CLML_ERROR_UNSUPPORTED,
                               files[i].text);
    }
    fixture_assert_refused("BMW is a maker of cars", 22, CLML_ERROR_MALFORMED, "not a PNG, JPEG");
    fixture_assert_refused(NULL, 0, CLML_ERROR_MALFORMED, "empty");
}
