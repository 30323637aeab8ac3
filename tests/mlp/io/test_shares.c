/* Ranks on files of many pages. test_dataset.c gives them all its small ones too. */
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "mlp/io/shares.h"
#include "support/ranks.h"
#include "support/support.h"
#include "text/text_reader.h"

TestSuite(dataset_shares, .timeout = 120);

enum {
    ROWS = 6000
};

static void expect_read_in_shares(GString *text, clml_dataset_options options)
{
    options.size = sizeof options;
    options.validation_fraction = 0.2;
    const char *path = test_temp_file("rows", text->str, text->len);
    clml_dataset *set;
    ASSERT_OK(clml_dataset_load(path, &options, &set, &test_error));
    cr_assert_geq(clml_dataset_get_info(set)->row_count, ROWS * 9 / 10);
    clml_dataset_destroy(set);
    expect_same_shares(path, &options);
    g_string_free(text, TRUE);
}

Test(dataset_shares, a_table_is_judged_by_all_its_rows)
{
    GString *text = g_string_new("A title\r\nid;size;colour;note;label\r\n");
    for (int r = 0; r < ROWS; r++) {
        /* Only the last rank's rows show the decimal mark, a colour and a class. */
        const bool is_late = r > ROWS - 9;
        g_string_append_printf(text, "%d;%d%s;%s;\"two\r\nlines %d\";%s\r\n%s", r, r * 7 % 101,
                               is_late ? ",5" : "",
                               is_late ? "green"
                               : r % 3 ? "red"
                                       : "",
                               r,
                               is_late  ? "z"
                               : r % 17 ? r % 5 ? "x" : "y"
                                        : "",
                               r % 50 ? "" : "\r\n");
    }
    expect_read_in_shares(text,
                          (clml_dataset_options){.keep_columns = {(const char *[]){"note"}, 1}});
}

Test(dataset_shares, so_are_the_other_formats)
{
    GString *classes = g_string_new(test_format("%d 2 2\n", ROWS));
    GString *numbers = g_string_new(classes->str);
    GString *sparse = g_string_new("");
    for (int r = 0; r < ROWS; r++) {
        g_string_append_printf(classes, "%d.25\n%d %d\n%d\n", r, r % 7, r % 3 == 0, r % 3 != 0);
        g_string_append_printf(numbers, "%d.25 %d\n%d.5 %d\n", r, r % 7, r % 11, r);
        g_string_append_printf(sparse, "%d %d:%d.125\n", r % 4, 1 + r % 5 + r / (ROWS - 2), r);
    }
    expect_read_in_shares(classes, (clml_dataset_options){0});
    expect_read_in_shares(numbers, (clml_dataset_options){0});
    expect_read_in_shares(sparse, (clml_dataset_options){0});
}

/* Whether a thread is ahead when a pass fails is a matter of timing, hence the repeats. */
Test(dataset_shares, a_pass_that_stops_early_leaves_no_rows_to_the_next)
{
    enum {
        REPEATS = 300,
        MOST_BLOCK_BYTES = 20,
    };
    static const char TEXT[] = "id,x,kind,label\n1,.5,a,no\n2,NA,b,yes\n3,-1nane3,a,no\n4,2,b,\n";
    const char *path = test_temp_file("rows", TEXT, strlen(TEXT));
    const clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    for (size_t i = 0; i < REPEATS; i++) {
        text_set_block_bytes(1 + i % MOST_BLOCK_BYTES);
        expect_same_shares(path, &options);
    }
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

typedef struct weighing {
    const char *paths[2]; /* The small file brings in the code. */
    long growth;
    clml_status status;
} weighing;

static void weigh_share(const clml_ranks *ranks, void *user)
{
    weighing *job = user;
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.ranks = ranks;
    options.threads = 2; /* Each has a block of the text. */
    for (size_t p = 0; ranks->rank == 0 && p < G_N_ELEMENTS(job->paths); p++) {
        const long before = peak_kilobytes();
        clml_dataset *set;
        job->status = clml_dataset_load(job->paths[p], &options, &set, NULL);
        job->growth = peak_kilobytes() - before;
        clml_dataset_destroy(set);
    }
}

static const char *write_padded(const char *name, int rows)
{
    const char *path = test_temp_path(name);
    FILE *file = fopen(path, "w");
    cr_assert(file);
    for (int r = 0; r < rows; r++) {
        fprintf(file, "%d 1:%d #%4000s\n", r % 2, r, "");
    }
    cr_assert_eq(fclose(file), 0);
    return path;
}

Test(dataset_shares, a_rank_does_not_hold_the_file)
{
    weighing job = {.paths = {write_padded("small", 100), write_padded("large", ROWS)}};
    test_run_ranks(2, weigh_share, &job);
    cr_assert_eq(job.status, CLML_OK);
    cr_assert_lt(job.growth, 12000, "%ld kB for a file of 24 MB", job.growth);
}
