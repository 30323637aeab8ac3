/* Text of any format as rows of cells, which all threads read at once. Each thread takes a batch of
 * consecutive rows at a time, and the batches are then collected in the order of the input. */
#ifndef LDA_IO_ROWS_H
#define LDA_IO_ROWS_H

#include "lda/io/reader.h"

typedef struct row_visitor row_visitor;
struct row_visitor {
    /* Comes first, on the caller's thread. If it comes again, the rows so far are void. The names
     * last as long as the source. */
    clml_status (*start)(row_visitor *visitor, const string_list *names, size_t threads,
                         clml_error *error);
    /* The next row of a thread's batch, with a cell for each name. The source says in the message
     * where the row is. */
    clml_status (*row)(row_visitor *visitor, size_t thread, const text_span *cells,
                       clml_error *error);
    /* Ends that thread's batch. It runs for one batch at a time, on any thread. */
    clml_status (*collect)(row_visitor *visitor, size_t thread, clml_error *error);
    const bool *is_wanted; /* `start` sets it, for each column. Other cells may be left empty. */
};

typedef struct row_source row_source;
struct row_source {
    /* Visits this rank's rows. A format with a column "text" in every file does so only once. */
    clml_status (*scan)(row_source *source, row_visitor *visitor);
    void (*destroy)(row_source *source);
    /* So many of the last rows that the scan gave were notes below the table, or the like. Only a
     * first scan gives any. */
    size_t extra_rows;
    bool has_header;
};

/* Destroy `*out`, unless it is NULL, even if these fail. `names` are the columns that will be
 * looked for, and must outlast the source. */
clml_status text_rows_open(reader *in, row_source **out);
clml_status csv_rows_open(reader *in, const string_list *names, row_source **out);
clml_status jsonl_open(reader *in, const string_list *names, row_source **out);
clml_status arff_rows_open(reader *in, row_source **out);
clml_status arrow_rows_open(reader *in, row_source **out);
clml_status folder_open(reader *in, const char *path, row_source **out);

/* Appends "id", "label" and "text". */
clml_status rows_name_labelled(string_list *names, clml_error *error);

/* Gives a row to the visitor, and puts its line into the message of a failure. */
static inline clml_status rows_visit_line(row_visitor *visitor, size_t thread,
                                          const text_span *cells, size_t line, clml_error *error)
{
    const clml_status status = visitor->row(visitor, thread, cells, error);
    if (status != CLML_OK) {
        error_prefix(error, "line %zu", line);
    }
    return status;
}

/* columns.c. Collective. Sets the corpus's documents and its whole vocabulary. */
clml_status columns_read(reader *in, row_source *source);

#endif
