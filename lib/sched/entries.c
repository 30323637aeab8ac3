#include "sched/entries.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static bool sets_key_of(const char *schedule, const char *entry)
{
    g_autofree char *key = g_strdup_printf(",%.*s=", (int)strcspn(entry, "="), entry);
    g_autofree char *entries = g_strconcat(",", schedule, NULL);
    return strstr(entries, key);
}

/* The entries that start with `old_prefix`, with `new_prefix` in its place. It leaves out the keys
 * that `except` sets. */
static char *select_entries(const char *schedule, const char *old_prefix, const char *new_prefix,
                            const char *except)
{
    g_auto(GStrv) entries = g_strsplit(schedule, ",", -1);
    GString *text = g_string_new("");
    for (char **entry = entries; *entry; entry++) {
        if (g_str_has_prefix(g_strstrip(*entry), old_prefix) &&
            !sets_key_of(except, *entry + strlen(old_prefix))) {
            g_string_append_printf(text, "%s%s%s", text->len > 0 ? "," : "", new_prefix,
                                   *entry + strlen(old_prefix));
        }
    }
    return g_string_free(text, FALSE);
}

char *sched_entries_merge(const char *base, const char *changes)
{
    g_autofree char *kept = select_entries(base, "", "", changes);
    return g_strconcat(kept, *kept && *changes ? "," : "", changes, NULL);
}

char *sched_entries_scope(const char *module, const char *entries)
{
    g_autofree char *prefix = g_strconcat(module, ":", NULL);
    return select_entries(entries, "", prefix, "");
}

char *sched_entries_of(const char *module, const char *schedule, const char *except)
{
    g_autofree char *prefix = g_strconcat(module, ":", NULL);
    return select_entries(schedule, prefix, "", except);
}
