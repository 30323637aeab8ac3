#include "facedetect/images.h"

#include "common/message.h"
#include "common/picture_file.h"
#include "common/pipeline.h"
#include "common/ranks.h"
#include "common/relay.h"
#include "common/stream.h"
#include "facedetect/crop_names.h"
#include "facedetect/report.h"
#include "facedetect/video.h"

typedef struct images_job {
    const settings *given;
    const inputs *sources;
    FILE *only_stream;
    outputs plan;
    old_crops *old_crops; /* With --crop, on rank 0. */
    finder finder;
    relay *relay;
    report report;
} images_job;

/* What rank 0 needs of a picture that was searched. */
typedef struct summary {
    uint32_t width;
    uint32_t height;
    uint32_t orientation;
    size_t face_count;
    clml_face faces[];
} summary;

typedef struct image_slot {
    picture_file file;
    clml_picture *grey;
    findings found;
    bool is_searched;
    bool is_sound; /* If not, the error waits for its turn to be reported. */
    clml_error error;
} image_slot;

static void clear_slot(G_GNUC_UNUSED void *job_data, void *slot_data)
{
    image_slot *slot = slot_data;
    picture_file_clear(&slot->file);
    g_clear_pointer(&slot->grey, clml_picture_free);
    findings_clear(&slot->found);
}

static bool open_image(const images_job *job, const char *path, image_slot *slot)
{
    if (job->only_stream) {
        return picture_file_open(&slot->file, path, job->only_stream, &job->given->decoding,
                                 &slot->error);
    }
    FILE *stream = stream_open(path, &slot->error);
    if (!stream) {
        return false;
    }
    const bool is_open =
        video_is_next(stream)
            ? FAIL(&slot->error, "%s: not an image; a video must be the only input", path)
            : picture_file_open(&slot->file, path, stream, &job->given->decoding, &slot->error);
    stream_close(stream);
    return is_open;
}

static bool decode_image(void *job_data, void *slot_data, size_t index)
{
    const images_job *job = job_data;
    image_slot *slot = slot_data;
    clear_slot(job_data, slot);
    slot->is_sound =
        open_image(job, job->sources->paths->pdata[index], slot) &&
        picture_file_decode(&slot->file, &job->given->decoding, &slot->grey, &slot->error);
    return true;
}

static bool survey_image(void *job_data, void *slot_data, size_t index)
{
    images_job *job = job_data;
    const image_slot *slot = slot_data;
    finder_expect(&job->finder, slot->is_sound ? &slot->grey->image : &(const clml_image){0});
    return survey_goes_on(&job->finder.expected, job->sources, index, slot->grey);
}

static bool open_finder(void *job_data)
{
    images_job *job = job_data;
    return finder_open(&job->finder, job->sources->paths->len);
}

static bool search_image(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    images_job *job = job_data;
    image_slot *slot = slot_data;
    slot->is_sound = slot->is_sound && finder_search(&job->finder, &slot->grey->image,
                                                     slot->file.path, &slot->found, &slot->error);
    slot->is_searched = slot->is_sound;
    return true;
}

static bool write_crops(const images_job *job, image_slot *slot, const clml_picture *colour,
                        const char *path)
{
    for (size_t i = 0; i < slot->found.chosen_count; i++) {
        clml_image crop;
        g_autofree char *numbered = crop_name(path, i + 1);
        if (clml_face_crop(&colour->image, &slot->found.chosen[i], &job->given->margin, &crop,
                           &slot->error) != CLML_OK ||
            !picture_file_write(&job->plan, job->given->choice == CHOOSE_ALL ? numbered : path,
                                &crop, colour, &slot->error)) {
            return false;
        }
    }
    return true;
}

static bool write_pictures(const images_job *job, image_slot *slot, clml_picture *colour,
                           const char *path)
{
    const findings *found = &slot->found;
    if (colour->image.width != found->width || colour->image.height != found->height) {
        return FAIL(&slot->error, "%s: the file changed while it was read", slot->file.path);
    }
    if (job->given->crop) {
        return write_crops(job, slot, colour, path);
    }
    const clml_face *chosen = job->given->choice == CHOOSE_ALL ? NULL : found->chosen;
    const clml_status status =
        job->given->blur
            ? clml_face_blur(&colour->image, &found->all, &job->given->margin, &slot->error)
            : clml_face_outline(&colour->image, &found->all, chosen, &slot->error);
    return status == CLML_OK &&
           picture_file_write(&job->plan, path, &colour->image, colour, &slot->error);
}

