#include "facedetect/y4m.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "common/message.h"
#include "common/stream.h"

enum {
    LIMITED_BLACK = 16,
    LIMITED_WHITE = 235,
};

typedef struct chroma_layout {
    const char *tag;
    size_t plane_count;
    uint32_t shift_x;
    uint32_t shift_y;
} chroma_layout;

static const chroma_layout LAYOUTS[] = {
    {"420", 3, 1, 1},      {"420jpeg", 3, 1, 1},  {"420mpeg2", 3, 1, 1},
    {"420paldv", 3, 1, 1}, {"411", 3, 2, 0},      {"422", 3, 1, 0},
    {"444", 3, 0, 0},      {"444alpha", 4, 0, 0}, {"mono", 1, 0, 0},
};

bool y4m_is_next(FILE *stream)
{
    return stream_peek(stream) == 'Y';
}

/* False if the stream ends first, or the line is too long. */
static bool read_line(FILE *stream, y4m_line *line)
{
    line->text[0] = '\0';
    line->length = fgets(line->text, sizeof line->text, stream) ? strlen(line->text) : 0;
    return line->length > 0 && line->text[line->length - 1] == '\n';
}

static bool starts_with_word(const y4m_line *line, const char *word)
{
    const size_t length = strlen(word);
    return g_str_has_prefix(line->text, word) &&
           (line->text[length] == ' ' || line->text[length] == '\n');
}

/* As in FFmpeg, the last one counts. */
static const char *field_value(char *const *fields, const char *tag, const char *fallback)
{
    const char *value = fallback;
    for (char *const *field = fields + 1; *field; field++) {
        value = g_str_has_prefix(*field, tag) ? *field + strlen(tag) : value;
    }
    return value;
}

