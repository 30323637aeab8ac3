/* TIFF, through libtiff. Grey and RGB samples of 8 or 16 bits are taken as they are. Any other kind
 * goes through libtiff's conversion to RGBA, which would lose depth and premultiply alpha. */
#include <string.h>

#include "core/arena.h"
#include "image/codec.h"
#include "image/orientation.h"
#include "image/samples.h"
#include "image/tiff_job.h"

enum {
    MAX_PREVIEWS = 64,
    SPARE_TILE_SIDE = 2048, /* A tile may be this large even if the image is not. */
    DEFLATE_LEVEL = 3,
    STRIP_ROWS = 32,
    /* The most that a packed byte can give. */
    PACKBITS_MAX_RATIO = 64,
    DEFLATE_MAX_RATIO = 1032,
    LZW_MAX_RATIO = 4096,
};

/* A block is a strip or a tile. */
typedef struct tiff_layout {
    uint32_t width, height, block_width, block_height;
    uint16_t bits, samples, colours, photometric, compression;
    bool is_planar, is_tiled, is_premultiplied, is_plain;
} tiff_layout;

static clml_status fail_damaged(const tiff_job *job, clml_error *error)
{
    return FAIL(error, CLML_ERROR_MALFORMED, "damaged TIFF: %s",
                *job->problem ? job->problem : "its data does not decode");
}

static uint16_t get_short(TIFF *tiff, uint32_t tag)
{
    uint16_t value = 0;
    libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t get_long(TIFF *tiff, uint32_t tag)
{
    uint32_t value = 0;
    libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static tiff_layout read_layout(TIFF *tiff)
{
    tiff_layout layout = {
        .width = get_long(tiff, TIFFTAG_IMAGEWIDTH),
        .height = get_long(tiff, TIFFTAG_IMAGELENGTH),
        .bits = get_short(tiff, TIFFTAG_BITSPERSAMPLE),
        .samples = get_short(tiff, TIFFTAG_SAMPLESPERPIXEL),
        .compression = get_short(tiff, TIFFTAG_COMPRESSION),
        .is_planar = get_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
        .is_tiled = libtiff.TIFFIsTiled(tiff),
    };
    layout.photometric = layout.samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    libtiff.TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout.photometric);
    const bool is_grey = layout.photometric <= PHOTOMETRIC_MINISBLACK;
    layout.colours = is_grey || layout.photometric == PHOTOMETRIC_PALETTE ? 1
                     : layout.photometric == PHOTOMETRIC_SEPARATED        ? 4
                                                                          : 3;
    layout.is_plain =
        layout.photometric <= PHOTOMETRIC_RGB && (layout.bits == 8 || layout.bits == 16);
    layout.block_width = layout.is_tiled ? get_long(tiff, TIFFTAG_TILEWIDTH) : layout.width;
    layout.block_height = layout.is_tiled
                              ? get_long(tiff, TIFFTAG_TILELENGTH)
                              : MIN(get_long(tiff, TIFFTAG_ROWSPERSTRIP), layout.height);
    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    libtiff.TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    layout.is_premultiplied = extra_count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    return layout;
}

static clml_status check_kind(const tiff_job *job, const tiff_layout *layout, clml_error *error)
{
    /* The first image of such a file is a preview, or the sensor's values. */
    const uint8_t *version = NULL;
    if (libtiff.TIFFGetField(job->tiff, TIFFTAG_DNGVERSION, &version) ||
        memcmp(job->data + 8, "CR\2", 3) == 0 || layout->photometric == PHOTOMETRIC_CFA ||
        (get_long(job->tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "this is a camera's raw file, or a TIFF that starts with a preview: export the "
                    "picture from it first");
    }
    const uint16_t type = get_short(job->tiff, TIFFTAG_SAMPLEFORMAT);
    if ((type != SAMPLEFORMAT_UINT && type != SAMPLEFORMAT_VOID) || layout->bits > 16) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "unsupported kind of TIFF: its samples are signed, floating-point or of more "
                    "than 16 bits");
    }
    if (layout->samples < layout->colours || layout->samples > layout->colours + layout->is_plain) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "unsupported kind of TIFF: %u samples a pixel, where its colours take %u",
                    layout->samples, layout->colours);
    }
    return libtiff.TIFFIsCODECConfigured(layout->compression)
               ? CLML_OK
               : FAIL(error, CLML_ERROR_UNSUPPORTED,
                      "unsupported kind of TIFF: libtiff lacks compression %u",
                      layout->compression);
}

