/* Input past a limit of docs/limits.md is refused, and in little memory. */
#include <string.h>
#include <sys/resource.h>

#include "apps/shell.h"
#include "image/fixtures.h"
#include "text/table_records.h"
#include "text/text.h"

TestSuite(limits, .timeout = 300);

#define NOT_TEXT "line 1: not UTF-8 text, since it holds a NUL"
#define UNPACKS "it unpacks past the limit of"

enum {
    COLUMNS = 1 << 20,
    MOST_KIB = 200 * 1000 * 1000 / 1024,
};

static void expect_refusal(const char *command, const char *text)
{
    shell_expect(command, 1, "", text);
#ifndef __SANITIZE_ADDRESS__ /* It keeps freed memory. */
    struct rusage usage;
    cr_assert_eq(getrusage(RUSAGE_CHILDREN, &usage), 0);
    cr_assert_lt(usage.ru_maxrss, MOST_KIB, "%s: %ld KiB", command, usage.ru_maxrss);
#endif
}

Test(limits, a_gzip_bomb_is_refused_by_every_reader)
{
    shell_expect("yes 1 | head -c 8000000 | gzip -1 >part && for i in $(seq 60); do cat part; done "
                 ">bomb.gz && gzip <part >twice.gz",
                 0, "", NULL);
    static const char *const COMMANDS[] = {
        "lda train bomb.gz -k 2 -o m", "lda train - -k 2 -o m <bomb.gz",
        "sift match bomb.gz bomb.gz",  "mlp train bomb.gz -o m",
        "mlp train - -o m <bomb.gz",
    };
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        expect_refusal(test_format("%s --max-bytes 64M", COMMANDS[i]), UNPACKS " 67108864 bytes");
    }
    expect_refusal("mlp train twice.gz -o m", "packed twice");

    /* The bytes are discarded, so that reaching the default limit takes no memory. */
    shell_expect("for i in $(seq 9); do cat bomb.gz; done >more.gz", 0, "", NULL);
    g_auto(input_file) file = {0};
    ASSERT_OK(input_open(&file, (input_source){.path = test_temp_path("more.gz")}, &test_error));
    while (!file.is_at_end && input_fill(&file, TEXT_BLOCK_BYTES, &test_error) == CLML_OK) {
        file.buffer.count = 0;
    }
    cr_assert_str_eq(test_error.message,
                     UNPACKS " 4294967296 bytes; if you trust it, raise the limit (--max-bytes)");
}

Test(limits, a_zip_archive_is_held_to_the_sizes_that_it_states)
{
    const clml_feature_write_options options = {sizeof options, CLML_FEATURES_NPZ, 0, NULL};
    clml_bytes *file = NULL;
    ASSERT_OK(clml_features_encode(&(clml_features){0}, &options, &file, &test_error));
    uint8_t *entry = file->data;
    while (memcmp(entry, "PK\1\2", 4) != 0) {
        entry++;
    }
    uint8_t *const size = entry + 24;
    clml_features *features = NULL;
    size[3] = 0x50;
    ASSERT_FAILS(clml_features_decode(file->data, file->size, NULL, &features, &test_error),
                 CLML_ERROR_LIMIT, UNPACKS);
    size[0] = size[3] = 0;
    ASSERT_FAILS(clml_features_decode(file->data, file->size, NULL, &features, &test_error),
                 CLML_ERROR_MALFORMED, "keypoints.npy");
    clml_bytes_free(file);
}

Test(limits, an_endless_file_is_refused)
{
    expect_refusal("lda train /dev/zero -k 2 -o m", NOT_TEXT);
    expect_refusal("yes 1,2 | mlp train - -o m --max-bytes 64M", "standard input: ");
    expect_refusal("yes 1,2 | mlp train - -o m --max-bytes 64M", "limit of 67108864 bytes");
    expect_refusal("mlp train /dev/zero -o m", NOT_TEXT);
    expect_refusal("sift match /dev/zero /dev/zero --max-bytes 64M", "limit of 67108864 bytes");
    expect_refusal("lda topics /dev/zero", "not a libclml model");
    expect_refusal("mlp predict /dev/zero /dev/null", "not a libclml model");
    expect_refusal("facedetect --files-from /dev/zero", "limit of 134217728 bytes");
    expect_refusal("(echo P5 30000 30000 255; cat /dev/zero) | facedetect - --max-pixels 1000",
                   "limit of 67116864 bytes");
}

Test(limits, a_large_file_is_refused_by_its_header)
{
    shell_expect("echo P5 30000 30000 255 >a.pgm && "
                 "printf '\\0\\0\\10\\2\\0\\0\\200\\0\\0\\0\\200\\0' >a.idx && "
                 "printf '\\211CLML\\r\\n\\32LDA \\1\\0\\0\\0\\0\\0\\0\\100' >a.lda && "
                 "truncate -s 900M a.pgm a.idx a.lda",
                 0, "", NULL);
    expect_refusal("facedetect a.pgm", "more than the limit of 268435456 pixels");
    expect_refusal("mlp train a.idx -o m", "the header promises 1073741824 bytes");
    expect_refusal("lda topics a.lda", "cut short");
}

Test(limits, a_few_bytes_cannot_stand_for_gigabytes)
{
    expect_refusal("yes 1 999999:1 | head -2000 | mlp train - -o m", "for a file of this size");
    expect_refusal("printf 'YUV4MPEG2 W16384 H16384\\nFRAME\\n' >a.y4m; facedetect a.y4m",
                   "frame 0 is cut off: it takes 402653184 bytes");
    fixture_assert_refused("P5 4194305 1 255 ", 17, CLML_ERROR_LIMIT, "4194304 pixels a side");
}

Test(limits, a_row_may_reach_the_limit)
{
    g_autofree char *row = g_strnfill(COLUMNS, ',');
    record_list list = {0};
    ASSERT_OK(
        records_parse((text_lines){.next = row + 1}, ',', RECORDS_SAMPLE, &list, &test_error));
    cr_assert_eq(records_get(&list, 0)->count, COLUMNS);
    records_free(&list);
    ASSERT_FAILS(records_parse((text_lines){.next = row}, ',', RECORDS_SAMPLE, &list, &test_error),
                 CLML_ERROR_LIMIT, "line 1: more than the limit of 1048576 columns");
    records_free(&list);
    test_temp_file("wide.csv", row, COLUMNS);
    expect_refusal("mlp train wide.csv -o m", "more than the limit of 1048576 columns");
    shell_expect("head -c 66000000 /dev/zero | tr '\\0' , >wide.csv", 0, "", NULL);
    expect_refusal("mlp train wide.csv -o m", "more than the limit of 1048576 columns");
}
