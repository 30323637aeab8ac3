#include <string.h>

#include "faults/jobs.h"

enum {
    SIDE = 96,
    PLANES = 16,
    PLANE_SIDE = 24,
};

/* Calls `function` with `out` and the error added. */
#define MAKE(out, function, ...) STEP(run, function(__VA_ARGS__, out, &run->error))

/* Integers are digested, and floats measured. */
static bool take_tensor(attempt *run, clml_tensor *tensor)
{
    const clml_tensor_info *info = clml_tensor_get_info(tensor);
    const size_t bytes = info->count * clml_dtype_bytes(info->dtype);
    g_autofree float *elements = g_malloc(bytes);
    if (!STEP(run, clml_tensor_read(tensor, elements, bytes, &run->error))) {
        return false;
    }
    attempt_digest(run, elements, info->dtype == CLML_DTYPE_FLOAT32 ? 0 : bytes);
    for (size_t i = 0; info->dtype == CLML_DTYPE_FLOAT32 && i < info->count; i++) {
        run->measure += elements[i];
    }
    return true;
}

static void destroy_all(clml_tensor_engine *engine, clml_tensor **tensors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        clml_tensor_destroy(tensors[i]);
    }
    clml_tensor_engine_destroy(engine);
}

void tensor_windows(attempt *run)
{
    const clml_image *photo = &run->given->photo->image;
    const clml_shape shape = {2, {SIDE, photo->width}};
    run->queues_work = true;
    clml_tensor_engine *engine;
    clml_tensor *t[5] = {NULL};
    (void)(MAKE(&engine, clml_tensor_engine_create, run->context, NULL) &&
           MAKE(&t[0], clml_tensor_create, engine, CLML_DTYPE_UINT8, &shape, photo->data) &&
           MAKE(&t[1], clml_tensor_median_blur, t[0], 3) &&
           MAKE(&t[2], clml_tensor_erode, t[1], 5, 5, NULL) &&
           MAKE(&t[3], clml_tensor_binary, CLML_OP_SUBTRACT, clml_value_tensor(t[1]),
                clml_value_tensor(t[2])) &&
           MAKE(&t[4], clml_tensor_reduce, CLML_REDUCE_SUM, t[3], NULL) && take_tensor(run, t[4]) &&
           take_tensor(run, t[2]));
    destroy_all(engine, t, G_N_ELEMENTS(t));
}

void tensor_products(attempt *run)
{
    g_autofree float *values = g_new(float, SIDE *SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        values[i] = run->given->photo->pixels[i];
    }
    const clml_shape square = {2, {SIDE, SIDE}};
    const clml_shape planes = {3, {PLANES, PLANE_SIDE, PLANE_SIDE}};
    const clml_shape weights = {4, {PLANES, PLANES, 3, 3}};
    const clml_csr csr = {2,
                          SIDE,
                          3,
                          (const int32_t[]){0, 1, 3},
                          (const int32_t[]){5, 0, 7},
                          values,
                          CLML_DTYPE_INT32,
                          CLML_DTYPE_FLOAT32};
    run->queues_work = true;
    clml_tensor_engine *engine;
    clml_sparse *sparse = NULL;
    clml_conv *layer = NULL;
    clml_tensor *t[6] = {NULL};
    (void)(MAKE(&engine, clml_tensor_engine_create, run->context, NULL) &&
           MAKE(&t[0], clml_tensor_create, engine, CLML_DTYPE_FLOAT32, &square, values) &&
           MAKE(&t[1], clml_tensor_matmul, t[0], t[0]) &&
           MAKE(&sparse, clml_sparse_create, engine, &csr) &&
           MAKE(&t[2], clml_sparse_multiply, sparse, t[1]) && take_tensor(run, t[2]) &&
           MAKE(&t[3], clml_tensor_create, engine, CLML_DTYPE_FLOAT32, &planes, values) &&
           MAKE(&t[4], clml_tensor_create, engine, CLML_DTYPE_FLOAT32, &weights, values) &&
           MAKE(&layer, clml_conv_create, t[4], NULL, NULL) &&
           MAKE(&t[5], clml_conv_run, layer, t[3]) && take_tensor(run, t[5]));
    clml_conv_destroy(layer);
    clml_sparse_destroy(sparse);
    destroy_all(engine, t, G_N_ELEMENTS(t));
}

static void read_file(attempt *run, const void *data, size_t size)
{
    clml_tensor_file_options options = CLML_TENSOR_FILE_OPTIONS_INIT;
    options.flags = CLML_TENSOR_FILE_PICTURES | CLML_TENSOR_FILE_TABLES;
    clml_tensor_file *file;
    if (MAKE(&file, clml_tensor_file_decode, data, size, &options)) {
        attempt_digest(run, file->tensor.data, file->bytes);
    }
    clml_tensor_file_free(file);
}

void tensor_files(attempt *run)
{
    static const char NPY[] =
        "\x93NUMPY\1\0\x32\0{'descr':'>i2','fortran_order':True,'shape':(2,2)}abcdefgh";
    static const char TABLE[] = "1 2 1\n2 4 2\n";
    read_file(run, NPY, sizeof NPY - 1);
    read_file(run, TABLE, strlen(TABLE));
    const clml_host_tensor deep = {CLML_DTYPE_UINT16, {3, {4, 5, 2}}, run->given->photo->pixels};
    clml_bytes *png;
    if (MAKE(&png, clml_host_tensor_encode_picture, &deep, NULL)) {
        read_file(run, png->data, png->size);
    }
    clml_bytes_free(png);
}
