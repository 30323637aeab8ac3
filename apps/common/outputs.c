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

static const char *const PACKED[] = {".gz", NULL};

static GHashTable *input_files; /* A set of the keys that identify gives. */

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
    g_autofree char *relative = inputs_relative_path(sources, index);
    if (extension_is_one_of(relative, PACKED) && extension_is_one_of(relative, kind->replaced)) {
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

void outputs_check_name(const char *option, const char *path, output_text format)
{
    /* In the order of the enum, and then those that are never written as text. */
    const struct {
        const char *name;
        const char *const *extensions;
    } formats[] = {
        {"CSV", (const char *[]){".csv", NULL}},
        {"JSON", (const char *[]){".json", ".jsonl", ".ndjson", NULL}},
        {"SVG", (const char *[]){".svg", NULL}},
        {"HTML", (const char *[]){".html", ".htm", NULL}},
        {NULL, (const char *[]){".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".pdf", ".docx",
                                ".png", ".jpg", ".jpeg", NULL}},
    };
    g_autofree char *name = g_strdup(path ? path : "");
    if (extension_is_one_of(name, PACKED)) {
        name[extension_find(name) - name] = '\0';
    }
    for (size_t f = 0; f < G_N_ELEMENTS(formats); f++) {
        if (f != format && extension_is_one_of(name, formats[f].extensions)) {
            cli_refuse("%s writes %s here, so give it a name that ends in %s, unlike '%s'", option,
                       formats[format].name, formats[format].extensions[0], path);
        }
    }
}

void outputs_protect(const char *path)
{
    if (!input_files) {
        input_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    char *identity = path ? identify(path, STDIN_FILENO) : NULL;
    if (identity) {
        g_hash_table_add(input_files, identity);
    }
}

void outputs_protect_all(clml_names paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        outputs_protect(paths.items[i]);
    }
}

void outputs_protect_folder(const char *path)
{
    clml_file_list *files = NULL;
    clml_list_files((clml_names){&path, path != NULL}, (clml_names){0}, false, &files, NULL);
    for (size_t i = 0; files && i < files->count; i++) {
        outputs_protect(files->entries[i].path);
    }
    clml_file_list_free(files);
}

char **outputs_plan(const inputs *sources, const char *target, const output_kind *kind,
                    clml_error *error)
{
    const bool is_folder = names_folder(sources, target, kind);
    char **paths = cli_own((void *)g_new0(char *, sources->paths->len + 1));
    g_autoptr(GHashTable) source_of = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < sources->paths->len; i++) {
        char *source = sources->paths->pdata[i];
        paths[i] = cli_own(is_folder ? mirror(sources, i, target, kind) : g_strdup(target));
        const char *other_source = g_hash_table_lookup(source_of, paths[i]);
        if (other_source) {
            cli_record_error(error, "%s and %s would both be written to %s", other_source, source,
                             paths[i]);
            return NULL;
        }
        g_hash_table_insert(source_of, paths[i], source);
        outputs_protect(source);
    }
    return paths;
}

bool outputs_is_input(const char *path)
{
    g_autofree char *identity = identify(path, STDOUT_FILENO);
    return identity && input_files && g_hash_table_contains(input_files, identity);
}

static bool check_not_input(const char *path, clml_error *error)
{
    if (outputs_is_input(path)) {
        return CLI_FAIL(error, "will not overwrite %s, which is an input; give -o another place",
                        path);
    }
    return true;
}

bool outputs_spare_inputs(char *const *paths, clml_error *error)
{
    while (*paths && check_not_input(*paths, error)) {
        paths++;
    }
    return !*paths;
}

bool outputs_prepare(const char *path, clml_error *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0) {
        return CLI_FAIL(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    return check_not_input(path, error);
}

/* Fails if a file there would be read with an input folder. Its own folder need not exist yet. */
static bool check_not_in_input_folder(const char *path, clml_error *error)
{
    g_autofree char *place = g_canonicalize_filename(path, NULL);
    for (char *slash; (slash = strrchr(place, '/')) && slash[1] != '.';) {
        *slash = '\0';
        if (g_file_test(place, G_FILE_TEST_EXISTS)) {
            return !g_file_test(place, G_FILE_TEST_IS_DIR) || !outputs_is_input(place) ||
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

bool outputs_check(const char *const *paths, size_t count, clml_output_kind first_kind,
                   clml_error *error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_ok = true;
    for (size_t i = 0; is_ok && i < count; i++) {
        const char *path = paths[i];
        is_ok = !path || ((path_is_standard(path) || check_not_in_input_folder(path, error)) &&
                          outputs_prepare(path, error) &&
                          (g_hash_table_add(taken, resolve(path)) ||
                           CLI_FAIL(error, "two outputs would both be written to %s", path)));
    }
    for (size_t i = 0; is_ok && i < count; i++) {
        const clml_output_kind kind = i == 0 ? first_kind : CLML_OUTPUT_OTHER;
        is_ok = !paths[i] || clml_output_check(paths[i], kind, error) == CLML_OK;
    }
    return is_ok;
}
