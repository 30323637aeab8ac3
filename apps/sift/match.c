/* sift match: first every input that is in a pair becomes features, then the pairs are matched. */
#include <clml/estimate.h>
#include <clml/match_pairs.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/device.h"
#include "common/extension.h"
#include "common/json_line.h"
#include "common/message.h"
#include "common/path.h"
#include "sift/input.h"

typedef struct match_job {
    const settings *given;
    inputs *sources;
    bool is_list;
    size_t image_count; /* Inputs that are not named as feature files. */
    clml_pair_list *pairs;
    clml_output *output;
    extractor extractor;
    clml_matcher *matcher;
    picture_file *files;      /* For each input. */
    clml_features **features; /* For each input; NULL if it failed or is in no pair. */
    atomic_bool has_matched;  /* If no pair could be matched, no file is written. */
} match_job;

/* ---- Getting the features ---- */

static clml_status load_input(clml_pipeline_item *item, void *user, clml_error *error)
{
    const match_job *job = user;
    picture_file *file = &job->files[item->index];
    file->path = job->sources->paths->pdata[item->index];
    item->path = path_name(item->path);
    if (clml_pair_list_uses(job->pairs, item->index) == 0) {
        return CLML_OK;
    }
    const bool is_read =
        read_image_or_features(file, job->given, &item->picture, &job->features[item->index],
                               error) &&
        (!job->given->typed.draw || item->picture ||
         CLI_FAIL(error, "--draw needs images, but %s is a feature file", file->path));
    return is_read ? CLML_OK : CLML_ERROR_IO;
}

/* With images, the estimate is that of 'sift extract'. So both commands choose the same device, and
 * the indices of the matches fit the extracted files. */
static void estimate_input(void *user, const clml_pipeline_item *item, clml_job *sum)
{
    const match_job *job = user;
    const size_t uses = clml_pair_list_uses(job->pairs, item->index);
    if (job->image_count > 0 && uses == 0) {
        sum->seconds = INFINITY; /* The input is not read, so its size is unknown. */
    } else if (job->image_count > 0) {
        clml_sift_estimate(sum, item->image.width, item->image.height, &job->given->extraction,
                           NULL);
    }
    if (job->image_count < job->sources->paths->len) {
        const uint64_t count = job->features[item->index] ? job->features[item->index]->count : 0;
        /* Half of each of its pairs, assuming that the other input is as large. */
        clml_match_estimate(sum, count * count * uses / 2, NULL);
    }
}

static exit_status start(void *user, const clml_job *estimate, clml_pipeline *pipeline)
{
    match_job *job = user;
    const exit_status status =
        extractor_start(&job->extractor, job->given, *estimate, job->image_count > 0, pipeline);
    clml_error error;
    if (status == STATUS_DONE &&
        clml_matcher_create(job->extractor.context, &job->matcher, &error) != CLML_OK) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    return status;
}

static clml_status keep_features(clml_pipeline_item *item, void *user,
                                 G_GNUC_UNUSED clml_error *error)
{
    const match_job *job = user;
    if (item->output) {
        warn_of_empty_mask(item, job->given);
        job->features[item->index] = g_steal_pointer(&item->output);
    }
    return CLML_OK;
}

static bool report_input(void *user, size_t index, G_GNUC_UNUSED const void *result,
                         G_GNUC_UNUSED size_t bytes, const char *error)
{
    match_job *job = user;
    if (error) {
        message_error("%s", error);
        job->sources->has_failed = true;
        g_clear_pointer(&job->features[index], clml_features_free);
    }
    if (job->is_list) {
        progress_show(index + 1, job->sources->paths->len, "files");
    }
    return true;
}

/* ---- Matching and printing ---- */

/* What a homography and a fundamental matrix have in common. All is 0 if there is neither. */
typedef struct geometry {
    const char *outcome;
    const bool *inliers;
    size_t inlier_count;
    const double (*matrix)[3]; /* NULL unless one was found. */
} geometry;

static geometry geometry_of(const clml_matched_pair *pair)
{
    static const char *const outcomes[] = {"found", "too_few_matches", "degenerate", "implausible"};
    const clml_homography *h = pair->homography;
    const clml_fundamental *f = pair->fundamental;
    if (h) {
        return (geometry){outcomes[h->outcome], h->inliers, h->inlier_count,
                          h->outcome == CLML_HOMOGRAPHY_FOUND ? h->matrix : NULL};
    }
    if (f) {
        return (geometry){outcomes[f->outcome], f->inliers, f->inlier_count,
                          f->outcome == CLML_FUNDAMENTAL_FOUND ? f->matrix : NULL};
    }
    return (geometry){0};
}

