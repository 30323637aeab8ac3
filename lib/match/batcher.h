/* Matches batches of a list's pairs, on whichever of the context's devices is free. */
#ifndef MATCH_BATCHER_H
#define MATCH_BATCHER_H

#include <stdatomic.h>

#include "match/backend.h"
#include "sched/multi/dispatch.h"

/* The dispatcher sizes a task in pixels. So many distances take about as much memory. */
#define MATCH_DISTANCES_PER_PIXEL 4096

/* Matches the batch's remaining pairs on one worker. If it is called again for lack of memory, it
 * goes on from the pair that failed. The reference needs no `resident`. */
clml_status match_batch_run(clml_matcher *matcher, match_resident *resident,
                            const clml_match_options *options, pair_batch *batch,
                            clml_error *error);

/* Start it as {0}. */
typedef struct match_batcher {
    sched_dispatcher dispatcher;
    const clml_match_options *options;
    clml_matcher *matcher; /* The caller's, which one worker of its device borrows. */
    atomic_bool is_lent;
    match_resident *residents[CLML_MAX_DEVICES]; /* In the order of the context's devices. */
} match_batcher;

/* The arguments must outlive it. It needs match_batcher_end even if this fails. */
clml_status match_batcher_start(match_batcher *batcher, clml_matcher *matcher,
                                const clml_pair_list *list, const clml_features *const *features,
                                const clml_match_options *options, clml_error *error);
void match_batcher_end(match_batcher *batcher);

/* Matches the batch's remaining pairs. Threads may call it at once, each with its own batch. */
clml_status match_batcher_run(match_batcher *batcher, pair_batch *batch, clml_error *error);

#endif
