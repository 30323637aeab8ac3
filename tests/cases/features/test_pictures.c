/* Pictures whose metadata changes their pixels. The checksums are those of OpenCV 4.14's grey
 * pixels, with libpng 1.6.58. */
#include <string.h>
#include <zlib.h>

#include "image/fixtures.h"

TestSuite(case_pictures, .timeout = 60);

enum {
    PNG_AFTER_HEADER = 33,
    JPEG_AFTER_START = 2,
};

#define WITHOUT_GAMMA 0x00438edaU
#define WITH_GAMMA_0_55 0x0ac90a05U
#define WITH_SRGB 0xd104e24fU

static GByteArray *read_case(const char *name)
{
    char *data;
    size_t size;
    cr_assert(g_file_get_contents(test_source_path(test_format("tests/cases/features/%s", name)),
                                  &data, &size, NULL));
    return g_byte_array_new_take((uint8_t *)data, size);
}

static uint32_t grey_checksum(const GByteArray *file)
{
    g_autoptr(clml_picture) grey = fixture_decode(file, CLML_PIXEL_GRAY8);
    return crc32(0, grey->pixels, grey->image.width * grey->image.height);
}

/* Each letter stands for a chunk: gAMA of 0.55, of 1 and of 0, sRGB, cHRM and cICP. */
static void insert_chunks(GByteArray *file, size_t offset, const char *letters)
{
    static const char LETTERS[] = "g10shc";
    static const struct {
        const char *type, *content;
        size_t size;
    } chunks[] = {
        {"gAMA", "\0\0\xD9\x04", 4},
        {"gAMA", "\0\1\x86\xA0", 4},
        {"gAMA", "\0\0\0\0", 4},
        {"sRGB", "\0", 1},
        {"cHRM", "\0\0z&\0\0\x80\x84\0\1\t\xA0\0\0}\0\0\0g\x84\0\1\r\x88\0\0:\x98\0\0\x17p", 32},
        {"cICP", "\1\r\0\1", 4},
    };
    for (size_t i = strlen(letters); i-- > 0;) {
        const size_t kind = strchr(LETTERS, letters[i]) - LETTERS;
        fixture_insert_png_chunk(file, offset, chunks[kind].type, chunks[kind].content,
                                 chunks[kind].size);
    }
}

Test(case_pictures, only_srgb_and_gama_chunks_state_a_gamma)
{
    static const struct {
        const char *chunks;
        uint32_t checksum;
    } cases[] = {
        {"", WITHOUT_GAMMA},     {"h", WITHOUT_GAMMA},    {"c", WITHOUT_GAMMA},
        {"1", WITHOUT_GAMMA},    {"0", WITHOUT_GAMMA},    {"g", WITH_GAMMA_0_55},
        {"hg", WITH_GAMMA_0_55}, {"g1", WITH_GAMMA_0_55}, {"cgs", WITH_GAMMA_0_55},
        {"s", WITH_SRGB},        {"gs", WITH_SRGB},       {"sg", WITH_SRGB},
        {"0s", WITH_SRGB},       {"csh", WITH_SRGB},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) file = read_case("srgb-profile.png");
        insert_chunks(file, PNG_AFTER_HEADER, cases[i].chunks);
        cr_expect_eq(grey_checksum(file), cases[i].checksum, "'%s'", cases[i].chunks);
        g_autoptr(clml_picture) colour = fixture_decode(file, CLML_PIXEL_RGB);
        cr_expect_not_null(colour->icc_profile, "'%s'", cases[i].chunks);
    }
}

Test(case_pictures, a_gamma_that_is_damaged_or_after_the_pixels_is_passed_over)
{
    g_autoptr(GByteArray) file = read_case("srgb-profile.png");
    insert_chunks(file, file->len - 12, "gs");
    insert_chunks(file, PNG_AFTER_HEADER, "g");
    file->data[PNG_AFTER_HEADER + 11]++;
    cr_assert_eq(grey_checksum(file), WITHOUT_GAMMA);
}

Test(case_pictures, the_first_exif_block_with_an_orientation_turns_the_picture_once)
{
    static const char junk[] = "\xFF\xE1\0\x0C"
                               "Exif\0\0junk";
    static const char xmp[] = "\xFF\xE1\0\x09http://";
    static const char upright[] = "\xFF\xE1\0\x22"
                                  "Exif\0\0MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0\1\0\0\0\0\0\0";
    g_autoptr(GByteArray) file = read_case("two-exif.jpg");
    cr_assert_eq(grey_checksum(file), 0x28dce546);
    fixture_insert(file, JPEG_AFTER_START, junk, sizeof junk - 1);
    fixture_insert(file, JPEG_AFTER_START, xmp, sizeof xmp - 1);
    g_autoptr(clml_picture) turned = fixture_decode(file, CLML_PIXEL_RGB);
    cr_assert(turned->orientation == 6 && turned->image.width == 160);

    for (clml_image_codec codec = CLML_CODEC_PNG; codec <= CLML_CODEC_JPEG; codec++) {
        g_autoptr(GByteArray) written = fixture_encode(&turned->image, codec);
        g_autoptr(clml_picture) again = fixture_decode(written, CLML_PIXEL_RGB);
        cr_assert(again->orientation == 1 && again->image.width == 160);
    }
    fixture_insert(file, JPEG_AFTER_START, upright, sizeof upright - 1);
    g_autoptr(clml_picture) kept = fixture_decode(file, CLML_PIXEL_RGB);
    cr_assert(kept->orientation == 1 && kept->image.width == 200);
}
