/* Uncompressed video in the YUV4MPEG2 (Y4M) format, which FFmpeg reads and writes as yuv4mpegpipe.
 * Samples have 8 bits, in 4:2:0, 4:1:1, 4:2:2, 4:4:4 with or without alpha, or mono.
 *
 * To write a video, write the info's `header` and then each frame's `encoded` bytes, for example
 * with clml_output_write. Every tag of the input is kept. */
#ifndef CLML_VIDEO_H
#define CLML_VIDEO_H

#include <clml/image.h>
#include <stdio.h>

CLML_BEGIN_DECLS

typedef struct clml_video_reader clml_video_reader; /* One thread at a time. */

typedef enum clml_video_range {
    CLML_RANGE_UNSTATED = 0,
    CLML_RANGE_LIMITED = 1, /* Black is 16 and white is 235. */
    CLML_RANGE_FULL = 2,    /* Black is 0 and white is 255. */
} clml_video_range;

typedef struct clml_video_info {
    uint32_t width;
    uint32_t height;
    uint32_t plane_count;    /* 1, 3 or 4. */
    uint32_t chroma_shift_x; /* A sample of Cb or Cr spans 2^shift pixels. */
    uint32_t chroma_shift_y;
    clml_video_range range;
    double frames_per_second; /* 0 if unknown. */
    size_t frame_bytes;       /* The samples of all planes. */
    clml_bytes header;        /* The file's first line, with its line break. */
} clml_video_info;

/* It may be used on any thread, as long as its reader exists. The caller may draw on its planes. */
typedef struct clml_video_frame {
    const clml_video_info *video;
    clml_image planes[4]; /* Y, Cb, Cr and alpha, each as GRAY8. */
    clml_bytes encoded;   /* The FRAME line and the planes, in the same memory as `planes`. */
} clml_video_frame;

/* Reads the header from the file or pipe at `path`. If `stream` is not NULL, it is read instead and
 * is left open, and `path` only names it in messages. Frames of more than `max_pixels`, such as
 * CLML_DEFAULT_MAX_PIXELS, are CLML_ERROR_LIMIT. */
CLML_API clml_status clml_video_reader_create(const char *path, FILE *stream, uint64_t max_pixels,
                                              clml_video_reader **out, clml_error *error);
CLML_API void clml_video_reader_destroy(clml_video_reader *reader);
CLML_API const clml_video_info *clml_video_reader_get_info(const clml_video_reader *reader);

/* Reads the next frame. On entry, *frame is NULL or an earlier frame of this reader, whose memory
 * is reused. At the end of the video, or if reading fails, that is freed and *frame is NULL. */
CLML_API clml_status clml_video_read(clml_video_reader *reader, clml_video_frame **frame,
                                     clml_error *error);
CLML_API void clml_video_frame_free(clml_video_frame *frame);

/* Writes the Y plane to `pixels` as width * height grey values from 0 to 255. As in FFmpeg and
 * OpenCV, video that states no range counts as limited, unless it is mono. */
CLML_API clml_status clml_video_frame_to_gray(const clml_video_frame *frame, void *pixels,
                                              clml_error *error);
/* The same as width * height RGB pixels. Y4M names no colour matrix, so this takes BT.601's. */
CLML_API clml_status clml_video_frame_to_rgb(const clml_video_frame *frame, void *pixels,
                                             clml_error *error);

CLML_END_DECLS

#endif
