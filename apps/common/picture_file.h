/* Image files as the tools read and write them, standard input and output included. */
#ifndef COMMON_PICTURE_FILE_H
#define COMMON_PICTURE_FILE_H

#include <clml/image.h>
#include <stdio.h>

#include "common/outputs.h"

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
bool picture_file_decode(const picture_file *file, const clml_picture_options *options,
                         clml_picture **out, clml_error *error);
void picture_file_clear(picture_file *file);

/* Writes `image`, which is all or part of `origin`, with origin's colour profile. The format is
 * that of the path's extension. For "-", a pipe or a device it is JPEG if the origin was, and
 * otherwise PNG. `origin` may be NULL. */
bool picture_file_write(const char *path, const clml_image *image, const clml_picture *origin,
                        clml_error *error);

#endif
