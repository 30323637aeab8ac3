/* facedetect on one YUV4MPEG2 video. */
#ifndef FACEDETECT_VIDEO_H
#define FACEDETECT_VIDEO_H

#include <stdio.h>

#include "common/inputs.h"
#include "facedetect/settings.h"

/* Tells video from an image by the first byte, which stays unread. */
bool video_is_next(FILE *stream);

/* `stream` is the only input, open. */
exit_status video_run(const settings *given, const inputs *sources, FILE *stream);

#endif
