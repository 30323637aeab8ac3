/* Where an image's planes lie in device memory, and the order in which they are blurred.
 *
 * The first octave is built and searched before the others, which then reuse the planes that only
 * its search needs: its first and its last two. That takes a quarter off the memory. */
#ifndef SIFT_DEVICE_PLAN_H
#define SIFT_DEVICE_PLAN_H

#include "sched/sched.h"
#include "sift/model/scales.h"

enum {
    SIFT_MAX_JOBS = SIFT_MAX_OCTAVES * SIFT_MAX_PLANES
};

typedef struct sift_plan {
    uint32_t octaves;
    uint32_t job_count;
    uint32_t phase_count; /* The first octave has one for each of its planes. */
    size_t mark_count;    /* Pixels that are searched. */
    size_t segment_floats[SIFT_SEGMENTS];
    sift_plane planes[SIFT_MAX_JOBS];
    sift_blur_job jobs[SIFT_MAX_JOBS];
    sift_blur_phase phases[SIFT_MAX_JOBS];
} sift_plan;

/* The device's properties that a plan depends on. */
typedef struct sift_plan_limits {
    uint32_t vector;
    size_t buffer_bytes;
    sched_occupancy occupancy; /* Of the blur. */
    uint32_t span;             /* A strip's columns, with its halo. */
} sift_plan_limits;

/* For an image with at least one octave. */
clml_status sift_plan_make(sift_plan *plan, const sift_scales *scales, uint32_t width,
                           uint32_t height, const sift_plan_limits *limits, clml_error *error);

/* Pixels `left` up to `right` of rows `top` up to `bottom`. */
typedef struct sift_area {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} sift_area;

/* Places the planes of all `octaves`, and plans the blurs of the first, which covers `first`. That
 * is all that a tile's window needs. The caller sets the first blur's source. */
clml_status sift_plan_start(sift_plan *plan, const sift_scales *scales, sift_area first,
                            uint32_t octaves, const sift_plan_limits *limits, clml_error *error);

uint32_t sift_plane_pitch(uint32_t width, uint32_t vector);

/* The memory that a phase of blurs reads and writes. */
sched_cost sift_phase_cost(const sift_plan *plan, uint32_t phase);

#endif
