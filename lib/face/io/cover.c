#include "face/io/cover.h"

#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "face/model/group.h"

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

/* A cover on one canvas, with its blocks. */
typedef struct grid {
    const canvas *target;
    const face_cover *cover;
    point span; /* Of one sample, in pixels. */
    double cosine;
    double sine;
    int blocks;
    uint64_t counts[CLML_FACE_MAX_BLOCKS * CLML_FACE_MAX_BLOCKS];
    uint64_t colours[CLML_FACE_MAX_BLOCKS * CLML_FACE_MAX_BLOCKS][CANVAS_MAX_CHANNELS];
} grid;

/* The upright rectangle around the cover, clipped to the canvas, in its samples. */
static rect bounds_of(const grid *self)
{
    const face_cover *cover = self->cover;
    const double x = (fabs(self->cosine) * cover->width + fabs(self->sine) * cover->height) / 2;
    const double y = (fabs(self->sine) * cover->width + fabs(self->cosine) * cover->height) / 2;
    const double width = self->target->width;
    const double height = self->target->height;
    return (rect){(int64_t)CLAMP(floor((cover->centre.x - x) / self->span.x), 0, width),
                  (int64_t)CLAMP(floor((cover->centre.y - y) / self->span.y), 0, height),
                  (int64_t)CLAMP(ceil((cover->centre.x + x) / self->span.x), 0, width),
                  (int64_t)CLAMP(ceil((cover->centre.y + y) / self->span.y), 0, height)};
}

/* The block that holds a sample's centre, or -1. */
static int block_at(const grid *self, int64_t column, int64_t row)
{
    const double x = ((double)column + 0.5) * self->span.x - self->cover->centre.x;
    const double y = ((double)row + 0.5) * self->span.y - self->cover->centre.y;
    const double across = (x * self->cosine + y * self->sine) / self->cover->width + 0.5;
    const double down = (y * self->cosine - x * self->sine) / self->cover->height + 0.5;
    if (across < 0 || across > 1 || down < 0 || down > 1) {
        return -1;
    }
    const int last = self->blocks - 1;
    return MIN((int)(down * self->blocks), last) * self->blocks +
           MIN((int)(across * self->blocks), last);
}

/* Either paints each block in its colour, or adds its samples to that. */
static void visit(grid *self, rect samples, bool paints)
{
    const canvas *target = self->target;
    for (int64_t y = samples.top; y < samples.bottom; y++) {
        for (int64_t x = samples.left; x < samples.right; x++) {
            const int block = block_at(self, x, y);
            if (block < 0) {
                continue;
            }
            self->counts[block]++;
            for (uint32_t i = 0; i < target->channels; i++) {
                if (paints) {
                    canvas_set(target, x * target->channels + i, y, self->colours[block][i]);
                } else {
                    self->colours[block][i] += canvas_get(target, x * target->channels + i, y);
                }
            }
        }
    }
}

void face_cover_draw(const canvas *target, const face_cover *cover, int blocks,
                     const uint8_t *solid)
{
    const double angle = cover->angle * G_PI / 180;
    grid self = {target,     cover,      {1 << target->shift_x, 1 << target->shift_y},
                 cos(angle), sin(angle), .blocks = MAX(blocks, 1)};
    const rect samples = bounds_of(&self);
    if (blocks > 0 && cover->angle == 0) {
        canvas unshifted = *target;
        unshifted.shift_x = unshifted.shift_y = 0;
        draw_mosaic(&unshifted, samples, blocks);
        return;
    }
    if (blocks > 0) {
        visit(&self, samples, false);
    }
    for (int block = 0; block < self.blocks * self.blocks; block++) {
        const uint64_t count = MAX(self.counts[block], 1);
        for (uint32_t i = 0; i < target->channels; i++) {
            uint64_t *colour = &self.colours[block][i];
            *colour = blocks > 0 ? (*colour + count / 2) / count
                                 : (uint64_t)solid[i] << target->extra_bits;
        }
    }
    visit(&self, samples, true);
}
