#include "tensor/ranged/operation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void ranged_copy(ranged_operation *to, const ranged_operation *from)
{
    memcpy(to, from, offsetof(ranged_operation, operands) + from->count * sizeof *from->operands);
}

ranged_operand *ranged_add_operand(ranged_operation *operation, const char *name, ranged_role role,
                                   clml_dtype dtype)
{
    ranged_operand *operand = &operation->operands[operation->count++];
    *operand = (ranged_operand){.name = name, .role = role, .stored = dtype, .seen = dtype};
    return operand;
}

ranged_side *ranged_add_side(ranged_operand *operand, size_t axis, int64_t size, int64_t stride)
{
    ranged_side *side = &operand->sides[operand->rank++];
    *side = (ranged_side){.size = size, .stride = stride};
    side->steps[axis] = 1;
    return side;
}

static void permute(int64_t *values, const size_t *order, size_t axes)
{
    int64_t moved[RANGED_MAX_AXES] = {0};
    for (size_t j = 0; j < axes; j++) {
        moved[j] = values[order[j]];
    }
    memcpy(values, moved, sizeof moved);
}

void ranged_permute(ranged_operation *operation, const size_t *order, size_t parallel, size_t axes)
{
    permute(operation->sizes, order, axes);
    FOR_OPERANDS (operand, operation) {
        for (size_t i = 0; i < operand->rank; i++) {
            permute(operand->sides[i].steps, order, axes);
        }
    }
    operation->parallel = parallel;
    operation->axes = axes;
}

int64_t ranged_product(const int64_t *sizes, size_t first, size_t end)
{
    int64_t product = 1;
    for (size_t j = first; j < end; j++) {
        product *= sizes[j];
    }
    return product;
}

size_t ranged_variable_count(const clml_strategy *strategy)
{
    size_t count = 0;
    while (count < CLML_MAX_VARIABLES && strategy->state[count].name) {
        count++;
    }
    return count;
}

static bool is_in_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

bool ranged_mentions(const char *hook, const char *name)
{
    for (const char *at = hook; at && (at = strstr(at, name)); at++) {
        if ((at == hook || !is_in_word(at[-1])) && !is_in_word(at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

/* Instructions such as a multiply-add stand for two of the symbols that are counted. */
double ranged_hook_operations(const char *hook)
{
    double symbols = 0;
    for (const char *at = hook ? hook : ""; *at; at++) {
        symbols += strchr("+-*/%<>&|^?(", *at) != NULL;
    }
    return fmax(1, floor(symbols / 2));
}

ranged_span ranged_side_span(const ranged_side *side, const int64_t *sizes, size_t axes)
{
    ranged_span span = {side->offset, side->offset};
    for (size_t j = 0; j < axes; j++) {
        *(side->steps[j] < 0 ? &span.low : &span.high) += side->steps[j] * (sizes[j] - 1);
    }
    return span;
}

bool ranged_side_has_border(const ranged_operation *operation, const ranged_operand *operand,
                            const ranged_side *side)
{
    if (operand->role != RANGED_INPUT) {
        return false;
    }
    const ranged_span span = ranged_side_span(side, operation->sizes, operation->axes);
    return span.low < 0 || span.high >= side->size;
}

bool ranged_has_border(const ranged_operation *operation, const ranged_operand *operand)
{
    for (size_t i = 0; i < operand->rank; i++) {
        if (ranged_side_has_border(operation, operand, &operand->sides[i])) {
            return true;
        }
    }
    return false;
}

int64_t ranged_address_step(const ranged_operation *operation, const ranged_operand *operand,
                            size_t axis)
{
    int64_t step = 0;
    for (const ranged_side *side = operand->sides; side < operand->sides + operand->rank; side++) {
        if (side->steps[axis] && !ranged_side_has_border(operation, operand, side)) {
            step += side->steps[axis] * side->stride;
        }
    }
    return step;
}

bool ranged_moves_along(const ranged_operand *operand, size_t axis)
{
    for (size_t i = 0; i < operand->rank; i++) {
        if (operand->sides[i].steps[axis]) {
            return true;
        }
    }
    return false;
}

double ranged_touched(const ranged_operand *operand, const int64_t *sizes, size_t axes)
{
    double touched = 1;
    for (const ranged_side *side = operand->sides; side < operand->sides + operand->rank; side++) {
        double points = 1;
        double extent = 1;
        for (size_t j = 0; j < axes; j++) {
            points *= side->steps[j] ? (double)sizes[j] : 1;
            extent += (double)llabs(side->steps[j]) * (double)(sizes[j] - 1);
        }
        const bool is_whole = side >= operand->sides + operand->rank - operand->whole_sides;
        touched *= is_whole ? (double)side->size : fmin(points, extent);
    }
    return touched;
}

sched_cost ranged_cost(const ranged_operation *operation)
{
    const double outputs = (double)ranged_product(operation->sizes, 0, operation->parallel);
    const double steps = (double)ranged_product(operation->sizes, 0, operation->axes);
    const double posts = operation->has_second_pass ? steps : outputs;
    sched_cost cost = {.operations =
                           2 * (steps * ranged_hook_operations(operation->strategy.loop) +
                                posts * ranged_hook_operations(operation->strategy.post))};
    FOR_OPERANDS (operand, operation) {
        if (operand->storage) {
            cost.bytes += ranged_touched(operand, operation->sizes, operation->axes) *
                          (double)clml_dtype_bytes(operand->stored);
        }
    }
    return cost;
}
