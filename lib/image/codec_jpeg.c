/* JPEG, through libjpeg-turbo. It reports errors by longjmp, so a function that calls it holds
 * nothing that would have to be freed. */
#include "image/codec.h" /* Before jpeglib.h, which needs FILE. */

#include <jpeglib.h>

#include <jerror.h>
#include <limits.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/jpeg_set.h"
#include "image/orientation.h"

enum {
    /* Encoders write about ten scans. A scan of a few bytes still costs a pass over the image.
     */
    MAX_SCANS = 256,
    LARGE_PIXELS = 1 << 25,
    EXIF_MARKER = JPEG_APP0 + 1,
    ICC_MARKER = JPEG_APP0 + 2,
    CMYK_BYTES = 4,
};

static const J_COLOR_SPACE colour_spaces[] = {
    [CLML_PIXEL_GRAY8] = JCS_GRAYSCALE, [CLML_PIXEL_RGB] = JCS_EXT_RGB,
    [CLML_PIXEL_BGR] = JCS_EXT_BGR,     [CLML_PIXEL_RGBA] = JCS_EXT_RGBA,
    [CLML_PIXEL_BGRA] = JCS_EXT_BGRA,
};

typedef struct jpeg_job {
    struct jpeg_error_mgr handlers; /* First, so that libjpeg's pointer to it leads to the job. */
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    clml_status status;
    clml_error *error;
    bool may_lack_end_marker;
} jpeg_job;

static void on_error(j_common_ptr codec)
{
    jpeg_job *job = (jpeg_job *)codec->err;
    char message[JMSG_LENGTH_MAX];
    job->handlers.format_message(codec, message);
    switch (job->handlers.msg_code) {
    case JERR_OUT_OF_MEMORY:
    case JERR_FILE_WRITE:
        job->status = FAIL_MEMORY(job->error, "a JPEG image");
        break;
    case JERR_IMAGE_TOO_BIG:
        job->status = FAIL(job->error, CLML_ERROR_LIMIT, "too large for JPEG: %s", message);
        break;
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
    case JERR_CONVERSION_NOTIMPL:
    case JERR_FRACT_SAMPLE_NOTIMPL:
        job->status =
            FAIL(job->error, CLML_ERROR_UNSUPPORTED, "unsupported kind of JPEG: %s", message);
        break;
    default:
        job->status = FAIL(job->error, CLML_ERROR_MALFORMED, "damaged JPEG: %s", message);
    }
    longjmp(job->escape, 1);
}

/* After a warning libjpeg goes on, making up any pixels that are lost. */
static void on_message(j_common_ptr codec, int level)
{
    const jpeg_job *job = (const jpeg_job *)codec->err;
    const int code = job->handlers.msg_code;
    const bool is_harmless = level >= 0 || code == JWRN_EXTRANEOUS_DATA || code == JWRN_BOGUS_ICC ||
                             code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                             code == JWRN_NOT_SEQUENTIAL ||
                             (code == JWRN_JPEG_EOF && job->may_lack_end_marker);
    if (!is_harmless) {
        on_error(codec);
    }
}

static void on_progress(j_common_ptr codec)
{
    jpeg_job *job = (jpeg_job *)codec->err;
    if (((j_decompress_ptr)codec)->input_scan_number > MAX_SCANS) {
        job->status = FAIL(job->error, CLML_ERROR_LIMIT,
                           "the JPEG has more than the limit of %d scans", MAX_SCANS);
        longjmp(job->escape, 1);
    }
}

static struct jpeg_error_mgr *start_job(jpeg_job *job, clml_error *error)
{
    *job = (jpeg_job){.progress.progress_monitor = on_progress, .error = error};
    jpeg_std_error(&job->handlers);
    job->handlers.error_exit = on_error;
    job->handlers.emit_message = on_message;
    return &job->handlers;
}