static y4m_range parse_range(const char *text)
{
    if (g_ascii_strcasecmp(text, "FULL") == 0) {
        return Y4M_RANGE_FULL;
    }
    return g_ascii_strcasecmp(text, "LIMITED") == 0 ? Y4M_RANGE_LIMITED : Y4M_RANGE_UNSTATED;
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

static size_t plane_bytes(const canvas *plane)
{
    return (size_t)plane->width * plane->height;
}

static void lay_out_planes(y4m_reader *reader, const chroma_layout *layout, uint32_t width,
                           uint32_t height)
{
    reader->plane_count = layout->plane_count;
    for (size_t i = 0; i < layout->plane_count; i++) {
        canvas *plane = &reader->planes[i];
        plane->channels = 1;
        plane->shift_x = i == 0 ? 0 : layout->shift_x;
        plane->shift_y = i == 0 ? 0 : layout->shift_y;
        plane->width = ((width - 1) >> plane->shift_x) + 1;
        plane->height = ((height - 1) >> plane->shift_y) + 1;
        reader->frame_bytes += plane_bytes(plane);
    }
}

static bool parse_header(y4m_reader *reader, uint64_t max_pixels, clml_error *error)
{
    g_auto(GStrv) fields = g_strsplit_set(reader->header.text, " \n", -1);
    guint64 width = 0;
    guint64 height = 0;
    if (!g_ascii_string_to_unsigned(field_value(fields, "W", ""), 10, 1, INT32_MAX, &width, NULL) ||
        !g_ascii_string_to_unsigned(field_value(fields, "H", ""), 10, 1, INT32_MAX, &height,
                                    NULL)) {
        return FAIL(error, "%s: the video's header has no valid width and height", reader->name);
    }
    const uint64_t limit = MIN(max_pixels, SIZE_MAX / Y4M_MAX_PLANES);
    if (width * height > limit) {
        return FAIL(
            error, "%s: frames of %" PRIu64 "x%" PRIu64 " are past the limit of %" PRIu64 " pixels",
            reader->name, width, height, limit);
    }
    /* Old versions of mjpegtools state the layout only in XYSCSS. */
    const char *tag = field_value(fields, "C", field_value(fields, "XYSCSS=", "420"));
    const chroma_layout *layout = find_layout(tag);
    if (!layout) {
        return FAIL(error,
                    "%s: cannot read video in the format C%s, only 8-bit 420, 411, 422, 444 and "
                    "mono; give ffmpeg -pix_fmt yuv420p",
                    reader->name, tag);
    }
    lay_out_planes(reader, layout, width, height);
    reader->range = parse_range(field_value(fields, "XCOLORRANGE=", ""));
    reader->frames_per_second = parse_rate(field_value(fields, "F", ""));
    return true;
}

/* Before a device is started, and memory is pinned, for frames that a file cannot hold. */
static bool check_first_frame(const y4m_reader *reader, clml_error *error)
{
    struct stat info;
    const bool is_sized = fstat(fileno(reader->stream), &info) == 0 && S_ISREG(info.st_mode);
    const off_t left = is_sized ? info.st_size - ftello(reader->stream) : 0;
    if (left > 0 && (uint64_t)left < reader->frame_bytes) {
        return FAIL(error, "%s: frame 0 is cut off: it takes %zu bytes, and %jd follow the header",
                    reader->name, reader->frame_bytes, (intmax_t)left);
    }
    return true;
}

bool y4m_open(y4m_reader *reader, FILE *stream, const char *path, uint64_t max_pixels,
              clml_error *error)
{
    *reader = (y4m_reader){.stream = stream, .name = stream_name(path)};
    const bool is_whole = read_line(stream, &reader->header);
    if (!starts_with_word(&reader->header, "YUV4MPEG2")) {
        return FAIL(error, "%s: neither an image nor YUV4MPEG2 video", reader->name);
    }
    if (!is_whole) {
        return FAIL(error, "%s: the video's header is cut off, or longer than %d bytes",
                    reader->name, Y4M_MAX_LINE_BYTES);
    }
    return parse_header(reader, max_pixels, error) && check_first_frame(reader, error);
}

bool y4m_has_ended(y4m_reader *reader)
{
    return stream_peek(reader->stream) == EOF && !ferror(reader->stream);
}

bool y4m_read_frame(y4m_reader *reader, y4m_line *line, uint8_t *frame, clml_error *error)
{
    const bool has_marker = read_line(reader->stream, line) && starts_with_word(line, "FRAME");
    const size_t bytes = has_marker ? fread(frame, 1, reader->frame_bytes, reader->stream) : 0;
    if (bytes == reader->frame_bytes) {
        reader->frames_read++;
        return true;
    }
    if (ferror(reader->stream)) {
        return FAIL(error, "%s: %s", reader->name, g_strerror(errno));
    }
    if (feof(reader->stream)) {
        return FAIL(error, "%s: frame %zu is cut off after %zu of %zu bytes", reader->name,
                    reader->frames_read, bytes, reader->frame_bytes);
    }
    return FAIL(error, "%s: frame %zu does not start with FRAME: the video is damaged",
                reader->name, reader->frames_read);
}

canvas y4m_plane(const y4m_reader *reader, uint8_t *frame, size_t plane)
{
    canvas view = reader->planes[plane];
    view.samples = frame;
    for (size_t i = 0; i < plane; i++) {
        view.samples += plane_bytes(&reader->planes[i]);
    }
    return view;
}

void y4m_to_grey(const y4m_reader *reader, const uint8_t *frame, uint8_t *grey)
{
    const size_t count = plane_bytes(&reader->planes[0]);
    if (reader->range == Y4M_RANGE_FULL ||
        (reader->range == Y4M_RANGE_UNSTATED && reader->plane_count == 1)) {
        memcpy(grey, frame, count);
        return;
    }
    /* It rounds down, as FFmpeg does for 4:2:0. */
    uint8_t grey_of[UINT8_MAX + 1];
    for (int luma = 0; luma <= UINT8_MAX; luma++) {
        grey_of[luma] = (CLAMP(luma, LIMITED_BLACK, LIMITED_WHITE) - LIMITED_BLACK) * UINT8_MAX /
                        (LIMITED_WHITE - LIMITED_BLACK);
    }
    for (size_t i = 0; i < count; i++) {
        grey[i] = grey_of[frame[i]];
    }
}
