#include "match/device/whole_pairs.h"

#include "core/error.h"
#include "match/device/resident.h"

enum {
    MAX_WORK_BYTES = 1 << 30
};

/* How many of the batch's next pairs fit the working buffers, and a launch under a watchdog. */
static size_t count_fitting(const match_worker *worker, const pair_batch *batch, bool cross_check)
{
    size_t most_distances = sched_watchdog_tasks(
        &worker->scheduler, (sched_cost){.operations = MATCH_DISTANCE_OPERATIONS});
    if (cross_check) {
        most_distances =
            size_min(most_distances, size_mul(worker->work_bytes, MATCH_DISTANCES_PER_MINIMA_BYTE));
    }
    const size_t most_results = worker->work_bytes / sizeof(match_kept);
    pair_size sum = {0, 0};
    size_t distances = 0;
    size_t end = batch->matched;
    for (; end < batch->count; end++) {
        const pair_size size = pair_batch_size_of(batch, end);
        const size_t rows = size_round_up(size.rows, MATCH_BLOCK);
        const size_t columns = size_round_up(size.columns, MATCH_BLOCK);
        sum = (pair_size){size_add(sum.rows, rows), size_add(sum.columns, columns)};
        distances = size_add(distances, size_mul(rows, columns));
        if (distances > most_distances || sum.rows > most_results ||
            (cross_check && sum.columns > most_results) ||
            size_max(rows, columns) > MATCH_MAX_COUNT) {
            break;
        }
    }
    return end - batch->matched;
}

/* Queues the selection, and the download of its runs. */
static clml_status launch_select(match_worker *worker, clml_error *error)
{
    rt_device *device = worker->scheduler.device;
    const size_t blocks = worker->launch.count[MATCH_ROW_BLOCKS];
    const size_t runs_bytes = (blocks + 1) * sizeof(match_run);
    TRY(rt_buffer_reserve(device, &worker->runs, runs_bytes, "the counts of matches", error));
    TRY(rt_buffer_reserve(device, &worker->kept, blocks * MATCH_BLOCK * sizeof(match_kept),
                          "the matches", error));
    TRY(rt_host_reserve(device, &worker->host_runs, runs_bytes, error));
    TRY(rt_fill(worker->stream, worker->runs, blocks * sizeof(match_run), &(match_run){0, 0},
                sizeof(match_run), sizeof(match_run), error));
    const rt_arg args[] = {
        RT_VALUE(worker->launch),       RT_REPLICATED(worker->slabs), RT_REPLICATED(worker->rows),
        RT_REPLICATED(worker->columns), RT_PRIVATE(worker->runs),     RT_PRIVATE(worker->kept),
    };
    TRY(sched_enqueue(worker->stream, &worker->select, "match.select", blocks, blocks, args,
                      COUNT_OF(args), error));
    return rt_download(worker->stream, worker->runs, 0, worker->host_runs.data, runs_bytes, error);
}

static clml_status search_and_select(match_worker *worker, const pair_batch *batch,
                                     const resident_pairs *held, clml_error *error)
{
    for (size_t i = 0; i < held->count; i++) {
        const pair_size size = pair_batch_size_of(batch, batch->matched + i);
        if (size.rows > 0) {
            match_worker_add_slab(worker, held->blocks[i].a, held->blocks[i].b, size);
        }
    }
    if (worker->launch.slabs == 0) {
        return CLML_OK;
    }
    TRY(match_worker_search(worker, held->side, held->side, error));
    return launch_select(worker, error);
}

static clml_status download_kept(match_worker *worker, clml_error *error)
{
    const match_run *runs = worker->host_runs.data;
    const size_t bytes = runs[worker->launch.count[MATCH_ROW_BLOCKS]].count * sizeof(match_kept);
    TRY(rt_host_reserve(worker->scheduler.device, &worker->host_kept, bytes, error));
    return rt_finish_or_abandon(
        worker->stream,
        rt_download(worker->stream, worker->kept, 0, worker->host_kept.data, bytes, error), error);
}

/* Joins the runs from `first_run` up to `end_run`, as the matches of the batch's next pair. */
static clml_status add_pair(const match_worker *worker, size_t first_run, size_t end_run,
                            pair_batch *batch, clml_error *error)
{
    const match_run *runs = worker->host_runs.data;
    size_t count = 0;
    for (size_t i = first_run; i < end_run; i++) {
        count += runs[i].count;
    }
    clml_match *matches = pair_batch_add_matches(batch, count);
    if (!matches) {
        return FAIL_MEMORY(error, "the matches");
    }
    for (size_t i = first_run; i < end_run; i++) {
        const match_kept *kept = (const match_kept *)worker->host_kept.data + runs[i].first;
        for (size_t k = 0; k < runs[i].count; k++) {
            *matches++ = match_from_nearest(kept[k].row, kept[k].nearest);
        }
    }
    return CLML_OK;
}

clml_status match_whole_pairs(match_worker *worker, match_resident *resident, match_rules rules,
                              pair_batch *batch, clml_error *error)
{
    match_worker_budget(worker, MAX_WORK_BYTES);
    match_worker_start(worker, rules);
    const size_t fitting = count_fitting(worker, batch, rules.cross_check);
    if (fitting == 0) {
        return CLML_OK;
    }
    resident_pairs held;
    TRY(match_resident_hold(resident, worker, batch, fitting, &held, error));
    const clml_status status =
        rt_finish_or_abandon(worker->stream, search_and_select(worker, batch, &held, error), error);
    match_resident_let_go(resident);
    TRY(status);
    TRY(worker->launch.slabs > 0 ? download_kept(worker, error) : CLML_OK);
    for (size_t i = 0, run = 0; i < held.count; i++) {
        const size_t blocks =
            size_div_up(pair_batch_size_of(batch, batch->matched).rows, MATCH_BLOCK);
        TRY(add_pair(worker, run, run + blocks, batch, error));
        run += blocks;
    }
    return CLML_OK;
}
