#include "tensor/constants.h"

#include <string.h>

#include "core/error.h"

enum {
    MAX_KEPT = 16,
    MAX_KEPT_BYTES = 16 << 10 /* Of one. */
};

typedef struct kept_constant {
    clml_tensor *tensor;
    uint8_t data[];
} kept_constant;

static void release(void *item)
{
    kept_constant *kept = item;
    clml_tensor_destroy(kept->tensor);
    g_free(kept);
}

clml_status tensor_constant(clml_tensor_engine *engine, clml_dtype dtype, size_t count,
                            const void *data, clml_tensor **out, clml_error *error)
{
    const size_t bytes = count * clml_dtype_bytes(dtype);
    for (GList *link = engine->constants.head; link; link = link->next) {
        const kept_constant *kept = link->data;
        const clml_tensor_info *info = &kept->tensor->info;
        if (info->dtype == dtype && info->count == count && memcmp(kept->data, data, bytes) == 0) {
            g_queue_unlink(&engine->constants, link);
            g_queue_push_head_link(&engine->constants, link);
            *out = tensor_retain(kept->tensor);
            return CLML_OK;
        }
    }
    TRY(clml_tensor_create(engine, dtype, &(clml_shape){1, {count}}, data, out, error));
    if (bytes <= MAX_KEPT_BYTES) {
        kept_constant *kept = g_malloc(sizeof *kept + bytes);
        kept->tensor = tensor_retain(*out);
        memcpy(kept->data, data, bytes);
        g_queue_push_head(&engine->constants, kept);
    }
    if (engine->constants.length > MAX_KEPT) {
        release(g_queue_pop_tail(&engine->constants));
    }
    return CLML_OK;
}

void tensor_release_constants(clml_tensor_engine *engine)
{
    g_queue_clear_full(&engine->constants, release);
}
