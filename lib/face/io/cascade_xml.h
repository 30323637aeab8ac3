/* The XML of OpenCV's FileStorage, or of annotations, as a tree of elements whose text is mostly
 * lists of numbers. */
#ifndef FACE_IO_CASCADE_XML_H
#define FACE_IO_CASCADE_XML_H

#include "core/error.h"
#include "core/sizes.h"

/* Elements lie in document order, so an element's descendants follow it directly. */
typedef struct xml_element {
    const char *name;
    const char *text; /* Without white space around it; "" if the element has children. */
    uint32_t descendant_count;
    uint32_t line;
} xml_element;

enum {
    XML_MAX_NAMES = 128
};

/* Declare it as `g_auto(xml_document) document = {0}`. */
typedef struct xml_document {
    array elements; /* xml_element; the first is the root. */
    char *names[XML_MAX_NAMES];
    size_t name_count;
    char *text; /* The elements' strings. It never moves. */
} xml_document;

/* Takes what OpenCV's parser takes, in any encoding that extends ASCII. Time and memory are bounded
 * whatever the input is. The root must be <opencv_storage>. */
clml_status xml_parse(const char *data, size_t size, xml_document *document, clml_error *error);
/* The same for well-formed XML with any root. An attribute becomes a child of its element. */
clml_status xml_parse_plain(const char *data, size_t size, xml_document *document,
                            clml_error *error);
void xml_destroy(xml_document *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(xml_document, xml_destroy)

/* The child after `child`, or the first if that is NULL. NULL at the end. */
const xml_element *xml_next(const xml_element *parent, const xml_element *child);
size_t xml_child_count(const xml_element *parent);

#define XML_FOR_EACH(child, parent)                                    \
    for (const xml_element *(child) = xml_next(parent, NULL); (child); \
         (child) = xml_next(parent, child))

/* The first child of that name, or NULL. */
const xml_element *xml_find(const xml_element *parent, const char *name);
/* The same, but it is an error unless there is exactly one. */
clml_status xml_require(const xml_element *parent, const char *name, const xml_element **out,
                        clml_error *error);

/* FAIL, with the element's line before the message. */
#define FAIL_AT(element, error, status, ...)                                                    \
    (error_record(error, status, __VA_ARGS__), error_prefix(error, "line %u", (element)->line), \
     (status))

/* Reads an element's numbers one after another, in any locale. */
typedef struct xml_numbers {
    const xml_element *element;
    const char *next;
} xml_numbers;

size_t xml_number_count(const xml_element *element);
/* Starts on an element that must hold exactly `count` numbers. */
clml_status xml_numbers_open(const xml_element *element, size_t count, xml_numbers *out,
                             clml_error *error);
/* `what` names the number in messages. The limits are inclusive. */
clml_status xml_read_integer(xml_numbers *numbers, const char *what, int64_t min, int64_t max,
                             int64_t *out, clml_error *error);
clml_status xml_read_float(xml_numbers *numbers, const char *what, double max_magnitude, float *out,
                           clml_error *error);

/* These read the single number in the child of that name. */
clml_status xml_child_integer(const xml_element *parent, const char *name, int64_t min, int64_t max,
                              int64_t *out, clml_error *error);
clml_status xml_child_float(const xml_element *parent, const char *name, double max_magnitude,
                            float *out, clml_error *error);

#endif
