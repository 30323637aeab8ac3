/* The ranged inner product: one operation that covers convolution, filters and block matching.
 *
 * It has two sets of loop axes. The parallel axes pick an output. For each output, the accumulation
 * axes run in order, the last one fastest. Each input is read at an index that is linear in the
 * loop axes, and a strategy combines what was read:
 *
 *     for each point of the parallel axes, in any order:
 *         pre
 *         for each point of the accumulation axes:
 *             loop
 *         post
 *
 * From this description the engine derives tiles, register blocks and the layout of local memory,
 * and the part of each tensor that a device needs. The method is MERIT (Lin, 2020). */
#ifndef CLML_INNER_PRODUCT_H
#define CLML_INNER_PRODUCT_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

#define CLML_MAX_LOOP_AXES 12
#define CLML_MAX_INPUTS 12
#define CLML_MAX_RESULTS 4
#define CLML_MAX_VARIABLES 8
#define CLML_MAX_CONSTANTS 16
/* The most elements in an array of the state, or in a result's block. */
#define CLML_MAX_BLOCK 256

/* The index along one axis of a tensor: offset + the sum of strides[j] * k[j], where k[j] is the
 * position on loop axis j. Two loop axes with strides make a sliding window. Fixed. */
typedef struct clml_index {
    int64_t strides[CLML_MAX_LOOP_AXES];
    int64_t offset;
} clml_index;

/* An input, which hooks know by its name. One that moves along an accumulation axis exists only in
 * `loop`, and any other in `pre`, `loop` and `post`. Fixed. */
typedef struct clml_operand {
    const char *name;
    clml_tensor *tensor; /* NULL: the input's value is index[0] itself. */
    clml_index index[CLML_MAX_AXES];
    /* Hooks get the value cast to this. The default is the tensor's type, or else INT64. */
    clml_dtype dtype;
    clml_border border;
    double border_value; /* For CLML_BORDER_CONSTANT. */
    /* The input has no index. Instead `NAME(i)` gives element i of the tensor in C order, for a
     * signed integer i that a hook computes; one out of range is clamped. Every device holds all of
     * it. */
    bool is_table;
} clml_operand;

/* A variable of each output's state. It starts as 0. Fixed. */
typedef struct clml_variable {
    const char *name;
    clml_dtype dtype;
    uint32_t length; /* Makes it an array; 0 for a single value. */
} clml_variable;

/* A number that is passed to the kernel, so that changing it compiles nothing. Fixed. */
typedef struct clml_constant {
    const char *name;
    clml_dtype dtype;
    double real;     /* Its value if the type is floating-point, */
    int64_t integer; /* and otherwise. UINT64 takes these bits. */
} clml_constant;

typedef enum clml_result_kind {
    /* `post` sets it. Its shape is the parallel axes, and then its block. */
    CLML_RESULT_ONCE = 0,
    /* `loop` sets it at every step, as in a running sum. Its shape is all the loop axes. */
    CLML_RESULT_IN_LOOP = 1,
    /* The accumulation axes run a second time, with `post` as the body, as in a softmax. `post`
     * sees all inputs, and cannot change the state. Its shape is all the loop axes. */
    CLML_RESULT_SECOND_PASS = 2,
} clml_result_kind;

/* An output, which a hook sets by assigning to its name. Fixed. */
typedef struct clml_result {
    const char *name;
    clml_dtype dtype;
    clml_result_kind kind;
    /* Up to two more sides, or 0. They make the name an array, with the block in C order. */
    uint32_t block[2];
} clml_result;

/* What a hook in C works on. Each list is in the order of the description, with arrays and blocks
 * written out. Fixed. */
typedef struct clml_hook_values {
    double *state;
    const double *inputs; /* Those that the hook cannot see, and tables, are 0. */
    double *results;
    void *user;
} clml_hook_values;

/* It runs on several threads at once. */
typedef void (*clml_hook_fn)(const clml_hook_values *values);

/* The hooks are also right for vectors, whose lanes are different outputs. That makes them several
 * times as fast on a CPU. Such a hook declares `vfloat`, `vint`, `vuchar` and so on, converts with
 * `to_float(x)` and its like, and branches only with ?:. In a vector, a true comparison is -1, and
 * arithmetic on small integers wraps instead of widening. docs/tensors.md lists the helpers. */
#define CLML_STRATEGY_VECTORS UINT64_C(1)
/* The compiler may fuse a * b + c within one expression. Devices then differ in the last bit. */
#define CLML_STRATEGY_FUSED UINT64_C(2)

/* Hooks are statements of OpenCL C 1.2, such as "sum += a * b;". Any may be NULL, and none may
 * `return`. They are compiled and run as they are, so take none from a source that you would not
 * take code from. Fixed. */
typedef struct clml_strategy {
    clml_variable state[CLML_MAX_VARIABLES];
    const char *pre;
    const char *loop;
    const char *post;
    /* Adds the state `other_NAME` of some steps to the state `NAME` of others, in either order. It
     * lets the engine divide a long accumulation. Each part starts with `pre`, which must therefore
     * give a state that changes nothing when merged. The state may have no arrays, and no name may
     * start with other_. */
    const char *merge;
    const char *functions; /* Definitions that the hooks use. */
    uint64_t flags;        /* CLML_STRATEGY_... bits. */
    /* The same hooks in C, for the reference, which cannot run OpenCL. Without a `host_post` or a
     * `host_loop` it gives CLML_ERROR_UNSUPPORTED. */
    clml_hook_fn host_pre;
    clml_hook_fn host_loop;
    clml_hook_fn host_post;
    void *user;
} clml_strategy;

/* Start it as {0}. Each list ends at its first entry without a name. Fixed. */
typedef struct clml_inner_product {
    size_t parallel_axes;
    size_t accumulation_axes;
    size_t sizes[CLML_MAX_LOOP_AXES]; /* Of the parallel axes, and then of the others. */
    clml_operand inputs[CLML_MAX_INPUTS];
    clml_constant constants[CLML_MAX_CONSTANTS];
    clml_result results[CLML_MAX_RESULTS];
    clml_strategy strategy;
} clml_inner_product;

/* Queues the operation, and makes a tensor in `out` for each result. A hook that does not compile
 * gives CLML_ERROR_DEVICE, with the compiler's message.
 *
 * If the tensors do not fit the device, or several devices are faster than one, the outputs are
 * computed in pieces. The result is the same. */
CLML_API clml_status clml_inner_product_run(clml_tensor_engine *engine,
                                            const clml_inner_product *product, clml_tensor **out,
                                            clml_error *error);

CLML_END_DECLS

#endif
