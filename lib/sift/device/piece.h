/* One device's work on one piece of an octave after another, in memory that never grows. */
#ifndef SIFT_DEVICE_PIECE_H
#define SIFT_DEVICE_PIECE_H

#include "core/sizes.h"
#include "sched/multi/partition.h"
#include "sift/device/cut.h"
#include "sift/device/workspace.h"

/* An octave, with buffers whose slices are rows. */
typedef struct sift_octave {
    sift_cut cut;
    rt_shared *source; /* The image for the first, and otherwise the octave's base. */
    rt_shared *next;   /* The next one's base; NULL for the last. */
} sift_octave;

typedef struct sift_piece {
    sift_workspace workspace;
    size_t capacity; /* Of each queue. */
    const sift_octave *octave;
    sift_area window;
    sift_plane sought[SIFT_MAX_PLANES]; /* The part of the window that is searched. */
    rt_buffer *sought_table;
    /* What it has found. The last of them arrive when the stream is finished. */
    array keypoints;
    array descriptors;
    array strays; /* sift_candidates, in their octave's coordinates. */
} sift_piece;

/* `piece` starts as {0}, and needs sift_piece_close even if this fails. Narrows `room` to what this
 * device has. */
clml_status sift_piece_open(sift_piece *piece, const sched_worker *worker,
                            const sift_scales *scales, sift_room *room, clml_error *error);
/* Takes the memory for windows of that room. */
clml_status sift_piece_reserve(sift_piece *piece, const sift_room *room, clml_error *error);
void sift_piece_close(sift_piece *piece);

/* Blurs the first `planes` planes of the window around a core. The calls below then work on it.
 * The stream must have been finished since the last build, as detecting and resuming do. */
clml_status sift_piece_build(sift_piece *piece, const sift_octave *octave, sift_area core,
                             uint32_t planes, clml_error *error);
/* Writes the core's part of the next octave's base. */
clml_status sift_piece_halve(sift_piece *piece, sift_area core, clml_error *error);

/* These add features and strays: of the core's extrema, or of strays that lie in the core. */
clml_status sift_piece_detect(sift_piece *piece, sift_area core, clml_error *error);
clml_status sift_piece_resume(sift_piece *piece, const sift_candidate *strays, size_t count,
                              clml_error *error);

/* Describes keypoints of the core. Both arrays are in use until the stream is finished. */
clml_status sift_piece_describe(sift_piece *piece, const clml_keypoint *keypoints, size_t count,
                                uint8_t *descriptors, clml_error *error);

#endif
