/* Winograd's F(4x4, 3x3). The weights and each 6x6 tile of the input are transformed into 36
 * numbers. For each of the 36, the sum over channels is a matrix product, and a last transform
 * gives the tile's 4x4 outputs. That takes a quarter of the direct method's multiplications.
 *
 * With dilation d, the outputs whose position has the same remainder by d are a convolution without
 * dilation. That remainder is the phase. */
#include <clml/array.h>
#include <string.h>

#include "core/error.h"
#include "sched/matmul.h"
#include "tensor/conv/device.h"
#include "tensor/matmul/backend.h"

extern const unsigned char winograd_cl[];

enum {
    TILE = 4,
    SIDE = 6,
    POINTS = SIDE * SIDE,
    /* The transformed inputs and outputs of one piece. A CPU keeps them in its last cache. */
    CPU_PIECE_BYTES = 16 << 20,
    GPU_PIECE_BYTES = 256 << 20,
};

/* The loop axes of the input's and the output's transforms. */
enum {
    IMAGE,
    CHANNEL,
    PHASE_Y,
    PHASE_X,
    TILE_Y,
    TILE_X,
    TAP_Y,
    TAP_X
};

/* Some images, or some rows of tiles of one. */
typedef struct piece {
    size_t first_image;
    size_t images;
    size_t first_row;
    size_t rows;
} piece;

typedef struct winograd {
    clml_conv *conv;
    const window_job *job;
    clml_tensor_engine *engine;
    clml_dtype real;
    size_t inputs; /* The channels of one group. */
    size_t outputs;
    size_t rows; /* The tiles of one phase of one image. */
    size_t columns;
    bool pairs_phases; /* A worker makes both phases of its outputs' rows, which are then whole. */
    piece largest;
    const char *functions;
    clml_tensor *padded; /* The result, with whole tiles. */
} winograd;

static size_t tiles_in_row(const winograd *w)
{
    return size_mul(w->columns, w->job->y.dilation * w->job->x.dilation);
}

static winograd plan(clml_conv *conv, const window_job *job)
{
    const size_t *weights = conv->weights->info.shape.sides;
    winograd w = {conv,
                  job,
                  job->input->info.engine,
                  dtype_computed(job->input->info.dtype),
                  weights[1],
                  weights[0] / conv->options.groups,
                  size_div_up(job->y.output, TILE * job->y.dilation),
                  .columns = size_div_up(job->x.output, TILE * job->x.dilation)};
    const sched *scheduler = w.engine->scheduler;
    w.pairs_phases = scheduler->vector == 1 && job->x.dilation == 2;
    /* A few more tiles cost less than a vector that is not full. */
    const size_t filled =
        size_round_up(w.columns, size_min(size_ceil_pow2(w.columns), matmul_vector(scheduler)));
    w.columns = scheduler->vector > 1 && filled - w.columns <= w.columns / 4 ? filled : w.columns;
    const size_t tile_bytes =
        POINTS * conv->options.groups * (w.inputs + w.outputs) * clml_dtype_bytes(w.real);
    const size_t budget =
        size_min(scheduler->is_serial ? CPU_PIECE_BYTES : GPU_PIECE_BYTES, scheduler->buffer_bytes);
    /* Each piece reads all the weights, so it has as many tiles as they have channels at least. */
    const size_t tiles = size_max(budget / tile_bytes, w.outputs);
    const size_t rows = size_max(tiles / tiles_in_row(&w), 1);
    w.largest.rows = size_div_up(w.rows, size_div_up(w.rows, rows));
    w.largest.images = size_min(size_max(rows / w.rows, 1), job->result.sides[0]);
    return w;
}

