/* Geometric verification of many pairs of images at once, on a context's devices or in the C
 * reference. A pair's result is that of ransac_find, whatever the device and the batch. */
#ifndef MATCH_GEOMETRY_VERIFIER_H
#define MATCH_GEOMETRY_VERIFIER_H

#include <clml/context.h>

#include "match/geometry/ransac.h"

/* Any number of threads may share one. Each does the host's part of its own batch. */
typedef struct verifier verifier;

typedef struct verify_job {
    const clml_point_pair *pairs;
    size_t count;
    void *result; /* The model's public result, such as a clml_homography. The caller frees it. */
} verify_job;

/* Compiles the model's kernel. */
clml_status verifier_create(clml_context *context, const ransac_settings *settings, verifier **out,
                            clml_error *error);
void verifier_destroy(verifier *shared);

/* Sets each job's result. If it fails, those that were not finished are NULL. A job whose points
 * are refused fails it only after all earlier jobs are finished. */
clml_status verifier_run(verifier *shared, verify_job *jobs, size_t count, clml_error *error);

#endif
