/* Choosing the lane axis, the register block and the tile, by a model of the kernel's time.
 *
 * Register blocks are ranked first, by what one step costs an output. The best of each size then
 * gets a tile, which doubles along whichever axis gains most. The accumulation axes take the local
 * memory that is left, from the last outwards, so that the steps keep their order. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tensor/ranged/boxes.h"
#include "tensor/ranged/ranged.h"

enum {
    /* A longer axis is rounded up for planning, so that similar sizes share a program. */
    MAX_EXACT_SIZE = 256,
    MAX_WINDOW = 64, /* The longest accumulation axis whose length becomes source. */
    MAX_ROW_GAP = 4,
    MAX_PARALLEL_ROW = 8, /* Points of a register block along the lane axis. */
    MAX_DIVIDING_SLOTS = 12,
    MAX_WHOLE_WORKERS = 16,
    SIZE_CLASSES = 6,
    PARALLEL_STATE_REGISTERS = 64,
    PARALLEL_OTHER_REGISTERS = 48,
    MAX_QUICK_OPERATIONS = 1024,
    HIDING_ITEMS = 512,
    SERIAL_BOX_BYTES = 256 << 10,
    SERIAL_KEPT_BYTES = 128 << 10,
    SERIAL_FIRST_CACHE_BYTES = 32 << 10,
    MAX_SERIAL_WORKERS = 1 << 12,
    /* Without accumulation axes, a GPU's work-item is several workers, to have more loads in
     * flight. */
    MAX_ITEM_WORKERS = 4,
};

/* In cycles of a CPU's core, or in instructions of a GPU's work-item. */
typedef struct prices {
    double operation;
    double load;
    double copied_element; /* Into a box or out to a result, along a row, */
    double moved_element;  /* and across rows. */
    double row;            /* Starting on another part of global memory. */
    double run;            /* Starting a loop that copies. */
    double stage;
    double written_operations; /* The most in one unrolled block. */
} prices;

static const prices SERIAL_PRICES = {0.5, 0.6, 0.15, 1.2, 80, 12, 400, 384};
static const prices PARALLEL_PRICES = {1, 2, 7, 7, 150, 0, 8000, 2048};

typedef struct planner {
    const sched *scheduler;
    const ranged_operation *operation;
    const prices *price;
    int64_t sizes[RANGED_MAX_AXES];
    bool is_boxed[RANGED_MAX_OPERANDS];
    double loop_operations;
    double box_bytes; /* Without padding. */
    bool has_array;
} planner;

typedef struct tiling {
    int64_t slots[RANGED_MAX_AXES];
    int64_t workers[RANGED_MAX_AXES];
    double cost;
} tiling;

static double seen_bytes(const ranged_operand *operand)
{
    return (double)clml_dtype_bytes(dtype_computed(operand->seen));
}

static double box_bytes(const planner *p, const int64_t *tile)
{
    double bytes = 0;
    ranged_box box;
    for (size_t n = 0; n < p->operation->count; n++) {
        const ranged_operand *operand = &p->operation->operands[n];
        if (p->is_boxed[n]) {
            bytes += (ranged_box_measure(operand, tile, p->operation->axes, &box) + 32) *
                     seen_bytes(operand);
        }
    }
    return bytes;
}

/* The registers of one vector's state, and of the inputs that it keeps for the loop. */
static double slot_registers(const planner *p, const ranged_plan *plan)
{
    const double width = plan->is_serial ? (double)ranged_register_bytes(p->scheduler) : 4;
    const double least = plan->is_serial ? 1 : plan->lanes;
    double registers = 0;
    for (size_t v = 0; v < ranged_variable_count(&p->operation->strategy); v++) {
        const clml_variable *variable = &p->operation->strategy.state[v];
        registers += MAX(variable->length, 1) *
                     fmax(least, (double)(clml_dtype_bytes(variable->dtype) * plan->lanes) / width);
    }
    FOR_OPERANDS (input, p->operation) {
        if (input->role == RANGED_INPUT && !input->is_in_loop &&
            ranged_mentions(p->operation->strategy.loop, input->name)) {
            registers += least;
        }
    }
    return fmax(registers, least);
}

/* Sets `unroll`. A CPU writes out only the last axis, since it has no registers for sharing more.
 * An array in the state stays in registers only if all steps are written out. */
