/* Where a training run is saved until it has finished, so that it destroys no earlier model.
 *
 * That is the model's own path if no earlier run is there. Otherwise it is MODEL.unfinished-N, with
 * an N above all others. --resume goes on in the file with the highest N, or in the model if there
 * is none. A run that finishes replaces the model, and removes those files. */
#ifndef COMMON_CHECKPOINT_H
#define COMMON_CHECKPOINT_H

#include <clml/base.h>

typedef struct checkpoint {
    const char *model_path;
    const char *path; /* Of the unfinished run. */
    uint32_t every;   /* Steps between checkpoints; 0: never. */
} checkpoint;

/* Reads -o, --resume and --checkpoint-every, and exits on wrong usage. It says which run is
 * resumed, if that is not the one in the model. The paths are valid until cli_finish. */
checkpoint checkpoint_find(const char *model_path, bool resumes, const char *every);

/* Where checkpoint_save puts the model. */
const char *checkpoint_path(const checkpoint *place, bool is_finished);
bool checkpoint_save(const checkpoint *place, const clml_bytes *model, bool is_finished,
                     clml_error *error);

#endif
