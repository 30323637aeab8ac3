#include "common/picture_file.h"

#include <clml/file_list.h>
#include <clml/output.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/extension.h"
#include "common/message.h"
#include "common/path.h"

static const char *const READ_EXTENSIONS[] = {".png", ".jpg", ".jpeg", ".jpe", ".jfif",
                                              ".pgm", ".ppm", ".pnm",  NULL};
static const char *const WRITTEN_EXTENSIONS[] = {".png", ".jpg", ".jpeg", NULL};
static const char *const JPEG_EXTENSIONS[] = {".jpg", ".jpeg", NULL};

enum {
    MAX_PIPED_BYTES = INT32_MAX,
    /* What the library allows a file. */
    BYTES_PER_PIXEL = 8,
    METADATA_BYTES = 64 << 20,
};

const input_kind PICTURE_INPUTS = {"PNG, JPEG, PGM or PPM", clml_file_is_picture, NULL};
const output_kind PICTURE_OUTPUTS = {WRITTEN_EXTENSIONS, READ_EXTENSIONS};

bool picture_file_open(picture_file *file, const char *path, FILE *stream,
                       const clml_picture_options *options, clml_error *error)
{
    *file = (picture_file){.path = path};
    struct stat info;
    if (stream != stdin && fstat(fileno(stream), &info) == 0 && S_ISREG(info.st_mode)) {
        return true;
    }
    /* A stream in some other format may never end, so it is refused at its first byte. */
    const int first = ungetc(getc(stream), stream);
    if (first != EOF && first != 0x89 && first != 0xFF && first != 'P') {
        return CLI_FAIL(error, "%s: not a %s image", path_name(path), PICTURE_INPUTS.description);
    }
    const uint64_t max_bytes =
        MIN(options->max_pixels, MAX_PIPED_BYTES) * BYTES_PER_PIXEL + METADATA_BYTES;
    return clml_input_read(path, stream, MIN(max_bytes, MAX_PIPED_BYTES), &file->piped, error) ==
           CLML_OK;
}

bool picture_file_decode(const picture_file *file, const clml_picture_options *options,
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

void picture_file_clear(picture_file *file)
{
    clml_bytes_free(file->piped);
    *file = (picture_file){0};
}

bool picture_file_write(const char *path, const clml_image *image, const clml_picture *origin,
                        clml_error *error)
{
    if (!outputs_prepare(path, error)) {
        return false;
    }
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.icc_profile = origin ? origin->icc_profile : NULL;
    options.icc_profile_bytes = origin ? origin->icc_profile_bytes : 0;
    const bool is_jpeg = extension_is_one_of(path, WRITTEN_EXTENSIONS)
                             ? extension_is_one_of(path, JPEG_EXTENSIONS)
                             : origin && origin->codec == CLML_CODEC_JPEG;
    options.codec = is_jpeg ? CLML_CODEC_JPEG : CLML_CODEC_PNG;
    clml_bytes *bytes = NULL;
    const bool is_written = clml_image_encode(image, &options, &bytes, error) == CLML_OK &&
                            clml_output_save(path, bytes->data, bytes->size, error) == CLML_OK;
    clml_bytes_free(bytes);
    return is_written;
}
