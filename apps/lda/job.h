/* What main.c loads for a command, and the commands. */
#ifndef LDA_JOB_H
#define LDA_JOB_H

#include <clml/lda_classify.h>
#include <jansson.h>

#include "common/message.h"
#include "lda/options.h"

/* With --mpi, the corpus is this rank's part, and only rank 0 ever has a model. */
typedef struct job {
    const settings *given;
    clml_lda_model *model; /* NULL until there is one. */
    clml_corpus *corpus;   /* NULL if none was named. It has the model's vocabulary. */
    clml_context *context; /* Only for a command that trains or infers. */
} job;

typedef bool command_fn(job *work, clml_error *error);
command_fn run_train, run_topics, run_infer, run_eval, run_export, run_sweep;
command_fn run_similar, run_classify;

/* Collective: gives every rank the outcome of what rank 0 did alone. */
bool job_agree(bool is_fine, clml_error *error);

/* A clml_progress_fn that draws the bar. `unit` is a string. */
bool job_show_progress(const clml_progress *progress, void *unit);

/* Ranks other than 0 get a NULL output. */
bool job_open_output(const job *work, const char *path, clml_output **out, clml_error *error);
/* Commits the output if `status`, the result of writing it, is CLML_OK. Destroys it in any case. */
bool job_finish_output(clml_output *output, clml_status status, clml_error *error);

bool job_print_topics(const job *work, const char *path, clml_error *error);

/* Writes one of the library's formats. A NULL path does nothing. */
bool job_export(const job *work, const char *path, clml_lda_export_format format,
                clml_error *error);

/* A classifier's scores: as a table, as that table on standard error, and as JSON. */
void scores_put(const clml_lda_model *model, const clml_lda_scores *scores, clml_output *out);
void scores_note(const clml_lda_model *model, const clml_lda_scores *scores);
json_t *scores_as_json(const clml_lda_model *model, const clml_lda_scores *scores);

#endif
