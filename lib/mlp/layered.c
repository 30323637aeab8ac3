/* Wide networks: a launch for each product of each layer. */
#include <stdio.h>

#include "core/error.h"
#include "mlp/device.h"

extern const unsigned char mlp_layers_cl[];
extern const unsigned char mlp_tiled_cl[];

enum {
    /* A narrower result would leave most of a square empty. */
    MIN_TILED_SIDE = 48,
    TILED_LOCAL_BYTES = 20 << 10,
};

static uint32_t result_width(const mlp_layer *layer, mlp_product product)
{
    return product == MLP_BACKWARD ? layer->in.padded : layer->out.padded;
}

static bool suits_tiles(const mlp_layer *layer, mlp_product product)
{
    return result_width(layer, product) >= MIN_TILED_SIDE &&
           (product != MLP_GRADIENT || layer->in.padded >= MIN_TILED_SIDE);
}

static clml_status build_tiled(mlp_device *d, mlp_product product, clml_error *error)
{
    bool is_wanted = false;
    for (uint32_t i = product == MLP_BACKWARD; i < d->plan.setup.layer_count; i++) {
        is_wanted |= suits_tiles(&d->plan.layers[i], product);
    }
    if (!is_wanted) {
        return CLML_OK;
    }
    char defines[32];
    snprintf(defines, sizeof defines, "-DPRODUCT=%d", (int)product);
    const sched_shape shape = {SCHED_GROUP, MLP_TILED_ITEMS, MLP_TILED_ITEMS};
    return sched_build(&d->scheduler,
                       &(rt_program){"wide layer", (const char *)mlp_tiled_cl, defines},
                       "mlp_product_tiled", shape, NULL, &d->tiled[product], error);
}

clml_status mlp_layered_prepare(mlp_device *d, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const rt_program program = {"network layer", (const char *)mlp_layers_cl, ""};
    TRY(sched_build(scheduler, &program, "mlp_product_blocks", sched_item_shape(scheduler), NULL,
                    &d->blocks, error));
    TRY(sched_build(scheduler, &program, "mlp_losses", sched_item_shape(scheduler), NULL,
                    &d->losses, error));
    const bool can_tile = scheduler->use_cache && scheduler->vector == 1 &&
                          scheduler->max_group_items >= MLP_TILED_ITEMS &&
                          scheduler->local_bytes >= TILED_LOCAL_BYTES;
    for (int product = MLP_FORWARD; can_tile && product <= MLP_GRADIENT; product++) {
        TRY(build_tiled(d, (mlp_product)product, error));
    }
    return rt_buffer_reserve(scheduler->device, &d->values, d->plan.value_floats * sizeof(float),
                             "the layers' values", error);
}

static clml_status launch_product(mlp_device *d, mlp_product product, uint32_t index,
                                  size_t first_row, uint32_t rows, clml_error *error)
{
    static const char *const STAGES[] = {"mlp.forward", "mlp.backward", "mlp.gradient"};
    mlp_layer layer = d->plan.layers[index];
    if (index == 0) {
        layer.in.offset = first_row * layer.in.stride;
    }
    const size_t width = result_width(&layer, product);
    const size_t height = product == MLP_GRADIENT ? layer.in.padded : rows;
    const size_t slices = product == MLP_GRADIENT ? size_div_up(rows, d->plan.slice_rows) : 1;
    const bool is_tiled =
        d->tiled[product].shape.group_items == MLP_TILED_ITEMS && suits_tiles(&layer, product);
    const size_t tasks = slices * (is_tiled ? size_div_up(height, MLP_TILED_SIDE) *
                                                  size_div_up(width, MLP_TILED_SIDE)
                                            : height / MLP_BLOCK * (width / d->plan.vector));
    const sched_kernel *kernel = is_tiled ? &d->tiled[product] : &d->blocks;
    const uint32_t kind = product;
    const uint32_t is_first = first_row == 0;
    const rt_arg args[] = {
        RT_VALUE(d->plan.setup),
        RT_VALUE(kind),
        RT_VALUE(layer),
        RT_VALUE(rows),
        RT_VALUE(d->plan.slice_rows),
        RT_VALUE(is_first),
        index == 0 ? RT_REPLICATED(d->inputs) : RT_PRIVATE(d->values),
        RT_PRIVATE(d->values),
        RT_REPLICATED(product == MLP_BACKWARD ? d->transposed : d->arrays),
        RT_PRIVATE(d->slices),
    };
    const rt_launch launch =
        sched_launch(kernel, STAGES[product], tasks, sched_groups_for(kernel->shape, tasks), args,
                     COUNT_OF(args));
    return rt_enqueue(d->stream, &launch, error);
}

static clml_status enqueue_chunk(mlp_device *d, uint32_t first_row, uint32_t rows,
                                 clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    for (uint32_t i = 0; i < setup->layer_count; i++) {
        TRY(launch_product(d, MLP_FORWARD, i, first_row, rows, error));
    }
    const size_t blocks = rows / setup->block_rows;
    const rt_arg args[] = {
        RT_VALUE(*setup),          RT_VALUE(d->plan.layers[setup->layer_count - 1]),
        RT_VALUE(first_row),       RT_PRIVATE(d->values),
        RT_REPLICATED(d->targets), RT_PRIVATE(d->block_losses)};
    const rt_launch launch =
        sched_launch(&d->losses, "mlp.loss", blocks, blocks, args, COUNT_OF(args));
    TRY(rt_enqueue(d->stream, &launch, error));

    for (uint32_t i = setup->layer_count; first_row < setup->training_rows && i-- > 0;) {
        TRY(launch_product(d, MLP_GRADIENT, i, first_row, rows, error));
        if (i > 0) {
            TRY(launch_product(d, MLP_BACKWARD, i, first_row, rows, error));
        }
    }
    return CLML_OK;
}

clml_status mlp_layered_enqueue(mlp_device *d, clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    for (size_t row = 0; row < setup->rows;) {
        const size_t end = row < setup->training_rows ? setup->training_rows : setup->rows;
        const size_t rows = size_min(d->plan.chunk_rows, end - row);
        TRY(enqueue_chunk(d, row, rows, error));
        row += rows;
    }
    return CLML_OK;
}
