/* The layered mode, for wide networks: a launch for each matrix product of each layer. */
#include <stdlib.h>

#include "core/error.h"
#include "mlp/device/device.h"
#include "sched/matmul.h"

extern const unsigned char mlp_layers_cl[];
extern const unsigned char mlp_packed_cl[];
extern const unsigned char mlp_tiled_cl[];

enum {
    MAX_PARTIAL_FLOATS = 1 << 26, /* For all partial gradients of one layer. */
    PARTIALS_PER_WAY = 8,
    MAX_SUM_WAYS = 32,
    WORKSPACE_DIVISOR = 4, /* The workspaces take at most a quarter of the free memory. */
};

/* A layer's three products. */
#define FORWARD MATMUL_AB_BIAS      /* outputs = f(inputs * weights + biases) */
#define BACKWARD MATMUL_AB_IN_PLACE /* inputs become f'(inputs) (deltas * transposed weights) */
#define GRADIENT MATMUL_ATB         /* transposed inputs * deltas, and the biases' gradient */

typedef struct planned_product {
    matmul_config config;
    uint32_t split_depth; /* Of a gradient. */
    sched_tiled built;
} planned_product;

struct mlp_layered {
    sched_kernel losses;
    sched_kernel sum;
    rt_buffer *workspaces; /* For the packed kernel, shared by all layers. */
    size_t workspace_count;
    rt_buffer *partials; /* The partial gradients of one layer at a time. */
    size_t product_count;
    planned_product products[]; /* For each layer, one of each kind. */
};

typedef struct chunk {
    size_t batch;
    uint32_t first_row; /* In the batch. */
    uint32_t rows;
} chunk;

const rt_program MLP_MATMUL_PROGRAMS[MATMUL_METHODS] = {
    [MATMUL_DIRECT] = {"network layer", (const char *)mlp_layers_cl, ""},
    [MATMUL_PACKED] = {"wide layer", (const char *)mlp_packed_cl, ""},
    [MATMUL_TILED] = {"wide layer", (const char *)mlp_tiled_cl, ""},
};

/* A product on `rows` rows from `first_row` on, not split along k. */
static matmul describe(const mlp_plan *plan, uint32_t index, matmul_kind kind, size_t first_row,
                       uint32_t rows)
{
    const mlp_layer *l = &plan->layers[index];
    const uint64_t in = index == 0 ? first_row * l->in.padded : l->in.offset;
    const uint32_t inputs = l->in.padded;
    const uint32_t outputs = l->out.padded;
    const matmul products[] = {
        {in, l->weights, l->out.offset, kind, l->activation, rows, outputs, inputs, inputs},
        {l->out.offset, l->weights, in, kind, plan->setup.settings.activation, rows, inputs,
         outputs, outputs},
        {in, l->out.offset, 0, kind, MLP_LINEAR, inputs, outputs, rows, rows},
    };
    return products[kind];
}

static size_t partial_floats(const matmul *gradient)
{
    return ((size_t)gradient->height + 1) * gradient->width;
}

/* Builds the kernels, and reserves the partial gradients. */
static clml_status plan_products(mlp_device *d, bool allows_tf32, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const size_t budget = size_min(MAX_PARTIAL_FLOATS, scheduler->buffer_bytes / sizeof(float));
    size_t most_floats = 0;
    for (size_t i = 0; i < d->layered->product_count; i++) {
        if (i == BACKWARD) {
            continue; /* The first layer's inputs need no deltas. */
        }
        planned_product *planned = &d->layered->products[i];
        const matmul product =
            describe(&d->plan, i / MATMUL_KINDS, i % MATMUL_KINDS, 0, d->plan.chunk_rows);
        TRY(matmul_build(scheduler, MLP_MATMUL_PROGRAMS, &product,
                         allows_tf32 ? MATMUL_TF32 : MATMUL_FLOAT, &planned->config,
                         &planned->built, error));
        d->uses_tf32 |= planned->config.precision == MATMUL_TF32;
        if (product.kind == GRADIENT) {
            planned->split_depth =
                matmul_choose_split_depth(scheduler, &planned->config, &product, budget);
            most_floats = size_max(most_floats, size_div_up(product.depth, planned->split_depth) *
                                                    partial_floats(&product));
        }
    }
    return rt_buffer_reserve(scheduler->device, &d->layered->partials, most_floats * sizeof(float),
                             "the gradients", error);
}

/* The packed kernel's groups loop over the tiles, so the number of workspaces changes no result. */
static clml_status reserve_workspaces(mlp_device *d, clml_error *error)
{
    mlp_layered *layered = d->layered;
    const planned_product *first = &layered->products[FORWARD];
    if (first->config.method != MATMUL_PACKED) {
        return CLML_OK;
    }
    const size_t fitting =
        rt_device_free_bytes(d->scheduler.device) / WORKSPACE_DIVISOR / first->built.tile.bytes;
    layered->workspace_count =
        sched_kernel_groups(&d->scheduler, &first->built.kernel, size_max(fitting, 1));
    rt_arg unused;
    return sched_tile_arg(&d->scheduler, &first->built.tile, layered->workspace_count,
                          &layered->workspaces, &unused, error);
}

