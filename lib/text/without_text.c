/* Stands in for text_reader.c and names.c in a build without the feature `text`. No text can be
 * read then, so nothing reaches the functions that look into one. */
#include "core/error.h"
#include "text/names.h"

clml_status text_check_feature(clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "text", "ICU and Jansson");
}

clml_status text_read(input_file *file G_GNUC_UNUSED, const char *encoding G_GNUC_UNUSED,
                      text_flags flags G_GNUC_UNUSED, clml_bytes **out, clml_error *error)
{
    *out = NULL;
    return text_check_feature(error);
}

const char *text_encoding_by_mark(const input_file *file G_GNUC_UNUSED)
{
    return NULL;
}

const char *text_reader_at(text_reader *text G_GNUC_UNUSED, size_t offset G_GNUC_UNUSED)
{
    return "";
}

text_span text_normalize(text_span text, normalization rule G_GNUC_UNUSED,
                         char buffer[NAME_KEY_BYTES] G_GNUC_UNUSED)
{
    return text;
}

bool name_spans_equal(text_span a, text_span b)
{
    return span_equal(a, b);
}
