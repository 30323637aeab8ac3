/* From rows to documents. One scan of the rows builds the documents if the columns' names say which
 * hold the text. Otherwise a scan before it finds the longest column. */
#include <stdlib.h>

#include "core/arena.h"
#include "core/ranks.h"
#include "lda/io/documents.h"
#include "lda/io/rows.h"

enum {
    CELLS_PER_CACHE_LINE = 8
};

typedef struct column_reader {
    row_visitor visitor;
    reader *in;
    const string_list *names;
    size_t longest; /* NO_COLUMN until it has been measured. */
    /* The rest is for one scan. */
    name_index index;
    column_choice chosen;
    arena memory;
    size_t threads;
    uint64_t *bytes;           /* For each thread, a padded row with each column's. */
    document_builder *builder; /* NULL if the scan measures the columns. */
} column_reader;

static void forget_scan(column_reader *c)
{
    g_clear_pointer(&c->builder, documents_destroy);
    name_index_free(&c->index);
    array_free(&c->chosen.text);
    array_free(&c->chosen.kept);
    arena_free(&c->memory);
}

static size_t find_if_there(const column_reader *c, const char *name)
{
    size_t column;
    return name_index_find(&c->index, name, &column, NULL) == CLML_OK ? column : NO_COLUMN;
}

/* The text columns are those asked for; else the model's, if all are there; else "text"; else the
 * longest, if that is known. */
static clml_status choose_text_columns(column_reader *c, clml_error *error)
{
    array *chosen = &c->chosen.text;
    TRY(columns_find(&c->index, c->in->options.text_columns, chosen, error));
    const string_list *trained = &c->in->settings.text_columns;
    for (size_t i = 0; !c->in->options.text_columns.count && i < strings_count(trained); i++) {
        const size_t column = find_if_there(c, strings_get(trained, i));
        if (column == NO_COLUMN) {
            chosen->count = 0;
            break;
        }
        TRY(columns_add(chosen, column, error));
    }
    const size_t named = find_if_there(c, "text");
    const size_t column = named != NO_COLUMN             ? named
                          : strings_count(c->names) == 1 ? 0
                                                         : c->longest;
    return chosen->count == 0 && column != NO_COLUMN ? columns_add(chosen, column, error) : CLML_OK;
}

static bool is_text_column(const column_reader *c, size_t column)
{
    for (size_t i = 0; i < c->chosen.text.count; i++) {
        if (columns_get(&c->chosen.text, i) == column) {
            return true;
        }
    }
    return false;
}

static bool is_table(clml_corpus_format format)
{
    return format == CLML_CORPUS_CSV || format == CLML_CORPUS_JSONL || format == CLML_CORPUS_ARFF;
}

/* The id column is the one asked for; else the model's, if it is there and holds no text; else
 * "id". */
static clml_status choose_id_column(column_reader *c, clml_error *error)
{
    const clml_corpus_options *options = &c->in->options;
    if (options->id_column) {
        return name_index_find(&c->index, options->id_column, &c->chosen.id, error);
    }
    const string_list *trained = &c->in->settings.id_column;
    const size_t column = is_table(options->format) && strings_count(trained) > 0
                              ? find_if_there(c, strings_get(trained, 0))
                              : NO_COLUMN;
    c->chosen.id =
        column == NO_COLUMN || is_text_column(c, column) ? find_if_there(c, "id") : column;
    return CLML_OK;
}

/* A classifier must not read its answers. */
static clml_status choose_label_column(column_reader *c, clml_error *error)
{
    const char *asked = c->in->options.label_column;
    size_t *label = &c->chosen.label;
    *label = c->in->trained_label ? find_if_there(c, c->in->trained_label) : NO_COLUMN;
    TRY(asked ? name_index_find(&c->index, asked, label, error) : CLML_OK);
    if (!is_text_column(c, *label)) {
        return CLML_OK;
    }
    *label = NO_COLUMN;
    return asked ? FAIL(error, CLML_ERROR_ARGUMENT,
                        "the column '%s' cannot be both the label and the text (--text-column)",
                        asked)
                 : CLML_OK;
}

static clml_status choose_columns(column_reader *c, clml_error *error)
{
    const clml_corpus_options *options = &c->in->options;
    TRY(name_index_build(c->names, &c->index, error));
    TRY(columns_find(&c->index, options->keep_columns, &c->chosen.kept, error));
    TRY(choose_text_columns(c, error));
    TRY(choose_id_column(c, error));
    return choose_label_column(c, error);
}

static void mark_wanted(const column_reader *c, bool *is_wanted)
{
    for (size_t column = 0; column < strings_count(c->names); column++) {
        is_wanted[column] =
            c->chosen.text.count == 0 || column == c->chosen.id || column == c->chosen.label;
    }
    for (size_t i = 0; i < c->chosen.text.count; i++) {
        is_wanted[columns_get(&c->chosen.text, i)] = true;
    }
    for (size_t i = 0; i < c->chosen.kept.count; i++) {
        is_wanted[columns_get(&c->chosen.kept, i)] = true;
    }
}

static uint64_t *bytes_of_thread(const column_reader *c, size_t thread)
{
    return c->bytes + thread * (strings_count(c->names) + CELLS_PER_CACHE_LINE);
}

