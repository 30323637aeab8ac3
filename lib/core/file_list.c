#include <clml/file_list.h>

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/file.h"
#include "core/file_type.h"
#include "core/options.h"
#include "core/sizes.h"

/* An entry on its way to the list. It owns its strings. */
typedef struct candidate {
    clml_file_entry entry;
    char *identity; /* Of a folder: its device and inode. */
    bool is_linked; /* The way to it from the given path has a link. */
} candidate;

typedef struct walk {
    bool lists_hidden;
    bool is_out_of_memory;
    array entries;       /* clml_file_entry */
    GSequence *waiting;  /* The folders to list, as candidates, in the order of compare_waiting. */
    GHashTable *visited; /* Folders by identity. The value is NULL unless the folder was hidden. */
    GHashTable *excluded;
} walk;

static char *identify(const struct stat *info)
{
    return g_strdup_printf("%jx:%jx", (uintmax_t)info->st_dev, (uintmax_t)info->st_ino);
}

static void clear_entry(const clml_file_entry *entry)
{
    g_free((char *)entry->path);
    g_free((char *)entry->name);
}

/* Name by name, so a slash comes before every other byte. */
static int compare_entries(const void *first, const void *second)
{
    const unsigned char *a = (const unsigned char *)((const clml_file_entry *)first)->path;
    const unsigned char *b = (const unsigned char *)((const clml_file_entry *)second)->path;
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (*a == '/' ? 1 : *a * 2) - (*b == '/' ? 1 : *b * 2);
}

/* The first path that reaches a folder names it, so hidden paths go last and links before them. */
static int compare_waiting(const void *first, const void *second, G_GNUC_UNUSED void *user)
{
    const candidate *a = first;
    const candidate *b = second;
    const int order = 2 * (a->entry.is_hidden - b->entry.is_hidden) + a->is_linked - b->is_linked;
    return order ? order : compare_entries(&a->entry, &b->entry);
}

static void add_entry(walk *self, const clml_file_entry *entry)
{
    if (entry->cause == ENOMEM || !array_add(&self->entries, entry, 1, sizeof *entry)) {
        self->is_out_of_memory = true;
        clear_entry(entry);
    }
}

/* A folder waits for its turn, and anything else joins the list. */
static void examine(walk *self, candidate found)
{
    clml_file_entry *entry = &found.entry;
    struct stat info;
    if (strcmp(entry->path, "-") == 0) {
        entry->kind = CLML_FILE_SPECIAL;
    } else if (stat(entry->path, &info) != 0) {
        entry->cause = errno;
        const bool is_missing = errno == ENOENT || errno == ENOTDIR || errno == ELOOP;
        entry->kind = is_missing ? CLML_FILE_MISSING : CLML_FILE_UNREADABLE;
    } else if (S_ISDIR(info.st_mode)) {
        entry->kind = CLML_FILE_FOLDER;
        found.identity = identify(&info);
        found.is_linked |= !entry->is_given && g_file_test(entry->path, G_FILE_TEST_IS_SYMLINK);
        g_sequence_insert_sorted(self->waiting, g_memdup2(&found, sizeof found), compare_waiting,
                                 NULL);
        return;
    } else {
        entry->kind = S_ISREG(info.st_mode) ? CLML_FILE_REGULAR : CLML_FILE_SPECIAL;
        entry->size = S_ISREG(info.st_mode) ? (uint64_t)info.st_size : 0;
    }
    add_entry(self, entry);
}

static bool is_hidden_name(const char *name)
{
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0 ||
           g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
           g_ascii_strcasecmp(name, "desktop.ini") == 0;
}

/* Returns an errno, or 0. */
static int read_folder(walk *self, const candidate *folder)
{
    DIR *stream = opendir(folder->entry.path);
    if (!stream) {
        return errno;
    }
    errno = 0;
    for (const struct dirent *each; (each = readdir(stream)); errno = 0) {
        const char *name = each->d_name;
        const bool is_hidden = folder->entry.is_hidden || is_hidden_name(name);
        if ((!is_hidden || self->lists_hidden) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0) {
            const clml_file_entry entry = {.path = g_build_filename(folder->entry.path, name, NULL),
                                           .name = g_build_filename(folder->entry.name, name, NULL),
                                           .is_hidden = is_hidden};
            examine(self, (candidate){.entry = entry, .is_linked = folder->is_linked});
        }
    }
    const int cause = errno;
    closedir(stream);
    return cause;
}

/* A folder that was listed as hidden is listed again when a later path shows it. */
static void visit(walk *self, candidate *folder)
{
    clml_file_entry *entry = &folder->entry;
    void *was_hidden = NULL;
    if (g_hash_table_lookup_extended(self->visited, folder->identity, NULL, &was_hidden) &&
        (entry->is_hidden || !was_hidden)) {
        clear_entry(entry);
        return;
    }
    if (!entry->is_given && g_hash_table_contains(self->excluded, folder->identity)) {
        entry->kind = CLML_FILE_EXCLUDED;
    } else {
        g_hash_table_insert(self->visited, g_strdup(folder->identity),
                            entry->is_hidden ? self : NULL);
        entry->cause = read_folder(self, folder);
        entry->kind = entry->cause ? CLML_FILE_UNREADABLE : CLML_FILE_FOLDER;
    }
    add_entry(self, entry);
}

