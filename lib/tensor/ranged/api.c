/* From a caller's description to an operation. */
#include <string.h>

#include "core/error.h"
#include "tensor/ranged/backend.h"
#include "tensor/ranged/check.h"
#include "tensor/ranged/ranged.h"

static void add_input(ranged_operation *operation, const clml_operand *input,
                      const clml_tensor *tensor)
{
    const ranged_role role = input->is_table ? RANGED_TABLE : tensor ? RANGED_INPUT : RANGED_INDEX;
    ranged_operand *operand = ranged_add_operand(operation, input->name, role,
                                                 tensor ? tensor->info.dtype : CLML_DTYPE_INT64);
    operand->seen = input->dtype ? input->dtype : operand->stored;
    operand->border = input->border;
    operand->border_value = input->border_value;
    operand->storage = tensor ? tensor->storage : NULL;
    operand->base = tensor ? tensor->layout.offset : 0;
    operand->rank = role == RANGED_INPUT ? tensor->info.shape.rank : 1;
    if (role == RANGED_TABLE) {
        operand->sides[0] = (ranged_side){.size = (int64_t)tensor->info.count, .stride = 1};
        operand->whole_sides = 1;
        return;
    }
    for (size_t i = 0; i < operand->rank; i++) {
        ranged_side *side = &operand->sides[i];
        side->size = tensor ? (int64_t)tensor->info.shape.sides[i] : 0;
        /* A kernel reads at the first element before it takes the border's constant instead. */
        side->stride = !tensor ? 1 : tensor->info.count > 0 ? tensor->layout.strides[i] : 0;
        side->offset = input->index[i].offset;
        memcpy(side->steps, input->index[i].strides, sizeof input->index[i].strides);
        for (size_t j = operation->parallel; j < operation->axes; j++) {
            operand->is_in_loop |= side->steps[j] != 0;
        }
    }
}

static void add_result(ranged_operation *operation, const clml_result *result,
                       const clml_tensor *tensor)
{
    ranged_operand *operand =
        ranged_add_operand(operation, result->name, RANGED_RESULT, result->dtype);
    operand->is_in_loop = result->kind != CLML_RESULT_ONCE;
    operand->storage = tensor->storage;
    operand->base = tensor->layout.offset;
    operand->whole_sides = !!result->block[0] + !!result->block[1];
    const clml_shape *shape = &tensor->info.shape;
    for (size_t i = 0; i < shape->rank; i++) {
        ranged_add_side(operand, i, (int64_t)shape->sides[i], tensor->layout.strides[i])->steps[i] =
            i + operand->whole_sides < shape->rank;
    }
}

static void describe(ranged_operation *operation, const clml_inner_product *product,
                     clml_tensor *const *inputs, clml_tensor *const *results)
{
    memset(operation, 0, offsetof(ranged_operation, operands));
    operation->strategy = product->strategy;
    operation->constants = product->constants;
    FOR_NAMED (constant, product->constants) {
        operation->constant_count++;
    }
    operation->has_second_pass = product->results[0].kind == CLML_RESULT_SECOND_PASS;
    operation->parallel = product->parallel_axes;
    operation->axes = product->parallel_axes + product->accumulation_axes;
    for (size_t j = 0; j < operation->axes; j++) {
        operation->sizes[j] = (int64_t)product->sizes[j];
    }
    FOR_NAMED (input, product->inputs) {
        add_input(operation, input, inputs[input - product->inputs]);
    }
    FOR_NAMED (result, product->results) {
        add_result(operation, result, results[result - product->results]);
    }
}

static clml_status check_empty_inputs(const ranged_operation *operation, bool has_steps,
                                      clml_error *error)
{
    FOR_OPERANDS (input, operation) {
        const bool is_read = input->role == RANGED_TABLE
                                 ? has_steps
                                 : input->role == RANGED_INPUT &&
                                       input->border != CLML_BORDER_CONSTANT &&
                                       (has_steps || !input->is_in_loop);
        for (size_t i = 0; is_read && i < input->rank; i++) {
            if (input->sides[i].size == 0) {
                return FAIL(error, CLML_ERROR_ARGUMENT, "input \"%s\" has no element to read",
                            input->name);
            }
        }
    }
    return CLML_OK;
}

