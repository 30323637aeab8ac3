#include "search/candidates.h"

#include <clml/feature_file.h>
#include <clml/file_list.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "runtime/runtime.h"

static void clear_candidate(void *item)
{
    g_free(((candidate *)item)->picture);
    g_free(((candidate *)item)->stored);
}

static char *stem_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? g_strndup(path, dot - path) : g_strdup(path);
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Only these two formats hold the responses, by which traits_fit knows a complete set. A picture
 * that was moved or copied over another may keep an old time of modification, but not of change. */
static void find_stored(candidate *found, const char *stem)
{
    static const char *const extensions[] = {".npz", ".tsv"};
    struct stat picture;
    struct stat stored;
    for (size_t i = 0; i < G_N_ELEMENTS(extensions) && (!found->stored || found->is_stale); i++) {
        g_autofree char *path = g_strconcat(stem, extensions[i], NULL);
        if (stat(path, &stored) == 0 && S_ISREG(stored.st_mode) &&
            stat(found->picture, &picture) == 0) {
            g_free(found->stored);
            found->stored = g_steal_pointer(&path);
            found->is_stale = is_later(picture.st_mtim, stored.st_mtim) ||
                              is_later(picture.st_ctim, stored.st_ctim);
        }
    }
}

/* `stems` has each picture's path without its extension, and whether several pictures have it. */
static void add_pictures(const GPtrArray *pictures, GHashTable *stems, GArray *candidates)
{
    for (size_t i = 0; i < pictures->len; i++) {
        char *stem = stem_of(pictures->pdata[i]);
        g_hash_table_insert(stems, stem, GINT_TO_POINTER(g_hash_table_contains(stems, stem)));
    }
    for (size_t i = 0; i < pictures->len; i++) {
        candidate found = {.picture = g_strdup(pictures->pdata[i])};
        g_autofree char *stem = stem_of(found.picture);
        if (!g_hash_table_lookup(stems, stem)) {
            find_stored(&found, stem);
        }
        g_array_append_val(candidates, found);
    }
}

/* Among pictures, a feature file without one is most likely what a deleted picture left behind. */
static void note_orphans(clml_context *context, const GPtrArray *features, GHashTable *stems)
{
    size_t count = 0;
    const char *first = NULL;
    for (size_t i = 0; i < features->len; i++) {
        g_autofree char *stem = stem_of(features->pdata[i]);
        g_autofree char *inner = stem_of(stem); /* Of a.png.txt or a.key.gz. */
        if (!g_hash_table_contains(stems, stem) && !g_hash_table_contains(stems, inner)) {
            first = count++ == 0 ? features->pdata[i] : first;
        }
    }
    if (count > 0) {
        log_message(
            rt_context_log(context), CLML_LOG_NOTICE,
            "skipped %zu feature file%s with no picture beside it, such as %s, since the folder "
            "has pictures",
            count, count == 1 ? "" : "s, each", first);
    }
}

static void add_files(clml_context *context, const clml_file_list *files, GPtrArray *failures,
                      GArray *candidates)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    g_autoptr(GPtrArray) features = g_ptr_array_new();
    for (const clml_file_entry *e = files->entries; e < files->entries + files->count; e++) {
        if (e->is_hidden || e->kind == CLML_FILE_FOLDER ||
            (e->kind == CLML_FILE_SPECIAL && !e->is_given)) {
            continue;
        }
        if (e->kind == CLML_FILE_UNREADABLE || (e->kind == CLML_FILE_MISSING && e->is_given)) {
            g_ptr_array_add(failures, g_strdup_printf("%s: %s", e->path, g_strerror(e->cause)));
        } else if (clml_file_is_features(e->path)) {
            g_ptr_array_add(features, (char *)e->path);
        } else if (e->is_given || clml_file_is_picture(e->path)) {
            g_ptr_array_add(pictures, (char *)e->path);
        }
    }
    if (pictures->len > 0) {
        g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        add_pictures(pictures, stems, candidates);
        note_orphans(context, features, stems);
        return;
    }
    for (size_t i = 0; i < features->len; i++) {
        const candidate found = {.stored = g_strdup(features->pdata[i])};
        g_array_append_val(candidates, found);
    }
}

clml_status candidates_list(clml_context *context, clml_names paths, GPtrArray *failures,
                            GArray **out, clml_error *error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    for (size_t i = 0; i < paths.count; i++) {
        clml_file_list *files;
        TRY(clml_list_files((clml_names){paths.items + i, 1}, (clml_names){0}, false, &files,
                            error));
        add_files(context, files, failures, candidates);
        clml_file_list_free(files);
    }
    if (candidates->len == 0) {
        return FAIL(error, CLML_ERROR_IO, "%s",
                    failures->len > 0 ? (char *)failures->pdata[0]
                                      : "found no pictures or feature files to search");
    }
    *out = g_steal_pointer(&candidates);
    return CLML_OK;
}
