/* One device's launches for one tile at a time. It reserves all its memory in advance. */
#ifndef SIFT_DEVICE_TILE_WORKER_H
#define SIFT_DEVICE_TILE_WORKER_H

#include "core/sizes.h"
#include "sched/multi/partition.h"
#include "sift/device/tile_geometry.h"
#include "sift/device/workspace.h"

/* An octave's tiling, and its shared buffers, which are sliced by pixel rows. */
typedef struct sift_octave {
    sift_tiling tiling;
    rt_shared *source; /* The octave's base plane; for the first octave, the image. */
    rt_shared *next;   /* The next octave's base plane; NULL for the last octave. */
} sift_octave;

typedef struct sift_tile_worker {
    sift_workspace workspace;
    size_t capacity; /* Of each queue. */
    const sift_octave *octave;
    sift_area window;
    sift_plane searched[SIFT_MAX_PLANES]; /* The part of the window that is searched. */
    rt_buffer *searched_table;
    /* The results so far. They are complete once the stream has finished. */
    array keypoints;
    array descriptors;
    array deferred; /* sift_candidates that left their window, in the octave's coordinates. */
} sift_tile_worker;

/* Lowers `budget` to this device's. `worker` starts as {0}; close it even if this fails. */
clml_status sift_tile_worker_open(sift_tile_worker *worker, const sched_worker *on,
                                  const sift_scales *scales, sift_tile_budget *budget,
                                  clml_error *error);
/* Allocates the memory for windows within that budget. */
clml_status sift_tile_worker_reserve(sift_tile_worker *worker, const sift_tile_budget *budget,
                                     clml_error *error);
void sift_tile_worker_close(sift_tile_worker *worker);

/* Blurs the first `planes` planes of the window around a tile. The calls below then work on it.
 * The stream must have been finished since the last build, as detecting and resuming do. */
clml_status sift_tile_build(sift_tile_worker *worker, const sift_octave *octave, sift_area tile,
                            uint32_t planes, clml_error *error);
/* Writes the tile's part of the next octave's base. */
clml_status sift_tile_halve(sift_tile_worker *worker, sift_area tile, clml_error *error);

/* Both add features and deferred candidates to the worker's results. The first starts from the
 * tile's extrema, and the second from candidates that were deferred to this tile. */
clml_status sift_tile_detect(sift_tile_worker *worker, sift_area tile, clml_error *error);
clml_status sift_tile_resume(sift_tile_worker *worker, const sift_candidate *deferred, size_t count,
                             clml_error *error);

#endif
