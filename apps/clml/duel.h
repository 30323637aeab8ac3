/* Timing two schedules against each other. They take turns, so that what else the machine does
 * slows both. */
#ifndef CLML_TOOL_DUEL_H
#define CLML_TOOL_DUEL_H

#include "selftest/workload.h"

enum {
    DUEL_MAX_WORKLOADS = 4,
    DUEL_MAX_ROUNDS = 11,
};

/* A job's timed workloads, with their inputs. */
typedef struct duel_ground {
    const clml_device_info *device;
    size_t count;
    const workload *works[DUEL_MAX_WORKLOADS];
    void *inputs[DUEL_MAX_WORKLOADS];
    size_t sizes[DUEL_MAX_WORKLOADS];
} duel_ground;

/* What became of the challenger. Over several workloads, the last in this order counts. */
typedef enum duel_verdict {
    DUEL_SAME,
    DUEL_FASTER,
    DUEL_SLOWER,
    DUEL_WRONG,  /* It fails, or its answer is not the holder's. */
    DUEL_BROKEN, /* The holder itself fails. */
} duel_verdict;

typedef struct duel_times {
    double holder; /* The median for a run, in seconds; 0 if it was not timed. */
    double challenger;
} duel_times;

typedef struct duel_result {
    duel_verdict verdict;
    duel_times times[DUEL_MAX_WORKLOADS];
    clml_error problem; /* If wrong or broken. */
} duel_result;

typedef struct duel_terms {
    const char *holder; /* Two schedules. */
    const char *challenger;
    size_t rounds;  /* From 1 to DUEL_MAX_ROUNDS. It ends sooner once the verdict stands. */
    bool times_all; /* Otherwise it ends at the first workload that the challenger loses. */
} duel_terms;

duel_result duel_fight(const duel_ground *ground, duel_terms terms);

/* From the first `count` rounds' ratios of the challenger's time to the holder's: whether the
 * verdict stands. It is faster or slower if three quarters of all rounds say so by more than 3%,
 * and slower too if it starts with three losses by more than 10%. */
bool duel_judge(const double *ratios, size_t count, size_t rounds, duel_verdict *verdict);

#endif
