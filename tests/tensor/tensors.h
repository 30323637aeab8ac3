/* Engines and tensors for tests. */
#ifndef TESTS_TENSOR_TENSORS_H
#define TESTS_TENSOR_TENSORS_H

#include "support/device.h"
#include "tensor/tensor.h"

#define SHAPE(...) (&(clml_shape){sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t), {__VA_ARGS__}})

/* Makes any device plan as for a GPU: large groups, and tiles in 32 KiB of local memory. */
#define TEST_GPU_SCHEDULE "group=64,cache=on,local=32"

/* Frees all that the calls below made. Make it the suite's `.fini`. */
void test_destroy_kept(void);

/* `device` is test_device() or "ref". A NULL schedule leaves it to $CLML_SCHEDULE. */
clml_tensor_engine *test_engine(const char *device, const char *schedule);
/* Takes the context. */
clml_tensor_engine *test_engine_on(clml_context *context, uint64_t flags);

/* Destroys the tensor when the test ends. */
clml_tensor *test_keep(clml_tensor *tensor);
/* A tensor with these values, in C order. */
clml_tensor *test_tensor(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                         const double *values);
/* Values from `least` to `most`, which for an integer type are whole and include both. */
clml_tensor *test_random_tensor(clml_tensor_engine *engine, clml_dtype dtype,
                                const clml_shape *shape, double least, double most);
/* The same elements in another engine. */
clml_tensor *test_tensor_in(clml_tensor_engine *engine, clml_tensor *tensor);
/* The elements in C order. */
const double *test_values(clml_tensor *tensor);

/* Fails unless the types and shapes are the same, and each element is within `tolerance` times
 * (1 + its expected size). NaN equals NaN. A tolerance of 0 compares integers in full. */
void test_assert_tensors_close(clml_tensor *got, clml_tensor *expected, double tolerance,
                               const char *what);

#endif
