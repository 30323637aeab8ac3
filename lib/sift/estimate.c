/* The reference's time for extraction. */
#include <clml/estimate.h>
#include <math.h>

#include "core/error.h"
#include "core/options.h"
#include "runtime/runtime.h"

/* For each pixel of each plane of the first octave, at a typical photo's density of features. */
static const double SAMPLE_SECONDS = 55e-9;

clml_status clml_sift_estimate(clml_job *job, uint32_t width, uint32_t height,
                               const clml_sift_options *options, clml_error *error)
{
    REQUIRE(job, error);
    clml_sift_options settings = CLML_SIFT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_sift_options", error));
    const double side = fmax(width, height);
    const bool shrinks = settings.max_image_size > 0 && side > settings.max_image_size;
    const double scale = (shrinks ? settings.max_image_size / side : 1) *
                         (settings.doubling == CLML_SIFT_DOUBLING_NONE ? 1 : 2);
    const double samples = scale * width * scale * height * (settings.layers + 3.0);
    rt_job_add(job, samples * SAMPLE_SECONDS);
    return CLML_OK;
}
