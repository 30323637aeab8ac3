#include "tensor/ranged/arrange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Shorter rows are read well enough through the caches. */
    LEAST_TRANSPOSED_ROW = 8
};

/* Boxes pay for their copying from this many reads of each element on. */
static const double LEAST_REUSE = 1.5;

static void drop_single_axes(ranged_operation *operation)
{
    size_t order[RANGED_MAX_AXES];
    size_t parallel = 0;
    size_t axes = 0;
    for (size_t j = 0; j < operation->axes; j++) {
        if (operation->sizes[j] > 1) {
            order[axes++] = j;
            parallel += j < operation->parallel;
        }
    }
    ranged_permute(operation, order, parallel, axes);
}

/* A side whose index never changes becomes part of the base address. */
static void drop_still_sides(const ranged_operation *operation, ranged_operand *operand)
{
    size_t kept = 0;
    for (size_t i = 0; i < operand->rank; i++) {
        const ranged_side *side = &operand->sides[i];
        const ranged_span span = ranged_side_span(side, operation->sizes, operation->axes);
        if (i + operand->whole_sides >= operand->rank ||
            ranged_side_has_border(operation, operand, side) ||
            (span.low < span.high && side->stride != 0)) {
            operand->sides[kept++] = *side;
        } else {
            operand->base += side->offset * side->stride;
        }
    }
    operand->rank = kept;
}

/* A side that has a border, or along which several loop axes move. */
static bool is_window(const ranged_operation *operation, const ranged_operand *operand,
                      const ranged_side *side)
{
    size_t moving = 0;
    for (size_t j = 0; j < operation->axes; j++) {
        moving += side->steps[j] != 0;
    }
    return moving > 1 || ranged_side_has_border(operation, operand, side);
}

/* Replaces the operand's sides by one for each loop axis that moves them. Boxes need the sides of
 * windows, so those may be kept. Otherwise there must be no border. */
static void make_linear(const ranged_operation *operation, ranged_operand *operand,
                        bool keeps_windows)
{
    int64_t steps[RANGED_MAX_AXES] = {0};
    ranged_side whole[2];
    const size_t moving = operand->rank - operand->whole_sides;
    memcpy(whole, operand->sides + moving, operand->whole_sides * sizeof *whole);
    operand->rank = 0;
    for (const ranged_side *side = operand->sides; side < operand->sides + moving; side++) {
        if (keeps_windows && is_window(operation, operand, side)) {
            operand->sides[operand->rank++] = *side;
            continue;
        }
        operand->base += side->offset * side->stride;
        for (size_t j = 0; j < operation->axes; j++) {
            steps[j] += side->steps[j] * side->stride;
        }
    }
    for (size_t j = 0; j < operation->axes; j++) {
        if (steps[j]) {
            ranged_add_side(operand, j, operation->sizes[j], steps[j]);
        }
    }
    memcpy(operand->sides + operand->rank, whole, operand->whole_sides * sizeof *whole);
    operand->rank += operand->whole_sides;
}

/* The operand whose order in memory the loops should follow: the largest that is read in the
 * loop, or else the first result. */
static const ranged_operand *leading_operand(const ranged_operation *operation)
{
    const ranged_operand *leading = NULL;
    double most = 0;
    FOR_OPERANDS (operand, operation) {
        if (operand->role == RANGED_INPUT && operand->is_in_loop &&
            operation->axes > operation->parallel) {
            const double touched = ranged_touched(operand, operation->sizes, operation->axes);
            leading = touched > most ? operand : leading;
            most = fmax(most, touched);
        } else if (operand->role == RANGED_RESULT && !leading) {
            leading = operand;
        }
    }
    return leading;
}

/* An axis that does not move the operand counts as the slowest. */
static uint64_t distance(const ranged_operation *operation, const ranged_operand *operand,
                         size_t axis)
{
    const int64_t step = ranged_address_step(operation, operand, axis);
    return step ? (uint64_t)llabs(step) : UINT64_MAX;
}

