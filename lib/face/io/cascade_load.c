/* The public calls that load a cascade. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/file.h"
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

static clml_status parse_text(const char *data, size_t size, xml_document **out, clml_error *error)
{
    const clml_status status = xml_parse(data, size, out, error);
    return status == CLML_ERROR_MALFORMED ? explain_not_xml(data, size, status, error) : status;
}

/* Only UTF-16 needs converting, since all that counts in a cascade is ASCII. */
static clml_status parse_unpacked(const char *data, size_t size, xml_document **out,
                                  clml_error *error)
{
    if (size < 2 || (memcmp(data, "\xFF\xFE", 2) != 0 && memcmp(data, "\xFE\xFF", 2) != 0)) {
        return parse_text(data, size, out, error);
    }
    clml_bytes *text = NULL;
    TRY(text_load((input_source){.data = data, .size = size}, NULL, &text, error));
    const clml_status status = parse_text((const char *)text->data, text->size, out, error);
    clml_bytes_free(text);
    return status;
}

static clml_status parse_file(const char *data, size_t size, xml_document **out, clml_error *error)
{
    const input_source source = {.data = data, .size = size, .max_bytes = CASCADE_MAX_FILE_BYTES};
    clml_bytes *xml = NULL;
    TRY(input_load(source, &xml, error));
    const clml_status status = parse_unpacked((const char *)xml->data, xml->size, out, error);
    clml_bytes_free(xml);
    return status;
}

clml_status clml_cascade_decode(const void *xml, size_t size, clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size == 0) {
        return explain_not_xml("", 0, CLML_ERROR_MALFORMED, error);
    }
    REQUIRE(xml, error);
    if (size > CASCADE_MAX_FILE_BYTES) {
        return FAIL(error, CLML_ERROR_LIMIT, "the cascade has %zu bytes; the limit is %d", size,
                    CASCADE_MAX_FILE_BYTES);
    }
    xml_document *document = NULL;
    TRY(parse_file(xml, size, &document, error));
    clml_cascade *cascade = calloc(1, sizeof *cascade);
    const clml_status status = cascade ? cascade_read(xml_root(document), cascade, error)
                                       : FAIL_MEMORY(error, "the cascade");
    xml_destroy(document);
    if (status != CLML_OK) {
        clml_cascade_destroy(cascade);
        return status;
    }
    for (uint32_t i = 0; i < cascade->info.stage_count; i++) {
        cascade_round_leaves(cascade, &cascade->stages[i]);
    }
    *out = cascade;
    return CLML_OK;
}

clml_status clml_cascade_load(const char *path, clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    clml_bytes *xml = NULL;
    TRY(file_read(path, CASCADE_MAX_FILE_BYTES, &xml, error));
    const clml_status status = clml_cascade_decode(xml->data, xml->size, out, error);
    clml_bytes_free(xml);
    if (status != CLML_OK) {
        error_prefix(error, "%s", path);
    }
    return status;
}

clml_status clml_cascade_load_default(clml_cascade **out, clml_error *error)
{
    REQUIRE(out, error);
    return clml_cascade_decode(face_default_cascade, face_default_cascade_bytes, out, error);
}
