/* Training multilayer perceptrons by RPROP, which takes one step for each pass over all rows and
 * needs no learning rate. One version always gives the same model on the same devices and
 * ranks, with the same memory. */
#ifndef CLML_MLP_H
#define CLML_MLP_H

#include <clml/context.h>
#include <clml/dataset.h>
#include <clml/mlp_model.h>

CLML_BEGIN_DECLS

#define CLML_MLP_MAX_LAYERS 256
#define CLML_MLP_MAX_WEIGHTS (UINT32_C(1) << 27)

/* As in Igel and Hüsken (2000). They differ in what a weight does when its gradient changes sign.
 */
typedef enum clml_rprop_rule {
    CLML_IRPROP_MINUS = 0, /* It stays. PyTorch's rule. */
    CLML_IRPROP_PLUS = 1,  /* Its last move is undone if the loss rose. */
    CLML_RPROP_MINUS = 2,  /* It moves on by the smaller step. */
    CLML_RPROP_PLUS = 3,   /* Its last move is undone. */
} clml_rprop_rule;

/* The least precision that training may use. Weights and sums are float32 in any case. */
typedef enum clml_mlp_precision {
    CLML_MLP_FLOAT32 = 0,
    /* The factors of a layer's products may be rounded to 11 significant bits, where that is
     * faster: in wide networks on NVIDIA's tensor cores. The context's log says whether they are.
     */
    CLML_MLP_TF32 = 1,
} clml_mlp_precision;

typedef struct clml_mlp_options {
    size_t size;
    const uint32_t *hidden; /* The hidden layers' widths. NULL chooses one layer from the data. */
    size_t hidden_count;    /* May be 0 if `hidden` is not NULL. */
    const float *class_weights; /* Of each class's rows in the loss; NULL for 1. */
    uint64_t seed;              /* Of the first weights. */
    clml_activation activation; /* Of the hidden layers. */
    clml_rprop_rule rule;
    float first_step;
    float min_step;
    float max_step;
    float weight_decay; /* This times a weight is added to its gradient. Biases are exempt. */
    /* With validation rows, the model keeps the epoch of their lowest loss, and training ends this
     * many epochs after it; 0 never ends it. */
    uint32_t patience;
    clml_mlp_precision precision; /* A checkpoint keeps it. */
} clml_mlp_options;

/* A weight decay that falls as the data grow: 0.05 over the number of training rows. A small table
 * (clml_dataset_info.is_small) gets 0.4 * min(inputs, 10) / (outputs * rows), but at most 0.01. */
#define CLML_MLP_AUTO_DECAY (-1.0F)

#define CLML_MLP_OPTIONS_INIT                                                                \
    {                                                                                        \
        sizeof(clml_mlp_options), NULL, 0, NULL, 1, CLML_ACTIVATION_AUTO, CLML_IRPROP_MINUS, \
            0.01F, 1e-6F, 1.0F, CLML_MLP_AUTO_DECAY, 100, CLML_MLP_FLOAT32                   \
    }
CLML_API void clml_mlp_options_init(clml_mlp_options *options, size_t size);

/* The most epochs that `mlp train` runs by default: 300 for a small table, otherwise 1000. */
CLML_API uint32_t clml_mlp_default_epochs(const clml_dataset *dataset);

/* Sets `options`, which start as CLML_MLP_OPTIONS_INIT, to those that a checkpoint resumes with.
 * The seed is left as it is. Their arrays are valid as long as the model is. */
CLML_API clml_status clml_mlp_model_get_options(const clml_mlp_model *model,
                                                clml_mlp_options *options, clml_error *error);

/* Fills `count` class_weights, one for each of the dataset's classes, so that every class has the
 * same total weight among the training rows and the mean weight of a row is 1. A class without rows
 * counts as having one. It is collective unless `ranks` is NULL. */
CLML_API clml_status clml_mlp_balance_classes(const clml_dataset *dataset, const clml_ranks *ranks,
                                              float *class_weights, size_t count,
                                              clml_error *error);

/* A training run. The dataset must outlive it. One thread at a time.
 *
 * On a context with ranks, creating, resuming and running are collective, and the dataset is this
 * rank's shard of the rows: one that was made with the same ranks, or any rows of its own that are
 * CLML_DATASET_UNSCALED. All ranks have the same records and weights, and stop together. */
typedef struct clml_mlp_trainer clml_mlp_trainer;

CLML_API clml_status clml_mlp_trainer_create(clml_context *context, const clml_dataset *dataset,
                                             const clml_mlp_options *options,
                                             clml_mlp_trainer **out, clml_error *error);

/* Resumes from a checkpoint, on the rows that it was trained on. Any number of ranks may share
 * those. On the same devices and ranks, with the same memory, it ends exactly as an unbroken run
 * would. */
CLML_API clml_status clml_mlp_trainer_resume(clml_context *context, const clml_dataset *dataset,
                                             const clml_mlp_model *model, clml_mlp_trainer **out,
                                             clml_error *error);
CLML_API void clml_mlp_trainer_destroy(clml_mlp_trainer *trainer);

/* Runs `epochs` more, or fewer if patience runs out; how they are split between calls changes
 * nothing. `progress`, which may be NULL, counts them, several at a time. A cancelled trainer can
 * be saved, or run again. A loss that is not finite is CLML_ERROR_DIVERGED, which names the epoch.
 */
CLML_API clml_status clml_mlp_trainer_run(clml_mlp_trainer *trainer, uint32_t epochs,
                                          clml_progress_fn progress, void *progress_user,
                                          clml_error *error);

/* Where the run stands. It costs nothing, the progress callback may ask for it, and it is valid
 * until the trainer runs again. */
CLML_API const clml_mlp_info *clml_mlp_trainer_get_info(const clml_mlp_trainer *trainer);
/* Whether patience has run out. */
CLML_API bool clml_mlp_trainer_has_stopped(const clml_mlp_trainer *trainer);

/* The model as it stands, as a checkpoint. It does not depend on the trainer or the dataset. */
CLML_API clml_status clml_mlp_trainer_get_model(clml_mlp_trainer *trainer, clml_mlp_model **out,
                                                clml_error *error);

CLML_END_DECLS

#endif
