/* Moved, scaled, turned and mirrored views of a picture, and the random numbers that choose them.
 * They use only arithmetic that IEEE 754 rounds exactly, and so are the same everywhere. */
#ifndef FACE_TRAIN_VIEW_H
#define FACE_TRAIN_VIEW_H

#include <clml/annotations.h>
#include <clml/face.h>

#include "common/random.h"

typedef enum draw_purpose {
    DRAW_ORDER,
    DRAW_POSITIVE,
    DRAW_PATCH,
    DRAW_HIT,
    DRAW_FEATURES,
    DRAW_CUT,
} draw_purpose;

/* The random numbers of one thing, such as the `index`th patch. */
typedef struct draws {
    uint64_t seed;
    draw_purpose purpose;
    uint64_t index;
    uint32_t count;
} draws;

static inline uint64_t draw_bits(draws *from)
{
    return sched_random_at(from->seed, from->index, from->count++, from->purpose).first;
}

static inline double draw_between(draws *from, double low, double high)
{
    return low + (high - low) * (double)(draw_bits(from) >> 11) * 0x1p-53;
}

static inline size_t draw_below(draws *from, size_t bound)
{
    return sched_random_below(draw_bits(from), bound);
}

/* An upright rectangle, by its centre. (0, 0) is the top left corner of the top left pixel. */
typedef struct region {
    double x;
    double y;
    double width;
    double height;
} region;

region region_of(const clml_annotated_box *box);
bool box_touches_edge(const clml_annotated_picture *picture, const clml_annotated_box *box);
/* An object's frame: the region of the window's shape that shows it with a thin margin. Of a long
 * object it leaves out the ends, since it would otherwise be mostly background. */
region region_frame(region object, const clml_cascade_info *window);
/* The frame of what an edge of the picture would leave of the object: the part `kept`. That edge
 * lies after it along the axis if `side` is 1, and before it if `side` is -1. */
region region_cut_frame(region object, const clml_cascade_info *window, bool is_vertical,
                        double side, double kept);
/* Moves the region into the picture, or centres it where it does not fit. */
region region_inside(region r, const clml_annotated_picture *picture);
/* The intersection over the union. */
double region_overlap(region a, region b);

typedef struct view {
    double x; /* Its centre in the picture. */
    double y;
    double across[2]; /* The steps in the picture for a pixel of the view. */
    double down[2];
    uint32_t width;
    uint32_t height;
} view;

/* Angles are given as the tangent of their half. */
#define VIEW_EIGHTH_TURN 0.41

void view_turn(view *seen, double angle);
/* Mirrors half of all views, and turns them by up to `tilt`. */
void view_vary(view *seen, double tilt, draws *from);

/* Interpolates between four pixels at any scale, as the detector does. Beyond the picture, its edge
 * is repeated. */
void view_render(const view *seen, const clml_image *gray, uint8_t *pixels, size_t stride_bytes);

#endif
