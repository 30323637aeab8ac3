/* The steps that all tensor workloads share. The operands stay on the device, every call makes a
 * new result, and the last result of each run is checked. */
#ifndef BENCH_TENSOR_JOB_H
#define BENCH_TENSOR_JOB_H

#include "workload.h"

enum {
    TENSOR_JOB_OPERANDS = 3,
    TENSOR_JOB_TEMPORARIES = 4,
};

typedef struct tensor_job tensor_job;

/* A job's inputs in host memory. They own their arrays, which come from g_malloc. */
typedef struct tensor_inputs {
    clml_host_tensor operands[TENSOR_JOB_OPERANDS]; /* Those without data are unused. */
    clml_csr matrix;
} tensor_inputs;

/* The same in an engine. */
typedef struct tensor_call {
    const tensor_job *job;
    clml_tensor_engine *engine;
    clml_tensor *operands[TENSOR_JOB_OPERANDS];
    clml_tensor *temporaries[TENSOR_JOB_TEMPORARIES]; /* Destroyed after each call. */
    clml_sparse *matrix;
    clml_conv *layer;
} tensor_call;

struct tensor_job {
    /* Queues one call. */
    bool (*compute)(tensor_call *call, clml_tensor **out, clml_error *error);
    double tolerance; /* The most by which an element may be wrong. */
    /* The operands that are random FLOAT32, uniform with a variance of 1. Rank 0 is none. */
    clml_shape shapes[TENSOR_JOB_OPERANDS];

    /* All that follows may be left out. */
    uint64_t engine_flags;
    const void *settings; /* For the job's own functions. */
    /* Adds to the random inputs, or changes them. */
    bool (*make_inputs)(const tensor_job *job, const char *data_dir, tensor_inputs *inputs,
                        clml_error *error);
    /* Work that precedes the timed calls. */
    bool (*set_up)(tensor_call *call, clml_error *error);
    /* One element of the right result, by its position in C order. It takes the place of the C
     * reference where that would take long. */
    double (*element)(const tensor_job *job, const tensor_inputs *inputs, size_t position);
};

/* A workload's settings are its tensor_job. */
extern const workload_steps tensor_job_steps;

#endif
