/* What the blur queue and the contact sheet take from edit.c. */
#ifndef FACE_IO_EDIT_H
#define FACE_IO_EDIT_H

#include <clml/face_edit.h>

/* Copies a caller's options, which may be NULL, over the defaults, and checks them. */
clml_status face_read_blur_options(const clml_face_blur_options *given, clml_face_blur_options *out,
                                   clml_error *error);

/* clml_face_blur for a frame, with faces and options that have been checked. */
void face_blur_frame(clml_video_frame *frame, const clml_faces *faces,
                     const clml_face_blur_options *options);

#endif