static json_t *pair_json(const match_job *job, const clml_matched_pair *pair)
{
    const geometry fit = geometry_of(pair);
    json_t *matches = json_array();
    for (size_t i = 0; i < pair->matches->count; i++) {
        const clml_match *match = &pair->matches->matches[i];
        const clml_point_pair *points = &pair->points[i];
        json_array_append_new(matches,
                              json_pack("{sI sI sf sf sf sf sf sb}", "a", (json_int_t)match->a, "b",
                                        (json_int_t)match->b, "xa", points->xa, "ya", points->ya,
                                        "xb", points->xb, "yb", points->yb, "distance",
                                        match->distance, "inlier", fit.inliers && fit.inliers[i]));
    }
    json_t *line = json_object();
    json_line_set_file(line, "file_a", job->files[pair->a].path);
    json_line_set_file(line, "file_b", job->files[pair->b].path);
    json_object_set_new(line, "count_a", json_integer((json_int_t)job->features[pair->a]->count));
    json_object_set_new(line, "count_b", json_integer((json_int_t)job->features[pair->b]->count));
    json_object_set_new(line, "matches", matches);
    json_object_set_new(line, "inliers", json_integer((json_int_t)fit.inlier_count));
    json_object_set_new(line, "homography", matrix_json(pair->homography ? fit.matrix : NULL));
    json_object_set_new(line, "outcome", json_line_text(fit.outcome));
    json_object_set_new(line, "fundamental", matrix_json(pair->fundamental ? fit.matrix : NULL));
    json_object_set_new(line, "planar",
                        pair->fundamental && fit.matrix ? json_boolean(pair->fundamental->is_planar)
                                                        : json_null());
    return line;
}

static bool draw_pair(const match_job *job, const clml_matched_pair *pair, clml_error *error)
{
    clml_picture *a = NULL;
    clml_picture *b = NULL;
    clml_picture *both = NULL;
    const bool is_written = decode_in_colour(&job->files[pair->a], job->given, &a, error) &&
                            decode_in_colour(&job->files[pair->b], job->given, &b, error) &&
                            clml_match_draw(pair, &a->image, &b->image, &both, error) == CLML_OK &&
                            picture_file_write(job->given->typed.draw, &both->image, NULL, error);
    clml_picture_free(a);
    clml_picture_free(b);
    clml_picture_free(both);
    return is_written;
}

static void note_outcome(const clml_matched_pair *pair)
{
    const clml_homography *h = pair->homography;
    const clml_fundamental *f = pair->fundamental;
    if (h && h->outcome != CLML_HOMOGRAPHY_FOUND) {
        message_note("no homography: %s", clml_homography_outcome_string(h->outcome));
    } else if (f && f->outcome != CLML_FUNDAMENTAL_FOUND) {
        message_note("no fundamental matrix: %s", clml_fundamental_outcome_string(f->outcome));
    } else if (f && f->is_planar) {
        message_note("the matches show no parallax, so many fundamental matrices fit them; "
                     "--homography suits a flat scene, or a camera that only turned");
    }
}

static clml_status print_pair(const clml_matched_pair *pair, clml_output *text, void *user,
                              clml_error *error)
{
    match_job *job = user;
    job->has_matched = true;
    if (job->given->typed.draw && !draw_pair(job, pair, error)) {
        return CLML_ERROR_IO;
    }
    if (!job->is_list) {
        note_outcome(pair);
    }
    if (job->given->common.json) {
        g_autoptr(GString) line = g_string_new(NULL);
        json_line_append(line, pair_json(job, pair));
        clml_output_write_text(text, line->str, line->len);
        return CLML_OK;
    }
    return (job->is_list ? clml_match_write_colmap : clml_match_write_table)(pair, text, error);
}

static bool show_progress(const clml_progress *progress, G_GNUC_UNUSED void *user)
{
    progress_show(progress->done, progress->total, "pairs");
    return true;
}

