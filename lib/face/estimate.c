/* The reference's time for an image, from the windows that it scans. */
#include <clml/estimate.h>

#include "core/error.h"
#include "core/options.h"
#include "face/model/cascade.h"
#include "face/model/levels.h"
#include "face/search.h"
#include "runtime/runtime.h"

/* For the stock face cascades on photos. */
static const double HAAR_WINDOW_SECONDS = 550e-9;
static const double LBP_WINDOW_SECONDS = 200e-9;
static const double NETWORK_PIXEL_SECONDS = 1.3e-6;

clml_status clml_face_estimate(clml_job *job, const clml_cascade *cascade, uint32_t width,
                               uint32_t height, const clml_face_options *options, clml_error *error)
{
    REQUIRE(job, error);
    clml_face_options settings = CLML_FACE_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_face_options", error));
    g_autoptr(clml_cascade) built_in = NULL;
    if (!cascade) {
        TRY(clml_cascade_load_default(&built_in, error));
    }
    const clml_cascade_info *info = clml_cascade_get_info(cascade ? cascade : built_in);
    g_auto(array) levels = {0};
    TRY(face_levels_list(info, width, height, &settings, &levels, error));
    rt_job_add(job,
               face_levels_windows(&levels) *
                   (info->kind == CLML_CASCADE_LBP ? LBP_WINDOW_SECONDS : HAAR_WINDOW_SECONDS));
    return CLML_OK;
}

clml_status clml_face_network_estimate(clml_job *job, uint32_t width, uint32_t height,
                                       const clml_face_options *options, clml_error *error)
{
    REQUIRE(job, error);
    clml_face_options settings = CLML_FACE_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_face_options", error));
    const double pixels = settings.flags & CLML_FACE_EVERYWHERE
                              ? face_search_pixels(width, height, &settings)
                              : (double)width * height;
    rt_job_add(job, pixels * NETWORK_PIXEL_SECONDS);
    return CLML_OK;
}
