/* NPMI and UMass coherence. Documents are counted 64 at a time, with a bit for each in a word's
 * mask. An inverted index leads from each word that they have to the topics that have it among
 * their top words, so the time depends only on the pairs that occur. */
#include <clml/lda_apply.h>
#include <math.h>
#include <stdatomic.h>

#include "core/arena.h"
#include "core/options.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "lda/model/model.h"

OPTIONS_DEFINE(clml_lda_coherence_options, CLML_LDA_COHERENCE_OPTIONS_INIT, threads);

static const char PURPOSE[] = "the topics' coherence";

enum {
    MASK_DOCUMENTS = 64,
    /* Each thread has counts of its own. Fewer threads are used if all would have more than this.
     */
    MAX_COUNTS = 1 << 25,
};

/* A word's place among one topic's top words. Postings are numbered as the top words are, but from
 * 1, so that 0 is none. */
typedef struct posting {
    uint32_t topic;
    uint32_t rank;
    uint32_t next; /* Of the same word. */
} posting;

typedef struct found_word {
    uint64_t mask;
    size_t rank;
} found_word;

typedef struct counter {
    uint32_t *pairs; /* For each topic; see pair_index. */
    /* These are for the current documents. The first two are zeroed after them. */
    uint64_t *masks;        /* For each word, at its first posting. */
    uint32_t *found_counts; /* For each topic. */
    uint32_t *seen;         /* The postings that have a mask. */
    found_word *found;      /* Each topic's, where its top words are. */
} counter;

typedef struct census {
    const clml_corpus_info *corpus;
    const clml_lda_top_words *top;
    const clml_lda_coherence_options *options;
    uint32_t *first_postings; /* For each word. */
    posting *postings;
    size_t *first_pairs; /* For each topic, and one past the last. */
    counter *counters;
    atomic_size_t done;
} census;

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

/* Pairs the word with the topic's words that were found before it, and with itself. */
static void count_pairs(const census *work, const counter *own, posting place, uint64_t mask)
{
    uint32_t *pairs = own->pairs + work->first_pairs[place.topic];
    found_word *found = own->found + work->top->offsets[place.topic];
    const size_t earlier = own->found_counts[place.topic]++;
    found[earlier] = (found_word){mask, place.rank};
    for (size_t i = 0; i <= earlier; i++) {
        const size_t rank = found[i].rank;
        pairs[pair_index(size_max(place.rank, rank), size_min(place.rank, rank))] +=
            (uint32_t)__builtin_popcountll(mask & found[i].mask);
    }
}

/* Gives the number of words seen. All those that are no top word share mask 0. */
static size_t mark_words(const census *work, const counter *own, size_t first, size_t end)
{
    const clml_corpus_info *corpus = work->corpus;
    size_t seen = 0;
    own->masks[0] = 1;
    for (size_t d = first; d < end; d++) {
        for (size_t i = corpus->offsets[d]; i < corpus->offsets[d + 1]; i++) {
            const uint32_t number = work->first_postings[corpus->words[i]];
            if (own->masks[number] == 0) {
                own->seen[seen++] = number;
            }
            own->masks[number] |= UINT64_C(1) << (d - first);
        }
    }
    return seen;
}

static clml_status report(const census *work, clml_error *error)
{
    return progress_report(work->options->progress, work->options->progress_user,
                           (clml_progress){work->done, work->corpus->document_count}, error);
}

/* Only thread 0, which is the caller's, reports progress. */
static clml_status count_documents(size_t task, size_t thread, void *user, clml_error *error)
{
    census *work = user;
    const counter *own = &work->counters[thread];
    const size_t first = task * MASK_DOCUMENTS;
    const size_t end = size_min(first + MASK_DOCUMENTS, work->corpus->document_count);
    const size_t seen = mark_words(work, own, first, end);
    for (size_t i = 0; i < seen; i++) {
        for (uint32_t p = own->seen[i]; p != 0; p = work->postings[p].next) {
            count_pairs(work, own, work->postings[p], own->masks[own->seen[i]]);
        }
    }
    for (size_t i = 0; i < seen; i++) {
        own->masks[own->seen[i]] = 0;
        for (uint32_t p = own->seen[i]; p != 0; p = work->postings[p].next) {
            own->found_counts[work->postings[p].topic] = 0;
        }
    }
    work->done += end - first;
    return thread == 0 ? report(work, error) : CLML_OK;
}

static clml_status index_top_words(census *work, arena *memory, clml_error *error)
{
    const clml_lda_top_words *top = work->top;
    work->first_postings = arena_alloc(memory, work->corpus->word_count, sizeof(uint32_t));
    work->postings = arena_alloc(memory, top->offsets[top->topic_count] + 1, sizeof(posting));
    work->first_pairs = arena_alloc(memory, top->topic_count + 1, sizeof(size_t));
    TRY(arena_check(memory, PURPOSE, error));
    for (uint32_t k = 0; k < top->topic_count; k++) {
        work->first_pairs[k + 1] = work->first_pairs[k] + pair_index(topic_words(top, k), 0);
        for (size_t i = top->offsets[k]; i < top->offsets[k + 1]; i++) {
            uint32_t *first = &work->first_postings[top->words[i].word];
            work->postings[i + 1] = (posting){k, (uint32_t)(i - top->offsets[k]), *first};
            *first = (uint32_t)(i + 1);
        }
    }
    return CLML_OK;
}

/* Leaves the totals with the first counter. */
static clml_status count_corpus(census *work, arena *memory, clml_error *error)
{
    const size_t topics = work->top->topic_count;
    const size_t words = work->top->offsets[topics];
    const size_t pairs = work->first_pairs[topics];
    const size_t tasks = size_div_up(work->corpus->document_count, MASK_DOCUMENTS);
    const size_t threads =
        parallel_threads(size_min(tasks, MAX_COUNTS / (pairs + 1)), work->options->threads);
    work->counters = arena_alloc(memory, threads, sizeof *work->counters);
    for (size_t i = 0; work->counters && i < threads; i++) {
        work->counters[i] = (counter){
            arena_alloc(memory, pairs, sizeof(uint32_t)),
            arena_alloc(memory, words + 1, sizeof(uint64_t)),
            arena_alloc(memory, topics, sizeof(uint32_t)),
            arena_alloc(memory, words, sizeof(uint32_t)),
            arena_alloc(memory, words, sizeof(found_word)),
        };
    }
    TRY(arena_check(memory, PURPOSE, error));
    TRY(parallel_try(tasks, threads, count_documents, work, error));
    for (size_t i = 1; i < threads; i++) {
        for (size_t pair = 0; pair < pairs; pair++) {
            work->counters[0].pairs[pair] += work->counters[i].pairs[pair];
        }
    }
    return report(work, error);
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
    census work = {.corpus = &corpus->info, .top = top, .options = &chosen};
    TRY(index_top_words(&work, &memory, error));
    TRY(count_corpus(&work, &memory, error));
    for (size_t k = 0; k < top->topic_count; k++) {
        scores[k] = score_topic(work.counters[0].pairs + work.first_pairs[k], topic_words(top, k),
                                (double)corpus->info.document_count);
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