double winograd_seconds(clml_conv *conv, const window_job *job)
{
    const winograd w = plan(conv, job);
    const sched_model *model = &w.engine->scheduler->model;
    const conv_rates *rates = conv_rates_of(job);
    const double pieces = (double)size_div_up(job->result.sides[0], w.largest.images) *
                          (double)size_div_up(w.rows, w.largest.rows);
    const double tiles = (double)job->result.sides[0] * (double)w.rows * (double)tiles_in_row(&w);
    const double point_bytes =
        (double)(conv->options.groups * clml_dtype_bytes(w.real)) / rates->streams;
    const double plane_bytes = tiles * point_bytes * (double)(w.inputs + w.outputs);
    const double pairs = (double)w.inputs * (double)w.outputs;
    const double pixels =
        TILE * TILE * (job->x.dilation > 1 && !w.pairs_phases ? rates->dilated : 1);
    const sched_cost transforms = {.bytes = plane_bytes * (POINTS + pixels) +
                                            point_bytes * pairs * POINTS};
    const sched_cost product = {POINTS * (plane_bytes + pieces * point_bytes * pairs),
                                2 * POINTS * tiles * (double)conv->options.groups * pairs /
                                    rates->product};
    return (double)(2 + conv->options.groups) * pieces * model->launch_seconds +
           sched_model_seconds(model, transforms) + sched_model_seconds(model, product);
}

#define GATHER_ROW(length) \
    "const vreal row[] = {v0, v1, v2, v3, v4, v5}; gather(square, " #length ", place, row, 6);"

/* A strategy that gathers a square of `side` by `side` values from inputs[0], for `post` to
 * transform. A step takes one value, or with `takes_rows` a row, each from an input of its own. */
static void gather_square(const winograd *w, uint32_t side, bool takes_rows, const char *post,
                          clml_inner_product *product)
{
    static const char *const NAMES[SIDE] = {"v0", "v1", "v2", "v3", "v4", "v5"};
    const size_t row_axis = product->parallel_axes;
    const uint32_t count = takes_rows ? side : 1;
    product->accumulation_axes = 2;
    product->sizes[row_axis] = side;
    product->sizes[row_axis + 1] = side / count;
    for (uint32_t i = count; i-- > 0;) {
        clml_operand *input = &product->inputs[i];
        *input = product->inputs[0];
        input->name = NAMES[i];
        input->dtype = w->real;
        for (size_t axis = 0; axis < CLML_MAX_AXES; axis++) {
            input->index[axis].offset += i * input->index[axis].strides[row_axis + 1];
        }
    }
    product->inputs[count] = (clml_operand){.name = "place", .dtype = CLML_DTYPE_INT32};
    product->inputs[count].index[0].strides[row_axis] = side;
    product->inputs[count].index[0].strides[row_axis + 1] = 1;
    /* Vectors of squares would not fit a GPU's registers. */
    product->strategy = (clml_strategy){
        .state = {{"square", w->real, side * side}},
        .loop = count == 1 ? "gather(square, 36, place, &v0, 1);"
                : side == SIDE
                    ? GATHER_ROW(36)
                    : "const vreal row[] = {v0, v1, v2}; gather(square, 9, place, row, 3);",
        .post = post,
        .functions = w->functions,
        .flags = w->engine->scheduler->vector > 1 ? CLML_STRATEGY_VECTORS : 0};
}

/* Makes (point, group, output, input), and stores it transposed, as the product reads it best. */
static clml_status transform_weights(const winograd *w, clml_error *error)
{
    const size_t groups = w->conv->options.groups;
    const int64_t outputs = (int64_t)w->outputs;
    const int64_t matrix = (int64_t)w->inputs * outputs;
    const int64_t point = (int64_t)groups * matrix;
    const clml_shape shape = {4, {POINTS, groups, w->outputs, w->inputs}};
    g_autoptr(clml_tensor) stored = NULL;
    g_autoptr(clml_tensor) squares = NULL;
    TRY(tensor_new(w->engine, w->real, &shape, &stored, error));
    TRY(tensor_view(stored, w->real, &(clml_shape){5, {groups, w->inputs, w->outputs, SIDE, SIDE}},
                    &(tensor_layout){0, {matrix, outputs, 1, SIDE * point, point}}, &squares,
                    error));
    clml_inner_product product = {
        .parallel_axes = 3,
        .sizes = {groups, w->inputs, w->outputs},
        .inputs = {{.tensor = w->conv->weights,
                    .index = {{.strides = {outputs, 0, 1}},
                              {.strides[1] = 1},
                              {.strides[3] = 1},
                              {.strides[4] = 1}}}},
        .results = {{.name = "out", .dtype = w->real, .block = {SIDE, SIDE}}},
    };
    gather_square(w, 3, true, "transform_weights(square, out);", &product);
    TRY(ranged_run_into(w->engine, &product, &squares, "tensor.winograd_weights", error));
    return tensor_view(stored, w->real, &shape, &(tensor_layout){0, {point, matrix, 1, outputs}},
                       &w->conv->transformed, error);
}

