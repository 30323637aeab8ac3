/* Choosing the kernel for a layer's product, its tile, and a gradient's slices. */
#ifndef MLP_DEVICE_PRODUCT_PLAN_H
#define MLP_DEVICE_PRODUCT_PLAN_H

#include "mlp/product.h"
#include "sched/sched.h"

enum {
    MLP_PTX_TF32 = 80 /* The first compute capability whose tensor cores take TF32. */
};

typedef enum mlp_method {
    MLP_DIRECT, /* From global memory; it runs anywhere. */
    MLP_PACKED, /* For a CPU's caches. */
    MLP_TILED,  /* Through local memory. */
} mlp_method;

/* What a kernel is built for. */
typedef struct mlp_form {
    uint32_t method;
    uint32_t group_items;
    uint32_t rows; /* Of a task's piece of the result. */
    uint32_t columns;
    /* The rest is 0 unless the method is MLP_TILED. kernels/mlp/mlp_tiled.cl explains it. */
    uint32_t band_columns;
    uint32_t depth;
    uint32_t stages;
    uint32_t a_is_by_k;
    uint32_t uses_tf32;
} mlp_form;

/* Only the product's kind and sides count. `vector` is the floats that its width is padded to. */
mlp_form mlp_choose_form(const sched *scheduler, const mlp_product *product, uint32_t vector,
                         bool allows_tf32);

/* The local memory of a tiled form. */
size_t mlp_form_local_bytes(const mlp_form *form);

/* The pieces of one slice's result. */
size_t mlp_form_pieces(const mlp_form *form, const mlp_product *product);

/* A gradient has few results and a very long sum, so it is cut along the sum. Gives the depth of a
 * slice, such that all slices' results fit `budget_floats`, or else there is just one. */
uint32_t mlp_choose_slice_depth(const sched *scheduler, const mlp_form *form,
                                const mlp_product *product, size_t budget_floats);

#endif
