/* From RANSAC's best fundamental matrix to the final one: a fit at the scale of the noise, a search
 * off the dominant plane, and a fit to all pairs in which none has too much leverage. */
#ifndef MATCH_GEOMETRY_EPIPOLAR_POLISH_H
#define MATCH_GEOMETRY_EPIPOLAR_POLISH_H

#include "match/geometry/epipolar_sums.h"
#include "match/geometry/ransac.h"

typedef struct epipolar_estimate {
    matrix3 matrix;
    double cutoff; /* Of Tukey's loss, in pixels. Noise leaves a right match within it. */
    bool is_found;
    bool is_planar;
} epipolar_estimate;

/* `probe` has a sample of the search's pairs, in random order. It fails only if memory is out. */
clml_status epipolar_polish(const ransac_search *search, const epipolar_problem *probe,
                            epipolar_estimate *out);

#endif
