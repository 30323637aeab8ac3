/* Trains a dataset's folds side by side. Each has an ordinary trainer, with its own streams, and a
 * thread to drive it. The trainers are made one after another, so that their plans repeat. */
#include <clml/estimate.h>

#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "mlp/evaluation/results.h"
#include "mlp/model/model.h"
#include "mlp/predictor.h"
#include "mlp/trainer.h"
#include "runtime/runtime.h"

enum {
    MOST_AT_ONCE = 32,
    /* A fold joins others only if so many times its memory is free. A plan's workspaces take at
     * most a quarter of what is free, so it then gets the plan that it would get alone. */
    ROOM_FACTOR = 8,
};

static const double ROUND_SECONDS = 0.25; /* Between two reports of progress. */

typedef struct fold_run {
    size_t fold;
    clml_mlp_trainer *trainer;
} fold_run;

typedef struct validator {
    clml_context *context;
    const clml_dataset *dataset;
    clml_mlp_options options;
    uint32_t epochs;
    bool balances;
    clml_progress_fn progress;
    void *progress_user;
    size_t waiting; /* Folds start from the last, which in time order is the largest. */
    fold_run runs[MOST_AT_ONCE];
    size_t run_count;
    mlp_measures measures[CLML_DATASET_MAX_FOLDS];
} validator;

static clml_status in_fold(size_t fold, clml_status status, clml_error *error)
{
    if (status != CLML_OK) {
        error_prefix(error, "fold %zu", fold + 1);
    }
    return status;
}

/* A fold may lack some of the dataset's classes. */
static clml_status weigh_classes(const validator *v, const clml_dataset *training, float *weights,
                                 clml_error *error)
{
    if (v->balances) {
        return clml_mlp_balance_classes(training, NULL, weights, training->info.output_count,
                                        error);
    }
    const mlp_encoding *all = &v->dataset->encoding;
    g_auto(mlp_value_index) index = {0};
    TRY(mlp_index_values(all, &all->labels, strings_count(&all->labels), &index, error));
    for (size_t c = 0; c < strings_count(&training->encoding.labels); c++) {
        const uint32_t label =
            mlp_find_value(all, &index, clml_dataset_label(training, c), false, &(size_t){0});
        weights[c] = label < strings_count(&all->labels) ? v->options.class_weights[label] : 1;
    }
    return CLML_OK;
}

/* A trainer has all of its memory only after an epoch. */
static clml_status start_fold(const validator *v, fold_run *run, clml_error *error)
{
    const clml_dataset *training = clml_dataset_fold_training(v->dataset, run->fold);
    clml_mlp_options options = v->options;
    g_auto(arena) memory = {0};
    if (v->balances || options.class_weights) {
        float *weights = arena_alloc(&memory, training->info.output_count, sizeof *weights);
        TRY(arena_check(&memory, "the class weights", error));
        TRY(weigh_classes(v, training, weights, error));
        options.class_weights = weights;
    }
    TRY(clml_mlp_trainer_create(v->context, training, &options, &run->trainer, error));
    return clml_mlp_trainer_run(run->trainer, 1, NULL, NULL, error);
}

/* The sum of the devices' free bytes, and the least of them. */
static size_t free_bytes(clml_context *context, size_t *least)
{
    size_t sum = 0;
    *least = SIZE_MAX;
    for (size_t d = 0; rt_context_device_at(context, d); d++) {
        const size_t bytes = rt_device_free_bytes(rt_context_device_at(context, d));
        sum = size_add(sum, bytes);
        *least = size_min(*least, bytes);
    }
    return sum;
}

static clml_status start_folds(validator *v, clml_error *error)
{
    const size_t threads = parallel_threads(SIZE_MAX, rt_context_thread_limit(v->context));
    const size_t most = rt_context_device(v->context) ? MOST_AT_ONCE : MIN(threads, MOST_AT_ONCE);
    size_t room = SIZE_MAX;
    size_t needed = 0;
    while (v->waiting > 0 && v->run_count < most && room / ROOM_FACTOR >= needed) {
        fold_run *run = &v->runs[v->run_count++];
        *run = (fold_run){.fold = --v->waiting};
        const size_t before = free_bytes(v->context, &room);
        TRY(in_fold(run->fold, start_fold(v, run, error), error));
        needed = size_max(needed, before - size_min(free_bytes(v->context, &room), before));
    }
    for (size_t i = 0; i < v->run_count; i++) {
        mlp_trainer_limit_threads(v->runs[i].trainer, size_max(threads / v->run_count, 1));
    }
    log_message(rt_context_log(v->context), CLML_LOG_INFO, "schedule: %zu of %zu folds at once",
                v->run_count, v->dataset->info.fold_count);
    return CLML_OK;
}

