/* A folder as rows: one for each file, in the order of clml_list_files. */
#include <clml/file_list.h>
#include <stdlib.h>

#include "core/parallel.h"
#include "lda/io/batches.h"
#include "lda/io/rows.h"

enum {
    OPENING_BYTES = 4096 /* Opening a file takes about as long as splitting so much text. */
};

/* Entries of the list. Files are divided between ranks as if they were one text, with a byte
 * between them; `offset` is the first one's in that text. */
typedef struct file_batch {
    size_t first;
    size_t end;
    uint64_t offset;
} file_batch;

typedef struct folder {
    row_source source;
    reader *in;
    const char *path;
    string_list names;
    clml_file_list *files;
    text_range wanted; /* This rank reads the files that start in this range of bytes. */
    row_visitor *visitor;
    file_batch next;
    file_batch *batches; /* For each thread. */
} folder;

static uint64_t bytes_of(const clml_file_entry *entry)
{
    return entry->kind == CLML_FILE_REGULAR ? entry->size + 1 : 0;
}

static clml_status take_files(void *user, size_t thread, bool *is_last, clml_error *error)
{
    (void)error;
    folder *f = user;
    file_batch *own = &f->batches[thread];
    *own = f->next;
    for (uint64_t work = 0; own->end < f->files->count && work < BATCH_BYTES; own->end++) {
        const uint64_t bytes = bytes_of(&f->files->entries[own->end]);
        work += range_has(f->wanted, f->next.offset) ? bytes + OPENING_BYTES : 0;
        f->next.offset += bytes;
    }
    f->next.first = f->next.end = own->end;
    *is_last = own->end == f->files->count;
    return CLML_OK;
}

/* The id is the path below the folder, and the label is that path's folder. */
static clml_status visit_text(const folder *f, size_t thread, const clml_file_entry *entry,
                              const clml_bytes *text, clml_error *error)
{
    const char *start = (const char *)text->data;
    if (f->in->is_format_inferred) {
        TRY(sniff_refuse_markup((text_lines){.next = start}, entry->path,
                                "save it as plain text; or to take its markup as words, name the "
                                "format (--format folder)",
                                error));
    }
    g_autofree char *id = g_utf8_make_valid(entry->name, -1);
    const char *slash = strrchr(id, '/');
    const text_span cells[] = {span_of(id), {id, slash ? slash : id}, {start, start + text->size}};
    return f->visitor->row(f->visitor, thread, cells, error);
}

static clml_status read_file(const folder *f, size_t thread, const clml_file_entry *entry,
                             clml_error *error)
{
    g_autoptr(clml_bytes) text = NULL;
    const input_source source = {.path = entry->path, .max_bytes = f->in->options.max_bytes};
    TRY(text_load(source, f->in->options.encoding, &text, error));
    return error_in_file(entry->path, visit_text(f, thread, entry, text, error), error);
}

static clml_status read_files(void *user, size_t thread, clml_error *error)
{
    const folder *f = user;
    const file_batch *own = &f->batches[thread];
    uint64_t offset = own->offset;
    for (size_t i = own->first; i < own->end; i++) {
        const clml_file_entry *entry = &f->files->entries[i];
        if (entry->kind == CLML_FILE_REGULAR && range_has(f->wanted, offset)) {
            TRY(reader_advance(f->in, thread, offset, error));
            TRY(read_file(f, thread, entry, error));
        }
        offset += bytes_of(entry);
    }
    return CLML_OK;
}

static clml_status collect_files(void *user, size_t thread, clml_error *error)
{
    const folder *f = user;
    return error_in_file(f->path, f->visitor->collect(f->visitor, thread, error), error);
}

static clml_status scan(row_source *source, row_visitor *visitor)
{
    folder *f = (folder *)source;
    const reader *in = f->in;
    const uint64_t work = in->input_size + (uint64_t)f->files->count * OPENING_BYTES;
    const size_t threads =
        parallel_threads(MIN(work / BATCH_BYTES + 1, f->files->count), in->options.threads);
    f->visitor = visitor;
    f->batches = calloc(threads, sizeof *f->batches);
    TRY(f->batches ? CLML_OK : FAIL_MEMORY(in->error, "the reader"));
    TRY(error_in_file(f->path, visitor->start(visitor, &f->names, threads, in->error), in->error));
    return batches_run(&(batch_steps){take_files, read_files, collect_files, f}, threads,
                       in->error);
}

static void destroy(row_source *source)
{
    folder *f = (folder *)source;
    strings_free(&f->names);
    clml_file_list_free(f->files);
    free(f->batches);
    free(f);
}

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
        in->input_size += bytes_of(entry);
    }
    return CLML_OK;
}

clml_status folder_open(reader *in, const char *path, row_source **out)
{
    const folder blank = {.source = {scan, destroy, 0, false}, .in = in, .path = path};
    folder *f = duplicate_bytes(&blank, sizeof blank);
    *out = (row_source *)f;
    TRY(f ? rows_name_labelled(&f->names, in->error) : FAIL_MEMORY(in->error, "the reader"));
    const char *listed = strcmp(path, "-") == 0 ? "./-" : path;
    TRY(clml_list_files((clml_names){&listed, 1}, (clml_names){0}, false, &f->files, in->error));
    TRY(measure_files(in, f->files));
    f->wanted = shard_range(in, in->input_size);
    return CLML_OK;
}
