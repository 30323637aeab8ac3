/* Unrolled stages: the first stages on a GPU, where a tile has many windows left. Each work-item
 * runs one window through generated straight-line code (see lib/face/device/unroll.h). */
#ifndef FACE_UNROLLED_CL
#define FACE_UNROLLED_CL

#include "common/ptx.cl"
#include "face/scan.cl"
#include "sched/banks.cl"

/* The host writes out the first stages of the actual cascade, once for each step. This sample lets
 * tools compile the file alone. */
#ifndef FACE_UNROLLED_STAGES
#define FACE_UNROLLED_STAGES 1
#define FACE_UNROLLED_CASES \
    case FACE_CASE(1, 0):   \
        FACE_STAGE(FACE_LOAD(v0, 0) FACE_NORMALISE(v1, v0), 2, v1)
#endif
#if FACE_UNROLLED_STAGES && SCHED_GROUP_ITEMS < 32
#error "the kernel cannot run a work-item for each bank: set CLML_SCHEDULE=face:group=16"
#endif
#define FACE_CASE(step, stage) (2 * (stage) + (step) % 2)

/* A stage is a list of these operations, each of which sets a new variable. NVIDIA's compiler takes
 * seconds over the list as C, and so gets it as assembly, from which it makes the same code. */
#if SCHED_PTX && SCHED_CACHE
#define FACE_FLOAT(bits) 0f##bits
#define FACE_LOAD(v, cell) PTX_TEXT_LOAD(v, cell)
#define FACE_NEGATE(v, a) PTX_TEXT_1("neg", v, a)
#define FACE_ADD(v, a, b) PTX_TEXT_2("add.rn", v, a, b)
#define FACE_SUBTRACT(v, a, b) PTX_TEXT_2("sub.rn", v, a, b)
#define FACE_MULTIPLY(v, a, b) PTX_TEXT_2("mul.rn", v, a, b)
#define FACE_FMA(v, a, b, c) PTX_TEXT_3("fma.rn", v, a, b, c)
#define FACE_NORMALISE(v, a) PTX_TEXT_2("mul.rn", v, a, number)
#define FACE_IF_LESS(v, a, b, yes, no) PTX_TEXT_IF_LESS(v, a, b, yes, no)
#define FACE_STAGE(operations, count, v)                      \
    {                                                         \
        float sum;                                            \
        PTX_RUN_TEXT(sum, operations, count, v, cells, norm); \
        return sum;                                           \
    }
#else
#define FACE_FLOAT(bits) as_float((uint)0x##bits)
#define FACE_LOAD(v, cell) const float v = cells[cell];
#define FACE_NEGATE(v, a) const float v = -(a);
#define FACE_ADD(v, a, b) const float v = (a) + (b);
#define FACE_SUBTRACT(v, a, b) const float v = (a) - (b);
#define FACE_MULTIPLY(v, a, b) const float v = (a) * (b);
#define FACE_FMA(v, a, b, c) const float v = fma(a, b, c);
#define FACE_NORMALISE(v, a) const float v = (a)*norm;
#define FACE_IF_LESS(v, a, b, yes, no) const float v = (a) < (b) ? (yes) : (no);
#define FACE_STAGE(operations, count, v) \
    {                                    \
        operations;                      \
        return v;                        \
    }
#endif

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
