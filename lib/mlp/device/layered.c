/* Wide networks: a launch for each product of each layer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "mlp/device/device.h"
#include "mlp/device/product_plan.h"

extern const unsigned char mlp_layers_cl[];
extern const unsigned char mlp_packed_cl[];
extern const unsigned char mlp_tiled_cl[];

enum {
    MAX_SLICE_FLOATS = 1 << 26, /* In all slices of a layer together. */
    SLICES_PER_WAY = 8,
    MAX_SUM_WAYS = 32,
    ROOM_PER_WORKSPACES = 4, /* They take at most this part of the memory that is left. */
    DEFINES_BYTES = 200,
};

typedef struct planned_product {
    mlp_form form;
    uint32_t slice_depth; /* Of a gradient. */
    sched_kernel kernel;
} planned_product;

struct mlp_layered {
    sched_kernel losses;
    sched_kernel sum;
    sched_tile workspace; /* Of the packed form. */
    rt_buffer *workspaces;
    size_t workspace_count;
    rt_buffer *slices; /* Of one layer at a time. */
    size_t product_count;
    planned_product products[]; /* For each layer, one of each kind. */
};

typedef struct chunk {
    size_t piece;
    uint32_t first_row; /* In the piece. */
    uint32_t rows;
} chunk;

static const rt_program LAYERS_PROGRAM = {"network layer", (const char *)mlp_layers_cl, ""};

/* A product on `rows` rows from `first_row` on, as one slice. */
static mlp_product describe(const mlp_plan *plan, uint32_t index, mlp_product_kind kind,
                            size_t first_row, uint32_t rows)
{
    const mlp_layer *l = &plan->layers[index];
    const uint64_t in = index == 0 ? first_row * l->in.padded : l->in.offset;
    const uint32_t inputs = l->in.padded;
    const uint32_t outputs = l->out.padded;
    const mlp_product products[] = {
        {in, l->weights, l->out.offset, kind, l->activation, rows, outputs, inputs, inputs},
        {l->out.offset, l->weights, in, kind, plan->setup.settings.activation, rows, inputs,
         outputs, outputs},
        {in, l->out.offset, 0, kind, MLP_LINEAR, inputs, outputs, rows, rows},
    };
    return products[kind];
}

static size_t slice_floats(const mlp_product *gradient)
{
    return ((size_t)gradient->height + 1) * gradient->width;
}

static clml_status build_product(mlp_device *d, planned_product *planned, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const mlp_form *form = &planned->form;
    const sched_shape shape = {SCHED_GROUP, form->group_items, form->group_items};
    if (form->method == MLP_DIRECT) {
        return sched_build(scheduler, &LAYERS_PROGRAM, "mlp_product_direct",
                           sched_item_shape(scheduler), NULL, &planned->kernel, error);
    }
    if (form->method == MLP_PACKED) {
        sched_tile *workspace = &d->layered->workspace;
        *workspace = sched_plan_teams(scheduler, shape, MLP_PACKED_FLOATS * sizeof(float), 0);
        return sched_build(scheduler, &(rt_program){"wide layer", (const char *)mlp_packed_cl, ""},
                           "mlp_product_packed", shape, workspace, &planned->kernel, error);
    }
    char defines[DEFINES_BYTES];
    snprintf(defines, sizeof defines,
             "-DTILE_ROWS=%u -DTILE_COLUMNS=%u -DBAND_COLUMNS=%u -DDEPTH=%u -DSTAGES=%u "
             "-DA_IS_BY_K=%u -DUSES_TF32=%u",
             form->rows, form->columns, form->band_columns, form->depth, form->stages,
             form->a_is_by_k, form->uses_tf32);
    return sched_build(scheduler, &(rt_program){"wide layer", (const char *)mlp_tiled_cl, defines},
                       "mlp_product_tiled", shape, NULL, &planned->kernel, error);
}

/* A tile is made for its group, so if the compiled kernel needs a smaller one, it is chosen anew.
 */
