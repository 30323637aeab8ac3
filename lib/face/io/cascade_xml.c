#include "face/io/cascade_xml.h"

#include <expat.h>
#include <float.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "face/io/cascade_sanitize.h"
#include "face/model/cascade.h"

/* Expat keeps every open element, every distinct name and the whole of an unfinished tag, so each
 * has a limit. A cascade is 10 deep, with some 30 names and 10 elements a node. */
enum {
    MAX_DEPTH = 32,
    MAX_ELEMENTS = 12 * CASCADE_MAX_NODES,
    MAX_MARKUP_BYTES = 1 << 20,
    CHUNK_BYTES = 1 << 16,
    MAX_QUOTED_CHARS = 40,
    MAX_EXACT_DIGITS = 15,
};

typedef struct xml_builder {
    XML_Parser parser;
    xml_document *document;
    size_t open[MAX_DEPTH]; /* The elements that have not ended yet. */
    size_t depth;
    bool is_cascade;
    char *text_start; /* The text since the last tag. */
    char *text_end;
    clml_status status;
    clml_error *error;
} xml_builder;

static const char *intern_name(xml_document *document, const char *name)
{
    for (size_t i = 0; i < document->name_count; i++) {
        if (document->names[i][0] == name[0] && strcmp(document->names[i], name) == 0) {
            return document->names[i];
        }
    }
    return document->names[document->name_count++] = strdup(name);
}

static clml_status check_limit(size_t count, size_t limit, const char *what, clml_error *error)
{
    if (count >= limit) {
        return FAIL(error, CLML_ERROR_LIMIT, "the XML reaches the limit of %zu %s", limit, what);
    }
    return CLML_OK;
}

static clml_status open_element(xml_builder *builder, const char *name)
{
    xml_document *document = builder->document;
    clml_error *error = builder->error;
    if (builder->is_cascade && builder->depth == 0 && strcmp(name, "opencv_storage") != 0) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "not a cascade: the XML starts with <%.40s>, not <opencv_storage>", name);
    }
    TRY(check_limit(builder->depth, MAX_DEPTH, "levels of nesting", error));
    TRY(check_limit(document->name_count, XML_MAX_NAMES, "different element names", error));
    TRY(check_limit(document->elements.count, MAX_ELEMENTS, "elements", error));

    const char *kept_name = intern_name(document, name);
    xml_element *element = array_append(&document->elements, 1, sizeof *element);
    if (!kept_name || !element) {
        return FAIL_MEMORY(error, "the XML");
    }
    element->name = kept_name;
    element->line = (uint32_t)XML_GetCurrentLineNumber(builder->parser);
    builder->open[builder->depth++] = document->elements.count - 1;
    builder->text_end = builder->text_start;
    return CLML_OK;
}

static void XMLCALL on_end(void *user, G_GNUC_UNUSED const char *name)
{
    xml_builder *builder = user;
    if (builder->status != CLML_OK) {
        return; /* A stopped parser still ends an empty element. */
    }
    const array *elements = &builder->document->elements;
    const size_t index = builder->open[--builder->depth];
    xml_element *element = (xml_element *)elements->items + index;
    element->descendant_count = (uint32_t)(elements->count - index - 1);
    if (element->descendant_count > 0) {
        builder->text_end = builder->text_start;
    }
    *builder->text_end++ = '\0';
    element->text = g_strstrip(builder->text_start);
    builder->text_start = builder->text_end;
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    xml_builder *builder = user;
    memcpy(builder->text_end, text, (size_t)length);
    builder->text_end += length;
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes)
{
    xml_builder *builder = user;
    builder->status = open_element(builder, name);
    for (; builder->status == CLML_OK && *attributes; attributes += 2) {
        builder->status = open_element(builder, attributes[0]);
        on_text(builder, attributes[1], (int)strlen(attributes[1]));
        on_end(builder, attributes[0]);
    }
    if (builder->status != CLML_OK) {
        XML_StopParser(builder->parser, XML_FALSE);
    }
}

