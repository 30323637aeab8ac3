#include "mlp/plan.h"

#include <string.h>

#include "core/error.h"

enum {
    CPU_VECTOR = 16,
    GPU_VECTOR = 4,
    TILE_ROWS = 64,
    /* So few rows go in smaller tiles, which spread over more of the device. */
    FEW_ROWS = 8192,
    MIN_TILE_ROWS = 16,
    /* A fused tile reads every weight and writes every gradient, which must stay in the caches. */
    MAX_FUSED_WEIGHTS = 1 << 16,
    MAX_FUSED_BLOCKS = 1024,
};

static void lay_out_weights(const mlp_problem *problem, mlp_plan *plan, size_t *weight_count)
{
    *weight_count = 0;
    for (uint32_t i = 0; i < problem->layer_count; i++) {
        const uint32_t in = size_round_up(problem->widths[i], i == 0 ? MLP_BLOCK : plan->vector);
        const uint32_t out = size_round_up(problem->widths[i + 1], plan->vector);
        plan->layers[i] = (mlp_layer){
            .in = {.stride = in, .padded = in},
            .out = {.stride = out, .padded = out},
            .inputs = problem->widths[i],
            .outputs = problem->widths[i + 1],
            .weights = *weight_count,
            .activation = i + 1 < problem->layer_count ? problem->settings.activation : MLP_LINEAR,
        };
        *weight_count += ((size_t)in + 1) * out;
    }
}

/* Places each layer's values for so many rows, and gives their floats. A tile holds the inputs too,
 * and has odd numbers of vectors in a row, to keep rows in different memory banks. */
static size_t lay_out_values(mlp_plan *plan, size_t rows, bool is_tile)
{
    const uint32_t skew = is_tile && plan->vector == GPU_VECTOR ? GPU_VECTOR : 0;
    mlp_values previous = {0, plan->layers[0].in.padded | skew, plan->layers[0].in.padded};
    size_t floats = is_tile ? rows * previous.stride : 0;
    for (uint32_t i = 0; i < plan->setup.layer_count; i++) {
        mlp_layer *layer = &plan->layers[i];
        layer->in = previous;
        layer->out = previous = (mlp_values){floats, layer->out.padded | skew, layer->out.padded};
        floats += rows * layer->out.stride;
    }
    return floats;
}

static void count_blocks(mlp_setup *setup, size_t block_rows)
{
    setup->block_rows = block_rows;
    setup->training_blocks = size_div_up(setup->training_rows, block_rows);
    setup->blocks =
        setup->training_blocks + size_div_up(setup->rows - setup->training_rows, block_rows);
}

static bool try_fusing(const sched *scheduler, mlp_plan *plan)
{
    mlp_setup *setup = &plan->setup;
    const sched_tile_request request = {
        .footprint_width = 1,
        .footprint_height = 1,
        .step = 1,
        .task_bytes = size_min(lay_out_values(plan, 1, true) * sizeof(float), UINT32_MAX),
        .max_cells = UINT32_MAX,
        .max_tasks = setup->rows <= FEW_ROWS ? TILE_ROWS / 2 : TILE_ROWS,
        .other_local_bytes = scheduler->max_group_items * sizeof(float),
    };
    plan->tile = sched_plan_tile(scheduler, &request);
    const size_t rows = (size_t)plan->tile.columns * plan->tile.rows;
    if (!scheduler->use_fusion || rows < MIN_TILE_ROWS ||
        plan->tile.is_cached != scheduler->use_cache || setup->weight_count > MAX_FUSED_WEIGHTS) {
        return false;
    }
    lay_out_values(plan, rows, true);
    count_blocks(setup, size_round_up(size_div_up(setup->rows, MAX_FUSED_BLOCKS), rows));
    setup->slices = setup->training_blocks;
    setup->tile_rows = rows;
    setup->tile_bytes = plan->tile.bytes;
    const bool is_small = setup->rows <= FEW_ROWS || sched_phase_is_small(scheduler, setup->blocks);
    plan->regime = is_small && scheduler->use_global_sync ? MLP_RESIDENT : MLP_FUSED;
    return true;
}

clml_status mlp_plan_make(const sched *scheduler, const mlp_problem *problem, mlp_plan *plan,
                          clml_error *error)
{
    const size_t training_rows = size_round_up(mlp_training_rows(problem), MLP_ROW_PADDING);
    const size_t rows =
        training_rows + size_round_up(problem->data->validation_rows, MLP_ROW_PADDING);
    size_t weight_count;
    plan->vector = scheduler->vector > 1 ? CPU_VECTOR : GPU_VECTOR;
    lay_out_weights(problem, plan, &weight_count);
    if (rows > INT32_MAX || weight_count == 0 || weight_count > INT32_MAX) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "a device takes at most %d rows and as many weights; these pad to %zu and %zu",
                    INT32_MAX, rows, weight_count);
    }
    plan->setup = (mlp_setup){
        .settings = problem->settings,
        .layer_count = problem->layer_count,
        .weight_count = weight_count,
        .is_classifier = problem->data->labels != NULL,
        .training_rows = training_rows,
        .rows = rows,
        .training_scale = (float)mlp_loss_scale(problem, false),
        .validation_scale = (float)mlp_loss_scale(problem, true),
    };
    if (!try_fusing(scheduler, plan)) {
        mlp_plan_layers(scheduler, plan);
    }
    return CLML_OK;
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

size_t mlp_target_floats(const mlp_plan *plan)
{
    return plan->setup.is_classifier
               ? 2
               : 1 + (size_t)plan->layers[plan->setup.layer_count - 1].outputs;
}

void mlp_pad_rows(const mlp_plan *plan, const mlp_problem *problem, float *inputs, float *targets)
{
    const clml_dataset_info *data = problem->data;
    const size_t training_rows = mlp_training_rows(problem);
    for (size_t row = 0; row < data->row_count; row++) {
        const size_t place =
            row < training_rows ? row : row - training_rows + plan->setup.training_rows;
        memcpy(inputs + place * plan->layers[0].in.padded, data->inputs + row * data->input_count,
               data->input_count * sizeof *inputs);
        float *own = targets + place * mlp_target_floats(plan);
        own[0] = mlp_row_weight(problem, row);
        if (data->labels) {
            own[1] = (float)data->labels[row];
        } else {
            memcpy(own + 1, data->targets + row * data->output_count,
                   data->output_count * sizeof *own);
        }
    }
}
