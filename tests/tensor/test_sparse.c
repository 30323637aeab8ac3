/* Sparse products: devices against the reference, and what is refused. */
#include <clml/sparse.h>
#include <math.h>

#include "tensor/tensors.h"

TestSuite(tensor_sparse, .fini = test_destroy_kept, .timeout = 120);
TestSuite(kernels_tensor_sparse, .fini = test_destroy_kept, .timeout = 300);

typedef struct drawn_matrix {
    size_t rows;
    size_t columns;
    size_t longest; /* The entries of row 1. The others have from 0 to `usual`. */
    int usual;
    clml_dtype dtype;
} drawn_matrix;

/* Whole values make every sum exact, whatever its order. */
static clml_sparse *draw(clml_tensor_engine *engine, drawn_matrix spec, bool is_whole)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(spec.rows);
    g_autofree int32_t *starts = g_new0(int32_t, spec.rows + 1);
    for (size_t row = 0; row < spec.rows; row++) {
        starts[row + 1] = starts[row] + (row == 1 ? (int32_t)spec.longest
                                                  : g_rand_int_range(random, 0, spec.usual + 1));
    }
    const size_t entries = starts[spec.rows];
    g_autofree int32_t *indices = g_new(int32_t, entries);
    g_autofree double *values = g_new(double, entries);
    for (size_t i = 0; i < entries; i++) {
        const double value = g_rand_double_range(random, -4, 4);
        indices[i] = g_rand_int_range(random, 0, (int32_t)spec.columns);
        dtype_set(spec.dtype, values, (ptrdiff_t)i, is_whole ? round(value) : value);
    }
    const clml_csr csr = {spec.rows, spec.columns, entries,          starts,
                          indices,   values,       CLML_DTYPE_INT32, spec.dtype};
    clml_sparse *matrix;
    ASSERT_OK(clml_sparse_create(engine, &csr, &matrix, &test_error));
    return matrix;
}

static clml_tensor *multiply(clml_sparse *matrix, clml_tensor *dense)
{
    clml_tensor *product;
    ASSERT_OK(clml_sparse_multiply(matrix, dense, &product, &test_error));
    return test_keep(product);
}

/* The dense factor is a view that starts `offset` elements into its storage. */
static void compare(clml_tensor_engine *engine, drawn_matrix spec, size_t width, int64_t offset)
{
    clml_tensor_engine *reference = test_engine("ref", NULL);
    const clml_shape *flat = SHAPE(spec.columns * width + offset);
    const double *whole = test_values(test_random_tensor(reference, CLML_DTYPE_INT8, flat, -4, 4));
    clml_tensor *dense;
    ASSERT_OK(tensor_view(test_tensor(engine, spec.dtype, flat, whole), spec.dtype,
                          SHAPE(spec.columns, width), &(tensor_layout){offset, {(int64_t)width, 1}},
                          &dense, &test_error));
    clml_sparse *matrix = draw(engine, spec, true);
    clml_sparse *expected = draw(reference, spec, true);
    test_assert_tensors_close(multiply(matrix, test_keep(dense)),
                              multiply(expected, test_tensor_in(reference, dense)), 0, "product");
    clml_sparse_destroy(matrix);
    clml_sparse_destroy(expected);
}

Test(tensor_sparse, matches_the_reference)
{
    const char *const schedules[] = {NULL, TEST_GPU_SCHEDULE};
    for (size_t i = 0; i < COUNT_OF(schedules); i++) {
        clml_tensor_engine *engine = test_engine(test_device(), schedules[i]);
        const drawn_matrix skewed = {700, 50, 5000, 90, CLML_DTYPE_FLOAT32};
        compare(engine, skewed, 1, 0);
        compare(engine, skewed, 132, 0);
        compare(engine, skewed, 132, 1);
        compare(engine, (drawn_matrix){20000, 9, 0, 2, CLML_DTYPE_FLOAT32}, 1, 0);
        compare(engine, (drawn_matrix){3, 0, 0, 0, CLML_DTYPE_FLOAT32}, 1, 0);
        if (clml_tensor_engine_has_doubles(engine)) {
            compare(engine, (drawn_matrix){40, 50, 2000, 9, CLML_DTYPE_FLOAT64}, 6, 0);
        }
    }
}

