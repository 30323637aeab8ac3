/* The reference's draw, with its doubles emulated operation by operation. It is many times as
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
    const size_t first = (size_t)row.first * FOLD_IN_RUN;
    const uint size = row.size * FOLD_IN_RUN;
    exact_sum sum = {0, 0};
#pragma unroll 1
    for (uint i = 0; i < size + state->active_count && sum.total <= limit; i++) {
        const bool is_of_word = i < size;
        const uint topic = is_of_word ? model->row_topics[first + i] : state->active[i - size];
        const lda_fold_in_exact_topic constants = model->exact_topics[topic];
        const soft_double count = soft_from_integer(state->counts[topic], 0);
        const soft_double factor =
            is_of_word ? soft_from_integer(model->row_counts[first + i], 0) : model->setup.beta;
        const soft_double product =
            soft_multiply(is_of_word ? soft_add(count, constants.alpha) : count, factor);
        sum = (exact_sum){soft_add(sum.total, soft_multiply(product, constants.scale)), topic};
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
