/* Demuxes and decodes a video file. Damage is an error, since a concealed frame may hide a face
 * from the detector and still show it to a person. */
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "facedetect/ffmpeg/movie.h"

/* Containers that hold their own data. A playlist or a list of files is none of these. */
static const char DEMUXERS[] =
    "asf,avi,dv,flv,h264,hevc,ivf,matroska,mov,mpeg,mpegts,mpegvideo,mxf,nut,ogg,rm,yuv4mpegpipe";
static const AVRational ASSUMED_RATE = {25, 1};

static int read_bytes(void *stream, uint8_t *buffer, int size)
{
    const size_t count = fread(buffer, 1, size, stream);
    return ferror(stream) ? AVERROR(EIO) : count > 0 ? (int)count : AVERROR_EOF;
}

/* -1 for a pipe. */
static int64_t size_of(FILE *stream)
{
    struct stat file;
    return fstat(fileno(stream), &file) == 0 && S_ISREG(file.st_mode) ? file.st_size : -1;
}

static int64_t seek_bytes(void *stream, int64_t offset, int whence)
{
    if (whence & AVSEEK_SIZE) {
        return size_of(stream);
    }
    return fseeko(stream, offset, whence & ~AVSEEK_FORCE) == 0 ? ftello(stream) : AVERROR(errno);
}

static bool fail_damaged(const movie *self, int cause, clml_error *error)
{
    const movie_input *in = &self->in;
    if (in->frame_count > 0) {
        return movie_fail(error, cause,
                          "the video is damaged or cut off, after %" PRIu64
                          " frames; `ffmpeg -i FILE mended.mp4` saves what can be read",
                          in->frame_count);
    }
    return movie_fail(error, cause, "the video is damaged, cut off or in an unknown format%s",
                      in->bytes->seekable ? ""
                                          : "; or it cannot be read from a pipe, like most MP4");
}

static bool is_large(const movie *self, int width, int height, clml_error *error)
{
    return (uint64_t)width * height > self->request.max_pixels &&
           !movie_fail(error, 0, "frames of %dx%d are past the limit of %" PRIu64 " pixels", width,
                       height, self->request.max_pixels);
}

/* Refuses what the header shows to be too large or cut off, before anything is decoded. */
static bool check_streams(const movie *self, clml_error *error)
{
    const int64_t size = size_of(self->request.stream);
    for (unsigned i = 0; i < self->in.demuxer->nb_streams; i++) {
        AVStream *stream = self->in.demuxer->streams[i];
        const AVIndexEntry *last =
            avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
        if (last && size >= 0 && last->pos > size - last->size) {
            return movie_fail(error, 0,
                              "the video is cut off: its index reaches past the end of the file");
        }
        if (!(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
            is_large(self, stream->codecpar->width, stream->codecpar->height, error)) {
            return false;
        }
    }
    return true;
}

static int probe_streams(movie *self)
{
    AVFormatContext *demuxer = self->in.demuxer;
    const unsigned count = demuxer->nb_streams;
    AVDictionary **options = g_new0(AVDictionary *, count);
    for (unsigned i = 0; i < count; i++) {
        av_dict_set_int(&options[i], "max_pixels", (int64_t)MIN(self->request.max_pixels, INT_MAX),
                        0);
    }
    const int status = avformat_find_stream_info(demuxer, options);
    for (unsigned i = 0; i < count; i++) {
        av_dict_free(&options[i]);
    }
    g_free((void *)options);
    return status;
}

static bool open_demuxer(movie *self, clml_error *error)
{
    movie_input *in = &self->in;
    FILE *stream = self->request.stream;
    uint8_t *buffer = av_malloc(MOVIE_BUFFER_BYTES);
    in->bytes = buffer ? avio_alloc_context(buffer, MOVIE_BUFFER_BYTES, 0, stream, read_bytes, NULL,
                                            size_of(stream) >= 0 ? seek_bytes : NULL)
                       : NULL;
    in->demuxer = avformat_alloc_context();
    in->packet = av_packet_alloc();
    in->frame = av_frame_alloc();
    if (!in->bytes || !in->demuxer || !in->packet || !in->frame) {
        return movie_fail(error, 0, "out of memory");
    }
    in->demuxer->pb = in->bytes;
    in->demuxer->flags |= AVFMT_FLAG_GENPTS;
    /* No protocol is allowed, so nothing but `stream` can be opened. */
    in->demuxer->format_whitelist = av_strdup(DEMUXERS);
    in->demuxer->protocol_whitelist = av_strdup("none");
    int status = in->demuxer->format_whitelist && in->demuxer->protocol_whitelist
                     ? avformat_open_input(&in->demuxer, "", NULL, NULL)
                     : AVERROR(ENOMEM);
    if (status < 0) {
        return fail_damaged(self, status, error);
    }
    in->demuxer->opaque = in;
    if (!check_streams(self, error)) {
        return false;
    }
    status = probe_streams(self);
    return status < 0 ? fail_damaged(self, status, error) : check_streams(self, error);
}

static bool open_decoder(movie *self, clml_error *error)
{
    movie_input *in = &self->in;
    for (unsigned i = 0; i < in->demuxer->nb_streams; i++) {
        AVStream *stream = in->demuxer->streams[i];
        if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO ||
            stream->disposition & AV_DISPOSITION_ATTACHED_PIC) {
            continue;
        }
        if (in->video) {
            return movie_fail(error, 0,
                              "it holds several videos; take out one, for example with "
                              "`ffmpeg -i FILE -map 0:v:0 -map 0:a? -c copy one.mkv`");
        }
        in->video = stream;
    }
    if (!in->video) {
        return movie_fail(error, 0, "it holds no video");
    }
    const AVCodec *codec = avcodec_find_decoder(in->video->codecpar->codec_id);
    in->decoder = codec ? avcodec_alloc_context3(codec) : NULL;
    int status = in->decoder ? avcodec_parameters_to_context(in->decoder, in->video->codecpar)
                             : AVERROR_DECODER_NOT_FOUND;
    if (status >= 0) {
        in->decoder->pkt_timebase = in->video->time_base;
        in->decoder->opaque = in;
        in->decoder->thread_count = self->request.threads;
        in->decoder->max_pixels = (int64_t)MIN(self->request.max_pixels, INT_MAX);
        /* H.264's decoder tells what it conceals, and would also stop at a clip that was trimmed.
         */
        in->decoder->err_recognition = codec->id == AV_CODEC_ID_H264 ? 0 : AV_EF_EXPLODE;
        status = avcodec_open2(in->decoder, codec, NULL);
    }
    return status >= 0 || movie_fail(error, status, "cannot decode %s video",
                                     avcodec_get_name(in->video->codecpar->codec_id));
}

