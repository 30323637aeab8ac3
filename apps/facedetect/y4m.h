/* Reads YUV4MPEG2: a header line, then for each frame a line and its planes, uncompressed. */
#ifndef FACEDETECT_Y4M_H
#define FACEDETECT_Y4M_H

#include <stdio.h>

#include "common/draw.h"

enum {
    Y4M_MAX_LINE_BYTES = 1024,
    Y4M_MAX_PLANES = 4,
};

/* A line as read, with its line break, so that it can be passed on unchanged. */
typedef struct y4m_line {
    char text[Y4M_MAX_LINE_BYTES + 1];
    size_t length;
} y4m_line;

typedef struct y4m_reader {
    FILE *stream;
    const char *name; /* For messages. */
    y4m_line header;
    size_t plane_count;
    canvas planes[Y4M_MAX_PLANES]; /* Y, Cb, Cr and alpha, without their samples. */
    size_t frame_bytes;
    size_t frames_read;
} y4m_reader;

/* Tells video from an image by the first byte, which stays unread. */
bool y4m_is_next(FILE *stream);

bool y4m_open(y4m_reader *reader, FILE *stream, const char *path, uint64_t max_pixels,
              clml_error *error);

/* Waits for more of the stream, and says whether it has ended cleanly. */
bool y4m_has_ended(y4m_reader *reader);
/* `frame` takes reader->frame_bytes. */
bool y4m_read_frame(y4m_reader *reader, y4m_line *line, uint8_t *frame, clml_error *error);

canvas y4m_plane(const y4m_reader *reader, uint8_t *frame, size_t plane);

#endif
