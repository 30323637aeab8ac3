/* Prediction on devices against the reference. */
#include <clml/estimate.h>
#include <math.h>

#include "mlp/model/dataset.h"
#include "mlp/training.h"

TestSuite(mlp_predictor, .timeout = 600);
TestSuite(kernels_mlp_predictor, .timeout = 900);

/* docs/mlp.md states it. */
static const double TOLERANCE = 1e-5;
/* Fused and layered, each as the device chooses and as on a GPU. */
static const char *const SCHEDULES[] = {"", "group=64,cache=on,local=32,vector=1", "fuse=off",
                                        "fuse=off,group=64,cache=on,local=32,vector=1"};

typedef struct sample {
    clml_dataset *dataset;
    clml_mlp_model *model;
    size_t rows;
    size_t width;
} sample;

typedef struct answers {
    double *outputs;
    uint32_t *labels;
} answers;

/* Two hidden layers, with random weights that keep the sums near 1. */
static sample make_sample(mlp_recipe recipe, uint32_t hidden, clml_activation activation)
{
    sample made = {mlp_test_dataset(recipe), NULL, recipe.rows, recipe.outputs};
    clml_mlp_options options = mlp_test_options((uint32_t[]){hidden, hidden + 2}, 2);
    options.activation = activation;
    clml_context *context = test_context("ref", NULL);
    made.model = mlp_test_train(context, made.dataset, &options, 0);
    clml_context_destroy(context);
    float *weight = made.model->weights;
    for (const uint32_t *width = made.model->widths; width[1]; width++) {
        for (size_t i = 0; i < ((size_t)width[0] + 1) * width[1]; i++) {
            *weight++ = (float)(g_rand_double_range(test_random(), -2, 2) / sqrt(width[0]));
        }
    }
    return made;
}

/* The first layer has each of FANN's functions, and the others all but those that jump. */
static sample make_imported(size_t rows)
{
    sample made = make_sample((mlp_recipe){rows, 0, 3, NEURON_FUNCTIONS, true}, NEURON_FUNCTIONS,
                              CLML_ACTIVATION_TANH);
    made.model->info.is_imported = true;
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): a model has neurons. */
    made.model->neurons = calloc(model_neurons(made.model), sizeof(mlp_neuron));
    const float steepness[] = {0.5F, 1, 0, -0.25F, 20};
    for (size_t i = 0; i < model_neurons(made.model); i++) {
        const bool is_first = i < NEURON_FUNCTIONS;
        const uint32_t smooth = NEURON_GAUSSIAN + i % (NEURON_FUNCTIONS - NEURON_GAUSSIAN);
        made.model->neurons[i] =
            (mlp_neuron){is_first ? i : smooth, steepness[i % (is_first ? 2 : 3)]};
    }
    made.model->neurons[NEURON_FUNCTIONS] = (mlp_neuron){NEURON_ELLIOT, steepness[3]};
    made.model->neurons[NEURON_LINEAR].steepness = steepness[4]; /* It reaches the clamp. */
    return made;
}

static void free_sample(sample given)
{
    clml_mlp_model_destroy(given.model);
    clml_dataset_destroy(given.dataset);
}

static answers new_answers(sample given)
{
    return (answers){g_new0(double, given.width *given.rows), g_new0(uint32_t, given.rows)};
}

static void free_answers(answers made)
{
    g_free(made.outputs);
    g_free(made.labels);
}

/* In calls of `step` rows. Ends the context. */
static answers predict_on(clml_context *context, sample given, size_t step)
{
    const answers made = new_answers(given);
    clml_mlp_predictor *predictor;
    ASSERT_OK(clml_mlp_predictor_create(context, given.model, &predictor, &test_error));
    for (size_t first = 0; first < given.rows; first += step) {
        ASSERT_OK(clml_mlp_predict(predictor, given.dataset, first, MIN(step, given.rows - first),
                                   made.outputs + first * given.width, made.labels + first,
                                   &test_error));
    }
    clml_mlp_predictor_destroy(predictor);
    clml_context_destroy(context);
    return made;
}

static answers predict_without_context(sample given)
{
    const answers made = new_answers(given);
    ASSERT_OK(clml_mlp_model_predict_rows(given.model, given.dataset, 0, given.rows, made.outputs,
                                          made.labels, &test_error));
    return made;
}