/* It counts one sample a pixel unless all are whole, since YCbCr may be subsampled. */
static size_t least_file_bytes(const tiff_layout *layout)
{
    const size_t bits = (size_t)layout->bits * (layout->is_plain ? layout->samples : 1);
    const size_t bytes = size_mul(size_mul(layout->width, layout->height), bits) / 8;
    switch (layout->compression) {
    case COMPRESSION_NONE:
        return bytes;
    case COMPRESSION_PACKBITS:
        return bytes / PACKBITS_MAX_RATIO;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
        return bytes / DEFLATE_MAX_RATIO;
    case COMPRESSION_LZW:
        return bytes / LZW_MAX_RATIO;
    default:
        return 0;
    }
}

static clml_status check_sizes(const tiff_job *job, const tiff_layout *layout,
                               const clml_picture_options *options, clml_error *error)
{
    TRY(codec_check_size(layout->width, layout->height, least_file_bytes(layout), job->size,
                         options, error));
    if (!layout->width || !layout->height || !layout->block_width || !layout->block_height ||
        layout->block_width > MAX(2 * layout->width, SPARE_TILE_SIDE) ||
        layout->block_height > MAX(2 * layout->height, SPARE_TILE_SIDE)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "damaged TIFF: a %ux%u image in blocks of %ux%u",
                    layout->width, layout->height, layout->block_width, layout->block_height);
    }
    const uint32_t count =
        (layout->is_tiled ? libtiff.TIFFNumberOfTiles : libtiff.TIFFNumberOfStrips)(job->tiff);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t bytes = libtiff.TIFFGetStrileByteCount(job->tiff, i);
        if (bytes == 0 || bytes > job->size ||
            libtiff.TIFFGetStrileOffset(job->tiff, i) > job->size - bytes) {
            return FAIL(error, CLML_ERROR_MALFORMED, "damaged TIFF: the file is cut short");
        }
    }
    return CLML_OK;
}

/* Blocks come row by row, and plane by plane. `buffer` has room for one. */
static bool read_block(const tiff_job *job, const tiff_layout *layout, size_t index,
                       uint8_t *buffer, const clml_picture *picture)
{
    const size_t across = size_div_up(layout->width, layout->block_width);
    const size_t down = size_div_up(layout->height, layout->block_height);
    const size_t left = index % across * layout->block_width;
    const size_t top = index / across % down * layout->block_height;
    const size_t width = size_min(layout->block_width, layout->width - left);
    const size_t height = size_min(layout->block_height, layout->height - top);
    const size_t pixel_bytes = stored_pixel_bytes(picture->image.format);
    const size_t item_bytes = layout->is_planar ? layout->bits / 8U : pixel_bytes;
    const size_t row_bytes = layout->block_width * item_bytes;
    const tmsize_t bytes =
        (tmsize_t)(row_bytes * (layout->is_tiled ? layout->block_height : height));
    if ((layout->is_tiled ? libtiff.TIFFReadEncodedTile : libtiff.TIFFReadEncodedStrip)(
            job->tiff, (uint32_t)index, buffer, bytes) != bytes) {
        return false;
    }
    for (size_t y = 0; y < height; y++, buffer += row_bytes) {
        uint8_t *to =
            codec_row(picture, top + y) + left * pixel_bytes + index / across / down * item_bytes;
        if (!layout->is_planar) {
            memcpy(to, buffer, width * pixel_bytes);
        }
        for (size_t x = 0; layout->is_planar && x < width; x++) {
            memcpy(to + x * pixel_bytes, buffer + x * item_bytes, item_bytes);
        }
    }
    return true;
}

