/* The model, and the topic counts of the document that a team samples. Only the team's first lane,
 * its leader, changes the counts. */
#ifndef LDA_FOLD_IN_STATE_CL
#define LDA_FOLD_IN_STATE_CL

#include "lda/fold_in/layout.h"
#include "sched/tile.cl"

#define NO_TOPIC 0xFFFFFFFFU

typedef struct fold_model {
    lda_fold_in_setup setup;
    global const lda_fold_in_topic *topics;
    global const lda_fold_in_exact_topic *exact_topics;
    global const uint *first_runs; /* Of each word's row, and one past the last. */
    global const ushort *row_topics;
    global const uint *row_counts;
} fold_model;

/* In runs. */
typedef struct fold_row {
    uint first;
    uint size;
} fold_row;

typedef struct fold_state {
    SCHED_CACHED float *weights;    /* (n_dk + alpha_k) c_k */
    SCHED_CACHED uint *counts;      /* n_dk */
    SCHED_CACHED ushort *active;    /* The topics that have a count, in the reference's order. */
    SCHED_CACHED ushort *active_at; /* Each one's place there. */
    SCHED_CACHED float *run_starts; /* For one token: the weight of the row before each run. */
    uint active_count;              /* Only the leader has these two. */
    ulong mass;                     /* The sum of n_dk beta c_k, in mass units. */
} fold_state;

SCHED_INLINE fold_row row_of(const fold_model *model, uint word)
{
    const uint first = model->first_runs[word];
    return (fold_row){first, model->first_runs[word + 1] - first};
}

SCHED_INLINE fold_state state_in(SCHED_CACHED uchar *memory, uint topics)
{
    SCHED_CACHED uint *words = (SCHED_CACHED uint *)memory;
    SCHED_CACHED ushort *halves = (SCHED_CACHED ushort *)(words + 2 * topics);
    return (fold_state){(SCHED_CACHED float *)words,
                        words + topics,
                        halves,
                        halves + topics,
                        (SCHED_CACHED float *)(words + 3 * topics),
                        0,
                        0};
}

SCHED_INLINE void set_count(const fold_state *state, uint topic, lda_fold_in_topic constants,
                            uint count)
{
    state->counts[topic] = count;
    state->weights[topic] = ((float)count + constants.alpha) * constants.scale;
}

SCHED_INLINE void add_token(const fold_model *model, fold_state *state, uint topic)
{
    const lda_fold_in_topic constants = model->topics[topic];
    const uint count = state->counts[topic];
    set_count(state, topic, constants, count + 1);
    state->mass += constants.mass;
    if (count == 0) {
        state->active_at[topic] = (ushort)state->active_count;
        state->active[state->active_count++] = (ushort)topic;
    }
}

SCHED_INLINE void remove_token(const fold_model *model, fold_state *state, uint topic)
{
    const lda_fold_in_topic constants = model->topics[topic];
    const uint count = state->counts[topic] - 1;
    set_count(state, topic, constants, count);
    state->mass -= constants.mass;
    if (count == 0) {
        const ushort last = state->active[--state->active_count];
        const ushort place = state->active_at[topic];
        state->active_at[last] = place;
        state->active[place] = last;
    }
}

#endif
