/* Keeps faces covered over video frames in which the search misses them. */
#ifndef FACEDETECT_HOLD_H
#define FACEDETECT_HOLD_H

#include "facedetect/mark.h"

typedef struct held_region {
    rect region;
    uint64_t frames_left;
} held_region;

/* The held_regions to cover in a frame: its own faces, and those of the frame before (NULL at the
 * start) that have time left and have not been found again. */
GArray *hold_advance(const GArray *before, const findings *found, const settings *given);

#endif
