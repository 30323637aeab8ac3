#include "tensor_job.h"

#include <glib.h>
#include <math.h>

#include "selftest/generate.h"

enum {
    SAMPLES = 4096,
    SAMPLE_SEED = 1,
};

typedef struct job_state {
    tensor_call call;
    unsigned queued_calls;
    clml_tensor *result;
    /* Reading a whole result after each run would leave a GPU idle for most of the time. */
    int64_t positions[SAMPLES];
    double expected[SAMPLES];
    clml_tensor *indices; /* The positions, on the device. */
} job_state;

static size_t count_elements(const clml_shape *shape)
{
    size_t count = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        count *= shape->sides[i];
    }
    return count;
}

/* The operands are consecutive parts of one random row, so that they differ. */
static void make_random_operands(const tensor_job *job, tensor_inputs *inputs)
{
    clml_dataset_arrays row = {.row_count = 1, .output_count = 1};
    size_t operands = 0;
    for (; operands < TENSOR_JOB_OPERANDS && job->shapes[operands].rank > 0; operands++) {
        row.input_count += (uint32_t)count_elements(&job->shapes[operands]);
    }
    g_autofree float *values = g_new(float, row.input_count + 1);
    uint32_t label;
    generate_rows(&row, values, &label);
    for (size_t i = 0, first = 0; i < operands; i++) {
        const size_t count = count_elements(&job->shapes[i]);
        inputs->operands[i] = (clml_host_tensor){CLML_DTYPE_FLOAT32, job->shapes[i],
                                                 g_memdup2(values + first, count * sizeof(float))};
        first += count;
    }
}

static void free_inputs(tensor_inputs *inputs)
{
    for (size_t i = 0; i < TENSOR_JOB_OPERANDS; i++) {
        g_free((void *)inputs->operands[i].data);
    }
    g_free((void *)inputs->matrix.row_starts);
    g_free((void *)inputs->matrix.column_indices);
    g_free((void *)inputs->matrix.values);
}

/* Close the call in any case. */
static bool open_call(const tensor_job *job, const tensor_inputs *inputs, clml_context *context,
                      tensor_call *call, clml_error *error)
{
    call->job = job;
    clml_tensor_options options = CLML_TENSOR_OPTIONS_INIT;
    options.flags = job->engine_flags;
    bool is_ok = clml_tensor_engine_create(context, &options, &call->engine, error) == CLML_OK;
    for (size_t i = 0; is_ok && i < TENSOR_JOB_OPERANDS && inputs->operands[i].data; i++) {
        const clml_host_tensor *host = &inputs->operands[i];
        is_ok = clml_tensor_create(call->engine, host->dtype, &host->shape, host->data,
                                   &call->operands[i], error) == CLML_OK;
    }
    if (is_ok && inputs->matrix.rows > 0) {
        is_ok = clml_sparse_create(call->engine, &inputs->matrix, &call->matrix, error) == CLML_OK;
    }
    return is_ok && (!job->set_up || job->set_up(call, error));
}

static void close_call(tensor_call *call)
{
    for (size_t i = 0; i < TENSOR_JOB_OPERANDS; i++) {
        clml_tensor_destroy(call->operands[i]);
    }
    clml_sparse_destroy(call->matrix);
    clml_conv_destroy(call->layer);
    clml_tensor_engine_destroy(call->engine);
}

/* Replaces *result. */
static bool queue_call(tensor_call *call, clml_tensor **result, clml_error *error)
{
    g_clear_pointer(result, clml_tensor_destroy);
    const bool is_ok = call->job->compute(call, result, error);
    for (size_t i = 0; i < TENSOR_JOB_TEMPORARIES; i++) {
        g_clear_pointer(&call->temporaries[i], clml_tensor_destroy);
    }
    return is_ok && clml_tensor_evaluate(*result, error) == CLML_OK;
}

/* Free the data in any case. */
static bool read_back(clml_tensor *tensor, clml_host_tensor *out, clml_error *error)
{
    const clml_tensor_info *info = clml_tensor_get_info(tensor);
    const size_t bytes = info->count * clml_dtype_bytes(info->dtype);
    void *data = g_malloc(bytes);
    *out = (clml_host_tensor){info->dtype, info->shape, data};
    return clml_tensor_read(tensor, data, bytes, error) == CLML_OK;
}

static bool check_element(const tensor_job *job, size_t position, double found, double expected,
                          clml_error *error)
{
    if (fabs(found - expected) <= job->tolerance) {
        return true;
    }
    g_snprintf(error->message, sizeof error->message,
               "wrong answer: element %zu is %.9g, but must be %.9g", position, found, expected);
    return false;
}

