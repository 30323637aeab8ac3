#include "facedetect/video_file.h"

#include <dlfcn.h>

#include "common/extension.h"
#include "common/message.h"
#include "common/module.h"
#include "facedetect/job.h"

#define OTHER_EXTENSIONS ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".avi", ".ts", ".mts", ".m2ts"

static const char Y4M[] = "yuv4mpegpipe";
static const char *const EXTENSIONS[] = {".mp4", OTHER_EXTENSIONS, ".y4m", NULL};
/* FFmpeg's name for each of those. */
static const char *const CONTAINERS[] = {"mp4", "mp4",    "mov",    "3gp",    "matroska", "webm",
                                         "avi", "mpegts", "mpegts", "mpegts", Y4M};
G_STATIC_ASSERT(G_N_ELEMENTS(CONTAINERS) == G_N_ELEMENTS(EXTENSIONS) - 1);

const output_kind VIDEO_OUTPUTS = {EXTENSIONS, EXTENSIONS};
const output_kind Y4M_OUTPUTS = {(const char *const[]){".y4m", ".mp4", OTHER_EXTENSIONS, NULL},
                                 EXTENSIONS};

/* Only a stream has none of the extensions. */
static const char *container_for(const char *path, bool is_from_y4m)
{
    for (size_t i = 0; EXTENSIONS[i]; i++) {
        if (g_ascii_strcasecmp(extension_find(path), EXTENSIONS[i]) == 0) {
            return CONTAINERS[i];
        }
    }
    return is_from_y4m ? Y4M : "matroska";
}

static void warn(void *user, const char *text)
{
    message_note("%s: %s", ((const video_file *)user)->name, text);
}

/* Puts the input's name before an error of the module. */
static bool fail(const video_file *file, clml_error *error)
{
    const clml_error cause = *error;
    return CLI_FAIL(error, "%s: %s", file->name, cause.message);
}

static bool open_movie(video_file *file, FILE *stream, const char *container,
                       const tool_options *options, clml_error *error)
{
    if (!HAS_VIDEO) {
        return CLI_FAIL(
            error,
            "%s: this program was built without FFmpeg, so its only video format is Y4M. Install "
            "FFmpeg's libraries (libavformat-dev, libswscale-dev), and build it again with "
            "-Dvideo=enabled, or let pip install it from the source",
            file->name);
    }
    file->ffmpeg = module_load("clml-video.so", RTLD_LOCAL, "MOVIE_MODULE");
    if (!file->ffmpeg) {
        return CLI_FAIL(error, "%s: video files need FFmpeg's libraries: %s", file->name,
                        dlerror());
    }
    const movie_request request = {
        .stream = stream,
        .max_pixels = options->decoding.max_pixels,
        .threads = (int)options->common.thread_limit,
        .ignores_orientation = options->decoding.ignore_orientation,
        .container = container,
        .write = clml_output_write,
        .warn = warn,
        .user = file,
    };
    clml_video_source source;
    return (file->ffmpeg->open(&request, &file->movie, &source, &file->orientation, error) ||
            fail(file, error)) &&
           clml_video_reader_create_source(file->name, &source, request.max_pixels, &file->reader,
                                           error) == CLML_OK;
}

static bool open_output(video_file *file, const char *path, clml_error *error)
{
    if (!outputs_prepare(path, error) ||
        clml_output_create(path, 0, &file->output, error) != CLML_OK) {
        return false;
    }
    if (file->movie) {
        const int descriptor =
            clml_output_is_stream(path) ? -1 : clml_output_descriptor(file->output);
        return file->ffmpeg->start_output(file->movie, file->output, descriptor, error) ||
               fail(file, error);
    }
    const clml_bytes *header = &clml_video_reader_get_info(file->reader)->header;
    return clml_output_write(file->output, header->data, header->size, error) == CLML_OK;
}

bool video_file_open(video_file *file, FILE *stream, const char *output_path,
                     const tool_options *options, clml_error *error)
{
    const bool is_y4m = media_is_y4m_next(stream);
    const char *container = output_path ? container_for(output_path, is_y4m) : NULL;
    file->orientation = 1;
    const bool is_open =
        is_y4m && (!container || container == Y4M)
            ? clml_video_reader_create(file->name, stream, options->decoding.max_pixels,
                                       &file->reader, error) == CLML_OK
            : open_movie(file, stream, container, options, error);
    return is_open && (!output_path || open_output(file, output_path, error));
}

bool video_file_write(const video_file *file, const clml_video_frame *frame, clml_error *error)
{
    return file->movie ? file->ffmpeg->write(file->movie, frame, error) || fail(file, error)
                       : clml_output_write(file->output, frame->encoded.data, frame->encoded.size,
                                           error) == CLML_OK;
}

bool video_file_finish(video_file *file, clml_error *error)
{
    return (!file->movie || file->ffmpeg->finish_output(file->movie, error) || fail(file, error)) &&
           clml_output_finish(g_steal_pointer(&file->output), CLML_OK, error) == CLML_OK;
}

void video_file_clear(video_file *file)
{
    clml_video_reader_destroy(file->reader);
    if (file->movie) {
        file->ffmpeg->close(file->movie);
    }
    clml_output_destroy(file->output);
}
