/* .npy files, tables of numbers, and pictures with their own channels and depth. */
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    MAX_BYTES = 1 << 20,
    MAX_PIXELS = 1 << 12,
    FLAG_BITS = 31,
};

static clml_bytes *write_npy(const clml_host_tensor *tensor)
{
    clml_output *output = NULL;
    clml_bytes *bytes = NULL;
    MUST_WORK(clml_output_create_memory(0, &output, &fuzz_error));
    MUST_WORK(clml_host_tensor_write(tensor, output, &fuzz_error));
    MUST_WORK(clml_output_take_bytes(output, &bytes, &fuzz_error));
    clml_output_destroy(output);
    return bytes;
}

/* Frees the bytes. */
static void check_same(clml_bytes *written, const clml_tensor_file *file)
{
    clml_tensor_file_options options = CLML_TENSOR_FILE_OPTIONS_INIT;
    options.flags = CLML_TENSOR_FILE_PICTURES;
    clml_tensor_file *again = NULL;
    MUST_WORK(clml_tensor_file_decode(written->data, written->size, &options, &again, &fuzz_error));
    MUST(again->tensor.dtype == file->tensor.dtype && again->bytes == file->bytes);
    MUST(memcmp(&again->tensor.shape, &file->tensor.shape, sizeof(clml_shape)) == 0);
    MUST(memcmp(again->tensor.data, file->tensor.data, file->bytes) == 0);
    clml_tensor_file_free(again);
    clml_bytes_free(written);
}

static bool run(fuzz_input input)
{
    const clml_tensor_file_options options = {sizeof options, input.choices & FLAG_BITS, MAX_BYTES,
                                              MAX_PIXELS};
    clml_tensor_file *file = NULL;
    if (!fuzz_accepted(
            clml_tensor_file_decode(input.data, input.size, &options, &file, &fuzz_error))) {
        return false;
    }
    check_same(write_npy(&file->tensor), file);
    g_autofree uint8_t *levels = g_malloc(file->bytes);
    MUST_WORK(clml_host_tensor_quantize(&file->tensor, 0, 0, levels, &fuzz_error));
    if (file->picture) {
        clml_bytes *png = NULL;
        MUST_WORK(clml_host_tensor_encode_picture(&file->tensor, NULL, &png, &fuzz_error));
        check_same(png, file);
    }
    clml_tensor_file_free(file);
    return true;
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    const clml_image patch = sample_patch(source, 8, CLML_PIXEL_RGBA);
    seed_take(seeds, write_npy(&(clml_host_tensor){CLML_DTYPE_FLOAT32, {2, {2, 3}}, patch.data}),
              0);
    seed_repeat_packed(seeds);
    seed_take(seeds, write_npy(&(clml_host_tensor){CLML_DTYPE_BOOL, {0}, "\1"}), 0);
    SEED(
        seeds,
        "\x93NUMPY\2\0\x37\0\0\0{'shape':(2,1,2L),'fortran_order':True,\"descr\":'>i2',}\nabcdefgh",
        0);
    SEED(seeds, "# Sobel\n-1 0 1\n-2 0 2\n-1 0 1\n", CLML_TENSOR_FILE_TABLES);
    SEED(seeds, "[[1, 2], [3, 4]]", CLML_TENSOR_FILE_TABLES);
    SEED(seeds, "1/4;0,5;\r\n1e-1;2;\r\n", CLML_TENSOR_FILE_TABLES);
    SEED(seeds, "P5 2 1 1023\n\1\2\3\4", CLML_TENSOR_FILE_PICTURES);
    for (size_t channels = 2; channels <= 3; channels++) {
        const clml_host_tensor deep = {CLML_DTYPE_UINT16, {3, {4, 5, channels}}, patch.data};
        clml_bytes *png = NULL;
        MUST_WORK(clml_host_tensor_encode_picture(&deep, NULL, &png, &fuzz_error));
        seed_take(seeds, png, CLML_TENSOR_FILE_PICTURES);
    }
}

const fuzz_target FUZZ_TENSOR = {"tensor", run, add_seeds};
