#include "tensor/ranged/launch.h"

#include <string.h>

#include "core/error.h"
#include "tensor/ranged/arguments.h"
#include "tensor/ranged/source.h"

enum {
    ALIGNMENT_ELEMENTS = 16, /* The widest vector. */
    /* A CPU's group does this many steps at least, and a core gets this many groups at most. */
    LEAST_SERIAL_STEPS = 4096,
    SERIAL_GROUPS_PER_UNIT = 16,
    MAX_LAUNCH_GROUPS = 1 << 23,
};

static void add_text(GString *key, const char *text)
{
    g_string_append_len(key, text ? text : "\1", (gssize)strlen(text ? text : "\1") + 1);
}

static void add_numbers(GString *key, const int64_t *numbers, size_t count)
{
    g_string_append_len(key, (const char *)numbers, (gssize)(count * sizeof *numbers));
}

#define ADD_NUMBERS(key, ...) \
    add_numbers(key, (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* All that the plan and the source depend on. */
static void make_key(const ranged_operation *operation, GString *key)
{
    const clml_strategy *strategy = &operation->strategy;
    ADD_NUMBERS(key, operation->parallel, operation->axes, operation->count,
                operation->constant_count, ranged_variable_count(strategy),
                strategy->flags << 5 | operation->has_second_pass << 4 |
                    operation->wants_boxes << 3 | operation->lanes_accumulate << 2 |
                    ranged_needs_long_index(operation) << 1 | ranged_is_in_place(operation));
    add_numbers(key, operation->sizes, operation->axes);
    add_numbers(key, operation->whole_sizes, operation->axes);
    FOR_OPERANDS (operand, operation) {
        add_text(key, operand->name);
        const char kinds[] = {operand->role,       operand->stored,
                              operand->seen,       operand->border,
                              operand->rank,       operand->whole_sides,
                              operand->is_in_loop, operand->base % ALIGNMENT_ELEMENTS,
                              operand->base == 0,  ranged_has_zero_border(operand)};
        g_string_append_len(key, kinds, sizeof kinds);
        for (const ranged_side *side = operand->sides; side < operand->sides + operand->rank;
             side++) {
            ADD_NUMBERS(key, side->size, side->stride, side->offset);
            add_numbers(key, side->steps, operation->axes);
        }
    }
    for (size_t i = 0; i < operation->constant_count; i++) {
        add_text(key, operation->constants[i].name);
        g_string_append_c(key, operation->constants[i].dtype);
    }
    for (size_t v = 0; v < ranged_variable_count(strategy); v++) {
        add_text(key, strategy->state[v].name);
        ADD_NUMBERS(key, (int64_t)strategy->state[v].length << 8 | strategy->state[v].dtype);
    }
    const char *hooks[] = {strategy->pre, strategy->loop, strategy->post, strategy->merge,
                           strategy->functions};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        add_text(key, hooks[i]);
    }
}

static void append_list(GString *text, const char *name, const int64_t *values, size_t first,
                        size_t end)
{
    for (size_t j = first; j < end; j++) {
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, j > first ? "x" : name, values[j]);
    }
}

static void log_plan(const sched *scheduler, const ranged_operation *operation,
                     const ranged_plan *plan)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_list(text, "outputs ", operation->sizes, 0, operation->parallel);
    append_list(text, ", steps ", operation->sizes, operation->parallel, operation->axes);
    g_string_append_printf(text, ", %u lanes on axis %zu", plan->lanes, plan->lane_axis);
    if (plan->is_tiled) {
        append_list(text, ", tiles ", plan->tile, 0, operation->axes);
        append_list(text, ", register blocks ", plan->slots, 0, operation->parallel);
        append_list(text, ", unrolled ", plan->unroll, operation->parallel, operation->axes);
    }
    for (size_t n = 0; n < operation->count; n++) {
        if (plan->boxes[n].elements) {
            g_string_append_printf(text, ", a box of %u for %s", plan->boxes[n].elements,
                                   operation->operands[n].name);
        }
    }
    log_message(rt_context_log(scheduler->context), CLML_LOG_INFO, "schedule: %s has %s",
                operation->stage, text->str);
}

