/* A picture's colours alone may not show a face that a person can see in it: one that is drawn in
 * the alpha channel, or one that appears when a nearly black picture is brightened. */
#ifndef FACE_MODEL_REVEAL_H
#define FACE_MODEL_REVEAL_H

#include <clml/image.h>

#include "core/arena.h"

/* If the image has varying alpha or is nearly black, gives a copy in `memory`: laid over black or
 * white, whichever differs more from it, or else brightened. Otherwise gives the image itself. The
 * image must have its real stride. */
clml_status face_reveal(const clml_image *image, arena *memory, clml_image *out, clml_error *error);

#endif
