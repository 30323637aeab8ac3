/* What the fuzzers have found, each as its smallest case. */
#include "core/error.h"
#include "image/fixtures.h"
#include "lda/model/small_models.h"
#include "sched/overrides.h"
#include "support/tables.h"

TestSuite(findings, .timeout = 60);

Test(findings, a_message_that_quotes_its_input_stays_one_printable_line)
{
    ASSERT_FAILS(sched_overrides_read("a\r\nb\x1B[2J\xC2\x9B\xFF\xC3\xA9", "face",
                                      &(sched_overrides){0}, &test_error),
                 CLML_ERROR_ARGUMENT, "\"a  b?[2J???\xC3\xA9\"");
    error_record(&test_error, CLML_ERROR_MALFORMED, "%.2s", "a\xC3\xA9");
    cr_assert_str_eq(test_error.message, "a?");
}

Test(findings, a_png_chunk_cannot_claim_more_than_the_file_holds)
{
    static const char CLAIM[] = "\x5B\0\0\0eXIfMM";
    const clml_image image = fixture_image(CLML_PIXEL_GRAY8);
    g_autoptr(GByteArray) file = fixture_encode(&image, CLML_CODEC_PNG);
    fixture_insert(file, 33, CLAIM, sizeof CLAIM - 1);
    const uint64_t before = test_peak_bytes();
    fixture_assert_refused(file->data, file->len, CLML_ERROR_MALFORMED, "cut short");
    cr_assert_lt(test_peak_bytes() - before, 20 << 20);
}

Test(findings, a_topic_models_names_are_utf8)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    char *const names[] = {model->vocabulary.text.items, model->ids.text.items};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        clml_bytes *file = NULL;
        clml_lda_model *read = NULL;
        *names[i] = '\xFF';
        ASSERT_OK(clml_lda_model_encode(model, 0, &file, &test_error));
        ASSERT_FAILS(clml_lda_model_decode(file->data, file->size, &read, &test_error),
                     CLML_ERROR_MALFORMED, "not UTF-8");
        *names[i] = 'a';
        clml_bytes_free(file);
    }
    clml_lda_model_destroy(model);

    clml_corpus *corpus = NULL;
    const clml_corpus_arrays arrays = {
        sizeof arrays, 1, 1, (uint64_t[]){0, 1}, (uint32_t[]){0}, (const char *[]){"\xFF"}, NULL};
    ASSERT_FAILS(clml_corpus_create(&arrays, &corpus, &test_error), CLML_ERROR_ARGUMENT,
                 "not UTF-8");
}

/* A model names its text column, and must still read its training file as it was read. */
Test(findings, a_tab_after_a_lone_name_does_not_make_columns)
{
    string_list likely = {0};
    ASSERT_OK(strings_add(&likely, "note", 4, &test_error));
    const char *const after_tab[] = {"", "\xC2\xA0 "};
    for (size_t i = 0; i < G_N_ELEMENTS(after_tab); i++) {
        const char *text = test_format("note\t%s\na\tb\tc\td\ne\n", after_tab[i]);
        table sheet = {0};
        ASSERT_OK(
            test_parse_table(text, &(table_options){.likely_names = &likely}, &sheet, &test_error));
        cr_assert(table_width(&sheet) == 1 && sheet.rows.count == 2);
        table_free(&sheet);
    }
    strings_free(&likely);
}

Test(findings, a_cell_that_repeats_a_lone_name_does_not_make_columns)
{
    string_list likely = {0};
    ASSERT_OK(strings_add(&likely, "note", 4, &test_error));
    table sheet = {0};
    ASSERT_OK(test_parse_table("note\nwell, note\na, b, c\n",
                               &(table_options){.likely_names = &likely}, &sheet, &test_error));
    cr_assert(table_width(&sheet) == 1 && sheet.rows.count == 2);
    table_free(&sheet);
    strings_free(&likely);
}
