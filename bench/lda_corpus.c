#include "lda_corpus.h"

#include "selftest/generate.h"

enum {
    VOCABULARY = 100000,
    /* Each volume is a random sequence of its own, so that threads can measure them together. */
    VOLUME_DOCUMENTS = 300000,
    BATCH_DOCUMENTS = 1000,
    DIGIT_BITS = 9, /* Two digits hold a word. */
};

typedef struct synthesis {
    const planted_topics *topics;
    uint64_t first_stream;
    size_t documents;
    uint64_t *streams; /* The generator's state where each document's topics are drawn. */
    uint64_t *offsets;
    uint32_t *words;
} synthesis;

/* Leaves each document's length where its end belongs. `start` points into `streams`. */
static void measure_volume(void *start, void *shared)
{
    const synthesis *made = shared;
    const size_t first = (const uint64_t *)start - made->streams;
    uint64_t stream = made->first_stream + first;
    for (size_t d = first; d < MIN(first + VOLUME_DOCUMENTS, made->documents); d++) {
        made->offsets[d + 1] = generate_document_length(&stream);
        made->streams[d] = stream;
        stream = generate_skip_document(stream, made->offsets[d + 1]);
    }
}

static void sort_by_digit(const uint32_t *from, size_t count, unsigned shift, uint32_t *to)
{
    const uint32_t mask = (1 << DIGIT_BITS) - 1;
    uint16_t starts[(1 << DIGIT_BITS) + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i] >> shift & mask) + 1]++;
    }
    for (size_t digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i] >> shift & mask]++] = from[i];
    }
}

/* `spare` has room for the longest document. */
static void fill_document(const synthesis *made, size_t document, uint32_t *spare)
{
    uint64_t stream = made->streams[document];
    uint32_t *words = made->words + made->offsets[document];
    const size_t length = made->offsets[document + 1] - made->offsets[document];
    generate_document(made->topics, &stream, words, length);
    sort_by_digit(words, length, 0, spare);
    sort_by_digit(spare, length, DIGIT_BITS, words);
}

/* `start` points into `streams`. */
static void fill_batch(void *start, void *shared)
{
    const synthesis *made = shared;
    const size_t first = (const uint64_t *)start - made->streams;
    uint32_t spare[GENERATE_LONGEST_DOCUMENT] = {0};
    for (size_t d = first; d < MIN(first + BATCH_DOCUMENTS, made->documents); d++) {
        fill_document(made, d, spare);
    }
}

static void run_on_ranges(synthesis *made, GFunc run, size_t range_documents)
{
    GThreadPool *pool = g_thread_pool_new(run, made, (int)g_get_num_processors(), FALSE, NULL);
    for (size_t first = 0; first < made->documents; first += range_documents) {
        g_thread_pool_push(pool, &made->streams[first], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
}

clml_status synthesize_corpus(size_t documents, const clml_ranks *ranks, clml_corpus **out,
                              clml_error *error)
{
    g_autofree synthesis *made = g_new(synthesis, 1);
    made->first_stream = 1;
    g_autofree planted_topics *topics = generate_topics(VOCABULARY, &made->first_stream);
    made->topics = topics;
    made->documents = documents;
    made->streams = g_new(uint64_t, documents);
    made->offsets = g_new0(uint64_t, documents + 1);
    run_on_ranges(made, measure_volume, VOLUME_DOCUMENTS);
    const size_t first = documents * ranks->rank / ranks->count;
    made->documents = documents * (ranks->rank + 1) / ranks->count - first;
    for (size_t d = 0; d < made->documents; d++) {
        made->streams[d] = made->streams[first + d];
        made->offsets[d + 1] = made->offsets[d] + made->offsets[first + d + 1];
    }
    made->words = g_new(uint32_t, made->offsets[made->documents]);
    run_on_ranges(made, fill_batch, BATCH_DOCUMENTS);

    clml_corpus_arrays arrays = CLML_CORPUS_ARRAYS_INIT;
    arrays.document_count = made->documents;
    arrays.word_count = VOCABULARY;
    arrays.offsets = made->offsets;
    arrays.words = made->words;
    const clml_status status = clml_corpus_create(&arrays, out, error);
    g_free(made->streams);
    g_free(made->offsets);
    g_free(made->words);
    return status;
}
