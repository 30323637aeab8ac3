/* Tensors as the module's operations see them. */
#ifndef TENSOR_TENSOR_H
#define TENSOR_TENSOR_H

#include "core/sizes.h"
#include "tensor/dtype.h"
#include "tensor/storage.h"

/* Sides, and products of sides, are at most this. So sums of a few cannot overflow. */
#define TENSOR_MAX_COUNT (INT64_C(1) << 48)

/* Element k lies at offset + the sum of strides[i] * k[i], counted in elements. */
typedef struct tensor_layout {
    int64_t offset;
    int64_t strides[CLML_MAX_AXES];
} tensor_layout;

struct clml_tensor {
    clml_tensor_info info;
    size_t references;
    tensor_layout layout;
    tensor_storage *storage;
    /* Until clml_tensor_evaluate has run: how to compute the elements, which the storage lacks. */
    struct tensor_expression *expression;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_tensor, clml_tensor_destroy)

/* For messages, such as "(2, 3)". */
typedef struct shape_text {
    char text[CLML_MAX_AXES * 22 + 4];
} shape_text;

shape_text shape_to_text(const clml_shape *shape);
bool shapes_equal(const clml_shape *a, const clml_shape *b);
/* Refuses a shape past the limits. */
clml_status shape_count_elements(const clml_shape *shape, size_t *count, clml_error *error);
tensor_layout layout_in_c_order(const clml_shape *shape);

/* Refuses a value that is no type, and doubles in an engine without them. */
clml_status tensor_check_dtype(const clml_tensor_engine *engine, clml_dtype dtype,
                               clml_error *error);
/* Refuses a tensor that is NULL or belongs to another engine. `role` names it in the message. */
clml_status tensor_check_engine(const clml_tensor_engine *engine, const clml_tensor *tensor,
                                const char *role, clml_error *error);

/* A tensor in C order with undefined elements. It checks the type and the shape, and takes no
 * memory until it is used. */
clml_status tensor_new(clml_tensor_engine *engine, clml_dtype dtype, const clml_shape *shape,
                       clml_tensor **out, clml_error *error);
/* Another reference, for clml_tensor_destroy. */
clml_tensor *tensor_retain(clml_tensor *tensor);
/* Evaluates `base`, and views its storage. The caller keeps the view inside it. With another type,
 * the layout counts elements of that type. */
clml_status tensor_view(clml_tensor *base, clml_dtype dtype, const clml_shape *shape,
                        const tensor_layout *layout, clml_tensor **out, clml_error *error);

/* Whether the elements lie in C order without gaps. */
bool tensor_is_contiguous(const clml_tensor *tensor);
/* A new tensor in C order with the same elements. */
clml_status tensor_copy(clml_tensor *tensor, clml_tensor **out, clml_error *error);
/* The evaluated tensor itself if it is contiguous, and otherwise a copy. */
clml_status tensor_contiguous(clml_tensor *tensor, clml_tensor **out, clml_error *error);

/* For the reference. Evaluates the tensor, and gives its first element in host memory. */
clml_status tensor_on_host(clml_tensor *tensor, void **first, clml_error *error);
/* For a kernel written by hand: evaluates the tensors and calls storage_hold_on_device. NULL
 * entries are skipped. A tensor without elements still gets a buffer. */
clml_status tensor_hold_on_device(clml_tensor_engine *engine, clml_tensor *const *tensors,
                                  size_t count, clml_error *error);

#endif
