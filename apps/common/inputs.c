#include "common/inputs.h"

#include <clml/image.h>
#include <string.h>

#include "common/cli.h"
#include "common/ending.h"
#include "common/folder_walk.h"
#include "common/message.h"
#include "common/ranks.h"
#include "common/stream.h"

typedef struct gathering {
    inputs *found;
    const input_request *request;
    const input_kind *kind;
    folder_walk walk;
    size_t skipped_count;
    char *first_skipped;
    bool has_told_format;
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

/* Of the first picture in a format that is not read, it tells how to convert it. */
static void skip(gathering *state, const char *path)
{
    static const char *const PICTURES[] = {".heic", ".heif", ".avif", ".webp", ".tif", ".tiff",
                                           ".gif",  ".bmp",  ".jxl",  ".jp2",  NULL};
    if (state->skipped_count++ == 0) {
        state->first_skipped = g_strdup(path);
    }
    if (!state->has_told_format && ending_is_one_of(path, PICTURES) &&
        g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        clml_picture *picture = NULL;
        clml_error error;
        if (clml_picture_load(path, NULL, &picture, &error) == CLML_ERROR_UNSUPPORTED) {
            message_note("%s", error.message);
        }
        clml_picture_free(picture);
        state->has_told_format = true;
    }
}

/* A broken link is taken too, so that it is reported as a bad file. */
static bool is_file_or_lost(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS);
}

static void add_file(gathering *state, const folder_file *file)
{
    const char *path = file->path;
    if (!file->is_hidden && is_file_or_lost(path) && state->kind->accepts(path)) {
        g_ptr_array_add(state->found->paths, g_strdup(path));
    } else if (state->request->must_be_done && state->request->must_be_done(path)) {
        if (file->is_hidden) {
            message_error("%s was not done: a hidden file is read only if it is named", path);
        } else {
            message_error("%s was not done: it is not a %s file", path, state->kind->description);
        }
        state->found->has_failed = true;
    } else if (!file->is_hidden) {
        skip(state, path);
    }
}

static void add_folder(gathering *state, const char *folder)
{
    g_autoptr(GArray) files = folder_walk_list(&state->walk, folder);
    for (size_t i = 0; i < files->len; i++) {
        add_file(state, &g_array_index(files, folder_file, i));
    }
    state->found->has_failed |= state->walk.has_failed;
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

/* Spreadsheets and "Copy as path" put quotes around a name, and people indent theirs. */
static char *untangle(const char *line)
{
    GString *name = g_string_new(line + strspn(line, " \t"));
    if (name->len > 2 && name->str[0] == '"' && name->str[name->len - 1] == '"') {
        g_string_erase(g_string_truncate(name, name->len - 1), 0, 1);
        g_string_replace(name, "\"\"", "\"", 0);
    }
    return g_string_free(name, FALSE);
}

static void read_list(const name_list *list, GPtrArray *named, inputs *found)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    clml_error error;
    if (!name_list_read(list, names, &error)) {
        message_error("%s", error.message);
        found->has_failed = true;
    }
    for (size_t i = 0; i < names->len; i++) {
        const char *line = names->pdata[i];
        const bool is_literal = list->is_null_separated || g_file_test(line, G_FILE_TEST_EXISTS);
        g_autofree char *name = is_literal ? g_strdup(line) : untangle(line);
        g_ptr_array_add(named, g_strdup(stream_is_standard(name) ? "./-" : name));
    }
}

static size_t count_standard(char *const *paths)
{
    size_t count = 0;
    for (char *const *path = paths; path && *path; path++) {
        count += stream_is_standard(*path);
    }
    return count;
}

static bool has_list(const input_request *request)
{
    return request->list_paths && request->list_paths[0];
}

static void check_usage(const input_request *request)
{
    if (!request->operands[0] && !has_list(request)) {
        cli_refuse("no input: name a file, a folder, or - for standard input");
    }
    if (count_standard(request->operands) + count_standard(request->list_paths) > 1) {
        cli_refuse("standard input (-) can be read only once");
    }
}

static void search(const input_request *request, inputs *out)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    for (char *const *operand = request->operands; *operand; operand++) {
        g_ptr_array_add(named, g_strdup(*operand));
    }
    for (char *const *path = request->list_paths; path && *path; path++) {
        name_list list = *request->list_format;
        list.path = *path;
        read_list(&list, named, out);
    }
    const input_kind *kind = request->kind;
    for (size_t i = 0; i < named->len && kind->narrow; i++) {
        kind = kind->narrow(named->pdata[i]);
    }
    gathering state = {.found = out, .request = request, .kind = kind};
    folder_walk_init(&state.walk, request->must_be_done != NULL);
    for (size_t i = 0; i < INPUTS_MAX_OUTPUTS; i++) {
        folder_walk_avoid(&state.walk, request->outputs[i]);
    }
    for (size_t i = 0; i < named->len; i++) {
        add_path(&state, named->pdata[i]);
    }
    folder_walk_clear(&state.walk);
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

/* A byte for is_batch, then the root and the paths, each with its NUL. */
static GBytes *pack(const inputs *gathered)
{
    GString *packet = g_string_new(gathered->is_batch ? "1" : "0");
    g_string_append_c(g_string_append(packet, gathered->root ? gathered->root : ""), '\0');
    for (size_t i = 0; i < gathered->paths->len; i++) {
        g_string_append_c(g_string_append(packet, gathered->paths->pdata[i]), '\0');
    }
    return g_string_free_to_bytes(packet);
}

static void unpack(GBytes *packet, inputs *out)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(packet, &size);
    out->is_batch = data[0] == '1';
    out->root = data[1] ? g_strdup(data + 1) : NULL;
    for (size_t at = strlen(data) + 1; at < size; at += strlen(data + at) + 1) {
        g_ptr_array_add(out->paths, g_strdup(data + at));
    }
}

void inputs_find(const input_request *request, inputs *out)
{
    check_usage(request);
    *out = (inputs){
        .paths = g_ptr_array_new_with_free_func(g_free),
        .is_batch = has_list(request) || request->operands[1],
    };
    if (!ranks_is_first()) {
        g_autoptr(GBytes) packet = ranks_broadcast(NULL);
        unpack(packet, out);
        return;
    }
    search(request, out);
    if (ranks_current()->count > 1) {
        g_bytes_unref(ranks_broadcast(pack(out)));
        if (!out->is_batch) {
            message_note("--mpi shares out whole files, so rank 0 takes this one alone");
        }
    }
}

size_t inputs_owner(const inputs *gathered, size_t index)
{
    const char *path = gathered->paths->pdata[index];
    return stream_is_standard(path) || strcmp(path, "/dev/stdin") == 0
               ? 0
               : index % ranks_current()->count;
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
