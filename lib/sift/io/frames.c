/* The text formats of Lowe, COLMAP and VLFeat. Each gives a keypoint as a frame: its position, its
 * scale (half our size) and its angle in radians.
 *
 *           first pixel's centre   order    angle           descriptor
 *   Lowe    (0, 0)                 y, x     anticlockwise   ours, on seven lines
 *   COLMAP  (0.5, 0.5)             x, y     clockwise       ours
 *   VLFeat  (0, 0)                 x, y     clockwise       each cell's bins run the other way
 */
#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "sift/io/fields.h"
#include "sift/io/formats.h"

enum {
    HEADER_FIELDS = 2,
    FRAME_FIELDS = 4,
    RECORD_FIELDS = FRAME_FIELDS + CLML_SIFT_DESCRIPTOR_BYTES,
    CELL_BINS = 8,
    LOWE_VALUES_PER_LINE = 20, /* Bundler reads line by line, and takes no other wrapping. */
};

static const double RADIANS_PER_DEGREE = G_PI / 180;

/* What to add to our positions to get the file's. */
static double position_offset(clml_feature_format format, clml_sift_doubling doubling)
{
    return (format == CLML_FEATURES_COLMAP ? 0.5 : 0) -
           (doubling == CLML_SIFT_DOUBLING_OPENCV ? 0.25 : 0);
}

/* Maps the file's index to ours, and ours to the file's. */
static size_t descriptor_index(clml_feature_format format, size_t index)
{
    const size_t bin = index % CELL_BINS;
    return format == CLML_FEATURES_VLFEAT ? index - bin + (CELL_BINS - bin) % CELL_BINS : index;
}

static void write_record(const clml_features *features, size_t index, clml_feature_format format,
                         clml_output *out)
{
    const clml_keypoint *point = &features->keypoints[index];
    const uint8_t *descriptor = features->descriptors + index * CLML_SIFT_DESCRIPTOR_BYTES;
    const bool is_lowe = format == CLML_FEATURES_LOWE;
    const double offset = position_offset(format, features->doubling);
    const double degrees = is_lowe ? remainder(360.0 - point->angle, 360) : point->angle;

    char record[FRAME_FIELDS * FIELD_MAX_BYTES + CLML_SIFT_DESCRIPTOR_BYTES * sizeof " 255"];
    char *at = field_put_real(record, (is_lowe ? point->y : point->x) + offset, 4, ' ');
    at = field_put_real(at, (is_lowe ? point->x : point->y) + offset, 4, ' ');
    at = field_put_real(at, point->size / 2.0, 5, ' ');
    at = field_put_real(at, degrees * RADIANS_PER_DEGREE, 6, is_lowe ? '\n' : ' ');
    for (size_t i = 0; i < CLML_SIFT_DESCRIPTOR_BYTES; i++) {
        if (is_lowe && i % LOWE_VALUES_PER_LINE == 0) {
            *at++ = ' ';
        }
        const bool ends_line =
            i + 1 == CLML_SIFT_DESCRIPTOR_BYTES || (is_lowe && (i + 1) % LOWE_VALUES_PER_LINE == 0);
        at = field_put_byte(at, descriptor[descriptor_index(format, i)], ends_line ? '\n' : ' ');
    }
    clml_output_write_text(out, record, (size_t)(at - record));
}

void frames_write(const clml_features *features, clml_feature_format format, clml_output *out)
{
    if (format != CLML_FEATURES_VLFEAT) {
        clml_output_printf(out, "%zu %d\n", features->count, CLML_SIFT_DESCRIPTOR_BYTES);
    }
    for (size_t i = 0; i < features->count; i++) {
        write_record(features, i, format, out);
    }
}

/* Takes the words of the next line that has any. Returns their number, which may be above
 * RECORD_FIELDS though no more are stored; 0 at the end. */
static size_t take_line(text_lines *lines, text_span words[RECORD_FIELDS])
{
    size_t count = 0;
    text_span line;
    while (count == 0 && text_next_line(lines, &line)) {
        for (text_span word; span_length(word = span_next_field(&line)); count++) {
            if (count < RECORD_FIELDS) {
                words[count] = word;
            }
        }
    }
    return count;
}

clml_feature_format frames_recognise(text_lines lines, bool is_named_key)
{
    text_span words[RECORD_FIELDS];
    const size_t count = take_line(&lines, words);
    double number = 0;
    if (count > 0 && field_real(words[0], "", &number, NULL) != CLML_OK) {
        return CLML_FEATURES_AUTO;
    }
    if (is_named_key) {
        return CLML_FEATURES_LOWE;
    }
    if (count != HEADER_FIELDS) {
        return CLML_FEATURES_VLFEAT;
    }
    return take_line(&lines, words) == FRAME_FIELDS ? CLML_FEATURES_LOWE : CLML_FEATURES_COLMAP;
}

