/* What the scheduler's host and device halves share. Compiles as C and as OpenCL C. */
#ifndef SCHED_LAYOUT_H
#define SCHED_LAYOUT_H

#ifdef __OPENCL_VERSION__
/* Float results must not depend on what a compiler chooses to fuse. This holds only for the code
 * after it, so it is here, where every file starts. */
#pragma OPENCL FP_CONTRACT OFF

typedef uchar uint8_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;
#else
#include <stdint.h>
#endif

/* How many work-items share one task. */
typedef enum sched_granularity {
    SCHED_AUTO,  /* The scheduler's choice. */
    SCHED_ITEM,  /* One work-item. */
    SCHED_TEAM,  /* A few work-items of one group. */
    SCHED_GROUP, /* A whole group. */
} sched_granularity;

enum {
    SCHED_FORCED_TEAM_ITEMS = 8, /* The team under granularity=team. */
    SCHED_MAX_TEAM_ITEMS = 32,
    SCHED_SUM_WAYS = 8, /* Subtotals in a sum over a group. */
    SCHED_SORT_WAY_BITS = 3,
    SCHED_SORT_WAYS = 1 << SCHED_SORT_WAY_BITS,
    SCHED_BANKS = 32,                      /* Of local memory, each a word wide. */
    SCHED_BANK_COUNTERS = 3 * SCHED_BANKS, /* A bank list rotates three sets. */
    SCHED_MAX_LIST_TASKS = 1 << 15,
};

/* The compute capability from which the copies of copy.cl run in the background. */
#define SCHED_PTX_ASYNC_COPY 80

/* The start of a global queue's buffer. Its items follow. */
typedef struct sched_queue_header {
    uint32_t pushed; /* It counts past the capacity, to tell the host the need. */
    uint32_t capacity;
    uint32_t popped;
    uint32_t unused;
} sched_queue_header;

/* The state of a grid barrier. All zero before a launch. */
typedef struct sched_grid_state {
    uint32_t discovery; /* The groups that have registered, and the closed bit. */
    uint32_t resident;  /* How many take part; 0 until that is known. */
    uint32_t arrivals;
    uint32_t unused;
} sched_grid_state;

#endif