/* A recording of a broadcast starts anywhere, so its first packets may not decode. */
static bool is_tuning_in(const movie_input *in, int status)
{
    return status == AVERROR_INVALIDDATA && !in->first &&
           in->demuxer->iformat->flags & AVFMT_TS_DISCONT;
}

/* Passes the next packet to the decoder or to the output. */
static bool read_packet(movie *self, clml_error *error)
{
    movie_input *in = &self->in;
    av_packet_unref(in->packet);
    int status = av_read_frame(in->demuxer, in->packet);
    const bool is_video = status >= 0 && in->packet->stream_index == in->video->index;
    if (in->is_damaged || in->packet->flags & AV_PKT_FLAG_CORRUPT) {
        return fail_damaged(self, 0, error);
    }
    if (status == AVERROR_EOF) {
        status = avcodec_send_packet(in->decoder, NULL);
    } else if (is_video && in->packet->size > 0) {
        status = avcodec_send_packet(in->decoder, in->packet);
        status = is_tuning_in(in, status) ? 0 : status;
    } else if (status >= 0 && self->request.container) {
        return sound_write(self, in->packet, error);
    }
    return status >= 0 || fail_damaged(self, status, error);
}

/* Sets has_frame, unless the video has ended. */
static bool decode(movie *self, clml_error *error)
{
    movie_input *in = &self->in;
    int status;
    while ((status = avcodec_receive_frame(in->decoder, in->frame)) == AVERROR(EAGAIN) ||
           is_tuning_in(in, status)) {
        if (status == AVERROR(EAGAIN) && !read_packet(self, error)) {
            return false;
        }
    }
    in->has_frame = status >= 0;
    if (in->is_damaged || in->frame->decode_error_flags ||
        in->frame->flags & AV_FRAME_FLAG_CORRUPT) {
        return fail_damaged(self, 0, error);
    }
    return in->has_frame || (status == AVERROR_EOF && in->first) ||
           fail_damaged(self, status, error);
}

/* A frame without a time, or with one that goes back, follows the frame before it. */
static void set_time(movie_input *in, clml_video_frame *frame)
{
#if LIBAVUTIL_VERSION_MAJOR >= 58
    const int64_t stated = in->frame->duration;
#else
    const int64_t stated = in->frame->pkt_duration;
#endif
    frame->duration =
        stated > 0 ? stated : MAX(av_rescale_q(1, av_inv_q(in->rate), in->video->time_base), 1);
    frame->time = in->frame->best_effort_timestamp;
    if (in->frame_count++ == 0) {
        frame->time = frame->time == AV_NOPTS_VALUE ? 0 : frame->time;
    } else if (frame->time <= in->last_time) {
        frame->time =
            av_sat_add64(in->last_time, frame->time == in->last_time ? 1 : frame->duration);
    }
    in->last_time = frame->time;
}

