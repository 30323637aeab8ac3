/* sift match: first every input that is in a pair becomes features, then the pairs are matched. */
#include "sift/matching.h"

#include <clml/estimate.h>
#include <clml/match_pairs.h>
#include <float.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/ending.h"
#include "common/json_line.h"
#include "common/message.h"
#include "common/pipeline.h"
#include "sift/extractor.h"

typedef struct match_job {
    const settings *given;
    const inputs *sources;
    bool is_list;
    clml_pair_list *pairs;
    outputs guard;
    clml_output *output;
    extractor extractor;
    clml_matcher *matcher;
    size_t image_count; /* Of the inputs that are not named as feature files. */
    view *views;        /* For each input; without features if it failed or is in no pair. */
    exit_status status;
    atomic_bool has_matched;
    clml_homography_outcome outcome; /* Of a lone pair. */
} match_job;

typedef struct match_slot {
    bool is_sound; /* If not, the error waits for its turn to be reported. */
    clml_error error;
} match_slot;

static void clear_slot(G_GNUC_UNUSED void *job_data, G_GNUC_UNUSED void *slot_data)
{
}

/* With images, the job is sized as 'sift extract' would size it. So both take one device, and the
 * indices of the matches fit the extracted files. */
static bool survey_input(void *job_data, G_GNUC_UNUSED void *slot_data, size_t index)
{
    match_job *job = job_data;
    const size_t uses = clml_pair_list_uses(job->pairs, index);
    const view *input = &job->views[index];
    clml_job *expected = &job->extractor.expected.job;
    if (job->image_count > 0 && uses == 0) {
        expected->seconds = INFINITY; /* It is not read, so its size is unknown. */
    }
    if (job->image_count > 0) {
        extractor_expect(&job->extractor, input);
    }
    if (job->image_count < job->sources->paths->len) {
        const uint64_t count = input->features ? input->features->count : 0;
        /* Its half of each of its pairs, if the other side is as large. */
        clml_match_estimate(expected, count * count * uses / 2, NULL);
    }
    return survey_goes_on(&job->extractor.expected, job->sources, index, input->grey);
}

static bool open_device(void *job_data)
{
    match_job *job = job_data;
    job->status = extractor_open(&job->extractor, job->image_count);
    clml_error error;
    if (job->status == STATUS_DONE &&
        clml_matcher_create(job->extractor.context, &job->matcher, &error) != CLML_OK) {
        message_error("%s", error.message);
        job->status = STATUS_FAILED;
    }
    return job->status == STATUS_DONE;
}

static bool read_input(void *job_data, void *slot_data, size_t index)
{
    const match_job *job = job_data;
    match_slot *slot = slot_data;
    view *input = &job->views[index];
    const char *path = job->sources->paths->pdata[index];
    slot->is_sound = clml_pair_list_uses(job->pairs, index) == 0 ||
                     view_read_either(input, path, job->given, &slot->error);
    if (slot->is_sound && job->given->draw_path && !input->grey) {
        slot->is_sound = FAIL(&slot->error, "--draw needs images, but %s is a feature file", path);
    }
    return true;
}

static bool find_features(void *job_data, void *slot_data, size_t index)
{
    match_job *job = job_data;
    match_slot *slot = slot_data;
    slot->is_sound =
        slot->is_sound && extractor_run(&job->extractor, &job->views[index], &slot->error);
    return true;
}

static bool report_input(void *job_data, void *slot_data, size_t index)
{
    match_job *job = job_data;
    const match_slot *slot = slot_data;
    if (!slot->is_sound) {
        message_error("%s", slot->error.message);
        job->status = STATUS_FAILED;
        view_clear(&job->views[index]);
    }
    if (job->is_list) {
        progress_show(index + 1, job->sources->paths->len, "files");
    }
    return true;
}

static json_t *matrix_json(const clml_homography *homography)
{
    if (!homography || homography->outcome != CLML_HOMOGRAPHY_FOUND) {
        return json_null();
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < 3; i++) {
        const double *row = homography->matrix[i];
        json_array_append_new(rows, json_pack("[fff]", row[0], row[1], row[2]));
    }
    return rows;
}

