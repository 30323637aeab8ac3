#include "mlp/collectives.h"

#include <stdlib.h>
#include <zlib.h>

#include "core/checksum.h"
#include "core/error.h"
#include "core/ranks.h"

enum {
    PARTS = 2 /* Training rows and validation rows. */
};

typedef struct checksum {
    uint64_t value;
    uint64_t bytes;
} checksum;

typedef struct rank_rows {
    uint64_t counts[PARTS];
    checksum inputs[PARTS];
    checksum targets[PARTS];
} rank_rows;

static uLong add_bytes(uLong sum, const void *data, size_t bytes)
{
    return bytes > 0 ? crc32_z(sum, data, bytes) : sum;
}

static checksum sum_rows(const void *rows, size_t width, size_t first, size_t count,
                         size_t thread_limit)
{
    const size_t row_bytes = width * sizeof(float);
    return (checksum){
        checksum_of((const char *)rows + first * row_bytes, count * row_bytes, thread_limit),
        count * row_bytes};
}

static rank_rows describe_rows(const clml_dataset_info *data, size_t thread_limit)
{
    const void *targets = data->labels ? (const void *)data->labels : data->targets;
    rank_rows own = {.counts = {data->row_count - data->validation_rows, data->validation_rows}};
    for (size_t part = 0, first = 0; part < PARTS; first += own.counts[part++]) {
        own.inputs[part] =
            sum_rows(data->inputs, data->input_count, first, own.counts[part], thread_limit);
        own.targets[part] = sum_rows(targets, data->labels ? 1 : data->output_count, first,
                                     own.counts[part], thread_limit);
    }
    return own;
}

static uint64_t append_checksum(uint64_t before, checksum next)
{
    return next.bytes > 0 ? crc32_combine(before, next.value, (z_off_t)next.bytes) : before;
}

static mlp_global_rows add_up(const rank_rows *all, size_t count)
{
    mlp_global_rows global = {0};
    for (size_t rank = 0; rank < count; rank++) {
        global.training_rows += all[rank].counts[0];
        global.validation_rows += all[rank].counts[1];
    }
    uint64_t inputs = (uint32_t)global.validation_rows;
    uint64_t targets = 0;
    for (size_t part = 0; part < PARTS; part++) {
        for (size_t rank = 0; rank < count; rank++) {
            inputs = append_checksum(inputs, all[rank].inputs[part]);
            targets = append_checksum(targets, all[rank].targets[part]);
        }
    }
    global.data_hash = inputs << 32 | targets;
    return global;
}

clml_status mlp_count_global_rows(const clml_ranks *ranks, const clml_dataset_info *data,
                                  size_t thread_limit, mlp_global_rows *out, clml_error *error)
{
    const rank_rows own = describe_rows(data, thread_limit);
    g_auto(array) all = {0};
    TRY(ranks_gather(ranks, &own, sizeof own, true, &all, error));
    *out = add_up(all.items, ranks->count);
    return CLML_OK;
}

/* The fill values are left out, since they play no part in training. */
static uLong add_scaling(uLong sum, const array *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        mlp_column column = *column_at(columns, i);
        column.fill = 0;
        sum = add_bytes(sum, &column, sizeof column);
    }
    return sum;
}

static uLong add_strings(uLong sum, const string_list *list)
{
    return add_bytes(sum, list->text.items, list->text.count);
}

static uLong hash_encoding(const mlp_encoding *encoding)
{
    const uLong scaling = add_scaling(add_scaling(0, &encoding->columns), &encoding->targets);
    return add_strings(add_strings(scaling, &encoding->categories), &encoding->labels);
}

static uLong hash_checkpoint(const clml_mlp_model *model)
{
    const mlp_checkpoint *state = &model->checkpoint;
    uLong sum = add_bytes(0, model->widths, sizeof model->widths);
    sum = add_bytes(sum, &state->settings, sizeof state->settings);
    sum = add_bytes(sum, &state->stopping, sizeof state->stopping);
    sum = add_bytes(sum, state->class_weights, model_outputs(model) * sizeof(float));
    return add_bytes(sum, state->arrays, MLP_ARRAYS * model_weights(model) * sizeof(float));
}

clml_status mlp_check_ranks_agree(const clml_ranks *ranks, const clml_dataset *dataset,
                                  const clml_mlp_model *model, clml_error *error)
{
    if (ranks->count == 1) {
        return CLML_OK;
    }
    TRY(ranks_check_same(ranks, hash_encoding(&dataset->encoding),
                         "their rows' columns, scaling or classes", error));
    return ranks_check_same(ranks, hash_checkpoint(model), "the network or its settings", error);
}

clml_status mlp_set_loss_scales(mlp_problem *problem, clml_error *error)
{
    double totals[PARTS] = {0};
    for (size_t row = 0; row < problem->data->row_count; row++) {
        totals[row >= mlp_training_rows(problem)] += mlp_row_weight(problem, row);
    }
    TRY(ranks_sum(problem->ranks, totals, PARTS, CLML_DOUBLE, error));
    problem->training_scale = 1 / totals[0];
    problem->validation_scale = totals[1] > 0 ? 1 / totals[1] : 0;
    return CLML_OK;
}

clml_status mlp_end_epoch(const mlp_problem *problem, float *sums, mlp_early_stopping *stopping,
                          clml_mlp_record *record, mlp_step_flags *flags, clml_error *error)
{
    const size_t count = mlp_sum_count(problem);
    TRY(ranks_sum(problem->ranks, sums, count, CLML_FLOAT, error));
    *record = (clml_mlp_record){sums[count - MLP_LOSSES], sums[count - 1]};
    const mlp_early_stopping before = *stopping;
    *stopping = mlp_early_stopping_next(problem->settings, before, record->training_loss,
                                        record->validation_loss);
    *flags = (mlp_step_flags){record->training_loss > before.last_loss,
                              stopping->best_epoch == before.epochs};
    return CLML_OK;
}

clml_status clml_mlp_balance_classes(const clml_dataset *dataset, const clml_ranks *ranks,
                                     float *class_weights, size_t count, clml_error *error)
{
    REQUIRE(dataset, error);
    REQUIRE(class_weights, error);
    const clml_dataset_info *data = &dataset->info;
    if (!data->labels || count != data->output_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%zu class weights were asked for, but the dataset has %zu classes", count,
                    data->labels ? data->output_count : 0);
    }
    clml_ranks all;
    TRY(ranks_read(ranks, &all, error));
    g_autofree uint64_t *rows = calloc(count + 1, sizeof *rows); /* Of each class, then of all. */
    if (!rows) {
        return FAIL_MEMORY(error, "the class weights");
    }
    for (size_t row = 0; row < data->row_count - data->validation_rows; row++) {
        if (data->labels[row] < count) {
            rows[data->labels[row]]++;
            rows[count]++;
        }
    }
    TRY(ranks_sum(&all, rows, count + 1, CLML_UINT64, error));
    for (size_t i = 0; i < count; i++) {
        class_weights[i] =
            (float)((double)rows[count] / (double)count / (double)size_max(rows[i], 1));
    }
    return CLML_OK;
}
