#include "facedetect/job.h"

#include <math.h>

#include "common/device.h"
#include "common/message.h"

static bool plan_outputs(face_job *job, const output_kind *kind, clml_error *error)
{
    const tool_options *options = job->options;
    outputs_protect_all(cli_names(options->cascade_paths));
    outputs_protect_all(cli_names(options->list_paths));
    outputs_protect(options->model_path);
    outputs_protect(options->boxes_path);
    job->plan = outputs_plan(job->sources, options->output, kind, error);
    /* The names of numbered crops are not known yet, so each is checked when it is written. */
    return job->plan &&
           ((options->crop && !options->keeps_one) || outputs_spare_inputs(job->plan, error));
}

static bool load_detector(face_job *job, clml_error *error)
{
    const tool_options *options = job->options;
    job->cascades = g_ptr_array_new_with_free_func((GDestroyNotify)clml_cascade_destroy);
    if (options->boxes_path) {
        job->boxes = boxes_load(options->boxes_path, error);
        return job->boxes != NULL;
    }
    if (options->uses_network) {
        return !options->model_path ||
               clml_face_network_load(options->model_path, &job->network, error) == CLML_OK;
    }
    char **paths = options->cascade_paths;
    bool is_loaded = true;
    for (size_t i = 0; is_loaded && i < (paths ? g_strv_length(paths) : 1); i++) {
        clml_cascade *cascade = NULL;
        is_loaded = (paths ? clml_cascade_load(paths[i], &cascade, error)
                           : clml_cascade_load_default(&cascade, error)) == CLML_OK;
        g_ptr_array_add(job->cascades, cascade);
    }
    return is_loaded;
}

bool job_prepare(face_job *job, const output_kind *kind)
{
    clml_error error;
    const bool is_ready = (!job->options->output || plan_outputs(job, kind, &error)) &&
                          (job->cascades || load_detector(job, &error));
    if (!is_ready) {
        job_fail(job, error.message);
    }
    return is_ready;
}

static clml_status start_pipeline(face_job *job, clml_pipeline *pipeline, clml_error *error)
{
    if (job->boxes) {
        return clml_pipeline_start(pipeline, job->context, error);
    }
    const clml_cascade *const *cascades = (const clml_cascade *const *)job->cascades->pdata;
    const clml_status status =
        job->detector ? CLML_OK
        : job->options->uses_network
            ? clml_face_detector_create_network(job->context, job->network, &job->detector, error)
            : clml_face_detector_create_multi(job->context, cascades, job->cascades->len,
                                              &job->detector, error);
    return status == CLML_OK
               ? clml_face_start_pipeline(job->detector, &job->options->search, pipeline, error)
               : status;
}

exit_status job_start(void *user, const clml_job *estimate, clml_pipeline *pipeline)
{
    face_job *job = user;
    const clml_job no_search = {.seconds = CLML_SHORT_JOB_SECONDS / 2};
    const clml_job endless = {.seconds = INFINITY};
    estimate = job->boxes ? &no_search : job->has_videos ? &endless : estimate;
    const exit_status status =
        job->context ? STATUS_DONE : device_open(&job->options->common, estimate, &job->context);
    if (status != STATUS_DONE) {
        return job->options->query ? STATUS_FAILED : status; /* With -q, 2 means "no face". */
    }
    clml_error error;
    if (start_pipeline(job, pipeline, &error) != CLML_OK) {
        job_fail(job, error.message);
        return STATUS_FAILED;
    }
    return STATUS_DONE;
}

clml_status job_choose(const face_job *job, const clml_image *image, const clml_faces *all,
                       clml_faces *kept, clml_error *error)
{
    *kept = (clml_faces){all->count, all->faces, all->poses};
    if (!job->options->keeps_one || all->count == 0) {
        return CLML_OK;
    }
    g_autofree void *pixels = NULL;
    clml_image grey = *image;
    if (image->format != CLML_PIXEL_GRAY8) {
        pixels = g_malloc_n(image->width, image->height);
        grey = (clml_image){pixels, image->width, image->height, 0, CLML_PIXEL_GRAY8};
        clml_image_convert(image, CLML_PIXEL_GRAY8, pixels, 0, NULL);
    }
    const clml_status status =
        clml_face_choose(&grey, all, job->options->criterion, &kept->faces, error);
    if (status == CLML_OK) {
        kept->count = 1;
        kept->poses = all->poses ? all->poses + (kept->faces - all->faces) : NULL;
    }
    return status;
}

void job_fail(face_job *job, const char *message)
{
    message_error("%s", message);
    job->has_failed = true;
}

void job_clear(face_job *job)
{
    clml_face_detector_destroy(job->detector);
    device_close(&job->options->common, job->context);
    g_clear_pointer(&job->cascades, g_ptr_array_unref);
    clml_face_network_destroy(job->network);
    g_clear_pointer(&job->boxes, g_hash_table_unref);
    clml_output_destroy(job->sheet);
    g_free(job->face_counts);
}
