#include "match/seconds.h"

#include "core/error.h"
#include "core/parallel.h"

enum {
    RANGES = 16,
    TASK_MATCHES = 256,
};

size_t match_seconds_range_columns(size_t columns)
{
    return size_min(columns, size_round_up(size_div_up(columns, RANGES), MATCH_BLOCK));
}

/* Ranges come in the order of their columns, so in a tie the earlier one stays. */
void match_seconds_note(const match_range *range, const match_nearest *all, uint32_t *starts)
{
    for (size_t i = 0; i < range->rows; i++) {
        const size_t row = range->first_row + i;
        const match_nearest before = range->first_column > 0 ? all[row] : MATCH_NOTHING;
        const match_nearest found = range->forward[i];
        if (found.best < before.best) {
            starts[row] = before.best <= found.second ? before.index : range->first_column;
        } else if (found.best < before.second) {
            starts[row] = range->first_column + found.index;
        }
    }
}

typedef struct second_job {
    const uint8_t *a;
    const uint8_t *b;
    size_t columns;
    const match_nearest *all;
    clml_matches matches;
    uint32_t *starts;
} second_job;

static uint32_t find_second(const second_job *job, size_t row)
{
    const match_nearest nearest = job->all[row];
    for (size_t column = job->starts[row]; column < job->columns; column++) {
        if (column != nearest.index &&
            match_squared_distance(job->a + row * MATCH_BYTES, job->b + column * MATCH_BYTES) ==
                nearest.second) {
            return column;
        }
    }
    return UINT32_MAX;
}

static void find_some(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const second_job *job = user;
    const size_t end = size_min((task + 1) * TASK_MATCHES, job->matches.count);
    for (size_t i = task * TASK_MATCHES; i < end; i++) {
        const size_t row = job->matches.matches[i].a;
        job->starts[row] = find_second(job, row);
    }
}

clml_status match_seconds_find(const clml_descriptors *a, const clml_descriptors *b,
                               const match_nearest *all, clml_matches matches, uint32_t *starts,
                               clml_error *error)
{
    g_auto(arena) memory = {0};
    second_job job = {.columns = b->count, .all = all, .matches = matches, .starts = starts};
    TRY(match_descriptors_on_host(a, &memory, &job.a, error));
    TRY(match_descriptors_on_host(b, &memory, &job.b, error));
    parallel_for(size_div_up(matches.count, TASK_MATCHES), rt_context_thread_limit(a->context),
                 find_some, &job);
    for (size_t i = 0; i < matches.count; i++) {
        starts[i] = starts[matches.matches[i].a];
    }
    return CLML_OK;
}
