/* Chooses and opens the video encoder: the input's codec, if that can be written at its depth into
 * the container. */
#include "facedetect/ffmpeg/movie.h"

enum {
    QUANTISER = 2, /* For MPEG-4 and its like. 1 wastes bits. */
    MAX_MPEG4_TICKS = 60000,
};

static const double BITS_PER_PIXEL = 0.5; /* A ceiling for VP8, and the rate of the odd encoder. */

/* Constant quality, at which the second encoding is hard to see. */
static const struct {
    enum AVCodecID id;
    const char *name;
    const char *options;
} ENCODERS[] = {
    {AV_CODEC_ID_H264, "libx264", "crf=18 preset=fast"},
    {AV_CODEC_ID_HEVC, "libx265", "crf=18 preset=fast x265-params=log-level=none"},
    {AV_CODEC_ID_VP8, "libvpx", "crf=6 qmax=20 cpu-used=2 auto-alt-ref=0"},
    {AV_CODEC_ID_VP9, "libvpx-vp9", "crf=20 b=0 cpu-used=4 row-mt=1"},
    {AV_CODEC_ID_AV1, "libaom-av1", "crf=20 b=0 cpu-used=6 row-mt=1"},
    {AV_CODEC_ID_PRORES, "prores", ""},
};

/* Among the others, only FFmpeg's own encoders count, since the rest may open devices. */
static const AVCodec *find_encoder(enum AVCodecID id, const char **options)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ENCODERS); i++) {
        if (ENCODERS[i].id == id) {
            *options = ENCODERS[i].options;
            return avcodec_find_encoder_by_name(ENCODERS[i].name);
        }
    }
    const AVCodec *codec = avcodec_find_encoder(id);
    return codec && !codec->wrapper_name ? codec : NULL;
}

/* NULL if it takes any. */
static const enum AVPixelFormat *formats_of(const AVCodec *codec)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
    const void *formats = NULL;
    avcodec_get_supported_config(NULL, codec, AV_CODEC_CONFIG_PIX_FORMAT, 0, &formats, NULL);
    return formats;
#else
    return codec->pix_fmts;
#endif
}

static int depth_of(enum AVPixelFormat format)
{
    return av_pix_fmt_desc_get(format)->comp[0].depth;
}

static AVRational choose_time_base(const movie *self, enum AVCodecID id)
{
    const AVRational own = self->in.video->time_base;
    if (av_match_name(self->request.container, "avi,yuv4mpegpipe") ||
        id == AV_CODEC_ID_MPEG1VIDEO || id == AV_CODEC_ID_MPEG2VIDEO) {
        return av_inv_q(self->in.rate);
    }
    return id == AV_CODEC_ID_MPEG4 && own.den > MAX_MPEG4_TICKS ? (AVRational){1, MAX_MPEG4_TICKS}
                                                                : own;
}

static void describe(const movie *self, const AVFrame *frame, AVCodecContext *encoder)
{
    const AVCodecParameters *original = self->in.video->codecpar;
    encoder->width = frame->width;
    encoder->height = frame->height;
    encoder->pix_fmt = frame->format;
    encoder->sample_aspect_ratio = frame->sample_aspect_ratio;
    encoder->color_range = frame->color_range;
    encoder->color_primaries = frame->color_primaries;
    encoder->color_trc = frame->color_trc;
    encoder->colorspace = frame->colorspace;
    encoder->chroma_sample_location = frame->chroma_location;
    encoder->field_order = original->field_order;
    if (original->field_order > AV_FIELD_PROGRESSIVE) {
        encoder->flags |= AV_CODEC_FLAG_INTERLACED_DCT;
    }
    if (encoder->codec_id == AV_CODEC_ID_PRORES) {
        encoder->profile = original->profile;
    }
    if (self->out.muxer->oformat->flags & AVFMT_GLOBALHEADER) {
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    }
    if (av_cmp_q(self->in.video->avg_frame_rate, self->in.video->r_frame_rate) != 0) {
        encoder->max_b_frames =
            0; /* MP4 would state a wrong length for reordered, uneven frames. */
    }
    encoder->framerate = self->in.rate;
    encoder->time_base = choose_time_base(self, encoder->codec_id);
    encoder->thread_count = self->request.threads;
    encoder->bit_rate = (int64_t)MIN(
        BITS_PER_PIXEL * frame->width * frame->height * av_q2d(self->in.rate), INT32_MAX);
}

static bool try_encoder(movie *self, enum AVCodecID id, int min_depth)
{
    movie_output *out = &self->out;
    const char *settings = NULL;
    const AVCodec *codec = find_encoder(id, &settings);
    if (!codec) {
        return false;
    }
    enum AVPixelFormat format = out->planar->format;
    const enum AVPixelFormat *formats = formats_of(codec);
    if (formats) {
        /* RGB goes back to RGB only in its own codec, since players expect YUV of the others. */
        const bool is_same = id == self->in.video->codecpar->codec_id && !settings;
        format =
            avcodec_find_best_pix_fmt_of_list(formats, is_same ? self->in.first->format : format,
                                              av_pix_fmt_count_planes(format) == 4, NULL);
    }
    av_frame_free(&out->converted);
    avcodec_free_context(&out->encoder);
    out->converted = planes_new_frame(out->planar, format, out->planar->width, out->planar->height);
    out->encoder = avcodec_alloc_context3(codec);
    if (!out->converted || !out->encoder || depth_of(format) < min_depth) {
        return false;
    }
    describe(self, out->converted, out->encoder);
    if (!settings) {
        out->encoder->flags |= AV_CODEC_FLAG_QSCALE;
        out->encoder->global_quality = QUANTISER * FF_QP2LAMBDA;
    }
    AVDictionary *options = NULL;
    AVCodecParameters *coded = avcodec_parameters_alloc();
    const bool is_open = coded && av_dict_parse_string(&options, settings, "=", " ", 0) >= 0 &&
                         avcodec_open2(out->encoder, codec, &options) >= 0 &&
                         avcodec_parameters_from_context(coded, out->encoder) >= 0 &&
                         output_can_hold(out, coded);
    avcodec_parameters_free(&coded);
    av_dict_free(&options);
    return is_open;
}

bool encoder_open(movie *self, clml_error *error)
{
    const enum AVCodecID own = self->in.video->codecpar->codec_id;
    const enum AVCodecID usual = self->out.muxer->oformat->video_codec;
    const bool is_raw = own == AV_CODEC_ID_RAWVIDEO || usual == AV_CODEC_ID_WRAPPED_AVFRAME;
    const enum AVCodecID choices[] = {usual == AV_CODEC_ID_WRAPPED_AVFRAME ? usual
                                      : is_raw                             ? AV_CODEC_ID_H264
                                                                           : own,
                                      AV_CODEC_ID_H264,
                                      AV_CODEC_ID_HEVC,
                                      AV_CODEC_ID_VP9,
                                      AV_CODEC_ID_FFV1,
                                      AV_CODEC_ID_MPEG4};
    const int depth = depth_of(self->in.first->format);
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (try_encoder(self, choices[i], depth)) {
            if (i > 0 && !is_raw) {
                movie_warn(self, "its %s video is written as %s", avcodec_get_name(own),
                           avcodec_get_name(choices[i]));
            }
            return true;
        }
    }
    return movie_fail(
        error, 0,
        "FFmpeg has no encoder for %dx%d video of %d bits in %s; try an output that ends in .mkv",
        self->out.planar->width, self->out.planar->height, depth, self->request.container);
}
