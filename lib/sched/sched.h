/* The scheduler: a module describes its work, and this maps the work to work-groups and memory.
 * Its device half is in kernels/sched. */
#ifndef SCHED_SCHED_H
#define SCHED_SCHED_H

#include "runtime/runtime.h"
#include "sched/layout.h"
#include "sched/model.h"

/* The device's limits after the user's overrides. Read-only once made. */
typedef struct sched {
    clml_context *context;
    rt_device *device;
    sched_model model;
    uint32_t max_group_items; /* A power of two. */
    uint32_t bundle;          /* Tasks that a work-item takes at once. */
    uint32_t vector;          /* Floats that a work-item handles at once. */
    uint32_t waves_percent;   /* Groups in a persistent launch, in percent of those resident. */
    uint32_t ptx_level;       /* 0 if kernels must keep to portable OpenCL. */
    size_t local_bytes;
    size_t buffer_bytes; /* The largest that a module should ask for. */
    bool is_serial;      /* A CPU: the work-items of a group run one by one, so cooperating gains
                            nothing. */
    bool has_watchdog;   /* A long launch may be reset. */
    bool use_cache;
    bool use_boxes; /* Copies of an input's tile, which also pay where local memory is RAM. */
    bool use_bank_layout;
    bool use_queues;
    bool use_fusion; /* Of passes that could also be launched one by one. */
    bool use_grid_barrier;
    sched_granularity forced;
    sched_split_rule split; /* Never unset. */
} sched;

/* Fails if the schedule string is wrong. */
clml_status sched_init(sched *scheduler, rt_device *device, const char *module, clml_error *error);
/* The part of sched_init that needs no device. */
clml_status sched_configure(sched *scheduler, const rt_traits *traits, const char *schedule,
                            const char *module, clml_error *error);

/* Logs that one of several devices gets no work. */
void sched_log_left_out(const rt_device *device);

/* ---- Granularity ---- */

typedef struct sched_work {
    size_t tasks;     /* As many as a typical launch has. */
    size_t parts;     /* Independent parts in a typical task. */
    bool needs_group; /* A task has a tile or barriers, so it cannot share its group. */
} sched_work;

typedef struct sched_shape {
    sched_granularity granularity;
    uint32_t group_items;
    uint32_t team_items; /* Work-items on one task. */
} sched_shape;

sched_shape sched_choose(const sched *scheduler, sched_work work);

/* For tasks that cannot be divided, in the largest group. */
sched_shape sched_item_shape(const sched *scheduler);
/* The same for work-items that share nothing. Small groups leave their unit sooner. */
sched_shape sched_independent_shape(const sched *scheduler);

/* Groups for a launch in which each team takes one task, by sched_task(). */
size_t sched_groups_for(sched_shape shape, size_t tasks);

/* The most local memory that the sums of kernels/sched/team.cl take in one kernel. */
uint32_t sched_sum_scratch_bytes(const sched *scheduler);

/* When this few tasks are left in a group's list, it pays to spill them to a global queue. */
uint32_t sched_spill_tasks(const sched *scheduler);

/* How much work one launch may hold, at about `task_operations` each. Longer launches delay
 * cancelling, and can trip a display driver's watchdog. */
size_t sched_launch_tasks(const sched *scheduler, size_t task_operations);
/* The same bound for work that is slower in several launches: SIZE_MAX unless the device has a
 * watchdog, and 1 at least. */
size_t sched_watchdog_tasks(const sched *scheduler, sched_cost task);

/* ---- Tiles ---- */

/* Tasks on a 2-D grid, each of which reads a rectangle of cells. */
typedef struct sched_tile_request {
    uint32_t footprint_width; /* The cells that one task reads; its halo included. */
    uint32_t footprint_height;
    uint32_t step;       /* Cells from one task to the next. */
    uint32_t cell_bytes; /* Memory for each cell, */
    uint32_t task_bytes; /* and for each task. */
    uint32_t max_cells;
    uint32_t max_tasks;
    uint32_t other_local_bytes; /* The kernel's own local arrays. */
} sched_tile_request;

typedef struct sched_tile {
    uint32_t columns; /* Tasks; both are powers of two. */
    uint32_t rows;
    uint32_t pitch;  /* Cells in a row. Odd, so that a column lies in different memory banks. */
    uint32_t height; /* Rows of cells. */
    uint32_t bytes;
    bool is_cached; /* In local memory. */
} sched_tile;

