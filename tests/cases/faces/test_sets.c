/* Which files hold several pictures, and which only a photo and what serves it. */
#include <clml/image.h>
#include <glib.h>

#include "support/support.h"

TestSuite(cases_faces_sets, .timeout = 60);

enum {
    SIDE = 16,
    UNDEFINED = 0,
    PREVIEW = 1,
    MULTI_FRAME = 2,
    NO_INDEX = 0xFF,
    SECOND_CLASS_AT = 51,
};

/* An MPF segment with two entries. */
static const char INDEX[] = "\xFF\xE2\0\x40MPF\0MM\0*\0\0\0\x08\0\x01"
                            "\xB0\x02\0\x07\0\0\0\x20\0\0\0\x1A\0\0\0\0"
                            "\0\x03\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                            "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
static const char XMP[] = "\xFF\xE1\0\x1Fhttp://ns.adobe.com/xap/1.0/";
static const char GAIN_MAP[] = "\xFF\xE2\0\x1Eurn:iso:std:iso:ts:21496:-1";

typedef struct pair {
    uint8_t class;
    bool is_set;
    uint32_t side;
    clml_pixel_format format;
    const char *segment;
    size_t segment_bytes;
} pair;

static void append_jpeg(GString *file, const pair *kind)
{
    static const uint8_t pixels[SIDE * SIDE * 3];
    const clml_image image = {pixels, kind->side, kind->side, 0, kind->format};
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.codec = CLML_CODEC_JPEG;
    clml_bytes *jpeg = NULL;
    cr_assert_eq(clml_image_encode(&image, &options, &jpeg, NULL), CLML_OK);
    const size_t start = file->len;
    g_string_append_len(file, (const char *)jpeg->data, (gssize)jpeg->size);
    g_string_insert_len(file, (gssize)start + 2, kind->segment, (gssize)kind->segment_bytes);
    clml_bytes_free(jpeg);
}

static GString *make_file(const pair *kind)
{
    GString *file = g_string_new(NULL);
    append_jpeg(file, &(pair){.side = SIDE, .format = CLML_PIXEL_RGB, .segment = ""});
    if (kind->class != NO_INDEX) {
        g_string_insert_len(file, 2, INDEX, sizeof INDEX);
        file->str[2 + SECOND_CLASS_AT] = (char)kind->class;
    }
    append_jpeg(file, kind);
    return file;
}

static bool has_more(const char *data, size_t size)
{
    clml_picture *picture = NULL;
    cr_assert_eq(clml_picture_decode(data, size, NULL, &picture, NULL), CLML_OK);
    const bool result = picture->has_more_pictures;
    clml_picture_free(picture);
    return result;
}

Test(cases_faces_sets, frames_count_but_previews_and_maps_do_not)
{
    static const pair pairs[] = {
        {MULTI_FRAME, true, SIDE, CLML_PIXEL_RGB, XMP, sizeof XMP},
        {UNDEFINED, true, SIDE / 2, CLML_PIXEL_RGB, "", 0},
        {NO_INDEX, true, SIDE, CLML_PIXEL_RGB, "", 0},
        {PREVIEW, false, SIDE, CLML_PIXEL_RGB, "", 0},
        {NO_INDEX, false, SIDE / 2, CLML_PIXEL_RGB, "", 0},
        {UNDEFINED, false, SIDE, CLML_PIXEL_RGB, XMP, sizeof XMP},
        {UNDEFINED, false, SIDE, CLML_PIXEL_RGB, GAIN_MAP, sizeof GAIN_MAP},
        {UNDEFINED, false, SIDE / 2, CLML_PIXEL_GRAY8, "", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(GString) file = make_file(&pairs[i]);
        cr_expect_eq(has_more(file->str, file->len), pairs[i].is_set, "pair %zu", i);
    }
}

Test(cases_faces_sets, a_damaged_index_makes_no_preview_a_frame)
{
    enum {
        DIRECTORY_AT = 14,
        ENTRIES_AT = 36
    };
    for (size_t at = DIRECTORY_AT; at < ENTRIES_AT - 1; at++) {
        g_autoptr(GString) file = make_file(&(pair){PREVIEW, false, SIDE, CLML_PIXEL_GRAY8, "", 0});
        file->str[at] = '\xFF';
        cr_expect_not(has_more(file->str, file->len), "byte %zu", at);
    }
}

Test(cases_faces_sets, only_a_picture_after_a_pgm_counts)
{
    static const char two[] = "P5 1 1 255\na\nP5 1 1 255\nb";
    static const char one[] = "P5 1 1 255\na\r\n";
    cr_expect(has_more(two, sizeof two - 1));
    cr_expect_not(has_more(one, sizeof one - 1));
}