static clml_inner_product over_tiles(const winograd *w, const piece *p, size_t channels)
{
    return (clml_inner_product){.parallel_axes = TAP_Y,
                                .sizes = {p->images, channels, w->job->y.dilation,
                                          w->job->x.dilation, p->rows, w->columns}};
}

/* A tile's number within its piece. */
static clml_index tile_number(const winograd *w, const piece *p)
{
    const int64_t phase = (int64_t)(p->rows * w->columns);
    return (clml_index){.strides = {[IMAGE] = (int64_t)(p->rows * tiles_in_row(w)),
                                    [PHASE_Y] = phase * w->job->x.dilation,
                                    [PHASE_X] = phase,
                                    [TILE_Y] = (int64_t)w->columns,
                                    [TILE_X] = 1}};
}

/* Views `tensor` as the result of `product`, with these strides. */
static clml_status view_as_result(clml_tensor *tensor, const clml_inner_product *product,
                                  const tensor_layout *layout, clml_tensor **out, clml_error *error)
{
    const uint32_t *block = product->results[0].block;
    clml_shape shape = {TAP_X + 1, {[TAP_Y] = block[0], [TAP_X] = block[1]}};
    memcpy(shape.sides, product->sizes, TAP_Y * sizeof *shape.sides);
    return tensor_view(tensor, tensor->info.dtype, &shape, layout, out, error);
}

/* Makes (point, group, input, tile). Its rows are padded as the product wants them. */
static clml_status transform_input(const winograd *w, const piece *p, clml_tensor **out,
                                   clml_error *error)
{
    const window_axis *y = &w->job->y;
    const window_axis *x = &w->job->x;
    const size_t channels = w->job->input->info.shape.sides[1];
    clml_inner_product product = over_tiles(w, p, channels);
    product.inputs[0] = (clml_operand){
        .tensor = w->job->input,
        .index = {
            {{[IMAGE] = 1}, (int64_t)p->first_image},
            {.strides[CHANNEL] = 1},
            {{[PHASE_Y] = 1, [TILE_Y] = TILE * y->dilation, [TAP_Y] = y->dilation},
             (int64_t)p->first_row * TILE * y->dilation - y->before},
            {{[PHASE_X] = 1, [TILE_X] = TILE * x->dilation, [TAP_X] = x->dilation}, -x->before}}};
    product.results[0] = (clml_result){.name = "out", .dtype = w->real, .block = {SIDE, SIDE}};
    gather_square(w, SIDE, false, "transform_input(square, out);", &product);

    const size_t tiles = p->images * p->rows * tiles_in_row(w);
    clml_shape shape = {4,
                        {POINTS, w->conv->options.groups, w->inputs,
                         size_round_up(tiles, matmul_vector(w->engine->scheduler))}};
    g_autoptr(clml_tensor) stored = NULL;
    g_autoptr(clml_tensor) squares = NULL;
    TRY(tensor_new(w->engine, w->real, &shape, &stored, error));
    tensor_layout layout = {0};
    memcpy(layout.strides, tile_number(w, p).strides, TAP_Y * sizeof *layout.strides);
    layout.strides[CHANNEL] = stored->layout.strides[2];
    layout.strides[TAP_Y] = SIDE * stored->layout.strides[0];
    layout.strides[TAP_X] = stored->layout.strides[0];
    TRY(view_as_result(stored, &product, &layout, &squares, error));
    TRY(ranged_run_into(w->engine, &product, &squares, "tensor.winograd_input", error));
    shape.sides[3] = tiles;
    return tensor_view(stored, w->real, &shape, &stored->layout, out, error);
}

