/* First every input in use becomes features, then the pairs are matched. An input's descriptors are
 * on the device from its first pair to its last. */
#include "sift/matching.h"

#include <clml/estimate.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/ending.h"
#include "common/memory.h"
#include "common/message.h"
#include "common/pipeline.h"
#include "sift/extractor.h"
#include "sift/pairs.h"
#include "sift/report.h"
#include "sift/sketch.h"

typedef struct match_job {
    const settings *given;
    const inputs *sources;
    bool is_list;
    pair_plan pairs;
    outputs guard;
    clml_output *output;
    extractor extractor;
    clml_matcher *matcher;
    size_t image_count; /* Of the inputs that are not named as feature files. */
    view *views;        /* For each input; without features if it failed or is in no pair. */
    clml_descriptors **resident;
    exit_status status;
    size_t written_count;
    bool is_broken; /* The output lacks more than the pairs of bad inputs. */
} match_job;

typedef struct match_slot {
    pair chosen;
    matched_pair result;
    char *text;
    size_t text_bytes;
    bool is_sound; /* If not, the error waits for its turn to be reported. */
    clml_error error;
} match_slot;

static void clear_slot(G_GNUC_UNUSED void *job_data, void *slot_data)
{
    match_slot *slot = slot_data;
    clml_matches_free(slot->result.found);
    clml_homography_free(slot->result.homography);
    g_free(slot->result.points);
    free(slot->text);
    *slot = (match_slot){0};
}

/* With images, the job is sized as 'sift extract' would size it. So both take one device, and the
 * indices of the matches fit the extracted files. */
