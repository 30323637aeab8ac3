/* Pixel formats, and the copies between FFmpeg's frames and libclml's upright ones. */
#include <limits.h>

#include "facedetect/ffmpeg/movie.h"

enum {
    MAX_SHIFT = 2,
    MAX_DEPTH = 16,
    TILE_SAMPLES = 64,
    UNIT_GAIN = 1 << 16,
};

/* Y, Cb, Cr and alpha, or Y alone: each in a plane, in the low bits of native samples. */
static bool is_drawable(const AVPixFmtDescriptor *format)
{
    const int depth = format->comp[0].depth;
    const uint64_t order =
        depth > CHAR_BIT && G_BYTE_ORDER == G_BIG_ENDIAN ? AV_PIX_FMT_FLAG_BE : 0;
    bool is_plain =
        (format->flags & ~(uint64_t)(AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_ALPHA)) == order &&
        format->nb_components != 2 && depth >= CHAR_BIT && depth <= MAX_DEPTH &&
        MAX(format->log2_chroma_w, format->log2_chroma_h) <= MAX_SHIFT;
    for (int i = 0; i < format->nb_components; i++) {
        is_plain &= format->comp[i].plane == i && format->comp[i].shift == 0;
    }
    return is_plain;
}

enum AVPixelFormat planes_find_format(int count, int shift_x, int shift_y, int depth)
{
    for (const AVPixFmtDescriptor *format = NULL; (format = av_pix_fmt_desc_next(format));) {
        if (is_drawable(format) && format->nb_components == count &&
            format->comp[0].depth == depth && format->log2_chroma_w == shift_x &&
            format->log2_chroma_h == shift_y) {
            return av_pix_fmt_desc_get_id(format);
        }
    }
    return AV_PIX_FMT_NONE;
}

enum AVPixelFormat planes_choose_format(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *own = av_pix_fmt_desc_get(format);
    if (is_drawable(own)) {
        return format;
    }
    const int count = own->flags & AV_PIX_FMT_FLAG_ALPHA ? 4 : 3;
    const int depth = MAX(own->comp[0].depth, CHAR_BIT);
    const enum AVPixelFormat nearest =
        planes_find_format(count, own->log2_chroma_w, own->log2_chroma_h, depth);
    return nearest != AV_PIX_FMT_NONE ? nearest : planes_find_format(count, 0, 0, MAX_DEPTH);
}

static bool is_rgb(enum AVPixelFormat format)
{
    return av_pix_fmt_desc_get(format)->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL);
}

AVFrame *planes_new_frame(const AVFrame *model, enum AVPixelFormat format, int width, int height)
{
    AVFrame *frame = av_frame_alloc();
    if (!frame || av_frame_copy_props(frame, model) < 0) {
        av_frame_free(&frame);
        return NULL;
    }
    /* These may hold anything, such as a location, and an encoder would pass them on. */
    while (frame->nb_side_data > 0) {
        av_frame_remove_side_data(frame, frame->side_data[0]->type);
    }
    av_dict_free(&frame->metadata);
    frame->pict_type = AV_PICTURE_TYPE_NONE;
    frame->format = format;
    frame->width = width;
    frame->height = height;
    if (is_rgb(format) != is_rgb(model->format)) {
        frame->colorspace = is_rgb(format) ? AVCOL_SPC_RGB : AVCOL_SPC_SMPTE170M;
        frame->color_range = is_rgb(format) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    }
    return frame;
}

int planes_make_writable(AVFrame *frame)
{
    return frame->buf[0] ? av_frame_make_writable(frame) : av_frame_get_buffer(frame, 0);
}

int planes_convert(struct SwsContext **converter, const AVFrame *from, AVFrame *to)
{
    *converter = sws_getCachedContext(
        *converter, from->width, from->height, from->format, to->width, to->height, to->format,
        SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    const int status = *converter ? planes_make_writable(to) : AVERROR(ENOSYS);
    if (status < 0) {
        return status;
    }
    const int *matrix = sws_getCoefficients(is_rgb(to->format) ? from->colorspace : to->colorspace);
    sws_setColorspaceDetails(*converter, matrix, from->color_range == AVCOL_RANGE_JPEG, matrix,
                             to->color_range == AVCOL_RANGE_JPEG, 0, UNIT_GAIN, UNIT_GAIN);
    return sws_scale(*converter, (const uint8_t *const *)from->data, from->linesize, 0,
                     from->height, to->data, to->linesize);
}

static void copy_samples(uint8_t *to, ptrdiff_t to_step, const uint8_t *from, ptrdiff_t from_step,
                         ptrdiff_t count, ptrdiff_t bytes)
{
    if (to_step == bytes && from_step == bytes) {
        memcpy(to, from, count * bytes);
        return;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        to[i * to_step] = from[i * from_step];
        to[i * to_step + bytes - 1] = from[i * from_step + bytes - 1];
    }
}

void planes_copy(const AVFrame *stored, turn way, const clml_video_frame *upright, bool to_stored)
{
    const ptrdiff_t bytes = upright->video->bit_depth > CHAR_BIT ? 2 : 1;
    for (size_t i = 0; i < upright->video->plane_count; i++) {
        const clml_video_plane plane = upright->planes[i];
        const ptrdiff_t width = plane.width;
        const ptrdiff_t height = plane.height;
        const ptrdiff_t across = way.from_right ? -bytes : bytes;
        const ptrdiff_t down = way.from_bottom ? -stored->linesize[i] : stored->linesize[i];
        const ptrdiff_t x_step = way.swaps_axes ? down : across;
        const ptrdiff_t y_step = way.swaps_axes ? across : down;
        uint8_t *origin = stored->data[i] -
                          (way.from_right ? across * ((way.swaps_axes ? height : width) - 1) : 0) -
                          (way.from_bottom ? down * ((way.swaps_axes ? width : height) - 1) : 0);
        /* Narrow tiles keep the stored rows in the cache while their columns are copied. */
        const ptrdiff_t tile = way.swaps_axes ? TILE_SAMPLES : width;
        for (ptrdiff_t x = 0; x < width; x += tile) {
            for (ptrdiff_t y = 0; y < height; y++) {
                uint8_t *theirs = origin + x * x_step + y * y_step;
                uint8_t *ours = (uint8_t *)plane.samples + y * plane.stride_bytes + x * bytes;
                if (to_stored) {
                    copy_samples(theirs, x_step, ours, bytes, MIN(tile, width - x), bytes);
                } else {
                    copy_samples(ours, bytes, theirs, x_step, MIN(tile, width - x), bytes);
                }
            }
        }
    }
}