/* The tolerance is relative to 1, or to a row's largest output. Frees `got`. */
static void assert_near(sample given, answers got, answers expected, double tolerance,
                        const char *what)
{
    cr_assert_arr_eq(got.labels, expected.labels, given.rows * sizeof *got.labels, "%s", what);
    for (size_t first = 0; first < given.rows * given.width; first += given.width) {
        double scale = 1;
        for (size_t i = first; i < first + given.width; i++) {
            scale = fmax(scale, fabs(expected.outputs[i]));
        }
        for (size_t i = first; i < first + given.width; i++) {
            if (!(fabs(got.outputs[i] - expected.outputs[i]) <= tolerance * scale)) {
                cr_assert_fail("%s: output %zu is %.9g, not %.9g", what, i, got.outputs[i],
                               expected.outputs[i]);
            }
        }
    }
    free_answers(got);
}

/* Frees the sample. */
static void check_schedules(sample given, const char *const *schedules, size_t count,
                            double tolerance)
{
    const answers expected = predict_without_context(given);
    for (size_t i = 0; i < count; i++) {
        assert_near(given, predict_on(test_context(test_device(), schedules[i]), given, given.rows),
                    expected, tolerance, schedules[i]);
    }
    free_answers(expected);
    free_sample(given);
}

static void check_agreement(sample given)
{
    check_schedules(given, SCHEDULES, COUNT_OF(SCHEDULES), TOLERANCE);
}

Test(mlp_predictor, every_activation_agrees_with_the_reference)
{
    for (int activation = 0; activation <= CLML_ACTIVATION_LINEAR; activation++) {
        check_agreement(make_sample((mlp_recipe){301, 0, 7, 5, activation % 2}, 13, activation));
    }
}

Test(mlp_predictor, every_function_of_fann_agrees_with_the_reference)
{
    check_schedules(make_imported(301), SCHEDULES + 1, 2, TOLERANCE); /* Fused and layered. */
}

Test(mlp_predictor, a_wide_network_agrees_with_the_reference)
{
    check_schedules(make_sample((mlp_recipe){150, 0, 270, 3, false}, 290, CLML_ACTIVATION_RELU),
                    SCHEDULES, 1, TOLERANCE);
}

Test(mlp_predictor, huge_values_are_clamped_as_on_the_reference)
{
    const sample given = make_sample((mlp_recipe){40, 0, 7, 5, true}, 13, CLML_ACTIVATION_LINEAR);
    for (size_t i = 0; i < model_weights(given.model); i++) {
        given.model->weights[i] = copysignf(1e15F, given.model->weights[i]);
    }
    float *inputs = (float *)given.dataset->info.inputs;
    for (size_t i = 0; i < given.rows * 7; i++) {
        inputs[i] = copysignf(FLT_MAX, inputs[i]);
    }
    /* With an odd number of equal terms, no sum is near 0. */
    check_agreement(given);
}

Test(mlp_predictor, weights_that_could_overflow_floats_stay_on_the_reference)
{
    const sample given = make_sample((mlp_recipe){40, 0, 7, 5, true}, 13, CLML_ACTIVATION_TANH);
    given.model->weights[0] = FLT_MAX;
    given.model->weights[13] = -FLT_MAX;
    check_schedules(given, SCHEDULES, 1, 0);
}

Test(mlp_predictor, close_calls_name_the_class_that_the_reference_names)
{
    const sample given = make_sample((mlp_recipe){301, 0, 7, 2, false}, 13, CLML_ACTIVATION_TANH);
    float *last = given.model->weights + mlp_weight_count(given.model->widths, 2);
    for (size_t i = 0; i <= given.model->widths[2]; i++) {
        last[2 * i + 1] = nextafterf(last[2 * i], i % 2 ? 9 : -9);
    }
    check_schedules(given, SCHEDULES, 1, 0);
}

Test(mlp_predictor, a_row_depends_on_neither_its_batch_nor_the_memory)
{
    /* Over two batches. */
    const sample given = make_sample((mlp_recipe){2301, 0, 250, 5, false}, 9, CLML_ACTIVATION_RELU);
    const char *const schedules[] = {"", "fuse=off"};
    const uint64_t limits[] = {600 << 10, 1200 << 10};
    for (size_t i = 0; i < COUNT_OF(schedules); i++) {
        const answers whole =
            predict_on(test_context(test_device(), schedules[i]), given, given.rows);
        assert_near(given, predict_on(test_context(test_device(), schedules[i]), given, 37), whole,
                    0, "small calls");
        clml_context *tight = test_limited_context(test_device(), schedules[i], limits[i]);
        assert_near(given, predict_on(tight, given, given.rows), whole, 0, "little memory");
        assert_near(given, predict_without_context(given), whole, TOLERANCE, "the reference");
        free_answers(whole);
    }
    free_sample(given);
}

