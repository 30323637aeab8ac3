/* Input past a limit of docs/limits.md is refused, and in little memory. */
#include <string.h>
#include <sys/resource.h>

#include "apps/shell.h"
#include "image/fixtures.h"
#include "text/table_records.h"
#include "text/text.h"

TestSuite(limits, .timeout = 300);

#define LONG_LINE "a line is longer than the limit of 67108864 bytes"
#define UNPACKS "it unpacks past the limit of"

enum {
    LINE_BYTES = 64 << 20,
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
    expect_refusal("lda train bomb.gz -k 2 -o m", UNPACKS " 268435456 bytes; if you trust it");
    expect_refusal("lda train - -k 2 -o m --max-bytes 400M <bomb.gz", UNPACKS " 419430400 bytes");
    expect_refusal("cat bomb.gz bomb.gz bomb.gz >more.gz; sift match more.gz more.gz",
                   UNPACKS " 1073741824 bytes");
    expect_refusal("mlp train bomb.gz -o m", UNPACKS " 268435456 bytes; if you trust it");
    expect_refusal("mlp train bomb.gz -o m --max-bytes 400M", UNPACKS " 419430400 bytes");
    expect_refusal("mlp train twice.gz -o m", "packed twice");
    text_pages *pages = NULL;
    ASSERT_FAILS(text_pages_open(test_temp_path("bomb.gz"), NULL, 0, &pages, &test_error),
                 CLML_ERROR_LIMIT, UNPACKS);
}

Test(limits, a_zip_archive_is_held_to_the_sizes_that_it_states)
{
    const clml_feature_write_options options = {sizeof options, CLML_FEATURES_NPZ, 0};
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
    expect_refusal("lda train /dev/zero -k 2 -o m", LONG_LINE);
    expect_refusal("mlp train /dev/zero -o m", LONG_LINE);
    expect_refusal("mlp train /dev/zero -o m --validation 0", LONG_LINE);
    expect_refusal("sift match /dev/zero /dev/zero", LONG_LINE);
    expect_refusal("lda topics /dev/zero", "not a libclml model");
    expect_refusal("mlp predict /dev/zero /dev/null", "not a libclml model");
    expect_refusal("facedetect --files-from /dev/zero", "limit of 134217728 bytes");
    expect_refusal("(echo P5 30000 30000 255; cat /dev/zero) | facedetect -", "30000x30000");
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

Test(limits, a_line_may_reach_the_limit)
{
    g_autofree char *text = g_strnfill(LINE_BYTES + 3, 'a');
    text[1] = '\r';
    text[LINE_BYTES + 2] = '\n';
    ASSERT_OK(text_guard((file_start){(uint8_t *)text, LINE_BYTES + 3, 0}, NULL, &test_error));
    text[LINE_BYTES + 2] = 'a';
    clml_bytes *decoded = NULL;
    ASSERT_FAILS(text_decode(text, LINE_BYTES + 3, NULL, SIZE_MAX, &decoded, &test_error),
                 CLML_ERROR_LIMIT, LONG_LINE);
}

Test(limits, a_row_may_reach_the_limit)
{
    g_autofree char *row = g_strnfill(COLUMNS, ',');
    record_list list = {0};
    ASSERT_OK(records_parse((text_lines){.next = row + 1}, ',', NULL, &list, &test_error));
    cr_assert_eq(records_get(&list, 0)->count, COLUMNS);
    records_free(&list);
    ASSERT_FAILS(records_parse((text_lines){.next = row}, ',', NULL, &list, &test_error),
                 CLML_ERROR_LIMIT, "line 1: more than the limit of 1048576 columns");
    records_free(&list);
    test_temp_file("wide.csv", row, COLUMNS);
    expect_refusal("mlp train wide.csv -o m", "more than the limit of 1048576 columns");
    shell_expect("head -c 66000000 /dev/zero | tr '\\0' , >wide.csv", 0, "", NULL);
    expect_refusal("mlp train wide.csv -o m", "more than the limit of 1048576 columns");
}
