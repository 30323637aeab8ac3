/* Unrolled stages: the first stages on a GPU, where a tile has many windows left. Each work-item
 * runs one window through generated straight-line code (see lib/face/device/unroll.h). */
#ifndef FACE_UNROLLED_CL
#define FACE_UNROLLED_CL

#include "face/scan.cl"
#include "sched/banks.cl"

/* The host writes out the first stages of the actual cascade, once for each step. This sample lets
 * tools compile the file alone. */
#ifndef FACE_UNROLLED_STAGES
#define FACE_UNROLLED_STAGES 1
#define FACE_UNROLLED_CASES \
    case FACE_CASE(1, 0):   \
        return (cells[0] - cells[1]) * norm < 0 ? 1 : -1;
#endif
#if FACE_UNROLLED_STAGES && SCHED_GROUP_ITEMS < 32
#error "the kernel cannot run a work-item for each bank: set CLML_SCHEDULE=face:group=16"
#endif
#define FACE_CASE(step, stage) (2 * (stage) + (step) % 2)

/* The float sum of an unrolled stage. The cells are volatile because the host has chosen which to
 * read twice: a compiler that keeps them all runs out of registers. */
SCHED_INLINE float unrolled_sum(uint step, uint stage, volatile SCHED_CACHED const float *cells,
                                float norm)
{
    switch (FACE_CASE(step, stage)) {
        FACE_UNROLLED_CASES
    default:
        return 0;
    }
}

/* Collective. Gives the list of the windows that pass the unrolled stages. */
SCHED_INLINE sched_list run_unrolled(const scan *s, cascade c, global const face_stage *stages,
                                     SCHED_CACHED ushort *memory, local uint *counters)
{
    sched_bank_list list =
        sched_bank_list_start(memory, task_count(s), counters + SCHED_LIST_COUNTERS);
    SCHED_FOR_EACH (task, task_count(s)) {
        if (admit(s, task)) {
            sched_bank_list_put(&list, (uint)(task_cells(s, task) - s->tile.cells) % SCHED_BANKS,
                                task);
        }
    }
    sched_bank_list_advance(&list);
#pragma unroll 1
    for (uint i = 0; i < FACE_UNROLLED_STAGES; i++) {
        const face_stage stage = stages[i];
        const uint end = sched_bank_list_end(&list);
        SCHED_FOR_EACH (slot, end) {
            const uint task = list.current[slot];
            const window w = task_window(s, task);
            const float sum =
                unrolled_sum(s->tile.planes.step, i, (SCHED_CACHED const float *)w.cells, w.norm);
            const bool goes_on = passes(c, stage, w, sum);
            if (goes_on) {
                sched_bank_list_put(&list, sched_own_bank(), task);
            }
            if (i == 0) {
                s->fails_first[task] = !goes_on;
            }
        }
        sched_bank_list_advance(&list);
    }
    return sched_bank_list_pack(&list, counters);
}

#endif
