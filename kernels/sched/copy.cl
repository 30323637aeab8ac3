/* Asynchronous copies from global to local memory. Each work-item starts some, and commits them
 * as a batch. Where the device has no such instruction, they are done at once. */
#ifndef SCHED_COPY_CL
#define SCHED_COPY_CL

#include "common/ptx.cl"
#include "sched/group.cl"

/* Starts copying four floats, aligned as a float4. Unless `is_there`, it reads nothing and writes
 * zeros. */
SCHED_INLINE void sched_copy_four(local float *to, global const float *from, bool is_there)
{
#if SCHED_PTX >= SCHED_PTX_ASYNC_COPY
    /* Through the L1 cache, where the groups of a unit often find what another has read. */
    PTX_COPY_ASYNC((uint)(size_t)to, from, is_there ? 16 : 0);
#else
    *(local float4 *)to = is_there ? *(global const float4 *)from : (float4)0;
#endif
}

/* The same for one 32-bit word. */
SCHED_INLINE void sched_copy_word(local void *to, global const void *from, bool is_there)
{
#if SCHED_PTX >= SCHED_PTX_ASYNC_COPY
    PTX_COPY_WORD_ASYNC((uint)(size_t)to, from, is_there ? 4 : 0);
#else
    *(local uint *)to = is_there ? *(global const uint *)from : 0;
#endif
}

/* The group starts copying a rectangle of `size`, in columns and rows, of which `there` exists and
 * the rest becomes zeros. `size` is constant, and both its sides are powers of two. A row is a
 * whole number of float4s, and has no more of them than the group has work-items. */
SCHED_INLINE void sched_copy_rectangle(local float *to, uint to_pitch, global const float *from,
                                       uint from_pitch, uint2 size, int2 there)
{
    const uint fours = size.x / 4;
    const uint rows_at_once = SCHED_GROUP_ITEMS / fours;
    const int column = (int)(sched_item() % fours * 4);
    const int row = (int)(sched_item() / fours);
    to += row * to_pitch + column;
    from += (size_t)row * from_pitch + column;
#pragma unroll
    for (uint i = 0; i < size.y; i += rows_at_once) {
        if (rows_at_once <= size.y || row < (int)size.y) {
            sched_copy_four(to + i * to_pitch, from + (size_t)i * from_pitch,
                            column < there.x && row + (int)i < there.y);
        }
    }
}

/* Commits a batch, which may be empty. */
SCHED_INLINE void sched_copy_commit(void)
{
#if SCHED_PTX >= SCHED_PTX_ASYNC_COPY
    PTX_COPY_COMMIT();
#endif
}

/* Collective. Afterwards the group sees all but the last `open` batches. That is a constant. */
#if SCHED_PTX >= SCHED_PTX_ASYNC_COPY
#define SCHED_COPY_WAIT(open)         \
    do {                              \
        PTX_COPY_WAIT(open);          \
        barrier(CLK_LOCAL_MEM_FENCE); \
    } while (0)
#else
#define SCHED_COPY_WAIT(open) barrier(CLK_LOCAL_MEM_FENCE)
#endif

#endif
