/* The extractor's public entry points. Each image is one task for the dispatcher. With fewer images
 * than devices, a single worker has all the devices instead, and tiles a large image over them. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "pipeline/pipeline.h"
#include "sift/extraction.h"

OPTIONS_DEFINE(clml_sift_options, CLML_SIFT_OPTIONS_INIT, progress_user);

/* What to do with the images of a batch or a pipeline. */
typedef struct request {
    const clml_image *masks;
    size_t mask_step;           /* 1 if each image has its own; 0 if they share one. */
    const clml_features *given; /* The keypoints to describe; NULL to detect them. */
} request;

struct clml_sift {
    clml_sift_options options;
    sched_dispatcher dispatcher;
    bool is_dispatching; /* Each of several devices has its own workers. */
    request request;
};

/* Whether one worker has all of several devices, as in a new extractor. */
static bool is_split(const clml_sift *sift)
{
    return sift->dispatcher.pool.count > 1 && !sift->is_dispatching;
}

static clml_status open_worker(void *handle, clml_context *own, void **worker, clml_error *error)
{
    const clml_sift *sift = handle;
    return sift_extraction_create(is_split(sift) ? sift->dispatcher.context : own, own,
                                  &sift->options, worker, error);
}

/* Only one kind of worker is open at a time, since either may need all of a device's memory. */
static void prepare(void *handle, bool should_split)
{
    clml_sift *sift = handle;
    if (should_split != is_split(sift)) {
        sched_dispatcher_close_workers(&sift->dispatcher);
        sift->is_dispatching = !should_split;
    }
}

static const dispatch_worker_ops WORKER = {open_worker, sift_extraction_release_buffers,
                                           sift_extraction_destroy, .starts_with_one = true};

clml_status clml_sift_create(clml_context *context, const clml_sift_options *options,
                             clml_sift **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    clml_sift_options settings = CLML_SIFT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_sift_options", error));
    clml_sift *sift = calloc(1, sizeof *sift);
    if (!sift) {
        return FAIL_MEMORY(error, "an extractor");
    }
    sift->options = settings;
    const clml_status status =
        sched_dispatcher_start(&sift->dispatcher, context, "sift", &WORKER, sift, error);
    if (status != CLML_OK) {
        clml_sift_destroy(sift);
        return status;
    }
    sched_dispatcher_share_threads(&sift->dispatcher);
    *out = sift;
    return CLML_OK;
}

void clml_sift_destroy(clml_sift *sift)
{
    if (sift) {
        sched_dispatcher_end(&sift->dispatcher);
        free(sift);
    }
}

typedef struct image_task {
    const request *wanted;
    clml_pipeline_item *item;
} image_task;

static clml_status run_image(void *worker, void *user, clml_error *error)
{
    const image_task *task = user;
    const request *wanted = task->wanted;
    clml_pipeline_item *item = task->item;
    const clml_image *mask = wanted->masks ? &wanted->masks[item->index * wanted->mask_step] : NULL;
    clml_features *features = NULL;
    const clml_status status =
        sift_extraction_run(worker, &item->image, mask, wanted->given, &features, error);
    item->output = features;
    return status;
}

static clml_status dispatch_image(void *handle, const pipeline_call *call, clml_error *error)
{
    clml_sift *sift = handle;
    const clml_image *image = &call->item->image;
    const dispatch_task task = {
        &sift->dispatcher, run_image, &(image_task){&sift->request, call->item},
        (double)image->width * image->height, .has_affinity = is_split(sift)};
    return sched_dispatch(task, error);
}

static void free_features(void *features)
{
    clml_features_free(features);
}

static pipeline_module make_module(clml_sift *sift, request wanted)
{
    sift->request = wanted;
    return (pipeline_module){.run = dispatch_image,
                             .free_output = free_features,
                             .prepare = prepare,
                             .handle = sift,
                             .dispatcher = &sift->dispatcher};
}

clml_status clml_sift_start_pipeline(clml_sift *sift, const clml_image *mask,
                                     const clml_features *keypoints, clml_pipeline *pipeline,
                                     clml_error *error)
{
    REQUIRE(sift, error);
    const pipeline_module module = make_module(sift, (request){.masks = mask, .given = keypoints});
    return pipeline_start(pipeline, sift->dispatcher.context, &module, error);
}

clml_status clml_sift_extract_batch(clml_sift *sift, const clml_image *images,
                                    const clml_image *masks, size_t count, clml_features **out,
                                    clml_error *error)
{
    if (count == 0) {
        return CLML_OK;
    }
    REQUIRE(out, error);
    memset((void *)out, 0, count * sizeof(clml_features *));
    REQUIRE(sift, error);
    REQUIRE(images, error);
    const pipeline_module module = make_module(sift, (request){.masks = masks, .mask_step = 1});
    return pipeline_run_batch(&module, images, count, sift->options.progress,
                              sift->options.progress_user, (void **)out, error);
}

clml_status clml_sift_extract(clml_sift *sift, const clml_image *image, const clml_image *mask,
                              clml_features **out, clml_error *error)
{
    return clml_sift_extract_batch(sift, image, mask, 1, out, error);
}

clml_status clml_sift_describe(clml_sift *sift, const clml_image *image,
                               const clml_keypoint *keypoints, size_t count, clml_features **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(sift, error);
    REQUIRE(image, error);
    if (count > 0) {
        REQUIRE(keypoints, error);
    }
    const clml_features given = {.count = count, .keypoints = keypoints};
    const pipeline_module module = make_module(sift, (request){.given = &given});
    return pipeline_run_batch(&module, image, 1, NULL, NULL, (void **)out, error);
}
