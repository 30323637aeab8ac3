#include "sift/extract.h"

#include <stdlib.h>
#include <string.h>

#include "common/ending.h"
#include "common/message.h"
#include "common/pipeline.h"
#include "common/relay.h"
#include "common/stream.h"
#include "sift/extractor.h"
#include "sift/report.h"

static const char *const ENDING_OF[] = {
    [CLML_FEATURES_TSV] = ".tsv",    [CLML_FEATURES_LOWE] = ".key",
    [CLML_FEATURES_COLMAP] = ".txt", [CLML_FEATURES_VLFEAT] = ".sift",
    [CLML_FEATURES_NPZ] = ".npz",
};

typedef struct extract_job {
    const settings *given;
    const inputs *sources;
    outputs files; /* Without paths if the features go to standard output. */
    outputs drawings;
    extractor extractor;
    relay *relay;
    exit_status status;
    bool has_header;
} extract_job;

typedef struct extract_slot {
    view input;
    clml_bytes *encoded;
    char *text; /* For standard output, unless `encoded` goes there as it is. */
    size_t text_bytes;
    bool is_sound; /* If not, the error waits for its turn to be reported. */
    clml_error error;
} extract_slot;

static void clear_slot(G_GNUC_UNUSED void *job_data, void *slot_data)
{
    extract_slot *slot = slot_data;
    view_clear(&slot->input);
    g_clear_pointer(&slot->encoded, clml_bytes_free);
    g_clear_pointer(&slot->text, free);
}

static bool read_input(void *job_data, void *slot_data, size_t index)
{
    const extract_job *job = job_data;
    extract_slot *slot = slot_data;
    const settings *given = job->given;
    const char *path = job->sources->paths->pdata[index];
    clear_slot(job_data, slot);
    slot->is_sound = given->command == COMMAND_CONVERT
                         ? view_read_features(&slot->input, path, &given->reading, &slot->error)
                         : view_read_image(&slot->input, path, &given->decoding, &slot->error);
    return true;
}

static bool survey_input(void *job_data, void *slot_data, size_t index)
{
    extract_job *job = job_data;
    const extract_slot *slot = slot_data;
    extractor_expect(&job->extractor, &slot->input);
    return survey_goes_on(&job->extractor.expected, job->sources, index, slot->input.grey);
}

static bool open_extractor(void *job_data)
{
    extract_job *job = job_data;
    if (job->given->command == COMMAND_EXTRACT) {
        job->status = extractor_open(&job->extractor, job->sources->paths->len);
    }
    return job->status == STATUS_DONE;
}

static bool find_features(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    extract_job *job = job_data;
    extract_slot *slot = slot_data;
    slot->is_sound = slot->is_sound && extractor_run(&job->extractor, &slot->input, &slot->error);
    return true;
}

static bool render(const extract_job *job, extract_slot *slot, const char *output)
{
    FILE *stream = report_begin(&slot->text, &slot->text_bytes, &slot->error);
    if (stream && job->given->common.json) {
        report_features_json(stream, &slot->input, output);
    } else if (stream) {
        report_labelled_table(stream, slot->encoded, slot->input.file.path);
    }
    return stream && report_end(stream, &slot->error);
}

static bool write_outputs(void *job_data, void *slot_data, size_t index)
{
    const extract_job *job = job_data;
    extract_slot *slot = slot_data;
    const settings *given = job->given;
    clml_feature_write_options options = CLML_FEATURE_WRITE_OPTIONS_INIT;
    options.format = given->format;
    if (slot->is_sound && (job->files.paths || !given->common.json)) {
        slot->is_sound = clml_features_encode(slot->input.features, &options, &slot->encoded,
                                              &slot->error) == CLML_OK;
    }
    if (slot->is_sound && given->draw_path) {
        slot->is_sound = view_draw(&slot->input, given, &job->drawings,
                                   job->drawings.paths->pdata[index], &slot->error);
    }
    const char *path = job->files.paths ? job->files.paths->pdata[index] : NULL;
    if (slot->is_sound && path) {
        slot->is_sound = outputs_prepare(&job->files, path, &slot->error) &&
                         clml_output_save(path, slot->encoded->data, slot->encoded->size,
                                          &slot->error) == CLML_OK;
    }
    if (slot->is_sound && (given->common.json || (!path && job->sources->is_batch))) {
        slot->is_sound = render(job, slot, path);
    }
    return true;
}

static bool deliver(void *job_data, void *slot_data, size_t index)
{
    const extract_job *job = job_data;
    const extract_slot *slot = slot_data;
    outcome own = {0};
    if (!slot->is_sound) {
        own.error = slot->error.message;
    } else if (slot->text) {
        own = (outcome){slot->text, slot->text_bytes, NULL};
    } else if (!job->files.paths) {
        own = (outcome){slot->encoded->data, slot->encoded->size, NULL};
    }
    return relay_pass(job->relay, index, &own);
}

static bool print_outcome(void *job_data, size_t index, const outcome *told)
{
    extract_job *job = job_data;
    if (told->error) {
        message_error("%s", told->error);
        job->status = STATUS_FAILED;
    } else if (told->bytes > 0) {
        const char *text = told->data;
        const char *header_end = job->has_header ? memchr(text, '\n', told->bytes) : NULL;
        const size_t skipped = header_end ? header_end + 1 - text : 0;
        progress_hide();
        if (memchr(text, 0, told->bytes)) { /* An .npz file. */
            clml_output_write(cli_stdout(), text, told->bytes, NULL);
        } else {
            clml_output_write_text(cli_stdout(), text + skipped, told->bytes - skipped);
        }
        job->has_header = !job->given->common.json;
    }
    if (job->sources->is_batch) {
        progress_show(index + 1, job->sources->paths->len, "files");
    }
    return cli_flush();
}

