/* The work of a training run, from which a context chooses its device. */
#include <clml/estimate.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "mlp/model/init.h"
#include "runtime/runtime.h"

/* The reference's time for one weight and one row, in an epoch. */
static const double WEIGHT_SECONDS = 3e-9;

clml_status clml_mlp_estimate(clml_job *job, const clml_dataset *dataset,
                              const clml_mlp_options *options, uint64_t epochs, clml_error *error)
{
    REQUIRE(job, error);
    REQUIRE(dataset, error);
    clml_mlp_options settings = CLML_MLP_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_mlp_options", error));
    const clml_dataset_info *data = clml_dataset_get_info(dataset);
    clml_mlp_info shape = {0};
    const clml_status status = mlp_choose_widths(data, &settings, &shape, error);
    if (status == CLML_OK) {
        const double weights = (double)mlp_weight_count(shape.widths, shape.layer_count);
        /* The same on every rank, so that all choose the same kind of device. */
        const size_t rows = size_div_up(data->total_rows, dataset->rank_count);
        rt_job_add(job, weights * (double)rows * (double)epochs * WEIGHT_SECONDS);
    }
    free((void *)shape.widths);
    return status;
}
