#include "common/whole_file.h"

#include "common/stream.h"

static const char *library_path(const char *path)
{
    return stream_is_standard(path) ? "/dev/stdout" : path;
}

bool whole_file_is_stream(const char *path)
{
    return clml_output_is_stream(library_path(path));
}

bool whole_file_takes_draft(const char *path)
{
    return !whole_file_is_stream(path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool whole_file_check(const char *path, clml_output_kind kind, clml_error *error)
{
    return !path || clml_output_check(library_path(path), kind, error) == CLML_OK;
}

bool whole_file_open(whole_file *file, const char *path, clml_error *error)
{
    *file = (whole_file){.descriptor = -1};
    /* Opening a pipe waits for its reader, which a signal must be able to end. */
    const bool is_held = !whole_file_is_stream(path);
    if (is_held) {
        stop_hold();
    }
    if (clml_output_create(library_path(path), &file->output, error) == CLML_OK) {
        const clml_output_info *info = clml_output_get_info(file->output);
        file->descriptor = info->descriptor;
        file->terminal = terminal_find(info->descriptor);
        stop_guard_draft(&file->draft, info->temporary_path);
    }
    if (is_held) {
        stop_release();
    }
    return file->output != NULL;
}

static bool put(whole_file *file, const void *data, size_t size, bool is_text, clml_error *error)
{
    g_autoptr(GBytes) shown = terminal_filter(file->terminal, data, size, is_text);
    data = g_bytes_get_data(shown, &size);
    return clml_output_write(file->output, data, size, error) == CLML_OK;
}

bool whole_file_write(whole_file *file, const void *data, size_t size, clml_error *error)
{
    return put(file, data, size, false, error);
}

bool whole_file_write_text(whole_file *file, const char *text, size_t bytes, clml_error *error)
{
    return put(file, text, bytes, true, error);
}

void whole_file_discard(whole_file *file)
{
    stop_hold();
    stop_forget_draft(&file->draft);
    g_clear_pointer(&file->output, clml_output_destroy);
    stop_release();
}

bool whole_file_commit(whole_file *file, clml_error *error)
{
    stop_hold();
    const bool is_committed = clml_output_commit(file->output, error) == CLML_OK;
    stop_release();
    whole_file_discard(file);
    return is_committed;
}

bool whole_file_finish(whole_file *file, const clml_bytes *bytes, clml_error *error)
{
    if (!whole_file_write(file, bytes->data, bytes->size, error)) {
        whole_file_discard(file);
        return false;
    }
    return whole_file_commit(file, error);
}

bool whole_file_put(const char *path, const clml_bytes *bytes, clml_error *error)
{
    whole_file file;
    return whole_file_open(&file, path, error) && whole_file_finish(&file, bytes, error);
}
