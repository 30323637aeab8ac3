#include "face/train/view.h"

#include <glib.h>
#include <math.h>

enum {
    FRACTION_BITS = 16,
    WEIGHT_BITS = 8,
    WEIGHT_ONE = 1 << WEIGHT_BITS,
};

static const double EDGE_REACH = 1.06; /* Boxes are seldom drawn right up to the edge. */
static const double FRAME_MARGIN = 1.08;
/* From a frame with the box's area, at 0, to one that holds all of the box, at 1. */
static const double FRAME_GROWTH = 0.4;

region region_of(const clml_annotated_box *box)
{
    return (region){box->x + box->width / 2.0, box->y + box->height / 2.0, box->width, box->height};
}

static double move_inside(double centre, double length, double room)
{
    return length > room ? room / 2 : CLAMP(centre, length / 2, room - length / 2);
}

region region_inside(region r, const clml_annotated_picture *picture)
{
    return (region){move_inside(r.x, r.width, picture->width),
                    move_inside(r.y, r.height, picture->height), r.width, r.height};
}

bool box_touches_edge(const clml_annotated_picture *picture, const clml_annotated_box *box)
{
    const region own = region_of(box);
    const region wider = {own.x, own.y, own.width * EDGE_REACH, own.height * EDGE_REACH};
    const region moved = region_inside(wider, picture);
    return moved.x != own.x || moved.y != own.y;
}

region region_frame(region object, const clml_cascade_info *window)
{
    const double across = object.width / window->window_width;
    const double down = object.height / window->window_height;
    const double same_area = sqrt(across * down);
    const double scale =
        FRAME_MARGIN * (same_area + FRAME_GROWTH * (fmax(across, down) - same_area));
    return (region){object.x, object.y, scale * window->window_width,
                    scale * window->window_height};
}

region region_cut_frame(region object, const clml_cascade_info *window, bool is_vertical,
                        double side, double kept)
{
    double *length = is_vertical ? &object.height : &object.width;
    const double edge = *length * (kept - 0.5);
    *length *= kept;
    region frame = region_frame(object, window);
    *(is_vertical ? &frame.y : &frame.x) +=
        side * (edge - (is_vertical ? frame.height : frame.width) / 2);
    return frame;
}

static double shared_length(double distance, double a, double b)
{
    const double reach = (a + b) / 2 - fabs(distance);
    return CLAMP(reach, 0, MIN(a, b));
}

double region_overlap(region a, region b)
{
    const double shared =
        shared_length(a.x - b.x, a.width, b.width) * shared_length(a.y - b.y, a.height, b.height);
    return shared / (a.width * a.height + b.width * b.height - shared);
}

static void turn(double step[2], double half_tangent)
{
    const double square = half_tangent * half_tangent;
    const double cosine = (1 - square) / (1 + square);
    const double sine = 2 * half_tangent / (1 + square);
    const double x = step[0];
    step[0] = x * cosine - step[1] * sine;
    step[1] = x * sine + step[1] * cosine;
}

void view_turn(view *seen, double angle)
{
    turn(seen->across, angle);
    turn(seen->down, angle);
}

void view_vary(view *seen, double tilt, draws *from)
{
    if (draw_below(from, 2)) {
        seen->across[0] = -seen->across[0];
        seen->across[1] = -seen->across[1];
    }
    view_turn(seen, draw_between(from, -tilt, tilt));
}

static int64_t to_fixed(double value)
{
    return llrint(value * (1 << FRACTION_BITS));
}

void view_render(const view *seen, const clml_image *gray, uint8_t *pixels, size_t stride_bytes)
{
    const uint8_t *source = gray->data;
    const size_t stride = gray->stride_bytes;
    /* Just short of the last pixel, so that its neighbour lies inside. */
    const int64_t last_x = MAX(to_fixed(gray->width - 1.0) - 1, 0);
    const int64_t last_y = MAX(to_fixed(gray->height - 1.0) - 1, 0);
    const size_t right = gray->width > 1;
    const size_t below = gray->height > 1 ? stride : 0;
    const int64_t step_x = to_fixed(seen->across[0]);
    const int64_t step_y = to_fixed(seen->across[1]);
    const size_t width = seen->width;
    const double u = 0.5 - seen->width / 2.0;
    for (size_t row = 0; row < seen->height; row++) {
        const double v = (double)row + 0.5 - seen->height / 2.0;
        int64_t x = to_fixed(seen->x - 0.5 + u * seen->across[0] + v * seen->down[0]);
        int64_t y = to_fixed(seen->y - 0.5 + u * seen->across[1] + v * seen->down[1]);
        uint8_t *out = pixels + row * stride_bytes;
        for (size_t column = 0; column < width; column++, x += step_x, y += step_y) {
            const uint64_t at_x = CLAMP(x, 0, last_x);
            const uint64_t at_y = CLAMP(y, 0, last_y);
            const uint8_t *p = source + (at_y >> FRACTION_BITS) * stride + (at_x >> FRACTION_BITS);
            const int weight_x = (uint8_t)(at_x >> (FRACTION_BITS - WEIGHT_BITS));
            const int weight_y = (uint8_t)(at_y >> (FRACTION_BITS - WEIGHT_BITS));
            const int upper = p[0] * WEIGHT_ONE + (p[right] - p[0]) * weight_x;
            const int lower = p[below] * WEIGHT_ONE + (p[below + right] - p[below]) * weight_x;
            const int sum = upper * WEIGHT_ONE + (lower - upper) * weight_y;
            out[column] = (sum + WEIGHT_ONE * WEIGHT_ONE / 2) >> 2 * WEIGHT_BITS;
        }
    }
}