/* Huffman coding spends at least a bit on each block. Arithmetic coding has no such floor. */
static size_t least_file_bytes(j_decompress_ptr decoder)
{
    size_t blocks = 0;
    for (int i = 0; i < decoder->num_components; i++) {
        const jpeg_component_info *component = &decoder->comp_info[i];
        blocks += (size_t)component->width_in_blocks * component->height_in_blocks;
    }
    return decoder->arith_code ? 0 : blocks / CHAR_BIT;
}

static bool has_end_marker(const uint8_t *at, size_t size)
{
    for (const uint8_t *end = at + size; end - at >= 2; end--) {
        if (end[-2] == UINT8_MAX && end[-1] == JPEG_EOI) {
            return true;
        }
    }
    return false;
}

static clml_status read_metadata(j_decompress_ptr decoder, clml_pixel_format format,
                                 clml_picture *picture, clml_error *error)
{
    /* An editor may put EXIF data of its own before the camera's. The first orientation counts. */
    for (jpeg_saved_marker_ptr marker = decoder->marker_list;
         marker && picture->orientation == ORIENTATION_UNSTATED; marker = marker->next) {
        if (marker->marker == EXIF_MARKER && marker->data_length > sizeof EXIF_PREFIX &&
            memcmp(marker->data, EXIF_PREFIX, sizeof EXIF_PREFIX) == 0) {
            TRY(orientation_read(marker->data + sizeof EXIF_PREFIX,
                                 marker->data_length - sizeof EXIF_PREFIX, &picture->orientation,
                                 error));
        }
    }
    JOCTET *profile;
    unsigned size;
    if (!jpeg_read_icc_profile(decoder, &profile, &size)) {
        return CLML_OK;
    }
    const clml_status status = codec_keep_profile(picture, profile, size, format, error);
    free(profile);
    return status;
}

/* To grey or RGB, as OpenCV does. The inks are stored inverted, after Adobe: 255 means none. */
static void convert_cmyk_row(const uint8_t *inks, uint8_t *row, const clml_image *image)
{
    for (size_t x = 0; x < image->width; x++, inks += CMYK_BYTES) {
        const int black = inks[3];
        uint8_t colour[3];
        for (size_t i = 0; i < sizeof colour; i++) {
            colour[i] = black - (((UINT8_MAX - inks[i]) * black) >> 8);
        }
        if (image->format == CLML_PIXEL_GRAY8) {
            row[x] = codec_grey(colour[0], colour[1], colour[2]);
        } else {
            memcpy(row + x * sizeof colour, colour, sizeof colour);
        }
    }
}

static clml_status read_pixels(j_decompress_ptr decoder, clml_pixel_format format,
                               clml_picture *picture, clml_error *error)
{
    JSAMPARRAY inks = NULL;
    if (decoder->out_color_space == JCS_CMYK) {
        format = format == CLML_PIXEL_GRAY8 ? format : CLML_PIXEL_RGB;
        inks = decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE,
                                          decoder->image_width * CMYK_BYTES, 1);
    } else {
        decoder->out_color_space = colour_spaces[format];
    }
    jpeg_start_decompress(decoder);
    TRY(codec_allocate(picture, decoder->output_width, decoder->output_height, format, error));
    while (decoder->output_scanline < decoder->output_height) {
        JSAMPROW row = codec_row(picture, decoder->output_scanline);
        jpeg_read_scanlines(decoder, inks ? inks : &row, 1);
        if (inks) {
            convert_cmyk_row(inks[0], row, &picture->image);
        }
    }
    jpeg_finish_decompress(decoder);
    return CLML_OK;
}