static bool has_output_file(const settings *given)
{
    return given->output && !stream_is_standard(given->output);
}

static void settle_format(settings *given, const inputs *sources)
{
    const bool may_be_file =
        has_output_file(given) && !g_file_test(given->output, G_FILE_TEST_IS_DIR);
    const bool is_one_file = may_be_file && !sources->is_batch;
    if (given->format == CLML_FEATURES_AUTO && is_one_file) {
        given->format = clml_feature_format_of_path(given->output);
    }
    if (given->format == CLML_FEATURES_AUTO) {
        given->format = CLML_FEATURES_TSV;
    }
    /* COLMAP knows nothing of EXIF orientation. */
    given->decoding.ignore_orientation |= given->format == CLML_FEATURES_COLMAP;

    const bool needs_files = given->format != CLML_FEATURES_TSV && !has_output_file(given);
    const cli_rule rules[] = {
        {needs_files && sources->is_batch, "this format holds one image, so give -o FOLDER"},
        {may_be_file && sources->is_batch && ending_is_one_of(given->output, FEATURE_ENDINGS),
         "with several inputs, -o takes a folder; choose its files' format with --format"},
        {needs_files && given->common.json, "--format with --json needs -o, for the features"},
        {is_one_file && ending_is_one_of(given->output, PICTURE_OUTPUTS.replaced),
         "-o takes a feature file; for a picture, use --draw"},
        {is_one_file && g_str_has_suffix(given->output, ".gz"),
         "-o does not pack the file; use --format, and pipe the output to gzip"},
        {given->keypoints_path && sources->is_batch, "--keypoints goes with one image"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

static bool plan(const extract_job *job, const char *target, const output_kind *kind, outputs *out,
                 clml_error *error)
{
    if (!outputs_plan(job->sources, target, kind, out, error)) {
        return false;
    }
    outputs_protect(out, job->given->mask_path);
    outputs_protect(out, job->given->keypoints_path);
    outputs_protect(out, job->given->list.path);
    return outputs_spare_inputs(out, error);
}

/* A name such as a.tsv has lost its image's ending. */
static void warn_of_colmap_names(const extract_job *job)
{
    for (size_t i = 0; i < job->files.paths->len; i++) {
        const char *path = job->files.paths->pdata[i];
        if (!view_is_named_features(path) && strcmp(path, job->given->output) != 0) {
            message_warning("COLMAP looks for names like a.jpg.txt, with the image's ending, so "
                            "rename files such as %s",
                            path);
            return;
        }
    }
}

static bool plan_outputs(extract_job *job, clml_error *error)
{
    static const char *const no_endings[] = {NULL};
    const settings *given = job->given;
    if (given->draw_path && !plan(job, given->draw_path, &PICTURE_OUTPUTS, &job->drawings, error)) {
        return false;
    }
    if (!has_output_file(given)) {
        return true;
    }
    /* A single file may have any ending. */
    const char *own_ending = job->sources->is_batch ? "" : ending_find(given->output);
    const char *const endings[] = {ENDING_OF[given->format], *own_ending ? own_ending : NULL, NULL};
    output_kind kind = {endings, PICTURE_OUTPUTS.replaced};
    if (given->command == COMMAND_CONVERT) {
        kind.replaced = FEATURE_ENDINGS;
    } else if (given->format == CLML_FEATURES_COLMAP) {
        kind.replaced = no_endings; /* It looks for a.png.txt. */
    }
    if (!plan(job, given->output, &kind, &job->files, error)) {
        return false;
    }
    if (given->command == COMMAND_CONVERT && given->format == CLML_FEATURES_COLMAP) {
        warn_of_colmap_names(job);
    }
    return true;
}

exit_status extract_run(settings *given, const inputs *sources)
{
    static const pipeline_stage stages[] = {
        {STAGE_PARALLEL, read_input},
        {STAGE_PARALLEL, find_features},
        {STAGE_PARALLEL, write_outputs},
        {STAGE_IN_ORDER, deliver},
    };
    settle_format(given, sources);
    extract_job job = {.given = given, .sources = sources, .extractor = {.given = given}};
    const bool is_surveyed = given->command == COMMAND_EXTRACT && survey_suits(sources);
    clml_error error;
    if (plan_outputs(&job, &error)) {
        job.relay = relay_start(sources, print_outcome, &job);
        pipeline_run(&(pipeline){
            .stages = stages,
            .stage_count = G_N_ELEMENTS(stages),
            .item_count = sources->paths->len,
            .thread_count = given->thread_count,
            .divided = sources,
            .job = &job,
            .survey = is_surveyed ? survey_input : NULL,
            .get_ready = open_extractor,
            .slot_bytes = sizeof(extract_slot),
            .clear_slot = clear_slot,
        });
        relay_finish(job.relay);
    } else {
        message_error("%s", error.message);
        job.status = STATUS_FAILED;
    }
    extractor_close(&job.extractor);
    outputs_clear(&job.files);
    outputs_clear(&job.drawings);
    return job.status;
}
