/* NPMI and UMass coherence. A slot is a place in the list of all topics' top words. */
#include <clml/lda_apply.h>
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "lda/model/validate.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_lda_coherence_options, progress_user);

enum {
    PROGRESS_DOCUMENTS = 1024
};

/* Slots and documents are numbered from 1 in these three, so that 0 is none. */
typedef struct word_state {
    size_t first_slot;
    size_t last_document;
} word_state;

typedef struct slot_state {
    size_t topic;
    size_t next_of_word;
    size_t next_in_document; /* Of the same topic. */
    /* The documents that it shares with each higher word of its topic, and then its own. */
    uint64_t *shared;
} slot_state;

typedef struct topic_state {
    size_t last_document;
    size_t first_in_document;
} topic_state;

typedef struct pair_counts {
    clml_lda_top_words *top;
    word_state *words;
    slot_state *slots;
    topic_state *topics;
    uint64_t *shared;
} pair_counts;

static clml_status start_counts(pair_counts *counts, const clml_lda_model *model, size_t top_words,
                                clml_error *error)
{
    TRY(clml_lda_model_top_words(model, top_words, &counts->top, error));
    const clml_lda_top_words *top = counts->top;
    size_t pairs = 0;
    for (size_t topic = 0; topic < top->topic_count; topic++) {
        const size_t size = top->offsets[topic + 1] - top->offsets[topic];
        pairs += size * (size + 1) / 2;
    }
    counts->words = calloc(model->info.word_count + 1, sizeof *counts->words);
    counts->slots = calloc(top->offsets[top->topic_count] + 1, sizeof *counts->slots);
    counts->topics = calloc(top->topic_count + 1, sizeof *counts->topics);
    counts->shared = calloc(pairs + 1, sizeof *counts->shared);
    if (!counts->words || !counts->slots || !counts->topics || !counts->shared) {
        return FAIL_MEMORY(error, "the topics' coherence");
    }
    uint64_t *shared = counts->shared;
    for (size_t topic = 0; topic < top->topic_count; topic++) {
        for (size_t slot = top->offsets[topic] + 1; slot <= top->offsets[topic + 1]; slot++) {
            word_state *word = &counts->words[top->words[slot - 1].word];
            counts->slots[slot] = (slot_state){topic, word->first_slot, 0, shared};
            word->first_slot = slot;
            shared += slot - top->offsets[topic];
        }
    }
    return CLML_OK;
}

/* Pairs the slot with itself, and with those of its topic that the document has shown so far. */
static void count_slot(pair_counts *counts, size_t slot, size_t document)
{
    slot_state *slots = counts->slots;
    topic_state *topic = &counts->topics[slots[slot].topic];
    const size_t best = counts->top->offsets[slots[slot].topic] + 1;
    slots[slot].next_in_document = topic->last_document == document ? topic->first_in_document : 0;
    *topic = (topic_state){document, slot};
    for (size_t other = slot; other != 0; other = slots[other].next_in_document) {
        slots[size_max(slot, other)].shared[size_min(slot, other) - best]++;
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
            for (size_t slot = word->first_slot; slot != 0;
                 slot = counts->slots[slot].next_of_word) {
                count_slot(counts, slot, document);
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

static clml_lda_coherence score_topic(const slot_state *slots, size_t size, double documents)
{
    if (size < 2) {
        return (clml_lda_coherence){NAN, NAN};
    }
    clml_lda_coherence score = {0, 0};
    for (size_t lower = 1; lower < size; lower++) {
        for (size_t higher = 0; higher < lower; higher++) {
            const double both = (double)slots[lower].shared[higher];
            const double given = (double)slots[higher].shared[higher];
            score.npmi += pair_npmi(both, given, (double)slots[lower].shared[lower], documents);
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
        scores[topic] = score_topic(counts.slots + offsets[0] + 1, offsets[1] - offsets[0],
                                    (double)corpus->info.document_count);
    }
    clml_lda_top_words_free(counts.top);
    free(counts.words);
    free(counts.slots);
    free(counts.topics);
    free(counts.shared);
    return status;
}