static clml_status try_reading(j_decompress_ptr decoder, const uint8_t *data, size_t size,
                               const clml_picture_options *options, clml_picture *picture)
{
    if (setjmp(((jpeg_job *)decoder->err)->escape)) {
        return ((jpeg_job *)decoder->err)->status;
    }
    jpeg_job *job = (jpeg_job *)decoder->err;
    jpeg_create_decompress(decoder);
    decoder->progress = &job->progress;
    jpeg_mem_src(decoder, data, size);
    jpeg_save_markers(decoder, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(decoder, ICC_MARKER, UINT16_MAX);
    jpeg_read_header(decoder, TRUE);
    TRY(codec_check_size(decoder->image_width, decoder->image_height, least_file_bytes(decoder),
                         size, options, job->error));
    /* A large image would fill its memory before it turned out to be cut short. */
    if ((size_t)decoder->image_width * decoder->image_height > LARGE_PIXELS &&
        !has_end_marker(decoder->src->next_input_byte, decoder->src->bytes_in_buffer)) {
        ERREXIT(decoder, JERR_INPUT_EOF);
    }
    /* A single Huffman scan raises a warning of its own if it needs more data than there is. */
    job->may_lack_end_marker = !decoder->arith_code && !jpeg_has_multiple_scans(decoder);
    const clml_pixel_format own = decoder->num_components == 1 ? CLML_PIXEL_GRAY8 : CLML_PIXEL_RGB;
    const clml_pixel_format format = stored_is_request(options->format) ? own : options->format;
    TRY(read_metadata(decoder, format, picture, job->error));
    TRY(read_pixels(decoder, format, picture, job->error));
    picture->has_more_pictures = jpeg_is_set(data, size, size - decoder->src->bytes_in_buffer);
    return CLML_OK;
}

clml_status codec_decode_jpeg(const uint8_t *data, size_t size, const clml_picture_options *options,
                              clml_picture *picture, clml_error *error)
{
    jpeg_job job;
    struct jpeg_decompress_struct decoder = {.err = start_job(&job, error)};
    const clml_status status = try_reading(&decoder, data, size, options, picture);
    jpeg_destroy_decompress(&decoder);
    return status;
}

static clml_status try_writing(j_compress_ptr encoder, const clml_image *image,
                               const clml_encode_options *options, FILE *stream)
{
    if (setjmp(((jpeg_job *)encoder->err)->escape)) {
        return ((jpeg_job *)encoder->err)->status;
    }
    jpeg_create_compress(encoder);
    jpeg_stdio_dest(encoder, stream);
    encoder->image_width = image->width;
    encoder->image_height = image->height;
    const bool is_grey_with_alpha = stored_channels(image->format) == 2;
    const clml_pixel_format format = is_grey_with_alpha ? CLML_PIXEL_GRAY8 : image->format;
    encoder->input_components = (int)clml_pixel_bytes(format);
    encoder->in_color_space = colour_spaces[format];
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, (int)options->jpeg_quality, TRUE);
    jpeg_start_compress(encoder, TRUE);
    if (options->icc_profile) {
        jpeg_write_icc_profile(encoder, options->icc_profile, options->icc_profile_bytes);
    }
    JSAMPARRAY grey =
        encoder->mem->alloc_sarray((j_common_ptr)encoder, JPOOL_IMAGE, image->width, 1);
    while (encoder->next_scanline < image->height) {
        JSAMPROW row = (JSAMPROW)image->data + encoder->next_scanline * image->stride_bytes;
        for (size_t x = 0; is_grey_with_alpha && x < image->width; x++) {
            grey[0][x] = row[2 * x];
        }
        jpeg_write_scanlines(encoder, is_grey_with_alpha ? grey : &row, 1);
    }
    jpeg_finish_compress(encoder);
    return CLML_OK;
}

clml_status codec_encode_jpeg(const clml_image *image, const clml_encode_options *options,
                              FILE *stream, clml_error *error)
{
    jpeg_job job;
    struct jpeg_compress_struct encoder = {.err = start_job(&job, error)};
    const clml_status status = try_writing(&encoder, image, options, stream);
    jpeg_destroy_compress(&encoder);
    return status;
}
