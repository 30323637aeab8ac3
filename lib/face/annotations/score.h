/* Comparing a cascade's boxes with annotated ones, by the rule of clml_cascade_evaluate. */
#ifndef FACE_ANNOTATIONS_SCORE_H
#define FACE_ANNOTATIONS_SCORE_H

#include <clml/annotations.h>

/* Adds one picture's counts to `sum`. Of `window`, only the width and the height are read. */
void score_picture(const clml_cascade_info *window, const clml_annotated_picture *picture,
                   const clml_faces *faces, clml_cascade_score *sum);

#endif
