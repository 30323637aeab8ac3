/* PNG, through libpng. It reports errors by longjmp, so a function that calls it holds nothing
 * that would have to be freed. */
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/codec.h"
#include "image/orientation.h"
#include "image/png_chunks.h"

enum {
    DEFLATE_MAX_RATIO = 1032,
    /* A huge image from a much smaller file is validated by a dry run before memory is allocated.
     */
    TRUSTED_BYTES = 128 << 20,
    TRUSTED_RATIO = 16,
    COMPRESSION_LEVEL = 3, /* Higher levels cost much time and gain little on photos. */
    /* BT.601 in libpng's fixed point. */
    RED_WEIGHT = 29900,
    GREEN_WEIGHT = 58700,
};

static const char CUT_SHORT[] = "the file is cut short";

typedef struct png_job {
    png_structp png;
    png_infop info;
    const char *failure; /* Opens the message of an error from libpng. */
    clml_status status;  /* What such an error means. */
    clml_error *error;
    const uint8_t *next, *end; /* The input that is left. */
    bool is_out_of_memory;
    bool is_validated;
} png_job;

/* Records a failed allocation, which libpng would report as damage or pass over with its chunk. */
static png_voidp allocate(png_structp png, png_alloc_size_t bytes)
{
    png_job *job = png_get_mem_ptr(png);
    void *block = malloc(bytes);
    job->is_out_of_memory |= !block;
    return block;
}

static void on_error(png_structp png, png_const_charp message)
{
    const png_job *job = png_get_error_ptr(png);
    error_record(job->error, job->status, "%s: %s", job->failure, message);
    png_longjmp(png, 1);
}

/* Warnings concern chunks that libpng then skips, or flaws that viewers overlook too: data after
 * the last row, and indexes past the palette, which become black. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep buffer, size_t size)
{
    png_job *job = png_get_io_ptr(png);
    if (size > (size_t)(job->end - job->next)) {
        png_error(png, CUT_SHORT);
    }
    memcpy(buffer, job->next, size);
    job->next += size;
}

static bool is_blue_first(clml_pixel_format format)
{
    return format == CLML_PIXEL_BGR || format == CLML_PIXEL_BGRA;
}

/* Keeps the high byte of each 16-bit sample, but at least 1 unless the sample is 0. */
static void narrow_for_mask(png_structp png, png_row_infop info, png_bytep row)
{
    (void)png;
    for (size_t i = 0; i < (size_t)info->width * info->channels; i++) {
        row[i] = row[2 * i] ? row[2 * i] : row[2 * i + 1] > 0;
    }
}

static clml_pixel_format choose_format(const png_job *job, clml_pixel_format asked,
                                       const clml_picture *picture)
{
    const size_t colours = png_get_color_type(job->png, job->info) & PNG_COLOR_MASK_COLOR ? 3 : 1;
    const bool has_alpha = picture->has_alpha && asked == PIXEL_STORED;
    return stored_is_request(asked) ? stored_format(colours + has_alpha, picture->is_deep) : asked;
}

/* Files have the high byte first. */
static void use_host_byte_order(png_structp png)
{
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        png_set_swap(png);
    }
}

static void request_format(const png_job *job, const clml_picture_options *options, int32_t gamma)
{
    png_structp png = job->png;
    const clml_pixel_format format = options->format;
    png_set_expand(png);
    if (stored_is_request(format)) {
        use_host_byte_order(png);
        if (format == PIXEL_STORED_OPAQUE) {
            png_set_strip_alpha(png);
        }
        return;
    }
    if ((options->flags & CLML_PICTURE_AS_MASK) && png_get_bit_depth(png, job->info) == 16) {
        png_set_read_user_transform_fn(png, narrow_for_mask);
        png_set_user_transform_info(png, NULL, 8, (int)clml_pixel_bytes(format));
    } else {
        png_set_strip_16(png);
    }
    if (format == CLML_PIXEL_GRAY8) {
        /* Colours are mixed in linear light. The inverse gamma as the screen gamma undoes the rest.
         */
        png_set_gamma_fixed(png, (png_fixed_point)lround((double)PNG_FP_1 * PNG_FP_1 / gamma),
                            gamma);
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, RED_WEIGHT, GREEN_WEIGHT);
    } else {
        png_set_gray_to_rgb(png);
    }
    if (clml_pixel_bytes(format) == 4) {
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    } else {
        png_set_strip_alpha(png);
    }
    if (is_blue_first(format)) {
        png_set_bgr(png);
    }
}

