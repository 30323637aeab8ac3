#include "lda/reference/fold_in.h"

#include <string.h>

#include "lda/fold_in/layout.h"

typedef struct topic_state {
    double scale;       /* c_k. */
    uint32_t count;     /* n_dk. */
    uint32_t active_at; /* Its place in `active`, while it has a count. */
} topic_state;

struct lda_fold_sampler {
    const lda_fold_in *fold;
    topic_state *topics;
    double *totals;   /* Prefix sums of the first two terms, for one token. */
    uint16_t *active; /* The topics that have a count. */
    size_t active_count;
};

lda_fold_sampler *lda_fold_sampler_create(const lda_fold_in *fold, arena *memory)
{
    const uint32_t topics = fold->model->info.topic_count;
    lda_fold_sampler *state = arena_alloc(memory, 1, sizeof *state);
    if (!state) {
        return NULL;
    }
    *state = (lda_fold_sampler){
        .fold = fold,
        .topics = arena_alloc(memory, topics, sizeof *state->topics),
        .totals = arena_alloc(memory, topics, 2 * sizeof *state->totals),
        .active = arena_alloc(memory, topics, sizeof *state->active),
    };
    if (memory->lacks_memory) {
        return NULL;
    }
    for (uint32_t topic = 0; topic < topics; topic++) {
        state->topics[topic].scale = fold->scales[topic];
    }
    return state;
}

static void add_token(lda_fold_sampler *state, uint16_t topic)
{
    if (state->topics[topic].count++ == 0) {
        state->topics[topic].active_at = (uint32_t)state->active_count;
        state->active[state->active_count++] = topic;
    }
}

static void remove_token(lda_fold_sampler *state, uint16_t topic)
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

static uint16_t draw_topic(lda_fold_sampler *state, uint32_t word, uint64_t bits)
{
    const clml_lda_info *info = &state->fold->model->info;
    const lda_rows *rows = &state->fold->model->words;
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
    const double point = uniform * (sparse + state->fold->smoothing[info->topic_count - 1]);
    if (point >= sparse) {
        return (uint16_t)find_total(state->fold->smoothing, info->topic_count, point - sparse);
    }
    const size_t found = find_total(state->totals, row_size + state->active_count, point);
    return found < row_size ? (uint16_t)row[found].topic : state->active[found - row_size];
}

/* Picks the topic of a random training token of the word. If the first tokens were drawn as usual,
 * a small alpha would keep the whole document in whichever topic they took, even an empty one. */
static uint16_t start_topic(const clml_lda_model *model, size_t word, uint64_t bits)
{
    const lda_rows *rows = &model->words;
    const clml_lda_count *entry = rows->entries + rows->offsets[word];
    uint64_t token = sched_random_below(bits, clml_lda_model_word_frequency(model, word));
    for (; token >= entry->count; entry++) {
        token -= entry->count;
    }
    return (uint16_t)entry->topic;
}

void lda_fold_sample(lda_fold_sampler *state, const lda_fold_document *document,
                     uint16_t *assignments, uint64_t *sums)
{
    const clml_lda_model *model = state->fold->model;
    const clml_lda_infer_options *options = &state->fold->options;
    const size_t length = document->length;
    memset(sums, 0, model->info.topic_count * sizeof *sums);
    for (size_t i = 0; i < length; i++) {
        const uint64_t bits = sched_random_at(document->key, i, 0, FOLD_IN_STREAM_START).first;
        assignments[i] = start_topic(model, document->words[i], bits);
        add_token(state, assignments[i]);
    }
    for (uint32_t sweep = 0; length > 0 && sweep < options->sweeps; sweep++) {
        for (size_t i = 0; i < length; i++) {
            const uint64_t bits =
                sched_random_at(document->key, i, sweep, FOLD_IN_STREAM_DRAW).first;
            remove_token(state, assignments[i]);
            assignments[i] = draw_topic(state, document->words[i], bits);
            add_token(state, assignments[i]);
        }
        for (size_t i = 0; sweep >= options->burn_in && i < state->active_count; i++) {
            sums[state->active[i]] += state->topics[state->active[i]].count;
        }
    }
    while (state->active_count > 0) {
        state->topics[state->active[--state->active_count]].count = 0;
    }
}
