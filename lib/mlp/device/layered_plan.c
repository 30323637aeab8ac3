/* Planning the layered mode: where each layer's values lie in global memory. */
#include "core/sizes.h"
#include "mlp/device/plan.h"

enum {
    MAX_VALUE_FLOATS = 1 << 27,
};

/* Places each layer's results for this many rows, and returns the floats needed. */
static size_t place_values(mlp_plan *plan, size_t rows)
{
    size_t floats = 0;
    for (uint32_t i = 0; i < plan->setup.layer_count; i++) {
        mlp_layer *layer = &plan->layers[i];
        const uint32_t inputs = layer->in.padded;
        layer->in = i == 0 ? (mlp_values){0, inputs, inputs} : layer[-1].out;
        layer->out = (mlp_values){floats, layer->out.padded, layer->out.padded};
        floats += rows * layer->out.stride;
    }
    return floats;
}

/* The rows that one launch of the largest product may take. */
static size_t launch_rows(const sched *scheduler, const mlp_plan *plan)
{
    size_t weights = 0;
    for (const mlp_layer *l = plan->layers; l < plan->layers + plan->setup.layer_count; l++) {
        weights = size_max(weights, (size_t)l->in.padded * l->out.padded);
    }
    return sched_watchdog_tasks(scheduler, (sched_cost){.operations = 2 * (double)weights});
}

void mlp_plan_layers(const sched *scheduler, mlp_plan *plan)
{
    mlp_setup *setup = &plan->setup;
    plan->mode = MLP_LAYERED;
    plan->row_step = 1;
    const size_t budget_floats =
        size_min(MAX_VALUE_FLOATS, scheduler->buffer_bytes / sizeof(float));
    const size_t most_rows =
        size_min(budget_floats / size_max(place_values(plan, 1), 1), launch_rows(scheduler, plan));
    const size_t fitting_rows = most_rows / MLP_ROW_PADDING * MLP_ROW_PADDING;
    /* Equal chunks, since the products are planned for a full one. */
    const size_t chunks =
        size_div_up(setup->training_rows, size_max(fitting_rows, MLP_ROW_PADDING));
    plan->chunk_rows = size_round_up(size_div_up(setup->training_rows, chunks), MLP_ROW_PADDING);
    plan->value_floats = place_values(plan, plan->chunk_rows);

    setup->partial_count = 1; /* Each layer sums its own partial gradients before the update. */
    setup->block_rows = MLP_ROW_PADDING;
    setup->training_blocks = setup->training_rows / MLP_ROW_PADDING;
    setup->blocks = setup->rows / MLP_ROW_PADDING;
}
