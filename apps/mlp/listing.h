/* Names for a message, of which only the first few are shown. */
#ifndef MLP_LISTING_H
#define MLP_LISTING_H

#include <glib.h>

enum {
    MAX_LISTED_NAMES = 12
};

/* Start it as {0}. */
typedef struct listing {
    GString *text;
    size_t count;
} listing;

static inline void listing_add(listing *list, const char *name)
{
    list->text = list->text ? list->text : g_string_new(NULL);
    if (list->count++ < MAX_LISTED_NAMES) {
        g_string_append_printf(list->text, "%s'%s'", list->count > 1 ? ", " : "", name);
    }
}

/* The text, for g_free; NULL if there are no names. */
static inline char *listing_finish(listing *list)
{
    if (list->count > MAX_LISTED_NAMES) {
        g_string_append_printf(list->text, " and %zu more", list->count - MAX_LISTED_NAMES);
    }
    return list->text ? g_string_free(list->text, FALSE) : NULL;
}

#endif
