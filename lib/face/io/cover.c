#include "face/io/cover.h"

#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "face/model/group.h"

/* An edge along the rows is tilted this little, so that it crosses every row. */
static const double LEAST_COSINE = 0x1p-32;

clml_status face_check_covers(const clml_faces *faces, uint32_t width, uint32_t height,
                              clml_error *error)
{
    TRY(face_check_boxes(faces, width, height, error));
    for (size_t i = 0; faces->poses && i < faces->count; i++) {
        const clml_face_pose *pose = &faces->poses[i];
        const double sum = fabs((double)pose->center_x) + fabs((double)pose->center_y) +
                           pose->width + pose->height + fabs((double)pose->angle);
        if (!(pose->width > 0 && pose->height > 0 && sum <= UINT32_MAX)) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "the pose %g %g %g %g %g is empty or too large",
                        pose->center_x, pose->center_y, pose->width, pose->height, pose->angle);
        }
    }
    return CLML_OK;
}

clml_face_pose face_pose_of(const clml_faces *faces, size_t index)
{
    const clml_face *box = &faces->faces[index];
    return faces->poses ? faces->poses[index]
                        : (clml_face_pose){.center_x = (float)(box->x + box->width / 2.0),
                                           .center_y = (float)(box->y + box->height / 2.0),
                                           .width = (float)box->width,
                                           .height = (float)box->height};
}

face_cover face_cover_of(const clml_faces *faces, size_t index, clml_extent margin)
{
    const clml_face_pose pose = face_pose_of(faces, index);
    const double x = margin.is_percentage ? margin.width * pose.width / 100 : margin.width;
    const double y = margin.is_percentage ? margin.height * pose.height / 100 : margin.height;
    return (face_cover){{pose.center_x, pose.center_y},
                        pose.width + 2 * round(x),
                        pose.height + 2 * round(y),
                        pose.angle};
}

/* The part of a canvas between two parallel lines. In row y, line i lies at starts[i] + y * slope.
 */
typedef struct band {
    double starts[2];
    double slope;
} band;

/* A block of a cover: the samples whose centres lie in both bands. */
typedef struct block {
    band bands[2];
    rect bounds;
} block;

/* A cover on one canvas. */
typedef struct grid {
    const canvas *target;
    const face_cover *cover;
    point span;    /* Of one sample, in pixels. */
    point axes[2]; /* Unit vectors along the cover's width and its height. */
} grid;

/* The upright rectangle around one of the cover's angle, clipped to the canvas, in its samples. */
static rect bounds_of(const grid *self, point centre, double across, double down)
{
    const double x = (fabs(self->axes[0].x) * across + fabs(self->axes[1].x) * down) / 2;
    const double y = (fabs(self->axes[0].y) * across + fabs(self->axes[1].y) * down) / 2;
    const double width = self->target->width;
    const double height = self->target->height;
    return (rect){(int64_t)CLAMP(floor((centre.x - x) / self->span.x), 0, width),
                  (int64_t)CLAMP(floor((centre.y - y) / self->span.y), 0, height),
                  (int64_t)CLAMP(ceil((centre.x + x) / self->span.x), 0, width),
                  (int64_t)CLAMP(ceil((centre.y + y) / self->span.y), 0, height)};
}

/* Neighbours compute their common line alike, so they leave no gap. */
static block block_at(const grid *self, const int index[2], int blocks)
{
    const face_cover *cover = self->cover;
    const double sides[2] = {cover->width / blocks, cover->height / blocks};
    point centre = cover->centre;
    block made;
    for (int i = 0; i < 2; i++) {
        const point axis = self->axes[i];
        const double level = axis.y * (self->span.y / 2 - cover->centre.y);
        const double x = copysign(fmax(fabs(axis.x), LEAST_COSINE), axis.x);
        for (int side = 0; side < 2; side++) {
            const double edge = (index[i] + side - blocks / 2.0) * sides[i];
            made.bands[i].starts[side != (x < 0)] =
                (cover->centre.x + (edge - level) / x) / self->span.x + 0.5;
        }
        made.bands[i].slope = -axis.y * self->span.y / (x * self->span.x);
        const double offset = (index[i] + 0.5 - blocks / 2.0) * sides[i];
        centre = (point){centre.x + offset * axis.x, centre.y + offset * axis.y};
    }
    made.bounds = bounds_of(self, centre, sides[0], sides[1]);
    return made;
}

/* The block's samples in a row, which may be none. */
static inline rect row_of(const block *self, int64_t y)
{
    double left = (double)self->bounds.left;
    double right = (double)self->bounds.right;
    for (const band *b = self->bands; b < self->bands + 2; b++) {
        left = MAX(left, b->starts[0] + (double)y * b->slope);
        right = MIN(right, b->starts[1] + (double)y * b->slope);
    }
    return left < right ? (rect){(int64_t)left, y, (int64_t)right, y + 1} : (rect){0};
}

static void find_mean(canvas target, const block *area, uint64_t *colour)
{
    uint64_t count = 0;
    for (int64_t y = area->bounds.top; y < area->bounds.bottom; y++) {
        const rect row = row_of(area, y);
        count += row.right - row.left;
        for (uint32_t i = 0; i < target.channels; i++) {
            colour[i] += canvas_sum(target, row, i);
        }
    }
    for (uint32_t i = 0; count > 0 && i < target.channels; i++) {
        colour[i] = (colour[i] + count / 2) / count;
    }
}

static void paint(canvas target, const block *area, const uint64_t *colour)
{
    for (int64_t y = area->bounds.top; y < area->bounds.bottom; y++) {
        const rect row = row_of(area, y);
        for (uint32_t i = 0; i < target.channels; i++) {
            canvas_fill(target, row, i, colour[i]);
        }
    }
}

void face_cover_draw(const canvas *target, const face_cover *cover, int blocks,
                     const uint8_t *solid)
{
    const double cosine = cos(cover->angle * G_PI / 180);
    const double sine = sin(cover->angle * G_PI / 180);
    const grid self = {target,
                       cover,
                       {1 << target->shift_x, 1 << target->shift_y},
                       {{cosine, sine}, {-sine, cosine}}};
    if (blocks > 0 && cover->angle == 0) {
        canvas unshifted = *target;
        unshifted.shift_x = unshifted.shift_y = 0;
        draw_mosaic(&unshifted, bounds_of(&self, cover->centre, cover->width, cover->height),
                    blocks);
        return;
    }
    const int side = MAX(blocks, 1);
    for (int i = 0; i < side * side; i++) {
        const block area = block_at(&self, (int[]){i % side, i / side}, side);
        uint64_t colour[CANVAS_MAX_CHANNELS] = {0};
        if (blocks > 0) {
            find_mean(*target, &area, colour);
        }
        for (uint32_t c = 0; blocks == 0 && c < target->channels; c++) {
            colour[c] = (uint64_t)solid[c] << target->extra_bits;
        }
        paint(*target, &area, colour);
    }
}
