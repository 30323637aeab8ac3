/* Splits a corpus into training and held-out documents, by a hash of each document's words. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "lda/io/corpus.h"

/* One step of SplitMix64. */
static uint64_t mix(uint64_t bits)
{
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint64_t corpus_hash_document(const clml_corpus *corpus, size_t document, uint64_t seed)
{
    const clml_corpus_info *info = &corpus->info;
    const uint64_t key = mix(seed);
    uint64_t sum = 0;
    for (uint64_t i = info->offsets[document]; i < info->offsets[document + 1]; i++) {
        sum += mix(key ^ info->words[i]);
    }
    return mix(sum);
}

static int compare_hashes(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool has_words(const clml_corpus *corpus, size_t document)
{
    return corpus->info.offsets[document + 1] > corpus->info.offsets[document];
}

/* Finds the largest hash that is held out. */
static clml_status find_threshold(const clml_corpus *corpus, double fraction, uint64_t seed,
                                  uint64_t *threshold, clml_error *error)
{
    g_autofree uint64_t *hashes = calloc(corpus->info.document_count + 1, sizeof *hashes);
    TRY(hashes ? CLML_OK : FAIL_MEMORY(error, "splitting the corpus"));
    size_t count = 0;
    for (size_t d = 0; d < corpus->info.document_count; d++) {
        if (has_words(corpus, d)) {
            hashes[count++] = corpus_hash_document(corpus, d, seed);
        }
    }
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    size_t held = (size_t)ceil(fraction * (double)count);
    while (held > 0 && hashes[held - 1] == hashes[count - 1]) {
        held--; /* Something must be left to train on. */
    }
    if (held == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "holding documents out takes at least two that differ");
    }
    *threshold = hashes[held - 1];
    return CLML_OK;
}

clml_status clml_corpus_split(const clml_corpus *corpus, double fraction, uint64_t seed,
                              clml_corpus **training, clml_corpus **held_out, clml_error *error)
{
    REQUIRE(training, error);
    REQUIRE(held_out, error);
    *training = *held_out = NULL;
    REQUIRE(corpus, error);
    if (!(fraction > 0 && fraction < 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the held-out fraction must be between 0 and 1");
    }
    const size_t count = corpus->info.document_count;
    uint64_t threshold;
    TRY(find_threshold(corpus, fraction, seed, &threshold, error));
    g_autofree size_t *documents = calloc(count + 1, sizeof *documents);
    clml_status status = documents ? CLML_OK : FAIL_MEMORY(error, "splitting the corpus");
    for (int is_held = 0; status == CLML_OK && is_held <= 1; is_held++) {
        size_t used = 0;
        for (size_t d = 0; d < count; d++) {
            documents[used] = d;
            used += is_held ==
                    (has_words(corpus, d) && corpus_hash_document(corpus, d, seed) <= threshold);
        }
        status = clml_corpus_subset(corpus, documents, used, is_held ? held_out : training, error);
    }
    if (status != CLML_OK) {
        g_clear_pointer(training, clml_corpus_destroy);
    }
    return status;
}
