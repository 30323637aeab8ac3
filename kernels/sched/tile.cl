/* A group's working tile: local memory where that helps and is large enough, and otherwise the
 * group's own slice of a global buffer. Kernels are written once for both. */
#ifndef SCHED_TILE_CL
#define SCHED_TILE_CL

#include "sched/group.cl"

#if SCHED_CACHE
#define SCHED_CACHED local
#else
#define SCHED_CACHED global
#endif

/* The group's tile, from the argument that sched_tile_arg() made and the plan's `bytes`. */
SCHED_INLINE SCHED_CACHED uchar *sched_tile_memory(SCHED_CACHED uint4 *argument, uint bytes)
{
    return (SCHED_CACHED uchar *)argument + (SCHED_CACHE ? 0 : get_group_id(0) * bytes);
}

/* Adds to a word of the tile that other work-items of the group may be adding to. */
SCHED_INLINE void sched_tile_add(SCHED_CACHED uint *word, uint amount)
{
    if (SCHED_GROUP_ITEMS == 1) {
        *word += amount;
    } else {
        atomic_add(word, amount);
    }
}

/* The same for setting bits. Gives the word as it was. */
SCHED_INLINE uint sched_tile_or(SCHED_CACHED uint *word, uint bits)
{
    if (SCHED_GROUP_ITEMS > 1) {
        return atomic_or(word, bits);
    }
    const uint before = *word;
    *word = before | bits;
    return before;
}

#define SCHED_ROW_ITEMS (SCHED_GROUP_ITEMS < 32 ? SCHED_GROUP_ITEMS : 32)

/* Loop heads that share work among the group. Nested, the last two cover a rectangle, with
 * neighbouring work-items on neighbouring cells. */
#define SCHED_FOR_EACH(i, count) \
    for (uint i = sched_item(); (i) < (count); (i) += SCHED_GROUP_ITEMS)
#define SCHED_FOR_ROWS(y, height)                                 \
    for (uint y = sched_item() / SCHED_ROW_ITEMS; (y) < (height); \
         (y) += SCHED_GROUP_ITEMS / SCHED_ROW_ITEMS)
#define SCHED_FOR_COLUMNS(x, width) \
    for (uint x = sched_item() % SCHED_ROW_ITEMS; (x) < (width); (x) += SCHED_ROW_ITEMS)

#endif
