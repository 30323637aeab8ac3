/* What all plans share, and the plan of the direct kernel. */
#include "tensor/ranged/plan.h"

#include <math.h>
#include <stdlib.h>

enum {
    PARALLEL_LANES = 4, /* One load of 16 bytes. */
    MAX_LANES = 16,
    /* A work-item of a team takes this many vectors at least, so that its loads overlap. */
    TEAM_VECTORS = 8,
    /* For a second pass it holds its inputs in registers: so many vectors if the team is large
     * enough, and so many bytes at most. */
    HELD_VECTORS = 4,
    MAX_HELD_BYTES = 256,
    ROW_ITEMS = 32,
    MAX_COLUMN_TEAM = 8,
    /* The states of a run stay in the first cache, while rows stream past them. */
    RUN_BYTES = 16 << 10,
    MAX_RUN = 256,
    MAX_COPIED_BYTES = 4096, /* Of a table. */
};

/* These leave room for the lanes and tiles that overhang an edge. */
static const double MAX_SHORT_ADDRESS = 0x1p30;
static const int64_t MAX_SHORT_INDEX = 1 << 26;

bool ranged_needs_long_index(const ranged_operation *operation)
{
    double reach =
        (double)MAX(ranged_product(operation->sizes, 0, operation->parallel),
                    ranged_product(operation->sizes, operation->parallel, operation->axes));
    FOR_OPERANDS (operand, operation) {
        double address = fabs((double)operand->base);
        for (const ranged_side *side = operand->sides; side < operand->sides + operand->rank;
             side++) {
            const ranged_span span = ranged_side_span(side, operation->sizes, operation->axes);
            const int64_t farthest = MAX(llabs(span.low), llabs(span.high));
            if (operation->wants_boxes && farthest > MAX_SHORT_INDEX) {
                return true;
            }
            address += (double)MAX(side->size, farthest) * (double)MAX(llabs(side->stride), 1);
        }
        reach = fmax(reach, address);
    }
    return reach > MAX_SHORT_ADDRESS;
}

size_t ranged_register_bytes(const sched *scheduler)
{
    /* A core has two ports for multiply-adds. */
    return scheduler->model.unit.lanes / 2 >= MAX_LANES ? 64 : 32;
}

size_t ranged_state_bytes(const ranged_operation *operation)
{
    size_t bytes = 0;
    for (size_t v = 0; v < ranged_variable_count(&operation->strategy); v++) {
        const clml_variable *variable = &operation->strategy.state[v];
        bytes += clml_dtype_bytes(dtype_computed(variable->dtype)) * MAX(variable->length, 1);
    }
    return bytes;
}

static size_t widest_type(const ranged_operation *operation)
{
    size_t widest = 1;
    FOR_OPERANDS (operand, operation) {
        widest = size_max(widest, clml_dtype_bytes(dtype_computed(operand->seen)));
    }
    for (size_t v = 0; v < ranged_variable_count(&operation->strategy); v++) {
        widest = size_max(widest, clml_dtype_bytes(operation->strategy.state[v].dtype));
    }
    return widest;
}

uint32_t ranged_choose_lanes(const sched *scheduler, const ranged_operation *operation,
                             int64_t size)
{
    const bool is_serial = scheduler->max_group_items == 1;
    if (!(operation->strategy.flags & CLML_STRATEGY_VECTORS) ||
        (is_serial && scheduler->vector == 1) || size < RANGED_LEAST_LANES) {
        return 1;
    }
    const size_t filling = ranged_register_bytes(scheduler) / widest_type(operation);
    const size_t lanes =
        scheduler->vector == 1 ? PARALLEL_LANES : CLAMP(filling, scheduler->vector, MAX_LANES);
    return size_min(lanes, size_floor_pow2(size));
}

/* A team divides the steps of one vector of outputs. */
static void plan_team(const sched *scheduler, const ranged_operation *operation, ranged_plan *plan)
{
    const size_t last = operation->axes - 1;
    const int64_t *sizes = operation->whole_sizes;
    const size_t inner = size_div_up(sizes[last], operation->lanes_accumulate ? plan->lanes : 1);
    const size_t steps = inner * ranged_product(sizes, operation->parallel, last);
    const size_t scratch_items = size_floor_pow2(
        scheduler->local_bytes / 2 / (size_ceil_pow2(ranged_state_bytes(operation)) * plan->lanes));
    const size_t items = size_min(plan->shape.group_items, scratch_items);
    const size_t wanted =
        operation->has_second_pass ? size_ceil_pow2(steps) / HELD_VECTORS : steps / TEAM_VECTORS;
    size_t team = size_min(size_floor_pow2(wanted), items);
    if (!operation->lanes_accumulate) {
        /* Neighbouring work-items keep to a row of outputs, as far as there is one. */
        const size_t row =
            size_ceil_pow2(size_div_up(ranged_product(sizes, 0, operation->parallel), plan->lanes));
        team = size_min(team, size_max(items / size_min(row, ROW_ITEMS), MAX_COLUMN_TEAM));
    }
    team = scheduler->forced == SCHED_ITEM ? 1 : scheduler->forced == SCHED_GROUP ? items : team;
    if (team > 1) {
        plan->shape = (sched_shape){team < items ? SCHED_TEAM : SCHED_GROUP, items, team};
        plan->inner_team = size_min(team, size_ceil_pow2(inner));
    }
}

