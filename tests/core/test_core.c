#include <clml/clml.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/arena.h"
#include "core/error.h"
#include "core/file.h"
#include "core/options.h"
#include "core/sizes.h"
#include "core/string_list.h"
#include "support/support.h"

TestSuite(core, .timeout = 30);

typedef struct grown_options {
    size_t size;
    uint64_t old_field;
    uint64_t new_field;
} grown_options;

Test(core, older_options_get_defaults_for_newer_fields)
{
    grown_options options = {sizeof options, 1, 2};
    const grown_options given = {offsetof(grown_options, new_field), 10, 20};
    ASSERT_OK(options_read(&options, &given, "options", &test_error));
    cr_assert(options.size == sizeof options && options.old_field == 10 && options.new_field == 2);
}

Test(core, every_default_seed_is_one)
{
    cr_expect_eq(((clml_dataset_options)CLML_DATASET_OPTIONS_INIT).seed, 1);
    cr_expect_eq(((clml_homography_options)CLML_HOMOGRAPHY_OPTIONS_INIT).seed, 1);
    cr_expect_eq(((clml_lda_infer_options)CLML_LDA_INFER_OPTIONS_INIT).seed, 1);
    cr_expect_eq(((clml_lda_options)CLML_LDA_OPTIONS_INIT).seed, 1);
    cr_expect_eq(((clml_mlp_options)CLML_MLP_OPTIONS_INIT).seed, 1);
}

Test(core, newer_or_uninitialised_options_are_refused)
{
    grown_options options = {sizeof options, 1, 2};
    ASSERT_FAILS(options_read(&options, &(grown_options){.size = 32}, "options", &test_error),
                 CLML_ERROR_ARGUMENT, "newer library");
    ASSERT_FAILS(options_read(&options, &(grown_options){0}, "options", &test_error),
                 CLML_ERROR_ARGUMENT, "_INIT");
}

Test(core, a_long_prefix_leaves_room_for_the_cause)
{
    g_autofree char *path = g_strnfill(5000, 'x');
    error_record(&test_error, CLML_ERROR_IO, "the cause");
    error_prefix(&test_error, "%s", path);
    cr_assert(g_str_has_suffix(test_error.message, "x: the cause"));
}

Test(core, sizes_saturate)
{
    cr_assert_eq(size_mul(SIZE_MAX / 2, 3), SIZE_MAX);
    cr_assert_eq(size_add(SIZE_MAX, 1), SIZE_MAX);
    cr_assert_eq(size_round_up(33, 32), 64);
}

Test(core, copies_are_added_to_an_array_in_order)
{
    array list = {0};
    cr_assert(array_add(&list, NULL, 0, sizeof(int)));
    cr_assert(array_add(&list, (int[]){1, 2}, 2, sizeof(int)));
    cr_assert(array_add(&list, &(int){3}, 1, sizeof(int)));
    cr_assert_not(array_add(&list, &(int){4}, SIZE_MAX / 2, sizeof(int)));
    cr_assert_eq(list.count, 3);
    cr_assert_arr_eq(list.items, ((int[]){1, 2, 3}), 3 * sizeof(int));
    free(list.items);
}

Test(core, an_array_that_cannot_grow_is_left_whole)
{
    array list = {0};
    for (int i = 0; i < 100; i++) {
        *(int *)array_append(&list, 1, sizeof(int)) = i;
    }
    cr_assert_null(array_append(&list, SIZE_MAX / 2, sizeof(int)));
    cr_assert(list.count == 100 && ((int *)list.items)[99] == 99);
    free(list.items);
}

