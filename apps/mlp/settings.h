/* The command line of mlp, checked. */
#ifndef MLP_SETTINGS_H
#define MLP_SETTINGS_H

#include <clml/mlp.h>

#include "mlp/options.h"

/* Strings and lists point into the struct itself. Paths that do not apply are NULL. */
typedef struct settings {
    typed_options typed;
    const char *model_path; /* To read; train has it only when it resumes. */
    const char *data_path;
    const char *output;       /* "-" if not given. */
    const char *summary_path; /* For train's scores and info's text, unless "-" is taken. */
    clml_dataset_options reading;
    clml_mlp_options training; /* Without the class weights, which depend on the data. */
    uint32_t hidden[CLML_MLP_MAX_LAYERS];
    uint32_t epochs;
    uint32_t checkpoint_every; /* 0: never. */
    clml_mlp_format export_format;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);
void settings_clear(settings *given);

#endif