static void list_path(walk *self, const char *path, const char *name)
{
    const size_t first = self->entries.count;
    examine(self, (candidate){.entry = {g_strdup(path), g_strdup(name), .is_given = true}});
    while (!g_sequence_is_empty(self->waiting)) {
        GSequenceIter *next = g_sequence_get_begin_iter(self->waiting);
        g_autofree candidate *folder = g_sequence_get(next);
        g_sequence_remove(next);
        visit(self, folder);
        g_free(folder->identity);
    }
    if (self->entries.count > first) {
        qsort((clml_file_entry *)self->entries.items + first, self->entries.count - first,
              sizeof(clml_file_entry), compare_entries);
    }
}

/* It ends in a slash if it is a folder's. */
static char *absolute_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    /* GLib keeps "//" as a second root, which this turns into "/". */
    return g_build_filename("/", absolute, is_folder ? "/" : NULL, NULL);
}

/* The length of the absolute path, with its slash, of the deepest folder that holds them all. */
static size_t measure_root(clml_names paths)
{
    g_autofree char *root = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        if (strcmp(paths.items[i], "-") != 0) {
            g_autofree char *absolute = absolute_path(paths.items[i]);
            root = root ? root : g_strdup(absolute);
            size_t shared = 0;
            while (root[shared] && root[shared] == absolute[shared]) {
                shared++;
            }
            root[shared] = '\0';
        }
    }
    return root ? (size_t)(strrchr(root, '/') + 1 - root) : 0;
}

clml_status clml_list_files(clml_names paths, clml_names excluded, bool lists_hidden,
                            clml_file_list **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    TRY(options_check_names(paths, error));
    TRY(options_check_names(excluded, error));
    g_autoptr(GSequence) waiting = g_sequence_new(NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk self = {lists_hidden, .waiting = waiting, .visited = visited, .excluded = left_out};
    for (size_t i = 0; i < excluded.count; i++) {
        struct stat info;
        if (stat(excluded.items[i], &info) == 0) {
            g_hash_table_add(left_out, identify(&info));
        }
    }
    const size_t root_length = measure_root(paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        g_autofree char *absolute = strcmp(path, "-") == 0 ? NULL : absolute_path(path);
        list_path(&self, path, absolute ? absolute + MIN(root_length, strlen(absolute)) : "stdin");
    }
    *out = g_new(clml_file_list, 1);
    **out = (clml_file_list){self.entries.count, self.entries.items};
    if (self.is_out_of_memory) {
        g_clear_pointer(out, clml_file_list_free);
        return FAIL_MEMORY(error, "a list of files");
    }
    return CLML_OK;
}

void clml_file_list_free(clml_file_list *list)
{
    if (list) {
        for (size_t i = 0; i < list->count; i++) {
            clear_entry(&list->entries[i]);
        }
        free((void *)list->entries);
        g_free(list);
    }
}

bool file_has_picture_extension(const char *path)
{
    static const char *const EXTENSIONS[] = {".png",  ".jpg",  ".jpeg", ".jpe",  ".jfif",
                                             ".pgm",  ".ppm",  ".pnm",  ".webp", ".tif",
                                             ".tiff", ".heic", ".heif", ".hif",  ".avif"};
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < COUNT_OF(EXTENSIONS); i++) {
        if (g_ascii_strcasecmp(dot, EXTENSIONS[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool clml_file_is_picture(const char *path)
{
    if (file_has_picture_extension(path)) {
        return true;
    }
    FILE *file = path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file) {
        return false;
    }
    uint8_t start[sizeof "RIFF....WEBP"];
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    /* Text may start as PGM does. A camera's raw files start as TIFF, and have an extension. */
    const char *dot = strrchr(path, '.');
    clml_image_codec codec;
    return sniff_image(start, size, &codec, NULL) == CLML_OK && codec != CLML_CODEC_PNM &&
           (codec != CLML_CODEC_TIFF || !dot || strchr(dot, '/'));
}

clml_status clml_list_pictures(clml_names paths, clml_file_list **out, clml_error *error)
{
    TRY(clml_list_files(paths, (clml_names){0}, false, out, error));
    clml_file_entry *entries = (clml_file_entry *)(*out)->entries;
    clml_status status = CLML_OK;
    size_t kept = 0;
    for (size_t i = 0; i < (*out)->count; i++) {
        const clml_file_entry entry = entries[i];
        if (entry.kind == CLML_FILE_UNREADABLE && status == CLML_OK) {
            status = FAIL(error, CLML_ERROR_IO, "%s: %s", entry.path, g_strerror(entry.cause));
        }
        const bool is_file = entry.kind == CLML_FILE_REGULAR || entry.kind == CLML_FILE_MISSING;
        if (entry.is_given ? entry.kind != CLML_FILE_FOLDER
                           : is_file && clml_file_is_picture(entry.path)) {
            entries[kept++] = entry;
        } else {
            clear_entry(&entry);
        }
    }
    (*out)->count = kept;
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_file_list_free);
    }
    return status;
}
