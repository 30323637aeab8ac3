/* Specialising a kernel for the schedule: the host's side of kernels/sched/group.cl. */
#include <glib.h>

#include "core/sizes.h"
#include "sched/sched.h"

static void log_schedule(const sched *scheduler, const char *name, sched_shape shape,
                         const sched_tile *tile)
{
    g_autofree char *tiles =
        tile ? g_strdup_printf(", tiles of %ux%u tasks in %u bytes of %s memory", tile->columns,
                               tile->rows, tile->bytes, tile->is_cached ? "local" : "global")
             : g_strdup("");
    log_message(rt_context_log(scheduler->context), CLML_LOG_INFO,
                "schedule: %s has groups of %u, %u on a task%s%s", name, shape.group_items,
                shape.team_items, tiles, scheduler->use_queues ? "" : ", no compaction");
}

clml_status sched_build(const sched *scheduler, const rt_program *program, const char *name,
                        sched_shape shape, const sched_tile *tile, sched_kernel *out,
                        clml_error *error)
{
    for (;;) {
        g_autofree char *defines = g_strdup_printf(
            "-DSCHED_GROUP_ITEMS=%u -DSCHED_TEAM_ITEMS=%u -DSCHED_BUNDLE=%u -DSCHED_GRANULARITY=%d "
            "-DSCHED_CACHE=%d -DSCHED_QUEUE=%d -DSCHED_SYNC=%d -DSCHED_VECTOR=%u -DSCHED_PTX=%u %s",
            shape.group_items, shape.team_items, scheduler->bundle, (int)scheduler->forced,
            tile ? tile->is_cached : scheduler->use_cache, scheduler->use_queues,
            scheduler->use_grid_barrier, scheduler->vector, scheduler->ptx_level, program->defines);
        const rt_program specialised = {program->name, program->source, defines};
        TRY(rt_kernel_create(scheduler->device, &specialised, name, &out->kernel, error));

        const uint32_t limit = size_max(rt_kernel_max_group_items(out->kernel), 1);
        if (shape.group_items <= limit) {
            out->shape = shape;
            const size_t local_bytes =
                rt_kernel_local_bytes(out->kernel) + (tile && tile->is_cached ? tile->bytes : 0);
            out->occupancy =
                sched_model_occupancy(&scheduler->model, shape.group_items, local_bytes, 0);
            log_schedule(scheduler, name, shape, tile);
            return CLML_OK;
        }
        rt_kernel_destroy(out->kernel);
        shape.group_items = size_floor_pow2(limit);
        shape.team_items = size_min(shape.team_items, shape.group_items);
    }
}

clml_status sched_tiled_build(const sched *scheduler, const rt_program *program, const char *name,
                              sched_shape shape, sched_tiled *tiled, clml_error *error)
{
    const sched_tile tile = tiled->tile;
    return sched_build(scheduler, program, name, shape, &tile, &tiled->kernel, error);
}

clml_status sched_tiled_arg(const sched *scheduler, sched_tiled *tiled, size_t groups, rt_arg *out,
                            clml_error *error)
{
    return sched_tile_arg(scheduler, &tiled->tile, groups, &tiled->scratch, out, error);
}

void sched_tiled_destroy(sched_tiled *tiled)
{
    rt_kernel_destroy(tiled->kernel.kernel);
    rt_buffer_release(tiled->scratch);
}

rt_launch sched_launch(const sched_kernel *kernel, const char *stage, size_t tasks, size_t groups,
                       const rt_arg *args, size_t arg_count)
{
    return (rt_launch){stage, kernel->kernel, tasks, groups, kernel->shape.group_items,
                       args,  arg_count};
}

clml_status sched_enqueue(rt_stream *stream, const sched_kernel *kernel, const char *stage,
                          size_t tasks, size_t groups, const rt_arg *args, size_t arg_count,
                          clml_error *error)
{
    const rt_launch launch = sched_launch(kernel, stage, tasks, groups, args, arg_count);
    return rt_enqueue(stream, &launch, error);
}
