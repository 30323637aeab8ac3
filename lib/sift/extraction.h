/* A worker of an extractor: it takes one image after another through a backend. */
#ifndef SIFT_EXTRACTION_H
#define SIFT_EXTRACTION_H

#include <clml/sift.h>

#include "sift/model/scales.h"

typedef struct sift_extraction sift_extraction;

/* The contexts are as in sift_backend. The options must outlive the extraction, which needs
 * sift_extraction_destroy if `*out` is set. */
clml_status sift_extraction_create(clml_context *shared, clml_context *own,
                                   const clml_sift_options *options, void **out, clml_error *error);
/* Frees the device memory that it keeps between images. */
void sift_extraction_release_buffers(void *extraction);
void sift_extraction_destroy(void *extraction);

/* As clml_sift_extract and clml_sift_describe, without progress. */
clml_status sift_extract(sift_extraction *sift, const clml_image *image, const clml_image *mask,
                         clml_features **out, clml_error *error);
clml_status sift_describe(sift_extraction *sift, const clml_image *image,
                          const clml_keypoint *keypoints, size_t count, clml_features **out,
                          clml_error *error);
/* For valid keypoints that all lie on base planes, or of which none does. See given.c. */
clml_status sift_describe_kind(sift_extraction *sift, const clml_image *image, bool are_on_bases,
                               const clml_keypoint *keypoints, size_t count, clml_features **out,
                               clml_error *error);

#endif
