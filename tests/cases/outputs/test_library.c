/* clml/output.h, and the calls that save through it. */
#include <clml/output.h>
#include <locale.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "apps/shell.h"
#include "core/file.h"
#include "support/commas.h"

TestSuite(case_output, .timeout = 120);

Test(case_output, a_file_appears_when_it_is_committed)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create(test_temp_path("file"), 0, &output, &test_error));
    ASSERT_OK(clml_output_write(output, "ab", 2, &test_error));
    shell_expect("test -e file", 1, "", NULL);
    ASSERT_OK(clml_output_write(output, "c", 1, &test_error));
    ASSERT_OK(clml_output_finish(output, CLML_OK, &test_error));

    ASSERT_OK(clml_output_create(test_temp_path("file"), 0, &output, &test_error));
    ASSERT_OK(clml_output_write(output, "discarded", 9, &test_error));
    clml_output_destroy(output);
    shell_expect("cat file; ls -A | grep clml-", 1, "abc", NULL);
}

Test(case_output, a_failed_write_cannot_be_committed)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create("/dev/full", 0, &output, &test_error));
    ASSERT_FAILS(clml_output_write(output, "a", 1, &test_error), CLML_ERROR_IO, "No space");
    ASSERT_FAILS(clml_output_finish(output, CLML_OK, &test_error), CLML_ERROR_IO, "No space");
}

Test(case_output, buffered_text_reports_its_failure_later)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create("/dev/full", 0, &output, &test_error));
    clml_output_put(output, "a");
    ASSERT_OK(clml_output_status(output, &test_error));
    ASSERT_FAILS(clml_output_flush(output, &test_error), CLML_ERROR_IO, "No space");
    ASSERT_FAILS(clml_output_finish(output, CLML_OK, &test_error), CLML_ERROR_IO, "No space");

    ASSERT_OK(clml_output_create(test_temp_path("file"), 0, &output, &test_error));
    clml_output_put(output, NULL);
    ASSERT_FAILS(clml_output_finish(output, CLML_OK, &test_error), CLML_ERROR_ARGUMENT, "NULL");
    shell_expect("test -e file", 1, "", NULL);
}

Test(case_output, a_check_finds_what_would_fail_and_leaves_nothing)
{
    ASSERT_OK(clml_output_check(test_temp_path("new"), CLML_OUTPUT_NETWORK, &test_error));
    ASSERT_FAILS(clml_output_check(test_temp_path("new/a"), CLML_OUTPUT_OTHER, &test_error),
                 CLML_ERROR_IO, "No such file");
    ASSERT_FAILS(clml_output_check(test_temp_path("."), CLML_OUTPUT_OTHER, &test_error),
                 CLML_ERROR_IO, "it is a folder");
    shell_expect("ls -A | grep -e new -e clml-", 1, "", NULL);
}

static clml_output *create_memory(uint32_t flags)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create_memory(flags, &output, &test_error));
    cr_assert_eq(clml_output_descriptor(output), -1);
    return output;
}

/* Destroys the output. */
static void expect_text(clml_output *output, const char *expected)
{
    clml_bytes *bytes = NULL;
    ASSERT_OK(clml_output_take_bytes(output, &bytes, &test_error));
    cr_expect_str_eq((const char *)bytes->data, expected);
    cr_expect_eq(bytes->size, strlen(expected));
    clml_bytes_free(bytes);
    clml_output_destroy(output);
}

Test(case_output, numbers_have_a_point_in_any_locale)
{
    const char *commas = test_comma_locale();
    if (!commas || !setlocale(LC_ALL, commas)) {
        cr_skip_test("missing locale: de_DE cannot be compiled");
    }
    clml_output *output = create_memory(0);
    clml_output_printf(output, "%.2f %s ", 1.5, "a");
    clml_output_put_exact(output, 0.1 + 0.2);
    clml_output_write_text(output, " x", 1);
    clml_output_csv_real(output, 0.125, 2);
    expect_text(output, "1.50 a 0.30000000000000004 0.12");
}

Test(case_output, each_escape_keeps_text_as_text)
{
    static const char *const expected[] = {
        [CLML_ESCAPE_CONTROLS] = "<é \n\\x7F\\xC2\\x9B\\xFF",
        [CLML_ESCAPE_FIELD] = "<é%20%0A%7F%C2%9B\xFF",
        [CLML_ESCAPE_LINE] = "<é   \xC2\x9B\uFFFD",
        [CLML_ESCAPE_MARKUP] = "&lt;é   &#x9b;\uFFFD",
        [CLML_ESCAPE_JSON] = "<é \n\\u007F\\u009B\xFF",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        clml_output *output = create_memory(0);
        clml_output_put_escaped(output, "<é \n\x7F\xC2\x9B\xFF", (clml_escape)i);
        expect_text(output, expected[i]);
    }
}

