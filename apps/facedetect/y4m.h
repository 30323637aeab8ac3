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

/* Limited: black is 16 and white 235. Full: 0 and 255. */
typedef enum y4m_range {
    Y4M_RANGE_UNSTATED,
    Y4M_RANGE_LIMITED,
    Y4M_RANGE_FULL,
} y4m_range;

typedef struct y4m_reader {
    FILE *stream;
    const char *name; /* For messages. */
    y4m_line header;
    size_t plane_count;
    canvas planes[Y4M_MAX_PLANES]; /* Y, Cb, Cr and alpha, without their samples. */
    y4m_range range;
    double frames_per_second; /* 0 if unknown. */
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
/* Writes the Y plane as grey values from 0 to 255. As in FFmpeg and OpenCV, video that states no
 * range is limited, unless it is mono. */
void y4m_to_grey(const y4m_reader *reader, const uint8_t *frame, uint8_t *grey);

#endif
