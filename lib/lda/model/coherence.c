/* NPMI and UMass coherence. An inverted index leads from each word of a document to the topics that
 * have it among their top words, so the time depends only on the pairs that occur. */
#include <clml/lda_apply.h>
#include <math.h>

#include "core/arena.h"
#include "core/options.h"
#include "core/progress.h"
#include "lda/model/model.h"

OPTIONS_DEFINE(clml_lda_coherence_options, CLML_LDA_COHERENCE_OPTIONS_INIT, progress_user);

static const char PURPOSE[] = "the topics' coherence";

enum {
    PROGRESS_DOCUMENTS = 1024
};

/* Documents are numbered from 1 here, so that 0 is none. */
typedef struct topic_state {
    uint32_t *pairs; /* See pair_index. */
    uint32_t last_document;
    uint32_t found_count;
    uint8_t found[CLML_LDA_MAX_COHERENCE_WORDS]; /* The ranks of its words in that document. */
} topic_state;

/* A word's place among one topic's top words. */
typedef struct posting {
    topic_state *topic;
    size_t rank;
    const struct posting *next; /* Of the same word. */
} posting;

typedef struct word_state {
    const posting *postings;
    uint32_t last_document;
} word_state;

/* A topic of n words has n (n + 1) / 2 counts: for each word, the documents that it shares with
 * each higher-ranked word, and then its own document frequency. */
static size_t pair_index(size_t lower, size_t higher)
{
    return lower * (lower + 1) / 2 + higher;
}

static size_t topic_words(const clml_lda_top_words *top, size_t topic)
{
    return top->offsets[topic + 1] - top->offsets[topic];
}

/* Pairs the word with itself, and with the topic's words that came earlier in the document. */
static void count_pairs(topic_state *topic, size_t rank, uint32_t document)
{
    const size_t earlier = topic->last_document == document ? topic->found_count : 0;
    uint32_t *pairs = topic->pairs;
    for (size_t i = 0; i < earlier; i++) {
        pairs[pair_index(size_max(rank, topic->found[i]), size_min(rank, topic->found[i]))]++;
    }
    pairs[pair_index(rank, rank)]++;
    topic->last_document = document;
    topic->found_count = earlier + 1;
    topic->found[earlier] = rank;
}

static clml_status count_corpus(const clml_corpus_info *corpus, word_state *words,
                                const clml_lda_coherence_options *options, clml_error *error)
{
    for (uint32_t document = 1; document <= corpus->document_count; document++) {
        for (size_t i = corpus->offsets[document - 1]; i < corpus->offsets[document]; i++) {
            word_state *word = &words[corpus->words[i]];
            for (const posting *p = word->postings; p && word->last_document != document;
                 p = p->next) {
                count_pairs(p->topic, p->rank, document);
            }
            word->last_document = document;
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

static clml_lda_coherence score_topic(const uint32_t *pairs, size_t size, double documents)
{
    if (size < 2) {
        return (clml_lda_coherence){NAN, NAN};
    }
    clml_lda_coherence score = {0, 0};
    for (size_t lower = 1; lower < size; lower++) {
        for (size_t higher = 0; higher < lower; higher++) {
            const double both = pairs[pair_index(lower, higher)];
            const double given = pairs[pair_index(higher, higher)];
            score.npmi += pair_npmi(both, given, pairs[pair_index(lower, lower)], documents);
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
    g_autoptr(clml_lda_top_words) top = NULL;
    TRY(clml_lda_model_top_words(model, chosen.top_words, &top, error));
    g_auto(arena) memory = {0};
    word_state *words = arena_alloc(&memory, model->info.word_count, sizeof *words);
    posting *postings = arena_alloc(&memory, top->offsets[top->topic_count], sizeof *postings);
    topic_state *topics = arena_alloc(&memory, top->topic_count, sizeof *topics);
    TRY(arena_check(&memory, PURPOSE, error));
    for (size_t k = 0; k < top->topic_count; k++) {
        topics[k].pairs =
            arena_alloc(&memory, pair_index(topic_words(top, k), 0), sizeof(uint32_t));
        TRY(arena_check(&memory, PURPOSE, error));
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            word_state *word = &words[top->words[i].word];
            postings[i] = (posting){&topics[k], i - top->offsets[k], word->postings};
            word->postings = &postings[i];
        }
    }
    TRY(count_corpus(&corpus->info, words, &chosen, error));
    for (size_t k = 0; k < top->topic_count; k++) {
        scores[k] =
            score_topic(topics[k].pairs, topic_words(top, k), (double)corpus->info.document_count);
    }
    return CLML_OK;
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
