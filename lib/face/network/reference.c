/* The network layer by layer, in the tensor module's convolution and pooling. */
#include <clml/array.h>
#include <clml/conv.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "face/network/backend.h"
#include "tensor/tensor.h"

enum {
    TILE_PIXELS = 4 << 20
};

typedef struct reference {
    const clml_face_network *network;
    clml_tensor_engine *engine;
    clml_image image;
    uint32_t *levels[NETWORK_LEVELS];        /* NULL until they are needed. */
    clml_tensor *values[NETWORK_MAX_VALUES]; /* (channels, rows, columns) */
} reference;

static clml_status create(clml_context *context, const clml_face_network *network, void **state,
                          clml_error *error)
{
    reference *r = *state = g_new0(reference, 1);
    r->network = network;
    return clml_tensor_engine_create(context, NULL, &r->engine, error);
}

static void release_buffers(void *state)
{
    reference *r = state;
    for (size_t i = 0; i < NETWORK_LEVELS; i++) {
        g_clear_pointer(&r->levels[i], free);
    }
}

static void destroy(void *state)
{
    reference *r = state;
    release_buffers(r);
    clml_tensor_engine_destroy(r->engine);
    g_free(r);
}

static clml_status load(void *state, const clml_image *image, size_t *tile_pixels,
                        G_GNUC_UNUSED clml_error *error)
{
    reference *r = state;
    release_buffers(r);
    r->image = *image;
    *tile_pixels = TILE_PIXELS;
    return CLML_OK;
}

static clml_status make_level(reference *r, uint32_t level, clml_error *error)
{
    const network_source from = network_source_of(&r->image, level);
    const size_t width = network_level_side(r->image.width, level);
    const size_t count = network_level_pixels(&r->image, level);
    uint32_t *words = r->levels[level] = memory_large(count, sizeof *words);
    for (size_t i = 0; words && i < count; i++) {
        words[i] = level == 0 ? network_pack(r->image.data, from, i % width, i / width)
                              : network_halve(r->levels[level - 1], from, i % width, i / width);
    }
    return words ? CLML_OK : FAIL_MEMORY(error, "the picture's pyramid");
}

static clml_status sample(reference *r, const network_tile *tile, clml_tensor **out,
                          clml_error *error)
{
    for (int32_t level = 0; level <= tile->level; level++) {
        TRY(r->levels[level] ? CLML_OK : make_level(r, level, error));
    }
    const size_t plane = (size_t)tile->width * tile->height;
    g_autofree float *pixels = g_try_new(float, 3 * plane);
    if (!pixels) {
        return FAIL_MEMORY(error, "a view of the picture");
    }
    for (int32_t v = 0; v < tile->height; v++) {
        for (int32_t u = 0; u < tile->width; u++) {
            float colours[3];
            network_sample(r->levels[tile->level], tile, u, v, false, colours);
            for (uint32_t c = 0; c < 3; c++) {
                pixels[c * plane + (size_t)v * tile->width + u] = colours[c];
            }
        }
    }
    return clml_tensor_create(r->engine, CLML_DTYPE_FLOAT32,
                              &(clml_shape){3, {3, tile->height, tile->width}}, pixels, out, error);
}

/* Replaces `*x`. `floats` has weights of the shape (inputs, rows, columns, outputs), then biases.
 */
static clml_status convolve(reference *r, const float *floats, clml_shape shape,
                            clml_conv_options options, clml_tensor **x, clml_error *error)
{
    g_autoptr(clml_tensor) input = g_steal_pointer(x);
    g_autoptr(clml_tensor) stored = NULL;
    g_autoptr(clml_tensor) weights = NULL;
    g_autoptr(clml_tensor) biases = NULL;
    TRY(clml_tensor_create(r->engine, CLML_DTYPE_FLOAT32, &shape, floats, &stored, error));
    TRY(clml_tensor_permute(stored, (int[]){3, 0, 1, 2}, 4, &weights, error));
    TRY(clml_tensor_create(r->engine, CLML_DTYPE_FLOAT32, &(clml_shape){1, {shape.sides[3]}},
                           floats + stored->info.count, &biases, error));
    for (size_t i = 0; i < 2; i++) {
        options.padding_before[i] = options.padding_after[i] = shape.sides[1] / 2;
    }
    return clml_tensor_conv2d(input, weights, biases, &options, x, error);
}

