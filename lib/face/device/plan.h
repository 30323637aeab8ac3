/* Divides the search of an image. From large to small:
 *
 * - A shard is the same fraction of every level's rows. Devices can take one each.
 * - A pass is one launch of the kernels. It bounds that launch's time and memory, whatever the
 *   image and the scale factor. Most images are one shard of one pass.
 * - A band is the rows of windows that a pass covers in one pyramid level.
 * - A tile is the rectangle of windows that one work-group scans at a time.
 *
 * If the image does not fit on the device, a pass uploads only the rows that its windows read. A
 * window reads at most twice the cascade's height in rows, however large its box is. */
#ifndef FACE_DEVICE_PLAN_H
#define FACE_DEVICE_PLAN_H

#include "face/backend.h"
#include "face/device/program.h"

typedef struct face_pass {
    uint32_t first_band;
    uint32_t band_count;
    uint32_t tile_count;
    size_t window_count;
    size_t first_row; /* An index into the plan's `rows`. */
    size_t row_count;
} face_pass;

/* Start it as {0}. */
typedef struct face_plan {
    bool is_valid; /* The caller sets it once the plan is on the device. */
    uint32_t width;
    uint32_t height;
    face_shard shard;
    array levels; /* face_level */
    array axes;   /* uint32_t: the resize table */
    array bands;  /* face_band */
    array passes; /* face_pass; a shard may have none. */
    array rows;   /* uint32_t: the image rows that each pass uploads; empty if all fit. */
} face_plan;

/* Into how many shards to cut an image so that the rows of each fit in `room` bytes. */
size_t face_plan_shards(size_t room, uint32_t width, uint32_t height);
/* The work of searching the levels, for the cost model. */
double face_plan_operations(const array *levels);

bool face_plan_matches(const face_plan *plan, const face_search *search);

/* A pass has at most `max_windows`, or else one row of them. */
clml_status face_plan_make(face_plan *plan, const face_program *program, const face_search *search,
                           size_t max_windows, clml_error *error);
void face_plan_destroy(face_plan *plan);

#endif
