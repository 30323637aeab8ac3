/* The work of training or predicting, from which a context chooses its device. */
#include <clml/estimate.h>

#include "core/error.h"
#include "core/options.h"
#include "mlp/model/init.h"
#include "runtime/runtime.h"

/* The reference's time for one weight and one row, in an epoch. */
static const double WEIGHT_SECONDS = 3e-9;
/* Its times for one row of a prediction: for each weight, and for each unit's activation. */
static const double FORWARD_WEIGHT_SECONDS = 4e-10;
static const double FORWARD_UNIT_SECONDS = 2e-8;

clml_status clml_mlp_estimate(clml_job *job, const clml_dataset *dataset,
                              const clml_mlp_options *options, uint64_t epochs, clml_error *error)
{
    REQUIRE(job, error);
    REQUIRE(dataset, error);
    clml_mlp_options settings = CLML_MLP_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_mlp_options", error));
    clml_mlp_model shape = {0};
    TRY(mlp_choose_widths(&dataset->info, &settings, &shape, error));
    /* The same on every rank, so that all choose the same kind of device. */
    const size_t rows = size_div_up(dataset->info.total_rows, dataset->rank_count);
    rt_job_add(job, (double)model_weights(&shape) * (double)rows * (double)epochs * WEIGHT_SECONDS);
    return CLML_OK;
}

clml_status clml_mlp_predict_estimate(clml_job *job, const clml_mlp_model *model, uint64_t rows,
                                      clml_error *error)
{
    REQUIRE(job, error);
    REQUIRE(model, error);
    const double row_seconds = (double)model_weights(model) * FORWARD_WEIGHT_SECONDS +
                               (double)model_neurons(model) * FORWARD_UNIT_SECONDS;
    rt_job_add(job, (double)rows * row_seconds);
    return CLML_OK;
}
