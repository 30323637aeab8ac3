/* Runs a tool's input files through a clml_pipeline, and prints their results in input order.
 *
 * With --mpi each rank runs its own inputs, and a clml_gather brings the results to rank 0. */
#ifndef COMMON_BATCH_H
#define COMMON_BATCH_H

#include <clml/pipeline.h>

#include "common/cli.h"
#include "common/inputs.h"
#include "common/picture_file.h"

/* The `user` of each pipeline item. */
typedef struct batch_input {
    size_t index;      /* Among all inputs. */
    picture_file file; /* For `load` to open, so that `process` can decode it again. */
    GString *result;   /* What `process` gives to `print`. It starts empty. */
} batch_input;

typedef struct batch {
    const inputs *sources;
    size_t thread_limit; /* That of --threads, or 0. */
    void *job;           /* The `user` of every callback. */
    clml_pipeline_fn load;
    clml_pipeline_fn process;
    /* Adds a loaded item to the estimate for the device "auto". May be NULL. */
    void (*estimate)(void *job, const clml_pipeline_item *item, clml_job *sum);
    /* Opens the device and starts the pipeline. It reports its own failure. */
    exit_status (*start)(void *job, const clml_job *estimate, clml_pipeline *pipeline);
    /* Runs on rank 0. `error` is NULL unless the input failed, and `result` is aligned for any
     * number. Returning false ends the work. */
    bool (*print)(void *job, size_t index, const void *result, size_t bytes, const char *error);
    bool always_estimates; /* Even if that means waiting for a pipe before the first result. */
} batch;

/* Gives STATUS_DONE even if inputs failed, since `print` hears of those. */
exit_status batch_run(const batch *work);

#endif
