#include "face/model/hit_grid.h"

enum {
    MIN_HASH_BITS = 8
};

static hit_range *bucket_of(const hit_grid *grid, const face_hit *hit)
{
    const int octave = hit_grid_octave(hit_span(hit));
    return hit_grid_bucket(grid, octave, hit_grid_cell(octave, hit->x),
                           hit_grid_cell(octave, hit->y));
}

clml_status hit_grid_init(hit_grid *grid, const face_hit *hits, size_t count, arena *memory,
                          clml_error *error)
{
    int bits = MIN_HASH_BITS;
    while ((size_t)1 << bits < count) {
        bits++;
    }
    *grid = (hit_grid){.bucket_count = (size_t)1 << bits, .hash_shift = 64 - bits};
    grid->entries = arena_alloc(memory, count, sizeof *grid->entries);
    grid->buckets = arena_alloc(memory, grid->bucket_count, sizeof *grid->buckets);
    TRY(arena_check(memory, "grouping the hits", error));
    /* A counting sort, which fills each bucket from its end. */
    for (size_t i = 0; i < count; i++) {
        bucket_of(grid, &hits[i])->count++;
    }
    uint32_t end = 0;
    for (size_t i = 0; i < grid->bucket_count; i++) {
        end += grid->buckets[i].count;
        grid->buckets[i].first = end;
    }
    for (size_t i = 0; i < count; i++) {
        grid->entries[--bucket_of(grid, &hits[i])->first] = (hit_entry){hits[i], (uint32_t)i};
    }
    return CLML_OK;
}
