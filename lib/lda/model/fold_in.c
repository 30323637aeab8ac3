#include "lda/model/fold_in.h"

#include <math.h>
#include <stdlib.h>

#include "common/random.h"
#include "lda/model/model.h"

enum fold_stream {
    STREAM_KEY,
    STREAM_SHUFFLE,
    STREAM_START,
    STREAM_DRAW,
};

typedef struct topic_state {
    double scale;       /* c_k. */
    uint64_t sum;       /* Of `count`, over the sweeps after the burn-in. */
    uint32_t count;     /* n_dk. */
    uint32_t active_at; /* Its place in `active`, while it has a count. */
} topic_state;

struct lda_inference {
    const clml_lda_model *model;
    clml_lda_infer_options options;
    double alpha_sum;
    topic_state *topics;
    double *smoothing; /* Prefix sums of the third term. */
    double *totals;    /* Prefix sums of the first two terms, for one token. */
    uint16_t *active;  /* The topics that have a count. */
    size_t active_count;
    uint16_t *summed; /* The topics that have a sum. */
    size_t summed_count;
    uint32_t *words; /* The document's, without the unseen ones. */
    uint16_t *assignments;
    uint64_t key; /* The document's own seed. */
};

lda_inference *lda_inference_create(const clml_lda_model *model,
                                    const clml_lda_infer_options *options, size_t longest,
                                    arena *memory)
{
    const clml_lda_info *info = &model->info;
    lda_inference *state = arena_alloc(memory, 1, sizeof *state);
    if (!state) {
        return NULL;
    }
    *state = (lda_inference){
        .model = model,
        .options = *options,
        .alpha_sum = lda_alpha_sum(info->alpha, info->topic_count),
        .topics = arena_alloc(memory, info->topic_count, sizeof *state->topics),
        .smoothing = arena_alloc(memory, info->topic_count, sizeof *state->smoothing),
        .totals = arena_alloc(memory, info->topic_count, 2 * sizeof *state->totals),
        .active = arena_alloc(memory, info->topic_count, sizeof *state->active),
        .summed = arena_alloc(memory, info->topic_count, sizeof *state->summed),
        .words = arena_alloc(memory, longest, sizeof *state->words),
        .assignments = arena_alloc(memory, longest, sizeof *state->assignments),
    };
    if (memory->lacks_memory) {
        return NULL;
    }
    double total = 0;
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        const double unused_word = lda_word_probability(info, topic, 0);
        state->topics[topic].scale = unused_word / info->beta;
        total += info->alpha[topic] * unused_word;
        state->smoothing[topic] = total;
    }
    return state;
}

static int compare_words(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void renumber(uint32_t *words, size_t count, const uint32_t *numbers)
{
    for (size_t i = 0; numbers && i < count; i++) {
        words[i] = numbers[words[i]];
    }
}

/* Copies the tokens that the model has seen, derives the document's seed from them, and returns
 * their number. They are sorted, so that a text and its bag of words give the same result. A
 * migrated model sorts and seeds by its old word numbers, so that its results do not change. */
static size_t take_document(lda_inference *state, const uint32_t *words, size_t length)
{
    const uint64_t *offsets = state->model->words.offsets;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        state->words[kept] = words[i];
        kept += offsets[(size_t)words[i] + 1] > offsets[words[i]];
    }
    renumber(state->words, kept, state->model->old_numbers);
    qsort(state->words, kept, sizeof *state->words, compare_words);
    state->key = state->options.seed;
    for (size_t i = 0; i < kept; i++) {
        state->key = sched_random_at(state->key, state->words[i], 0, STREAM_KEY).first;
    }
    renumber(state->words, kept, state->model->new_numbers);
    return kept;
}

static void add_token(lda_inference *state, uint16_t topic)
{
    if (state->topics[topic].count++ == 0) {
        state->topics[topic].active_at = (uint32_t)state->active_count;
        state->active[state->active_count++] = topic;
    }
}

static void remove_token(lda_inference *state, uint16_t topic)
{
    if (--state->topics[topic].count == 0) {
        const uint16_t last = state->active[--state->active_count];
        state->topics[last].active_at = state->topics[topic].active_at;
        state->active[state->topics[last].active_at] = last;
    }
}

