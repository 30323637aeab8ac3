/* Tensor operations on the photo. They reach both generated kernels, with merges, scans and second
 * passes, and each kernel that is written by hand. They are few, because the first use of an
 * untested driver waits for them all to compile. */
#include <math.h>
#include <string.h>

#include "selftest/workload.h"
#include "tensor/tensor.h"

enum {
    SHIFT = 3,  /* Between the two pictures. */
    SHRINK = 4, /* The planes are so many times smaller than the picture, on each side. */
    CHANNELS = SHRINK * SHRINK,
    FILTERS = 24,
    PRUNED_STEP = 7, /* One weight in so many is kept. */
    LONG_ROW_STEP = 50,
    SHORT_ROW_ENTRIES = 9,
    STEREO_DISPARITIES = 32,
};

/* As shares of a result's largest element. Devices add in different orders, and have their own exp.
 */
static const double FLOAT_TOLERANCE = 1e-4;
static const double HALF_TOLERANCE = 2e-3;

struct tensor_operands {
    clml_tensor_engine *engine;
    clml_tensor *picture, *moved;           /* UINT8 */
    clml_tensor *matrix, *turned, *vector;  /* FLOAT32. The last two are views of the first. */
    clml_tensor *planes, *weights, *pruned; /* FLOAT32 */
    clml_conv *layer, *pruned_layer;
    clml_sparse *sparse;
};

void workload_clear_tensors(tensor_operands *in)
{
    if (!in) {
        return;
    }
    clml_tensor *tensors[] = {in->picture, in->moved,  in->matrix,  in->turned,
                              in->vector,  in->planes, in->weights, in->pruned};
    for (size_t i = 0; i < G_N_ELEMENTS(tensors); i++) {
        clml_tensor_destroy(tensors[i]);
    }
    clml_conv_destroy(in->layer);
    clml_conv_destroy(in->pruned_layer);
    clml_sparse_destroy(in->sparse);
    clml_tensor_engine_destroy(in->engine);
    g_free(in);
}

/* A few rows are full, and the others short or empty. */
static clml_status make_sparse(tensor_operands *in, size_t rows, size_t columns,
                               const float *values, clml_error *error)
{
    g_autofree int32_t *starts = g_new0(int32_t, rows + 1);
    g_autofree int32_t *indices = g_new(int32_t, rows * columns);
    size_t entries = 0;
    for (size_t row = 0; row < rows; row++) {
        const size_t length = row % LONG_ROW_STEP ? row % SHORT_ROW_ENTRIES : columns;
        for (size_t i = 0; i < length; i++) {
            indices[entries++] = (int32_t)((row + PRUNED_STEP * i) % columns);
        }
        starts[row + 1] = (int32_t)entries;
    }
    const clml_csr csr = {rows,    columns, entries,          starts,
                          indices, values,  CLML_DTYPE_INT32, CLML_DTYPE_FLOAT32};
    return clml_sparse_create(in->engine, &csr, &in->sparse, error);
}

/* It prunes `values`. */
static clml_status make_layers(tensor_operands *in, float *values, clml_error *error)
{
    const clml_shape shape = {4, {FILTERS, CHANNELS, 3, 3}};
    TRY(clml_tensor_create(in->engine, CLML_DTYPE_FLOAT32, &shape, values, &in->weights, error));
    for (size_t i = 0; i < in->weights->info.count; i++) {
        values[i] = i % PRUNED_STEP ? 0 : values[i];
    }
    TRY(clml_tensor_create(in->engine, CLML_DTYPE_FLOAT32, &shape, values, &in->pruned, error));
    clml_conv_options options = CLML_CONV_OPTIONS_INIT;
    options.flags = CLML_CONV_SAME;
    options.activation = CLML_CONV_LEAKY_RELU;
    options.method = CLML_CONV_DIRECT;
    TRY(clml_conv_create(in->weights, NULL, &options, &in->layer, error));
    options.method = CLML_CONV_SPARSE;
    return clml_conv_create(in->pruned, NULL, &options, &in->pruned_layer, error);
}

