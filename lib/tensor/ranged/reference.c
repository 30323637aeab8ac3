/* The ranged inner product as its definition has it, with the strategy's hooks in C. */
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "tensor/border.h"
#include "tensor/ranged/backend.h"

enum {
    TASK_STEPS = 1 << 16
};

typedef struct job {
    const ranged_operation *operation;
    int64_t outputs;
    int64_t steps;
    int64_t task_outputs;
    size_t state_values;
} job;

typedef struct workspace {
    const ranged_operation *operation;
    int64_t point[RANGED_MAX_AXES];
    double state[CLML_MAX_VARIABLES * CLML_MAX_BLOCK];
    double inputs[CLML_MAX_INPUTS];
    double results[CLML_MAX_RESULTS * CLML_MAX_BLOCK];
} workspace;

/* Sets loop axes `first` to `end` - 1 from their number in C order. */
static void move_to(workspace *w, size_t first, size_t end, int64_t number)
{
    for (size_t j = end; j-- > first; number /= w->operation->sizes[j]) {
        w->point[j] = number % w->operation->sizes[j];
    }
}

/* False if the operand is outside its tensor, with a constant border. */
static bool find_address(const workspace *w, const ranged_operand *operand, int64_t *address)
{
    *address = operand->base;
    for (const ranged_side *side = operand->sides; side < operand->sides + operand->rank; side++) {
        int64_t index = side->offset;
        for (size_t j = 0; j < w->operation->axes; j++) {
            index += side->steps[j] * w->point[j];
        }
        if (operand->role == RANGED_INPUT) {
            index = border_index(operand->border, index, side->size);
            if (index < 0) {
                return false;
            }
        }
        *address += index * side->stride;
    }
    return true;
}

/* A cast between integer types keeps the low bits. */
static double cast(double value, clml_dtype from, clml_dtype to)
{
    union {
        int64_t integer;
        double real;
    } element;
    if (dtype_is_float(from) || dtype_is_float(to) || from == to) {
        dtype_set(to, &element, 0, value);
    } else {
        dtype_set(from == CLML_DTYPE_UINT64 ? from : CLML_DTYPE_INT64, &element, 0, value);
        dtype_set_integer(to, &element, 0, element.integer);
    }
    return dtype_get(to, &element, 0);
}

static double read_input(const workspace *w, const ranged_operand *input)
{
    int64_t address;
    const double value = !find_address(w, input, &address)
                             ? cast(input->border_value, CLML_DTYPE_FLOAT64, input->stored)
                         : input->storage ? dtype_get(input->stored, input->storage->host, address)
                                          : (double)address;
    return cast(value, input->stored, dtype_computed(input->seen));
}

static void run_hook(workspace *w, clml_hook_fn hook, bool is_in_loop)
{
    if (!hook) {
        return;
    }
    FOR_OPERANDS (input, w->operation) {
        if (input->role == RANGED_INPUT || input->role == RANGED_INDEX) {
            w->inputs[input - w->operation->operands] =
                is_in_loop || !input->is_in_loop ? read_input(w, input) : 0;
        }
    }
    hook(&(clml_hook_values){w->state, w->inputs, w->results, w->operation->strategy.user});
}

static void store_results(workspace *w, bool is_in_loop)
{
    double *values = w->results;
    FOR_OPERANDS (result, w->operation) {
        if (result->role != RANGED_RESULT) {
            continue;
        }
        const ranged_side single = {.size = 1};
        const ranged_side *rows =
            result->whole_sides > 1 ? &result->sides[result->rank - 2] : &single;
        const ranged_side *columns =
            result->whole_sides ? &result->sides[result->rank - 1] : &single;
        int64_t address;
        find_address(w, result, &address);
        for (int64_t i = 0; i < rows->size * columns->size; i++, values++) {
            if (result->is_in_loop == is_in_loop) {
                dtype_set(result->stored, result->storage->host,
                          address + i / columns->size * rows->stride +
                              i % columns->size * columns->stride,
                          *values);
                *values = 0;
            }
        }
    }
}

static void run_steps(workspace *w, int64_t steps, clml_hook_fn hook, bool stores)
{
    for (int64_t step = 0; step < steps; step++) {
        move_to(w, w->operation->parallel, w->operation->axes, step);
        run_hook(w, hook, true);
        if (stores) {
            store_results(w, true);
        }
    }
}

static void run_task(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const job *all = user;
    const ranged_operation *operation = all->operation;
    const clml_strategy *strategy = &operation->strategy;
    workspace w = {.operation = operation};
    const int64_t first = (int64_t)task * all->task_outputs;
    for (int64_t output = first; output < MIN(first + all->task_outputs, all->outputs); output++) {
        move_to(&w, 0, operation->parallel, output);
        memset(w.state, 0, all->state_values * sizeof *w.state);
        run_hook(&w, strategy->host_pre, false);
        run_steps(&w, all->steps, strategy->host_loop, !operation->has_second_pass);
        if (operation->has_second_pass) {
            run_steps(&w, all->steps, strategy->host_post, true);
        } else {
            run_hook(&w, strategy->host_post, false);
            store_results(&w, false);
        }
    }
}

static clml_status run(clml_tensor_engine *engine, ranged_operation *operation, clml_error *error)
{
    const clml_strategy *strategy = &operation->strategy;
    if (!strategy->host_loop && !strategy->host_post) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "the C reference cannot run hooks in OpenCL: choose an OpenCL device, or give "
                    "the strategy's host_ hooks");
    }
    FOR_OPERANDS (operand, operation) {
        TRY(operand->storage ? storage_move_to_host(operand->storage, error) : CLML_OK);
    }
    job all = {
        .operation = operation,
        .outputs = ranged_product(operation->sizes, 0, operation->parallel),
        .steps = ranged_product(operation->sizes, operation->parallel, operation->axes),
    };
    all.task_outputs = TASK_STEPS / (all.steps + 1) + 1;
    for (size_t i = 0; i < ranged_variable_count(strategy); i++) {
        all.state_values += MAX(strategy->state[i].length, 1);
    }
    parallel_for(size_div_up(all.outputs, all.task_outputs), engine->thread_limit, run_task, &all);
    return CLML_OK;
}

const ranged_backend RANGED_REFERENCE = {run};
