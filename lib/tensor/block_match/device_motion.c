/* Block motion as two ranged inner products: the cost of every shift, and then the best of them. */
#include "core/error.h"
#include "tensor/block_match/backend.h"
#include "tensor/ranged/ranged.h"

enum {
    MAX_COSTS = 1 << 24 /* That are kept at once. */
};

/* A rectangle of blocks that have one size. Its arrays are for y and for x. */
typedef struct region {
    size_t first[2];
    size_t count[2];
    size_t pixels[2];
} region;

/* The loop axes are the block's row and column, dy and dx, and the pixel's row and column. */
static clml_status measure_shifts(const clml_motion_options *options, const region *r,
                                  clml_tensor *before, clml_tensor *after, clml_tensor **out,
                                  clml_error *error)
{
    const int64_t block = options->block_size;
    const int64_t range = options->range;
    const int64_t top = (int64_t)r->first[0] * block;
    const int64_t left = (int64_t)r->first[1] * block;
    /* A CPU has twice the lanes for 16 bits. A GPU adds floats at twice the rate of integers, and
     * they are exact, since no cost reaches 2^24. */
    const bool is_short =
        before->info.engine->scheduler->vector > 1 && block * block * UINT8_MAX <= UINT16_MAX;
    const clml_dtype dtype = is_short ? CLML_DTYPE_UINT16 : CLML_DTYPE_FLOAT32;
    const clml_inner_product product = {
        .parallel_axes = 4,
        .accumulation_axes = 2,
        .sizes = {r->count[0], r->count[1], 2 * range + 1, 2 * range + 1, r->pixels[0],
                  r->pixels[1]},
        .inputs = {{.name = "a",
                    .tensor = before,
                    .index = {{{block, 0, 0, 0, 1, 0}, top}, {{0, block, 0, 0, 0, 1}, left}},
                    .dtype = dtype},
                   {.name = "b",
                    .tensor = after,
                    .index = {{{block, 0, 1, 0, 1, 0}, top - range},
                              {{0, block, 0, 1, 0, 1}, left - range}},
                    .dtype = dtype,
                    .border = CLML_BORDER_REPLICATE}},
        .results = {{.name = "cost", .dtype = dtype}},
        .strategy = {.state = {{.name = "sum", .dtype = dtype}},
                     .loop = is_short ? "sum += (a > b ? a : b) - (a < b ? a : b);"
                                      : "sum += fabs(a - b);",
                     .post = "cost = sum;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    return ranged_run(before->info.engine, &product, out, "tensor.motion_costs", error);
}

/* The region's part of a result, from the element `offset` of each block. */
static clml_status view_region(clml_tensor *tensor, const region *r, int64_t offset,
                               clml_tensor **out, clml_error *error)
{
    tensor_layout layout = tensor->layout;
    layout.offset = offset + (int64_t)r->first[0] * layout.strides[0] +
                    (int64_t)r->first[1] * layout.strides[1];
    return tensor_view(tensor, CLML_DTYPE_INT32, &(clml_shape){2, {r->count[0], r->count[1]}},
                       &layout, out, error);
}

/* A shift's rank is its squared length, dy and dx, in that order of weight. */
static clml_status pick_shifts(int64_t range, const region *r, clml_tensor *all,
                               clml_tensor *shifts, clml_tensor *costs, clml_error *error)
{
    const clml_inner_product product = {
        .parallel_axes = 2,
        .accumulation_axes = 2,
        .sizes = {r->count[0], r->count[1], 2 * range + 1, 2 * range + 1},
        .inputs = {{.name = "sum",
                    .tensor = all,
                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1}, 0}, {{0, 0, 0, 1}, 0}},
                    .dtype = CLML_DTYPE_INT64},
                   {.name = "v", .index = {{{0, 0, 1}, -range}}, .dtype = CLML_DTYPE_INT32},
                   {.name = "u", .index = {{{0, 0, 0, 1}, -range}}, .dtype = CLML_DTYPE_INT32}},
        .results = {{.name = "dx", .dtype = CLML_DTYPE_INT32},
                    {.name = "dy", .dtype = CLML_DTYPE_INT32},
                    {.name = "cost", .dtype = CLML_DTYPE_INT32}},
        .strategy = {.state = {{.name = "best", .dtype = CLML_DTYPE_INT64}},
                     .pre = "best = LONG_MAX;",
                     .loop = "const vlong key = sum << 36 | to_long(u * u + v * v) << 18 |"
                             "                  to_long((v + 256) << 9 | (u + 256));"
                             "best = key < best ? key : best;",
                     .merge = "best = other_best < best ? other_best : best;",
                     .post = "dx = to_int(best & 511) - 256;"
                             "dy = to_int(best >> 9 & 511) - 256;"
                             "cost = to_int(best >> 36);",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    g_autoptr(clml_tensor) dx = NULL;
    g_autoptr(clml_tensor) dy = NULL;
    g_autoptr(clml_tensor) cost = NULL;
    TRY(view_region(shifts, r, 0, &dx, error));
    TRY(view_region(shifts, r, 1, &dy, error));
    TRY(view_region(costs, r, 0, &cost, error));
    return ranged_run_into(all->info.engine, &product, (clml_tensor *[]){dx, dy, cost},
                           "tensor.motion_best", error);
}

/* Gives the region up to `most` whole blocks along an axis, or else the partial one at the edge. */
static void size_region(region *r, int axis, const clml_shape *picture, size_t block, size_t most)
{
    const size_t left = picture->sides[axis] - r->first[axis] * block;
    r->pixels[axis] = size_min(left, block);
    r->count[axis] = size_min(left / r->pixels[axis], most);
}

clml_status device_motion(const clml_motion_options *options, clml_tensor *before,
                          clml_tensor *after, clml_tensor *shifts, clml_tensor *costs,
                          clml_error *error)
{
    const size_t *blocks = costs->info.shape.sides;
    const size_t side = 2 * (size_t)options->range + 1;
    const size_t most = MAX_COSTS / (side * side);
    const clml_shape *picture = &before->info.shape;
    for (region r = {0}; r.first[0] < blocks[0]; r.first[0] += r.count[0]) {
        size_region(&r, 0, picture, options->block_size, size_max(most / blocks[1], 1));
        for (r.first[1] = 0; r.first[1] < blocks[1]; r.first[1] += r.count[1]) {
            size_region(&r, 1, picture, options->block_size, most);
            g_autoptr(clml_tensor) all = NULL;
            TRY(measure_shifts(options, &r, before, after, &all, error));
            TRY(pick_shifts(options->range, &r, all, shifts, costs, error));
        }
    }
    return CLML_OK;
}
