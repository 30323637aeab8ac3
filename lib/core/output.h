/* The state that output.c shares with output_csv.c. */
#ifndef CORE_OUTPUT_H
#define CORE_OUTPUT_H

#include <clml/output.h>
#include <locale.h>
#include <zlib.h>

#include "core/atomic_file.h"
#include "core/sizes.h"
#include "core/terminal.h"

struct clml_output {
    atomic_file file; /* Its path is NULL for a memory output. */
    uint32_t flags;
    terminal_presence terminal;
    z_stream gzip;   /* Its state is NULL unless the file is being compressed. */
    array buffer;    /* Bytes that have not been written yet. */
    array formatted; /* Room for the text of one printf. */
    locale_t c_locale;
    bool is_in_csv_row;
    int failure; /* The errno of the first failure, or 0. */
};

#endif
