/* Image files as the tools read and write them, standard input and output included. */
#ifndef COMMON_PICTURE_FILE_H
#define COMMON_PICTURE_FILE_H

#include <clml/image.h>
#include <stdio.h>

#include "common/outputs.h"

/* For lists of extensions, and for a sentence that goes on to name PPM. */
#define PICTURE_WRITTEN_EXTENSIONS \
    ".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".heic", ".heif", ".hif", ".avif"
#define PICTURE_READ_EXTENSIONS PICTURE_WRITTEN_EXTENSIONS, ".jpe", ".jfif", ".pgm", ".ppm", ".pnm"
#define PICTURE_FORMATS "PNG, JPEG, WebP, TIFF, HEIC, AVIF, PGM"

extern const input_kind PICTURE_INPUTS;
extern const output_kind PICTURE_OUTPUTS;

/* An image file that can be decoded more than once, even if it came through a pipe. */
typedef struct picture_file {
    const char *path;
    clml_bytes *piped; /* NULL for a regular file, which the library reads. */
} picture_file;

/* `stream` is the open `path`, and may be closed afterwards. Clear `file` in any case. */
bool picture_file_open(picture_file *file, const char *path, FILE *stream,
                       const clml_picture_options *options, clml_error *error);
/* Refuses a file of several pages or frames, since a tool would do only the first. */
bool picture_file_check_single(const char *path, const clml_picture *picture, clml_error *error);
/* Includes that check. */
bool picture_file_decode(const picture_file *file, const clml_picture_options *options,
                         clml_picture **out, clml_error *error);
void picture_file_clear(picture_file *file);

/* By a file's first four bytes. Most cameras' raw files start so too. */
bool picture_file_starts_as_tiff(const void *start);

/* The options that keep what `origin`, which may be NULL, says of its colours, and keep a lossless
 * WebP so. It warns if the codec cannot. */
clml_encode_options picture_file_encoding(const char *path, clml_image_codec codec,
                                          const clml_picture *origin);

/* Writes `image`, which is all or part of `origin`, with origin's colour profile. The format is
 * that of the path's extension. For "-", a pipe or a device it is the origin's, or PNG if that
 * is not written. `origin` may be NULL. */
bool picture_file_write(const char *path, const clml_image *image, const clml_picture *origin,
                        clml_error *error);

#endif
