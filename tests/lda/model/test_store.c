#include <math.h>
#include <string.h>
#include <zlib.h>

#include "small_models.h"

TestSuite(lda_store, .timeout = 60);

static clml_bytes *encode(const clml_lda_model *model, uint32_t flags)
{
    clml_bytes *bytes = NULL;
    ASSERT_OK(clml_lda_model_encode(model, flags, &bytes, &test_error));
    return bytes;
}

static void assert_same_file(const clml_lda_model *a, const clml_lda_model *b, uint32_t flags)
{
    clml_bytes *first = encode(a, flags);
    clml_bytes *second = encode(b, flags);
    cr_assert(first->size == second->size && !memcmp(first->data, second->data, first->size));
    clml_bytes_free(first);
    clml_bytes_free(second);
}

Test(lda_store, a_checkpoint_comes_back_whole)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 3);
    ASSERT_OK(strings_add(&model->tokenizer, "setting", 7, &test_error));
    const char *path = test_temp_path("model.lda");
    ASSERT_OK(clml_lda_model_save(model, path, CLML_LDA_SAVE_ASSIGNMENTS, &test_error));
    clml_lda_model *loaded = NULL;
    ASSERT_OK(clml_lda_model_load(path, &loaded, &test_error));
    assert_same_file(model, loaded, CLML_LDA_SAVE_ASSIGNMENTS);

    const clml_lda_info *info = clml_lda_model_get_info(loaded);
    cr_assert(info->topic_count == 3 && info->word_count == 6 && info->document_count == 4);
    cr_assert(info->token_count == 7 && info->sweeps == 12 && info->seed == UINT64_MAX - 1);
    cr_assert(info->optimize_interval == 5 && info->burn_in == 7 && info->record_count == 2);
    cr_assert(info->alpha[2] == 0.75 && info->beta == 0.5 && info->log_likelihood == -8.125);
    cr_assert(info->records[1].sweep == 10 && info->records[1].log_likelihood == -8.25);
    cr_assert(info->topic_tokens[0] == 4 && info->topic_tokens[1] == 3 && !info->topic_tokens[2]);
    cr_assert_arr_eq(info->assignments, model->info.assignments, 7 * sizeof(uint16_t));
    cr_assert_eq(loaded->corpus_hash, model->corpus_hash);
    cr_assert_str_eq(strings_get(&loaded->tokenizer, 0), "setting");
    cr_assert_str_eq(clml_lda_model_word(loaded, 2), "c");
    cr_assert_str_eq(clml_lda_model_id(loaded, 1), "1");
    clml_lda_model_destroy(loaded);
    clml_lda_model_destroy(model);
}

Test(lda_store, assignments_are_kept_only_on_request)
{
    clml_lda_model *model = small_model("a0", 1);
    clml_bytes *bytes = encode(model, 0);
    clml_lda_model *loaded = NULL;
    ASSERT_OK(clml_lda_model_decode(bytes->data, bytes->size, &loaded, &test_error));
    clml_bytes_free(bytes);
    cr_assert_null(loaded->info.assignments);
    assert_same_file(model, loaded, 0);
    ASSERT_FAILS(clml_lda_model_encode(loaded, CLML_LDA_SAVE_ASSIGNMENTS, &bytes, &test_error),
                 CLML_ERROR_ARGUMENT, "saved without");
    ASSERT_FAILS(clml_lda_model_encode(model, 2, &bytes, &test_error), CLML_ERROR_ARGUMENT,
                 "flags");
    ASSERT_FAILS(clml_lda_model_save(model, test_temp_path("no/model.lda"), 0, &test_error),
                 CLML_ERROR_IO, "model.lda");
    clml_lda_model_destroy(loaded);
    clml_lda_model_destroy(model);
    ASSERT_FAILS(clml_lda_model_load(test_temp_file("news.csv", "text", 4), &model, &test_error),
                 CLML_ERROR_MALFORMED, "news.csv: not a libclml model");
}

