#include "mlp/device/plan.h"

#include <string.h>

#include "core/error.h"
#include "mlp/model/dataset.h"
#include "sched/matmul.h"

/* Pads widths to `vector` floats. Returns the padded number of weights, which may exceed what the
 * setup can hold. */
static size_t lay_out_weights(const mlp_problem *problem, uint32_t vector, mlp_plan *plan)
{
    size_t count = 0;
    for (uint32_t i = 0; i < problem->layer_count; i++) {
        const uint32_t in = size_round_up(problem->widths[i], i == 0 ? MLP_QUAD : vector);
        const uint32_t out = size_round_up(problem->widths[i + 1], vector);
        plan->layers[i] = (mlp_layer){
            .in = {.stride = in, .padded = in},
            .out = {.stride = out, .padded = out},
            .inputs = problem->widths[i],
            .outputs = problem->widths[i + 1],
            .weights = count,
            .activation = i + 1 < problem->layer_count ? problem->settings.activation : MLP_LINEAR,
        };
        count += ((size_t)in + 1) * out;
    }
    plan->setup.weight_count = size_min(count, UINT32_MAX);
    return count;
}

static size_t padded_part(size_t rows, size_t batches)
{
    return size_round_up(size_div_up(rows, batches), MLP_ROW_PADDING);
}

clml_status mlp_plan_make(const sched *scheduler, const mlp_problem *problem, size_t batches,
                          mlp_plan *plan, clml_error *error)
{
    /* A rank without training rows works on padding, whose sums are zeros. */
    const size_t training_rows = padded_part(size_max(mlp_training_rows(problem), 1), batches);
    const size_t rows = training_rows + padded_part(problem->data->validation_rows, batches);
    plan->accumulates = batches > 1 || problem->ranks->count > 1;
    plan->setup = (mlp_setup){
        .settings = problem->settings,
        .layer_count = problem->layer_count,
        .is_classifier = problem->data->labels != NULL,
        .training_rows = training_rows,
        .rows = rows,
        .training_scale = (float)problem->training_scale,
        .validation_scale = (float)problem->validation_scale,
    };
    plan->target_floats = 1 + (problem->data->labels ? 1 : problem->widths[problem->layer_count]);
    plan->target_bytes = sizeof(float) * rows * plan->target_floats;
    lay_out_weights(problem, MLP_QUAD, plan);
    plan->input_bytes = sizeof(float) * rows * plan->layers[0].in.padded;
    if (rows <= INT32_MAX && mlp_plan_fused(scheduler, plan)) {
        return CLML_OK;
    }
    const size_t weight_count = lay_out_weights(problem, matmul_vector(scheduler), plan);
    if (rows > INT32_MAX || weight_count == 0 || weight_count > INT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "a device takes at most %d rows and as many weights; these pad to %zu and %zu",
                    INT32_MAX, rows, weight_count);
    }
    mlp_plan_layers(scheduler, plan);
    return CLML_OK;
}

bool mlp_batch_is_smallest(const mlp_plan *plan)
{
    const mlp_setup *setup = &plan->setup;
    return size_max(setup->training_rows, setup->rows - setup->training_rows) <= MLP_ROW_PADDING;
}

/* Where a row of a layer's weights starts in a padded array. The row after the inputs' is the
 * biases. */
static size_t padded_row(const mlp_layer *layer, size_t row)
{
    return layer->weights + (row < layer->inputs ? row : layer->in.padded) * layer->out.padded;
}

void mlp_pad_arrays(const mlp_plan *plan, const float *arrays, float *padded, float *transposed)
{
    for (size_t i = 0; i < MLP_ARRAYS; i++, padded += plan->setup.weight_count) {
        for (const mlp_layer *l = plan->layers; l < plan->layers + plan->setup.layer_count; l++) {
            for (size_t row = 0; row <= l->inputs; row++, arrays += l->outputs) {
                memcpy(padded + padded_row(l, row), arrays, l->outputs * sizeof *arrays);
                for (size_t j = 0; i == MLP_WEIGHTS && row < l->inputs && j < l->outputs; j++) {
                    transposed[l->weights + j * l->in.padded + row] = arrays[j];
                }
            }
        }
    }
}

void mlp_unpad_arrays(const mlp_plan *plan, const float *padded, float *arrays)
{
    for (size_t i = 0; i < MLP_ARRAYS; i++, padded += plan->setup.weight_count) {
        for (const mlp_layer *l = plan->layers; l < plan->layers + plan->setup.layer_count; l++) {
            for (size_t row = 0; row <= l->inputs; row++, arrays += l->outputs) {
                memcpy(arrays, padded + padded_row(l, row), l->outputs * sizeof *arrays);
            }
        }
    }
}

static void copy_strided(const float *from, size_t count, float *to, size_t step)
{
    for (size_t i = 0; i < count; i++) {
        to[i * step] = from[i];
    }
}

static void place_rows(const mlp_plan *plan, const mlp_problem *problem, mlp_span rows,
                       size_t place, float *inputs, float *targets)
{
    const clml_dataset_info *data = problem->data;
    const size_t step = plan->row_step;
    for (size_t row = rows.first; row < rows.first + rows.count; row++, place++) {
        const size_t inside = place % step;
        copy_strided(data->inputs + row * data->input_count, data->input_count,
                     inputs + (place - inside) * plan->layers[0].in.padded + inside, step);
        float *own = targets + (place - inside) * plan->target_floats + inside;
        own[0] = mlp_row_weight(problem, row);
        if (data->labels) {
            own[step] = (float)data->labels[row];
        } else {
            copy_strided(data->targets + row * data->output_count, data->output_count, own + step,
                         step);
        }
    }
}

void mlp_pad_rows(const mlp_plan *plan, const mlp_problem *problem, size_t batches, float *inputs,
                  float *targets)
{
    const size_t training_rows = mlp_training_rows(problem);
    for (size_t batch = 0; batch < batches; batch++) {
        const size_t place = batch * plan->setup.rows;
        place_rows(plan, problem, mlp_shard_of(training_rows, batch, batches), place, inputs,
                   targets);
        mlp_span validation = mlp_shard_of(problem->data->validation_rows, batch, batches);
        validation.first += training_rows;
        place_rows(plan, problem, validation, place + plan->setup.training_rows, inputs, targets);
    }
}
