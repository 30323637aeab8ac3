/* The commands of mlp, and what they share. */
#ifndef MLP_COMMANDS_H
#define MLP_COMMANDS_H

#include <clml/mlp_evaluation.h>

#include "common/json_line.h"
#include "common/message.h"
#include "mlp/options.h"

/* What a command works on. */
typedef struct job {
    const settings *given;
    clml_mlp_model *model;     /* NULL until there is one. */
    clml_dataset *dataset;     /* NULL if the command reads no data. */
    clml_context *context;     /* NULL if the command reads no data. */
    clml_mlp_results *results; /* Of the folds, or of explain; or NULL. */
} job;

typedef clml_status job_writer(const job *work, clml_output *output, clml_error *error);

/* Writes a file atomically. A NULL path does nothing. */
bool job_write(const job *work, const char *path, job_writer *writer, clml_error *error);

/* Saves the model, then writes its scores. After a signal it saves, and ends by that signal. */
bool train_run(job *work, clml_error *error);
bool export_run(const job *work, clml_error *error);
bool explain_run(job *work, clml_error *error);
/* Cross-validates, and sets work->results. */
bool folds_run(job *work, const clml_mlp_options *options, clml_error *error);
job_writer folds_write, predict_write, eval_write, eval_write_training, info_write,
    info_write_curve;

json_t *folds_json(const job *work);
/* Each metric's value, or its baseline, by name. */
json_t *results_json(const clml_mlp_results *results, bool is_baseline);
/* The task, the widths and the epochs. */
json_t *info_json_network(const clml_mlp_info *info);
/* An array of the names that `name` gives, up to the first NULL. */
json_t *info_json_names(const clml_mlp_model *model,
                        const char *name(const clml_mlp_model *, size_t));

#endif
