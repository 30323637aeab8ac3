/* Prepares a set of descriptors that was just uploaded: their own keys, and the padding. */
#include "match/match_slabs.cl"
#include "sched/tile.cl"

SCHED_INLINE int squared_norm(global const uchar4 *descriptor)
{
    int4 sums = 0;
#pragma unroll 4
    for (uint k = 0; k < MATCH_WORDS; k++) {
        const int4 four = convert_int4(descriptor[k]);
        sums += four * four;
    }
    return sums.x + sums.y + sums.z + sums.w;
}

/* A group takes a block. */
SCHED_KERNEL void match_keys(uint first_block, uint count, global uchar4 *restrict descriptors,
                             global int *restrict keys)
{
    const size_t first = (first_block + get_group_id(0)) * MATCH_BLOCK;
#pragma unroll 1
    SCHED_FOR_EACH (place, MATCH_BLOCK) {
        global uchar4 *descriptor = descriptors + (first + place) * MATCH_WORDS;
        const bool is_padding = get_group_id(0) * MATCH_BLOCK + place >= count;
#pragma unroll 1
        for (uint k = 0; is_padding && k < MATCH_WORDS; k++) {
            descriptor[k] = 0;
        }
        keys[first + place] =
            is_padding ? MATCH_NO_KEY : squared_norm(descriptor) * MATCH_BLOCK + (int)place;
    }
}
