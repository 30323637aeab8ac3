/* Results as JSON, an object a line. */
#ifndef COMMON_JSON_LINE_H
#define COMMON_JSON_LINE_H

#include <clml/output.h>
#include <glib.h>
#include <jansson.h>
#include <stdio.h>

/* A string in which bytes that are not UTF-8 become U+FFFD. NULL gives null. */
json_t *json_line_text(const char *text);

/* What is not finite gives null. */
json_t *json_line_real(double value);

/* Sets `key`, such as "file". A name that is not UTF-8 is also given exactly, as "file_base64". */
void json_line_set_file(json_t *object, const char *key, const char *path);

/* These write the value and a line break, and free the value. The first gives real numbers the 15
 * digits of a double, and the others the 9 of a float. */
void json_line_write(clml_output *output, json_t *value);
void json_line_append(GString *text, json_t *object);
void json_line_print(FILE *stream, json_t *object);

#endif
