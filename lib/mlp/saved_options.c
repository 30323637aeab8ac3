#include <clml/mlp.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "mlp/model.h"

clml_status clml_mlp_model_get_options(const clml_mlp_model *model, clml_mlp_options *options,
                                       clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(options, error);
    if (!model->info.is_checkpoint) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the model is no checkpoint: it has no options");
    }
    clml_mlp_options saved = CLML_MLP_OPTIONS_INIT;
    TRY(options_read(&saved, options, "clml_mlp_options", error));
    const mlp_settings *settings = &model->checkpoint.settings;
    saved.size = options->size;
    saved.hidden = model->info.widths + 1;
    saved.hidden_count = model->info.layer_count - 1;
    saved.class_weights =
        model->info.task == CLML_TASK_CLASSIFY ? model->checkpoint.class_weights : NULL;
    saved.activation = (clml_activation)settings->activation;
    saved.rule = (clml_rprop_rule)settings->rule;
    saved.first_step = settings->first_step;
    saved.min_step = settings->min_step;
    saved.max_step = settings->max_step;
    saved.weight_decay = settings->weight_decay;
    saved.patience = settings->patience;
    saved.precision = model->checkpoint.precision;
    memcpy(options, &saved, saved.size);
    return CLML_OK;
}
