/* Running a kernel's phases: the host's side of kernels/sched/grid_barrier.cl. */
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "sched/sched.h"

enum {
    PHASE_ARGS = 2
};

clml_status sched_enqueue_cooperative(const sched *scheduler, rt_stream *stream,
                                      const rt_launch *launch, uint32_t first, uint32_t end,
                                      rt_buffer **state, clml_error *error)
{
    if (launch->arg_count + PHASE_ARGS > RT_MAX_ARGS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s has too many arguments", launch->stage);
    }
    TRY(rt_buffer_reserve(scheduler->device, state, sizeof(sched_grid_state), "a barrier", error));
    const bool is_one_launch = scheduler->use_grid_barrier && end - first > 1;
    uint32_t range[2];
    rt_arg args[RT_MAX_ARGS];
    memcpy(args, launch->args, launch->arg_count * sizeof *args);
    args[launch->arg_count] = RT_VALUE(range);
    args[launch->arg_count + 1] = RT_PRIVATE(*state);
    rt_launch extended = *launch;
    extended.args = args;
    extended.arg_count += PHASE_ARGS;

    if (is_one_launch) {
        const uint32_t zero = 0;
        TRY(rt_fill(stream, *state, 0, &zero, sizeof zero, sizeof(sched_grid_state), error));
    }
    for (range[0] = first; range[0] < end; range[0] = range[1]) {
        range[1] = is_one_launch ? end : range[0] + 1;
        TRY(rt_enqueue(stream, &extended, error));
    }
    return CLML_OK;
}

bool sched_grid_barrier_pays_off(const sched *scheduler, sched_cost phase)
{
    const sched_model *model = &scheduler->model;
    return sched_model_seconds(model, phase) <= model->launch_seconds - model->barrier_seconds;
}

uint32_t sched_sort_phases(size_t count)
{
    uint32_t phases = 0;
    for (uint64_t run = 1; run < count; run *= SCHED_SORT_WAYS) {
        phases++;
    }
    return phases + phases % 2;
}
