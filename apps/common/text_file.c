#include "common/text_file.h"

#include <string.h>

#include "common/message.h"

bool text_file_open(text_file *file, const char *path, clml_error *error)
{
    *file = (text_file){0};
    return clml_output_create(path, CLML_OUTPUT_GZIP_BY_NAME, &file->output, error) == CLML_OK;
}

void text_write(text_file *file, const char *text, size_t bytes)
{
    clml_output_write_text(file->output, text, bytes);
    file->failure = clml_output_status(file->output, NULL) != CLML_OK;
}

void text_put(text_file *file, const char *text)
{
    text_write(file, text, strlen(text));
}

void text_printf(text_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_put(file, text);
}

void text_put_exact(text_file *file, double value)
{
    clml_output_put_exact(file->output, value);
}

void text_flush(text_file *file)
{
    file->failure = clml_output_flush(file->output, NULL) != CLML_OK;
}

void text_put_field(text_file *file, const char *text)
{
    clml_output_put_escaped(file->output, text, CLML_ESCAPE_FIELD);
}

void text_put_line(text_file *file, const char *text)
{
    clml_output_put_escaped(file->output, text, CLML_ESCAPE_LINE);
}

void text_put_markup(text_file *file, const char *text)
{
    clml_output_put_escaped(file->output, text, CLML_ESCAPE_MARKUP);
}

bool text_file_commit(text_file *file, clml_error *error)
{
    return clml_output_finish(file->output, CLML_OK, error) == CLML_OK;
}

bool text_file_finish(text_file *file, bool is_complete, clml_error *error)
{
    progress_hide();
    return clml_output_finish(file->output, is_complete ? CLML_OK : CLML_ERROR_IO, error) ==
           CLML_OK;
}
