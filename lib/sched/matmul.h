/* Choosing and building the kernel for a matrix product: the host's side of
 * kernels/common/matmul.h. */
#ifndef SCHED_MATMUL_H
#define SCHED_MATMUL_H

#include "common/matmul.h"
#include "sched/sched.h"

enum {
    MATMUL_PTX_TF32 = 80 /* The first compute capability whose tensor cores take TF32. */
};

typedef enum matmul_method {
    MATMUL_DIRECT, /* From global memory; it runs anywhere. */
    MATMUL_PACKED, /* For a CPU's caches. */
    MATMUL_TILED,  /* Through local memory. */
    MATMUL_METHODS,
} matmul_method;

/* What a kernel is compiled for. */
typedef struct matmul_config {
    uint32_t method;
    uint32_t group_items;
    uint32_t rows; /* The size of one tile of the result. */
    uint32_t columns;
    /* The rest is 0 unless the method is MATMUL_TILED. kernels/common/matmul_tiled.cl explains it.
     */
    uint32_t warp_columns;
    uint32_t depth;
    uint32_t stages;
    uint32_t a_is_transposed;
    uint32_t precision;
} matmul_config;

/* Matrices are padded to a multiple of this many columns: WIDE in the kernels. */
uint32_t matmul_vector(const sched *scheduler);

/* Only the product's kind and dimensions matter. The precision is `allowed` or MATMUL_FLOAT. */
matmul_config matmul_choose(const sched *scheduler, const matmul *product,
                            matmul_precision allowed);

/* Chooses a configuration and builds its kernel. `programs` has the module's source for each
 * method. The packed kernel takes out->tile as its last argument. */
clml_status matmul_build(const sched *scheduler, const rt_program programs[MATMUL_METHODS],
                         const matmul *product, matmul_precision allowed, matmul_config *config,
                         sched_tiled *out, clml_error *error);

/* The local memory that a tiled configuration needs. */
size_t matmul_local_bytes(const matmul_config *config);

/* The tiles in the result of one split. */
size_t matmul_tile_count(const matmul_config *config, const matmul *product);

/* A product with few results and a long sum fills a device only if it is split along k. Gives a
 * split_depth for which all partial results fit `budget_floats`, or else there is only one. */
uint32_t matmul_choose_split_depth(const sched *scheduler, const matmul_config *config,
                                   const matmul *product, size_t budget_floats);

#endif
