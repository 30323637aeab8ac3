/* The trainer's public entry points. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "core/ranks.h"
#include "mlp/collectives.h"
#include "runtime/runtime.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_mlp_options, precision);

static const char PURPOSE[] = "the network";

struct clml_mlp_trainer {
    const clml_dataset *dataset;
    clml_mlp_info info;
    mlp_checkpoint state; /* Without its arrays, which the backend has. */
    array records;
    mlp_problem problem;
    mlp_backend *backend;
    bool is_broken; /* The device failed part of the way through an epoch. */
};

void clml_mlp_trainer_destroy(clml_mlp_trainer *trainer)
{
    if (!trainer) {
        return;
    }
    if (trainer->backend) {
        trainer->backend->destroy(trainer->backend);
    }
    free((void *)trainer->info.widths);
    free(trainer->state.class_weights);
    free(trainer->records.items);
    free(trainer);
}

static void update_info(clml_mlp_trainer *trainer)
{
    const mlp_early_stopping *stopping = &trainer->state.stopping;
    trainer->records.count = trainer->info.epochs = stopping->epochs;
    trainer->info.kept_epoch =
        trainer->info.has_validation ? stopping->best_epoch : stopping->epochs;
    trainer->info.records = trainer->records.items;
}

static clml_status init_trainer(clml_mlp_trainer *trainer, clml_context *context,
                                const clml_mlp_model *model, clml_error *error)
{
    const clml_dataset_info *data = &trainer->dataset->info;
    const uint32_t layers = model->info.layer_count;
    trainer->info = (clml_mlp_info){
        .task = data->task,
        .layer_count = layers,
        .widths = duplicate_bytes(model->info.widths, (layers + 1) * sizeof(uint32_t)),
        .has_validation = model->checkpoint.settings.has_validation,
        .is_checkpoint = true,
    };
    trainer->state = model->checkpoint;
    trainer->state.arrays = NULL;
    trainer->state.class_weights =
        duplicate_bytes(model->checkpoint.class_weights, data->output_count * sizeof(float));
    const uint32_t epochs = trainer->state.stopping.epochs;
    if (!trainer->info.widths || !trainer->state.class_weights ||
        !array_add(&trainer->records, model->info.records, epochs, sizeof(clml_mlp_record))) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    update_info(trainer);
    trainer->problem = (mlp_problem){data,
                                     trainer->info.widths,
                                     layers,
                                     trainer->state.settings,
                                     trainer->state.class_weights,
                                     trainer->state.precision,
                                     .ranks = rt_context_ranks(context)};
    TRY(mlp_check_ranks_agree(trainer->problem.ranks, trainer->dataset, model, error));
    TRY(mlp_set_loss_scales(&trainer->problem, error));
    if (!rt_context_device(context) && trainer->state.precision == CLML_MLP_TF32) {
        log_message(rt_context_log(context), CLML_LOG_INFO,
                    "precision: float32; the reference has no TF32");
    }
    return rt_context_device(context)
               ? mlp_device_backend_create(context, &trainer->problem, model->checkpoint.arrays,
                                           &trainer->backend, error)
               : mlp_reference_backend_create(&trainer->problem, model->checkpoint.arrays,
                                              &trainer->backend, error);
}

static clml_status create_from(clml_context *context, const clml_dataset *dataset,
                               const clml_mlp_model *model, clml_mlp_trainer **out,
                               clml_error *error)
{
    TRY(rt_context_for(context, "mlp", &context, error));
    clml_mlp_trainer *trainer = calloc(1, sizeof *trainer);
    if (!trainer) {
        return FAIL_MEMORY(error, "a trainer");
    }
    trainer->dataset = dataset;
    const clml_status status = init_trainer(trainer, context, model, error);
    if (status != CLML_OK) {
        clml_mlp_trainer_destroy(trainer);
        return status;
    }
    *out = trainer;
    return CLML_OK;
}

static clml_status check_arguments(const clml_context *context, const clml_dataset *dataset,
                                   mlp_global_rows *global, clml_mlp_trainer **out,
                                   clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(dataset, error);
    const clml_dataset_info *data = &dataset->info;
    const clml_ranks *ranks = rt_context_ranks(context);
    if (dataset->rank_count > 1 &&
        (dataset->rank != ranks->rank || dataset->rank_count != ranks->count)) {
        return FAIL(
            error, CLML_ERROR_ARGUMENT,
            "the dataset is the share of rank %zu of %zu, but the context is rank %zu of %zu",
            dataset->rank, dataset->rank_count, ranks->rank, ranks->count);
    }
    *global = (mlp_global_rows){0};
    if (data->labels || data->targets) {
        TRY(mlp_count_global_rows(ranks, data, global, error));
    }
    if (global->training_rows == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the dataset has no rows with targets to train on");
    }
    /* Rows read for a model may lack their target, or have a class that the model does not know. */
    for (size_t i = 0; i < data->row_count * (data->labels ? 1 : data->output_count); i++) {
        if (data->labels ? data->labels[i] >= data->output_count : !isfinite(data->targets[i])) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "row %zu has no usable target",
                        (data->labels ? i : i / data->output_count) + 1);
        }
    }
    return CLML_OK;
}

clml_status clml_mlp_trainer_create(clml_context *context, const clml_dataset *dataset,
                                    const clml_mlp_options *options, clml_mlp_trainer **out,
                                    clml_error *error)
{
    mlp_global_rows global;
    TRY(check_arguments(context, dataset, &global, out, error));
    clml_mlp_options settings = CLML_MLP_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_mlp_options", error));
    clml_mlp_model *first = calloc(1, sizeof *first);
    clml_status status = first ? mlp_model_init(&dataset->info, &global, &settings, first, error)
                               : FAIL_MEMORY(error, PURPOSE);
    if (status == CLML_OK) {
        status = create_from(context, dataset, first, out, error);
    }
    clml_mlp_model_destroy(first);
    return status;
}

