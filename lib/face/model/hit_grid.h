/* A spatial hash, which finds hits by position and size.
 *
 * A hit's span is its width plus its height. Each octave of span has a grid of its own, with cells
 * a little smaller than its boxes, and a hit lies in the cell of its top left corner. Cells are
 * hashed into buckets, so a bucket may also hold hits from elsewhere. */
#ifndef FACE_MODEL_HIT_GRID_H
#define FACE_MODEL_HIT_GRID_H

#include "core/arena.h"
#include "face/model/group.h"

enum {
    HIT_GRID_OCTAVES = 32
};

typedef struct hit_entry {
    face_hit hit;
    uint32_t index; /* Its place in the array that the grid was made from. */
} hit_entry;

/* A run of a grid's entries. */
typedef struct hit_range {
    uint32_t first;
    uint32_t count;
} hit_range;

typedef struct hit_grid {
    hit_entry *entries;
    hit_range *buckets; /* The user may reorder a bucket's entries, and shorten it. */
    size_t bucket_count;
    int hash_shift;
} hit_grid;

/* `count` is 1 to UINT32_MAX. The grid lies in `memory`. */
clml_status hit_grid_init(hit_grid *grid, const face_hit *hits, size_t count, arena *memory,
                          clml_error *error);

static inline int64_t hit_span(const face_hit *hit)
{
    return (int64_t)hit->width + hit->height;
}

/* floor(log2(span)), but at least 1. */
static inline int hit_grid_octave(int64_t span)
{
    return 63 - __builtin_clzll((uint64_t)span | 2);
}

/* The column or row of a coordinate. */
static inline int64_t hit_grid_cell(int octave, int64_t coordinate)
{
    return coordinate >> (octave - 1);
}

static inline hit_range *hit_grid_bucket(const hit_grid *grid, int octave, int64_t column,
                                         int64_t row)
{
    /* Large odd multipliers scatter neighbouring cells evenly. */
    const uint64_t hash = (uint64_t)column * UINT64_C(0xd1b54a32d192ed03) +
                          (uint64_t)row * UINT64_C(0xabc98388fb8fac03) +
                          (uint64_t)octave * UINT64_C(0x8cb92ba72f3d8dd7);
    return &grid->buckets[hash >> grid->hash_shift];
}

/* Walks the buckets that hold an octave's hits whose corner lies in a rectangle. */
typedef struct hit_walk {
    int octave;
    int64_t first_column, last_column, last_row;
    int64_t column, row;
} hit_walk;

/* The edges are inclusive. */
static inline hit_walk hit_walk_start(int octave, int64_t left, int64_t top, int64_t right,
                                      int64_t bottom)
{
    const int64_t column = hit_grid_cell(octave, left);
    return (hit_walk){.octave = octave,
                      .first_column = column,
                      .last_column = hit_grid_cell(octave, right),
                      .last_row = hit_grid_cell(octave, bottom),
                      .column = column,
                      .row = hit_grid_cell(octave, top)};
}

/* The next bucket, or NULL at the end. A bucket may come more than once. */
static inline hit_range *hit_walk_next(hit_walk *walk, const hit_grid *grid)
{
    if (walk->column > walk->last_column) {
        walk->column = walk->first_column;
        walk->row++;
    }
    if (walk->row > walk->last_row) {
        return NULL;
    }
    return hit_grid_bucket(grid, walk->octave, walk->column++, walk->row);
}

#endif