static void choose_unrolling(const planner *p, ranged_plan *plan)
{
    const ranged_operation *operation = p->operation;
    const bool unrolls_all =
        p->has_array && ranged_product(p->sizes, operation->parallel, operation->axes) <=
                            (plan->is_serial ? MAX_WINDOW : RANGED_UNROLLED_STEPS);
    double room = p->price->written_operations / p->loop_operations /
                  (double)ranged_product(plan->slots, 0, operation->parallel) /
                  (plan->is_serial ? 1 : plan->lanes);
    for (size_t j = operation->axes; j-- > operation->parallel;) {
        const bool is_whole = plan->tile[j] == operation->sizes[j] && plan->tile[j] <= MAX_WINDOW;
        if (is_whole && (unrolls_all || (double)plan->tile[j] <= room)) {
            plan->unroll[j] = plan->tile[j];
            room = plan->is_serial ? 0 : room / (double)plan->tile[j];
        } else {
            const bool is_last = j + 1 == operation->axes;
            plan->unroll[j] = is_last && room >= 4 && plan->tile[j] >= 4 ? 4 : 1;
            room = 0;
        }
    }
}

/* What one step costs one worker. */
static double step_cost(const planner *p, const ranged_plan *plan, bool has_stages)
{
    const ranged_operation *operation = p->operation;
    int64_t written[RANGED_MAX_AXES];
    for (size_t j = 0; j < operation->axes; j++) {
        written[j] = j >= operation->parallel ? (plan->is_serial ? 1 : plan->unroll[j])
                     : plan->is_serial        ? plan->slots[j]
                                              : ranged_block_size(plan, j);
    }
    double loads = 0;
    for (size_t n = 0; n < operation->count; n++) {
        const ranged_operand *operand = &operation->operands[n];
        loads += p->is_boxed[n] ? ranged_touched(operand, written, operation->axes) : 0;
    }
    loads *= p->price->load / (double)ranged_product(written, operation->parallel, operation->axes);
    const double slots = (double)ranged_product(plan->slots, 0, operation->parallel);
    const double arithmetic = p->price->operation * p->loop_operations *
                              (double)ranged_product(written, 0, operation->parallel);
    if (plan->is_serial) {
        /* Each slot's steps depend on each other, four cycles apart. */
        return fmax(4, fmax(arithmetic, loads)) + 0.2 * loads + 0.5 + 0.01 * slots * slots;
    }
    /* Long code without a loop runs slower than its instructions suggest. */
    const int64_t steps = ranged_product(written, operation->parallel, operation->axes);
    const bool is_long = steps == ranged_product(p->sizes, operation->parallel, operation->axes) &&
                         arithmetic * (double)steps > MAX_QUICK_OPERATIONS;
    /* More registers leave fewer groups to overlap filling and computing. That matters less to a
     * sum of many stages, which seldom waits for its fills. */
    const double scale = has_stages ? 1024 : 256;
    return (arithmetic + loads) * (is_long ? 1.2 : 1) *
           (1 + slots * slot_registers(p, plan) / scale);
}

/* Sets the tile from the slots and the workers. False if its boxes do not fit. */
static bool fit_tile(const planner *p, ranged_plan *plan)
{
    const ranged_operation *operation = p->operation;
    for (size_t j = 0; j < operation->axes; j++) {
        plan->tile[j] = j < operation->parallel ? ranged_block_size(plan, j) * plan->workers[j] : 1;
    }
    if (box_bytes(p, plan->tile) > p->box_bytes) {
        return false;
    }
    for (size_t j = operation->axes; j-- > operation->parallel;) {
        const int64_t size = operation->sizes[j];
        plan->tile[j] = size <= MAX_WINDOW ? size : (int64_t)size_ceil_pow2(MIN(size, 1 << 16));
        while (box_bytes(p, plan->tile) > p->box_bytes) {
            plan->tile[j] = (int64_t)size_floor_pow2(plan->tile[j] - 1);
        }
        if (plan->tile[j] < size) {
            break;
        }
    }
    choose_unrolling(p, plan);
    return true;
}

/* The elements of a box that lie together in global memory. Small gaps do not end a row. */
static double row_elements(const ranged_operand *operand, const ranged_box *box)
{
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    double elements = 1;
    double span = MAX_ROW_GAP;
    for (size_t i = 0; i < operand->rank; i++) {
        const size_t side = order[i];
        const double stride = (double)llabs(operand->sides[side].stride) * (double)box->grain[side];
        if (stride <= span) {
            elements *= box->extent[side];
            span = fmax(span, stride * box->extent[side]);
        }
    }
    return elements;
}

