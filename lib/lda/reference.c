/* The sampler in plain C. A step tables the topics, draws for each of its tokens from the counts as
 * they stand, and only then moves the tokens. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "lda/counts.h"
#include "lda/sampler.h"

/* The non-zero counts of a document or a word, by rising topic, with room for all it can have. */
typedef struct row {
    lda_count *entries;
    uint32_t used;
} row;

typedef struct reference {
    lda_sampler sampler;
    const lda_chain *chain;
    lda_scales scales;
    uint16_t *assignments;
    uint16_t *drawn;
    row *documents;
    row *words; /* These follow the documents. */
    lda_count *entries;
    uint32_t *topic_tokens;
    lda_topic *topics;
    int64_t *smoothing; /* The weights of the topics before each, and of all. */
    /* Scratch for one token: its word's counts for all topics, and its two sparse buckets. */
    uint32_t *word_counts;
    int64_t *document_weights;
    int64_t *word_weights;
} reference;

/* Adds 1 or -1 to a count. */
static void row_add(row *r, uint32_t topic, int32_t change)
{
    uint32_t i = 0;
    while (i < r->used && r->entries[i].topic < topic) {
        i++;
    }
    lda_count *entry = &r->entries[i];
    if (i == r->used || entry->topic != topic) {
        memmove(entry + 1, entry, (r->used++ - i) * sizeof *entry);
        *entry = (lda_count){topic, 0};
    }
    entry->count += change;
    if (entry->count == 0) {
        memmove(entry, entry + 1, (--r->used - i) * sizeof *entry);
    }
}

static void count_token(reference *ref, size_t document, size_t token, int32_t change)
{
    const uint32_t topic = ref->assignments[token];
    row_add(&ref->documents[document], topic, change);
    row_add(&ref->words[ref->chain->corpus->words[token]], topic, change);
    ref->topic_tokens[topic] += change;
}

static void table_topics(reference *ref)
{
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k] = lda_topic_of(ref->scales, ref->topics[k].alpha, ref->topic_tokens[k]);
        ref->smoothing[k + 1] =
            ref->smoothing[k] + lda_smoothing_weight(ref->scales, ref->topics[k]);
    }
}

static uint32_t find_in_row(const row *r, const int64_t *weights, int64_t point)
{
    size_t i = 0;
    while ((point -= weights[i]) >= 0) {
        i++;
    }
    return r->entries[i].topic;
}

/* `point` counts without the topic `own`. */
static uint32_t find_in_smoothing(const reference *ref, uint32_t own, int64_t point)
{
    if (point >= ref->smoothing[own]) {
        point += ref->smoothing[own + 1] - ref->smoothing[own];
    }
    uint32_t low = 0;
    for (uint32_t high = ref->chain->topics; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(ref->smoothing[middle] > point ? &high : &low) = middle;
    }
    return low;
}

static uint32_t draw(reference *ref, const row *document, const row *word, uint32_t own,
                     sched_random random)
{
    int64_t word_sum = 0;
    for (size_t i = 0; i < word->used; i++) {
        const lda_count entry = word->entries[i];
        ref->word_counts[entry.topic] = entry.count;
        word_sum += ref->word_weights[i] =
            entry.topic == own ? 0 : lda_word_weight(ref->topics[entry.topic], entry.count);
    }
    int64_t document_sum = 0;
    uint32_t own_count = 0;
    for (size_t i = 0; i < document->used; i++) {
        const lda_count entry = document->entries[i];
        const int64_t phi =
            lda_phi(ref->scales, ref->topics[entry.topic], ref->word_counts[entry.topic]);
        own_count = entry.topic == own ? entry.count : own_count;
        document_sum += ref->document_weights[i] = entry.topic == own ? 0 : entry.count * phi;
    }
    const int64_t smoothing_sum =
        ref->smoothing[ref->chain->topics] - lda_smoothing_weight(ref->scales, ref->topics[own]);
    const float stay =
        lda_stay_mass(ref->scales, ref->topics[own], own_count, ref->word_counts[own]);
    for (size_t i = 0; i < word->used; i++) {
        ref->word_counts[word->entries[i].topic] = 0;
    }

    switch (
        lda_pick_bucket(ref->scales, document_sum, word_sum, smoothing_sum, stay, random.first)) {
    case LDA_DOCUMENT:
        return find_in_row(document, ref->document_weights,
                           (int64_t)sched_random_below(random.second, document_sum));
    case LDA_WORD:
        return find_in_row(word, ref->word_weights,
                           (int64_t)sched_random_below(random.second, word_sum));
    case LDA_SMOOTHING:
        return find_in_smoothing(ref, own,
                                 (int64_t)sched_random_below(random.second, smoothing_sum));
    default:
        return own;
    }
}

