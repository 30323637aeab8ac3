#include "common/outputs.h"

#include <clml/file_list.h>
#include <clml/output.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cli.h"
#include "common/ending.h"
#include "common/message.h"
#include "common/stream.h"

/* A key that all names of one file or folder share. */
static char *file_identity(const struct stat *info)
{
    return g_strdup_printf("%jx:%jx", (uintmax_t)info->st_dev, (uintmax_t)info->st_ino);
}

/* That of a regular file, or NULL. "-" stands for `standard_stream`. */
static char *identify(const char *path, int standard_stream)
{
    struct stat info;
    const int result = stream_is_standard(path) ? fstat(standard_stream, &info) : stat(path, &info);
    return result == 0 && S_ISREG(info.st_mode) ? file_identity(&info) : NULL;
}

static bool names_folder(const inputs *sources, const char *target, const output_kind *kind)
{
    if (!clml_output_is_stream(target)) {
        if (g_file_test(target, G_FILE_TEST_IS_DIR) || !*ending_find(target)) {
            return true;
        }
        if (!ending_is_one_of(target, kind->endings)) {
            if (sources->is_batch) {
                return true;
            }
            cli_refuse("cannot write %s: a file must end in %s, and a new folder in /", target,
                       g_strjoinv(" or ", (char **)kind->endings));
        }
    }
    if (sources->is_batch) {
        cli_refuse("with several inputs, -o takes a folder, not '%s'", target);
    }
    return false;
}

static char *mirror(const inputs *sources, size_t index, const char *folder,
                    const output_kind *kind)
{
    static const char *const packed[] = {".gz", NULL};
    g_autofree char *relative = inputs_relative_path(sources, index);
    if (ending_is_one_of(relative, packed) && ending_is_one_of(relative, kind->replaced)) {
        relative[ending_find(relative) - relative] = '\0';
    }
    const char *ending = ending_is_one_of(relative, kind->endings) ? "" : kind->endings[0];
    if (*ending && ending_is_one_of(relative, kind->replaced)) {
        relative[ending_find(relative) - relative] = '\0';
    }
    g_autofree char *name = g_strconcat(relative, ending, NULL);
    return g_build_filename(folder, name, NULL);
}

/* Takes over `identity`, which may be NULL. */
static void protect(outputs *plan, char *identity)
{
    if (!plan->input_files) {
        plan->input_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    if (identity) {
        g_hash_table_add(plan->input_files, identity);
    }
}

void outputs_protect(outputs *plan, const char *path)
{
    protect(plan, path ? identify(path, STDIN_FILENO) : NULL);
}

void outputs_protect_folder(outputs *plan, const char *path)
{
    clml_file_list *files = NULL;
    clml_list_files((clml_names){&path, path != NULL}, (clml_names){0}, false, &files, NULL);
    for (size_t i = 0; files && i < files->count; i++) {
        struct stat info;
        if (files->entries[i].kind != CLML_FILE_SPECIAL &&
            stat(files->entries[i].path, &info) == 0) {
            protect(plan, file_identity(&info));
        }
    }
    clml_file_list_free(files);
}

bool outputs_plan(const inputs *sources, const char *target, const output_kind *kind, outputs *out,
                  clml_error *error)
{
    const bool is_folder = names_folder(sources, target, kind);
    *out = (outputs){.paths = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) source_of = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < sources->paths->len; i++) {
        char *source = sources->paths->pdata[i];
        char *path = is_folder ? mirror(sources, i, target, kind) : g_strdup(target);
        g_ptr_array_add(out->paths, path);
        const char *rival = g_hash_table_lookup(source_of, path);
        if (rival) {
            return FAIL(error, "%s and %s would both be written to %s", rival, source, path);
        }
        g_hash_table_insert(source_of, path, source);
        outputs_protect(out, source);
    }
    return true;
}

void outputs_clear(outputs *plan)
{
    g_clear_pointer(&plan->paths, g_ptr_array_unref);
    g_clear_pointer(&plan->input_files, g_hash_table_unref);
}

bool outputs_is_input(const outputs *plan, const char *path)
{
    g_autofree char *identity = identify(path, STDOUT_FILENO);
    return identity && g_hash_table_contains(plan->input_files, identity);
}

static bool spares_inputs(const outputs *plan, const char *path, clml_error *error)
{
    if (outputs_is_input(plan, path)) {
        return FAIL(error, "will not overwrite %s, which is an input; give -o another place", path);
    }
    return true;
}

bool outputs_spare_inputs(const outputs *plan, clml_error *error)
{
    for (size_t i = 0; i < plan->paths->len; i++) {
        if (!spares_inputs(plan, plan->paths->pdata[i], error)) {
            return false;
        }
    }
    return true;
}

bool outputs_prepare(const outputs *plan, const char *path, clml_error *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0) {
        return FAIL(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    return spares_inputs(plan, path, error);
}

/* Whether a file there would be read with a protected folder. Its own folder need not exist yet. */
static bool is_in_input_folder(const outputs *plan, const char *path)
{
    g_autofree char *place = g_canonicalize_filename(path, NULL);
    for (char *slash; (slash = strrchr(place, '/')) && slash[1] != '.';) {
        *slash = '\0';
        struct stat info;
        if (stat(place, &info) == 0) {
            g_autofree char *identity = file_identity(&info);
            return S_ISDIR(info.st_mode) && g_hash_table_contains(plan->input_files, identity);
        }
    }
    return false;
}

static bool check_output(const outputs *plan, const char *path, clml_error *error)
{
    if (!stream_is_standard(path) && is_in_input_folder(plan, path)) {
        return FAIL(error,
                    "will not write %s into the folder that is read, since it would become an "
                    "input; give another place",
                    path);
    }
    if (!outputs_prepare(plan, path, error)) {
        return false;
    }
    if (stream_is_standard(path)) {
        return true;
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return FAIL(error, "cannot write to %s: it is a folder", path);
    }
    const bool takes_draft = !clml_output_is_stream(path);
    if (access(path, W_OK) != 0 && !(takes_draft && errno == ENOENT)) {
        return FAIL(error, "cannot write to %s: %s", path, g_strerror(errno));
    }
    if (takes_draft) {
        clml_output *trial = NULL;
        if (clml_output_create(path, 0, &trial, error) != CLML_OK) {
            return false;
        }
        clml_output_destroy(trial);
    }
    return true;
}

/* One spelling for all that lead to a place, whose folder exists. */
static char *resolve(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    char *real = realpath(exists ? path : folder, NULL);
    char *resolved = real ? g_build_filename(real, exists ? NULL : name, NULL) : g_strdup(path);
    free(real);
    return resolved;
}

bool outputs_check(const outputs *plan, const char *const *paths, size_t count, clml_error *error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < count; i++) {
        if (paths[i]) {
            is_fine = check_output(plan, paths[i], error) &&
                      (g_hash_table_add(taken, resolve(paths[i])) ||
                       FAIL(error, "two outputs would both be written to %s", paths[i]));
        }
    }
    return is_fine;
}
