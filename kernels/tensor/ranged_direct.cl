/* The ranged inner product straight from global memory, for inputs that are read only once.
 *
 * A task is one vector of outputs; or one output, if the lanes go along the last accumulation axis.
 * A team divides a task's steps and merges its states. A CPU's work-item takes many tasks. */
#include "tensor/ranged.cl"

#ifndef RANGED_RUN
#define RANGED_RUN 1        /* Neighbouring tasks that take each step together. */
#define RANGED_INNER_TEAM 8 /* The part of a team that shares the last accumulation axis. */
#define RANGED_PASSES 1
/* If not 0, a task has at most so many steps, and its team holds their inputs. */
#define RANGED_HELD_STEPS 0
#endif

#define LANES_ACCUMULATE (RANGED_LANE_AXIS >= RANGED_PARALLEL)
#define GROUP_TEAMS (SCHED_GROUP_ITEMS / SCHED_TEAM_ITEMS)
#define INNER_TEAM (RANGED_INNER_TEAM < SCHED_TEAM_ITEMS ? RANGED_INNER_TEAM : SCHED_TEAM_ITEMS)
/* Neighbouring work-items follow the lane axis. */
#define MEMBER_SPACING (LANES_ACCUMULATE ? 1 : GROUP_TEAMS)
#define MEMBER_STEPS (RANGED_HELD_STEPS / SCHED_TEAM_ITEMS)
#define LAST_PARALLEL (RANGED_PARALLEL - 1)
#define NO_BOXES ((ranged_boxed){0})

#define RANGED_MERGE                                                                           \
    SCHED_INLINE void ranged_merge(const ranged_context *ranged_c, ranged_variables *ranged_s, \
                                   const ranged_variables *ranged_other)
#define RANGED_MERGE_LANES \
    SCHED_INLINE void ranged_merge_lanes(const ranged_context *c, ranged_variables *s)
/* Undoes a step in the lanes from `count` on. */
#define RANGED_RESTORE_LANES                                                                    \
    SCHED_INLINE void ranged_restore_lanes(ranged_variables *s, const ranged_variables *before, \
                                           int count)
#define RANGED_LOAD_STEP \
    SCHED_INLINE ranged_boxed ranged_load_step(const ranged_context *c, ranged_point k)

RANGED_LOAD_STEP;
RANGED_MERGE;
RANGED_MERGE_LANES;
RANGED_RESTORE_LANES;

SCHED_INLINE tensor_index ranged_spacing(uint axis)
{
    return axis == RANGED_LANE_AXIS ? TENSOR_LANES : 1;
}

SCHED_INLINE uint ranged_member(void)
{
    return sched_item() / MEMBER_SPACING % SCHED_TEAM_ITEMS;
}

SCHED_INLINE ranged_point ranged_task_in_run(ranged_point k, tensor_index task)
{
    return ranged_moved(k, LAST_PARALLEL, task * ranged_spacing(LAST_PARALLEL));
}

SCHED_INLINE ranged_point ranged_at_column(ranged_point k, tensor_index column)
{
    k.at[RANGED_AXES - 1] = column * ranged_spacing(RANGED_AXES - 1);
    return k;
}

SCHED_INLINE void ranged_step(const ranged_context *c, ranged_state *s, ranged_point k,
                              ranged_boxed inputs, bool is_second)
{
    if (is_second) {
        ranged_post(c, s, k, inputs);
        return;
    }
#if LANES_ACCUMULATE
    const ranged_variables before = s->variables;
    ranged_loop(c, s, k, inputs);
    if (ranged_lanes_at(c, k) < TENSOR_LANES) {
        ranged_restore_lanes(&s->variables, &before, ranged_lanes_at(c, k));
    }
#else
    ranged_loop(c, s, k, inputs);
#endif
}

/* This member's steps, for `run` tasks. The first pass leaves the second its inputs in `held`. */
SCHED_INLINE void ranged_pass(const ranged_context *c, ranged_state *s, ranged_point k,
                              tensor_index run, ranged_boxed *held, bool is_second)
{
    const tensor_index columns = ranged_count_along(c, RANGED_AXES - 1);
#if RANGED_HELD_STEPS
    (void)run;
#pragma unroll
    for (tensor_index i = 0; !is_second && i < MEMBER_STEPS; i++) {
        const tensor_index column = (tensor_index)ranged_member() + i * SCHED_TEAM_ITEMS;
        held[i] = ranged_load_step(c, ranged_at_column(k, min(column, columns - 1)));
    }
#pragma unroll
    for (tensor_index i = 0; i < MEMBER_STEPS; i++) {
        const tensor_index column = (tensor_index)ranged_member() + i * SCHED_TEAM_ITEMS;
        if (column < columns) {
            ranged_step(c, s, ranged_at_column(k, column), held[i], is_second);
        }
    }
#else
    (void)held;
    const tensor_index rows = ranged_count(c, RANGED_PARALLEL, RANGED_AXES - 1);
    for (tensor_index row = ranged_member() / INNER_TEAM; row < rows;
         row += SCHED_TEAM_ITEMS / INNER_TEAM) {
        k = ranged_place(c, k, RANGED_PARALLEL, RANGED_AXES - 1, row);
#if !RANGED_IS_SERIAL
#pragma unroll 4
#endif
        for (tensor_index column = ranged_member() % INNER_TEAM; column < columns;
             column += INNER_TEAM) {
            k = ranged_at_column(k, column);
            for (tensor_index task = 0; task < run; task++) {
                ranged_step(c, &s[task], ranged_task_in_run(k, task), NO_BOXES, is_second);
            }
        }
    }
#endif
}

