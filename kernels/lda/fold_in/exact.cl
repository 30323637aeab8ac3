/* The reference's draw, with its doubles emulated operation by operation. It is some fifty times as
 * slow as the draw in floats, and settles the few that those leave in doubt. */
#ifndef LDA_FOLD_IN_EXACT_CL
#define LDA_FOLD_IN_EXACT_CL

#include "lda/fold_in/state.cl"

typedef struct exact_sum {
    soft_double total;
    uint topic; /* Of the last term. */
} exact_sum;

/* Adds up the word's terms and then the document's, until the sum is above `limit`. */
SCHED_INLINE exact_sum sum_exactly(const fold_model *model, const fold_state *state, fold_row row,
                                   soft_double limit)
{
    exact_sum sum = {0, 0};
#pragma unroll 1
    for (uint i = 0; i < row.size + state->active_count && sum.total <= limit; i++) {
        const bool is_of_word = i < row.size;
        const uint2 entry =
            is_of_word ? model->entries[row.first + i] : (uint2)(state->active[i - row.size], 0);
        const lda_fold_in_exact_topic constants = model->exact_topics[entry.x];
        const soft_double count = soft_from_integer(state->counts[entry.x], 0);
        const soft_double product =
            soft_multiply(is_of_word ? soft_add(count, constants.alpha) : count,
                          is_of_word ? soft_from_integer(entry.y, 0) : model->setup.beta);
        sum = (exact_sum){soft_add(sum.total, soft_multiply(product, constants.scale)), entry.x};
    }
    return sum;
}

SCHED_INLINE uint find_smoothing_exactly(const fold_model *model, soft_double point)
{
    uint low = 0;
    for (uint high = model->setup.topics - 1; low < high;) {
        const uint middle = (low + high) / 2;
        const bool is_above = model->exact_topics[middle].smoothing > point;
        high = is_above ? middle : high;
        low = is_above ? low : middle + 1;
    }
    return low;
}

SCHED_INLINE uint draw_exactly(const fold_model *model, const fold_state *state, fold_row row,
                               ulong bits)
{
    const soft_double smoothing = model->exact_topics[model->setup.topics - 1].smoothing;
    /* The first pass finds the total, and so the point. The second stops there. */
    for (soft_double point = ULONG_MAX;;) {
        const exact_sum sparse = sum_exactly(model, state, row, point);
        if (point != ULONG_MAX) {
            return sparse.topic;
        }
        point =
            soft_multiply(soft_from_integer(bits >> 11, -53), soft_add(sparse.total, smoothing));
        if (point >= sparse.total) {
            return find_smoothing_exactly(model, soft_subtract(point, sparse.total));
        }
    }
}

#endif
