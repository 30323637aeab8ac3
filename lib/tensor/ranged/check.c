#include "tensor/ranged/check.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "tensor/ranged/operation.h"

enum {
    MAX_NAMES = CLML_MAX_INPUTS + CLML_MAX_CONSTANTS + CLML_MAX_RESULTS + CLML_MAX_VARIABLES
};

static const double MAX_INDEX = 0x1p56;
static const double MAX_STEPS = 0x1p60;

typedef struct names {
    const char *items[MAX_NAMES];
    size_t count;
} names;

static clml_status add_name(names *seen, const char *name, clml_error *error)
{
    bool is_identifier = g_ascii_isalpha(*name) && !g_str_has_prefix(name, "ranged_");
    for (const char *at = name; *at; at++) {
        is_identifier &= g_ascii_isalnum(*at) || *at == '_';
    }
    if (!is_identifier) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the name \"%s\" must be a letter and then letters, digits or _, and must not "
                    "start with ranged_",
                    name);
    }
    for (size_t i = 0; i < seen->count; i++) {
        if (strcmp(seen->items[i], name) == 0) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "the name \"%s\" is used twice", name);
        }
    }
    seen->items[seen->count++] = name;
    return CLML_OK;
}

static clml_status check_axes(const clml_inner_product *product, clml_error *error)
{
    const size_t axes = size_add(product->parallel_axes, product->accumulation_axes);
    if (axes > CLML_MAX_LOOP_AXES) {
        return FAIL(error, CLML_ERROR_LIMIT, "an inner product has at most %d loop axes, not %zu",
                    CLML_MAX_LOOP_AXES, axes);
    }
    double steps = 1;
    for (size_t j = 0; j < axes; j++) {
        steps *= (double)size_max(product->sizes[j], 1);
    }
    if (steps > MAX_STEPS) {
        return FAIL(error, CLML_ERROR_LIMIT, "the loop axes have %g points; the limit is 2^60",
                    steps);
    }
    return CLML_OK;
}

static clml_status check_index(const clml_inner_product *product, const clml_operand *input,
                               size_t side, size_t rank, clml_error *error)
{
    const size_t axes = product->parallel_axes + product->accumulation_axes;
    const clml_index *index = &input->index[side];
    double reach = fabs((double)index->offset);
    for (size_t j = 0; j < CLML_MAX_LOOP_AXES; j++) {
        if (index->strides[j] && j >= axes) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "index[%zu] has a stride for loop axis %zu, but there are %zu", side, j,
                        axes);
        }
        reach += fabs((double)index->strides[j]) * (double)size_max(product->sizes[j], 1);
    }
    if (reach > 0 && side >= rank) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "index[%zu] is set, but it has %zu axes to index",
                    side, rank);
    }
    if (reach > MAX_INDEX) {
        return FAIL(error, CLML_ERROR_LIMIT, "index[%zu] reaches %g; the limit is 2^56", side,
                    reach);
    }
    return CLML_OK;
}

static clml_status check_input(const clml_tensor_engine *engine, const clml_inner_product *product,
                               const clml_operand *input, clml_error *error)
{
    if (input->tensor || input->is_table) {
        TRY(tensor_check_engine(engine, input->tensor, "its tensor", error));
    }
    if (input->dtype != CLML_DTYPE_DEFAULT) {
        TRY(tensor_check_dtype(engine, input->dtype, error));
    }
    if ((unsigned)input->border > CLML_BORDER_REFLECT_101) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a border", (int)input->border);
    }
    const size_t rank = input->is_table ? 0 : input->tensor ? input->tensor->info.shape.rank : 1;
    for (size_t i = 0; i < CLML_MAX_AXES; i++) {
        TRY(check_index(product, input, i, rank, error));
    }
    return CLML_OK;
}

static size_t result_axes(const clml_inner_product *product, const clml_result *result)
{
    return product->parallel_axes +
           (result->kind == CLML_RESULT_ONCE ? 0 : product->accumulation_axes);
}

