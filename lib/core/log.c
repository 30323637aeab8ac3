#include "core/log.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MESSAGE_BYTES = 4096
};

void log_message(const log_sink *sink, clml_log_level level, const char *format, ...)
{
    if (!sink->callback) {
        return;
    }
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sink->callback(level, message, sink->user);
}
