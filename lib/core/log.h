/* Messages for the caller's log callback. */
#ifndef CORE_LOG_H
#define CORE_LOG_H

#include <clml/context.h>

#include "core/error.h"

typedef struct log_sink {
    clml_log_fn callback; /* NULL drops the messages. */
    void *user;
} log_sink;

void log_message(const log_sink *sink, clml_log_level level, const char *format, ...)
    PRINTF_LIKE(3);

#endif