static json_t *pair_json(const clml_matched_pair *pair, const view *a, const view *b)
{
    static const char *const outcomes[] = {"found", "too_few_matches", "degenerate", "implausible"};
    const clml_homography *homography = pair->homography;
    json_t *matches = json_array();
    for (size_t i = 0; i < pair->matches->count; i++) {
        const clml_match *match = &pair->matches->matches[i];
        const clml_point_pair *points = &pair->points[i];
        json_array_append_new(
            matches, json_pack("{sI sI sf sf sf sf sf sb}", "a", (json_int_t)match->a, "b",
                               (json_int_t)match->b, "xa", points->xa, "ya", points->ya, "xb",
                               points->xb, "yb", points->yb, "distance", match->distance, "inlier",
                               homography && homography->inliers[i]));
    }
    json_t *line = json_object();
    json_line_set_file(line, "file_a", a->file.path);
    json_line_set_file(line, "file_b", b->file.path);
    json_object_set_new(line, "count_a", json_integer((json_int_t)a->features->count));
    json_object_set_new(line, "count_b", json_integer((json_int_t)b->features->count));
    json_object_set_new(line, "matches", matches);
    json_object_set_new(line, "inliers",
                        json_integer(homography ? (json_int_t)homography->inlier_count : 0));
    json_object_set_new(line, "homography", matrix_json(homography));
    json_object_set_new(line, "outcome",
                        json_line_text(homography ? outcomes[homography->outcome] : NULL));
    return line;
}

static bool draw_pair(const match_job *job, const clml_matched_pair *pair, clml_error *error)
{
    clml_picture *a = NULL;
    clml_picture *b = NULL;
    clml_picture *both = NULL;
    const bool is_written =
        view_colours(&job->views[pair->a], job->given, &a, error) &&
        view_colours(&job->views[pair->b], job->given, &b, error) &&
        clml_match_draw(pair, &a->image, &b->image, &both, error) == CLML_OK &&
        picture_file_write(&job->guard, job->given->draw_path, &both->image, NULL, error);
    clml_picture_free(a);
    clml_picture_free(b);
    clml_picture_free(both);
    return is_written;
}