static clml_status read_metadata(const png_job *job, clml_picture *picture)
{
    png_bytep data;
    png_uint_32 size;
    if (png_get_eXIf_1(job->png, job->info, &size, &data)) {
        TRY(orientation_read(data, size, &picture->orientation, job->error));
    }
    png_charp name;
    int compression;
    if (png_get_iCCP(job->png, job->info, &name, &compression, &data, &size)) {
        TRY(codec_keep_profile(picture, data, size, picture->image.format, job->error));
    }
    return CLML_OK;
}

/* Keeps no pixels if `picture` is NULL. */
static void read_rows(const png_job *job, int passes, const clml_picture *picture)
{
    const uint32_t height = png_get_image_height(job->png, job->info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            png_read_row(job->png, picture ? codec_row(picture, y) : NULL, NULL);
        }
    }
    png_read_end(job->png, job->info); /* eXIf may follow the pixels. */
}

/* Leaves the picture without pixels if this was the dry run. */
static clml_status read_picture(png_job *job, const clml_picture_options *options,
                                clml_picture *picture)
{
    /* png_summarize_chunks reads the colour chunks, which libpng's versions treat differently. */
    static const png_byte unused_chunks[][5] = {"tEXt", "zTXt", "iTXt", "sPLT",
                                                "gAMA", "sRGB", "cHRM", "cICP"};
    png_structp png = job->png;
    /* libpng would clear as much memory as a chunk claims, or decode all the rows that there are,
     * before it found the file cut short. */
    const png_summary summary = png_summarize_chunks(job->next, (size_t)(job->end - job->next));
    const size_t compressed_bytes = summary.compressed_bytes;
    if (!summary.is_complete && compressed_bytes == 0) {
        png_error(png, CUT_SHORT);
    }
    png_set_read_fn(png, job, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep)unused_chunks,
                                COUNT_OF(unused_chunks));
    png_read_info(png, job->info);

    const uint32_t width = png_get_image_width(png, job->info);
    const uint32_t height = png_get_image_height(png, job->info);
    const size_t raw_bytes = size_mul(png_get_rowbytes(png, job->info), height);
    TRY(codec_check_size(width, height, raw_bytes / DEFLATE_MAX_RATIO, compressed_bytes, options,
                         job->error));
    if (!summary.is_complete) {
        png_error(png, CUT_SHORT);
    }
    picture->has_more_pictures = summary.has_more_pictures;
    picture->has_alpha = (png_get_color_type(png, job->info) & PNG_COLOR_MASK_ALPHA) ||
                         png_get_valid(png, job->info, PNG_INFO_tRNS);
    picture->is_deep = png_get_bit_depth(png, job->info) == 16;
    const clml_pixel_format format = choose_format(job, options->format, picture);

    const int passes = png_set_interlace_handling(png);
    const size_t bytes = size_mul(size_mul(width, height), stored_pixel_bytes(format));
    if (!job->is_validated && bytes > TRUSTED_BYTES && bytes / TRUSTED_RATIO > compressed_bytes) {
        png_start_read_image(png);
        read_rows(job, passes, NULL);
        return CLML_OK;
    }
    request_format(job, options, summary.gamma);
    png_read_update_info(png, job->info);
    TRY(codec_allocate(picture, width, height, format, job->error));
    if (png_get_rowbytes(png, job->info) != picture->image.stride_bytes) {
        png_error(png, "its rows do not decode to the format asked for");
    }
    read_rows(job, passes, picture);
    return read_metadata(job, picture);
}

static clml_status try_reading(png_job *job, const clml_picture_options *options,
                               clml_picture *picture)
{
    if (setjmp(png_jmpbuf(job->png))) {
        return job->status;
    }
    return read_picture(job, options, picture);
}

