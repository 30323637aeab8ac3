/* NPMI and UMass coherence. A top word is identified by its index in the list of all topics' top
 * words, so one word of the vocabulary may be several top words. */
#include <clml/lda_apply.h>
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "lda/model/model.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_lda_coherence_options, progress_user);

enum {
    PROGRESS_DOCUMENTS = 1024
};

/* These structs number top words and documents from 1, so that 0 ends a linked list. */
typedef struct word_state {
    size_t first_top_word;
    size_t last_document;
} word_state;

typedef struct top_word_state {
    size_t topic;
    size_t next_of_word;
    size_t next_in_document; /* Of the same topic. */
    /* The number of documents in which it occurs with each higher-ranked word of its topic, and
     * then its own document frequency. */
    uint64_t *shared;
} top_word_state;

typedef struct topic_state {
    size_t last_document;
    size_t first_in_document;
} topic_state;

typedef struct pair_counts {
    clml_lda_top_words *top;
    word_state *words;
    top_word_state *top_words;
    topic_state *topics;
    uint64_t *shared;
} pair_counts;

static clml_status start_counts(pair_counts *counts, const clml_lda_model *model, size_t limit,
                                clml_error *error)
{
    TRY(clml_lda_model_top_words(model, limit, &counts->top, error));
    const clml_lda_top_words *top = counts->top;
    size_t pairs = 0;
    for (size_t topic = 0; topic < top->topic_count; topic++) {
        const size_t size = top->offsets[topic + 1] - top->offsets[topic];
        pairs += size * (size + 1) / 2;
    }
    counts->words = calloc(model->info.word_count + 1, sizeof *counts->words);
    counts->top_words = calloc(top->offsets[top->topic_count] + 1, sizeof *counts->top_words);
    counts->topics = calloc(top->topic_count + 1, sizeof *counts->topics);
    counts->shared = calloc(pairs + 1, sizeof *counts->shared);
    if (!counts->words || !counts->top_words || !counts->topics || !counts->shared) {
        return FAIL_MEMORY(error, "the topics' coherence");
    }
    uint64_t *shared = counts->shared;
    for (size_t topic = 0; topic < top->topic_count; topic++) {
        for (size_t index = top->offsets[topic] + 1; index <= top->offsets[topic + 1]; index++) {
            word_state *word = &counts->words[top->words[index - 1].word];
            counts->top_words[index] = (top_word_state){topic, word->first_top_word, 0, shared};
            word->first_top_word = index;
            shared += index - top->offsets[topic];
        }
    }
    return CLML_OK;
}

/* Counts the top word with itself, and with those of its topic already seen in this document. */
static void count_top_word(pair_counts *counts, size_t index, size_t document)
{
    top_word_state *top_words = counts->top_words;
    topic_state *topic = &counts->topics[top_words[index].topic];
    const size_t best = counts->top->offsets[top_words[index].topic] + 1;
    top_words[index].next_in_document =
        topic->last_document == document ? topic->first_in_document : 0;
    *topic = (topic_state){document, index};
    for (size_t other = index; other != 0; other = top_words[other].next_in_document) {
        top_words[size_max(index, other)].shared[size_min(index, other) - best]++;
    }
}

static clml_status count_corpus(pair_counts *counts, const clml_corpus_info *corpus,
                                const clml_lda_coherence_options *options, clml_error *error)
{
    for (size_t document = 1; document <= corpus->document_count; document++) {
        for (size_t i = corpus->offsets[document - 1]; i < corpus->offsets[document]; i++) {
            word_state *word = &counts->words[corpus->words[i]];
            if (word->last_document == document) {
                continue;
            }
            word->last_document = document;
            for (size_t index = word->first_top_word; index != 0;
                 index = counts->top_words[index].next_of_word) {
                count_top_word(counts, index, document);
            }
        }
        if (document % PROGRESS_DOCUMENTS == 0 || document == corpus->document_count) {
            TRY(progress_report(options->progress, options->progress_user,
                                (clml_progress){document, corpus->document_count}, error));
        }
    }
    return CLML_OK;
}

static double pair_npmi(double both, double first, double second, double documents)
{
    if (both == 0) {
        return -1;
    }
    if (both == documents) {
        return 1;
    }
    return log(both * documents / (first * second)) / log(documents / both);
}

static clml_lda_coherence score_topic(const top_word_state *top_words, size_t size,
                                      double documents)
{
    if (size < 2) {
        return (clml_lda_coherence){NAN, NAN};
    }
    clml_lda_coherence score = {0, 0};
    for (size_t lower = 1; lower < size; lower++) {
        for (size_t higher = 0; higher < lower; higher++) {
            const double both = (double)top_words[lower].shared[higher];
            const double given = (double)top_words[higher].shared[higher];
            score.npmi += pair_npmi(both, given, (double)top_words[lower].shared[lower], documents);
            score.umass += given > 0 ? log((both + 1) / given) : 0;
        }
    }
    score.npmi /= (double)(size * (size - 1)) / 2;
    return score;
}

clml_status clml_lda_measure_coherence(const clml_lda_model *model, const clml_corpus *corpus,
                                       const clml_lda_coherence_options *options,
                                       clml_lda_coherence *scores, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(corpus, error);
    REQUIRE(scores, error);
    clml_lda_coherence_options chosen = CLML_LDA_COHERENCE_OPTIONS_INIT;
    TRY(options_read(&chosen, options, "clml_lda_coherence_options", error));
    if (chosen.top_words < 2 || chosen.top_words > CLML_LDA_MAX_COHERENCE_WORDS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "top_words is %zu, but must be 2 to %d",
                    chosen.top_words, CLML_LDA_MAX_COHERENCE_WORDS);
    }
    TRY(lda_validate_vocabulary(model, corpus, error));
    pair_counts counts = {0};
    clml_status status = start_counts(&counts, model, chosen.top_words, error);
    if (status == CLML_OK) {
        status = count_corpus(&counts, &corpus->info, &chosen, error);
    }
    for (size_t topic = 0; status == CLML_OK && topic < model->info.topic_count; topic++) {
        const size_t *offsets = &counts.top->offsets[topic];
        scores[topic] = score_topic(counts.top_words + offsets[0] + 1, offsets[1] - offsets[0],
                                    (double)corpus->info.document_count);
    }
    clml_lda_top_words_free(counts.top);
    free(counts.words);
    free(counts.top_words);
    free(counts.topics);
    free(counts.shared);
    return status;
}

clml_lda_coherence clml_lda_mean_coherence(const clml_lda_coherence *scores, size_t count)
{
    clml_lda_coherence sum = {0};
    double scored = 0;
    for (size_t k = 0; scores && k < count; k++) {
        if (!isnan(scores[k].npmi)) {
            sum.npmi += scores[k].npmi;
            sum.umass += scores[k].umass;
            scored++;
        }
    }
    return scored > 0 ? (clml_lda_coherence){sum.npmi / scored, sum.umass / scored}
                      : (clml_lda_coherence){NAN, NAN};
}
