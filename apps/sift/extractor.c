#include "sift/extractor.h"

#include "common/device.h"
#include "common/message.h"
#include "common/stream.h"

exit_status extractor_open(extractor *self, const settings *given, bool has_images)
{
    *self = (extractor){.given = given};
    clml_feature_read_options reading = given->reading;
    reading.allow_no_descriptors = true;
    clml_error error;
    if ((given->mask_path &&
         !view_read_image(&self->mask, given->mask_path, &given->decoding, &error)) ||
        (given->keypoints_path &&
         !view_read_features(&self->keypoints, given->keypoints_path, &reading, &error))) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    const exit_status status = device_open(&given->common, &self->context);
    if (status == STATUS_DONE && has_images &&
        clml_sift_create(self->context, &given->extraction, &self->sift, &error) != CLML_OK) {
        message_error("%s", error.message);
        return error.status == CLML_ERROR_ARGUMENT ? STATUS_USAGE : STATUS_FAILED;
    }
    return status;
}

void extractor_close(extractor *self)
{
    clml_sift_destroy(self->sift);
    if (self->context) {
        device_close(&self->given->common, self->context);
    }
    view_clear(&self->mask);
    view_clear(&self->keypoints);
}

bool extractor_run(extractor *self, view *input, clml_error *error)
{
    if (!input->grey) {
        return true;
    }
    const clml_image *image = &input->grey->image;
    const clml_image *mask = self->mask.grey ? &self->mask.grey->image : NULL;
    const clml_features *given = self->keypoints.features;
    clml_error cause;
    const clml_status status =
        given ? clml_sift_describe(self->sift, image, given->keypoints, given->count,
                                   &input->features, &cause)
              : clml_sift_extract(self->sift, image, mask, &input->features, &cause);
    g_clear_pointer(&input->grey, clml_picture_free);
    return status == CLML_OK || FAIL(error, "%s: %s", stream_name(input->file.path), cause.message);
}
