/* The memory that tensors view. It is either on the first device or on the host, and it moves when
 * an operation needs it on the other. A full device moves what has been unused longest. */
#ifndef TENSOR_STORAGE_H
#define TENSOR_STORAGE_H

#include "tensor/engine.h"

/* A new one is in neither place, and its contents are undefined. */
typedef struct tensor_storage {
    clml_tensor_engine *engine;
    size_t references;
    size_t bytes;
    void *host;
    rt_buffer *buffer;
    uint64_t hold; /* The last call of storage_hold_on_device that named it. */
    GList link;
} tensor_storage;

tensor_storage *storage_create(clml_tensor_engine *engine, size_t bytes);
tensor_storage *storage_retain(tensor_storage *storage);
/* Queued work may still use it. Accepts NULL. */
void storage_release(tensor_storage *storage);

/* Puts all the storages on the device; NULL entries are skipped. Their `buffer` is valid for the
 * work that is queued until the next call here. CLML_ERROR_MEMORY says that they do not fit. */
clml_status storage_hold_on_device(clml_tensor_engine *engine, tensor_storage *const *storages,
                                   size_t count, clml_error *error);
/* Makes `host` valid, after waiting for the device. */
clml_status storage_move_to_host(tensor_storage *storage, clml_error *error);

/* Fills a new storage from `data`, or with zeros if that is NULL. */
clml_status storage_fill(tensor_storage *storage, const void *data, clml_error *error);
/* Copies some bytes out, and waits. */
clml_status storage_read(tensor_storage *storage, size_t offset, void *data, size_t bytes,
                         clml_error *error);

/* Waits for the device, and gives the spare buffers back to its pool. */
clml_status storage_release_spares(clml_tensor_engine *engine, clml_error *error);
/* The same, and moves storages to the host until `bytes` of the device are free or none is left. */
clml_status storage_make_room(clml_tensor_engine *engine, size_t bytes, clml_error *error);

#endif