clml_status clml_mlp_trainer_resume(clml_context *context, const clml_dataset *dataset,
                                    const clml_mlp_model *model, clml_mlp_trainer **out,
                                    clml_error *error)
{
    mlp_global_rows global;
    TRY(check_arguments(context, dataset, &global, out, error));
    REQUIRE(model, error);
    if (!model->info.is_checkpoint) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the model is no checkpoint: it has no step sizes");
    }
    const clml_dataset_info *data = &dataset->info;
    if (model->info.widths[0] != data->input_count ||
        model->info.widths[model->info.layer_count] != data->output_count ||
        model->checkpoint.data_hash != global.data_hash) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "these rows are not the ones that the model was trained on");
    }
    return create_from(context, dataset, model, out, error);
}

static clml_status check_usable(const clml_mlp_trainer *trainer, clml_error *error)
{
    REQUIRE(trainer, error);
    if (trainer->state.stopping.outcome == MLP_DIVERGED) {
        return FAIL(error, CLML_ERROR_DIVERGED,
                    "training diverged: the loss was not finite at epoch %u; scale the data, or "
                    "lower the largest step",
                    trainer->info.epochs + 1);
    }
    return trainer->is_broken
               ? FAIL(error, CLML_ERROR_DEVICE,
                      "an earlier epoch failed, and left the trainer's state unusable")
               : CLML_OK;
}

clml_status clml_mlp_trainer_run(clml_mlp_trainer *trainer, uint32_t epochs,
                                 clml_progress_fn progress, void *progress_user, clml_error *error)
{
    TRY(check_usable(trainer, error));
    mlp_early_stopping *stopping = &trainer->state.stopping;
    const uint32_t first = stopping->epochs;
    if (epochs > UINT32_MAX - first) {
        return FAIL(error, CLML_ERROR_LIMIT, "a run has at most %u epochs", UINT32_MAX);
    }
    const clml_ranks *ranks = trainer->problem.ranks;
    TRY(ranks_check_same(ranks, epochs, "the epochs to run", error));
    while (stopping->outcome == MLP_RUNNING && stopping->epochs - first < epochs) {
        const uint32_t batch =
            size_min(epochs - (stopping->epochs - first), trainer->backend->epochs_per_call);
        clml_mlp_record *records = array_append(&trainer->records, batch, sizeof *records);
        if (!records) {
            return FAIL_MEMORY(error, "the record of losses");
        }
        mlp_early_stopping after = *stopping;
        const clml_status status =
            trainer->backend->run(trainer->backend, batch, &after, records, error);
        trainer->is_broken = status != CLML_OK;
        *stopping = trainer->is_broken ? *stopping : after;
        update_info(trainer);
        TRY(status);
        TRY(check_usable(trainer, error));
        const clml_progress done = {stopping->epochs - first, epochs};
        TRY(ranks_share_cancel(ranks, progress_report(progress, progress_user, done, error),
                               error));
    }
    return CLML_OK;
}

const clml_mlp_info *clml_mlp_trainer_get_info(const clml_mlp_trainer *trainer)
{
    return trainer ? &trainer->info : NULL;
}

bool clml_mlp_trainer_has_stopped(const clml_mlp_trainer *trainer)
{
    return trainer && trainer->state.stopping.outcome == MLP_OUT_OF_PATIENCE;
}

static clml_status fill_model(clml_mlp_trainer *trainer, clml_mlp_model *model, clml_error *error)
{
    const clml_mlp_info *info = &trainer->info;
    const size_t count = mlp_weight_count(info->widths, info->layer_count);
    model->info = *info;
    model->info.widths =
        duplicate_bytes(info->widths, (info->layer_count + 1) * sizeof *info->widths);
    model->info.records = duplicate_bytes(info->records, info->epochs * sizeof *info->records);
    model->activation = (clml_activation)trainer->state.settings.activation;
    model->checkpoint = trainer->state;
    model->checkpoint.class_weights = duplicate_bytes(
        trainer->state.class_weights, info->widths[info->layer_count] * sizeof(float));
    float *arrays = model->checkpoint.arrays = calloc(MLP_ARRAYS * count + 1, sizeof(float));
    if (!model->info.widths || !model->info.records || !model->checkpoint.class_weights ||
        !arrays) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    TRY(trainer->backend->read(trainer->backend, arrays, error));
    for (size_t i = 0; i < MLP_ARRAYS * count; i++) {
        if (!isfinite(arrays[i])) {
            return FAIL(error, CLML_ERROR_DIVERGED,
                        "training diverged: a weight or a gradient was not finite after epoch %u",
                        info->epochs);
        }
    }
    model->weights = duplicate_bytes(
        arrays + (info->has_validation ? MLP_BEST : MLP_WEIGHTS) * count, count * sizeof(float));
    return model->weights ? mlp_encoding_copy(&model->encoding, &trainer->dataset->encoding, error)
                          : FAIL_MEMORY(error, PURPOSE);
}

clml_status clml_mlp_trainer_get_model(clml_mlp_trainer *trainer, clml_mlp_model **out,
                                       clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    TRY(check_usable(trainer, error));
    clml_mlp_model *model = calloc(1, sizeof *model);
    const clml_status status =
        model ? fill_model(trainer, model, error) : FAIL_MEMORY(error, PURPOSE);
    if (status != CLML_OK) {
        clml_mlp_model_destroy(model);
        return status;
    }
    *out = model;
    return CLML_OK;
}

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