static clml_status read_plain(const tiff_job *job, const tiff_layout *layout, clml_picture *picture,
                              clml_error *error)
{
    const clml_pixel_format format = stored_format(layout->samples, picture->is_deep);
    const size_t pixel_bytes = stored_pixel_bytes(format);
    TRY(codec_allocate(picture, layout->width, layout->height, format, error));
    g_auto(arena) memory = {0};
    uint8_t *buffer = arena_alloc(&memory, layout->block_height, layout->block_width * pixel_bytes);
    TRY(arena_check(&memory, "the TIFF decoder", error));
    const size_t count = size_div_up(layout->width, layout->block_width) *
                         size_div_up(layout->height, layout->block_height) *
                         (layout->is_planar ? layout->samples : 1);
    for (size_t i = 0; i < count; i++) {
        if (!read_block(job, layout, i, buffer, picture) || *job->problem) {
            return fail_damaged(job, error);
        }
    }
    const size_t bytes = picture->image.stride_bytes * layout->height;
    for (size_t i = 0; layout->photometric == PHOTOMETRIC_MINISWHITE && i < bytes; i++) {
        picture->pixels[i] ^= i % pixel_bytes < layout->bits / 8U ? UINT8_MAX : 0;
    }
    if (layout->is_premultiplied) {
        samples_unpremultiply(picture);
    }
    return CLML_OK;
}

static clml_status read_converted(const tiff_job *job, const tiff_layout *layout,
                                  clml_picture *picture, clml_error *error)
{
    TRY(codec_allocate(picture, layout->width, layout->height, CLML_PIXEL_RGBA, error));
    char reason[TIFF_MESSAGE_BYTES] = "";
    TIFFRGBAImage reader;
    if (!libtiff.TIFFRGBAImageBegin(&reader, job->tiff, true, reason)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "unsupported kind of TIFF: %s", reason);
    }
    reader.orientation = reader.req_orientation = ORIENTATION_TOPLEFT; /* As stored. */
    uint32_t *words = (uint32_t *)picture->pixels;
    const bool is_read = libtiff.TIFFRGBAImageGet(&reader, words, layout->width, layout->height);
    libtiff.TIFFRGBAImageEnd(&reader);
    if (!is_read || *job->problem) {
        return fail_damaged(job, error);
    }
    const size_t channels = layout->photometric <= PHOTOMETRIC_MINISBLACK ? 1 : 3;
    for (size_t i = 0; i < (size_t)layout->width * layout->height; i++) {
        const uint32_t word = GUINT32_TO_LE(words[i]);
        memcpy(picture->pixels + i * channels, &word, channels);
    }
    picture->image.format = stored_format(channels, false);
    picture->image.stride_bytes = layout->width * channels;
    return CLML_OK;
}

/* A page that cannot be read counts too. This moves on from the first. */
static bool has_more_pages(TIFF *tiff)
{
    for (size_t i = 0; !libtiff.TIFFLastDirectory(tiff); i++) {
        if (i == MAX_PREVIEWS || !libtiff.TIFFReadDirectory(tiff) ||
            !(get_long(tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK))) {
            return true;
        }
    }
    return false;
}

/* OpenCV's grey, for which RGB with alpha is laid over black. */
static void mix_to_grey(clml_picture *picture, bool is_blended)
{
    clml_image *image = &picture->image;
    const size_t channels = clml_pixel_bytes(image->format);
    for (size_t i = 0; channels > 1 && i < (size_t)image->width * image->height; i++) {
        uint8_t *pixel = picture->pixels + i * channels;
        for (size_t c = 0; is_blended && c < 3; c++) {
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX);
        }
        picture->pixels[i] = codec_grey(pixel[0], pixel[1], pixel[2]);
    }
    image->format = CLML_PIXEL_GRAY8;
    image->stride_bytes = image->width;
}

