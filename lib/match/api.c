/* The matcher's entry points for one pair: argument checks, and the loop over ranges. */
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "match/seconds.h"

OPTIONS_DEFINE(clml_match_options, CLML_MATCH_OPTIONS_INIT, progress_user);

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

void matcher_release_buffers(clml_matcher *matcher)
{
    if (matcher->backend->release_buffers) {
        matcher->backend->release_buffers(matcher->state);
    }
}

clml_status match_rules_read(const clml_match_options *options, match_rules *out, clml_error *error)
{
    if (!(options->ratio >= 1.0 / MATCH_RATIO_UNITS && options->ratio <= 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the ratio is %g; it must be from 0.000001 to 1, which turns the test off",
                    options->ratio);
    }
    *out = (match_rules){lround(options->ratio * MATCH_RATIO_UNITS), options->cross_check};
    return CLML_OK;
}

typedef struct request {
    clml_matcher *matcher;
    const clml_descriptors *a;
    const clml_descriptors *b;
    const clml_match_options *options;
    match_nearest *forward;  /* For each of `a`. */
    match_nearest *backward; /* For each of `b` in a cross-check, and otherwise NULL. */
    match_nearest *spare;    /* As many as both, for a range whose results must be merged. */
    uint32_t *seconds;       /* For each of `a`; NULL unless the second's index is wanted. */
} request;

/* How many of `count` descriptors fit a range whose other side is `across`, in whole blocks. */
static size_t range_side(match_limits limits, size_t count, size_t across)
{
    const size_t blocks = limits.distances / size_round_up(across, MATCH_BLOCK) / MATCH_BLOCK;
    return size_min(count, size_max(blocks, 1) * MATCH_BLOCK);
}

static void merge_range(match_nearest *all, const match_nearest *found, size_t count, size_t corner)
{
    for (size_t i = 0; found != all && i < count; i++) {
        match_nearest moved = found[i];
        moved.index += corner;
        all[i] = match_merge_two(all[i], moved);
    }
}

/* The first range of a row or a column writes its results in place. */
static clml_status search_range(const request *r, match_range range, clml_error *error)
{
    match_nearest *forward = r->forward + range.first_row;
    match_nearest *backward = r->backward ? r->backward + range.first_column : NULL;
    range.forward = range.first_column == 0 ? forward : r->spare;
    range.backward = range.first_row == 0 || !backward ? backward : r->spare + range.rows;
    TRY(r->matcher->backend->search_range(r->matcher->state, &range, error));
    if (r->seconds) {
        match_seconds_note(&range, r->forward, r->seconds);
    }
    merge_range(forward, range.forward, range.rows, range.first_column);
    if (backward) {
        merge_range(backward, range.backward, range.columns, range.first_row);
    }
    return CLML_OK;
}

static clml_status search_ranges(const request *r, match_limits limits, clml_error *error)
{
    const clml_descriptors *a = r->a;
    const clml_descriptors *b = r->b;
    const size_t widest = size_min(b->count, limits.columns);
    const size_t rows = range_side(limits, size_min(a->count, limits.rows), widest);
    const size_t columns = range_side(limits, widest, rows);
    clml_progress progress = {0, (uint64_t)a->count * b->count};
    for (size_t row = 0; row < a->count; row += rows) {
        for (size_t column = 0; column < b->count; column += columns) {
            const match_range range = {
                .a = a,
                .b = b,
                .first_row = row,
                .rows = size_min(rows, a->count - row),
                .first_column = column,
                .columns = size_min(columns, b->count - column),
            };
            TRY(search_range(r, range, error));
            progress.done += (uint64_t)range.rows * range.columns;
            TRY(progress_report(r->options->progress, r->options->progress_user, progress, error));
        }
    }
    return CLML_OK;
}

/* Neither set is empty. */
static clml_status search(void *user, clml_error *error)
{
    const request *r = user;
    const match_backend *backend = r->matcher->backend;
    void *state = r->matcher->state;
    const size_t columns = r->seconds ? match_seconds_range_columns(r->b->count) : r->b->count;
    match_limits limits = {r->a->count, columns, r->matcher->range_distances};
    clml_status status =
        backend->begin ? backend->begin(state, r->a, r->b, r->backward != NULL, &limits, error)
                       : CLML_OK;
    if (status == CLML_OK) {
        status = search_ranges(r, limits, error);
    }
    if (backend->end) {
        backend->end(state);
    }
    return status;
}

static void release_buffers(void *user)
{
    matcher_release_buffers(((request *)user)->matcher);
}

static clml_status collect(const request *r, size_t rows, match_rules rules, clml_matches **out,
                           clml_error *error)
{
    clml_matches *result = malloc(sizeof *result + rows * sizeof(clml_match));
    if (!result) {
        return FAIL_MEMORY(error, "the matches");
    }
    clml_match *matches = (clml_match *)(result + 1);
    size_t kept = 0;
    for (size_t row = 0; row < rows; row++) {
        const match_nearest found = r->forward[row];
        if (match_passes_ratio(found, rules.ratio) &&
            (!r->backward || r->backward[found.index].index == row)) {
            matches[kept++] = match_from_nearest(row, found);
        }
    }
    *result = (clml_matches){kept, matches};
    *out = result;
    return CLML_OK;
}

static clml_status reserve_results(request *r, clml_error *error)
{
    const size_t count = r->a->count + (r->options->cross_check ? r->b->count : 0);
    r->matcher->nearest.count = 0;
    r->forward = array_extend(&r->matcher->nearest, 2 * count, sizeof *r->forward);
    if (!r->forward) {
        return FAIL_MEMORY(error, "the matches");
    }
    r->backward = r->options->cross_check ? r->forward + r->a->count : NULL;
    r->spare = r->forward + count;
    return CLML_OK;
}

static clml_status match(clml_matcher *matcher, const clml_descriptors *a,
                         const clml_descriptors *b, const clml_match_options *options,
                         uint32_t *seconds, clml_matches **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(matcher, error);
    REQUIRE(a, error);
    REQUIRE(b, error);
    clml_match_options settings = CLML_MATCH_OPTIONS_INIT;
    match_rules rules;
    TRY(options_read(&settings, options, "clml_match_options", error));
    TRY(match_rules_read(&settings, &rules, error));
    if (a->context != matcher->context || b->context != matcher->context) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the descriptors are of another context than the matcher");
    }
    request r = {.matcher = matcher, .a = a, .b = b, .options = &settings, .seconds = seconds};
    if (a->count == 0 || b->count == 0) {
        return collect(&r, 0, rules, out, error);
    }
    TRY(reserve_results(&r, error));
    TRY(rt_run_replanning(matcher->context, &(rt_replanned_call){search, release_buffers, &r},
                          error));
    TRY(collect(&r, a->count, rules, out, error));
    const clml_status status =
        seconds ? match_seconds_find(a, b, r.forward, **out, seconds, error) : CLML_OK;
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_matches_free);
    }
    return status;
}

clml_status clml_match_descriptors(clml_matcher *matcher, const clml_descriptors *a,
                                   const clml_descriptors *b, const clml_match_options *options,
                                   clml_matches **out, clml_error *error)
{
    return match(matcher, a, b, options, NULL, out, error);
}

clml_status clml_match_two_nearest(clml_matcher *matcher, const clml_descriptors *a,
                                   const clml_descriptors *b, const clml_match_options *options,
                                   uint32_t *seconds, clml_matches **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(seconds || clml_descriptors_count(a) == 0, error);
    return match(matcher, a, b, options, seconds, out, error);
}

void clml_matches_free(clml_matches *matches)
{
    free(matches);
}
