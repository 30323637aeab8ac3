/* What a command works on. */
#ifndef CASCADE_JOB_H
#define CASCADE_JOB_H

#include "cascade/options.h"
#include "common/message.h"

typedef struct job {
    const settings *given;
    clml_annotations *objects;
    clml_annotations *backgrounds; /* NULL without --backgrounds. */
    clml_cascade *cascade;         /* The one to score or to resume, or NULL. */
    clml_context *context;
} job;

bool train_run(const job *work, clml_error *error);

#endif
