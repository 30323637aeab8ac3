#include "core/log.h"

#include <glib.h>

void log_message(const log_sink *sink, clml_log_level level, const char *format, ...)
{
    if (!sink->callback) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sink->callback(level, message, sink->user);
}