static clml_status run_described(clml_tensor_engine *engine, ranged_operation *operation,
                                 clml_error *error)
{
    const bool has_steps = ranged_product(operation->sizes, 0, operation->axes) > 0;
    bool has_outputs = false;
    FOR_OPERANDS (operand, operation) {
        has_outputs |= operand->role == RANGED_RESULT && (has_steps || !operand->is_in_loop);
    }
    if (!has_outputs || ranged_product(operation->sizes, 0, operation->parallel) == 0) {
        return CLML_OK;
    }
    TRY(check_empty_inputs(operation, has_steps, error));
    return (engine_is_reference(engine) ? &RANGED_REFERENCE : &RANGED_DEVICE)
        ->run(engine, operation, error);
}

static clml_status run_checked(clml_tensor_engine *engine, const clml_inner_product *product,
                               clml_tensor *const *results, const char *stage, clml_error *error)
{
    clml_tensor *inputs[CLML_MAX_INPUTS] = {0};
    clml_status status = CLML_OK;
    FOR_NAMED (input, product->inputs) {
        clml_tensor **held = &inputs[input - product->inputs];
        if (status == CLML_OK && input->is_table) {
            status = tensor_contiguous(input->tensor, held, error);
        } else if (status == CLML_OK && input->tensor) {
            *held = tensor_retain(input->tensor);
            status = clml_tensor_evaluate(*held, error);
        }
    }
    if (status == CLML_OK) {
        g_autofree ranged_operation *operation = g_new(ranged_operation, 1);
        describe(operation, product, inputs, results);
        operation->stage = stage;
        status = run_described(engine, operation, error);
    }
    for (size_t i = 0; i < CLML_MAX_INPUTS; i++) {
        clml_tensor_destroy(inputs[i]);
    }
    return status;
}

clml_status ranged_run_into(clml_tensor_engine *engine, const clml_inner_product *product,
                            clml_tensor *const *results, const char *stage, clml_error *error)
{
    TRY(ranged_check(engine, product, error));
    FOR_NAMED (result, product->results) {
        const clml_tensor_info *info = &results[result - product->results]->info;
        const clml_shape shape = ranged_result_shape(product, result);
        if (info->dtype != result->dtype || !shapes_equal(&info->shape, &shape)) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "result \"%s\" is %s %s, not %s %s",
                        result->name, clml_dtype_name(result->dtype), shape_to_text(&shape).text,
                        clml_dtype_name(info->dtype), shape_to_text(&info->shape).text);
        }
    }
    return run_checked(engine, product, results, stage, error);
}

clml_status ranged_run(clml_tensor_engine *engine, const clml_inner_product *product,
                       clml_tensor **out, const char *stage, clml_error *error)
{
    size_t count = 0;
    FOR_NAMED (result, product->results) {
        out[count++] = NULL;
    }
    clml_status status = ranged_check(engine, product, error);
    for (size_t i = 0; i < count && status == CLML_OK; i++) {
        const clml_shape shape = ranged_result_shape(product, &product->results[i]);
        status = tensor_new(engine, product->results[i].dtype, &shape, &out[i], error);
    }
    status = status == CLML_OK ? run_checked(engine, product, out, stage, error) : status;
    for (size_t i = 0; i < count && status != CLML_OK; i++) {
        g_clear_pointer(&out[i], clml_tensor_destroy);
    }
    return status;
}

clml_status clml_inner_product_run(clml_tensor_engine *engine, const clml_inner_product *product,
                                   clml_tensor **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(engine, error);
    REQUIRE(product, error);
    return ranged_run(engine, product, out, "tensor.inner_product", error);
}
