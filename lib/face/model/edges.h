/* A hit's box by its edges, for the rules of group.h. */
#ifndef FACE_MODEL_EDGES_H
#define FACE_MODEL_EDGES_H

#include <glib.h>

#include "face/model/group.h"
#include "image/draw.h"

static inline rect edges_of(const face_hit *hit)
{
    return (rect){hit->x, hit->y, (int64_t)hit->x + hit->width, (int64_t)hit->y + hit->height};
}

static inline rect edges_min(rect a, rect b)
{
    return (rect){MIN(a.left, b.left), MIN(a.top, b.top), MIN(a.right, b.right),
                  MIN(a.bottom, b.bottom)};
}

static inline rect edges_max(rect a, rect b)
{
    return (rect){MAX(a.left, b.left), MAX(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}

#endif