/* What it costs to move an operand's part of one tile. */
static double traffic_cost(const planner *p, const ranged_plan *plan, size_t n)
{
    const ranged_operand *operand = &p->operation->operands[n];
    if (!operand->storage || operand->role == RANGED_TABLE || operand->rank == 0) {
        return 0;
    }
    ranged_box box;
    const double elements = ranged_box_measure(operand, plan->tile, p->operation->axes, &box);
    const double rows = p->price->row / row_elements(operand, &box);
    if (!p->is_boxed[n]) {
        const int64_t step = ranged_address_step(p->operation, operand, plan->lane_axis);
        /* A GPU's work-items take neighbouring vectors only if each has one in the row. */
        const bool is_dense =
            llabs(step) <= 1 && (plan->is_serial || plan->slots[plan->lane_axis] == 1);
        return elements *
               (rows + (is_dense ? p->price->copied_element : 2 * p->price->moved_element));
    }
    const size_t side = ranged_box_copied_side(operand, &box);
    const bool is_copied = operand->sides[side].stride * box.grain[side] == 1 &&
                           side == ranged_box_fastest_side(p->operation, plan, operand, &box);
    return elements * (rows + p->price->run / box.extent[side] +
                       (is_copied ? p->price->copied_element : p->price->moved_element));
}

/* Sets the rest of the plan from its slots and workers, and gives its time. */
static double plan_cost(const planner *p, ranged_plan *plan)
{
    const ranged_operation *operation = p->operation;
    if (!fit_tile(p, plan)) {
        return INFINITY;
    }
    double counts[2] = {1, 1}; /* Of groups, and of each one's stages. */
    double busy_workers = 1;
    for (size_t j = 0; j < operation->axes; j++) {
        counts[j >= operation->parallel] *= (double)size_div_up(p->sizes[j], plan->tile[j]);
        busy_workers *= j < operation->parallel
                            ? (double)size_div_up(p->sizes[j], ranged_block_size(plan, j))
                            : 1;
    }
    const double groups = counts[0];
    const double stages = counts[1];
    double moving = stages * p->price->stage;
    for (size_t n = 0; n < operation->count; n++) {
        moving += traffic_cost(p, plan, n) * (p->is_boxed[n] ? stages : 1);
    }
    const double workers = (double)ranged_product(plan->workers, 0, operation->parallel);
    const double registers =
        (double)ranged_product(plan->slots, 0, operation->parallel) * slot_registers(p, plan);
    const double computing = step_cost(p, plan, ranged_has_stages(operation, plan)) *
                             (double)ranged_product(p->sizes, operation->parallel, operation->axes);
    const sched_model *model = &p->scheduler->model;
    const double bytes = box_bytes(p, plan->tile);
    if (plan->is_serial) {
        const double kept = workers * registers * (double)ranged_register_bytes(p->scheduler);
        if (stages > 1 && kept > SERIAL_KEPT_BYTES) {
            return INFINITY;
        }
        const double each = computing + 10 * stages + 3 * (stages - 1) * registers;
        return (groups * moving + busy_workers * each) * (1 + 0.7 * model->units / groups) *
               (bytes > SERIAL_FIRST_CACHE_BYTES ? 1.1 : 1);
    }
    const double waves = ceil(groups / model->units);
    const sched_occupancy occupancy = sched_model_occupancy(
        model, (uint32_t)workers, (size_t)bytes, (uint32_t)registers + PARALLEL_OTHER_REGISTERS);
    const double running = fmin(waves, occupancy.resident) * workers;
    const double items = (double)size_round_up((size_t)workers, model->unit.lockstep_items);
    return waves * (moving + items * computing) * sqrt(fmax(1, HIDING_ITEMS / running));
}

static void keep_if_better(const ranged_plan *plan, double cost, tiling *best)
{
    if (cost < best->cost) {
        memcpy(best->slots, plan->slots, sizeof best->slots);
        memcpy(best->workers, plan->workers, sizeof best->workers);
        best->cost = cost;
    }
}

static void adopt(ranged_plan *plan, const tiling *chosen)
{
    memcpy(plan->slots, chosen->slots, sizeof plan->slots);
    memcpy(plan->workers, chosen->workers, sizeof plan->workers);
}

