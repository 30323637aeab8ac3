/* Chooses one face out of several. */
#include <clml/face_edit.h>
#include <float.h>
#include <math.h>

#include "core/arena.h"
#include "face/model/group.h"
#include "image/pixels.h"

static const double SHARPNESS_WEIGHT = 0.7;
static const double SIZE_WEIGHT = 0.2;
static const double CENTRE_WEIGHT = 0.1;

enum {
    PATCH_SIDE = 100, /* Sharpness is measured with every face scaled to this size. */
    PATCH_RIM = 10,   /* The rim is left out, because it is mostly hair and background. */
};

static const clml_face *find_biggest(const clml_faces *found)
{
    const clml_face *biggest = &found->faces[0];
    for (size_t i = 1; i < found->count; i++) {
        const clml_face *face = &found->faces[i];
        if ((uint64_t)face->width * face->height > (uint64_t)biggest->width * biggest->height) {
            biggest = face;
        }
    }
    return biggest;
}

/* A pixel of the face as if it were scaled to PATCH_SIDE, interpolated linearly. */
static double patch_value(const clml_image *image, const clml_face *face, int column, int row)
{
    const double x = face->x + (face->width - 1.0) * column / PATCH_SIDE;
    const double y = face->y + (face->height - 1.0) * row / PATCH_SIDE;
    const size_t left = (size_t)x;
    const size_t right = (size_t)ceil(x);
    const uint8_t *above = (const uint8_t *)image->data + (size_t)y * image->stride_bytes;
    const uint8_t *below = (const uint8_t *)image->data + (size_t)ceil(y) * image->stride_bytes;
    const double upper = above[left] + (above[right] - above[left]) * (x - floor(x));
    const double lower = below[left] + (below[right] - below[left]) * (x - floor(x));
    return upper + (lower - upper) * (y - floor(y));
}

/* The sum of the Laplacian's magnitude. */
static double sharpness(const clml_image *image, const clml_face *face)
{
    double sum = 0;
    for (int y = PATCH_RIM; y < PATCH_SIDE - PATCH_RIM; y++) {
        for (int x = PATCH_RIM; x < PATCH_SIDE - PATCH_RIM; x++) {
            const double across =
                patch_value(image, face, x - 1, y) + patch_value(image, face, x + 1, y);
            const double down =
                patch_value(image, face, x, y - 1) + patch_value(image, face, x, y + 1);
            sum += fabs(across + down - 4 * patch_value(image, face, x, y));
        }
    }
    return sum;
}

static double closeness(const clml_image *image, const clml_face *face)
{
    const double dx = face->x + (face->width - (double)image->width) / 2;
    const double dy = face->y + (face->height - (double)image->height) / 2;
    return 1 - hypot(dx, dy) / (fmax(image->width, image->height) / 2.0);
}

static clml_status find_best(const clml_image *image, const clml_faces *found,
                             const clml_face **best, clml_error *error)
{
    g_auto(arena) memory = {0};
    double *sharpnesses = arena_alloc(&memory, found->count, sizeof *sharpnesses);
    TRY(arena_check(&memory, "the sharpness of the faces", error));
    double sharpest = DBL_MIN;
    for (size_t i = 0; i < found->count; i++) {
        sharpnesses[i] = sharpness(image, &found->faces[i]);
        sharpest = fmax(sharpest, sharpnesses[i]);
    }
    const clml_face *biggest = find_biggest(found);
    double best_merit = -DBL_MAX;
    for (size_t i = 0; i < found->count; i++) {
        const clml_face *face = &found->faces[i];
        const double size =
            (double)(face->width + face->height) / (biggest->width + biggest->height);
        const double merit = SHARPNESS_WEIGHT * sharpnesses[i] / sharpest + SIZE_WEIGHT * size +
                             CENTRE_WEIGHT * closeness(image, face);
        if (merit > best_merit) {
            *best = face;
            best_merit = merit;
        }
    }
    return CLML_OK;
}

clml_status clml_face_choose(const clml_image *image, const clml_faces *faces,
                             clml_face_criterion criterion, const clml_face **out,
                             clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    clml_image view;
    TRY(pixels_check(image, &view, error));
    TRY(face_check_boxes(faces, view.width, view.height, error));
    if (criterion != CLML_FACE_BIGGEST && criterion != CLML_FACE_BEST) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown criterion %d", (int)criterion);
    }
    if (criterion == CLML_FACE_BEST && view.format != CLML_PIXEL_GRAY8) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "CLML_FACE_BEST needs a GRAY8 image");
    }
    if (criterion == CLML_FACE_BEST && faces->count > 1) {
        return find_best(&view, faces, out, error);
    }
    *out = faces->count > 0 ? find_biggest(faces) : NULL;
    return CLML_OK;
}
