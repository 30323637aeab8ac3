/* Tensors: arrays of up to 8 axes that stay on the device, and the engine that works on them.
 * <clml/array.h> has NumPy's operations, and <clml/inner_product.h> defines new ones. */
#ifndef CLML_TENSOR_H
#define CLML_TENSOR_H

#include <clml/context.h>

CLML_BEGIN_DECLS

/* The type of a tensor's elements. */
typedef enum clml_dtype {
    CLML_DTYPE_DEFAULT = 0, /* No type: the call chooses one, where its comment says so. */
    CLML_DTYPE_BOOL = 1,    /* A byte that is 0 or 1. */
    CLML_DTYPE_INT8 = 2,
    CLML_DTYPE_UINT8 = 3,
    CLML_DTYPE_INT16 = 4,
    CLML_DTYPE_UINT16 = 5,
    CLML_DTYPE_INT32 = 6,
    CLML_DTYPE_UINT32 = 7,
    CLML_DTYPE_INT64 = 8,
    CLML_DTYPE_UINT64 = 9,
    CLML_DTYPE_FLOAT16 = 10, /* Stored in 16 bits, and computed as FLOAT32. */
    CLML_DTYPE_FLOAT32 = 11,
    CLML_DTYPE_FLOAT64 = 12, /* Only in an engine that has doubles. */
} clml_dtype;

/* 0 and NULL for a value that is no type. The names are NumPy's, such as "float32". */
CLML_API size_t clml_dtype_bytes(clml_dtype dtype);
CLML_API const char *clml_dtype_name(clml_dtype dtype);

#define CLML_MAX_AXES 8

/* Rank 0 is one element. A side may be 0. Fixed. */
typedef struct clml_shape {
    size_t rank;
    size_t sides[CLML_MAX_AXES];
} clml_shape;

/* What lies outside a tensor, shown for the row abcd. The numbers are OpenCV's. */
typedef enum clml_border {
    CLML_BORDER_CONSTANT = 0,    /* 00|abcd|00, or another value */
    CLML_BORDER_REPLICATE = 1,   /* aa|abcd|dd */
    CLML_BORDER_REFLECT = 2,     /* ba|abcd|dc */
    CLML_BORDER_WRAP = 3,        /* cd|abcd|ab */
    CLML_BORDER_REFLECT_101 = 4, /* cb|abcd|cb */
} clml_border;

typedef struct clml_tensor_options {
    size_t size;
    uint64_t flags; /* CLML_TENSOR_... bits. */
} clml_tensor_options;

/* Let products of float32 matrices round their factors to TF32, where tensor cores take that. */
#define CLML_TENSOR_TF32 UINT64_C(1)
/* Work as on a device without doubles: FLOAT64 is refused, and a result that NumPy makes float64
 * is FLOAT32. Most consumer GPUs have doubles, but slow ones. */
#define CLML_TENSOR_NO_DOUBLES UINT64_C(2)

#define CLML_TENSOR_OPTIONS_INIT       \
    {                                  \
        sizeof(clml_tensor_options), 0 \
    }
CLML_API void clml_tensor_options_init(clml_tensor_options *options, size_t size);

/* Holds tensors' memory, a queue of work, and the kernels made for that work. One thread at a time
 * may use an engine and its tensors. It must outlive them.
 *
 * Calls queue their work and return. So a device's failure may show only in a later call. From
 * then on, every call that waits for the device gives CLML_ERROR_DEVICE: make a new engine. */
typedef struct clml_tensor_engine clml_tensor_engine;

CLML_API clml_status clml_tensor_engine_create(clml_context *context,
                                               const clml_tensor_options *options,
                                               clml_tensor_engine **out, clml_error *error);
CLML_API void clml_tensor_engine_destroy(clml_tensor_engine *engine);
CLML_API bool clml_tensor_engine_has_doubles(const clml_tensor_engine *engine);
/* Waits for all queued work. */
CLML_API clml_status clml_tensor_engine_finish(clml_tensor_engine *engine, clml_error *error);

/* A view of elements, which other tensors may share. They are on the context's first device while
 * there is room, and otherwise in host memory. */
typedef struct clml_tensor clml_tensor;

typedef struct clml_tensor_info {
    clml_tensor_engine *engine;
    clml_dtype dtype;
    clml_shape shape;
    size_t count; /* Of elements. */
} clml_tensor_info;

/* Copies `data`, which has the elements in C order: the last axis is the fastest. NULL gives
 * zeros. Any byte of a BOOL but 0 becomes 1. */
CLML_API clml_status clml_tensor_create(clml_tensor_engine *engine, clml_dtype dtype,
                                        const clml_shape *shape, const void *data,
                                        clml_tensor **out, clml_error *error);
/* Views and results that were made from the tensor stay valid. */
CLML_API void clml_tensor_destroy(clml_tensor *tensor);
CLML_API const clml_tensor_info *clml_tensor_get_info(const clml_tensor *tensor);

/* Waits for the elements, and copies them in C order. `bytes` must be their exact size. */
CLML_API clml_status clml_tensor_read(clml_tensor *tensor, void *data, size_t bytes,
                                      clml_error *error);

/* Element-wise results are computed only when they are needed, so that a chain of them is one
 * kernel. This queues that kernel now, and keeps its result. No value depends on it. */
CLML_API clml_status clml_tensor_evaluate(clml_tensor *tensor, clml_error *error);

CLML_END_DECLS

#endif
