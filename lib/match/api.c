/* The matcher's entry points: argument checks, the loop over ranges, and the ratio test. */
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "match/backend.h"

OPTIONS_DEFINE(clml_match_options, CLML_MATCH_OPTIONS_INIT, progress_user);

enum {
    /* The ratio is held in millionths, so that its square times a squared distance fits 64 bits. */
    RATIO_UNITS = 1000000,
};

clml_status clml_matcher_create(clml_context *context, clml_matcher **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    TRY(rt_context_for(context, "match", &context, error));
    clml_matcher *matcher = calloc(1, sizeof *matcher);
    if (!matcher) {
        return FAIL_MEMORY(error, "a matcher");
    }
    matcher->context = context;
    matcher->backend = rt_context_device(context) ? &MATCH_DEVICE : &MATCH_REFERENCE;
    const clml_status status = matcher->backend->create(matcher, error);
    if (status != CLML_OK) {
        clml_matcher_destroy(matcher);
        return status;
    }
    *out = matcher;
    return CLML_OK;
}

void clml_matcher_destroy(clml_matcher *matcher)
{
    if (matcher) {
        if (matcher->backend->destroy) {
            matcher->backend->destroy(matcher->state);
        }
        free(matcher->nearest.items);
        free(matcher);
    }
}

/* How many of `count` descriptors fit a range whose other side is `across`, in whole blocks. */
static size_t range_side(const clml_matcher *matcher, size_t count, size_t across)
{
    const size_t blocks = size_max(matcher->range_pairs / across / MATCH_BLOCK, 1);
    return size_min(count, blocks * MATCH_BLOCK);
}

static clml_status search_ranges(clml_matcher *matcher, const clml_descriptors *a,
                                 const clml_descriptors *b, match_limits limits,
                                 const clml_match_options *options, clml_progress *progress,
                                 match_nearest *nearest, clml_error *error)
{
    const size_t widest = size_min(b->count, limits.columns);
    const size_t rows =
        range_side(matcher, size_min(a->count, limits.rows), size_round_up(widest, MATCH_BLOCK));
    const size_t columns = range_side(matcher, widest, size_round_up(rows, MATCH_BLOCK));
    for (size_t row = 0; row < a->count; row += rows) {
        for (size_t column = 0; column < b->count; column += columns) {
            const match_range range = {
                a,      b,
                row,    size_min(rows, a->count - row),
                column, size_min(columns, b->count - column),
            };
            TRY(matcher->backend->search_range(matcher->state, &range, nearest + row, error));
            progress->done += (uint64_t)range.rows * range.columns;
            TRY(progress_report(options->progress, options->progress_user, *progress, error));
        }
    }
    return CLML_OK;
}

/* Finds the two nearest in `b` for each of `a`. Neither is empty. */
static clml_status search(clml_matcher *matcher, const clml_descriptors *a,
                          const clml_descriptors *b, const clml_match_options *options,
                          clml_progress *progress, match_nearest *nearest, clml_error *error)
{
    match_limits limits = {a->count, b->count};
    const match_backend *backend = matcher->backend;
    clml_status status =
        backend->begin ? backend->begin(matcher->state, a, b, &limits, error) : CLML_OK;
    if (status == CLML_OK) {
        status = search_ranges(matcher, a, b, limits, options, progress, nearest, error);
    }
    if (backend->end) {
        backend->end(matcher->state);
    }
    return status;
}

typedef struct request {
    clml_matcher *matcher;
    const clml_descriptors *a;
    const clml_descriptors *b;
    const clml_match_options *options;
    match_nearest *forward; /* For each of `a`, and then for each of `b` in a cross-check. */
} request;

static clml_status run_searches(void *user, clml_error *error)
{
    const request *r = user;
    const bool is_mutual = r->options->cross_check;
    clml_progress progress = {0, (uint64_t)r->a->count * r->b->count * (is_mutual ? 2 : 1)};
    TRY(search(r->matcher, r->a, r->b, r->options, &progress, r->forward, error));
    return is_mutual ? search(r->matcher, r->b, r->a, r->options, &progress,
                              r->forward + r->a->count, error)
                     : CLML_OK;
}

static void release_buffers(void *user)
{
    const clml_matcher *matcher = ((request *)user)->matcher;
    if (matcher->backend->release_buffers) {
        matcher->backend->release_buffers(matcher->state);
    }
}

static bool passes_ratio_test(match_nearest nearest, uint64_t ratio)
{
    return ratio == RATIO_UNITS || nearest.second == MATCH_FAR ||
           (uint64_t)nearest.best * RATIO_UNITS * RATIO_UNITS < nearest.second * ratio * ratio;
}

/* `backward` is read only for a cross-check. */
static clml_status collect(const match_nearest *forward, size_t count,
                           const match_nearest *backward, const clml_match_options *options,
                           clml_matches **out, clml_error *error)
{
    clml_matches *result = malloc(sizeof *result + count * sizeof(clml_match));
    if (!result) {
        return FAIL_MEMORY(error, "the matches");
    }
    clml_match *matches = (clml_match *)(result + 1);
    const uint64_t ratio = lround(options->ratio * RATIO_UNITS);
    size_t kept = 0;
    for (size_t a = 0; a < count; a++) {
        const match_nearest found = forward[a];
        if (passes_ratio_test(found, ratio) &&
            (!options->cross_check || backward[found.index].index == a)) {
            matches[kept++] = (clml_match){
                a,
                found.index,
                sqrtf((float)found.best),
                found.second == MATCH_FAR ? INFINITY : sqrtf((float)found.second),
            };
        }
    }
    *result = (clml_matches){kept, matches};
    *out = result;
    return CLML_OK;
}

clml_status clml_match_descriptors(clml_matcher *matcher, const clml_descriptors *a,
                                   const clml_descriptors *b, const clml_match_options *options,
                                   clml_matches **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(matcher, error);
    REQUIRE(a, error);
    REQUIRE(b, error);
    clml_match_options settings = CLML_MATCH_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_match_options", error));
    if (!(settings.ratio >= 1.0 / RATIO_UNITS && settings.ratio <= 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the ratio is %g; it must be from 0.000001 to 1, which turns the test off",
                    settings.ratio);
    }
    if (a->context != matcher->context || b->context != matcher->context) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the descriptors are of another context than the matcher");
    }
    if (a->count == 0 || b->count == 0) {
        return collect(NULL, 0, NULL, &settings, out, error);
    }

    matcher->nearest.count = 0;
    match_nearest *forward = array_append(
        &matcher->nearest, a->count + (settings.cross_check ? b->count : 0), sizeof *forward);
    if (!forward) {
        return FAIL_MEMORY(error, "the matches");
    }
    request searches = {matcher, a, b, &settings, forward};
    TRY(rt_run_replanning(matcher->context,
                          &(rt_replanned_call){run_searches, release_buffers, &searches}, error));
    return collect(forward, a->count, forward + a->count, &settings, out, error);
}

void clml_matches_free(clml_matches *matches)
{
    free(matches);
}
