#include "sift/input.h"

#include <math.h>

#include "common/device.h"
#include "common/extension.h"
#include "common/message.h"
#include "common/path.h"

/* For --keypoints, which an image's estimate does not cover. */
static const size_t MAX_SHORT_JOB_KEYPOINTS = 5000;

const char *const FEATURE_EXTENSIONS[] = {".tsv", ".key", ".sift", ".npz", ".txt", ".gz", NULL};

static bool is_image_or_features(const char *path)
{
    return clml_file_is_features(path) || PICTURE_INPUTS.accepts(path);
}

static bool holds_pictures(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            PICTURE_INPUTS.accepts(path)) {
            return true;
        }
    }
    return false;
}

/* Feature files often lie beside their images, and must not be matched with them. */
static const input_kind *narrow_to_pictures(const char *named)
{
    return holds_pictures(named) ? &PICTURE_INPUTS : &MATCH_INPUTS;
}

const input_kind FEATURE_INPUTS = {"SIFT feature", clml_file_is_features, NULL};
const input_kind MATCH_INPUTS = {PICTURE_FORMATS ", PPM or SIFT feature", is_image_or_features,
                                 narrow_to_pictures};

static bool read_if_piped(picture_file *file, size_t max_bytes, clml_error *error)
{
    return (!path_is_standard(file->path) && g_file_test(file->path, G_FILE_TEST_IS_REGULAR)) ||
           clml_input_read(file->path, NULL, max_bytes, &file->piped, error) == CLML_OK;
}

static bool decode_features(const picture_file *file, const clml_feature_read_options *options,
                            clml_features **out, clml_error *error)
{
    if (!file->piped) {
        return clml_features_load(file->path, options, out, error) == CLML_OK;
    }
    clml_error cause;
    return clml_features_decode(file->piped->data, file->piped->size, options, out, &cause) ==
               CLML_OK ||
           CLI_FAIL(error, "%s: %s", path_name(file->path), cause.message);
}

bool read_image(picture_file *file, const clml_picture_options *options, clml_picture **out,
                clml_error *error)
{
    FILE *stream = path_open(file->path, error);
    const bool is_open = stream && picture_file_open(file, file->path, stream, options, error);
    path_close(stream);
    return is_open && picture_file_decode(file, options, out, error);
}

bool read_features(picture_file *file, const clml_feature_read_options *options,
                   clml_features **out, clml_error *error)
{
    return read_if_piped(file, options->max_bytes, error) &&
           decode_features(file, options, out, error);
}

bool read_image_or_features(picture_file *file, const settings *given, clml_picture **image,
                            clml_features **features, clml_error *error)
{
    if (!read_if_piped(file, given->reading.max_bytes, error)) {
        return false;
    }
    if (extension_is_one_of(file->path, FEATURE_EXTENSIONS)) {
        return decode_features(file, &given->reading, features, error);
    }
    if (extension_is_one_of(file->path, PICTURE_OUTPUTS.replaced)) {
        return picture_file_decode(file, &given->decoding, image, error);
    }
    clml_error as_image;
    clml_error as_features;
    return picture_file_decode(file, &given->decoding, image, &as_image) ||
           decode_features(file, &given->reading, features, &as_features) ||
           CLI_FAIL(error, "%s; and read as features: %s", as_image.message, as_features.message);
}

bool decode_in_colour(const picture_file *file, const settings *given, clml_picture **out,
                      clml_error *error)
{
    clml_picture_options options = given->decoding;
    options.format = CLML_PIXEL_RGB;
    return picture_file_decode(file, &options, out, error);
}

static bool read_mask_and_keypoints(extractor *self, const settings *given, clml_error *error)
{
    clml_picture_options masking = given->decoding;
    masking.flags = CLML_PICTURE_AS_MASK;
    clml_feature_read_options reading = given->reading;
    reading.allow_no_descriptors = true;
    reading.flags = CLML_FEATURES_LAYER_BY_SCALE;
    picture_file mask = {.path = given->typed.mask};
    picture_file keypoints = {.path = given->typed.keypoints};
    const bool is_read =
        (!mask.path || read_image(&mask, &masking, &self->mask, error)) &&
        (!keypoints.path || read_features(&keypoints, &reading, &self->keypoints, error));
    picture_file_clear(&mask);
    picture_file_clear(&keypoints);
    return is_read;
}

exit_status extractor_open(extractor *self, const settings *given, clml_job estimate)
{
    clml_error error;
    if (!read_mask_and_keypoints(self, given, &error)) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    if (self->keypoints && self->keypoints->count > MAX_SHORT_JOB_KEYPOINTS) {
        estimate.seconds = INFINITY;
    }
    return device_open(&given->common, &estimate, &self->context);
}

exit_status extractor_start(extractor *self, const settings *given, clml_job estimate,
                            bool has_images, clml_pipeline *pipeline)
{
    const exit_status opened = extractor_open(self, given, estimate);
    if (opened != STATUS_DONE) {
        return opened;
    }
    clml_error error;
    clml_status status =
        has_images ? clml_sift_create(self->context, &given->extraction, &self->sift, &error)
                   : clml_pipeline_start(pipeline, self->context, &error);
    if (self->sift) {
        status = clml_sift_start_pipeline(self->sift, self->mask ? &self->mask->image : NULL,
                                          self->keypoints, pipeline, &error);
    }
    return cli_report(status, &error);
}

void extractor_close(extractor *self, const settings *given)
{
    clml_sift_destroy(self->sift);
    device_close(&given->common, self->context);
    clml_picture_free(self->mask);
    clml_features_free(self->keypoints);
}

json_t *matrix_json(const double (*m)[3])
{
    if (!m) {
        return json_null();
    }
    return json_pack("[[fff][fff][fff]]", m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2],
                     m[2][0], m[2][1], m[2][2]);
}

void warn_of_empty_mask(const clml_pipeline_item *item, const settings *given)
{
    if (given->typed.mask && ((const clml_features *)item->output)->count == 0) {
        message_warning("%s: the mask %s leaves no keypoint", item->path,
                        path_name(given->typed.mask));
    }
}