/* Makes the output's transform gather the squares of both phases, one after the other. */
static void pair_phases(const winograd *w, const piece *p, clml_inner_product *product)
{
    /* The steps go through the phases, and then the rows. */
    product->sizes[PHASE_X] = 1;
    product->sizes[TAP_Y] = 2;
    product->sizes[TAP_X] = SIDE;
    for (size_t i = 0; i <= SIDE; i++) {
        clml_index *index = product->inputs[i].index;
        index[0].strides[TAP_Y] = i < SIDE ? 0 : POINTS;
        index[0].strides[TAP_X] = SIDE;
        index[3].strides[TAP_Y] = i < SIDE ? tile_number(w, p).strides[PHASE_X] : 0;
    }
    product->results[0].block[1] = 2 * TILE;
    product->strategy.state[0].length = 2 * POINTS;
    product->strategy.loop = GATHER_ROW(72);
    product->strategy.post = "transform_output_pair(square, bias, negative_slope, out);";
}

/* `sums` is (point, group, output, tile). */
static clml_status transform_output(const winograd *w, const piece *p, clml_tensor *sums,
                                    size_t group, clml_error *error)
{
    const int64_t *strides = w->padded->layout.strides;
    const int64_t down = w->job->y.dilation * strides[2];
    const int64_t across = w->job->x.dilation;
    const int64_t first_channel = (int64_t)(group * w->outputs);
    clml_inner_product product = over_tiles(w, p, w->outputs);
    product.inputs[0] = (clml_operand){.tensor = sums,
                                       .index = {{.strides = {[TAP_Y] = SIDE, [TAP_X] = 1}},
                                                 {.offset = (int64_t)group},
                                                 {.strides[CHANNEL] = 1},
                                                 tile_number(w, p)}};
    product.results[0] =
        (clml_result){.name = "out", .dtype = w->padded->info.dtype, .block = {TILE, TILE}};
    gather_square(w, SIDE, true, "transform_output(square, bias, negative_slope, out);", &product);
    if (w->pairs_phases) {
        pair_phases(w, p, &product);
    }
    conv_add_epilogue(w->conv, (clml_index){{[CHANNEL] = 1}, first_channel}, &product);
    const tensor_layout layout = {(int64_t)p->first_image * strides[0] +
                                      first_channel * strides[1] +
                                      (int64_t)p->first_row * TILE * down,
                                  {strides[0], strides[1], strides[2], 1, TILE * down,
                                   TILE * across, down, w->pairs_phases ? 1 : across}};
    g_autoptr(clml_tensor) squares = NULL;
    TRY(view_as_result(w->padded, &product, &layout, &squares, error));
    return ranged_run_into(w->engine, &product, &squares, "tensor.winograd_output", error);
}

static clml_status convolve_piece(const winograd *w, const piece *p, clml_error *error)
{
    g_autoptr(clml_tensor) tiles = NULL;
    g_autoptr(clml_tensor) sums = NULL;
    TRY(transform_input(w, p, &tiles, error));
    /* The transforms would multiply the error of TF32 by ten. */
    matmul_job product = {w->conv->transformed, tiles, tiles->info.shape, w->real, false};
    product.shape.sides[2] = w->outputs;
    TRY(matmul_on_device(&product, &sums, error));
    for (size_t group = 0; group < w->conv->options.groups; group++) {
        TRY(transform_output(w, p, sums, group, error));
    }
    return CLML_OK;
}

clml_status winograd_convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                              clml_error *error)
{
    g_autofree char *functions = conv_hook_functions(conv, winograd_cl);
    winograd w = plan(conv, job);
    w.functions = functions;
    const size_t images = job->result.sides[0];
    const clml_shape whole = {4,
                              {images, job->result.sides[1], w.rows * TILE * job->y.dilation,
                               w.columns * TILE * job->x.dilation}};
    g_autoptr(clml_tensor) padded = NULL;
    TRY(tensor_new(w.engine, job->input->info.dtype, &whole, &padded, error));
    w.padded = padded;
    TRY(conv->transformed ? CLML_OK : transform_weights(&w, error));
    piece p = {0};
    for (; p.first_image < images; p.first_image += p.images) {
        p.images = size_min(w.largest.images, images - p.first_image);
        for (p.first_row = 0; p.first_row < w.rows; p.first_row += p.rows) {
            p.rows = size_min(w.largest.rows, w.rows - p.first_row);
            TRY(convolve_piece(&w, &p, error));
        }
    }
    return tensor_view(padded, padded->info.dtype, &job->result, &padded->layout, out, error);
}
