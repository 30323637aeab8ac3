#include "mlp/device/plan.h"

#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "mlp/model/dataset.h"
#include "sched/matmul.h"

enum {
    ROWS_PER_TASK = 4096 /* For the threads that lay out the rows. */
};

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

clml_status mlp_plan_forward(const sched *scheduler, const clml_mlp_model *model, size_t rows,
                             mlp_plan *plan, clml_error *error)
{
    const mlp_problem network = {
        .widths = model->info.widths,
        .layer_count = model->info.layer_count,
        .settings.activation = model->info.is_imported ? MLP_LINEAR : model->activation,
    };
    plan->setup = (mlp_setup){.layer_count = network.layer_count, .rows = rows};
    plan->target_floats = 0;
    lay_out_weights(&network, MLP_QUAD, plan);
    if (mlp_plan_fused_forward(scheduler, plan)) {
        return CLML_OK;
    }
    plan->mode = MLP_LAYERED;
    const size_t weight_count = lay_out_weights(&network, matmul_vector(scheduler), plan);
    return weight_count <= INT32_MAX ? CLML_OK
                                     : FAIL(error, CLML_ERROR_LIMIT,
                                            "a device takes at most %d weights; these pad to %zu",
                                            INT32_MAX, weight_count);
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

const float *mlp_pad_weights(const mlp_plan *plan, const float *weights, float *padded)
{
    for (const mlp_layer *l = plan->layers; l < plan->layers + plan->setup.layer_count; l++) {
        for (size_t row = 0; row <= l->inputs; row++, weights += l->outputs) {
            memcpy(padded + padded_row(l, row), weights, l->outputs * sizeof *weights);
        }
    }
    return weights;
}

void mlp_pad_arrays(const mlp_plan *plan, const float *arrays, float *padded, float *transposed)
{
    for (size_t i = 0; i < MLP_ARRAYS; i++) {
        arrays = mlp_pad_weights(plan, arrays, padded + i * plan->setup.weight_count);
    }
    const float *weights = padded + (size_t)MLP_WEIGHTS * plan->setup.weight_count;
    for (const mlp_layer *l = plan->layers; l < plan->layers + plan->setup.layer_count; l++) {
        for (size_t row = 0; row < l->inputs; row++) {
            for (size_t j = 0; j < l->outputs; j++) {
                transposed[l->weights + j * l->in.padded + row] = weights[padded_row(l, row) + j];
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

typedef struct row_layout {
    const mlp_plan *plan;
    const mlp_problem *problem;
    size_t batches;
    size_t batch_tasks;
    float *inputs;
    float *targets;
} row_layout;

/* A task takes the same stretch of a batch's training rows and of its validation rows. */
static void place_stretch(size_t task, size_t thread G_GNUC_UNUSED, void *user)
{
    const row_layout *job = user;
    const mlp_setup *setup = &job->plan->setup;
    const size_t batch = task / job->batch_tasks;
    const size_t skipped = task % job->batch_tasks * ROWS_PER_TASK;
    const size_t training_rows = mlp_training_rows(job->problem);
    const mlp_span parts[] = {{0, training_rows},
                              {training_rows, job->problem->data->validation_rows}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const mlp_span own = mlp_shard_of(parts[i].count, batch, job->batches);
        if (skipped < own.count) {
            const mlp_span rows = {parts[i].first + own.first + skipped,
                                   size_min(own.count - skipped, ROWS_PER_TASK)};
            place_rows(job->plan, job->problem, rows,
                       batch * setup->rows + i * setup->training_rows + skipped, job->inputs,
                       job->targets);
        }
    }
}

void mlp_pad_rows(const mlp_plan *plan, const mlp_problem *problem, size_t batches, float *inputs,
                  float *targets)
{
    const mlp_setup *setup = &plan->setup;
    const size_t longer_part = size_max(setup->training_rows, setup->rows - setup->training_rows);
    row_layout job = {plan,   problem, batches, size_div_up(longer_part, ROWS_PER_TASK),
                      inputs, targets};
    parallel_for(batches * job.batch_tasks, problem->thread_limit, place_stretch, &job);
}
