/* An image whose whole pyramid is on one device, where it stays until the next. */
#ifndef SIFT_DEVICE_WHOLE_H
#define SIFT_DEVICE_WHOLE_H

#include "sift/device/workspace.h"

/* Start it as {0} with its workspace opened. End it with sift_whole_empty, and close the workspace.
 */
typedef struct sift_whole {
    sift_workspace workspace;
    uint32_t width; /* What the plan is for; 0 while there is none. */
    uint32_t height;
    rt_buffer *image;
    rt_buffer *sort_spare;
} sift_whole;

/* Gives up the memory that depends on the image. The stream is idle. */
void sift_whole_empty(sift_whole *whole);

/* These do what their namesakes in sift/device.h say. */
clml_status sift_whole_load(sift_whole *whole, const clml_image *gray, clml_error *error);
clml_status sift_whole_build(sift_whole *whole, clml_error *error);
clml_status sift_whole_detect(sift_whole *whole, size_t *count, clml_error *error);

#endif