Test(core, files_round_trip_up_to_the_limit)
{
    const char *path = test_temp_path("five");
    ASSERT_OK(file_write(path, "12345", 5, &test_error));
    clml_bytes *bytes;
    ASSERT_OK(clml_input_read(path, NULL, 5, &bytes, &test_error));
    cr_assert(bytes->size == 5 && memcmp(bytes->data, "12345", 5) == 0);
    clml_bytes_free(bytes);
    ASSERT_FAILS(clml_input_read(path, NULL, 4, &bytes, &test_error), CLML_ERROR_LIMIT, "4 bytes");
    ASSERT_FAILS(clml_input_read("/dev/zero", NULL, 1 << 20, &bytes, &test_error), CLML_ERROR_LIMIT,
                 "limit");
}

Test(core, file_errors_name_the_path_and_the_cause)
{
    clml_bytes *bytes;
    ASSERT_FAILS(clml_input_read(test_temp_path("absent"), NULL, 9, &bytes, &test_error),
                 CLML_ERROR_IO, "absent: No such file");
    ASSERT_FAILS(clml_input_read(test_temp_path(""), NULL, 9, &bytes, &test_error), CLML_ERROR_IO,
                 "directory");
    ASSERT_FAILS(file_write(test_temp_path("no/folder"), "", 0, &test_error), CLML_ERROR_IO,
                 "no/folder");
}

Test(core, writing_keeps_links_and_pipes)
{
    const char *link = test_temp_path("link");
    cr_assert_eq(symlink(test_temp_file("target", "old", 3), link), 0);
    ASSERT_OK(file_write(link, "new", 3, &test_error));
    cr_assert(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    clml_bytes *bytes;
    ASSERT_OK(clml_input_read(test_temp_path("target"), NULL, 3, &bytes, &test_error));
    cr_assert_arr_eq(bytes->data, "new", 3);
    clml_bytes_free(bytes);

    cr_assert_eq(mkfifo(test_temp_path("pipe"), 0600), 0);
    const int reader = open(test_temp_path("pipe"), O_RDONLY | O_NONBLOCK);
    ASSERT_OK(file_write(test_temp_path("pipe"), "sent", 4, &test_error));
    char received[8];
    cr_assert(read(reader, received, sizeof received) == 4 && memcmp(received, "sent", 4) == 0);
    close(reader);
}

Test(core, the_headers_have_the_librarys_version)
{
    cr_assert_str_eq(clml_version(), test_format("%d.%d.%d", CLML_VERSION_MAJOR, CLML_VERSION_MINOR,
                                                 CLML_VERSION_PATCH));
}

Test(arena, gives_zeros_and_remembers_a_failure)
{
    g_auto(arena) memory = {0};
    const uint32_t *items = arena_alloc(&memory, 3, sizeof *items);
    cr_assert(items && items[0] == 0 && items[2] == 0);
    cr_assert(arena_alloc(&memory, 0, 1));
    ASSERT_OK(arena_check(&memory, "a test", &test_error));
    cr_assert(!arena_alloc(&memory, SIZE_MAX / 2, 4));
    cr_assert(arena_alloc(&memory, 1, 1));
    ASSERT_FAILS(arena_check(&memory, "a test", &test_error), CLML_ERROR_MEMORY, "for a test");
}

Test(core, numbered_names_have_every_digit)
{
    g_auto(string_list) names = {0};
    ASSERT_OK(strings_add_numbers(&names, "", 0, 1, &test_error));
    ASSERT_OK(strings_add_numbers(&names, "output ", 99, 2, &test_error));
    ASSERT_OK(strings_add_numbers(&names, "", UINT32_MAX - 1, 1, &test_error));
    const char expected[] = "0\0output 99\0output 100\0"
                            "4294967294";
    cr_assert_eq(names.text.count, sizeof expected);
    cr_assert_arr_eq(names.text.items, expected, sizeof expected);
}

Test(core, an_empty_list_of_names_has_an_address)
{
    clml_bytes *names;
    ASSERT_OK(clml_input_read_names("/dev/null", NULL, false, &names, &test_error));
    cr_assert(names->size == 0 && names->data);
    clml_bytes_free(names);
}
