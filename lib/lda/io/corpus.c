#include "lda/io/corpus.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/sort.h"

OPTIONS_DEFINE(clml_corpus_arrays, CLML_CORPUS_ARRAYS_INIT, ids);

clml_status corpus_number_names(string_list *names, size_t count, size_t first, clml_error *error)
{
    const size_t named = size_min(strings_count(names), count);
    return strings_add_numbers(names, "", first + named, count - named, error);
}

/* The first eight bytes, as a number that sorts as they do. */
static uint64_t leading_bytes(const char *word)
{
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof key; i++) {
        key = key << CHAR_BIT | (uint8_t)*word;
        word += *word != '\0';
    }
    return key;
}

/* While words with equal leading bytes are sorted, each one's key is the address of its text. */
static int compare_texts(const void *a, const void *b)
{
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    return strcmp((const char *)(uintptr_t)((const sort_item *)a)->key,
                  (const char *)(uintptr_t)((const sort_item *)b)->key);
    /* NOLINTEND(performance-no-int-to-ptr) */
}

static bool sort_words(const string_list *words, sort_item *items)
{
    const size_t count = strings_count(words);
    for (size_t w = 0; w < count; w++) {
        items[w] = (sort_item){leading_bytes(strings_get(words, w)), w};
    }
    if (!sort_by_key(items, count)) {
        return false;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (const uint64_t key = items[first].key; end < count && items[end].key == key; end++) {
            items[end].key = (uintptr_t)strings_get(words, items[end].value);
        }
        qsort(items + first, end - first, sizeof *items, compare_texts);
    }
    return true;
}

clml_status corpus_order_words(const string_list *words, uint32_t **order, clml_error *error)
{
    const size_t count = strings_count(words);
    g_autofree sort_item *items = memory_large(count, sizeof *items);
    *order = items && sort_words(words, items) ? memory_large(count, sizeof **order) : NULL;
    for (size_t place = 0; *order && place < count; place++) {
        (*order)[place] = items[place].value;
    }
    return *order ? CLML_OK : FAIL_MEMORY(error, "sorting the vocabulary");
}

clml_status corpus_copy_sorted(string_list *list, const string_list *from, clml_error *error)
{
    g_autofree uint32_t *order = NULL;
    TRY(corpus_order_words(from, &order, error));
    for (size_t i = 0; i < strings_count(from); i++) {
        TRY(strings_add_text(list, strings_get(from, order[i]), error));
    }
    return CLML_OK;
}

static clml_status corpus_finish(clml_corpus *corpus, clml_error *error)
{
    clml_corpus_info *info = &corpus->info;
    info->word_count = strings_count(&corpus->vocabulary);
    info->token_count = info->offsets[info->document_count];
    info->column_count = strings_count(&corpus->column_names);
    info->removed = &corpus->removed;
    for (size_t d = 0; d < info->document_count; d++) {
        info->empty_document_count += info->offsets[d] == info->offsets[d + 1];
    }
    corpus->as_read = *info;
    if (info->format != CLML_CORPUS_AUTO && !format_has_word_numbers(info->format)) {
        TRY(corpus_sort_tokens(corpus, error));
    }
    corpus->has_numbered_ids = strings_count(&corpus->ids) == 0;
    return corpus_number_names(&corpus->ids, info->document_count, 0, error);
}

clml_status corpus_check_size(size_t documents, size_t words, uint64_t tokens, clml_error *error)
{
    if (documents > CLML_CORPUS_MAX_DOCUMENTS || words > CLML_CORPUS_MAX_WORDS ||
        tokens > CLML_CORPUS_MAX_TOKENS) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "the corpus is past the limit of %d documents, %d words or %u tokens",
                    CLML_CORPUS_MAX_DOCUMENTS, CLML_CORPUS_MAX_WORDS, CLML_CORPUS_MAX_TOKENS);
    }
    return CLML_OK;
}

