#include "sift/model/frame.h"

#include <math.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/pixels.h"

static uint32_t shrunk_side(uint32_t side, uint32_t longest, uint32_t limit)
{
    return limit == 0 || longest <= limit ? side
                                          : size_max(lrint((double)side * limit / longest), 1);
}

clml_status sift_frame_load(sift_frame *frame, clml_context *context, const clml_image *image,
                            const clml_sift_options *options, clml_error *error)
{
    clml_image source;
    TRY(pixels_check(image, &source, error));
    const uint32_t longest = size_max(source.width, source.height);
    const uint32_t width = shrunk_side(source.width, longest, options->max_image_size);
    const uint32_t height = shrunk_side(source.height, longest, options->max_image_size);
    if (width > SIFT_MAX_SIDE || height > SIFT_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the image is %ux%u; the limit is %d pixels a side",
                    width, height, SIFT_MAX_SIDE);
    }
    frame->gray = source;
    frame->width = source.width;
    frame->height = source.height;
    frame->origin = options->doubling == CLML_SIFT_DOUBLING_OPENCV ? -0.25 : -0.5;
    const bool is_shrunk = width != source.width || height != source.height;
    if (!is_shrunk && source.format == CLML_PIXEL_GRAY8 && source.stride_bytes == width) {
        return CLML_OK;
    }

    TRY(rt_host_reserve(rt_context_device(context), &frame->copy, (size_t)width * height, error));
    frame->gray = (clml_image){frame->copy.data, width, height, width, CLML_PIXEL_GRAY8};
    const double start = rt_clock();
    if (is_shrunk) {
        TRY(pixels_shrink_to_gray(&source, width, height, frame->copy.data, error));
    } else {
        pixels_convert(&source, CLML_PIXEL_GRAY8, frame->copy.data, width);
    }
    rt_stage_done(context, "sift.gray", start);
    return CLML_OK;
}

bool sift_frame_is_shrunk(const sift_frame *frame)
{
    return frame->width != frame->gray.width || frame->height != frame->gray.height;
}

static clml_keypoint scaled(clml_keypoint keypoint, double origin, double across, double down)
{
    keypoint.x = (float)(origin + (keypoint.x - origin) * across);
    keypoint.y = (float)(origin + (keypoint.y - origin) * down);
    keypoint.size = (float)(keypoint.size * sqrt(across * down));
    return keypoint;
}

clml_keypoint sift_frame_to_image(const sift_frame *frame, clml_keypoint keypoint)
{
    if (!sift_frame_is_shrunk(frame)) {
        return keypoint;
    }
    return scaled(keypoint, frame->origin, (double)frame->width / frame->gray.width,
                  (double)frame->height / frame->gray.height);
}

clml_keypoint sift_frame_from_image(const sift_frame *frame, clml_keypoint keypoint)
{
    return scaled(keypoint, frame->origin, (double)frame->gray.width / frame->width,
                  (double)frame->gray.height / frame->height);
}
