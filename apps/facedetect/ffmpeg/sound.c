/* Copies the sound, or encodes it again where the container cannot hold it. */
#include <libavutil/opt.h>
#include <libswresample/swresample.h>

#include "facedetect/ffmpeg/movie.h"

enum {
    SAMPLE_RATE = 48000, /* Every encoder here takes it. */
    BITS_PER_CHANNEL = 96000,
    FILTER_SAMPLES = 1024, /* More than the resampler holds back. */
};

typedef struct sound_track {
    const AVStream *from;
    AVStream *to;
    int64_t last_time;
    /* The rest is NULL for a copy. */
    AVCodecContext *decoder;
    AVCodecContext *encoder;
    SwrContext *resampler; /* It also gathers the samples into the encoder's frames. */
    AVFrame *frame;
    AVPacket *packet;
    int64_t next_sample;
} sound_track;

static void free_track(void *user)
{
    sound_track *track = user;
    if (track) {
        avcodec_free_context(&track->decoder);
        avcodec_free_context(&track->encoder);
        swr_free(&track->resampler);
        av_frame_free(&track->frame);
        av_packet_free(&track->packet);
        g_free(track);
    }
}

static int open_codecs(const movie *self, sound_track *track)
{
    const bool is_webm = strcmp(self->request.container, "webm") == 0;
    const AVCodec *reading = avcodec_find_decoder(track->from->codecpar->codec_id);
    const AVCodec *writing = avcodec_find_encoder_by_name(is_webm ? "libopus" : "aac");
    if (!reading || !writing) {
        return reading ? AVERROR_ENCODER_NOT_FOUND : AVERROR_DECODER_NOT_FOUND;
    }
    AVCodecContext *decoder = track->decoder = avcodec_alloc_context3(reading);
    AVCodecContext *encoder = track->encoder = avcodec_alloc_context3(writing);
    track->resampler = swr_alloc();
    track->frame = av_frame_alloc();
    track->packet = av_packet_alloc();
    if (!decoder || !encoder || !track->resampler || !track->frame || !track->packet ||
        avcodec_parameters_to_context(decoder, track->from->codecpar) < 0) {
        return AVERROR(ENOMEM);
    }
    decoder->pkt_timebase = track->from->time_base;
    av_channel_layout_default(&encoder->ch_layout, decoder->ch_layout.nb_channels);
    encoder->sample_fmt = is_webm ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = SAMPLE_RATE;
    encoder->time_base = (AVRational){1, SAMPLE_RATE};
    encoder->bit_rate = (int64_t)BITS_PER_CHANNEL * encoder->ch_layout.nb_channels;
    encoder->flags |= self->out.encoder->flags & AV_CODEC_FLAG_GLOBAL_HEADER;
    av_opt_set_int(track->resampler, "async", 1, 0); /* A gap becomes silence. */
    const int status = avcodec_open2(decoder, reading, NULL);
    return status < 0 ? status : avcodec_open2(encoder, writing, NULL);
}

static int add_track(movie *self, sound_track *track)
{
    const AVStream *from = track->from;
    AVStream *to = track->to = avformat_new_stream(self->out.muxer, NULL);
    if (!to) {
        return AVERROR(ENOMEM);
    }
    const int status = track->encoder
                           ? avcodec_parameters_from_context(to->codecpar, track->encoder)
                           : avcodec_parameters_copy(to->codecpar, from->codecpar);
    to->codecpar->codec_tag = 0;
    to->time_base = track->encoder ? track->encoder->time_base : from->time_base;
    to->disposition = from->disposition;
    const AVDictionaryEntry *language = av_dict_get(from->metadata, "language", NULL, 0);
    av_dict_set(&to->metadata, "language", language ? language->value : NULL, 0);
    return status;
}

bool sound_start(movie *self, clml_error *error)
{
    movie_output *out = &self->out;
    out->sounds = g_ptr_array_new_with_free_func(free_track);
    g_ptr_array_set_size(out->sounds, (int)self->in.demuxer->nb_streams);
    for (unsigned i = 0; i < out->sounds->len; i++) {
        const AVStream *from = self->in.demuxer->streams[i];
        const AVCodecParameters *codec = from->codecpar;
        const char *name = avcodec_get_name(codec->codec_id);
        if (codec->codec_type == AVMEDIA_TYPE_SUBTITLE) {
            movie_warn(self, "its subtitles are left out"); /* Drones write their position there. */
        }
        if (codec->codec_type != AVMEDIA_TYPE_AUDIO) {
            continue;
        }
        if (out->muxer->oformat->audio_codec == AV_CODEC_ID_NONE ||
            codec->codec_id == AV_CODEC_ID_NONE || codec->sample_rate == 0) {
            movie_warn(self, "its sound in stream %u is left out, since %s", i,
                       out->muxer->oformat->audio_codec == AV_CODEC_ID_NONE
                           ? "Y4M holds none"
                           : "FFmpeg does not know its format");
            continue;
        }
        sound_track *track = out->sounds->pdata[i] = g_new(sound_track, 1);
        *track = (sound_track){.from = from, .last_time = INT64_MIN};
        int status = output_can_hold(out, codec) ? 0 : open_codecs(self, track);
        status = status < 0 ? status : add_track(self, track);
        if (status < 0) {
            return movie_fail(error, status,
                              "cannot put its %s sound into %s; try an output that ends in .mkv",
                              name, self->request.container);
        }
        if (track->encoder) {
            movie_warn(self, "its %s sound is encoded again, as %s", name,
                       avcodec_get_name(track->encoder->codec_id));
        }
    }
    return true;
}