static clml_status open_engine(workload_handles *handles, clml_context *context, clml_error *error)
{
    tensor_operands *in = handles->tensors = g_new0(tensor_operands, 1);
    const clml_image *image = &handles->input->image;
    const uint8_t *pixels = image->data;
    const size_t rows = image->height - 2; /* The second picture starts a little later. */
    const size_t columns = image->width;
    const clml_shape shape = {2, {rows, columns}};
    const clml_shape planes = {3, {CHANNELS, rows / SHRINK, columns / SHRINK}};
    g_autofree float *values = g_new(float, rows *columns);
    for (size_t i = 0; i < rows * columns; i++) {
        values[i] = (float)(2 * pixels[i] - UINT8_MAX) / UINT8_MAX;
    }
    TRY(clml_tensor_engine_create(context, NULL, &in->engine, error));
    TRY(clml_tensor_create(in->engine, CLML_DTYPE_UINT8, &shape, pixels, &in->picture, error));
    TRY(clml_tensor_create(in->engine, CLML_DTYPE_UINT8, &shape, pixels + SHIFT, &in->moved,
                           error));
    TRY(clml_tensor_create(in->engine, CLML_DTYPE_FLOAT32, &shape, values, &in->matrix, error));
    TRY(clml_tensor_create(in->engine, CLML_DTYPE_FLOAT32, &planes, values, &in->planes, error));
    TRY(clml_tensor_permute(in->matrix, NULL, 0, &in->turned, error));
    TRY(clml_tensor_index(in->matrix, 0, 0, &in->vector, error));
    if (handles->input->work->tensor != TENSOR_PRODUCTS) {
        return CLML_OK;
    }
    TRY(make_sparse(in, rows, columns, values, error));
    return make_layers(in, values, error);
}

/* ---- The operations ----
 * An answer has a result_header for each, and then its elements, padded to whole headers. */

typedef struct result_header {
    const char *name;
    size_t dtype;
    size_t count;
} result_header;

typedef struct recorder {
    GByteArray *answer; /* May be NULL. */
    clml_tensor *result;
} recorder;

static size_t record_bytes(const result_header *header)
{
    return sizeof *header +
           size_round_up(header->count * clml_dtype_bytes((clml_dtype)header->dtype),
                         sizeof *header);
}

/* `status` is that of the call that set `result`. */
static clml_status record(recorder *self, const char *name, clml_status status, clml_error *error)
{
    g_autoptr(clml_tensor) result = g_steal_pointer(&self->result);
    TRY(status);
    if (!self->answer) {
        return clml_tensor_evaluate(result, error);
    }
    const result_header header = {name, result->info.dtype, result->info.count};
    const size_t start = self->answer->len;
    uint8_t *at = g_byte_array_set_size(self->answer, start + record_bytes(&header))->data + start;
    memcpy(memset(at, 0, record_bytes(&header)), &header, sizeof header);
    return clml_tensor_read(result, at + sizeof header,
                            header.count * clml_dtype_bytes(result->info.dtype), error);
}

/* Calls `function` with `out` and `error` added, in a function that has `to` and `error`. */
#define RECORD(name, function, ...) \
    TRY(record(to, name, function(__VA_ARGS__, &to->result, error), error))

static clml_status run_arrays(const tensor_operands *in, recorder *to, clml_error *error)
{
    RECORD("a broadcast product", clml_tensor_binary, CLML_OP_MULTIPLY,
           clml_value_tensor(in->matrix), clml_value_tensor(in->vector));
    RECORD("a transpose", clml_tensor_copy, in->turned);
    RECORD("a sum", clml_tensor_reduce, CLML_REDUCE_SUM, in->picture, NULL);
    RECORD("a softmax", clml_tensor_softmax, in->matrix, 1);
    RECORD("a cumulative sum", clml_tensor_cumulative_sum, in->picture, 1);
    return CLML_OK;
}

