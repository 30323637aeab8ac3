/* Four pairs of points at a time, for the sums of least squares. Each lane has sums of its own, so
 * their order is the same on every processor. */
#ifndef MATCH_GEOMETRY_LANES_H
#define MATCH_GEOMETRY_LANES_H

#include <stdint.h>

enum {
    LANES = 4
};

typedef double lanes __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t lane_mask __attribute__((vector_size(LANES * sizeof(double))));

#define LANES_OF(p, field) ((lanes){(p)[0].field, (p)[1].field, (p)[2].field, (p)[3].field})
#define LANES_SUM(v) (((v)[0] + (v)[1]) + ((v)[2] + (v)[3]))
#define WHERE(mask, value) ((lanes)((mask) & (lane_mask)(value)))

#endif
