#include "image/fixtures.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

clml_image fixture_image(clml_pixel_format format)
{
    static uint8_t pixels[FIXTURE_HEIGHT][FIXTURE_WIDTH * 4 + 5];
    const size_t pixel_bytes = clml_pixel_bytes(format);
    for (size_t y = 0; y < FIXTURE_HEIGHT; y++) {
        for (size_t x = 0; x < FIXTURE_WIDTH; x++) {
            const uint8_t channels[] = {20 + 2 * x + y, 230 - 2 * y, 150 - x, 7 * x};
            memcpy(&pixels[y][x * pixel_bytes], channels, pixel_bytes);
        }
    }
    return (clml_image){pixels, FIXTURE_WIDTH, FIXTURE_HEIGHT, sizeof pixels[0], format};
}

clml_picture_options *fixture_options(clml_pixel_format format)
{
    static clml_picture_options options;
    options = (clml_picture_options)CLML_PICTURE_OPTIONS_INIT;
    options.format = format;
    return &options;
}

GByteArray *fixture_encode(const clml_image *image, clml_image_codec codec)
{
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.codec = codec;
    clml_bytes *bytes;
    ASSERT_OK(clml_image_encode(image, &options, &bytes, &test_error));
    GByteArray *file = g_byte_array_append(g_byte_array_new(), bytes->data, bytes->size);
    clml_bytes_free(bytes);
    return file;
}

clml_picture *fixture_decode(const GByteArray *file, clml_pixel_format format)
{
    clml_picture *picture;
    ASSERT_OK(
        clml_picture_decode(file->data, file->len, fixture_options(format), &picture, &test_error));
    return picture;
}

void fixture_assert_refused(const void *data, size_t size, clml_status status, const char *text)
{
    /* A copy of the exact size lets AddressSanitizer see a read past the end. */
    g_autofree void *copy = g_memdup2(data, size);
    clml_picture *picture = &(clml_picture){0};
    ASSERT_FAILS(clml_picture_decode(copy, size, NULL, &picture, &test_error), status, text);
    cr_assert_null(picture);
}

void fixture_insert(GByteArray *file, size_t offset, const void *data, size_t size)
{
    const size_t tail_bytes = file->len - offset;
    g_byte_array_set_size(file, file->len + size);
    memmove(file->data + offset + size, file->data + offset, tail_bytes);
    memcpy(file->data + offset, data, size);
}

void fixture_insert_png_chunk(GByteArray *file, size_t offset, const char *type, const void *data,
                              size_t size)
{
    const uint32_t length = GUINT32_TO_BE(size);
    const uint32_t crc = GUINT32_TO_BE(crc32(crc32(0, (const Bytef *)type, 4), data, size));
    fixture_insert(file, offset, &crc, sizeof crc);
    fixture_insert(file, offset, data, size);
    fixture_insert(file, offset, type, 4);
    fixture_insert(file, offset, &length, sizeof length);
}

int fixture_difference(const clml_image *got, const clml_image *expected)
{
    cr_assert(got->width == expected->width && got->height == expected->height);
    cr_assert_eq(got->stride_bytes, got->width * clml_pixel_bytes(got->format));
    const size_t size = got->stride_bytes * got->height;
    g_autofree uint8_t *converted = g_malloc(size);
    ASSERT_OK(clml_image_convert(expected, got->format, converted, 0, &test_error));
    int largest = 0;
    for (size_t i = 0; i < size; i++) {
        largest = MAX(largest, abs(((const uint8_t *)got->data)[i] - converted[i]));
    }
    return largest;
}