/* A second pass reads nothing again if a work-item's inputs fit its registers. */
static uint32_t choose_held_steps(const ranged_operation *operation, const ranged_plan *plan)
{
    const size_t vectors = size_div_up(operation->whole_sizes[operation->axes - 1],
                                       operation->lanes_accumulate ? plan->lanes : 1);
    const size_t steps = size_ceil_pow2(size_div_up(vectors, plan->shape.team_items));
    size_t bytes = 0;
    FOR_OPERANDS (input, operation) {
        if (input->role == RANGED_INPUT && input->is_in_loop) {
            bytes += size_max(clml_dtype_bytes(input->seen), sizeof(float)) * plan->lanes;
        }
    }
    return bytes > 0 && steps <= MAX_HELD_BYTES / bytes ? steps * plan->shape.team_items : 0;
}

static void plan_direct(const sched *scheduler, const ranged_operation *operation,
                        ranged_plan *plan)
{
    const bool accumulates = operation->axes > operation->parallel;
    plan->lane_axis = (operation->lanes_accumulate ? operation->axes : operation->parallel) - 1;
    plan->lanes =
        ranged_choose_lanes(scheduler, operation, operation->whole_sizes[plan->lane_axis]);
    plan->shape = sched_item_shape(scheduler);
    plan->inner_team = 1;
    plan->run = 1;
    if (accumulates && operation->strategy.merge && !plan->is_serial) {
        plan_team(scheduler, operation, plan);
    }
    if (operation->has_second_pass && operation->axes == operation->parallel + 1 &&
        !plan->is_serial) {
        plan->held_steps = choose_held_steps(operation, plan);
    }
    bool is_scan = false;
    FOR_OPERANDS (result, operation) {
        is_scan |= result->role == RANGED_RESULT && result->is_in_loop &&
                   llabs(ranged_address_step(operation, result, operation->axes - 1)) == 1;
    }
    if (accumulates && plan->is_serial && !operation->lanes_accumulate && !is_scan) {
        const size_t bytes = size_max(ranged_state_bytes(operation), 1) * plan->lanes;
        plan->run = size_min(size_floor_pow2(RUN_BYTES / bytes), MAX_RUN);
    }
}

/* A GPU gathers faster from local memory. A table gets what the boxes leave of it, and is copied
 * with them, which is too late for `pre`. */
static void plan_copies(const sched *scheduler, const ranged_operation *operation,
                        ranged_plan *plan)
{
    size_t used = scheduler->local_bytes / 16;
    for (size_t n = 0; n < operation->count; n++) {
        used +=
            plan->boxes[n].elements * clml_dtype_bytes(dtype_computed(operation->operands[n].seen));
    }
    for (size_t n = 0; n < operation->count; n++) {
        const ranged_operand *table = &operation->operands[n];
        if (table->role != RANGED_TABLE ||
            !ranged_mentions(operation->strategy.loop, table->name) ||
            ranged_mentions(operation->strategy.pre, table->name)) {
            continue;
        }
        const size_t elements = size_ceil_pow2(table->sides[0].size);
        const size_t bytes = elements * clml_dtype_bytes(dtype_computed(table->stored));
        if (bytes <= MAX_COPIED_BYTES && used + bytes <= scheduler->local_bytes) {
            plan->copies[n] = elements;
            used += bytes;
        }
    }
}

void ranged_plan_make(const sched *scheduler, const ranged_operation *operation, ranged_plan *plan)
{
    const bool is_serial = scheduler->max_group_items == 1;
    const ranged_plan start = {
        .is_serial = is_serial,
        .has_long_index = is_serial || ranged_needs_long_index(operation),
        .pads_boxes = scheduler->use_bank_layout,
    };
    *plan = start;
    if (!operation->wants_boxes || !scheduler->use_boxes ||
        !ranged_plan_tiles(scheduler, operation, plan)) {
        *plan = start;
        plan_direct(scheduler, operation, plan);
    } else if (!is_serial) {
        plan_copies(scheduler, operation, plan);
    }
    /* On a CPU the test costs next to nothing, and sizes then share one program. */
    plan->is_full =
        plan->lanes == 1 || (!is_serial && operation->sizes[plan->lane_axis] % plan->lanes == 0);
}
