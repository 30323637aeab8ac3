/* A folder as a table: a row for each file, in the order of the names' bytes. Links are followed,
 * and each folder is visited once. */
#include <errno.h>
#include <fts.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/progress.h"
#include "lda/io/reader.h"

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* What systems leave in folders unasked. */
static bool is_hidden(const FTSENT *entry)
{
    const char *name = entry->fts_name;
    return entry->fts_level > 0 && (name[0] == '.' || strcmp(name, "__MACOSX") == 0 ||
                                    g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
                                    g_ascii_strcasecmp(name, "desktop.ini") == 0);
}

/* The id is the path below the folder, and the label is that path's folder. */
static clml_status add_names(table *sheet, const char *relative, clml_error *error)
{
    char *id = g_utf8_make_valid(relative, -1);
    const char *slash = strrchr(id, '/');
    clml_status status = strings_add(&sheet->cells, id, strlen(id), error);
    if (status == CLML_OK) {
        status = strings_add(&sheet->cells, id, slash ? (size_t)(slash - id) : 0, error);
    }
    g_free(id);
    return status;
}

static clml_status add_file(reader *in, const FTSENT *entry, table *sheet)
{
    const char *relative = entry->fts_path + entry->fts_pathlen + 1;
    for (const FTSENT *part = entry; part->fts_level > 0; part = part->fts_parent) {
        relative -= part->fts_namelen + 1;
    }
    TRY(table_start_row(sheet, 1, in->error));
    TRY(add_names(sheet, relative, in->error));
    clml_bytes *text;
    TRY(text_load(entry->fts_path, in->options.encoding, in->options.max_bytes, &text, in->error));
    clml_status status =
        in->is_format_inferred
            ? sniff_refuse_markup((text_lines){.next = (char *)text->data}, entry->fts_path,
                                  "save it as plain text; or to take its markup as words, name the "
                                  "format (--format folder)",
                                  in->error)
            : CLML_OK;
    if (status == CLML_OK) {
        status = strings_add(&sheet->cells, (char *)text->data, text->size, in->error);
    } else {
        error_prefix(in->error, "%s", entry->fts_path);
    }
    clml_bytes_free(text);
    return status;
}

static clml_status fail_to_list(reader *in, const char *what, int cause)
{
    return cause == ENOMEM ? FAIL_MEMORY(in->error, "a folder's list of files")
                           : FAIL(in->error, CLML_ERROR_IO, "%s: %s", what, g_strerror(cause));
}

typedef struct visits {
    char *root;         /* Without links. */
    word_table folders; /* By device and inode. */
} visits;

/* Whether a link leads to a folder that the walk also reaches under its own name, which is then the
 * one for its ids and labels. */
static clml_status is_shortcut(reader *in, const visits *seen, const FTSENT *entry, bool *is_so)
{
    struct stat own;
    *is_so = false;
    if (entry->fts_level == 0 || lstat(entry->fts_path, &own) != 0 || !S_ISLNK(own.st_mode)) {
        return CLML_OK;
    }
    char *target = realpath(entry->fts_path, NULL);
    if (!target) {
        return fail_to_list(in, entry->fts_path, errno);
    }
    const size_t length = strlen(seen->root);
    *is_so = strncmp(target, seen->root, length) == 0 && target[length] == '/' &&
             !strstr(target + length, "/.");
    free(target);
    return CLML_OK;
}

static clml_status enter_folder(reader *in, FTS *tree, FTSENT *entry, visits *seen)
{
    const uint64_t identity[] = {entry->fts_statp->st_dev, entry->fts_statp->st_ino};
    const text_span key = {(const char *)identity, (const char *)identity + sizeof identity};
    bool skips;
    TRY(is_shortcut(in, seen, entry, &skips));
    if (skips || word_table_find(&seen->folders, key) != NO_WORD) {
        fts_set(tree, entry, FTS_SKIP);
        return CLML_OK;
    }
    return word_table_add(&seen->folders, key, 0, in->error);
}

/* Reads the files that start in `wanted`, where each takes its bytes and one more. */
static clml_status walk(reader *in, FTS *tree, visits *seen, text_range wanted, table *sheet)
{
    in->input_size = 0;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        const int kind = entry->fts_info;
        if (is_hidden(entry)) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS || kind == FTS_SLNONE) {
            return fail_to_list(in, entry->fts_path,
                                kind == FTS_SLNONE ? ENOENT : entry->fts_errno);
        } else if (entry->fts_level == 0 && kind != FTS_D && kind != FTS_DP) {
            return FAIL(in->error, CLML_ERROR_IO, "%s: not a folder", entry->fts_path);
        } else if (kind == FTS_D) {
            TRY(enter_folder(in, tree, entry, seen));
        } else if (kind == FTS_F) {
            TRY(range_has(wanted, in->input_size) ? add_file(in, entry, sheet) : CLML_OK);
            in->input_size += (uint64_t)entry->fts_statp->st_size + 1;
            TRY(progress_report(in->options.progress, in->options.progress_user,
                                (clml_progress){0, 0}, in->error));
        }
    }
    return errno ? fail_to_list(in, "cannot list a folder", errno) : CLML_OK;
}

static clml_status read_files(reader *in, const char *path, text_range wanted, table *sheet)
{
    char *const roots[] = {(char *)path, NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (!tree) {
        return fail_to_list(in, path, errno);
    }
    visits seen = {.root = realpath(path, NULL)};
    const clml_status status =
        seen.root ? walk(in, tree, &seen, wanted, sheet) : fail_to_list(in, path, errno);
    free(seen.root);
    word_table_free(&seen.folders);
    fts_close(tree);
    return status;
}

clml_status folder_read(reader *in, const char *path, table *sheet)
{
    TRY(text_rows_name_labelled(sheet, in->error));
    if (in->ranks.count > 1) {
        TRY(read_files(in, path, (text_range){0}, sheet));
    }
    return read_files(in, path, share_of(in, in->input_size), sheet);
}
