/* Creating and destroying a model, and reading its shape and names. */
#include "mlp/model/model.h"

#include <stdlib.h>

#include "core/error.h"

clml_status mlp_model_create(clml_mlp_model **out, clml_error *error)
{
    *out = calloc(1, sizeof **out);
    return *out ? CLML_OK : FAIL_MEMORY(error, "the network");
}

void clml_mlp_model_destroy(clml_mlp_model *model)
{
    if (!model) {
        return;
    }
    free((void *)model->info.records);
    mlp_encoding_free(&model->encoding);
    free(model->weights);
    free(model->neurons);
    free(model->checkpoint.class_weights);
    free(model->checkpoint.arrays);
    free(model);
}

const clml_mlp_info *clml_mlp_model_get_info(const clml_mlp_model *model)
{
    return model ? &model->info : NULL;
}

size_t clml_mlp_model_column_count(const clml_mlp_model *model)
{
    return model ? model->encoding.columns.count : 0;
}

const char *clml_mlp_model_column_name(const clml_mlp_model *model, size_t column)
{
    return model ? strings_get_or_null(&model->encoding.column_names, column) : NULL;
}

clml_mlp_column_kind clml_mlp_model_column_kind(const clml_mlp_model *model, size_t column)
{
    const uint64_t date = column < clml_mlp_model_column_count(model)
                              ? column_at(&model->encoding.columns, column)->date.kind
                              : MLP_NO_DATE;
    if (date) {
        return date == MLP_CLOCK ? CLML_MLP_TIME : CLML_MLP_DATE;
    }
    return clml_mlp_model_category_count(model, column) ? CLML_MLP_CATEGORY : CLML_MLP_NUMBER;
}

size_t clml_mlp_model_category_count(const clml_mlp_model *model, size_t column)
{
    if (column >= clml_mlp_model_column_count(model)) {
        return 0;
    }
    return (size_t)column_at(&model->encoding.columns, column)->category_count;
}

const char *clml_mlp_model_category(const clml_mlp_model *model, size_t column, size_t category)
{
    if (category >= clml_mlp_model_category_count(model, column)) {
        return NULL;
    }
    category += mlp_column_index(&model->encoding, column)->first;
    return strings_get(&model->encoding.categories, category);
}

size_t clml_mlp_model_output_count(const clml_mlp_model *model)
{
    return model ? model_outputs(model) : 0;
}

size_t clml_mlp_model_target_count(const clml_mlp_model *model)
{
    return model ? strings_count(&model->encoding.target_names) : 0;
}

const char *clml_mlp_model_target_name(const clml_mlp_model *model, size_t target)
{
    return model ? strings_get_or_null(&model->encoding.target_names, target) : NULL;
}

const char *clml_mlp_model_label(const clml_mlp_model *model, size_t label)
{
    return model ? strings_get_or_null(&model->encoding.labels, label) : NULL;
}

clml_activation clml_mlp_model_activation(const clml_mlp_model *model)
{
    return model ? model->activation : CLML_ACTIVATION_TANH;
}
