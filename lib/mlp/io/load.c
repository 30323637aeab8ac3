/* From a file's bytes to a dataset, in any format. */
#include <stdlib.h>

#include "core/error.h"
#include "core/options.h"
#include "core/ranks.h"
#include "mlp/io/reader.h"
#include "mlp/model/model.h"
#include "text/json_reader.h"

enum {
    STRIP_INPUTS = 16 /* A cache line of each row. */
};

OPTIONS_DEFINE(clml_dataset_options, CLML_DATASET_OPTIONS_INIT, time_column);

clml_status reader_check_width(reader *in, size_t width)
{
    TRY(dataset_check_shape(in->row_count, width, in->error));
    if (width == 0 || in->row_count == 0) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "there are no %s", width ? "rows" : "inputs");
    }
    if (in->model && !mlp_takes_only_numbers(in->model)) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "the model has categories or dates, so it needs a table");
    }
    if (in->model && in->model->columns.count != width) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "a row has %zu inputs, but the model has %zu",
                    width, in->model->columns.count);
    }
    in->width = width;
    return CLML_OK;
}

clml_status reader_allocate_values(reader *in, size_t width)
{
    TRY(reader_check_width(in, width));
    return array_extend(&in->values, in->is_paged ? width : in->row_count * width, sizeof(float))
               ? CLML_OK
               : FAIL_MEMORY(in->error, "the rows");
}

clml_status reader_add_target(reader *in, text_span cell, size_t column, size_t line)
{
    if (column == 0) {
        TRY(table_start_row(&in->sheet, line, in->error));
    }
    return strings_add_span(&in->sheet.cells, cell, in->error);
}

static clml_status check_options(const clml_dataset_options *options, clml_error *error)
{
    if (!clml_dataset_format_name(options->format) || (unsigned)options->task > CLML_TASK_REGRESS ||
        (unsigned)options->header > CLML_CHOICE_NO ||
        (unsigned)options->decimal_comma > CLML_CHOICE_NO ||
        !clml_date_order_name(options->date_order) ||
        (unsigned char)options->delimiter > INT8_MAX ||
        options->flags & ~(CLML_DATASET_UNSCALED | CLML_DATASET_KEEP_CASE | CLML_DATASET_RESUME |
                           CLML_DATASET_IN_ORDER)) {
        return FAIL(
            error, CLML_ERROR_ARGUMENT,
            "format, task, header, decimal_comma, date_order, delimiter or flags is out of range");
    }
    if (options->flags & CLML_DATASET_RESUME && !options->model) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "CLML_DATASET_RESUME needs a model");
    }
    if (options->validation_fraction != CLML_DATASET_AUTO_VALIDATION &&
        !(options->validation_fraction >= 0 && options->validation_fraction < 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the validation fraction must be from 0 to below 1");
    }
    return CLML_OK;
}

/* Options that the format cannot honour are refused, not ignored. */
static clml_status set_format(reader *in, clml_dataset_format format)
{
    const clml_dataset_options *options = &in->options;
    const clml_names lists[] = {options->target_columns,
                                options->feature_columns,
                                options->ignore_columns,
                                options->keep_columns,
                                options->numeric_columns,
                                options->categorical_columns,
                                options->missing_cells,
                                options->date_columns,
                                {&options->group_column, options->group_column != NULL},
                                {&options->time_column, options->time_column != NULL}};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        if (lists[l].count && !format_is_table(format)) {
            return FAIL(in->error, CLML_ERROR_ARGUMENT,
                        "only tables have named columns and spellings of missing cells, and this "
                        "is read as %s",
                        clml_dataset_format_name(format));
        }
        TRY(options_check_names(lists[l], in->error));
    }
    if (options->labels_path && format != CLML_DATASET_IDX) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "only idx has a file of labels, and this is read as %s",
                    clml_dataset_format_name(format));
    }
    in->set->info.format = format;
    return CLML_OK;
}

/* JSON has no comments or Markdown fences, but the JSON reader is the one to say so. */
static bool is_meant_as_json(text_lines lines)
{
    text_lines rest = lines;
    const text_span first = text_next_filled_line(&rest);
    return json_sniff(span_length(first) > 0 && strchr("/#`", *first.start) ? rest : lines);
}

