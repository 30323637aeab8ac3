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
    char *path; /* Of the unfinished run. */
} checkpoint;

/* Says which run is resumed, if it is not the one in the model. `model_path` is borrowed. */
checkpoint checkpoint_find(const char *model_path, bool resumes);
/* Accepts a zeroed struct. */
void checkpoint_clear(checkpoint *place);

/* Where checkpoint_save puts the model. */
const char *checkpoint_path(const checkpoint *place, bool is_finished);
bool checkpoint_save(const checkpoint *place, const clml_bytes *model, bool is_finished,
                     clml_error *error);

#endif
