/* Writes a FANN network that libfann 2.2.0 runs. Layers are rescaled by powers of two, which is
 * exact. That keeps linear neurons below FANN's clamp, and turns its function that clips to 0..1
 * into a ReLU. */
#include <float.h>
#include <math.h>

#include "mlp/io/export.h"
#include "mlp/model/fann.h"

/* The largest scaled input, or value of an unbounded hidden unit, that FANN will not clamp. */
#define MAX_VALUE 0x1p20
/* If a column's mean is more standard deviations than this, an extra layer centres the inputs. */
#define MAX_FOLDED_OFFSET 4
/* That layer has inputs x inputs weights, so wider networks go without it. */
#define MAX_CENTRED_INPUTS 2048

/* libfann needs all of these, in this order. They only concern training. */
static const char SETTINGS[] =
    "learning_rate=0.7\nconnection_rate=1\nnetwork_type=0\nlearning_momentum=0\n"
    "training_algorithm=2\ntrain_error_function=0\ntrain_stop_function=0\n"
    "cascade_output_change_fraction=0.01\nquickprop_decay=-0.0001\nquickprop_mu=1.75\n"
    "rprop_increase_factor=1.2\nrprop_decrease_factor=0.5\nrprop_delta_min=0\n"
    "rprop_delta_max=50\nrprop_delta_zero=0.1\ncascade_output_stagnation_epochs=12\n"
    "cascade_candidate_change_fraction=0.01\ncascade_candidate_stagnation_epochs=12\n"
    "cascade_max_out_epochs=150\ncascade_min_out_epochs=50\ncascade_max_cand_epochs=150\n"
    "cascade_min_cand_epochs=50\ncascade_num_candidate_groups=2\nbit_fail_limit=0.35\n"
    "cascade_candidate_limit=1000\ncascade_weight_multiplier=0.4\n"
    "cascade_activation_functions_count=1\ncascade_activation_functions=3\n"
    "cascade_activation_steepnesses_count=1\ncascade_activation_steepnesses=0.5\n";

typedef struct fann_layer {
    size_t inputs;
    size_t units;
    const float *weights; /* NULL for the layer that centres. */
    fann_function function;
    double steepness;
    double gain;       /* Multiplies its weights and biases. */
    double input_gain; /* Multiplies its weights, to undo the shrinking of the layer before. */
} fann_layer;

typedef struct fann_plan {
    folded_network folded;
    size_t layer_count;
    fann_layer layers[CLML_MLP_MAX_LAYERS + 1];
} fann_plan;

static bool needs_centring(const clml_mlp_model *model)
{
    for (size_t c = 0; c < model->encoding.columns.count; c++) {
        const mlp_column *column = column_at(&model->encoding.columns, c);
        if (column_is_number(column) && fabs(column->mean * column->factor) > MAX_FOLDED_OFFSET) {
            return model_inputs(model) <= MAX_CENTRED_INPUTS;
        }
    }
    return false;
}

/* The largest sum that inputs up to `bound` can give. */
static double largest_sum(const fann_layer *layer, double bound)
{
    double largest = 0;
    for (size_t j = 0; j < layer->units; j++) {
        double sum = 0;
        for (size_t i = 0; i <= layer->inputs; i++) {
            sum += fabsf(layer->weights[i * layer->units + j]) * (i < layer->inputs ? bound : 1);
        }
        largest = fmax(largest, sum);
    }
    return largest;
}

static void make_linear(fann_layer *layer, double largest)
{
    layer->function = NEURON_LINEAR;
    layer->gain = largest > NEURON_CLAMP ? ldexp(2, ilogb(largest / NEURON_CLAMP)) : 1;
    layer->steepness = 1 / layer->gain;
}

/* The first layer's inputs are in the user's units unless they were centred. */
static double input_bound(const clml_mlp_model *model)
{
    double bound = MAX_VALUE;
    for (size_t c = 0; c < model->encoding.columns.count; c++) {
        const mlp_column *column = column_at(&model->encoding.columns, c);
        if (column_is_number(column)) {
            bound = fmax(bound, fabs(column->mean) + MAX_VALUE / fabs(column->factor));
        }
    }
    return bound;
}