static clml_status open_named(reader *in, text_lines lines)
{
    const clml_dataset_format format = in->set->info.format;
    if (in->options.delimiter || in->options.header == CLML_CHOICE_NO) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "a delimiter or header goes with csv, and this is read as %s (--format)",
                    clml_dataset_format_name(format));
    }
    TRY((format == CLML_DATASET_ARFF ? arff_table_open : json_table_open)(lines, &in->named,
                                                                          in->error));
    if (in->named.needs_case && !in->model) {
        in->options.flags |= CLML_DATASET_KEEP_CASE;
        in->set->encoding.keeps_case = true;
    }
    return dataset_check_shape(in->named.row_count, in->named.columns.count, in->error);
}

static clml_status read_text(reader *in)
{
    const text_lines lines = {.reader = in->text};
    clml_dataset_format format = in->options.format;
    if (format == CLML_DATASET_AUTO) {
        format = libsvm_sniff(lines) ? CLML_DATASET_LIBSVM : CLML_DATASET_CSV;
        format = fann_sniff(lines) ? CLML_DATASET_FANN : format;
        format = is_meant_as_json(lines) ? CLML_DATASET_JSONL : format;
        format = arff_sniff(lines) ? CLML_DATASET_ARFF : format;
    }
    TRY(set_format(in, format));
    if (format_is_table(format)) {
        TRY(format == CLML_DATASET_CSV ? CLML_OK : open_named(in, lines));
        return roles_read(in); /* A later step may read its text again. */
    }
    TRY(format == CLML_DATASET_FANN ? fann_read(in) : libsvm_read(in));
    if (!in->is_paged) {
        TRY(text_reader_check(in->text, CLML_OK, in->error));
        g_clear_pointer(&in->text, text_reader_free);
    }
    return CLML_OK;
}

static clml_status read_file(reader *in, input_source source)
{
    in->is_paged =
        in->ranks.count > 1 && source.path && g_file_test(source.path, G_FILE_TEST_IS_REGULAR);
    source.max_bytes = in->options.max_bytes;
    TRY(input_open(&in->file, source, in->error));
    TRY(input_fill(&in->file, IDX_MAGIC_BYTES, in->error));
    if (in->options.format == CLML_DATASET_IDX ||
        (in->options.format == CLML_DATASET_AUTO && idx_sniff(&in->file))) {
        TRY(set_format(in, CLML_DATASET_IDX));
        return idx_read(in);
    }
    TRY(text_reader_open(&in->file, in->options.encoding, &in->text, in->error));
    return read_text(in);
}

static clml_status read_frame(reader *in)
{
    const clml_dataset_options *options = &in->options;
    /* A model that is resumed may have been trained on a file. */
    if ((options->format && !format_is_table(options->format)) ||
        (!(options->flags & CLML_DATASET_RESUME) &&
         (options->format > CLML_DATASET_CSV || options->encoding || options->delimiter ||
          options->header == CLML_CHOICE_NO))) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "a format, an encoding, a delimiter and a header go with files, not Arrow");
    }
    TRY(set_format(in, CLML_DATASET_CSV));
    in->set->is_from_frame = true;
    return roles_read(in);
}

static clml_status measure_values(reader *in, const row_block *block, size_t strip, void *user,
                                  clml_error *error)
{
    (void)user;
    (void)error;
    const size_t first = strip * STRIP_INPUTS;
    const size_t count = size_min(STRIP_INPUTS, in->width - first);
    moments seen[STRIP_INPUTS];
    memcpy(seen, in->set->input_moments + first, count * sizeof *seen);
    for (size_t row = block->first_row; row < block->first_row + block->count; row++) {
        if (reader_is_training(in, row)) {
            moments_add_row(seen, reader_values(in, row) + first, count);
        }
    }
    memcpy(in->set->input_moments + first, seen, count * sizeof *seen);
    return CLML_OK;
}

static clml_status put_values(reader *in, const row_block *block, size_t thread, void *user,
                              clml_error *error)
{
    (void)thread;
    (void)user;
    (void)error;
    for (size_t row = block->first_row; row < block->first_row + block->count; row++) {
        dataset_put_inputs(in->set, in->places[row], reader_values(in, row));
    }
    return CLML_OK;
}

