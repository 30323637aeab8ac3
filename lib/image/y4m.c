/* YUV4MPEG2: a header line, then for each frame a line and its planes. */
#include <clml/video.h>
#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"

enum {
    MAX_LINE_BYTES = 1024,
    LIMITED_BLACK = 16,
    LIMITED_WHITE = 235,
};

struct clml_video_reader {
    clml_video_info info;
    FILE *stream;
    bool owns_stream;
    size_t frames_read;
    char header[MAX_LINE_BYTES + 1];
    char name[];
};

/* The FRAME line ends where the samples start, so that one write passes both on. */
typedef struct frame_block {
    clml_video_frame frame;
    uint8_t bytes[]; /* MAX_LINE_BYTES, then the samples. */
} frame_block;

typedef struct chroma_layout {
    const char *tag;
    uint32_t plane_count;
    uint32_t shift_x;
    uint32_t shift_y;
} chroma_layout;

static const chroma_layout LAYOUTS[] = {
    {"420", 3, 1, 1},      {"420jpeg", 3, 1, 1},  {"420mpeg2", 3, 1, 1},
    {"420paldv", 3, 1, 1}, {"411", 3, 2, 0},      {"422", 3, 1, 0},
    {"444", 3, 0, 0},      {"444alpha", 4, 0, 0}, {"mono", 1, 0, 0},
};

/* False if the stream ends first, or the line is too long. */
static bool read_line(FILE *stream, char line[MAX_LINE_BYTES + 1])
{
    line[0] = '\0';
    return fgets(line, MAX_LINE_BYTES + 1, stream) && g_str_has_suffix(line, "\n");
}

static bool starts_with_word(const char *line, const char *word)
{
    const size_t length = strlen(word);
    return g_str_has_prefix(line, word) && (line[length] == ' ' || line[length] == '\n');
}

/* As in FFmpeg, the last field with a tag counts. */
static const char *field_value(char *const *fields, const char *tag, const char *fallback)
{
    const char *value = fallback;
    for (char *const *field = fields + 1; *field; field++) {
        value = g_str_has_prefix(*field, tag) ? *field + strlen(tag) : value;
    }
    return value;
}

static clml_video_range parse_range(const char *text)
{
    if (g_ascii_strcasecmp(text, "FULL") == 0) {
        return CLML_RANGE_FULL;
    }
    return g_ascii_strcasecmp(text, "LIMITED") == 0 ? CLML_RANGE_LIMITED : CLML_RANGE_UNSTATED;
}

/* Such as "30000:1001". */
static double parse_rate(const char *text)
{
    char *colon = NULL;
    const guint64 frames = g_ascii_strtoull(text, &colon, 10);
    const guint64 seconds = *colon == ':' ? g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    return seconds > 0 ? (double)frames / (double)seconds : 0;
}

static const chroma_layout *find_layout(const char *tag)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
        if (g_ascii_strcasecmp(LAYOUTS[i].tag, tag) == 0) {
            return &LAYOUTS[i];
        }
    }
    return NULL;
}

/* The plane's shape, without its data. */
static clml_image plane_of(const clml_video_info *video, size_t plane)
{
    const uint32_t width = ((video->width - 1) >> (plane ? video->chroma_shift_x : 0)) + 1;
    const uint32_t height = ((video->height - 1) >> (plane ? video->chroma_shift_y : 0)) + 1;
    return (clml_image){NULL, width, height, width, CLML_PIXEL_GRAY8};
}

static size_t plane_bytes(clml_image plane)
{
    return (size_t)plane.width * plane.height;
}

