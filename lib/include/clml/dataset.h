/* Rows of numbers with their targets: what networks are trained on and applied to. */
#ifndef CLML_DATASET_H
#define CLML_DATASET_H

#include <clml/base.h>

CLML_BEGIN_DECLS

/* Read-only once made: any number of threads may share one. */
typedef struct clml_dataset clml_dataset;

typedef enum clml_task {
    CLML_TASK_AUTO = 0,
    CLML_TASK_CLASSIFY = 1,
    CLML_TASK_REGRESS = 2,
} clml_task;

/* Give either labels or targets. */
typedef struct clml_dataset_arrays {
    size_t size;
    size_t row_count;
    size_t validation_rows; /* The last this many rows are not trained on, but watched. */
    size_t input_count;
    size_t output_count;    /* Classes, or targets in a row. */
    const float *inputs;    /* Row after row; all finite. */
    const uint32_t *labels; /* For each row, its class, below output_count. */
    const float *targets;   /* Row after row; all finite. */
    uint64_t flags;         /* CLML_DATASET_... bits. */
} clml_dataset_arrays;

/* Use inputs and targets as they are, instead of standardising them by the training rows. */
#define CLML_DATASET_UNSCALED UINT64_C(1)

#define CLML_DATASET_ARRAYS_INIT                                     \
    {                                                                \
        sizeof(clml_dataset_arrays), 0, 0, 0, 0, NULL, NULL, NULL, 0 \
    }

/* Copies the arrays. Columns and classes are named by their numbers. */
CLML_API clml_status clml_dataset_create(const clml_dataset_arrays *arrays, clml_dataset **out,
                                         clml_error *error);
CLML_API void clml_dataset_destroy(clml_dataset *dataset);

/* The rows as the network sees them: encoded and scaled, with the validation rows last. */
typedef struct clml_dataset_info {
    clml_task task;
    size_t row_count;
    size_t validation_rows;
    size_t input_count;
    size_t output_count;
    const float *inputs;
    const uint32_t *labels; /* NULL unless classes are known. */
    const float *targets;   /* NULL unless the targets of a regression are known. */
} clml_dataset_info;

/* Valid as long as the dataset is. */
CLML_API const clml_dataset_info *clml_dataset_get_info(const clml_dataset *dataset);

CLML_END_DECLS

#endif
