#include "common/picture_file.h"

#include <clml/file_list.h>
#include <clml/output.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/message.h"
#include "common/path.h"

static const char *const READ_EXTENSIONS[] = {PICTURE_READ_EXTENSIONS, NULL};
static const char *const WRITTEN_EXTENSIONS[] = {PICTURE_WRITTEN_EXTENSIONS, NULL};

enum {
    MAX_PIPED_BYTES = INT32_MAX,
    /* What the library allows a file. */
    BYTES_PER_PIXEL = 8,
    METADATA_BYTES = 64 << 20,
    PEEKED_BYTES = 8, /* Every C library takes so many back. */
    LOSSLESS_QUALITY = 100,
};

const input_kind PICTURE_INPUTS = {PICTURE_FORMATS " or PPM", clml_file_is_picture, NULL};
const output_kind PICTURE_OUTPUTS = {WRITTEN_EXTENSIONS, READ_EXTENSIONS};

/* Reads no further than it must to rule a picture out, and puts the bytes back. */
static bool may_be_picture(FILE *stream)
{
    const int first = ungetc(getc(stream), stream);
    if (first != 0 && first != 'R' && first != 'I' && first != 'M') {
        return first == EOF || first == 0x89 || first == 0xFF || first == 'P';
    }
    uint8_t start[PEEKED_BYTES] = {0};
    for (size_t count = fread(start, 1, sizeof start, stream); count > 0; count--) {
        ungetc(start[count - 1], stream);
    }
    return memcmp(start, "RIFF", 4) == 0 || memcmp(start + 4, "ftyp", 4) == 0 ||
           picture_file_starts_as_tiff(start);
}

bool picture_file_starts_as_tiff(const void *start)
{
    return memcmp(start, "II*", 4) == 0 || memcmp(start, "MM\0*", 4) == 0 ||
           memcmp(start, "II+", 4) == 0 || memcmp(start, "MM\0+", 4) == 0;
}

bool picture_file_open(picture_file *file, const char *path, FILE *stream,
                       const clml_picture_options *options, clml_error *error)
{
    *file = (picture_file){.path = path};
    struct stat info;
    if (stream != stdin && fstat(fileno(stream), &info) == 0 && S_ISREG(info.st_mode)) {
        return true;
    }
    /* A stream in some other format may never end, so it is refused by its start. */
    if (!may_be_picture(stream)) {
        return CLI_FAIL(error, "%s: not a %s image", path_name(path), PICTURE_INPUTS.description);
    }
    const uint64_t max_bytes =
        MIN(options->max_pixels, MAX_PIPED_BYTES) * BYTES_PER_PIXEL + METADATA_BYTES;
    return clml_input_read(path, stream, MIN(max_bytes, MAX_PIPED_BYTES), &file->piped, error) ==
           CLML_OK;
}

static bool decode(const picture_file *file, const clml_picture_options *options,
                   clml_picture **out, clml_error *error)
{
    if (!file->piped) {
        return clml_picture_load(file->path, options, out, error) == CLML_OK;
    }
    clml_error cause;
    if (clml_picture_decode(file->piped->data, file->piped->size, options, out, &cause) !=
        CLML_OK) {
        return CLI_FAIL(error, "%s: %s", path_name(file->path), cause.message);
    }
    return true;
}

bool picture_file_check_single(const char *path, const clml_picture *picture, clml_error *error)
{
    return !picture->has_more_pictures ||
           CLI_FAIL(error, "%s: it holds several pages or frames; save each as a file of its own",
                    path_name(path));
}

bool picture_file_decode(const picture_file *file, const clml_picture_options *options,
                         clml_picture **out, clml_error *error)
{
    if (decode(file, options, out, error) && !picture_file_check_single(file->path, *out, error)) {
        g_clear_pointer(out, clml_picture_free);
    }
    return *out != NULL;
}

void picture_file_clear(picture_file *file)
{
    clml_bytes_free(file->piped);
    *file = (picture_file){0};
}

clml_encode_options picture_file_encoding(const char *path, clml_image_codec codec,
                                          const clml_picture *origin)
{
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.codec = codec;
    if (!origin) {
        return options;
    }
    options.icc_profile = origin->icc_profile;
    options.icc_profile_bytes = origin->icc_profile_bytes;
    options.color_primaries = origin->color_primaries;
    options.color_transfer = origin->color_transfer;
    if (codec == CLML_CODEC_WEBP && origin->is_lossless_webp) {
        options.jpeg_quality = LOSSLESS_QUALITY;
    }
    if ((origin->color_primaries || origin->color_transfer) && codec != CLML_CODEC_HEIC &&
        codec != CLML_CODEC_AVIF) {
        message_warning("%s: its colours may look wrong, since only HEIC and AVIF keep the input's "
                        "colour tags",
                        path);
    }
    return options;
}

bool picture_file_write(const char *path, const clml_image *image, const clml_picture *origin,
                        clml_error *error)
{
    if (!outputs_prepare(path, error)) {
        return false;
    }
    clml_image_codec codec = clml_image_codec_for_path(path);
    if (codec == CLML_CODEC_AUTO) {
        codec = origin && origin->codec != CLML_CODEC_PNM ? origin->codec : CLML_CODEC_PNG;
    }
    const clml_encode_options options = picture_file_encoding(path, codec, origin);
    clml_bytes *bytes = NULL;
    const bool is_written = clml_image_encode(image, &options, &bytes, error) == CLML_OK &&
                            clml_output_save(path, bytes->data, bytes->size, error) == CLML_OK;
    clml_bytes_free(bytes);
    return is_written;
}
