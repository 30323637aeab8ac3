/* The cost model: what a device keeps in flight, and how long work takes at its peak rates.
 *
 * It depends on the device's description and on the schedule, where `clml tune` stores measured
 * peak rates, and on nothing timed while running. So choices made from it repeat. */
#ifndef SCHED_MODEL_H
#define SCHED_MODEL_H

#include "runtime/runtime.h"
#include "sched/overrides.h"

typedef struct sched_model {
    uint32_t units;
    rt_unit unit;
    uint32_t hiding_items; /* Work-items that a unit needs to hide the latency of memory. */
    double bytes_per_second;
    double operations_per_second; /* A multiply-add is two. */
    double launch_seconds;        /* From one queued launch to the next. */
    double barrier_seconds;       /* Between all resident groups. */
} sched_model;

/* Peak rates that the overrides do not give are estimated from the device's description. */
sched_model sched_model_make(const rt_traits *traits, const sched_overrides *overrides);

typedef struct sched_cost {
    double bytes; /* Of global memory, read and written. */
    double operations;
} sched_cost;

/* The least time that the whole device needs for it. */
double sched_model_seconds(const sched_model *model, sched_cost cost);

/* How groups of one kind fill the device. */
typedef struct sched_occupancy {
    uint32_t units;
    uint32_t resident; /* Groups that one unit runs at once; at least 1. */
    uint32_t hiding;   /* Groups that a unit needs to hide the latency of memory. */
} sched_occupancy;

/* `registers` is a work-item's, or 0 for a kernel that has too few to matter. */
sched_occupancy sched_model_occupancy(const sched_model *model, uint32_t group_items,
                                      size_t group_local_bytes, uint32_t registers);

/* Work that can be tiled along one axis: `strips` independent ranges, each `length` long. */
typedef struct sched_tiling {
    size_t strips;
    size_t length;
    size_t overhead; /* What each tile costs besides its length, in the same unit. */
    size_t quantum;  /* A tile and its overhead are a multiple of this. */
} sched_tiling;

/* The tile length that finishes first, with a group on each tile. Few tiles leave the device
 * idle or its last wave half empty, and many pay the overhead often. */
size_t sched_model_tile_length(sched_occupancy occupancy, sched_tiling tiling);

#endif