static bool check_all(const tensor_job *job, const clml_host_tensor *found,
                      const clml_host_tensor *expected, clml_error *error)
{
    const size_t count = count_elements(&expected->shape);
    bool is_right = found->dtype == expected->dtype && count_elements(&found->shape) == count;
    if (!is_right) {
        g_strlcpy(error->message, "wrong answer: its type or size is not the C reference's",
                  sizeof error->message);
    }
    for (size_t i = 0; is_right && i < count; i++) {
        is_right = check_element(job, i, clml_host_tensor_get(found, i),
                                 clml_host_tensor_get(expected, i), error);
    }
    return is_right;
}

/* Compares the whole result with the C reference's, and keeps the samples of that. */
static bool ask_reference(job_state *state, const tensor_inputs *inputs, clml_error *error)
{
    const tensor_job *job = state->call.job;
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "ref";
    clml_context *reference = NULL;
    tensor_call call = {0};
    clml_tensor *result = NULL;
    clml_host_tensor expected = {0};
    clml_host_tensor found = {0};
    const bool is_right =
        clml_context_create(&options, &reference, error) == CLML_OK &&
        open_call(job, inputs, reference, &call, error) && queue_call(&call, &result, error) &&
        read_back(result, &expected, error) && read_back(state->result, &found, error) &&
        check_all(job, &found, &expected, error);
    for (size_t i = 0; is_right && i < SAMPLES; i++) {
        state->expected[i] = clml_host_tensor_get(&expected, (size_t)state->positions[i]);
    }
    g_free((void *)found.data);
    g_free((void *)expected.data);
    clml_tensor_destroy(result);
    close_call(&call);
    clml_context_destroy(reference);
    return is_right;
}

/* The samples are the first element, the last, and random ones. */
static bool take_samples(job_state *state, const tensor_inputs *inputs, clml_error *error)
{
    const tensor_job *job = state->call.job;
    const gint32 count = (gint32)clml_tensor_get_info(state->result)->count;
    g_autoptr(GRand) random = g_rand_new_with_seed(SAMPLE_SEED);
    state->positions[1] = count - 1;
    for (size_t i = 2; i < SAMPLES; i++) {
        state->positions[i] = g_rand_int_range(random, 0, count);
    }
    for (size_t i = 0; job->element && i < SAMPLES; i++) {
        state->expected[i] = job->element(job, inputs, (size_t)state->positions[i]);
    }
    return (job->element || ask_reference(state, inputs, error)) &&
           clml_tensor_create(state->call.engine, CLML_DTYPE_INT64, &(clml_shape){1, {SAMPLES}},
                              state->positions, &state->indices, error) == CLML_OK;
}

static bool prepare(void *opaque, const void *settings, const workload_inputs *folders,
                    clml_context *context, clml_error *error)
{
    job_state *state = opaque;
    const tensor_job *job = settings;
    state->queued_calls = workload_queued_calls(context);
    tensor_inputs inputs = {0};
    make_random_operands(job, &inputs);
    const bool is_ready =
        (!job->make_inputs || job->make_inputs(job, folders->data_dir, &inputs, error)) &&
        open_call(job, &inputs, context, &state->call, error) &&
        queue_call(&state->call, &state->result, error) && take_samples(state, &inputs, error);
    free_inputs(&inputs);
    return is_ready;
}

static bool run(void *opaque, clml_error *error)
{
    job_state *state = opaque;
    for (unsigned i = 0; i < state->queued_calls; i++) {
        if (!queue_call(&state->call, &state->result, error)) {
            return false;
        }
    }
    return clml_tensor_engine_finish(state->call.engine, error) == CLML_OK;
}

static bool check(void *opaque, clml_error *error)
{
    job_state *state = opaque;
    const clml_shape row = {1, {CLML_SIDE_INFERRED}};
    clml_tensor *flat = NULL;
    clml_tensor *samples = NULL;
    clml_host_tensor found = {0};
    bool is_right = clml_tensor_reshape(state->result, &row, &flat, error) == CLML_OK &&
                    clml_tensor_take(flat, state->indices, 0, &samples, error) == CLML_OK &&
                    read_back(samples, &found, error);
    for (size_t i = 0; is_right && i < SAMPLES; i++) {
        is_right = check_element(state->call.job, (size_t)state->positions[i],
                                 clml_host_tensor_get(&found, i), state->expected[i], error);
    }
    g_free((void *)found.data);
    clml_tensor_destroy(samples);
    clml_tensor_destroy(flat);
    g_clear_pointer(&state->result, clml_tensor_destroy);
    return is_right;
}

static void finish(void *opaque)
{
    job_state *state = opaque;
    clml_tensor_destroy(state->indices);
    clml_tensor_destroy(state->result);
    close_call(&state->call);
}

const workload_steps tensor_job_steps = {
    sizeof(job_state), prepare, run, check, finish, NULL, false};
