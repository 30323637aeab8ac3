/* Arrow streams made by hand. tests/python/test_arrow.py has those of real producers. */
#include <clml/corpus.h>
#include <clml/dataset.h>
#include <errno.h>

#include "support/support.h"
#include "text/arrow_abi.h"

TestSuite(arrow, .timeout = 60);

/* Each batch has the rows (null, "red fox") and (2.5, "blue jay"), after one that is skipped. */
typedef struct producer {
    size_t batches;
    int last_code;
    size_t unreleased;
} producer;

static void release_schema(arrow_schema *schema)
{
    schema->release = NULL;
}

static void release_batch(arrow_array *batch)
{
    ((producer *)batch->private_data)->unreleased--;
    batch->release = NULL;
}

static void release_stream(arrow_stream *stream)
{
    stream->release = NULL;
}

static int get_schema(arrow_stream *stream G_GNUC_UNUSED, arrow_schema *out)
{
    static arrow_schema size = {.format = "g", .name = "size"};
    static arrow_schema text = {.format = "u", .name = "text"};
    static arrow_schema *fields[] = {&size, &text};
    *out = (arrow_schema){
        .format = "+s", .n_children = 2, .children = fields, .release = release_schema};
    return 0;
}

static int get_next(arrow_stream *stream, arrow_array *out)
{
    static const double SIZES[] = {9, 9, 2.5};
    static const int32_t OFFSETS[] = {0, 1, 8, 16};
    static const void *no_nulls[] = {NULL};
    static const void *size_buffers[] = {"\5", SIZES};
    static const void *text_buffers[] = {NULL, OFFSETS, "xred foxblue jay"};
    static arrow_array size = {.length = 3, .null_count = 1, .buffers = size_buffers};
    static arrow_array text = {.length = 3, .buffers = text_buffers};
    static arrow_array *columns[] = {&size, &text};
    producer *from = stream->private_data;
    if (from->batches == 0) {
        out->release = NULL;
        return from->last_code;
    }
    from->batches--;
    from->unreleased++;
    *out = (arrow_array){.length = 2,
                         .offset = 1,
                         .n_children = 2,
                         .buffers = no_nulls,
                         .children = columns,
                         .release = release_batch,
                         .private_data = from};
    return 0;
}

static const char *get_last_error(arrow_stream *stream G_GNUC_UNUSED)
{
    return "the disk is gone";
}

static arrow_stream stream_of(producer *from)
{
    return (arrow_stream){get_schema, get_next, get_last_error, release_stream, from};
}

Test(arrow, batches_become_rows_and_are_released)
{
    producer from = {.batches = 50};
    arrow_stream stream = stream_of(&from);
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.numeric_columns = options.keep_columns = (clml_names){(const char *[]){"size"}, 1};
    options.threads = 3;
    clml_dataset *set;
    ASSERT_OK(clml_dataset_read_arrow(&stream, &options, &set, &test_error));
    cr_assert_eq(from.unreleased, 0);
    cr_assert_eq(clml_dataset_get_info(set)->row_count, 100);
    cr_assert_eq(clml_dataset_get_info(set)->filled_cells, 50);
    cr_assert_str_eq(clml_dataset_label(set, 0), "blue jay");
    cr_assert_str_eq(clml_dataset_cell(set, 99, 0), "2.5");
    clml_dataset_destroy(set);
}

Test(arrow, batches_become_documents)
{
    producer from = {.batches = 3};
    arrow_stream stream = stream_of(&from);
    clml_corpus *corpus;
    ASSERT_OK(clml_corpus_read_arrow(&stream, NULL, &corpus, &test_error));
    cr_assert_eq(from.unreleased, 0);
    cr_assert_eq(clml_corpus_get_info(corpus)->document_count, 6);
    cr_assert_str_eq(clml_corpus_word(corpus, clml_corpus_get_info(corpus)->words[11]), "jay");
    clml_corpus_destroy(corpus);
}

Test(arrow, a_failed_stream_is_not_a_short_table)
{
    producer from = {.batches = 3, .last_code = EIO};
    arrow_stream stream = stream_of(&from);
    clml_dataset *set;
    ASSERT_FAILS(clml_dataset_read_arrow(&stream, NULL, &set, &test_error), CLML_ERROR_IO,
                 "disk is gone");
    cr_assert_eq(from.unreleased, 0);
    stream.release(&stream);
    ASSERT_FAILS(clml_dataset_read_arrow(&stream, NULL, &set, &test_error), CLML_ERROR_ARGUMENT,
                 "released");
}