static void run_step(reference *ref, uint32_t sweep, uint32_t step)
{
    const lda_chain *chain = ref->chain;
    const clml_corpus_info *corpus = chain->corpus;
    table_topics(ref);
    for (size_t d = 0; d < corpus->document_count; d++) {
        for (size_t i = corpus->offsets[d] + lda_first_position(step, d, chain->steps);
             i < corpus->offsets[d + 1]; i += chain->steps) {
            ref->drawn[i] =
                draw(ref, &ref->documents[d], &ref->words[corpus->words[i]], ref->assignments[i],
                     sched_random_at(chain->seed, i, sweep, LDA_STREAM_SAMPLE));
        }
    }
    for (size_t d = 0; d < corpus->document_count; d++) {
        for (size_t i = corpus->offsets[d] + lda_first_position(step, d, chain->steps);
             i < corpus->offsets[d + 1]; i += chain->steps) {
            if (ref->drawn[i] != ref->assignments[i]) {
                count_token(ref, d, i, -1);
                ref->assignments[i] = ref->drawn[i];
                count_token(ref, d, i, 1);
            }
        }
    }
}

static clml_status sweep(lda_sampler *sampler, uint32_t number, clml_error *error)
{
    (void)error;
    reference *ref = (reference *)sampler;
    for (uint32_t step = 0; step < ref->chain->steps; step++) {
        run_step(ref, number, step);
    }
    return CLML_OK;
}

static clml_status set_priors(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error)
{
    (void)error;
    reference *ref = (reference *)sampler;
    ref->scales = lda_chain_scales(ref->chain, alpha, beta);
    for (uint32_t k = 0; k < ref->chain->topics; k++) {
        ref->topics[k].alpha = (float)alpha[k];
    }
    return CLML_OK;
}

static clml_status tally_counts(lda_sampler *sampler, lda_tally *tally, clml_error *error)
{
    const reference *ref = (reference *)sampler;
    for (const row *r = ref->documents; r < ref->words + ref->chain->corpus->word_count; r++) {
        for (size_t i = 0; i < r->used; i++) {
            TRY(lda_tally_add(tally, r < ref->words ? r->entries[i].topic : tally->topics,
                              r->entries[i].count, error));
        }
    }
    return CLML_OK;
}

static clml_status read_assignments(lda_sampler *sampler, uint16_t *assignments, clml_error *error)
{
    (void)error;
    const reference *ref = (reference *)sampler;
    memcpy(assignments, ref->assignments, ref->chain->corpus->token_count * sizeof *assignments);
    return CLML_OK;
}

static void destroy(lda_sampler *sampler)
{
    reference *ref = (reference *)sampler;
    void *arrays[] = {ref->assignments,      ref->drawn,       ref->documents, ref->entries,
                      ref->topic_tokens,     ref->topics,      ref->smoothing, ref->word_counts,
                      ref->document_weights, ref->word_weights};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    free(ref);
}

/* Gives each row room for its tokens or for all topics, whichever is fewer. */
static bool make_rows(reference *ref)
{
    const clml_corpus_info *corpus = ref->chain->corpus;
    const size_t rows = corpus->document_count + corpus->word_count;
    ref->words = ref->documents + corpus->document_count;
    for (size_t d = 0; d < corpus->document_count; d++) {
        ref->documents[d].used = corpus->offsets[d + 1] - corpus->offsets[d];
    }
    for (size_t i = 0; i < corpus->token_count; i++) {
        ref->words[corpus->words[i]].used++;
    }
    size_t room = 1;
    for (size_t i = 0; i < rows; i++) {
        room += size_min(ref->documents[i].used, ref->chain->topics);
    }
    lda_count *next = ref->entries = calloc(room, sizeof *ref->entries);
    for (size_t i = 0; next && i < rows; i++) {
        const size_t own_room = size_min(ref->documents[i].used, ref->chain->topics);
        ref->documents[i] = (row){next, 0};
        next += own_room;
    }
    return ref->entries != NULL;
}

clml_status lda_reference_create(const lda_chain *chain, const uint16_t *assignments,
                                 lda_sampler **out, clml_error *error)
{
    const clml_corpus_info *corpus = chain->corpus;
    reference *ref = malloc(sizeof *ref);
    *out = (lda_sampler *)ref;
    if (!ref) {
        return FAIL_MEMORY(error, "the sampler");
    }
    *ref = (reference){
        .sampler = {set_priors, sweep, tally_counts, read_assignments, destroy},
        .chain = chain,
        .assignments = calloc(corpus->token_count, sizeof(uint16_t)),
        .drawn = calloc(corpus->token_count, sizeof(uint16_t)),
        .documents = calloc(corpus->document_count + corpus->word_count, sizeof(row)),
        .topic_tokens = calloc(chain->topics, sizeof(uint32_t)),
        .topics = calloc(chain->topics, sizeof(lda_topic)),
        .smoothing = calloc((size_t)chain->topics + 1, sizeof(int64_t)),
        .word_counts = calloc(chain->topics, sizeof(uint32_t)),
        .document_weights = calloc(chain->topics, sizeof(int64_t)),
        .word_weights = calloc(chain->topics, sizeof(int64_t)),
    };
    if (!ref->assignments || !ref->drawn || !ref->documents || !ref->topic_tokens || !ref->topics ||
        !ref->smoothing || !ref->word_counts || !ref->document_weights || !ref->word_weights ||
        !make_rows(ref)) {
        return FAIL_MEMORY(error, "the sampler");
    }
    memcpy(ref->assignments, assignments, corpus->token_count * sizeof *assignments);
    for (size_t d = 0; d < corpus->document_count; d++) {
        for (size_t i = corpus->offsets[d]; i < corpus->offsets[d + 1]; i++) {
            count_token(ref, d, i, 1);
        }
    }
    return CLML_OK;
}