static void assert_usable(const clml_lda_model *model)
{
    cr_assert(model->info.topic_count == 2 && model->info.word_count == SMALL_WORDS);
    double row[SMALL_WORDS];
    for (size_t document = 0; document < model->info.document_count; document++) {
        ASSERT_OK(clml_lda_model_document_shares(model, document, row, &test_error));
        ASSERT_NEAR(row[0] + row[1], 1);
    }
    for (uint32_t topic = 0; topic < 2; topic++) {
        ASSERT_OK(clml_lda_model_topic_words(model, topic, row, &test_error));
        ASSERT_NEAR(row[0] + row[1] + row[2] + row[3] + row[4] + row[5], 1);
    }
}

Test(lda_store, a_changed_byte_is_refused_or_harmless_even_with_a_right_checksum)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    clml_bytes *bytes = encode(model, CLML_LDA_SAVE_ASSIGNMENTS);
    clml_lda_model_destroy(model);
    const size_t checked = bytes->size - sizeof(uint32_t);
    const uint8_t changes[] = {0x01, 0x02, 0x40, 0x80, 0xFF};
    uint8_t *copy = g_malloc(bytes->size);
    for (size_t i = 0; i < bytes->size * sizeof changes; i++) {
        memcpy(copy, bytes->data, bytes->size);
        copy[i / sizeof changes] ^= changes[i % sizeof changes];
        ASSERT_FAILS(clml_lda_model_decode(copy, bytes->size, &model, &test_error),
                     CLML_ERROR_MALFORMED, "");
        const uint32_t checksum = GUINT32_TO_LE(crc32_z(0, copy, checked));
        memcpy(copy + checked, &checksum, sizeof checksum);
        const clml_status status = clml_lda_model_decode(copy, bytes->size, &model, NULL);
        if (status == CLML_OK) {
            assert_usable(model);
            clml_lda_model_destroy(model);
        } else {
            cr_assert(!model &&
                      (status == CLML_ERROR_MALFORMED || status == CLML_ERROR_UNSUPPORTED));
        }
    }
    g_free(copy);
    clml_bytes_free(bytes);
}

static void assert_refused(const clml_lda_model *model, const char *message)
{
    clml_bytes *bytes = encode(model, CLML_LDA_SAVE_ASSIGNMENTS);
    clml_lda_model *loaded = NULL;
    ASSERT_FAILS(clml_lda_model_decode(bytes->data, bytes->size, &loaded, &test_error),
                 CLML_ERROR_MALFORMED, message);
    clml_bytes_free(bytes);
}

#define ASSERT_SPOILS(change, message)                      \
    {                                                       \
        clml_lda_model *model = small_model(SMALL_TEXT, 2); \
        (change);                                           \
        assert_refused(model, message);                     \
        clml_lda_model_destroy(model);                      \
    }

Test(lda_store, inconsistent_contents_are_refused)
{
    ASSERT_SPOILS(((double *)model->info.alpha)[1] = NAN, "topic 1 has alpha")
    ASSERT_SPOILS(((double *)model->info.alpha)[0] = LDA_MIN_ALPHA / 2, "topic 0 has alpha")
    ASSERT_SPOILS(model->info.beta = 2 * LDA_MAX_PRIOR, "beta is")
    ASSERT_SPOILS(model->info.topic_count = 0, "0 topics")
    ASSERT_SPOILS(model->info.sweeps = 9, "record 1")
    ASSERT_SPOILS(model->info.document_count = 3, "name each")
    ASSERT_SPOILS(model->words.offsets[1] = 99, "offset after word 0")
    ASSERT_SPOILS(model->words.entries[2].topic = 0, "word 1 has impossible")
    ASSERT_SPOILS(model->words.entries[0].topic = 1, "disagree")
    ASSERT_SPOILS(model->documents.entries[0].count = 1, "5 tokens, not 7")
    ASSERT_SPOILS(((uint16_t *)model->info.assignments)[4] = 2, "document 2")
    ASSERT_SPOILS(((uint16_t *)model->info.assignments)[0] = 1, "document 0")
}
