/* A panel of matmul_tiled.cl: some rows of a factor in local memory, as 32-bit words.
 *
 * Rows have no padding. A swizzled panel instead permutes the float4s of each row, so that those
 * in one column of eight adjacent rows lie in different banks. */
#ifndef COMMON_MATMUL_PANEL_CL
#define COMMON_MATMUL_PANEL_CL

#include "sched/copy.cl"

#define BANK_WORDS 32

/* `pitch` is a power of two. */
SCHED_INLINE uint panel_place(uint row, uint word, uint pitch, bool is_swizzled)
{
    const uint span = min(pitch, (uint)BANK_WORDS);
    return row * pitch + (is_swizzled ? word ^ (row * span / BANK_WORDS * 4 % span) : word);
}

/* The word at the sum of two rows and of two columns, which have no bits in common, from the places
 * of the work-item's own pair and of a constant pair. Most of the latter becomes a literal. */
SCHED_INLINE local float *panel_word(local const float *panel, uint own, uint constant_place)
{
    const uint bank = constant_place % BANK_WORDS;
    return (local float *)panel + (own ^ bank) + (constant_place - bank);
}

/* The L1 cache and local memory share their bandwidth, and tensor cores need all of it. Copies
 * that leave the cache out are quick only into aligned lines. */
SCHED_INLINE void copy_four(local float *to, global const float *from, bool is_there)
{
#if USES_MMA
    PTX_COPY_PAST_L1_ASYNC((uint)(size_t)to, from, is_there ? 16 : 0);
#else
    sched_copy_four(to, from, is_there);
#endif
}

/* The group starts copying a panel of `size`, in words and rows, of which `there` exists and the
 * rest becomes zeros. A row has no more float4s than the group has work-items. */
SCHED_INLINE void panel_copy(local float *panel, uint2 size, bool is_swizzled,
                             global const float *from, uint from_pitch, int2 there)
{
    const uint rows_at_once = SCHED_GROUP_ITEMS / (size.x / 4);
    const uint word = sched_item() * 4 % size.x;
    const uint row = sched_item() * 4 / size.x;
    const int rows_there = (int)word < there.x ? there.y - (int)row : 0;
    from += (size_t)row * from_pitch + word;
#pragma unroll
    for (uint i = 0; i < size.y; i += rows_at_once) {
        if (rows_at_once <= size.y || row < size.y) {
            copy_four(panel_word(panel, panel_place(row, word, size.x, is_swizzled),
                                 panel_place(i, 0, size.x, is_swizzled)),
                      from + (size_t)i * from_pitch, (int)i < rows_there);
        }
    }
}

/* The group starts bringing such a panel into the L2 cache, as far as it has a work-item for each
 * line. */
SCHED_INLINE void panel_prefetch(uint2 size, global const float *from, uint from_pitch, int2 there)
{
#if USES_MMA
    const uint lines = sched_div_up(size.x, BANK_WORDS);
    const uint word = sched_item() % lines * BANK_WORDS;
    const uint row = sched_item() / lines;
    if (row < size.y && (int)row < there.y && (int)word < there.x) {
        PTX_PREFETCH_L2(from + (size_t)row * from_pitch + word);
    }
#endif
}

#endif
