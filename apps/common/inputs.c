#include "common/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/message.h"
#include "common/stream.h"

typedef struct gathering {
    inputs *found;
    const input_kind *kind;
    size_t skipped_count;
    char *first_skipped;
} gathering;

static char *absolute_path(const char *path)
{
    char *absolute = g_canonicalize_filename(path, NULL);
    if (g_str_has_prefix(absolute, "//")) { /* GLib keeps it as a second root. */
        memmove(absolute, absolute + 1, strlen(absolute));
    }
    return absolute;
}

static bool holds(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return g_str_has_prefix(path, folder) &&
           (folder[length - 1] == '/' || path[length] == '/' || path[length] == '\0');
}

static void widen_root(inputs *found, const char *folder)
{
    g_autofree char *absolute = absolute_path(folder);
    if (!found->root) {
        found->root = g_strdup(absolute);
    }
    while (!holds(found->root, absolute)) {
        char *parent = g_path_get_dirname(found->root);
        g_free(found->root);
        found->root = parent;
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Pushes a folder's entries so that they come off the stack in sorted order. */
static void push_entries(gathering *state, const char *folder, GQueue *stack)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        message_error("%s: %s", folder, g_strerror(errno));
        state->found->has_failed = true;
    }
    while (count-- > 0) {
        g_queue_push_head(stack, g_build_filename(folder, entries[count]->d_name, NULL));
        free(entries[count]);
    }
    free(entries);
}

static void add_folder(gathering *state, const char *folder)
{
    GQueue stack = G_QUEUE_INIT;
    push_entries(state, folder, &stack);
    while (!g_queue_is_empty(&stack)) {
        g_autofree char *path = g_queue_pop_head(&stack);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            push_entries(state, path, &stack);
        } else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && state->kind->accepts(path)) {
            g_ptr_array_add(state->found->paths, g_steal_pointer(&path));
        } else if (state->skipped_count++ == 0) {
            state->first_skipped = g_steal_pointer(&path);
        }
    }
}

static void add_path(gathering *state, const char *path)
{
    if (stream_is_standard(path)) {
        g_ptr_array_add(state->found->paths, g_strdup(path));
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        state->found->is_batch = true;
        widen_root(state->found, path);
        add_folder(state, path);
    } else {
        g_autofree char *folder = g_path_get_dirname(path);
        widen_root(state->found, folder);
        g_ptr_array_add(state->found->paths, g_strdup(path));
    }
}

static void add_list(gathering *state, const name_list *list)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    clml_error error;
    if (!name_list_read(list, names, &error)) {
        message_error("%s", error.message);
        state->found->has_failed = true;
    }
    for (size_t i = 0; i < names->len; i++) {
        add_path(state, stream_is_standard(names->pdata[i]) ? "./-" : names->pdata[i]);
    }
}

static void check_usage(char *const *operands, const name_list *list)
{
    if (!operands[0] && !list->path) {
        cli_refuse("no input: name a file, a folder, or - for standard input");
    }
    int stdin_uses = list->path && stream_is_standard(list->path);
    for (char *const *operand = operands; *operand; operand++) {
        stdin_uses += stream_is_standard(*operand);
    }
    if (stdin_uses > 1) {
        cli_refuse("standard input (-) can be read only once");
    }
}

void inputs_gather(char *const *operands, const name_list *list, const input_kind *kind,
                   inputs *out)
{
    check_usage(operands, list);
    *out = (inputs){
        .paths = g_ptr_array_new_with_free_func(g_free),
        .is_batch = list->path || operands[1],
    };
    gathering state = {.found = out, .kind = kind};
    for (char *const *operand = operands; *operand; operand++) {
        add_path(&state, *operand);
    }
    if (list->path) {
        add_list(&state, list);
    }
    if (state.skipped_count == 1) {
        message_note("skipped %s, which is not %s", state.first_skipped, kind->description);
    } else if (state.skipped_count > 1) {
        message_note("skipped %zu files that are not %s, such as %s", state.skipped_count,
                     kind->description, state.first_skipped);
    }
    g_free(state.first_skipped);
    if (out->paths->len == 0 && !out->has_failed) {
        message_error("found no %s files to read", kind->description);
        out->has_failed = true;
    }
}

void inputs_clear(inputs *gathered)
{
    g_ptr_array_unref(gathered->paths);
    g_free(gathered->root);
}

char *inputs_relative_path(const inputs *gathered, size_t index)
{
    const char *path = gathered->paths->pdata[index];
    if (stream_is_standard(path)) {
        return g_strdup("stdin");
    }
    g_autofree char *absolute = absolute_path(path);
    const char *rest = holds(gathered->root, absolute) ? absolute + strlen(gathered->root) : "";
    return g_strdup(rest + strspn(rest, "/"));
}
