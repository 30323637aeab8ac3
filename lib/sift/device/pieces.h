/* An image whose pyramid is never whole: each octave passes through one device or several in
 * pieces, and only the next octave's base is kept, in a shared buffer. Every pixel gets the
 * arithmetic that it would in a whole pyramid, so a device's features are the same bytes. */
#ifndef SIFT_DEVICE_PIECES_H
#define SIFT_DEVICE_PIECES_H

#include "sift/model/features.h"
#include "sift/model/scales.h"

typedef struct sift_request {
    const sift_scales *scales;
    clml_image gray; /* Packed, with at least one octave. */
    clml_context *context;
} sift_request;

/* Whether the context's devices together are faster than one that holds the whole pyramid. */
clml_status sift_pieces_repay(const sift_request *request, bool *do_repay, clml_error *error);

/* All features, in the order of a result. */
clml_status sift_pieces_extract(const sift_request *request, features_block **out,
                                clml_error *error);
/* For keypoints that name their planes. */
clml_status sift_pieces_describe(const sift_request *request, const clml_keypoint *keypoints,
                                 size_t count, uint8_t *descriptors, clml_error *error);

#endif
