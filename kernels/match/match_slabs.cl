/* Finding a group's work in a launch's table of slabs. */
#ifndef MATCH_MATCH_SLABS_CL
#define MATCH_MATCH_SLABS_CL

#include "match/layout.h"
#include "sched/group.cl"

#define MATCH_WORDS (MATCH_BYTES / 4) /* In a descriptor. */

SCHED_INLINE uint match_blocks(uint descriptors)
{
    return sched_div_up(descriptors, MATCH_BLOCK);
}

/* The slab that has the unit of this number. */
SCHED_INLINE global const match_slab *match_find_slab(global const match_slab *slabs, uint count,
                                                      match_unit unit, uint number)
{
    while (count > 1) {
        const uint lower = count / 2;
        slabs += slabs[lower].first[unit] <= number ? lower : 0;
        count -= lower;
    }
    return slabs;
}

/* Where a block of rows leaves its least key for the slab's first column. */
SCHED_INLINE size_t match_minima_offset(global const match_slab *slab, uint row_block)
{
    return (size_t)(slab->first[MATCH_MINIMA_BLOCKS] + row_block * match_blocks(slab->columns)) *
           MATCH_BLOCK;
}

#endif
