/* The public calls that load a cascade. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "face/io/cascade_read.h"
#include "text/text.h"

enum {
    SNIFF_BYTES = 1024,
};

extern const unsigned char face_default_cascade[];
extern const size_t face_default_cascade_bytes;

/* Recognises files that are often mistaken for a cascade, where the XML parser's message would not
 * help. For any other file it leaves `status` and the message as they are. */
static clml_status explain_not_xml(const char *data, size_t size, clml_status status,
                                   clml_error *error)
{
    char head[SNIFF_BYTES + 1] = "";
    for (size_t i = 0; i < size_min(size, SNIFF_BYTES); i++) {
        head[i] = g_ascii_tolower(data[i]);
    }
    const size_t blank_bytes = strspn(head, " \t\r\n");
    if (blank_bytes == size) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the file is empty");
    }
    if (strstr(head, "<!doctype html") || strstr(head, "<html")) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "this is an HTML page, not a cascade: download the raw XML file instead");
    }
    if (g_str_has_prefix(head, "%yaml") || head[blank_bytes] == '{') {
        return FAIL(
            error, CLML_ERROR_UNSUPPORTED,
            "this is %s, but a cascade must be XML. If OpenCV wrote it, copy it to XML with "
            "cv2.FileStorage: `man facedetect` has the script, under EXAMPLES",
            head[0] == '%' ? "YAML" : "JSON");
    }
    if (blank_bytes < SNIFF_BYTES && !strchr(head, '<')) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not a cascade: the file is not XML");
    }
    return status;
}

static clml_status parse_file(input_source source, xml_document *out, clml_error *error)
{
    source.max_bytes = CASCADE_MAX_FILE_BYTES;
    g_auto(input_file) file = {0};
    TRY(input_open(&file, source, error));
    TRY(input_fill(&file, 2, error));
    /* Only UTF-16 needs converting, since all that counts in a cascade is ASCII. */
    const bool is_wide = !file.is_at_end && (memcmp(file.buffer.items, "\xFF\xFE", 2) == 0 ||
                                             memcmp(file.buffer.items, "\xFE\xFF", 2) == 0);
    g_autoptr(clml_bytes) text = NULL;
    TRY(is_wide ? text_read(&file, NULL, 0, &text, error) : input_take_all(&file, &text, error));
    const char *xml = (const char *)text->data;
    const clml_status status =
        text->size ? xml_parse(xml, text->size, out, error) : CLML_ERROR_MALFORMED;
    return status == CLML_ERROR_MALFORMED ? explain_not_xml(xml, text->size, status, error)
                                          : status;
}

static clml_status load(input_source source, clml_cascade **out, clml_error *error)
{
    g_auto(xml_document) document = {0};
    TRY(parse_file(source, &document, error));
    g_autoptr(clml_cascade) cascade = calloc(1, sizeof *cascade);
    if (!cascade) {
        return FAIL_MEMORY(error, "the cascade");
    }
    TRY(cascade_read(document.elements.items, cascade, error));
    for (uint32_t i = 0; i < cascade->info.stage_count; i++) {
        cascade_round_leaves(cascade, &cascade->stages[i]);
    }
    *out = g_steal_pointer(&cascade);
    return CLML_OK;
}

clml_status clml_cascade_decode(const void *xml, size_t size, clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    xml = size ? xml : "";
    REQUIRE(xml, error);
    return load((input_source){.data = xml, .size = size}, out, error);
}

clml_status clml_cascade_load(const char *path, clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return error_in_file(path, load((input_source){.path = path}, out, error), error);
}

clml_status clml_cascade_load_default(clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    return clml_cascade_decode(face_default_cascade, face_default_cascade_bytes, out, error);
}
