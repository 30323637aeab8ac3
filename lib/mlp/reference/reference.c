/* Backpropagation in plain C. Values are floats; sums over rows are doubles.
 *
 * The rows go in blocks. First the threads share a block's rows, and take each forward and back.
 * Then they share the weights, and add each one's gradient row by row. So every sum has the order
 * that one thread would give it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/parallel.h"
#include "core/simd.h"
#include "mlp/collectives.h"

enum {
    BLOCK_VALUES = 1 << 20, /* With as many deltas, they fit a shared cache. */
    MIN_BLOCK_ROWS = 32,
    ROWS_PER_TASK = 4,
    TILE_INPUTS = 4, /* The weights of one task. */
    TILE_OUTPUTS = 64,
    PRODUCTS_PER_THREAD = 1 << 17, /* Fewer multiplications do not pay for starting a thread. */
};

typedef struct reference {
    mlp_backend backend;
    const mlp_problem *problem;
    size_t weight_count;
    size_t row_values; /* The units of all layers, with the inputs. */
    size_t block_rows;
    arena memory; /* Owns the arrays below. */
    float *arrays;
    float *transposed; /* The weights again, with a row for each of a layer's outputs. */
    double *gradient;
    float *sums;
    /* For each row of a block: */
    float *values;  /* those of every layer, the inputs first; */
    float *deltas;  /* the loss's derivative with respect to the sum behind each value; */
    double *losses; /* and the loss. */
} reference;

typedef struct row_block {
    const reference *ref;
    size_t first;
    size_t rows;
    size_t training_rows; /* They come first. */
} row_block;

static float activate(uint32_t activation, float x)
{
    switch (activation) {
    case MLP_TANH:
        return tanhf(x);
    case MLP_LOGISTIC:
        return 1 / (1 + expf(-x));
    case MLP_RELU:
        return x > 0 ? x : 0;
    default:
        return x;
    }
}

/* `y` is the activation's result. */
static float derivative(uint32_t activation, float y)
{
    switch (activation) {
    case MLP_TANH:
        return 1 - y * y;
    case MLP_LOGISTIC:
        return y * (1 - y);
    case MLP_RELU:
        return y > 0 ? 1 : 0;
    default:
        return 1;
    }
}

/* sums += vector * matrix, where the matrix has `height` rows of `width`. */
ALWAYS_INLINE void multiply_body(const float *vector, const float *matrix, size_t height,
                                 size_t width, float *restrict sums)
{
    for (size_t i = 0; i < height; i++) {
        for (size_t j = 0; j < width; j++) {
            sums[j] += vector[i] * matrix[i * width + j];
        }
    }
}

SIMD_FUNCTION(multiply, multiply_body,
              (const float *vector, const float *matrix, size_t height, size_t width, float *sums),
              (vector, matrix, height, width, sums))

static void forward(const reference *ref, size_t row, float *values)
{
    const mlp_problem *p = ref->problem;
    const float *weights = ref->arrays;
    float *in = memcpy(values, p->data->inputs + row * p->widths[0], p->widths[0] * sizeof(float));
    for (uint32_t l = 0; l < p->layer_count; l++) {
        const size_t inputs = p->widths[l];
        const size_t outputs = p->widths[l + 1];
        float *out = memcpy(in + inputs, weights + inputs * outputs, outputs * sizeof(float));
        multiply(in, weights, inputs, outputs, out);
        for (size_t j = 0; l + 1 < p->layer_count && j < outputs; j++) {
            out[j] = activate(p->settings.activation, out[j]);
        }
        weights += (inputs + 1) * outputs;
        in = out;
    }
}

/* Returns the row's loss, and replaces each output by the loss's derivative with respect to it. */
static double row_loss(const mlp_problem *p, size_t row, float *outputs)
{
    const size_t count = p->data->output_count;
    double loss = 0;
    if (!p->data->labels) {
        for (size_t j = 0; j < count; j++) {
            outputs[j] -= p->data->targets[row * count + j];
            loss += 0.5 * outputs[j] * outputs[j];
        }
        return loss;
    }
    const uint32_t label = p->data->labels[row];
    float largest = outputs[0];
    for (size_t j = 1; j < count; j++) {
        largest = outputs[j] > largest ? outputs[j] : largest;
    }
    loss = largest - outputs[label];
    double total = 0;
    for (size_t j = 0; j < count; j++) {
        total += outputs[j] = expf(outputs[j] - largest);
    }
    const float weight = mlp_row_weight(p, row);
    for (size_t j = 0; j < count; j++) {
        outputs[j] = weight * (float)(outputs[j] / total - (j == label));
    }
    return weight * (loss + log(total));
}

/* Fills the hidden layers' deltas from those of the outputs. */
static void backward(const reference *ref, const float *values, float *deltas)
{
    const mlp_problem *p = ref->problem;
    const float *weights = ref->transposed + ref->weight_count;
    size_t out = ref->row_values - p->widths[p->layer_count];
    for (uint32_t l = p->layer_count - 1; l > 0; l--) {
        const size_t inputs = p->widths[l];
        const size_t outputs = p->widths[l + 1];
        const size_t in = out - inputs;
        weights -= (inputs + 1) * outputs;
        memset(deltas + in, 0, inputs * sizeof *deltas);
        multiply(deltas + out, weights, outputs, inputs, deltas + in);
        for (size_t i = 0; i < inputs; i++) {
            deltas[in + i] *= derivative(p->settings.activation, values[in + i]);
        }
        out = in;
    }
}

