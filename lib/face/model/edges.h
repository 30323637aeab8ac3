/* A hit's box by its edges, for the rules of group.h. */
#ifndef FACE_MODEL_EDGES_H
#define FACE_MODEL_EDGES_H

#include "face/model/group.h"

static inline int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

typedef struct box_edges {
    int64_t left, top, right, bottom;
} box_edges;

static inline box_edges edges_of(const face_hit *hit)
{
    return (box_edges){hit->x, hit->y, (int64_t)hit->x + hit->width, (int64_t)hit->y + hit->height};
}

static inline box_edges edges_min(box_edges a, box_edges b)
{
    return (box_edges){smaller(a.left, b.left), smaller(a.top, b.top), smaller(a.right, b.right),
                       smaller(a.bottom, b.bottom)};
}

static inline box_edges edges_max(box_edges a, box_edges b)
{
    return (box_edges){larger(a.left, b.left), larger(a.top, b.top), larger(a.right, b.right),
                       larger(a.bottom, b.bottom)};
}

#endif
