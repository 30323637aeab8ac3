#include "facedetect/job.h"

#include "common/device.h"
#include "common/message.h"

static bool plan_outputs(face_job *job, const output_kind *kind, clml_error *error)
{
    const tool_options *options = job->options;
    outputs_protect_all(cli_names(options->cascade_paths));
    outputs_protect_all(cli_names(options->list_paths));
    job->plan = outputs_plan(job->sources, options->output, kind, error);
    /* The names of numbered crops are not known yet, so each is checked when it is written. */
    return job->plan &&
           ((options->crop && !options->keeps_one) || outputs_spare_inputs(job->plan, error));
}

bool job_prepare(face_job *job, const output_kind *kind)
{
    char **paths = job->options->cascade_paths;
    job->cascades = g_ptr_array_new_with_free_func((GDestroyNotify)clml_cascade_destroy);
    clml_error error;
    bool is_ready = !job->options->output || plan_outputs(job, kind, &error);
    for (size_t i = 0; is_ready && i < (paths ? g_strv_length(paths) : 1); i++) {
        clml_cascade *cascade = NULL;
        is_ready = (paths ? clml_cascade_load(paths[i], &cascade, &error)
                          : clml_cascade_load_default(&cascade, &error)) == CLML_OK;
        g_ptr_array_add(job->cascades, cascade);
    }
    if (!is_ready) {
        job_fail(job, error.message);
    }
    return is_ready;
}

exit_status job_start(void *user, const clml_job *estimate, clml_pipeline *pipeline)
{
    face_job *job = user;
    const exit_status status = device_open(&job->options->common, estimate, &job->context);
    if (status != STATUS_DONE) {
        return job->options->query ? STATUS_FAILED : status; /* With -q, 2 means "no face". */
    }
    const clml_cascade *const *cascades = (const clml_cascade *const *)job->cascades->pdata;
    clml_error error;
    if (clml_face_detector_create_multi(job->context, cascades, job->cascades->len, &job->detector,
                                        &error) != CLML_OK ||
        clml_face_start_pipeline(job->detector, &job->options->search, pipeline, &error) !=
            CLML_OK) {
        job_fail(job, error.message);
        return STATUS_FAILED;
    }
    return STATUS_DONE;
}

clml_status job_choose(const face_job *job, const clml_pipeline_item *item, clml_faces *kept,
                       clml_error *error)
{
    const clml_faces *all = item->output;
    *kept = (clml_faces){all->count, all->faces, NULL};
    if (!job->options->keeps_one) {
        return CLML_OK;
    }
    kept->count = MIN(all->count, 1);
    return clml_face_choose(&item->image, all, job->options->criterion, &kept->faces, error);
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
    g_free(job->face_counts);
}
