#include <string.h>

#include "core/sizes.h"
#include "image/fixtures.h"

TestSuite(image_pnm, .timeout = 30);

#define BYTES(literal) literal, sizeof(literal) - 1

Test(image_pnm, every_spelling_gives_the_same_pixels)
{
    const struct {
        const char *data;
        size_t size;
    } files[] = {
        {BYTES("P5\n3 1\n255\n\x0a\x80\xff")},
        {BYTES("P5\r\n3 1\r\n255\r\n\x0a\x80\xff")},
        {BYTES("P5\r3 1\r255\r\x0a\x80\xff")},
        {BYTES("P5 # a\n3#b\n1 255#c\n\x0a\x80\xffP5 1 1 255 x")},
        {BYTES("P5 3 1 100 \x04\x32\x64")},
        {BYTES("P5 3 1 1023 \x00\x28\x02\x00\x03\xff")},
        {BYTES("P5 3 1 65535 \x0a\x0a\x80\x80\xff\xff")},
        {BYTES("P6 3 1 255 \x0a\x0a\x0a\x80\x80\x80\xff\xff\xff")},
        {BYTES("P2 3 1 255 10 128 255")},
        {BYTES("P2\r\n# note\r\n3\t1\r\n1000\r\n  039 # note\r\n\r\n500 1000 \r\n")},
        {BYTES("P3 3 1 100 4 4 4 50 50 50 100 100 100\n")},
    };
    const uint8_t grey[] = {10, 128, 255};
    const clml_image expected = {grey, 3, 1, 0, CLML_PIXEL_GRAY8};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (clml_pixel_format format = CLML_PIXEL_GRAY8; format <= CLML_PIXEL_BGRA; format++) {
            g_autoptr(clml_picture) picture = NULL;
            ASSERT_OK(clml_picture_decode(files[i].data, files[i].size, fixture_options(format),
                                          &picture, &test_error));
            cr_assert(picture->codec == CLML_CODEC_PNM && picture->image.format == format);
            cr_assert_eq(fixture_difference(&picture->image, &expected), 0, "file %zu", i);
        }
    }
}

Test(image_pnm, colours_keep_their_order)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    fixture_insert(file, 0, BYTES("P3 1 1 255 200 100 50"));
    g_autoptr(clml_picture) colour = fixture_decode(file, CLML_PIXEL_BGRA);
    cr_assert_arr_eq(colour->pixels, ((uint8_t[]){50, 100, 200, 255}), 4);
    g_autoptr(clml_picture) grey = fixture_decode(file, CLML_PIXEL_GRAY8);
    cr_assert_eq(grey->pixels[0], 124);
}

Test(image_pnm, faults_are_named)
{
    const char *const cases[][2] = {
        {"P5 0 1 255 x", "the width"},
        {"P5 99999999999999999999999 1 255 x", "the width"},
        {"P5 1 -1 255 x", "the height"},
        {"P5 1 1 0 x", "the maximum value"},
        {"P5 1 1 65536 xx", "the maximum value"},
        {"P5 1 1 100 x", "a sample is 120"},
        {"P2 2 1 9 1 10", "from 0 to 9"},
        {"P2 2 1 9 1.5", "whole number"},
        {"P2 2 1 9 1      ", "ends before a sample"},
        {"P2 2 1 9 1 2 3", "after the last sample"},
        {"P6 16000 16000 255 x", "cannot hold a 16000x16000"},
        {"P3 16000 16000 255 1", "cannot hold a 16000x16000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture_assert_refused(cases[i][0], strlen(cases[i][0]), CLML_ERROR_MALFORMED, cases[i][1]);
    }
    fixture_assert_refused(BYTES("P6 4294967295 4294967295 65535 x"), CLML_ERROR_LIMIT,
                           "268435456 pixels");
}

Test(image_pnm, a_file_cut_at_any_length_is_refused)
{
    const char *const files[] = {"P6 #\n2 1 65535\nabcdefghijkl", "P2 2 2 255\n100 200\n30 4"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t size = 0; size < strlen(files[i]); size++) {
            fixture_assert_refused(files[i], size, CLML_ERROR_MALFORMED, "");
        }
    }
}
