/* facedetect on still images. */
#include <clml/estimate.h>

#include "common/batch.h"
#include "common/message.h"
#include "common/mpi_job.h"
#include "common/path.h"
#include "facedetect/job.h"

static bool open_image(const face_job *job, const char *path, picture_file *file, clml_error *error)
{
    FILE *stream = job->only_stream ? job->only_stream : path_open(path, error);
    const bool is_open =
        stream && (media_is_video_next(stream)
                       ? CLI_FAIL(error, "%s: not an image; a video must be the only input", path)
                       : picture_file_open(file, path, stream, &job->options->decoding, error));
    if (!job->only_stream) {
        path_close(stream);
    }
    return is_open;
}

static clml_status load_image(clml_pipeline_item *item, void *user, clml_error *error)
{
    const face_job *job = user;
    batch_input *input = item->user;
    const bool is_loaded =
        open_image(job, item->path, &input->file, error) &&
        picture_file_decode(&input->file, &job->options->decoding, &item->picture, error);
    item->path = path_name(item->path); /* For the pipeline's messages. */
    return is_loaded ? CLML_OK : CLML_ERROR_IO;
}

/* An error is ignored here, because the search reports the same one. */
static void estimate_image(void *user, const clml_pipeline_item *item, clml_job *sum)
{
    const face_job *job = user;
    for (size_t i = 0; i < job->cascades->len; i++) {
        clml_face_estimate(sum, job->cascades->pdata[i], item->image.width, item->image.height,
                           &job->options->search, NULL);
    }
}

static bool write_crops(const face_job *job, size_t input, const clml_picture *colour,
                        clml_faces kept, clml_error *error)
{
    for (size_t i = 0; i < kept.count; i++) {
        g_autofree char *path = crop_path(job, input, i);
        clml_image crop;
        if (clml_face_crop(&colour->image, &kept.faces[i], &job->options->margin, &crop, error) !=
                CLML_OK ||
            !picture_file_write(path, &crop, colour, error)) {
            return false;
        }
    }
    return true;
}

static bool write_pictures(const face_job *job, const clml_pipeline_item *item,
                           clml_picture *colour, clml_faces kept, clml_error *error)
{
    const tool_options *options = job->options;
    const size_t input = ((const batch_input *)item->user)->index;
    clml_image *image = &colour->image;
    if (image->width != item->image.width || image->height != item->image.height) {
        return CLI_FAIL(error, "%s: the file changed while it was read", item->path);
    }
    if (options->crop) {
        return write_crops(job, input, colour, kept, error);
    }
    const clml_status status =
        options->blur
            ? clml_face_blur(image, item->output, &options->margin, error)
            : clml_face_outline(image, item->output, options->keeps_one ? kept.faces : NULL, error);
    if (status != CLML_OK || !picture_file_write(job->plan[input], image, colour, error)) {
        return false;
    }
    if (options->blur && item->picture->has_more_pictures) {
        return CLI_FAIL(error, "%s: it holds several pictures, and only the first was blurred",
                        item->path);
    }
    return true;
}

/* The input's result is a picture_info, followed by the faces to print. */
static clml_status process_image(clml_pipeline_item *item, void *user, clml_error *error)
{
    const face_job *job = user;
    batch_input *input = item->user;
    clml_faces kept;
    if (job_choose(job, item, &kept, error) != CLML_OK) {
        return error->status;
    }
    const picture_info info = {input->index, -1, item->image.width, item->image.height,
                               item->picture->orientation};
    g_string_append_len(input->result, (const char *)&info, sizeof info);
    g_string_append_len(input->result, (const char *)kept.faces,
                        (gssize)(kept.count * sizeof(clml_face)));
    if (!job->options->output || (job->options->crop && kept.count == 0)) {
        return CLML_OK;
    }
    /* The file is decoded twice, because OpenCV's grey values cannot be had from the colours. */
    clml_picture_options decoding = job->options->decoding;
    decoding.format = item->picture->has_alpha ? CLML_PIXEL_RGBA : CLML_PIXEL_RGB;
    clml_picture *colour = NULL;
    const bool is_written = picture_file_decode(&input->file, &decoding, &colour, error) &&
                            write_pictures(job, item, colour, kept, error);
    clml_picture_free(colour);
    return is_written ? CLML_OK : CLML_ERROR_IO;
}

static bool print_image(void *user, size_t input, const void *result, size_t bytes,
                        const char *error)
{
    face_job *job = user;
    if (bytes > 0) {
        const picture_info *info = result;
        const clml_faces faces = {(bytes - sizeof *info) / sizeof(clml_face),
                                  (const clml_face *)(info + 1), NULL};
        if (!print_faces(job, info, faces)) {
            return false;
        }
        if (faces.count == 0 && (job->options->blur || job->options->crop)) {
            message_note("no face in %s", path_name(job->sources->paths->pdata[input]));
        }
        job->face_counts[input] = faces.count;
    }
    if (error) {
        job_fail(job, error);
    }
    if (job->sources->is_batch) {
        progress_show(input + 1, job->sources->paths->len, "images");
    }
    return true;
}

exit_status run_images(face_job *job)
{
    const tool_options *options = job->options;
    if (options->crop && !options->keeps_one && clml_output_is_stream(options->output)) {
        cli_refuse(
            "--crop into a pipe, a device or - writes one face, so it needs --best or --biggest");
    }
    if (!job_prepare(job, &PICTURE_OUTPUTS)) {
        return STATUS_FAILED;
    }
    job->face_counts = g_new(size_t, job->sources->paths->len);
    for (size_t i = 0; i < job->sources->paths->len; i++) {
        job->face_counts[i] = SIZE_MAX;
    }
    const exit_status status = batch_run(&(batch){
        .sources = job->sources,
        .thread_limit = options->common.thread_limit,
        .job = job,
        .load = load_image,
        .process = process_image,
        .estimate = estimate_image,
        .start = job_start,
        .print = print_image,
    });
    if (options->crop && mpi_job_is_root()) {
        warn_of_stale_crops(job);
    }
    return status;
}