static void propagate_rows(size_t task, size_t thread G_GNUC_UNUSED, void *user)
{
    const row_block *block = user;
    const reference *ref = block->ref;
    const size_t outputs = ref->problem->data->output_count;
    const size_t out = ref->row_values - outputs;
    const size_t end = size_min((task + 1) * ROWS_PER_TASK, block->rows);
    for (size_t r = task * ROWS_PER_TASK; r < end; r++) {
        float *values = ref->values + r * ref->row_values;
        float *deltas = ref->deltas + r * ref->row_values;
        forward(ref, block->first + r, values);
        memcpy(deltas + out, values + out, outputs * sizeof *deltas);
        ref->losses[r] = row_loss(ref->problem, block->first + r, deltas + out);
        if (r < block->training_rows) {
            backward(ref, values, deltas);
        }
    }
}

/* A rectangle of a layer's weights. The biases are those of one more input, which is always 1. */
typedef struct weight_tile {
    uint32_t layer;
    size_t in;           /* Where the layer's inputs start among a row's values. */
    size_t first_weight; /* The layer's. */
    size_t input;
    size_t output;
} weight_tile;

static size_t tiles_across(const mlp_problem *p, uint32_t layer)
{
    return size_div_up(p->widths[layer + 1], TILE_OUTPUTS);
}

static size_t layer_tiles(const mlp_problem *p, uint32_t layer)
{
    return size_div_up((size_t)p->widths[layer] + 1, TILE_INPUTS) * tiles_across(p, layer);
}

static weight_tile find_tile(const mlp_problem *p, size_t number)
{
    weight_tile tile = {0};
    for (; number >= layer_tiles(p, tile.layer); tile.layer++) {
        number -= layer_tiles(p, tile.layer);
        tile.in += p->widths[tile.layer];
    }
    tile.first_weight = mlp_weight_count(p->widths, tile.layer);
    tile.input = number / tiles_across(p, tile.layer) * TILE_INPUTS;
    tile.output = number % tiles_across(p, tile.layer) * TILE_OUTPUTS;
    return tile;
}

/* It sums in a copy of the tile, since neighbouring tiles share cache lines. */
ALWAYS_INLINE void add_tile_gradient_body(size_t task, size_t thread G_GNUC_UNUSED,
                                          const row_block *block)
{
    const reference *ref = block->ref;
    const weight_tile tile = find_tile(ref->problem, task);
    const size_t inputs = ref->problem->widths[tile.layer];
    const size_t outputs = ref->problem->widths[tile.layer + 1];
    const size_t height = size_min(TILE_INPUTS, inputs + 1 - tile.input);
    const size_t width = size_min(TILE_OUTPUTS, outputs - tile.output);
    double *gradient = ref->gradient + tile.first_weight + tile.input * outputs + tile.output;
    double sums[TILE_INPUTS][TILE_OUTPUTS];
    for (size_t i = 0; i < height; i++) {
        memcpy(sums[i], gradient + i * outputs, width * sizeof *gradient);
    }
    for (size_t r = 0; r < block->training_rows; r++) {
        const float *values = ref->values + r * ref->row_values + tile.in + tile.input;
        const float *deltas = ref->deltas + r * ref->row_values + tile.in + inputs + tile.output;
        for (size_t i = 0; i < height; i++) {
            const float value = tile.input + i < inputs ? values[i] : 1;
            for (size_t j = 0; j < width; j++) {
                sums[i][j] += value * deltas[j];
            }
        }
    }
    for (size_t i = 0; i < height; i++) {
        memcpy(gradient + i * outputs, sums[i], width * sizeof *gradient);
    }
}

SIMD_FUNCTION(add_tile_gradient, add_tile_gradient_body, (size_t task, size_t thread, void *block),
              (task, thread, block))

static void add_block(row_block block, double losses[MLP_LOSSES])
{
    const reference *ref = block.ref;
    const mlp_problem *p = ref->problem;
    const size_t threads = parallel_threads(
        size_mul(block.rows, ref->weight_count) / PRODUCTS_PER_THREAD, p->thread_limit);
    parallel_for(size_div_up(block.rows, ROWS_PER_TASK), threads, propagate_rows, &block);
    size_t tiles = 0;
    for (uint32_t l = 0; l < p->layer_count && block.training_rows > 0; l++) {
        tiles += layer_tiles(p, l);
    }
    parallel_for(tiles, threads, add_tile_gradient, &block);
    for (size_t r = 0; r < block.rows; r++) {
        losses[r >= block.training_rows] += ref->losses[r];
    }
}

