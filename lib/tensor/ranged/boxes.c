/* On a GPU, the layout comes from simulating the memory banks: for each shape that a warp can cover
 * and each padding of the rows, it counts the turns that the warp's loads and stores take. */
#include "tensor/ranged/boxes.h"

#include <math.h>
#include <stdlib.h>

#include "tensor/ranged/arrange.h"

enum {
    WARP_ITEMS = 32,
    BANKS = 32,
    BANK_BYTES = 4,
    MAX_LOAD_BYTES = 16,
    MAX_LOAD_ELEMENTS = 4,
    CACHE_LINE_BYTES = 64,
    LEAST_RUN = 8,
};

bool ranged_wants_box(const ranged_operation *operation, const ranged_operand *operand)
{
    if (operand->role != RANGED_INPUT) {
        return false;
    }
    return operation->axes > operation->parallel
               ? operand->is_in_loop
               : ranged_is_transposed(operation, operand) || ranged_has_border(operation, operand);
}

static int64_t greatest_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

double ranged_box_measure(const ranged_operand *operand, const int64_t *tile, size_t axes,
                          ranged_box *box)
{
    double elements = 1;
    for (size_t i = 0; i < operand->rank; i++) {
        int64_t grain = 0;
        double reach = 0;
        for (size_t j = 0; j < axes; j++) {
            const int64_t step = llabs(operand->sides[i].steps[j]);
            if (step && tile[j] > 1) {
                grain = greatest_divisor(step, grain);
                reach += (double)step * (double)(tile[j] - 1);
            }
        }
        box->grain[i] = MAX(grain, 1);
        const double extent = 1 + reach / (double)box->grain[i];
        box->extent[i] = (uint32_t)MIN(extent, UINT32_MAX);
        elements *= extent;
    }
    return elements;
}

static uint64_t source_distance(const ranged_operand *operand, const ranged_box *box, size_t side)
{
    return box->extent[side] > 1 ? (uint64_t)llabs(operand->sides[side].stride) : UINT64_MAX;
}

