/* WebP, through libwebp. */
#include <string.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "core/arena.h"
#include "image/codec.h"
#include "image/orientation.h"
#include "image/samples.h"

enum {
    LOSSLESS_FORMAT = 2,
    LOSSLESS_LEVEL = 2, /* Of 9. These two trade a little size for much time. */
    LOSSY_METHOD = 2,   /* Of 6. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPAnimDecoder, WebPAnimDecoderDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPMux, WebPMuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPData, WebPDataClear)

static clml_status check(VP8StatusCode code, clml_error *error)
{
    if (code == VP8_STATUS_OK || code == VP8_STATUS_OUT_OF_MEMORY) {
        return code == VP8_STATUS_OK ? CLML_OK : FAIL_MEMORY(error, "the WebP decoder");
    }
    return FAIL(error, CLML_ERROR_MALFORMED, "damaged WebP: %s",
                code == VP8_STATUS_NOT_ENOUGH_DATA ? "the file is cut short"
                                                   : "its data does not decode");
}

static WebPData find_chunk(const WebPDemuxer *chunks, const char *type)
{
    WebPChunkIterator found;
    const WebPData content =
        WebPDemuxGetChunk(chunks, type, 1, &found) ? found.chunk : (WebPData){0};
    WebPDemuxReleaseChunkIterator(&found);
    return content;
}

static clml_status read_metadata(const WebPDemuxer *chunks, const clml_picture_options *options,
                                 clml_picture *picture, clml_error *error)
{
    const WebPData exif = find_chunk(chunks, "EXIF");
    if (exif.size > sizeof EXIF_PREFIX) {
        /* Some writers copy JPEG's prefix along with the data. */
        const size_t skipped =
            memcmp(exif.bytes, EXIF_PREFIX, sizeof EXIF_PREFIX) == 0 ? sizeof EXIF_PREFIX : 0;
        TRY(orientation_read(exif.bytes + skipped, exif.size - skipped, &picture->orientation,
                             error));
    }
    const WebPData profile = find_chunk(chunks, "ICCP");
    return codec_keep_profile(picture, profile.bytes, profile.size,
                              codec_final_format(picture, options), error);
}

static clml_status read_still(const WebPData *file, clml_picture *picture, clml_error *error)
{
    const clml_image *image = &picture->image;
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.output.colorspace = picture->has_alpha ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = true;
    config.output.u.RGBA = (WebPRGBABuffer){picture->pixels, (int)image->stride_bytes,
                                            image->stride_bytes * image->height};
    return check(WebPDecode(file->bytes, file->size, &config), error);
}

static clml_status read_first_frame(const WebPData *file, clml_picture *picture, clml_error *error)
{
    const clml_image *image = &picture->image;
    g_autoptr(WebPAnimDecoder) decoder = WebPAnimDecoderNew(file, NULL);
    uint8_t *canvas = NULL;
    int time_ms;
    if (!decoder || !WebPAnimDecoderGetNext(decoder, &canvas, &time_ms)) {
        return check(VP8_STATUS_BITSTREAM_ERROR, error);
    }
    const clml_image frame = {canvas, image->width, image->height, (size_t)image->width * 4,
                              CLML_PIXEL_RGBA};
    samples_convert(&frame, image->format, picture->pixels, image->stride_bytes);
    return CLML_OK;
}

clml_status codec_decode_webp(const uint8_t *data, size_t size, const clml_picture_options *options,
                              clml_picture *picture, clml_error *error)
{
    WebPBitstreamFeatures header;
    TRY(check(WebPGetFeatures(data, size, &header), error));
    const uint32_t width = (uint32_t)header.width;
    const uint32_t height = (uint32_t)header.height;
    TRY(codec_check_size(width, height, 0, size, options, error));
    const WebPData file = {data, size};
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    g_autoptr(WebPDemuxer) chunks = WebPDemuxPartial(&file, &state);
    if (!chunks || state != WEBP_DEMUX_DONE) {
        return check(chunks ? VP8_STATUS_NOT_ENOUGH_DATA : VP8_STATUS_BITSTREAM_ERROR, error);
    }
    picture->has_alpha = header.has_alpha;
    picture->has_more_pictures = WebPDemuxGetI(chunks, WEBP_FF_FRAME_COUNT) > 1;
    picture->is_lossless_webp = header.format == LOSSLESS_FORMAT;
    TRY(codec_allocate(picture, width, height, header.has_alpha ? CLML_PIXEL_RGBA : CLML_PIXEL_RGB,
                       error));
    TRY((header.has_animation ? read_first_frame : read_still)(&file, picture, error));
    TRY(read_metadata(chunks, options, picture, error));
    return samples_adapt(picture, options, error);
}

static clml_status compress(const clml_image *image, uint32_t quality, WebPMemoryWriter *writer,
                            clml_error *error)
{
    WebPConfig config;
    g_auto(WebPPicture) picture = {0};
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, (float)quality) ||
        !WebPPictureInit(&picture)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "libwebp is not the version of the build");
    }
    config.method = LOSSY_METHOD;
    if (quality == CODEC_BEST_QUALITY) {
        WebPConfigLosslessPreset(&config, LOSSLESS_LEVEL);
        config.exact = true;
    }
    picture.use_argb = config.lossless;
    picture.width = (int)image->width;
    picture.height = (int)image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = writer;
    g_auto(arena) memory = {0};
    const size_t stride_bytes = (size_t)image->width * 4;
    uint8_t *pixels = arena_alloc(&memory, image->height, stride_bytes);
    TRY(arena_check(&memory, "the WebP encoder", error));
    samples_convert(image, CLML_PIXEL_RGBA, pixels, stride_bytes);
    if (WebPPictureImportRGBA(&picture, pixels, (int)stride_bytes) &&
        WebPEncode(&config, &picture)) {
        return CLML_OK;
    }
    return picture.error_code >= VP8_ENC_ERROR_PARTITION0_OVERFLOW &&
                   picture.error_code != VP8_ENC_ERROR_BAD_WRITE
               ? FAIL(error, CLML_ERROR_LIMIT, "the image has too much detail for WebP: use PNG")
               : FAIL_MEMORY(error, "the WebP encoder");
}

clml_status codec_encode_webp(const clml_image *image, const clml_encode_options *options,
                              FILE *stream, clml_error *error)
{
    if (size_max(image->width, image->height) > WEBP_MAX_DIMENSION) {
        return FAIL(error, CLML_ERROR_LIMIT, "the image is %ux%u; WebP holds %d pixels a side",
                    image->width, image->height, WEBP_MAX_DIMENSION);
    }
    g_auto(WebPMemoryWriter) writer = {0};
    TRY(compress(image, options->jpeg_quality, &writer, error));
    g_autoptr(WebPMux) chunks = WebPMuxCreate(&(WebPData){writer.mem, writer.size}, false);
    const WebPData profile = {options->icc_profile, options->icc_profile_bytes};
    g_auto(WebPData) file = {0};
    const bool is_written =
        chunks &&
        (!profile.bytes || WebPMuxSetChunk(chunks, "ICCP", &profile, false) == WEBP_MUX_OK) &&
        WebPMuxAssemble(chunks, &file) == WEBP_MUX_OK &&
        fwrite(file.bytes, file.size, 1, stream) == 1;
    return is_written ? CLML_OK : FAIL_MEMORY(error, "the encoded image");
}
