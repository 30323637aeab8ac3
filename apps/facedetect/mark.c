#include "facedetect/mark.h"

#include <math.h>

enum {
    MOSAIC_CELLS = 6,          /* Along a side: too few to know a face by, however large it is. */
    PIXELS_PER_LINE_UNIT = 500 /* Lines thicken with the picture, to show when it is scaled down. */
};

typedef uint8_t ink[LAYER_COUNT][CANVAS_MAX_CHANNELS];

/* The Y, Cb and Cr values are those of BT.601. */
static const ink BLACK = {{16}, {128}, {128}, {255}, {0}, {128}, {128}, {255}, {0, 0, 0, 255}};
static const ink WHITE = {
    {235}, {128}, {128}, {255}, {255}, {128}, {128}, {255}, {255, 255, 255, 255}};
static const ink YELLOW = {{210}, {16}, {146}, {255}, {226}, {1}, {149}, {255}, {255, 255, 0, 255}};

static rect box_of(const clml_face *face)
{
    return (rect){face->x, face->y, (int64_t)face->x + face->width,
                  (int64_t)face->y + face->height};
}

rect mark_region(const findings *found, const clml_face *face, extent margin)
{
    const double x = margin.is_percentage ? margin.width * face->width / 100 : margin.width;
    const double y = margin.is_percentage ? margin.height * face->height / 100 : margin.height;
    return rect_intersect(rect_grow(box_of(face), llround(x), llround(y)),
                          (rect){0, 0, found->width, found->height});
}

void mark_boxes(const canvas *target, mark_layer layer, const findings *found, face_choice choice)
{
    const int64_t unit = 1 + MIN(found->width, found->height) / PIXELS_PER_LINE_UNIT;
    const clml_faces *all = &found->all;
    /* All the black goes first, so that it cuts no neighbour's line. */
    for (size_t i = 0; i < all->count; i++) {
        draw_outline(target, rect_grow(box_of(&all->faces[i]), unit, unit), 4 * unit, BLACK[layer]);
    }
    for (size_t i = 0; i < all->count; i++) {
        draw_outline(target, box_of(&all->faces[i]), 2 * unit, WHITE[layer]);
    }
    if (choice != CHOOSE_ALL && found->chosen_count > 0) {
        draw_outline(target, box_of(found->chosen), 2 * unit, YELLOW[layer]);
    }
}

void mark_cover(const canvas *target, rect region)
{
    draw_mosaic(target, region, MOSAIC_CELLS);
}
