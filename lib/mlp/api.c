/* The trainer's public entry points. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "core/ranks.h"
#include "mlp/collectives.h"
#include "mlp/model/validate.h"
#include "mlp/trainer.h"
#include "runtime/runtime.h"

OPTIONS_DEFINE(clml_mlp_options, CLML_MLP_OPTIONS_INIT, precision);

static const char PURPOSE[] = "the network";

struct clml_mlp_trainer {
    const clml_dataset *dataset;
    /* The info and the checkpoint. Its weights and the optimiser's arrays are in the backend. */
    clml_mlp_model *run;
    array records; /* The storage of run->info.records. */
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
    clml_mlp_model_destroy(trainer->run);
    free(trainer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_mlp_trainer, clml_mlp_trainer_destroy)

/* Copies a checkpoint without its weights, arrays and encoding. The caller destroys `*out`, even on
 * failure. */
static clml_status copy_run(const clml_mlp_model *from, clml_mlp_model **out, clml_error *error)
{
    TRY(mlp_model_create(out, error));
    clml_mlp_model *to = *out;
    const clml_mlp_info *info = &from->info;
    *to = (clml_mlp_model){
        .info = *info, .activation = from->activation, .checkpoint = from->checkpoint};
    to->checkpoint.arrays = NULL;
    to->info.widths = memcpy(to->widths, from->widths, sizeof to->widths);
    to->info.records = duplicate_bytes(info->records, info->epochs * sizeof *info->records);
    to->checkpoint.class_weights =
        duplicate_bytes(from->checkpoint.class_weights, model_outputs(from) * sizeof(float));
    return to->info.records && to->checkpoint.class_weights ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

static clml_status create_from(clml_context *context, const clml_dataset *dataset,
                               const clml_mlp_model *model, clml_mlp_trainer **out,
                               clml_error *error)
{
    TRY(rt_context_for(context, "mlp", &context, error));
    g_autoptr(clml_mlp_trainer) trainer =
        duplicate_bytes(&(clml_mlp_trainer){.dataset = dataset}, sizeof *trainer);
    if (!trainer) {
        return FAIL_MEMORY(error, "a trainer");
    }
    TRY(copy_run(model, &trainer->run, error));
    const clml_mlp_model *run = trainer->run;
    trainer->records = (array){(void *)run->info.records, run->info.epochs, run->info.epochs};
    mlp_problem *problem = &trainer->problem;
    *problem = (mlp_problem){&dataset->info,
                             run->info.widths,
                             run->info.layer_count,
                             run->checkpoint.settings,
                             run->checkpoint.class_weights,
                             run->checkpoint.precision,
                             .ranks = rt_context_ranks(context),
                             .thread_limit = rt_context_thread_limit(context)};
    TRY(mlp_check_ranks_agree(problem->ranks, dataset, model, error));
    TRY(mlp_set_loss_scales(problem, error));
    const float *arrays = model->checkpoint.arrays;
    if (!rt_context_device(context) && problem->precision == CLML_MLP_TF32) {
        log_message(rt_context_log(context), CLML_LOG_INFO,
                    "precision: float32; the reference has no TF32");
    }
    TRY(rt_context_device(context)
            ? mlp_device_backend_create(context, problem, arrays, &trainer->backend, error)
            : mlp_reference_backend_create(problem, arrays, &trainer->backend, error));
    *out = g_steal_pointer(&trainer);
    return CLML_OK;
}

static clml_status check_arguments(clml_context *context, const clml_dataset *dataset,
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
            "the dataset is the shard of rank %zu of %zu, but the context is rank %zu of %zu",
            dataset->rank, dataset->rank_count, ranks->rank, ranks->count);
    }
    *global = (mlp_global_rows){0};
    if (data->labels || data->targets) {
        const double start = rt_clock();
        TRY(mlp_count_global_rows(ranks, data, rt_context_thread_limit(context), global, error));
        rt_stage_done(context, "mlp.checksum", start);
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
    g_autoptr(clml_mlp_model) first = NULL;
    TRY(mlp_model_create(&first, error));
    TRY(mlp_model_init(&dataset->info, &global, &settings, first, error));
    return create_from(context, dataset, first, out, error);
}

