/* A trained network with the encoding of its inputs: storing it and predicting with it. No call
 * here needs a device; <clml/mlp_predictor.h> predicts on one. */
#ifndef CLML_MLP_MODEL_H
#define CLML_MLP_MODEL_H

#include <clml/dataset.h>
#include <clml/output.h>

CLML_BEGIN_DECLS

/* Read-only: any number of threads may share one. */
typedef struct clml_mlp_model clml_mlp_model;

CLML_API void clml_mlp_model_destroy(clml_mlp_model *model);

typedef enum clml_activation {
    CLML_ACTIVATION_TANH = 0,
    CLML_ACTIVATION_LOGISTIC = 1,
    CLML_ACTIVATION_RELU = 2,
    CLML_ACTIVATION_LINEAR = 3,
    CLML_ACTIVATION_AUTO = 4, /* Only as an option: ReLU for a small table, otherwise tanh. */
} clml_activation;

/* The losses at the start of an epoch, as means over rows: of the cross-entropy for classes, and of
 * half the sum of squared errors, in the scaled targets, for a regression. Fixed. */
typedef struct clml_mlp_record {
    float training_loss;
    float validation_loss; /* 0 without validation rows. */
} clml_mlp_record;

typedef struct clml_mlp_info {
    clml_task task;
    uint32_t layer_count;   /* Of weights. */
    const uint32_t *widths; /* layer_count + 1: the inputs, the hidden layers, the outputs. */
    uint32_t epochs;        /* That were run, each with a record. */
    uint32_t kept_epoch;    /* The weights are those after this many. */
    const clml_mlp_record *records;
    bool has_validation;
    bool is_checkpoint; /* Training can be resumed from it. */
    /* It came from a FANN network: a regression whose columns and targets are named by number. */
    bool is_imported;
} clml_mlp_info;

/* Valid as long as the model is. */
CLML_API const clml_mlp_info *clml_mlp_model_get_info(const clml_mlp_model *model);

/* Sets `options`, which start as CLML_DATASET_OPTIONS_INIT, to read the model's training file again
 * for clml_mlp_trainer_resume. They point into the model. A model of release 0.1.0 does not know
 * its validation_fraction, seed and encoding, which then stay as they are. */
CLML_API clml_status clml_mlp_model_get_dataset_options(const clml_mlp_model *model,
                                                        clml_dataset_options *options,
                                                        clml_error *error);

/* What the model reads and answers. Names are valid as long as the model is, and an index out of
 * range gives NULL or 0. */

typedef enum clml_mlp_column_kind {
    CLML_MLP_NUMBER = 0,
    CLML_MLP_CATEGORY = 1,
    CLML_MLP_DATE = 2,
    CLML_MLP_TIME = 3, /* Of day, without a date. */
} clml_mlp_column_kind;

CLML_API size_t clml_mlp_model_column_count(const clml_mlp_model *model);
CLML_API const char *clml_mlp_model_column_name(const clml_mlp_model *model, size_t column);
CLML_API clml_mlp_column_kind clml_mlp_model_column_kind(const clml_mlp_model *model,
                                                         size_t column);
CLML_API size_t clml_mlp_model_category_count(const clml_mlp_model *model, size_t column);
CLML_API const char *clml_mlp_model_category(const clml_mlp_model *model, size_t column,
                                             size_t category);

/* The number of classes, or of a regression's targets. */
CLML_API size_t clml_mlp_model_output_count(const clml_mlp_model *model);
/* The columns that were predicted: one for each output of a regression. */
CLML_API size_t clml_mlp_model_target_count(const clml_mlp_model *model);
CLML_API const char *clml_mlp_model_target_name(const clml_mlp_model *model, size_t target);
/* A class's name, as in the training data. NULL for a regression. */
CLML_API const char *clml_mlp_model_label(const clml_mlp_model *model, size_t label);

/* Of the hidden layers, unless the model is imported. */
CLML_API clml_activation clml_mlp_model_activation(const clml_mlp_model *model);

/* Fills all `count` weights, layer by layer: a row for each input and then one of biases, each with
 * a weight for each output. The scaling is folded in: they take numbers in their original units and
 * categories one-hot, dates as clml_mlp_model_describe_export says for ONNX, and give logits, or
 * targets in their original units. An imported model is CLML_ERROR_UNSUPPORTED, since each of its
 * neurons has a function of its own. */
CLML_API clml_status clml_mlp_model_get_weights(const clml_mlp_model *model, double *weights,
                                                size_t count, clml_error *error);

/* Predicting. `outputs` receives output_count finite numbers for each row: the probabilities of the
 * classes, or the targets in their original units. `label` receives the likeliest class, the first
 * of equals, or 0 for a regression. Either may be NULL. */

/* One row of text, a cell for each of the model's columns, in their order. Cells are read as in the
 * training file; NULL is a missing one. */
CLML_API clml_status clml_mlp_model_predict_cells(const clml_mlp_model *model,
                                                  const char *const *cells, size_t cell_count,
                                                  double *outputs, uint32_t *label,
                                                  clml_error *error);

/* One row of numbers in their original units, one for each column. A category is given by its
 * index, or by -1 if it is none of them. A date is in seconds from 1970 in UTC, and a time in
 * seconds from midnight. NaN is a missing value. */
CLML_API clml_status clml_mlp_model_predict_numbers(const clml_mlp_model *model,
                                                    const double *values, size_t value_count,
                                                    double *outputs, uint32_t *label,
                                                    clml_error *error);

/* `count` rows from `first` on, on all processors. The dataset has the model's columns. */
CLML_API clml_status clml_mlp_model_predict_rows(const clml_mlp_model *model,
                                                 const clml_dataset *dataset, size_t first,
                                                 size_t count, double *outputs, uint32_t *labels,
                                                 clml_error *error);

