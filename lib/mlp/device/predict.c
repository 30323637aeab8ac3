/* Each host thread packs a batch of rows, dispatches its forward pass to a device, and turns the
 * last layer's values into outputs. */
#include "mlp/device/predict.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "mlp/device/forward.h"
#include "mlp/model/forward.h"

enum {
    BATCH_FLOATS = 1 << 18, /* Of inputs or of outputs. They stay in a core's cache. */
    MIN_BATCH_ROWS = 16,
    BYTES_PER_PIXEL = 110, /* The dispatcher measures a task in SIFT's pixels. */
};

/* Rounding might reorder two logits that are this close, relative to 1 or to their size. */
static const double CLOSE_LOGITS = 1e-3;
/* Leaves room for the factor by which a kernel's sigmoid multiplies a sum. */
static const double LARGEST_SUM = FLT_MAX / 4;

struct mlp_device_predictor {
    sched_dispatcher dispatcher;
    mlp_forward_shape shape;
    bool has_unlike_devices;
};

typedef struct batch_job {
    mlp_device_predictor *predictor;
    const mlp_row_job *rows;
    size_t batch_rows;
    size_t thread_floats; /* Each thread has a batch's inputs and outputs, */
    float *floats;
    double *scratch; /* and the reference's memory for one row. */
} batch_job;

bool mlp_may_overflow_floats(const clml_mlp_model *model)
{
    const float *weight = model->weights;
    for (uint32_t l = 0; l < model->info.layer_count; l++) {
        const size_t terms = (size_t)model->info.widths[l] + 1;
        const float limit = (float)(LARGEST_SUM / MLP_SATURATION / (double)terms);
        for (const float *end = weight + terms * model->info.widths[l + 1]; weight < end;
             weight++) {
            if (!(fabsf(*weight) <= limit)) {
                return true;
            }
        }
    }
    return false;
}

static size_t input_stride(const clml_mlp_model *model)
{
    return size_round_up(model_inputs(model), MLP_QUAD);
}

static size_t largest_output_stride(const clml_mlp_model *model)
{
    return size_round_up(model_outputs(model), MLP_MAX_OUTPUT_PADDING);
}

clml_status mlp_device_predictor_create(clml_context *context, const clml_mlp_model *model,
                                        mlp_device_predictor **out, clml_error *error)
{
    mlp_device_predictor *predictor = *out = calloc(1, sizeof **out);
    if (!predictor) {
        return FAIL_MEMORY(error, "a predictor");
    }
    const size_t rows = BATCH_FLOATS / size_max(input_stride(model), largest_output_stride(model));
    predictor->shape =
        (mlp_forward_shape){model, size_max(rows / MLP_QUAD * MLP_QUAD, MIN_BATCH_ROWS)};
    TRY(sched_dispatcher_start(&predictor->dispatcher, context, "mlp", &MLP_FORWARD_WORKERS,
                               &predictor->shape, error));
    const sched_pool *pool = &predictor->dispatcher.pool;
    const char *fastest = rt_device_name(pool->devices[0].scheduler.device);
    for (size_t i = 1; i < pool->count; i++) {
        predictor->has_unlike_devices |=
            strcmp(rt_device_name(pool->devices[i].scheduler.device), fastest) != 0;
    }
    if (predictor->has_unlike_devices) {
        log_message(rt_context_log(context), CLML_LOG_NOTICE,
                    "predicting on %s alone, since unlike devices round differently", fastest);
    }
    return CLML_OK;
}

void mlp_device_predictor_destroy(mlp_device_predictor *predictor)
{
    if (predictor) {
        sched_dispatcher_end(&predictor->dispatcher);
        free(predictor);
    }
}

static void pack_inputs(const mlp_row_job *rows, size_t first, size_t count, double *scratch,
                        mlp_batch *batch)
{
    const size_t width = model_inputs(rows->model);
    const size_t stride = input_stride(rows->model);
    memset(batch->inputs, 0, batch->rows * stride * sizeof *batch->inputs);
    for (size_t r = 0; r < count; r++) {
        mlp_load_row(rows, first + r, scratch);
        for (size_t i = 0; i < width; i++) {
            batch->inputs[r * stride + i] = (float)scratch[i];
        }
    }
}

static bool is_close_call(const double *logits, size_t count)
{
    double top = -INFINITY;
    double second = -INFINITY;
    for (size_t j = 0; j < count; j++) {
        second = MAX(second, MIN(top, logits[j]));
        top = MAX(top, logits[j]);
    }
    return top - second <= CLOSE_LOGITS * MAX(fabs(top), 1);
}

/* The reference decides the close calls, so that all devices name the same class. */
static void store_outputs(const mlp_row_job *rows, size_t first, size_t count, double *scratch,
                          const mlp_batch *batch)
{
    const size_t width = model_outputs(rows->model);
    for (size_t r = 0; r < count; r++) {
        for (size_t j = 0; j < width; j++) {
            scratch[j] = mlp_saturate(batch->outputs[r * batch->output_stride + j]);
        }
        if (model_classifies(rows->model) && is_close_call(scratch, width)) {
            mlp_reference_predict_block(rows, first + r, 1, scratch);
        } else {
            mlp_store_row(rows, first + r, scratch);
        }
    }
}

static clml_status predict_batch(size_t index, size_t thread, void *user, clml_error *error)
{
    const batch_job *job = user;
    const clml_mlp_model *model = job->rows->model;
    const size_t first = index * job->batch_rows;
    const size_t count = size_min(job->batch_rows, job->rows->count - first);
    double *scratch = job->scratch + thread * mlp_forward_doubles(model, 1);
    float *floats = job->floats + thread * job->thread_floats;
    mlp_batch batch = {.rows = size_round_up(count, MLP_QUAD),
                       .inputs = floats,
                       .outputs = floats + job->batch_rows * input_stride(model)};
    pack_inputs(job->rows, first, count, scratch, &batch);
    const size_t device_floats = model_weights(model) + batch.rows * model_widest(model);
    TRY(sched_dispatch((dispatch_task){&job->predictor->dispatcher, mlp_forward_batch, &batch,
                                       (double)(device_floats * sizeof(float)) / BYTES_PER_PIXEL,
                                       job->predictor->has_unlike_devices},
                       error));
    store_outputs(job->rows, first, count, scratch, &batch);
    return CLML_OK;
}

clml_status mlp_device_predict(mlp_device_predictor *predictor, const mlp_row_job *rows,
                               clml_error *error)
{
    const clml_mlp_model *model = rows->model;
    const size_t batch_rows = predictor->shape.batch_rows;
    const size_t batches = size_div_up(rows->count, batch_rows);
    const size_t threads = parallel_threads(batches, rows->thread_limit);
    const size_t thread_floats = batch_rows * (input_stride(model) + largest_output_stride(model));
    g_autofree float *floats = malloc(size_mul(threads * sizeof *floats, thread_floats));
    g_autofree double *scratch = calloc(mlp_forward_doubles(model, threads), sizeof *scratch);
    if (!floats || !scratch) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
        return FAIL_MEMORY(error, "predicting");
    }
    batch_job job = {predictor, rows, batch_rows, thread_floats, floats, scratch};
    return parallel_try(batches, threads, predict_batch, &job, error);
}
