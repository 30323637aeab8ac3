/* A saved cascade loads as the same one. */
#include "face/model/cascade.h"
#include "support/support.h"

Test(cascade_save, stock_cascades_of_every_kind_come_back_bit_for_bit, .timeout = 60)
{
    const char *const names[] = {"haarcascade_frontalface_alt2.xml", "lbpcascade_frontalface.xml",
                                 "haarcascade_eye_tree_eyeglasses.xml",
                                 "haarcascade_licence_plate_rus_16stages.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(clml_cascade) a = NULL;
        g_autoptr(clml_cascade) b = NULL;
        ASSERT_OK(clml_cascade_load(test_cascade_path(names[i]), &a, &test_error));
        ASSERT_OK(clml_cascade_save(a, test_temp_path("a.xml"), &test_error));
        ASSERT_OK(clml_cascade_load(test_temp_path("a.xml"), &b, &test_error));
        cr_assert_arr_eq(&a->info, &b->info, sizeof a->info);
        cr_assert_arr_eq(a->stages, b->stages, a->info.stage_count * sizeof *a->stages);
        cr_assert_arr_eq(a->tree_roots, b->tree_roots, a->info.tree_count * sizeof *a->tree_roots);
        cr_assert_arr_eq(a->nodes, b->nodes, a->info.node_count * sizeof *a->nodes);
    }
}
