/* The reference's time for tensor operations. */
#include <clml/estimate.h>

#include "core/error.h"
#include "core/sizes.h"
#include "runtime/runtime.h"

/* Nanoseconds for each element: once, for each cell of its window, and for each of its rows and
 * columns. */
static const struct {
    double element, cell, side;
} COSTS[] = {
    [CLML_WORK_PRODUCTS] = {8, 0.6, 0},   [CLML_WORK_SEPARABLE] = {10, 0, 0.5},
    [CLML_WORK_MEDIAN] = {18, 0, 0.5},    [CLML_WORK_BILATERAL] = {6, 1.3, 0},
    [CLML_WORK_MORPHOLOGY] = {8, 0, 0.8}, [CLML_WORK_TEMPLATE] = {20, 0.3, 0},
    [CLML_WORK_STEREO] = {18, 1.8, 0},    [CLML_WORK_MOTION] = {6, 0.045, 0},
};

static const double NANOSECOND = 1e-9;

clml_status clml_tensor_estimate(clml_job *job, clml_tensor_work kind, uint64_t elements,
                                 uint64_t width, uint64_t height, clml_error *error)
{
    REQUIRE(job, error);
    if ((size_t)kind >= COUNT_OF(COSTS)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%d is not a kind of tensor work", (int)kind);
    }
    const double each = COSTS[kind].element + COSTS[kind].cell * (double)width * (double)height +
                        COSTS[kind].side * ((double)width + (double)height);
    rt_job_add(job, (double)elements * each * NANOSECOND);
    return CLML_OK;
}
