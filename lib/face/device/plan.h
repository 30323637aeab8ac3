/* A pyramid cut into bands of tiles, and those into passes: one launch each. Most images need one
 * pass. Passes bound a launch's time and memory, whatever the image and the scale factor.
 *
 * Unless the whole image is on the device, a pass brings only the rows that its windows read. A
 * window reads at most twice as many as the cascade is high, however large its box. */
#ifndef FACE_DEVICE_PLAN_H
#define FACE_DEVICE_PLAN_H

#include "face/device/program.h"
#include "face/model/levels.h"

/* The same part, from the top, of every level's rows of windows. */
typedef struct face_strip {
    uint32_t index;
    uint32_t count;
} face_strip;

typedef struct face_search {
    clml_image gray;     /* With packed rows. */
    const array *levels; /* Not empty. */
    face_strip strip;
} face_search;

typedef struct face_pass {
    uint32_t first_band;
    uint32_t band_count;
    uint32_t tile_count;
    size_t window_count;
    size_t first_row; /* In the plan's list. */
    size_t row_count;
} face_pass;

/* Start it as {0}. */
typedef struct face_plan {
    bool is_valid; /* The caller sets it once the plan is on the device. */
    uint32_t width;
    uint32_t height;
    face_strip strip;
    array levels; /* face_level */
    array axes;   /* uint32_t: the resize table */
    array bands;  /* face_band */
    array passes; /* face_pass; a strip may have none. */
    array rows;   /* uint32_t: those of the image that each pass brings; none if it is whole. */
} face_plan;

/* Into how many strips to cut an image so that one's rows fit the device at once. */
size_t face_plan_strips(const face_program *program, uint32_t width, uint32_t height);
/* The work of searching the levels, for the cost model. */
double face_plan_operations(const array *levels);

bool face_plan_matches(const face_plan *plan, const face_search *search);

/* A pass has at most `max_windows`, or else one row of them. */
clml_status face_plan_make(face_plan *plan, const face_program *program, const face_search *search,
                           size_t max_windows, clml_error *error);
void face_plan_destroy(face_plan *plan);

#endif
