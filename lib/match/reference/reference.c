/* The reference backend: a brute-force search in plain C, whose threads share out the rows. */
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "match/backend.h"

enum {
    THREAD_RANGE_DISTANCES = 1 << 23,
    TASK_DISTANCES = 1 << 15, /* Enough to outweigh starting a thread. */
};

static clml_status create(clml_matcher *matcher, G_GNUC_UNUSED clml_error *error)
{
    matcher->state = matcher->context;
    matcher->range_distances =
        THREAD_RANGE_DISTANCES *
        parallel_threads(SIZE_MAX, rt_context_thread_limit(matcher->context));
    return CLML_OK;
}

/* Of equals, the lowest index is the nearest, in whatever order they come. */
static void consider(match_nearest *nearest, size_t index, int32_t distance)
{
    if (distance <= nearest->second) {
        *nearest = match_merge_two(*nearest, (match_nearest){index, distance, MATCH_FAR});
    }
}

typedef struct search {
    const match_range *range;
    size_t task_rows;
    size_t threads;
    match_nearest *backward; /* For a cross-check, each thread's nearest row to each column. */
} search;

static void search_rows(size_t task, size_t thread, void *user)
{
    const search *s = user;
    const match_range *range = s->range;
    const uint8_t *columns = range->b->host + range->first_column * MATCH_BYTES;
    const size_t end_row = size_min((task + 1) * s->task_rows, range->rows);
    for (size_t row = task * s->task_rows; row < end_row; row++) {
        const uint8_t *a = range->a->host + (range->first_row + row) * MATCH_BYTES;
        match_nearest found = MATCH_NOTHING;
        for (size_t column = 0; column < range->columns; column++) {
            const int32_t distance = match_squared_distance(a, columns + column * MATCH_BYTES);
            consider(&found, column, distance);
            if (s->backward) {
                consider(&s->backward[thread * range->columns + column], row, distance);
            }
        }
        range->forward[row] = found;
    }
}

static clml_status start_backward(search *s, clml_error *error)
{
    const size_t count = s->threads * s->range->columns;
    s->backward = malloc(count * sizeof *s->backward);
    if (!s->backward) {
        return FAIL_MEMORY(error, "the matches");
    }
    for (size_t i = 0; i < count; i++) {
        s->backward[i] = MATCH_NOTHING;
    }
    return CLML_OK;
}

static void merge_backward(const search *s)
{
    const size_t columns = s->range->columns;
    for (size_t column = 0; column < columns; column++) {
        match_nearest found = MATCH_NOTHING;
        for (size_t thread = 0; thread < s->threads; thread++) {
            found = match_merge_two(found, s->backward[thread * columns + column]);
        }
        s->range->backward[column] = found;
    }
}

static clml_status search_range(void *context, const match_range *range, clml_error *error)
{
    const double start = rt_clock();
    search s = {.range = range, .task_rows = size_div_up(TASK_DISTANCES, range->columns)};
    const size_t tasks = size_div_up(range->rows, s.task_rows);
    s.threads = parallel_threads(tasks, rt_context_thread_limit(context));
    TRY(range->backward ? start_backward(&s, error) : CLML_OK);
    parallel_for(tasks, s.threads, search_rows, &s);
    if (s.backward) {
        merge_backward(&s);
    }
    free(s.backward);
    rt_stage_done(context, "match.reference", start);
    return CLML_OK;
}

const match_backend MATCH_REFERENCE = {.create = create, .search_range = search_range};
