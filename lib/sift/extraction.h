/* One image after another, on a context's devices together or on the reference. */
#ifndef SIFT_EXTRACTION_H
#define SIFT_EXTRACTION_H

#include <clml/sift.h>

#include "sift/model/scales.h"

typedef struct sift_extraction sift_extraction;

/* `lead` is the member of `team` that takes the images that are not divided, or `team` itself. The
 * options and the scales must outlive it. */
clml_status sift_extraction_create(clml_context *team, clml_context *lead,
                                   const clml_sift_options *options, const sift_scales *scales,
                                   sift_extraction **out, clml_error *error);
/* Accepts NULL. */
/* The device memory that it keeps between images. Accepts NULL. */
void sift_extraction_release_buffers(sift_extraction *sift);
void sift_extraction_destroy(sift_extraction *sift);

/* As clml_sift_extract and clml_sift_describe, without progress. Given keypoints are
 * checked ones, of the kind that the scales are for. */
clml_status sift_extract(sift_extraction *sift, const clml_image *image, const clml_image *mask,
                         clml_features **out, clml_error *error);
clml_status sift_describe(sift_extraction *sift, const clml_image *image,
                          const clml_keypoint *keypoints, size_t count, clml_features **out,
                          clml_error *error);

#endif