static clml_status parse_header(char *line, uint64_t max_pixels, clml_video_info *video,
                                clml_error *error)
{
    g_auto(GStrv) fields = g_strsplit_set(line, " \n", -1);
    guint64 width = 0;
    guint64 height = 0;
    if (!g_ascii_string_to_unsigned(field_value(fields, "W", ""), 10, 1, INT32_MAX, &width, NULL) ||
        !g_ascii_string_to_unsigned(field_value(fields, "H", ""), 10, 1, INT32_MAX, &height,
                                    NULL)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the video's header has no valid width and height");
    }
    const uint64_t limit = MIN(max_pixels, PTRDIFF_MAX / 4); /* There are up to four planes. */
    if (width * height > limit) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "frames of %" PRIu64 "x%" PRIu64 " are past the limit of %" PRIu64 " pixels",
                    width, height, limit);
    }
    /* Old versions of mjpegtools state the layout only in XYSCSS. */
    const char *tag = field_value(fields, "C", field_value(fields, "XYSCSS=", "420"));
    const chroma_layout *layout = find_layout(tag);
    if (!layout) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "cannot read video in the format C%s, only 8-bit 420, 411, 422, 444 and "
                    "mono; give ffmpeg -pix_fmt yuv420p",
                    tag);
    }
    *video = (clml_video_info){
        .width = width,
        .height = height,
        .plane_count = layout->plane_count,
        .chroma_shift_x = layout->shift_x,
        .chroma_shift_y = layout->shift_y,
        .range = parse_range(field_value(fields, "XCOLORRANGE=", "")),
        .frames_per_second = parse_rate(field_value(fields, "F", "")),
        .header = {(uint8_t *)line, strlen(line)},
    };
    for (size_t i = 0; i < video->plane_count; i++) {
        video->frame_bytes += plane_bytes(plane_of(video, i));
    }
    return CLML_OK;
}

static clml_status read_header(clml_video_reader *reader, uint64_t max_pixels, clml_error *error)
{
    const bool is_complete = reader->stream && read_line(reader->stream, reader->header);
    if (!reader->stream || ferror(reader->stream)) {
        return FAIL(error, CLML_ERROR_IO, "%s", g_strerror(errno));
    }
    if (!starts_with_word(reader->header, "YUV4MPEG2")) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not a YUV4MPEG2 video");
    }
    if (!is_complete) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the video's header is cut off, or longer than %d bytes", MAX_LINE_BYTES);
    }
    TRY(parse_header(reader->header, max_pixels, &reader->info, error));
    /* A tiny file must not make the caller start a device and pin memory for huge frames. */
    struct stat file;
    const bool is_sized = fstat(fileno(reader->stream), &file) == 0 && S_ISREG(file.st_mode);
    const off_t left = is_sized ? file.st_size - ftello(reader->stream) : 0;
    if (left > 0 && (uint64_t)left < reader->info.frame_bytes) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "frame 0 is cut off: it takes %zu bytes, and %jd follow the header",
                    reader->info.frame_bytes, (intmax_t)left);
    }
    return CLML_OK;
}

clml_status clml_video_reader_create(const char *path, FILE *stream, uint64_t max_pixels,
                                     clml_video_reader **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    clml_video_reader *reader = calloc(1, sizeof *reader + strlen(path) + 1);
    if (!reader) {
        return FAIL_MEMORY(error, "a video reader");
    }
    memcpy(reader->name, path, strlen(path) + 1);
    reader->stream = stream ? stream : fopen(path, "rbe");
    reader->owns_stream = !stream && reader->stream;
    const clml_status status = read_header(reader, max_pixels, error);
    if (status != CLML_OK) {
        error_prefix(error, "%s", path);
        clml_video_reader_destroy(reader);
        return status;
    }
    *out = reader;
    return CLML_OK;
}

void clml_video_reader_destroy(clml_video_reader *reader)
{
    if (reader && reader->owns_stream) {
        fclose(reader->stream);
    }
    free(reader);
}

const clml_video_info *clml_video_reader_get_info(const clml_video_reader *reader)
{
    return reader ? &reader->info : NULL;
}

static clml_status read_frame(clml_video_reader *reader, frame_block *block, clml_error *error)
{
    if (!block) {
        return FAIL(error, CLML_ERROR_MEMORY, "%s: out of memory for a frame", reader->name);
    }
    const clml_video_info *video = &reader->info;
    uint8_t *samples = block->bytes + MAX_LINE_BYTES;
    char line[MAX_LINE_BYTES + 1];
    const bool has_marker = read_line(reader->stream, line) && starts_with_word(line, "FRAME");
    const size_t bytes = has_marker ? fread(samples, 1, video->frame_bytes, reader->stream) : 0;
    if (ferror(reader->stream)) {
        return FAIL(error, CLML_ERROR_IO, "%s: %s", reader->name, g_strerror(errno));
    }
    if (bytes < video->frame_bytes && feof(reader->stream)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "%s: frame %zu is cut off after %zu of %zu bytes",
                    reader->name, reader->frames_read, bytes, video->frame_bytes);
    }
    if (!has_marker) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "%s: frame %zu does not start with FRAME: the video is damaged", reader->name,
                    reader->frames_read);
    }
    const size_t length = strlen(line);
    block->frame =
        (clml_video_frame){.video = video, .encoded = {samples - length, length + bytes}};
    memcpy(block->frame.encoded.data, line, length);
    for (size_t i = 0; i < video->plane_count; i++) {
        block->frame.planes[i] = plane_of(video, i);
        block->frame.planes[i].data = samples;
        samples += plane_bytes(block->frame.planes[i]);
    }
    reader->frames_read++;
    return CLML_OK;
}

