/* What the benchmark runs. Each module of the library has a file with a table of workloads. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <clml/clml.h>

typedef struct workload_inputs {
    const char *data_dir;
    const char *cascade_dir;
} workload_inputs;

enum {
    WORKLOAD_MAX_FIGURES = 8,
    WORKLOAD_QUEUED = 0, /* As a workload's `items`: workload_queued_calls gives their number. */
};

typedef struct workload_figure {
    const char *name; /* A key of the JSON line. NULL: unused. */
    double value;
} workload_figure;

/* A step that returns false has said why in the error's message. */
typedef struct workload_steps {
    size_t state_bytes; /* The state starts zeroed. */
    bool (*prepare)(void *state, const void *settings, const workload_inputs *inputs,
                    clml_context *context, clml_error *error);
    /* The only step that is timed. It ends when the result is complete. */
    bool (*run)(void *state, clml_error *error);
    /* Follows every run: tells whether its result is right, and frees it. */
    bool (*check)(void *state, clml_error *error);
    /* Follows `prepare`, even one that failed. */
    void (*finish)(void *state);
    /* Gives more figures of the last run. May be NULL. */
    void (*describe)(const void *state, workload_figure figures[WORKLOAD_MAX_FIGURES]);
    /* Too long to repeat: it runs once, with no warm-up, and only when named without a pattern. */
    bool is_long;
} workload_steps;

typedef struct workload {
    const char *name; /* FAMILY/VARIANT. A peer's script uses the same name for the same work. */
    unsigned items;   /* How many times one run does the work. Times are given for one. */
    const workload_steps *steps;
    const void *settings;
} workload;

/* A GPU's time is the mean of ten queued calls, which hides the wait for the last. */
static inline unsigned workload_queued_calls(const clml_context *context)
{
    return clml_context_device(context, 0)->type == CLML_DEVICE_GPU ? 10 : 1;
}

/* Each table ends with a NULL name. */
extern const workload face_workloads[];
extern const workload lda_workloads[];
extern const workload mlp_workloads[];
extern const workload sift_workloads[];
extern const workload tensor_workloads[];

#endif
