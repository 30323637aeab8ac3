/* SIFT on an image whose pyramid does not fit one device, or is worth dividing between several.
 *
 * The octaves run one after another, each tile by tile, and only the next octave's base plane is
 * kept, in a shared buffer. A row of tiles is one task of the partition. Every pixel goes through
 * the same arithmetic as in a whole pyramid, so a device gives the same bytes either way. */
#ifndef SIFT_DEVICE_TILED_H
#define SIFT_DEVICE_TILED_H

#include "sift/model/features.h"
#include "sift/model/scales.h"

typedef struct sift_request {
    const sift_scales *scales;
    clml_image gray; /* Packed, with at least one octave. */
    clml_context *context;
} sift_request;

/* Whether the context's devices together are faster than one that holds the whole pyramid. */
clml_status sift_tiled_pays_off(const sift_request *request, bool *pays_off, clml_error *error);

/* Detects and describes all features, sorted as clml_sift_extract promises. */
clml_status sift_tiled_extract(const sift_request *request, features_block **out,
                               clml_error *error);
/* Describes keypoints whose octave and layer are set. */
clml_status sift_tiled_describe(const sift_request *request, const clml_keypoint *keypoints,
                                size_t count, uint8_t *descriptors, clml_error *error);

#endif
