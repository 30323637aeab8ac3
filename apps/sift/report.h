/* Results as text. */
#ifndef SIFT_REPORT_H
#define SIFT_REPORT_H

#include "sift/view.h"

/* A stream into memory, so that any thread can make a report before its turn to print; NULL on
 * failure. After report_end, the caller frees `*text` in any case. */
FILE *report_begin(char **text, size_t *bytes, clml_error *error);
bool report_end(FILE *stream, clml_error *error);

/* The JSON names `output` or, if that is NULL, holds the features. The table is a TSV file's, with
 * a last column for `path`. */
void report_features_json(FILE *stream, const view *input, const char *output);
void report_labelled_table(FILE *stream, const clml_bytes *table, const char *path);

#endif
