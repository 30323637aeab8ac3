#include "face/io/cascade_sanitize.h"

#include <stdbool.h>
#include <string.h>

static const char SPACES[] = " \t\r\n";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Returns `end`. */
static char *blank(char *start, char *end)
{
    for (char *c = start; c < end; c++) {
        *c = *c == '\n' || *c == '\r' ? *c : ' ';
    }
    return end;
}

/* Blanks what starts with `opening`, up to `closing` or else to the end of the text. */
static char *blank_markup(char *start, const char *opening, const char *closing)
{
    char *end = start + strlen(opening);
    while (*end && !(*end == *closing && starts_with(end, closing))) {
        end++;
    }
    return blank(start, *end ? end + strlen(closing) : end);
}

/* `start` is the space after a tag's name. */
static char *blank_attributes(char *start)
{
    char *end = start + strcspn(start, "\"'</>");
    while (*end == '"' || *end == '\'') {
        char *quote = strchr(end + 1, *end);
        if (!quote) {
            break;
        }
        end = quote + 1 + strcspn(quote + 1, "\"'</>");
    }
    return blank(start, end);
}

/* Sanitizes what starts with the "<" at `start`, and returns the place after it. */
static char *sanitize_markup(char *start)
{
    if (start[1] == '!') {
        return starts_with(start, "<!--") ? blank_markup(start, "<!--", "-->") : start + 1;
    }
    if (start[1] == '?') {
        return start + 1;
    }
    char *c = start + 1;
    while (*c > ' ' && *c != '>' && *c != '<') {
        c++;
    }
    return start[1] != '/' && *c && *c != '>' && strchr(SPACES, *c) ? blank_attributes(c) : c;
}

size_t cascade_sanitize(char *text, size_t size)
{
    char *c = starts_with(text, "\xEF\xBB\xBF") ? blank(text, text + 3) : text;
    c += strspn(c, SPACES);
    if (starts_with(c, "<?xml")) {
        c = blank_markup(c, "<?", "?>");
    }
    bool has_ended = false;
    while (*c) {
        if (*c != '<') {
            const bool is_doubtful = (unsigned char)*c > 0x7F || (*c == '&' && c[1] != '#');
            *c = is_doubtful ? '?' : *c;
            c++;
        } else if (has_ended && starts_with(c, "<opencv_storage")) {
            break;
        } else {
            has_ended |= c[1] == '/' && c[2] == 'o' && starts_with(c, "</opencv_storage");
            c = sanitize_markup(c);
        }
    }
    return has_ended ? (size_t)(c - text) : size;
}