/* Decodes the file again: the grey values that OpenCV searches cannot be had from the colours. */
static bool write_image(void *job_data, void *slot_data, size_t index)
{
    const images_job *job = job_data;
    image_slot *slot = slot_data;
    if (!slot->is_sound || !job->given->output || (job->given->crop && !slot->found.chosen_count)) {
        return true;
    }
    clml_picture_options options = job->given->decoding;
    options.format = slot->grey->has_alpha ? CLML_PIXEL_RGBA : CLML_PIXEL_RGB;
    clml_picture *colour = NULL;
    slot->is_sound = picture_file_decode(&slot->file, &options, &colour, &slot->error) &&
                     write_pictures(job, slot, colour, job->plan.paths->pdata[index]);
    clml_picture_free(colour);
    if (slot->is_sound && job->given->blur && slot->grey->has_more_pictures) {
        slot->is_sound =
            FAIL(&slot->error, "%s: it holds several pictures, and only the first was done",
                 stream_name(slot->file.path));
    }
    return true;
}

static summary *summarise(const image_slot *slot, size_t *bytes)
{
    const findings *found = &slot->found;
    *bytes = sizeof(summary) + found->chosen_count * sizeof(clml_face);
    summary *brief = g_malloc0(*bytes);
    *brief = (summary){found->width, found->height, slot->grey->orientation, found->chosen_count};
    for (size_t i = 0; i < found->chosen_count; i++) {
        brief->faces[i] = found->chosen[i];
    }
    return brief;
}

static bool deliver_image(void *job_data, void *slot_data, size_t index)
{
    const images_job *job = job_data;
    const image_slot *slot = slot_data;
    size_t bytes = 0;
    g_autofree summary *brief = slot->is_searched ? summarise(slot, &bytes) : NULL;
    const outcome own = {brief, bytes, slot->is_sound ? NULL : slot->error.message};
    return relay_pass(job->relay, index, &own);
}

static bool print_outcome(void *job_data, size_t index, const outcome *told)
{
    images_job *job = job_data;
    const char *path = job->sources->paths->pdata[index];
    if (told->bytes > 0) {
        const summary *brief = told->data;
        const findings found = {brief->width, brief->height, {0}, brief->faces, brief->face_count};
        if (!report_image(&job->report, &found, path, brief->orientation)) {
            return false;
        }
        if (brief->face_count == 0 && (job->given->blur || job->given->crop)) {
            message_note("no face in %s", stream_name(path));
        }
        if (job->old_crops) {
            old_crops_report(job->old_crops, index, brief->face_count);
        }
    }
    if (told->error) {
        report_failure(&job->report, told->error);
    }
    if (job->sources->is_batch) {
        progress_show(index + 1, job->sources->paths->len, "images");
    }
    return true;
}

static void run_images(images_job *job)
{
    static const pipeline_stage stages[] = {
        {STAGE_PARALLEL, decode_image},
        {STAGE_PARALLEL, search_image},
        {STAGE_PARALLEL, write_image},
        {STAGE_IN_ORDER, deliver_image},
    };
    const bool is_surveyed = survey_suits(job->sources);
    if (!is_surveyed) {
        finder_expect(&job->finder, NULL);
    }
    job->relay = relay_start(job->sources, print_outcome, job);
    pipeline_run(&(pipeline){
        .stages = stages,
        .stage_count = G_N_ELEMENTS(stages),
        .item_count = job->sources->paths->len,
        .thread_count = job->given->thread_count,
        .divided = job->sources,
        .job = job,
        .survey = is_surveyed ? survey_image : NULL,
        .get_ready = open_finder,
        .slot_bytes = sizeof(image_slot),
        .clear_slot = clear_slot,
    });
    relay_finish(job->relay);
}

static exit_status search_images(images_job *job)
{
    if (finder_load(&job->finder, job->given)) {
        run_images(job);
    }
    finder_close(&job->finder);
    return job->finder.status == STATUS_DONE ? report_status(&job->report) : job->finder.status;
}

static bool plan_outputs(images_job *job, clml_error *error)
{
    const settings *given = job->given;
    /* Numbered names are not known yet, so each is checked when it is written. */
    const bool is_numbered = given->crop && given->choice == CHOOSE_ALL;
    if (is_numbered && clml_output_is_stream(given->output)) {
        cli_refuse(
            "--crop into a pipe, a device or - writes one face, so it needs --best or --biggest");
    }
    return settings_plan_outputs(given, job->sources, &PICTURE_OUTPUTS, &job->plan, error) &&
           (is_numbered || outputs_spare_inputs(&job->plan, error));
}

exit_status images_run(const settings *given, const inputs *sources, FILE *only_stream)
{
    images_job job = {
        .given = given,
        .sources = sources,
        .only_stream = only_stream,
        .report = {.given = given,
                   .is_batch = sources->is_batch,
                   .has_failed = sources->has_failed},
    };
    exit_status status = STATUS_FAILED;
    clml_error error;
    if (!given->output || plan_outputs(&job, &error)) {
        if (given->crop && ranks_is_first()) {
            job.old_crops = old_crops_find(&job.plan, given->choice == CHOOSE_ALL);
        }
        status = search_images(&job);
    } else {
        message_error("%s", error.message);
    }
    old_crops_free(job.old_crops);
    outputs_clear(&job.plan);
    return status;
}
