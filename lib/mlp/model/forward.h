/* The forward pass for predictions, on the host. It computes in doubles, in which float weights
 * times saturated values cannot overflow. */
#ifndef MLP_MODEL_FORWARD_H
#define MLP_MODEL_FORWARD_H

#include "mlp/model/model.h"

static inline double mlp_saturate(double value)
{
    const double below = value < MLP_SATURATION ? value : MLP_SATURATION;
    return below > -MLP_SATURATION ? below : -MLP_SATURATION;
}

static inline double mlp_unscale(const mlp_column *column, double value)
{
    return value / column->factor + column->mean;
}

/* The scratch memory that mlp_forward needs. */
static inline size_t mlp_forward_doubles(const clml_mlp_model *model, size_t rows)
{
    return size_mul(model_widest(model), 2 * rows);
}

/* `scratch` starts with the rows' encoded inputs. Returns the last layer's values, which lie in it
 * too. */
const double *mlp_forward(const clml_mlp_model *model, double *scratch, size_t rows);

/* Turns one row of the last layer's values into `outputs` and `label`, as for the public calls. */
void mlp_read_answer(const clml_mlp_model *model, const double *last, double *outputs,
                     uint32_t *label);

#endif
