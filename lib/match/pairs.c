/* Matching a list of pairs. Each thread takes the next pair, matches it while it holds the matcher,
 * then fits and formats it alongside the other threads, and writes it when its turn comes. */
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "match/backend.h"
#include "match/model/pair_list.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_match_pairs_options, progress_user);

enum {
    MAX_DEFAULT_THREADS = 16 /* More would only wait for the one matcher. */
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

    GMutex matcher_lock; /* Guards this group of fields. */
    clml_matcher *matcher;
    resident_image *images;
    size_t taken;
    image_pair last_taken;

    GMutex output_lock; /* Guards this group of fields. */
    GCond turn_passed;
    clml_output *output;
    size_t written;
    clml_status status; /* The first failure, in the order of the pairs. */
    clml_error *error;
} pairs_run;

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

static clml_status format_pair(const pairs_run *run, const clml_matched_pair *pair,
                               clml_bytes **out, clml_error *error)
{
    const clml_match_pairs_options *options = &run->options;
    clml_output *text;
    TRY(clml_output_create_memory(0, &text, error));
    clml_status status = options->on_pair
                             ? options->on_pair(pair, text, options->on_pair_user, error)
                             : clml_match_write_colmap(pair, text, error);
    if (status == CLML_OK) {
        status = clml_output_take_bytes(text, out, error);
    }
    clml_output_destroy(text);
    return status;
}

static clml_status fit_and_format(const pairs_run *run, image_pair pair,
                                  const clml_matches *matches, clml_bytes **out, clml_error *error)
{
    clml_point_pair *points = malloc((matches->count + 1) * sizeof *points);
    if (!points) {
        return FAIL_MEMORY(error, "the matched points");
    }
    for (size_t i = 0; i < matches->count; i++) {
        const clml_keypoint *a = &run->features[pair.a]->keypoints[matches->matches[i].a];
        const clml_keypoint *b = &run->features[pair.b]->keypoints[matches->matches[i].b];
        points[i] = (clml_point_pair){a->x, a->y, b->x, b->y};
    }
    const clml_homography_options *fitting = run->options.homography;
    clml_homography *homography = NULL;
    clml_status status =
        fitting ? clml_homography_find(points, matches->count, fitting, &homography, error)
                : CLML_OK;
    if (status == CLML_OK) {
        void **names = run->list->names->pdata;
        const clml_matched_pair result = {pair.a,  pair.b, names[pair.a], names[pair.b],
                                          matches, points, homography};
        status = format_pair(run, &result, out, error);
    }
    clml_homography_free(homography);
    free(points);
    return status;
}

static clml_status write_pair(pairs_run *run, const clml_bytes *text, size_t thread)
{
    if (text && run->output) {
        clml_output_write_text(run->output, (const char *)text->data, text->size);
        TRY(clml_output_flush(run->output, run->error));
    }
    /* Progress is reported only on the calling thread. clml_match_pairs reports the last pair. */
    const clml_progress progress = {run->written + 1, run->list->count};
    return thread == 0 && progress.done < progress.total
               ? progress_report(run->options.progress, run->options.progress_user, progress,
                                 run->error)
               : CLML_OK;
}

/* False if no pair was left, or the run has failed. */
static bool do_next_pair(pairs_run *run, size_t thread)
{
    g_mutex_lock(&run->matcher_lock);
    if (run->taken == run->list->count) {
        g_mutex_unlock(&run->matcher_lock);
        return false;
    }
    const size_t index = run->taken++;
    const image_pair pair = run->last_taken = pair_list_next(run->list, index, run->last_taken);
    clml_matches *matches = NULL;
    clml_error cause = {0};
    clml_status status = match_pair(run, pair, &matches, &cause);
    g_mutex_unlock(&run->matcher_lock);

    clml_bytes *text = NULL;
    if (matches) {
        status = fit_and_format(run, pair, matches, &text, &cause);
    }
    clml_matches_free(matches);

    g_mutex_lock(&run->output_lock);
    while (run->written < index) {
        g_cond_wait(&run->turn_passed, &run->output_lock);
    }
    if (run->status == CLML_OK) {
        run->status = status == CLML_OK ? write_pair(run, text, thread)
                                        : FAIL(run->error, status, "%s", cause.message);
    }
    const bool goes_on = run->status == CLML_OK;
    run->written++;
    g_cond_broadcast(&run->turn_passed);
    g_mutex_unlock(&run->output_lock);
    clml_bytes_free(text);
    return goes_on;
}

static void do_pairs(G_GNUC_UNUSED size_t task, size_t thread, void *run)
{
    while (do_next_pair(run, thread)) {
    }
}

clml_status clml_match_pairs(clml_matcher *matcher, const clml_pair_list *list,
                             const clml_features *const *features,
                             const clml_match_pairs_options *options, clml_output *output,
                             clml_error *error)
{
    REQUIRE(matcher, error);
    REQUIRE(list, error);
    REQUIRE(features, error);
    pairs_run run = {list,
                     features,
                     CLML_MATCH_PAIRS_OPTIONS_INIT,
                     CLML_MATCH_OPTIONS_INIT,
                     .matcher = matcher,
                     .output = output,
                     .error = error};
    TRY(options_read(&run.options, options, "clml_match_pairs_options", error));
    TRY(options_read(&run.matching, run.options.matching, "clml_match_options", error));
    run.matching.progress = NULL;
    run.images = g_new0(resident_image, list->names->len);
    g_mutex_init(&run.matcher_lock);
    g_mutex_init(&run.output_lock);
    g_cond_init(&run.turn_passed);

    const size_t limit = rt_context_thread_limit(matcher->context);
    const size_t threads =
        parallel_threads(limit ? list->count : MIN(list->count, MAX_DEFAULT_THREADS), limit);
    parallel_for(threads, threads, do_pairs, &run);

    g_cond_clear(&run.turn_passed);
    g_mutex_clear(&run.output_lock);
    g_mutex_clear(&run.matcher_lock);
    for (size_t i = 0; i < list->names->len; i++) {
        clml_descriptors_destroy(run.images[i].descriptors);
    }
    g_free(run.images);
    TRY(run.status);
    return progress_report(run.options.progress, run.options.progress_user,
                           (clml_progress){list->count, list->count}, error);
}
