#include "lda/split.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/message.h"

/* SplitMix64's step. */
static uint64_t scramble(uint64_t bits)
{
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint64_t split_fingerprint(const clml_corpus *corpus, size_t document, uint64_t seed)
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    const uint64_t key = scramble(seed);
    uint64_t sum = 0;
    for (uint64_t i = info->offsets[document]; i < info->offsets[document + 1]; i++) {
        sum += scramble(key ^ info->words[i]);
    }
    return scramble(sum);
}

static int compare_prints(const void *a, const void *b)
{
    const uint64_t *first = a;
    const uint64_t *second = b;
    return (*first > *second) - (*first < *second);
}

static bool has_words(const clml_corpus_info *info, size_t document)
{
    return info->offsets[document + 1] > info->offsets[document];
}

/* Documents whose fingerprints are at most `*cut` are held out. */
static bool find_cut(const clml_corpus *corpus, double share, uint64_t seed, uint64_t *cut,
                     clml_error *error)
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    g_autofree uint64_t *prints = memory_new(info->document_count, sizeof *prints, error);
    if (!prints) {
        return false;
    }
    size_t count = 0;
    for (size_t d = 0; d < info->document_count; d++) {
        if (has_words(info, d)) {
            prints[count++] = split_fingerprint(corpus, d, seed);
        }
    }
    qsort(prints, count, sizeof *prints, compare_prints);
    size_t held = (size_t)ceil(share * (double)count);
    while (held > 0 && prints[held - 1] == prints[count - 1]) {
        held--; /* Something must be left to train on. */
    }
    if (held == 0) {
        return FAIL(error, "holding documents out takes at least two that differ");
    }
    *cut = prints[held - 1];
    return true;
}

bool split_make(const clml_corpus *corpus, double share, uint64_t seed, split *out,
                clml_error *error)
{
    *out = (split){0};
    uint64_t cut = 0;
    if (!find_cut(corpus, share, seed, &cut, error)) {
        return false;
    }
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    g_autofree size_t *kept = memory_new(info->document_count, sizeof *kept, error);
    if (!kept) {
        return false;
    }
    g_autofree size_t *held = memory_new(info->document_count, sizeof *held, error);
    if (!held) {
        return false;
    }
    size_t kept_count = 0;
    size_t held_count = 0;
    for (size_t d = 0; d < info->document_count; d++) {
        if (has_words(info, d) && split_fingerprint(corpus, d, seed) <= cut) {
            held[held_count++] = d;
        } else {
            kept[kept_count++] = d;
        }
    }
    return clml_corpus_subset(corpus, kept, kept_count, &out->training, error) == CLML_OK &&
           clml_corpus_subset(corpus, held, held_count, &out->held_out, error) == CLML_OK;
}

void split_clear(split *parts)
{
    clml_corpus_destroy(parts->training);
    clml_corpus_destroy(parts->held_out);
}