static clml_status choose_kernel(mlp_device *d, const mlp_product *product, bool allows_tf32,
                                 planned_product *out, clml_error *error)
{
    sched limits = d->scheduler;
    for (;;) {
        out->form = mlp_choose_form(&limits, product, d->plan.vector, allows_tf32);
        TRY(build_product(d, out, error));
        limits.max_group_items = out->kernel.shape.group_items;
        if (out->form.method != MLP_TILED || limits.max_group_items == out->form.group_items) {
            return CLML_OK;
        }
        rt_kernel_destroy(out->kernel.kernel);
        out->kernel.kernel = NULL;
    }
}

/* Also reserves the slices. */
static clml_status plan_products(mlp_device *d, bool allows_tf32, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const size_t budget = size_min(MAX_SLICE_FLOATS, scheduler->buffer_bytes / sizeof(float));
    size_t most_floats = 0;
    for (size_t i = 0; i < d->layered->product_count; i++) {
        if (i == MLP_BACKWARD) {
            continue; /* The first layer's inputs need no deltas. */
        }
        planned_product *planned = &d->layered->products[i];
        const mlp_product product =
            describe(&d->plan, i / MLP_PRODUCT_KINDS, i % MLP_PRODUCT_KINDS, 0, d->plan.chunk_rows);
        TRY(choose_kernel(d, &product, allows_tf32, planned, error));
        d->uses_tf32 |= planned->form.uses_tf32;
        if (product.kind == MLP_GRADIENT) {
            planned->slice_depth =
                mlp_choose_slice_depth(scheduler, &planned->form, &product, budget);
            most_floats = size_max(most_floats, size_div_up(product.depth, planned->slice_depth) *
                                                    slice_floats(&product));
        }
    }
    return rt_buffer_reserve(scheduler->device, &d->layered->slices, most_floats * sizeof(float),
                             "the gradients", error);
}

/* A group of the packed form takes tasks in turn, so their number changes no result. */
static clml_status reserve_workspaces(mlp_device *d, clml_error *error)
{
    mlp_layered *layered = d->layered;
    const planned_product *first = &layered->products[MLP_FORWARD];
    if (first->form.method != MLP_PACKED) {
        return CLML_OK;
    }
    const size_t fitting =
        rt_device_room(d->scheduler.device) / ROOM_PER_WORKSPACES / layered->workspace.bytes;
    layered->workspace_count =
        sched_kernel_groups(&d->scheduler, &first->kernel, size_max(fitting, 1));
    rt_arg unused;
    return sched_tile_arg(&d->scheduler, &layered->workspace, layered->workspace_count,
                          &layered->workspaces, &unused, error);
}

clml_status mlp_layered_prepare(mlp_device *d, bool allows_tf32, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const size_t count = (size_t)d->plan.setup.layer_count * MLP_PRODUCT_KINDS;
    mlp_layered *layered = d->layered =
        calloc(1, sizeof *layered + count * sizeof *layered->products);
    if (!layered) {
        return FAIL_MEMORY(error, "the network");
    }
    layered->product_count = count;
    TRY(sched_build(scheduler, &LAYERS_PROGRAM, "mlp_losses", sched_item_shape(scheduler), NULL,
                    &layered->losses, error));
    TRY(sched_build(scheduler, &LAYERS_PROGRAM, "mlp_sum_slices", sched_item_shape(scheduler), NULL,
                    &layered->sum, error));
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
        rt_kernel_destroy(layered->products[i].kernel.kernel);
    }
    rt_kernel_destroy(layered->losses.kernel);
    rt_kernel_destroy(layered->sum.kernel);
    rt_buffer_release(layered->workspaces);
    rt_buffer_release(layered->slices);
    free(layered);
}

static clml_status enqueue_sum(mlp_device *d, const mlp_product *gradient, uint32_t index,
                               uint32_t is_first, clml_error *error)
{
    const sched_kernel *kernel = &d->layered->sum;
    const uint32_t fours = slice_floats(gradient) / 4;
    const uint32_t first_four = d->plan.layers[index].weights / 4;
    const uint32_t slices = size_div_up(gradient->depth, gradient->slice_depth);
    const uint32_t ways = size_min(size_ceil_pow2(slices / SLICES_PER_WAY),
                                   size_min(MAX_SUM_WAYS, kernel->shape.group_items));
    const rt_arg args[] = {
        RT_VALUE(fours),
        RT_VALUE(slices),
        RT_VALUE(ways),
        RT_VALUE(is_first),
        RT_PRIVATE(d->layered->slices),
        RT_VALUE(first_four),
        RT_PRIVATE(d->slices),
    };
    const size_t groups = size_div_up((size_t)fours * ways, kernel->shape.group_items);
    return sched_enqueue(d->stream, kernel, "mlp.slices", fours, groups, args, COUNT_OF(args),
                         error);
}

