/* sift extract and sift convert, which differ only in where the features come from. */
#include <clml/estimate.h>
#include <string.h>

#include "common/extension.h"
#include "common/json_line.h"
#include "common/message.h"
#include "common/path.h"
#include "sift/input.h"

typedef struct extract_job {
    const settings *given;
    inputs *sources;
    char **files; /* NULL if the features go to standard output. */
    char **drawings;
    extractor extractor;
    bool has_header;
} extract_job;

static json_t *keypoints_json(const clml_features *features)
{
    static const char digits[] = "0123456789abcdef";
    json_t *all = json_array();
    const uint8_t *byte = features->descriptors;
    for (size_t i = 0; i < features->count; i++) {
        const clml_keypoint *point = &features->keypoints[i];
        char hex[2 * CLML_SIFT_DESCRIPTOR_BYTES + 1] = "";
        for (size_t j = 0; j < CLML_SIFT_DESCRIPTOR_BYTES; j++, byte++) {
            hex[2 * j] = digits[*byte / 16];
            hex[2 * j + 1] = digits[*byte % 16];
        }
        json_array_append_new(all, json_pack("{sf sf sf sf sf si si ss}", "x", point->x, "y",
                                             point->y, "size", point->size, "angle", point->angle,
                                             "response", point->response, "octave", point->octave,
                                             "layer", point->layer, "descriptor_hex", hex));
    }
    return all;
}

static json_t *integer_if_known(uint32_t value)
{
    return value ? json_integer(value) : json_null();
}

/* The line names `output` or, if that is NULL, holds the features. */
static void append_json(batch_input *input, const clml_features *features, uint32_t orientation,
                        const char *output)
{
    json_t *line = json_object();
    json_line_set_file(line, "file", input->file.path);
    json_object_set_new(line, "width", integer_if_known(features->image_width));
    json_object_set_new(line, "height", integer_if_known(features->image_height));
    json_object_set_new(line, "orientation", integer_if_known(orientation));
    json_object_set_new(line, "count", json_integer((json_int_t)features->count));
    if (output) {
        json_line_set_file(line, "output", output);
    } else {
        json_object_set_new(line, "keypoints", keypoints_json(features));
    }
    json_line_append(input->result, line);
}

/* In a folder the user did not choose the name, and a data set may keep its labels or depth maps
 * under it. */
static bool may_replace(const extract_job *job, const char *path, clml_error *error)
{
    if (strcmp(path, job->given->typed.output) == 0 || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        clml_output_is_own(path)) {
        return true;
    }
    clml_features *earlier = NULL;
    const bool has_features = clml_features_load(path, NULL, &earlier, NULL) == CLML_OK;
    clml_features_free(earlier);
    return has_features ||
           CLI_FAIL(error,
                    "will not replace %s, since it is not a feature file; delete it, or give -o "
                    "another folder",
                    path);
}

/* Writes the input's feature file, or leaves its text for standard output in its result. */
static bool write_features(const extract_job *job, batch_input *input,
                           const clml_features *features, uint32_t orientation, clml_error *error)
{
    const char *path = job->files ? job->files[input->index] : NULL;
    clml_feature_write_options options = CLML_FEATURE_WRITE_OPTIONS_INIT;
    options.format = job->given->format;
    options.image_path = !path && job->sources->is_batch ? input->file.path : NULL;
    if (path && (!outputs_prepare(path, error) || !may_replace(job, path, error) ||
                 clml_features_save(features, path, &options, error) != CLML_OK)) {
        return false;
    }
    if (job->given->common.json) {
        append_json(input, features, orientation, path);
    } else if (!path) {
        clml_bytes *encoded;
        if (clml_features_encode(features, &options, &encoded, error) != CLML_OK) {
            return false;
        }
        g_string_append_len(input->result, (const char *)encoded->data, (gssize)encoded->size);
        clml_bytes_free(encoded);
    }
    return true;
}

static bool draw_keypoints(const extract_job *job, const batch_input *input,
                           const clml_features *features, clml_error *error)
{
    clml_picture *photo = NULL;
    clml_picture *drawn = NULL;
    const bool is_written =
        decode_in_colour(&input->file, job->given, &photo, error) &&
        clml_sift_draw(features, &photo->image, &drawn, error) == CLML_OK &&
        picture_file_write(job->drawings[input->index], &drawn->image, photo, error);
    clml_picture_free(photo);
    clml_picture_free(drawn);
    return is_written;
}

/* sift convert needs no device, so it does all its work here. */
static clml_status load_input(clml_pipeline_item *item, void *user, clml_error *error)
{
    const extract_job *job = user;
    batch_input *input = item->user;
    input->file.path = item->path;
    item->path = path_name(item->path);
    clml_features *features = NULL;
    const bool is_done =
        job->given->command == COMMAND_EXTRACT
            ? read_image(&input->file, &job->given->decoding, &item->picture, error)
            : read_features(&input->file, &job->given->reading, &features, error) &&
                  write_features(job, input, features, 0, error);
    clml_features_free(features);
    return is_done ? CLML_OK : CLML_ERROR_IO;
}

static void estimate_image(void *user, const clml_pipeline_item *item, clml_job *sum)
{
    const extract_job *job = user;
    clml_sift_estimate(sum, item->image.width, item->image.height, &job->given->extraction, NULL);
}

static exit_status start(void *user, const clml_job *estimate, clml_pipeline *pipeline)
{
    extract_job *job = user;
    return extractor_start(&job->extractor, job->given, *estimate,
                           job->given->command == COMMAND_EXTRACT, pipeline);
}

