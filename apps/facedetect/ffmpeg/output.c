/* Encodes and muxes. The output starts empty and gets only what is named here and in sound.c, so no
 * metadata, chapter, cover or data stream of the input can reach it. */
#include <errno.h>
#include <unistd.h>

#include "facedetect/ffmpeg/movie.h"

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t written_byte;
#else
typedef uint8_t written_byte;
#endif

/* What a player needs to show the picture right. The display matrix is first. */
static const struct {
    enum AVPacketSideDataType type;
    enum AVFrameSideDataType frame_type;
} KEPT[] = {
    {AV_PKT_DATA_DISPLAYMATRIX, AV_FRAME_DATA_DISPLAYMATRIX},
    {AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA},
    {AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL},
    {AV_PKT_DATA_ICC_PROFILE, AV_FRAME_DATA_ICC_PROFILE},
    {AV_PKT_DATA_STEREO3D, AV_FRAME_DATA_STEREO3D},
    {AV_PKT_DATA_SPHERICAL, AV_FRAME_DATA_SPHERICAL},
};

static int write_bytes(void *user, written_byte *data, int size)
{
    movie *self = user;
    return self->request.write(self->out.file, data, size, &self->out.failure) == CLML_OK
               ? size
               : AVERROR(EIO);
}

static int64_t seek_bytes(void *user, int64_t offset, int whence)
{
    const off_t place = lseek(((movie *)user)->out.descriptor, offset, whence & ~AVSEEK_FORCE);
    return place >= 0 ? place : AVERROR(errno);
}

bool output_fail(movie_output *out, int cause, const char *what, clml_error *error)
{
    g_mutex_lock(&out->lock);
    const char *failure = out->failure.message;
    movie_fail(error, *failure ? 0 : cause, "%s", *failure ? failure : what);
    g_mutex_unlock(&out->lock);
    return false;
}

/* A muxer's list of codecs promises too much, so a header is written for a trial. MPEG-TS takes
 * anything, as data that no player reads. */
bool output_can_hold(const movie_output *out, const AVCodecParameters *codec)
{
    const AVOutputFormat *format = out->muxer->oformat;
    if (strcmp(format->name, "mpegts") == 0) {
        return av_match_name(avcodec_get_name(codec->codec_id),
                             "h264,hevc,mpeg2video,mpeg4,aac,aac_latm,ac3,eac3,dts,mp2,mp3,opus");
    }
    AVFormatContext *trial = NULL;
    avformat_alloc_output_context2(&trial, format, NULL, NULL);
    AVStream *stream = trial ? avformat_new_stream(trial, NULL) : NULL;
    bool can = stream && avformat_query_codec(format, codec->codec_id, FF_COMPLIANCE_NORMAL) != 0 &&
               avcodec_parameters_copy(stream->codecpar, codec) >= 0 &&
               avio_open_dyn_buf(&trial->pb) >= 0;
    if (can) {
        stream->codecpar->codec_tag = 0;
        trial->strict_std_compliance = out->muxer->strict_std_compliance;
        trial->pb->seekable = AVIO_SEEKABLE_NORMAL;
        can = avformat_write_header(trial, NULL) >= 0;
        uint8_t *header = NULL;
        avio_close_dyn_buf(g_steal_pointer(&trial->pb), &header);
        av_free(header);
    }
    avformat_free_context(trial);
    return can;
}

int output_mux(movie *self, AVPacket *packet, const AVStream *stream, AVRational time_base)
{
    const int64_t start =
        av_rescale_q(MAX(self->in.demuxer->start_time, 0), AV_TIME_BASE_Q, time_base);
    packet->pts = packet->pts == AV_NOPTS_VALUE ? packet->pts : av_sat_sub64(packet->pts, start);
    packet->dts = packet->dts == AV_NOPTS_VALUE ? packet->dts : av_sat_sub64(packet->dts, start);
    av_packet_rescale_ts(packet, time_base, stream->time_base);
    packet->stream_index = stream->index;
    g_mutex_lock(&self->out.lock);
    const int status = av_interleaved_write_frame(self->out.muxer, packet);
    g_mutex_unlock(&self->out.lock);
    return status;
}

static bool is_quicktime(const movie *self)
{
    return av_match_name(self->request.container, "mp4,mov,3gp");
}

/* Only QuickTime's family holds a rotation in every version of FFmpeg. Others get upright frames.
 */
static bool prepare_frames(movie *self, clml_error *error)
{
    movie_output *out = &self->out;
    const AVFrame *model = self->in.planar;
    out->turn = is_quicktime(self) ? self->in.turn : (turn){0};
    const bool swaps = out->turn.swaps_axes != self->in.turn.swaps_axes;
    const AVPixFmtDescriptor *own = av_pix_fmt_desc_get(model->format);
    const enum AVPixelFormat format =
        swaps ? planes_find_format(own->nb_components, own->log2_chroma_h, own->log2_chroma_w,
                                   own->comp[0].depth)
              : model->format;
    if (format == AV_PIX_FMT_NONE) {
        return movie_fail(
            error, 0, "cannot turn %s video upright; give an output that ends in .mov", own->name);
    }
    out->planar = planes_new_frame(model, format, swaps ? model->height : model->width,
                                   swaps ? model->width : model->height);
    out->packet = av_packet_alloc();
    if (!out->planar || !out->packet) {
        return movie_fail(error, 0, "out of memory");
    }
    if (swaps && model->sample_aspect_ratio.num > 0) {
        out->planar->sample_aspect_ratio = av_inv_q(model->sample_aspect_ratio);
    }
    return true;
}

static uint8_t *add_side_data(AVStream *stream, enum AVPacketSideDataType type, size_t size)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    AVCodecParameters *codec = stream->codecpar;
    AVPacketSideData *added =
        av_packet_side_data_new(&codec->coded_side_data, &codec->nb_coded_side_data, type, size, 0);
    return added ? added->data : NULL;
