#include "common/batch.h"

#include <math.h>
#include <string.h>

#include "common/message.h"
#include "common/mpi_job.h"
#include "common/path.h"

enum {
    MAX_PENDING_INPUTS = 512,  /* Enough for every thread. Each takes some memory. */
    MAX_ESTIMATED_INPUTS = 64, /* More count as a long job, without being read first. */
};

static void free_input(void *user)
{
    batch_input *input = user;
    picture_file_clear(&input->file);
    g_string_free(input->result, TRUE);
    g_free(input);
}

typedef struct cursor {
    size_t next;    /* The first input that has not been looked at. */
    size_t pending; /* This rank's inputs that are submitted, and not yet taken. */
} cursor;

static clml_status submit_own(const inputs *sources, clml_pipeline *pipeline, cursor *at,
                              clml_error *error)
{
    while (at->next < sources->paths->len && at->pending < MAX_PENDING_INPUTS) {
        const size_t i = at->next++;
        if (inputs_owner(sources, i) != mpi_job_ranks()->rank) {
            continue;
        }
        batch_input *input = g_new(batch_input, 1);
        *input = (batch_input){.index = i, .result = g_string_new(NULL)};
        const clml_status status =
            clml_pipeline_submit_path(pipeline, sources->paths->pdata[i], input, error);
        if (status != CLML_OK) {
            free_input(input);
            return status;
        }
        at->pending++;
    }
    return CLML_OK;
}

/* Waiting for a pipe among several inputs would hold up the results of the others. */
static bool can_read_ahead(const GPtrArray *paths)
{
    bool can = paths->len <= MAX_ESTIMATED_INPUTS;
    for (size_t i = 0; can && paths->len > 1 && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        can = !path_is_standard(path) &&
              (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS));
    }
    return can;
}

/* The ranks add their estimates up, so that each chooses the device that one process would. */
static clml_job estimate(const batch *work, clml_pipeline *pipeline, size_t own_count,
                         bool is_collective)
{
    clml_job sum = {0};
    if (!work->estimate) {
        return sum;
    }
    /* Ranks on different hosts may see different files, and must still all join the sum. */
    if (!work->always_estimates && !can_read_ahead(work->sources->paths)) {
        sum.seconds = INFINITY;
    }
    for (size_t i = 0; i < own_count && sum.seconds < CLML_SHORT_JOB_SECONDS; i++) {
        const clml_pipeline_item *item = clml_pipeline_preview(pipeline, i);
        if (item) {
            work->estimate(work->job, item, &sum);
        } else {
            sum.seconds = INFINITY;
        }
    }
    if (is_collective) {
        mpi_job_sum(&sum.seconds, 1, CLML_DOUBLE);
    }
    return sum;
}

/* A record is the result, then any error with its NUL, then the result's size. */
static void pack_record(GString *result, const char *error)
{
    const uint64_t bytes = result->len;
    if (error) {
        g_string_append_len(result, error, (gssize)strlen(error) + 1);
    }
    g_string_append_len(result, (const char *)&bytes, sizeof bytes);
}

static bool print_record(uint64_t index, const void *record, size_t size, void *user)
{
    const batch *work = user;
    uint64_t bytes;
    memcpy(&bytes, (const char *)record + size - sizeof bytes, sizeof bytes);
    const char *error = bytes + sizeof bytes < size ? (const char *)record + bytes : NULL;
    return work->print(work->job, index, record, bytes, error);
}

static clml_status print_all(const batch *work, clml_pipeline *pipeline, cursor at,
                             const clml_ranks *ranks, clml_error *error)
{
    clml_gather *gather = NULL;
    clml_status status = clml_gather_create(ranks, print_record, (void *)work, &gather, error);
    while (status == CLML_OK && at.pending-- > 0) {
        clml_pipeline_item *item = NULL;
        const bool has_failed = clml_pipeline_take(pipeline, &item, error) != CLML_OK;
        batch_input *input = item->user;
        pack_record(input->result, has_failed ? error->message : NULL);
        status =
            clml_gather_put(gather, input->index, input->result->str, input->result->len, error);
        status = status == CLML_OK ? submit_own(work->sources, pipeline, &at, error) : status;
    }
    if (status == CLML_OK) {
        status = clml_gather_finish(gather, error);
    }
    clml_gather_destroy(gather);
    return status == CLML_CANCELLED ? CLML_OK : status;
}

exit_status batch_run(const batch *work)
{
    /* A single input is rank 0's, and the other ranks need not take part. */
    const bool is_collective = work->sources->paths->len > 1;
    clml_pipeline_options options = CLML_PIPELINE_OPTIONS_INIT;
    options.load = work->load;
    options.process = work->process;
    options.user = work->job;
    options.free_item_user = free_input;
    options.preload_threads = work->thread_limit;
    clml_pipeline *pipeline = NULL;
    cursor at = {0};
    exit_status started = STATUS_DONE;
    clml_error error;
    clml_status status = clml_pipeline_create(&options, &pipeline, &error);
    if (status == CLML_OK) {
        status = submit_own(work->sources, pipeline, &at, &error);
    }
    if (status == CLML_OK) {
        const clml_job sum = estimate(work, pipeline, at.pending, is_collective);
        started = at.pending > 0 ? work->start(work->job, &sum, pipeline) : STATUS_DONE;
    }
    if (status == CLML_OK && started == STATUS_DONE) {
        status = print_all(work, pipeline, at, is_collective ? mpi_job_ranks() : NULL, &error);
    }
    clml_pipeline_destroy(pipeline);
    if (status != CLML_OK) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    return started;
}
