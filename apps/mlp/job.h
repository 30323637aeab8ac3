/* What a command works on: the settings, and the model and rows that they name. */
#ifndef MLP_JOB_H
#define MLP_JOB_H

#include "common/checkpoint.h"
#include "common/memory.h"
#include "common/message.h"
#include "common/text_file.h"
#include "mlp/settings.h"

typedef struct job {
    const settings *given;
    clml_mlp_model *model; /* NULL until there is one. */
    clml_dataset *dataset; /* NULL if no data was named. */
    clml_context *context; /* Only for training. */
    checkpoint place;      /* Likewise. */
} job;

/* Makes sure that the outputs can be written, then reads the inputs and says on standard error how
 * the data was read. Clear the job in any case. */
bool job_load(job *work, clml_error *error);
/* Opens the device that suits the loaded job. Reports a failure. */
exit_status job_open_device(job *work);
void job_clear(job *work);

typedef bool (*job_writer)(const job *work, text_file *file, clml_error *error);

/* Writes a whole file, or none. A NULL path does nothing. */
bool job_write(const job *work, const char *path, job_writer writer, clml_error *error);

#endif