/* Without a DOCTYPE there are no entities to expand or to fetch. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    xml_builder *builder = user;
    builder->status = FAIL(builder->error, CLML_ERROR_MALFORMED, "the XML must not have a DOCTYPE");
    XML_StopParser(builder->parser, XML_FALSE);
}

static clml_status explain_failure(const xml_builder *builder)
{
    TRY(builder->status);
    const enum XML_Error code = XML_GetErrorCode(builder->parser);
    if (code == XML_ERROR_NO_MEMORY) {
        return FAIL_MEMORY(builder->error, "the XML");
    }
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        return FAIL(builder->error, CLML_ERROR_MALFORMED, "the file is cut short");
    }
    return FAIL(builder->error, CLML_ERROR_MALFORMED, "invalid XML: %s", XML_ErrorString(code));
}

static clml_status feed_parser(xml_builder *builder, const char *data, size_t size)
{
    XML_SetUserData(builder->parser, builder);
    XML_SetElementHandler(builder->parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder->parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder->parser, on_doctype);
    size_t fed = 0;
    size_t parsed = 0;
    do {
        const size_t chunk = size_min(size - fed, CHUNK_BYTES);
        if (XML_Parse(builder->parser, data + fed, (int)chunk, fed + chunk == size) !=
            XML_STATUS_OK) {
            return explain_failure(builder);
        }
        fed += chunk;
        const XML_Index position = XML_GetCurrentByteIndex(builder->parser);
        parsed = position < 0 ? parsed : (size_t)position;
        TRY(check_limit(fed - parsed, MAX_MARKUP_BYTES, "bytes in one tag", builder->error));
    } while (fed < size);
    return CLML_OK;
}

/* A NULL encoding is the one that the file states. */
static clml_status parse(const char *data, size_t size, const char *encoding, bool is_cascade,
                         xml_document *document, clml_error *error)
{
    /* The texts fit: each one's NUL takes the place of markup, and UTF-8 at most doubles them. */
    char *texts = document->text = malloc(size_add(size_mul(size, encoding ? 1 : 2), 1));
    XML_Parser parser = texts ? XML_ParserCreate(encoding) : NULL;
    if (!parser) {
        return FAIL_MEMORY(error, "the XML");
    }
    xml_builder builder = {
        parser,        document, .is_cascade = is_cascade, .text_start = texts, .text_end = texts,
        .error = error};
    const clml_status status = feed_parser(&builder, data, size);
    if (status != CLML_OK) {
        error_prefix(error, "line %lu", (unsigned long)XML_GetCurrentLineNumber(parser));
    }
    XML_ParserFree(parser);
    return status;
}

clml_status xml_parse(const char *data, size_t size, xml_document *document, clml_error *error)
{
    g_auto(arena) memory = {0};
    char *sanitized = arena_alloc(&memory, size_add(size, 1), 1);
    if (!sanitized) {
        return FAIL_MEMORY(error, "the XML");
    }
    memcpy(sanitized, data, size);
    return parse(sanitized, cascade_sanitize(sanitized, size), "UTF-8", true, document, error);
}

clml_status xml_parse_plain(const char *data, size_t size, xml_document *document,
                            clml_error *error)
{
    /* dlib always declares Latin-1, but writes the bytes of a file's name as they are. */
    const bool is_utf8 = g_utf8_validate_len(data, size, NULL);
    return parse(data, size, is_utf8 ? "UTF-8" : NULL, false, document, error);
}

void xml_destroy(xml_document *document)
{
    for (size_t i = 0; i < document->name_count; i++) {
        free(document->names[i]);
    }
    free(document->elements.items);
    free(document->text);
}

const xml_element *xml_next(const xml_element *parent, const xml_element *child)
{
    const xml_element *next = child ? child + child->descendant_count + 1 : parent + 1;
    return next <= parent + parent->descendant_count ? next : NULL;
}

size_t xml_child_count(const xml_element *parent)
{
    size_t count = 0;
    XML_FOR_EACH(child, parent)
    {
        count++;
    }
    return count;
}

static const xml_element *find_after(const xml_element *parent, const xml_element *child,
                                     const char *name)
{
    do {
        child = xml_next(parent, child);
    } while (child && strcmp(child->name, name) != 0);
    return child;
}

const xml_element *xml_find(const xml_element *parent, const char *name)
{
    return find_after(parent, NULL, name);
}

clml_status xml_require(const xml_element *parent, const char *name, const xml_element **out,
                        clml_error *error)
{
    *out = xml_find(parent, name);
    if (!*out) {
        return FAIL_AT(parent, error, CLML_ERROR_MALFORMED, "<%.40s> has no <%s>", parent->name,
                       name);
    }
    const xml_element *twin = find_after(parent, *out, name);
    if (twin) {
        return FAIL_AT(twin, error, CLML_ERROR_MALFORMED, "<%s> is given twice", name);
    }
    return CLML_OK;
}