static clml_status read_frame(void *user, clml_video_frame *frame, bool *has_ended,
                              clml_error *error)
{
    movie *self = user;
    movie_input *in = &self->in;
    if (!in->has_frame && !decode(self, error)) {
        return CLML_ERROR_MALFORMED;
    }
    *has_ended = !in->has_frame;
    if (*has_ended) {
        return CLML_OK;
    }
    in->has_frame = false;
    const bool fits = in->frame->format == in->planar->format &&
                      in->frame->width == in->planar->width &&
                      in->frame->height == in->planar->height;
    const int status = fits ? 0 : planes_convert(&in->converter, in->frame, in->planar);
    if (status < 0) {
        movie_fail(error, status, "cannot convert pixels from %s",
                   av_get_pix_fmt_name(in->frame->format));
        return CLML_ERROR_UNSUPPORTED;
    }
    planes_copy(fits ? in->frame : in->planar, in->turn, frame, false);
    set_time(in, frame);
    return CLML_OK;
}

/* The quarter turn or mirroring that is nearest to the display matrix. */
static turn find_turn(const movie *self)
{
    size_t size = 0;
    const uint8_t *data =
        movie_side_data(self, AV_PKT_DATA_DISPLAYMATRIX, AV_FRAME_DATA_DISPLAYMATRIX, &size);
    int32_t matrix[3][3] = {{0}};
    if (data && size >= sizeof matrix) {
        memcpy(matrix, data, sizeof matrix);
    }
    const bool swaps = llabs(matrix[0][1]) > llabs(matrix[0][0]);
    return (turn){swaps, matrix[0][swaps] < 0, matrix[1][!swaps] < 0};
}

static clml_video_source describe(movie *self)
{
    const movie_input *in = &self->in;
    const AVFrame *frame = in->planar;
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    const bool swaps = in->turn.swaps_axes;
    const double seconds = (double)MAX(in->demuxer->duration, 0) / AV_TIME_BASE;
    return (clml_video_source){
        .width = swaps ? frame->height : frame->width,
        .height = swaps ? frame->width : frame->height,
        .plane_count = format->nb_components,
        .chroma_shift_x = swaps ? format->log2_chroma_h : format->log2_chroma_w,
        .chroma_shift_y = swaps ? format->log2_chroma_w : format->log2_chroma_h,
        .bit_depth = format->comp[0].depth,
        .range = frame->color_range == AVCOL_RANGE_JPEG   ? CLML_RANGE_FULL
                 : frame->color_range == AVCOL_RANGE_MPEG ? CLML_RANGE_LIMITED
                                                          : CLML_RANGE_UNSTATED,
        .matrix = frame->colorspace == AVCOL_SPC_BT709        ? CLML_MATRIX_BT709
                  : frame->colorspace == AVCOL_SPC_BT2020_NCL ? CLML_MATRIX_BT2020
                                                              : CLML_MATRIX_BT601,
        .frames_per_second = av_q2d(in->rate),
        .frame_count = in->video->nb_frames > 0
                           ? in->video->nb_frames
                           : (int64_t)MIN(seconds * av_q2d(in->rate) + 0.5, INT32_MAX),
        .read = read_frame,
        .user = self,
    };
}

bool input_open(movie *self, clml_video_source *source, uint32_t *orientation, clml_error *error)
{
    static const uint32_t EXIF[2][2][2] = {{{1, 4}, {2, 3}}, {{5, 6}, {8, 7}}};
    movie_input *in = &self->in;
    if (!open_demuxer(self, error) || !open_decoder(self, error) || !decode(self, error)) {
        return false;
    }
    AVFrame *frame = in->frame;
    frame->sample_aspect_ratio = av_guess_sample_aspect_ratio(in->demuxer, in->video, frame);
    in->first = planes_new_frame(frame, frame->format, frame->width, frame->height);
    in->planar =
        planes_new_frame(frame, planes_choose_format(frame->format), frame->width, frame->height);
    if (!in->first || !in->planar) {
        return movie_fail(error, 0, "out of memory");
    }
    const AVRational rate = av_guess_frame_rate(in->demuxer, in->video, frame);
    in->rate = rate.num > 0 && rate.den > 0 ? rate : ASSUMED_RATE;
    const turn way = find_turn(self);
    *orientation = EXIF[way.swaps_axes][way.from_right][way.from_bottom];
    in->turn = self->request.ignores_orientation ? (turn){0} : way;
    *source = describe(self);
    return true;
}

void input_clear(movie_input *in)
{
    sws_freeContext(in->converter);
    av_frame_free(&in->planar);
    av_frame_free(&in->first);
    av_frame_free(&in->frame);
    av_packet_free(&in->packet);
    avcodec_free_context(&in->decoder);
    avformat_close_input(&in->demuxer);
    if (in->bytes) {
        av_free(in->bytes->buffer);
    }
    avio_context_free(&in->bytes);
}
