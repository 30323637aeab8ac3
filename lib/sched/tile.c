/* Planning 2-D tiles with a halo within the device's memory budget. */
#include "core/sizes.h"
#include "sched/sched.h"

enum {
    /* An uncached tile should stay in a CPU core's second-level cache. */
    UNCACHED_BUDGET_BYTES = 256 << 10,
    /* Counters of the scheduler's own, and what drivers keep for themselves. */
    RESERVED_LOCAL_BYTES = 128,
    /* A cache line, so that neighbouring groups' tiles share none. */
    TILE_ALIGNMENT = 64,
    /* With fewer tasks than this, a cached tile is nearly all halo. */
    MIN_CACHED_TASKS = 16,
};

sched_tile sched_measure_tile(const sched_tile_request *request, uint32_t columns, uint32_t rows)
{
    const size_t pitch = ((size_t)(columns - 1) * request->step + request->footprint_width) | 1;
    const size_t height = (size_t)(rows - 1) * request->step + request->footprint_height;
    const size_t bytes =
        pitch * height * request->cell_bytes + (size_t)columns * rows * request->task_bytes;
    return (sched_tile){
        .columns = columns,
        .rows = rows,
        .pitch = pitch,
        .height = height,
        .bytes = size_min(size_round_up(bytes, TILE_ALIGNMENT), UINT32_MAX),
    };
}

static size_t cell_count(const sched_tile *tile)
{
    return (size_t)tile->pitch * tile->height;
}

static size_t task_count(const sched_tile *tile)
{
    return (size_t)tile->columns * tile->rows;
}

/* Among equally good tiles it takes the widest, whose rows are the longest runs in memory. */
static sched_tile best_within(const sched_tile_request *request, size_t budget_bytes)
{
    sched_tile best = sched_measure_tile(request, 1, 1);
    for (uint32_t columns = 1; columns <= request->max_tasks; columns *= 2) {
        for (uint32_t rows = 1; rows <= request->max_tasks / columns; rows *= 2) {
            const sched_tile tile = sched_measure_tile(request, columns, rows);
            if (tile.bytes <= budget_bytes && cell_count(&tile) <= request->max_cells &&
                cell_count(&tile) * task_count(&best) <= cell_count(&best) * task_count(&tile)) {
                best = tile;
            }
        }
    }
    return best;
}

sched_tile sched_plan_tile(const sched *scheduler, const sched_tile_request *request)
{
    const size_t taken_bytes = (size_t)request->other_local_bytes + RESERVED_LOCAL_BYTES;
    if (scheduler->use_cache && scheduler->local_bytes > taken_bytes) {
        const size_t budget_bytes = scheduler->local_bytes - taken_bytes;
        sched_tile tile = best_within(request, budget_bytes);
        if (tile.bytes <= budget_bytes &&
            task_count(&tile) >= size_min(MIN_CACHED_TASKS, request->max_tasks)) {
            tile.is_cached = true;
            return tile;
        }
    }
    return best_within(request, UNCACHED_BUDGET_BYTES);
}

bool sched_has_bank_lists(const sched *scheduler, const sched_tile *tile)
{
    /* Work-items that run one by one have no bank conflicts. Rows this long give every bank an
     * equal share of the tasks. */
    return !scheduler->is_serial && tile->is_cached && tile->columns >= SCHED_BANKS &&
           scheduler->use_queues && scheduler->max_group_items >= SCHED_BANKS &&
           scheduler->forced == SCHED_AUTO;
}

static bool fits_cache(const sched *scheduler, size_t bytes)
{
    return scheduler->use_cache && bytes + RESERVED_LOCAL_BYTES <= scheduler->local_bytes;
}

sched_tile sched_plan_memory(const sched *scheduler, size_t bytes, size_t other_local_bytes)
{
    bytes = size_round_up(bytes, TILE_ALIGNMENT);
    return (sched_tile){.columns = 1,
                        .rows = 1,
                        .bytes = bytes,
                        .is_cached = fits_cache(scheduler, bytes + other_local_bytes)};
}

sched_tile sched_plan_teams(const sched *scheduler, sched_shape shape, size_t team_bytes,
                            size_t other_local_bytes)
{
    const uint32_t teams = shape.group_items / shape.team_items;
    sched_tile tile = sched_plan_memory(scheduler, teams * team_bytes, other_local_bytes);
    tile.columns = teams;
    return tile;
}

clml_status sched_tile_arg(const sched *scheduler, const sched_tile *tile, size_t groups,
                           rt_buffer **scratch, rt_arg *out, clml_error *error)
{
    if (tile->is_cached) {
        *out = RT_LOCAL(tile->bytes);
        return CLML_OK;
    }
    TRY(rt_buffer_reserve(scheduler->device, scratch, size_mul(groups, tile->bytes), "tiles",
                          error));
    *out = RT_PRIVATE(*scratch);
    return CLML_OK;
}

size_t sched_groups_within(const sched_tile *tile, size_t bytes, size_t groups)
{
    return tile->is_cached ? groups : size_min(groups, size_max(bytes / tile->bytes, 1));
}
