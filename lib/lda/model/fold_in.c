#include "lda/model/fold_in.h"

#include <math.h>
#include <stdlib.h>

#include "lda/fold_in/layout.h"

clml_status lda_fold_in_make_tables(lda_fold_in *fold, arena *memory, clml_error *error)
{
    const clml_lda_info *info = &fold->model->info;
    fold->alpha_sum = lda_alpha_sum(info->alpha, info->topic_count);
    fold->scales = arena_alloc(memory, info->topic_count, sizeof *fold->scales);
    fold->smoothing = arena_alloc(memory, info->topic_count, sizeof *fold->smoothing);
    TRY(arena_check(memory, "inference", error));
    double total = 0;
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        const double unused_word = lda_word_probability(info, topic, 0);
        fold->scales[topic] = unused_word / info->beta;
        total += info->alpha[topic] * unused_word;
        fold->smoothing[topic] = total;
    }
    return CLML_OK;
}

static int compare_words(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void sort_words(uint32_t *words, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (words[i] < words[i - 1]) {
            qsort(words, count, sizeof *words, compare_words);
            return;
        }
    }
}

static void renumber(uint32_t *words, size_t count, const uint32_t *numbers)
{
    for (size_t i = 0; numbers && i < count; i++) {
        words[i] = numbers[words[i]];
    }
}

static void shuffle(uint32_t *words, size_t count, uint64_t key)
{
    for (size_t left = count; left > 1; left--) {
        const size_t other =
            sched_random_below(sched_random_at(key, left, 0, FOLD_IN_STREAM_SHUFFLE).first, left);
        const uint32_t word = words[other];
        words[other] = words[left - 1];
        words[left - 1] = word;
    }
}

/* The words are sorted, so that a text and its bag of words give the same result, and the seed is
 * derived from them. A migrated model sorts and seeds by its old word numbers, so that its results
 * do not change. */
lda_fold_document lda_fold_in_prepare(const lda_fold_in *fold, const uint32_t *words, size_t length,
                                      uint32_t *room)
{
    const uint64_t *offsets = fold->model->words.offsets;
    uint32_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        room[kept] = words[i];
        kept += offsets[(size_t)words[i] + 1] > offsets[words[i]];
    }
    renumber(room, kept, fold->model->old_numbers);
    sort_words(room, kept);
    uint64_t key = fold->options.seed;
    for (size_t i = 0; i < kept; i++) {
        key = sched_random_at(key, room[i], 0, FOLD_IN_STREAM_KEY).first;
    }
    renumber(room, kept, fold->model->new_numbers);
    if (fold->scores_half) {
        shuffle(room, kept, key);
    }
    return (lda_fold_document){room, kept, fold->scores_half ? kept - kept / 2 : kept, key, false};
}

static double mean_count(const lda_fold_in *fold, uint64_t sum)
{
    return sum > 0 ? (double)sum / (fold->options.sweeps - fold->options.burn_in) : 0;
}

void lda_fold_in_proportions(const lda_fold_in *fold, const lda_fold_document *document,
                             const uint64_t *sums, double *proportions)
{
    const clml_lda_info *info = &fold->model->info;
    const double total = document->length + fold->alpha_sum;
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        proportions[topic] = (mean_count(fold, sums[topic]) + info->alpha[topic]) / total;
    }
}

lda_completion lda_fold_in_completion(const lda_fold_in *fold, const lda_fold_document *document,
                                      const uint64_t *sums)
{
    const clml_lda_info *info = &fold->model->info;
    const lda_rows *rows = &fold->model->words;
    double for_any_word = fold->smoothing[info->topic_count - 1];
    for (uint32_t topic = 0; topic < info->topic_count; topic++) {
        for_any_word += mean_count(fold, sums[topic]) * info->beta * fold->scales[topic];
    }
    lda_completion result = {0, document->length, document->kept - document->length};
    for (size_t token = result.observed; token < document->kept; token++) {
        const size_t word = document->words[token];
        double weight = for_any_word;
        for (size_t i = rows->offsets[word]; i < rows->offsets[word + 1]; i++) {
            const clml_lda_count entry = rows->entries[i];
            weight += (mean_count(fold, sums[entry.topic]) + info->alpha[entry.topic]) *
                      entry.count * fold->scales[entry.topic];
        }
        result.log_likelihood += log(weight / (result.observed + fold->alpha_sum));
    }
    return result;
}
