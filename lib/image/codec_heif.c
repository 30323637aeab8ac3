/* HEIC and AVIF, through libheif. It applies the file's crop, rotation and mirroring; the EXIF
 * orientation only repeats those, and is not read. */
#include <libheif/heif.h>
#include <string.h>

#include "core/arena.h"
#include "image/codec.h"
#include "image/late_library.h"
#include "image/samples.h"

#define FUNCTIONS(X)                                \
    X(heif_context_alloc)                           \
    X(heif_context_encode_image)                    \
    X(heif_context_free)                            \
    X(heif_context_get_encoder_for_format)          \
    X(heif_context_get_number_of_top_level_images)  \
    X(heif_context_get_primary_image_handle)        \
    X(heif_context_read_from_memory_without_copy)   \
    X(heif_context_set_maximum_image_size_limit)    \
    X(heif_context_write)                           \
    X(heif_decode_image)                            \
    X(heif_decoder_descriptor_get_id_name)          \
    X(heif_decoding_options_alloc)                  \
    X(heif_decoding_options_free)                   \
    X(heif_encoder_release)                         \
    X(heif_encoder_set_lossy_quality)               \
    X(heif_encoder_set_parameter)                   \
    X(heif_encoding_options_alloc)                  \
    X(heif_encoding_options_free)                   \
    X(heif_get_decoder_descriptors)                 \
    X(heif_get_version_number)                      \
    X(heif_has_compatible_brand)                    \
    X(heif_image_add_plane)                         \
    X(heif_image_create)                            \
    X(heif_image_get_bits_per_pixel_range)          \
    X(heif_image_get_height)                        \
    X(heif_image_get_nclx_color_profile)            \
    X(heif_image_get_plane)                         \
    X(heif_image_get_width)                         \
    X(heif_image_handle_get_height)                 \
    X(heif_image_handle_get_luma_bits_per_pixel)    \
    X(heif_image_handle_get_nclx_color_profile)     \
    X(heif_image_handle_get_raw_color_profile)      \
    X(heif_image_handle_get_raw_color_profile_size) \
    X(heif_image_handle_get_width)                  \
    X(heif_image_handle_has_alpha_channel)          \
    X(heif_image_handle_is_premultiplied_alpha)     \
    X(heif_image_handle_release)                    \
    X(heif_image_release)                           \
    X(heif_image_set_nclx_color_profile)            \
    X(heif_image_set_raw_color_profile)             \
    X(heif_init)                                    \
    X(heif_nclx_color_profile_free)

static struct {
    FUNCTIONS(LATE_MEMBER)
} api;

/* It loads the codecs that are plugins. One that fails to load shows when a file needs it. */
static void start(void)
{
    api.heif_init(NULL);
}

#define ENTRY(name) {#name, (void *)&api.name},
static const late_function functions[] = {FUNCTIONS(ENTRY)};
static late_library library = {.file = CLML_HEIF_LIBRARY,
                               .folder = CLML_HEIF_FOLDER,
                               .functions = functions,
                               .function_count = COUNT_OF(functions),
                               .start = start};

enum {
    BOX_HEADER_BYTES = 8,
    MAX_BRAND_BYTES = 4096,
    MAX_DECODERS = 8,
    SPARE_TILE_SIDE = 2048, /* A tile may be this large even if the image is not. */
    MAX_WRITTEN_SIDE = 16384,
    HEIC_DEEP_BITS = 10,
    AVIF_DEEP_BITS = 12, /* With 10, libheif 1.15 picks a profile on which libaom aborts. */
    /* Percentages of the JPEG quality, which give about its loss. */
    HEIC_QUALITY_SCALE = 65,
    AVIF_QUALITY_SCALE = 92,
};

typedef struct heif_job {
    const char *name;
    clml_error *error;
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image *image;
    struct heif_encoder *encoder;
} heif_job;

