/* facedetect on still images. */
#ifndef FACEDETECT_IMAGES_H
#define FACEDETECT_IMAGES_H

#include <stdio.h>

#include "common/inputs.h"
#include "facedetect/settings.h"

/* `only_stream` is the input, open, or NULL in a batch. */
exit_status images_run(const settings *given, const inputs *sources, FILE *only_stream);

#endif