static clml_status enqueue_product(mlp_device *d, uint32_t index, mlp_product_kind kind, chunk rows,
                                   clml_error *error)
{
    static const char *const STAGES[] = {"mlp.forward", "mlp.backward", "mlp.gradient"};
    mlp_layered *layered = d->layered;
    const planned_product *planned = &layered->products[index * MLP_PRODUCT_KINDS + kind];
    mlp_product product = describe(&d->plan, index, kind, rows.first_row, rows.rows);
    if (kind == MLP_GRADIENT) {
        product.slice_depth = planned->slice_depth;
    }
    const size_t tasks =
        mlp_form_pieces(&planned->form, &product) * size_div_up(product.depth, product.slice_depth);
    const rt_arg b[] = {RT_REPLICATED(d->arrays), RT_REPLICATED(d->transposed),
                        RT_PRIVATE(d->values)};
    rt_arg args[] = {
        RT_VALUE(product),
        index == 0 ? RT_SLICES(d->inputs, RT_READ, rows.piece, 1) : RT_PRIVATE(d->values),
        b[kind],
        RT_PRIVATE(kind == MLP_GRADIENT ? layered->slices : d->values),
        {0}, /* The packed form's workspaces. */
    };
    size_t arg_count = COUNT_OF(args) - 1;
    size_t groups = sched_groups_for(planned->kernel.shape, tasks);
    if (planned->form.method == MLP_PACKED) {
        groups = size_min(groups, layered->workspace_count);
        TRY(sched_tile_arg(&d->scheduler, &layered->workspace, layered->workspace_count,
                           &layered->workspaces, &args[arg_count++], error));
    }
    TRY(sched_enqueue(d->stream, &planned->kernel, STAGES[kind], tasks, groups, args, arg_count,
                      error));
    return kind == MLP_GRADIENT ? enqueue_sum(d, &product, index, rows.first_row == 0, error)
                                : CLML_OK;
}

static clml_status enqueue_chunk(mlp_device *d, chunk rows, clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    for (uint32_t i = 0; i < setup->layer_count; i++) {
        TRY(enqueue_product(d, i, MLP_FORWARD, rows, error));
    }
    const size_t blocks = rows.rows / setup->block_rows;
    const rt_arg args[] = {RT_VALUE(*setup),
                           RT_VALUE(d->plan.layers[setup->layer_count - 1]),
                           RT_VALUE(rows.first_row),
                           RT_PRIVATE(d->values),
                           RT_SLICES(d->targets, RT_READ, rows.piece, 1),
                           RT_PRIVATE(d->block_losses)};
    TRY(sched_enqueue(d->stream, &d->layered->losses, "mlp.loss", blocks, blocks, args,
                      COUNT_OF(args), error));

    for (uint32_t i = setup->layer_count; rows.first_row < setup->training_rows && i-- > 0;) {
        TRY(enqueue_product(d, i, MLP_GRADIENT, rows, error));
        if (i > 0) {
            TRY(enqueue_product(d, i, MLP_BACKWARD, rows, error));
        }
    }
    return CLML_OK;
}

clml_status mlp_layered_enqueue(mlp_device *d, size_t piece, clml_error *error)
{
    const mlp_setup *setup = &d->plan.setup;
    for (size_t row = 0; row < setup->rows;) {
        const size_t end = row < setup->training_rows ? setup->training_rows : setup->rows;
        const size_t rows = size_min(d->plan.chunk_rows, end - row);
        TRY(enqueue_chunk(d, (chunk){piece, row, rows}, error));
        row += rows;
    }
    return CLML_OK;
}