/* The tile with the fewest cells per task that fits the device. It holds one task at least. */
sched_tile sched_plan_tile(const sched *scheduler, const sched_tile_request *request);
/* The cells of a tile of the given size, for a kernel that has tiles of several steps. */
sched_tile sched_measure_tile(const sched_tile_request *request, uint32_t columns, uint32_t rows);

/* Whether a kernel with this tile, and a whole group on it, may use kernels/sched/banks.cl. */
bool sched_has_bank_lists(const sched *scheduler, const sched_tile *tile);

/* A tile that is just `bytes` for each group, beside the kernel's own local arrays. */
sched_tile sched_plan_memory(const sched *scheduler, size_t bytes, size_t other_local_bytes);
/* The same with `team_bytes` for each team of a group. */
sched_tile sched_plan_teams(const sched *scheduler, sched_shape shape, size_t team_bytes,
                            size_t other_local_bytes);

/* The kernel argument that sched_tile_memory() takes. An uncached tile is kept in `*scratch`. */
clml_status sched_tile_arg(const sched *scheduler, const sched_tile *tile, size_t groups,
                           rt_buffer **scratch, rt_arg *out, clml_error *error);
/* As many of `groups` as have their scratch within `bytes`, and one at least. Fewer groups do the
 * same work in less memory. */
size_t sched_groups_within(const sched_tile *tile, size_t bytes, size_t groups);

/* ---- The grid barrier ---- */

/* Runs phases `first` up to `end` of a kernel that follows kernels/sched/grid_barrier.cl, appending
 * its last two arguments: in one launch if groups can wait for each other here, and otherwise in
 * one each.
 * `*state` is a buffer for the purpose, which starts as NULL. */
clml_status sched_enqueue_cooperative(const sched *scheduler, rt_stream *stream,
                                      const rt_launch *launch, uint32_t first, uint32_t end,
                                      rt_buffer **state, clml_error *error);

/* The phases that kernels/common/sort.cl needs: an even number, so that it ends where it began. */
uint32_t sched_sort_phases(size_t count);

/* Whether a phase should share a launch with its neighbours. It should if its work takes less time
 * than a grid barrier saves over a launch. */
bool sched_grid_barrier_pays_off(const sched *scheduler, sched_cost phase);

/* ---- Kernels ---- */

typedef struct sched_kernel {
    rt_kernel *kernel;
    sched_shape shape;
    sched_occupancy occupancy;
} sched_kernel;

/* Builds a kernel for a shape and, if not NULL, a tile. The group shrinks if the compiled kernel
 * cannot run that large, so launch with out->shape. End it with rt_kernel_destroy(out->kernel). */
clml_status sched_build(const sched *scheduler, const rt_program *program, const char *name,
                        sched_shape shape, const sched_tile *tile, sched_kernel *out,
                        clml_error *error);

/* A kernel with its groups' tile, for one stream. Start it as {0}. */
typedef struct sched_tiled {
    sched_kernel kernel;
    sched_tile tile;
    rt_buffer *scratch;
} sched_tiled;

/* sched_build and sched_tile_arg, for the tile that it holds. */
clml_status sched_tiled_build(const sched *scheduler, const rt_program *program, const char *name,
                              sched_shape shape, sched_tiled *tiled, clml_error *error);
clml_status sched_tiled_arg(const sched *scheduler, sched_tiled *tiled, size_t groups, rt_arg *out,
                            clml_error *error);
void sched_tiled_destroy(sched_tiled *tiled);

/* Groups for a persistent launch, whose groups claim at most `tasks` tasks from a queue: as many as
 * the device runs at once. */
size_t sched_kernel_groups(const sched *scheduler, const sched_kernel *kernel, size_t tasks);

/* Queues a launch, whose time counts under the literal `stage`. */
clml_status sched_enqueue(rt_stream *stream, const sched_kernel *kernel, const char *stage,
                          size_t tasks, size_t groups, const rt_arg *args, size_t arg_count,
                          clml_error *error);

/* The same launch as a value, for sched_enqueue_cooperative. */
rt_launch sched_launch(const sched_kernel *kernel, const char *stage, size_t tasks, size_t groups,
                       const rt_arg *args, size_t arg_count);

#endif
