/* The files of OpenCV's old trainer: the info file of boxes, and the .vec file of samples. */
#include <stdlib.h>

#include "core/file.h"
#include "face/annotations/annotations.h"

enum {
    BOX_NUMBERS = 4,
    VEC_HEADER_BYTES = 12, /* The count, a sample's area, and 4 zeros. */
    VEC_AREA_AT = 4,
    VEC_ZEROS_AT = 8,
};

/* Takes `path count` off the line. A path may hold spaces, so it ends at the first field that
 * counts the boxes after it. */
static bool take_path(text_span *line, text_span *path)
{
    size_t left = span_count_fields(*line);
    *path = span_next_field(line);
    for (; left >= 2; left--) {
        const text_span field = span_next_field(line);
        size_t count = 0;
        if (span_read_count(field, &count) && size_mul(count, BOX_NUMBERS) == left - 2) {
            const bool is_quoted =
                span_length(*path) > 1 && *path->start == '"' && path->end[-1] == '"';
            *path = (text_span){path->start + is_quoted, path->end - is_quoted};
            return true;
        }
        path->end = field.end;
    }
    return false;
}

/* Gives the picture's name, or NULL if the line is not one of an info file. */
static char *take_name(text_span *line)
{
    text_span path;
    if (!take_path(line, &path)) {
        return NULL;
    }
    /* With a wrong count, a later number may pass for the count. */
    double number = 0;
    text_span last = {path.end, path.end};
    while (last.start > path.start && !g_ascii_isspace(last.start[-1])) {
        last.start--;
    }
    return annotations_number(last, &number) ? NULL : g_strndup(path.start, span_length(path));
}

bool info_sniff(const char *text)
{
    text_span line = text_next_filled_line(&(text_lines){.next = text});
    g_autofree char *name = take_name(&line);
    return file_has_picture_extension(name);
}

static clml_status read_line(clml_annotations *set, text_span line, const char *path, size_t number,
                             clml_error *error)
{
    g_autofree char *name = take_name(&line);
    if (!name) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "not a line of OpenCV's info file: a picture, a count, and x y width height "
                    "for each of that many boxes. For VOC and YOLO, give the folder");
    }
    size_t picture = 0;
    TRY(annotations_find_picture(set, name, path, &picture, error));
    for (size_t boxes = span_count_fields(line) / BOX_NUMBERS; boxes > 0; boxes--) {
        double at[BOX_NUMBERS];
        for (size_t i = 0; i < BOX_NUMBERS; i++) {
            const text_span field = span_next_field(&line);
            if (!annotations_number(field, &at[i])) {
                return FAIL(error, CLML_ERROR_MALFORMED, "\"%.*s\" is not a number",
                            (int)size_min(span_length(field), 40), field.start);
            }
        }
        const marked_box box = {picture,       "",   "line", number, at[0], at[1], at[0] + at[2],
                                at[1] + at[3], false};
        TRY(annotations_add_box(set, box, error));
    }
    return CLML_OK;
}

clml_status info_read(clml_annotations *set, const char *text, const char *path, clml_error *error)
{
    set->info.format = CLML_ANNOTATIONS_INFO;
    text_lines lines = {.next = text};
    for (text_span line; span_length(line = text_next_filled_line(&lines)) > 0;) {
        const clml_status status =
            *line.start == '#' ? CLML_OK : read_line(set, line, path, lines.number, error);
        if (status != CLML_OK) {
            error_prefix(error, "line %zu", lines.number);
            return status;
        }
    }
    return CLML_OK;
}

/* No text has 4 zeros there, even in UTF-32. */
bool vec_sniff(const clml_bytes *file)
{
    return file->size >= VEC_HEADER_BYTES &&
           read_unsigned(file->data + VEC_ZEROS_AT, 4, false) == 0;
}

clml_status vec_read(clml_annotations *set, const clml_bytes *file, const char *path,
                     const clml_annotations_options *options, clml_error *error)
{
    set->info.format = CLML_ANNOTATIONS_VEC;
    const size_t area = read_unsigned(file->data + VEC_AREA_AT, 4, false);
    if (area == 0 || area != (uint64_t)options->width * options->height) {
        return options->width == 0
                   ? FAIL(error, CLML_ERROR_ARGUMENT,
                          "a .vec file does not state its samples' width and height, so give them "
                          "with --size; each has %zu pixels",
                          area)
                   : FAIL(error, CLML_ERROR_ARGUMENT,
                          "each sample has %zu pixels, which is not the size %ux%u", area,
                          options->width, options->height);
    }
    /* The header's count is what was asked for, not what was written. */
    const size_t sample_bytes = size_add(1, size_mul(2, area));
    const size_t count = (file->size - VEC_HEADER_BYTES) / sample_bytes;
    if ((file->size - VEC_HEADER_BYTES) % sample_bytes != 0) {
        annotations_warn(set, "%s: sample %zu is cut short, and is left out", path, count + 1);
    }
    set->samples = malloc(count * area + 1);
    listed_picture *pictures = array_append(&set->pictures, count + 1, sizeof *pictures);
    if (!set->samples || !pictures) {
        return FAIL_MEMORY(error, "the samples");
    }
    set->pictures.count = count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *values = file->data + VEC_HEADER_BYTES + i * sample_bytes + 1;
        for (size_t pixel = 0; pixel < area; pixel++) {
            if (values[2 * pixel + 1] != 0) {
                return FAIL(error, CLML_ERROR_MALFORMED,
                            "sample %zu has a grey value outside 0 to 255", i + 1);
            }
            set->samples[i * area + pixel] = values[2 * pixel];
        }
        g_autofree char *name = g_strdup_printf("%s, sample %zu", path, i + 1);
        pictures[i].shown = (clml_annotated_picture){annotations_keep(set, name), options->width,
                                                     options->height, 0, NULL};
    }
    return CLML_OK;
}
