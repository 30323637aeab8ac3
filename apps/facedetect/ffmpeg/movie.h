/* What the files of the module share. An int result is negative on failure, as in FFmpeg. */
#ifndef FACEDETECT_FFMPEG_MOVIE_H
#define FACEDETECT_FFMPEG_MOVIE_H

#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <stdatomic.h>

#include "facedetect/ffmpeg/module.h"

enum {
    MOVIE_BUFFER_BYTES = 1 << 16
};

/* How upright positions become stored ones: x and y are swapped, then counted from the far edges.
 */
typedef struct turn {
    bool swaps_axes, from_right, from_bottom;
} turn;

typedef struct movie_input {
    AVIOContext *bytes;
    AVFormatContext *demuxer;
    AVStream *video;
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *frame;
    bool has_frame;  /* The first frame is decoded early, and waits in `frame`. */
    AVFrame *first;  /* Its properties, without its pixels. */
    AVFrame *planar; /* The size and format of all frames. Those that differ are converted here. */
    struct SwsContext *converter;
    turn turn;
    AVRational rate;
    uint64_t frame_count;
    int64_t last_time;
    atomic_bool is_damaged; /* By FFmpeg's log. */
} movie_input;

typedef struct movie_output {
    clml_output *file;
    int descriptor;
    clml_error failure; /* Of the file. */
    AVFormatContext *muxer;
    AVCodecContext *encoder;
    AVPacket *packet;
    AVFrame *planar;
    AVFrame *converted;
    struct SwsContext *converter;
    turn turn;
    GHashTable *durations; /* Of the frames in the encoder, by their time. */
    int64_t last_time;
    GPtrArray *sounds;    /* For each input stream: a sound_track, or NULL. */
    GQueue early_packets; /* The sound that was read before the output started. */
    GMutex lock;          /* Guards the muxer: the reading thread writes the sound. */
} movie_output;

struct movie {
    movie_request request;
    movie_input in;
    movie_output out;
};

/* module.c */

/* Records an error, and gives false. Unless `cause` is 0, FFmpeg's words for it are added. */
bool movie_fail(clml_error *error, int cause, const char *format, ...) G_GNUC_PRINTF(3, 4);
void movie_warn(const movie *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The stream's side data of a type, or else the first frame's; or NULL. */
const uint8_t *movie_side_data(const movie *self, enum AVPacketSideDataType type,
                               enum AVFrameSideDataType frame_type, size_t *size);

/* input.c */

bool input_open(movie *self, clml_video_source *source, uint32_t *orientation, clml_error *error);
void input_clear(movie_input *in);

/* output.c */

bool output_start(movie *self, clml_output *file, int descriptor, clml_error *error);
bool output_write(movie *self, const clml_video_frame *frame, clml_error *error);
bool output_finish(movie *self, clml_error *error);
void output_clear(movie_output *out);
bool output_can_hold(const movie_output *out, const AVCodecParameters *codec);
/* Takes the packet's data. Its times count from the start of the input's clock, in `time_base`. */
int output_mux(movie *self, AVPacket *packet, const AVStream *stream, AVRational time_base);
/* Reports a failure of the file if there was one, or else `cause`. */
bool output_fail(movie_output *out, int cause, const char *what, clml_error *error);

/* encoder.c */

/* Opens the output's video encoder for frames like `planar`. */
bool encoder_open(movie *self, clml_error *error);

/* planes.c */

/* The planar format with these properties, or AV_PIX_FMT_NONE. */
enum AVPixelFormat planes_find_format(int count, int shift_x, int shift_y, int depth);
/* `format` if libclml can draw on it, or else the nearest one on which it can. */
enum AVPixelFormat planes_choose_format(enum AVPixelFormat format);
/* A frame without pixels, with the properties of `model`. */
AVFrame *planes_new_frame(const AVFrame *model, enum AVPixelFormat format, int width, int height);
int planes_make_writable(AVFrame *frame);
int planes_convert(struct SwsContext **converter, const AVFrame *from, AVFrame *to);
void planes_copy(const AVFrame *stored, turn way, const clml_video_frame *upright, bool to_stored);

/* sound.c */

/* Adds the input's sound to the muxer, and warns of what is left out. */
bool sound_start(movie *self, clml_error *error);
/* Writes a packet of the input if it is of a sound that is kept. */
bool sound_write(movie *self, AVPacket *packet, clml_error *error);
bool sound_finish(movie *self, clml_error *error);

#endif
