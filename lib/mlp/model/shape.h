/* The sizes and columns of a sound model. */
#ifndef MLP_MODEL_SHAPE_H
#define MLP_MODEL_SHAPE_H

#include "mlp/model.h"

static inline size_t model_inputs(const clml_mlp_model *model)
{
    return model->info.widths[0];
}

static inline size_t model_outputs(const clml_mlp_model *model)
{
    return model->info.widths[model->info.layer_count];
}

static inline size_t model_weights(const clml_mlp_model *model)
{
    return mlp_weight_count(model->info.widths, model->info.layer_count);
}

/* The units after the inputs. */
static inline size_t model_neurons(const clml_mlp_model *model)
{
    size_t count = 0;
    for (uint32_t l = 1; l <= model->info.layer_count; l++) {
        count = size_add(count, model->info.widths[l]);
    }
    return count;
}

static inline size_t model_widest(const clml_mlp_model *model)
{
    size_t widest = 1;
    for (uint32_t l = 0; l <= model->info.layer_count; l++) {
        widest = size_max(widest, model->info.widths[l]);
    }
    return widest;
}

static inline bool model_classifies(const clml_mlp_model *model)
{
    return model->info.task == CLML_TASK_CLASSIFY;
}

static inline const mlp_column *column_at(const array *columns, size_t index)
{
    return (const mlp_column *)columns->items + index;
}

/* How many inputs the column fills. */
static inline size_t column_width(const mlp_column *column)
{
    return column->category_count ? (size_t)column->category_count : 1;
}

#endif