clml_status mlp_layered_prepare(mlp_device *d, bool allows_tf32, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const size_t count = (size_t)d->plan.setup.layer_count * MATMUL_KINDS;
    mlp_layered *layered = d->layered =
        calloc(1, sizeof *layered + count * sizeof *layered->products);
    if (!layered) {
        return FAIL_MEMORY(error, "the network");
    }
    layered->product_count = count;
    TRY(sched_build(scheduler, &MLP_MATMUL_PROGRAMS[MATMUL_DIRECT], "mlp_losses",
                    sched_item_shape(scheduler), NULL, &layered->losses, error));
    TRY(sched_build(scheduler, &MLP_MATMUL_PROGRAMS[MATMUL_DIRECT], "matmul_sum_partials",
                    sched_item_shape(scheduler), NULL, &layered->sum, error));
    TRY(plan_products(d, allows_tf32, error));
    TRY(rt_buffer_reserve(scheduler->device, &d->values, d->plan.value_floats * sizeof(float),
                          "the layers' values", error));
    return reserve_workspaces(d, error);
}

void mlp_layered_destroy(mlp_layered *layered)
{
    if (!layered) {
        return;
    }
    for (size_t i = 0; i < layered->product_count; i++) {
        sched_tiled_destroy(&layered->products[i].built);
    }
    rt_kernel_destroy(layered->losses.kernel);
    rt_kernel_destroy(layered->sum.kernel);
    rt_buffer_release(layered->workspaces);
    rt_buffer_release(layered->partials);
    free(layered);
}

static clml_status enqueue_sum(mlp_device *d, const matmul *gradient, uint32_t index,
                               uint32_t is_first, clml_error *error)
{
    const sched_kernel *kernel = &d->layered->sum;
    const uint32_t vectors = partial_floats(gradient) / 4;
    const uint32_t first_vector = d->plan.layers[index].weights / 4;
    const uint32_t partials = size_div_up(gradient->depth, gradient->split_depth);
    const uint32_t ways = size_min(size_ceil_pow2(partials / PARTIALS_PER_WAY),
                                   size_min(MAX_SUM_WAYS, kernel->shape.group_items));
    const rt_arg args[] = {
        RT_VALUE(vectors),
        RT_VALUE(partials),
        RT_VALUE(ways),
        RT_VALUE(is_first),
        RT_PRIVATE(d->layered->partials),
        RT_VALUE(first_vector),
        RT_PRIVATE(d->partials),
    };
    const size_t groups = size_div_up((size_t)vectors * ways, kernel->shape.group_items);
    return sched_enqueue(d->stream, kernel, "mlp.slices", vectors, groups, args, COUNT_OF(args),
                         error);
}

static clml_status enqueue_product(mlp_device *d, uint32_t index, matmul_kind kind, chunk rows,
                                   clml_error *error)
{
    static const char *const STAGES[] = {"mlp.forward", "mlp.backward", "mlp.gradient"};
    mlp_layered *layered = d->layered;
    const planned_product *planned = &layered->products[index * MATMUL_KINDS + kind];
    matmul product = describe(&d->plan, index, kind, rows.first_row, rows.rows);
    if (kind == GRADIENT) {
        product.split_depth = planned->split_depth;
    }
    const size_t tasks = matmul_tile_count(&planned->config, &product) *
                         size_div_up(product.depth, product.split_depth);
    const rt_arg b[] = {RT_REPLICATED(d->arrays), RT_REPLICATED(d->transposed),
                        RT_PRIVATE(d->values)};
    rt_arg args[] = {
        RT_VALUE(product),
        index == 0 ? RT_SLICES(d->inputs, RT_READ, rows.batch, 1) : RT_PRIVATE(d->values),
        b[kind],
        RT_PRIVATE(kind == GRADIENT ? layered->partials : d->values),
        {0}, /* The packed kernel's workspaces. */
    };
    size_t arg_count = COUNT_OF(args) - 1;
    size_t groups = sched_groups_for(planned->built.kernel.shape, tasks);
    if (planned->config.method == MATMUL_PACKED) {
        groups = size_min(groups, layered->workspace_count);
        TRY(sched_tile_arg(&d->scheduler, &planned->built.tile, layered->workspace_count,
                           &layered->workspaces, &args[arg_count++], error));
    }
    TRY(sched_enqueue(d->stream, &planned->built.kernel, STAGES[kind], tasks, groups, args,
                      arg_count, error));
    return kind == GRADIENT ? enqueue_sum(d, &product, index, rows.first_row == 0, error) : CLML_OK;
}

static clml_status enqueue_chunk(mlp_device *d, chunk rows, clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    for (uint32_t i = 0; i < setup->layer_count; i++) {
        TRY(enqueue_product(d, i, FORWARD, rows, error));
    }
    const size_t blocks = rows.rows / setup->block_rows;
    const rt_arg args[] = {RT_VALUE(*setup),
                           RT_VALUE(d->plan.layers[setup->layer_count - 1]),
                           RT_VALUE(rows.first_row),
                           RT_PRIVATE(d->values),
                           RT_SLICES(d->targets, RT_READ, rows.batch, 1),
                           RT_PRIVATE(d->block_losses)};
    TRY(sched_enqueue(d->stream, &d->layered->losses, "mlp.loss", blocks, blocks, args,
                      COUNT_OF(args), error));

    for (uint32_t i = setup->layer_count; rows.first_row < setup->training_rows && i-- > 0;) {
        TRY(enqueue_product(d, i, GRADIENT, rows, error));
        if (i > 0) {
            TRY(enqueue_product(d, i, BACKWARD, rows, error));
        }
    }
    return CLML_OK;
}

clml_status mlp_layered_enqueue(mlp_device *d, size_t batch, clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    for (size_t row = 0; row < setup->rows;) {
        const size_t end = row < setup->training_rows ? setup->training_rows : setup->rows;
        const size_t rows = size_min(d->plan.chunk_rows, end - row);
        TRY(enqueue_chunk(d, (chunk){batch, row, rows}, error));
        row += rows;
    }
    return CLML_OK;
}