clml_status codec_decode_tiff(const uint8_t *data, size_t size, const clml_picture_options *options,
                              clml_picture *picture, clml_error *error)
{
    g_auto(tiff_job) job = {.data = data, .size = size};
    TRY(tiff_job_open(&job, "rm", error));
    if (!job.tiff) {
        return fail_damaged(&job, error);
    }
    const tiff_layout layout = read_layout(job.tiff);
    TRY(check_kind(&job, &layout, error));
    TRY(check_sizes(&job, &layout, options, error));
    const uint16_t orientation = get_short(job.tiff, TIFFTAG_ORIENTATION);
    picture->orientation = orientation <= ORIENTATION_LAST ? orientation : ORIENTATION_UPRIGHT;
    picture->has_alpha = layout.samples > layout.colours;
    picture->is_deep = layout.bits > 8;
    *job.problem = '\0'; /* A bad tag that libtiff passed over costs no pixels. */
    TRY((layout.is_plain ? read_plain : read_converted)(&job, &layout, picture, error));
    uint32_t profile_bytes = 0;
    const uint8_t *profile = NULL;
    libtiff.TIFFGetField(job.tiff, TIFFTAG_ICCPROFILE, &profile_bytes, &profile);
    TRY(codec_keep_profile(picture, profile, profile_bytes, codec_final_format(picture, options),
                           error));
    picture->has_more_pictures = has_more_pages(job.tiff);
    TRY(samples_adapt(picture, options, error));
    if (options->format == CLML_PIXEL_GRAY8) {
        mix_to_grey(picture, layout.is_plain && layout.samples == 4);
    }
    return CLML_OK;
}

static bool write_tags(TIFF *tiff, const clml_image *image, const clml_encode_options *options)
{
    const int channels = (int)stored_channels(image->format);
    const uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    return libtiff.TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image->width) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image->height) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE,
                                stored_is_deep(image->format) ? 16 : 8) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                                channels <= 2 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB) &&
           (channels % 2 == 1 || libtiff.TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha)) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, DEFLATE_LEVEL) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL) &&
           libtiff.TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, STRIP_ROWS) &&
           (!options->icc_profile ||
            libtiff.TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (uint32_t)options->icc_profile_bytes,
                                 options->icc_profile));
}

clml_status codec_encode_tiff(const clml_image *image, const clml_encode_options *options,
                              FILE *stream, clml_error *error)
{
    const clml_pixel_format format =
        stored_format(stored_channels(image->format), stored_is_deep(image->format));
    const size_t row_bytes = image->width * stored_pixel_bytes(format);
    g_auto(arena) memory = {0};
    uint8_t *row = arena_alloc(&memory, row_bytes, 1); /* The predictor writes over it. */
    TRY(arena_check(&memory, "the TIFF encoder", error));
    g_auto(tiff_job) job = {0};
    /* BigTIFF, where 32-bit offsets might not do. */
    TRY(tiff_job_open(&job, row_bytes * image->height > INT32_MAX ? "w8" : "w", error));
    bool is_written = job.tiff && write_tags(job.tiff, image, options);
    clml_image line = *image;
    line.height = 1;
    for (uint32_t y = 0; is_written && y < image->height; y++) {
        line.data = (const uint8_t *)image->data + y * image->stride_bytes;
        samples_convert(&line, format, row, row_bytes);
        is_written = libtiff.TIFFWriteScanline(job.tiff, row, y, 0) == 1;
    }
    return is_written && libtiff.TIFFFlush(job.tiff) && fwrite(job.data, job.size, 1, stream) == 1
               ? CLML_OK
               : FAIL(error, CLML_ERROR_MEMORY, "cannot encode TIFF: %s",
                      *job.problem ? job.problem : "out of memory");
}
