#include "lda_corpus.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum {
    PLANTED_TOPICS = 500,
    MIXED_TOPICS = 8,
    TOPIC_WORDS = 3000,
    VOCABULARY = 100000,
    LONGEST_DOCUMENT = 8000,
};

static const double BACKGROUND_SHARE = 0.25;
static const double MEDIAN_LENGTH = 278;
static const double LENGTH_SPREAD = 0.6;

/* Ranks below `count`, whose probability falls as 1 / (rank + offset). */
typedef struct power_law {
    uint32_t count;
    double offset;
} power_law;

static const power_law TOPIC_MEMBERS = {VOCABULARY, 300};
static const power_law TOPIC_POPULARITY = {PLANTED_TOPICS, 100};
static const power_law BACKGROUND = {VOCABULARY, 30};
static const power_law WITHIN_DOCUMENT = {MIXED_TOPICS, 1};
static const power_law WITHIN_TOPIC = {TOPIC_WORDS, 5};

typedef struct synthesis {
    uint32_t planted[PLANTED_TOPICS][TOPIC_WORDS];
    uint64_t *streams; /* The generator's state where each document's topics are drawn. */
    uint64_t *offsets;
    uint32_t *words;
} synthesis;

/* Knuth's MMIX generator, as a number strictly between 0 and 1. */
static double next_unit(uint64_t *stream)
{
    *stream = UINT64_C(6364136223846793005) * *stream + UINT64_C(1442695040888963407);
    return ((double)(*stream >> 11) + 0.5) * 0x1p-53;
}

static uint32_t next_rank(uint64_t *stream, power_law law)
{
    const double growth = pow((law.count + law.offset) / law.offset, next_unit(stream));
    return (uint32_t)fmin(law.offset * growth - law.offset, law.count - 1);
}

static uint64_t next_length(uint64_t *stream)
{
    const double magnitude = sqrt(-2 * log(next_unit(stream)));
    const double gaussian = magnitude * cos(2 * G_PI * next_unit(stream));
    return (uint64_t)fmin(1 + MEDIAN_LENGTH * exp(LENGTH_SPREAD * gaussian), LONGEST_DOCUMENT);
}

/* Takes as many numbers as fill_document does, without its cost, so that threads can fill the
 * documents of one random sequence. */
static void skip_document(uint64_t *stream, uint64_t length)
{
    for (size_t i = 0; i < MIXED_TOPICS; i++) {
        next_unit(stream);
    }
    for (uint64_t i = 0; i < length; i++) {
        if (next_unit(stream) >= BACKGROUND_SHARE) {
            next_unit(stream);
        }
        next_unit(stream);
    }
}

static int by_word(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* `start` points into `streams`. */
static void fill_document(void *start, void *shared)
{
    const synthesis *made = shared;
    uint64_t stream = *(const uint64_t *)start;
    const uint64_t *span = made->offsets + ((const uint64_t *)start - made->streams);
    const uint32_t *mix[MIXED_TOPICS];
    for (size_t i = 0; i < MIXED_TOPICS; i++) {
        mix[i] = made->planted[next_rank(&stream, TOPIC_POPULARITY)];
    }
    for (uint64_t i = span[0]; i < span[1]; i++) {
        if (next_unit(&stream) < BACKGROUND_SHARE) {
            made->words[i] = next_rank(&stream, BACKGROUND);
        } else {
            const uint32_t *members = mix[next_rank(&stream, WITHIN_DOCUMENT)];
            made->words[i] = members[next_rank(&stream, WITHIN_TOPIC)];
        }
    }
    qsort(made->words + span[0], span[1] - span[0], sizeof *made->words, by_word);
}

clml_status synthesize_corpus(size_t documents, clml_corpus **out, clml_error *error)
{
    g_autofree synthesis *made = g_new(synthesis, 1);
    uint64_t stream = 1;
    for (size_t i = 0; i < (size_t)PLANTED_TOPICS * TOPIC_WORDS; i++) {
        made->planted[i / TOPIC_WORDS][i % TOPIC_WORDS] = next_rank(&stream, TOPIC_MEMBERS);
    }
    made->streams = g_new(uint64_t, documents);
    made->offsets = g_new0(uint64_t, documents + 1);
    for (size_t document = 0; document < documents; document++) {
        const uint64_t length = next_length(&stream);
        made->offsets[document + 1] = made->offsets[document] + length;
        made->streams[document] = stream;
        skip_document(&stream, length);
    }
    made->words = g_new(uint32_t, made->offsets[documents]);
    GThreadPool *pool =
        g_thread_pool_new(fill_document, made, (int)g_get_num_processors(), FALSE, NULL);
    for (size_t document = 0; document < documents; document++) {
        g_thread_pool_push(pool, &made->streams[document], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    clml_corpus_arrays arrays = CLML_CORPUS_ARRAYS_INIT;
    arrays.document_count = documents;
    arrays.word_count = VOCABULARY;
    arrays.offsets = made->offsets;
    arrays.words = made->words;
    const clml_status status = clml_corpus_create(&arrays, out, error);
    g_free(made->streams);
    g_free(made->offsets);
    g_free(made->words);
    return status;
}
