#include "clml/entries.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static void append_entry(GString *text, const char *prefix, const char *entry)
{
    if (*entry) {
        g_string_append_printf(text, "%s%s%s", text->len > 0 ? "," : "", prefix, entry);
    }
}

static bool has_key_of(char **entries, const char *entry)
{
    const size_t key_bytes = strcspn(entry, "=") + 1;
    while (*entries && strncmp(*entries, entry, key_bytes) != 0) {
        entries++;
    }
    return *entries != NULL;
}

char *entries_without(const char *base, const char *others)
{
    g_auto(GStrv) all = g_strsplit(base, ",", -1);
    g_auto(GStrv) unwanted = g_strsplit(others, ",", -1);
    GString *text = g_string_new("");
    for (char **entry = all; *entry; entry++) {
        if (!has_key_of(unwanted, *entry)) {
            append_entry(text, "", *entry);
        }
    }
    return g_string_free(text, FALSE);
}

char *entries_merge(const char *base, const char *changes)
{
    g_autofree char *kept = entries_without(base, changes);
    GString *text = g_string_new(kept);
    append_entry(text, "", changes);
    return g_string_free(text, FALSE);
}

char *entries_scope(const char *job, const char *entries)
{
    g_autofree char *prefix = g_strconcat(job, ":", NULL);
    g_auto(GStrv) all = g_strsplit(entries, ",", -1);
    GString *text = g_string_new("");
    for (char **entry = all; *entry; entry++) {
        append_entry(text, prefix, *entry);
    }
    return g_string_free(text, FALSE);
}

char *entries_of_job(const char *job, const char *schedule)
{
    g_autofree char *prefix = g_strconcat(job, ":", NULL);
    g_auto(GStrv) all = g_strsplit(schedule ? schedule : "", ",", -1);
    GString *text = g_string_new("");
    for (char **entry = all; *entry; entry++) {
        if (g_str_has_prefix(g_strstrip(*entry), prefix)) {
            append_entry(text, "", *entry + strlen(prefix));
        }
    }
    return g_string_free(text, FALSE);
}
