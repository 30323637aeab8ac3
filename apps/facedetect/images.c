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
        stream && (media_is_y4m_next(stream)
                       ? CLI_FAIL(error,
                                  "%s: not an image; among several inputs, a video needs its "
                                  "extension, and no --crop",
                                  path)
                       : picture_file_open(file, path, stream, &job->options->decoding, error));
    if (!job->only_stream) {
        path_close(stream);
    }
    return is_open;
}

/* The search for every face looks at alpha too, in which one may be drawn. */
static bool decode_image(const tool_options *options, const picture_file *file, clml_picture **out,
                         clml_error *error)
{
    clml_picture_options decoding = options->decoding;
    const bool is_decoded = picture_file_decode(file, &decoding, out, error);
    if (!is_decoded || !(*out)->has_alpha || !(options->search.flags & CLML_FACE_EVERYWHERE)) {
        return is_decoded;
    }
    g_clear_pointer(out, clml_picture_free);
    decoding.format = CLML_PIXEL_RGBA;
    return picture_file_decode(file, &decoding, out, error);
}

static clml_status load_image(clml_pipeline_item *item, void *user, clml_error *error)
{
    const face_job *job = user;
    batch_input *input = item->user;
    const bool is_loaded = open_image(job, item->path, &input->file, error) &&
                           decode_image(job->options, &input->file, &item->picture, error);
    item->path = path_name(item->path); /* For the pipeline's messages. */
    return is_loaded ? CLML_OK : CLML_ERROR_IO;
}

/* An error is ignored here, because the search reports the same one. */
static void estimate_image(void *user, const clml_pipeline_item *item, clml_job *sum)
{
    const face_job *job = user;
    if (job->options->uses_network) {
        clml_face_network_estimate(sum, item->image.width, item->image.height,
                                   &job->options->search, NULL);
    }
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
        if (clml_face_crop(&colour->image, &kept.faces[i], &job->options->cover.margin, &crop,
                           error) != CLML_OK ||
            !picture_file_write(path, &crop, colour, error)) {
            return false;
        }
    }
    return true;
}

/* Appends the picture's entry in the contact sheet to the input's result. */
static bool describe_output(const face_job *job, batch_input *input, const clml_image *blurred,
                            const clml_faces *all, clml_error *error)
{
    const char *path = job->plan[input->index];
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *link =
        clml_output_is_stream(path) ? NULL : g_filename_to_uri(absolute, NULL, NULL);
    const char *name = path_name(job->sources->paths->pdata[input->index]);
    clml_output *memory = NULL;
    clml_bytes *entry = NULL;
    const bool is_described = clml_output_create_memory(0, &memory, error) == CLML_OK &&
                              clml_face_sheet_add(memory, name, link, blurred, all,
                                                  &job->options->cover, error) == CLML_OK &&
                              clml_output_take_bytes(memory, &entry, error) == CLML_OK;
    if (is_described) {
        g_string_append_len(input->result, (const char *)entry->data, (gssize)entry->size);
    }
    clml_bytes_free(entry);
    clml_output_destroy(memory);
    return is_described;
}

static bool write_pictures(const face_job *job, const clml_pipeline_item *item,
                           clml_picture *colour, const clml_faces *all, clml_faces kept,
                           clml_error *error)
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
            ? clml_face_blur(image, all, &options->cover, error)
            : clml_face_outline(image, all, options->keeps_one ? kept.faces : NULL, error);
    return status == CLML_OK && picture_file_write(job->plan[input], image, colour, error) &&
           (!options->sheet_path || describe_output(job, item->user, image, all, error));
}

/* An input's result is this, the faces to print, their poses, and its entry in the contact sheet.
 */
typedef struct result_header {
    picture_info picture;
    size_t face_count;
    size_t pose_count;
} result_header;

static clml_status process_image(clml_pipeline_item *item, void *user, clml_error *error)
{
    const face_job *job = user;
    batch_input *input = item->user;
    const picture_info info = {input->index, -1, item->image.width, item->image.height,
                               item->picture->orientation};
    g_autofree clml_faces *listed = job->boxes ? boxes_find(job, &info, error) : NULL;
    const clml_faces *all = job->boxes ? listed : item->output;
    if (!all) {
        return CLML_ERROR_IO;
    }
    clml_faces kept;
    if (job_choose(job, &item->image, all, &kept, error) != CLML_OK) {
        return error->status;
    }
    const result_header header = {info, kept.count, kept.poses ? kept.count : 0};
    g_string_append_len(input->result, (const char *)&header, sizeof header);
    g_string_append_len(input->result, (const char *)kept.faces,
                        (gssize)(kept.count * sizeof(clml_face)));
    g_string_append_len(input->result, (const char *)kept.poses,
                        (gssize)(header.pose_count * sizeof(clml_face_pose)));
    if (!job->options->output || (job->options->crop && kept.count == 0)) {
        return CLML_OK;
    }
    /* For a cascade the file is decoded twice, because OpenCV's grey values cannot be had from the
     * colours. */
    clml_picture_options decoding = job->options->decoding;
    decoding.format = item->picture->has_alpha ? CLML_PIXEL_RGBA : CLML_PIXEL_RGB;
    clml_picture *colour = NULL;
    const bool is_written =
        (decoding.format == item->image.format ||
         picture_file_decode(&input->file, &decoding, &colour, error)) &&
        write_pictures(job, item, colour ? colour : item->picture, all, kept, error);
    clml_picture_free(colour);
    return is_written ? CLML_OK : CLML_ERROR_IO;
}

static bool print_image(void *user, size_t input, const void *result, size_t bytes,
                        const char *error)
{
    face_job *job = user;
    if (bytes > 0) {
        const result_header *header = result;
        const clml_face *boxes = (const clml_face *)(header + 1);
        const clml_face_pose *poses = (const clml_face_pose *)(boxes + header->face_count);
        const char *entry = (const char *)(poses + header->pose_count);
        clml_output_write_text(job->sheet, entry, (const char *)result + bytes - entry);
        const clml_faces faces = {header->face_count, boxes, header->pose_count ? poses : NULL};
        if (!print_faces(job, &header->picture, faces)) {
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

static bool start_sheet(face_job *job)
{
    const char *path = job->options->sheet_path;
    clml_error error;
    const bool is_started =
        outputs_check(&path, 1, CLML_OUTPUT_OTHER, &error) &&
        (!mpi_job_is_root() || (clml_output_create(path, 0, &job->sheet, &error) == CLML_OK &&
                                clml_face_sheet_start(job->sheet, &error) == CLML_OK));
    if (!is_started) {
        job_fail(job, error.message);
    }
    return is_started;
}

exit_status run_images(face_job *job)
{
    const tool_options *options = job->options;
    if (options->crop && !options->keeps_one && clml_output_is_stream(options->output)) {
        cli_refuse(
            "--crop into a pipe, a device or - writes one face, so it needs --best or --biggest");
    }
    if (!job_prepare(job, &PICTURE_OUTPUTS) || (options->sheet_path && !start_sheet(job))) {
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
    clml_error error;
    if (job->sheet && status == STATUS_DONE &&
        clml_output_finish(g_steal_pointer(&job->sheet), CLML_OK, &error) != CLML_OK) {
        job_fail(job, error.message);
    }
    if (options->crop && mpi_job_is_root()) {
        warn_of_stale_crops(job);
    }
    return status;
}
