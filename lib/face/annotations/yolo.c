/* YOLO's text file for one picture, and its lists of class names. */
#include <math.h>

#include "face/annotations/annotations.h"

enum {
    BOX_NUMBERS = 4,
    MAX_SHARE = 2, /* A box may reach outside, but a number above this must be in pixels. */
};

static bool is_yaml(const char *path)
{
    return span_has_listed_suffix(span_of(path), ".yaml|.yml");
}

bool yolo_is_class_file(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return is_yaml(name) || span_has_listed_suffix(span_of(name), ".names|.labels") ||
           span_is_listed(span_of(name), "classes.txt");
}

/* Takes one item off `rest`: `name` or `3: name`, perhaps in quotes, up to one of `ends`. */
static clml_status take_item(const char **rest, const char *ends, string_list *names,
                             clml_error *error)
{
    const char *c = *rest;
    const char *key = c + (*c == '\'' || *c == '"');
    const text_span digits = {key, key + strspn(key, "0123456789")};
    const char *colon = digits.end + (key != c && *digits.end == *c);
    size_t number = 0;
    if (*colon == ':' && span_read_count(digits, &number)) {
        if (number != strings_count(names)) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "`names` has class %zu where %zu should come; list them in order from 0",
                        number, strings_count(names));
        }
        c = colon + 1 + strspn(colon + 1, " \t");
    }
    const char *quote = *c == '\'' || *c == '"' ? strchr(c + 1, *c) : NULL;
    const char *end = quote ? quote : c;
    while (*end && !strchr(ends, *end) && !(g_ascii_isspace(*end) && end[1] == '#')) {
        end++;
    }
    *rest = end;
    return strings_add_span(
        names, quote ? (text_span){c + 1, quote} : span_trim((text_span){c, end}), error);
}

static const char *skip_blanks_and_comments(const char *c)
{
    while (g_ascii_isspace(*c) || *c == '#') {
        c += *c == '#' ? strcspn(c, "\r\n") : 1;
    }
    return c;
}

/* What follows `names:`: a list or a map, in brackets or with an item a line. */
static clml_status read_yaml_names(const char *c, string_list *names, clml_error *error)
{
    c = skip_blanks_and_comments(c);
    if (*c == '[' || *c == '{') {
        do {
            c = skip_blanks_and_comments(c + 1);
            TRY(strchr("]}", *c) ? CLML_OK : take_item(&c, ",]}", names, error));
            c = skip_blanks_and_comments(c);
        } while (*c == ',');
        return CLML_OK;
    }
    while (*c && (c[-1] == ' ' || c[-1] == '\t' || g_str_has_prefix(c, "- "))) {
        c += *c == '-' ? 1 + strspn(c + 1, " \t") : 0;
        TRY(take_item(&c, "\r\n", names, error));
        c = skip_blanks_and_comments(c);
    }
    return CLML_OK;
}

clml_status yolo_read_classes(const char *path, yolo_classes *classes, clml_error *error)
{
    g_autoptr(clml_bytes) text = NULL;
    TRY(annotations_read_text((input_source){.path = path}, &text, error));
    text_lines lines = {.next = (const char *)text->data};
    for (text_span line; span_length(line = text_next_filled_line(&lines)) > 0;) {
        if (!is_yaml(path)) {
            TRY(strings_add_span(&classes->names, line, error));
        } else if (span_starts_with(line, "names:") && strings_count(&classes->names) == 0) {
            TRY(read_yaml_names(line.start + strlen("names:"), &classes->names, error));
        } else if (span_starts_with(line, "kpt_shape:")) {
            classes->has_keypoints = true;
        }
    }
    return CLML_OK;
}

bool yolo_sniff(const char *text)
{
    text_span line = text_next_filled_line(&(text_lines){.next = text});
    size_t count = 0;
    for (double number; annotations_number(span_next_field(&line), &number);) {
        count++;
    }
    return count > BOX_NUMBERS;
}

/* A centre and a size, or the corners of a polygon. A last number on its own is a score. */
static clml_status read_shape(text_span rest, bool has_keypoints, marked_box *box,
                              clml_error *error)
{
    const size_t count = span_count_fields(rest);
    if (count < BOX_NUMBERS) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "YOLO needs a class and 4 numbers, but the line has %zu fields", count + 1);
    }
    const bool is_polygon = count > BOX_NUMBERS + 1 && !has_keypoints;
    double first[BOX_NUMBERS] = {0};
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < (is_polygon ? count / 2 * 2 : BOX_NUMBERS); i++) {
        const text_span field = span_next_field(&rest);
        double *value = &first[i % BOX_NUMBERS];
        if (!annotations_number(field, value) || fabs(*value) > MAX_SHARE) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "\"%.*s\" lies outside the picture or is no number; YOLO has shares of the "
                        "picture, from 0 to 1",
                        (int)size_min(span_length(field), 40), field.start);
        }
        low[i % 2] = fmin(low[i % 2], *value);
        high[i % 2] = fmax(high[i % 2], *value);
    }
    box->left = is_polygon ? low[0] : first[0] - first[2] / 2;
    box->top = is_polygon ? low[1] : first[1] - first[3] / 2;
    box->right = is_polygon ? high[0] : first[0] + first[2] / 2;
    box->bottom = is_polygon ? high[1] : first[1] + first[3] / 2;
    return CLML_OK;
}

static clml_status read_line(clml_annotations *set, text_span line, const yolo_classes *classes,
                             marked_box box, clml_error *error)
{
    const text_span field = span_next_field(&line);
    double number = 0;
    if (!annotations_number(field, &number) || number < 0 || number > UINT32_MAX ||
        number != floor(number)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "\"%.*s\" is not the number of a YOLO class",
                    (int)size_min(span_length(field), 40), field.start);
    }
    const size_t name_count = strings_count(&classes->names);
    g_autofree char *digits = g_strdup_printf("%zu", (size_t)number);
    box.class_name = name_count ? strings_get_or_null(&classes->names, (size_t)number) : digits;
    if (!box.class_name) {
        return FAIL(error, CLML_ERROR_MALFORMED, "class %s is unknown: %s names only 0 to %zu",
                    digits, classes->path, name_count - 1);
    }
    TRY(read_shape(line, classes->has_keypoints, &box, error));
    return annotations_add_box(set, box, error);
}

clml_status yolo_read(clml_annotations *set, const char *text, const yolo_classes *classes,
                      size_t picture, clml_error *error)
{
    text_lines lines = {.next = text};
    for (text_span line; span_length(line = text_next_filled_line(&lines)) > 0;) {
        const marked_box box = {picture, .unit = "line", .number = lines.number};
        const clml_status status =
            *line.start == '#' ? CLML_OK : read_line(set, line, classes, box, error);
        if (status != CLML_OK) {
            error_prefix(error, "line %zu", lines.number);
            return status;
        }
    }
    return CLML_OK;
}
