#include "mlp/model.h"

#include <stdlib.h>

void clml_mlp_model_destroy(clml_mlp_model *model)
{
    if (!model) {
        return;
    }
    free((void *)model->info.widths);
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
