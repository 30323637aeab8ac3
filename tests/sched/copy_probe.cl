/* For test_copy.c. */
#include "sched/copy.cl"

#define SIDE 16
#define PITCH (SIDE + 4)

/* Copies two squares in a batch each, and gives them back turned over, so that each work-item reads
 * what others copied. */
SCHED_KERNEL void copy_squares(global const float *from, uint pitch, int2 there, global float *to)
{
    local float4 memory[2 * SIDE * PITCH / 4];
    local float *squares = (local float *)memory;
    for (size_t i = 0; i < 2; i++) {
        sched_copy_rectangle(squares + i * SIDE * PITCH, PITCH, from + i * SIDE * pitch, pitch,
                             (uint2)(SIDE), there - (int2)(0, (int)i * SIDE));
        sched_copy_commit();
    }
    for (uint square = 0; square < 2; square++) {
        if (square == 0) {
            SCHED_COPY_WAIT(1);
        } else {
            SCHED_COPY_WAIT(0);
        }
        for (uint i = sched_item(); i < SIDE * SIDE; i += SCHED_GROUP_ITEMS) {
            to[square * SIDE * SIDE + i] = squares[(square * SIDE + i % SIDE) * PITCH + i / SIDE];
        }
        sched_barrier();
    }
}