static clml_status run_products(const tensor_operands *in, recorder *to, clml_error *error)
{
    g_autoptr(clml_tensor) halves = NULL;
    g_autoptr(clml_tensor) turned_halves = NULL;
    TRY(clml_tensor_cast(in->matrix, CLML_DTYPE_FLOAT16, &halves, error));
    TRY(clml_tensor_permute(halves, NULL, 0, &turned_halves, error));
    RECORD("a matrix product", clml_tensor_matmul, in->matrix, in->turned);
    RECORD("a product of halves", clml_tensor_matmul, halves, turned_halves);
    RECORD("a convolution", clml_conv_run, in->layer, in->planes);
    RECORD("a pruned convolution", clml_conv_run, in->pruned_layer, in->planes);
    RECORD("a sparse product with a vector", clml_sparse_multiply, in->sparse, in->vector);
    RECORD("a sparse product with a matrix", clml_sparse_multiply, in->sparse, in->turned);
    return CLML_OK;
}

static clml_status run_windows(const tensor_operands *in, recorder *to, clml_error *error)
{
    const clml_border border = CLML_BORDER_REFLECT_101;
    RECORD("a Gaussian blur", clml_tensor_gaussian_blur, in->picture, 7, 7, 0, 0, border);
    RECORD("an erosion", clml_tensor_erode, in->picture, 5, 5, NULL);
    RECORD("a median", clml_tensor_median_blur, in->picture, 5);
    RECORD("a bilateral filter", clml_tensor_bilateral_filter, in->matrix, 5, 1, 2, border);
    clml_stereo_options stereo = CLML_STEREO_OPTIONS_INIT;
    stereo.disparities = STEREO_DISPARITIES;
    RECORD("block stereo", clml_tensor_block_stereo, in->picture, in->moved, &stereo);
    return CLML_OK;
}

static clml_status run(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    static clml_status (*const FAMILIES[])(const tensor_operands *, recorder *,
                                           clml_error *) = {run_arrays, run_products, run_windows};
    TRY(FAMILIES[handles->input->work->tensor](handles->tensors, &(recorder){answer, NULL}, error));
    return clml_tensor_engine_finish(handles->tensors->engine, error);
}

static clml_status compare_result(const result_header *header, const void *got,
                                  const void *expected, clml_error *error)
{
    const clml_dtype dtype = (clml_dtype)header->dtype;
    const ptrdiff_t count = (ptrdiff_t)header->count;
    double largest = 0;
    for (ptrdiff_t i = 0; dtype_is_float(dtype) && i < count; i++) {
        largest = fmax(largest, fabs(dtype_get(dtype, expected, i)));
    }
    const double allowed =
        largest * (dtype == CLML_DTYPE_FLOAT16 ? HALF_TOLERANCE : FLOAT_TOLERANCE);
    for (ptrdiff_t i = 0; i < count; i++) {
        const double value = dtype_get(dtype, got, i);
        const double right = dtype_get(dtype, expected, i);
        if (!(fabs(value - right) <= allowed)) {
            return FAIL(error, CLML_ERROR_DEVICE, "element %td of %td in %s is %.9g, not %.9g",
                        i + 1, count, header->name, value, right);
        }
    }
    return CLML_OK;
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    if (got->len != expected->len) {
        return FAIL(error, CLML_ERROR_DEVICE, "the results take %u bytes, not %u", got->len,
                    expected->len);
    }
    result_header header;
    for (size_t at = 0; at < expected->len; at += record_bytes(&header)) {
        memcpy(&header, expected->data + at, sizeof header);
        TRY(compare_result(&header, got->data + at + sizeof header,
                           expected->data + at + sizeof header, error));
    }
    return CLML_OK;
}

const workload_ops TENSOR_OPS = {"tensor", workload_generate_image, open_engine, run, compare};
