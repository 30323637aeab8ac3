/* Matches batches of a list's pairs, on whichever of the context's devices is free. */
#ifndef MATCH_BATCHER_H
#define MATCH_BATCHER_H

#include <stdatomic.h>

#include "match/backend.h"
#include "sched/multi/dispatch.h"

/* Start it as {0}. */
typedef struct match_batcher {
    sched_dispatcher dispatcher;
    match_rules rules;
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
