/* Covers the faces in a video. Frames wait here until it is known which later faces must be
 * carried back to them. */
#ifndef FACEDETECT_BLUR_QUEUE_H
#define FACEDETECT_BLUR_QUEUE_H

#include <clml/face_tracker.h>

#include "facedetect/settings.h"
#include "facedetect/y4m.h"

typedef bool frame_writer(void *user, const y4m_line *line, const uint8_t *frame,
                          clml_error *error);

typedef struct blur_queue {
    const y4m_reader *reader;
    extent margin;
    frame_writer *write;
    void *user;
    clml_face_tracker *tracker;
    size_t delay_frames;
    GQueue waiting;
    bool has_failed; /* A frame could not be written, so no later one may be. */
    size_t written_count;
    size_t bare_count; /* Frames in which nothing was covered. */
    size_t first_bare;
} blur_queue;

/* Clear the queue in any case. */
bool blur_queue_open(blur_queue *self, const settings *given, const y4m_reader *reader,
                     frame_writer *write, void *user, clml_error *error);
/* Takes over *frame, from g_malloc, and writes the oldest frame if its time has come. *frame is
 * then that one's memory, or else NULL. */
bool blur_queue_add(blur_queue *self, const y4m_line *line, uint8_t **frame,
                    const clml_faces *found, clml_error *error);
/* Writes the frames that still wait, and tells how many had no face. */
bool blur_queue_finish(blur_queue *self, clml_error *error);
void blur_queue_clear(blur_queue *self);

#endif
