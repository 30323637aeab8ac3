/* The objects as windows: many copies of each, a little moved, scaled and turned, and half of them
 * mirrored. Objects with no upright, such as cells, are also flipped or turned all the way. Each
 * stage takes other copies than the last.
 *
 * An object that the picture's edge cuts lies off the window's centre, and has few windows. If many
 * are cut, every object therefore counts twice: as it is, and as an edge would cut it.
 *
 * A stage fits its own samples better than new objects, so a threshold set on those loses many. The
 * pictures are therefore dealt into folds. Each stage is boosted without one fold, and its
 * threshold also has to pass that one. */
#ifndef FACE_TRAIN_POSITIVES_H
#define FACE_TRAIN_POSITIVES_H

#include "face/train/pictures.h"

/* Start it as {0}. */
typedef struct positives {
    size_t object_count;
    size_t copies;
    uint8_t *pixels; /* The first copy of every object, then the second, and so on. */
    uint8_t *folds;  /* Of each object. */
} positives;

clml_status positives_make(positives *all, train_data *data, clml_error *error);
void positives_free(positives *all);

/* Appends windows that pass `cascade`, which has `stage` stages, to `fitted` or to `unseen`. */
clml_status positives_take(const positives *all, const train_data *data,
                           const clml_cascade *cascade, uint32_t stage, array *fitted,
                           array *unseen, clml_error *error);

/* The view that shows a box as a window. A crop has no surroundings, and is stretched. */
view positive_view(const train_picture *picture, const clml_annotated_box *box,
                   const clml_cascade_info *window);

#endif
