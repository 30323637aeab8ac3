/* A detector that has a network in place of cascades. */
#ifndef FACE_NETWORK_DETECTOR_H
#define FACE_NETWORK_DETECTOR_H

#include "face/detect.h"

/* The pipeline's work on one image, which is one task for the dispatcher. */
clml_status network_detect(void *handle, const pipeline_call *call, clml_error *error);

#endif
