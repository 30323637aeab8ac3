/* The detector's public entry points. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "core/sizes.h"
#include "face/detect.h"

OPTIONS_DEFINE(clml_face_options, CLML_FACE_OPTIONS_INIT, flags);

clml_status clml_face_detector_create_multi(clml_context *context,
                                            const clml_cascade *const *cascades, size_t count,
                                            clml_face_detector **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    REQUIRE(cascades, error);
    if (count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a detector needs at least one cascade");
    }
    clml_face_detector *detector =
        calloc(1, size_add(sizeof *detector, size_mul(count, sizeof(clml_cascade *))));
    if (!detector) {
        return FAIL_MEMORY(error, "a detector");
    }
    detector->cascade_count = count;
    clml_status status = CLML_OK;
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        if (!cascades[i] && !detector->default_cascade) {
            status = clml_cascade_load_default(&detector->default_cascade, error);
        }
        detector->cascades[i] = cascades[i] ? cascades[i] : detector->default_cascade;
    }
    if (status == CLML_OK) {
        status = face_detector_open(detector, context, error);
    }
    if (status != CLML_OK) {
        clml_face_detector_destroy(detector);
        return status;
    }
    *out = detector;
    return CLML_OK;
}

clml_status clml_face_detector_create(clml_context *context, const clml_cascade *cascade,
                                      clml_face_detector **out, clml_error *error)
{
    return clml_face_detector_create_multi(context, &cascade, 1, out, error);
}

void clml_face_detector_destroy(clml_face_detector *detector)
{
    if (detector) {
        sched_dispatcher_end(&detector->dispatcher);
        clml_cascade_destroy(detector->default_cascade);
        clml_face_network_destroy(detector->default_network);
        free(detector);
    }
}

static clml_status set_options(clml_face_detector *detector, const clml_face_options *options,
                               clml_error *error)
{
    detector->options = (clml_face_options)CLML_FACE_OPTIONS_INIT;
    TRY(options_read(&detector->options, options, "clml_face_options", error));
    if (detector->options.flags & ~(detector->network ? CLML_FACE_EVERYWHERE : 0)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "flags must be 0, or for a network CLML_FACE_EVERYWHERE");
    }
    return CLML_OK;
}

clml_status clml_face_start_pipeline(clml_face_detector *detector, const clml_face_options *options,
                                     clml_pipeline *pipeline, clml_error *error)
{
    REQUIRE(detector, error);
    TRY(set_options(detector, options, error));
    const pipeline_module module = face_pipeline_module(detector);
    return pipeline_start(pipeline, detector->dispatcher.context, &module, error);
}

clml_status clml_face_detect_batch(clml_face_detector *detector, const clml_image *images,
                                   size_t count, const clml_face_options *options, clml_faces **out,
                                   clml_error *error)
{
    if (count == 0) {
        return CLML_OK;
    }
    REQUIRE(out, error);
    memset((void *)out, 0, count * sizeof(clml_faces *));
    REQUIRE(detector, error);
    REQUIRE(images, error);
    TRY(set_options(detector, options, error));
    const pipeline_module module = face_pipeline_module(detector);
    return pipeline_run_batch(&module, images, count, detector->options.progress,
                              detector->options.progress_user, (void **)out, error);
}

clml_status clml_face_detect(clml_face_detector *detector, const clml_image *image,
                             const clml_face_options *options, clml_faces **out, clml_error *error)
{
    return clml_face_detect_batch(detector, image, 1, options, out, error);
}
