/* Reads frames from a caller's source, or from YUV4MPEG2: a header line, then for each frame a line
 * and its planes. */
#include <clml/video.h>
#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"

enum {
    MAX_LINE_BYTES = 1024,
    MAX_CHROMA_SHIFT = 2,
    MAX_BIT_DEPTH = 16,
    MAX_PIXEL_BYTES = 8, /* Four planes of 16 bits. */
};

struct clml_video_reader {
    clml_video_info info;
    clml_video_source source;
    FILE *stream; /* NULL with a source. */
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

/* Deeper samples have tags such as 420p10 and mono12. */
static const chroma_layout *find_layout(const char *tag, uint32_t *bit_depth)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
        const size_t length = strlen(LAYOUTS[i].tag);
        if (g_ascii_strncasecmp(LAYOUTS[i].tag, tag, length) != 0) {
            continue;
        }
        const char *rest = tag + length;
        guint64 bits = CHAR_BIT;
        if (!*rest || g_ascii_string_to_unsigned(rest + (g_ascii_tolower(*rest) == 'p'), 10,
                                                 CHAR_BIT + 1, MAX_BIT_DEPTH, &bits, NULL)) {
            *bit_depth = bits;
            return &LAYOUTS[i];
        }
    }
    return NULL;
}

/* The plane's shape, without its samples. */
static clml_video_plane plane_of(const clml_video_info *video, size_t plane)
{
    const bool is_chroma = plane == 1 || plane == 2;
    const uint32_t width = ((video->width - 1) >> (is_chroma ? video->chroma_shift_x : 0)) + 1;
    const uint32_t height = ((video->height - 1) >> (is_chroma ? video->chroma_shift_y : 0)) + 1;
    return (clml_video_plane){NULL, width, height, (size_t)width << (video->bit_depth > CHAR_BIT)};
}

static size_t plane_bytes(clml_video_plane plane)
{
    return plane.stride_bytes * plane.height;
}

/* Checks the size of a frame, and sets frame_bytes. */
static clml_status measure_frame(clml_video_info *video, uint64_t max_pixels, clml_error *error)
{
    const uint64_t limit = MIN(max_pixels, PTRDIFF_MAX / MAX_PIXEL_BYTES);
    if ((uint64_t)video->width * video->height > limit) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "frames of %ux%u are past the limit of %" PRIu64 " pixels", video->width,
                    video->height, limit);
    }
    for (size_t i = 0; i < video->plane_count; i++) {
        video->frame_bytes += plane_bytes(plane_of(video, i));
    }
    return CLML_OK;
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
    /* Old versions of mjpegtools state the layout only in XYSCSS. */
    const char *tag = field_value(fields, "C", field_value(fields, "XYSCSS=", "420"));
    uint32_t bit_depth = 0;
    const chroma_layout *layout = find_layout(tag, &bit_depth);
    if (!layout) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "cannot read video in the format C%s, only 420, 411, 422, 444 and "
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
        .bit_depth = bit_depth,
    };
    return measure_frame(video, max_pixels, error);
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
    reader->info.frame_count = MAX(left, 0) / (reader->info.frame_bytes + strlen("FRAME\n"));
    return CLML_OK;
}

static clml_status read_source(clml_video_reader *reader, const clml_video_source *source,
                               uint64_t max_pixels, clml_error *error)
{
    if (source->width == 0 || source->height == 0 || !source->read ||
        (source->plane_count != 1 && source->plane_count != 3 && source->plane_count != 4) ||
        MAX(source->chroma_shift_x, source->chroma_shift_y) > MAX_CHROMA_SHIFT ||
        source->bit_depth < CHAR_BIT || source->bit_depth > MAX_BIT_DEPTH ||
        (unsigned)source->matrix > CLML_MATRIX_BT2020) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a source needs a size, 1, 3 or 4 planes of 8 to 16 bits, chroma shifts of up "
                    "to 2, a known matrix and a read function");
    }
    reader->source = *source;
    reader->info = (clml_video_info){
        .width = source->width,
        .height = source->height,
        .plane_count = source->plane_count,
        .chroma_shift_x = source->chroma_shift_x,
        .chroma_shift_y = source->chroma_shift_y,
        .range = source->range,
        .frames_per_second = source->frames_per_second,
        .bit_depth = source->bit_depth,
        .matrix = source->matrix,
        .frame_count = source->frame_count,
    };
    return measure_frame(&reader->info, max_pixels, error);
}

static clml_status create(const char *path, FILE *stream, const clml_video_source *source,
                          uint64_t max_pixels, clml_video_reader **out, clml_error *error)
{
    clml_video_reader *reader = calloc(1, sizeof *reader + strlen(path) + 1);
    if (!reader) {
        return FAIL_MEMORY(error, "a video reader");
    }
    memcpy(reader->name, path, strlen(path) + 1);
    reader->stream = stream || source ? stream : fopen(path, "rbe");
    reader->owns_stream = !stream && reader->stream;
    const clml_status status = source ? read_source(reader, source, max_pixels, error)
                                      : read_header(reader, max_pixels, error);
    if (status != CLML_OK) {
        error_prefix(error, "%s", path);
        clml_video_reader_destroy(reader);
        return status;
    }
    *out = reader;
    return CLML_OK;
}

clml_status clml_video_reader_create(const char *path, FILE *stream, uint64_t max_pixels,
                                     clml_video_reader **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return create(path, stream, NULL, max_pixels, out, error);
}

clml_status clml_video_reader_create_source(const char *name, const clml_video_source *source,
                                            uint64_t max_pixels, clml_video_reader **out,
                                            clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(name, error);
    REQUIRE(source, error);
    return create(name, NULL, source, max_pixels, out, error);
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

static void lay_out(frame_block *block, const clml_video_info *video, const char *line)
{
    uint8_t *samples = block->bytes + MAX_LINE_BYTES;
    const size_t length = strlen(line);
    block->frame = (clml_video_frame){.video = video,
                                      .encoded = {samples - length, length + video->frame_bytes}};
    memcpy(block->frame.encoded.data, line, length);
    for (size_t i = 0; i < video->plane_count; i++) {
        block->frame.planes[i] = plane_of(video, i);
        block->frame.planes[i].samples = samples;
        samples += plane_bytes(block->frame.planes[i]);
    }
}

static clml_status decode_frame(clml_video_reader *reader, frame_block *block, bool *has_ended,
                                clml_error *error)
{
    lay_out(block, &reader->info, "");
    clml_error cause = {0};
    const clml_status status =
        reader->source.read(reader->source.user, &block->frame, has_ended, &cause);
    return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s: %s", reader->name, cause.message);
}

static clml_status read_frame(clml_video_reader *reader, frame_block *block, clml_error *error)
{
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
    lay_out(block, video, line);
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
    FILE *stream = reader->stream;
    bool has_ended = stream && ungetc(getc(stream), stream) == EOF && !ferror(stream);
    clml_status status = CLML_OK;
    if (!has_ended) {
        *frame = *frame ? *frame
                        : malloc(sizeof(frame_block) + MAX_LINE_BYTES + reader->info.frame_bytes);
        if (!*frame) {
            return FAIL(error, CLML_ERROR_MEMORY, "%s: out of memory for a frame", reader->name);
        }
        status = stream ? read_frame(reader, (frame_block *)*frame, error)
                        : decode_frame(reader, (frame_block *)*frame, &has_ended, error);
    }
    if (has_ended || status != CLML_OK) {
        g_clear_pointer(frame, free);
    }
    return status;
}

void clml_video_frame_free(clml_video_frame *frame)
{
    free(frame);
}
