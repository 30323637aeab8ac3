/* Keypoints as a picture. */
#include "image/draw.h"

#include <clml/sift.h>
#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "image/pixels.h"

clml_status clml_sift_draw(const clml_features *features, const clml_image *image,
                           clml_picture **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(features, error);
    REQUIRE(image, error);
    clml_image checked;
    TRY(pixels_check(image, &checked, error));
    TRY(pixels_create_picture(checked.width, checked.height, CLML_PIXEL_RGB, out, error));
    const canvas target = canvas_of_picture(*out);
    pixels_convert(&checked, CLML_PIXEL_RGB, target.samples, target.stride_bytes);
    for (size_t i = 0; i < features->count; i++) {
        const clml_keypoint *keypoint = &features->keypoints[i];
        const double radius = keypoint->size / 2.0;
        const double angle = keypoint->angle * G_PI / 180;
        const point centre = {keypoint->x, keypoint->y};
        const point rim = {centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        draw_circle(&target, centre, radius, draw_line_width(&target), draw_palette(i));
        draw_line(&target, centre, rim, draw_line_width(&target), draw_palette(i));
    }
    return CLML_OK;
}
