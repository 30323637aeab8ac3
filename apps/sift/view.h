/* One input, an image or a feature file, on its way to being features. */
#ifndef SIFT_VIEW_H
#define SIFT_VIEW_H

#include "common/picture_file.h"
#include "sift/settings.h"

/* Those of the feature files that are taken from a folder. */
extern const char *const FEATURE_ENDINGS[];
extern const input_kind FEATURE_INPUTS;
extern const input_kind VIEW_INPUTS; /* Pictures and feature files. */

typedef struct view {
    picture_file file;
    clml_picture *grey;      /* Of an image, until its features have been extracted. */
    clml_features *features; /* Of a feature file at once; of an image later. */
    uint32_t orientation;    /* The image's, from EXIF; 0 for a feature file. */
} view;

/* Whether the path is a feature file's by its name alone. */
bool view_is_named_features(const char *path);

/* Each fills a zeroed view, which is to be cleared in any case. Any thread may call them. */
bool view_read_image(view *self, const char *path, const clml_picture_options *options,
                     clml_error *error);
bool view_read_features(view *self, const char *path, const clml_feature_read_options *options,
                        clml_error *error);
bool view_read_either(view *self, const char *path, const settings *given, clml_error *error);
void view_clear(view *self);

/* Decodes the image again, as RGB. */
bool view_colours(const view *self, const settings *given, clml_picture **out, clml_error *error);

/* Writes the image with its keypoints drawn on it. */
bool view_draw(const view *self, const settings *given, const outputs *plan, const char *path,
               clml_error *error);

#endif
