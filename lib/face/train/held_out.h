/* How a cascade does on the pictures that it is not trained on. */
#ifndef FACE_TRAIN_HELD_OUT_H
#define FACE_TRAIN_HELD_OUT_H

#include <clml/cascade_train.h>

#include "face/train/pictures.h"

/* Sets the held_out fields of `info`. `detector` runs `cascade`, which accepts about the part
 * `rate` of all windows. */
clml_status held_out_score(const train_data *data, const clml_cascade *cascade,
                           clml_face_detector *detector, double rate,
                           clml_cascade_trainer_info *info, clml_error *error);

#endif
