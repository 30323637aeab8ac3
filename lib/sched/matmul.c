#include "sched/matmul.h"

#include <glib.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    CPU_VECTOR = 16,
    GPU_VECTOR = 4,
    MAX_WARPS = 4,
    /* Plain multiply-adds are fastest with 64 sums in each work-item. Tensor cores need 128, or
     * they wait for local memory. A thin product is bound by reading `a`. */
    USUAL_WARP_COLUMNS = 2 * MATMUL_WARP_COLUMN_STEP,
    MMA_WARP_COLUMNS = 4 * MATMUL_WARP_COLUMN_STEP,
    THIN_WARP_COLUMNS = MATMUL_WARP_COLUMN_STEP,
    MAX_THIN_WIDTH = 2 * THIN_WARP_COLUMNS,
    MAX_DEPTH = 16, /* Of a panel, in words. */
    MIN_DEPTH = 8,
    /* The driver keeps a little local memory, and the panels are aligned. */
    RESERVED_BYTES = 128,
    MIN_STAGES = 2,
    MAX_STAGES = 4,
    /* What bringing a float into local memory costs, in multiply-adds. */
    COPY_COST = 4,
    MMA_COPY_COST = 64,
    OTHER_REGISTERS = 80, /* What a work-item needs besides its sums. */
    /* Writing a partial result and adding it to the others takes as long as this many terms. */
    SPLIT_OVERHEAD = 192,
    /* The rounding error of a sum grows with its length. */
    MAX_SPLIT_DEPTH = 8192,
};

static uint32_t factor_bytes(const matmul_config *config)
{
    return config->precision == MATMUL_HALF ? sizeof(uint16_t) : sizeof(float);
}

size_t matmul_local_bytes(const matmul_config *config)
{
    return (size_t)config->stages * config->depth * (config->rows + config->columns) *
           factor_bytes(config);
}

size_t matmul_tile_count(const matmul_config *config, const matmul *product)
{
    return size_div_up(product->height, config->rows) *
           size_div_up(product->width, config->columns);
}

/* Chooses the deepest panels, and then the most stages, that fit local memory. False if none fit.
 */
static bool fit_pipeline(const sched *scheduler, matmul_config *config)
{
    const bool copies_overlap = scheduler->ptx_level >= SCHED_PTX_ASYNC_COPY;
    for (uint32_t words = MAX_DEPTH; words >= MIN_DEPTH; words /= 2) {
        config->depth = words * sizeof(float) / factor_bytes(config);
        for (config->stages = copies_overlap ? MAX_STAGES : MIN_STAGES;
             config->stages >= MIN_STAGES; config->stages--) {
            if (matmul_local_bytes(config) + RESERVED_BYTES <= scheduler->local_bytes) {
                return true;
            }
        }
    }
    return false;
}

/* Tries each grid of the group's warps, and keeps the cheapest that fits. The cost includes the
 * padding of tiles at the edges. */
static bool arrange_warps(const sched *scheduler, const matmul *product, matmul_config *config)
{
    const uint32_t warps = config->group_items / MATMUL_WARP_ITEMS;
    const size_t copy_cost = config->precision == MATMUL_FLOAT ? COPY_COST : MMA_COPY_COST;
    const uint32_t most_across = config->warp_columns == THIN_WARP_COLUMNS ? 1 : warps;
    size_t least = SIZE_MAX;
    matmul_config tried = *config;
    for (uint32_t across = 1; across <= most_across; across *= 2) {
        tried.rows = warps / across * MATMUL_WARP_ROWS;
        tried.columns = across * config->warp_columns;
        const size_t cost =
            matmul_tile_count(&tried, product) *
            ((size_t)tried.rows * tried.columns + copy_cost * (tried.rows + tried.columns));
        if (cost < least && fit_pipeline(scheduler, &tried)) {
            least = cost;
            *config = tried;
        }
    }
    return least < SIZE_MAX;
}

static bool choose_tile(const sched *scheduler, const matmul *product, matmul_precision allowed,
                        matmul_config *config)
{
    const bool is_thin = product->width <= MAX_THIN_WIDTH;
    const bool uses_mma =
        allowed != MATMUL_FLOAT && !is_thin && scheduler->ptx_level >= MATMUL_PTX_TF32;
    *config = (matmul_config){
        .method = MATMUL_TILED,
        .warp_columns = is_thin    ? THIN_WARP_COLUMNS
                        : uses_mma ? MMA_WARP_COLUMNS
                                   : USUAL_WARP_COLUMNS,
        .a_is_transposed = product->kind == MATMUL_ATB,
        .precision = uses_mma ? allowed : MATMUL_FLOAT,
    };
    for (config->group_items =
             size_min((size_t)MAX_WARPS * MATMUL_WARP_ITEMS, scheduler->max_group_items);
         config->group_items >= MATMUL_WARP_ITEMS; config->group_items /= 2) {
        if (arrange_warps(scheduler, product, config)) {
            return true;
        }
    }
    return false;
}