Test(mlp_predictor, two_devices_give_what_one_gives)
{
    const char *devices = test_two_devices();
    const sample given = make_sample((mlp_recipe){2301, 0, 250, 5, true}, 9, CLML_ACTIVATION_TANH);
    const answers alone = predict_on(test_context(test_device(), ""), given, given.rows);
    assert_near(given, predict_on(test_context(devices, "split=even"), given, given.rows), alone, 0,
                "two devices");
    free_answers(alone);
    free_sample(given);
}

Test(mlp_predictor, weights_that_do_not_fit_the_device_are_refused)
{
    const sample given = make_sample((mlp_recipe){4, 0, 600, 2, true}, 600, CLML_ACTIVATION_TANH);
    clml_context *context = test_limited_context(test_device(), "", 1 << 20);
    clml_mlp_predictor *predictor;
    ASSERT_FAILS(clml_mlp_predictor_create(context, given.model, &predictor, &test_error),
                 CLML_ERROR_MEMORY, "the weights");
    cr_assert_null(predictor);
    clml_context_destroy(context);
    free_sample(given);
}

static clml_mlp_scores *score_on_threads(sample given, size_t threads)
{
    clml_context *context = test_reference_context(threads);
    clml_mlp_predictor *predictor;
    clml_mlp_scores *scores;
    ASSERT_OK(clml_mlp_predictor_create(context, given.model, &predictor, &test_error));
    ASSERT_OK(clml_mlp_score(predictor, given.dataset, 0, given.rows, NULL, &scores, &test_error));
    clml_mlp_predictor_destroy(predictor);
    clml_context_destroy(context);
    return scores;
}

Test(mlp_predictor, classes_are_counted_right_on_several_threads)
{
    const sample given = make_sample((mlp_recipe){70001, 0, 3, 3, false}, 2, CLML_ACTIVATION_TANH);
    const answers made = predict_without_context(given);
    uint64_t counts[3][3] = {{0}};
    for (size_t r = 0; r < given.rows; r++) {
        counts[given.dataset->info.labels[r]][made.labels[r]]++;
    }
    clml_mlp_scores *scores = score_on_threads(given, 3);
    cr_assert_eq(scores->row_count, given.rows);
    for (const clml_mlp_cell *cell = scores->cells; cell < scores->cells + scores->cell_count;
         cell++) {
        cr_assert_eq(cell->rows, counts[cell->actual][cell->predicted]);
    }
    clml_mlp_scores_free(scores);
    free_answers(made);
    free_sample(given);
}

Test(mlp_predictor, a_fit_is_right_and_the_same_on_any_threads)
{
    const sample given = make_sample((mlp_recipe){70001, 0, 3, 1, true}, 2, CLML_ACTIVATION_TANH);
    const answers made = predict_without_context(given);
    double sum = 0;
    double squares = 0;
    double errors = 0;
    for (size_t r = 0; r < given.rows; r++) {
        const double truth = given.dataset->info.true_targets[r];
        sum += truth;
        squares += truth * truth;
        errors += pow(made.outputs[r] - truth, 2);
    }
    clml_mlp_scores *one = score_on_threads(given, 1);
    clml_mlp_scores *several = score_on_threads(given, 3);
    cr_assert_arr_eq(&one->overall, &several->overall, sizeof one->overall);
    cr_assert_float_eq(one->overall.rmse, sqrt(errors / given.rows), 1e-10);
    cr_assert_float_eq(one->overall.r_squared, 1 - errors / (squares - sum * sum / given.rows),
                       1e-10);
    clml_mlp_scores_free(one);
    clml_mlp_scores_free(several);
    free_answers(made);
    free_sample(given);
}

Test(mlp_predictor, only_many_rows_are_worth_a_device)
{
    const sample given = make_sample((mlp_recipe){20, 0, 32, 10, false}, 64, CLML_ACTIVATION_TANH);
    clml_job job = {0};
    ASSERT_OK(clml_mlp_predict_estimate(&job, given.model, 1000, &test_error));
    cr_assert(job.kind != 0 && job.seconds < CLML_SHORT_JOB_SECONDS);
    ASSERT_OK(clml_mlp_predict_estimate(&job, given.model, 100000000, &test_error));
    cr_assert_gt(job.seconds, CLML_LONG_JOB_SECONDS);
    free_sample(given);
}

Test(kernels_mlp_predictor, fused_and_layered_agree_with_the_reference)
{
    const char *const schedules[] = {"group=16,cache=on", "fuse=off,cache=off,group=16"};
    check_schedules(make_sample((mlp_recipe){37, 0, 3, 2, false}, 3, CLML_ACTIVATION_RELU),
                    schedules, COUNT_OF(schedules), TOLERANCE);
}