static clml_status check_result(const clml_tensor_engine *engine, const clml_inner_product *product,
                                const clml_result *result, clml_error *error)
{
    TRY(tensor_check_dtype(engine, result->dtype, error));
    if ((unsigned)result->kind > CLML_RESULT_SECOND_PASS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a kind of result", (int)result->kind);
    }
    if ((result->kind == CLML_RESULT_SECOND_PASS) !=
        (product->results[0].kind == CLML_RESULT_SECOND_PASS)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "all results or none must be of a second pass");
    }
    if (result->kind == CLML_RESULT_IN_LOOP && product->strategy.merge) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a result that is set in the loop needs the steps in order, so no merge hook");
    }
    if ((uint64_t)result->block[0] * MAX(result->block[1], 1) > CLML_MAX_BLOCK ||
        (result->block[1] && !result->block[0])) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a block has 1 to %d elements, not %u x %u",
                    CLML_MAX_BLOCK, result->block[0], result->block[1]);
    }
    const size_t rank = result_axes(product, result) + !!result->block[0] + !!result->block[1];
    if (rank > CLML_MAX_AXES) {
        return FAIL(error, CLML_ERROR_LIMIT, "a tensor has at most %d axes, not %zu", CLML_MAX_AXES,
                    rank);
    }
    return CLML_OK;
}

static clml_status check_variable(const clml_tensor_engine *engine, const clml_strategy *strategy,
                                  const clml_variable *variable, clml_error *error)
{
    if (variable->length > (strategy->merge ? 0 : CLML_MAX_BLOCK)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "its length is %u; the limit is %d, and 0 with a merge hook", variable->length,
                    CLML_MAX_BLOCK);
    }
    return tensor_check_dtype(engine, variable->dtype, error);
}

/* A hook is pasted into a function that goes on to save the state and the results. */
static clml_status check_hooks(const clml_strategy *strategy, const names *seen, clml_error *error)
{
    const char *hooks[] = {strategy->pre, strategy->loop, strategy->post, strategy->merge};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        if (ranged_mentions(hooks[i], "return")) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "a hook must run to its end, and may not have the word \"return\"");
        }
    }
    for (size_t i = 0; strategy->merge && i < seen->count; i++) {
        if (g_str_has_prefix(seen->items[i], "other_")) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "with a merge hook, the name \"%s\" must not start with other_",
                        seen->items[i]);
        }
    }
    return CLML_OK;
}

static clml_status about(const char *kind, const char *name, clml_status status, clml_error *error)
{
    if (status != CLML_OK) {
        error_prefix(error, "%s \"%s\"", kind, name);
    }
    return status;
}

clml_status ranged_check(const clml_tensor_engine *engine, const clml_inner_product *product,
                         clml_error *error)
{
    const clml_strategy *strategy = &product->strategy;
    names seen = {.count = 0};
    TRY(check_axes(product, error));
    if (!product->results[0].name) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the inner product has no result");
    }
    if (strategy->flags & ~(CLML_STRATEGY_VECTORS | CLML_STRATEGY_FUSED)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "clml_strategy.flags has unknown bits");
    }
    FOR_NAMED (input, product->inputs) {
        TRY(add_name(&seen, input->name, error));
        TRY(about("input", input->name, check_input(engine, product, input, error), error));
    }
    FOR_NAMED (result, product->results) {
        TRY(add_name(&seen, result->name, error));
        TRY(about("result", result->name, check_result(engine, product, result, error), error));
    }
    FOR_NAMED (variable, strategy->state) {
        TRY(add_name(&seen, variable->name, error));
        TRY(about("variable", variable->name, check_variable(engine, strategy, variable, error),
                  error));
    }
    FOR_NAMED (constant, product->constants) {
        TRY(add_name(&seen, constant->name, error));
        TRY(about("constant", constant->name, tensor_check_dtype(engine, constant->dtype, error),
                  error));
    }
    return check_hooks(strategy, &seen, error);
}

clml_shape ranged_result_shape(const clml_inner_product *product, const clml_result *result)
{
    clml_shape shape = {.rank = result_axes(product, result)};
    memcpy(shape.sides, product->sizes, shape.rank * sizeof *shape.sides);
    for (size_t i = 0; i < COUNT_OF(result->block) && result->block[i]; i++) {
        shape.sides[shape.rank++] = result->block[i];
    }
    return shape;
}