clml_status clml_video_read(clml_video_reader *reader, clml_video_frame **frame, clml_error *error)
{
    REQUIRE(frame, error);
    REQUIRE(reader, error);
    if (*frame && (*frame)->video != &reader->info) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the frame to reuse comes from another video");
    }
    const bool has_ended =
        ungetc(getc(reader->stream), reader->stream) == EOF && !ferror(reader->stream);
    if (!has_ended && !*frame) {
        *frame = malloc(sizeof(frame_block) + MAX_LINE_BYTES + reader->info.frame_bytes);
    }
    const clml_status status =
        has_ended ? CLML_OK : read_frame(reader, (frame_block *)*frame, error);
    if (has_ended || status != CLML_OK) {
        g_clear_pointer(frame, free);
    }
    return status;
}

void clml_video_frame_free(clml_video_frame *frame)
{
    free(frame);
}

clml_status clml_video_frame_to_gray(const clml_video_frame *frame, void *pixels, clml_error *error)
{
    REQUIRE(frame, error);
    REQUIRE(pixels, error);
    const uint8_t *samples = frame->planes[0].data;
    uint8_t *grey = pixels;
    const size_t count = plane_bytes(frame->planes[0]);
    if (frame->video->range == CLML_RANGE_FULL ||
        (frame->video->range == CLML_RANGE_UNSTATED && frame->video->plane_count == 1)) {
        memcpy(grey, samples, count);
        return CLML_OK;
    }
    /* The table rounds down, as FFmpeg does for 4:2:0. */
    uint8_t grey_of[UINT8_MAX + 1];
    for (int luma = 0; luma <= UINT8_MAX; luma++) {
        grey_of[luma] = (CLAMP(luma, LIMITED_BLACK, LIMITED_WHITE) - LIMITED_BLACK) * UINT8_MAX /
                        (LIMITED_WHITE - LIMITED_BLACK);
    }
    for (size_t i = 0; i < count; i++) {
        grey[i] = grey_of[samples[i]];
    }
    return CLML_OK;
}

static uint8_t byte_of(float value)
{
    return (uint8_t)CLAMP(value + 0.5f, 0, UINT8_MAX);
}

clml_status clml_video_frame_to_rgb(const clml_video_frame *frame, void *pixels, clml_error *error)
{
    REQUIRE(frame, error);
    REQUIRE(pixels, error);
    const clml_video_info *video = frame->video;
    const size_t count = plane_bytes(frame->planes[0]);
    /* The grey values wait at the end, where the colours reach each only after it was read. */
    uint8_t *rgb = pixels;
    uint8_t *grey = rgb + 2 * count;
    TRY(clml_video_frame_to_gray(frame, grey, error));
    const float gain = video->range == CLML_RANGE_FULL ? 1 : 255.0f / 224;
    const uint8_t *blues = video->plane_count > 1 ? frame->planes[1].data : NULL;
    const uint8_t *reds = frame->planes[2].data;
    for (size_t y = 0; y < video->height; y++) {
        const size_t row = (y >> video->chroma_shift_y) * frame->planes[1].width;
        for (size_t x = 0; x < video->width; x++) {
            const size_t at = row + (x >> video->chroma_shift_x);
            const float luma = *grey++;
            const float blue = blues ? gain * (float)(blues[at] - 128) : 0;
            const float red = blues ? gain * (float)(reds[at] - 128) : 0;
            *rgb++ = byte_of(luma + 1.402f * red);
            *rgb++ = byte_of(luma - 0.344f * blue - 0.714f * red);
            *rgb++ = byte_of(luma + 1.772f * blue);
        }
    }
    return CLML_OK;
}
