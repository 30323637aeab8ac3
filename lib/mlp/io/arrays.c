/* Making datasets from arrays. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "core/ranks.h"
#include "mlp/io/scaling.h"
#include "mlp/model/model.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the pointer's size is meant. */
OPTIONS_DEFINE(clml_dataset_arrays, CLML_DATASET_ARRAYS_INIT, model);

/* The caller's inputs or targets, in one of two types. */
typedef struct matrix {
    const float *floats;
    const double *doubles;
    size_t width;
} matrix;

static matrix inputs_of(const clml_dataset_arrays *given)
{
    return (matrix){given->inputs, given->double_inputs, given->input_count};
}

static matrix targets_of(const clml_dataset_arrays *given)
{
    return (matrix){given->targets, given->double_targets, given->output_count};
}

static bool is_given(matrix values)
{
    return values.floats || values.doubles;
}

static double value_at(matrix values, size_t row, size_t column)
{
    const size_t index = row * values.width + column;
    return values.floats ? values.floats[index] : values.doubles[index];
}

static clml_status check_values(matrix values, size_t rows, const char *what, clml_error *error)
{
    if (values.floats && values.doubles) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "give either %s or double_%s", what, what);
    }
    TRY(dataset_check_shape(rows, values.width, error));
    for (size_t r = 0; r < rows; r++) {
        for (size_t c = 0; c < values.width; c++) {
            const double value = value_at(values, r, c);
            if (!(fabs(value) <= FLT_MAX)) {
                return FAIL(error, CLML_ERROR_ARGUMENT, "%s[%zu], in row %zu, is %s", what,
                            r * values.width + c, r,
                            isfinite(value) ? "too large for a float" : "not finite");
            }
        }
    }
    return CLML_OK;
}

static clml_status check_labels(const clml_dataset_arrays *given, clml_error *error)
{
    TRY(dataset_check_shape(given->row_count, given->output_count, error));
    for (size_t r = 0; r < given->row_count; r++) {
        const uint32_t label = given->labels[r];
        if (label >= given->output_count && !(given->model && label == CLML_LABEL_UNSEEN)) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "labels[%zu] is %u, but there are %zu classes",
                        r, label, given->output_count);
        }
    }
    return CLML_OK;
}

static clml_status check_class_names(const clml_dataset_arrays *given, clml_error *error)
{
    const clml_names names = given->class_names;
    bool is_valid = names.count == 0 || (given->labels && !given->model && names.items &&
                                         names.count == given->output_count);
    for (size_t i = 0; is_valid && i < names.count; i++) {
        is_valid = names.items[i] && g_utf8_validate(names.items[i], -1, NULL);
    }
    return is_valid ? CLML_OK
                    : FAIL(error, CLML_ERROR_ARGUMENT,
                           "class_names takes a name in UTF-8 for each class of a new dataset");
}

static clml_status check_model(const clml_dataset_arrays *given, clml_error *error)
{
    const clml_mlp_model *model = given->model;
    if (!mlp_takes_only_numbers(&model->encoding)) {
        return FAIL(
            error, CLML_ERROR_ARGUMENT,
            "the model has columns of categories or dates, so its rows must come as a table");
    }
    if (given->input_count != model_inputs(model) || given->output_count != model_outputs(model)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the rows have %zu inputs and %zu outputs, but the model has %zu and %zu",
                    given->input_count, given->output_count, model_inputs(model),
                    model_outputs(model));
    }
    if (model_classifies(model) ? is_given(targets_of(given)) : given->labels != NULL) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the model takes %s",
                    given->labels ? "targets, not labels" : "labels, not targets");
    }
    return CLML_OK;
}

static clml_status check_arrays(const clml_dataset_arrays *given, clml_error *error)
{
    if (!given->double_inputs) {
        REQUIRE(given->inputs, error);
    }
    const bool has_targets = is_given(targets_of(given));
    if (!given->model && !given->labels == !has_targets) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "give either labels or targets");
    }
    if (given->flags & ~(CLML_DATASET_UNSCALED | CLML_DATASET_SMALL)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "flags has unknown bits");
    }
    if (given->validation_rows >= given->row_count || !given->input_count || !given->output_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a dataset needs a training row, an input and an output");
    }
    TRY(given->model ? check_model(given, error) : CLML_OK);
    TRY(given->labels ? check_labels(given, error) : CLML_OK);
    TRY(check_values(inputs_of(given), given->row_count, "inputs", error));
    TRY(has_targets ? check_values(targets_of(given), given->row_count, "targets", error)
                    : CLML_OK);
    return check_class_names(given, error);
}

