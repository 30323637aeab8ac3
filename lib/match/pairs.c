/* Matching a list of pairs. A batch of them is one item of a clml_pipeline, whose thread has it
 * matched on a device, and then verifies and formats it. The calling thread writes the text in
 * order. */
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "core/output.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "match/batcher.h"
#include "match/geometry/fundamental.h"
#include "match/geometry/homography.h"
#include "match/geometry/verifier.h"
#include "pipeline/pipeline.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the last field is a pointer. */
OPTIONS_DEFINE(clml_match_pairs_options, CLML_MATCH_PAIRS_OPTIONS_INIT, fundamental);

/* A few milliseconds on a large GPU. More would only take memory. */
static const double MAX_BATCH_DISTANCES = 0x1p32;

enum {
    MAX_BATCH_ROWS = 1 << 18,
    BATCHES_PER_THREAD = 2, /* A short list is cut into so many, so that all threads format. */
};

/* The `user` of a pipeline item. Its memory serves one batch after another. */
typedef struct batch_slot {
    pair_batch batch;
    array points; /* A clml_point_pair for each of the batch's matches. */
    verify_job geometry[MAX_BATCH_PAIRS];
    clml_output *pair_text; /* Of the pair that is being formatted. */
    array text;
    size_t formatted; /* The first so many pairs have their text. */
    size_t text_ends[MAX_BATCH_PAIRS];
} batch_slot;

typedef struct pairs_run {
    const clml_pair_list *list;
    const clml_features *const *features;
    clml_match_pairs_options options;
    clml_match_options matching;
    match_batcher batcher;
    verifier *verifier; /* NULL if no geometry is asked for. */
    /* The rest is the calling thread's. */
    clml_pipeline *pipeline;
    batch_slot *slots;
    size_t slot_count;
    size_t batch_pairs; /* At most. */
    size_t submitted;   /* Pairs. */
    image_pair last_submitted;
    size_t written;
} pairs_run;

/* ---- One batch, on a thread of the pipeline ---- */

static bool is_skipped(const pair_batch *batch, size_t index)
{
    return !batch->features[batch->pairs[index].a] || !batch->features[batch->pairs[index].b];
}

static clml_point_pair *points_of(const batch_slot *slot, size_t index)
{
    return (clml_point_pair *)slot->points.items + (index > 0 ? slot->batch.ends[index - 1] : 0);
}

static clml_status find_points(batch_slot *slot, clml_error *error)
{
    const pair_batch *batch = &slot->batch;
    slot->points.count = 0;
    if (!array_extend(&slot->points, batch->matches.count, sizeof(clml_point_pair))) {
        return FAIL_MEMORY(error, "the matched points");
    }
    for (size_t index = 0; index < batch->matched; index++) {
        const image_pair pair = batch->pairs[index];
        const clml_matches matches = pair_batch_matches_of(batch, index);
        clml_point_pair *points = points_of(slot, index);
        for (size_t i = 0; i < matches.count; i++) {
            const clml_keypoint *a = &batch->features[pair.a]->keypoints[matches.matches[i].a];
            const clml_keypoint *b = &batch->features[pair.b]->keypoints[matches.matches[i].b];
            points[i] = (clml_point_pair){a->x, a->y, b->x, b->y};
        }
    }
    return CLML_OK;
}

static clml_status verify_batch(const pairs_run *run, batch_slot *slot, clml_error *error)
{
    if (!run->verifier) {
        return CLML_OK;
    }
    for (size_t index = 0; index < slot->batch.matched; index++) {
        slot->geometry[index] = (verify_job){
            points_of(slot, index), pair_batch_matches_of(&slot->batch, index).count, NULL};
    }
    return verifier_run(run->verifier, slot->geometry, slot->batch.matched, error);
}

