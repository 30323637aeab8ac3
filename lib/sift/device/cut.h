/* Cutting an octave into pieces.
 *
 * The pieces' cores tile the octave, in bands of rows. Each is blurred in a window that is larger
 * by a margin, since a window's own edges spoil the pixels near them. Cores and windows start at
 * even pixels, so that they can be halved. */
#ifndef SIFT_DEVICE_CUT_H
#define SIFT_DEVICE_CUT_H

#include "sift/device/plan.h"

/* What every device has room for. */
typedef struct sift_room {
    size_t plane_floats; /* In each plane of a window. */
    size_t band_bytes;   /* For a band's rows of its source and of the next octave's base. */
    uint32_t vector;     /* The widest. */
    size_t devices;
    size_t launch_pixels; /* That a window should keep to, for a watchdog. */
} sift_room;

typedef struct sift_cut {
    uint32_t octave; /* From 0. */
    int32_t width;   /* Of the octave. */
    int32_t height;
    int32_t margin; /* So far from a window's edge, keypoints are what they are in the octave. */
    int32_t core_width;
    int32_t core_height;
    size_t columns;
    size_t bands;
} sift_cut;

/* The margin for detecting and describing, and that for describing a keypoint of the given scale,
 * in pixels of its octave. */
int32_t sift_detection_margin(const sift_scales *scales, uint32_t octave);
int32_t sift_description_margin(const sift_scales *scales, uint32_t octave, double scale);

/* Chooses the cores that fit with the least work, for a cut that has its first four fields. False
 * if not even the smallest fit. */
bool sift_cut_choose(sift_cut *cut, const sift_scales *scales, const sift_room *room);

/* Cores are numbered band by band. A pixel outside the octave has the nearest. */
sift_area sift_cut_core(const sift_cut *cut, size_t number);
size_t sift_cut_core_at(const sift_cut *cut, int32_t x, int32_t y);

sift_area sift_cut_window(const sift_cut *cut, sift_area core);

#endif