/* In original units. Where the true values do not vary, R² is 1 if they are met and otherwise 0.
 * Fixed. */
typedef struct clml_mlp_fit {
    double rmse;
    double r_squared;
} clml_mlp_fit;

/* A cell of the confusion matrix. Fixed. */
typedef struct clml_mlp_cell {
    uint32_t actual;
    uint32_t predicted;
    uint64_t rows;
} clml_mlp_cell;

typedef struct clml_mlp_scores {
    clml_task task;
    size_t output_count;
    size_t row_count;    /* That were scored. */
    size_t skipped_rows; /* That lack their label or a target. */
    /* For classes. Rows of a class that the model lacks count as wrong, and are in no cell. */
    size_t correct_rows;
    size_t unknown_label_rows;
    double accuracy;           /* From 0 to 1. */
    const uint64_t *confusion; /* [true class * output_count + predicted class] */
    /* For a regression. */
    clml_mlp_fit overall;     /* The RMSE of all values, and the mean of the targets' R². */
    const clml_mlp_fit *fits; /* For each target. */
    /* More for classes. */
    const clml_mlp_cell *cells; /* Those that are not 0, by true class and then by predicted. */
    size_t cell_count;
    const uint64_t *actual_rows;    /* For each class, the rows that have it. */
    const uint64_t *predicted_rows; /* For each class, the scored rows that it is predicted for. */
    double majority_share;          /* The accuracy of always predicting the commonest class. */
} clml_mlp_scores;

/* Scores `count` rows from `first` on, of which at least one has its label or targets. */
CLML_API clml_status clml_mlp_model_score(const clml_mlp_model *model, const clml_dataset *dataset,
                                          size_t first, size_t count, clml_mlp_scores **out,
                                          clml_error *error);
/* Collective: the same for the rows that all ranks give together. A rank may give none. */
CLML_API clml_status clml_mlp_model_score_shares(const clml_mlp_model *model,
                                                 const clml_dataset *dataset, size_t first,
                                                 size_t count, const clml_ranks *ranks,
                                                 clml_mlp_scores **out, clml_error *error);
/* The same, but `confusion` is NULL, so that memory does not grow with the square of the classes.
 * `ranks` may be NULL. */
CLML_API clml_status clml_mlp_model_score_sparse(const clml_mlp_model *model,
                                                 const clml_dataset *dataset, size_t first,
                                                 size_t count, const clml_ranks *ranks,
                                                 clml_mlp_scores **out, clml_error *error);
CLML_API void clml_mlp_scores_free(clml_mlp_scores *scores);

/* Reports for people to read. Control characters in names become spaces. The caller commits the
 * output. */

/* Lines of text with the task, the layer widths, the epochs, the targets, the classes and the
 * columns. */
CLML_API clml_status clml_mlp_model_write_summary(const clml_mlp_model *model, clml_output *output,
                                                  clml_error *error);
/* The learning curve as SVG: the losses at up to 1,000 evenly spaced epochs. A model that records
 * no epochs is CLML_ERROR_ARGUMENT. */
CLML_API clml_status clml_mlp_model_write_curve(const clml_mlp_model *model, clml_output *output,
                                                clml_error *error);
/* The model's scores as a text table: the confusion matrix, with a row for each true class; or a
 * line for each target of a regression. */
CLML_API clml_status clml_mlp_model_write_scores(const clml_mlp_model *model,
                                                 const clml_mlp_scores *scores, clml_output *output,
                                                 clml_error *error);

/* Keeps what it takes to resume training, which makes the file six times as large. The model must
 * be a checkpoint. */
#define CLML_MLP_SAVE_CHECKPOINT UINT64_C(1)

/* `flags` are CLML_MLP_SAVE_... bits. The file appears whole or not at all. Weights that are not
 * finite are never written: they are CLML_ERROR_DIVERGED. */
CLML_API clml_status clml_mlp_model_save(const clml_mlp_model *model, const char *path,
                                         uint64_t flags, clml_error *error);
CLML_API clml_status clml_mlp_model_encode(const clml_mlp_model *model, uint64_t flags,
                                           clml_bytes **out, clml_error *error);

/* These read our models and, told by their content, FANN's layered floating-point networks. A
 * damaged file is CLML_ERROR_MALFORMED; a newer format, or a shortcut, sparse or fixed-point
 * network, is CLML_ERROR_UNSUPPORTED. */
CLML_API clml_status clml_mlp_model_load(const char *path, clml_mlp_model **out, clml_error *error);
CLML_API clml_status clml_mlp_model_decode(const void *data, size_t size, clml_mlp_model **out,
                                           clml_error *error);

/* docs/mlp.md says what each takes and gives. */
typedef enum clml_mlp_format {
    CLML_MLP_FORMAT_ONNX = 0,
    CLML_MLP_FORMAT_FANN = 1,
    CLML_MLP_FORMAT_C = 2,
} clml_mlp_format;

/* `name`, a C identifier, names the ONNX graph and starts the C file's symbols; NULL is "model". A
 * network that the format cannot hold is CLML_ERROR_UNSUPPORTED, and so is ONNX in a build without
 * the feature `onnx`. */
CLML_API clml_status clml_mlp_model_export(const clml_mlp_model *model, clml_mlp_format format,
                                           const char *name, clml_bytes **out, clml_error *error);

/* Lines of UTF-8, with a NUL after `size` bytes, that tell a person what goes into each input of
 * the export and what each output means. */
CLML_API clml_status clml_mlp_model_describe_export(const clml_mlp_model *model,
                                                    clml_mlp_format format, clml_bytes **out,
                                                    clml_error *error);

CLML_END_DECLS

#endif
