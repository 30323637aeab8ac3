/* Predicts where a face is in the frames of a video in which the detector misses it, forwards and
 * backwards in time, for a program that must blur faces. It works on boxes alone, and needs no
 * context. In doubt it gives a box too many, so it does not count or identify people. */
#ifndef CLML_FACE_TRACKER_H
#define CLML_FACE_TRACKER_H

#include <clml/face.h>

CLML_BEGIN_DECLS

/* One thread at a time. */
typedef struct clml_face_tracker clml_face_tracker;

/* The width and height are those of the frames, up to 2^22. A face is predicted for `hold_frames`,
 * at most 2^32 - 1, after it is lost and before it is found. So a gap of up to twice as many frames
 * is interpolated. 0 predicts nothing. */
CLML_API clml_status clml_face_tracker_create(uint32_t width, uint32_t height, uint64_t hold_frames,
                                              clml_face_tracker **out, clml_error *error);
CLML_API void clml_face_tracker_destroy(clml_face_tracker *tracker);

/* Adds the next frame, by the faces found in it, which must lie inside it. A failure changes
 * nothing. */
CLML_API clml_status clml_face_tracker_add(clml_face_tracker *tracker, const clml_faces *found,
                                           clml_error *error);

/* Says that a new scene starts with this frame, counted from 0. No face is then predicted across
 * the cut, unless it is found in the same place on both sides. Cuts may come in any order, and
 * affect the frames that are not yet taken. */
CLML_API clml_status clml_face_tracker_cut(clml_face_tracker *tracker, uint64_t frame,
                                           clml_error *error);

/* Gives the boxes to blur in the oldest frame that was added and not yet taken: its own faces, and
 * predicted ones. A predicted face has a box where it was seen and, if it moves, another on its
 * path. Those are 2.5 times as wide and high, unless the face was seen only once. Each `neighbors`
 * is 1. Free them with clml_faces_free. A failure changes nothing.
 *
 * Take a frame once 2 * hold_frames later ones have been added, or the video has ended. Taking it
 * sooner saves delay and memory, but only faces that have been added can be predicted in it. */
CLML_API clml_status clml_face_tracker_take(clml_face_tracker *tracker, clml_faces **out,
                                            clml_error *error);

CLML_END_DECLS

#endif