static clml_status start_scan(row_visitor *visitor, const string_list *names, size_t threads,
                              clml_error *error)
{
    column_reader *c = (column_reader *)visitor;
    forget_scan(c);
    c->names = names;
    c->threads = threads;
    TRY(choose_columns(c, error));
    const bool is_measuring = c->chosen.text.count == 0;
    bool *is_wanted = arena_alloc(&c->memory, strings_count(names), sizeof *is_wanted);
    c->bytes = arena_alloc(&c->memory, is_measuring ? threads : 0,
                           (strings_count(names) + CELLS_PER_CACHE_LINE) * sizeof *c->bytes);
    TRY(arena_check(&c->memory, "the columns", error));
    mark_wanted(c, is_wanted);
    visitor->is_wanted = is_wanted;
    return is_measuring ? CLML_OK
                        : documents_create(c->in, &c->chosen, threads, &c->builder, error);
}

static clml_status visit_row(row_visitor *visitor, size_t thread, const text_span *cells,
                             clml_error *error)
{
    const column_reader *c = (const column_reader *)visitor;
    if (c->builder) {
        return documents_add(c->builder, thread, cells, error);
    }
    uint64_t *bytes = bytes_of_thread(c, thread);
    for (size_t column = 0; column < strings_count(c->names); column++) {
        const bool is_object =
            span_starts_with(cells[column], "{\""); /* Such as a post's author. */
        bytes[column] += is_object ? 0 : span_length(cells[column]);
    }
    return CLML_OK;
}

static clml_status collect_rows(row_visitor *visitor, size_t thread, clml_error *error)
{
    const column_reader *c = (const column_reader *)visitor;
    return c->builder ? documents_collect(c->builder, thread, error) : CLML_OK;
}

static clml_status choose_longest(column_reader *c)
{
    const size_t width = strings_count(c->names);
    for (size_t thread = 1; thread < c->threads; thread++) {
        for (size_t column = 0; column < width; column++) {
            c->bytes[column] += bytes_of_thread(c, thread)[column];
        }
    }
    TRY(ranks_sum(&c->in->ranks, c->bytes, width, CLML_UINT64, c->in->error));
    c->longest = c->chosen.id == 0 ? 1 : 0;
    for (size_t column = 0; column < width; column++) {
        if (column != c->chosen.id && c->bytes[column] > c->bytes[c->longest]) {
            c->longest = column;
        }
    }
    return CLML_OK;
}

/* The text columns' names, for the caller and for the model. */
static clml_status record_text_columns(const column_reader *c, bool has_header)
{
    reader *in = c->in;
    g_auto(array) joined = {0};
    for (size_t i = 0; i < c->chosen.text.count; i++) {
        const char *name = strings_get(c->names, columns_get(&c->chosen.text, i));
        const char *separator = joined.count && *name ? ", " : "";
        if (!array_add(&joined, separator, strlen(separator), 1) ||
            !array_add(&joined, name, strlen(name), 1)) {
            return FAIL_MEMORY(in->error, "a name");
        }
        if (!in->options.model) {
            in->settings.has_numbered_header |= has_header && *name && column_name_is_number(name);
            TRY(strings_add_text(&in->settings.text_columns, name, in->error));
        }
    }
    TRY(array_append(&joined, 1, 1) ? CLML_OK : FAIL_MEMORY(in->error, "a name"));
    in->corpus->info.text_columns = g_steal_pointer(&joined.items);
    return CLML_OK;
}

static clml_status record_id_column(const column_reader *c)
{
    reader *in = c->in;
    const char *name = strings_get(c->names, c->chosen.id);
    if (in->options.id_column && !in->options.model) {
        TRY(strings_add_text(&in->settings.id_column, name, in->error));
    }
    in->corpus->info.id_column = strdup(name);
    return in->corpus->info.id_column ? CLML_OK : FAIL_MEMORY(in->error, "a name");
}

static clml_status record_columns(const column_reader *c, bool has_header)
{
    clml_corpus *corpus = c->in->corpus;
    for (size_t i = 0; i < c->chosen.kept.count; i++) {
        TRY(strings_add_text(&corpus->column_names,
                             strings_get(c->names, columns_get(&c->chosen.kept, i)), c->in->error));
    }
    if (c->chosen.label != NO_COLUMN &&
        !(corpus->info.label_column = strdup(strings_get(c->names, c->chosen.label)))) {
        return FAIL_MEMORY(c->in->error, "a name");
    }
    if (!is_table(c->in->options.format)) {
        return CLML_OK;
    }
    corpus->info.has_header = has_header;
    TRY(record_text_columns(c, has_header));
    return c->chosen.id == NO_COLUMN ? CLML_OK : record_id_column(c);
}

static clml_status scan_alone(column_reader *c, row_source *source)
{
    reader *in = c->in;
    TRY(reader_advance(in, 0, 0, in->error));
    const clml_status status = source->scan(source, &c->visitor);
    TRY(in->text ? text_reader_check(in->text, status, in->error) : status);
    return reader_advance(in, 0, UINT64_MAX, in->error);
}

static clml_status scan(column_reader *c, row_source *source)
{
    const clml_status own = scan_alone(c, source);
    TRY(ranks_share_failure(&c->in->ranks, own, c->in->error));
    return own;
}

static clml_status build(column_reader *c, row_source *source)
{
    TRY(scan(c, source));
    if (!c->builder) {
        /* Notes below the table must not count towards a column's length. */
        TRY(source->extra_rows > 0 ? scan(c, source) : CLML_OK);
        TRY(choose_longest(c));
        TRY(scan(c, source));
    }
    TRY(record_columns(c, source->has_header));
    return documents_finish(c->builder, source->extra_rows);
}

clml_status columns_read(reader *in, row_source *source)
{
    column_reader c = {
        .visitor = {start_scan, visit_row, collect_rows, NULL}, .in = in, .longest = NO_COLUMN};
    const clml_status status = build(&c, source);
    forget_scan(&c);
    in->has_word_names = true;
    return status == CLML_OK ? shard_merge_vocabulary(in) : status;
}
