/* Matching a list of pairs. Each pair is one item of a clml_pipeline, whose threads take turns at
 * the one matcher, and fit and format in parallel. The calling thread writes the text in order. */
#include <clml/pipeline.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "core/progress.h"
#include "match/backend.h"
#include "match/model/pair_list.h"

OPTIONS_DEFINE(clml_match_pairs_options, CLML_MATCH_PAIRS_OPTIONS_INIT, progress_user);

enum {
    MAX_QUEUED_PAIRS = 256 /* Enough for every thread. A list may have billions. */
};

typedef struct resident_image {
    clml_descriptors *descriptors; /* From the image's first pair to its last. */
    size_t uses;                   /* So far. */
} resident_image;

typedef struct pairs_run {
    const clml_pair_list *list;
    const clml_features *const *features;
    clml_match_pairs_options options;
    clml_match_options matching;
    GMutex matcher_lock; /* Guards the fields below. */
    clml_matcher *matcher;
    resident_image *images;
} pairs_run;

/* The `user` of a pipeline item. It owns all that is made for its pair. */
typedef struct pair_task {
    image_pair pair;
    clml_matches *matches; /* NULL if the pair is skipped. */
    clml_point_pair *points;
    clml_homography *homography;
    clml_output *text;
    clml_bytes *bytes; /* The finished text. */
} pair_task;

static void free_task(void *user)
{
    pair_task *task = user;
    clml_matches_free(task->matches);
    free(task->points);
    clml_homography_free(task->homography);
    clml_output_destroy(task->text);
    clml_bytes_free(task->bytes);
    g_free(task);
}

static clml_status upload(pairs_run *run, size_t image, clml_error *error)
{
    clml_descriptors **set = &run->images[image].descriptors;
    const clml_features *features = run->features[image];
    return *set ? CLML_OK
                : clml_descriptors_create(run->matcher->context, features->descriptors,
                                          features->count, set, error);
}

static void release(pairs_run *run, size_t image)
{
    if (++run->images[image].uses == run->list->uses[image]) {
        g_clear_pointer(&run->images[image].descriptors, clml_descriptors_destroy);
    }
}

/* Leaves *out NULL for a pair that is skipped. */
static clml_status match_pair(pairs_run *run, image_pair pair, clml_matches **out,
                              clml_error *error)
{
    if (run->features[pair.a] && run->features[pair.b]) {
        TRY(upload(run, pair.a, error));
        TRY(upload(run, pair.b, error));
        TRY(clml_match_descriptors(run->matcher, run->images[pair.a].descriptors,
                                   run->images[pair.b].descriptors, &run->matching, out, error));
    }
    release(run, pair.a);
    release(run, pair.b);
    return CLML_OK;
}

static clml_status fit_and_format(const pairs_run *run, pair_task *task, clml_error *error)
{
    const clml_match_pairs_options *options = &run->options;
    const image_pair pair = task->pair;
    const clml_matches *matches = task->matches;
    task->points = malloc((matches->count + 1) * sizeof *task->points);
    if (!task->points) {
        return FAIL_MEMORY(error, "the matched points");
    }
    for (size_t i = 0; i < matches->count; i++) {
        const clml_keypoint *a = &run->features[pair.a]->keypoints[matches->matches[i].a];
        const clml_keypoint *b = &run->features[pair.b]->keypoints[matches->matches[i].b];
        task->points[i] = (clml_point_pair){a->x, a->y, b->x, b->y};
    }
    if (options->homography) {
        TRY(clml_homography_find(task->points, matches->count, options->homography,
                                 &task->homography, error));
    }
    void **names = run->list->names->pdata;
    const clml_matched_pair result = {pair.a,  pair.b,       names[pair.a],   names[pair.b],
                                      matches, task->points, task->homography};
    TRY(clml_output_create_memory(0, &task->text, error));
    TRY(options->on_pair ? options->on_pair(&result, task->text, options->on_pair_user, error)
                         : clml_match_write_colmap(&result, task->text, error));
    return clml_output_take_bytes(task->text, &task->bytes, error);
}

static clml_status process_pair(clml_pipeline_item *item, void *user, clml_error *error)
{
    pairs_run *run = user;
    pair_task *task = item->user;
    g_mutex_lock(&run->matcher_lock);
    const clml_status status = match_pair(run, task->pair, &task->matches, error);
    g_mutex_unlock(&run->matcher_lock);
    return task->matches ? fit_and_format(run, task, error) : status;
}

static clml_status submit_pair(clml_pipeline *pipeline, image_pair pair, clml_error *error)
{
    pair_task *task = g_new0(pair_task, 1);
    task->pair = pair;
    const clml_status status = clml_pipeline_submit_image(pipeline, &(clml_image){0}, task, error);
    if (status != CLML_OK) {
        free_task(task);
    }
    return status;
}

static clml_status run_pairs(const pairs_run *run, clml_pipeline *pipeline, clml_output *output,
                             clml_error *error)
{
    TRY(clml_pipeline_start(pipeline, run->matcher->context, error));
    const size_t count = run->list->count;
    image_pair pair = {0};
    for (size_t done = 0, submitted = 0; done < count; done++) {
        for (; submitted < size_min(done + MAX_QUEUED_PAIRS, count); submitted++) {
            pair = pair_list_next(run->list, submitted, pair);
            TRY(submit_pair(pipeline, pair, error));
        }
        clml_pipeline_item *item;
        TRY(clml_pipeline_take(pipeline, &item, error));
        const clml_bytes *text = ((const pair_task *)item->user)->bytes;
        if (text && output) {
            clml_output_write_text(output, (const char *)text->data, text->size);
            TRY(clml_output_flush(output, error));
        }
        TRY(progress_report(run->options.progress, run->options.progress_user,
                            (clml_progress){done + 1, count}, error));
    }
    return CLML_OK;
}

clml_status clml_match_pairs(clml_matcher *matcher, const clml_pair_list *list,
                             const clml_features *const *features,
                             const clml_match_pairs_options *options, clml_output *output,
                             clml_error *error)
{
    REQUIRE(matcher, error);
    REQUIRE(list, error);
    REQUIRE(features, error);
    pairs_run run = {list, features, CLML_MATCH_PAIRS_OPTIONS_INIT, CLML_MATCH_OPTIONS_INIT,
                     .matcher = matcher};
    TRY(options_read(&run.options, options, "clml_match_pairs_options", error));
    TRY(options_read(&run.matching, run.options.matching, "clml_match_options", error));
    run.matching.progress = NULL;
    clml_pipeline_options steps = CLML_PIPELINE_OPTIONS_INIT;
    steps.process = process_pair;
    steps.user = &run;
    steps.free_item_user = free_task;
    clml_pipeline *pipeline;
    TRY(clml_pipeline_create(&steps, &pipeline, error));
    run.images = g_new0(resident_image, list->names->len);
    g_mutex_init(&run.matcher_lock);

    const clml_status status = run_pairs(&run, pipeline, output, error);

    clml_pipeline_destroy(pipeline);
    g_mutex_clear(&run.matcher_lock);
    for (size_t i = 0; i < list->names->len; i++) {
        clml_descriptors_destroy(run.images[i].descriptors);
    }
    g_free(run.images);
    return status;
}
