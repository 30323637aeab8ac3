/* The steps of a RANSAC search, for a caller that has the waves of several searches scored at once.
 */
#ifndef MATCH_GEOMETRY_WAVES_H
#define MATCH_GEOMETRY_WAVES_H

#include "core/sizes.h"
#include "match/geometry/ransac.h"
#include "match/geometry/score.h"

/* Start it as {0}. */
typedef struct ransac_run {
    ransac_search search;
    pair_frame frame;
    int32_t record; /* The lowest score so far. */
    /* The current wave: a ransac_hypothesis, a verify_matrix and an int32_t for each hypothesis. */
    array hypotheses;
    array matrices;
    array costs;
} ransac_run;

/* Checks the matches. The run needs ransac_run_clear even if this fails. */
clml_status ransac_run_start(ransac_run *run, const ransac_settings *settings,
                             const clml_point_pair *pairs, size_t count, clml_error *error);
void ransac_run_clear(ransac_run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ransac_run, ransac_run_clear)

/* Refines the best hypotheses of the last wave, which must have been scored, and draws the next.
 * If that has no hypotheses, the search is over and needs no further call. */
clml_status ransac_run_advance(ransac_run *run, score_request *wave, clml_error *error);

clml_status ransac_run_finish(ransac_run *run, void **result, clml_error *error);

#endif
