/* The readers and writers behind clml/feature_file.h. A text reader that fails leaves `lines` at
 * the line with the error. */
#ifndef SIFT_IO_FORMATS_H
#define SIFT_IO_FORMATS_H

#include <clml/feature_file.h>
#include <clml/output.h>

#include "core/sizes.h"
#include "text/text.h"

typedef struct feature {
    clml_keypoint keypoint;
    uint8_t descriptor[CLML_SIFT_DESCRIPTOR_BYTES];
} feature;

/* What a text reader has found so far. It grows with what the file holds, never with what it
 * claims. */
typedef struct feature_list {
    array features;
    uint32_t image_width;
    uint32_t image_height;
    clml_sift_doubling doubling;
} feature_list;

/* Checks a keypoint that was read, and brings its angle into range. */
clml_status keypoint_accept(clml_keypoint *point, clml_error *error);
/* Adds a feature whose keypoint is accepted. */
clml_status feature_list_add(feature_list *list, const feature *found, clml_error *error);

void tsv_write(const clml_features *features, const char *image_path, clml_output *out);
clml_status tsv_read(text_lines *lines, const clml_feature_read_options *options,
                     feature_list *list, clml_error *error);

/* Lowe's, COLMAP's and VLFeat's text: a frame of four numbers, then the descriptor. */
void frames_write(const clml_features *features, clml_feature_format format, clml_output *out);
clml_status frames_read(text_lines *lines, const clml_feature_read_options *options,
                        feature_list *list, clml_error *error);
/* Which of these three formats a text has; AUTO if it does not start with a number. */
clml_feature_format frames_recognise(text_lines lines, bool is_named_key);

clml_status npz_write(const clml_features *features, clml_bytes **out, clml_error *error);
clml_status npz_read(const void *data, size_t size, const clml_feature_read_options *options,
                     clml_features **out, clml_error *error);

#endif
