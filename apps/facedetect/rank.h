/* Picks one face out of several. On a tie the first wins. */
#ifndef FACEDETECT_RANK_H
#define FACEDETECT_RANK_H

#include <clml/face.h>

const clml_face *rank_biggest(const clml_faces *found);

/* By 0.7 sharpness + 0.2 size + 0.1 closeness to the centre, the first two as shares of the
 * picture's highest. `image` is GRAY8, with its stride set. */
const clml_face *rank_best(const clml_faces *found, const clml_image *image);

#endif
