#include "common/inputs.h"

#include <clml/file_list.h>
#include <clml/image.h>
#include <string.h>

#include "common/cli.h"
#include "common/extension.h"
#include "common/message.h"
#include "common/mpi_job.h"
#include "common/path.h"

/* The files of a folder that are not inputs. */
typedef struct skipped_files {
    size_t count;
    const char *first;
    bool has_advised;
} skipped_files;

/* For the first picture in a format that cannot be read, it shows how to convert it. */
static void skip(skipped_files *skipped, const clml_file_entry *file)
{
    static const char *const PICTURES[] = {".gif", ".bmp", ".jxl", ".jp2", NULL};
    if (skipped->count++ == 0) {
        skipped->first = file->path;
    }
    if (!skipped->has_advised && file->kind == CLML_FILE_REGULAR &&
        extension_is_one_of(file->path, PICTURES)) {
        clml_picture *picture = NULL;
        clml_error error;
        if (clml_picture_load(file->path, NULL, &picture, &error) == CLML_ERROR_UNSUPPORTED) {
            message_note("%s", error.message);
        }
        clml_picture_free(picture);
        skipped->has_advised = true;
    }
}

/* Appends the inputs to `packet`, and reports the other entries. False after an error. A broken
 * link counts as an input, so that it is reported as a bad file. */
static bool select_inputs(const clml_file_list *files, const input_request *request,
                          const input_kind *kind, GString *packet)
{
    skipped_files skipped = {0};
    bool is_ok = true;
    for (size_t i = 0; i < files->count; i++) {
        const clml_file_entry *file = &files->entries[i];
        const char *path = file->path;
        if (file->kind == CLML_FILE_FOLDER) {
            continue;
        }
        if (file->kind == CLML_FILE_EXCLUDED) {
            message_note("skipped %s, which is the folder for the outputs", path);
        } else if (file->kind == CLML_FILE_UNREADABLE) {
            message_error("%s: %s", path, g_strerror(file->cause));
            is_ok = false;
        } else if (file->is_given ||
                   (!file->is_hidden && file->kind != CLML_FILE_SPECIAL && kind->accepts(path))) {
            g_string_append_printf(packet, "%s%c%s%c", path, '\0', file->name, '\0');
        } else if (request->is_required && request->is_required(path)) {
            if (file->is_hidden) {
                message_error("%s was not processed: name a hidden file to have it read", path);
            } else {
                message_error("%s was not processed: it is not a %s file", path, kind->description);
            }
            is_ok = false;
        } else if (!file->is_hidden) {
            skip(&skipped, file);
        }
    }
    if (skipped.count == 1) {
        message_note("skipped %s, which is not %s", skipped.first, kind->description);
    } else if (skipped.count > 1) {
        message_note("skipped %zu files that are not %s, such as %s", skipped.count,
                     kind->description, skipped.first);
    }
    return is_ok;
}

/* Spreadsheets and "Copy as path" put quotes around a name, and people indent theirs. */
static char *unquote(const char *line)
{
    GString *name = g_string_new(line + strspn(line, " \t"));
    if (name->len > 2 && name->str[0] == '"' && name->str[name->len - 1] == '"') {
        g_string_erase(g_string_truncate(name, name->len - 1), 0, 1);
        g_string_replace(name, "\"\"", "\"", 0);
    }
    return g_string_free(name, FALSE);
}

static void read_list(const char *path, const name_list *list, GPtrArray *named, inputs *found)
{
    clml_bytes *names;
    clml_error error;
    if (clml_input_read_names(path, list->encoding, list->is_null_separated, &names, &error) !=
        CLML_OK) {
        message_error("%s", error.message);
        found->has_failed = true;
        return;
    }
    for (size_t at = 0; at < names->size; at += strlen((char *)names->data + at) + 1) {
        const char *line = (char *)names->data + at;
        const bool is_literal = list->is_null_separated || g_file_test(line, G_FILE_TEST_EXISTS);
        g_autofree char *name = is_literal ? g_strdup(line) : unquote(line);
        g_ptr_array_add(named, g_strdup(path_is_standard(name) ? "./-" : name));
    }
    clml_bytes_free(names);
}

/* Gives the path and the relative name of each input, each with its NUL. */
static GBytes *search(const input_request *request, inputs *out)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    for (char *const *operand = request->operands; *operand; operand++) {
        g_ptr_array_add(named, g_strdup(*operand));
    }
    for (char *const *path = request->list_paths; path && *path; path++) {
        read_list(*path, request->list_format, named, out);
    }
    const input_kind *kind = request->kind;
    for (size_t i = 0; i < named->len && kind->narrow; i++) {
        kind = kind->narrow(named->pdata[i]);
    }
    const char *excluded[INPUTS_MAX_OUTPUTS];
    for (size_t i = 0; i < INPUTS_MAX_OUTPUTS; i++) {
        excluded[i] = request->outputs[i] ? request->outputs[i] : "";
    }
    GString *packet = g_string_new(NULL);
    clml_file_list *files = NULL;
    clml_error error;
    if (clml_list_files((clml_names){(const char *const *)named->pdata, named->len},
                        (clml_names){excluded, INPUTS_MAX_OUTPUTS}, request->is_required != NULL,
                        &files, &error) != CLML_OK) {
        message_error("%s", error.message);
    }
    out->has_failed |= !files || !select_inputs(files, request, kind, packet);
    clml_file_list_free(files);
    if (packet->len == 0 && !out->has_failed) {
        message_error("found no %s files to read", kind->description);
        out->has_failed = true;
    }
    return g_string_free_to_bytes(packet);
}

static const char *next_string(const char *text)
{
    return text + strlen(text) + 1;
}

void inputs_find(const input_request *request, inputs *out)
{
    const clml_names operands = cli_names(request->operands);
    const clml_names lists = cli_names(request->list_paths);
    if (operands.count + lists.count == 0) {
        cli_refuse("no input: name a file, a folder, or - for standard input");
    }
    if (path_count_standard(operands) + path_count_standard(lists) > 1) {
        cli_refuse("standard input (-) can be read only once");
    }
    *out = (inputs){.paths = g_ptr_array_new()};
    const char *first = request->operands[0];
    uint32_t is_batch =
        mpi_job_is_root() && (lists.count > 0 || operands.count > 1 ||
                              (!path_is_standard(first) && g_file_test(first, G_FILE_TEST_IS_DIR)));
    mpi_job_sum(&is_batch, 1, CLML_UINT32);
    out->is_batch = is_batch;
    out->strings = mpi_job_broadcast(mpi_job_is_root() ? search(request, out) : NULL);
    size_t size = 0;
    const char *strings = g_bytes_get_data(out->strings, &size);
    for (size_t at = 0; at < size;
         at = (size_t)(next_string(next_string(strings + at)) - strings)) {
        g_ptr_array_add(out->paths, (char *)strings + at);
    }
    if (mpi_job_ranks()->count > 1 && !is_batch) {
        message_note("--mpi divides whole files between ranks, so rank 0 takes this one alone");
    }
}

size_t inputs_owner(const inputs *gathered, size_t index)
{
    const char *path = gathered->paths->pdata[index];
    return path_is_standard(path) || strcmp(path, "/dev/stdin") == 0
               ? 0
               : index % mpi_job_ranks()->count;
}

void inputs_clear(inputs *gathered)
{
    g_ptr_array_unref(gathered->paths);
    g_bytes_unref(gathered->strings);
}

char *inputs_relative_path(const inputs *gathered, size_t index)
{
    return g_strdup(next_string(gathered->paths->pdata[index]));
}
