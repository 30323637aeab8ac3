/* The reference's time for matching. */
#include <clml/estimate.h>

#include "core/error.h"
#include "runtime/runtime.h"

static const double PAIR_SECONDS = 15e-9;

clml_status clml_match_estimate(clml_job *job, uint64_t pairs, clml_error *error)
{
    REQUIRE(job, error);
    rt_job_add(job, (double)pairs * PAIR_SECONDS);
    return CLML_OK;
}
