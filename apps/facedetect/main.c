/* facedetect: finds faces in images and video. man/facedetect.1.scd is the manual. */
#include "common/message.h"
#include "common/mpi_job.h"
#include "common/path.h"
#include "common/picture_file.h"
#include "facedetect/job.h"

static exit_status run_one_input(face_job *job)
{
    clml_error error;
    job->only_stream = path_open(job->sources->paths->pdata[0], &error);
    if (!job->only_stream) {
        job_fail(job, error.message);
        return STATUS_FAILED;
    }
    const exit_status status = media_is_video_next(job->only_stream, job->sources->paths->pdata[0])
                                   ? run_videos(job)
                                   : run_images(job);
    path_close(job->only_stream);
    return status;
}

/* The images come first. Rank 0 then does the videos alone. */
static exit_status run_batch(face_job *job)
{
    const inputs *all = job->sources;
    g_autoptr(GPtrArray) image_paths = g_ptr_array_new();
    g_autoptr(GPtrArray) video_paths = g_ptr_array_new();
    for (size_t i = 0; i < all->paths->len; i++) {
        char *path = all->paths->pdata[i];
        const bool is_video = !job->options->crop && media_has_video_name(path);
        g_ptr_array_add(is_video ? video_paths : image_paths, path);
        outputs_protect(is_video ? path : NULL);
    }
    const inputs images = {image_paths, all->strings, .is_batch = true};
    const inputs videos = {video_paths, all->strings, .is_batch = true};
    job->has_videos = video_paths->len > 0 && mpi_job_is_root();
    job->sources = &images;
    exit_status status = image_paths->len > 0 ? run_images(job) : STATUS_DONE;
    if (status == STATUS_DONE && job->has_videos) {
        job->sources = &videos;
        status = run_videos(job);
    }
    job->sources = all;
    return status;
}

static exit_status run(const tool_options *options, const inputs *sources)
{
    if (sources->paths->len == 0) {
        return STATUS_FAILED;
    }
    if (!sources->is_batch && !mpi_job_is_root()) {
        return STATUS_DONE;
    }
    face_job job = {.options = options, .sources = sources, .has_failed = sources->has_failed};
    const exit_status status = sources->is_batch ? run_batch(&job) : run_one_input(&job);
    job_clear(&job);
    if (status != STATUS_DONE || job.has_failed) {
        return status != STATUS_DONE ? status : STATUS_FAILED;
    }
    /* As in Debian's facedetect, -q exits with 2 if there is no face. */
    return options->query && !job.has_face && mpi_job_is_root() ? STATUS_USAGE : STATUS_DONE;
}

int main(int argc, char **argv)
{
    tool_options options;
    options_parse(argc, argv, &options);
    inputs sources;
    const input_request request = {
        .operands = options.common.operands,
        .list_paths = options.list_paths,
        .list_format = &options.list,
        .kind = options.blur ? &MEDIA_INPUTS : &PICTURE_INPUTS,
        .outputs = {options.output},
        .is_required = options.blur ? media_is_picture_or_video : NULL,
    };
    inputs_find(&request, &sources);
    const exit_status status = run(&options, &sources);
    inputs_clear(&sources);
    return cli_finish(status);
}
