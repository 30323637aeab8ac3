#include "lda/model/fold.h"

#include <math.h>
#include <stdlib.h>

#include "common/random.h"
#include "lda/model/query.h"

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

struct lda_folder {
    const clml_lda_model *model;
    clml_lda_infer_options options;
    double alpha_sum;
    topic_state *topics;
    double *smoothing; /* Running totals of the third part. */
    double *totals;    /* Running totals of the first two, for one token. */
    uint16_t *active;  /* The topics that have a count. */
    size_t active_count;
    uint16_t *summed; /* The topics that have a sum. */
    size_t summed_count;
    uint32_t *words; /* The document's, without the unseen ones. */
    uint16_t *assignments;
    uint64_t key; /* The document's own seed. */
};

lda_folder *lda_folder_create(const clml_lda_model *model, const clml_lda_infer_options *options,
                              size_t longest)
{
    const clml_lda_info *info = &model->info;
    lda_folder *folder = malloc(sizeof *folder);
    if (!folder) {
        return NULL;
    }
    *folder = (lda_folder){
        .model = model,
        .options = *options,
        .alpha_sum = lda_alpha_sum(info),
        .topics = calloc(info->topic_count, sizeof *folder->topics),
        .smoothing = calloc(info->topic_count, sizeof *folder->smoothing),
        .totals = calloc(info->topic_count, 2 * sizeof *folder->totals),
        .active = calloc(info->topic_count, sizeof *folder->active),
        .summed = calloc(info->topic_count, sizeof *folder->summed),
        .words = calloc(longest + 1, sizeof *folder->words),
        .assignments = calloc(longest + 1, sizeof *folder->assignments),
    };
    if (!folder->topics || !folder->smoothing || !folder->totals || !folder->active ||
        !folder->summed || !folder->words || !folder->assignments) {
        lda_folder_destroy(folder);
        return NULL;
    }
    double total = 0;
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        const double unused_word = lda_word_probability(info, topic, 0);
        folder->topics[topic].scale = unused_word / info->beta;
        total += info->alpha[topic] * unused_word;
        folder->smoothing[topic] = total;
    }
    return folder;
}

void lda_folder_destroy(lda_folder *folder)
{
    if (folder) {
        free(folder->topics);
        free(folder->smoothing);
        free(folder->totals);
        free(folder->active);
        free(folder->summed);
        free(folder->words);
        free(folder->assignments);
        free(folder);
    }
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

/* Returns how many tokens are kept. They are sorted, so that a text and its bag of words agree. A
 * migrated model's draws follow the numbers that its words had, so that its results stay. */
static size_t take_document(lda_folder *folder, const uint32_t *words, size_t length)
{
    const uint64_t *offsets = folder->model->words.offsets;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        folder->words[kept] = words[i];
        kept += offsets[(size_t)words[i] + 1] > offsets[words[i]];
    }
    renumber(folder->words, kept, folder->model->old_numbers);
    qsort(folder->words, kept, sizeof *folder->words, compare_words);
    folder->key = folder->options.seed;
    for (size_t i = 0; i < kept; i++) {
        folder->key = sched_random_at(folder->key, folder->words[i], 0, STREAM_KEY).first;
    }
    renumber(folder->words, kept, folder->model->new_numbers);
    return kept;
}

static void add_token(lda_folder *folder, uint16_t topic)
{
    if (folder->topics[topic].count++ == 0) {
        folder->topics[topic].active_at = (uint32_t)folder->active_count;
        folder->active[folder->active_count++] = topic;
    }
}

static void remove_token(lda_folder *folder, uint16_t topic)
{
    if (--folder->topics[topic].count == 0) {
        const uint16_t last = folder->active[--folder->active_count];
        folder->topics[last].active_at = folder->topics[topic].active_at;
        folder->active[folder->topics[last].active_at] = last;
    }
}

/* The first running total above `point`; or the last, if rounding has put the point past it. */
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

static uint16_t draw_topic(lda_folder *folder, uint32_t word, uint64_t bits)
{
    const clml_lda_info *info = &folder->model->info;
    const lda_rows *rows = &folder->model->words;
    const lda_count *row = rows->entries + rows->offsets[word];
    const size_t row_size = rows->offsets[(size_t)word + 1] - rows->offsets[word];
    double sparse = 0;
    for (size_t i = 0; i < row_size; i++) {
        const topic_state *topic = &folder->topics[row[i].topic];
        sparse += (topic->count + info->alpha[row[i].topic]) * row[i].count * topic->scale;
        folder->totals[i] = sparse;
    }
    for (size_t i = 0; i < folder->active_count; i++) {
        const topic_state *topic = &folder->topics[folder->active[i]];
        sparse += topic->count * info->beta * topic->scale;
        folder->totals[row_size + i] = sparse;
    }
    const double uniform = (double)(bits >> 11) * 0x1p-53;
    const double point = uniform * (sparse + folder->smoothing[info->topic_count - 1]);
    if (point >= sparse) {
        return (uint16_t)find_total(folder->smoothing, info->topic_count, point - sparse);
    }
    const size_t found = find_total(folder->totals, row_size + folder->active_count, point);
    return found < row_size ? (uint16_t)row[found].topic : folder->active[found - row_size];
}