static clml_status build(const sched *scheduler, const ranged_operation *operation,
                         ranged_plan *plan, sched_kernel *kernel, clml_error *error)
{
    ranged_plan_make(scheduler, operation, plan);
    log_plan(scheduler, operation, plan);
    ranged_arguments arguments = {.fields = NULL};
    ranged_list_arguments(operation, plan, &arguments);
    if (arguments.count > RANGED_MAX_VALUES) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "the inner product needs %zu sizes, strides and constants; the limit is %d",
                    arguments.count, RANGED_MAX_VALUES);
    }
    g_autofree char *source = ranged_source(operation, plan);
    /* A GPU's quotients and square roots are otherwise approximate, even of whole numbers. */
    const bool can_round = rt_device_traits(scheduler->device)->can_round_division;
    const rt_program program = {"tensor", source,
                                can_round ? "-cl-fp32-correctly-rounded-divide-sqrt" : ""};
    return sched_build(scheduler, &program, "ranged_kernel", plan->shape, NULL, kernel, error);
}

/* Gives the groups, and sets how many vectors of outputs each work-item of a CPU takes. */
static size_t count_groups(const sched *scheduler, const ranged_operation *operation,
                           const cached_kernel *found, int64_t *item_tasks)
{
    const ranged_plan *plan = found->plan;
    size_t tasks = 1;
    for (size_t j = 0; j < operation->parallel; j++) {
        const size_t lanes = j == plan->lane_axis ? plan->lanes : 1;
        tasks *= size_div_up(operation->sizes[j], plan->is_tiled ? (size_t)plan->tile[j] : lanes);
    }
    if (plan->is_tiled) {
        return tasks;
    }
    if (!plan->is_serial) {
        return sched_groups_for(found->kernel.shape, tasks);
    }
    const size_t steps = ranged_product(operation->sizes, operation->parallel, operation->axes);
    const size_t each =
        size_max(size_div_up(tasks, (size_t)scheduler->model.units * SERIAL_GROUPS_PER_UNIT),
                 size_div_up(LEAST_SERIAL_STEPS, steps));
    /* A run is cut only as far as the cores need it. */
    const size_t run = size_min(plan->run, size_div_up(tasks, scheduler->model.units));
    *item_tasks = (int64_t)size_round_up(each, run);
    return size_div_up(tasks, *item_tasks);
}

static clml_status enqueue(const sched_worker *worker, const ranged_operation *operation,
                           const cached_kernel *found, rt_buffer *const *buffers, clml_error *error)
{
    ranged_arguments arguments;
    arguments.fields = arguments.statements = NULL;
    ranged_list_arguments(operation, found->plan, &arguments);
    rt_arg args[RANGED_MAX_OPERANDS + 1];
    args[0] = (rt_arg){.kind = RT_ARG_VALUE,
                       .value = arguments.values,
                       .bytes = arguments.count * sizeof(int64_t)};
    size_t count = 1;
    for (size_t n = 0; n < operation->count; n++) {
        if (operation->operands[n].storage) {
            args[count++] = operation->operands[n].role == RANGED_RESULT
                                ? RT_PRIVATE(buffers[n])
                                : RT_REPLICATED(buffers[n]);
        }
    }
    const sched *scheduler = &worker->scheduler;
    const size_t groups =
        count_groups(scheduler, operation, found, &arguments.values[RANGED_ITEM_TASKS]);
    const sched_cost cost = scheduler->has_watchdog ? ranged_cost(operation) : (sched_cost){1, 1};
    const size_t most =
        size_min(MAX_LAUNCH_GROUPS,
                 sched_watchdog_tasks(scheduler, (sched_cost){cost.bytes / (double)groups,
                                                              cost.operations / (double)groups}));
    for (size_t first = 0; first < groups; first += most) {
        const size_t next = size_min(groups - first, most);
        arguments.values[RANGED_FIRST_GROUP] = (int64_t)first;
        TRY(sched_enqueue(worker->stream, &found->kernel, operation->stage, next, next, args, count,
                          error));
    }
    return CLML_OK;
}

clml_status ranged_launch(const sched_worker *worker, kernel_cache *cache,
                          const ranged_operation *operation, rt_buffer *const *buffers,
                          clml_error *error)
{
    g_autoptr(GString) key = g_string_sized_new(1000);
    make_key(operation, key);
    const cached_kernel *found = kernel_cache_find(cache, key);
    if (!found) {
        g_autofree ranged_plan *plan = g_new(ranged_plan, 1);
        sched_kernel kernel;
        TRY(build(&worker->scheduler, operation, plan, &kernel, error));
        found = kernel_cache_add(cache, key, kernel, g_steal_pointer(&plan));
    }
    return enqueue(worker, operation, found, buffers, error);
}