/* A muxer refuses times that repeat or go back, which some recorders write. */
static int mux(movie *self, sound_track *track, AVPacket *packet, AVRational time_base)
{
    if (packet->dts != AV_NOPTS_VALUE) {
        const int64_t tick = av_rescale_q_rnd(1, track->to->time_base, time_base, AV_ROUND_UP);
        packet->pts = packet->dts = track->last_time =
            MAX(packet->dts, av_sat_add64(track->last_time, tick));
    }
    return output_mux(self, packet, track->to, time_base);
}

static int encode(movie *self, sound_track *track, const AVFrame *frame)
{
    int status = avcodec_send_frame(track->encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(track->encoder, track->packet)) >= 0) {
        status = mux(self, track, track->packet, track->encoder->time_base);
    }
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF ? 0 : status;
}

/* Encodes the resampler's whole frames, and at the end the rest too. */
static int drain(movie *self, sound_track *track, bool has_ended)
{
    const AVCodecContext *encoder = track->encoder;
    const uint8_t *no_input[AV_NUM_DATA_POINTERS * AV_NUM_DATA_POINTERS] = {0};
    AVFrame *frame = track->frame;
    int status = 0;
    while (status >= 0 && (has_ended || swr_get_delay(track->resampler, SAMPLE_RATE) >=
                                            encoder->frame_size + FILTER_SAMPLES)) {
        av_frame_unref(frame);
        frame->format = encoder->sample_fmt;
        frame->ch_layout = encoder->ch_layout;
        frame->sample_rate = SAMPLE_RATE;
        frame->nb_samples = encoder->frame_size;
        status = av_frame_get_buffer(frame, 0);
        status = status < 0 ? status
                            : swr_convert(track->resampler, frame->extended_data, frame->nb_samples,
                                          has_ended ? NULL : no_input, 0);
        if (status <= 0) {
            break;
        }
        frame->nb_samples = status;
        frame->pts = track->next_sample;
        track->next_sample += status;
        status = encode(self, track, frame);
    }
    return status;
}

static int resample(sound_track *track, AVFrame *frame)
{
    const AVCodecContext *encoder = track->encoder;
    if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
        av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
    }
    int status = 0;
    if (!swr_is_initialized(track->resampler)) {
        const AVFrame wanted = {.format = encoder->sample_fmt,
                                .sample_rate = SAMPLE_RATE,
                                .ch_layout = encoder->ch_layout};
        status = swr_config_frame(track->resampler, &wanted, frame);
        status = status < 0 ? status : swr_init(track->resampler);
    }
    if (status >= 0 && frame->pts != AV_NOPTS_VALUE) {
        /* The resampler counts time in the product of its two rates. */
        const AVRational unit = track->from->time_base;
        const int64_t time =
            av_rescale(frame->pts, (int64_t)unit.num * frame->sample_rate * SAMPLE_RATE, unit.den);
        track->next_sample = swr_next_pts(track->resampler, time) / frame->sample_rate;
    }
    return status < 0 ? status : swr_convert_frame(track->resampler, NULL, frame);
}

/* NULL ends the sound. */
static int transcode(movie *self, sound_track *track, const AVPacket *packet)
{
    int status = avcodec_send_packet(track->decoder, packet);
    while (status >= 0 && (status = avcodec_receive_frame(track->decoder, track->frame)) >= 0) {
        status = resample(track, track->frame);
        status = status < 0 ? status : drain(self, track, false);
    }
    if (status == AVERROR_EOF) {
        status = swr_is_initialized(track->resampler) ? drain(self, track, true) : 0;
        return status < 0 ? status : encode(self, track, NULL);
    }
    return status == AVERROR(EAGAIN) ? 0 : status;
}

bool sound_write(movie *self, AVPacket *packet, clml_error *error)
{
    movie_output *out = &self->out;
    const unsigned index = packet->stream_index;
    if (self->in.demuxer->streams[index]->codecpar->codec_type != AVMEDIA_TYPE_AUDIO ||
        packet->size == 0) {
        return true;
    }
    if (!out->sounds) {
        AVPacket *early = av_packet_clone(packet);
        if (early) {
            g_queue_push_tail(&out->early_packets, early);
        }
        return early || movie_fail(error, 0, "out of memory");
    }
    sound_track *track = index < out->sounds->len ? out->sounds->pdata[index] : NULL;
    const int status = !track           ? 0
                       : track->encoder ? transcode(self, track, packet)
                                        : mux(self, track, packet, track->from->time_base);
    return status >= 0 || output_fail(out, status, "cannot write its sound", error);
}

bool sound_finish(movie *self, clml_error *error)
{
    int status = 0;
    for (unsigned i = 0; status >= 0 && i < self->out.sounds->len; i++) {
        sound_track *track = self->out.sounds->pdata[i];
        status = track && track->encoder ? transcode(self, track, NULL) : 0;
    }
    return status >= 0 || output_fail(&self->out, status, "cannot write its sound", error);
}
