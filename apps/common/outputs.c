#include "common/outputs.h"

#include <clml/file_list.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cli.h"
#include "common/extension.h"
#include "common/message.h"
#include "common/path.h"

/* A key that all names of one file or folder share; NULL for a stream, or if nothing is there. "-"
 * stands for `standard_stream`. */
static char *identify(const char *path, int standard_stream)
{
    struct stat info;
    const int result = path_is_standard(path) ? fstat(standard_stream, &info) : stat(path, &info);
    return result == 0 && (S_ISREG(info.st_mode) || S_ISDIR(info.st_mode))
               ? g_strdup_printf("%jx:%jx", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino)
               : NULL;
}

/* Whether `target` is a folder, or is to become one. Exits if it does not suit the inputs. */
static bool names_folder(const inputs *sources, const char *target, const output_kind *kind)
{
    if (!clml_output_is_stream(target)) {
        if (g_file_test(target, G_FILE_TEST_IS_DIR) || !*extension_find(target)) {
            return true;
        }
        if (!extension_is_one_of(target, kind->extensions)) {
            if (sources->is_batch) {
                return true;
            }
            cli_refuse("cannot write %s: a file must end in %s, and a new folder in /", target,
                       g_strjoinv(" or ", (char **)kind->extensions));
        }
    }
    if (sources->is_batch) {
        cli_refuse("with several inputs, -o takes a folder, not '%s'", target);
    }
    return false;
}

/* The path in `folder` that has the input's relative name, and an extension that can be written. */
static char *mirror(const inputs *sources, size_t index, const char *folder,
                    const output_kind *kind)
{
    static const char *const packed[] = {".gz", NULL};
    g_autofree char *relative = inputs_relative_path(sources, index);
    if (extension_is_one_of(relative, packed) && extension_is_one_of(relative, kind->replaced)) {
        relative[extension_find(relative) - relative] = '\0';
    }
    const char *extension =
        extension_is_one_of(relative, kind->extensions) ? "" : kind->extensions[0];
    if (*extension && extension_is_one_of(relative, kind->replaced)) {
        relative[extension_find(relative) - relative] = '\0';
    }
    g_autofree char *name = g_strconcat(relative, extension, NULL);
    return g_build_filename(folder, name, NULL);
}

void outputs_protect(outputs *plan, const char *path)
{
    if (!plan->input_files) {
        plan->input_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    char *identity = path ? identify(path, STDIN_FILENO) : NULL;
    if (identity) {
        g_hash_table_add(plan->input_files, identity);
    }
}

void outputs_protect_folder(outputs *plan, const char *path)
{
    clml_file_list *files = NULL;
    clml_list_files((clml_names){&path, path != NULL}, (clml_names){0}, false, &files, NULL);
    for (size_t i = 0; files && i < files->count; i++) {
        outputs_protect(plan, files->entries[i].path);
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
        const char *other_source = g_hash_table_lookup(source_of, path);
        if (other_source) {
            return CLI_FAIL(error, "%s and %s would both be written to %s", other_source, source,
                            path);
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

static bool check_not_input(const outputs *plan, const char *path, clml_error *error)
{
    if (outputs_is_input(plan, path)) {
        return CLI_FAIL(error, "will not overwrite %s, which is an input; give -o another place",
                        path);
    }
    return true;
}

bool outputs_spare_inputs(const outputs *plan, clml_error *error)
{
    for (size_t i = 0; i < plan->paths->len; i++) {
        if (!check_not_input(plan, plan->paths->pdata[i], error)) {
            return false;
        }
    }
    return true;
}

bool outputs_prepare(const outputs *plan, const char *path, clml_error *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0) {
        return CLI_FAIL(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    return check_not_input(plan, path, error);
}

/* Fails if a file there would be read with an input folder. Its own folder need not exist yet. */
static bool check_not_in_input_folder(const outputs *plan, const char *path, clml_error *error)
{
    g_autofree char *place = g_canonicalize_filename(path, NULL);
    for (char *slash; (slash = strrchr(place, '/')) && slash[1] != '.';) {
        *slash = '\0';
        if (g_file_test(place, G_FILE_TEST_EXISTS)) {
            return !g_file_test(place, G_FILE_TEST_IS_DIR) || !outputs_is_input(plan, place) ||
                   CLI_FAIL(error,
                            "will not write %s into the folder that is read, since it would "
                            "become an input; give another place",
                            path);
        }
    }
    return true;
}

/* The canonical path of a file that need not exist. Its folder must. */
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

bool outputs_check(outputs *plan, const char *const *paths, size_t count,
                   clml_output_kind first_kind, clml_error *error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_ok = true;
    for (size_t i = 0; is_ok && i < count; i++) {
        const char *path = paths[i];
        is_ok =
            !path || ((path_is_standard(path) || check_not_in_input_folder(plan, path, error)) &&
                      outputs_prepare(plan, path, error) &&
                      (g_hash_table_add(taken, resolve(path)) ||
                       CLI_FAIL(error, "two outputs would both be written to %s", path)));
    }
    for (size_t i = 0; is_ok && i < count; i++) {
        const clml_output_kind kind = i == 0 ? first_kind : CLML_OUTPUT_OTHER;
        is_ok = !paths[i] || clml_output_check(paths[i], kind, error) == CLML_OK;
    }
    outputs_clear(plan);
    return is_ok;
}