#else
    return av_stream_new_side_data(stream, type, size);
#endif
}

static bool add_video(movie *self)
{
    const AVCodecContext *encoder = self->out.encoder;
    AVStream *stream = avformat_new_stream(self->out.muxer, NULL);
    if (!stream || avcodec_parameters_from_context(stream->codecpar, encoder) < 0) {
        return false;
    }
    stream->time_base = encoder->time_base;
    stream->avg_frame_rate = encoder->framerate;
    stream->sample_aspect_ratio = encoder->sample_aspect_ratio;
    if (encoder->codec_id == AV_CODEC_ID_HEVC && is_quicktime(self)) {
        stream->codecpar->codec_tag = MKTAG('h', 'v', 'c', '1'); /* Apple's players need it. */
    }
    for (size_t i = is_quicktime(self) ? 0 : 1; i < G_N_ELEMENTS(KEPT); i++) {
        size_t size = 0;
        const uint8_t *data = movie_side_data(self, KEPT[i].type, KEPT[i].frame_type, &size);
        uint8_t *copy = data ? add_side_data(stream, KEPT[i].type, size) : NULL;
        if (copy) {
            memcpy(copy, data, size);
        } else if (data) {
            return false;
        }
    }
    return true;
}

bool output_start(movie *self, clml_output *file, int descriptor, clml_error *error)
{
    movie_output *out = &self->out;
    out->file = file;
    out->descriptor = descriptor;
    out->last_time = INT64_MIN;
    out->durations = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    int status = avformat_alloc_output_context2(&out->muxer, NULL, self->request.container, NULL);
    uint8_t *buffer = status >= 0 ? av_malloc(MOVIE_BUFFER_BYTES) : NULL;
    if (!buffer ||
        !(out->muxer->pb = avio_alloc_context(buffer, MOVIE_BUFFER_BYTES, 1, self, NULL,
                                              write_bytes, descriptor >= 0 ? seek_bytes : NULL))) {
        av_free(buffer);
        return movie_fail(error, status, "cannot write %s", self->request.container);
    }
    /* For deep Y4M, the boxes of 3-D and 360-degree video, and FLAC in MP4. */
    out->muxer->strict_std_compliance = FF_COMPLIANCE_EXPERIMENTAL;
    if (!prepare_frames(self, error) || !encoder_open(self, error) ||
        !(add_video(self) || movie_fail(error, 0, "out of memory")) || !sound_start(self, error)) {
        return false;
    }
    AVDictionary *options = NULL;
    av_dict_set(&options, "movflags", descriptor < 0 ? "frag_keyframe+delay_moov" : NULL, 0);
    status = avformat_write_header(out->muxer, &options);
    av_dict_free(&options);
    bool is_ok = status >= 0 || output_fail(out, status, "cannot start the output", error);
    for (AVPacket *early; is_ok && (early = g_queue_pop_head(&out->early_packets));) {
        is_ok = sound_write(self, early, error);
        av_packet_free(&early);
    }
    return is_ok;
}

/* NULL ends the video. */
static int encode(movie *self, const AVFrame *frame)
{
    movie_output *out = &self->out;
    int status = avcodec_send_frame(out->encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(out->encoder, out->packet)) >= 0) {
        const int64_t *timing = g_hash_table_lookup(out->durations, &out->packet->pts);
        out->packet->duration = timing ? timing[1] : 0;
        g_hash_table_remove(out->durations, &out->packet->pts);
        status = output_mux(self, out->packet, out->muxer->streams[0], out->encoder->time_base);
    }
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF ? 0 : status;
}

bool output_write(movie *self, const clml_video_frame *frame, clml_error *error)
{
    movie_output *out = &self->out;
    AVFrame *coded = out->converted->format == out->planar->format ? out->planar : out->converted;
    int status = planes_make_writable(out->planar);
    if (status >= 0) {
        planes_copy(out->planar, out->turn, frame, true);
        status = coded == out->planar ? 0 : planes_convert(&out->converter, out->planar, coded);
    }
    if (status >= 0) {
        const AVRational from = self->in.video->time_base;
        const int64_t time = av_rescale_q(frame->time, from, out->encoder->time_base);
        coded->pts = out->last_time = MAX(time, av_sat_add64(out->last_time, 1));
        coded->quality = out->encoder->global_quality;
        const int64_t timing[] = {coded->pts,
                                  av_rescale_q(frame->duration, from, out->encoder->time_base)};
        g_hash_table_add(out->durations, g_memdup2(timing, sizeof timing));
        status = encode(self, coded);
    }
    return status >= 0 || output_fail(out, status, "cannot write a frame", error);
}

bool output_finish(movie *self, clml_error *error)
{
    if (!sound_finish(self, error)) {
        return false;
    }
    int status = encode(self, NULL);
    status = status >= 0 ? av_write_trailer(self->out.muxer) : status;
    return status >= 0 || output_fail(&self->out, status, "cannot finish the output", error);
}

void output_clear(movie_output *out)
{
    for (AVPacket *early; (early = g_queue_pop_head(&out->early_packets));) {
        av_packet_free(&early);
    }
    g_clear_pointer(&out->sounds, g_ptr_array_unref);
    g_clear_pointer(&out->durations, g_hash_table_unref);
    sws_freeContext(out->converter);
    av_frame_free(&out->converted);
    av_frame_free(&out->planar);
    av_packet_free(&out->packet);
    avcodec_free_context(&out->encoder);
    if (out->muxer && out->muxer->pb) {
        av_free(out->muxer->pb->buffer);
        avio_context_free(&out->muxer->pb);
    }
    avformat_free_context(out->muxer);
}