static bool match_pairs(match_job *job, clml_error *error)
{
    const settings *given = job->given;
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.matching = &given->matching;
    options.homography = given->typed.homography ? &given->homography : NULL;
    options.fundamental = given->typed.fundamental ? &given->fundamental : NULL;
    options.on_pair = print_pair;
    options.on_pair_user = job;
    /* A bar would get mixed up with results that go to the terminal. */
    if (job->is_list && !isatty(clml_output_descriptor(job->output))) {
        options.progress = show_progress;
    }
    progress_hide();
    const clml_features *const *features = (const clml_features *const *)job->features;
    return clml_match_pairs(job->matcher, job->pairs, features, &options, job->output, error) ==
               CLML_OK &&
           (!job->has_matched ||
            clml_output_finish(g_steal_pointer(&job->output), CLML_OK, error) == CLML_OK);
}

/* ---- The command line ---- */

/* Whether the result is a list of pairs. It goes by how the inputs were named, not by how many a
 * folder happens to hold. */
static bool choose_format(settings *given)
{
    size_t file_count = 0;
    bool is_list = given->typed.list.path || given->typed.pairs || given->sequential ||
                   given->format == CLML_FEATURES_COLMAP;
    for (char *const *operand = given->operands; *operand; operand++) {
        is_list |= ++file_count > 2 || g_file_test(*operand, G_FILE_TEST_IS_DIR);
    }
    const clml_feature_format own = is_list ? CLML_FEATURES_COLMAP : CLML_FEATURES_TSV;
    const char *output = given->typed.output;
    const char *drawn = given->typed.draw;
    static const char *const other_outputs[] = {".key", ".sift", ".npz", ".gz", NULL};
    const cli_rule rules[] = {
        {!is_list && file_count < 2, "'sift match' takes two files, or a folder"},
        {given->format != CLML_FEATURES_AUTO && given->common.json,
         "choose either --format or --json"},
        {given->format != CLML_FEATURES_AUTO && given->format != own,
         "matches are written as tsv for two files, as colmap for any number, or with --json"},
        {drawn && is_list, "--draw takes two images, not a list of pairs"},
        {drawn && g_strcmp0(drawn, "-") != 0 &&
             !extension_is_one_of(drawn, PICTURE_OUTPUTS.extensions),
         "--draw takes a file that ends in .png, .jpg, .webp, .tif, .heic or .avif"},
        {output && (g_str_has_suffix(output, "/") || g_file_test(output, G_FILE_TEST_IS_DIR)),
         "for matches, -o takes a file, not a folder"},
        {output && extension_is_one_of(output, PICTURE_OUTPUTS.replaced),
         "-o takes the matches as text; for a picture, use --draw"},
        {output && extension_is_one_of(output, other_outputs),
         "-o takes the matches as plain text, so give it a name such as matches.txt"},
    };
    cli_enforce(rules, G_N_ELEMENTS(rules));
    /* The indices must be those of 'sift extract --format colmap'. */
    given->decoding.ignore_orientation |= is_list && !given->common.json;
    return is_list;
}

/* Compares file names by their numbers, so that frame2 comes before frame10. */
static int compare_naturally(const void *first, const void *second)
{
    const char *const paths[] = {*(char *const *)first, *(char *const *)second};
    g_autofree char *text_a = g_utf8_make_valid(paths[0], -1);
    g_autofree char *text_b = g_utf8_make_valid(paths[1], -1);
    g_autofree char *key_a = g_utf8_collate_key_for_filename(text_a, -1);
    g_autofree char *key_b = g_utf8_collate_key_for_filename(text_b, -1);
    const int order = strcmp(key_a, key_b);
    return order != 0 ? order : strcmp(paths[0], paths[1]);
}

/* For --sequential. The files of each folder are sorted by their numbers. Files on the command line
 * keep their order, with a warning if that is alphabetical, as from a wildcard, and not numerical.
 */
static void sort_sequence(char *const *operands, const inputs *sources)
{
    char **paths = (char **)sources->paths->pdata;
    const size_t count = sources->paths->len;
    for (size_t next = 0; *operands && next < count; operands++) {
        g_autofree char *folder = g_build_filename(*operands, "/", NULL);
        const size_t first = next;
        while (next < count && g_str_has_prefix(paths[next], folder)) {
            next++;
        }
        qsort(paths + first, next - first, sizeof *paths, compare_naturally);
        next += strcmp(*operands, paths[first]) == 0;
    }
    size_t misplaced = 0;
    for (size_t i = count - 1; i > 0; i--) {
        if (strcmp(paths[i - 1], paths[i]) > 0) {
            return;
        }
        misplaced = compare_naturally(&paths[i - 1], &paths[i]) > 0 ? i : misplaced;
    }
    if (misplaced > 0) {
        message_warning("--sequential keeps the order given, with %s before %s; for the order of "
                        "their numbers, name their folder instead",
                        paths[misplaced - 1], paths[misplaced]);
    }
}

