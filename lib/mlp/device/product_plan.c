#include "mlp/device/product_plan.h"

#include "core/sizes.h"

enum {
    MAX_BANDS = 4,
    /* Multiply-adds run best in many work-items of 64 sums. Tensor cores outrun local memory unless
     * each has 128. A thin product does little but stream `a`. */
    USUAL_BAND_COLUMNS = 2 * MLP_BAND_COLUMN_STEP,
    TF32_BAND_COLUMNS = 4 * MLP_BAND_COLUMN_STEP,
    THIN_BAND_COLUMNS = MLP_BAND_COLUMN_STEP,
    MAX_THIN_WIDTH = 2 * THIN_BAND_COLUMNS,
    MAX_DEPTH = 16,
    MIN_DEPTH = 8,
    MIN_STAGES = 2,
    MAX_STAGES = 4,
    /* What bringing a float into local memory costs, in multiply-adds. */
    COPY_COST = 4,
    TF32_COPY_COST = 64,
    OTHER_REGISTERS = 80, /* A work-item's, besides its sums. */
    /* Writing a slice's result and adding it to the others takes as long as so many terms. */
    SLICE_OVERHEAD = 192,
    /* The rounding error of a sum grows with its length. */
    MAX_SLICE_DEPTH = 8192,
};

size_t mlp_form_local_bytes(const mlp_form *form)
{
    const size_t a = form->a_is_by_k ? (size_t)form->depth * (form->rows + MLP_PANEL_SKEW)
                                     : (size_t)form->rows * (form->depth + MLP_PANEL_SKEW);
    const size_t b = (size_t)form->depth * (form->columns + MLP_PANEL_SKEW);
    return form->stages * (a + b) * sizeof(float);
}

size_t mlp_form_pieces(const mlp_form *form, const mlp_product *product)
{
    return size_div_up(product->height, form->rows) * size_div_up(product->width, form->columns);
}

/* Gives the form the deepest panels and then the longest ring that fit, if any do. */
static bool fit_ring(const sched *scheduler, mlp_form *form)
{
    const bool has_use_for_more = scheduler->ptx_level >= SCHED_PTX_ASYNC_COPY;
    for (form->depth = MAX_DEPTH; form->depth >= MIN_DEPTH; form->depth /= 2) {
        for (form->stages = has_use_for_more ? MAX_STAGES : MIN_STAGES; form->stages >= MIN_STAGES;
             form->stages--) {
            if (mlp_form_local_bytes(form) < scheduler->local_bytes) {
                return true;
            }
        }
    }
    return false;
}

/* Of the ways to lay so many bands side by side and above each other, takes the cheapest that fits.
 * Tiles cost their padding too. */
static bool arrange_bands(const sched *scheduler, const mlp_product *product, mlp_form *form)
{
    const uint32_t bands = form->group_items / MLP_BAND_ITEMS;
    const size_t copy_cost = form->uses_tf32 ? TF32_COPY_COST : COPY_COST;
    const uint32_t most_across = form->band_columns == THIN_BAND_COLUMNS ? 1 : bands;
    size_t least = SIZE_MAX;
    mlp_form tried = *form;
    for (uint32_t across = 1; across <= most_across; across *= 2) {
        tried.rows = bands / across * MLP_BAND_ROWS;
        tried.columns = across * form->band_columns;
        const size_t cost =
            mlp_form_pieces(&tried, product) *
            ((size_t)tried.rows * tried.columns + copy_cost * (tried.rows + tried.columns));
        if (cost < least && fit_ring(scheduler, &tried)) {
            least = cost;
            *form = tried;
        }
    }
    return least < SIZE_MAX;
}

static bool choose_tile(const sched *scheduler, const mlp_product *product, bool allows_tf32,
                        mlp_form *form)
{
    const bool is_thin = product->width <= MAX_THIN_WIDTH;
    const bool uses_tf32 = allows_tf32 && !is_thin && scheduler->ptx_level >= MLP_PTX_TF32;
    *form = (mlp_form){
        .method = MLP_TILED,
        .band_columns = is_thin     ? THIN_BAND_COLUMNS
                        : uses_tf32 ? TF32_BAND_COLUMNS
                                    : USUAL_BAND_COLUMNS,
        .a_is_by_k = product->kind == MLP_GRADIENT,
        .uses_tf32 = uses_tf32,
    };
    for (form->group_items =
             size_min((size_t)MAX_BANDS * MLP_BAND_ITEMS, scheduler->max_group_items);
         form->group_items >= MLP_BAND_ITEMS; form->group_items /= 2) {
        if (arrange_bands(scheduler, product, form)) {
            return true;
        }
    }
    return false;
}

mlp_form mlp_choose_form(const sched *scheduler, const mlp_product *product, uint32_t vector,
                         bool allows_tf32)
{
    if (scheduler->is_serial && scheduler->vector > 1) {
        return (mlp_form){MLP_PACKED, 1, MLP_PACKED_ROWS, .columns = MLP_PACKED_COLUMNS};
    }
    mlp_form tiled;
    if (scheduler->use_cache && scheduler->vector == 1 &&
        choose_tile(scheduler, product, allows_tf32, &tiled)) {
        return tiled;
    }
    return (mlp_form){MLP_DIRECT, scheduler->max_group_items, MLP_DIRECT_ROWS, .columns = vector};
}

uint32_t mlp_choose_slice_depth(const sched *scheduler, const mlp_form *form,
                                const mlp_product *product, size_t budget_floats)
{
    const size_t pieces = mlp_form_pieces(form, product);
    const uint32_t sums = form->band_columns * MLP_BAND_ROWS / MLP_BAND_ITEMS;
    const sched_occupancy occupancy = sched_model_occupancy(
        &scheduler->model, form->group_items, mlp_form_local_bytes(form), sums + OTHER_REGISTERS);
    const sched_tiling cut = {
        .strips = form->method == MLP_DIRECT ? size_div_up(pieces, form->group_items) : pieces,
        .length = product->depth,
        .overhead = SLICE_OVERHEAD,
        .quantum = MAX_DEPTH,
    };
    const size_t fastest = sched_model_tile_length(occupancy, cut);
    /* Equal parts of the fastest slice fill the device as evenly as it does. */
    const size_t accurate = size_div_up(fastest, size_div_up(fastest, MAX_SLICE_DEPTH));
    const size_t most_slices =
        size_max(budget_floats / (((size_t)product->height + 1) * product->width), 1);
    return size_round_up(size_max(accurate, size_div_up(product->depth, most_slices)), MAX_DEPTH);
}
