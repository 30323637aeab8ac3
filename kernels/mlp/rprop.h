/* One RPROP step, and early stopping. The reference and the kernels share them.
 * Compiles as C and as OpenCL C. */
#ifndef MLP_RPROP_H
#define MLP_RPROP_H

#include "sched/layout.h"

#define MLP_STEP_GROWTH 1.2F
#define MLP_STEP_SHRINKAGE 0.5F

/* The numbers of clml_rprop_rule and clml_activation. */
enum {
    MLP_IRPROP_MINUS,
    MLP_IRPROP_PLUS,
    MLP_RPROP_MINUS,
    MLP_RPROP_PLUS
};
enum {
    MLP_TANH,
    MLP_LOGISTIC,
    MLP_RELU,
    MLP_LINEAR
};

/* The optimiser's state: these arrays in this order, each with an element for each weight. */
typedef enum mlp_array {
    MLP_WEIGHTS,
    MLP_STEPS,
    MLP_GRADIENTS, /* The previous epoch's, or 0 after a change of sign. */
    MLP_CHANGES,   /* The last moves. */
    MLP_BEST,      /* The weights at the lowest validation loss. */
    MLP_ARRAYS,
} mlp_array;

/* A model file stores this struct as it is. */
typedef struct mlp_settings {
    uint32_t rule;
    uint32_t activation;
    uint32_t has_validation;
    uint32_t patience;
    float first_step;
    float min_step;
    float max_step;
    float weight_decay;
} mlp_settings;

typedef enum mlp_outcome {
    MLP_RUNNING,
    MLP_OUT_OF_PATIENCE,
    MLP_DIVERGED,
} mlp_outcome;

/* The state of early stopping between epochs. A model file stores this struct as it is. */
typedef struct mlp_early_stopping {
    uint32_t epochs;
    uint32_t best_epoch;
    uint32_t outcome;
    float best_loss; /* On the validation rows. */
    float last_loss; /* On the training rows. */
} mlp_early_stopping;

/* The state after an epoch that started with these losses. That epoch's weights are the best so far
 * if the result's best_epoch equals stopping.epochs. */
static inline mlp_early_stopping mlp_early_stopping_next(mlp_settings settings,
                                                         mlp_early_stopping stopping,
                                                         float training_loss, float validation_loss)
{
    if (!(training_loss + validation_loss < 3e38F)) {
        stopping.outcome = MLP_DIVERGED;
        return stopping;
    }
    if (stopping.epochs == 0 || validation_loss < stopping.best_loss) {
        stopping.best_epoch = stopping.epochs;
        stopping.best_loss = validation_loss;
    }
    if (settings.has_validation && settings.patience > 0 &&
        stopping.epochs - stopping.best_epoch >= settings.patience) {
        stopping.outcome = MLP_OUT_OF_PATIENCE;
    }
    stopping.last_loss = training_loss;
    stopping.epochs++;
    return stopping;
}

typedef struct mlp_weight {
    float value;
    float step;
    float gradient;
    float change;
} mlp_weight;

/* Some devices flush subnormal numbers to zero. Treating them as zero everywhere keeps all copies
 * of the weights identical. */
static inline int mlp_sign(float x)
{
    return (x >= 0x1p-126F) - (x <= -0x1p-126F);
}

static inline mlp_weight mlp_rprop(mlp_settings settings, mlp_weight w, float gradient,
                                   int loss_rose)
{
    /* The signs are multiplied, since the product of two small gradients underflows. */
    const int agreement = mlp_sign(gradient) * mlp_sign(w.gradient);
    if (agreement > 0) {
        w.step = w.step * MLP_STEP_GROWTH < settings.max_step ? w.step * MLP_STEP_GROWTH
                                                              : settings.max_step;
    } else if (agreement < 0) {
        w.step = w.step * MLP_STEP_SHRINKAGE > settings.min_step ? w.step * MLP_STEP_SHRINKAGE
                                                                 : settings.min_step;
    }
    if (agreement >= 0 || settings.rule == MLP_RPROP_MINUS) {
        w.change = (float)-mlp_sign(gradient) * w.step;
        w.value += w.change;
        w.gradient = gradient;
        return w;
    }
    if (settings.rule == MLP_RPROP_PLUS || (settings.rule == MLP_IRPROP_PLUS && loss_rose)) {
        w.value -= w.change;
    }
    w.gradient = 0;
    return w;
}

#endif
