/* The pyramid, which is spread over several buffers because one may be too small for it. */
#ifndef SIFT_PYRAMID_CL
#define SIFT_PYRAMID_CL

#include "common/vector.cl"
#include "sift/layout.h"

#define PYRAMID_PARAMETERS                                                                    \
    global float *s0, global float *s1, global float *s2, global float *s3, global float *s4, \
        global float *s5, global float *s6, global float *s7
#define PYRAMID ((pyramid){s0, s1, s2, s3, s4, s5, s6, s7})

#define SIFT_PREFETCH_BYTES 256 /* A CPU that goes along several rows asks this far ahead. */

/* A vector at any pixel. PoCL 3.1 puts overlapping V_LOADs together from pieces. */
typedef vfloat unaligned_vfloat __attribute__((aligned(4)));

SCHED_INLINE vfloat read_pixels(global const float *first)
{
    return *(global const unaligned_vfloat *)first;
}

typedef struct pyramid {
    global float *s0, *s1, *s2, *s3, *s4, *s5, *s6, *s7;
} pyramid;

SCHED_INLINE global float *plane_pixels(pyramid p, sift_plane plane)
{
    const uint i = plane.segment;
    global float *low = i & 2 ? (i & 1 ? p.s3 : p.s2) : (i & 1 ? p.s1 : p.s0);
    global float *high = i & 2 ? (i & 1 ? p.s7 : p.s6) : (i & 1 ? p.s5 : p.s4);
    return (i & 4 ? high : low) + plane.offset;
}

#endif
