#include "common/folder_walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/message.h"

/* The listing of one named folder. */
typedef struct listing {
    folder_walk *walk;
    GArray *files;
    /* The folders that wait, as folder_files. Each queue waits for those above it. */
    GQueue folders;
    GQueue links;
    GQueue hidden;
} listing;

char *file_identity(const struct stat *info)
{
    return g_strdup_printf("%jx:%jx", (uintmax_t)info->st_dev, (uintmax_t)info->st_ino);
}

/* NULL unless the path leads to a folder. */
static char *identify_folder(const char *path)
{
    struct stat info;
    return path && stat(path, &info) == 0 && S_ISDIR(info.st_mode) ? file_identity(&info) : NULL;
}

void folder_walk_init(folder_walk *walk, bool lists_hidden)
{
    *walk = (folder_walk){
        .lists_hidden = lists_hidden,
        .listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .avoided = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void folder_walk_clear(folder_walk *walk)
{
    g_hash_table_unref(walk->listed);
    g_hash_table_unref(walk->avoided);
}

void folder_walk_avoid(folder_walk *walk, const char *path)
{
    char *identity = identify_folder(path);
    if (identity) {
        g_hash_table_add(walk->avoided, identity);
    }
}

static void report(folder_walk *walk, const char *path)
{
    message_error("%s: %s", path, g_strerror(errno));
    walk->has_failed = true;
}

/* Takes over entry.path. */
static void add_entry(listing *self, folder_file entry)
{
    struct stat info;
    const bool is_known = stat(entry.path, &info) == 0;
    if (!is_known && errno != ENOENT && errno != ENOTDIR && errno != ELOOP) {
        report(self->walk, entry.path);
        g_free(entry.path);
    } else if (is_known && S_ISDIR(info.st_mode)) {
        GQueue *queue =
            g_file_test(entry.path, G_FILE_TEST_IS_SYMLINK) ? &self->links : &self->folders;
        g_queue_push_tail(entry.is_hidden ? &self->hidden : queue, g_memdup2(&entry, sizeof entry));
    } else {
        g_array_append_val(self->files, entry);
    }
}

static void read_folder(listing *self, const folder_file *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder->path, &entries, NULL, alphasort);
    if (count < 0) {
        report(self->walk, folder->path);
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const bool is_hidden = folder->is_hidden || name[0] == '.';
        if ((!is_hidden || self->walk->lists_hidden) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0) {
            add_entry(self, (folder_file){g_build_filename(folder->path, name, NULL), is_hidden});
        }
        free(entries[i]);
    }
    free((void *)entries);
}

static void visit(listing *self, const folder_file *folder, bool is_named)
{
    folder_walk *walk = self->walk;
    g_autofree char *identity = identify_folder(folder->path);
    if (!identity) {
        report(walk, folder->path);
        return;
    }
    void *was_hidden = NULL;
    if (g_hash_table_lookup_extended(walk->listed, identity, NULL, &was_hidden) &&
        (folder->is_hidden || !was_hidden)) {
        return;
    }
    if (!is_named && g_hash_table_contains(walk->avoided, identity)) {
        message_note("skipped %s, which is the folder for the outputs", folder->path);
        return;
    }
    g_hash_table_insert(walk->listed, g_steal_pointer(&identity), folder->is_hidden ? walk : NULL);
    read_folder(self, folder);
}

static folder_file *next_folder(listing *self)
{
    folder_file *folder = g_queue_pop_head(&self->folders);
    folder = folder ? folder : g_queue_pop_head(&self->links);
    return folder ? folder : g_queue_pop_head(&self->hidden);
}

/* Name by name, so a slash comes before every other byte. */
static int compare_paths(const void *first, const void *second)
{
    const unsigned char *a = (const unsigned char *)((const folder_file *)first)->path;
    const unsigned char *b = (const unsigned char *)((const folder_file *)second)->path;
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (*a == '/' ? 0 : *a) - (*b == '/' ? 0 : *b);
}

static void clear_file(void *file)
{
    g_free(((folder_file *)file)->path);
}

GArray *folder_walk_list(folder_walk *walk, const char *folder)
{
    listing self = {.walk = walk, .files = g_array_new(FALSE, FALSE, sizeof(folder_file))};
    g_array_set_clear_func(self.files, clear_file);
    visit(&self, &(folder_file){(char *)folder, false}, true);
    for (folder_file *next; (next = next_folder(&self));) {
        visit(&self, next, false);
        g_free(next->path);
        g_free(next);
    }
    g_array_sort(self.files, compare_paths);
    return self.files;
}