static clml_status check_arrays(const clml_corpus_arrays *arrays, clml_error *error)
{
    REQUIRE(arrays->offsets, error);
    TRY(corpus_check_size(arrays->document_count, arrays->word_count, 0, error));
    if (arrays->offsets[0] != 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the offsets do not start from 0");
    }
    for (size_t d = 0; d < arrays->document_count; d++) {
        if (arrays->offsets[d + 1] < arrays->offsets[d]) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "document %zu ends before it starts", d);
        }
    }
    const size_t tokens = arrays->offsets[arrays->document_count];
    TRY(corpus_check_size(0, 0, tokens, error));
    for (size_t i = 0; i < tokens; i++) {
        REQUIRE(arrays->words, error);
        if (arrays->words[i] >= arrays->word_count) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "token %zu is word %u, but the vocabulary has %zu words", i,
                        arrays->words[i], arrays->word_count);
        }
    }
    return CLML_OK;
}

static clml_status add_name(string_list *list, const char *name, clml_error *error)
{
    REQUIRE(name, error);
    return strings_add_text(list, name, error);
}

static clml_status allocate_tokens(clml_corpus *corpus, size_t documents, size_t tokens,
                                   clml_error *error)
{
    corpus->info.document_count = documents;
    corpus->info.offsets = calloc(documents + 1, sizeof(uint64_t));
    corpus->info.words = memory_large(size_add(tokens, 1), sizeof(uint32_t));
    return corpus->info.offsets && corpus->info.words ? CLML_OK : FAIL_MEMORY(error, "the corpus");
}

/* Documents are copied in order. */
static void copy_document(clml_corpus *corpus, size_t to, const uint64_t *offsets,
                          const uint32_t *words, size_t from)
{
    uint64_t *start = (uint64_t *)corpus->info.offsets + to;
    const uint64_t length = offsets[from + 1] - offsets[from];
    if (length > 0) {
        memcpy((uint32_t *)corpus->info.words + *start, words + offsets[from],
               length * sizeof *words);
    }
    start[1] = *start + length;
}

static clml_status copy_arrays(clml_corpus *corpus, const clml_corpus_arrays *arrays,
                               clml_error *error)
{
    const size_t documents = arrays->document_count;
    TRY(allocate_tokens(corpus, documents, arrays->offsets[documents], error));
    for (size_t d = 0; d < documents; d++) {
        copy_document(corpus, d, arrays->offsets, arrays->words, d);
        if (arrays->ids) {
            TRY(add_name(&corpus->ids, arrays->ids[d], error));
        }
    }
    for (size_t w = 0; arrays->vocabulary && w < arrays->word_count; w++) {
        TRY(add_name(&corpus->vocabulary, arrays->vocabulary[w], error));
    }
    if (!strings_are_utf8(&corpus->vocabulary) || !strings_are_utf8(&corpus->ids)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a word or an id is not UTF-8");
    }
    return corpus_number_names(&corpus->vocabulary, arrays->word_count, 0, error);
}

clml_status corpus_hand_over(clml_corpus *corpus, clml_status status, clml_corpus **out,
                             clml_error *error)
{
    if (status == CLML_OK) {
        status = corpus_finish(corpus, error);
    }
    if (status == CLML_OK) {
        *out = corpus;
    } else {
        clml_corpus_destroy(corpus);
    }
    return status;
}

clml_status clml_corpus_create(const clml_corpus_arrays *arrays, clml_corpus **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(arrays, error);
    clml_corpus_arrays known = CLML_CORPUS_ARRAYS_INIT;
    TRY(options_read(&known, arrays, "clml_corpus_arrays", error));
    TRY(check_arrays(&known, error));
    clml_corpus *corpus = calloc(1, sizeof *corpus);
    if (!corpus) {
        return FAIL_MEMORY(error, "the corpus");
    }
    return corpus_hand_over(corpus, copy_arrays(corpus, &known, error), out, error);
}

