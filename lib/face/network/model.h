/* A YuNet as a list of steps. The stem is a 3x3 convolution with stride 2 and ReLU, from the blue,
 * green and red pixels to 16 channels. A unit is a 1x1 convolution, then a depthwise 3x3 one, then
 * ReLU. A head is a unit without ReLU, whose channels are the four branches side by side. */
#ifndef FACE_NETWORK_MODEL_H
#define FACE_NETWORK_MODEL_H

#include <clml/face.h>

#include "core/sizes.h"
#include "face/network_layout.h"

enum {
    NETWORK_MAX_STEPS = 64,
    NETWORK_MAX_CHANNELS = 256,
    NETWORK_HEADS = 3,
    NETWORK_COARSEST = 32, /* The last head's stride. Every tile's sides are multiples of it. */
    /* Step i gives value 2i, and its 2x2 maximum is value 2i + 1. */
    NETWORK_MAX_VALUES = 2 * NETWORK_MAX_STEPS,
};

typedef enum network_step_kind {
    STEP_FIRST, /* The stem and the unit after it. It is step 0. */
    STEP_UNIT,
    STEP_HEAD,
    STEP_SUM, /* source + coarser, whose cells are repeated. */
} network_step_kind;

typedef struct network_step {
    network_step_kind kind;
    uint32_t source; /* Values. */
    uint32_t coarser;
    uint32_t stride; /* Pixels from one cell to the next. */
    uint32_t inputs; /* Channels, padded with zeros to a multiple of NETWORK_PLANE. */
    uint32_t outputs;
    /* Where these start in the network's floats: [inputs][outputs] weights, their biases,
     * [9][outputs] weights and their biases. */
    uint32_t weights;
    uint32_t reach; /* How many pixels beyond its own a cell depends on. */
} network_step;

struct clml_face_network {
    network_step steps[NETWORK_MAX_STEPS]; /* The heads come last. */
    uint32_t step_count;
    uint32_t last_use[NETWORK_MAX_VALUES]; /* The last step that reads a value; 0 if none does. */
    uint32_t halo;                         /* The heads' reach, rounded up to NETWORK_COARSEST. */
    array weights; /* Floats. The stem's come first: [3 colours][3][3][16], and their biases. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_face_network, clml_face_network_destroy)

#endif