/* XML allows no other characters up to the space than white space. */
static bool is_in_word(char c)
{
    return (unsigned char)c > ' ';
}

size_t xml_number_count(const xml_element *element)
{
    size_t count = 0;
    for (const char *c = element->text; *c; c++) {
        count += is_in_word(c[0]) && !is_in_word(c[1]);
    }
    return count;
}

clml_status xml_numbers_open(const xml_element *element, size_t count, xml_numbers *out,
                             clml_error *error)
{
    const size_t found = xml_number_count(element);
    if (found != count) {
        return FAIL_AT(element, error, CLML_ERROR_MALFORMED, "<%.40s> has %zu numbers, not %zu",
                       element->name, found, count);
    }
    *out = (xml_numbers){.element = element, .next = element->text};
    return CLML_OK;
}

/* Most of a cascade's numbers are whole, like "12" or "-1.", and strtod is slow on them. */
static double parse_number(const char *word, char **end)
{
    const char *digits = word + (*word == '-');
    const char *c = digits;
    int64_t whole = 0;
    while (g_ascii_isdigit(*c) && c - digits < MAX_EXACT_DIGITS) {
        whole = whole * 10 + (*c++ - '0');
    }
    /* OpenCV writes infinity as ".Inf". As a threshold, the largest float has the same effect. */
    if (*digits == '.' && g_ascii_strncasecmp(digits, ".Inf", strlen(".Inf")) == 0) {
        *end = (char *)digits + strlen(".Inf");
        return digits == word ? FLT_MAX : -FLT_MAX;
    }
    if (c == digits || is_in_word(c[*c == '.'])) {
        return g_ascii_strtod(word, end);
    }
    *end = (char *)c + (*c == '.');
    return digits == word ? (double)whole : -(double)whole;
}

static clml_status read_number(xml_numbers *numbers, const char *what, double *out,
                               clml_error *error)
{
    const char *word = numbers->next;
    while (*word && !is_in_word(*word)) {
        word++;
    }
    char *end = NULL;
    *out = parse_number(word, &end);
    if (end == word || is_in_word(*end) || !isfinite(*out)) {
        return FAIL_AT(numbers->element, error, CLML_ERROR_MALFORMED,
                       "%s is \"%.*s\", which is not a finite number", what,
                       (int)size_min(strcspn(word, " \t\r\n"), MAX_QUOTED_CHARS), word);
    }
    numbers->next = end;
    return CLML_OK;
}

clml_status xml_read_integer(xml_numbers *numbers, const char *what, int64_t min, int64_t max,
                             int64_t *out, clml_error *error)
{
    double value = 0;
    TRY(read_number(numbers, what, &value, error));
    if (value < (double)min || value > (double)max || value != (double)(int64_t)value) {
        return FAIL_AT(numbers->element, error, CLML_ERROR_MALFORMED,
                       "%s is %.12g, but must be a whole number from %" PRId64 " to %" PRId64, what,
                       value, min, max);
    }
    *out = (int64_t)value;
    return CLML_OK;
}

clml_status xml_read_float(xml_numbers *numbers, const char *what, double max_magnitude, float *out,
                           clml_error *error)
{
    double value = 0;
    TRY(read_number(numbers, what, &value, error));
    /* The largest float is written as 3.40282347e+38, which is a little more. */
    if (fabs(value) > max_magnitude * (1 + FLT_EPSILON / 8.0)) {
        return FAIL_AT(numbers->element, error, CLML_ERROR_LIMIT,
                       "%s is %g, past the limit of %g in magnitude", what, value, max_magnitude);
    }
    *out = (float)value;
    return CLML_OK;
}

static clml_status open_single(const xml_element *parent, const char *name, xml_numbers *out,
                               clml_error *error)
{
    const xml_element *child = NULL;
    TRY(xml_require(parent, name, &child, error));
    return xml_numbers_open(child, 1, out, error);
}

clml_status xml_child_integer(const xml_element *parent, const char *name, int64_t min, int64_t max,
                              int64_t *out, clml_error *error)
{
    xml_numbers numbers;
    TRY(open_single(parent, name, &numbers, error));
    return xml_read_integer(&numbers, name, min, max, out, error);
}

clml_status xml_child_float(const xml_element *parent, const char *name, double max_magnitude,
                            float *out, clml_error *error)
{
    xml_numbers numbers;
    TRY(open_single(parent, name, &numbers, error));
    return xml_read_float(&numbers, name, max_magnitude, out, error);
}