/* A model brings its own scaling. */
static void measure_rows(const clml_dataset_arrays *given, matrix values, moments *seen)
{
    for (size_t r = 0; !given->model && r < given->row_count - given->validation_rows; r++) {
        if (values.floats) {
            moments_add_row(seen, values.floats + r * values.width, values.width);
        } else {
            moments_add_double_row(seen, values.doubles + r * values.width, values.width);
        }
    }
}

static clml_status copy_inputs(clml_dataset *set, const clml_dataset_arrays *given,
                               clml_error *error)
{
    const matrix values = inputs_of(given);
    TRY(dataset_allocate_inputs(set, values.width, error));
    measure_rows(given, values, set->input_moments);
    TRY(dataset_describe_inputs(
        set, given->flags & CLML_DATASET_UNSCALED ? SCALING_NONE : SCALING_INPUT, error));
    const mlp_column *columns = set->encoding.columns.items;
    for (size_t r = 0; r < given->row_count; r++) {
        float *own = dataset_own_inputs(set, r);
        for (size_t c = 0; own && c < values.width; c++) {
            own[c] = mlp_scale(&columns[c], value_at(values, r, c));
        }
    }
    return CLML_OK;
}

static clml_status name_outputs(mlp_encoding *encoding, const clml_dataset_arrays *given,
                                clml_error *error)
{
    encoding->task = given->labels ? CLML_TASK_CLASSIFY : CLML_TASK_REGRESS;
    if (!given->labels) {
        return strings_add_numbers(&encoding->target_names, "output ", 1, given->output_count,
                                   error);
    }
    TRY(strings_add_text(&encoding->target_names, "label", error));
    for (size_t i = 0; i < given->class_names.count; i++) {
        TRY(strings_add_text(&encoding->labels, given->class_names.items[i], error));
    }
    return given->class_names.count > 0
               ? CLML_OK
               : strings_add_numbers(&encoding->labels, "", 0, given->output_count, error);
}

static clml_status copy_labels(clml_dataset *set, const clml_dataset_arrays *given,
                               clml_error *error)
{
    TRY(dataset_allocate_labels(set, error));
    for (size_t r = 0; r < given->row_count; r++) {
        dataset_put_label(set, r, given->labels[r]);
        set->info.unseen_labels += given->labels[r] == CLML_LABEL_UNSEEN;
    }
    return CLML_OK;
}

static clml_status copy_targets(clml_dataset *set, const clml_dataset_arrays *given,
                                clml_error *error)
{
    const matrix values = targets_of(given);
    TRY(dataset_allocate_targets(set, error));
    measure_rows(given, values, set->target_moments);
    for (size_t r = 0; r < given->row_count; r++) {
        for (size_t c = 0; c < values.width; c++) {
            dataset_put_target(set, r, c, value_at(values, r, c));
        }
    }
    return dataset_scale_targets(
        set, given->flags & CLML_DATASET_UNSCALED ? SCALING_NONE : SCALING_TARGET, error);
}

static clml_status copy_arrays(clml_dataset *set, const clml_dataset_arrays *given,
                               const clml_ranks *ranks, clml_error *error)
{
    set->info.total_rows = given->row_count;
    set->info.total_validation_rows = given->validation_rows;
    set->info.output_count = given->output_count;
    set->info.is_small = given->flags & CLML_DATASET_SMALL;
    dataset_choose_shard(set, ranks);
    TRY(given->model ? mlp_encoding_copy(&set->encoding, &given->model->encoding, error)
                     : name_outputs(&set->encoding, given, error));
    TRY(copy_inputs(set, given, error));
    TRY(given->labels ? copy_labels(set, given, error) : CLML_OK);
    TRY(is_given(targets_of(given)) ? copy_targets(set, given, error) : CLML_OK);
    for (size_t t = 0; t < strings_count(&set->encoding.target_names); t++) {
        TRY(dataset_add_column(set, strings_get(&set->encoding.target_names, t), CLML_COLUMN_TARGET,
                               error));
    }
    return CLML_OK;
}

clml_status clml_dataset_create(const clml_dataset_arrays *arrays, clml_dataset **out,
                                clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(arrays, error);
    clml_dataset_arrays given = CLML_DATASET_ARRAYS_INIT;
    TRY(options_read(&given, arrays, "clml_dataset_arrays", error));
    TRY(check_arrays(&given, error));
    clml_ranks ranks;
    TRY(ranks_read(given.ranks, &ranks, error));
    clml_dataset *set = calloc(1, sizeof *set);
    if (!set) {
        return FAIL_MEMORY(error, "the dataset");
    }
    return dataset_finish(set, copy_arrays(set, &given, &ranks, error), out);
}
