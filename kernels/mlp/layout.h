/* A network's data on the device. Compiles as C and as OpenCL C.
 *
 * Every matrix is stored by rows, padded with zeros to whole vectors. A layer's weights have a row
 * for each padded input and then one of biases; a transposed copy serves the backward pass. Rows of
 * data are padded too, with rows that weigh nothing, and the validation rows follow the others.
 * For the fused kernel, each tile of rows is stored transposed, as are its targets. */
#ifndef MLP_LAYOUT_H
#define MLP_LAYOUT_H

#include "mlp/rprop.h"

enum {
    MLP_ROW_PADDING = 128,
    MLP_QUAD = 4,              /* A quad is four features, which lie together in a fused tile. */
    MLP_PARTIALS_PER_WAY = 16, /* The partial gradients that a work-item reads at a time. */
};

/* The floats from one quad of a fused tile to the next. The padding keeps quads in different banks
 * of a GPU's local memory, and in different sets of a CPU's cache. */
#define MLP_QUAD_FLOATS(rows, vector) (MLP_QUAD * (rows) + ((vector) > 1 ? 16 : 4))

/* An epoch's phases. */
enum {
    MLP_PHASE_ROWS,
    MLP_PHASE_UPDATE,
    MLP_PHASES
};

/* Where a layer's values are, in floats, for the rows being worked on. */
typedef struct mlp_values {
    uint64_t offset;
    uint32_t stride;
    uint32_t padded; /* Its width, in whole vectors. */
} mlp_values;

typedef struct mlp_layer {
    mlp_values in;
    mlp_values out;
    uint32_t inputs;
    uint32_t outputs;
    uint32_t weights; /* The index of its first weight in each of the arrays. */
    uint32_t activation;
} mlp_layer;

/* Whether a prediction follows a layer's product with units.cl: for FANN's functions, or to clamp
 * values that have no bound. The host clamps the last layer's. */
static inline int mlp_needs_units_pass(int is_imported, uint32_t activation, int is_last)
{
    return is_imported || (!is_last && activation != MLP_TANH && activation != MLP_LOGISTIC);
}

typedef struct mlp_setup {
    mlp_settings settings;
    uint32_t layer_count;
    uint32_t weight_count; /* Padded. */
    uint32_t is_classifier;
    uint32_t training_rows; /* Padded, as are all the rows. */
    uint32_t rows;
    /* Losses are summed over blocks of rows, and gradients into partial gradients; then those are
     * added in order. Both divisions depend only on the problem's shape, so the sums do not depend
     * on how the groups are scheduled. */
    uint32_t block_rows;
    uint32_t training_blocks;
    uint32_t blocks;
    uint32_t partial_count;
    uint32_t sum_ways;  /* The work-items that add up one weight's partial gradients. */
    uint32_t tile_rows; /* The rows that the fused kernel takes through the network together. */
    uint32_t tile_bytes;
    float training_scale; /* 1 over the rows' total weight. */
    float validation_scale;
} mlp_setup;

#endif