static clml_status format_pair(const pairs_run *run, batch_slot *slot, size_t index,
                               clml_error *error)
{
    const clml_match_pairs_options *options = &run->options;
    const image_pair pair = slot->batch.pairs[index];
    const clml_matches matches = pair_batch_matches_of(&slot->batch, index);
    const clml_matched_pair result = {
        .a = pair.a,
        .b = pair.b,
        .name_a = run->list->names->pdata[pair.a],
        .name_b = run->list->names->pdata[pair.b],
        .matches = &matches,
        .points = points_of(slot, index),
        .homography = options->homography ? slot->geometry[index].result : NULL,
        .fundamental = options->fundamental ? slot->geometry[index].result : NULL,
    };
    clml_output *text = slot->pair_text;
    text->buffer.count = 0;
    text->is_in_csv_row = false;
    TRY(options->on_pair ? options->on_pair(&result, text, options->on_pair_user, error)
                         : clml_match_write_colmap(&result, text, error));
    TRY(clml_output_status(text, error));
    return array_add(&slot->text, text->buffer.items, text->buffer.count, 1)
               ? CLML_OK
               : FAIL_MEMORY(error, "the output");
}

/* Stops at the first pair that could not be verified. */
static clml_status format_batch(const pairs_run *run, batch_slot *slot, clml_error *error)
{
    const double start = rt_clock();
    slot->text.count = 0;
    for (size_t index = 0;
         index < slot->batch.matched && (!run->verifier || slot->geometry[index].result); index++) {
        TRY(is_skipped(&slot->batch, index) ? CLML_OK : format_pair(run, slot, index, error));
        slot->text_ends[slot->formatted++] = slot->text.count;
    }
    rt_stage_done(run->batcher.matcher->context, "match.format", start);
    return CLML_OK;
}

static clml_status verify_and_format(const pairs_run *run, batch_slot *slot, clml_error *error)
{
    TRY(slot->pair_text ? CLML_OK : clml_output_create_memory(0, &slot->pair_text, error));
    TRY(find_points(slot, error));
    const clml_status verified = verify_batch(run, slot, error);
    TRY(format_batch(run, slot, error));
    return verified;
}

static void free_geometry(batch_slot *slot)
{
    for (size_t index = 0; index < slot->batch.matched; index++) {
        g_clear_pointer(&slot->geometry[index].result, free);
    }
}

/* If a step fails at some pair, those before it still get their text. The earliest failure wins. */
static clml_status process_batch(clml_pipeline_item *item, void *user, clml_error *error)
{
    pairs_run *run = user;
    batch_slot *slot = item->user;
    const clml_status matched = match_batcher_run(&run->batcher, &slot->batch, error);
    const clml_status formatted = verify_and_format(run, slot, error);
    free_geometry(slot);
    return formatted != CLML_OK ? formatted : matched;
}

/* ---- The calling thread ---- */

/* Makes the list's next pairs the slot's batch. */
static void fill_batch(pairs_run *run, batch_slot *slot)
{
    pair_batch *batch = &slot->batch;
    batch->features = run->features;
    batch->count = batch->matched = batch->matches.count = slot->formatted = 0;
    const double most_distances =
        fmin((double)run->batcher.matcher->range_distances, MAX_BATCH_DISTANCES);
    double distances = 0;
    size_t rows = 0;
    while (run->submitted < run->list->count && batch->count < run->batch_pairs &&
           distances < most_distances && rows < MAX_BATCH_ROWS) {
        run->last_submitted = pair_list_next(run->list, run->submitted++, run->last_submitted);
        batch->pairs[batch->count] = run->last_submitted;
        const pair_size size = pair_batch_size_of(batch, batch->count++);
        distances += (double)size.rows * (double)size.columns;
        rows += size.rows;
    }
}

static clml_status submit_batch(pairs_run *run, batch_slot *slot, clml_error *error)
{
    fill_batch(run, slot);
    return slot->batch.count == 0
               ? CLML_OK
               : clml_pipeline_submit_image(run->pipeline, &(clml_image){0}, slot, error);
}

static clml_status write_batch(pairs_run *run, const batch_slot *slot, clml_output *output,
                               clml_error *error)
{
    const double start = rt_clock();
    for (size_t index = 0, first = 0; index < slot->formatted; first = slot->text_ends[index++]) {
        if (output && slot->text_ends[index] > first) {
            clml_output_write_text(output, (const char *)slot->text.items + first,
                                   slot->text_ends[index] - first);
            TRY(clml_output_status(output, error));
        }
        TRY(progress_report(run->options.progress, run->options.progress_user,
                            (clml_progress){++run->written, run->list->count}, error));
    }
    TRY(output ? clml_output_flush(output, error) : CLML_OK);
    rt_stage_done(run->batcher.matcher->context, "match.write", start);
    return CLML_OK;
}