uint32_t matmul_vector(const sched *scheduler)
{
    return scheduler->vector > 1 ? CPU_VECTOR : GPU_VECTOR;
}

matmul_config matmul_choose(const sched *scheduler, const matmul *product, matmul_precision allowed)
{
    if (scheduler->is_serial && scheduler->vector > 1) {
        return (matmul_config){MATMUL_PACKED, 1, MATMUL_PACKED_ROWS,
                               .columns = MATMUL_PACKED_COLUMNS};
    }
    matmul_config tiled;
    if (scheduler->use_cache && scheduler->vector == 1 &&
        choose_tile(scheduler, product, allowed, &tiled)) {
        return tiled;
    }
    return (matmul_config){MATMUL_DIRECT, scheduler->max_group_items, MATMUL_DIRECT_ROWS,
                           .columns = matmul_vector(scheduler)};
}

static clml_status build_config(const sched *scheduler, rt_program program,
                                const matmul_config *config, sched_tiled *out, clml_error *error)
{
    const sched_shape shape = {SCHED_GROUP, config->group_items, config->group_items};
    if (config->method == MATMUL_DIRECT) {
        return sched_build(scheduler, &program, "matmul_direct", sched_item_shape(scheduler), NULL,
                           &out->kernel, error);
    }
    if (config->method == MATMUL_PACKED) {
        out->tile = sched_plan_teams(scheduler, shape, MATMUL_PACKED_FLOATS * sizeof(float), 0);
        return sched_tiled_build(scheduler, &program, "matmul_packed", shape, out, error);
    }
    g_autofree char *defines =
        g_strdup_printf("-DTILE_ROWS=%u -DTILE_COLUMNS=%u -DWARP_COLUMNS=%u -DDEPTH=%u -DSTAGES=%u "
                        "-DA_IS_TRANSPOSED=%u -DUSES_MMA=%d -DUSES_HALVES=%d %s",
                        config->rows, config->columns, config->warp_columns, config->depth,
                        config->stages, config->a_is_transposed, config->precision != MATMUL_FLOAT,
                        config->precision == MATMUL_HALF, program.defines);
    program.defines = defines;
    return sched_build(scheduler, &program, "matmul_tiled", shape, NULL, &out->kernel, error);
}

/* A tile depends on the group's size. If the compiled kernel needs a smaller group, the tile is
 * chosen again. */
clml_status matmul_build(const sched *scheduler, const rt_program programs[MATMUL_METHODS],
                         const matmul *product, matmul_precision allowed, matmul_config *config,
                         sched_tiled *out, clml_error *error)
{
    sched limits = *scheduler;
    for (;;) {
        *config = matmul_choose(&limits, product, allowed);
        TRY(build_config(scheduler, programs[config->method], config, out, error));
        limits.max_group_items = out->kernel.shape.group_items;
        if (config->method != MATMUL_TILED || limits.max_group_items == config->group_items) {
            return CLML_OK;
        }
        rt_kernel_destroy(out->kernel.kernel);
        out->kernel.kernel = NULL;
    }
}

uint32_t matmul_choose_split_depth(const sched *scheduler, const matmul_config *config,
                                   const matmul *product, size_t budget_floats)
{
    const size_t tiles = matmul_tile_count(config, product);
    const uint32_t sums = config->warp_columns * MATMUL_WARP_ROWS / MATMUL_WARP_ITEMS;
    const sched_occupancy occupancy = sched_model_occupancy(
        &scheduler->model, config->group_items, matmul_local_bytes(config), sums + OTHER_REGISTERS);
    const sched_tiling cut = {
        .strips = config->method == MATMUL_DIRECT ? size_div_up(tiles, config->group_items) : tiles,
        .length = product->depth,
        .overhead = SPLIT_OVERHEAD,
        .quantum = MAX_DEPTH,
    };
    const size_t fastest = sched_model_tile_length(occupancy, cut);
    /* Cutting the fastest split into equal parts keeps the device evenly filled. */
    const size_t accurate = size_div_up(fastest, size_div_up(fastest, MAX_SPLIT_DEPTH));
    const size_t most_splits =
        size_max(budget_floats / (((size_t)product->height + 1) * product->width), 1);
    return size_round_up(size_max(accurate, size_div_up(product->depth, most_splits)), MAX_DEPTH);
}
