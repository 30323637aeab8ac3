/* Lists of file names, as --files-from takes. */
#include "core/error.h"
#include "core/file.h"
#include "text/text.h"

static clml_status split_list(text_span rest, bool is_null_separated, array *names,
                              clml_error *error)
{
    if (!is_null_separated && memchr(rest.start, '\0', span_length(rest))) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the list holds NUL bytes; add --null if they separate the names, or "
                    "--encoding if it is UTF-16");
    }
    while (rest.start < rest.end) {
        text_span name = {rest.start, rest.start};
        while (name.end < rest.end && !strchr(is_null_separated ? "" : "\r\n", *name.end)) {
            name.end++;
        }
        rest.start = name.end + (name.end < rest.end);
        while (!is_null_separated && name.end > name.start && g_ascii_isspace(name.end[-1])) {
            name.end--;
        }
        if (span_length(name) > 0 &&
            !(array_add(names, name.start, span_length(name), 1) && array_append(names, 1, 1))) {
            return FAIL_MEMORY(error, "the names");
        }
    }
    return CLML_OK;
}

/* A file name need not be UTF-8, so a list is converted only if its encoding is known. */
static clml_status read_list(input_source source, const char *encoding, bool is_null_separated,
                             array *names, clml_error *error)
{
    g_auto(input_file) file = {0};
    TRY(input_open(&file, source, error));
    TRY(input_fill(&file, TEXT_MARK_BYTES, error));
    g_autoptr(clml_bytes) list = NULL;
    TRY(encoding || text_encoding_by_mark(&file)
            ? text_read(&file, encoding, TEXT_ALLOWS_NUL, &list, error)
            : input_take_all(&file, &list, error));
    const text_span text = {(const char *)list->data, (const char *)list->data + list->size};
    return split_list(span_skip_mark(text), is_null_separated, names, error);
}

clml_status clml_input_read_names(const char *path, const char *encoding, bool is_null_separated,
                                  clml_bytes **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    const input_source source = input_source_of_argument(path, CLML_MAX_NAME_LIST_BYTES);
    g_auto(array) names = {0};
    const clml_status status = read_list(source, encoding, is_null_separated, &names, error);
    TRY(error_in_file(source.path, status, error));
    return bytes_adopt(g_steal_pointer(&names.items), names.count, out, error);
}
