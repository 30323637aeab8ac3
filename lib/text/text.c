#include "text/text.h"

#include <glib.h>

text_span span_skip_mark(text_span span)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    if (span_length(span) >= strlen(MARK) && memcmp(span.start, MARK, strlen(MARK)) == 0) {
        span.start += strlen(MARK);
    }
    return span;
}

text_span span_trim(text_span span)
{
    while (span.start < span.end && g_ascii_isspace(*span.start)) {
        span.start++;
    }
    while (span.start < span.end && g_ascii_isspace(span.end[-1])) {
        span.end--;
    }
    return span;
}

text_span span_next_field(text_span *rest)
{
    const char *start = rest->start;
    while (start < rest->end && g_ascii_isspace(*start)) {
        start++;
    }
    const char *end = start;
    while (end < rest->end && !g_ascii_isspace(*end)) {
        end++;
    }
    rest->start = end;
    return (text_span){start, end};
}

size_t span_count_fields(text_span text)
{
    size_t count = 0;
    while (span_length(span_next_field(&text))) {
        count++;
    }
    return count;
}

bool text_next_line(text_lines *lines, text_span *line)
{
    if (lines->reader) {
        lines->next = text_reader_at(lines->reader, lines->offset);
    }
    if (!*lines->next) {
        return false;
    }
    const char *end = lines->next + strcspn(lines->next, "\r\n");
    *line = (text_span){lines->next, end};
    lines->next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    lines->offset += (size_t)(lines->next - line->start);
    lines->number++;
    return true;
}
