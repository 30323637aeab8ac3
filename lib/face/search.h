/* Finds faces of every size and at every angle, with a network that knows upright ones of about 10
 * to 300 pixels.
 *
 * 1. The picture is searched at every multiple of 45 degrees, at each level of a pyramid. A small
 *    picture is enlarged for the first level. Each edge is also searched with its mirror image,
 *    which completes a face that it cuts in half. Whatever scores at all well is a candidate.
 * 2. A candidate that is not sure gets a second look: upright, and at the size that suits the
 *    network best. That lifts the score of a small or tilted face. It also exposes large false
 *    boxes, on flowers and cups, which unlike a face vanish when they are shrunk.
 * 3. Of several boxes on one face, the best is kept. */
#ifndef FACE_SEARCH_H
#define FACE_SEARCH_H

#include "face/network/pass.h"

/* Adds to `found` each network_face that it lacks, the best first. It does not apply the limits on
 * size. */
clml_status face_search_everywhere(network_worker *worker, const clml_image *image,
                                   const clml_face_options *options, array *found,
                                   clml_error *error);

/* How many pixels step 1 searches, for an estimate. */
double face_search_pixels(uint32_t width, uint32_t height, const clml_face_options *options);

#endif
