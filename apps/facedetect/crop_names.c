#include "facedetect/crop_names.h"

#include <clml/output.h>
#include <string.h>

#include "common/ending.h"
#include "common/message.h"

struct old_crops {
    const outputs *plan;
    bool is_numbered;
    /* For each planned path, a GArray of the numbers in use. 0 stands for the path itself. */
    GHashTable *numbers;
};

char *crop_name(const char *path, size_t number)
{
    const char *ending = ending_find(path);
    return g_strdup_printf("%.*s-%zu%s", (int)(ending - path), path, number, ending);
}

/* The reverse of crop_name, or NULL. */
static char *without_number(const char *path, guint64 *number)
{
    const char *ending = ending_find(path);
    g_autofree char *stem = g_strndup(path, ending - path);
    char *dash = strrchr(stem, '-');
    if (!dash || dash[1] == '0' ||
        !g_ascii_string_to_unsigned(dash + 1, 10, 1, UINT32_MAX, number, NULL)) {
        return NULL;
    }
    *dash = '\0';
    return g_strconcat(stem, ending, NULL);
}

/* Beside a-1.png and a.png as inputs, a file a-1.png belongs to the one that this run would give
 * that name. */
static void note_file(old_crops *self, const char *path)
{
    guint64 number = 0;
    g_autofree char *planned = without_number(path, &number);
    GArray *numbers = planned ? g_hash_table_lookup(self->numbers, planned) : NULL;
    GArray *own = g_hash_table_lookup(self->numbers, path);
    if (own && !(numbers && self->is_numbered)) {
        numbers = own;
        number = 0;
    }
    if (numbers && !outputs_is_input(self->plan, path)) {
        g_array_append_val(numbers, number);
    }
}

/* `prefix` is empty, or ends in a slash. */
static void note_folder(old_crops *self, const char *prefix)
{
    g_autoptr(GDir) folder = g_dir_open(*prefix ? prefix : ".", 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        note_file(self, path);
    }
}

old_crops *old_crops_find(const outputs *plan, bool is_numbered)
{
    old_crops *self = g_new(old_crops, 1);
    *self = (old_crops){
        plan, is_numbered,
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref)};
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < plan->paths->len; i++) {
        char *path = plan->paths->pdata[i];
        const char *slash = strrchr(path, '/');
        g_hash_table_insert(self->numbers, path, g_array_new(FALSE, FALSE, sizeof(guint64)));
        if (!clml_output_is_stream(path)) {
            g_hash_table_add(prefixes, g_strndup(path, slash ? slash + 1 - path : 0));
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, prefixes);
    for (void *prefix = NULL; g_hash_table_iter_next(&each, &prefix, NULL);) {
        note_folder(self, prefix);
    }
    return self;
}

static int compare_numbers(const void *a, const void *b)
{
    const guint64 first = *(const guint64 *)a;
    const guint64 second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

void old_crops_report(const old_crops *self, size_t index, size_t count)
{
    const char *path = self->plan->paths->pdata[index];
    GArray *numbers = g_hash_table_lookup(self->numbers, path);
    g_array_sort(numbers, compare_numbers);
    for (size_t i = 0; i < numbers->len; i++) {
        const guint64 number = g_array_index(numbers, guint64, i);
        const bool is_replaced =
            self->is_numbered ? number > 0 && number <= count : number == 0 && count > 0;
        if (!is_replaced) {
            g_autofree char *name = number > 0 ? crop_name(path, number) : g_strdup(path);
            message_warning(
                "%s is not from this run; delete it if it is a stale crop of an earlier one", name);
        }
    }
}

void old_crops_free(old_crops *self)
{
    if (self) {
        g_hash_table_unref(self->numbers);
        g_free(self);
    }
}
