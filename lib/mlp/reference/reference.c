/* Backpropagation in plain C, a row at a time. Values are floats; sums over rows are doubles. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "mlp/collectives.h"

typedef struct reference {
    mlp_backend backend;
    const mlp_problem *problem;
    size_t weight_count;
    arena memory; /* Owns the arrays below. */
    float *arrays;
    double *gradient;
    float *sums;
    float *values; /* One row's values in every layer, the inputs first. */
} reference;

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

/* Returns the outputs, which lie at the end of ref->values. */
static float *forward(reference *ref, size_t row)
{
    const mlp_problem *p = ref->problem;
    const float *weights = ref->arrays;
    float *in =
        memcpy(ref->values, p->data->inputs + row * p->widths[0], p->widths[0] * sizeof(float));
    for (uint32_t l = 0; l < p->layer_count; l++) {
        const size_t inputs = p->widths[l];
        const size_t outputs = p->widths[l + 1];
        float *out = memcpy(in + inputs, weights + inputs * outputs, outputs * sizeof(float));
        for (size_t i = 0; i < inputs; i++) {
            const float value = in[i];
            for (size_t j = 0; j < outputs; j++) {
                out[j] += value * weights[i * outputs + j];
            }
        }
        for (size_t j = 0; l + 1 < p->layer_count && j < outputs; j++) {
            out[j] = activate(p->settings.activation, out[j]);
        }
        weights += (inputs + 1) * outputs;
        in = out;
    }
    return in;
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

static void backward(reference *ref, float *deltas)
{
    const mlp_problem *p = ref->problem;
    size_t first = ref->weight_count;
    for (uint32_t l = p->layer_count; l-- > 0;) {
        const size_t inputs = p->widths[l];
        const size_t outputs = p->widths[l + 1];
        float *in = deltas - inputs;
        first -= (inputs + 1) * outputs;
        for (size_t i = 0; i <= inputs; i++) {
            const float value = i < inputs ? in[i] : 1;
            double *gradient = ref->gradient + first + i * outputs;
            for (size_t j = 0; j < outputs; j++) {
                gradient[j] += value * deltas[j];
            }
        }
        for (size_t i = 0; l > 0 && i < inputs; i++) {
            float sum = 0;
            for (size_t j = 0; j < outputs; j++) {
                sum += ref->arrays[first + i * outputs + j] * deltas[j];
            }
            in[i] = sum * derivative(p->settings.activation, in[i]);
        }
        deltas = in;
    }
}

static void sum_rows(reference *ref)
{
    const mlp_problem *p = ref->problem;
    memset(ref->gradient, 0, ref->weight_count * sizeof *ref->gradient);
    double losses[2] = {0};
    for (size_t row = 0; row < p->data->row_count; row++) {
        const bool is_validation = row >= mlp_training_rows(p);
        float *outputs = forward(ref, row);
        losses[is_validation] += row_loss(p, row, outputs);
        if (!is_validation) {
            backward(ref, outputs);
        }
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
    size_t values = 0;
    for (uint32_t l = 0; l <= problem->layer_count; l++) {
        values += problem->widths[l];
    }
    reference *ref = malloc(sizeof *ref);
    *out = (mlp_backend *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the network");
    }
    *ref = (reference){{run_epoch, read_arrays, destroy, 1}, problem, .weight_count = count};
    ref->arrays = arena_alloc(&ref->memory, MLP_ARRAYS * count, sizeof *ref->arrays);
    ref->gradient = arena_alloc(&ref->memory, count, sizeof *ref->gradient);
    ref->sums = arena_alloc(&ref->memory, mlp_sum_count(problem), sizeof *ref->sums);
    ref->values = arena_alloc(&ref->memory, values, sizeof *ref->values);
    TRY(arena_check(&ref->memory, "the network", error));
    memcpy(ref->arrays, arrays, MLP_ARRAYS * count * sizeof *arrays);
    return CLML_OK;
}