typedef struct frame_reader {
    const clml_feature_read_options *options;
    text_lines *lines;
    text_span rest; /* Of the current line. Lowe's records may wrap anywhere. */
    feature found;
    double frame[FRAME_FIELDS];
} frame_reader;

static clml_status read_field(frame_reader *reader, size_t position, text_span word,
                              clml_error *error)
{
    static const char *const names[] = {"the position", "the position", "the scale", "the angle"};
    if (position < FRAME_FIELDS) {
        return field_real(word, names[position], &reader->frame[position], error);
    }
    int32_t value = 0;
    TRY(field_whole(word, "a descriptor's value", 0, UINT8_MAX, &value, error));
    const size_t index = descriptor_index(reader->options->format, position - FRAME_FIELDS);
    reader->found.descriptor[index] = (uint8_t)value;
    return CLML_OK;
}

/* These two set *count to the record's fields, or to 0 at the end of the text. */
static clml_status read_wrapped_record(frame_reader *reader, size_t *count, clml_error *error)
{
    for (*count = 0; *count < RECORD_FIELDS; ++*count) {
        text_span word;
        while (!span_length(word = span_next_field(&reader->rest))) {
            if (!text_next_line(reader->lines, &reader->rest)) {
                return *count == 0 ? CLML_OK
                                   : FAIL(error, CLML_ERROR_MALFORMED,
                                          "the file ends in the middle of a keypoint");
            }
        }
        TRY(read_field(reader, *count, word, error));
    }
    return CLML_OK;
}

static clml_status read_line_record(frame_reader *reader, size_t *count, clml_error *error)
{
    text_span words[RECORD_FIELDS];
    *count = take_line(reader->lines, words);
    const bool is_frame = *count == FRAME_FIELDS && reader->options->allow_no_descriptors;
    if (*count != 0 && *count != RECORD_FIELDS && !is_frame) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "%zu values, but a keypoint has %d: x, y, scale, angle and its descriptor",
                    *count, RECORD_FIELDS);
    }
    for (size_t i = 0; i < *count; i++) {
        TRY(read_field(reader, i, words[i], error));
    }
    return CLML_OK;
}

static clml_status read_header(text_lines *lines, int32_t *promised, clml_error *error)
{
    text_span words[RECORD_FIELDS];
    if (take_line(lines, words) != HEADER_FIELDS) {
        return FAIL(error, CLML_ERROR_MALFORMED, "expected the number of keypoints, then 128");
    }
    int32_t length = 0;
    TRY(field_whole(words[0], "the number of keypoints", 0, INT32_MAX, promised, error));
    TRY(field_whole(words[1], "the descriptors' length", 0, INT32_MAX, &length, error));
    if (length != CLML_SIFT_DESCRIPTOR_BYTES) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "the descriptors have %d values, not 128",
                    length);
    }
    return CLML_OK;
}

clml_status frames_read(text_lines *lines, const clml_feature_read_options *options,
                        feature_list *list, clml_error *error)
{
    const bool has_header = options->format != CLML_FEATURES_VLFEAT;
    const bool is_lowe = options->format == CLML_FEATURES_LOWE;
    const double offset = position_offset(options->format, list->doubling);
    int32_t promised = 0;
    if (has_header) {
        TRY(read_header(lines, &promised, error));
    }
    frame_reader reader = {.options = options, .lines = lines, .rest = {lines->next, lines->next}};
    for (;;) {
        size_t count = 0;
        reader.found = (feature){0};
        TRY((is_lowe ? read_wrapped_record : read_line_record)(&reader, &count, error));
        if (count == 0) {
            break;
        }
        reader.found.keypoint = (clml_keypoint){
            .x = (float)(reader.frame[is_lowe ? 1 : 0] - offset),
            .y = (float)(reader.frame[is_lowe ? 0 : 1] - offset),
            .size = (float)(2 * reader.frame[2]),
            .angle =
                (float)(reader.frame[3] / (is_lowe ? -RADIANS_PER_DEGREE : RADIANS_PER_DEGREE)),
            .layer = options->flags & CLML_FEATURES_LAYER_BY_SCALE ? CLML_SIFT_LAYER_BY_SIZE : 0,
        };
        TRY(feature_list_add(list, &reader.found, error));
    }
    if (has_header && list->features.count != (size_t)promised) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the header promises %d keypoints, but the file holds %zu", promised,
                    list->features.count);
    }
    return CLML_OK;
}
