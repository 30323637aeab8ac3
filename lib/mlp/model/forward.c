#include "mlp/model/forward.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/simd.h"
#include "mlp/model/fann.h"

enum {
    INPUTS_AT_ONCE = 4
};

ALWAYS_INLINE void add_one(double *restrict sums, double x, const float *restrict weights,
                           size_t units)
{
    for (size_t j = 0; j < units; j++) {
        sums[j] += x * weights[j];
    }
}

/* Loads and stores each sum once for four inputs. */
ALWAYS_INLINE void add_four(double *restrict sums, const double *restrict x,
                            const float *restrict weights, size_t units)
{
    if (x[0] == 0 && x[1] == 0 && x[2] == 0 && x[3] == 0) {
        return;
    }
    for (size_t j = 0; j < units; j++) {
        sums[j] += (x[0] * weights[j] + x[1] * weights[units + j]) +
                   (x[2] * weights[2 * units + j] + x[3] * weights[3 * units + j]);
    }
}

/* The rows are the inner loop, so that they share each input's weights in cache. */
ALWAYS_INLINE void multiply_body(const double *in, size_t inputs, const float *weights,
                                 double *sums, size_t units, size_t rows)
{
    memset(sums, 0, rows * units * sizeof *sums);
    size_t i = 0;
    for (; i + INPUTS_AT_ONCE <= inputs; i += INPUTS_AT_ONCE) {
        for (size_t r = 0; r < rows; r++) {
            add_four(sums + r * units, in + r * inputs + i, weights + i * units, units);
        }
    }
    for (; i <= inputs; i++) {
        for (size_t r = 0; r < rows; r++) {
            add_one(sums + r * units, i < inputs ? in[r * inputs + i] : 1, weights + i * units,
                    units);
        }
    }
}

SIMD_FUNCTION(multiply, multiply_body,
              (const double *in, size_t inputs, const float *weights, double *sums, size_t units,
               size_t rows),
              (in, inputs, weights, sums, units, rows))

static double activate(clml_activation activation, double sum)
{
    switch (activation) {
    case CLML_ACTIVATION_TANH:
        return tanh(sum);
    case CLML_ACTIVATION_LOGISTIC:
        return 1 / (1 + exp(-sum));
    case CLML_ACTIVATION_RELU:
        return sum > 0 ? sum : 0;
    default:
        return sum;
    }
}

static uint32_t largest(const double *values, size_t count)
{
    uint32_t best = 0;
    for (uint32_t j = 1; j < count; j++) {
        best = values[j] > values[best] ? j : best;
    }
    return best;
}

static void softmax(const double *logits, size_t count, double *probabilities)
{
    const double top = logits[largest(logits, count)];
    double total = 0;
    for (size_t j = 0; j < count; j++) {
        probabilities[j] = exp(logits[j] - top);
        total += probabilities[j];
    }
    for (size_t j = 0; j < count; j++) {
        probabilities[j] /= total;
    }
}

static void write_outputs(const clml_mlp_model *model, const double *last, double *outputs)
{
    if (model_classifies(model)) {
        softmax(last, model_outputs(model), outputs);
        return;
    }
    for (size_t j = 0; j < model_outputs(model); j++) {
        const double value = mlp_unscale(column_at(&model->encoding.targets, j), last[j]);
        outputs[j] = fmax(fmin(value, DBL_MAX), -DBL_MAX);
    }
}

void mlp_read_answer(const clml_mlp_model *model, const double *last, double *outputs,
                     uint32_t *label)
{
    if (outputs) {
        write_outputs(model, last, outputs);
    }
    if (label) {
        *label = model_classifies(model) ? largest(last, model_outputs(model)) : 0;
    }
}

const double *mlp_forward(const clml_mlp_model *model, double *scratch, size_t rows)
{
    const clml_mlp_info *info = &model->info;
    double *in = scratch;
    double *out = scratch + rows * model_widest(model);
    const float *weights = model->weights;
    size_t first_neuron = 0;
    for (uint32_t l = 0; l < info->layer_count; l++) {
        const size_t inputs = info->widths[l];
        const size_t units = info->widths[l + 1];
        const clml_activation activation =
            l + 1 < info->layer_count ? model->activation : CLML_ACTIVATION_LINEAR;
        multiply(in, inputs, weights, out, units, rows);
        for (size_t r = 0; r < rows; r++) {
            double *sums = out + r * units;
            for (size_t j = 0; j < units; j++) {
                sums[j] = mlp_saturate(
                    info->is_imported ? mlp_fann_activate(model->neurons[first_neuron + j], sums[j])
                                      : activate(activation, sums[j]));
            }
        }
        weights += (inputs + 1) * units;
        first_neuron += units;
        double *spare = in;
        in = out;
        out = spare;
    }
    return in;
}
