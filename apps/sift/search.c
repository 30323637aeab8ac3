/* sift search: the query becomes features, and the library does the rest. */
#include <clml/estimate.h>
#include <clml/search.h>

#include "common/heap.h"
#include "common/json_line.h"
#include "common/message.h"
#include "common/path.h"
#include "sift/input.h"

static bool show_progress(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    progress_show(progress->done, progress->total, "files");
    return true;
}

static void print_match(const clml_search_match *match, bool is_json)
{
    if (!is_json) {
        clml_output_printf(cli_stdout(), "%zu %s\n", match->inlier_count, match->path);
        return;
    }
    json_t *line = json_object();
    json_line_set_file(line, "file", match->path);
    json_object_set_new(line, "inliers", json_integer((json_int_t)match->inlier_count));
    json_object_set_new(line, "homography", matrix_json(match->is_planar ? match->matrix : NULL));
    json_object_set_new(line, "fundamental", matrix_json(match->is_planar ? NULL : match->matrix));
    json_line_write(cli_stdout(), line);
}

static exit_status search(const settings *given, clml_context *context, const clml_features *query)
{
    clml_search_options options = CLML_SEARCH_OPTIONS_INIT;
    options.extraction = &given->extraction;
    options.decoding = &given->decoding;
    options.reading = &given->reading;
    options.min_inliers = given->min_inliers;
    options.progress = show_progress;
    if (query->count < options.min_inliers) {
        message_warning("%s has only %zu keypoints, too few to be found anywhere",
                        path_name(given->operands[0]), query->count);
    }
    clml_search_result *result;
    clml_error error;
    const clml_status status = clml_search_pictures(context, query, cli_names(given->operands + 1),
                                                    &options, &result, &error);
    progress_hide();
    if (status != CLML_OK) {
        return cli_report(status, &error);
    }
    for (size_t i = 0; i < result->failures.count; i++) {
        message_error("%s", result->failures.items[i]);
    }
    if (given->common.verbose) {
        message_note("searched %zu from stored features and %zu from pictures",
                     result->reused_count, result->extracted_count);
    }
    for (size_t i = 0; i < result->count; i++) {
        print_match(&result->matches[i], given->common.json);
    }
    const bool has_failed = result->failures.count > 0;
    clml_search_result_free(result);
    return has_failed ? STATUS_FAILED : STATUS_DONE;
}

static exit_status extract_query(extractor *tools, const settings *given, const clml_image *image,
                                 clml_features **out)
{
    clml_error error;
    clml_status status = clml_sift_create(tools->context, &given->extraction, &tools->sift, &error);
    if (status == CLML_OK) {
        status = clml_sift_extract(tools->sift, image, tools->mask ? &tools->mask->image : NULL,
                                   out, &error);
    }
    g_clear_pointer(&tools->sift, clml_sift_destroy);
    if (status != CLML_OK) {
        message_error("%s: %s", path_name(given->operands[0]), error.message);
    }
    return status == CLML_OK ? STATUS_DONE : STATUS_FAILED;
}

exit_status search_run(const settings *given)
{
    const clml_names operands = cli_names(given->operands);
    const cli_rule rules[] = {
        {operands.count < 2 || g_file_test(operands.items[0], G_FILE_TEST_IS_DIR),
         "'sift search' takes a picture or a feature file, and then the folder to search"},
        {operands.count >= 2 && path_count_standard(cli_names(given->operands + 1)) > 0,
         "only the query can come from standard input (-)"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
    heap_reuse_freed_memory();
    picture_file file = {.path = operands.items[0]};
    clml_picture *picture = NULL;
    clml_features *query = NULL;
    extractor tools = {0};
    exit_status status = STATUS_FAILED;
    clml_error error;
    if (read_image_or_features(&file, given, &picture, &query, &error) &&
        (picture || !given->typed.mask ||
         CLI_FAIL(&error, "--mask needs a picture, but %s is a feature file", file.path))) {
        clml_job job = {0}; /* The folder's work is unknown, and counts as long. */
        clml_match_estimate(&job, UINT64_MAX, NULL);
        status = extractor_open(&tools, given, job);
    } else {
        message_error("%s", error.message);
    }
    if (status == STATUS_DONE && picture) {
        status = extract_query(&tools, given, &picture->image, &query);
    }
    if (status == STATUS_DONE) {
        status = search(given, tools.context, query);
    }
    clml_features_free(query);
    clml_picture_free(picture);
    picture_file_clear(&file);
    extractor_close(&tools, given);
    return status;
}