/* The topic of a random training token of the word. Were the first tokens drawn as usual, a small
 * alpha would keep the whole document in whichever topic they took, even an empty one. */
static uint16_t start_topic(lda_folder *folder, size_t word, uint64_t bits)
{
    const lda_rows *rows = &folder->model->words;
    const lda_count *entry = rows->entries + rows->offsets[word];
    uint64_t token = sched_random_below(bits, clml_lda_model_word_frequency(folder->model, word));
    for (; token >= entry->count; entry++) {
        token -= entry->count;
    }
    return (uint16_t)entry->topic;
}

/* Samples the first `length` tokens, and leaves the topics' sums. */
static void sample(lda_folder *folder, size_t length)
{
    while (folder->summed_count > 0) {
        folder->topics[folder->summed[--folder->summed_count]].sum = 0;
    }
    for (size_t i = 0; i < length; i++) {
        folder->assignments[i] = start_topic(
            folder, folder->words[i], sched_random_at(folder->key, i, 0, STREAM_START).first);
        add_token(folder, folder->assignments[i]);
    }
    for (uint32_t sweep = 0; length > 0 && sweep < folder->options.sweeps; sweep++) {
        for (size_t i = 0; i < length; i++) {
            remove_token(folder, folder->assignments[i]);
            folder->assignments[i] =
                draw_topic(folder, folder->words[i],
                           sched_random_at(folder->key, i, sweep, STREAM_DRAW).first);
            add_token(folder, folder->assignments[i]);
        }
        for (size_t i = 0; sweep >= folder->options.burn_in && i < folder->active_count; i++) {
            topic_state *topic = &folder->topics[folder->active[i]];
            if (topic->sum == 0) {
                folder->summed[folder->summed_count++] = folder->active[i];
            }
            topic->sum += topic->count;
        }
    }
    while (folder->active_count > 0) {
        folder->topics[folder->active[--folder->active_count]].count = 0;
    }
}

static double mean_count(const lda_folder *folder, uint32_t topic)
{
    return (double)folder->topics[topic].sum / (folder->options.sweeps - folder->options.burn_in);
}

void lda_fold_shares(lda_folder *folder, const uint32_t *words, size_t length, double *shares)
{
    const clml_lda_info *info = &folder->model->info;
    const size_t kept = take_document(folder, words, length);
    sample(folder, kept);
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        shares[topic] =
            (mean_count(folder, topic) + info->alpha[topic]) / ((double)kept + folder->alpha_sum);
    }
}

lda_completion lda_fold_completion(lda_folder *folder, const uint32_t *words, size_t length)
{
    const clml_lda_info *info = &folder->model->info;
    const lda_rows *rows = &folder->model->words;
    const size_t kept = take_document(folder, words, length);
    for (size_t left = kept; left > 1; left--) {
        const size_t other =
            sched_random_below(sched_random_at(folder->key, left, 0, STREAM_SHUFFLE).first, left);
        const uint32_t word = folder->words[other];
        folder->words[other] = folder->words[left - 1];
        folder->words[left - 1] = word;
    }
    lda_completion result = {0, (uint32_t)(kept - kept / 2), (uint32_t)(kept / 2)};
    sample(folder, result.observed);

    double for_any_word = folder->smoothing[info->topic_count - 1];
    for (size_t i = 0; i < folder->summed_count; i++) {
        const uint16_t topic = folder->summed[i];
        for_any_word += mean_count(folder, topic) * info->beta * folder->topics[topic].scale;
    }
    for (size_t token = result.observed; token < kept; token++) {
        const size_t word = folder->words[token];
        double weight = for_any_word;
        for (size_t i = rows->offsets[word]; i < rows->offsets[word + 1]; i++) {
            const lda_count entry = rows->entries[i];
            weight += (mean_count(folder, entry.topic) + info->alpha[entry.topic]) * entry.count *
                      folder->topics[entry.topic].scale;
        }
        result.log_likelihood += log(weight / (result.observed + folder->alpha_sum));
    }
    return result;
}