static clml_status run_unit(reference *r, const network_step *step, clml_tensor **x,
                            clml_error *error)
{
    const float *floats = r->network->weights.items;
    clml_conv_options options = CLML_CONV_OPTIONS_INIT;
    if (step->kind == STEP_FIRST) {
        clml_conv_options stem = options;
        stem.stride[0] = stem.stride[1] = 2;
        stem.activation = CLML_CONV_RELU;
        TRY(convolve(r, floats, (clml_shape){4, {3, 3, 3, NETWORK_PLANE}}, stem, x, error));
    }
    floats += step->weights;
    TRY(convolve(r, floats, (clml_shape){4, {step->inputs, 1, 1, step->outputs}}, options, x,
                 error));
    options.groups = step->outputs;
    options.activation = step->kind == STEP_HEAD ? CLML_CONV_LINEAR : CLML_CONV_RELU;
    return convolve(r, floats + (size_t)(step->inputs + 1) * step->outputs,
                    (clml_shape){4, {1, 3, 3, step->outputs}}, options, x, error);
}

/* Replaces `*x`. Broadcasting repeats the coarser cells. */
static clml_status add_coarser(clml_tensor *coarser, clml_tensor **x, clml_error *error)
{
    const size_t *sides = coarser->info.shape.sides;
    g_autoptr(clml_tensor) finer = g_steal_pointer(x);
    g_autoptr(clml_tensor) squares = NULL;
    g_autoptr(clml_tensor) cells = NULL;
    g_autoptr(clml_tensor) sum = NULL;
    TRY(clml_tensor_reshape(finer, &(clml_shape){5, {sides[0], sides[1], 2, sides[2], 2}}, &squares,
                            error));
    TRY(clml_tensor_reshape(coarser, &(clml_shape){5, {sides[0], sides[1], 1, sides[2], 1}}, &cells,
                            error));
    TRY(clml_tensor_binary(CLML_OP_ADD, clml_value_tensor(squares), clml_value_tensor(cells), &sum,
                           error));
    return clml_tensor_reshape(sum, &finer->info.shape, x, error);
}

static clml_status select_cells(clml_tensor *head, const network_tile *tile, int32_t stride,
                                float least, array *cells, clml_error *error)
{
    const int32_t width = tile->width / stride;
    const int32_t count = width * (tile->height / stride);
    void *first;
    TRY(tensor_on_host(head, &first, error));
    for (int32_t i = 0; i < count; i++) {
        const int32_t u = i % width * stride;
        const int32_t v = i / width * stride;
        network_cell cell = {tile->view, tile->left + u, tile->top + v, stride, {0}};
        for (size_t c = 0; c < NETWORK_PLANE; c++) {
            cell.channels[c] = ((const float *)first)[c * count + i];
        }
        const float inverse =
            (1 + expf(-cell.channels[HEAD_CLASS])) * (1 + expf(-cell.channels[HEAD_OBJECT]));
        if (network_counts(tile, u, v) && inverse * least <= 1 &&
            !array_add(cells, &cell, 1, sizeof cell)) {
            return FAIL_MEMORY(error, "the faces");
        }
    }
    return CLML_OK;
}

static clml_status run_tile(reference *r, const network_tile *tile, float least, array *cells,
                            clml_error *error)
{
    const clml_face_network *network = r->network;
    for (size_t i = 0; i < network->step_count; i++) {
        const network_step *step = &network->steps[i];
        clml_tensor **x = &r->values[2 * i];
        if (step->kind == STEP_FIRST) {
            TRY(sample(r, tile, x, error));
        } else {
            *x = tensor_retain(r->values[step->source]);
        }
        TRY(step->kind == STEP_SUM ? add_coarser(r->values[step->coarser], x, error)
                                   : run_unit(r, step, x, error));
        if (network->last_use[2 * i + 1]) {
            TRY(clml_tensor_max_pool2d(*x, NULL, x + 1, error));
        }
        if (step->kind == STEP_HEAD) {
            TRY(select_cells(*x, tile, (int32_t)step->stride, least, cells, error));
        }
        for (size_t value = 0; value < 2 * i + 2; value++) {
            if (network->last_use[value] <= i) {
                g_clear_pointer(&r->values[value], clml_tensor_destroy);
            }
        }
    }
    return CLML_OK;
}

static clml_status run(void *state, const network_tile *tiles, size_t count, float least,
                       array *cells, clml_error *error)
{
    reference *r = state;
    clml_status status = CLML_OK;
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        status = run_tile(r, &tiles[i], least, cells, error);
    }
    for (size_t value = 0; value < NETWORK_MAX_VALUES; value++) {
        g_clear_pointer(&r->values[value], clml_tensor_destroy);
    }
    return status;
}

const network_backend NETWORK_REFERENCE = {create, destroy, release_buffers, load, run, NULL};