#if SCHED_TEAM_ITEMS > 1
/* Collective. Afterwards every member has the team's state. */
SCHED_INLINE void ranged_merge_team(const ranged_context *c, ranged_variables *s,
                                    local ranged_variables *scratch)
{
    local ranged_variables *own = scratch + sched_item();
    *own = *s;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint members = SCHED_TEAM_ITEMS / 2; members > 0; members /= 2) {
        if (ranged_member() < members) {
            const ranged_variables other = own[members * MEMBER_SPACING];
            ranged_merge(c, s, &other);
            *own = *s;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *s = *(own - ranged_member() * MEMBER_SPACING);
}
#endif

/* Collective. A team that has no task repeats the last one, and stores nothing. */
SCHED_INLINE void ranged_run_tasks(const ranged_context *c, ranged_point k, tensor_index run,
                                   bool stores, local ranged_variables *scratch)
{
#if RANGED_ACCUMULATES
    ranged_state s[RANGED_RUN];
    ranged_boxed held[MEMBER_STEPS + 1];
    run = RANGED_RUN == 1 ? 1 : run;
    for (tensor_index task = 0; task < run; task++) {
        ranged_pre(c, &s[task], ranged_task_in_run(k, task), NO_BOXES);
    }
    ranged_pass(c, s, k, run, held, false);
#if SCHED_TEAM_ITEMS > 1
    ranged_merge_team(c, &s->variables, scratch);
#endif
#if LANES_ACCUMULATE
    ranged_merge_lanes(c, &s->variables);
#endif
    if (RANGED_PASSES > 1 && stores) {
        ranged_pass(c, s, k, run, held, true);
    }
    for (tensor_index task = 0; RANGED_PASSES == 1 && stores && ranged_member() == 0 && task < run;
         task++) {
        ranged_post(c, &s[task], ranged_task_in_run(k, task), NO_BOXES);
    }
#else
    for (tensor_index task = 0; task < run; task++) {
        ranged_single_step(c, ranged_task_in_run(k, task), NO_BOXES);
    }
#endif
}

/* Moves on by `run` tasks, which end within the row or with it. */
SCHED_INLINE ranged_point ranged_next_run(const ranged_context *c, ranged_point k, tensor_index run)
{
    k = ranged_task_in_run(k, run);
#pragma unroll
    for (int j = LAST_PARALLEL; j > 0; j--) {
        if (k.at[j] >= c->sizes[j]) {
            k.at[j] = 0;
            k.at[j - 1]++;
        }
    }
    return k;
}

SCHED_INLINE void ranged_run_group(const ranged_context *c, local ranged_variables *scratch)
{
    const tensor_index tasks = ranged_count(c, 0, RANGED_PARALLEL);
    const tensor_index group = c->first_group + (tensor_index)get_group_id(0);
    const ranged_point zero = {{0}};
#if RANGED_IS_SERIAL
    tensor_index left = min(c->item_tasks, tasks - group * c->item_tasks);
    ranged_point k = ranged_place(c, zero, 0, RANGED_PARALLEL, group * c->item_tasks);
    while (left > 0) {
        const tensor_index in_row = ranged_count_along(c, LAST_PARALLEL) -
                                    k.at[LAST_PARALLEL] / ranged_spacing(LAST_PARALLEL);
        const tensor_index run = min(min(left, in_row), RANGED_ACCUMULATES ? RANGED_RUN : left);
        ranged_run_tasks(c, k, run, true, scratch);
        k = ranged_next_run(c, k, run);
        left -= run;
    }
#else
    const tensor_index task =
        group * GROUP_TEAMS + (tensor_index)(LANES_ACCUMULATE ? sched_item() / SCHED_TEAM_ITEMS
                                                              : sched_item() % GROUP_TEAMS);
    if (SCHED_TEAM_ITEMS > 1 || task < tasks) {
        const ranged_point k = ranged_place(c, zero, 0, RANGED_PARALLEL, min(task, tasks - 1));
        ranged_run_tasks(c, k, 1, task < tasks, scratch);
    }
#endif
}

/* Only a kernel can declare local memory. */
#if SCHED_TEAM_ITEMS > 1
#define RANGED_RUN_GROUP(c)                            \
    local ranged_variables scratch[SCHED_GROUP_ITEMS]; \
    ranged_run_group(c, scratch)
#else
#define RANGED_RUN_GROUP(c) ranged_run_group(c, 0)
#endif
