/* Small images and image files for the codecs' tests. */
#ifndef TESTS_IMAGE_FIXTURES_H
#define TESTS_IMAGE_FIXTURES_H

#include "support/support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_picture, clml_picture_free)

enum {
    FIXTURE_WIDTH = 37,
    FIXTURE_HEIGHT = 70,
    FIXTURE_JPEG_LOSS = 6, /* What quality 95 and halved chroma may cost a channel. */
};

/* Smooth, with no two channels alike and with padded rows. Valid until the next call. */
clml_image fixture_image(clml_pixel_format format);

/* The defaults, but for the format. Valid until the next call. */
clml_picture_options *fixture_options(clml_pixel_format format);

GByteArray *fixture_encode(const clml_image *image, clml_image_codec codec);
clml_picture *fixture_decode(const GByteArray *file, clml_pixel_format format);

/* Fails the test unless decoding gives `status`, a message with `text`, and no picture. */
void fixture_assert_refused(const void *data, size_t size, clml_status status, const char *text);

void fixture_insert(GByteArray *file, size_t offset, const void *data, size_t size);
void fixture_insert_png_chunk(GByteArray *file, size_t offset, const char *type, const void *data,
                              size_t size);

/* The largest difference in any channel, once `expected` is converted to the format of `got`. */
int fixture_difference(const clml_image *got, const clml_image *expected);

#endif
