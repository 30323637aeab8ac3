/* Masks as editors and scripts save them. */
#include <string.h>
#include <zlib.h>

#include "apps/shell.h"
#include "image/fixtures.h"

TestSuite(case_masks, .timeout = 120);

typedef struct literal {
    const char *bytes;
    size_t size;
} literal;

#define BYTES(text)            \
    {                          \
        text, sizeof(text) - 1 \
    }

/* A PNG of three pixels in a row, of which a mask keeps the second alone. */
typedef struct png_case {
    uint8_t depth, colour_type;
    literal pixels, palette, transparency;
} png_case;

static GByteArray *make_png(const png_case *kind)
{
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (uint8_t *)"\x89PNG\r\n\x1A\n", 8);
    const uint8_t header[13] = {0, 0, 0, 3, 0, 0, 0, 1, kind->depth, kind->colour_type};
    fixture_insert_png_chunk(file, file->len, "IHDR", header, sizeof header);
    if (kind->palette.bytes) {
        fixture_insert_png_chunk(file, file->len, "PLTE", kind->palette.bytes, kind->palette.size);
    }
    if (kind->transparency.bytes) {
        fixture_insert_png_chunk(file, file->len, "tRNS", kind->transparency.bytes,
                                 kind->transparency.size);
    }
    uint8_t row[32] = {0}; /* It starts with the filter. */
    uint8_t packed[64];
    uLongf size = sizeof packed;
    memcpy(row + 1, kind->pixels.bytes, kind->pixels.size);
    cr_assert_eq(compress(packed, &size, row, kind->pixels.size + 1), Z_OK);
    fixture_insert_png_chunk(file, file->len, "IDAT", packed, size);
    fixture_insert_png_chunk(file, file->len, "IEND", "", 0);
    return file;
}

static clml_status decode_mask(const void *data, size_t size, clml_picture **mask)
{
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.flags = CLML_PICTURE_AS_MASK;
    return clml_picture_decode(data, size, &options, mask, &test_error);
}

static void expect_middle(const void *data, size_t size, size_t number)
{
    g_autoptr(clml_picture) mask = NULL;
    ASSERT_OK(decode_mask(data, size, &mask));
    cr_assert(mask->image.format == CLML_PIXEL_GRAY8 && mask->image.stride_bytes == 3);
    cr_expect_arr_eq(mask->pixels, "\0\xFF\0", 3, "case %zu", number);
}

Test(case_masks, a_png_keeps_what_is_not_black)
{
    static const png_case cases[] = {
        {1, 0, .pixels = BYTES("\x40")},
        {8, 0, .pixels = BYTES("\0\1\0")},
        {16, 0, .pixels = BYTES("\0\0\0\1\0\0")},
        {16, 0, .pixels = BYTES("\0\0\1\0\0\0")},
        {16, 0, BYTES("\0\0\0\1\0\2"), .transparency = BYTES("\0\2")},
        {8, 2, .pixels = BYTES("\0\0\0\0\0\1\0\0\0")},
        {16, 2, .pixels = BYTES("\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0")},
        {8, 3, BYTES("\1\0\1"), .palette = BYTES("\0\0\1\0\0\0")},
        {8, 3, BYTES("\1\0\1"), BYTES("\0\0\0\0\0\0"), BYTES("\0")},
        {8, 3, BYTES("\0\1\0"), BYTES("\xFF\xFF\xFF\xFF\0\0"), BYTES("\0")},
        {8, 4, .pixels = BYTES("\xFF\0\xFF\xFF\xFF\0")}, /* White, with the shape in alpha. */
        {8, 4, .pixels = BYTES("\0\xFF\xFF\xFF\0\xFF")}, /* Opaque everywhere. */
        {8, 4, .pixels = BYTES("\0\0\xFF\0\0\0")},       /* An alpha that nobody filled. */
        {8, 4, .pixels = BYTES("\0\xFF\xFF\xFF\xFF\0")}, /* With a transparent margin. */
        {8, 4, .pixels = BYTES("\0\xFF\xFF\0\0\xFF")},   /* Black on transparent white. */
        {16, 4, .pixels = BYTES("\0\0\0\1\0\0\0\0\0\0\xFF\xFF")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) file = make_png(&cases[i]);
        expect_middle(file->data, file->len, i);
    }
}

Test(case_masks, a_pgm_or_ppm_keeps_every_sample_above_zero)
{
    static const literal cases[] = {
        BYTES("P2 3 1 1 0 1 0"),
        BYTES("P2 3 1 65535 0 1 0"),
        BYTES("P5 3 1 4095 \0\0\0\1\0\0"),
        BYTES("P6 3 1 255 \0\0\0\0\0\1\0\0\0"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_middle(cases[i].bytes, cases[i].size, i);
    }
}

Test(case_masks, the_ripples_of_a_jpeg_are_black)
{
    uint8_t disc[32][32];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            disc[y][x] = (x - 15) * (x - 15) + (y - 15) * (y - 15) < 120 ? UINT8_MAX : 0;
        }
    }
    const clml_image image = {disc, 32, 32, 0, CLML_PIXEL_GRAY8};
    g_autoptr(GByteArray) file = fixture_encode(&image, CLML_CODEC_JPEG);
    g_autoptr(clml_picture) mask = NULL;
    ASSERT_OK(decode_mask(file->data, file->len, &mask));
    cr_assert_arr_eq(mask->pixels, disc, sizeof disc);
}

Test(case_masks, bad_options_are_refused)
{
    clml_picture *mask;
    clml_picture_options *options = fixture_options(CLML_PIXEL_RGB);
    for (options->flags = 1; options->flags <= 2; options->flags++) {
        ASSERT_FAILS(clml_picture_decode("P2 1 1 1 1", 10, options, &mask, &test_error),
                     CLML_ERROR_ARGUMENT, options->flags == 1 ? "GRAY8" : "unknown flags");
    }
}

Test(case_masks, the_tool_finds_the_same_keypoints_and_warns_if_none_is_left)
{
    shell_expect(test_format("cp '%s'/*.png . && sift extract grey.png --mask mask.png > want && "
                             "sift extract grey.png --mask mask-16-bit.png | cmp - want && "
                             "sift extract grey.png --mask - < mask-alpha.png | cmp - want && "
                             "grep -c '^[0-9]' want",
                             test_source_path("tests/cases/features")),
                 0, "143\n", NULL);
    shell_expect("{ echo P5 256 256 255; head -c 65536 /dev/zero; } > black.pgm && "
                 "sift extract grey.png --mask black.pgm -o none.tsv",
                 0, "", "grey.png: the mask black.pgm leaves no keypoint");
}
