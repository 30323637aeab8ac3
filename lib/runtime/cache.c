#include "runtime/cache.h"

#include <clml/output.h>
#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <utime.h>

#include "core/error.h"
#include "core/file.h"
#include "core/input.h"

enum {
    DIGEST_BYTES = 32,
    KEY_LENGTH = 2 * DIGEST_BYTES,
    MAX_FILE_BYTES = 256 << 20,
};

typedef struct cache_file {
    char key[KEY_LENGTH + 1];
    uint64_t bytes;
    int64_t used_at;
} cache_file;

static void digest(const char *key, const void *binary, size_t bytes, uint8_t *out)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)key, -1);
    g_checksum_update(checksum, binary, (gssize)bytes);
    gsize length = DIGEST_BYTES;
    g_checksum_get_digest(checksum, out, &length);
}

clml_status cache_load(const char *folder, const char *key, clml_bytes **out, clml_error *error)
{
    g_autofree char *path = g_build_filename(folder, key, NULL);
    TRY(clml_input_read(path, NULL, MAX_FILE_BYTES, out, error));
    clml_bytes *file = *out;
    if (file->size > DIGEST_BYTES) {
        uint8_t expected[DIGEST_BYTES];
        file->size -= DIGEST_BYTES;
        digest(key, file->data + DIGEST_BYTES, file->size, expected);
        if (memcmp(file->data, expected, DIGEST_BYTES) == 0) {
            memmove(file->data, file->data + DIGEST_BYTES, file->size);
            return CLML_OK;
        }
    }
    clml_bytes_free(file);
    *out = NULL;
    return FAIL(error, CLML_ERROR_MALFORMED, "%s is damaged", path);
}

clml_status cache_store(const char *folder, const char *key, const void *binary, size_t bytes,
                        clml_error *error)
{
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return FAIL(error, CLML_ERROR_IO, "cannot create %s: %s", folder, g_strerror(errno));
    }
    g_autoptr(GByteArray) file = g_byte_array_set_size(g_byte_array_new(), DIGEST_BYTES);
    digest(key, binary, bytes, file->data);
    g_byte_array_append(file, binary, bytes);
    g_autofree char *path = g_build_filename(folder, key, NULL);
    return file_write(path, file->data, file->len, error);
}

void cache_mark_used(const char *folder, const char *key)
{
    g_autofree char *path = g_build_filename(folder, key, NULL);
    utime(path, NULL);
}

/* Lists the regular files that are named like a key, and gives their total size. */
static uint64_t list_files(const char *folder, GArray *files)
{
    uint64_t total = 0;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf info;
        if (strspn(name, "0123456789abcdef") == KEY_LENGTH && !name[KEY_LENGTH] &&
            g_lstat(path, &info) == 0 && S_ISREG(info.st_mode)) {
            cache_file file = {.bytes = (uint64_t)info.st_size, .used_at = info.st_mtime};
            memcpy(file.key, name, sizeof file.key);
            g_array_append_val(files, file);
            total += file.bytes;
        }
    }
    return total;
}

static int compare_use(const void *a, const void *b)
{
    const cache_file *first = a;
    const cache_file *second = b;
    return (first->used_at > second->used_at) - (first->used_at < second->used_at);
}

/* Other programs name files by a hash too. Where a file system keeps no creator, the checksum
 * tells. */
static void remove_if_own(const char *folder, const char *key)
{
    g_autofree char *path = g_build_filename(folder, key, NULL);
    g_autoptr(clml_bytes) binary = NULL;
    if (clml_output_is_own(path) || cache_load(folder, key, &binary, NULL) == CLML_OK) {
        g_unlink(path);
    }
}

void cache_trim(const char *folder, uint64_t max_bytes)
{
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(cache_file));
    uint64_t total = list_files(folder, files);
    if (total <= max_bytes) {
        return;
    }
    g_array_sort(files, compare_use);
    for (size_t i = 0; total > max_bytes - max_bytes / 4; i++) {
        const cache_file *file = &g_array_index(files, cache_file, i);
        remove_if_own(folder, file->key);
        total -= file->bytes;
    }
}