static clml_status write_extracted(clml_pipeline_item *item, void *user, clml_error *error)
{
    const extract_job *job = user;
    warn_of_empty_mask(item, job->given);
    const bool is_written =
        (!job->given->typed.draw || draw_keypoints(job, item->user, item->output, error)) &&
        write_features(job, item->user, item->output, item->picture->orientation, error);
    return is_written ? CLML_OK : CLML_ERROR_IO;
}

static bool print_result(void *user, size_t index, const void *result, size_t bytes,
                         const char *error)
{
    extract_job *job = user;
    if (error) {
        message_error("%s", error);
        job->sources->has_failed = true;
    } else if (bytes > 0) {
        const char *text = result;
        const char *header_end = job->has_header ? memchr(text, '\n', bytes) : NULL;
        const size_t skipped = header_end ? header_end + 1 - text : 0;
        progress_hide();
        if (memchr(text, 0, bytes)) { /* An .npz file. */
            clml_output_write(cli_stdout(), text, bytes, NULL);
        } else {
            clml_output_write_text(cli_stdout(), text + skipped, bytes - skipped);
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
    return given->typed.output && !path_is_standard(given->typed.output);
}

static void choose_format(settings *given, const inputs *sources)
{
    const bool may_be_file =
        has_output_file(given) && !g_file_test(given->typed.output, G_FILE_TEST_IS_DIR);
    const bool is_one_file = may_be_file && !sources->is_batch;
    if (given->format == CLML_FEATURES_AUTO && is_one_file) {
        given->format = clml_feature_format_of_path(given->typed.output);
    }
    given->format = given->format == CLML_FEATURES_AUTO ? CLML_FEATURES_TSV : given->format;
    /* COLMAP knows nothing of EXIF orientation. */
    given->decoding.ignore_orientation |= given->format == CLML_FEATURES_COLMAP;

    const bool needs_files = given->format != CLML_FEATURES_TSV && !has_output_file(given);
    const cli_rule rules[] = {
        {needs_files && sources->is_batch, "this format holds one image, so give -o FOLDER"},
        {may_be_file && sources->is_batch &&
             extension_is_one_of(given->typed.output, FEATURE_EXTENSIONS),
         "with several inputs, -o takes a folder; choose its files' format with --format"},
        {needs_files && given->common.json, "--format with --json needs -o, for the features"},
        {is_one_file && extension_is_one_of(given->typed.output, PICTURE_OUTPUTS.replaced),
         "-o takes a feature file; for a picture, use --draw"},
        {is_one_file && g_str_has_suffix(given->typed.output, ".gz"),
         "-o does not compress the file; use --format, and pipe the output to gzip"},
        {given->typed.keypoints && sources->is_batch, "--keypoints goes with one image"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
}

static bool plan(const extract_job *job, const char *target, const output_kind *kind, char ***out,
                 clml_error *error)
{
    *out = outputs_plan(job->sources, target, kind, error);
    return *out && outputs_spare_inputs(*out, error);
}

/* An input such as a.tsv does not tell its image's extension. */
static void warn_of_colmap_names(const extract_job *job)
{
    for (size_t i = 0; i < job->sources->paths->len; i++) {
        const char *path = job->files[i];
        if (!clml_file_is_features(path) && strcmp(path, job->given->typed.output) != 0) {
            message_warning("COLMAP looks for names like a.jpg.txt, with the image's extension, so "
                            "rename files such as %s",
                            path);
            return;
        }
    }
}

static bool plan_outputs(extract_job *job, clml_error *error)
{
    static const char *const no_extensions[] = {NULL};
    const settings *given = job->given;
    if (given->typed.draw &&
        !plan(job, given->typed.draw, &PICTURE_OUTPUTS, &job->drawings, error)) {
        return false;
    }
    if (!has_output_file(given)) {
        return true;
    }
    /* A single file may have any extension. */
    const char *own_extension = job->sources->is_batch ? "" : extension_find(given->typed.output);
    const char *const extensions[] = {clml_feature_format_extension(given->format),
                                      *own_extension ? own_extension : NULL, NULL};
    output_kind kind = {extensions, PICTURE_OUTPUTS.replaced};
    if (given->command == COMMAND_CONVERT) {
        kind.replaced = FEATURE_EXTENSIONS;
    } else if (given->format == CLML_FEATURES_COLMAP) {
        kind.replaced = no_extensions; /* It looks for a.png.txt. */
    }
    if (!plan(job, given->typed.output, &kind, &job->files, error)) {
        return false;
    }
    if (given->command == COMMAND_CONVERT && given->format == CLML_FEATURES_COLMAP) {
        warn_of_colmap_names(job);
    }
    return true;
}

exit_status extract_run(settings *given, inputs *sources)
{
    choose_format(given, sources);
    const bool is_extract = given->command == COMMAND_EXTRACT;
    if (!is_extract) { /* The context of sift convert only carries --threads. */
        given->common.device = (char *)"ref";
    }
    extract_job job = {.given = given, .sources = sources};
    exit_status status = STATUS_FAILED;
    clml_error error;
    if (plan_outputs(&job, &error)) {
        status = batch_run(&(batch){
            .sources = sources,
            .thread_limit = given->common.thread_limit,
            .job = &job,
            .load = load_input,
            .estimate = is_extract ? estimate_image : NULL,
            .start = start,
            .process = is_extract ? write_extracted : NULL,
            .print = print_result,
        });
    } else {
        message_error("%s", error.message);
    }
    extractor_close(&job.extractor, given);
    return status;
}
