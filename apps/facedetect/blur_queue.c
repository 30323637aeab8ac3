#include "facedetect/blur_queue.h"

#include <math.h>

#include "common/message.h"
#include "facedetect/mark.h"

enum {
    /* The default hold is a second's frames, within these bounds. */
    MIN_DEFAULT_HOLD = 12,
    MAX_DEFAULT_HOLD = 240,
    MAX_WAITING_BYTES = 1 << 30,
};

typedef struct waiting_frame {
    y4m_line line;
    uint8_t *samples;
} waiting_frame;

bool blur_queue_open(blur_queue *self, const settings *given, const y4m_reader *reader,
                     frame_writer *write, void *user, clml_error *error)
{
    clml_face_tracker_options options = CLML_FACE_TRACKER_OPTIONS_INIT;
    if (given->hold_frames != HOLD_BY_RATE) {
        options.hold_frames = given->hold_frames;
    } else if (reader->frames_per_second > 0) {
        options.hold_frames =
            lround(CLAMP(reader->frames_per_second, MIN_DEFAULT_HOLD, MAX_DEFAULT_HOLD));
    }
    const size_t room = MAX_WAITING_BYTES / (reader->frame_bytes + sizeof(waiting_frame));
    *self = (blur_queue){.reader = reader,
                         .margin = given->margin,
                         .write = write,
                         .user = user,
                         .delay_frames = MIN(2 * options.hold_frames, room)};
    if (room < options.hold_frames) {
        message_note("%s: faces are carried back over only %zu frames, which take 1 GiB",
                     reader->name, room);
    }
    const canvas *luma = &reader->planes[LAYER_Y];
    return clml_face_tracker_create(luma->width, luma->height, &options, &self->tracker, error) ==
           CLML_OK;
}

static bool cover(blur_queue *self, uint8_t *samples, clml_error *error)
{
    clml_faces *boxes = NULL;
    if (clml_face_tracker_take(self->tracker, &boxes, error) != CLML_OK) {
        return false;
    }
    const canvas *luma = &self->reader->planes[LAYER_Y];
    const findings frame = {.width = luma->width, .height = luma->height};
    for (size_t layer = 0; layer < self->reader->plane_count; layer++) {
        const canvas plane = y4m_plane(self->reader, samples, layer);
        for (size_t i = 0; i < boxes->count; i++) {
            mark_cover(&plane, mark_region(&frame, &boxes->faces[i], self->margin));
        }
    }
    if (boxes->count == 0 && self->bare_count++ == 0) {
        self->first_bare = self->written_count;
    }
    clml_faces_free(boxes);
    return true;
}

/* Gives the frame's memory to the caller in any case. */
static bool write_oldest(blur_queue *self, uint8_t **samples, clml_error *error)
{
    g_autofree waiting_frame *oldest = g_queue_pop_head(&self->waiting);
    *samples = oldest->samples;
    self->has_failed =
        !cover(self, *samples, error) || !self->write(self->user, &oldest->line, *samples, error);
    self->written_count++;
    return !self->has_failed;
}

bool blur_queue_add(blur_queue *self, const y4m_line *line, uint8_t **frame,
                    const clml_faces *found, clml_error *error)
{
    if (clml_face_tracker_add(self->tracker, found, error) != CLML_OK) {
        return false;
    }
    waiting_frame *newest = g_new(waiting_frame, 1);
    *newest = (waiting_frame){*line, g_steal_pointer(frame)};
    g_queue_push_tail(&self->waiting, newest);
    return self->waiting.length <= self->delay_frames || write_oldest(self, frame, error);
}

bool blur_queue_finish(blur_queue *self, clml_error *error)
{
    while (!self->has_failed && self->waiting.length > 0) {
        g_autofree uint8_t *samples = NULL;
        if (!write_oldest(self, &samples, error)) {
            return false;
        }
    }
    if (!self->has_failed && self->bare_count > 0) {
        message_note("%s: no face in %zu of %zu frames, the first being frame %zu",
                     self->reader->name, self->bare_count, self->written_count, self->first_bare);
    }
    return true;
}

void blur_queue_clear(blur_queue *self)
{
    for (waiting_frame *frame; (frame = g_queue_pop_head(&self->waiting));) {
        g_free(frame->samples);
        g_free(frame);
    }
    clml_face_tracker_destroy(self->tracker);
}
