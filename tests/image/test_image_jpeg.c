/* The kinds of JPEG that libclml reads but does not write, and the oddities found in real files. */
#include <stdio.h>

#include <jpeglib.h>
#include <stdlib.h>
#include <string.h>

#include "core/sizes.h"
#include "image/fixtures.h"

TestSuite(image_jpeg, .timeout = 60);

enum {
    START_OF_FRAME = 0xc0,
    QUANTISATION_TABLE = 0xdb,
    START_OF_SCAN = 0xda,
    FIRST_RESTART = 0xd0,
};

typedef struct jpeg_kind {
    J_COLOR_SPACE space;
    bool is_progressive, is_arithmetic, has_restarts;
    const jpeg_scan_info *scans;
    int scan_count;
} jpeg_kind;

/* The RGB fixture. As CMYK, its colours are the inverted inks, and there is no black. */
static GByteArray *encode_kind(jpeg_kind kind)
{
    const bool is_cmyk = kind.space == JCS_CMYK || kind.space == JCS_YCCK;
    const clml_image image = fixture_image(CLML_PIXEL_RGB);
    uint8_t rows[FIXTURE_HEIGHT][FIXTURE_WIDTH * 4];
    ASSERT_OK(clml_image_convert(&image, CLML_PIXEL_RGBA, rows, 0, &test_error));

    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&handlers)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &data, &size);
    encoder.image_width = image.width;
    encoder.image_height = image.height;
    encoder.input_components = 4;
    encoder.in_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&encoder);
    jpeg_set_colorspace(&encoder, kind.space);
    jpeg_set_quality(&encoder, 95, TRUE);
    encoder.arith_code = kind.is_arithmetic;
    encoder.restart_in_rows = kind.has_restarts;
    encoder.scan_info = kind.scans;
    encoder.num_scans = kind.scan_count;
    if (kind.is_progressive) {
        jpeg_simple_progression(&encoder);
    }
    jpeg_start_compress(&encoder, TRUE);
    for (size_t y = 0; y < image.height; y++) {
        jpeg_write_scanlines(&encoder, &(JSAMPROW){rows[y]}, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    GByteArray *file = g_byte_array_append(g_byte_array_new(), data, size);
    free(data);
    return file;
}

static size_t find_marker(const GByteArray *file, uint8_t code)
{
    size_t offset = 0;
    while (file->data[offset] != 0xff || file->data[offset + 1] != code) {
        offset++;
        cr_assert_lt(offset + 1, file->len);
    }
    return offset;
}

static const jpeg_kind kinds[] = {
    {.space = JCS_YCbCr},
    {.space = JCS_YCbCr, .has_restarts = true},
    {.space = JCS_YCbCr, .is_progressive = true},
    {.space = JCS_YCbCr, .is_arithmetic = true},
    {.space = JCS_RGB},
    {.space = JCS_CMYK},
    {.space = JCS_YCCK},
};

Test(image_jpeg, every_kind_loads_in_every_format)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        g_autoptr(GByteArray) file = encode_kind(kinds[i]);
        const clml_image expected = fixture_image(CLML_PIXEL_RGB);
        for (clml_pixel_format format = CLML_PIXEL_GRAY8; format <= CLML_PIXEL_BGRA; format++) {
            g_autoptr(clml_picture) picture = fixture_decode(file, format);
            cr_assert_eq(picture->image.format, format);
            cr_assert_leq(fixture_difference(&picture->image, &expected), FIXTURE_JPEG_LOSS);
        }
    }
}

Test(image_jpeg, a_file_cut_at_any_length_is_refused_unless_no_pixel_is_lost)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        g_autoptr(GByteArray) file = encode_kind(kinds[i]);
        const bool needs_end_marker = kinds[i].is_progressive || kinds[i].is_arithmetic;
        const size_t needed_bytes = file->len - (needs_end_marker ? 0 : 2);
        for (size_t size = 0; size < needed_bytes; size++) {
            fixture_assert_refused(file->data, size, CLML_ERROR_MALFORMED, "");
        }
        g_autoptr(clml_picture) whole = fixture_decode(file, CLML_PIXEL_RGB);
        g_byte_array_set_size(file, needed_bytes);
        g_autoptr(clml_picture) cut = fixture_decode(file, CLML_PIXEL_RGB);
        cr_assert_eq(fixture_difference(&cut->image, &whole->image), 0);
    }
}

