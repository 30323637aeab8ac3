/* A pyramid cut into bands of tiles, and those into passes: one launch each. Most images need one
 * pass. Passes bound a launch's time and memory, whatever the image and the scale factor. */
#ifndef FACE_PLAN_H
#define FACE_PLAN_H

#include "face/levels.h"
#include "face/program.h"

typedef struct face_pass {
    uint32_t first_band;
    uint32_t band_count;
    uint32_t tile_count;
} face_pass;

/* Start it as {0}. */
typedef struct face_plan {
    uint32_t width; /* What it was made for; 0 while it is not valid. */
    uint32_t height;
    array levels; /* face_level */
    array axes;   /* uint32_t: the resize table */
    array bands;  /* face_band */
    array passes; /* face_pass */
} face_plan;

bool face_plan_matches(const face_plan *plan, uint32_t width, uint32_t height, const array *levels);

/* Makes all of the plan but its width and height, which the caller sets once it is on the device.
 */
clml_status face_plan_make(face_plan *plan, const face_program *program, uint32_t width,
                           uint32_t height, const array *levels, clml_error *error);
void face_plan_destroy(face_plan *plan);

#endif
