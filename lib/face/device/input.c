#include "face/device/input.h"

#include <stdlib.h>

#include "core/error.h"
#include "image/pixels.h"

/* Replaces the view of the caller's image by a packed grey copy. */
static clml_status copy_as_gray(face_input *input, clml_context *context, bool equalize,
                                clml_error *error)
{
    clml_image *gray = &input->gray;
    const size_t bytes = (size_t)gray->width * gray->height;
    TRY(rt_host_reserve(rt_context_device(context), &input->copy, bytes, error));
    const double start = rt_clock();
    pixels_convert(gray, CLML_PIXEL_GRAY8, input->copy.data, gray->width);
    if (equalize) {
        pixels_equalize(input->copy.data, bytes);
    }
    rt_stage_done(context, "face.gray", start);
    *gray =
        (clml_image){input->copy.data, gray->width, gray->height, gray->width, CLML_PIXEL_GRAY8};
    return CLML_OK;
}

clml_status face_input_load(face_input *input, clml_context *context,
                            const clml_cascade_info *cascade, const clml_image *image,
                            const clml_face_options *options, clml_error *error)
{
    const clml_image *gray = &input->gray;
    TRY(pixels_check(image, &input->gray, error));
    TRY(face_levels_list(cascade, image->width, image->height, options, &input->levels, error));
    const bool is_ready =
        gray->format == CLML_PIXEL_GRAY8 && gray->stride_bytes == gray->width && !options->equalize;
    return is_ready || input->levels.count == 0
               ? CLML_OK
               : copy_as_gray(input, context, options->equalize, error);
}

void face_input_destroy(face_input *input)
{
    rt_host_release(&input->copy);
    free(input->levels.items);
}