/* NOLINTBEGIN(misc-no-recursion): the corpus of removed words has none of its own. */
static clml_status copy_subset(clml_corpus *part, const clml_corpus *whole, const size_t *documents,
                               size_t count, clml_error *error)
{
    const clml_corpus_info *info = &whole->as_read;
    size_t tokens = 0;
    for (size_t i = 0; i < count; i++) {
        if (documents[i] >= info->document_count) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "there is no document %zu in a corpus of %zu",
                        documents[i], info->document_count);
        }
        tokens = size_add(tokens, info->offsets[documents[i] + 1] - info->offsets[documents[i]]);
    }
    TRY(corpus_check_size(count, 0, tokens, error));
    TRY(allocate_tokens(part, count, tokens, error));
    for (size_t i = 0; i < count; i++) {
        const size_t d = documents[i];
        copy_document(part, i, info->offsets, info->words, d);
        TRY(add_name(&part->ids, clml_corpus_id(whole, d), error));
        for (size_t c = 0; c < info->column_count; c++) {
            TRY(add_name(&part->cells, clml_corpus_cell(whole, d, c), error));
        }
        if (info->label_column) {
            TRY(add_name(&part->labels, clml_corpus_label(whole, d), error));
        }
        if (clml_corpus_text(whole, d)) {
            TRY(add_name(&part->texts, clml_corpus_text(whole, d), error));
        }
    }
    if (info->label_column && !(part->info.label_column = strdup(info->label_column))) {
        return FAIL_MEMORY(error, "a name");
    }
    if (whole->removed_words) {
        TRY(clml_corpus_subset(whole->removed_words, documents, count, &part->removed_words,
                               error));
    }
    part->lacks_removed_words = whole->lacks_removed_words;
    part->info.format = info->format;
    part->thread_limit = whole->thread_limit;
    TRY(strings_copy(&part->column_names, &whole->column_names, error));
    TRY(strings_copy(&part->tokenizer, &whole->tokenizer, error));
    return strings_copy(&part->vocabulary, &whole->vocabulary, error);
}

clml_status clml_corpus_subset(const clml_corpus *corpus, const size_t *documents, size_t count,
                               clml_corpus **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(corpus, error);
    if (count > 0) {
        REQUIRE(documents, error);
    }
    clml_corpus *part = calloc(1, sizeof *part);
    if (!part) {
        return FAIL_MEMORY(error, "the corpus");
    }
    return corpus_hand_over(part, copy_subset(part, corpus, documents, count, error), out, error);
}

void clml_corpus_destroy(clml_corpus *corpus)
{
    if (!corpus) {
        return;
    }
    if (corpus_is_sorted(corpus)) {
        free((void *)corpus->as_read.words);
    }
    free((void *)corpus->info.offsets);
    free((void *)corpus->info.words);
    strings_free(&corpus->vocabulary);
    strings_free(&corpus->ids);
    strings_free(&corpus->tokenizer);
    strings_free(&corpus->column_names);
    strings_free(&corpus->cells);
    clml_corpus_destroy(corpus->removed_words);
    strings_free(&corpus->labels);
    strings_free(&corpus->texts);
    free((void *)corpus->info.text_columns);
    free((void *)corpus->info.id_column);
    g_free((void *)corpus->info.languages);
    free((void *)corpus->info.label_column);
    free(corpus);
}
/* NOLINTEND(misc-no-recursion) */

const clml_corpus_info *clml_corpus_get_info(const clml_corpus *corpus)
{
    return corpus ? &corpus->as_read : NULL;
}

const char *clml_corpus_word(const clml_corpus *corpus, size_t word)
{
    return corpus ? strings_get_or_null(&corpus->vocabulary, word) : NULL;
}

const char *clml_corpus_id(const clml_corpus *corpus, size_t document)
{
    return corpus ? strings_get_or_null(&corpus->ids, document) : NULL;
}

const char *clml_corpus_column_name(const clml_corpus *corpus, size_t column)
{
    return corpus ? strings_get_or_null(&corpus->column_names, column) : NULL;
}

const char *clml_corpus_cell(const clml_corpus *corpus, size_t document, size_t column)
{
    if (!corpus || column >= corpus->info.column_count) {
        return NULL;
    }
    return strings_get_or_null(&corpus->cells,
                               size_add(size_mul(document, corpus->info.column_count), column));
}

const char *clml_corpus_label(const clml_corpus *corpus, size_t document)
{
    return corpus ? strings_get_or_null(&corpus->labels, document) : NULL;
}

const char *clml_corpus_text(const clml_corpus *corpus, size_t document)
{
    return corpus ? strings_get_or_null(&corpus->texts, document) : NULL;
}

const char *clml_corpus_format_name(clml_corpus_format format)
{
    static const char *const NAMES[] = {"auto", "lines", "folder",   "csv", "jsonl", "mallet",
                                        "uci",  "ldac",  "gibbslda", "mm",  "arff"};
    return (size_t)format < COUNT_OF(NAMES) ? NAMES[format] : NULL;
}