/* Grows the tile from one worker for as long as it fits, and keeps the best on the way. */
static void grow_tile(const planner *p, ranged_plan *plan, tiling *best)
{
    const size_t parallel = p->operation->parallel;
    const int64_t each = p->operation->axes > parallel ? 1 : MAX_ITEM_WORKERS;
    const int64_t most =
        plan->is_serial ? MAX_SERIAL_WORKERS : p->scheduler->max_group_items * each;
    keep_if_better(plan, plan_cost(p, plan), best);
    while (2 * ranged_product(plan->workers, 0, parallel) <= most) {
        tiling next = {.cost = INFINITY};
        for (size_t j = parallel; j-- > 0;) {
            const int64_t before = plan->workers[j];
            const int64_t all = (int64_t)size_div_up(p->sizes[j], ranged_block_size(plan, j));
            if (before < all) {
                plan->workers[j] = plan->is_serial ? MIN(2 * before, all) : 2 * before;
                keep_if_better(plan, plan_cost(p, plan), &next);
                /* No doubling fits a short odd axis. */
                plan->workers[j] = all;
                if (!plan->is_serial && p->operation->axes > parallel && all % 2 == 1 &&
                    all < MAX_WHOLE_WORKERS && ranged_product(plan->workers, 0, parallel) <= most) {
                    keep_if_better(plan, plan_cost(p, plan), &next);
                }
                plan->workers[j] = before;
            }
        }
        if (next.cost == INFINITY) {
            return;
        }
        adopt(plan, &next);
        keep_if_better(plan, next.cost, best);
    }
}

/* The next length of a register block along an axis, or 0. A GPU also tries the lengths that divide
 * an odd axis, such as the shifts of a search, since the usual ones overhang it. */
static int64_t next_slots(const planner *p, const ranged_plan *plan, size_t axis)
{
    const int64_t size = p->sizes[axis];
    const bool may_divide = !plan->is_serial && axis != plan->lane_axis && size % 2 == 1;
    for (int64_t slots = plan->slots[axis] + 1; slots <= MAX_DIVIDING_SLOTS; slots++) {
        if (slots <= 4 || slots == 6 || slots == 8 || (may_divide && size % slots == 0)) {
            return slots;
        }
    }
    return 0;
}

/* Doubling leaves a GPU's tile overhanging a side such as 7 * 16. This tries the numbers of workers
 * that divide each short axis, while another axis halves, stays or doubles. */
static void trim_tile(const planner *p, ranged_plan *plan, tiling *best)
{
    const size_t parallel = p->operation->parallel;
    for (size_t j = parallel; j-- > 0;) {
        if (p->sizes[j] > MAX_EXACT_SIZE) {
            continue;
        }
        const tiling start = *best;
        adopt(plan, &start);
        const int64_t all = (int64_t)size_div_up(p->sizes[j], ranged_block_size(plan, j));
        for (int64_t count = (start.workers[j] + 1) / 2; count <= 2 * start.workers[j]; count++) {
            for (size_t other = 0; all % count == 0 && other < 2 * parallel; other++) {
                adopt(plan, &start);
                int64_t *workers = &plan->workers[other / 2];
                *workers = other % 2 ? 2 * *workers : (*workers + 1) / 2;
                plan->workers[j] = count;
                if (ranged_product(plan->workers, 0, parallel) <= p->scheduler->max_group_items) {
                    keep_if_better(plan, plan_cost(p, plan), best);
                }
            }
        }
    }
}

/* Steps through the register blocks of at most `most` slots, as an odometer does. */
static bool next_block(const planner *p, ranged_plan *plan, int64_t most)
{
    for (size_t j = p->operation->parallel; j-- > 0;) {
        const bool is_row = !plan->is_serial && j == plan->lane_axis;
        const bool has_room =
            ranged_block_size(plan, j) < MIN(p->sizes[j], is_row ? MAX_PARALLEL_ROW : INT64_MAX);
        plan->slots[j] = next_slots(p, plan, j);
        if (has_room && plan->slots[j] &&
            ranged_product(plan->slots, 0, p->operation->parallel) <= most) {
            return true;
        }
        plan->slots[j] = 1;
    }
    return false;
}

static int64_t most_slots(const planner *p, const ranged_plan *plan)
{
    if (p->scheduler->bundle == 1 || p->operation->axes == p->operation->parallel) {
        return 1;
    }
    /* A CPU has half as many vector registers as each has bytes. A quarter hold the inputs. */
    const double registers = plan->is_serial ? 0.375 * (double)ranged_register_bytes(p->scheduler)
                                             : PARALLEL_STATE_REGISTERS;
    return (int64_t)(registers / slot_registers(p, plan));
}

