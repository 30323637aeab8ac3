/* Reads a table into blocks of packed cells. */
#include "core/error.h"
#include "mlp/io/reader.h"

static clml_status add_likely_names(reader *in, string_list *likely)
{
    const clml_names lists[] = {in->options.target_columns,  in->options.feature_columns,
                                in->options.ignore_columns,  in->options.keep_columns,
                                in->options.numeric_columns, in->options.categorical_columns,
                                in->options.date_columns};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        for (size_t n = 0; n < lists[l].count; n++) {
            const char *name = lists[l].items[n];
            size_t position;
            if (*name &&
                (!span_read_count(span_of(name), &position) || cell_is_year((double)position))) {
                TRY(strings_add_text(likely, name, in->error));
            }
        }
    }
    if (in->model && mlp_reading_mark(in->model, MLP_READING_HEADER)) {
        TRY(strings_copy(likely, &in->model->column_names, in->error));
        TRY(reader_trains(in) ? strings_copy(likely, &in->model->target_names, in->error)
                              : CLML_OK);
    }
    return CLML_OK;
}

static bool expects_decimal_comma(const reader *in)
{
    if (in->options.decimal_comma != CLML_CHOICE_DEFAULT) {
        return in->options.decimal_comma == CLML_CHOICE_YES;
    }
    return in->model && in->model->columns.count == 1 &&
           mlp_reading_mark(in->model, MLP_READING_DECIMAL_MARK) == ',';
}

static table_options choose_layout(const reader *in, const string_list *likely)
{
    const mlp_encoding *model = in->model;
    const bool has_first_rules = model && model->has_first_rules;
    return (table_options){
        .delimiter = in->options.delimiter,
        .header = in->options.header,
        .likely_names = likely,
        .has_decimal_comma = expects_decimal_comma(in),
        /* A model's only input may hold spaces. */
        .may_be_aligned = !model || model->columns.count > 1 || !strings_count(&model->reading) ||
                          mlp_reading_mark(model, MLP_READING_DELIMITER) == ' ',
        .leaves_out_notes = !(has_first_rules && reader_trains(in)),
        .has_no_numbered_header = has_first_rules && !mlp_reading_mark(model, MLP_READING_HEADER),
    };
}

/* This spares a second reading. A name that fits no column is reported once the roles are chosen.
 */
static void keep_spellings(reader *in, clml_names names)
{
    for (size_t n = 0, column; n < names.count; n++) {
        if (name_index_find(&in->columns, names.items[n], &column, NULL) == CLML_OK) {
            in->packing.columns[column].keeps_spelling = true;
        }
    }
}

/* A cell is listed as missing by its text or by its plain value, so every reading counts. */
static clml_status list_missing_values(reader *in, clml_error *error)
{
    const size_t READINGS = 3;
    const string_list *missing = &in->set->encoding.missing;
    double *values = arena_alloc(&in->memory, READINGS * strings_count(missing), sizeof *values);
    TRY(arena_check(&in->memory, "the missing cells", error));
    size_t count = 0;
    for (size_t m = 0; m < strings_count(missing); m++) {
        const char *cell = strings_get(missing, m);
        count += mlp_read_plain_number(span_of(cell), &values[count]);
        count += cell_read_number(cell, '.', &values[count]);
        count += cell_read_number(cell, ',', &values[count]);
    }
    in->packing.listed_values = values;
    in->packing.listed_count = count;
    return CLML_OK;
}

static clml_status start_rows(const table *first_rows, void *user, clml_error *error)
{
    (void)first_rows;
    reader *in = user;
    name_index_free(&in->columns);
    TRY(name_index_build(&in->sheet.names, &in->columns, error));
    const size_t threads = in->frame ? arrow_table_threads(in->frame, in->options.threads)
                                     : text_pass_threads(in->text, in->options.threads);
    TRY(rows_start_packing(in, threads, error));
    keep_spellings(in, in->options.keep_columns);
    keep_spellings(in, in->options.categorical_columns);
    if (in->options.task == CLML_TASK_CLASSIFY) {
        keep_spellings(in, in->options.target_columns);
    }
    return list_missing_values(in, error);
}

static clml_status pack_batch(const table *rows, const text_block *block, void *user,
                              clml_error *error)
{
    return rows_pack(user, rows, table_height(rows), block->thread, error);
}

static clml_status collect_rows(const text_block *block, void *user, clml_error *error)
{
    return rows_collect(user, block->thread, error);
}

static clml_status scan_lines(reader *in, text_range wanted)
{
    const table_visitor visitor = {.rows = pack_batch,
                                   .collect = collect_rows,
                                   .user = in,
                                   .thread_limit = in->options.threads};
    if (reader_is_named(in)) {
        return named_table_scan(&in->named, &visitor, in->error);
    }
    return in->frame ? arrow_table_scan(in->frame, NULL, &visitor, in->error)
                     : table_scan(&in->sheet, wanted, &visitor, in->error);
}

clml_status csv_scan(reader *in)
{
    return scan_lines(in, TEXT_ALL);
}

clml_status csv_scan_last_row(reader *in)
{
    return scan_lines(in, (text_range){in->sheet.row_lines.end - 1, in->sheet.row_lines.end});
}

/* A model takes it for a file with commas and a header. */
static clml_status read_known(reader *in, const string_list *names, size_t rows)
{
    in->sheet = (table){.has_header = true, .delimiter = ',', .row_count = rows};
    TRY(strings_copy(&in->sheet.names, names, in->error));
    TRY(start_rows(NULL, in, in->error));
    TRY(csv_scan(in));
    return in->collected_rows == rows ? CLML_OK : rows_fail_changed(in);
}

static clml_status read_text(reader *in)
{
    g_auto(string_list) likely = {0};
    TRY(add_likely_names(in, &likely));
    const table_options options = choose_layout(in, &likely);
    const table_visitor visitor = {.start = start_rows,
                                   .rows = in->is_paged ? NULL : pack_batch,
                                   .collect = collect_rows,
                                   .user = in,
                                   .thread_limit = in->options.threads};
    return table_read((text_lines){.reader = in->text}, &options, &visitor, &in->sheet, in->error);
}

clml_status csv_read(reader *in)
{
    TRY(in->frame             ? read_known(in, &in->frame->names, in->frame->row_count)
        : reader_is_named(in) ? read_known(in, &in->named.names, in->named.row_count)
                              : read_text(in));
    rows_end_packing(in);
    in->row_count = in->sheet.row_count;
    in->set->info.has_header = in->sheet.has_header;
    in->set->info.title_rows = in->sheet.title_rows;
    in->set->info.notes_line = in->sheet.notes_line;
    in->set->info.delimiter = in->sheet.delimiter;
    return CLML_OK;
}
