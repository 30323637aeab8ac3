#include "text/table_records.h"

#include <stdlib.h>

#include "core/error.h"
#include "text/table_split.h"

clml_status records_split(text_lines lines, char delimiter, record_extent extent, record_list *list,
                          clml_error *error)
{
    splitter with = {.list = list, .delimiter = delimiter, .line = lines.number};
    bool wants_more = extent != RECORDS_SAMPLE;
    text_span line;
    while ((wants_more || list->records.count < SAMPLE_ROWS) && text_next_line(&lines, &line)) {
        TRY(split_line(&with, &line, error));
        wants_more &= extent == RECORDS_ALL || with.open.line != 0 || with.open.filled == 0;
    }
    return split_finish(&with, error);
}

clml_status records_split_leniently(text_lines lines, char delimiter, record_list *list,
                                    clml_error *error)
{
    text_span line;
    for (size_t r = 0; r < SAMPLE_ROWS && text_next_line(&lines, &line); r++) {
        const record_list before = *list;
        splitter with = {.list = list, .delimiter = delimiter, .line = lines.number - 1};
        text_lines rest = lines;
        clml_status status = split_line(&with, &line, NULL);
        while (status == CLML_OK && with.open.line != 0 && text_next_line(&rest, &line)) {
            status = split_line(&with, &line, NULL);
        }
        if (status == CLML_ERROR_MEMORY) {
            return FAIL_MEMORY(error, "the table");
        }
        if (status == CLML_OK && with.open.line == 0) {
            lines = rest;
        } else {
            list->cells.text.count = before.cells.text.count;
            list->cells.starts.count = before.cells.starts.count;
            list->quoted.count = before.quoted.count;
        }
    }
    return CLML_OK;
}

clml_status records_parse(text_lines lines, char delimiter, record_extent extent, record_list *list,
                          clml_error *error)
{
    list->quote = '"';
    if (delimiter != '\t') {
        return records_split(lines, delimiter, extent, list, error);
    }
    const clml_status quoted = records_split(lines, delimiter, extent, list, NULL);
    if (quoted == CLML_ERROR_MEMORY) {
        return FAIL_MEMORY(error, "the table");
    }
    if (quoted == CLML_OK && !records_have_stray_quotes(list->long_records, list->joined_records)) {
        return CLML_OK;
    }
    records_free(list); /* This also sets `quote` to 0. */
    return records_split(lines, delimiter, extent, list, error);
}

size_t records_count_byte(text_span line, char byte)
{
    size_t count = 0;
    for (const char *at = line.start; at < line.end; at++) {
        count += *at == byte;
    }
    return count;
}

bool records_may_be_too_wide(text_lines lines, char delimiter)
{
    text_span line;
    for (size_t i = 0; i < SAMPLE_ROWS && text_next_line(&lines, &line); i++) {
        if (span_length(line) >= SPLIT_MAX_COLUMNS &&
            records_count_byte(line, delimiter) >= SPLIT_MAX_COLUMNS) {
            return true;
        }
    }
    return false;
}

void records_clear(record_list *list)
{
    list->cells.text.count = 0;
    list->cells.starts.count = 0;
    list->quoted.count = 0;
    list->records.count = 0;
}

void records_free(record_list *list)
{
    strings_free(&list->cells);
    free(list->quoted.items);
    free(list->records.items);
    *list = (record_list){0};
}
