#include "runtime/cache.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "core/file.h"
#include "core/input.h"

enum {
    DIGEST_BYTES = 32,
    MAX_FILE_BYTES = 256 << 20,
};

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