/* The formats whose inputs are plain numbers, and whose sheet holds the targets. */
static clml_status pack_targets(reader *in)
{
    in->skips_values = true;
    TRY(rows_start_packing(in, 1, in->error));
    /* These targets cannot be packed again, and a lone one may be a class. */
    if (table_width(&in->sheet) == 1) {
        in->packing.columns[0].keeps_spelling = true;
    }
    TRY(in->is_paged ? CLML_OK : rows_take_sheet(in, in->row_count));
    strings_free(&in->sheet.cells);
    array_free(&in->sheet.rows);
    TRY(profile_sheet(in));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        in->profiles[c].mark = '.';
        TRY(columns_add(&in->targets, c, in->error));
    }
    return CLML_OK;
}

static clml_status encode_values(reader *in)
{
    clml_dataset *set = in->set;
    TRY(dataset_allocate_inputs(set, in->width, in->error));
    in->skips_values = false;
    const size_t strips = set->encoding.columns.count ? 0 : size_div_up(in->width, STRIP_INPUTS);
    TRY(rows_visit_columns(in, strips, measure_values, NULL));
    const scaling usual = set->info.format == CLML_DATASET_IDX ? SCALING_PIXELS : SCALING_INPUT;
    TRY(dataset_describe_inputs(set, reader_scaling(in, usual), in->error));
    TRY(rows_visit_blocks(in, rows_threads(in), put_values, NULL));
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        TRY(dataset_add_column(set, reader_column_name(in, c), CLML_COLUMN_TARGET, in->error));
    }
    return CLML_OK;
}

clml_status reader_encode(reader *in)
{
    TRY(targets_read(in));
    return format_is_table(in->set->info.format) ? encode_table(in) : encode_values(in);
}

static clml_status read_all(reader *in, input_source source)
{
    in->set->encoding.task = in->options.task;
    if (in->options.model) {
        in->model = &in->options.model->encoding;
        TRY(mlp_encoding_copy(&in->set->encoding, in->model, in->error));
    }
    in->set->encoding.keeps_case |= (in->options.flags & CLML_DATASET_KEEP_CASE) != 0;
    TRY(in->frame ? read_frame(in) : read_file(in, source));
    TRY(format_is_table(in->set->info.format) ? CLML_OK : pack_targets(in));
    return in->options.folds ? folds_encode(in) : reader_encode(in);
}

static clml_status load(input_source source, const arrow_table *frame,
                        const clml_dataset_options *options, clml_dataset **out, clml_error *error)
{
    reader *in = &(reader){.options = CLML_DATASET_OPTIONS_INIT, .error = error, .frame = frame};
    TRY(options_read(&in->options, options, "clml_dataset_options", error));
    TRY(check_options(&in->options, error));
    TRY(ranks_read(in->options.ranks, &in->ranks, error));
    TRY(folds_check_options(&in->options, &in->ranks, error));
    in->options.max_bytes =
        MIN(in->options.max_bytes ? in->options.max_bytes : SIZE_MAX, CLML_DATASET_MAX_BYTES);
    in->set = calloc(1, sizeof *in->set);
    if (!in->set) {
        return FAIL_MEMORY(in->error, "the dataset");
    }
    clml_status status = read_all(in, source);
    if (in->text) {
        status = text_reader_check(in->text, status, in->error);
    }
    input_close(&in->file);
    text_reader_free(in->text);
    name_index_free(&in->columns);
    table_free(&in->sheet);
    named_table_free(&in->named);
    rows_free(in);
    free(in->targets.items);
    free(in->features.items);
    free(in->values.items);
    free(in->idx_labels.items);
    arena_free(&in->memory);
    return error_in_file(source.path, dataset_finish(in->set, status, out), error);
}

clml_status clml_dataset_decode(const void *data, size_t size, const clml_dataset_options *options,
                                clml_dataset **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    data = size ? data : "";
    REQUIRE(data, error);
    return load((input_source){.data = data, .size = size}, NULL, options, out, error);
}

clml_status clml_dataset_load(const char *path, const clml_dataset_options *options,
                              clml_dataset **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    return load((input_source){.path = path}, NULL, options, out, error);
}

clml_status clml_dataset_read_arrow(struct ArrowArrayStream *stream,
                                    const clml_dataset_options *options, clml_dataset **out,
                                    clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(stream, error);
    arrow_table frame = {0};
    clml_status status = arrow_table_read(stream, CLML_DATASET_MAX_ROWS, &frame, error);
    status = status == CLML_OK ? load((input_source){0}, &frame, options, out, error) : status;
    arrow_table_free(&frame);
    return status;
}
