/* The OpenCL backend, FACE_DEVICE: it runs a search as the passes of its plan. */
#ifndef FACE_DEVICE_DEVICE_H
#define FACE_DEVICE_DEVICE_H

#include "face/device/plan.h"

/* Turns face_link's union-find forest into cluster numbers. `labels` has room for `count`. */
face_labels face_label_hits(const face_pass_hit *hits, size_t count, uint32_t *labels);

#endif
