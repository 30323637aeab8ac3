/* Images in memory, and reading and writing image files. No call here needs a context, and all may
 * run on several threads at once. A format gives CLML_ERROR_UNSUPPORTED in a build without its
 * feature: `codecs` for PNG and JPEG, `webp`, `tiff`, or `heif` for HEIC and AVIF. */
#ifndef CLML_IMAGE_H
#define CLML_IMAGE_H

#include <clml/base.h>

CLML_BEGIN_DECLS

/* 8 bits a channel, in the order named. For NV12 and I420, pass the Y plane as GRAY8. */
typedef enum clml_pixel_format {
    CLML_PIXEL_GRAY8 = 0,
    CLML_PIXEL_RGB = 1,
    CLML_PIXEL_BGR = 2,
    CLML_PIXEL_RGBA = 3,
    CLML_PIXEL_BGRA = 4,
} clml_pixel_format;

/* A borrowed view of pixels, top row first. Fixed. */
typedef struct clml_image {
    const void *data;
    uint32_t width;
    uint32_t height;
    size_t stride_bytes; /* From one row to the next; 0 means that rows are packed. */
    clml_pixel_format format;
} clml_image;

/* Bytes in one pixel, or 0 for an unknown format. */
CLML_API size_t clml_pixel_bytes(clml_pixel_format format);

/* Writes the image to `pixels` in another format. Colour becomes grey as in OpenCV's cvtColor;
 * alpha is dropped without blending, or set to 255. A stride of 0 packs the rows. */
CLML_API clml_status clml_image_convert(const clml_image *image, clml_pixel_format format,
                                        void *pixels, size_t stride_bytes, clml_error *error);

typedef enum clml_image_codec {
    CLML_CODEC_AUTO = 0,
    CLML_CODEC_PNG = 1,
    CLML_CODEC_JPEG = 2,
    CLML_CODEC_PNM = 3, /* PGM and PPM. Read, but not written. */
    CLML_CODEC_WEBP = 4,
    CLML_CODEC_TIFF = 5,
    CLML_CODEC_HEIC = 6,
    CLML_CODEC_AVIF = 7,
} clml_image_codec;

/* The codec that writes a file of this name, or AUTO if none does. The extensions, in either case,
 * are .png, .jpg, .jpeg, .webp, .tif, .tiff, .heic, .heif, .hif and .avif. */
CLML_API clml_image_codec clml_image_codec_for_path(const char *path);

#define CLML_DEFAULT_MAX_PIXELS (UINT64_C(1) << 28)

/* Reads the file as a mask, in GRAY8: 0 where it is black, and 255 elsewhere. At any depth only 0
 * is black; in a lossy format, anything up to a quarter of the brightest value. Transparent pixels
 * become 255 if all the visible pixels are black, and otherwise 0. */
#define CLML_PICTURE_AS_MASK UINT64_C(1)

typedef struct clml_picture_options {
    size_t size;
    /* GRAY8 gives the values of OpenCV's imread(IMREAD_GRAYSCALE), which for colour files differ
     * slightly from loading in colour and converting. */
    clml_pixel_format format;
    /* Keep the pixels as stored instead of turning them upright. HEIC and AVIF are always turned.
     */
    bool ignore_orientation;
    uint64_t max_pixels; /* A larger image is CLML_ERROR_LIMIT, found before decoding. */
    uint64_t flags;      /* 0, or CLML_PICTURE_AS_MASK. */
} clml_picture_options;

#define CLML_PICTURE_OPTIONS_INIT                                                         \
    {                                                                                     \
        sizeof(clml_picture_options), CLML_PIXEL_GRAY8, false, CLML_DEFAULT_MAX_PIXELS, 0 \
    }
CLML_API void clml_picture_options_init(clml_picture_options *options, size_t size);

/* A decoded image file, which owns its pixels. */
typedef struct clml_picture {
    clml_image image; /* A view of `pixels`. Rows are packed, and stride_bytes is never 0. */
    uint8_t *pixels;  /* The caller may draw on them. */
    clml_image_codec codec;
    uint32_t orientation; /* The file's EXIF orientation, 1 to 8, applied or not; 1 if none. */
    bool has_alpha;       /* The file has transparency, which RGBA and BGRA keep. */
    const uint8_t *icc_profile; /* The file's profile if it describes pixels of the format asked */
    size_t icc_profile_bytes;   /* for (grey, or RGB); otherwise NULL and 0. */
    /* This is only the first picture of an animation, a set or a TIFF's pages. Previews, gain
     * maps and depth maps do not count. */
    bool has_more_pictures;
    bool is_deep; /* The file's samples have more than 8 bits. */
    bool is_lossless_webp;
    /* Of a HEIC or AVIF without a profile, as codes of ITU-T H.273. Each is 0 if it is sRGB's or is
     * not stated. */
    uint32_t color_primaries;
    uint32_t color_transfer;
} clml_picture;

/* Reads a file of any codec above, told apart by content. A damaged file is CLML_ERROR_MALFORMED,
 * even if part of it could be shown. */
CLML_API clml_status clml_picture_load(const char *path, const clml_picture_options *options,
                                       clml_picture **out, clml_error *error);
CLML_API clml_status clml_picture_decode(const void *data, size_t size,
                                         const clml_picture_options *options, clml_picture **out,
                                         clml_error *error);
CLML_API void clml_picture_free(clml_picture *picture);

typedef struct clml_encode_options {
    size_t size;
    clml_image_codec codec; /* AUTO: by the extension; PNG in memory. */
    uint32_t jpeg_quality;  /* 1 to 100. Also for HEIC, AVIF and WebP, which at 100 is lossless. */
    const uint8_t *icc_profile; /* Embedded if not NULL. No other metadata is written. */
    size_t icc_profile_bytes;
    uint32_t color_primaries; /* As in clml_picture. Only for HEIC and AVIF without a profile. */
    uint32_t color_transfer;
} clml_encode_options;

#define CLML_ENCODE_OPTIONS_INIT                                        \
    {                                                                   \
        sizeof(clml_encode_options), CLML_CODEC_AUTO, 95, NULL, 0, 0, 0 \
    }
CLML_API void clml_encode_options_init(clml_encode_options *options, size_t size);

/* Every codec but JPEG keeps alpha. The file appears whole or not at all. */
CLML_API clml_status clml_image_save(const clml_image *image, const char *path,
                                     const clml_encode_options *options, clml_error *error);
CLML_API clml_status clml_image_encode(const clml_image *image, const clml_encode_options *options,
                                       clml_bytes **out, clml_error *error);

CLML_END_DECLS

#endif
