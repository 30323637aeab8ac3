#include "sift/extractor.h"

#include <clml/estimate.h>
#include <math.h>

#include "common/device.h"
#include "common/message.h"
#include "common/stream.h"

/* Of given keypoints, which the estimate for their image does not foresee. */
enum {
    MAX_SHORT_JOB_KEYPOINTS = 5000
};

void extractor_expect(extractor *self, const view *input)
{
    const clml_image image = input->grey ? input->grey->image : (clml_image){0};
    clml_sift_estimate(&self->expected.job, image.width, image.height, &self->given->extraction,
                       NULL);
}

exit_status extractor_open(extractor *self, size_t image_count)
{
    const settings *given = self->given;
    clml_feature_read_options reading = given->reading;
    reading.allow_no_descriptors = true;
    reading.flags = CLML_FEATURES_LAYER_BY_SCALE;
    clml_picture_options masking = given->decoding;
    masking.flags = CLML_PICTURE_AS_MASK;
    clml_error error;
    if ((given->mask_path && !view_read_image(&self->mask, given->mask_path, &masking, &error)) ||
        (given->keypoints_path &&
         !view_read_features(&self->keypoints, given->keypoints_path, &reading, &error))) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    if (self->keypoints.features && self->keypoints.features->count > MAX_SHORT_JOB_KEYPOINTS) {
        self->expected.job.seconds = INFINITY;
    }
    const exit_status status = device_open(&given->common, &self->expected.job, &self->context);
    if (status != STATUS_DONE || image_count == 0) {
        return status;
    }
    lanes_init(&self->lanes, self->context, image_count, given->common.memory_limit > 0);
    for (size_t i = 0; i < self->lanes.count; i++) {
        if (clml_sift_create(self->lanes.of[i].context, &given->extraction, &self->sifts[i],
                             &error) != CLML_OK) {
            message_error("%s", error.message);
            return error.status == CLML_ERROR_ARGUMENT ? STATUS_USAGE : STATUS_FAILED;
        }
    }
    return STATUS_DONE;
}

void extractor_retire(extractor *self)
{
    for (size_t i = 0; i < self->lanes.count; i++) {
        g_clear_pointer(&self->sifts[i], clml_sift_destroy);
    }
}

void extractor_close(extractor *self)
{
    extractor_retire(self);
    lanes_clear(&self->lanes);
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
    const size_t lane = lanes_enter(&self->lanes, image);
    const clml_status status =
        given ? clml_sift_describe(self->sifts[lane], image, given->keypoints, given->count,
                                   &input->features, &cause)
              : clml_sift_extract(self->sifts[lane], image, mask, &input->features, &cause);
    lanes_leave(&self->lanes, lane);
    g_clear_pointer(&input->grey, clml_picture_free);
    if (status == CLML_OK && mask && input->features->count == 0) {
        message_warning("%s: the mask %s leaves no keypoint", stream_name(input->file.path),
                        stream_name(self->given->mask_path));
    }
    return status == CLML_OK || FAIL(error, "%s: %s", stream_name(input->file.path), cause.message);
}
