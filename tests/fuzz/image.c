/* PNM, and our code around libpng, libjpeg, libexif, libwebp, libtiff and libheif. */
#include <string.h>
#include <zlib.h>

#include "fuzz/fuzz.h"

enum {
    FORMAT_BITS = 7,
    AS_STORED = 8,
    THROUGH_PNG = 16,
    AS_MASK = 32,
    MAX_PIXELS = 1 << 12,
    PNG_MARK_BYTES = 8,
    PNG_FRAME_BYTES = 12, /* A chunk's length, type and checksum. */
    PNG_HEADER_END = 33,
};

/* So that a changed chunk is read instead of being refused for its checksum. */
static void mend_png(uint8_t *data, size_t size)
{
    for (size_t at = PNG_MARK_BYTES; at + PNG_FRAME_BYTES <= size && data[1] == 'P';) {
        uint32_t length;
        memcpy(&length, data + at, sizeof length);
        length = GUINT32_FROM_BE(length);
        if (length > size - at - PNG_FRAME_BYTES) {
            return;
        }
        const uint32_t sum = GUINT32_TO_BE(crc32(0, data + at + 4, length + 4));
        at += length + PNG_FRAME_BYTES;
        memcpy(data + at - sizeof sum, &sum, sizeof sum);
    }
}

static void check_round_trip(const clml_picture *picture, const clml_picture_options *options)
{
    const clml_image *image = &picture->image;
    clml_encode_options encoding = CLML_ENCODE_OPTIONS_INIT;
    encoding.icc_profile = picture->icc_profile;
    encoding.icc_profile_bytes = picture->icc_profile_bytes;
    clml_bytes *file = NULL;
    clml_picture *again = NULL;
    MUST_WORK(clml_image_encode(image, &encoding, &file, &fuzz_error));
    MUST_WORK(clml_picture_decode(file->data, file->size, options, &again, &fuzz_error));
    MUST(again->image.width == image->width && again->image.height == image->height);
    MUST(memcmp(again->pixels, picture->pixels, image->stride_bytes * image->height) == 0);
    clml_picture_free(again);
    clml_bytes_free(file);
}

static bool run(fuzz_input input)
{
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = (input.choices & FORMAT_BITS) % (CLML_PIXEL_BGRA + 1);
    options.ignore_orientation = input.choices & AS_STORED;
    options.max_pixels = MAX_PIXELS;
    if (input.choices & AS_MASK) {
        options.format = CLML_PIXEL_GRAY8;
        options.flags = CLML_PICTURE_AS_MASK;
    }
    mend_png(input.data, input.size);
    clml_picture *picture = NULL;
    if (!fuzz_accepted(
            clml_picture_decode(input.data, input.size, &options, &picture, &fuzz_error))) {
        return false;
    }
    const clml_image *image = &picture->image;
    MUST(image->width > 0 && image->height > 0 && image->width * image->height <= MAX_PIXELS);
    MUST(picture->orientation >= 1 && picture->orientation <= 8);
    if (input.choices & THROUGH_PNG) {
        check_round_trip(picture, &options);
    }
    clml_picture_free(picture);
    return true;
}

static void add_with(GPtrArray *seeds, const clml_bytes *file, size_t at, const char *part,
                     size_t size)
{
    g_autoptr(GString) both = g_string_new_len((const char *)file->data, (gssize)file->size);
    g_string_insert_len(both, (gssize)at, part, (gssize)size);
    seed_add(seeds, both->str, both->len, CLML_PIXEL_RGBA | THROUGH_PNG);
}

#define ADD_WITH(seeds, file, at, literal) add_with(seeds, file, at, literal, sizeof(literal) - 1)
#define TURNED "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"

/* Leaves out the formats that the build lacks. */
static void add_files(GPtrArray *seeds, const char *source)
{
    static const char *const NAMES[] = {"turned.webp", "two.webp",   "turned.tif",
                                        "two.tif",     "planes.tif", "palette.tif",
                                        "turned.heic", "hlg.heic",   "turned.avif"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path =
            g_build_filename(source, "tests", "cases", "pictures", NAMES[i], NULL);
        g_autofree char *data = NULL;
        size_t size = 0;
        MUST(g_file_get_contents(path, &data, &size, NULL));
        clml_picture *picture = NULL;
        if (clml_picture_decode(data, size, NULL, &picture, NULL) != CLML_ERROR_UNSUPPORTED) {
            seed_add(seeds, data, size, i % (CLML_PIXEL_BGRA + 1) | THROUGH_PNG);
        }
        clml_picture_free(picture);
    }
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    for (clml_pixel_format format = 0; format <= CLML_PIXEL_RGBA; format++) {
        clml_image image = sample_patch(source, 5, format);
        image.height = 3;
        clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
        clml_bytes *file = NULL;
        MUST_WORK(clml_image_encode(&image, &options, &file, &fuzz_error));
        ADD_WITH(seeds, file, PNG_HEADER_END,
                 "\0\0\0\x1A"
                 "eXIf" TURNED "....");
        ADD_WITH(seeds, file, PNG_HEADER_END, "\0\0\0\4gAMA\0\0\xD9\4....\0\0\0\1sRGB\0....");
        seed_add(seeds, file->data, file->size, AS_MASK | THROUGH_PNG);
        seed_take(seeds, file, format);
        options.codec = CLML_CODEC_JPEG;
        MUST_WORK(clml_image_encode(&image, &options, &file, &fuzz_error));
        ADD_WITH(seeds, file, 2,
                 "\xFF\xE1\0\x22"
                 "Exif\0\0" TURNED);
        ADD_WITH(seeds, file, 2,
                 "\xFF\xE2\0\x28ICC_PROFILE\0\1\1\0\0\0\x18....\2\0\0\0mntrRGB XYZ ");
        seed_take(seeds, file, format);
    }
    add_files(seeds, source);
    SEED(seeds, "P2\n# a comment\n3 2\n15\n0 1 2\n13 14 15\n", THROUGH_PNG);
    SEED(seeds, "P3 1 2 255 1 2 3 4 5 6\n", CLML_PIXEL_BGR);
    SEED(seeds, "P5 2 2 65535\n01234567", CLML_PIXEL_RGB);
    SEED(seeds, "P6\r\n2 1\r\n255\nabcdef", 0);
}

const fuzz_target FUZZ_IMAGE = {"image", run, add_seeds};
