/* All that facedetect asks of FFmpeg. This folder is a module that only a video file loads, because
 * merely linking FFmpeg's libraries would slow every start. Its errors name no file. */
#ifndef FACEDETECT_FFMPEG_MODULE_H
#define FACEDETECT_FFMPEG_MODULE_H

#include <clml/output.h>
#include <clml/video.h>

/* One thread may read its frames while another writes them. */
typedef struct movie movie;

typedef struct movie_request {
    FILE *stream; /* It is all that is read, and stays open. */
    uint64_t max_pixels;
    int threads; /* For each codec; 0 leaves that to it. */
    bool ignores_orientation;
    const char *container; /* FFmpeg's name for the output's; NULL if nothing is written. */
    /* The module does not link libclml. */
    clml_status (*write)(clml_output *output, const void *data, size_t size, clml_error *error);
    void (*warn)(void *user, const char *text);
    void *user;
} movie_request;

typedef struct movie_module {
    /* Close *out even after a failure. The source gives upright frames. `orientation` is EXIF's. */
    bool (*open)(const movie_request *request, movie **out, clml_video_source *source,
                 uint32_t *orientation, clml_error *error);
    /* Call it before a frame is read. `descriptor` is that of the output's file, or -1 for a
     * stream. */
    bool (*start_output)(movie *self, clml_output *output, int descriptor, clml_error *error);
    bool (*write)(movie *self, const clml_video_frame *frame, clml_error *error);
    bool (*finish_output)(movie *self, clml_error *error);
    void (*close)(movie *self);
} movie_module;

extern const movie_module MOVIE_MODULE; /* The module's one symbol. */

#endif