void ranged_box_source_order(const ranged_operand *operand, const ranged_box *box, size_t *order)
{
    order[0] = 0;
    for (size_t i = 0; i < operand->rank; i++) {
        size_t place = i;
        for (; place > 0 &&
               source_distance(operand, box, order[place - 1]) > source_distance(operand, box, i);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}

size_t ranged_box_copied_side(const ranged_operand *operand, const ranged_box *box)
{
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    size_t side = order[0];
    for (size_t i = 1; i < operand->rank && box->extent[side] < LEAST_RUN; i++) {
        side = box->extent[order[i]] > box->extent[side] ? order[i] : side;
    }
    return side;
}

/* Lanes read neighbours. On a GPU, so does a register block in a box that the lanes share. */
size_t ranged_box_fastest_side(const ranged_operation *operation, const ranged_plan *plan,
                               const ranged_operand *operand, const ranged_box *box)
{
    size_t fastest = ranged_box_copied_side(operand, box);
    int64_t most = 1;
    for (size_t i = 0; i < operand->rank; i++) {
        for (size_t j = 0; j < operation->parallel; j++) {
            const int64_t gain = j == plan->lane_axis ? INT64_MAX
                                 : plan->is_serial    ? 0
                                                      : plan->slots[j];
            if (operand->sides[i].steps[j] && gain > most) {
                most = gain;
                fastest = i;
            }
        }
    }
    return fastest;
}

int64_t ranged_box_step(const ranged_plan *plan, const ranged_operand *operand,
                        const ranged_box *box, size_t axis)
{
    int64_t step = 0;
    for (size_t i = 0; i < operand->rank && plan->tile[axis] > 1; i++) {
        step += operand->sides[i].steps[axis] / box->grain[i] * box->pitch[i];
    }
    return step;
}

size_t ranged_worker_digits(const ranged_operation *operation, const ranged_plan *plan,
                            ranged_digit *digits)
{
    const size_t axis = plan->lane_axis;
    const int64_t block = ranged_block_size(plan, axis);
    size_t count = 0;
    digits[count++] = (ranged_digit){axis, plan->lane_workers, block};
    for (size_t j = operation->parallel; j-- > 0;) {
        if (j != axis) {
            digits[count++] = (ranged_digit){j, plan->workers[j], plan->slots[j]};
        }
    }
    digits[count++] =
        (ranged_digit){axis, plan->workers[axis] / plan->lane_workers, block * plan->lane_workers};
    return count;
}

static size_t element_bytes(const ranged_operand *operand)
{
    return clml_dtype_bytes(dtype_computed(operand->seen));
}

/* The widest load that stays aligned wherever a worker and the rolled loops move it. */
static uint32_t load_width(const ranged_operation *operation, const ranged_plan *plan, size_t n)
{
    const ranged_operand *operand = &operation->operands[n];
    int64_t width = MIN(MAX_LOAD_ELEMENTS, MAX_LOAD_BYTES / (int64_t)element_bytes(operand));
    int64_t neighbours = 1;
    for (size_t j = 0; j < operation->axes; j++) {
        const bool is_parallel = j < operation->parallel;
        const int64_t written = is_parallel ? ranged_block_size(plan, j) : plan->unroll[j];
        const int64_t step = llabs(ranged_box_step(plan, operand, &plan->boxes[n], j));
        width = plan->tile[j] > written ? greatest_divisor(width, step * written) : width;
        neighbours += step == 1 || step == 2 ? written - 1 : 0;
    }
    return MIN(width, (int64_t)size_floor_pow2(neighbours));
}

/* `padding` has the elements that follow each level: a row, a plane, and so on. */
static void set_pitches(const ranged_operation *operation, ranged_plan *plan, size_t n,
                        const uint32_t *padding)
{
    const ranged_operand *operand = &operation->operands[n];
    ranged_box *box = &plan->boxes[n];
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    const size_t fastest = ranged_box_fastest_side(operation, plan, operand, box);
    uint32_t pitch = 1;
    for (size_t i = 0, level = 0; i <= operand->rank && operand->rank > 0; i++) {
        const size_t side = i == 0 ? fastest : order[i - 1];
        if (i == 0 || side != fastest) {
            pitch += level > 0 && box->extent[side] > 1 ? padding[level - 1] : 0;
            box->pitch[side] = pitch;
            pitch *= box->extent[side];
            level++;
        }
    }
    /* A wide load may read past the last element. */
    box->elements = size_round_up(pitch, MAX_LOAD_ELEMENTS);
    box->width = plan->is_serial ? 1 : load_width(operation, plan, n);
}

/* Work-items take turns unless they want different banks or the same word. Wide accesses are served
 * for a part of the warp at a time. */
static double count_turns(const int64_t *addresses, size_t items, size_t access_bytes)
{
    const size_t words = size_max(access_bytes / BANK_BYTES, 1);
    size_t turns = 0;
    for (size_t first = 0; first < items; first += WARP_ITEMS / words) {
        size_t wanted[BANKS] = {0};
        size_t most = 0;
        for (size_t i = first; i < size_min(first + WARP_ITEMS / words, items); i++) {
            bool is_new = true;
            for (size_t k = first; k < i; k++) {
                is_new &= addresses[k] / BANK_BYTES != addresses[i] / BANK_BYTES;
            }
            const size_t bank = (uint64_t)(addresses[i] / BANK_BYTES) % BANKS / words;
            wanted[bank] += is_new;
            most = size_max(most, wanted[bank]);
        }
        turns += most;
    }
    return (double)turns;
}

static size_t warp_items(const ranged_operation *operation, const ranged_plan *plan)
{
    return size_min(WARP_ITEMS, ranged_product(plan->workers, 0, operation->parallel));
}

static double load_turns(const ranged_operation *operation, const ranged_plan *plan, size_t n)
{
    const ranged_operand *operand = &operation->operands[n];
    const ranged_box *box = &plan->boxes[n];
    ranged_digit digits[RANGED_MAX_AXES + 1];
    const size_t count = ranged_worker_digits(operation, plan, digits);
    int64_t addresses[WARP_ITEMS];
    for (size_t i = 0; i < WARP_ITEMS; i++) {
        addresses[i] = (int64_t)box->elements * (int64_t)element_bytes(operand);
    }
    int64_t place = 1;
    for (const ranged_digit *digit = digits; digit < digits + count; place *= digit++->base) {
        const int64_t bytes = digit->points * ranged_box_step(plan, operand, box, digit->axis) *
                              (int64_t)element_bytes(operand);
        for (int64_t i = 0; i < WARP_ITEMS; i++) {
            addresses[i] += i / place % digit->base * bytes;
        }
    }
    return count_turns(addresses, warp_items(operation, plan), box->width * element_bytes(operand));
}

/* Neighbouring work-items store elements that are neighbours in global memory. */
static double store_turns(const ranged_operand *operand, const ranged_box *box)
{
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    int64_t addresses[WARP_ITEMS] = {0};
    for (size_t item = 0; item < WARP_ITEMS; item++) {
        for (size_t i = 0, rest = item; i < operand->rank; rest /= box->fillers[order[i++]]) {
            addresses[item] += (int64_t)(rest % box->fillers[order[i]] * box->pitch[order[i]] *
                                         element_bytes(operand));
        }
    }
    return count_turns(addresses, WARP_ITEMS, element_bytes(operand));
}

double ranged_box_conflicts(const ranged_operation *operation, const ranged_plan *plan, size_t n)
{
    const size_t bytes = plan->boxes[n].width * element_bytes(&operation->operands[n]);
    const size_t least =
        size_div_up(warp_items(operation, plan), WARP_ITEMS / size_max(bytes / BANK_BYTES, 1));
    return load_turns(operation, plan, n) / (double)least;
}

/* The turns for filling a box and reading it. A wide load also saves instructions. */
static double box_cost(const ranged_operation *operation, const ranged_plan *plan, size_t n)
{
    const ranged_operand *operand = &operation->operands[n];
    const ranged_box *box = &plan->boxes[n];
    int64_t written[RANGED_MAX_AXES];
    double loads = 1;
    for (size_t j = 0; j < operation->axes; j++) {
        written[j] = j < operation->parallel ? ranged_block_size(plan, j) : plan->unroll[j];
        loads *= (double)plan->tile[j] / (double)written[j];
    }
    loads *= ranged_touched(operand, written, operation->axes) / box->width;
    return loads * (load_turns(operation, plan, n) + 0.25) +
           box->elements * store_turns(operand, box);
}

/* Pads the first levels one after the other, and gives the box's cost. */
static double pad_for_banks(const ranged_operation *operation, ranged_plan *plan, size_t n,
                            size_t most_elements)
{
    uint32_t padding[RANGED_MAX_SIDES] = {0};
    set_pitches(operation, plan, n, padding);
    double least = box_cost(operation, plan, n);
    for (size_t level = 0; level + 1 < size_min(operation->operands[n].rank, 4); level++) {
        uint32_t best = 0;
        for (padding[level] = 1; padding[level] < BANKS; padding[level]++) {
            set_pitches(operation, plan, n, padding);
            const double cost =
                plan->boxes[n].elements <= most_elements ? box_cost(operation, plan, n) : INFINITY;
            best = cost < least ? padding[level] : best;
            least = fmin(least, cost);
        }
        padding[level] = best;
    }
    set_pitches(operation, plan, n, padding);
    return least;
}

/* Rows start on cache lines, and an odd number of lines apart so that they fill all sets. */
static void pad_for_cache(const ranged_operation *operation, ranged_plan *plan, size_t n,
                          size_t most_elements)
{
    const ranged_operand *operand = &operation->operands[n];
    const ranged_box *box = &plan->boxes[n];
    const size_t line = CACHE_LINE_BYTES / element_bytes(operand);
    const size_t row = box->extent[ranged_box_fastest_side(operation, plan, operand, box)];
    const size_t lines = size_div_up(row, line);
    uint32_t padding[RANGED_MAX_SIDES] = {row >= 3 * line ? (lines | 1) * line - row : 0};
    set_pitches(operation, plan, n, padding);
    if (box->elements > most_elements) {
        padding[0] = 0;
        set_pitches(operation, plan, n, padding);
    }
}

/* Each box may grow by the same factor. Gives the cost of them all on a GPU. */
static double pad_boxes(const ranged_operation *operation, ranged_plan *plan, double growth)
{
    static const uint32_t none[RANGED_MAX_SIDES];
    double cost = 0;
    for (size_t n = 0; n < operation->count; n++) {
        if (!ranged_wants_box(operation, &operation->operands[n])) {
            continue;
        }
        set_pitches(operation, plan, n, none);
        const size_t most = (size_t)(growth * plan->boxes[n].elements);
        if (plan->pads_boxes && plan->is_serial) {
            pad_for_cache(operation, plan, n, most);
        } else if (plan->pads_boxes) {
            cost += pad_for_banks(operation, plan, n, most);
        }
    }
    return cost;
}

/* Gives the sides workers from the fastest in global memory on, with `first` for that one. */
static double spread_fillers(const ranged_operand *operand, ranged_box *box, size_t workers,
                             size_t first)
{
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    double turns = 1;
    for (size_t i = 0; i < operand->rank; i++) {
        const size_t extent = box->extent[order[i]];
        const size_t count = size_div_up(extent, i == 0 ? first : workers);
        box->fillers[order[i]] = size_div_up(extent, count);
        workers /= box->fillers[order[i]];
        turns *= (double)count;
    }
    return turns;
}

/* Finds the grid of workers that fills the box in the fewest turns. A short row costs more. */
static void choose_fillers(const ranged_operand *operand, ranged_box *box, size_t workers)
{
    size_t best = workers;
    double least = INFINITY;
    for (size_t first = workers; first >= size_min(workers, WARP_ITEMS / 2); first--) {
        const double turns =
            spread_fillers(operand, box, workers, first) * (first < WARP_ITEMS ? 1.2 : 1);
        best = turns < least ? first : best;
        least = fmin(least, turns);
    }
    spread_fillers(operand, box, workers, best);
}

void ranged_lay_out_boxes(const ranged_operation *operation, ranged_plan *plan, size_t most_bytes)
{
    double bytes = 1;
    for (size_t n = 0; n < operation->count; n++) {
        const ranged_operand *operand = &operation->operands[n];
        if (ranged_wants_box(operation, operand)) {
            const double elements =
                ranged_box_measure(operand, plan->tile, operation->axes, &plan->boxes[n]);
            choose_fillers(operand, &plan->boxes[n],
                           plan->is_serial ? 1
                                           : ranged_product(plan->workers, 0, operation->parallel));
            bytes += (elements + MAX_LOAD_ELEMENTS) * (double)element_bytes(operand);
        }
    }
    const double growth = (double)most_bytes / bytes;
    int64_t best = plan->lane_workers = plan->workers[plan->lane_axis];
    double least = pad_boxes(operation, plan, growth);
    /* A warp's row stays long enough for its stores to global memory. */
    const int64_t block = ranged_block_size(plan, plan->lane_axis);
    while (plan->pads_boxes && !plan->is_serial && plan->lane_workers % 2 == 0 &&
           plan->lane_workers / 2 * block >= WARP_ITEMS) {
        plan->lane_workers /= 2;
        const double cost = pad_boxes(operation, plan, growth);
        best = cost < least ? plan->lane_workers : best;
        least = fmin(least, cost);
    }
    plan->lane_workers = best;
    pad_boxes(operation, plan, growth);
}
