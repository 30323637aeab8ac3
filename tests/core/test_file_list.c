/* clml/file_list.h */
#include <clml/file_list.h>
#include <unistd.h>

#include "apps/shell.h"

static void make_tree(void)
{
    shell_expect("mkdir -p in/a in/a-b in/z in/out in/.h far; touch in/a/1.PNG in/a-b/2.jpg in/z/3 "
                 "in/out/4.png in/.h/5.png in/Thumbs.db far/6.png; printf '\\211PNG' >in/z/bare; "
                 "ln -s z in/b; ln -s ../../far in/a/far; ln -s ../far in/c; ln -s .. in/z/up; "
                 "ln -s gone in/lost.png; mkfifo in/pipe.png",
                 0, "", NULL);
    cr_assert_eq(chdir(test_temp_path(".")), 0);
}

TestSuite(file_list, .init = make_tree, .timeout = 120);

/* Each name, with a letter for its kind and "." if it is hidden. Frees the list. */
static const char *show(clml_file_list *list)
{
    const char *shown = "";
    for (size_t i = 0; i < list->count; i++) {
        const clml_file_entry *entry = &list->entries[i];
        shown = test_format("%s%s:%c%s ", shown, entry->name, "rfsmux"[entry->kind],
                            entry -> is_hidden ? "." : "");
    }
    clml_file_list_free(list);
    return shown;
}

Test(file_list, a_folder_is_sorted_and_each_subfolder_is_listed_once)
{
    const char *folder = "in/";
    const char *excluded = "./in/out";
    clml_file_list *list = NULL;
    ASSERT_OK(clml_list_files((clml_names){&folder, 1}, (clml_names){&excluded, 1}, true, &list,
                              &test_error));
    cr_expect_str_eq(list->entries[2].path, "in/.h/5.png");
    cr_expect_eq(list->entries[list->count - 1].size, 4);
    cr_expect_str_eq(show(list), ":f .h:f. .h/5.png:r. Thumbs.db:r. a:f a/1.PNG:r a/far:f "
                                 "a/far/6.png:r a-b:f a-b/2.jpg:r lost.png:m out:x pipe.png:s z:f "
                                 "z/3:r z/bare:r ");
}

Test(file_list, pictures_are_one_call)
{
    const char *folder = "in";
    clml_file_list *list = NULL;
    ASSERT_OK(clml_list_pictures((clml_names){&folder, 1}, &list, &test_error));
    cr_expect_str_eq(show(list),
                     "a/1.PNG:r a/far/6.png:r a-b/2.jpg:r lost.png:m out/4.png:r z/bare:r ");
    cr_expect(clml_file_is_picture("in/z/bare") && !clml_file_is_picture("in/z/3"));
}

Test(file_list, given_paths_keep_their_order_and_are_named_from_their_common_folder)
{
    const char *paths[] = {"in/z/3", "-", "in/a-b", "in/a/gone", NULL};
    clml_file_list *list = NULL;
    ASSERT_OK(clml_list_pictures((clml_names){paths, 4}, &list, &test_error));
    cr_expect_str_eq(show(list), "z/3:r stdin:s a-b/2.jpg:r a/gone:m ");
    ASSERT_OK(clml_list_pictures((clml_names){paths, 1}, &list, &test_error));
    cr_expect_str_eq(show(list), "3:r ");
    ASSERT_FAILS(clml_list_pictures((clml_names){paths, 5}, &list, &test_error),
                 CLML_ERROR_ARGUMENT, "NULL");
}
