/* Planning the fused kernel: the layout of a work-group's tile, and the blocks of rows. */
#include "core/sizes.h"
#include "mlp/device/plan.h"

enum {
    MIN_TILE_ROWS = 16,
    SHORT_TILE_ROWS = 32,
    LONG_TILE_ROWS = 64,
    /* Each tile reads every weight and adds to every gradient. Above CACHED_WEIGHTS that misses the
     * caches, and fusing pays off only if launches would dominate the epoch. */
    CACHED_WEIGHTS = 24 << 10,
    MAX_WEIGHTS = 64 << 10,
    TILE_PARTS = 256, /* The 4 x 4 blocks of results in a typical tile's product. */
    /* The blocks on a CPU. It is a constant, so that results do not depend on the number of
     * threads. */
    SERIAL_BLOCKS = 256,
    /* A longer running sum of tiles would lose precision. */
    MAX_BLOCK_TILES = 1024,
};

/* Places the targets, the inputs and each layer's values, and returns their bytes. */
static size_t place_values(const sched *scheduler, mlp_plan *plan, size_t rows)
{
    const size_t quad_floats = MLP_QUAD_FLOATS(rows, scheduler->vector);
    size_t quads = size_div_up(plan->target_floats, MLP_QUAD);
    for (uint32_t i = 0; i < plan->setup.layer_count; i++) {
        mlp_layer *layer = &plan->layers[i];
        layer->in.offset = quads * quad_floats;
        quads += layer->in.padded / MLP_QUAD;
        layer->out.offset = quads * quad_floats;
    }
    quads += plan->layers[plan->setup.layer_count - 1].out.padded / MLP_QUAD;
    return quads * quad_floats * sizeof(float);
}

/* On a CPU each tile's gradient ends in a horizontal sum, which long tiles amortize. On a GPU,
 * small datasets use short tiles, to fill more compute units. A CPU that is scheduled like a GPU
 * always uses short tiles, so that it compiles fewer kernels. */
static size_t wanted_tile_rows(const sched *scheduler, size_t rows)
{
    if (scheduler->vector > 1) {
        return MLP_ROW_PADDING;
    }
    return scheduler->is_serial || rows <= (size_t)LONG_TILE_ROWS * scheduler->model.units
               ? SHORT_TILE_ROWS
               : LONG_TILE_ROWS;
}

static bool plan_tile(const sched *scheduler, mlp_plan *plan)
{
    for (size_t rows = wanted_tile_rows(scheduler, plan->setup.rows); rows >= MIN_TILE_ROWS;
         rows /= 2) {
        const size_t bytes = place_values(scheduler, plan, rows);
        const sched_tile_request request = {
            .footprint_width = 1,
            .footprint_height = 1,
            .step = 1,
            .task_bytes = size_min(size_div_up(bytes, rows), UINT32_MAX),
            .max_cells = UINT32_MAX,
            .max_tasks = rows,
            .other_local_bytes = plan->shape.group_items * sizeof(float),
        };
        plan->tile = sched_plan_tile(scheduler, &request);
        if ((size_t)plan->tile.columns * plan->tile.rows == rows &&
            plan->tile.is_cached == scheduler->use_cache) {
            plan->row_step = plan->setup.tile_rows = rows;
            plan->setup.tile_bytes = plan->tile.bytes;
            return true;
        }
    }
    return false;
}

static void count_blocks(mlp_setup *setup, size_t block_tiles)
{
    setup->block_rows = block_tiles * setup->tile_rows;
    setup->partial_count = setup->training_blocks =
        size_div_up(setup->training_rows, setup->block_rows);
    setup->blocks =
        setup->training_blocks + size_div_up(setup->rows - setup->training_rows, setup->block_rows);
}

/* Blocks fill whole waves of groups. A block's partial gradient costs about as much as one more
 * tile. */
static void plan_blocks(const sched *scheduler, mlp_plan *plan)
{
    mlp_setup *setup = &plan->setup;
    const size_t tiles = setup->rows / setup->tile_rows;
    const sched_occupancy occupancy =
        sched_model_occupancy(&scheduler->model, plan->shape.group_items,
                              plan->tile.is_cached ? plan->tile.bytes : 0, MLP_FUSED_REGISTERS);
    const size_t block_tiles = size_min(
        scheduler->is_serial ? size_div_up(tiles, SERIAL_BLOCKS)
                             : sched_model_tile_length(occupancy, (sched_tiling){1, tiles, 1, 1}),
        MAX_BLOCK_TILES);
    count_blocks(setup, block_tiles);
    /* The validation rows start a block of their own, which must not start another wave. */
    const size_t wave = (size_t)occupancy.units * occupancy.resident;
    if (!scheduler->is_serial &&
        setup->blocks > size_round_up(size_div_up(tiles, block_tiles), wave)) {
        count_blocks(setup, block_tiles + 1);
    }
}

static bool suits_fusion(const sched *scheduler, const mlp_setup *setup, double operations)
{
    const sched_model *model = &scheduler->model;
    const bool is_launch_bound =
        sched_model_seconds(model, (sched_cost){.operations = operations}) <=
        (setup->layer_count + 1) * model->launch_seconds;
    return scheduler->use_fusion &&
           setup->weight_count <= (is_launch_bound ? MAX_WEIGHTS : CACHED_WEIGHTS);
}

bool mlp_plan_fused(const sched *scheduler, mlp_plan *plan)
{
    const mlp_setup *setup = &plan->setup;
    const double operations = (double)MLP_OPERATIONS_PER_WEIGHT * setup->weight_count * setup->rows;
    plan->shape = sched_choose(scheduler, (sched_work){setup->rows, TILE_PARTS, true});
    if (!suits_fusion(scheduler, setup, operations) || !plan_tile(scheduler, plan)) {
        return false;
    }
    plan_blocks(scheduler, plan);
    const sched_cost phase = {.operations = operations / MLP_PHASES};
    const bool is_persistent = !plan->accumulates && scheduler->use_grid_barrier &&
                               sched_grid_barrier_pays_off(scheduler, phase);
    plan->mode = is_persistent ? MLP_PERSISTENT : MLP_FUSED;
    return true;
}

bool mlp_plan_fused_forward(const sched *scheduler, mlp_plan *plan)
{
    plan->mode = MLP_FUSED;
    plan->shape = sched_choose(scheduler, (sched_work){plan->setup.rows, TILE_PARTS, true});
    return scheduler->use_fusion && plan->setup.weight_count <= MAX_WEIGHTS &&
           plan_tile(scheduler, plan);
}