Test(case_output, csv_quotes_fields_and_guards_formulas_unless_told_not_to)
{
    for (int is_guarded = 0; is_guarded <= 1; is_guarded++) {
        clml_output *output = create_memory(is_guarded ? 0 : CLML_OUTPUT_NO_FORMULA_GUARD);
        clml_output_csv_text(output, "=1");
        clml_output_csv_text(output, "a,\"b");
        clml_output_csv_text(output, NULL);
        clml_output_csv_real(output, NAN, 3);
        clml_output_csv_end_row(output);
        clml_output_csv_integer(output, 7);
        expect_text(output, &"'=1,\"a,\"\"b\",,\n7"[!is_guarded]);
    }
}

Test(case_output, gzip_is_chosen_by_flag_and_name_and_only_a_commit_ends_it)
{
    clml_output *output = NULL;
    const char *path = test_temp_path("a.gz");
    ASSERT_OK(clml_output_create(path, CLML_OUTPUT_GZIP_BY_NAME, &output, &test_error));
    clml_output_printf(output, "%040000d", 1);
    ASSERT_OK(clml_output_finish(output, CLML_OK, &test_error));
    shell_expect("gzip -t a.gz && gzip -dc a.gz | wc -c", 0, "40000\n", NULL);
    ASSERT_OK(clml_output_save(path, "plain", 5, &test_error));
    shell_expect("cat a.gz", 0, "plain", NULL);

    int ends[2];
    cr_assert(pipe(ends) == 0 && unlink(path) == 0 &&
              symlink(test_format("/proc/self/fd/%d", ends[1]), path) == 0);
    ASSERT_OK(clml_output_create(path, CLML_OUTPUT_GZIP_BY_NAME, &output, &test_error));
    clml_output_put(output, "partial");
    cr_assert_eq(clml_output_finish(output, CLML_ERROR_IO, NULL), CLML_ERROR_IO);
    char packed[100];
    test_temp_file("cut.gz", packed, (size_t)read(ends[0], packed, sizeof packed));
    shell_expect("gzip -dc cut.gz", 1, "partial", "unexpected end");
}

Test(case_output, saving_a_model_replaces_only_a_model_of_its_kind)
{
    shell_expect("printf 'x,y\\n1,p\\n2,q\\n' >t.csv; mlp train t.csv --epochs 1 -o m.mlp >log && "
                 "echo red fox | lda train - -k 2 --iterations 1 -o m.lda >log && "
                 "cksum t.csv m.* >before",
                 0, "", "");
    const char *table_path = test_temp_path("t.csv");
    const char *network_path = test_temp_path("m.mlp");
    const char *topics_path = test_temp_path("m.lda");
    clml_mlp_model *network = NULL;
    clml_lda_model *topics = NULL;
    ASSERT_OK(clml_mlp_model_load(network_path, &network, &test_error));
    ASSERT_OK(clml_lda_model_load(topics_path, &topics, &test_error));

    ASSERT_FAILS(clml_mlp_model_save(network, table_path, 0, &test_error), CLML_ERROR_IO,
                 "not a libclml model");
    ASSERT_FAILS(clml_lda_model_save(topics, network_path, 0, &test_error), CLML_ERROR_IO,
                 "it is a neural network");
    ASSERT_FAILS(file_write(topics_path, "text", 4, &test_error), CLML_ERROR_IO,
                 "it is a topic model");
    shell_expect("cksum t.csv m.* | cmp - before", 0, "", NULL);

    ASSERT_OK(clml_mlp_model_save(network, network_path, 0, &test_error));
    ASSERT_OK(clml_lda_model_save(topics, topics_path, 0, &test_error));
    clml_mlp_model_destroy(network);
    clml_lda_model_destroy(topics);
}

Test(case_output, the_owner_and_the_group_are_kept)
{
    const char *path = test_temp_file("file", "old", 3);
    if (chown(path, 1234, 5678) != 0) {
        cr_skip_test("only root can give a file away");
    }
    ASSERT_OK(file_write(path, "new", 3, &test_error));
    shell_expect("stat -c %u:%g file; cat file", 0, "1234:5678\nnew", NULL);
}

/* With such a list the group's bits of the mode are a mask, and would open the file to the group.
 */
Test(case_output, the_access_control_list_is_kept)
{
    static const char KEY[] = "system.posix_acl_access";
    /* The owner and the user 1234 may read and write; the group and others may not. */
    static const char LIST[] = "\2\0\0\0"
                               "\1\0\6\0\377\377\377\377"
                               "\2\0\6\0\322\4\0\0"
                               "\4\0\0\0\377\377\377\377"
                               "\20\0\6\0\377\377\377\377"
                               "\40\0\0\0\377\377\377\377";
    const char *path = test_temp_file("file", "old", 3);
    if (setxattr(path, KEY, LIST, sizeof LIST - 1, 0) != 0) {
        cr_skip_test("the file system keeps no access control lists");
    }
    ASSERT_OK(file_write(path, "new", 3, &test_error));
    char kept[sizeof LIST] = "";
    cr_assert_eq(getxattr(path, KEY, kept, sizeof kept), sizeof LIST - 1);
    cr_assert_arr_eq(kept, LIST, sizeof LIST);
}
