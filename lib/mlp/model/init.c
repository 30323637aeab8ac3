#include "mlp/model/init.h"

#include <math.h>
#include <stdlib.h>

#include "common/random.h"
#include "core/error.h"

enum {
    MIN_CHOSEN_WIDTH = 32,
    MAX_CHOSEN_WIDTH = 128,
    MAX_WIDTH = 1 << 20, /* Labels are floats on a device, and must be exact. */
};

/* Small initial weights and weight decay both keep RPROP from overfitting small datasets. */
static const double FIRST_WEIGHTS_GAIN = 0.3;

/* A small table has no early stopping, so its decay is stronger. It is less with few inputs, which
 * leave little room to overfit, and with many outputs, which need more weights. bench/accuracy.py
 * has the tables on which the constants were chosen. */
static float auto_decay(const clml_dataset_info *data, size_t rows)
{
    const float DECAY_TIMES_ROWS = 0.05F;
    const float PER_INPUT = 0.4F;
    const size_t MOST_INPUTS = 10;
    const float MOST_DECAY = 0.01F;
    if (!data->is_small) {
        return DECAY_TIMES_ROWS / (float)rows;
    }
    const float inputs = (float)size_min(data->input_count, MOST_INPUTS);
    return fminf(PER_INPUT * inputs / (float)data->output_count / (float)rows, MOST_DECAY);
}

static clml_status check_options(const clml_mlp_options *o, clml_error *error)
{
    if ((uint32_t)o->activation > CLML_ACTIVATION_AUTO || (uint32_t)o->rule > CLML_RPROP_PLUS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown activation (%d) or rule (%d)",
                    (int)o->activation, (int)o->rule);
    }
    if ((unsigned)o->precision > CLML_MLP_TF32) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown precision (%d)", (int)o->precision);
    }
    if (!(o->min_step >= 0 && o->first_step > 0 && o->min_step <= o->first_step &&
          o->first_step <= o->max_step && isfinite(o->max_step))) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the smallest, first and largest steps are %g, %g and %g; they must be finite "
                    "and in that order, and the first above 0",
                    o->min_step, o->first_step, o->max_step);
    }
    if (o->weight_decay != CLML_MLP_AUTO_DECAY &&
        !(o->weight_decay >= 0 && isfinite(o->weight_decay))) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the weight decay is %g; it must be 0 or more",
                    o->weight_decay);
    }
    if (o->hidden && o->hidden_count >= CLML_MLP_MAX_LAYERS) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are %zu hidden layers; the limit is %d",
                    o->hidden_count, CLML_MLP_MAX_LAYERS - 1);
    }
    return CLML_OK;
}

clml_status mlp_choose_widths(const clml_dataset_info *data, const clml_mlp_options *options,
                              clml_mlp_model *model, clml_error *error)
{
    TRY(check_options(options, error));
    clml_mlp_info *info = &model->info;
    info->layer_count = options->hidden ? options->hidden_count + 1 : 2;
    info->widths = model->widths;
    const size_t chosen = size_min(
        size_max(size_ceil_pow2(data->input_count / 2 + 2 * data->output_count), MIN_CHOSEN_WIDTH),
        MAX_CHOSEN_WIDTH);
    for (uint32_t l = 0; l <= info->layer_count; l++) {
        const size_t width = l == 0                   ? data->input_count
                             : l == info->layer_count ? data->output_count
                             : options->hidden        ? options->hidden[l - 1]
                                                      : chosen;
        if (width < 1 || width > MAX_WIDTH) {
            return FAIL(error, width ? CLML_ERROR_LIMIT : CLML_ERROR_ARGUMENT,
                        "layer %u has width %zu; it must be 1 to %d", l, width, MAX_WIDTH);
        }
        model->widths[l] = width;
    }
    const size_t weights = model_weights(model);
    if (weights > CLML_MLP_MAX_WEIGHTS) {
        return FAIL(error, CLML_ERROR_LIMIT, "the network has %zu weights; the limit is %u",
                    weights, CLML_MLP_MAX_WEIGHTS);
    }
    return CLML_OK;
}

static clml_status copy_class_weights(const clml_dataset_info *data, const float *given,
                                      float *weights, clml_error *error)
{
    if (given && !data->labels) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "class weights were given for a regression");
    }
    for (size_t i = 0; i < data->output_count; i++) {
        weights[i] = given ? given[i] : 1;
        if (!(weights[i] > 0 && isfinite(weights[i]))) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "class %zu has weight %g; it must be above 0",
                        i, weights[i]);
        }
    }
    return CLML_OK;
}

/* Glorot's uniform initialization (Glorot and Bengio, 2010), or He's for ReLU (He et al., 2015),
 * times FIRST_WEIGHTS_GAIN. Biases are drawn in the same way, so that the units' nonlinear regions
 * start in different places. */
static void draw_weights(clml_mlp_model *model, const clml_mlp_options *options)
{
    const clml_mlp_info *info = &model->info;
    const size_t count = model_weights(model);
    float *arrays = model->checkpoint.arrays;
    size_t i = 0;
    for (uint32_t l = 0; l < info->layer_count; l++) {
        const double fan = info->widths[l] +
                           (model->activation == CLML_ACTIVATION_RELU ? 0.0 : info->widths[l + 1]);
        const double bound = FIRST_WEIGHTS_GAIN * sqrt(6 / fan);
        for (const size_t end = i + ((size_t)info->widths[l] + 1) * info->widths[l + 1]; i < end;
             i++) {
            const double uniform = (double)sched_random_at(options->seed, i, 0, 0).first * 0x1p-64;
            arrays[MLP_WEIGHTS * count + i] = arrays[MLP_BEST * count + i] =
                (float)((2 * uniform - 1) * bound);
            arrays[MLP_STEPS * count + i] = options->first_step;
        }
    }
}

clml_status mlp_model_init(const clml_dataset_info *data, const mlp_global_rows *global,
                           const clml_mlp_options *options, clml_mlp_model *model,
                           clml_error *error)
{
    model->info = (clml_mlp_info){
        .task = data->task, .has_validation = global->validation_rows > 0, .is_checkpoint = true};
    model->activation = options->activation != CLML_ACTIVATION_AUTO ? options->activation
                        : data->is_small                            ? CLML_ACTIVATION_RELU
                                                                    : CLML_ACTIVATION_TANH;
    TRY(mlp_choose_widths(data, options, model, error));
    const size_t count = model_weights(model);
    model->checkpoint = (mlp_checkpoint){
        .settings = {options->rule, model->activation, model->info.has_validation,
                     options->patience, options->first_step, options->min_step, options->max_step,
                     options->weight_decay},
        .precision = options->precision,
        .data_hash = global->data_hash,
        .class_weights = calloc(data->output_count, sizeof(float)),
        .arrays = calloc(MLP_ARRAYS * count + 1, sizeof(float)),
    };
    if (!model->checkpoint.class_weights || !model->checkpoint.arrays) {
        return FAIL_MEMORY(error, "the network");
    }
    if (options->weight_decay == CLML_MLP_AUTO_DECAY) {
        model->checkpoint.settings.weight_decay = auto_decay(data, global->training_rows);
    }
    draw_weights(model, options);
    return copy_class_weights(data, options->class_weights, model->checkpoint.class_weights, error);
}
