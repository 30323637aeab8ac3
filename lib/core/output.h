/* The state of a clml_output, and the library's direct ways into its buffer. */
#ifndef CORE_OUTPUT_H
#define CORE_OUTPUT_H

#include <clml/output.h>
#include <locale.h>

#include "core/atomic_file.h"
#include "core/output_gzip.h"
#include "core/sizes.h"
#include "core/terminal.h"

struct clml_output {
    atomic_file file; /* Its path is NULL for a memory output. */
    uint32_t flags;
    terminal_presence terminal;
    bool is_gzipped;
    gzip_packer gzip;
    array buffer;    /* Bytes that have not been written yet. */
    array formatted; /* Room for the text of one printf. */
    locale_t c_locale;
    bool is_in_csv_row;
    int failure; /* The errno of the first failure, or 0. */
};

char *output_make_room(clml_output *output, size_t bytes);

/* Room for up to `bytes` of text that needs no escaping; NULL if the output is NULL or has failed.
 * The next call on the output is output_advance, with the end of what was put there. */
static inline char *output_reserve(clml_output *output, size_t bytes)
{
    if (!output || output->failure) {
        return NULL;
    }
    const array *buffer = &output->buffer;
    return bytes < buffer->capacity - buffer->count ? (char *)buffer->items + buffer->count
                                                    : output_make_room(output, bytes);
}

static inline void output_advance(clml_output *output, const char *end)
{
    output->buffer.count = (size_t)(end - (const char *)output->buffer.items);
}

/* Appends a memory output's text, which is escaped already, and packed if `output` is gzipped. */
void output_append_part(clml_output *output, clml_output *part);

#endif