static clml_status run_decoder(const uint8_t *data, size_t size, bool is_validated,
                               const clml_picture_options *options, clml_picture *picture,
                               clml_error *error)
{
    png_job job = {.failure = "damaged PNG",
                   .status = CLML_ERROR_MALFORMED,
                   .error = error,
                   .next = data,
                   .end = data + size,
                   .is_validated = is_validated};
    job.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning, &job,
                                       allocate, NULL);
    job.info = png_create_info_struct(job.png);
    const clml_status status =
        job.info ? try_reading(&job, options, picture) : FAIL_MEMORY(error, "the PNG decoder");
    png_destroy_read_struct(&job.png, &job.info, NULL);
    return job.is_out_of_memory ? FAIL_MEMORY(error, "the PNG decoder") : status;
}

clml_status codec_decode_png(const uint8_t *data, size_t size, const clml_picture_options *options,
                             clml_picture *picture, clml_error *error)
{
    TRY(run_decoder(data, size, false, options, picture, error));
    return picture->pixels ? CLML_OK : run_decoder(data, size, true, options, picture, error);
}

/* Builds the content of an iCCP chunk. png_set_iCCP would refuse profiles that are common in JPEG
 * files, for flaws that colour management overlooks. */
static clml_status compress_profile(const clml_encode_options *options, clml_bytes *chunk,
                                    clml_error *error)
{
    static const char prefix[] = "ICC profile\0"; /* A name, its end, and 0 for deflate. */
    uLongf compressed_bytes = compressBound(options->icc_profile_bytes);
    chunk->data = malloc(sizeof prefix + compressed_bytes);
    if (!chunk->data || compress(chunk->data + sizeof prefix, &compressed_bytes,
                                 options->icc_profile, options->icc_profile_bytes) != Z_OK) {
        return FAIL_MEMORY(error, "the ICC profile");
    }
    memcpy(chunk->data, prefix, sizeof prefix);
    chunk->size = sizeof prefix + compressed_bytes;
    return CLML_OK;
}

static void write_image(const png_job *job, const clml_image *image, const clml_bytes *profile)
{
    static const int colour_types[] = {[1] = PNG_COLOR_TYPE_GRAY,
                                       [2] = PNG_COLOR_TYPE_GRAY_ALPHA,
                                       [3] = PNG_COLOR_TYPE_RGB,
                                       [4] = PNG_COLOR_TYPE_RGBA};
    png_structp png = job->png;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_IHDR(png, job->info, image->width, image->height,
                 stored_is_deep(image->format) ? 16 : 8,
                 colour_types[stored_channels(image->format)], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, job->info);
    if (profile->data) {
        png_write_chunk(png, (png_const_bytep) "iCCP", profile->data, profile->size);
    }
    use_host_byte_order(png);
    if (is_blue_first(image->format)) {
        png_set_bgr(png);
    }
    for (size_t y = 0; y < image->height; y++) {
        png_write_row(png, (const uint8_t *)image->data + y * image->stride_bytes);
    }
    png_write_end(png, NULL);
}

static clml_status try_writing(const png_job *job, const clml_image *image,
                               const clml_bytes *profile)
{
    if (setjmp(png_jmpbuf(job->png))) {
        return job->status;
    }
    write_image(job, image, profile);
    return CLML_OK;
}

clml_status codec_encode_png(const clml_image *image, const clml_encode_options *options,
                             FILE *stream, clml_error *error)
{
    if (size_max(image->width, image->height) > PNG_UINT_31_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT, "a %ux%u image is too large for PNG", image->width,
                    image->height);
    }
    /* With the image checked and the stream in memory, only memory can fail. */
    png_job job = {.failure = "cannot encode PNG", .status = CLML_ERROR_MEMORY, .error = error};
    job.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    job.info = png_create_info_struct(job.png);
    clml_status status = job.info ? CLML_OK : FAIL_MEMORY(error, "the PNG encoder");
    clml_bytes profile = {0};
    if (status == CLML_OK && options->icc_profile) {
        status = compress_profile(options, &profile, error);
    }
    if (status == CLML_OK) {
        png_init_io(job.png, stream);
        status = try_writing(&job, image, &profile);
    }
    free(profile.data);
    png_destroy_write_struct(&job.png, &job.info);
    return status;
}
