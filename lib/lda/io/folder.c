/* A folder as a table, with a row for each file in the order of clml_list_files. */
#include <clml/file_list.h>
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "lda/io/reader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_file_list, clml_file_list_free)

/* The id is the path below the folder, and the label is that path's folder. */
static clml_status add_names(table *sheet, const char *relative, clml_error *error)
{
    g_autofree char *id = g_utf8_make_valid(relative, -1);
    const char *slash = strrchr(id, '/');
    TRY(strings_add_text(&sheet->cells, id, error));
    return strings_add(&sheet->cells, id, slash ? (size_t)(slash - id) : 0, error);
}

static clml_status add_file(reader *in, const clml_file_entry *entry, table *sheet)
{
    TRY(table_start_row(sheet, 1, in->error));
    TRY(add_names(sheet, entry->name, in->error));
    g_autoptr(clml_bytes) text = NULL;
    const input_source source = {.path = entry->path, .max_bytes = in->options.max_bytes};
    TRY(text_load(source, in->options.encoding, &text, in->error));
    const clml_status status =
        in->is_format_inferred
            ? sniff_refuse_markup((text_lines){.next = (char *)text->data}, entry->path,
                                  "save it as plain text; or to take its markup as words, name the "
                                  "format (--format folder)",
                                  in->error)
            : CLML_OK;
    TRY(error_in_file(entry->path, status, in->error));
    return strings_add(&sheet->cells, (char *)text->data, text->size, in->error);
}

/* Files are divided between ranks as if they were one text, with a byte between them. */
static clml_status measure_files(reader *in, const clml_file_list *files)
{
    in->input_size = 0;
    for (size_t i = 0; i < files->count; i++) {
        const clml_file_entry *entry = &files->entries[i];
        if (entry->cause) {
            return FAIL(in->error, CLML_ERROR_IO, "%s: %s", entry->path, g_strerror(entry->cause));
        }
        if (entry->is_given && entry->kind != CLML_FILE_FOLDER) {
            return FAIL(in->error, CLML_ERROR_IO, "%s: not a folder", entry->path);
        }
        in->input_size += entry->kind == CLML_FILE_REGULAR ? entry->size + 1 : 0;
    }
    return CLML_OK;
}

clml_status folder_read(reader *in, const char *path, table *sheet)
{
    TRY(text_rows_name_labelled(sheet, in->error));
    const char *folder = strcmp(path, "-") == 0 ? "./-" : path;
    g_autoptr(clml_file_list) files = NULL;
    TRY(clml_list_files((clml_names){&folder, 1}, (clml_names){0}, false, &files, in->error));
    TRY(measure_files(in, files));
    /* This rank reads the files that start in its range of bytes. */
    const text_range wanted = shard_range(in, in->input_size);
    uint64_t offset = 0;
    for (size_t i = 0; i < files->count; i++) {
        const clml_file_entry *entry = &files->entries[i];
        if (entry->kind == CLML_FILE_REGULAR) {
            TRY(range_has(wanted, offset) ? add_file(in, entry, sheet) : CLML_OK);
            offset += entry->size + 1;
            TRY(reader_report(in, 0, 0));
        }
    }
    return CLML_OK;
}
