/* Many pairs in one launch. Each is one slab, so the device can also apply the ratio test and the
 * cross-check, and only the matches come back. */
#ifndef MATCH_DEVICE_WHOLE_PAIRS_H
#define MATCH_DEVICE_WHOLE_PAIRS_H

#include "match/device/worker.h"

/* The backend's match_pairs. */
clml_status match_whole_pairs(match_worker *worker, match_resident *resident, match_rules rules,
                              pair_batch *batch, clml_error *error);

#endif