static void plan_layers(const clml_mlp_model *model, bool is_centred, fann_plan *plan)
{
    const clml_mlp_info *info = &model->info;
    if (is_centred) {
        fann_layer *layer = &plan->layers[plan->layer_count++];
        *layer = (fann_layer){.inputs = info->widths[0], .units = info->widths[0], .input_gain = 1};
        make_linear(layer, MAX_VALUE);
    }
    const float *weights = plan->folded.weights;
    double bound = is_centred ? MAX_VALUE : input_bound(model);
    double input_gain = 1;
    for (uint32_t l = 0; l < info->layer_count; l++) {
        fann_layer *layer = &plan->layers[plan->layer_count++];
        *layer = (fann_layer){
            info->widths[l], info->widths[l + 1], weights, NEURON_SIGMOID_SYMMETRIC, 1, 1,
            input_gain};
        weights += (layer->inputs + 1) * layer->units;
        if (l + 1 == info->layer_count || model->activation == CLML_ACTIVATION_LINEAR) {
            make_linear(layer, largest_sum(layer, bound));
            bound = MAX_VALUE;
        } else if (model->activation == CLML_ACTIVATION_RELU) {
            layer->function = NEURON_CLIPPED;
            layer->steepness = 1 / MAX_VALUE;
            input_gain = bound = MAX_VALUE;
        } else if (model->activation == CLML_ACTIVATION_LOGISTIC) {
            layer->function = NEURON_SIGMOID;
            layer->steepness = 0.5;
            bound = 1;
        } else {
            bound = 1;
        }
    }
}

static void write_neurons(const fann_plan *plan, clml_output *text)
{
    static const char INPUT_OR_BIAS[] = "(0, 0, 1) ";
    clml_output_put(text, "neurons (num_inputs, activation_function, activation_steepness)=");
    for (size_t i = 0; i <= plan->layers[0].inputs; i++) {
        clml_output_put(text, INPUT_OR_BIAS);
    }
    for (size_t l = 0; l < plan->layer_count; l++) {
        const fann_layer *layer = &plan->layers[l];
        for (size_t j = 0; j < layer->units; j++) {
            clml_output_printf(text, "(%zu, %d, " MLP_FLOAT_FORMAT ") ", layer->inputs + 1,
                               (int)layer->function, (float)layer->steepness);
        }
        clml_output_put(text, INPUT_OR_BIAS);
    }
}

static double weight_of(const fann_plan *plan, const fann_layer *layer, size_t input, size_t unit)
{
    const bool is_bias = input == layer->inputs;
    if (layer->weights) {
        return layer->gain * (is_bias ? 1 : layer->input_gain) *
               layer->weights[input * layer->units + unit];
    }
    const double scale = layer->gain * plan->folded.units[unit];
    return is_bias ? -scale * plan->folded.centres[unit] : scale * (input == unit);
}

static clml_status write_connections(const fann_plan *plan, clml_output *text, clml_error *error)
{
    clml_output_put(text, "\nconnections (connected_to_neuron, weight)=");
    size_t first_source = 0;
    for (size_t l = 0; l < plan->layer_count; l++) {
        const fann_layer *layer = &plan->layers[l];
        for (size_t j = 0; j < layer->units; j++) {
            for (size_t i = 0; i <= layer->inputs; i++) {
                const double weight = weight_of(plan, layer, i, j);
                if (!(fabs(weight) <= FLT_MAX)) {
                    return FAIL_FLOAT_RANGE(error);
                }
                clml_output_printf(text, "(%zu, " MLP_FLOAT_FORMAT ") ", first_source + i,
                                   (float)weight);
            }
        }
        first_source += layer->inputs + 1;
    }
    clml_output_put(text, "\n");
    return CLML_OK;
}

clml_status mlp_export_fann(const clml_mlp_model *model, clml_output *text, clml_error *error)
{
    const bool is_centred = needs_centring(model);
    g_auto(arena) memory = {0};
    fann_plan plan = {0};
    TRY(mlp_fold_scaling(model, is_centred, &memory, &plan.folded, error));
    plan_layers(model, is_centred, &plan);
    clml_output_printf(text, "FANN_FLO_2.1\nnum_layers=%zu\n%slayer_sizes=%zu ",
                       plan.layer_count + 1, SETTINGS, plan.layers[0].inputs + 1);
    for (size_t l = 0; l < plan.layer_count; l++) {
        clml_output_printf(text, "%zu ", plan.layers[l].units + 1);
    }
    clml_output_put(text, "\nscale_included=0\n");
    write_neurons(&plan, text);
    return write_connections(&plan, text, error);
}
