/* What the commands share: finding and reading images and feature files, and the extractor. */
#ifndef SIFT_INPUT_H
#define SIFT_INPUT_H

#include "common/batch.h"
#include "common/json_line.h"
#include "sift/options.h"

extern const char *const FEATURE_EXTENSIONS[];
extern const input_kind FEATURE_INPUTS;
extern const input_kind MATCH_INPUTS; /* Images and feature files. */

/* Each opens file->path, which may be a pipe, and decodes it. Clear `file` in any case. The last
 * sets one of its two results. */
bool read_image(picture_file *file, const clml_picture_options *options, clml_picture **out,
                clml_error *error);
bool read_features(picture_file *file, const clml_feature_read_options *options,
                   clml_features **out, clml_error *error);
bool read_image_or_features(picture_file *file, const settings *given, clml_picture **image,
                            clml_features **features, clml_error *error);
/* Decodes an image a second time, to draw on it. */
bool decode_in_colour(const picture_file *file, const settings *given, clml_picture **out,
                      clml_error *error);

/* Start it as {0}. */
typedef struct extractor {
    clml_context *context;
    clml_sift *sift;
    clml_picture *mask;
    clml_features *keypoints;
} extractor;

/* Reads --mask and --keypoints, and opens the device. It reports a failure. */
exit_status extractor_open(extractor *self, const settings *given, clml_job estimate);
/* The same, and starts the pipeline. */
exit_status extractor_start(extractor *self, const settings *given, clml_job estimate,
                            bool has_images, clml_pipeline *pipeline);
void extractor_close(extractor *self, const settings *given);

/* Three rows of three; null for NULL. */
json_t *matrix_json(const double (*m)[3]);

/* Warns if --mask has left an extracted item without keypoints. */
void warn_of_empty_mask(const clml_pipeline_item *item, const settings *given);

#endif