clml_status clml_mlp_trainer_resume(clml_context *context, const clml_dataset *dataset,
                                    const clml_mlp_model *model, clml_mlp_trainer **out,
                                    clml_error *error)
{
    mlp_global_rows global;
    TRY(check_arguments(context, dataset, &global, out, error));
    REQUIRE(model, error);
    if (!model->info.is_checkpoint) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the model is not a checkpoint, so it cannot be resumed");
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
    if (trainer->run->checkpoint.stopping.outcome == MLP_DIVERGED) {
        return FAIL(error, CLML_ERROR_DIVERGED,
                    "training diverged: the loss was not finite at epoch %u; scale the data, or "
                    "lower the largest step",
                    trainer->run->info.epochs + 1);
    }
    return trainer->is_broken
               ? FAIL(error, CLML_ERROR_DEVICE,
                      "an earlier epoch failed, and left the trainer's state unusable")
               : CLML_OK;
}

static clml_status run_backend(clml_mlp_trainer *trainer, uint32_t epochs, clml_error *error)
{
    clml_mlp_info *info = &trainer->run->info;
    trainer->records.count = info->epochs;
    clml_mlp_record *records = array_append(&trainer->records, epochs, sizeof *records);
    if (!records) {
        return FAIL_MEMORY(error, "the record of losses");
    }
    info->records = trainer->records.items;
    mlp_early_stopping stopping = trainer->run->checkpoint.stopping;
    trainer->is_broken = true;
    TRY(trainer->backend->run(trainer->backend, epochs, &stopping, records, error));
    trainer->is_broken = false;
    trainer->run->checkpoint.stopping = stopping;
    info->epochs = stopping.epochs;
    info->kept_epoch = info->has_validation ? stopping.best_epoch : stopping.epochs;
    return CLML_OK;
}

uint32_t clml_mlp_default_epochs(const clml_dataset *dataset)
{
    const uint32_t EPOCHS = 1000;
    const uint32_t SMALL_TABLE_EPOCHS = 300; /* Its decay has settled the weights by then. */
    return dataset && dataset->info.is_small ? SMALL_TABLE_EPOCHS : EPOCHS;
}

clml_status clml_mlp_trainer_run(clml_mlp_trainer *trainer, uint32_t epochs,
                                 clml_progress_fn progress, void *progress_user, clml_error *error)
{
    TRY(check_usable(trainer, error));
    const mlp_early_stopping *stopping = &trainer->run->checkpoint.stopping;
    const uint32_t first = stopping->epochs;
    if (epochs > UINT32_MAX - first) {
        return FAIL(error, CLML_ERROR_LIMIT, "a run has at most %u epochs", UINT32_MAX);
    }
    const clml_ranks *ranks = trainer->problem.ranks;
    TRY(ranks_check_same(ranks, epochs, "the epochs to run", error));
    while (stopping->outcome == MLP_RUNNING && stopping->epochs - first < epochs) {
        TRY(run_backend(
            trainer,
            size_min(epochs - (stopping->epochs - first), trainer->backend->epochs_per_call),
            error));
        TRY(check_usable(trainer, error));
        const clml_progress done = {stopping->epochs - first, epochs};
        TRY(ranks_share_cancel(ranks, progress_report(progress, progress_user, done, error),
                               error));
    }
    return CLML_OK;
}

const clml_mlp_info *clml_mlp_trainer_get_info(const clml_mlp_trainer *trainer)
{
    return trainer ? &trainer->run->info : NULL;
}

void mlp_trainer_limit_threads(clml_mlp_trainer *trainer, size_t threads)
{
    trainer->problem.thread_limit = threads;
}

bool clml_mlp_trainer_has_stopped(const clml_mlp_trainer *trainer)
{
    return trainer && trainer->run->checkpoint.stopping.outcome == MLP_OUT_OF_PATIENCE;
}

clml_status clml_mlp_trainer_get_model(clml_mlp_trainer *trainer, clml_mlp_model **out,
                                       clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    TRY(check_usable(trainer, error));
    g_autoptr(clml_mlp_model) model = NULL;
    TRY(copy_run(trainer->run, &model, error));
    const size_t bytes = size_max(model_weights(model), 1) * sizeof(float);
    float *arrays = model->checkpoint.arrays = calloc(MLP_ARRAYS, bytes);
    model->weights = malloc(bytes);
    if (!arrays || !model->weights) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    TRY(trainer->backend->read(trainer->backend, arrays, error));
    const mlp_array kept = model->info.has_validation ? MLP_BEST : MLP_WEIGHTS;
    memcpy(model->weights, arrays + kept * model_weights(model), bytes);
    TRY(mlp_refuse_diverged(model, true, error));
    TRY(mlp_encoding_copy(&model->encoding, &trainer->dataset->encoding, error));
    *out = g_steal_pointer(&model);
    return CLML_OK;
}

clml_status clml_mlp_model_get_options(const clml_mlp_model *model, clml_mlp_options *options,
                                       clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(options, error);
    if (!model->info.is_checkpoint) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the model is not a checkpoint, so it has no options");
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
