/* Gradients are not public, so they are judged by their effect. A small RPROP step lowers the loss
 * by the step times the sum of their magnitudes, less twice that of any with the wrong sign. A
 * strong weight decay makes the signs depend on the magnitudes too. */
#include <math.h>

#include "selftest/workload_kinds.h"

enum {
    COMPARED_EPOCHS = 3, /* Later, right runs part ways too. */
    ROWS_PER_RANDOM_LABEL = 10,
};

static const float FIRST_STEP = 1e-3F;
static const float WEIGHT_DECAY = 1e-2F;
/* The tolerance between devices, from docs/mlp.md. */
static const double LOSS_SHARE = 1e-5;
/* Of the loss's fall, for the gradients so near 0 that rounding turns their signs. */
static const double FALL_SHARE = 2e-3;

typedef struct lesson {
    const mlp_settings *settings;
    clml_dataset *dataset;
} lesson;

typedef struct training {
    uint32_t epochs;
    clml_mlp_trainer *trainer;
} training;

/* The targets are the squares of the first inputs, and the class is the largest of those inputs. */
static uint32_t make_row(const mlp_settings *shape, GRand *random, float *inputs, float *targets)
{
    uint32_t label = 0;
    for (uint32_t i = 0; i < shape->inputs; i++) {
        inputs[i] = (float)g_rand_int(random) * 0x1p-30F - 2;
        if (i < shape->outputs) {
            targets[i] = inputs[i] * inputs[i];
            label = inputs[i] > inputs[label] ? i : label;
        }
    }
    return label;
}

static void *make_lesson(const void *settings, size_t rows, clml_error *error)
{
    const mlp_settings *shape = settings;
    g_autoptr(GRand) random = workload_random();
    float *inputs = g_malloc_n(rows, shape->inputs * sizeof *inputs);
    float *targets = g_malloc_n(rows, shape->outputs * sizeof *targets);
    uint32_t *labels = g_new(uint32_t, rows);
    for (size_t row = 0; row < rows; row++) {
        const uint32_t label =
            make_row(shape, random, inputs + row * shape->inputs, targets + row * shape->outputs);
        labels[row] = row % ROWS_PER_RANDOM_LABEL ? label : g_rand_int(random) % shape->outputs;
    }
    clml_dataset_arrays arrays = CLML_DATASET_ARRAYS_INIT;
    arrays.row_count = rows;
    arrays.input_count = shape->inputs;
    arrays.output_count = shape->outputs;
    arrays.inputs = inputs;
    arrays.labels = shape->is_regression ? NULL : labels;
    arrays.targets = shape->is_regression ? targets : NULL;
    arrays.flags = CLML_DATASET_UNSCALED;
    g_autofree lesson *l = g_new(lesson, 1);
    l->settings = shape;
    const clml_status status = clml_dataset_create(&arrays, &l->dataset, error);
    g_free(inputs);
    g_free(targets);
    g_free(labels);
    return status == CLML_OK ? g_steal_pointer(&l) : NULL;
}

static void discard_lesson(void *input)
{
    clml_dataset_destroy(((lesson *)input)->dataset);
    g_free(input);
}

static void *open_training(const void *input, clml_context *context, clml_error *error)
{
    const lesson *l = input;
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = l->settings->hidden;
    options.hidden_count = l->settings->hidden[1] ? 2 : 1;
    options.first_step = FIRST_STEP;
    options.weight_decay = WEIGHT_DECAY;
    g_autofree training *t = g_new(training, 1);
    t->epochs = l->settings->epochs;
    const clml_status status =
        clml_mlp_trainer_create(context, l->dataset, &options, &t->trainer, error);
    return status == CLML_OK ? g_steal_pointer(&t) : NULL;
}

static bool train(void *handle, GByteArray *answer, clml_error *error)
{
    const training *t = handle;
    if (clml_mlp_trainer_run(t->trainer, t->epochs, NULL, NULL, error) != CLML_OK) {
        return false;
    }
    const clml_mlp_info *info = clml_mlp_trainer_get_info(t->trainer);
    for (uint32_t i = 0; answer && i < info->epochs; i++) {
        g_byte_array_append(answer, (const guint8 *)&info->records[i].training_loss, sizeof(float));
    }
    return true;
}

static void close_training(void *handle)
{
    clml_mlp_trainer_destroy(((training *)handle)->trainer);
    g_free(handle);
}

static bool compare_losses(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    if (got->len != expected->len) {
        return WORKLOAD_FAIL(error, "the epoch count is %zu, not %zu", got->len / sizeof(float),
                             expected->len / sizeof(float));
    }
    const float *losses = (const float *)got->data;
    const float *wanted = (const float *)expected->data;
    for (int i = 0; i < COMPARED_EPOCHS; i++) {
        const double room = LOSS_SHARE * wanted[i] + FALL_SHARE * fabsf(wanted[0] - wanted[i]);
        if (!(fabsf(losses[i] - wanted[i]) <= room)) {
            return WORKLOAD_FAIL(error, "the loss of epoch %d is %.7g, not within %.1e of %.7g",
                                 i + 1, losses[i], room, wanted[i]);
        }
    }
    return true;
}

const workload_steps MLP_STEPS = {make_lesson, discard_lesson, open_training,
                                  train,       close_training, compare_losses};
