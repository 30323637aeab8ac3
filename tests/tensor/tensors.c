#include "tensor/tensors.h"

#include <math.h>
#include <string.h>

typedef struct kept {
    void *object;
    GDestroyNotify destroy;
} kept;

static GArray *all_kept;

void test_destroy_kept(void)
{
    for (size_t i = all_kept ? all_kept->len : 0; i-- > 0;) {
        const kept *one = &g_array_index(all_kept, kept, i);
        one->destroy(one->object);
    }
    g_clear_pointer(&all_kept, g_array_unref);
}

static void *keep(void *object, GDestroyNotify destroy)
{
    all_kept = all_kept ? all_kept : g_array_new(false, false, sizeof(kept));
    const kept one = {object, destroy};
    g_array_append_val(all_kept, one);
    return object;
}

clml_tensor_engine *test_engine_on(clml_context *context, uint64_t flags)
{
    clml_tensor_options options = CLML_TENSOR_OPTIONS_INIT;
    options.flags = flags;
    clml_tensor_engine *engine;
    keep(context, (GDestroyNotify)clml_context_destroy);
    ASSERT_OK(clml_tensor_engine_create(context, &options, &engine, &test_error));
    return keep(engine, (GDestroyNotify)clml_tensor_engine_destroy);
}

clml_tensor_engine *test_engine(const char *device, const char *schedule)
{
    return test_engine_on(test_context(device, schedule), 0);
}

clml_tensor *test_keep(clml_tensor *tensor)
{
    return keep(tensor, (GDestroyNotify)clml_tensor_destroy);
}

static size_t count_of(const clml_shape *shape)
{
    size_t count = 1;
    for (size_t i = 0; i < shape->rank; i++) {
        count *= shape->sides[i];
    }
    return count;
}

static clml_tensor *create(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                           const void *data)
{
    clml_tensor *tensor;
    ASSERT_OK(clml_tensor_create(engine, dtype, shape, data, &tensor, &test_error));
    return test_keep(tensor);
}

clml_tensor *test_tensor(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                         const double *values)
{
    g_autofree void *data = g_malloc(count_of(shape) * clml_dtype_bytes(dtype));
    for (size_t i = 0; i < count_of(shape); i++) {
        dtype_set(dtype, data, (ptrdiff_t)i, values[i]);
    }
    return create(engine, dtype, shape, data);
}

clml_tensor *test_random_tensor(clml_tensor_engine *engine, clml_dtype dtype,
                                const clml_shape *shape, double least, double most)
{
    GRand *random = test_random();
    g_autofree double *values = g_new(double, count_of(shape));
    for (size_t i = 0; i < count_of(shape); i++) {
        values[i] = dtype_is_float(dtype) ? g_rand_double_range(random, least, most)
                                          : floor(g_rand_double_range(random, least, most + 1));
    }
    return test_tensor(engine, dtype, shape, values);
}

static void *read_all(clml_tensor *tensor)
{
    const size_t bytes = tensor->info.count * clml_dtype_bytes(tensor->info.dtype);
    void *data = g_malloc(bytes);
    ASSERT_OK(clml_tensor_read(tensor, data, bytes, &test_error));
    return data;
}

clml_tensor *test_tensor_in(clml_tensor_engine *engine, clml_tensor *tensor)
{
    g_autofree void *data = read_all(tensor);
    return create(engine, tensor->info.dtype, &tensor->info.shape, data);
}

const double *test_values(clml_tensor *tensor)
{
    g_autofree void *data = read_all(tensor);
    double *values = keep(g_new(double, tensor->info.count), g_free);
    for (size_t i = 0; i < tensor->info.count; i++) {
        values[i] = dtype_get(tensor->info.dtype, data, (ptrdiff_t)i);
    }
    return values;
}

void test_assert_tensors_close(clml_tensor *got, clml_tensor *expected, double tolerance,
                               const char *what)
{
    const clml_dtype dtype = expected->info.dtype;
    cr_assert(got->info.dtype == dtype && shapes_equal(&got->info.shape, &expected->info.shape),
              "%s: got %s %s, expected %s %s", what, clml_dtype_name(got->info.dtype),
              shape_to_text(&got->info.shape).text, clml_dtype_name(dtype),
              shape_to_text(&expected->info.shape).text);
    g_autofree char *a = read_all(got);
    g_autofree char *b = read_all(expected);
    const size_t bytes = clml_dtype_bytes(dtype);
    for (size_t i = 0; i < expected->info.count; i++) {
        const double x = dtype_get(dtype, a, (ptrdiff_t)i);
        const double y = dtype_get(dtype, b, (ptrdiff_t)i);
        const bool is_close = tolerance == 0 && !dtype_is_float(dtype)
                                  ? memcmp(a + i * bytes, b + i * bytes, bytes) == 0
                                  : x == y || (isnan(x) && isnan(y)) ||
                                        (isfinite(y) && fabs(x - y) <= tolerance * (1 + fabs(y)));
        if (!is_close) {
            cr_assert_fail("%s: element %zu of %s is %.9g, expected %.9g", what, i,
                           shape_to_text(&got->info.shape).text, x, y);
        }
    }
}
