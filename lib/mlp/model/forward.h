/* The network on the host. It computes in doubles, where float weights times saturated values
 * cannot overflow. */
#ifndef MLP_MODEL_FORWARD_H
#define MLP_MODEL_FORWARD_H

#include "mlp/model/model.h"

/* No unit goes past this, where mlp_scale cuts off the inputs too. */
#define MLP_SATURATION 1e18

static inline double mlp_saturate(double value)
{
    const double below = value < MLP_SATURATION ? value : MLP_SATURATION;
    return below > -MLP_SATURATION ? below : -MLP_SATURATION;
}

static inline double mlp_unscale(const mlp_column *column, double value)
{
    return value / column->factor + column->mean;
}

/* Room for `rows` rows, whose encoded inputs go at its start, one row after another. NULL if memory
 * is out; otherwise malloc's. */
double *mlp_forward_room(const clml_mlp_model *model, size_t rows);

/* Overwrites the room. `outputs` and `labels` are as for the public calls. */
void mlp_forward(const clml_mlp_model *model, double *room, size_t rows, double *outputs,
                 uint32_t *labels);

/* Refuses rows that the dataset lacks, and a dataset of other columns. */
clml_status mlp_check_rows(const clml_mlp_model *model, const clml_dataset *dataset, size_t first,
                           size_t count, clml_error *error);

#endif
