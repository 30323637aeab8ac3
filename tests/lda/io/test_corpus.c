#include "lda/io/reading.h"

TestSuite(corpus, .timeout = 30, .fini = reading_end);

Test(corpus, arrays_are_copied_and_checked)
{
    clml_corpus_arrays arrays = CLML_CORPUS_ARRAYS_INIT;
    arrays.document_count = 3;
    arrays.word_count = 2;
    arrays.offsets = (uint64_t[]){0, 2, 2, 3};
    arrays.words = (uint32_t[]){1, 0, 1};
    arrays.vocabulary = (const char *[]){"fox", "owl"};
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_create(&arrays, &corpus, &test_error));
    cr_expect_str_eq(reading_show(corpus), "0:owl fox|1:|2:owl");
    cr_expect_null(clml_corpus_word(corpus, 2));
    clml_corpus_destroy(corpus);

    arrays.word_count = 1;
    ASSERT_FAILS(clml_corpus_create(&arrays, &corpus, &test_error), CLML_ERROR_ARGUMENT,
                 "token 0 is word 1");
    arrays.offsets = (uint64_t[]){0, 2, 1, 3};
    ASSERT_FAILS(clml_corpus_create(&arrays, &corpus, &test_error), CLML_ERROR_ARGUMENT,
                 "document 1 ends");
}

Test(corpus, a_subset_keeps_ids_cells_texts_and_vocabulary)
{
    const clml_corpus *whole =
        reading_parse("id,tag,text\na,x,Fox\nb,y,Owl\nc,z,Bat bat\n",
                      READ_OPTIONS(.keep_columns = READ_NAMES("TAG"), .keep_texts = true));
    clml_corpus *part;
    ASSERT_OK(clml_corpus_subset(whole, (size_t[]){2, 0}, 2, &part, &test_error));
    cr_expect_str_eq(reading_show(part), "c:bat bat|a:fox");
    cr_expect_str_eq(clml_corpus_column_name(part, 0), "tag");
    cr_expect_str_eq(clml_corpus_cell(part, 1, 0), "x");
    cr_expect_str_eq(clml_corpus_text(part, 0), "Bat bat");
    cr_expect_eq(clml_corpus_get_info(part)->word_count, 3);
    clml_corpus_destroy(part);
    ASSERT_FAILS(clml_corpus_subset(whole, (size_t[]){3}, 1, &part, &test_error),
                 CLML_ERROR_ARGUMENT, "no document 3");
}

static bool stop(const clml_progress *progress, void *user)
{
    (void)user;
    return progress->done > progress->total;
}

Test(corpus, reading_can_be_cancelled)
{
    reading_expect_refusal("a.txt", "red fox\n", READ_OPTIONS(.progress = stop), CLML_CANCELLED,
                           "cancelled");
    reading_expect_refusal("a.ldac", "1 0:1\n", READ_OPTIONS(.progress = stop), CLML_CANCELLED,
                           "cancelled");
}