static clml_status run_batches(pairs_run *run, clml_output *output, clml_error *error)
{
    for (size_t i = 0; i < run->slot_count; i++) {
        TRY(submit_batch(run, &run->slots[i], error));
    }
    while (run->written < run->list->count) {
        clml_pipeline_item *item;
        clml_error cause;
        const clml_status status = clml_pipeline_take(run->pipeline, &item, &cause);
        TRY(item ? write_batch(run, item->user, output, error) : CLML_OK);
        if (status != CLML_OK || !item) {
            return FAIL(error, status, "%s", cause.message);
        }
        TRY(submit_batch(run, item->user, error));
    }
    return CLML_OK;
}

static clml_status start_verifier(pairs_run *run, clml_context *context, clml_error *error)
{
    const clml_homography_options *homography = run->options.homography;
    const clml_fundamental_options *fundamental = run->options.fundamental;
    if (!homography && !fundamental) {
        return CLML_OK;
    }
    if (homography && fundamental) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "ask for either a homography or a fundamental matrix, not both");
    }
    ransac_settings settings;
    TRY(homography ? homography_settings(homography, &settings, error)
                   : fundamental_settings(fundamental, &settings, error));
    return verifier_create(context, &settings, &run->verifier, error);
}

static clml_status start(pairs_run *run, clml_matcher *matcher, clml_error *error)
{
    /* It takes its device memory first, since the matcher plans for all that is free. */
    TRY(start_verifier(run, matcher->context, error));
    TRY(match_batcher_start(&run->batcher, matcher, run->list, run->features, &run->matching,
                            error));
    const size_t threads = parallel_threads(SIZE_MAX, rt_context_thread_limit(matcher->context));
    const size_t count = run->list->count;
    run->batch_pairs = CLAMP(count / threads / BATCHES_PER_THREAD, 1, MAX_BATCH_PAIRS);
    run->slot_count = size_min(threads + sched_dispatcher_threads(&run->batcher.dispatcher), count);
    run->slots = g_new0(batch_slot, run->slot_count);
    clml_pipeline_options steps = CLML_PIPELINE_OPTIONS_INIT;
    steps.process = process_batch;
    steps.user = run;
    TRY(clml_pipeline_create(&steps, &run->pipeline, error));
    const pipeline_module devices = {.dispatcher = &run->batcher.dispatcher};
    return pipeline_start(run->pipeline, matcher->context, &devices, error);
}

static void end(pairs_run *run)
{
    clml_pipeline_destroy(run->pipeline);
    for (size_t i = 0; i < run->slot_count; i++) {
        array_free(&run->slots[i].batch.matches);
        array_free(&run->slots[i].points);
        array_free(&run->slots[i].text);
        clml_output_destroy(run->slots[i].pair_text);
    }
    g_free(run->slots);
    match_batcher_end(&run->batcher);
    verifier_destroy(run->verifier);
}

clml_status clml_match_pairs(clml_matcher *matcher, const clml_pair_list *list,
                             const clml_features *const *features,
                             const clml_match_pairs_options *options, clml_output *output,
                             clml_error *error)
{
    REQUIRE(matcher, error);
    REQUIRE(list, error);
    REQUIRE(features, error);
    for (size_t i = 0; i < list->names->len; i++) {
        REQUIRE(!features[i] || features[i]->count == 0 || features[i]->descriptors, error);
    }
    pairs_run run = {list, features, CLML_MATCH_PAIRS_OPTIONS_INIT,
                     .matching = CLML_MATCH_OPTIONS_INIT};
    TRY(options_read(&run.options, options, "clml_match_pairs_options", error));
    TRY(options_read(&run.matching, run.options.matching, "clml_match_options", error));
    run.matching.progress = NULL;
    clml_status status = start(&run, matcher, error);
    if (status == CLML_OK) {
        status = run_batches(&run, output, error);
    }
    end(&run);
    return status;
}
