/* Every topic's most frequent words, from one pass over the counts with a heap for each topic. */
#include <stdlib.h>

#include "core/error.h"
#include "lda/model/model.h"

static uint64_t rank_key(const clml_lda_top_word *word)
{
    return (uint64_t)word->count << 32 | word->word;
}

static int compare_best_first(const void *a, const void *b)
{
    return (rank_key(a) < rank_key(b)) - (rank_key(a) > rank_key(b));
}

/* The heap has its worst word at the root. It starts full of zeros, which every word beats. */
static void offer(clml_lda_top_word *heap, size_t size, clml_lda_top_word word)
{
    if (size == 0 || rank_key(&word) < rank_key(heap)) {
        return;
    }
    size_t hole = 0;
    for (size_t child = 1; child < size; child = 2 * hole + 1) {
        child += child + 1 < size && rank_key(&heap[child + 1]) < rank_key(&heap[child]);
        if (rank_key(&word) < rank_key(&heap[child])) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = word;
}

static void rank_words(const clml_lda_model *model, const size_t *offsets, clml_lda_top_word *words)
{
    const lda_rows *rows = &model->words;
    for (size_t word = 0; word < model->info.word_count; word++) {
        for (size_t i = rows->offsets[word]; i < rows->offsets[word + 1]; i++) {
            const clml_lda_count entry = rows->entries[i];
            offer(words + offsets[entry.topic], offsets[entry.topic + 1] - offsets[entry.topic],
                  (clml_lda_top_word){(uint32_t)word, entry.count, 0});
        }
    }
    for (uint32_t topic = 0; topic < model->info.topic_count; topic++) {
        qsort(words + offsets[topic], offsets[topic + 1] - offsets[topic], sizeof *words,
              compare_best_first);
        for (size_t i = offsets[topic]; i < offsets[topic + 1]; i++) {
            words[i].probability = lda_word_probability(&model->info, topic, words[i].count);
        }
    }
}

clml_status clml_lda_model_top_words(const clml_lda_model *model, size_t limit,
                                     clml_lda_top_words **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    const size_t topics = model->info.topic_count;
    g_autoptr(clml_lda_top_words) top =
        duplicate_bytes(&(clml_lda_top_words){.topic_count = topics}, sizeof *top);
    size_t *offsets = top ? calloc(topics + 1, sizeof *offsets) : NULL;
    TRY(offsets ? CLML_OK : FAIL_MEMORY(error, "the topics' top words"));
    top->offsets = offsets;
    for (size_t i = 0; i < model->words.offsets[model->info.word_count]; i++) {
        offsets[model->words.entries[i].topic + 1]++;
    }
    for (size_t topic = 0; topic < topics; topic++) {
        offsets[topic + 1] = offsets[topic] + size_min(offsets[topic + 1], limit);
    }
    clml_lda_top_word *words = calloc(offsets[topics] + 1, sizeof *words);
    TRY(words ? CLML_OK : FAIL_MEMORY(error, "the topics' top words"));
    top->words = words;
    rank_words(model, offsets, words);
    *out = g_steal_pointer(&top);
    return CLML_OK;
}

void clml_lda_top_words_free(clml_lda_top_words *words)
{
    if (words) {
        free((void *)words->offsets);
        free((void *)words->words);
        free(words);
    }
}
