/* A detector, and its part in a pipeline: from one image to its faces. */
#ifndef FACE_DETECT_H
#define FACE_DETECT_H

#include <clml/face.h>

#include "pipeline/pipeline.h"

struct clml_face_detector {
    sched_dispatcher dispatcher;
    clml_face_options options;        /* Of the batch or pipeline that is running. */
    size_t image_room;                /* The most pixels that every device holds at once. */
    const clml_face_network *network; /* NULL if it has cascades. */
    clml_face_network *default_network;
    clml_cascade *default_cascade;
    size_t cascade_count;
    const clml_cascade *cascades[];
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_face_detector, clml_face_detector_destroy)

/* Chooses the devices and compiles for them, once the cascades are set. */
clml_status face_detector_open(clml_face_detector *detector, clml_context *context,
                               clml_error *error);

pipeline_module face_pipeline_module(clml_face_detector *detector);

#endif
