#include "lda/io/markup.h"

#include <stdlib.h>

enum {
    MAX_ENTITY_BYTES = 10,
    FIRST_PUNCTUATION_BYTE = 0xE2, /* From U+2000 on, which includes Chinese and Japanese. */
};

typedef struct entity {
    const char *name;
    const char *text; /* No longer than the name and its two marks. */
} entity;

/* Any other name is taken for a symbol, and parts words. */
static const entity ENTITIES[] = {
    {"lt", "<"},    {"gt", ">"},     {"apos", "'"},   {"rsquo", "'"}, {"shy", ""},
    {"szlig", "ß"}, {"aelig", "æ"},  {"AElig", "Æ"},  {"oelig", "œ"}, {"OElig", "Œ"},
    {"eth", "ð"},   {"oslash", "ø"}, {"Oslash", "Ø"}, {"thorn", "þ"},
};

/* These follow a letter, as in &eacute;. */
static const entity ACCENTS[] = {
    {"grave", "\u0300"}, {"acute", "\u0301"}, {"circ", "\u0302"},  {"tilde", "\u0303"},
    {"uml", "\u0308"},   {"ring", "\u030A"},  {"caron", "\u030C"}, {"cedil", "\u0327"},
};

static const char *find_entity(const entity *list, size_t count, text_span name)
{
    for (size_t i = 0; i < count; i++) {
        if (span_equal(name, span_of(list[i].name))) {
            return list[i].text;
        }
    }
    return NULL;
}

/* Writes no more bytes than the entity has, and gives their end. */
static char *put_entity(text_span name, char *to)
{
    if (*name.start == '#') {
        const bool is_hex = g_ascii_tolower(name.start[1]) == 'x';
        const gunichar c = (gunichar)strtoul(name.start + 1 + is_hex, NULL, is_hex ? 16 : 10);
        return to + g_unichar_to_utf8(g_unichar_validate(c) && !g_unichar_iscntrl(c) ? c : ' ', to);
    }
    const char *text = find_entity(ENTITIES, COUNT_OF(ENTITIES), name);
    if (!text) {
        text = find_entity(ACCENTS, COUNT_OF(ACCENTS), (text_span){name.start + 1, name.end});
        *to++ = (char)(text ? *name.start : ' ');
    }
    while (text && *text) {
        *to++ = *text++;
    }
    return to;
}

/* The name that starts at `at` and ends in a semicolon; else empty. */
static text_span entity_name(const char *at, const char *limit)
{
    const char *end = at + (at < limit && *at == '#');
    while (end < limit && end - at < MAX_ENTITY_BYTES && g_ascii_isalnum(*end)) {
        end++;
    }
    return (text_span){at, end < limit && *end == ';' && end - at > 1 ? end : at};
}

static char *decode_entities(text_span text, char *to)
{
    for (const char *mark; (mark = memchr(text.start, '&', span_length(text)));) {
        memcpy(to, text.start, (size_t)(mark - text.start));
        to += mark - text.start;
        text.start = mark + 1;
        /* Text that was escaped twice has &amp;nbsp;. */
        while (span_starts_with(text, "amp;")) {
            text.start += strlen("amp;");
        }
        const text_span name = entity_name(text.start, text.end);
        if (span_length(name) > 0) {
            to = put_entity(name, to);
            text.start = name.end + 1;
        } else {
            *to++ = '&';
        }
    }
    return (char *)memcpy(to, text.start, span_length(text)) + span_length(text);
}

/* Just past the tag that opens at `at`, or NULL. Words after the name need an equals sign among
 * them, so "a<b and c>d" has no tag. */
static char *find_tag_end(char *at)
{
    const bool is_declaration = at[1] == '!' || at[1] == '?';
    char *name = at + 1 + (at[1] == '/' || is_declaration);
    char *rest = name;
    while (g_ascii_isalnum(*rest) || *rest == ':' || *rest == '-') {
        rest++;
    }
    char *end = rest + strcspn(rest, "<>");
    if (!g_ascii_isalpha(*name) || *end != '>') {
        return NULL;
    }
    const bool has_attributes = g_ascii_isspace(*rest) && memchr(rest, '=', (size_t)(end - rest));
    return is_declaration || has_attributes || rest + strspn(rest, " /") == end ? end + 1 : NULL;
}

static char *find_closing(char *at, const char *limit, const char *closing)
{
    while ((at = strchr(at + 1, *closing)) && !span_starts_with((text_span){at, limit}, closing)) {
    }
    return at ? at + strlen(closing) : NULL;
}

static void blank_tags(char *text, const char *limit)
{
    static const char *const HIDDEN[][2] = {
        {"<!--", "-->"}, {"<script", "</script>"}, {"<style", "</style>"}};
    bool is_unclosed[COUNT_OF(HIDDEN)] = {false}; /* So that the rest is searched only once. */
    for (char *at = text; (at = strchr(at, '<')); at++) {
        const char *end = NULL;
        for (size_t i = 0; !end && i < COUNT_OF(HIDDEN); i++) {
            if (!is_unclosed[i] && span_starts_with((text_span){at, limit}, HIDDEN[i][0])) {
                end = find_closing(at, limit, HIDDEN[i][1]);
                is_unclosed[i] = !end;
            }
        }
        end = end ? end : find_tag_end(at);
        if (end) {
            memset(at, ' ', (size_t)(end - at));
        }
    }
}

bool markup_remove(text_span *text, array *room)
{
    const size_t length = span_length(*text);
    if (length == 0 || (!memchr(text->start, '<', length) && !memchr(text->start, '&', length))) {
        return true;
    }
    room->count = 0;
    char *copy = array_extend(room, length + 1, 1);
    if (!copy) {
        return false;
    }
    char *end = decode_entities(*text, copy);
    *end = '\0';
    blank_tags(copy, end);
    *text = (text_span){copy, end};
    return true;
}

static bool is_in_name(char c)
{
    return g_ascii_isalnum(c) || c == '.' || c == '-' || c == '_' || c == '+';
}

static const char *find_url_end(const char *at, const char *limit)
{
    while (at < limit && (uint8_t)*at < FIRST_PUNCTUATION_BYTE && !strchr("\"<>]", *at)) {
        at++;
    }
    return at;
}

/* The end of a host's name that has a dot before a letter; else NULL. */
static const char *find_host_end(const char *at, const char *limit)
{
    bool has_dot = false;
    for (; at < limit && is_in_name(*at); at++) {
        has_dot |= at[-1] == '.' && g_ascii_isalpha(*at);
    }
    return has_dot ? at : NULL;
}

text_span markup_find_address(text_span run)
{
    const char *name = run.start;    /* Where the characters before `at` that fit a name start. */
    const char *letters = run.start; /* The same for letters. */
    for (const char *at = run.start; at < run.end; at++) {
        const bool is_url = (*at == ':' && span_starts_with((text_span){at, run.end}, "://")) ||
                            (*at == '.' && span_is_listed((text_span){letters, at}, "www"));
        if (is_url) {
            return (text_span){letters, find_url_end(at, run.end)};
        }
        const char *end = *at == '@' && name < at ? find_host_end(at + 1, run.end) : NULL;
        if (end) {
            return (text_span){name, end};
        }
        const bool is_scheme = *at == ':' && span_is_listed((text_span){name, at}, "mailto");
        name = is_in_name(*at) || is_scheme ? name : at + 1;
        letters = g_ascii_isalpha(*at) ? letters : at + 1;
    }
    return (text_span){run.end, run.end};
}