/* The first layer's inputs need no deltas. */
static void transpose_weights(reference *ref)
{
    const mlp_problem *p = ref->problem;
    for (uint32_t l = 1; l < p->layer_count; l++) {
        const size_t first = mlp_weight_count(p->widths, l);
        const size_t inputs = p->widths[l];
        const size_t outputs = p->widths[l + 1];
        for (size_t i = 0; i < inputs; i++) {
            for (size_t j = 0; j < outputs; j++) {
                ref->transposed[first + j * inputs + i] = ref->arrays[first + i * outputs + j];
            }
        }
    }
}

static void sum_rows(reference *ref)
{
    const mlp_problem *p = ref->problem;
    transpose_weights(ref);
    memset(ref->gradient, 0, ref->weight_count * sizeof *ref->gradient);
    double losses[MLP_LOSSES] = {0};
    for (size_t first = 0; first < p->data->row_count; first += ref->block_rows) {
        const size_t rows = size_min(ref->block_rows, p->data->row_count - first);
        const size_t training_end = CLAMP(mlp_training_rows(p), first, first + rows);
        add_block((row_block){ref, first, rows, training_end - first}, losses);
    }
    for (size_t i = 0; i < ref->weight_count; i++) {
        ref->sums[i] = (float)(ref->gradient[i] * p->training_scale);
    }
    ref->sums[ref->weight_count] = (float)(losses[0] * p->training_scale);
    ref->sums[ref->weight_count + 1] = (float)(losses[1] * p->validation_scale);
}

static void step_weights(reference *ref, bool loss_rose)
{
    const mlp_problem *p = ref->problem;
    const size_t n = ref->weight_count;
    size_t i = 0;
    for (uint32_t l = 0; l < p->layer_count; l++) {
        const size_t first_bias = i + (size_t)p->widths[l] * p->widths[l + 1];
        for (; i < first_bias + p->widths[l + 1]; i++) {
            float *own = ref->arrays + i;
            mlp_weight w = {own[MLP_WEIGHTS * n], own[MLP_STEPS * n], own[MLP_GRADIENTS * n],
                            own[MLP_CHANGES * n]};
            const float decay = i < first_bias ? p->settings.weight_decay : 0;
            w = mlp_rprop(p->settings, w, fmaf(decay, w.value, ref->sums[i]), loss_rose);
            own[MLP_WEIGHTS * n] = w.value;
            own[MLP_STEPS * n] = w.step;
            own[MLP_GRADIENTS * n] = w.gradient;
            own[MLP_CHANGES * n] = w.change;
        }
    }
}

static clml_status run_epoch(mlp_backend *backend, uint32_t epochs G_GNUC_UNUSED,
                             mlp_early_stopping *stopping, clml_mlp_record *records,
                             clml_error *error)
{
    reference *ref = (reference *)backend;
    sum_rows(ref);
    mlp_step_flags flags;
    TRY(mlp_end_epoch(ref->problem, ref->sums, stopping, records, &flags, error));
    if (stopping->outcome != MLP_DIVERGED) {
        if (flags.is_best) {
            memcpy(ref->arrays + MLP_BEST * ref->weight_count, ref->arrays,
                   ref->weight_count * sizeof(float));
        }
        step_weights(ref, flags.loss_rose);
    }
    return CLML_OK;
}

static clml_status read_arrays(mlp_backend *backend, float *arrays, clml_error *error)
{
    (void)error;
    const reference *ref = (reference *)backend;
    memcpy(arrays, ref->arrays, MLP_ARRAYS * ref->weight_count * sizeof *arrays);
    return CLML_OK;
}

static void destroy(mlp_backend *backend)
{
    reference *ref = (reference *)backend;
    arena_free(&ref->memory);
    free(ref);
}

clml_status mlp_reference_backend_create(const mlp_problem *problem, const float *arrays,
                                         mlp_backend **out, clml_error *error)
{
    const size_t count = mlp_weight_count(problem->widths, problem->layer_count);
    size_t values = problem->widths[0];
    for (uint32_t l = 1; l <= problem->layer_count; l++) {
        values += problem->widths[l];
    }
    const size_t rows =
        size_min(size_max(BLOCK_VALUES / values, MIN_BLOCK_ROWS), problem->data->row_count);
    reference *ref = malloc(sizeof *ref);
    *out = (mlp_backend *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the network");
    }
    *ref = (reference){
        {run_epoch, read_arrays, destroy, 1}, problem, count, values, .block_rows = rows};
    ref->arrays = arena_alloc(&ref->memory, MLP_ARRAYS * count, sizeof *ref->arrays);
    ref->transposed = arena_alloc(&ref->memory, count, sizeof *ref->transposed);
    ref->gradient = arena_alloc(&ref->memory, count, sizeof *ref->gradient);
    ref->sums = arena_alloc(&ref->memory, mlp_sum_count(problem), sizeof *ref->sums);
    ref->values = arena_alloc(&ref->memory, rows * values, sizeof *ref->values);
    ref->deltas = arena_alloc(&ref->memory, rows * values, sizeof *ref->deltas);
    ref->losses = arena_alloc(&ref->memory, rows, sizeof *ref->losses);
    TRY(arena_check(&ref->memory, "the network", error));
    memcpy(ref->arrays, arrays, MLP_ARRAYS * count * sizeof *arrays);
    return CLML_OK;
}