static void search_blocks(const planner *p, ranged_plan *plan, tiling *best)
{
    const size_t parallel = p->operation->parallel;
    const int64_t most = most_slots(p, plan);
    tiling blocks[SIZE_CLASSES];
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        blocks[i].cost = INFINITY;
    }
    for (size_t j = 0; j < p->operation->axes; j++) {
        plan->slots[j] = plan->workers[j] = 1;
    }
    do {
        if (fit_tile(p, plan)) {
            double cost = step_cost(p, plan, false);
            for (size_t j = 0; j < parallel; j++) {
                cost *= (double)size_div_up(p->sizes[j], ranged_block_size(plan, j));
            }
            const size_t size_class = g_bit_storage(ranged_product(plan->slots, 0, parallel)) - 1;
            keep_if_better(plan, cost, &blocks[size_min(size_class, SIZE_CLASSES - 1)]);
        }
    } while (next_block(p, plan, most));
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        if (blocks[i].cost < INFINITY) {
            adopt(plan, &blocks[i]);
            tiling grown = {.cost = INFINITY};
            grow_tile(p, plan, &grown);
            if (!plan->is_serial && grown.cost < INFINITY && p->operation->axes > parallel) {
                trim_tile(p, plan, &grown);
            }
            *best = grown.cost < best->cost ? grown : *best;
        }
    }
}

static planner start_planner(const sched *scheduler, const ranged_operation *operation,
                             bool is_serial)
{
    planner p = {
        .scheduler = scheduler,
        .operation = operation,
        .price = is_serial ? &SERIAL_PRICES : &PARALLEL_PRICES,
        .loop_operations = ranged_hook_operations(operation->strategy.loop),
        .box_bytes = 0.8 * (double)size_min(scheduler->local_bytes, SERIAL_BOX_BYTES),
    };
    for (size_t j = 0; j < operation->axes; j++) {
        const int64_t size = operation->sizes[j];
        const size_t unit = size_ceil_pow2(size) / (is_serial ? 1 : 8);
        p.sizes[j] = size > MAX_EXACT_SIZE ? (int64_t)size_round_up(size, unit) : size;
    }
    for (size_t n = 0; n < operation->count; n++) {
        p.is_boxed[n] = ranged_wants_box(operation, &operation->operands[n]);
    }
    for (size_t v = 0; v < ranged_variable_count(&operation->strategy); v++) {
        p.has_array |= operation->strategy.state[v].length > 0;
    }
    return p;
}

/* The last two axes, and any along which an operand is contiguous. */
static bool may_hold_lanes(const ranged_operation *operation, size_t axis)
{
    bool is_contiguous = false;
    FOR_OPERANDS (operand, operation) {
        for (size_t i = 0; i < operand->rank; i++) {
            is_contiguous |= operand->sides[i].steps[axis] * operand->sides[i].stride == 1;
        }
    }
    return is_contiguous || axis + 2 >= operation->parallel;
}

bool ranged_plan_tiles(const sched *scheduler, const ranged_operation *operation, ranged_plan *plan)
{
    const planner p = start_planner(scheduler, operation, plan->is_serial);
    tiling best = {.cost = INFINITY};
    size_t best_axis = 0;
    for (size_t j = operation->parallel; j-- > 0;) {
        if (may_hold_lanes(operation, j)) {
            const double before = best.cost;
            plan->lane_axis = j;
            plan->lanes = ranged_choose_lanes(scheduler, operation, operation->whole_sizes[j]);
            search_blocks(&p, plan, &best);
            best_axis = best.cost < before ? j : best_axis;
        }
    }
    if (best.cost == INFINITY) {
        return false;
    }
    plan->is_tiled = true;
    plan->lane_axis = best_axis;
    plan->lanes = ranged_choose_lanes(scheduler, operation, operation->whole_sizes[best_axis]);
    adopt(plan, &best);
    fit_tile(&p, plan);
    plan->copies_async =
        ranged_has_stages(operation, plan) && scheduler->ptx_level >= SCHED_PTX_ASYNC_COPY;
    ranged_lay_out_boxes(operation, plan, scheduler->local_bytes * 15 / 16);
    const int64_t workers = ranged_product(plan->workers, 0, operation->parallel);
    const uint32_t items = MIN(workers, scheduler->max_group_items);
    plan->shape = (sched_shape){SCHED_GROUP, items, items};
    return true;
}