static clml_status open_job(heif_job *job)
{
    TRY(late_library_open(&library, job->error));
    job->context = api.heif_context_alloc();
    return job->context ? CLML_OK : FAIL_MEMORY(job->error, "libheif");
}

static void close_job(heif_job *job)
{
    g_clear_pointer(&job->encoder, api.heif_encoder_release);
    g_clear_pointer(&job->image, api.heif_image_release);
    g_clear_pointer(&job->handle, api.heif_image_handle_release);
    g_clear_pointer(&job->context, api.heif_context_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(heif_job, close_job)

static clml_status check(const heif_job *job, struct heif_error result)
{
    if (result.code == heif_error_Ok) {
        return CLML_OK;
    }
    const char *text = result.message ? result.message : "";
    const int length = codec_printable_length(text);
    if (result.subcode == heif_suberror_Security_limit_exceeded) {
        return FAIL(job->error, CLML_ERROR_LIMIT, "the %s is too large: %.*s", job->name, length,
                    text);
    }
    if (result.code == heif_error_Memory_allocation_error) {
        return FAIL_MEMORY(job->error, "libheif");
    }
    if (result.subcode == heif_suberror_Unsupported_codec ||
        result.code == heif_error_Plugin_loading_error) {
        return FAIL(job->error, CLML_ERROR_UNSUPPORTED,
                    "libheif lacks a codec for this %s: install its plugins (%.*s)", job->name,
                    length, text);
    }
    if (result.subcode == heif_suberror_End_of_data) {
        return FAIL(job->error, CLML_ERROR_MALFORMED, "damaged %s: its data is cut short",
                    job->name);
    }
    if (job->encoder || result.code == heif_error_Unsupported_feature ||
        result.code == heif_error_Unsupported_filetype) {
        return FAIL(job->error, CLML_ERROR_UNSUPPORTED, "libheif cannot %s this %s: %.*s",
                    job->encoder ? "write" : "read", job->name, length, text);
    }
    return FAIL(job->error, CLML_ERROR_MALFORMED, "damaged %s: %.*s", job->name, length, text);
}

static bool has_brand(const uint8_t *data, size_t size, const char *brand)
{
    return (size >= BOX_HEADER_BYTES + 4 && memcmp(data + BOX_HEADER_BYTES, brand, 4) == 0) ||
           api.heif_has_compatible_brand(data, (int)size_min(size, MAX_BRAND_BYTES), brand) == 1;
}

static bool is_sequence(const uint8_t *data, size_t size)
{
    return has_brand(data, size, "msf1") || has_brand(data, size, "avis");
}

static clml_status read_header(heif_job *job, const uint8_t *data, size_t size)
{
    const struct heif_error result =
        api.heif_context_read_from_memory_without_copy(job->context, data, size, NULL);
    if (result.subcode == heif_suberror_No_meta_box && is_sequence(data, size)) {
        return FAIL(job->error, CLML_ERROR_UNSUPPORTED,
                    "this %s is a sequence with no still picture", job->name);
    }
    if (result.code != heif_error_Ok && has_brand(data, size, "tmap") &&
        api.heif_get_version_number() < LIBHEIF_MAKE_VERSION(1, 18, 0)) {
        return FAIL(job->error, CLML_ERROR_UNSUPPORTED,
                    "this %s has a gain map, as from iOS 18: install libheif 1.18 or later",
                    job->name);
    }
    TRY(check(job, result));
    return check(job, api.heif_context_get_primary_image_handle(job->context, &job->handle));
}

/* libheif would decode every tile that is there before it missed one. Other boxes than the pixels'
 * may be cut, since phones append data that is no box at all. */
static bool is_cut_short(const uint8_t *data, size_t size)
{
    for (size_t at = 0; size - at >= BOX_HEADER_BYTES + sizeof(uint64_t);) {
        uint32_t narrow;
        uint64_t wide;
        memcpy(&narrow, data + at, sizeof narrow);
        memcpy(&wide, data + at + BOX_HEADER_BYTES, sizeof wide);
        const uint64_t bytes =
            GUINT32_FROM_BE(narrow) == 1 ? GUINT64_FROM_BE(wide) : GUINT32_FROM_BE(narrow);
        if (bytes < BOX_HEADER_BYTES || bytes > size - at) {
            return bytes > size - at && memcmp(data + at + sizeof narrow, "mdat", 4) == 0;
        }
        at += bytes;
    }
    return false;
}

static enum heif_chroma chroma_of(clml_pixel_format format)
{
    const bool has_alpha = stored_channels(format) == 4;
    if (!stored_is_deep(format)) {
        return has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
    }
    if (G_BYTE_ORDER == G_BIG_ENDIAN) {
        return has_alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
    }
    return has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
}

static void rescale(uint8_t *row, size_t bytes, unsigned from_max, unsigned to_max)
{
    uint16_t *samples = (uint16_t *)row;
    for (size_t i = 0; i < bytes / sizeof *samples; i++) {
        samples[i] = (uint16_t)((MIN(samples[i], from_max) * to_max + from_max / 2) / from_max);
    }
}

/* libaom, if it is there: dav1d, which libheif prefers, prints its errors. */
static const char *choose_av1_decoder(void)
{
    const struct heif_decoder_descriptor *decoders[MAX_DECODERS];
    const int count =
        api.heif_get_decoder_descriptors(heif_compression_AV1, decoders, MAX_DECODERS);
    for (int i = 0; i < count; i++) {
        if (g_strcmp0(api.heif_decoder_descriptor_get_id_name(decoders[i]), "aom") == 0) {
            return "aom";
        }
    }
    return NULL;
}

static clml_status read_pixels(heif_job *job, const clml_picture_options *options,
                               clml_picture *picture)
{
    const clml_pixel_format format = stored_format(3 + picture->has_alpha, picture->is_deep);
    struct heif_decoding_options *decoding = api.heif_decoding_options_alloc();
    decoding->decoder_id = picture->codec == CLML_CODEC_AVIF ? choose_av1_decoder() : NULL;
    const struct heif_error result = api.heif_decode_image(
        job->handle, &job->image, heif_colorspace_RGB, chroma_of(format), decoding);
    api.heif_decoding_options_free(decoding);
    TRY(check(job, result));
    const int width = api.heif_image_get_width(job->image, heif_channel_interleaved);
    const int height = api.heif_image_get_height(job->image, heif_channel_interleaved);
    const int bits = api.heif_image_get_bits_per_pixel_range(job->image, heif_channel_interleaved);
    int stride_bytes = 0;
    const uint8_t *plane =
        api.heif_image_get_plane(job->image, heif_channel_interleaved, &stride_bytes);
    if (!plane || width <= 0 || height <= 0 || bits < 8 || bits > 16 ||
        (size_t)stride_bytes < (size_t)width * stored_pixel_bytes(format)) {
        return FAIL(job->error, CLML_ERROR_MALFORMED,
                    "damaged %s: its pixels are not as its header says", job->name);
    }
    TRY(codec_check_size((uint32_t)width, (uint32_t)height, 0, 0, options, job->error));
    TRY(codec_allocate(picture, (uint32_t)width, (uint32_t)height, format, job->error));
    for (size_t y = 0; y < (size_t)height; y++) {
        memcpy(codec_row(picture, y), plane + y * (size_t)stride_bytes,
               picture->image.stride_bytes);
        if (picture->is_deep) {
            rescale(codec_row(picture, y), picture->image.stride_bytes, (1U << bits) - 1,
                    UINT16_MAX);
        }
    }
    if (api.heif_image_handle_is_premultiplied_alpha(job->handle)) {
        samples_unpremultiply(picture);
    }
    return CLML_OK;
}

static clml_status read_colour(const heif_job *job, clml_pixel_format format, clml_picture *picture)
{
    const size_t size = api.heif_image_handle_get_raw_color_profile_size(job->handle);
    if (size > 0) {
        g_auto(arena) memory = {0};
        uint8_t *profile = arena_alloc(&memory, size, 1);
        TRY(arena_check(&memory, "the ICC profile", job->error));
        api.heif_image_handle_get_raw_color_profile(job->handle, profile);
        return codec_keep_profile(picture, profile, size, format, job->error);
    }
    /* The container's tags, or else the coded picture's. */
    struct heif_color_profile_nclx *tags = NULL;
    if (api.heif_image_handle_get_nclx_color_profile(job->handle, &tags).code != heif_error_Ok &&
        api.heif_image_get_nclx_color_profile(job->image, &tags).code != heif_error_Ok) {
        return CLML_OK;
    }
    if (tags->color_primaries > heif_color_primaries_unspecified) {
        picture->color_primaries = tags->color_primaries;
    }
    if (tags->transfer_characteristics != heif_transfer_characteristic_unspecified &&
        tags->transfer_characteristics != heif_transfer_characteristic_IEC_61966_2_1) {
        picture->color_transfer = tags->transfer_characteristics;
    }
    api.heif_nclx_color_profile_free(tags);
    return CLML_OK;
}

clml_status codec_decode_heif(const uint8_t *data, size_t size, const clml_picture_options *options,
                              clml_picture *picture, clml_error *error)
{
    g_auto(heif_job) job = {.error = error};
    TRY(open_job(&job));
    if (has_brand(data, size, "avif") || has_brand(data, size, "avis")) {
        picture->codec = CLML_CODEC_AVIF;
    }
    job.name = picture->codec == CLML_CODEC_AVIF ? "AVIF" : "HEIC";
    TRY(read_header(&job, data, size));
    const uint32_t width = (uint32_t)api.heif_image_handle_get_width(job.handle);
    const uint32_t height = (uint32_t)api.heif_image_handle_get_height(job.handle);
    TRY(codec_check_size(width, height, 0, size, options, error));
    if (is_cut_short(data, size)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "damaged %s: the file is cut short", job.name);
    }
    /* A grid of tiles states its size a second time. */
    api.heif_context_set_maximum_image_size_limit(job.context,
                                                  (int)(MAX(width, height) + SPARE_TILE_SIDE));
    picture->has_alpha = api.heif_image_handle_has_alpha_channel(job.handle);
    picture->is_deep = api.heif_image_handle_get_luma_bits_per_pixel(job.handle) > 8;
    picture->has_more_pictures =
        api.heif_context_get_number_of_top_level_images(job.context) > 1 || is_sequence(data, size);
    TRY(read_pixels(&job, options, picture));
    TRY(read_colour(&job, codec_final_format(picture, options), picture));
    return samples_adapt(picture, options, error);
}

static clml_status make_image(heif_job *job, const clml_image *image, int deep_bits)
{
    const bool is_deep = stored_is_deep(image->format);
    const clml_pixel_format format =
        stored_format(stored_channels(image->format) % 2 == 0 ? 4 : 3, is_deep);
    const int width = (int)image->width;
    const int height = (int)image->height;
    TRY(check(job, api.heif_image_create(width, height, heif_colorspace_RGB, chroma_of(format),
                                         &job->image)));
    TRY(check(job, api.heif_image_add_plane(job->image, heif_channel_interleaved, width, height,
                                            is_deep ? deep_bits : 8)));
    int stride_bytes = 0;
    uint8_t *plane = api.heif_image_get_plane(job->image, heif_channel_interleaved, &stride_bytes);
    if (!plane) {
        return FAIL_MEMORY(job->error, "libheif");
    }
    samples_convert(image, format, plane, (size_t)stride_bytes);
    for (size_t y = 0; is_deep && y < image->height; y++) {
        rescale(plane + y * (size_t)stride_bytes, image->width * stored_pixel_bytes(format),
                UINT16_MAX, (1U << deep_bits) - 1);
    }
    return CLML_OK;
}

static clml_status choose_encoder(heif_job *job, const clml_encode_options *options)
{
    const bool is_avif = options->codec == CLML_CODEC_AVIF;
    TRY(check(job, api.heif_context_get_encoder_for_format(
                       job->context, is_avif ? heif_compression_AV1 : heif_compression_HEVC,
                       &job->encoder)));
    /* The defaults are several times slower. An encoder without the parameter does without. */
    api.heif_encoder_set_parameter(job->encoder, is_avif ? "speed" : "preset",
                                   is_avif ? "9" : "superfast");
    const uint32_t scale = options->jpeg_quality == CODEC_BEST_QUALITY ? 100
                           : is_avif                                   ? AVIF_QUALITY_SCALE
                                                                       : HEIC_QUALITY_SCALE;
    return check(job, api.heif_encoder_set_lossy_quality(
                          job->encoder, (int)(options->jpeg_quality * scale / 100)));
}

static clml_status compress(const heif_job *job, const clml_encode_options *options)
{
    struct heif_color_profile_nclx tags = {
        .version = 1,
        .color_primaries = options->color_primaries ? options->color_primaries
                                                    : heif_color_primaries_ITU_R_BT_709_5,
        .transfer_characteristics = options->color_transfer
                                        ? options->color_transfer
                                        : heif_transfer_characteristic_IEC_61966_2_1,
        .matrix_coefficients = heif_matrix_coefficients_ITU_R_BT_601_6,
        .full_range_flag = true,
    };
    if (options->icc_profile) {
        tags.color_primaries = heif_color_primaries_unspecified;
        tags.transfer_characteristics = heif_transfer_characteristic_unspecified;
        TRY(check(job, api.heif_image_set_raw_color_profile(
                           job->image, "prof", options->icc_profile, options->icc_profile_bytes)));
    }
    TRY(check(job, api.heif_image_set_nclx_color_profile(job->image, &tags)));
    struct heif_encoding_options *encoding = api.heif_encoding_options_alloc();
    encoding->output_nclx_profile = &tags;
    encoding->macOS_compatibility_workaround_no_nclx_profile = false;
    /* One at a time: the encoders use every core, and x265 has global state. */
    static GMutex turn;
    g_mutex_lock(&turn);
    const struct heif_error result =
        api.heif_context_encode_image(job->context, job->image, job->encoder, encoding, NULL);
    g_mutex_unlock(&turn);
    api.heif_encoding_options_free(encoding);
    return check(job, result);
}

static struct heif_error on_write(G_GNUC_UNUSED struct heif_context *context, const void *data,
                                  size_t size, void *stream)
{
    const bool is_written = fwrite(data, size, 1, stream) == 1;
    return (struct heif_error){is_written ? heif_error_Ok : heif_error_Memory_allocation_error,
                               heif_suberror_Unspecified, ""};
}

clml_status codec_encode_heif(const clml_image *image, const clml_encode_options *options,
                              FILE *stream, clml_error *error)
{
    g_auto(heif_job)
        job = {.name = options->codec == CLML_CODEC_AVIF ? "AVIF" : "HEIC", .error = error};
    if (size_max(image->width, image->height) > MAX_WRITTEN_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the image is %ux%u; %s is written up to %d a side",
                    image->width, image->height, job.name, MAX_WRITTEN_SIDE);
    }
    TRY(open_job(&job));
    TRY(choose_encoder(&job, options));
    TRY(make_image(&job, image,
                   options->codec == CLML_CODEC_AVIF ? AVIF_DEEP_BITS : HEIC_DEEP_BITS));
    TRY(compress(&job, options));
    return check(&job,
                 api.heif_context_write(job.context, &(struct heif_writer){1, on_write}, stream));
}