Test(image_jpeg, a_hole_in_the_scan_is_refused)
{
    g_autoptr(GByteArray) plain = encode_kind(kinds[0]);
    g_byte_array_remove_range(plain, plain->len - 102, 100);
    fixture_assert_refused(plain->data, plain->len, CLML_ERROR_MALFORMED, "premature end");

    g_autoptr(GByteArray) restarted = encode_kind(kinds[1]);
    const size_t start = find_marker(restarted, FIRST_RESTART);
    g_byte_array_remove_range(restarted, start, find_marker(restarted, FIRST_RESTART + 1) - start);
    fixture_assert_refused(restarted->data, restarted->len, CLML_ERROR_MALFORMED, "RST0");
}

Test(image_jpeg, harmless_oddities_change_no_pixel)
{
    static const char lone_icc_chunk[] = "\xff\xe2\0\x14ICC_PROFILE\0\2\3abc";
    static const char broken_exif[] = "\xff\xe1\0\x11"
                                      "Exif\0\0II*\0\xff\xff\xff\x7f";
    static const uint8_t padding[32] = {0};
    g_autoptr(GByteArray) file = encode_kind(kinds[0]);
    g_autoptr(clml_picture) clean = fixture_decode(file, CLML_PIXEL_RGB);

    file->data[11] = 3;                                    /* The JFIF version. */
    file->data[find_marker(file, START_OF_SCAN) + 12] = 0; /* The last coefficient of the scan. */
    fixture_insert(file, file->len - 2, padding, sizeof padding);
    fixture_insert(file, find_marker(file, QUANTISATION_TABLE), "junk", 4);
    fixture_insert(file, 2, lone_icc_chunk, sizeof lone_icc_chunk);
    fixture_insert(file, 2, broken_exif, sizeof broken_exif);
    fixture_insert(file, file->len, "a video follows", 15);
    g_autoptr(clml_picture) odd = fixture_decode(file, CLML_PIXEL_RGB);
    cr_assert_eq(fixture_difference(&odd->image, &clean->image), 0);
    cr_assert(odd->icc_profile == NULL && odd->orientation == 1);
}

Test(image_jpeg, headers_past_what_is_possible_are_refused)
{
    g_autoptr(GByteArray) file = encode_kind(kinds[0]);
    uint8_t *height_and_width = file->data + find_marker(file, START_OF_FRAME) + 5;
    memset(height_and_width, 0x3e, 4);
    fixture_assert_refused(file->data, file->len, CLML_ERROR_MALFORMED, "hold a 15934x15934");
    memset(height_and_width, 0x80, 4);
    fixture_assert_refused(file->data, file->len, CLML_ERROR_LIMIT, "32896x32896");
    memset(height_and_width, 0xff, 4);
    fixture_assert_refused(file->data, file->len, CLML_ERROR_LIMIT, "65500");
}

Test(image_jpeg, a_large_one_without_its_end_is_refused_before_it_is_decoded)
{
    g_autoptr(GByteArray) file = encode_kind(kinds[0]);
    memset(file->data + find_marker(file, START_OF_FRAME) + 5, 0x20, 4);
    const size_t end = file->len - 2;
    g_byte_array_set_size(file, 1 << 20);
    memset(file->data + end, 0, file->len - end);
    fixture_assert_refused(file->data, file->len, CLML_ERROR_MALFORMED, "Premature end of input");
}

Test(image_jpeg, twelve_bit_samples_are_unsupported)
{
    g_autoptr(GByteArray) file = encode_kind(kinds[0]);
    file->data[find_marker(file, START_OF_FRAME) + 4] = 12;
    fixture_assert_refused(file->data, file->len, CLML_ERROR_UNSUPPORTED, "precision 12");
}

Test(image_jpeg, the_number_of_scans_is_bounded)
{
    /* A valid script that sends each of five bits of each coefficient in a scan of its own. */
    jpeg_scan_info scans[5 * DCTSIZE2];
    for (int i = 0; i < (int)COUNT_OF(scans); i++) {
        const int coefficient = i % DCTSIZE2, bit = 4 - i / DCTSIZE2;
        scans[i] = (jpeg_scan_info){1, {0}, coefficient, coefficient, bit == 4 ? 0 : bit + 1, bit};
    }
    g_autoptr(GByteArray) most =
        encode_kind((jpeg_kind){.space = JCS_GRAYSCALE, .scans = scans, .scan_count = 256});
    clml_picture_free(fixture_decode(most, CLML_PIXEL_GRAY8));
    g_autoptr(GByteArray) more =
        encode_kind((jpeg_kind){.space = JCS_GRAYSCALE, .scans = scans, .scan_count = 257});
    fixture_assert_refused(more->data, more->len, CLML_ERROR_LIMIT, "256 scans");
}
