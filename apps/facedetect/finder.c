#include "facedetect/finder.h"

#include <math.h>

#include "common/device.h"
#include "common/message.h"
#include "common/stream.h"
#include "facedetect/rank.h"

static exit_status open_detector(finder *self)
{
    const char *path = self->given->cascade_path;
    clml_error error;
    if (path && clml_cascade_load(path, &self->cascade, &error) != CLML_OK) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    const exit_status status = device_open(&self->given->common, &self->context);
    if (status == STATUS_DONE && clml_face_detector_create(self->context, self->cascade,
                                                           &self->detector, &error) != CLML_OK) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    return status;
}

bool finder_open(finder *self, const settings *given)
{
    *self = (finder){.given = given};
    self->status = open_detector(self);
    return self->status == STATUS_DONE;
}

static void measure(extent size, const clml_image *image, uint32_t *width, uint32_t *height)
{
    if (size.is_percentage && size.width > 0) {
        const double side = sqrt((double)image->width * image->height) * size.width / 100;
        size.width = size.height = CLAMP(side, 1, INT32_MAX); /* 0 would lift a maximum. */
    }
    *width = (uint32_t)size.width;
    *height = (uint32_t)size.height;
}

bool finder_search(finder *self, const clml_image *image, const char *path, findings *out,
                   clml_error *error)
{
    const settings *given = self->given;
    clml_face_options options = given->search;
    measure(given->min_size, image, &options.min_width, &options.min_height);
    measure(given->max_size, image, &options.max_width, &options.max_height);

    *out = (findings){.width = image->width, .height = image->height};
    clml_error cause;
    if (clml_face_detect(self->detector, image, &options, &out->all, &cause) != CLML_OK) {
        return FAIL(error, "%s: %s", stream_name(path), cause.message);
    }
    out->chosen = out->all->faces;
    out->chosen_count = out->all->count;
    if (given->choice != CHOOSE_ALL && out->all->count > 1) {
        out->chosen_count = 1;
        out->chosen =
            given->choice == CHOOSE_BEST ? rank_best(out->all, image) : rank_biggest(out->all);
    }
    return true;
}

void finder_close(finder *self)
{
    clml_face_detector_destroy(self->detector);
    device_close(&self->given->common, self->context);
    clml_cascade_destroy(self->cascade);
}