/* Finds the first prefix sum above `point`; or the last, if rounding has put the point past it. */
static size_t find_total(const double *totals, size_t count, double point)
{
    size_t low = 0;
    size_t high = count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (totals[middle] > point) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static uint16_t draw_topic(lda_inference *state, uint32_t word, uint64_t bits)
{
    const clml_lda_info *info = &state->model->info;
    const lda_rows *rows = &state->model->words;
    const clml_lda_count *row = rows->entries + rows->offsets[word];
    const size_t row_size = rows->offsets[(size_t)word + 1] - rows->offsets[word];
    double sparse = 0;
    for (size_t i = 0; i < row_size; i++) {
        const topic_state *topic = &state->topics[row[i].topic];
        sparse += (topic->count + info->alpha[row[i].topic]) * row[i].count * topic->scale;
        state->totals[i] = sparse;
    }
    for (size_t i = 0; i < state->active_count; i++) {
        const topic_state *topic = &state->topics[state->active[i]];
        sparse += topic->count * info->beta * topic->scale;
        state->totals[row_size + i] = sparse;
    }
    const double uniform = (double)(bits >> 11) * 0x1p-53;
    const double point = uniform * (sparse + state->smoothing[info->topic_count - 1]);
    if (point >= sparse) {
        return (uint16_t)find_total(state->smoothing, info->topic_count, point - sparse);
    }
    const size_t found = find_total(state->totals, row_size + state->active_count, point);
    return found < row_size ? (uint16_t)row[found].topic : state->active[found - row_size];
}

/* Picks the topic of a random training token of the word. If the first tokens were drawn as usual,
 * a small alpha would keep the whole document in whichever topic they took, even an empty one. */
static uint16_t start_topic(lda_inference *state, size_t word, uint64_t bits)
{
    const lda_rows *rows = &state->model->words;
    const clml_lda_count *entry = rows->entries + rows->offsets[word];
    uint64_t token = sched_random_below(bits, clml_lda_model_word_frequency(state->model, word));
    for (; token >= entry->count; entry++) {
        token -= entry->count;
    }
    return (uint16_t)entry->topic;
}

/* Samples the first `length` tokens, and leaves each topic's summed count in its `sum`. */
static void sample(lda_inference *state, size_t length)
{
    while (state->summed_count > 0) {
        state->topics[state->summed[--state->summed_count]].sum = 0;
    }
    for (size_t i = 0; i < length; i++) {
        state->assignments[i] = start_topic(state, state->words[i],
                                            sched_random_at(state->key, i, 0, STREAM_START).first);
        add_token(state, state->assignments[i]);
    }
    for (uint32_t sweep = 0; length > 0 && sweep < state->options.sweeps; sweep++) {
        for (size_t i = 0; i < length; i++) {
            remove_token(state, state->assignments[i]);
            state->assignments[i] = draw_topic(
                state, state->words[i], sched_random_at(state->key, i, sweep, STREAM_DRAW).first);
            add_token(state, state->assignments[i]);
        }
        for (size_t i = 0; sweep >= state->options.burn_in && i < state->active_count; i++) {
            topic_state *topic = &state->topics[state->active[i]];
            if (topic->sum == 0) {
                state->summed[state->summed_count++] = state->active[i];
            }
            topic->sum += topic->count;
        }
    }
    while (state->active_count > 0) {
        state->topics[state->active[--state->active_count]].count = 0;
    }
}

static double mean_count(const lda_inference *state, uint32_t topic)
{
    return (double)state->topics[topic].sum / (state->options.sweeps - state->options.burn_in);
}

void lda_fold_in_proportions(lda_inference *state, const uint32_t *words, size_t length,
                             double *proportions)
{
    const clml_lda_info *info = &state->model->info;
    const size_t kept = take_document(state, words, length);
    sample(state, kept);
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        proportions[topic] =
            (mean_count(state, topic) + info->alpha[topic]) / ((double)kept + state->alpha_sum);
    }
}

lda_completion lda_fold_in_completion(lda_inference *state, const uint32_t *words, size_t length)
{
    const clml_lda_info *info = &state->model->info;
    const lda_rows *rows = &state->model->words;
    const size_t kept = take_document(state, words, length);
    for (size_t left = kept; left > 1; left--) {
        const size_t other =
            sched_random_below(sched_random_at(state->key, left, 0, STREAM_SHUFFLE).first, left);
        const uint32_t word = state->words[other];
        state->words[other] = state->words[left - 1];
        state->words[left - 1] = word;
    }
    lda_completion result = {0, (uint32_t)(kept - kept / 2), (uint32_t)(kept / 2)};
    sample(state, result.observed);

    double for_any_word = state->smoothing[info->topic_count - 1];
    for (size_t i = 0; i < state->summed_count; i++) {
        const uint16_t topic = state->summed[i];
        for_any_word += mean_count(state, topic) * info->beta * state->topics[topic].scale;
    }
    for (size_t token = result.observed; token < kept; token++) {
        const size_t word = state->words[token];
        double weight = for_any_word;
        for (size_t i = rows->offsets[word]; i < rows->offsets[word + 1]; i++) {
            const clml_lda_count entry = rows->entries[i];
            weight += (mean_count(state, entry.topic) + info->alpha[entry.topic]) * entry.count *
                      state->topics[entry.topic].scale;
        }
        result.log_likelihood += log(weight / (result.observed + state->alpha_sum));
    }
    return result;
}
