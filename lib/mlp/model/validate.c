#include "mlp/model/validate.h"

#include <inttypes.h>
#include <math.h>

#include "core/container.h"
#include "core/error.h"
#include "mlp/model/fann.h"
#include "mlp/model/model.h"

static bool all_within(const float *values, size_t count, float min)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]) || values[i] < min) {
            return false;
        }
    }
    return true;
}

static bool has_finite_weights(const clml_mlp_model *model, bool with_checkpoint)
{
    const size_t count = model_weights(model);
    return all_within(model->weights, count, -INFINITY) &&
           (!with_checkpoint ||
            all_within(model->checkpoint.arrays, count * MLP_ARRAYS, -INFINITY));
}

clml_status mlp_refuse_diverged(const clml_mlp_model *model, bool with_checkpoint,
                                clml_error *error)
{
    if (has_finite_weights(model, with_checkpoint)) {
        return CLML_OK;
    }
    return FAIL(error, CLML_ERROR_DIVERGED,
                "training diverged by epoch %" PRIu32 ": the weights are not all finite",
                model->info.epochs);
}

clml_status mlp_validate_widths(const clml_mlp_model *model, clml_error *error)
{
    for (uint32_t l = 0; l <= model->info.layer_count; l++) {
        if (model->info.widths[l] == 0) {
            return FAIL_DAMAGED(error, "it has an empty layer");
        }
    }
    if (model_weights(model) > CLML_MLP_MAX_WEIGHTS) {
        return FAIL_DAMAGED(error, "it has %zu weights", model_weights(model));
    }
    return CLML_OK;
}

static bool is_valid_date(const mlp_column *column)
{
    const mlp_date *date = &column->date;
    return date->kind <= MLP_CLOCK && date->order <= CLML_DATE_YMD &&
           date->waves >> MLP_WAVE_COUNT == 0 && isfinite(date->first) && isfinite(date->last) &&
           date->first <= date->last && (date->kind ? !column->category_count : !date->waves);
}

/* Whether the columns are valid and fill `width` units with `categories` categories. */
static bool columns_fit(const array *columns, size_t width, size_t categories)
{
    for (size_t c = 0; c < columns->count; c++) {
        const mlp_column *column = column_at(columns, c);
        if (!is_valid_date(column) || column->category_count > categories ||
            column_width(column) > width || !isfinite(column->mean) || !isfinite(column->factor) ||
            !isfinite(column->fill) || (column->category_count == 0 && column->factor == 0)) {
            return false;
        }
        categories -= (size_t)column->category_count;
        width -= column_width(column);
    }
    return width == 0 && categories == 0;
}

static clml_status validate_encoding(const clml_mlp_model *model, clml_error *error)
{
    const mlp_encoding *encoding = &model->encoding;
    if (strings_count(&encoding->column_names) != encoding->columns.count ||
        !columns_fit(&encoding->columns, model_inputs(model),
                     strings_count(&encoding->categories))) {
        return FAIL_DAMAGED(error, "its columns do not give its inputs");
    }
    const size_t labels = model_classifies(model) ? model_outputs(model) : 0;
    const size_t targets = model_outputs(model) - labels;
    const size_t names = strings_count(&encoding->target_names);
    if (strings_count(&encoding->labels) != labels ||
        !columns_fit(&encoding->targets, targets, 0) || (targets > 0 && names != targets)) {
        return FAIL_DAMAGED(error, "its labels or targets do not match its outputs");
    }
    if (!strings_are_utf8(&encoding->column_names) || !strings_are_utf8(&encoding->categories) ||
        !strings_are_utf8(&encoding->target_names) || !strings_are_utf8(&encoding->labels)) {
        return FAIL_DAMAGED(error, "a name is not UTF-8");
    }
    return CLML_OK;
}

static clml_status validate_checkpoint(const clml_mlp_model *model, clml_error *error)
{
    const mlp_checkpoint *checkpoint = &model->checkpoint;
    const mlp_settings *settings = &checkpoint->settings;
    const mlp_early_stopping *stopping = &checkpoint->stopping;
    const float sizes[] = {settings->first_step, settings->min_step, settings->max_step,
                           settings->weight_decay};
    if (settings->rule > MLP_RPROP_PLUS || settings->activation != (uint32_t)model->activation ||
        settings->has_validation != model->info.has_validation ||
        checkpoint->precision > CLML_MLP_TF32 || !all_within(sizes, COUNT_OF(sizes), 0) ||
        settings->min_step > settings->max_step ||
        !all_within(checkpoint->class_weights, model_outputs(model), 0)) {
        return FAIL_DAMAGED(error, "its training settings are out of range");
    }
    const size_t count = model_weights(model);
    if (stopping->epochs != model->info.epochs || stopping->best_epoch > stopping->epochs ||
        stopping->outcome > MLP_DIVERGED || isnan(stopping->best_loss) ||
        isnan(stopping->last_loss) ||
        !all_within(checkpoint->arrays + MLP_STEPS * count, count, 0)) {
        return FAIL_DAMAGED(error, "its training state is out of range");
    }
    return CLML_OK;
}

static clml_status validate_neurons(const clml_mlp_model *model, clml_error *error)
{
    if (model_classifies(model) || model->info.is_checkpoint) {
        return FAIL_DAMAGED(error, "it is imported, yet has classes or a checkpoint");
    }
    const size_t count = model_neurons(model);
    for (size_t i = 0; i < count; i++) {
        if (model->neurons[i].function >= NEURON_FUNCTIONS ||
            !isfinite(model->neurons[i].steepness)) {
            return FAIL_DAMAGED(error, "neuron %zu is out of range", i);
        }
    }
    return CLML_OK;
}

clml_status mlp_validate_model(const clml_mlp_model *model, clml_error *error)
{
    const clml_mlp_info *info = &model->info;
    if (!has_finite_weights(model, info->is_checkpoint)) {
        return FAIL_DAMAGED(error, "a weight is not finite");
    }
    for (uint32_t i = 0; i < info->epochs; i++) {
        if (!isfinite(info->records[i].training_loss) ||
            !isfinite(info->records[i].validation_loss)) {
            return FAIL_DAMAGED(error, "the loss of epoch %" PRIu32 " is not finite", i);
        }
    }
    TRY(validate_encoding(model, error));
    if (info->is_imported) {
        return validate_neurons(model, error);
    }
    return info->is_checkpoint ? validate_checkpoint(model, error) : CLML_OK;
}
