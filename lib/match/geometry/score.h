/* Scoring hypotheses against matches: the part of RANSAC that runs in the reference or on a device.
 */
#ifndef MATCH_GEOMETRY_SCORE_H
#define MATCH_GEOMETRY_SCORE_H

#include <clml/context.h>

#include "match/geometry/frame.h"

/* One pair's hypotheses of one wave. */
typedef struct score_request {
    const clml_point_pair *pairs;
    size_t count;
    const pair_frame *frame;
    const verify_matrix *matrices;
    size_t hypotheses;
    int32_t *costs; /* For each hypothesis, the sum of verify_cost over the matches. */
} score_request;

enum {
    SCORE_EVERY_COST = -1
};

/* Only a cost below `record` and below all before it is exact. It gives up on any other, which is
 * then no lower than the least of those. With a record of SCORE_EVERY_COST it never gives up. */
clml_status score_in_reference(verify_residual residual, const score_request *request,
                               int32_t record, clml_error *error);

/* The kernel, stream and buffers on a context's first device. One thread at a time. */
typedef struct device_scorer device_scorer;

/* `*out` needs device_scorer_destroy even if this fails. */
clml_status device_scorer_create(clml_context *context, verify_residual residual,
                                 device_scorer **out, clml_error *error);
void device_scorer_destroy(device_scorer *scorer);
void device_scorer_release_buffers(device_scorer *scorer);

/* Every request has a match and a hypothesis at least. */
clml_status device_scorer_run(device_scorer *scorer, const score_request *requests, size_t count,
                              clml_error *error);

#endif
