/* Timing one workload on one device under one schedule. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "workload.h"

typedef struct measure_plan {
    const workload *work;
    workload_inputs inputs;
    const char *device; /* These three are as in clml_context_options. */
    const char *schedule;
    uint64_t memory_limit;
    unsigned runs;
    bool is_tuned;  /* Whether the device's stored tuning applies. */
    double seconds; /* If not 0, the runs stop after so long, and the stages are not timed. */
    bool profiles_timed_runs; /* Where no separate runs time the stages. */
    bool waits_turn; /* Once set up, it prints an empty line and waits for one on standard input. */
} measure_plan;

/* Times are for one item of the workload. Only the device and the error mean anything unless
 * `is_valid`. */
typedef struct measurement {
    bool is_valid;
    clml_error error;
    char device[256]; /* All their names. Empty if there is no such device. */
    uint32_t compute_units;
    unsigned runs;
    unsigned items; /* In each run. */
    double median_ms;
    double min_ms;
    double max_ms;
    uint64_t peak_device_bytes; /* These three are rank 0's. */
    double moved_bytes;     /* To and from its devices, for one item. A long one's set-up counts. */
    double exchanged_bytes; /* To and from other ranks in the timed runs, for one item. */
    workload_figure figures[WORKLOAD_MAX_FIGURES];
    clml_stats *profile; /* The stages of `profiled_items` items. The caller frees it. */
    unsigned profiled_items;
} measurement;

/* Profiling slows the launches, so the stages are timed in separate runs on a second context. */
measurement measure(const measure_plan *plan);

#endif
