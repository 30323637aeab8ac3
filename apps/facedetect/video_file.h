/* A video that is read, and perhaps written again. Y4M that stays Y4M is the library's work, and
 * anything else FFmpeg's. */
#ifndef FACEDETECT_VIDEO_FILE_H
#define FACEDETECT_VIDEO_FILE_H

#include "common/outputs.h"
#include "facedetect/ffmpeg/module.h"
#include "facedetect/options.h"

/* They differ in the extension that a name gets if it has none that can be written. */
extern const output_kind VIDEO_OUTPUTS, Y4M_OUTPUTS;

typedef struct video_file {
    const char *name; /* For messages. */
    clml_video_reader *reader;
    uint32_t orientation; /* As in EXIF. */
    clml_output *output;
    const movie_module *ffmpeg;
    movie *movie; /* NULL without FFmpeg. */
} video_file;

/* `stream` is the open input. `output_path` may be NULL. Clear the file in any case. */
bool video_file_open(video_file *file, FILE *stream, const char *output_path,
                     const tool_options *options, clml_error *error);
bool video_file_write(const video_file *file, const clml_video_frame *frame, clml_error *error);
/* Puts the output in its place. */
bool video_file_finish(video_file *file, clml_error *error);
void video_file_clear(video_file *file);

#endif
