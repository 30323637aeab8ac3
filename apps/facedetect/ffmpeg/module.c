#include "facedetect/ffmpeg/movie.h"

bool movie_fail(clml_error *error, int cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_snprintf(error->message, sizeof error->message, cause ? "%s (%s)" : "%s", text,
               av_err2str(cause));
    return false;
}

void movie_warn(const movie *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    self->request.warn(self->request.user, text);
}

const uint8_t *movie_side_data(const movie *self, enum AVPacketSideDataType type,
                               enum AVFrameSideDataType frame_type, size_t *size)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVCodecParameters *codec = self->in.video->codecpar;
    const AVPacketSideData *found =
        av_packet_side_data_get(codec->coded_side_data, codec->nb_coded_side_data, type);
    const uint8_t *data = found ? found->data : NULL;
    *size = found ? found->size : 0;
#else
    const uint8_t *data = av_stream_get_side_data(self->in.video, type, size);
#endif
    const AVFrameSideData *own = data ? NULL : av_frame_get_side_data(self->in.frame, frame_type);
    *size = own ? own->size : *size;
    return own ? own->data : data;
}

/* Nothing is printed. Some damage shows in the log alone: a cut or a hole in Matroska, and what
 * FFmpeg 5 conceals on a decoder's threads. */
static void read_log(void *context, int level, const char *format, va_list arguments)
{
    (void)arguments;
    const AVClass *kind = context ? *(const AVClass **)context : NULL;
    movie_input *in = NULL;
    if (kind == avformat_get_class() && level <= AV_LOG_ERROR) {
        in = ((AVFormatContext *)context)->opaque;
    } else if (kind == avcodec_get_class() && g_str_has_prefix(format, "concealing ")) {
        in = ((AVCodecContext *)context)->opaque;
    }
    if (in) {
        in->is_damaged = true;
    }
}

static bool open_movie(const movie_request *request, movie **out, clml_video_source *source,
                       uint32_t *orientation, clml_error *error)
{
    av_log_set_callback(read_log);
    movie *self = *out = g_new0(movie, 1);
    self->request = *request;
    g_mutex_init(&self->out.lock);
    return input_open(self, source, orientation, error);
}

static void close_movie(movie *self)
{
    output_clear(&self->out);
    input_clear(&self->in);
    g_mutex_clear(&self->out.lock);
    g_free(self);
}

__attribute__((visibility("default"))) const movie_module MOVIE_MODULE = {
    open_movie, output_start, output_write, output_finish, close_movie};
