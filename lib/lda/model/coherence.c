/* NPMI and UMass coherence. Documents are counted 64 at a time: each word gets a mask of those that
 * hold it, and two words share as many documents as their masks share bits. */
#include <clml/lda_apply.h>
#include <math.h>
#include <stdlib.h>

#include "core/options.h"
#include "core/progress.h"
#include "lda/model/model.h"

OPTIONS_ASSERT_NO_TAIL_PADDING(clml_lda_coherence_options, progress_user);

enum {
    MASK_BITS = 64,
    PROGRESS_DOCUMENTS = 1024,
};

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

static void count_pairs(const clml_lda_top_words *top, const uint64_t *masks, uint32_t *pairs)
{
    for (size_t topic = 0; topic < top->topic_count; topic++) {
        const clml_lda_top_word *words = top->words + top->offsets[topic];
        for (size_t lower = 0; lower < topic_words(top, topic); pairs += ++lower) {
            const uint64_t mask = masks[words[lower].word];
            for (size_t higher = 0; mask && higher <= lower; higher++) {
                pairs[higher] += __builtin_popcountll(mask & masks[words[higher].word]);
            }
        }
    }
}

/* `masks` has a zero for each word. */
static clml_status count_corpus(const clml_lda_top_words *top, const clml_corpus_info *corpus,
                                uint64_t *masks, uint32_t *pairs,
                                const clml_lda_coherence_options *options, clml_error *error)
{
    for (size_t first = 0; first < corpus->document_count; first += MASK_BITS) {
        const size_t end = size_min(first + MASK_BITS, corpus->document_count);
        for (size_t d = first; d < end; d++) {
            for (size_t i = corpus->offsets[d], last = corpus->offsets[d + 1]; i < last; i++) {
                masks[corpus->words[i]] |= UINT64_C(1) << (d - first);
            }
        }
        count_pairs(top, masks, pairs);
        for (size_t i = 0; i < top->offsets[top->topic_count]; i++) {
            masks[top->words[i].word] = 0; /* No other word's mask is ever read. */
        }
        if (end % PROGRESS_DOCUMENTS == 0 || end == corpus->document_count) {
            TRY(progress_report(options->progress, options->progress_user,
                                (clml_progress){end, corpus->document_count}, error));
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
    clml_lda_top_words *top;
    TRY(clml_lda_model_top_words(model, chosen.top_words, &top, error));
    size_t pair_count = 0;
    for (size_t topic = 0; topic < top->topic_count; topic++) {
        pair_count += pair_index(topic_words(top, topic), 0);
    }
    uint64_t *masks = calloc(model->info.word_count, sizeof *masks);
    uint32_t *pairs = calloc(pair_count + 1, sizeof *pairs);
    const clml_status status = masks && pairs
                                   ? count_corpus(top, &corpus->info, masks, pairs, &chosen, error)
                                   : FAIL_MEMORY(error, "the topics' coherence");
    for (size_t topic = 0, first = 0; status == CLML_OK && topic < top->topic_count; topic++) {
        const size_t size = topic_words(top, topic);
        scores[topic] = score_topic(pairs + first, size, (double)corpus->info.document_count);
        first += pair_index(size, 0);
    }
    clml_lda_top_words_free(top);
    free(masks);
    free(pairs);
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
