/* The frames of a video: from a YUV4MPEG2 (Y4M) file, which FFmpeg reads and writes as
 * yuv4mpegpipe, or from the caller's own decoder. Samples have 8 to 16 bits, in 4:2:0, 4:1:1,
 * 4:2:2, 4:4:4 with or without alpha, or mono.
 *
 * To write Y4M that was read, write the info's `header` and then each frame's `encoded` bytes, for
 * example with clml_output_write. Every tag of the input is kept. */
#ifndef CLML_VIDEO_H
#define CLML_VIDEO_H

#include <clml/image.h>
#include <stdio.h>

CLML_BEGIN_DECLS

typedef struct clml_video_reader clml_video_reader; /* One thread at a time. */

typedef enum clml_video_range {
    CLML_RANGE_UNSTATED = 0,
    CLML_RANGE_LIMITED = 1, /* Black is 16 and white is 235, at 8 bits. */
    CLML_RANGE_FULL = 2,    /* Black is 0 and white is 255, at 8 bits. */
} clml_video_range;

/* How Y, Cb and Cr follow from red, green and blue. */
typedef enum clml_video_matrix {
    CLML_MATRIX_BT601 = 0,
    CLML_MATRIX_BT709 = 1,
    CLML_MATRIX_BT2020 = 2,
} clml_video_matrix;

typedef struct clml_video_info {
    uint32_t width;
    uint32_t height;
    uint32_t plane_count;    /* 1, 3 or 4. */
    uint32_t chroma_shift_x; /* A sample of Cb or Cr spans 2^shift pixels. */
    uint32_t chroma_shift_y;
    clml_video_range range;
    double frames_per_second; /* 0 if unknown. */
    size_t frame_bytes;       /* The samples of all planes. */
    clml_bytes header;        /* The file's first line, with its line break. Only for Y4M. */
    uint32_t bit_depth;       /* Above 8, a sample is a uint16_t. */
    clml_video_matrix matrix; /* Y4M names none, and counts as BT.601. */
    uint64_t frame_count;     /* An estimate, for showing progress; 0 if unknown. */
} clml_video_info;

/* Packed rows of samples. Fixed. */
typedef struct clml_video_plane {
    void *samples;
    uint32_t width;
    uint32_t height;
    size_t stride_bytes;
} clml_video_plane;

/* It may be used on any thread, as long as its reader exists. The caller may draw on its planes. */
typedef struct clml_video_frame {
    const clml_video_info *video;
    clml_video_plane planes[4]; /* Y, Cb, Cr and alpha. */
    clml_bytes encoded;         /* Y4M's FRAME line, if any, and the memory of the planes. */
    int64_t time;               /* These two are for a clml_video_source to set, in its own unit. */
    int64_t duration;
} clml_video_frame;

/* A decoder of the caller's. The first fields are those of clml_video_info. Fixed. */
typedef struct clml_video_source {
    uint32_t width;
    uint32_t height;
    uint32_t plane_count;
    uint32_t chroma_shift_x; /* Up to 2. */
    uint32_t chroma_shift_y;
    uint32_t bit_depth;
    clml_video_range range;
    clml_video_matrix matrix;
    double frames_per_second;
    uint64_t frame_count;
    /* Fills the planes of `frame`, or sets *has_ended. `error` is not NULL. */
    clml_status (*read)(void *user, clml_video_frame *frame, bool *has_ended, clml_error *error);
    void *user;
} clml_video_source;

/* Reads the header from the file or pipe at `path`. If `stream` is not NULL, it is read instead and
 * is left open, and `path` only names it in messages. Frames of more than `max_pixels`, such as
 * CLML_DEFAULT_MAX_PIXELS, are CLML_ERROR_LIMIT. */
CLML_API clml_status clml_video_reader_create(const char *path, FILE *stream, uint64_t max_pixels,
                                              clml_video_reader **out, clml_error *error);
/* The same for frames from `source`, which is copied. */
CLML_API clml_status clml_video_reader_create_source(const char *name,
                                                     const clml_video_source *source,
                                                     uint64_t max_pixels, clml_video_reader **out,
                                                     clml_error *error);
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
/* The same as width * height RGB pixels. High dynamic range is not tone-mapped. */
CLML_API clml_status clml_video_frame_to_rgb(const clml_video_frame *frame, void *pixels,
                                             clml_error *error);

CLML_END_DECLS

#endif
