#include "match/model/pair_list.h"

#include "core/error.h"

clml_status clml_pair_list_create(clml_names names, size_t window, clml_pair_list **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    for (size_t i = 0; i < names.count; i++) {
        REQUIRE(names.items && names.items[i], error);
    }
    clml_pair_list *list = *out = g_new(clml_pair_list, 1);
    *list = (clml_pair_list){
        .names = g_ptr_array_new_with_free_func(g_free),
        .uses = g_new(size_t, names.count),
        .window = window ? window : names.count,
    };
    for (size_t i = 0; i < names.count; i++) {
        const size_t later = MIN(names.count - 1 - i, list->window);
        g_ptr_array_add(list->names, g_strdup(names.items[i]));
        list->uses[i] = MIN(i, list->window) + later;
        list->count += later;
    }
    return CLML_OK;
}

void clml_pair_list_destroy(clml_pair_list *list)
{
    if (list) {
        g_ptr_array_unref(list->names);
        g_clear_pointer(&list->listed, g_array_unref);
        g_free(list->uses);
        g_free(list);
    }
}

size_t clml_pair_list_count(const clml_pair_list *list)
{
    return list ? list->count : 0;
}

size_t clml_pair_list_uses(const clml_pair_list *list, size_t image)
{
    return list && image < list->names->len ? list->uses[image] : 0;
}

image_pair pair_list_next(const clml_pair_list *list, size_t index, image_pair previous)
{
    if (list->listed) {
        return g_array_index(list->listed, image_pair, index);
    }
    const bool is_last_of_a =
        previous.b + 1 == list->names->len || previous.b - previous.a == list->window;
    return is_last_of_a ? (image_pair){previous.a + 1, previous.a + 2}
                        : (image_pair){previous.a, previous.b + 1};
}