/* An input's path below the root. A feature file such as a.png.txt gets its image's name. */
static char *list_name(const inputs *sources, size_t index)
{
    char *name = inputs_relative_path(sources, index);
    g_autofree char *stem = g_strndup(name, extension_find(name) - name);
    if (clml_file_is_features(name) && extension_is_one_of(stem, PICTURE_OUTPUTS.replaced)) {
        name[strlen(stem)] = '\0';
    }
    return name;
}

static bool list_pairs(match_job *job, clml_error *error)
{
    const settings *given = job->given;
    const clml_names paths = {(const char *const *)job->sources->paths->pdata,
                              job->sources->paths->len};
    g_auto(GStrv) items = g_new0(char *, paths.count + 1);
    for (size_t i = 0; i < paths.count; i++) {
        items[i] = list_name(job->sources, i);
    }
    const clml_names names = cli_names(items);
    const clml_status status =
        given->typed.pairs ? clml_pair_list_load(given->typed.pairs, given->typed.list.encoding,
                                                 names, paths, &job->pairs, error)
                           : clml_pair_list_create(names, given->sequential, &job->pairs, error);
    if (status == CLML_OK && clml_pair_list_count(job->pairs) == 0) {
        return CLI_FAIL(error, "found only %s, and nothing to match it with", items[0]);
    }
    return status == CLML_OK && (!job->is_list || given->common.json ||
                                 clml_pair_list_check_colmap(job->pairs, error) == CLML_OK);
}

static bool prepare(match_job *job, clml_error *error)
{
    const settings *given = job->given;
    for (size_t i = 0; i < job->sources->paths->len; i++) {
        outputs_protect(job->sources->paths->pdata[i]);
        job->image_count += !extension_is_one_of(job->sources->paths->pdata[i], FEATURE_EXTENSIONS);
    }
    const char *path = given->typed.output ? given->typed.output : "-";
    return list_pairs(job, error) && outputs_prepare(path, error) &&
           clml_output_create(path, 0, &job->output, error) == CLML_OK;
}

static exit_status get_features(match_job *job)
{
    const GPtrArray *paths = job->sources->paths;
    /* An image's size is known at once, but a feature file's only after it is read. */
    const exit_status prepared =
        job->image_count > 0
            ? STATUS_DONE
            : device_prepare(&job->given->common, (const char *const *)paths->pdata, paths->len);
    if (prepared != STATUS_DONE) {
        return prepared;
    }
    const exit_status status = batch_run(&(batch){
        .sources = job->sources,
        .thread_limit = job->given->common.thread_limit,
        .job = job,
        .load = load_input,
        .estimate = estimate_input,
        .start = start,
        .process = keep_features,
        .print = report_input,
        .always_estimates = paths->len == 2,
    });
    g_clear_pointer(&job->extractor.sift, clml_sift_destroy); /* Matching can use its memory. */
    return status;
}

exit_status match_run(settings *given, inputs *sources)
{
    if (given->sequential) {
        sort_sequence(given->operands, sources);
    }
    const size_t count = sources->paths->len;
    match_job job = {.given = given,
                     .sources = sources,
                     .is_list = choose_format(given),
                     .files = g_new0(picture_file, count),
                     .features = g_new0(clml_features *, count)};
    exit_status status = STATUS_FAILED;
    clml_error error;
    const bool is_prepared = prepare(&job, &error);
    if (is_prepared) {
        status = get_features(&job);
    }
    if (!is_prepared || (status == STATUS_DONE && !match_pairs(&job, &error))) {
        message_error("%s", error.message);
        status = STATUS_FAILED;
    }
    for (size_t i = 0; i < count; i++) {
        picture_file_clear(&job.files[i]);
        clml_features_free(job.features[i]);
    }
    g_free(job.files);
    g_free(job.features);
    clml_matcher_destroy(job.matcher);
    extractor_close(&job.extractor, given);
    clml_output_destroy(job.output);
    clml_pair_list_destroy(job.pairs);
    return status;
}
