/* Migrates models of format version 1 that were trained on text. They number their words in order
 * of first appearance, so their vocabulary reveals the text of the first documents. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "lda/io/corpus.h"
#include "lda/model/model.h"

static const char PURPOSE[] = "the model";

/* Only a vocabulary file can list a word twice. */
static bool has_repeated_word(const string_list *words, const uint32_t *order)
{
    for (size_t w = 1; w < strings_count(words); w++) {
        if (strcmp(strings_get(words, order[w - 1]), strings_get(words, order[w])) == 0) {
            return true;
        }
    }
    return false;
}

/* Gives `to` the words of `from` and their counts, in the order of `from`'s old numbers. */
static clml_status copy_words(const clml_lda_model *from, clml_lda_model *to, clml_error *error)
{
    const size_t count = from->info.word_count;
    const uint64_t *offsets = from->words.offsets;
    lda_rows *rows = &to->words;
    rows->offsets = calloc(count + 1, sizeof *rows->offsets);
    rows->entries = calloc(offsets[count] + 1, sizeof *rows->entries);
    if (!rows->offsets || !rows->entries) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (size_t w = 0; w < count; w++) {
        const size_t old = from->old_numbers[w];
        const size_t length = offsets[old + 1] - offsets[old];
        memcpy(rows->entries + rows->offsets[w], from->words.entries + offsets[old],
               length * sizeof *rows->entries);
        rows->offsets[w + 1] = rows->offsets[w] + length;
        const char *word = strings_get(&from->vocabulary, old);
        TRY(strings_add(&to->vocabulary, word, strlen(word), error));
    }
    return CLML_OK;
}

clml_status lda_migrate_version_1(clml_lda_model *model, clml_error *error)
{
    /* A filtered bag of words with a vocabulary has the same settings as a text. */
    if (!strings_contain(&model->tokenizer, "renumbered") ||
        strings_contain(&model->tokenizer, "numbered-words")) {
        return CLML_OK;
    }
    TRY(corpus_order_words(&model->vocabulary, &model->old_numbers, error));
    if (has_repeated_word(&model->vocabulary, model->old_numbers)) {
        free(model->old_numbers);
        model->old_numbers = NULL;
        return CLML_OK;
    }
    model->new_numbers = calloc(model->info.word_count, sizeof *model->new_numbers);
    if (!model->new_numbers) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (uint32_t w = 0; w < model->info.word_count; w++) {
        model->new_numbers[model->old_numbers[w]] = w;
    }
    clml_lda_model sorted = {0};
    const clml_status status = copy_words(model, &sorted, error);
    strings_free(&model->vocabulary);
    lda_rows_free(&model->words);
    model->vocabulary = sorted.vocabulary;
    model->words = sorted.words;
    return status;
}
