/* What a module needs to run its images through a clml_pipeline. */
#ifndef PIPELINE_PIPELINE_H
#define PIPELINE_PIPELINE_H

#include <clml/pipeline.h>

#include "sched/multi/dispatch.h"

/* One item at a module. */
typedef struct pipeline_call {
    clml_pipeline *pipeline;
    clml_pipeline_item *item;
    /* There are fewer images than devices, so each should be split between the devices. */
    bool should_split;
} pipeline_call;

/* A module's work on the devices, between loading and processing. */
typedef struct pipeline_module {
    /* Sets the item's output, through sched_dispatch. It runs on several threads at once. */
    clml_status (*run)(void *handle, const pipeline_call *call, clml_error *error);
    void (*free_output)(void *output);
    /* Runs once, as the pipeline starts. May be NULL. */
    void (*prepare)(void *handle, bool should_split);
    void *handle;
    const sched_dispatcher *dispatcher;
    bool has_parts; /* A batch also reports its progress while one image is in work. */
} pipeline_module;

clml_status pipeline_start(clml_pipeline *pipeline, const clml_context *context,
                           const pipeline_module *module, clml_error *error);

/* Runs images that are in memory through a pipeline. With one image, or one worker, it starts no
 * thread. On failure the outputs are all NULL, and the error is that of the first failed image. */
clml_status pipeline_run_batch(const pipeline_module *module, const clml_image *images,
                               size_t count, clml_progress_fn progress, void *progress_user,
                               void **outputs, clml_error *error);

/* A module calls this between the parts of a long image, on any thread, and fails if it does. On
 * the thread that called pipeline_run_batch, it also reports the progress. */
clml_status pipeline_check_cancelled(const pipeline_call *call, clml_error *error);

#endif
