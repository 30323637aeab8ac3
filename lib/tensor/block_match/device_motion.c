/* Block motion as ranged inner products: the cost of every shift, the best dy for each dx, and then
 * the best of those. */
#include "core/error.h"
#include "tensor/block_match/backend.h"
#include "tensor/block_match/words.h"

enum {
    MAX_COSTS = 1 << 24, /* That are kept at once. */
    WORD_PIXELS = 4,
    ROW_VECTOR = 4, /* A GPU stores the costs of so many shifts together. */
};

/* A rectangle of blocks that have one size. Its arrays are for y and for x. */
typedef struct region {
    size_t first[2];
    size_t count[2];
    size_t pixels[2];
} region;

static clml_dtype cost_type(const region *r)
{
    return r->pixels[0] * r->pixels[1] * UINT8_MAX <= UINT16_MAX ? CLML_DTYPE_UINT16
                                                                 : CLML_DTYPE_UINT32;
}

/* The loop axes are the block's row and column, dy and dx, and the pixel's row and column. */
static clml_status compare_pixels(const clml_motion_options *options, const region *r,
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
        before->info.engine->scheduler->vector > 1 && cost_type(r) == CLML_DTYPE_UINT16;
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

/* The same for blocks whose rows are whole words. `after` gets a word at every pixel. A row of the
 * result has a few more shifts than are wanted. The steps go down the block's columns, so that
 * neighbours in dy share their loads. */
static clml_status compare_words(const clml_motion_options *options, const region *r,
                                 clml_tensor *before, clml_tensor *after, clml_tensor **out,
                                 clml_error *error)
{
    const int64_t range = options->range;
    const int64_t top = (int64_t)r->first[0] * options->block_size;
    const int64_t left = (int64_t)r->first[1] * options->block_size;
    const int64_t rows = (int64_t)r->pixels[0];
    const int64_t columns = (int64_t)r->pixels[1];
    const int64_t words = columns / WORD_PIXELS;
    const size_t shifts[2] = {2 * range + 1, size_round_up(2 * range + 1, ROW_VECTOR)};
    const clml_shape blocks = {2, {r->count[0] * rows, r->count[1] * words}};
    const clml_shape area = {
        2, {r->count[0] * rows + 2 * range, r->count[1] * columns + shifts[1] - WORD_PIXELS}};
    g_autoptr(clml_tensor) a = NULL;
    g_autoptr(clml_tensor) b = NULL;
    TRY(words_pack(
        &(clml_operand){.tensor = before, .index = {{{1}, top}, {{0, WORD_PIXELS}, left}}}, 1,
        WORD_PIXELS, &blocks, &a, error));
    TRY(words_pack(&(clml_operand){.tensor = after,
                                   .index = {{{1}, top - range}, {{0, 1}, left - range}},
                                   .border = CLML_BORDER_REPLICATE},
                   1, WORD_PIXELS, &area, &b, error));
    const clml_inner_product product = {
        .parallel_axes = 4,
        .accumulation_axes = 2,
        .sizes = {r->count[0], r->count[1], shifts[0], shifts[1], words, rows},
        .inputs = {{.name = "a",
                    .tensor = a,
                    .index = {{{rows, 0, 0, 0, 0, 1}, 0}, {{0, words, 0, 0, 1, 0}, 0}}},
                   {.name = "b",
                    .tensor = b,
                    .index = {{{rows, 0, 1, 0, 0, 1}, 0},
                              {{0, columns, 0, 1, WORD_PIXELS, 0}, 0}}}},
        .results = {{.name = "cost", .dtype = cost_type(r)}},
        .strategy = {.state = {{.name = "sum", .dtype = CLML_DTYPE_UINT32}},
                     .loop = "sum = add_words(sum, a, b);",
                     .post = cost_type(r) == CLML_DTYPE_UINT16 ? "cost = to_ushort(sum);"
                                                               : "cost = sum;",
                     .functions = WORDS_QUAD_DIFFERENCES,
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

/* For each dx, the least key: the cost, and then in 9 bits the place of dy in 0, -1, 1, -2 and so
 * on. */
static clml_status pick_rows(int64_t range, const region *r, clml_tensor *all, clml_tensor **out,
                             clml_error *error)
{
    const bool is_narrow = cost_type(r) == CLML_DTYPE_UINT16;
    const clml_dtype key = is_narrow ? CLML_DTYPE_INT32 : CLML_DTYPE_INT64;
    const clml_inner_product product = {
        .parallel_axes = 3,
        .accumulation_axes = 1,
        .sizes = {r->count[0], r->count[1], all->info.shape.sides[3], 2 * range + 1},
        .inputs = {{.name = "sum",
                    .tensor = all,
                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 0, 1}, 0}, {{0, 0, 1}, 0}},
                    .dtype = key},
                   {.name = "v", .index = {{{0, 0, 0, 1}, -range}}, .dtype = key}},
        .results = {{.name = "least", .dtype = key}},
        .strategy = {.state = {{.name = "best", .dtype = key}, {.name = "key", .dtype = key}},
                     .pre = is_narrow ? "best = INT_MAX;" : "best = LONG_MAX;",
                     .loop = "key = sum << 9 | (v < 0 ? ~(v + v) : v + v);"
                             "best = key < best ? key : best;",
                     .post = "least = best;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    return ranged_run(all->info.engine, &product, out, "tensor.motion_rows", error);
}

/* A shift's rank is its squared length, dy and dx, in that order of weight. */
static clml_status pick_shifts(int64_t range, const region *r, clml_tensor *rows,
                               clml_tensor *shifts, clml_tensor *costs, clml_error *error)
{
    const clml_inner_product product = {
        .parallel_axes = 2,
        .accumulation_axes = 1,
        .sizes = {r->count[0], r->count[1], 2 * range + 1},
        .inputs = {{.name = "least",
                    .tensor = rows,
                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1}, 0}},
                    .dtype = CLML_DTYPE_INT64},
                   {.name = "u", .index = {{{0, 0, 1}, -range}}, .dtype = CLML_DTYPE_INT32}},
        .results = {{.name = "dx", .dtype = CLML_DTYPE_INT32},
                    {.name = "dy", .dtype = CLML_DTYPE_INT32},
                    {.name = "cost", .dtype = CLML_DTYPE_INT32}},
        .strategy = {.state = {{.name = "best", .dtype = CLML_DTYPE_INT64}},
                     .pre = "best = LONG_MAX;",
                     .loop =
                         "const vint place = to_int(least) & 511, v = (place >> 1) ^ -(place & 1);"
                         "const vlong key = least >> 9 << 36 | to_long(u * u + v * v) << 18 |"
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
    return ranged_run_into(rows->info.engine, &product, (clml_tensor *[]){dx, dy, cost},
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
            const bool has_words =
                before->info.engine->scheduler->vector == 1 && r.pixels[1] % WORD_PIXELS == 0;
            TRY((has_words ? compare_words : compare_pixels)(options, &r, before, after, &all,
                                                             error));
            g_autoptr(clml_tensor) rows = NULL;
            TRY(pick_rows(options->range, &r, all, &rows, error));
            TRY(pick_shifts(options->range, &r, rows, shifts, costs, error));
        }
    }
    return CLML_OK;
}
