/* clml/output.h, and the calls that save through it. */
#include <clml/output.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "apps/shell.h"
#include "core/file.h"

TestSuite(case_output, .timeout = 120);

Test(case_output, a_file_appears_when_it_is_committed)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create(test_temp_path("file"), &output, &test_error));
    ASSERT_OK(clml_output_write(output, "ab", 2, &test_error));
    shell_expect("test -e file", 1, "", NULL);
    ASSERT_OK(clml_output_write(output, "c", 1, &test_error));
    ASSERT_OK(clml_output_commit(output, &test_error));
    ASSERT_FAILS(clml_output_commit(output, &test_error), CLML_ERROR_ARGUMENT, "already");
    clml_output_destroy(output);

    ASSERT_OK(clml_output_create(test_temp_path("file"), &output, &test_error));
    ASSERT_OK(clml_output_write(output, "discarded", 9, &test_error));
    clml_output_destroy(output);
    shell_expect("cat file; ls -A | grep clml-", 1, "abc", NULL);
}

Test(case_output, a_failed_write_cannot_be_committed)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create("/dev/full", &output, &test_error));
    ASSERT_FAILS(clml_output_write(output, "a", 1, &test_error), CLML_ERROR_IO, "No space");
    ASSERT_FAILS(clml_output_commit(output, &test_error), CLML_ERROR_IO, "No space");
    clml_output_destroy(output);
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