Test(tensor_sparse, repeats_bit_for_bit)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    clml_sparse *matrix =
        draw(engine, (drawn_matrix){9000, 99, 70000, 30, CLML_DTYPE_FLOAT32}, false);
    clml_tensor *vector = test_random_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(99), -1, 1);
    clml_tensor *first = multiply(matrix, vector);
    for (int run = 0; run < 5; run++) {
        test_assert_tensors_close(multiply(matrix, vector), first, 0, "a later run");
    }
    clml_sparse_destroy(matrix);
}

Test(tensor_sparse, takes_a_matrix_larger_than_the_device)
{
    clml_tensor_engine *engine =
        test_engine_on(test_limited_context(test_device(), NULL, 4 << 20), 0);
    compare(engine, (drawn_matrix){9000, 99, 1100000, 60, CLML_DTYPE_FLOAT32}, 1, 0);
    compare(engine, (drawn_matrix){3, 9, 1100000, 60, CLML_DTYPE_FLOAT32}, 129, 0);

    clml_sparse *matrix = draw(engine, (drawn_matrix){9000, 2, 1, 1, CLML_DTYPE_FLOAT32}, true);
    clml_tensor *wide = test_random_tensor(engine, CLML_DTYPE_FLOAT32, SHAPE(2, 256), 0, 1);
    clml_tensor *product;
    cr_assert_eq(clml_sparse_multiply(matrix, wide, &product, &test_error), CLML_ERROR_MEMORY);
    cr_assert_null(product);
    clml_sparse_destroy(matrix);
}

Test(tensor_sparse, names_what_is_wrong)
{
    clml_tensor_engine *engine = test_engine("ref", NULL);
    int64_t starts[] = {0, 2, 1, 3};
    int64_t indices[] = {1, 1, 2};
    const float values[] = {1, 2, 3};
    clml_csr csr = {3, 2, 3, starts, indices, values, CLML_DTYPE_INT64, CLML_DTYPE_INT8};
    clml_sparse *matrix;
    ASSERT_FAILS(clml_sparse_create(engine, &csr, &matrix, &test_error), CLML_ERROR_ARGUMENT,
                 "not int8");
    csr.dtype = CLML_DTYPE_FLOAT32;
    ASSERT_FAILS(clml_sparse_create(engine, &csr, &matrix, &test_error), CLML_ERROR_ARGUMENT,
                 "row_starts[2] is 1");
    starts[2] = 4;
    ASSERT_FAILS(clml_sparse_create(engine, &csr, &matrix, &test_error), CLML_ERROR_ARGUMENT,
                 "row_starts[2] is 4");
    starts[2] = 2;
    ASSERT_FAILS(clml_sparse_create(engine, &csr, &matrix, &test_error), CLML_ERROR_ARGUMENT,
                 "[2], in row 2, is 2");
    indices[2] = 0;
    csr.entries = 2;
    ASSERT_FAILS(clml_sparse_create(engine, &csr, &matrix, &test_error), CLML_ERROR_ARGUMENT,
                 "from 0 to 3");
    csr.entries = SIZE_MAX;
    ASSERT_FAILS(clml_sparse_create(engine, &csr, &matrix, &test_error), CLML_ERROR_LIMIT, "2^36");
    csr.entries = 3;
    ASSERT_OK(clml_sparse_create(engine, &csr, &matrix, &test_error));

    const double dense[] = {10, 100, 0};
    clml_tensor *product = multiply(matrix, test_tensor(engine, csr.dtype, SHAPE(2), dense));
    cr_assert_arr_eq(test_values(product), ((double[]){300, 0, 30}), 3 * sizeof(double));
    clml_tensor *longer = test_tensor(engine, csr.dtype, SHAPE(3), dense);
    ASSERT_FAILS(clml_sparse_multiply(matrix, longer, &product, &test_error), CLML_ERROR_ARGUMENT,
                 "shape (3,)");
    clml_sparse_destroy(matrix);
}

Test(kernels_tensor_sparse, multiplies)
{
    clml_tensor_engine *engine = test_engine(test_device(), TEST_GPU_SCHEDULE);
    compare(engine, (drawn_matrix){70, 9, 150, 5, CLML_DTYPE_FLOAT32}, 1, 0);
    compare(engine, (drawn_matrix){5, 9, 70, 5, CLML_DTYPE_FLOAT32}, 68, 0);
    compare(test_engine(test_device(), "group=1"), (drawn_matrix){5, 9, 7, 5, CLML_DTYPE_FLOAT32},
            67, 0);
}