/* Only a strategy that merges leaves the order of its steps free. */
static void sort_axes(ranged_operation *operation)
{
    const ranged_operand *leading = leading_operand(operation);
    size_t order[RANGED_MAX_AXES];
    for (size_t j = 0; j < operation->axes; j++) {
        const bool is_parallel = j < operation->parallel;
        const size_t first = is_parallel ? 0 : operation->strategy.merge ? operation->parallel : j;
        size_t place = j;
        for (; place > first &&
               distance(operation, leading, order[place - 1]) < distance(operation, leading, j);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = j;
    }
    ranged_permute(operation, order, operation->parallel, operation->axes);
}

static bool continues(const ranged_operation *operation, size_t outer, size_t inner)
{
    FOR_OPERANDS (operand, operation) {
        for (const ranged_side *side = operand->sides; side < operand->sides + operand->rank;
             side++) {
            if ((side->steps[outer] || side->steps[inner]) && is_window(operation, operand, side)) {
                return false;
            }
        }
        if (ranged_address_step(operation, operand, outer) !=
            ranged_address_step(operation, operand, inner) * operation->sizes[inner]) {
            return false;
        }
    }
    return true;
}

/* Axes that continue each other in every operand become one. The operands must be linear. */
static void join_axes(ranged_operation *operation)
{
    int64_t sizes[RANGED_MAX_AXES];
    memcpy(sizes, operation->sizes, sizeof sizes);
    for (size_t j = 1; j < operation->axes; j++) {
        if (j != operation->parallel && continues(operation, j - 1, j)) {
            sizes[j] *= sizes[j - 1];
            sizes[j - 1] = 1;
        }
    }
    FOR_OPERANDS (operand, operation) {
        for (size_t i = 0; i + operand->whole_sides < operand->rank; i++) {
            ranged_side *side = &operand->sides[i];
            if (!is_window(operation, operand, side)) {
                side->size = ranged_side_span(side, sizes, operation->axes).high + 1;
            }
        }
    }
    memcpy(operation->sizes, sizes, sizeof sizes);
    drop_single_axes(operation);
    FOR_OPERANDS (operand, operation) {
        drop_still_sides(operation, operand);
    }
}

static void ensure_parallel_axis(ranged_operation *operation)
{
    if (operation->parallel > 0) {
        return;
    }
    size_t order[RANGED_MAX_AXES] = {operation->axes};
    for (size_t j = 0; j < operation->axes; j++) {
        order[j + 1] = j;
    }
    operation->sizes[operation->axes] = 1;
    ranged_permute(operation, order, 1, operation->axes + 1);
}

bool ranged_is_transposed(const ranged_operation *operation, const ranged_operand *input)
{
    const size_t last = operation->parallel - 1;
    if (input->role != RANGED_INPUT || llabs(ranged_address_step(operation, input, last)) <= 1 ||
        operation->whole_sizes[last] < LEAST_TRANSPOSED_ROW) {
        return false;
    }
    for (size_t j = 0; j < last; j++) {
        if (distance(operation, input, j) == 1 &&
            operation->whole_sizes[j] >= LEAST_TRANSPOSED_ROW) {
            return true;
        }
    }
    return false;
}

static bool has_reuse(const ranged_operation *operation)
{
    const ranged_operand *leading = leading_operand(operation);
    return leading->role == RANGED_INPUT &&
           (double)ranged_product(operation->sizes, 0, operation->axes) >=
               LEAST_REUSE * ranged_touched(leading, operation->sizes, operation->axes);
}

static void choose_kernel(ranged_operation *operation, bool needs_boxes)
{
    const bool accumulates = operation->axes > operation->parallel;
    bool stores_every_step = false;
    FOR_OPERANDS (operand, operation) {
        stores_every_step |= operand->role == RANGED_RESULT && operand->is_in_loop;
        needs_boxes |= !accumulates && ranged_is_transposed(operation, operand);
    }
    operation->wants_boxes = needs_boxes && !stores_every_step;
    const ranged_operand *leading = leading_operand(operation);
    const bool is_too_short = operation->sizes[operation->axes - 1] < RANGED_LEAST_LANES &&
                              operation->sizes[operation->parallel - 1] >= RANGED_LEAST_LANES;
    operation->lanes_accumulate = accumulates && operation->strategy.merge && !is_too_short &&
                                  !operation->wants_boxes &&
                                  distance(operation, leading, operation->axes - 1) <=
                                      distance(operation, leading, operation->parallel - 1);
}

void ranged_arrange(ranged_operation *operation)
{
    drop_single_axes(operation);
    bool needs_boxes = false;
    FOR_OPERANDS (operand, operation) {
        drop_still_sides(operation, operand);
        needs_boxes |= ranged_has_border(operation, operand);
    }
    needs_boxes |= has_reuse(operation);
    FOR_OPERANDS (operand, operation) {
        make_linear(operation, operand, needs_boxes);
    }
    if (!needs_boxes) {
        sort_axes(operation);
    }
    join_axes(operation);
    ensure_parallel_axis(operation);
    memcpy(operation->whole_sizes, operation->sizes, sizeof operation->sizes);
    choose_kernel(operation, needs_boxes);
}