static bool survey_input(void *job_data, G_GNUC_UNUSED void *slot_data, size_t index)
{
    match_job *job = job_data;
    const size_t uses = job->pairs.uses[index];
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
    slot->is_sound =
        job->pairs.uses[index] == 0 || view_read_either(input, path, job->given, &slot->error);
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

static bool upload(match_job *job, size_t input, clml_error *error)
{
    const clml_features *features = job->views[input].features;
    return job->resident[input] ||
           clml_descriptors_create(job->extractor.context, features->descriptors, features->count,
                                   &job->resident[input], error) == CLML_OK;
}

static void release(match_job *job, size_t input)
{
    if (--job->pairs.uses[input] == 0) {
        g_clear_pointer(&job->resident[input], clml_descriptors_destroy);
    }
}

static bool match_pair(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    match_job *job = job_data;
    match_slot *slot = slot_data;
    clear_slot(job, slot);
    const pair chosen = slot->chosen = pairs_next(&job->pairs);
    matched_pair *result = &slot->result;
    result->a = &job->views[chosen.a];
    result->b = &job->views[chosen.b];
    slot->is_sound =
        !result->a->features || !result->b->features ||
        (upload(job, chosen.a, &slot->error) && upload(job, chosen.b, &slot->error) &&
         clml_match_descriptors(job->matcher, job->resident[chosen.a], job->resident[chosen.b],
                                &job->given->matching, &result->found, &slot->error) == CLML_OK);
    release(job, chosen.a);
    release(job, chosen.b);
    return true;
}

static bool fit(const settings *given, matched_pair *result, clml_error *error)
{
    const size_t count = result->found->count;
    result->points = memory_new(count, sizeof *result->points, error);
    if (!result->points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const clml_keypoint *a = &result->a->features->keypoints[result->found->matches[i].a];
        const clml_keypoint *b = &result->b->features->keypoints[result->found->matches[i].b];
        result->points[i] = (clml_point_pair){a->x, a->y, b->x, b->y};
    }
    return !given->wants_homography || clml_homography_find(result->points, count, &given->fitting,
                                                            &result->homography, error) == CLML_OK;
}

static bool render(const match_job *job, match_slot *slot)
{
    FILE *stream = report_begin(&slot->text, &slot->text_bytes, &slot->error);
    if (!stream) {
        return false;
    }
    if (job->given->common.json) {
        report_matches_json(stream, &slot->result);
    } else if (job->is_list) {
        report_matches_colmap(stream, &slot->result, job->pairs.names->pdata[slot->chosen.a],
                              job->pairs.names->pdata[slot->chosen.b]);
    } else {
        report_matches_table(stream, &slot->result);
    }
    return report_end(stream, &slot->error);
}

static bool fit_and_render(void *job_data, void *slot_data, G_GNUC_UNUSED size_t index)
{
    const match_job *job = job_data;
    match_slot *slot = slot_data;
    const settings *given = job->given;
    if (slot->result.found) {
        slot->is_sound = fit(given, &slot->result, &slot->error) && render(job, slot) &&
                         (!given->draw_path || sketch_matches(&slot->result, given, &job->guard,
                                                              given->draw_path, &slot->error));
    }
    return true;
}

static bool deliver(void *job_data, void *slot_data, size_t index)
{
    match_job *job = job_data;
    match_slot *slot = slot_data;
    if (!job->given->output) {
        progress_hide();
    }
    if (slot->is_sound) {
        clml_output_write_text(job->output, slot->text, slot->text_bytes);
    }
    if (!slot->is_sound || clml_output_flush(job->output, &slot->error) != CLML_OK) {
        message_error("%s", slot->error.message);
        job->is_broken = true;
        return false;
    }
    job->written_count += slot->text != NULL;
    const clml_homography *homography = slot->result.homography;
    if (job->is_list) {
        progress_show(index + 1, job->pairs.count, "pairs");
    } else if (homography && homography->outcome != CLML_HOMOGRAPHY_FOUND) {
        message_note("no homography: %s", clml_homography_outcome_string(homography->outcome));
    }
    return true;
}

static void run_pipelines(match_job *job)
{
    static const pipeline_stage for_inputs[] = {
        {STAGE_PARALLEL, read_input},
        {STAGE_PARALLEL, find_features},
        {STAGE_IN_ORDER, report_input},
    };
    static const pipeline_stage for_pairs[] = {
        {STAGE_IN_ORDER, match_pair},
        {STAGE_PARALLEL, fit_and_render},
        {STAGE_IN_ORDER, deliver},
    };
    const size_t input_count = job->sources->paths->len;
    job->views = g_new0(view, input_count);
    job->resident = g_new0(clml_descriptors *, input_count);
    pipeline plan = {
        .stages = for_inputs,
        .stage_count = G_N_ELEMENTS(for_inputs),
        .item_count = input_count,
        .thread_count = job->given->thread_count,
        .job = job,
        .survey = input_count == 2 || survey_suits(job->sources) ? survey_input : NULL,
        .get_ready = open_device,
        .slot_bytes = sizeof(match_slot),
        .clear_slot = clear_slot,
    };
    pipeline_run(&plan);
    extractor_retire(&job->extractor); /* Matching can use its memory. */
    if (job->matcher) {
        plan.stages = for_pairs;
        plan.stage_count = G_N_ELEMENTS(for_pairs);
        plan.item_count = job->pairs.count;
        plan.survey = NULL;
        plan.get_ready = NULL;
        pipeline_run(&plan);
    }
    for (size_t i = 0; i < input_count; i++) {
        view_clear(&job->views[i]);
        clml_descriptors_destroy(job->resident[i]);
    }
    g_free(job->views);
    g_free(job->resident);
    clml_matcher_destroy(job->matcher);
    extractor_close(&job->extractor);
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
    return pairs_plan(given, job->sources, &job->pairs, error) &&
           (!job->is_list || given->common.json || pairs_check_names(&job->pairs, error)) &&
           outputs_prepare(&job->guard, path, error) &&
           clml_output_create(path, 0, &job->output, error) == CLML_OK;
}

exit_status matching_run(settings *given, const inputs *sources)
{
    match_job job = {.given = given,
                     .sources = sources,
                     .is_list = settle_format(given),
                     .extractor = {.given = given}};
    clml_error error;
    bool is_sound = prepare(&job, &error);
    if (is_sound) {
        run_pipelines(&job);
        if (job.is_broken || job.written_count == 0) {
            clml_output_destroy(job.output);
        } else {
            is_sound = clml_output_finish(job.output, CLML_OK, &error) == CLML_OK;
        }
    }
    if (!is_sound) {
        message_error("%s", error.message);
    }
    pairs_clear(&job.pairs);
    outputs_clear(&job.guard);
    return is_sound && !job.is_broken ? job.status : STATUS_FAILED;
}