static uint32_t epochs_left(const validator *v, const fold_run *run)
{
    return clml_mlp_trainer_has_stopped(run->trainer)
               ? 0
               : v->epochs - clml_mlp_trainer_get_info(run->trainer)->epochs;
}

static bool is_before(const clml_progress *progress G_GNUC_UNUSED, void *deadline)
{
    return rt_clock() < *(const double *)deadline;
}

/* Where a round ends does not change a trainer's result. */
static clml_status run_round(size_t task, size_t thread G_GNUC_UNUSED, void *user,
                             clml_error *error)
{
    const validator *v = user;
    const fold_run *run = &v->runs[task];
    const clml_status status = clml_mlp_trainer_run(run->trainer, epochs_left(v, run), is_before,
                                                    &(double){rt_clock() + ROUND_SECONDS}, error);
    return status == CLML_CANCELLED ? CLML_OK : in_fold(run->fold, status, error);
}

static clml_status train_folds(validator *v, clml_error *error)
{
    const uint64_t folds = v->dataset->info.fold_count;
    uint64_t left;
    do {
        TRY(parallel_try(v->run_count, v->run_count, run_round, v, error));
        left = 0;
        for (size_t i = 0; i < v->run_count; i++) {
            left += epochs_left(v, &v->runs[i]);
        }
        const clml_progress done = {(folds - v->waiting) * v->epochs - left, folds * v->epochs};
        TRY(progress_report(v->progress, v->progress_user, done, error));
    } while (left > 0);
    return CLML_OK;
}

/* Few rows are not worth compiling the kernels that predict. */
static clml_status score_fold(validator *v, fold_run *run, clml_error *error)
{
    g_autoptr(clml_mlp_model) model = NULL;
    TRY(clml_mlp_trainer_get_model(run->trainer, &model, error));
    g_clear_pointer(&run->trainer, clml_mlp_trainer_destroy);
    const clml_dataset *test = clml_dataset_fold_test(v->dataset, run->fold);
    clml_job scoring = {0};
    TRY(clml_mlp_predict_estimate(&scoring, model, v->dataset->info.row_count, error));
    clml_mlp_predictor *on_device = NULL;
    if (scoring.seconds >= CLML_SHORT_JOB_SECONDS) {
        TRY(clml_mlp_predictor_create(v->context, model, &on_device, error));
    }
    clml_mlp_predictor on_host = {model, NULL, rt_context_thread_limit(v->context), NULL};
    const mlp_measuring job = {.predictor = on_device ? on_device : &on_host,
                               .dataset = test,
                               .rows = {0, test->info.row_count},
                               .training = clml_dataset_fold_training(v->dataset, run->fold)};
    const clml_status status = mlp_measure(job, &v->measures[run->fold], error);
    clml_mlp_predictor_destroy(on_device);
    return in_fold(run->fold, status, error);
}

static clml_status run_folds(validator *v, clml_error *error)
{
    while (v->waiting > 0) {
        TRY(start_folds(v, error));
        TRY(train_folds(v, error));
        for (; v->run_count > 0; v->run_count--) {
            TRY(score_fold(v, &v->runs[v->run_count - 1], error));
        }
    }
    return CLML_OK;
}

clml_status clml_mlp_cross_validate(clml_context *context, const clml_dataset *dataset,
                                    const clml_mlp_options *options, uint32_t epochs,
                                    uint64_t flags, clml_progress_fn progress, void *progress_user,
                                    clml_mlp_results **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(dataset, error);
    const size_t folds = dataset->info.fold_count;
    if (folds == 0 || epochs == 0 || flags & ~CLML_MLP_BALANCE_FOLDS ||
        rt_context_ranks(context)->count > 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "cross-validation needs a dataset with folds, an epoch, known flags and a "
                    "single rank");
    }
    validator v = {.dataset = dataset,
                   .options = CLML_MLP_OPTIONS_INIT,
                   .epochs = epochs,
                   .balances = flags & CLML_MLP_BALANCE_FOLDS,
                   .progress = progress,
                   .progress_user = progress_user,
                   .waiting = folds};
    TRY(options_read(&v.options, options, "clml_mlp_options", error));
    TRY(rt_context_for(context, "mlp", &v.context, error));
    const clml_status status = run_folds(&v, error);
    for (size_t i = 0; i < v.run_count; i++) {
        clml_mlp_trainer_destroy(v.runs[i].trainer);
    }
    TRY(status);
    return mlp_results_of_measures(dataset->info.task, v.measures, folds, out, error);
}
