/* Pictures with a file's own channels and depth, for tensors. Their formats go beyond those of
 * clml_pixel_format, and the public calls refuse them. */
#ifndef IMAGE_STORED_H
#define IMAGE_STORED_H

#include <clml/image.h>

#include "core/input.h"

enum {
    STORED_MAX_CHANNELS = 4, /* Grey, grey with alpha, RGB or RGBA. */
    STORED_CHANNEL_MASK = 7,
    STORED_OWN = 8,   /* With the number of channels. */
    STORED_DEEP = 16, /* Samples have 16 bits, in the host's byte order. */
};

/* To ask a decoder for the file's own format; and for that without its alpha. */
#define PIXEL_STORED ((clml_pixel_format)STORED_OWN)
#define PIXEL_STORED_OPAQUE ((clml_pixel_format)(STORED_OWN | STORED_DEEP))

static inline bool stored_is_request(clml_pixel_format format)
{
    return format == PIXEL_STORED || format == PIXEL_STORED_OPAQUE;
}

/* A public format, where there is one. */
static inline clml_pixel_format stored_format(size_t channels, bool is_deep)
{
    if (is_deep || channels == 2) {
        return (clml_pixel_format)(STORED_OWN | (is_deep ? STORED_DEEP : 0) | channels);
    }
    return channels == 1 ? CLML_PIXEL_GRAY8 : channels == 3 ? CLML_PIXEL_RGB : CLML_PIXEL_RGBA;
}

/* These three take the public formats too. */
static inline size_t stored_channels(clml_pixel_format format)
{
    return format & STORED_OWN ? format & STORED_CHANNEL_MASK : clml_pixel_bytes(format);
}

static inline bool stored_is_deep(clml_pixel_format format)
{
    return format & STORED_DEEP;
}

static inline size_t stored_pixel_bytes(clml_pixel_format format)
{
    return stored_channels(format) * (stored_is_deep(format) ? 2 : 1);
}

/* clml_picture_load for an open file. The options are not checked. */
clml_status stored_read(input_file *file, const clml_picture_options *options, clml_picture **out,
                        clml_error *error);
/* clml_image_encode for a view that is known to be valid, with its real stride. */
clml_status stored_encode(const clml_image *image, const clml_encode_options *options,
                          clml_bytes **out, clml_error *error);

#endif