static clml_status print_pair(const clml_matched_pair *pair, clml_output *text, void *user,
                              clml_error *error)
{
    match_job *job = user;
    job->has_matched = true;
    if (!job->is_list && pair->homography) {
        job->outcome = pair->homography->outcome;
    }
    if (job->given->draw_path && !draw_pair(job, pair, error)) {
        return CLML_ERROR_IO;
    }
    if (job->given->common.json) {
        json_auto_t *line = pair_json(pair, &job->views[pair->a], &job->views[pair->b]);
        g_autofree char *json = json_dumps(line, JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
        clml_output_put_escaped(text, json, CLML_ESCAPE_JSON);
        clml_output_put(text, "\n");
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
    g_autofree const clml_features **features =
        g_new(const clml_features *, job->sources->paths->len);
    for (size_t i = 0; i < job->sources->paths->len; i++) {
        features[i] = job->views[i].features;
    }
    clml_match_pairs_options options = CLML_MATCH_PAIRS_OPTIONS_INIT;
    options.matching = &given->matching;
    options.homography = given->wants_homography ? &given->fitting : NULL;
    options.on_pair = print_pair;
    options.on_pair_user = job;
    /* A bar would get mixed up with results that go to the terminal. */
    if (job->is_list && !isatty(clml_output_descriptor(job->output))) {
        options.progress = show_progress;
    }
    progress_hide();
    if (clml_match_pairs(job->matcher, job->pairs, features, &options, job->output, error) !=
        CLML_OK) {
        return false;
    }
    if (job->outcome != CLML_HOMOGRAPHY_FOUND) {
        message_note("no homography: %s", clml_homography_outcome_string(job->outcome));
    }
    return !job->has_matched || clml_output_commit(job->output, error) == CLML_OK;
}

/* Leaves the matcher NULL if the device could not be opened. */
static void get_features(match_job *job)
{
    static const pipeline_stage for_inputs[] = {
        {STAGE_PARALLEL, read_input},
        {STAGE_PARALLEL, find_features},
        {STAGE_IN_ORDER, report_input},
    };
    const size_t input_count = job->sources->paths->len;
    pipeline_run(&(pipeline){
        .stages = for_inputs,
        .stage_count = G_N_ELEMENTS(for_inputs),
        .item_count = input_count,
        .thread_count = job->given->thread_count,
        .job = job,
        .survey = input_count == 2 || survey_suits(job->sources) ? survey_input : NULL,
        .get_ready = open_device,
        .slot_bytes = sizeof(match_slot),
        .clear_slot = clear_slot,
    });
    extractor_retire(&job->extractor); /* Matching can use its memory. */
}

/* Whether the result is a list of pairs. It goes by how the inputs were named, not by how many a
 * folder happens to hold. */
static bool settle_format(settings *given)
{
    size_t file_count = 0;
    bool is_list = given->list.path || given->pairs_path || given->sequential ||
                   given->format == CLML_FEATURES_COLMAP;
    for (char *const *operand = given->operands; *operand; operand++) {
        is_list |= ++file_count > 2 || g_file_test(*operand, G_FILE_TEST_IS_DIR);
    }
    const clml_feature_format own = is_list ? CLML_FEATURES_COLMAP : CLML_FEATURES_TSV;
    const char *drawn = given->draw_path;
    static const char *const other_outputs[] = {".key", ".sift", ".npz", ".gz", NULL};
    const cli_rule rules[] = {
        {!is_list && file_count < 2, "'sift match' takes two files, or a folder"},
        {given->format != CLML_FEATURES_AUTO && given->common.json,
         "choose either --format or --json"},
        {given->format != CLML_FEATURES_AUTO && given->format != own,
         "matches are written as tsv for two files, as colmap for any number, or with --json"},
        {drawn && is_list, "--draw takes two images, not a list of pairs"},
        {drawn && g_strcmp0(drawn, "-") != 0 && !ending_is_one_of(drawn, PICTURE_OUTPUTS.endings),
         "--draw takes a file that ends in .png, .jpg or .jpeg"},
        {given->output && (g_str_has_suffix(given->output, "/") ||
                           g_file_test(given->output, G_FILE_TEST_IS_DIR)),
         "for matches, -o takes a file, not a folder"},
        {given->output && ending_is_one_of(given->output, PICTURE_OUTPUTS.replaced),
         "-o takes the matches as text; for a picture, use --draw"},
        {given->output && ending_is_one_of(given->output, other_outputs),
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
    g_autofree char *stem = g_strndup(name, ending_find(name) - name);
    if (view_is_named_features(name) && ending_is_one_of(stem, PICTURE_OUTPUTS.replaced)) {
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
        given->pairs_path ? clml_pair_list_load(given->pairs_path, given->list.encoding, names,
                                                paths, &job->pairs, error)
                          : clml_pair_list_create(names, given->sequential, &job->pairs, error);
    if (status == CLML_OK && clml_pair_list_count(job->pairs) == 0) {
        return FAIL(error, "found only %s, and nothing to match it with", items[0]);
    }
    return status == CLML_OK && (!job->is_list || given->common.json ||
                                 clml_pair_list_check_colmap(job->pairs, error) == CLML_OK);
}

static bool prepare(match_job *job, clml_error *error)
{
    const settings *given = job->given;
    for (size_t i = 0; i < job->sources->paths->len; i++) {
        outputs_protect(&job->guard, job->sources->paths->pdata[i]);
        job->image_count += !ending_is_one_of(job->sources->paths->pdata[i], FEATURE_ENDINGS);
    }
    outputs_protect(&job->guard, given->mask_path);
    outputs_protect(&job->guard, given->pairs_path);
    outputs_protect(&job->guard, given->list.path);
    const char *path = given->output ? given->output : "-";
    return list_pairs(job, error) && outputs_prepare(&job->guard, path, error) &&
           clml_output_create(path, 0, &job->output, error) == CLML_OK;
}

exit_status matching_run(settings *given, const inputs *sources)
{
    if (given->sequential) {
        sort_sequence(given->operands, sources);
    }
    match_job job = {.given = given,
                     .sources = sources,
                     .is_list = settle_format(given),
                     .views = g_new0(view, sources->paths->len),
                     .extractor = {.given = given}};
    clml_error error;
    const bool is_prepared = prepare(&job, &error);
    if (is_prepared) {
        get_features(&job);
    }
    if (!is_prepared || (job.matcher && !match_pairs(&job, &error))) {
        message_error("%s", error.message);
        job.status = STATUS_FAILED;
    }
    for (size_t i = 0; i < sources->paths->len; i++) {
        view_clear(&job.views[i]);
    }
    g_free(job.views);
    clml_matcher_destroy(job.matcher);
    extractor_close(&job.extractor);
    clml_output_destroy(job.output);
    clml_pair_list_destroy(job.pairs);
    outputs_clear(&job.guard);
    return job.status;
}
